//! The nodes of a character as one list, and poses of them.
//!
//! A pose is changed in the character's own frame, one set of bones at a time. That works whichever
//! way a tool turns its bones, and also where a rig hangs a foot or an arm from its root.

use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Affine3A, Quat, Vec3};

/// A bone's place, turn and size in its parent.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub place: Vec3,
    pub turn: Quat,
    pub size: Vec3,
}

impl Local {
    pub fn of(node: &Node) -> Self {
        let transform = node.local_transform();
        Self {
            place: (**transform.position()).into(),
            turn: (**transform.rotation()).into(),
            size: (**transform.scale()).into(),
        }
    }
}

/// Moves `pose` a `share` of the way to `other`.
pub fn blend(pose: &mut [Local], other: &[Local], share: f32) {
    for (own, other) in pose.iter_mut().zip(other) {
        own.place = own.place.lerp(other.place, share);
        own.turn = own.turn.lerp(other.turn, share);
        own.size = own.size.lerp(other.size, share);
    }
}

pub struct Bone {
    pub node: Handle<Node>,
    pub name: String,
    pub parent: Option<usize>,
    /// A turn that comes before its own, as FBX has it.
    pub before: Quat,
}

/// Each bone comes after its parent.
pub struct Skeleton {
    pub bones: Vec<Bone>,
    pub rest: Vec<Local>,
    /// What puts the model into the character's frame, at the character's size.
    pub fit: Affine3A,
}

impl Skeleton {
    pub fn of(graph: &mut Graph, root: Handle<Node>) -> Self {
        let (mut bones, mut rest, mut pending) = (Vec::new(), Vec::new(), vec![(root, None)]);
        while let Some((node, parent)) = pending.pop() {
            pending.extend(graph[node].children().iter().rev().map(|&it| (it, Some(bones.len()))));
            let before = (**graph[node].local_transform().pre_rotation()).into();
            graph[node].local_transform_mut().set_pre_rotation(Quat::IDENTITY.into());
            bones.push(Bone { node, name: graph[node].name_owned(), parent, before });
            rest.push(Local::of(&graph[node]));
        }
        Self { bones, rest, fit: Affine3A::IDENTITY }
    }

    pub fn index_of(&self, node: Handle<Node>) -> Option<usize> {
        self.bones.iter().position(|bone| bone.node == node)
    }

    /// `bone` and the bones above it.
    pub fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(bone), |&below| self.bones[below].parent)
    }

    /// The bones that are chosen, with all that hang from them.
    pub fn branches(&self, is_chosen: impl Fn(usize) -> bool) -> Vec<usize> {
        (0..self.bones.len()).filter(|&bone| self.lineage(bone).any(&is_chosen)).collect()
    }

    pub fn posture(&self, pose: &[Local]) -> Posture {
        let mut placed: Vec<Affine3A> = Vec::with_capacity(pose.len());
        for (bone, &Local { place, turn, size }) in self.bones.iter().zip(pose) {
            let own = Affine3A::from_scale_rotation_translation(size, bone.before * turn, place);
            placed.push(bone.parent.map_or(self.fit, |parent| placed[parent]) * own);
        }
        Posture(placed)
    }

    /// Moves the nodes to a posture.
    pub fn show(&self, graph: &mut Graph, posture: &Posture) {
        for (bone, placed) in self.bones.iter().zip(&posture.0) {
            let above = bone.parent.map_or(Affine3A::IDENTITY, |parent| posture.0[parent]);
            let own = above.inverse() * *placed;
            let Ok(node) = graph.try_get_node_mut(bone.node) else { continue };
            let transform = node.local_transform_mut();
            if own.is_finite() && own.matrix3.determinant() != 0.0 {
                let (size, turn, place) = own.to_scale_rotation_translation();
                transform.set_position(place.into()).set_rotation(turn.normalize().into());
                transform.set_scale(size.into());
            } else {
                // A clip hides a part by scaling it to nothing.
                transform.set_scale(Vec3::ZERO.into());
            }
        }
    }
}

/// Where each bone is, in the character's frame.
#[derive(Clone)]
pub struct Posture(pub Vec<Affine3A>);

impl Posture {
    pub fn place(&self, bone: usize) -> Vec3 {
        self.0[bone].translation.into()
    }

    pub fn shift(&mut self, bones: &[usize], by: Vec3) {
        self.carry(bones, Affine3A::from_translation(by));
    }

    pub fn turn(&mut self, bones: &[usize], about: Vec3, turn: Quat) {
        self.carry(bones, Affine3A::from_rotation_translation(turn, about - turn * about));
    }

    pub fn carry(&mut self, bones: &[usize], by: Affine3A) {
        for &bone in bones {
            self.0[bone] = by * self.0[bone];
        }
    }
}

/// A point that a bone carries.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub bone: usize,
    offset: Vec3,
}

impl Spot {
    pub fn new(posture: &Posture, bone: usize, place: Vec3) -> Self {
        let offset = posture.0[bone].inverse().transform_point3(place);
        Self { bone, offset: if offset.is_finite() { offset } else { Vec3::ZERO } }
    }

    pub fn place(self, posture: &Posture) -> Vec3 {
        posture.0[self.bone].transform_point3(self.offset)
    }
}

/// A bone of a limb, with all the bones that move when it turns.
pub struct Joint {
    pub bone: usize,
    pub moved: Vec<usize>,
}

/// An arm or a leg. A simple one has only its top joint.
pub struct Limb {
    pub top: Joint,
    pub middle: Option<Joint>,
    pub end: Option<Joint>,
    /// The palm or the ankle.
    pub tip: Spot,
}

impl Limb {
    pub fn length(&self, posture: &Posture) -> f32 {
        let (top, tip) = (posture.place(self.top.bone), self.tip.place(posture));
        let middle = self.middle.as_ref().map_or(top, |middle| posture.place(middle.bone));
        top.distance(middle) + middle.distance(tip)
    }

    /// Brings its tip as near to `target` as it can come, with its middle joint towards `bend`.
    pub fn reach(&self, posture: &mut Posture, target: Vec3, bend: Vec3) {
        let top = posture.place(self.top.bone);
        let point = |posture: &mut Posture, joint: &Joint, from: Vec3, to: Vec3| {
            let about = posture.place(joint.bone);
            if let Some((from, to)) =
                (from - about).try_normalize().zip((to - about).try_normalize())
            {
                posture.turn(&joint.moved, about, Quat::from_rotation_arc(from, to));
            }
        };
        if let Some(middle) = &self.middle {
            let knee = posture.place(middle.bone);
            let (upper, lower) = (top.distance(knee), knee.distance(self.tip.place(posture)));
            let (axis, distance) = (target - top).normalize_and_length();
            let distance = distance.min((upper + lower) * 0.999).max((upper - lower).abs() + 0.001);
            let along = (upper * upper - lower * lower + distance * distance) / (2.0 * distance);
            let side = bend.reject_from_normalized(axis).normalize_or_zero();
            let out = (upper * upper - along * along).max(0.0).sqrt();
            point(posture, &self.top, knee, top + axis * along + side * out);
        }
        let tip = self.tip.place(posture);
        point(posture, self.middle.as_ref().unwrap_or(&self.top), tip, target);
    }

    /// Like [`Self::reach`], for a leg, whose foot stays as level as it was.
    pub fn step(&self, posture: &mut Posture, target: Vec3, bend: Vec3) {
        let foot = self.end.as_ref().map(|foot| (foot, posture.0[foot.bone]));
        self.reach(posture, target, bend);
        if let Some((foot, mut level)) = foot {
            level.translation = posture.0[foot.bone].translation;
            let by = level * posture.0[foot.bone].inverse();
            if by.is_finite() {
                posture.carry(&foot.moved, by);
            }
        }
    }
}
