//! Marks the stops of the routes that bots patrol.

use super::enabled;
use super::prelude::*;
use fyrox::scene::graph::Graph;
use ringer_bots::PatrolRoute;
use ringer_rules::files::caseless_name;
use std::collections::BTreeMap;

/// A bot that follows this route passes over the floor below this node.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b40")]
#[visit(optional)]
pub struct Waypoint {
    /// Waypoints with the same route make one loop, which a bot names in FollowRoute.
    pub route: InheritableVariable<String>,
    /// Its place in the loop: lower numbers come first.
    pub order: InheritableVariable<u32>,
}

impl ScriptTrait for Waypoint {}

impl Waypoint {
    /// The routes that the waypoints of a scene make, by name.
    pub fn routes_in(graph: &Graph) -> Vec<PatrolRoute> {
        let mut stops: Vec<_> = enabled::<Self>(graph)
            .map(|(node, waypoint)| (waypoint, node.global_position()))
            .collect();
        stops.sort_by_key(|(waypoint, _)| *waypoint.order);
        let mut routes: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for (waypoint, place) in stops {
            routes.entry(caseless_name(&waypoint.route)).or_default().push(place.into());
        }
        routes.into_iter().map(|(name, waypoints)| PatrolRoute { name, waypoints }).collect()
    }
}
