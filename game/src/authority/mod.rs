//! What scripts share on the server, and their only way to affect anything but themselves.

mod bodies;
mod commands;
mod disguise;
mod enrolment;
mod intents;
mod news;
mod observation;
mod setting;
mod sharing;
mod shots;

pub use bodies::Bodies;
pub(crate) use enrolment::MAX_OBJECTS;
pub use intents::Damage;
pub(crate) use intents::Firing;
pub(crate) use news::Announced;
pub use observation::Death;
pub use observation::Observation;
pub(crate) use setting::{Arena, Machines};
pub use setting::{Rules, Spawn};
pub use shots::MAX_REWIND_TICKS;
pub use shots::{BulletPath, Hit};
pub(crate) use shots::{FlyingBullet, lag_of};

use crate::content::WeaponResource;
use crate::objects::{Driven, Objects, Pawn, Post, Presence};
use commands::Commands;
use disguise::Disguises;
use fyrox::core::pool::Handle;
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::plugin::Plugin;
use fyrox::resource::model::ModelResource;
use fyrox::scene::node::Node;
use fyrox::script::PluginsRefMut;
use glam::Vec3;
use intents::Intents;
use ringer_bots::{Brain, Casting, Me, Noise, Radio, Situation};
use ringer_rules::collision::{Bounds, World, signal_named};
use ringer_rules::movement::{MovementTuning, Surroundings};
use ringer_rules::weapons::WeaponId;
use ringer_rules::{Command, Faction, Moment, NetId, Random, Tick};
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The metres within which other bodies can be in a pawn's way. No body moves further in a tick.
const NEAR: f32 = 6.0;

/// The server's side of a match. A script gets it from [`Authority::of`]; on a client there is none.
#[derive(Debug)]
pub struct Authority {
    /// Sends messages to clients.
    pub post: Post,
    /// The match's random stream. Any other source of chance would break replays of a seed.
    pub random: Random,
    pub(crate) tick: Tick,
    pub(crate) arena: Arc<Arena>,
    /// The arena with its movers where they are in this tick.
    pub(crate) world: World,
    pub(crate) machines: Machines,
    pub(crate) rules: Rules,
    /// The resource behind each [`WeaponId`].
    pub(crate) weapons: Vec<WeaponResource>,
    /// The weapon that the mode gives every player.
    pub(crate) extra_weapon: Option<WeaponId>,
    /// The model behind each of [`Rules::prefabs`].
    pub(crate) prefabs: Vec<ModelResource>,
    pub(crate) bot_prefab: ModelResource,
    /// The match is a twin's, in which no script follows a handle to another node.
    pub(crate) is_pruned: bool,
    pub(crate) objects: Objects,
    pub(crate) last_id: NetId,
    /// Each player's commands for the coming tick.
    pub(crate) arriving: BTreeMap<NetId, Vec<Command>>,
    /// Each player's commands in this tick.
    pub(crate) commands: Commands,
    /// Where each living player and guard is at this point of the tick.
    pub bodies: Bodies,
    /// Room for the bodies near the one that is moving.
    pub(crate) neighbours: Vec<Bounds>,
    /// Pellets on their way. They are plain data, and no client hears of them again.
    pub(crate) flying_bullets: Vec<FlyingBullet>,
    /// Only a blind match has these. They are taken out while a bot thinks.
    pub(crate) disguises: Option<Box<Disguises>>,
    /// While players are lined up, this is the tick at which they may go.
    pub(crate) starts: Option<Tick>,
    /// The tick before the first tick of play, once play has begun.
    pub began: Option<Tick>,
    pub(crate) intents: Intents,
    /// What teammates say to each other, and their roles.
    pub(crate) radio: Radio,
    pub(crate) casting: Casting,
    /// How things stood at the end of the last tick.
    pub last_tick: Observation,
}

#[derive(Debug, Default, Reflect, Visit)]
#[reflect(non_cloneable)]
pub(crate) struct AuthorityPlugin {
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

    /// The tick that is being run.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// The arena's solids and fittings, with its doors and lifts where they are in this tick.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Sends a signal to the doors, lifts and triggers that listen to it, as a button does.
    pub fn send_signal(&mut self, signal: &str) {
        self.intents.signals.push(signal_named(signal));
    }

    /// The values that the server and its clients play by.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The match's network objects.
    pub fn objects(&self) -> &Objects {
        &self.objects
    }

    /// This tick's commands from whoever holds the object's input authority. Mostly there is one.
    pub fn commands_for(&self, object: NetId) -> &[Command] {
        self.objects.owner_of(object).map_or(&[], |owner| self.commands.of(owner))
    }

    /// Runs this tick's commands on the pawn of `player`, if that is in the arena. `stepped` is
    /// given each command, the pawn as that left it, and what happened.
    pub fn steer<P: Pawn>(
        &mut self,
        player: NetId,
        node: &mut Node,
        driven: &mut Driven<P>,
        tuning: &P::Tuning,
        stepped: impl FnMut(&Command, &P, P::Event),
    ) {
        self.move_pawn(player, driven, tuning, stepped);
        driven.pose_node(node, &self.world);
    }

    /// As [`Authority::steer`], but the node stays where it is.
    pub(crate) fn move_pawn<P: Pawn>(
        &mut self,
        player: NetId,
        driven: &mut Driven<P>,
        tuning: &P::Tuning,
        mut stepped: impl FnMut(&Command, &P, P::Event),
    ) {
        let Some(before) = driven.body() else { return };
        let mut bodies = std::mem::take(&mut self.neighbours);
        self.bodies.list_near(player, before.feet, NEAR, &mut bodies);
        for command in self.objects.owner_of(player).map_or(&[][..], |it| self.commands.of(it)) {
            if self.world.has_movers() {
                driven.wind(command.view, self.tick, &mut self.world);
            }
            let around = Surroundings { world: &self.world, bodies: &bodies };
            let event = driven.step(command, tuning, around);
            if let Some(pawn) = driven.pawn() {
                stepped(command, pawn, event);
            }
        }
        self.world.seek(self.tick.into());
        self.neighbours = bodies;
        let body = driven.last_body();
        if body.teleports != before.teleports {
            self.intents.arrivals.push(player);
        }
        self.set_body(player, Some(body.bounds(&P::size(tuning))));
    }

    /// The moment against which to judge the attack of a player whose command saw `view`. It is
    /// at most [`MAX_REWIND_TICKS`] in the past, as for shots.
    pub fn rewound_to(&self, view: Moment) -> Moment {
        let present = self.last_tick.tick;
        Moment::after(present, -f64::from(lag_of(view, present)))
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

    /// Tells every bot a fact, which its words read with [`ringer_bots::Mind::fact`] in the next
    /// tick. A fact holds for that tick alone, so tell it again in each.
    pub fn tell_bots(&mut self, fact: impl Any + Send + Sync) {
        self.intents.facts.tell_all(fact);
    }

    /// As [`Authority::tell_bots`], for the bot of one player.
    pub fn tell_bot(&mut self, player: NetId, fact: impl Any + Send + Sync) {
        self.intents.facts.tell(player, fact);
    }

    /// Takes in the commands for a new tick. `admit` is the mode's filter for the commands of bots.
    /// Those of people have already been through it.
    pub(crate) fn begin_tick(&mut self, admit: impl Fn(Command) -> Command) {
        if let Some(mut disguises) = self.disguises.take() {
            disguises.observe(&self.situation(), &self.arriving);
            self.disguises = Some(disguises);
        }
        self.tick = self.tick.plus(1);
        self.world.seek(self.tick.into());
        self.commands.clear();
        for (player, commands) in std::mem::take(&mut self.arriving) {
            self.commands.add(player, commands);
        }
        // Commands that were submitted for a bot come before its brain's.
        for made in self.intents.bot_commands.chunk_by(|a, b| a.0 == b.0) {
            let bot = made[0].0;
            // A guard belongs to the arena, and is not held to the rules for players.
            let is_guard = self.last_tick.faction_of(bot) == Faction::Guards;
            self.commands
                .add(bot, made.iter().map(|&(_, it)| if is_guard { it } else { admit(it) }));
        }
        self.intents.bot_commands.clear();
    }

    /// Whether a bot is playing this person's body while they are away.
    pub fn has_stand_in(&self, player: NetId) -> bool {
        self.disguises.as_ref().is_some_and(|disguises| disguises.is_stand_in(player))
    }

    pub(crate) fn weapon_ids(&self, resources: &[Option<WeaponResource>]) -> Vec<WeaponId> {
        let places = resources
            .iter()
            .flatten()
            .filter_map(|resource| self.weapons.iter().position(|known| known == resource));
        places.map(|place| WeaponId(place as u8)).collect()
    }

    /// Where a living player or guard is at this point of the tick.
    pub fn bounds_of(&self, fighter: NetId) -> Option<Bounds> {
        self.bodies.of(fighter)
    }

    pub(crate) fn set_body(&mut self, player: NetId, body: Option<Bounds>) {
        self.bodies.set(player, body);
    }

    /// The living players within reach of `place`. Their places are those at the end of the last
    /// tick, so it cannot matter who moved first.
    pub(crate) fn players_near(&self, place: Vec3, reach_m: f32) -> impl Iterator<Item = NetId> {
        self.last_tick.players_near(&self.bodies, place, reach_m)
    }

    /// Has the players who are near a pickup claim it.
    pub(crate) fn offer(&mut self, pickup: NetId, place: Vec3, reach_m: f32) {
        for player in self.last_tick.players_near(&self.bodies, place, reach_m) {
            self.intents.claims.push((player, pickup));
        }
    }

    /// Has `brain` make the next command of a bot, or of a guard that moves by its own `tuning`.
    /// Each sees the end of the last tick, whatever its place in the order of scripts.
    pub(crate) fn drive(&mut self, id: NetId, brain: &mut Brain, tuning: Option<&MovementTuning>) {
        let mut disguises = self.disguises.take();
        // A disguised bot lags as a person does, and must see the doors that its body meets.
        let clock = self.last_tick.clocks.iter().find(|(of, _)| *of == id && disguises.is_some());
        if let Some((_, clock)) = clock {
            self.world.seek(clock.plus(2.0));
        }
        if let Some(me) = self.last_tick.me(id) {
            let mut situation = self.situation();
            situation.tuning = tuning.unwrap_or(situation.tuning);
            let disguised = disguises.as_mut().and_then(|all| all.drive(brain, me, &situation));
            let own = disguised.is_none().then(|| think(brain, me, &situation));
            self.obey(id, brain, disguised.into_iter().flatten().chain(own));
        }
        self.world.seek(self.tick.into());
        self.disguises = disguises;
    }

    /// Takes what a brain has decided and said in this tick.
    pub(crate) fn obey(
        &mut self,
        id: NetId,
        brain: &mut Brain,
        commands: impl IntoIterator<Item = Command>,
    ) {
        self.intents.bot_commands.extend(commands.into_iter().map(|command| (id, command)));
        brain.speak(&mut self.radio);
    }

    /// The end of the last tick, for a bot's senses.
    pub fn situation(&self) -> Situation<'_> {
        let Observation { tick, figures, noises, pickups, missiles, landmarks, .. } =
            &self.last_tick;
        let (world, navmesh) = (&self.world, &self.arena.navmesh);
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
            facts: &self.last_tick.facts,
            radio: &self.radio,
        }
    }
}

/// The command of a bot that wears no disguise.
pub(crate) fn think(brain: &mut Brain, me: &Me, situation: &Situation) -> Command {
    Command { view: situation.tick.into(), ..brain.think(me, situation) }
}
