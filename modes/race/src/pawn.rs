//! The hovercraft as a pawn, which the server steps and its driver predicts.

use crate::cue::RaceCue;
use crate::physics::{Craft, CraftLook, CraftTuning, Ride, Sea};
use ringer_bots::Facts;
use ringer_game::Cue;
use ringer_game::objects::{Pawn, Placement};
use ringer_rules::collision::World;
use ringer_rules::files::out_of_range;
use ringer_rules::movement::{Body, MovementTuning, Pose, Surroundings};
use ringer_rules::{Aim, Command, NetId};

/// A bump of fewer metres a second than this is neither shown nor heard.
const FELT_BUMP: f32 = 1.5;

impl Pawn for Craft {
    type Tuning = CraftTuning;
    type Event = Ride;
    type Look = CraftLook;

    const COASTS: bool = true;

    fn step(&mut self, command: &Command, tuning: &CraftTuning, around: Surroundings) -> Ride {
        Craft::step(self, command, tuning, around)
    }

    fn cue(ride: &Ride, craft: NetId) -> Option<Cue> {
        let bump = (ride.bump > FELT_BUMP).then_some(RaceCue::Bump { speed: ride.bump });
        ride.boosted.then_some(RaceCue::Boost { craft }).or(bump).map(Cue::custom)
    }

    fn placed(&self, at: Placement) -> Self {
        self.placed_at(at.feet, at.aim, at.tick, at.held_ticks)
    }

    fn body(&self) -> Body {
        Craft::body(self)
    }

    fn shown(&self, _: Aim, world: &World) -> (Pose, CraftLook) {
        let ridden = world.attached::<Sea>().map(|sea| sea.at(self.clock.into()));
        (Pose::of(&Craft::body(self), self.aim()), CraftLook::of(self, ridden.as_ref()))
    }

    fn size(tuning: &CraftTuning) -> MovementTuning {
        tuning.size()
    }

    fn fault(tuning: &CraftTuning) -> Option<String> {
        let sinks = tuning.stiffness * tuning.idle_lift <= tuning.gravity;
        let sinks = sinks
            .then(|| "it would sink: `stiffness` times `idle_lift` must be over `gravity`".into());
        out_of_range(tuning).first().map(ToString::to_string).or(sinks)
    }

    fn inform(&self, player: NetId, facts: &mut Facts) {
        facts.tell(player, *self);
    }
}
