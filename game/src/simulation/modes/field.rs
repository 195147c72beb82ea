//! What a mode's rules can see and change in a running match.

use crate::authority::{Authority, BulletPath, Death, Hit, Spawn};
use crate::scripts::{Bot, Phase, PlayerStats, Respawner, Status};
use crate::simulation::placing;
use fyrox::scene::graph::Graph;
use fyrox::script::ScriptTrait;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::Body;
use ringer_rules::{NetId, PlayerName, Team, Tick};

/// A running match on the server, as a [`Mode`](super::Mode) is handed it.
#[non_exhaustive]
pub struct Field<'a> {
    /// Deals damage, sends messages and holds the match's random stream.
    pub authority: &'a mut Authority,
    /// The scene that holds every script.
    pub graph: &'a mut Graph,
    pub(in crate::simulation) status: &'a mut Status,
}

/// Reading the match.
impl Field<'_> {
    /// The tick that is being run.
    pub fn tick(&self) -> Tick {
        self.authority.tick()
    }

    /// Whether the match is in its lobby, its countdown, play or its results.
    pub fn phase(&self) -> Phase {
        self.status.phase
    }

    /// The arena's solids, to cast rays and sweep boxes against.
    pub fn world(&self) -> &World {
        self.authority.world()
    }

    /// The arena's usable spawn points, each with the team that it is kept for.
    pub fn spawn_points(&self) -> &[(Spawn, Option<Team>)] {
        &self.authority.arena.spawns
    }

    /// The script `S` of a network object.
    pub fn script<S: ScriptTrait>(&self, id: NetId) -> Option<&S> {
        self.authority.objects.script(self.graph, id)
    }

    /// The script `S` of a network object, to change.
    pub fn script_mut<S: ScriptTrait>(&mut self, id: NetId) -> Option<&mut S> {
        self.authority.objects.script_mut(self.graph, id)
    }

    /// The network objects that have the script `S`, in order of id.
    pub fn ids_with<S: ScriptTrait>(&self) -> Vec<NetId> {
        self.authority.objects.ids_with::<S>(self.graph)
    }

    /// Where a network object's node is.
    pub fn place_of(&self, id: NetId) -> Option<Vec3> {
        self.authority.objects.place_of(self.graph, id)
    }

    /// The name of a player or a guard. It is empty for any other object.
    pub fn name_of(&self, id: NetId) -> String {
        crate::scripts::name_of(&self.authority.objects, self.graph, id)
    }

    /// A player's team, in a mode that has teams.
    pub fn team_of(&self, player: NetId) -> Option<Team> {
        self.script::<PlayerStats>(player)?.team()
    }

    /// Whether a bot plays this player.
    pub fn is_bot(&self, player: NetId) -> bool {
        Bot::drives(&self.authority.objects, self.graph, player)
    }

    /// The players who are in the arena, with their bodies.
    pub fn living(&self) -> impl Iterator<Item = (NetId, Body)> {
        let (objects, graph) = (&self.authority.objects, &*self.graph);
        let players = objects.scripts::<PlayerStats>(graph);
        players.filter_map(move |(id, _)| Some((id, objects.presence(graph, id)?.body()?)))
    }

    /// The living players within reach of `place`, in a random order so that no slot is favoured.
    pub fn players_at(&mut self, place: Vec3, reach_m: f32) -> Vec<NetId> {
        let mut players: Vec<_> = self.authority.players_near(place, reach_m).collect();
        self.authority.random.shuffle(&mut players);
        players
    }

    /// The stretches that bullets have flown in this tick, for things that shots can push or break.
    pub fn bullets(&self) -> &[BulletPath] {
        &self.authority.last_tick.bullets
    }

    /// The shots that have hit a player or a guard in this tick.
    pub fn hits(&self) -> &[Hit] {
        &self.authority.last_tick.hits
    }

    /// The deaths of this tick. [`Mode::arbitrate`](super::Mode::arbitrate) runs before damage is
    /// dealt, so it sees those of the tick before.
    pub fn deaths(&self) -> &[Death] {
        &self.authority.last_tick.deaths
    }
}

/// Scores and news.
impl Field<'_> {
    /// Adds to a player's score.
    pub fn award(&mut self, player: NetId, points: i32) {
        if let Some(stats) = self.script_mut::<PlayerStats>(player) {
            stats.add_points(points);
        }
    }

    /// Counts one more of something that a player has done, for a
    /// [`Statistic::counted`](super::Statistic::counted) of that name.
    pub fn count(&mut self, player: NetId, name: &'static str) {
        if let Some(stats) = self.script_mut::<PlayerStats>(player) {
            let count = stats.counts.entry(name).or_default();
            *count = count.saturating_add(1);
        }
    }

    /// Adds to a team's score.
    pub fn award_team(&mut self, team: Team, points: i32) {
        let score = &mut self.status.team_scores[team as usize];
        *score = score.saturating_add(points);
    }

    /// Settles who has won, even if they leave, and gives the others at most `grace_s` seconds more.
    pub fn declare_winner(&mut self, winner: PlayerName, grace_s: f32) {
        if self.status.phase == Phase::Playing && self.status.winner.is_none() {
            let last = self.authority.tick().plus_seconds(grace_s);
            let sooner = self.status.ends.filter(|&ends| last.has_reached(ends));
            self.status.winner = Some(winner);
            self.status.ends = sooner.or(Some(last));
        }
    }

    /// Shows a line of news to every player. It is good news for the team that it `favours`.
    pub fn announce(&mut self, text: &str, favours: Option<Team>) {
        self.authority.announce(text, favours);
    }
}

/// Putting objects and players into the arena, and taking them out.
impl Field<'_> {
    /// Spawns a prefab on the server and on every client, as [`Authority::spawn`] does for a script.
    pub fn spawn(&mut self, prefab: &str, place: Vec3) -> Option<NetId> {
        self.authority.spawn_in(self.graph, prefab, place)
    }

    /// Removes an object and those nested in it, on the server and on every client.
    pub fn despawn(&mut self, object: NetId) {
        self.authority.despawn(self.graph, object);
    }

    /// Moves a player to `spawn` at once. They keep their health and their weapons.
    pub fn teleport(&mut self, player: NetId, spawn: Spawn) {
        placing::place(self.authority, self.graph, player, spawn);
    }

    /// Starts a new life for a player at `spawn`, with full health and the starting weapons.
    pub fn begin_life(&mut self, player: NetId, spawn: Spawn) {
        placing::begin_life(self.authority, self.graph, player, spawn);
    }

    /// Takes a player out of the arena without a death. They stay out until [`Field::begin_life`].
    pub fn withdraw(&mut self, player: NetId) {
        self.authority.set_body(player, None);
        if let Some(pawn) = self.authority.objects.presence_mut(self.graph, player) {
            pawn.withdraw();
        }
        self.cancel_respawn(player);
    }

    /// Gives the players who are due to spawn in this tick, and keeps the game from spawning them.
    /// Call it from [`Mode::arbitrate`](super::Mode::arbitrate) in a mode that is played in rounds.
    pub fn take_due_spawns(&mut self) -> Vec<NetId> {
        let due = std::mem::take(&mut self.authority.intents.spawns);
        let players: Vec<_> = due.into_iter().map(|(player, _)| player).collect();
        for &player in &players {
            self.cancel_respawn(player);
        }
        players
    }

    fn cancel_respawn(&mut self, player: NetId) {
        if let Some(respawner) = self.script_mut::<Respawner>(player) {
            respawner.set_due(None);
        }
    }
}
