//! The team's part of a percept.

use crate::Mind;
use glam::Vec3;
use ringer_rules::NetId;
use serde::Serialize;

/// A living player on the bot's side, as the HUD shows them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Teammate {
    /// Their id in this match.
    pub id: NetId,
    /// Where their feet are.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// From 0 to 1, rounded up to a tenth.
    pub health: f32,
    /// Their role, which is empty if they have none.
    pub role: String,
    /// Whether they are in sight now.
    pub visible: bool,
}

/// The latest that teammates have told of one event.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Message {
    /// The event's name, as given to `Tell`.
    pub event: String,
    /// The teammate who told of it.
    pub speaker: NetId,
    /// The place that it is about.
    pub position: Option<Vec3>,
    /// The seconds since it arrived.
    pub ago_s: f32,
    /// Whether it has arrived since the bot's last think.
    pub is_new: bool,
}

pub(super) fn teammates(mind: &Mind) -> Vec<Teammate> {
    let described = mind.team().teammates.iter().map(|it| Teammate {
        id: it.id,
        position: it.feet,
        velocity: it.velocity,
        health: it.health,
        role: it.role.clone(),
        visible: mind.memory.glimpses.iter().any(|glimpse| glimpse.id == it.id),
    });
    let distance = |it: &Teammate| it.position.distance_squared(mind.me.body.feet);
    let mut teammates: Vec<_> = described.collect();
    teammates.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    teammates
}

pub(super) fn messages(mind: &Mind) -> Vec<Message> {
    let heeded = mind.team().told.iter().rev().filter(|told| told.heeded.is_some());
    let described = heeded.map(|told| Message {
        event: told.event.clone(),
        speaker: told.speaker,
        position: told.place,
        ago_s: mind.now.seconds_since(told.arrived),
        is_new: mind.team().is_new(told),
    });
    described.collect()
}
