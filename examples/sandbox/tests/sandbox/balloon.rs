//! A balloon that floats over the player who jumped last.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;
use glam::Vec3;
use ringer_game::objects::{Registry, Shared, SharedState};
use ringer_online::client::{ClientContext, ClientHook, ClientLogic};
use ringer_rules::{Buttons, Command};

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b6f0d2a4-57c1-4e83-a9d6-3c8e1f7b4a22")]
pub struct Balloon {
    #[reflect(hidden)]
    #[visit(skip)]
    state: SharedState<Vec3>,
}

impl ScriptTrait for Balloon {}

// The shared value is the balloon's place.
impl Shared for Balloon {
    type Value = Vec3;

    fn state(&self) -> &SharedState<Vec3> {
        &self.state
    }

    fn state_mut(&mut self) -> &mut SharedState<Vec3> {
        &mut self.state
    }

    fn pose(place: &Vec3, node: &mut Node) {
        node.local_transform_mut().set_position((*place).into());
    }

    fn allows_override(&self) -> bool {
        true
    }
}

// This runs on every client, 60 times a second.
#[derive(Default)]
struct Tether;

impl ClientLogic for Tether {
    fn tick(&mut self, command: &Command, client: &mut ClientContext) {
        let view = client.view();
        let Some((balloon, _)) = view.scripts::<Balloon>().next() else { return };
        let Some(body) = view.own_body() else { return };
        if client.holds(balloon) {
            let _ = client.write::<Balloon>(balloon, body.feet + Vec3::Y * 3.0);
        } else if command.buttons.holds(Buttons::JUMP) {
            let _ = client.request(balloon);
        }
    }
}

pub fn register(registry: Registry) -> Registry {
    registry.shared::<Balloon>().with(ClientHook::new::<Tether>())
}
