//! What scripts share on the server, and their only way to affect anything but themselves.

use super::Tag;
use super::bodies::Bodies;
use super::disguise::Disguises;
use super::gunfire::{Firing, Slug};
use super::modes::Mode;
use super::observation::Observation;
use super::setup::{Arena, Rules};
use crate::Tone;
use crate::arena::drop_scenery;
use crate::content::WeaponResource;
use crate::objects::{Driven, Header, Objects, Origin, Pawn, Post, Presence, move_node, pose_node};
use crate::scripts::Announced;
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
use ringer_bots::{Brain, Noise, Situation};
use ringer_rules::collision::{Bounds, World};
use ringer_rules::movement::{MovementTuning, Surroundings};
use ringer_rules::weapons::WeaponId;
use ringer_rules::{Command, Faction, NetId, Random, Team, Tick, flat};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Network objects in one match. It leaves most ids free, so that none is soon used again.
pub(super) const MAX_OBJECTS: usize = 2048;
/// Metres; further than a body can move in a tick.
const NEAR: f32 = 6.0;
/// Metres above and below a pickup within which a player's feet count as on it.
const REACH_HEIGHT: f32 = 1.5;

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
    /// A player, and the pickup that they have reached.
    pub claims: Vec<(NetId, NetId)>,
    /// A player, and the distance to keep from the others.
    pub spawns: Vec<(NetId, f32)>,
    pub guard_spawns: Vec<NetId>,
    /// Objects that are to go, since a script cannot remove its own node.
    pub removals: Vec<NetId>,
    pub noises: Vec<Noise>,
    pub bot_commands: Vec<(NetId, Vec<Command>)>,
}

/// The server's side of a match. A script gets it from [`Authority::of`]; on a client there is none.
#[derive(Debug)]
pub struct Authority {
    /// Sends messages to clients.
    pub post: Post,
    /// The match's random stream. Any other source of chance would break replays of a seed.
    pub random: Random,
    pub(super) tick: Tick,
    pub(super) mode: &'static dyn Mode,
    pub(super) arena: Arc<Arena>,
    pub(super) rules: Rules,
    /// The resource behind each [`WeaponId`].
    pub(super) weapons: Vec<WeaponResource>,
    /// The one that the mode gives every player.
    pub(super) extra_weapon: Option<WeaponId>,
    /// The model behind each of [`Rules::prefabs`].
    pub(super) prefabs: Vec<ModelResource>,
    pub(super) bot_prefab: ModelResource,
    pub(super) objects: Objects,
    pub(super) last_id: NetId,
    /// By player: those submitted for the coming tick, and those of this one.
    pub(super) arriving: BTreeMap<NetId, Vec<Command>>,
    pub(super) commands: BTreeMap<NetId, Vec<Command>>,
    /// Where each living player and guard is at this point of the tick.
    pub(super) bodies: Bodies,
    /// Pellets on their way. They are plain data, and no client hears of them again.
    pub(super) slugs: Vec<Slug>,
    /// Only in a blind match, and lent while a bot thinks.
    pub(super) disguises: Option<Box<Disguises>>,
    pub(super) tags: Vec<Tag>,
    /// While players are lined up: the tick at which they may go.
    pub(super) starts: Option<Tick>,
    /// The tick before the first of play.
    pub(super) began: Option<Tick>,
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

    /// Runs this tick's commands on the pawn of `player`, if that is in the arena. `stepped` is
    /// given each command, the pawn as that left it, and what happened.
    pub fn steer<P: Pawn>(
        &mut self,
        player: NetId,
        node: &mut Node,
        driven: &mut Driven<P>,
        tuning: &P::Tuning,
        mut stepped: impl FnMut(&Command, &P, P::Event),
    ) {
        let Some(before) = driven.body() else { return };
        let bodies = self.bodies.near(player, before.feet, NEAR);
        for command in self.commands_for(player) {
            let around = Surroundings { world: self.world(), bodies: &bodies };
            let event = driven.step(command, tuning, around);
            driven
                .pawn()
                .into_iter()
                .zip([event])
                .for_each(|(pawn, event)| stepped(command, pawn, event));
        }
        let body = driven.last_body();
        self.set_body(player, Some(body.bounds(&P::size(tuning))));
        pose_node(node, body.feet, driven.facing(self.world()));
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

    /// Shows a line of news to every player. It is good news for the team that it `favours`.
    pub fn announce(&mut self, text: &str, favours: Option<Team>) {
        for me in self.last_tick.selves.iter().filter(|me| me.faction != Faction::Guards) {
            let tone = match favours.zip(me.faction.team()) {
                Some((favoured, own)) if favoured == own => Tone::Good,
                Some(_) => Tone::Bad,
                None => Tone::Neutral,
            };
            self.post.send(me.id, &Announced { text: text.to_owned(), tone });
        }
    }

    /// Shows a line of news to one player.
    pub fn tell(&mut self, player: NetId, text: &str) {
        self.post.send(player, &Announced { text: text.to_owned(), tone: Tone::Neutral });
    }

    /// Spawns a prefab from the registry's table, here and on every client. Gives nothing if it is
    /// not in the table, has no replicated script, or the match already has 2,048 objects.
    /// Every client is told `place`.
    pub fn spawn(&mut self, scene: &mut Scene, prefab: &str, place: Vec3) -> Option<NetId> {
        let index = self.rules.prefabs.iter().position(|path| path == prefab)?;
        self.instantiate(scene, &self.prefabs[index].clone(), index as u16, place)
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
        place: Vec3,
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
        move_node(graph, root, place);
        let first = self.enrol(graph, Origin::Prefab(prefab, place), node, root);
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
        // Id 0 stands for nobody, and for the viewer of a replay.
        while id == NetId::default() || self.objects.get(id).is_some() {
            id.0 = id.0.wrapping_add(1);
        }
        self.last_id = id;
        self.objects.insert(graph, id, Header { origin, owner: None }, node, root);
        self.objects.each_replicated(graph, id, |_, script| script.spawned(id));
        id
    }

    pub(super) fn begin_tick(&mut self) {
        if let Some(mut disguises) = self.disguises.take() {
            disguises.observe(&self.situation(), &self.arriving);
            self.disguises = Some(disguises);
        }
        self.tick = self.tick.plus(1);
        self.commands = std::mem::take(&mut self.arriving);
        for (bot, commands) in self.intents.bot_commands.drain(..) {
            // Commands that were submitted for a bot come before its brain's.
            self.commands.entry(bot).or_insert(commands);
        }
    }

    pub(crate) fn weapon_ids(&self, resources: &[Option<WeaponResource>]) -> Vec<WeaponId> {
        let places = resources
            .iter()
            .flatten()
            .filter_map(|resource| self.weapons.iter().position(|known| known == resource));
        places.map(|place| WeaponId(place as u8)).collect()
    }

    /// Where a living player or guard is at this point of the tick.
    pub(crate) fn bounds_of(&self, fighter: NetId) -> Option<Bounds> {
        self.bodies.of(fighter)
    }

    pub(super) fn set_body(&mut self, player: NetId, body: Option<Bounds>) {
        self.bodies.set(player, body);
    }

    /// The living players within reach of `place`. Their places are those at the end of the last
    /// tick, so it cannot matter who moved first.
    pub(crate) fn players_near(&self, place: Vec3, reach_m: f32) -> impl Iterator<Item = NetId> {
        let near = self.last_tick.figures.iter().filter(move |figure| {
            let offset = figure.pose.feet - place;
            flat(offset).length_squared() < reach_m * reach_m
                && offset.y.abs() < REACH_HEIGHT.max(reach_m)
                && figure.faction != Faction::Guards
                && self.bodies.has(figure.id)
        });
        near.map(|figure| figure.id)
    }

    /// Has the players who are near a pickup claim it.
    pub(crate) fn offer(&mut self, pickup: NetId, place: Vec3, reach_m: f32) {
        let claims: Vec<_> = self.players_near(place, reach_m).map(|id| (id, pickup)).collect();
        self.intents.claims.extend(claims);
    }

    /// Has `brain` make the next command of a bot, or of a guard that moves by its own `tuning`.
    /// Each sees the end of the last tick, whatever its place in the order of scripts.
    pub(crate) fn drive(&mut self, id: NetId, brain: &mut Brain, tuning: Option<&MovementTuning>) {
        let mut disguises = self.disguises.take();
        if let Some(me) = self.last_tick.me(id) {
            let mut situation = self.situation();
            situation.tuning = tuning.unwrap_or(situation.tuning);
            let disguised = disguises.as_mut().and_then(|all| all.drive(brain, me, &situation));
            let commands = disguised.unwrap_or_else(|| {
                vec![Command { view: situation.tick.into(), ..brain.think(me, &situation) }]
            });
            self.intents.bot_commands.push((id, commands));
        }
        self.disguises = disguises;
    }

    /// The end of the last tick, for a bot's senses.
    pub(crate) fn situation(&self) -> Situation<'_> {
        let Observation { tick, figures, noises, pickups, missiles, landmarks, .. } =
            &self.last_tick;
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
            landmarks,
            bout: self.last_tick.bout.as_ref(),
        }
    }
}
