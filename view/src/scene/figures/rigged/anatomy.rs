//! Finds a skeleton's limbs and its upper body: by the bones' names, or else by the model's shape.

use super::naming::{ARM, LEG, is_called, is_socket, sided};
use super::skeleton::{Joint, Limb, Posture, Skeleton, Spot};
use glam::{Mat3, Quat, Vec3};

/// Some of a model's vertices, each with the bone that moves it most.
pub type Flesh = [(Vec3, usize)];

/// The bones of a limb, from the body outwards. A rig may split a joint into several bones, of which
/// the first is the joint itself.
type Chain = [Vec<usize>; 3];

/// Which bones make the left and the right of each pair of limbs.
#[derive(Default)]
pub struct Chains {
    arms: [Chain; 2],
    legs: [Chain; 2],
}

impl Chains {
    pub fn by_name(skeleton: &Skeleton, flesh: &Flesh) -> Self {
        let parts: Vec<_> = skeleton.bones.iter().map(|bone| sided(&bone.name)).collect();
        let mut has_flesh = vec![false; parts.len()];
        flesh.iter().for_each(|&(_, bone)| has_flesh[bone] = true);
        let chain = |joints: [&[&str]; 3], side: usize| {
            let mut chain = Chain::default();
            for (place, endings) in joints.into_iter().enumerate() {
                let called = |ending: &&str| {
                    let is_it = |bone: &usize| {
                        parts[*bone]
                            .as_ref()
                            .is_some_and(|it| it.0 == side && is_called(&it.1, ending))
                            && !chain.iter().any(|taken| taken.contains(bone))
                    };
                    Some((0..parts.len()).filter(is_it).collect::<Vec<_>>())
                        .filter(|it| !it.is_empty())
                };
                let mut bones = endings.iter().find_map(called).unwrap_or_default();
                // A rig may have several skeletons alike, of which one moves the skin.
                bones
                    .sort_by_key(|&bone| (!has_flesh[bone], skeleton.bones[bone].name.len(), bone));
                if bones.first().is_some_and(|&first| has_flesh[first]) {
                    bones.retain(|&bone| has_flesh[bone]);
                }
                chain[place] = bones;
            }
            chain
        };
        Self {
            arms: [0, 1].map(|side| chain(ARM, side)),
            legs: [0, 1].map(|side| chain(LEG, side)),
        }
    }

    /// Finds the limbs that have no usual names. The model must stand upright and face +Z.
    pub fn fill_in_by_shape(&mut self, skeleton: &Skeleton, rest: &Posture, flesh: &Flesh) {
        let (low, high) = heights(flesh);
        let furthest = |score: &dyn Fn(Vec3) -> f32| {
            Some(flesh.iter().max_by(|a, b| score(a.0).total_cmp(&score(b.0)))?.1)
        };
        let is_high = |place: Vec3| place.y > low + 0.3 * (high - low);
        let hands = [1.0, -1.0]
            .map(|side| furthest(&|it| if is_high(it) { it.x * side } else { f32::MIN }));
        let feet = [1.0, -1.0].map(|side| furthest(&|it| 0.3 * it.x * side - it.y));
        for (pair, ends) in [(&mut self.arms, hands), (&mut self.legs, feet)] {
            let [Some(left), Some(right)] = ends else { continue };
            if pair.iter().all(|chain| chain[0].is_empty()) {
                *pair = [(left, right), (right, left)].map(|(end, other)| {
                    let is_own = |bone: &usize| skeleton.lineage(other).all(|it| it != *bone);
                    let mut bones: Vec<_> = skeleton.lineage(end).take_while(is_own).collect();
                    bones.reverse();
                    longest_stretch(&bones, rest)
                });
            }
        }
    }

    /// The quarter turns that stand the model up and face it along +Z, if its limbs tell.
    pub fn uprighting(&self, posture: &Posture) -> Option<Quat> {
        let tops = |[left, right]: &[Chain; 2]| {
            Some([posture.place(*left[0].first()?), posture.place(*right[0].first()?)])
        };
        let (shoulders, hips) = (tops(&self.arms)?, tops(&self.legs)?);
        let nearest_axis = |way: Vec3| {
            let axis = way.abs().max_position();
            (way[axis].abs() > 0.0).then(|| Vec3::AXES[axis] * way[axis].signum())
        };
        let up = nearest_axis(shoulders[0] + shoulders[1] - hips[0] - hips[1])?;
        let left = nearest_axis((hips[0] - hips[1]).reject_from_normalized(up))?;
        Some(Quat::from_mat3(&Mat3::from_cols(left, up, left.cross(up))).inverse())
    }

    /// The bones that hang from either hand.
    pub fn in_hands(&self, skeleton: &Skeleton) -> Vec<usize> {
        skeleton.branches(|bone| self.arms.iter().any(|arm| arm[2].contains(&bone)))
    }
}

/// The three bones in a row that span the most, which leaves out collar bones and fingers.
fn longest_stretch(bones: &[usize], rest: &Posture) -> Chain {
    let length = |from: usize, to: usize| rest.place(from).distance(rest.place(to));
    let span = |three: &&[usize]| length(three[0], three[1]) * length(three[1], three[2]);
    let best = bones.windows(3).max_by(|a, b| span(a).total_cmp(&span(b))).unwrap_or(bones);
    [0, 1, 2].map(|place| Vec::from_iter(best.get(place).copied()))
}

/// The heights of the lowest and of the highest vertex.
pub fn heights(flesh: &Flesh) -> (f32, f32) {
    let heights = flesh.iter().map(|(place, _)| place.y);
    (heights.clone().fold(f32::MAX, f32::min), heights.fold(f32::MIN, f32::max))
}

/// The parts of a body that the game moves.
pub struct Anatomy {
    /// The left limb comes first.
    pub arms: [Option<Limb>; 2],
    pub legs: [Option<Limb>; 2],
    /// The bones above the waist.
    pub upper: Vec<usize>,
    /// The bones above the shoulders.
    pub head: Vec<usize>,
    /// The hips and what they hang from, which carry the whole body.
    pub carriers: Vec<usize>,
    pub waist: Spot,
    pub neck: Spot,
    pub chest: Spot,
    pub back: Spot,
    /// The distance between the shoulders.
    pub width: f32,
    /// How far the chest sticks out.
    pub front: f32,
}

impl Anatomy {
    /// `rest` and `flesh` stand upright and face +Z.
    pub fn of(skeleton: &Skeleton, chains: &Chains, rest: &Posture, flesh: &Flesh) -> Self {
        let arms = chains.arms.each_ref().map(|it| limb_of(skeleton, it, rest, flesh, true));
        let legs = chains.legs.each_ref().map(|it| limb_of(skeleton, it, rest, flesh, false));
        let (low, high) = heights(flesh);
        let middle = |pair: &[Option<Limb>; 2], share: f32| match pair {
            [Some(left), Some(right)] => {
                rest.place(left.top.bone).midpoint(rest.place(right.top.bone))
            }
            _ => Vec3::Y * (low + share * (high - low)),
        };
        let (shoulders, hips) = (middle(&arms, 0.8), middle(&legs, 0.5));
        let waist = hips.lerp(shoulders, 0.1);
        let tops = legs.iter().flatten().map(|leg| leg.top.bone);
        let mut carriers: Vec<_> =
            tops.flat_map(|top| skeleton.lineage(top).skip(1)).chain([0]).collect();
        carriers.sort_unstable();
        carriers.dedup();

        let is_in = |pair: &[Option<Limb>; 2], bone: usize| {
            pair.iter().flatten().any(|limb| limb.top.moved.contains(&bone))
        };
        let is_above = |bone: usize, height: f32| {
            rest.place(bone).y > height && !carriers.contains(&bone) && !is_in(&legs, bone)
        };
        let upper = skeleton.branches(|bone| is_above(bone, waist.y) || is_in(&arms, bone));
        let bears_arm = |bone: usize| {
            arms.iter().flatten().any(|arm| skeleton.lineage(arm.top.bone).any(|it| it == bone))
        };
        let is_trunk = |bone: usize| !is_in(&arms, bone) && !is_in(&legs, bone);
        let head =
            skeleton.branches(|it| is_above(it, shoulders.y) && is_trunk(it) && !bears_arm(it));

        let on_trunk = |place: Vec3| {
            let trunk = flesh.iter().filter(|it| is_trunk(it.1) && !head.contains(&it.1));
            let gap = |it: &&(Vec3, usize)| rest.place(it.1).distance(place);
            let nearest = trunk.min_by(|a, b| gap(a).total_cmp(&gap(b)));
            Spot::new(rest, nearest.map_or(0, |it| it.1), place)
        };
        let chest = hips.lerp(shoulders, 0.7);
        let is_level = |place: &Vec3| (place.y - chest.y).abs() < 0.3 * (shoulders.y - hips.y);
        let girth = flesh.iter().filter(|it| is_trunk(it.1)).map(|it| it.0).filter(is_level);
        let [front, depth] = [1.0, -1.0].map(|way| {
            let reaches = girth.clone().map(|place| (place.z - chest.z) * way);
            reaches.fold(0.0, f32::max).min(0.2 * (high - low))
        });
        let width = arms[0].as_ref().map(|arm| 2.0 * rest.place(arm.top.bone).distance(shoulders));
        Self {
            waist: on_trunk(waist),
            neck: on_trunk(shoulders),
            chest: on_trunk(chest),
            back: on_trunk(chest - Vec3::Z * (depth + 0.05 * (high - low))),
            width: width.unwrap_or(0.25 * (high - low)),
            front,
            arms,
            legs,
            upper,
            head,
            carriers,
        }
    }
}

fn limb_of(
    skeleton: &Skeleton,
    chain: &Chain,
    rest: &Posture,
    flesh: &Flesh,
    is_arm: bool,
) -> Option<Limb> {
    let [top, middle, end] = [0, 1, 2].map(|place| {
        let moved = skeleton.branches(|bone| chain[place..].iter().any(|it| it.contains(&bone)));
        Some(Joint { bone: *chain[place].first()?, moved })
    });
    let top = top?;
    let last = end.as_ref().or(middle.as_ref()).unwrap_or(&top);
    let origin = rest.place(last.bone);
    let own: Vec<_> = flesh.iter().filter(|it| last.moved.contains(&it.1)).map(|it| it.0).collect();
    let centre = if own.is_empty() { origin } else { own.iter().sum::<Vec3>() / own.len() as f32 };
    let socket = last.moved.iter().find(|&&bone| is_socket(&skeleton.bones[bone].name));
    let tip = match (&end, socket) {
        (Some(_), Some(&socket)) if is_arm => rest.place(socket),
        (Some(_), _) if is_arm => origin.lerp(centre, 0.8),
        (Some(_), _) => origin,
        // A limb without a hand or a foot ends about as far beyond its middle again.
        (None, _) => origin.lerp(centre, 1.8),
    };
    let tip = Spot::new(rest, last.bone, tip);
    Some(Limb { top, middle, end, tip })
}
