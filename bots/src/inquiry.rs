//! The questions that a program may ask while it thinks. They are about the arena alone, so no
//! reply tells where anyone is.

use crate::answer::is_place;
use crate::arena::ArenaMap;
use crate::learning::Layout;
use crate::work::Meter;
use crate::{Navmesh, Percept};
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::MovementTuning;
use ringer_rules::weapons::Arsenal;
use serde::{Deserialize, Serialize};

/// The places that are tested for a line of sight in looking for cover.
const COVER_TESTS: usize = 128;

/// One question of a program.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase", deny_unknown_fields)]
pub enum Inquiry {
    /// The corners of the route that `move_to` would take, if there is one.
    Path {
        /// Where the route starts.
        from: Vec3,
        /// Where it ends.
        to: Vec3,
    },
    /// Whether no solid lies between two points.
    Sight {
        /// One point.
        from: Vec3,
        /// The other.
        to: Vec3,
    },
    /// The nearest spot that someone cannot see, if there is one.
    Cover {
        /// The feet of the one to hide from.
        from: Vec3,
        /// The feet of the one who hides.
        near: Vec3,
        /// How far from `near` the spot may be.
        within_m: f32,
    },
    /// The spots to stand on that can be reached from a place.
    Spots {
        /// The place.
        near: Vec3,
        /// How far from it they may be.
        within_m: f32,
    },
    /// The bot's percept as the numbers that a learner observes.
    Observation {
        /// Which numbers.
        layout: Layout,
    },
}

/// The reply to an [`Inquiry`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Reply {
    /// Yes or no.
    Truth(bool),
    /// A place, or none.
    Place(Option<Vec3>),
    /// Some places, or none.
    Places(Option<Vec<Vec3>>),
    /// An observation.
    Numbers(Vec<f32>),
}

/// What replies are worked out from. It holds nothing of the players.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    /// The solids, jump pads, hazards and water.
    pub world: &'a World,
    /// The floor that a body can get about on.
    pub navmesh: &'a Navmesh,
    /// The size and the pace of the bot's body.
    pub tuning: &'a MovementTuning,
    /// The weapons of the match.
    pub arsenal: &'a Arsenal,
}

impl Inquiry {
    /// The reply for a bot that has sensed `percept`, or what is wrong with the question.
    pub fn reply(&self, ground: Ground, percept: &Percept) -> Result<Reply, String> {
        let Ground { world, navmesh, tuning, arsenal } = ground;
        let (meter, has_jetpack) = (&Meter::default(), percept.me.fuel.is_some());
        let arena = ArenaMap { world, navmesh, tuning, arsenal, meter, has_jetpack };
        let checked = |place: Vec3| match is_place(&place) {
            true => Ok(place),
            false => Err(format!("{place} is far outside any arena")),
        };
        Ok(match *self {
            Self::Path { from, to } => {
                let route = arena.route(checked(from)?, checked(to)?);
                Reply::Places(route.map(|corners| corners.iter().map(|it| it.place).collect()))
            }
            Self::Sight { from, to } => Reply::Truth(world.is_clear(checked(from)?, checked(to)?)),
            Self::Cover { from, near, within_m } => {
                Reply::Place(cover(arena, checked(from)?, checked(near)?, within_m))
            }
            Self::Spots { near, within_m } => {
                Reply::Places(Some(arena.spots_near(checked(near)?, near, within_m)))
            }
            Self::Observation { ref layout } => {
                let mut numbers = Vec::new();
                layout.check()?;
                layout.observe(percept, world, &mut numbers);
                Reply::Numbers(numbers)
            }
        })
    }
}

fn cover(arena: ArenaMap, watcher: Vec3, feet: Vec3, within_m: f32) -> Option<Vec3> {
    let mut spots = arena.spots_near(feet, feet, within_m);
    spots.sort_by(|a, b| a.distance_squared(feet).total_cmp(&b.distance_squared(feet)));
    let stride = spots.len().div_ceil(COVER_TESTS).max(1);
    spots.into_iter().step_by(stride).find(|&spot| !arena.can_see(watcher, spot))
}
