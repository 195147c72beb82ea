//! The pawns whose types are in `ringer_rules`.

use crate::Cue;
use crate::objects::{Message, Outfit, Pawn, Placement, Route};
use ringer_bots::Facts;
use ringer_rules::collision::World;
use ringer_rules::duel::{Clash, Duellist, Look, Repertoire};
use ringer_rules::files::out_of_range;
use ringer_rules::movement::{Body, MovementTuning, Pose, Surroundings};
use ringer_rules::race::{Craft, CraftLook, CraftTuning, Ride};
use ringer_rules::{Aim, Command, NetId};

/// Metres a second; a lighter bump is neither shown nor heard.
const FELT_BUMP: f32 = 1.5;

impl Pawn for Duellist {
    type Tuning = Repertoire;
    /// The strokes and bolts of an attack that began, each of which can hit once.
    type Event = u32;
    type Look = Look;

    fn step(&mut self, command: &Command, repertoire: &Repertoire, around: Surroundings) -> u32 {
        let acts = self.stance.acts;
        Duellist::step(self, command, repertoire, around);
        let began = self.stance.doing(repertoire).filter(|_| self.stance.acts != acts);
        began.map_or(0, |(_, step)| step.bolts + u32::from(step.is_stroke()))
    }

    fn placed(&self, at: Placement) -> Self {
        Duellist::placed(self, at.feet, at.aim, at.held_ticks)
    }

    fn body(&self) -> Body {
        self.body
    }

    fn shown(&self, _: Aim, _: &World) -> (Pose, Look) {
        (Pose::of(&self.body, self.facing), self.look())
    }

    fn size(repertoire: &Repertoire) -> MovementTuning {
        repertoire.size()
    }

    fn fault(repertoire: &Repertoire) -> Option<String> {
        repertoire.fault()
    }

    fn outfits(repertoire: &Repertoire) -> Vec<Outfit<'_>> {
        let outfits = repertoire.iter().map(|(_, action)| Outfit {
            wearer: format!("the action {:?}", action.name),
            model: &action.model,
            sounds: &action.sounds,
        });
        outfits.collect()
    }
}

impl Message for Clash {
    const ROUTE: Route = Route::ToEveryone;
}

impl Pawn for Craft {
    type Tuning = CraftTuning;
    type Event = Ride;
    type Look = CraftLook;

    const COASTS: bool = true;

    fn step(&mut self, command: &Command, tuning: &CraftTuning, around: Surroundings) -> Ride {
        Craft::step(self, command, tuning, around)
    }

    fn cue(ride: &Ride, craft: NetId) -> Option<Cue> {
        let bump = (ride.bump > FELT_BUMP).then_some(Cue::Bump { speed: ride.bump });
        ride.boosted.then_some(Cue::Boost { craft }).or(bump)
    }

    fn placed(&self, at: Placement) -> Self {
        self.placed_at(at.feet, at.aim, at.tick, at.held_ticks)
    }

    fn body(&self) -> Body {
        Craft::body(self)
    }

    fn shown(&self, _: Aim, world: &World) -> (Pose, CraftLook) {
        let ridden = world.sea().map(|sea| sea.at(self.clock.into()));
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
