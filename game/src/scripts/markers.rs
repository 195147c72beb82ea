//! The pieces that the nodes of an imported model can be named for.

use super::{Allegiance, SpawnPoint, Zone};
use crate::models::{Fit, Marker};
use crate::objects::Registry;
use fyrox::scene::node::Node;

const fn marker(name: &'static str, prefab: &'static str, fit: Fit) -> Marker {
    Marker { name, prefab: Some(prefab), fit, adjust: |_| {} }
}

const SPAWN: Marker = marker("Spawn", "data/prefabs/spawn_point.rgs", Fit::AtStandIn);

const MARKERS: &[Marker] = &[
    SPAWN,
    Marker { name: "Spawn blue", adjust: |node| keep_for(node, Allegiance::Blue), ..SPAWN },
    Marker { name: "Spawn orange", adjust: |node| keep_for(node, Allegiance::Orange), ..SPAWN },
    marker("Spawner", "data/prefabs/weapon_spawner.rgs", Fit::AtStandIn),
    marker("Health", "data/prefabs/health_pack.rgs", Fit::AtStandIn),
    marker("Armour", "data/prefabs/armour.rgs", Fit::AtStandIn),
    marker("Armor", "data/prefabs/armour.rgs", Fit::AtStandIn),
    marker("Power", "data/prefabs/power.rgs", Fit::AtStandIn),
    marker("Jetpack", "data/prefabs/jetpack.rgs", Fit::AtStandIn),
    marker("Jump pad", "data/prefabs/jump_pad.rgs", Fit::AtStandIn),
    marker("Teleporter", "data/prefabs/teleporter.rgs", Fit::AtStandIn),
    marker("Waypoint", "data/prefabs/waypoint.rgs", Fit::AtStandIn),
    marker("Drone", "data/prefabs/drone.rgs", Fit::AtEmpty),
    marker("Turret", "data/prefabs/turret.rgs", Fit::AtEmpty),
    marker("Hazard", "data/prefabs/hazard.rgs", Fit::Volume),
    marker("Pool", "data/prefabs/pool.rgs", Fit::Volume),
    marker("Trigger", "data/prefabs/trigger.rgs", Fit::Volume),
    Marker { name: "Zone", prefab: None, fit: Fit::Volume, adjust: name_zone },
    marker("Door", "data/prefabs/door.rgs", Fit::Moving),
    marker("Lift", "data/prefabs/lift.rgs", Fit::Moving),
    marker("Button", "data/prefabs/button.rgs", Fit::Moving),
];

fn keep_for(node: &mut Node, team: Allegiance) {
    if let Some(point) = node.try_get_script_mut::<SpawnPoint>() {
        point.team.set_value_and_mark_modified(team);
    }
}

fn name_zone(node: &mut Node) {
    let name = node.name_owned().into();
    node.add_script(Zone { name, ..Zone::default() });
}

pub(super) fn register(registry: Registry) -> Registry {
    MARKERS.iter().fold(registry, |registry, &marker| registry.with(marker))
}
