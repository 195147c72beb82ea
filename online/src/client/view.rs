//! Reading a client's match: for the screen, the autopilot and tests.

use super::replica::Replica;
use super::{OwnProjectile, Soldier};
use fyrox::scene::graph::Graph;
use fyrox::script::ScriptTrait;
use glam::Vec3;
use ringer_game::content::Library;
use ringer_game::objects::{Controller, ForecastOf, Objects, Pawn, Presence};
use ringer_game::scripts::{MatchStatus, PlayerStats, Projectile, Status};
use ringer_game::simulation::{Column, Marker, Mode, Rules, Task};
use ringer_rules::collision::World;
use ringer_rules::movement::{Body, Pose};
use ringer_rules::{Aim, Moment, NetId, TICK_SECONDS, Tick};
use serde::de::DeserializeOwned;
use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

/// A match as one client knows it. The client's own player is predicted a little ahead of the
/// server, and everyone else is drawn a little behind it.
#[derive(Clone, Copy)]
pub struct MatchView<'a> {
    pub(super) replica: &'a Replica,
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

    /// Whether this client is the host, whose console orders the server obeys.
    pub fn is_host(&self) -> bool {
        self.replica.briefing.is_host
    }

    /// Whether the match is a recorded one, which nothing that this client does can change.
    pub fn is_replay(&self) -> bool {
        self.me() == NetId::default()
    }

    /// Who may come into the game. Only a host is told.
    pub fn access(&self) -> crate::Access {
        self.replica.access
    }

    /// How the invitation without a name stands. Only a host is told.
    pub fn inviting(&self) -> &crate::Inviting {
        &self.replica.inviting
    }

    /// The seconds by which a spectator is kept behind the match; 0 for anyone who sees it live.
    pub fn delay_s(&self) -> u32 {
        self.replica.delay_s
    }

    /// The arena's name, safe to print.
    pub fn arena_name(&self) -> String {
        ringer_rules::printable(&self.replica.briefing.arena_name)
    }

    /// The server's values for movement and weapons.
    pub fn rules(&self) -> &'a Rules {
        &self.replica.briefing.rules
    }

    /// The files of this match.
    pub fn library(&self) -> &'a Library {
        &self.replica.library
    }

    /// The arena's solids, to cast rays against. Its doors and lifts are where they are drawn.
    pub fn world(&self) -> &'a World {
        &self.replica.world
    }

    /// [`MatchView::world`] as it is now, to keep while the scene is changed.
    pub fn shared_world(&self) -> Arc<World> {
        self.replica.world.clone()
    }

    /// The index from each network object's id to its node.
    pub fn objects(&self) -> &'a Objects {
        &self.replica.mirror.objects
    }

    /// The scene that holds the network objects' scripts.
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

    /// The phase of the match, its limits and its team scores.
    pub fn status(&self) -> Status {
        self.scripts::<MatchStatus>()
            .next()
            .map(|(_, script)| script.status.clone())
            .unwrap_or_default()
    }

    /// The competitors, best first.
    pub fn standings(&self) -> Vec<(NetId, &'a PlayerStats)> {
        self.mode().standings(self.objects(), self.graph)
    }

    /// The name of a player or a guard; empty for a player who has left.
    pub fn name_of(&self, fighter: NetId) -> String {
        ringer_game::scripts::name_of(self.objects(), self.graph, fighter)
    }

    /// The mode that is being played.
    pub fn mode(&self) -> &'static dyn Mode {
        self.replica.mode
    }

    /// Whether a player is on this client's team.
    pub fn is_friend(&self, player: NetId) -> bool {
        let team = |id| self.script::<PlayerStats>(id).and_then(PlayerStats::team);
        team(player).is_some_and(|theirs| team(self.me()) == Some(theirs))
    }

    /// What the mode's [`Series`](crate::server::Series) said as it ended with this match. `T` is the
    /// type that was given to [`Summary::new`](crate::Summary::new).
    pub fn summary<T: DeserializeOwned>(&self) -> Option<T> {
        self.replica.summary.as_ref()?.read()
    }

    /// An object's records as they were decoded, to show what a client can know.
    #[doc(hidden)]
    pub fn records_of(&self, id: NetId) -> impl Iterator<Item = (u8, &'a [i32])> + use<'a> {
        let receiver = &self.replica.receiver;
        receiver.keys_of(id).filter_map(|key| Some((key.part, receiver.get(key)?)))
    }

    /// What the compass points at.
    pub fn markers(&self) -> Vec<Marker> {
        let mut markers = self.mode().markers(self.objects(), self.graph, self.world());
        markers.retain(|marker| marker.only_for.is_none_or(|player| player == self.me()));
        markers
    }

    /// What a column of the scoreboard shows of a player.
    pub fn cell(&self, column: Column, player: NetId) -> String {
        (column.cell)(self.objects(), self.graph, self.world(), player)
    }

    /// What the players have to do, in order.
    pub fn tasks(&self) -> Vec<Task> {
        self.mode().tasks(self.objects(), self.graph)
    }

    fn forecast<P: Pawn>(&self) -> Option<&'a ForecastOf<P>> {
        (&*self.replica.predicted.pawn as &dyn Any).downcast_ref()
    }

    /// The client's own pawn as predicted, while alive and if it is a `P`.
    pub fn pawn<P: Pawn>(&self) -> Option<P> {
        self.forecast()?.pawn
    }

    /// The server's tuning of the mode's pawn, if that is a `P`.
    pub fn tuning<P: Pawn>(&self) -> Option<&'a P::Tuning> {
        Some(&self.forecast::<P>()?.tuning)
    }

    /// [`MatchView::pawn`] for a player on foot, with their weapons.
    pub fn soldier(&self) -> Option<Soldier> {
        Some(Soldier { body: self.pawn()?, loadout: self.replica.predicted.loadout? })
    }

    /// The body of the client's own pawn as predicted, whatever its kind.
    pub fn own_body(&self) -> Option<Body> {
        self.replica.predicted.pawn.body()
    }

    /// How to draw the client's own pawn, if its player now aims at `aim`.
    pub fn own_pose(&self, aim: Aim) -> Option<Pose> {
        Some(Pose {
            feet: self.drawn_feet()?,
            ..self.replica.predicted.pawn.pose(aim, self.world())?
        })
    }

    /// How far the present is between the last command and the next, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.replica.prediction.progress()
    }

    /// The pawn of a player or a guard as this client was told of it, whatever its kind.
    pub fn presence(&self, id: NetId) -> Option<&'a dyn Presence> {
        self.objects().presence(self.graph, id)
    }

    /// Where to draw the feet of the client's own pawn: between two commands, and with corrections
    /// smoothed.
    pub fn drawn_feet(&self) -> Option<Vec3> {
        self.replica.predicted.drawn_feet(self.progress())
    }

    /// The time at which everyone else is drawn.
    pub fn drawn_time(&self) -> Moment {
        self.replica.drawn
    }

    /// Where to draw another player; none if they are dead or this client is not told.
    pub fn pose_of(&self, player: NetId) -> Option<Pose> {
        self.presence(player)?.drawn_pose(self.drawn_time())
    }

    /// [`MatchView::pose_of`] with what else is sent of the pawn in the script `S`.
    pub fn look_of<S: Controller>(&self, player: NetId) -> Option<(Pose, <S::Pawn as Pawn>::Look)> {
        self.script::<S>(player)?.driven().shown_at(self.drawn_time())
    }

    /// Every other player and every guard that is drawn.
    pub fn poses(&self) -> impl Iterator<Item = (NetId, Pose)> + use<'a> {
        let time = self.drawn_time();
        let pawns = self.objects().presences(self.graph);
        pawns.filter_map(move |(id, pawn)| Some((id, pawn.drawn_pose(time)?)))
    }

    /// The client's own projectiles as predicted.
    pub fn own_projectiles(&self) -> impl Iterator<Item = OwnProjectile> + use<'a> {
        self.replica.predicted.projectiles.drawn(self.progress())
    }

    /// Where to draw one of the server's projectiles; none if it is among the predicted ones.
    pub fn place_of(&self, projectile: &Projectile) -> Option<Vec3> {
        let own = &self.replica.predicted.projectiles;
        let is_predicted = projectile.own_seed.is_some_and(|seed| own.stands_in_for(seed));
        projectile.place_at(self.drawn_time()).filter(|_| !is_predicted)
    }

    /// The estimate of the server's time.
    pub fn server_time(&self) -> Moment {
        let clock = self.replica.clock.as_ref();
        clock.map_or(self.replica.drawn, |clock| clock.server_time(self.round_trip))
    }

    /// The seconds left until `tick`, by [`MatchView::server_time`].
    pub fn seconds_until(&self, tick: Tick) -> f32 {
        (-self.server_time().since(tick) * TICK_SECONDS).max(0.0)
    }

    /// How far drawing stays behind the arrival of snapshots.
    pub fn drawing_delay(&self) -> Duration {
        self.replica.clock.as_ref().map(ringer_net::Clock::delay).unwrap_or_default()
    }
}
