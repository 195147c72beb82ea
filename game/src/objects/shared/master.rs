//! The master client, who holds the shared objects that nobody has asked for.

use crate::objects::replicated::{Audience, Outlet, Record, Replicated};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::script::ScriptTrait;
use ringer_rules::{NetId, Tick};

/// Knows which player is the master client: the person who has played in this match the longest.
///
/// The game adds one to every arena. It is replicated only if the registry has a shared script.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e3a41c76-0d58-4b9f-92c4-6f1b7a8d2e50")]
pub struct MasterClient {
    #[reflect(hidden)]
    #[visit(skip)]
    master: Option<NetId>,
    /// On the server, the players who may hold objects, in the order in which they joined.
    #[reflect(hidden)]
    #[visit(skip)]
    people: Vec<Person>,
}

#[derive(Clone, Debug)]
struct Person {
    player: NetId,
    /// The ticks at which the player's client has lately asked to spawn.
    spawns: Vec<Tick>,
}

impl MasterClient {
    /// The master client's player. It is `None` while no person plays.
    pub fn player(&self) -> Option<NetId> {
        self.master
    }

    pub(crate) fn admit(&mut self, player: NetId) {
        self.people.push(Person { player, spawns: Vec::new() });
        self.elect();
    }

    pub(crate) fn dismiss(&mut self, player: NetId) {
        self.people.retain(|person| person.player != player);
        self.elect();
    }

    fn elect(&mut self) {
        self.master = self.people.first().map(|person| person.player);
    }

    /// The player's recent spawns, if the player may hold objects.
    pub(crate) fn spawns_of(&mut self, player: NetId) -> Option<&mut Vec<Tick>> {
        let person = self.people.iter_mut().find(|person| person.player == player)?;
        Some(&mut person.spawns)
    }
}

impl ScriptTrait for MasterClient {}

impl Replicated for MasterClient {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &self.master);
    }

    fn apply(&mut self, record: Record) {
        self.master = record.value().flatten();
    }
}
