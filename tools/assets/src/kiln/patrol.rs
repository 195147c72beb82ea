//! Kiln's route for bots that patrol: over both galleries and the ring, and back through the court.

use super::UPPER;
use crate::shape::Point;
use crate::stage::Stage;
use ringer_game::Result;
use ringer_game::scripts::Waypoint;

const STOPS: [Point; 8] = [
    [22.0, UPPER, 19.0],
    [0.0, UPPER, 19.0],
    [4.0, UPPER, 0.0],
    [0.0, UPPER, -19.0],
    [-22.0, UPPER, -19.0],
    [-18.0, 0.0, 2.0],
    [0.0, 0.0, 8.5],
    [18.0, 0.0, -2.0],
];

pub fn lay(stage: &mut Stage) -> Result<()> {
    let group = stage.pivot("Patrol route", stage.root, [0.0; 3]);
    // Numbered in tens, so that a designer can put another between two.
    for (order, place) in (10..).step_by(10).zip(STOPS) {
        let node = stage.instance("waypoint", "Waypoint", group, place)?;
        if let Some(waypoint) = stage.scene.graph[node].try_get_script_mut::<Waypoint>() {
            waypoint.route.set_value_and_mark_modified("rounds".to_owned());
            waypoint.order.set_value_and_mark_modified(order);
        }
    }
    Ok(())
}
