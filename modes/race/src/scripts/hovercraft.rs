//! Moves a hovercraft by its driver's commands.

use crate::cue::RaceCue;
use crate::physics::{Craft, CraftTuning};
use ringer_game::Cue;
use ringer_game::objects::{Controller, Driven, Handles, Mail, Message, Route};
use ringer_game::scripts::prelude::*;
use serde::{Deserialize, Serialize};

/// Ticks by which a craft's waves may trail the server's: as long as it may wait for commands.
const MAX_DRIFT: i32 = 32;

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

#[derive(Serialize, Deserialize)]
pub(super) struct Boosted;

impl Message for Boosted {
    const ROUTE: Route = Route::ToEveryone;
}

impl Handles<Boosted> for Hovercraft {
    fn handle(&mut self, _: Boosted, mail: &mut Mail) {
        // Only its driver is sent the craft itself, and they have had the cue from prediction.
        if self.driven.pawn().is_none() {
            mail.post.cue(Cue::custom(RaceCue::Boost { craft: mail.object }));
        }
    }
}
