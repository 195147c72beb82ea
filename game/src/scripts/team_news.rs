//! What a person's HUD shows of their team.

use glam::Vec3;
use ringer_bots::HEALTH_STEPS;
use ringer_net::wire_struct;
use ringer_rules::NetId;

/// The most remarks that are shown at a time. More might not fit in one record.
pub(crate) const MAX_CALLOUTS: usize = 3;

/// Something that a teammate has just said.
#[derive(Clone, Debug, PartialEq)]
pub struct Callout {
    /// The teammate.
    pub speaker: NetId,
    /// The event, or the change to the team's blackboard.
    pub text: String,
    /// The place that it is about.
    pub place: Option<Vec3>,
}
wire_struct!(Callout { speaker, text, place });

/// The health of one player's teammates, and their latest remarks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeamNews {
    /// Each has a teammate's id above its lowest byte, and their step of health in that.
    health: Vec<u32>,
    /// What teammates have said in the last few seconds, newest first.
    pub callouts: Vec<Callout>,
}
wire_struct!(TeamNews { health, callouts });

impl TeamNews {
    pub(crate) fn new(steps: impl Iterator<Item = (NetId, u8)>, callouts: Vec<Callout>) -> Self {
        let health = steps.map(|(id, step)| u32::from(id.0) << u8::BITS | u32::from(step));
        Self { health: health.collect(), callouts }
    }

    /// A living teammate's health from 0 to 1, rounded up to a tenth.
    pub fn health_of(&self, teammate: NetId) -> Option<f32> {
        let packed = self.health.iter().find(|&&it| it >> u8::BITS == u32::from(teammate.0))?;
        Some(f32::from(*packed as u8) / f32::from(HEALTH_STEPS))
    }
}
