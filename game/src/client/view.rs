//! Reading a client's match: for the screen, the autopilot and tests.

use super::Soldier;
use super::replica::Replica;
use crate::lab::votes::Revealed;
use crate::objects::Objects;
use crate::scripts::{MatchStatus, PlayerController, PlayerStats, Status};
use crate::simulation::{Marker, Mode, Rules, Task};
use fyrox::scene::graph::Graph;
use fyrox::script::ScriptTrait;
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::movement::Pose;
use ringer_rules::{Moment, NetId, TICK_SECONDS, Tick};
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct MatchView<'a> {
    replica: &'a Replica,
    graph: &'a Graph,
    round_trip: Duration,
}

impl<'a> MatchView<'a> {
    pub(super) fn new(replica: &'a Replica, graph: &'a Graph, round_trip: Duration) -> Self {
        Self { replica, graph, round_trip }
    }

    /// The client's own player.
    pub fn me(&self) -> NetId {
        self.replica.me.unwrap_or_default()
    }

    pub fn is_host(&self) -> bool {
        self.replica.briefing.is_host
    }

    /// Whether the match is a recorded one, which nothing that this client does can change.
    pub fn is_replay(&self) -> bool {
        self.me() == NetId::default()
    }

    pub fn arena_name(&self) -> String {
        ringer_rules::printable(&self.replica.briefing.arena_name)
    }

    pub fn rules(&self) -> &'a Rules {
        &self.replica.briefing.rules
    }

    pub fn world(&self) -> &'a World {
        &self.replica.world
    }

    pub fn objects(&self) -> &'a Objects {
        &self.replica.objects
    }

    pub fn graph(&self) -> &'a Graph {
        self.graph
    }

    /// The script `S` of a network object.
    pub fn script<S: ScriptTrait>(&self, id: NetId) -> Option<&'a S> {
        self.objects().script(self.graph, id)
    }

    /// Every network object that has the script `S`.
    pub fn scripts<S: ScriptTrait>(&self) -> impl Iterator<Item = (NetId, &'a S)> + use<'a, S> {
        self.objects().scripts(self.graph)
    }

    pub fn status(&self) -> Status {
        self.scripts::<MatchStatus>()
            .next()
            .map(|(_, script)| script.status.clone())
            .unwrap_or_default()
    }

    /// The competitors, best first.
    pub fn standings(&self) -> Vec<(NetId, &'a PlayerStats)> {
        PlayerStats::standings(self.objects(), self.graph)
    }

    /// The name of a player or a guard; empty for a player who has left.
    pub fn name_of(&self, fighter: NetId) -> String {
        crate::scripts::name_of(self.objects(), self.graph, fighter)
    }

    pub fn mode(&self) -> &'static dyn Mode {
        self.replica.mode
    }

    /// Whether a player is on this client's team.
    pub fn is_friend(&self, player: NetId) -> bool {
        let team = |id| self.script::<PlayerStats>(id).and_then(PlayerStats::team);
        team(player).is_some_and(|theirs| team(self.me()) == Some(theirs))
    }

    /// Who was who, once a judging session has ended; until then, nobody.
    pub fn revealed(&self) -> &'a [Revealed] {
        &self.replica.revealed
    }

    /// An object's records as they were decoded, to show what a client can know.
    #[doc(hidden)]
    pub fn records_of(&self, id: NetId) -> impl Iterator<Item = (u8, &'a [i32])> + use<'a> {
        let receiver = &self.replica.receiver;
        receiver.keys_of(id).filter_map(|key| Some((key.part, receiver.get(key)?)))
    }

    /// What the compass points at.
    pub fn markers(&self) -> Vec<Marker> {
        self.mode().markers(self.objects(), self.graph)
    }

    /// What the players have to do, in order.
    pub fn tasks(&self) -> Vec<Task> {
        self.mode().tasks(self.objects(), self.graph)
    }

    /// The client's own player as predicted, while alive.
    pub fn soldier(&self) -> Option<Soldier> {
        self.replica.predicted.soldier
    }

    /// Where to draw its feet: between two commands, and with corrections smoothed.
    pub fn drawn_feet(&self) -> Option<Vec3> {
        self.replica.predicted.drawn_feet(self.replica.prediction.progress())
    }

    /// The time at which everyone else is drawn.
    pub fn drawn_time(&self) -> Moment {
        self.replica.drawn
    }

    /// Where to draw another player; none if they are dead or this client is not told.
    pub fn pose_of(&self, player: NetId) -> Option<Pose> {
        self.script::<PlayerController>(player)?.drawn_pose(self.drawn_time())
    }

    /// Every other player and every guard that is drawn.
    pub fn poses(&self) -> impl Iterator<Item = (NetId, Pose)> + use<'a> {
        let time = self.drawn_time();
        self.scripts::<PlayerController>()
            .filter_map(move |(id, controller)| Some((id, controller.drawn_pose(time)?)))
    }

    /// The estimate of the server's time.
    pub fn server_time(&self) -> Moment {
        self.replica
            .clock
            .as_ref()
            .map(|clock| clock.server_time(self.round_trip))
            .unwrap_or_default()
    }

    /// The seconds left until `tick`, by that estimate.
    pub fn seconds_until(&self, tick: Tick) -> f32 {
        (-self.server_time().since(tick) * TICK_SECONDS).max(0.0)
    }

    /// How far drawing stays behind the arrival of snapshots.
    pub fn drawing_delay(&self) -> Duration {
        self.replica.clock.as_ref().map(ringer_net::Clock::delay).unwrap_or_default()
    }
}
