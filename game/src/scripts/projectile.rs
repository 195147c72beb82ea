//! A shot slow enough to be watched and dodged.

use super::prelude::*;
use crate::authority::FlyingBullet;
use glam::Vec3;
use ringer_net::Track;
use ringer_rules::{Moment, Tick};

/// Put on the root of the prefab that a weapon names as its `projectile`.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b0b")]
pub struct Projectile {
    /// On the server, what is flying.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) flying: Option<FlyingBullet>,
    #[reflect(hidden)]
    #[visit(skip)]
    place: Option<Vec3>,
    #[reflect(hidden)]
    #[visit(skip)]
    track: Track<Vec3>,
    /// The seed of its shot, which only the shooter is told.
    #[reflect(hidden)]
    #[visit(skip)]
    pub own_seed: Option<u16>,
}

impl Projectile {
    /// On a client, where the server had it at `moment`.
    pub fn place_at(&self, moment: Moment) -> Option<Vec3> {
        self.track.at(moment)
    }
}

impl ScriptTrait for Projectile {}

impl Replicated for Projectile {
    fn publish(&self, outlet: &mut Outlet) {
        if let Some(flying) = &self.flying {
            outlet.put(Audience::Witnesses, &flying.bullet.position);
            outlet.put(Audience::Owner, &(flying.shot.seed, flying.bullet.position));
        }
    }

    fn apply(&mut self, record: Record) {
        match record.audience {
            Audience::Owner => (self.own_seed, self.place) = record.value().unzip(),
            _ => self.place = record.value(),
        }
    }

    fn synchronised(&mut self, tick: Tick) {
        self.track.push(tick, self.place);
    }
}
