//! Playing sounds, at a place in the arena or in the player's own ears.

use fyrox::scene::base::BaseBuilder;
use fyrox::scene::graph::Graph;
use fyrox::scene::sound::{SoundBufferResource, SoundBuilder, Status};
use fyrox::scene::transform::TransformBuilder;
use glam::Vec3;
use ringer_rules::Random;

/// Metres within which a sound is at its loudest.
const FULL_VOLUME_RADIUS: f32 = 4.0;

/// Sounds that belong to no weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::window) enum Sound {
    Step,
    Jump,
    Land,
    Hurt,
    Hit,
    Kill,
    Death,
    Pickup,
    Blast,
}

impl Sound {
    /// In the order of the variants. Each is `data/sounds/NAME-N.wav`, with N counting from 1.
    pub const FILE_NAMES: [&str; 9] =
        ["step", "jump", "land", "hurt", "hit", "kill", "death", "pickup", "blast"];
}

#[derive(Default)]
pub(super) struct Speakers {
    random: Random,
}

impl Speakers {
    /// Plays one of `variants`; with no place, it comes from nowhere.
    pub fn play(
        &mut self,
        graph: &mut Graph,
        variants: &[SoundBufferResource],
        place: Option<Vec3>,
    ) {
        let Some(buffer) = self.random.pick(variants) else { return };
        let pitch = self.random.between(0.96, 1.04);
        // With no audio device a sound never ends by itself, so each is given a lifetime.
        let seconds = buffer.data_ref().duration().as_secs_f32() / pitch + 0.3;
        let transform =
            TransformBuilder::new().with_local_position(place.unwrap_or_default().into()).build();
        let sound = SoundBuilder::new(
            BaseBuilder::new().with_lifetime(seconds).with_local_transform(transform),
        )
        .with_buffer(Some(buffer.clone()))
        .with_status(Status::Playing)
        .with_pitch(pitch.into())
        .with_gain(if place.is_some() { 0.7 } else { 0.4 })
        .with_radius(FULL_VOLUME_RADIUS)
        .with_spatial_blend_factor(if place.is_some() { 1.0 } else { 0.0 });
        sound.build(graph);
    }
}
