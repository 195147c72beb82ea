//! Moves a hovercraft by its driver's commands.

use crate::Cue;
use crate::objects::{Controller, Driven, Handles, Mail, Message, Pawn, Placement, Route};
use crate::scripts::prelude::*;
use ringer_bots::Me;
use ringer_rules::collision::World;
use ringer_rules::files::out_of_range;
use ringer_rules::movement::{Body, MovementTuning, Pose, Surroundings};
use ringer_rules::race::{Craft, CraftLook, CraftTuning, Ride};
use ringer_rules::{Aim, Command, NetId};
use serde::{Deserialize, Serialize};

/// Ticks by which a craft's waves may trail the server's: as long as it may wait for commands.
const MAX_DRIFT: i32 = 32;
/// Metres a second; a lighter bump is neither shown nor heard.
const FELT_BUMP: f32 = 1.5;

/// Rides a cushion of air over water and ground. A server sends these values to its clients.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9c05")]
#[visit(optional)]
pub struct Hovercraft {
    /// How it handles.
    pub handling: InheritableVariable<CraftTuning>,
    #[reflect(hidden)]
    #[visit(skip)]
    driven: Driven<Craft>,
    /// A boost began in this tick.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) boosted: bool,
}

impl ScriptTrait for Hovercraft {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let Some((authority, id)) = Authority::of(&mut context.plugins, context.handle) else {
            return Ok(());
        };
        let Self { handling, driven, boosted } = self;
        *boosted = false;
        let node = &mut context.scene.graph[context.handle];
        authority.steer(id, node, driven, handling, |_, _, ride| *boosted |= ride.boosted);
        if *boosted {
            authority.post.send(id, &Boosted);
        }
        if let Some(craft) = driven.pawn_mut() {
            let drift = craft.clock.since(authority.tick());
            craft.clock = authority.tick().plus(drift.clamp(-MAX_DRIFT, MAX_DRIFT));
        }
        Ok(())
    }
}

impl Controller for Hovercraft {
    type Pawn = Craft;

    fn driven(&self) -> &Driven<Craft> {
        &self.driven
    }

    fn driven_mut(&mut self) -> &mut Driven<Craft> {
        &mut self.driven
    }

    fn tuning(&self) -> CraftTuning {
        *self.handling
    }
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

    fn inform(&self, me: &mut Me) {
        me.craft = Some(*self);
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Boosted;

impl Message for Boosted {
    const ROUTE: Route = Route::ToEveryone;
}

impl Handles<Boosted> for Hovercraft {
    fn handle(&mut self, _: Boosted, mail: &mut Mail) {
        // Only its driver is sent the craft itself, and they have had the cue from prediction.
        if self.driven.pawn().is_none() {
            mail.post.cue(Cue::Boost { craft: mail.object });
        }
    }
}
