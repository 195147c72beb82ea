//! How doors, lifts and teleporters change what a client may soon see.

use glam::Vec3;
use ringer_rules::Tick;
use ringer_rules::collision::World;
use ringer_rules::movement::{Body, MovementTuning, Pose};
use std::borrow::Cow;
use std::hash::{DefaultHasher, Hash, Hasher};

/// A mover hides nothing for this many ticks after its run, since clients draw it a little late.
const SETTLING_TICKS: i32 = 15;
/// A rider is looked ahead for by this many seconds, besides the time that their clock is behind.
const RIDING_S: f32 = 0.15;

/// The arena as it hides things in one tick. A mover that runs, or is about to, hides nothing.
pub(super) struct Outlook<'a> {
    pub world: Cow<'a, World>,
    live: &'a World,
    /// It changes whenever a line of sight may have opened or closed.
    layout: u64,
}

impl<'a> Outlook<'a> {
    pub fn of(live: &'a World, tick: Tick) -> Self {
        if !live.has_movers() {
            return Self { world: Cow::Borrowed(live), live, layout: 0 };
        }
        let mut layout = DefaultHasher::new();
        let world = live.with_movers_at(|index, _| {
            let rests = !live.has_run_since(index, tick.plus(-SETTLING_TICKS));
            let share = rests.then(|| live.share_of(index));
            share.map(f32::to_bits).hash(&mut layout);
            share
        });
        Self { world: Cow::Owned(world), live, layout: layout.finish() }
    }

    /// The places that a lift or a teleporter may take the eyes of `body` within `lead_s` seconds.
    /// `shown` is where the others see the body.
    pub fn other_eyes(
        &self,
        body: &Body,
        shown: Option<Pose>,
        tuning: &MovementTuning,
        lead_s: f32,
    ) -> Vec<Vec3> {
        let speed = Vec3::splat(tuning.top_speed()).max(body.velocity.abs());
        let mut reach = body.bounds(tuning);
        reach.half += speed * lead_s;
        let mut eyes = Vec::new();
        if let Some(shown) = shown.filter(|_| self.live.has_movers()) {
            let carrier = self.live.carrier_of(tuning.bounds(shown.feet, shown.crouched));
            let onward = carrier.map_or(Vec3::ZERO, |it| self.live.velocity_of(it) * RIDING_S);
            let carried = shown.feet + onward - body.feet;
            eyes.extend((carried.length() > 0.1).then(|| body.eye(tuning) + carried));
            reach = reach.swept(carried);
        }
        let near = self.live.portals().iter().filter(|it| it.volume.extent().overlaps(&reach));
        eyes.extend(near.map(|portal| tuning.eye(portal.exit, false)));
        eyes
    }

    /// A number that changes when sight must be tested again, though nobody has walked anywhere.
    pub fn key(&self, other_eyes: &[Vec3]) -> u64 {
        other_eyes.iter().fold(self.layout, |key, eye| {
            let mut hasher = DefaultHasher::new();
            (key, (*eye * 2.0).as_ivec3().to_array()).hash(&mut hasher);
            hasher.finish()
        })
    }
}
