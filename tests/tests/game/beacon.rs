//! A beacon that counts how often it has been pressed.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::script::ScriptTrait;
use ringer_game::objects::{
    Audience, Handles, Mail, Message, Outlet, Record, Registry, Replicated, Route,
};
use ringer_rules::NetId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5b0c2f1d-8a77-4a53-b1de-0f6f2a9c4e10")]
pub struct Beacon {
    pub presses: u32,
}

impl ScriptTrait for Beacon {}

// The replicated value.
impl Replicated for Beacon {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &self.presses);
    }

    fn apply(&mut self, record: Record) {
        self.presses = record.value().unwrap_or_default();
    }

    fn lends_input(&self, _player: NetId) -> bool {
        true
    }
}

// The message.
#[derive(Serialize, Deserialize)]
pub struct Press {
    pub times: u32,
}

impl Message for Press {
    const ROUTE: Route = Route::ToServer;
}

impl Handles<Press> for Beacon {
    fn handle(&mut self, press: Press, _mail: &mut Mail) {
        // A client can send any number.
        self.presses = self.presses.saturating_add(press.times.min(3));
    }
}

pub fn register(registry: Registry) -> Registry {
    registry.replicated::<Beacon>().message::<Beacon, Press>()
}
