//! What scripts share on the server, and their only way to affect anything but themselves.

use super::gunfire::{Firing, Slug};
use super::observation::Observation;
use super::setup::{Arena, Rules};
use crate::content::{WeaponResource, drop_scenery};
use crate::objects::{Header, Objects, Origin, Post};
use fyrox::core::pool::Handle;
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::graph::SceneGraph;
use fyrox::plugin::Plugin;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::script::PluginsRefMut;
use glam::Vec3;
use ringer_bots::{Noise, Situation};
use ringer_rules::collision::{Bounds, World};
use ringer_rules::weapons::WeaponId;
use ringer_rules::{Command, NetId, Random, Tick};
use std::collections::BTreeMap;

/// Network objects in one match. It leaves most ids free, so that none is soon used again.
pub(super) const MAX_OBJECTS: usize = 2048;
/// Metres; further than a body can move in a tick.
const NEAR: f32 = 6.0;

/// Health to be taken from a player, and who is to be credited.
#[derive(Clone, Copy, Debug)]
pub struct Damage {
    pub victim: NetId,
    /// None for a fall or the like, which counts as a suicide.
    pub attacker: Option<NetId>,
    pub weapon: Option<WeaponId>,
    pub amount: f32,
    /// The direction that it came from, or zero.
    pub from: Vec3,
}

/// What scripts have asked for in this tick, for the referee to resolve.
#[derive(Debug, Default)]
pub(crate) struct Intents {
    pub shots: Vec<Firing>,
    pub damage: Vec<Damage>,
    /// A player, and the spawner that they have reached.
    pub claims: Vec<(NetId, NetId)>,
    /// A player, and the distance to keep from the others.
    pub spawns: Vec<(NetId, f32)>,
    pub noises: Vec<Noise>,
    pub bot_commands: Vec<(NetId, Command)>,
}

/// The server's side of a match. A script gets it from [`Authority::of`]; on a client there is none.
#[derive(Debug)]
pub struct Authority {
    /// Sends messages to clients.
    pub post: Post,
    /// The match's random stream. Any other source of chance would break replays of a seed.
    pub random: Random,
    pub(super) tick: Tick,
    pub(super) arena: Arena,
    pub(super) rules: Rules,
    /// The resource behind each [`WeaponId`].
    pub(super) weapons: Vec<WeaponResource>,
    /// The model behind each of [`Rules::prefabs`].
    pub(super) prefabs: Vec<ModelResource>,
    pub(super) bot_prefab: ModelResource,
    pub(super) objects: Objects,
    pub(super) last_id: NetId,
    /// By player: those submitted for the coming tick, and those of this one.
    pub(super) arriving: BTreeMap<NetId, Vec<Command>>,
    pub(super) commands: BTreeMap<NetId, Vec<Command>>,
    /// Where each living player is at this point of the tick.
    pub(super) bodies: BTreeMap<NetId, Bounds>,
    /// Pellets on their way. They are plain data, and no client hears of them again.
    pub(super) slugs: Vec<Slug>,
    pub(crate) intents: Intents,
    pub(crate) last_tick: Observation,
}

#[derive(Debug, Default, Reflect, Visit)]
#[reflect(non_cloneable)]
pub(super) struct AuthorityPlugin {
    #[reflect(hidden)]
    #[visit(skip)]
    pub authority: Option<Box<Authority>>,
}

impl Plugin for AuthorityPlugin {}

impl Authority {
    /// The authority, if this is the server.
    pub fn find<'a>(plugins: &'a mut PluginsRefMut) -> Option<&'a mut Self> {
        plugins.of_type_mut::<AuthorityPlugin>()?.authority.as_deref_mut()
    }

    /// The authority and the id of the network object at `node`, if this is the server.
    pub fn of<'a>(
        plugins: &'a mut PluginsRefMut,
        node: Handle<Node>,
    ) -> Option<(&'a mut Self, NetId)> {
        let authority = Self::find(plugins)?;
        let id = authority.objects.id_of(node)?;
        Some((authority, id))
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    pub fn world(&self) -> &World {
        &self.arena.world
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn objects(&self) -> &Objects {
        &self.objects
    }

    /// This tick's commands from whoever holds the object's input authority: mostly one.
    pub fn commands_for(&self, object: NetId) -> &[Command] {
        self.objects
            .owner_of(object)
            .and_then(|owner| self.commands.get(&owner))
            .map_or(&[], Vec::as_slice)
    }

    /// Gives an object's input authority to a player, or takes it back.
    pub fn grant_input(&mut self, object: NetId, player: Option<NetId>) {
        self.objects.set_owner(object, player);
    }

    /// Queues damage. The referee applies all of a tick's together, in an order that favours nobody.
    pub fn deal(&mut self, damage: Damage) {
        if damage.amount > 0.0 {
            self.intents.damage.push(damage);
        }
    }

    /// Lets bots within `range` metres hear an object, and clients be told where it is.
    pub fn make_noise(&mut self, maker: NetId, place: Vec3, range: f32) {
        self.intents.noises.push(Noise { maker, place, range });
    }

    /// Spawns a prefab from the registry's table, here and on every client. Gives nothing if it is
    /// not in the table, has no replicated script, or the match already has 2,048 objects.
    pub fn spawn(&mut self, scene: &mut Scene, prefab: &str, place: Vec3) -> Option<NetId> {
        let index = self.rules.prefabs.iter().position(|path| path == prefab)?;
        let id = self.instantiate(scene, &self.prefabs[index].clone(), index as u16)?;
        let root = self.objects.get(id)?.root;
        scene.graph[root].local_transform_mut().set_position(place.into());
        scene.graph.update_hierarchical_data_for_descendants(root);
        Some(id)
    }

    /// Removes an object and those nested in it, here and on every client.
    pub fn despawn(&mut self, graph: &mut Graph, object: NetId) {
        self.objects.remove(graph, object);
    }

    /// Builds `model`, which clients will know as the nth prefab of the table.
    pub(super) fn instantiate(
        &mut self,
        scene: &mut Scene,
        model: &ModelResource,
        prefab: u16,
    ) -> Option<NetId> {
        let root = model.instantiate(scene);
        let graph = &mut scene.graph;
        let nodes = self.objects.network_nodes(graph, root);
        let Some((&node, nested)) = nodes
            .split_first()
            .filter(|_| self.objects.iter().count() + nodes.len() <= MAX_OBJECTS)
        else {
            graph.remove_node(root);
            return None;
        };
        drop_scenery(graph, root);
        let first = self.enrol(graph, Origin::Prefab(prefab), node, root);
        for (index, &node) in (1..).zip(nested) {
            self.enrol(graph, Origin::Nested { first, index }, node, node);
        }
        Some(first)
    }

    pub(super) fn enrol(
        &mut self,
        graph: &mut Graph,
        origin: Origin,
        node: Handle<Node>,
        root: Handle<Node>,
    ) -> NetId {
        let mut id = NetId(self.last_id.0.wrapping_add(1));
        while self.objects.get(id).is_some() {
            id.0 = id.0.wrapping_add(1);
        }
        self.last_id = id;
        self.objects.insert(graph, id, Header { origin, owner: None }, node, root);
        self.objects.each_replicated(graph, id, |_, script| script.spawned(id));
        id
    }

    pub(super) fn begin_tick(&mut self) {
        self.tick = self.tick.plus(1);
        self.commands = std::mem::take(&mut self.arriving);
        self.commands
            .extend(self.intents.bot_commands.drain(..).map(|(bot, command)| (bot, vec![command])));
    }

    pub(crate) fn weapon_ids(&self, resources: &[Option<WeaponResource>]) -> Vec<WeaponId> {
        let places = resources
            .iter()
            .flatten()
            .filter_map(|resource| self.weapons.iter().position(|known| known == resource));
        places.map(|place| WeaponId(place as u8)).collect()
    }

    pub(crate) fn bodies_near(&self, player: NetId, place: Vec3) -> Vec<Bounds> {
        let near = self.bodies.iter().filter(|(id, body)| {
            **id != player && body.centre.distance_squared(place) < NEAR * NEAR
        });
        near.map(|(_, body)| *body).collect()
    }

    pub(crate) fn set_body(&mut self, player: NetId, body: Option<Bounds>) {
        match body {
            Some(body) => self.bodies.insert(player, body),
            None => self.bodies.remove(&player),
        };
    }

    /// The end of the last tick, for a bot's senses.
    pub(crate) fn situation(&self) -> Situation<'_> {
        let Observation { tick, figures, noises, pickups, missiles, .. } = &self.last_tick;
        let (world, navmesh) = (&self.arena.world, &self.arena.navmesh);
        let (tuning, arsenal) = (&self.rules.movement, &self.rules.arsenal);
        Situation {
            tick: *tick,
            world,
            navmesh,
            tuning,
            arsenal,
            figures,
            noises,
            pickups,
            missiles,
        }
    }
}
