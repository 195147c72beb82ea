//! A file's animations.

use super::Result;
use super::accessors::{read, vectors};
use super::document::File;
use crate::models::Role;
use fyrox::core::math::curve::{Curve, CurveKey, CurveKeyKind};
use fyrox::core::pool::Handle;
use fyrox::core::uuid::Uuid;
use fyrox::generic_animation::container::{TrackDataContainer, TrackValueKind};
use fyrox::generic_animation::track::{Track, TrackBinding};
use fyrox::generic_animation::value::{ValueBinding, ValueType};
use fyrox::scene::animation::{Animation, AnimationContainer};
use fyrox::scene::node::Node;
use glam::Vec4;
use gltf::animation::{Channel, Interpolation, Property};
use std::collections::HashSet;

/// A curve between two keys is kept as this many straight pieces.
const PIECES_IN_A_CURVE: u8 = 4;
/// Values that are nearer than this count as the same.
const TOLERANCE: f32 = 1e-5;

/// `nodes` has the handle of each node of the file that is in its scene. Of the clips that move the
/// same node only one plays by itself, since they would undo each other.
pub fn clips_of(file: &File, nodes: &[Option<Handle<Node>>]) -> Result<AnimationContainer> {
    let clips = file.document.animations().map(|animation| clip_of(file, &animation, nodes));
    let mut clips = clips.collect::<Result<Vec<_>>>()?;
    let first = Role::Idle.usual_among(clips.iter().map(Animation::name));
    let mut moved = HashSet::new();
    for index in first.into_iter().chain((0..clips.len()).filter(|&it| Some(it) != first)) {
        let clip = &mut clips[index];
        let targets: HashSet<_> = clip.track_bindings().values().map(|it| it.target).collect();
        if clip.set_enabled(moved.is_disjoint(&targets)).is_enabled() {
            moved.extend(targets);
        }
    }
    let mut container = AnimationContainer::new();
    for clip in clips {
        container.add(clip);
    }
    Ok(container)
}

fn clip_of(
    file: &File,
    animation: &gltf::Animation,
    nodes: &[Option<Handle<Node>>],
) -> Result<Animation> {
    let mut clip = Animation::default();
    clip.set_name(
        animation.name().map_or(format!("Animation {}", animation.index()), str::to_owned),
    );
    let (mut start, mut end) = (f32::INFINITY, 0.0_f32);
    for channel in animation.channels() {
        let Some(&Some(node)) = nodes.get(channel.target().node().index()) else { continue };
        let times: Vec<f32> = read(file, &channel.sampler().input())?;
        if !times.iter().all(|time| time.is_finite()) {
            return Err(format!("the clip {:?} has a key at no finite time", clip.name()));
        }
        start = times.iter().copied().fold(start, f32::min);
        end = times.iter().copied().fold(end, f32::max);
        for track in tracks_of(file, &channel, &times)? {
            clip.add_track_with_binding(TrackBinding::new(node), track);
        }
    }
    clip.set_time_slice(start.min(end)..end);
    Ok(clip)
}

fn tracks_of(file: &File, channel: &Channel, times: &[f32]) -> Result<Vec<Track>> {
    let (output, interpolation) = (channel.sampler().output(), channel.sampler().interpolation());
    let (place, turn, size) = channel.target().node().transform().decomposed();
    let widened = |[x, y, z]: [f32; 3]| Vec4::new(x, y, z, 0.0);
    let threes =
        || Ok::<_, String>(vectors::<3>(file, &output)?.into_iter().map(widened).collect());
    let (binding, kind, rest, values): (_, _, _, Vec<Vec4>) = match channel.target().property() {
        Property::Translation => {
            (ValueBinding::Position, TrackValueKind::Vector3, widened(place), threes()?)
        }
        Property::Scale => (ValueBinding::Scale, TrackValueKind::Vector3, widened(size), threes()?),
        Property::Rotation => {
            let turns = vectors::<4>(file, &output)?.into_iter().map(Vec4::from).collect();
            (ValueBinding::Rotation, TrackValueKind::UnitQuaternion, turn.into(), turns)
        }
        // Quantised weights are rare, and a face that keeps still is no fault.
        Property::MorphTargetWeights if output.size() != size_of::<f32>() => return Ok(Vec::new()),
        Property::MorphTargetWeights => {
            return Ok(weight_tracks(times, &read(file, &output)?, interpolation));
        }
    };
    let mut keys = keys_of(times, &values, interpolation);
    if kind == TrackValueKind::UnitQuaternion {
        // A quaternion and its negative are one turn, and only the nearer blends the short way.
        let mut last = rest;
        for (_, turn) in &mut keys {
            *turn *= if turn.dot(last) < 0.0 { -1.0 } else { 1.0 };
            last = *turn;
        }
    }
    // Tools write a track for every part of every bone, and most of them never leave the rest pose.
    let is_at_rest = keys.iter().all(|(_, value)| value.abs_diff_eq(rest, TOLERANCE));
    Ok(Vec::from_iter((!is_at_rest).then(|| track(&keys, binding, kind, interpolation))))
}

fn weight_tracks(times: &[f32], weights: &[f32], interpolation: Interpolation) -> Vec<Track> {
    let per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
    let shapes = weights.len().checked_div(times.len() * per_key).unwrap_or(0);
    let track_of = |shape: usize| {
        let own = weights.iter().skip(shape).step_by(shapes);
        let values: Vec<_> = own.map(|weight| Vec4::splat(weight * 100.0)).collect();
        let name = format!("blend_shapes[{shape}].weight").into();
        let binding = ValueBinding::Property { name, value_type: ValueType::F32 };
        track(&keys_of(times, &values, interpolation), binding, TrackValueKind::Real, interpolation)
    };
    (0..shapes.min(u8::MAX.into())).map(track_of).collect()
}

fn keys_of(times: &[f32], values: &[Vec4], interpolation: Interpolation) -> Vec<(f32, Vec4)> {
    if interpolation != Interpolation::CubicSpline {
        return times.iter().copied().zip(values.iter().copied()).collect();
    }
    let knots: Vec<_> = times.iter().zip(values.as_chunks::<3>().0).collect();
    let mut keys = Vec::new();
    for pair in knots.windows(2) {
        let ((&from, &[_, a, leaving]), (&to, &[arriving, b, _])) = (pair[0], pair[1]);
        let (c, d) = (a + leaving * (to - from) / 3.0, b - arriving * (to - from) / 3.0);
        keys.extend((0..PIECES_IN_A_CURVE).map(|piece| {
            let t = f32::from(piece) / f32::from(PIECES_IN_A_CURVE);
            let middle = c.lerp(d, t);
            (
                from + (to - from) * t,
                a.lerp(c, t).lerp(middle, t).lerp(middle.lerp(d.lerp(b, t), t), t),
            )
        }));
    }
    keys.extend(knots.last().map(|&(&time, &[_, value, _])| (time, value)));
    keys
}

fn track(
    keys: &[(f32, Vec4)],
    binding: ValueBinding,
    kind: TrackValueKind,
    interpolation: Interpolation,
) -> Track {
    let is_stepped = interpolation == Interpolation::Step;
    let joining = if is_stepped { CurveKeyKind::Constant } else { CurveKeyKind::Linear };
    let mut data = TrackDataContainer::default();
    data.set_value_kind(kind);
    for part in 0..kind.components_count() {
        let is_still = keys.iter().all(|(_, it)| (it[part] - keys[0].1[part]).abs() < TOLERANCE);
        let needed = keys.iter().take(if is_still { 1 } else { keys.len() });
        // Asking the system for a random id for each key would take longer than all the rest.
        let keys = (1..).zip(needed).map(|(id, &(location, value))| CurveKey {
            id: Uuid::from_u128(id),
            location,
            value: value[part],
            kind: joining.clone(),
        });
        data.add_curve(Curve::from(keys.collect::<Vec<_>>()));
    }
    Track::new(data, binding)
}
