//! Floor that is open only while a door or a lift is at one end of its way, and what a bot does to
//! get it there.

use glam::Vec3;
use ringer_rules::collision::{Bounds, Closing, Mover, World};
use ringer_rules::movement::MovementTuning;
use serde::{Deserialize, Serialize};

/// A mover has arrived when it is within this many metres of its end.
const ARRIVED_M: f32 = 0.15;
/// No route is planned round a wait of more seconds than this.
const LONGEST_WAIT_S: f32 = 15.0;
/// A second of waiting counts as this many metres of a route.
const METRES_PER_S: f32 = 5.0;
/// The metres that are added for stepping on a deck, which may carry off one who only meant to cross.
const BOARDING_M: f32 = 6.0;

/// The end of its way at which a mover must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Gate {
    /// The first mover of its group.
    pub mover: usize,
    /// The far end, and not the resting place.
    pub far: bool,
    /// The mover is the floor here. Otherwise it only has to be out of the way.
    pub is_deck: bool,
}

impl Gate {
    pub fn mover_in(self, world: &World) -> &Mover {
        &world.movers()[self.mover]
    }

    /// The share of its way that the mover has still to go.
    fn share_left(self, world: &World) -> f32 {
        (world.share_of(self.mover) - f32::from(self.far)).abs()
    }

    pub fn is_met(self, world: &World) -> bool {
        self.share_left(world) * self.mover_in(world).travel.length() < ARRIVED_M
    }

    /// Whether the mover is at this end or heading for it.
    pub fn is_coming(self, world: &World) -> bool {
        world.is_outbound(self.mover) == self.far
    }

    /// Whether a body may go on to `beyond` now. A slow door need not be wide open.
    pub fn lets_pass(self, beyond: Vec3, world: &World, tuning: &MovementTuning) -> bool {
        let has_room = || {
            let feet = beyond + Vec3::Y * tuning.step_height;
            world.fits(Bounds::standing_at(feet, tuning.radius, tuning.height - tuning.step_height))
        };
        self.is_met(world)
            || (!self.is_deck
                && self.is_coming(world)
                && self.share_left(world) < 0.5
                && has_room())
    }
}

/// What a player touches or shoots to set a mover going.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Target {
    /// The trigger with this index is entered.
    Trigger(usize),
    /// The button or door with this index is come near to.
    Touch(usize),
    /// The button or door with this index is shot.
    Shot(usize),
}

/// One way to set a mover going.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Opener {
    pub target: Target,
    /// The floor from which it is done.
    pub stand: Vec3,
    /// The point that is walked at, or shot at, from there.
    pub mark: Vec3,
    /// The seconds from then until the mover sets off.
    pub delay_s: f32,
    /// It works only once in a match.
    pub once: bool,
    /// The length of the route from `stand` to the gate.
    pub metres: f32,
}

/// How a crossing that leads through a gate is opened.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Passage {
    pub gate: Gate,
    /// The crossing is the ride that takes the mover to that end.
    pub is_ride: bool,
    /// The longest wait in seconds, if the mover comes for whoever waits here.
    pub wait_s: Option<f32>,
    pub opener: Option<Opener>,
    /// Players can set the mover off from elsewhere, and it then stays at this end.
    pub is_left_open: bool,
}

/// What a body must see to at a corner of its route before it goes on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Halt {
    /// Waits until the gate lets it on to `beyond`. `wait_s` is that of the [`Passage`].
    Wait { gate: Gate, beyond: Vec3, wait_s: Option<f32> },
    /// Sets off the mover of a gate that lies further on.
    Open { gate: Gate, opener: Opener },
}

/// What a route may use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Means<'a> {
    /// Nothing but walking.
    pub on_foot: bool,
    pub has_jetpack: bool,
    /// Where the movers are now. With none they are at rest, and no wait is too long.
    pub world: Option<&'a World>,
    /// The movers that are not to be relied on.
    pub shunned: Vec<usize>,
    /// The gates whose movers have been set off, though they may not be moving yet.
    pub opened: Vec<Gate>,
}

impl Passage {
    /// The metres that it adds to a route and the opener that it needs, unless it is barred.
    pub fn toll(&self, means: &Means) -> Option<(f32, Option<Opener>)> {
        let Self { gate, is_ride, wait_s, opener, is_left_open } = *self;
        if means.shunned.contains(&gate.mover) {
            return None;
        }
        let boarding = if gate.is_deck && !is_ride { BOARDING_M } else { 0.0 };
        // A lift that is up will have left again by the time that the bot is there.
        let stays = |world| {
            let returns = gate.mover_in(world).closing == Closing::AfterWait;
            !(gate.is_deck && gate.far && returns) || is_ride
        };
        let is_open = match means.world {
            Some(world) => gate.is_coming(world) && stays(world),
            None => !is_ride && (!gate.far || (is_left_open && opener.is_none())),
        };
        if is_open || ((opener.is_some() || !gate.is_deck) && means.opened.contains(&gate)) {
            return Some((boarding, None));
        }
        let is_bearable = |seconds: f32| means.world.is_none() || seconds <= LONGEST_WAIT_S;
        if let Some(wait_s) = wait_s.filter(|&wait_s| is_bearable(wait_s)) {
            return Some((boarding + wait_s * METRES_PER_S / 2.0, None));
        }
        let has_run = means.world.is_some_and(|world| !world.schedule_of(gate.mover).0.is_empty());
        let opener = opener
            .filter(|opener| !means.on_foot && is_bearable(opener.delay_s))
            .filter(|opener| !(opener.once && has_run))?;
        Some((boarding + 2.0 * opener.metres + opener.delay_s * METRES_PER_S, Some(opener)))
    }
}
