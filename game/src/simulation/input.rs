//! Everything that can change a match from outside. With the seed, these fix its course.

use super::equipping::{Equipment, equip};
use super::flow::Flow;
use super::{Field, balance, placing, stand_in};
use crate::authority::{Authority, Spawn};
use crate::content::BehaviourResource;
use crate::objects::{Change, Envelope, Route};
use crate::scripts::{Bot, HealthSync, PlayerStats, Projectile, Respawner, Tally, Voice};
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_bots::{Answer, Brain, MAX_TEAM_NAME_BYTES};
use ringer_rules::files::Source;
use ringer_rules::{Aim, Command, NetId, PlayerName, Team};
use serde::{Deserialize, Serialize};

/// What someone joins a match as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A person who plays.
    Person,
    /// A person who only watches.
    Spectator,
    /// A bot, with the place of its behaviour among the match's.
    Bot(usize),
}

/// The part that a newcomer is given in a team.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Assignment {
    /// The team that they join and are never moved out of. With none, they join the smaller one.
    pub team: Option<Team>,
    /// The role that they start with.
    pub role: String,
    /// They neither hear their teammates nor are heard.
    pub is_silent: bool,
}

/// Someone who is about to join a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Newcomer {
    /// The name that they ask for. A number is added if someone has it already.
    pub name: PlayerName,
    /// The place of their model among the player prefab's characters.
    pub character: u8,
    /// Whether they play, watch or are a bot.
    pub role: Role,
    /// What someone who rejoins had when they left.
    pub tally: Tally,
    /// The player gets the first free id after this one, and not the next in turn.
    pub id: Option<NetId>,
    /// Their team and their role in it.
    #[serde(default)]
    pub assignment: Assignment,
    /// The team that someone who rejoins was in. They may still be moved to even the teams.
    #[serde(default)]
    pub former_team: Option<Team>,
}

impl Newcomer {
    /// A newcomer with the first character and no score.
    pub fn new(name: PlayerName, role: Role) -> Self {
        Self {
            name,
            character: 0,
            role,
            tally: Tally::default(),
            id: None,
            assignment: Assignment::default(),
            former_team: None,
        }
    }

    pub(super) fn bot(behaviours: &[BehaviourResource], place: usize, character: u8) -> Self {
        let title =
            behaviours[place].data_ref().chart.as_ref().map(|chart| chart.behaviour().name.clone());
        let name = PlayerName::nearest(
            title.as_deref().filter(|title| !title.trim().is_empty()).unwrap_or("Bot"),
        );
        Self { character, ..Self::new(name, Role::Bot(place)) }
    }
}

/// A change to a match from outside. Where a variant has ids, the first is the player who acts.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Input {
    /// Adds a player, a spectator or a bot.
    Join(Newcomer),
    /// Removes a player, and their shots with them.
    Leave(NetId),
    /// Gives a player commands to be run in the next tick.
    Commands(NetId, Vec<Command>),
    /// Delivers a message from a player's client. It is dropped unless the player owns its object.
    Message(NetId, Envelope),
    /// Changes a player's name. It is ignored once play has begun.
    Rename(NetId, PlayerName),
    /// Asks for an object's input authority, which its scripts may lend if nobody holds it.
    RequestInput(NetId, NetId),
    /// Gives back an object's input authority.
    ReleaseInput(NetId, NetId),
    /// Begins play at once, with no lobby or countdown.
    Start,
    /// Goes back to the lobby.
    Reopen,
    /// Adds to a player's record that of their own earlier session, and gives them its name.
    Inherit {
        /// The player who has come back.
        player: NetId,
        /// The name that they had.
        name: PlayerName,
        /// The record that they had.
        tally: Tally,
    },
    /// Makes a player proof against everything but the void, or mortal again.
    Invincible(NetId, bool),
    /// Gives the nth of the match's behaviours a new text. Ignored if that has an error.
    Reload {
        /// The place of the behaviour among
        /// [`Simulation::behaviours`](super::Simulation::behaviours).
        behaviour: usize,
        /// The whole of the new file.
        text: String,
    },
    /// Keeps the match in the lobby, or lets it go.
    Hold(bool),
    /// Moves a living player, as a new life of their body.
    Teleport {
        /// The player to move.
        player: NetId,
        /// Where they are to stand.
        feet: Vec3,
        /// The way that they are to face.
        aim: Aim,
    },
    /// In a blind match, has a bot with the nth behaviour play a person's body. The person's own
    /// commands are ignored meanwhile.
    StandIn {
        /// The person who is away.
        player: NetId,
        /// The place of the bot's behaviour among the match's.
        behaviour: usize,
    },
    /// Gives a person their body back from a stand-in.
    TakeBack(NetId),
    /// Leaves a spectator out of the vote on what follows, or counts them again.
    Abstain(NetId, bool),
    /// The name and score of each person who has left this match. Any of them can still win it.
    Departed(Vec<(PlayerName, i32)>),
    /// Gives a person who has come back what the mode saved when they left.
    RestoreProgress(NetId, Vec<u8>),
    /// A change to a shared object from the player's client. It is dropped if the rules refuse it.
    Change(NetId, Change),
    /// What a bot's program or learner answers to its [`Brain::request`].
    Answer(NetId, Answer),
    /// Why a bot's program gives no more answers. It changes the report, and not the play.
    ProgramFault(NetId, String),
    /// Sets a living player's health and armour, and gives them weapons.
    Equip(NetId, Equipment),
}

impl Input {
    pub(super) fn apply(
        self,
        authority: &mut Authority,
        scene: &mut Scene,
        flow: &mut Flow,
        behaviours: &[BehaviourResource],
    ) -> Option<NetId> {
        let (graph, mode) = (&mut scene.graph, flow.settings.mode);
        match self {
            Self::Join(newcomer) => {
                return join(newcomer, authority, scene, flow, behaviours);
            }
            Self::Leave(player) => {
                authority.objects.script::<PlayerStats>(graph, player)?;
                flow.answering.heard.remove(&player);
                leave(player, authority, graph)
            }
            Self::Commands(player, _) if authority.has_stand_in(player) => {}
            Self::Commands(player, commands) => authority
                .arriving
                .entry(player)
                .or_default()
                .extend(commands.into_iter().map(|command| mode.admit(command))),
            Self::Message(player, envelope) => {
                let Authority { objects, post, tick, .. } = authority;
                // Only a person could send one, so a blind match takes none.
                let allowed = !mode.is_blind()
                    && objects.registry().route_of(&envelope) == Some(Route::ToServer)
                    && objects.owner_of(envelope.object) == Some(player);
                if allowed {
                    objects.deliver(graph, &envelope, *tick, post);
                }
            }
            Self::Rename(player, name) => {
                if flow.status.phase.is_before_play() {
                    give_name(player, name, authority, graph, flow);
                }
            }
            Self::RequestInput(player, object) => {
                let mut lent = false;
                authority
                    .objects
                    .each_replicated(graph, object, |_, script| lent |= script.lends_input(player));
                if lent && !mode.is_blind() && authority.objects.owner_of(object).is_none() {
                    authority.grant_input(object, Some(player));
                }
            }
            Self::ReleaseInput(player, object) => {
                if object != player && authority.objects.owner_of(object) == Some(player) {
                    authority.grant_input(object, None);
                }
            }
            Self::Reload { behaviour, text } => Bot::reload_all(
                graph,
                behaviours.get(behaviour)?,
                &Source::new("", text.as_bytes()).ok()?,
                authority.objects.registry().vocabulary(),
            ),
            Self::Change(player, change) => authority.change_shared(scene, player, change).ok()?,
            Self::Answer(player, answer) => {
                Bot::brain_of_mut(&authority.objects, graph, player)?.answer(answer);
                flow.answering.heard.entry(player).or_default();
            }
            Self::ProgramFault(player, fault) => {
                flow.answering.heard.insert(player, Some(fault));
            }
            Self::Equip(player, equipment) => equip(authority, graph, player, equipment)?,
            Self::Hold(held) => flow.held = held,
            Self::Abstain(player, abstains) => {
                authority.objects.script_mut::<Voice>(graph, player)?.abstains = abstains
            }
            Self::Departed(departed) => flow.departed = departed,
            Self::RestoreProgress(player, progress) => {
                let field = &mut Field { authority, graph, status: &mut flow.status };
                mode.restore_progress(field, player, &progress);
            }
            Self::Start => flow.start(authority, graph),
            Self::Reopen => flow.reopen(),
            Self::Inherit { player, name, tally } => {
                give_name(player, name, authority, graph, flow);
                authority.objects.script_mut::<PlayerStats>(graph, player)?.tally.add(tally);
            }
            Self::Invincible(player, invincible) => {
                authority.objects.script_mut::<HealthSync>(graph, player)?.invincible = invincible
            }
            Self::Teleport { player, feet, aim } => {
                if authority.bodies.has(player) && feet.is_finite() {
                    placing::place(authority, graph, player, Spawn { feet, aim });
                }
            }
            Self::StandIn { player, behaviour } => {
                stand_in::begin(authority, graph, player, behaviours.get(behaviour)?)?
            }
            Self::TakeBack(player) => stand_in::end(authority, graph, player)?,
        }
        None
    }
}

fn join(
    newcomer: Newcomer,
    authority: &mut Authority,
    scene: &mut Scene,
    flow: &Flow,
    behaviours: &[BehaviourResource],
) -> Option<NetId> {
    let Newcomer { name, character, role, tally, id, assignment, former_team } = newcomer;
    let behaviour = match role {
        Role::Bot(place) => Some(behaviours.get(place)?.clone()),
        Role::Person | Role::Spectator => None,
    };
    // Later objects go on from the id before, so that theirs do not show who joined last.
    let in_turn = id.map(|id| std::mem::replace(&mut authority.last_id, id));
    let model = if behaviour.is_some() { &authority.bot_prefab } else { &authority.prefabs[0] };
    // Either way, clients build the player prefab.
    let id = authority.instantiate(scene, &model.clone(), 0, Vec3::ZERO)?;
    authority.last_id = in_turn.unwrap_or(authority.last_id);
    let graph = &mut scene.graph;
    authority.grant_input(id, Some(id));
    give_name(id, name, authority, graph, flow);
    let spectating = role == Role::Spectator;
    let teams = flow.settings.mode.teams();
    let assigned = assignment.team.filter(|team| teams.contains(team));
    let team = assigned
        .or(former_team.filter(|team| teams.contains(team)))
        .or_else(|| balance::team_to_join(authority, graph, teams));
    let team = team.filter(|_| !spectating);
    let duty = &assignment.role[..assignment.role.floor_char_boundary(MAX_TEAM_NAME_BYTES)];
    authority.radio.enrol(id, duty, assignment.is_silent);
    let stats = authority.objects.script_mut::<PlayerStats>(graph, id)?;
    stats.team = team;
    stats.keeps_team = assigned.is_some();
    stats.character = character;
    stats.spectating = spectating;
    stats.tally = tally;
    stats.known = true;
    authority
        .objects
        .script_mut::<Respawner>(graph, id)?
        .set_due((!spectating).then_some(authority.tick));

    // Only a person could hold an object, so nobody does in a blind match.
    if role == Role::Person && !flow.settings.mode.is_blind() {
        authority.admit_holder(graph, id);
    }

    if let Some(behaviour) = behaviour {
        if let Some(disguises) = &mut authority.disguises {
            disguises.put_on(id, authority.random.split(), authority.tick);
        }
        let brain = Brain::new(behaviour.data_ref().chart.clone()?, authority.random.split());
        let brain = brain.cast_by(&mut authority.casting);
        let (node, _) =
            graph.find(authority.objects.get(id)?.root, &mut |node| node.has_script::<Bot>())?;
        let bot = graph[node].try_get_script_mut::<Bot>()?;
        bot.behaviour.set_value_silent(Some(behaviour));
        bot.pilot = Some((id, brain));
    }
    Some(id)
}

/// No two in a match share a name, not even with one who has left, since results go by name.
fn give_name(
    player: NetId,
    name: PlayerName,
    authority: &Authority,
    graph: &mut Graph,
    flow: &Flow,
) {
    let others = authority.objects.scripts::<PlayerStats>(graph).filter(|(id, _)| *id != player);
    let departed = flow.departed.iter().map(|(name, _)| name);
    let name = name.apart_from(others.map(|(_, stats)| stats.name()).chain(departed));
    if let Some(stats) = authority.objects.script_mut::<PlayerStats>(graph, player) {
        stats.name = name;
    }
}

/// Removes a player. Their shots go with them, so that no kill is left without a killer.
fn leave(player: NetId, authority: &mut Authority, graph: &mut Graph) {
    let projectiles = authority.objects.scripts::<Projectile>(graph);
    let theirs = projectiles
        .filter(|(_, projectile)| projectile.flying.is_some_and(|flying| flying.shooter == player));
    for object in theirs.map(|(id, _)| id).chain([player]).collect::<Vec<_>>() {
        authority.despawn(graph, object);
    }
    let borrowed =
        authority.objects.iter().filter(|(_, object)| object.header.owner == Some(player));
    for object in borrowed.map(|(id, _)| id).collect::<Vec<_>>() {
        authority.grant_input(object, None);
    }
    authority.dismiss_holder(graph, player);
    authority.radio.dismiss(player);
    authority.flying_bullets.retain(|flying| flying.shooter != player);
    authority.set_body(player, None);
    if let Some(disguises) = &mut authority.disguises {
        disguises.take_off(player);
    }
}
