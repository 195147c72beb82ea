//! The end of a tick, noted once so that every script of the next one sees the same thing.

use super::{Bodies, BulletPath, Damage, Hit};
use glam::Vec3;
use ringer_bots::{Facts, Figure, Landmark, Me, Missile, Noise, Pickup};
use ringer_rules::{Faction, IdMap, Moment, NetId, Tick, flat};

/// Metres above and below a pickup within which a player's feet count as on it.
const REACH_HEIGHT: f32 = 1.5;

/// The death of a player or a guard.
#[derive(Clone, Copy, Debug)]
pub struct Death {
    /// The one who died.
    pub victim: NetId,
    /// The one who is credited. A suicide has none.
    pub killer: Option<NetId>,
}

/// How things stood at the end of a tick. It is made anew in every tick, so nothing can be kept in
/// it.
#[derive(Debug, Default)]
pub struct Observation {
    /// The tick that it describes.
    pub tick: Tick,
    /// Every living player and guard, as others see them.
    pub figures: Vec<Figure>,
    /// Every player and guard, living or not, in order of id.
    pub selves: Vec<Me>,
    /// Where each of those is in that list.
    pub(crate) places: IdMap<u16>,
    /// The sounds that were made in that tick.
    pub noises: Vec<Noise>,
    /// Every pickup and weapon spawner, stocked or not.
    pub pickups: Vec<Pickup>,
    /// The projectiles that are slow enough to be seen.
    pub missiles: Vec<Missile>,
    /// The damage done, each with the share of full health that it took.
    pub wounds: Vec<(Damage, f32)>,
    /// The stretches that bullets flew.
    pub bullets: Vec<BulletPath>,
    /// The shots that hit someone other than their shooter.
    pub hits: Vec<Hit>,
    /// The players and guards who died.
    pub deaths: Vec<Death>,
    /// The mode's markers, as bots are told them.
    pub landmarks: Vec<Landmark>,
    /// What the mode and the pawns tell bots.
    pub facts: Facts,
    /// The moment at which each body meets the movers, in an arena that has any.
    pub(crate) clocks: Vec<(NetId, Moment)>,
}

impl Observation {
    /// What a player or a guard knows of themselves.
    pub fn me(&self, id: NetId) -> Option<&Me> {
        self.selves.get(usize::from(*self.places.get(id)?))
    }

    /// The players near `place` who still have one of `bodies`.
    pub(super) fn players_near(
        &self,
        bodies: &Bodies,
        place: Vec3,
        reach_m: f32,
    ) -> impl Iterator<Item = NetId> {
        let near = self.figures.iter().filter(move |figure| {
            let offset = figure.pose.feet - place;
            flat(offset).length_squared() < reach_m * reach_m
                && offset.y.abs() < REACH_HEIGHT.max(reach_m)
                && figure.faction != Faction::Guards
                && bodies.has(figure.id)
        });
        near.map(|figure| figure.id)
    }

    /// The side that a player or a guard is on.
    pub fn faction_of(&self, id: NetId) -> Faction {
        self.me(id).map(|me| me.faction).unwrap_or_default()
    }
}
