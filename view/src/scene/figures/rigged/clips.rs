//! A clip, bound to the bones of one skeleton.

use super::skeleton::{Local, Skeleton};
use fyrox::core::pool::Handle;
use fyrox::generic_animation::AnimationTracksDataResource;
use fyrox::generic_animation::value::{TrackValue, ValueBinding};
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_game::models::{self, words_of};

pub struct Clip {
    tracks: AnimationTracksDataResource,
    /// For each track, the bone that it moves.
    bones: Vec<Option<usize>>,
    /// The pose of the bones that no track moves.
    rest: Vec<Local>,
    /// For each bone, by how much its shifts are scaled, and from where.
    shifts: Vec<(f32, Vec3)>,
    start: f32,
    pub seconds: f32,
    /// Whether its name says that it goes round.
    pub is_a_loop: bool,
}

/// Mixamo numbers the prefix of its bones differently in each file.
fn bare(name: &str) -> Vec<String> {
    words_of(name.rsplit([':', '|']).next().unwrap_or(name))
}

impl Clip {
    /// `own` gives the bone for a node of the character's own model.
    pub fn new(
        clip: &models::Clip,
        skeleton: &Skeleton,
        own: impl Fn(Handle<Node>) -> Option<usize>,
    ) -> Self {
        let mut rest = skeleton.rest.clone();
        let mut shifts: Vec<_> = rest.iter().map(|bone| (1.0, bone.place)).collect();
        let mut foreign = Vec::new();
        if let Some(source) = &clip.source {
            let names: Vec<_> = skeleton.bones.iter().map(|bone| bare(&bone.name)).collect();
            for (handle, node) in source.data_ref().get_scene().graph.pair_iter() {
                let name = bare(node.name());
                let Some(bone) = names.iter().position(|it| *it == name) else { continue };
                // The other file's body may be of another size, so only its turns are taken as they are.
                let theirs = Local::of(node);
                let scale = rest[bone].place.length() / theirs.place.length();
                shifts[bone] = (if scale.is_normal() { scale } else { 1.0 }, theirs.place);
                rest[bone].turn = theirs.turn;
                foreign.push((handle, bone));
            }
        }
        let bone_of = |node| match clip.source {
            Some(_) => foreign.iter().find(|it| it.0 == node).map(|it| it.1),
            None => own(node),
        };
        let (animation, tracks) = (&clip.animation, clip.animation.tracks_data().clone());
        let bound = |id| bone_of(animation.track_bindings().get(&id)?.target);
        let bones = tracks.data_ref().tracks().iter().map(|track| bound(track.id())).collect();
        let loops = ["loop", "idle", "fall", "falling", "air", "airborne"];
        Self {
            tracks,
            bones,
            rest,
            shifts,
            start: animation.time_slice().start,
            seconds: animation.length().max(0.001),
            is_a_loop: words_of(&clip.name).iter().any(|word| loops.contains(&word.as_str())),
        }
    }

    /// The pose at a `share` of its length.
    pub fn at(&self, share: f32) -> Vec<Local> {
        let (mut pose, time) = (self.rest.clone(), self.start + self.seconds * share);
        for (track, &bone) in self.tracks.data_ref().tracks().iter().zip(&self.bones) {
            let Some((bone, value)) = bone.zip(track.data_container().fetch(time)) else {
                continue;
            };
            match (track.value_binding(), value) {
                (ValueBinding::Position, TrackValue::Vector3(place)) => {
                    let (scale, from) = self.shifts[bone];
                    pose[bone].place = self.rest[bone].place + (Vec3::from(place) - from) * scale;
                }
                (ValueBinding::Rotation, TrackValue::UnitQuaternion(turn)) => {
                    pose[bone].turn = turn.into()
                }
                (ValueBinding::Scale, TrackValue::Vector3(size)) => pose[bone].size = size.into(),
                _ => {}
            }
        }
        pose
    }
}

/// A clip that goes round on the spot. The game moves the body, so the clip's own travel is taken out.
pub struct Cycle {
    pub clip: Clip,
    travel: Vec<Vec3>,
}

impl Cycle {
    pub fn new(clip: Clip) -> Self {
        let ends = clip.at(1.0).into_iter().zip(clip.at(0.0));
        Self { travel: ends.map(|(end, start)| end.place - start.place).collect(), clip }
    }

    pub fn at(&self, seconds: f64) -> Vec<Local> {
        let share = (seconds / f64::from(self.clip.seconds)).rem_euclid(1.0) as f32;
        let mut pose = self.clip.at(share);
        for (bone, travel) in pose.iter_mut().zip(&self.travel) {
            bone.place -= *travel * share;
        }
        pose
    }
}
