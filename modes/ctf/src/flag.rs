//! A team's flag and its stand.

use glam::Vec3;
use ringer_game::scripts::prelude::*;
use ringer_rules::{NetId, Team, Tick};

/// Where a flag is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FlagState {
    /// It is on its stand.
    #[default]
    Home,
    /// This player carries it.
    Carried(NetId),
    /// It lies at this place.
    Dropped(Vec3),
}

/// A team's flag, which stands on the floor. It is in play only in capture the flag, which needs one for each team.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b15")]
#[visit(optional)]
pub struct Flag {
    /// The team that defends it.
    pub team: InheritableVariable<Team>,
    /// How near a player must come, in metres.
    #[reflect(min_value = 0.25, max_value = 5.0, step = 0.05)]
    pub reach_m: InheritableVariable<f32>,
    /// Seconds after which a dropped flag goes home by itself.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 1.0)]
    pub return_s: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) play: Option<FlagPlay>,
}

/// A flag that is in play.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FlagPlay {
    pub home: Vec3,
    /// Everyone knows where a flag is, even while it is carried.
    pub place: Vec3,
    pub carrier: Option<NetId>,
    /// The tick at which a dropped flag goes home.
    pub returns: Option<Tick>,
}
ringer_net::wire_struct!(FlagPlay { home, place, carrier, returns });

impl FlagPlay {
    pub fn at(home: Vec3) -> Self {
        Self { home, place: home, carrier: None, returns: None }
    }

    pub fn is_home(&self) -> bool {
        self.carrier.is_none() && self.returns.is_none()
    }
}

impl Default for Flag {
    fn default() -> Self {
        Self { team: Team::Blue.into(), reach_m: 1.3.into(), return_s: 20.0.into(), play: None }
    }
}

impl Flag {
    /// Whether the match is one of capture the flag. In any other mode a flag is not shown.
    pub fn is_in_play(&self) -> bool {
        self.play.is_some()
    }

    /// Where it is now.
    pub fn state(&self) -> FlagState {
        match self.play {
            Some(FlagPlay { carrier: Some(carrier), .. }) => FlagState::Carried(carrier),
            Some(FlagPlay { returns: Some(_), place, .. }) => FlagState::Dropped(place),
            _ => FlagState::Home,
        }
    }
}

impl ScriptTrait for Flag {}

impl Replicated for Flag {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &self.play);
    }

    fn apply(&mut self, record: Record) {
        self.play = record.value().flatten();
    }
}
