//! Every object's records as they stand, gathered once for all clients.

use super::Simulation;
use crate::objects::{Origin, Outlet, Part};
use fyrox::graph::SceneGraph;
use glam::Vec3;
use ringer_net::replication::{Wire, Words};
use ringer_rules::NetId;
use std::collections::BTreeMap;

/// What one network object has to tell clients.
#[derive(Debug, Default)]
pub struct Published {
    /// The player who holds its input authority.
    pub owner: Option<NetId>,
    /// Whether it is part of the arena. A client that is not told of such an object removes it for
    /// good.
    pub is_placed: bool,
    /// Where it is.
    pub place: Vec3,
    /// Its records, each under its part.
    pub records: Vec<(Part, Words)>,
}

/// The records of every network object, gathered once in each tick for all clients.
#[derive(Debug, Default)]
pub struct Publication {
    /// The objects by id.
    pub objects: BTreeMap<NetId, Published>,
}

impl Publication {
    /// A record that has not changed keeps its version, by which senders know it at a glance.
    pub fn refresh(&mut self, simulation: &Simulation) {
        let (objects, graph) = (simulation.objects(), simulation.graph());
        self.objects.retain(|id, _| objects.get(*id).is_some());
        let (mut outlet, mut before) = (Outlet::default(), Vec::new());
        for (id, object) in objects.iter() {
            let Ok(node) = graph.try_get_node(object.node) else { continue };
            let published = self.objects.entry(id).or_default();
            published.is_placed = matches!(object.header.origin, Origin::Placed(_));
            published.owner = object.header.owner;
            published.place = objects.place_at(object, node);
            before.clear();
            before.append(&mut published.records);
            let mut add = |part: Part, words: &mut Vec<i32>| {
                let same = before.iter().find(|(known, old)| *known == part && **old == **words);
                if !words.is_empty() {
                    published.records.push((
                        part,
                        same.map_or_else(|| Words::from(&**words), |(_, old)| old.clone()),
                    ));
                }
                words.clear();
            };
            object.header.put(&mut outlet.words[0]);
            add(Part::Header, &mut outlet.words[0]);
            for &kind in &object.kinds {
                if let Some(script) = objects.registry().find(node, kind) {
                    script.publish(&mut outlet);
                }
                for (audience, words) in Part::AUDIENCES.into_iter().zip(&mut outlet.words) {
                    add(Part::Script { kind, audience }, words);
                }
            }
        }
    }
}
