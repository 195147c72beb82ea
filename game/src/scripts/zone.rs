//! Names a part of an arena, for bots and drills.

use super::enabled;
use super::prelude::*;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Affine3A, Mat4};
use ringer_rules::files::equal_but_for_case;

/// Names the cube of one metre around this node. Scale the node to size it.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b5a")]
#[visit(optional)]
pub struct Zone {
    /// What a bot calls it, as in InZone(name: "Yard"). Boxes with the same name make one zone.
    pub name: InheritableVariable<String>,
    /// The number on its walls, by which a bot may call it too; 0 for none.
    #[reflect(min_value = 0.0, max_value = 99.0, step = 1.0)]
    pub number: InheritableVariable<u32>,
}

impl ScriptTrait for Zone {}

impl Zone {
    /// The most boxes that an arena may have, which bounds the work of a word that asks about them.
    pub const MAX_BOXES: usize = 128;

    /// The zone that this box would make alone, if it is on `node`.
    pub fn alone(&self, node: &Node) -> ringer_bots::Zone {
        let mut zone = ringer_bots::Zone::new(&self.name, *self.number);
        zone.add_box(Affine3A::from_mat4(Mat4::from(node.global_transform())));
        zone
    }

    /// The zones that the boxes of a scene make. One with no name and no number is left out.
    pub fn zones_in(graph: &Graph) -> Vec<ringer_bots::Zone> {
        let mut zones: Vec<ringer_bots::Zone> = Vec::new();
        let parts = enabled::<Self>(graph).map(|(node, script)| script.alone(node));
        for part in parts.filter(|part| !part.title().is_empty()).take(Self::MAX_BOXES) {
            match zones.iter_mut().find(|zone| Self::are_one(zone, &part)) {
                Some(zone) => {
                    part.boxes().for_each(|placement| zone.add_box(placement));
                    zone.number = zone.number.max(part.number);
                }
                None => zones.push(part),
            }
        }
        zones
    }

    /// Whether two boxes are parts of one zone.
    pub(crate) fn are_one(first: &ringer_bots::Zone, second: &ringer_bots::Zone) -> bool {
        equal_but_for_case(&first.name, &second.name)
            && (!first.name.is_empty() || first.number == second.number)
    }

    /// What is wrong, if a scene has too many boxes.
    pub(crate) fn excess_in(graph: &Graph) -> Option<String> {
        let (count, most) = (enabled::<Self>(graph).count(), Self::MAX_BOXES);
        (count > most).then(|| format!("it has {count} boxes of zones, and the most is {most}"))
    }
}
