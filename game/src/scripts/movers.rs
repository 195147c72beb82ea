//! Doors, lifts and buttons. Every mesh at or below such a node moves with it, and is solid.

use super::prelude::*;
use fyrox::core::algebra::Vector3;
use fyrox::scene::node::Node;
use ringer_rules::collision::{Closing, Schedule};
use ringer_rules::machinery::MoverState;

/// What a door, a lift or a button is doing. Clients are sent its schedule.
#[derive(Clone, Debug, Default)]
pub struct Drive {
    /// Its place among the world's movers.
    pub(crate) index: Option<u16>,
    pub(crate) state: MoverState,
}

impl Drive {
    /// The drive of the door, lift or button at `node`.
    pub fn on(node: &Node) -> Option<&Self> {
        node.scripts().find_map(|script| {
            let door = script.cast::<Door>().map(|door| &door.drive);
            let lift = || script.cast::<Lift>().map(|lift| &lift.drive);
            door.or_else(lift).or_else(|| script.cast::<Button>().map(|button| &button.drive))
        })
    }

    pub(crate) fn on_mut(node: &mut Node) -> Option<&mut Self> {
        node.scripts_mut().find_map(|script| {
            if script.cast::<Door>().is_some() {
                script.cast_mut::<Door>().map(|door| &mut door.drive)
            } else if script.cast::<Lift>().is_some() {
                script.cast_mut::<Lift>().map(|lift| &mut lift.drive)
            } else {
                script.cast_mut::<Button>().map(|button| &mut button.drive)
            }
        })
    }

    /// Its place in [`World::movers`](ringer_rules::collision::World::movers), and its schedule. A
    /// client has them once the server has told it of the mover.
    pub fn numbered(&self) -> Option<(usize, &Schedule)> {
        Some((self.index?.into(), &self.state.schedule))
    }
}

/// Whether `node` is a door, a lift or a button.
pub fn moves(node: &Node) -> bool {
    Drive::on(node).is_some()
}

macro_rules! driven_scripts {
    ($($script:ty),*) => {$(
        impl ScriptTrait for $script {}

        impl Replicated for $script {
            fn publish(&self, outlet: &mut Outlet) {
                outlet.put(Audience::Everyone, &self.drive.index);
                outlet.put(Audience::Everyone, &self.drive.state.schedule);
            }

            fn apply(&mut self, record: Record) {
                (self.drive.index, self.drive.state.schedule) = record.value().unwrap_or_default();
            }
        }
    )*};
}
driven_scripts!(Door, Lift, Button);

/// Slides open for whoever comes near, or only for its signal or a shot. Place it shut. Doors that
/// touch and listen to the same signal work as one.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b60")]
#[visit(optional)]
pub struct Door {
    /// How far it slides, in metres along its own axes.
    pub travel_m: InheritableVariable<Vector3<f32>>,
    /// How fast it slides, in metres a second.
    #[reflect(min_value = 0.1, max_value = 1000.0, step = 0.5)]
    pub speed: InheritableVariable<f32>,
    /// It opens for anyone within this many metres.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.25, tag = "opens when near")]
    pub reach_m: InheritableVariable<f32>,
    /// The signal that opens it. A door that has one does not open for those who come near.
    pub listens_to: InheritableVariable<String>,
    /// Whether a shot opens it. Such a door does not open for those who come near either.
    pub shootable: InheritableVariable<bool>,
    /// Seconds from being called until it starts to open.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub delay_s: InheritableVariable<f32>,
    /// When it shuts again.
    pub closing: InheritableVariable<Closing>,
    /// Seconds for which it stays open after it was last called.
    #[reflect(min_value = 0.1, max_value = 3600.0, step = 0.1, tag = "closes after a wait")]
    pub wait_s: InheritableVariable<f32>,
    /// A signal that it sends as it opens.
    pub sends: InheritableVariable<String>,
    /// The health that it takes from someone whom it would squeeze, as it turns back.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 5.0)]
    pub crush_damage: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    drive: Drive,
}

impl Default for Door {
    fn default() -> Self {
        Self {
            travel_m: Vector3::new(0.0, 2.9, 0.0).into(),
            speed: 8.0.into(),
            reach_m: 3.5.into(),
            listens_to: String::new().into(),
            shootable: false.into(),
            delay_s: 0.0.into(),
            closing: Closing::AfterWait.into(),
            wait_s: 1.5.into(),
            sends: String::new().into(),
            crush_damage: 0.0.into(),
            drive: Drive::default(),
        }
    }
}

impl Door {
    /// Whether it opens for those within its reach.
    pub fn opens_when_near(&self) -> bool {
        self.listens_to.trim().is_empty() && !*self.shootable
    }
}

/// Carries whoever stands on it to its far end, waits, and comes back. Place it where it waits for
/// riders.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b61")]
#[visit(optional)]
pub struct Lift {
    /// How far it goes, in metres along its own axes.
    pub travel_m: InheritableVariable<Vector3<f32>>,
    /// How fast it goes, in metres a second.
    #[reflect(min_value = 0.1, max_value = 20.0, step = 0.5)]
    pub speed: InheritableVariable<f32>,
    /// Seconds from being stood on or called until it sets off.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub delay_s: InheritableVariable<f32>,
    /// Seconds for which it stays at its far end.
    #[reflect(min_value = 0.1, max_value = 3600.0, step = 0.1)]
    pub wait_s: InheritableVariable<f32>,
    /// Whether it goes to and fro by itself, and waits at both ends.
    pub shuttles: InheritableVariable<bool>,
    /// A signal that calls it to its far end, such as that of a button up there.
    pub listens_to: InheritableVariable<String>,
    /// The health that it takes from someone whom it would squeeze, as it turns back.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 5.0)]
    pub crush_damage: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    drive: Drive,
}

impl Default for Lift {
    fn default() -> Self {
        Self {
            travel_m: Vector3::new(0.0, 4.0, 0.0).into(),
            speed: 4.0.into(),
            delay_s: 0.2.into(),
            wait_s: 1.5.into(),
            shuttles: false.into(),
            listens_to: String::new().into(),
            crush_damage: 10.0.into(),
            drive: Drive::default(),
        }
    }
}

/// Sinks in when it is touched, and sends a signal.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b62")]
#[visit(optional)]
pub struct Button {
    /// The signal that it sends. Give a door or a lift the same name to listen to.
    pub sends: InheritableVariable<String>,
    /// How far it sinks in, in metres along its own axes.
    pub travel_m: InheritableVariable<Vector3<f32>>,
    /// Whether a shot presses it too.
    pub shootable: InheritableVariable<bool>,
    /// Seconds from being pressed until the signal is sent.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub delay_s: InheritableVariable<f32>,
    /// Seconds for which it stays in.
    #[reflect(min_value = 0.1, max_value = 3600.0, step = 0.1)]
    pub wait_s: InheritableVariable<f32>,
    /// Whether it stays in for the rest of the match.
    pub once: InheritableVariable<bool>,
    #[reflect(hidden)]
    #[visit(skip)]
    drive: Drive,
}

impl Default for Button {
    fn default() -> Self {
        Self {
            sends: String::new().into(),
            travel_m: Vector3::new(0.0, 0.0, -0.1).into(),
            shootable: false.into(),
            delay_s: 0.0.into(),
            wait_s: 1.0.into(),
            once: false.into(),
            drive: Drive::default(),
        }
    }
}
