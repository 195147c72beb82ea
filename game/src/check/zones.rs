//! Whether bots can name each zone, and go to it.

use super::{Fault, Inspection};
use crate::scripts::Zone;

impl Inspection<'_> {
    pub(super) fn check_zones(&mut self) {
        // With no spawn point nothing can be reached, and that has been reported.
        let has_floor = !self.spawns.is_empty();
        for (node, script) in self.all::<Zone>().take(Zone::MAX_BOXES) {
            let (part, zones) = (script.alone(&self.graph[node]), self.navmesh.zones());
            let whole = zones.iter().find(|zone| Zone::are_one(zone, &part));
            let has_same_number = |zone: &&ringer_bots::Zone| {
                part.number != 0 && zone.number == part.number && !Zone::are_one(zone, &part)
            };
            let text = if part.title().is_empty() {
                "has no name and no number, so no bot can ask for it".to_owned()
            } else if part.boxes().len() == 0 {
                "is flat, so nobody can be in it; give it a scale on every axis".to_owned()
            } else if let Some(other) = zones.iter().find(has_same_number) {
                format!("has the number {}, as the zone {:?} does", part.number, other.name)
            } else if let Some(whole) = whole.filter(|it| ![0, it.number].contains(&part.number)) {
                let (own, other) = (part.number, whole.number);
                format!("has the number {own}, but another box of its zone has {other}")
            } else if has_floor && whole.is_some_and(|zone| zone.place.is_none()) {
                "holds no floor that bots can reach; let it come down to the floor".to_owned()
            } else {
                continue;
            };
            self.report(Fault::Zone, node, text);
        }
    }
}
