//! A client: a session with one server, and a copy of its match in a scene.
//!
//! It holds no window and no clock. The window and the headless client both drive it: each frame
//! they call [`Client::receive`], load any arena that it asks for, and call [`Client::act`].

mod address;
mod autopilot;
mod context;
mod download;
mod headless;
mod joining;
mod keep_alive;
mod known_servers;
mod logic;
mod mirror;
mod movers;
mod outbox;
mod own_projectiles;
mod predicted;
mod predicting;
mod replica;
mod search;
mod view;
mod viewer;

pub use address::{Approach, check_address, is_invitation, open_link, resolve};
pub use autopilot::Autopilot;
pub use context::ClientContext;
pub use headless::{ClientReport, HeadlessClient, ScoreLine};
pub use joining::Profile;
pub use known_servers::tells_of_a_new_key;
pub use logic::{ClientHook, ClientLogic};
pub use own_projectiles::OwnProjectile;
pub use predicted::Soldier;
pub use replica::{ArenaJob, LoadedArena};
pub use search::LanSearch;
pub use view::MatchView;
pub use viewer::Viewer;

use crate::leaderboard::{LastLeaderboard, Leaderboard};
use crate::protocol::{ChangeBatch, ToClient, ToServer};
use download::Download;
use fyrox::core::parking_lot::Mutex;
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use joining::Joining;
use outbox::Outbox;
use replica::Replica;
use ringer_game::bytes::{decode, encode};
use ringer_game::content::Content;
use ringer_game::objects::{Change, Message, Post};
use ringer_game::{Cue, Error, Result, StateDir};
use ringer_net::Round;
use ringer_net::transport::{Connection, Incoming, Traffic};
use ringer_rules::{Command, NetId, PlayerName, printable};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// With nothing else to send, a client still shows this often that it is there.
const KEEP_ALIVE: Duration = Duration::from_millis(30);

/// With this many reliable pieces on their way, changes to shared objects wait in the outbox. They
/// would otherwise pile up while the link is down, and reach the server as a flood.
const MAX_IN_FLIGHT: usize = 48;

/// How far a client has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Progress {
    /// The server has not answered yet.
    Connecting,
    /// The arena's name, and the share of its missing files that has arrived.
    Downloading(String, f32),
    /// The arena of this name is being loaded.
    Loading(String),
    /// The arena has loaded, and the server gives this reason for keeping the client out.
    Waiting(String),
    /// The client's player has arrived, and [`Client::view`] shows the match.
    Playing,
}

/// Totals since the client connected.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Statistics {
    /// The round trip, and the bytes that were sent and received.
    pub traffic: Traffic,
    /// How many snapshots were taken in.
    pub snapshots: u64,
    /// How many snapshots moved the predicted body by over a centimetre. Respawns do not count.
    pub corrections: u64,
    /// How far the predicted body has travelled, in metres.
    pub distance_m: f64,
}

enum Stage {
    Connecting,
    Downloading(Box<Download>),
    /// The job is none once it has been taken.
    Loading(String, Option<Box<ArenaJob>>),
    Playing(Box<Replica>),
}

/// A connection to one server, and a copy of its match.
pub struct Client {
    /// Shared with the thread of [`Client::keep_alive`].
    connection: Arc<Mutex<Connection>>,
    joining: Joining,
    content: Content,
    state: StateDir,
    stage: Stage,
    round: Round,
    post: Post,
    logic: Vec<Box<dyn ClientLogic>>,
    outbox: Outbox,
    leaderboard: Leaderboard,
    statistics: Statistics,
    last_sent: Instant,
    /// A request leaves in the same frame, since the clock of a paused game brings no later one.
    has_new_request: bool,
}

impl Client {
    /// From now on a thread answers the server whenever frames stop. `clock` gives the time that the
    /// frames are given.
    pub fn keep_alive(&self, clock: impl Fn() -> Instant + Send + 'static) {
        keep_alive::start(&self.connection, clock);
    }

    /// Takes in all that has arrived. `scene` is the one from [`Client::enter`], and is left alone
    /// until there is one. An error ends the session, and says why.
    pub fn receive(&mut self, scene: &mut Scene, now: Instant) -> Result<()> {
        for incoming in self.poll(now)? {
            let outcome = match (incoming, &mut self.stage) {
                (Incoming::Message(message), _) => self.take_message(&message),
                (Incoming::Payload(snapshot), Stage::Playing(replica)) => {
                    replica.take_snapshot(&snapshot, scene, &mut self.statistics, now);
                    Ok(())
                }
                (Incoming::Payload(_), _) => Ok(()),
            };
            outcome
                .inspect_err(|_| self.connection.lock().close("could not load the arena", now))?;
        }
        if self.joining.is_again
            && matches!(self.progress(), Progress::Playing | Progress::Waiting(_))
        {
            self.joining.is_again = false;
            self.post.cues.extend(Cue::notices("The connection was lost, and you are back"));
        }
        Ok(())
    }

    fn take_message(&mut self, message: &[u8]) -> Result<()> {
        match (
            decode(message).ok_or_else(|| Error::new("the server sent a malformed message"))?,
            &mut self.stage,
        ) {
            (ToClient::Load(briefing), _) => {
                self.round = briefing.round;
                let download = Download::plan(*briefing, &self.content, &self.state)?;
                self.request(ToServer::Fetch(download.wanted()));
                self.stage = Stage::Downloading(Box::new(download));
            }
            (ToClient::Chunk(bytes), Stage::Downloading(download)) => {
                download.accept_deflated(&bytes)?
            }
            (ToClient::Welcome(player), Stage::Playing(replica)) => replica.me = Some(player),
            (ToClient::Wait(reason), Stage::Playing(replica)) => {
                replica.me = None;
                replica.kept_out = Some(printable(&reason));
            }
            (ToClient::Delay(seconds), Stage::Playing(replica)) => {
                // The snapshots jump in time, so the clock starts again from the next one.
                replica.delay_s = seconds;
                replica.clock = None;
            }
            (ToClient::Access(access), Stage::Playing(replica)) => replica.access = access,
            (ToClient::Inviting(inviting), Stage::Playing(replica)) => replica.inviting = inviting,
            (ToClient::Summary(summary), Stage::Playing(replica)) => {
                replica.summary = Some(summary)
            }
            (ToClient::Message(tick, envelope), Stage::Playing(replica)) => {
                replica.hold(tick, envelope)
            }
            (ToClient::Leaderboard(board), _) => {
                self.leaderboard = board;
                self.leaderboard.cut_to_size();
                let copy = LastLeaderboard {
                    server: self
                        .joining
                        .name
                        .clone()
                        .unwrap_or("an invitation's server".to_owned()),
                    board: self.leaderboard.clone(),
                };
                // This is only a copy, so a failure to write it is no reason to stop playing.
                let _ =
                    self.state.update(&mut Vec::new(), |last: &mut LastLeaderboard| *last = copy);
            }
            (ToClient::Notice(text), _) => self.post.cues.extend(Cue::notices(&text)),
            _ => {}
        }
        if let Stage::Downloading(download) = &self.stage
            && let Some(job) = download.finished()
        {
            self.stage = Stage::Loading(download.arena_name(), Some(Box::new(job)));
        }
        Ok(())
    }

    /// The arena to load, once. Run it on any thread and hand the result to [`Client::enter`].
    pub fn take_job(&mut self) -> Option<ArenaJob> {
        match &mut self.stage {
            Stage::Loading(_, job) => job.take().map(|job| *job),
            _ => None,
        }
    }

    /// Joins the match, and gives its scene. Gives nothing if the server has moved on meanwhile.
    pub fn enter(&mut self, loaded: LoadedArena) -> Option<Scene> {
        let LoadedArena { replica, scene } = loaded;
        (matches!(self.stage, Stage::Loading(..)) && replica.briefing.round == self.round).then(
            || {
                self.logic = logic::logic_for(self.content.registry(), replica.mode);
                self.outbox = Outbox::default();
                self.stage = Stage::Playing(replica);
                self.request(ToServer::Loaded);
                scene
            },
        )
    }

    /// Makes the commands that are due, predicts them and sends them, then moves the drawn time on.
    pub fn act(
        &mut self,
        scene: &mut Scene,
        now: Instant,
        mut controls: impl FnMut(&MatchView) -> Command,
    ) {
        let round_trip = self.connection.lock().traffic().round_trip;
        let due = match &mut self.stage {
            Stage::Playing(replica) if replica.is_running() => replica.prediction.commands_due(now),
            _ => 0,
        };
        for _ in 0..due {
            self.tick(&mut scene.graph, round_trip, &mut controls);
        }
        let mut payload = Vec::new();
        if let Stage::Playing(replica) = &mut self.stage {
            if due > 0 {
                payload = replica.batch().encode();
            }
            replica.advance(scene, &mut self.post, now);
        }
        self.queue_messages();
        if !payload.is_empty() || self.has_new_request || now >= self.last_sent + KEEP_ALIVE {
            self.connection.lock().send(&payload, now);
            self.last_sent = now;
            self.has_new_request = false;
        }
    }

    /// Makes and predicts one command, runs the game's client logic, and queues its changes.
    fn tick(
        &mut self,
        graph: &mut Graph,
        round_trip: Duration,
        controls: impl FnOnce(&MatchView) -> Command,
    ) {
        let Stage::Playing(replica) = &mut self.stage else { return };
        let command = controls(&MatchView::new(replica, graph, round_trip));
        replica.predict(command, graph, &mut self.post, &mut self.statistics);

        replica.mirror.objects.begin_shared_tick(graph);
        let (outbox, post) = (&mut self.outbox, &mut self.post);
        let mut context = ClientContext { replica, graph, outbox, post, round_trip };
        for logic in &mut self.logic {
            logic.tick(&command, &mut context);
        }
        for request in std::mem::take(&mut self.outbox.requests) {
            self.request(request);
        }
        if self.connection.lock().unacknowledged() < MAX_IN_FLIGHT {
            let changes = self.outbox.take_batch();
            self.send_changes(changes);
        }
    }

    /// Sends a batch of changes without checking them. Tests use it to try the server's checks.
    #[doc(hidden)]
    pub fn send_changes(&mut self, changes: Vec<Change>) {
        if let Stage::Playing(replica) = &self.stage
            && !changes.is_empty()
        {
            let next_command = replica.prediction.next_command();
            self.request(ToServer::Changes(ChangeBatch { next_command, changes }));
        }
    }

    /// What a [`ClientLogic`] is given, for use between ticks. Changes leave with the next command.
    pub fn context<'a>(&'a mut self, scene: &'a mut Scene) -> Option<ClientContext<'a>> {
        let round_trip = self.connection.lock().traffic().round_trip;
        let (graph, outbox, post) = (&mut scene.graph, &mut self.outbox, &mut self.post);
        match &self.stage {
            Stage::Playing(replica) if replica.is_running() => {
                Some(ClientContext { replica, graph, outbox, post, round_trip })
            }
            _ => None,
        }
    }

    /// The match as this client knows it, once its own player has arrived.
    pub fn view<'a>(&'a self, scene: &'a Scene) -> Option<MatchView<'a>> {
        match &self.stage {
            Stage::Playing(replica) if replica.is_running() => Some(MatchView::new(
                replica,
                &scene.graph,
                self.connection.lock().traffic().round_trip,
            )),
            _ => None,
        }
    }

    /// How far the client has come on its way into the match.
    pub fn progress(&self) -> Progress {
        match &self.stage {
            Stage::Connecting => Progress::Connecting,
            Stage::Downloading(download) => {
                Progress::Downloading(download.arena_name(), download.share_done())
            }
            Stage::Loading(arena, _) => Progress::Loading(arena.clone()),
            Stage::Playing(replica) if replica.is_running() => Progress::Playing,
            Stage::Playing(replica) => match &replica.kept_out {
                Some(reason) => Progress::Waiting(reason.clone()),
                None => Progress::Loading(printable(&replica.briefing.arena_name)),
            },
        }
    }

    /// The server's address.
    pub fn server(&self) -> SocketAddr {
        self.connection.lock().server()
    }

    /// The totals since the client connected.
    pub fn statistics(&self) -> Statistics {
        Statistics { traffic: self.connection.lock().traffic(), ..self.statistics }
    }

    /// The top of the server's leaderboard.
    pub fn leaderboard(&self) -> &Leaderboard {
        &self.leaderboard
    }

    /// What has happened since the last call.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.post.cues)
    }

    /// Sends a message to the server's copy of an object that this client owns.
    pub fn send(&mut self, object: NetId, message: &impl Message) {
        self.post.send(object, message);
        // It is queued at once, so that it keeps its order among the other requests.
        self.queue_messages();
    }

    /// Asks for an object's input authority. If it is given, the object's owner changes.
    pub fn request_input(&mut self, object: NetId) {
        self.request(ToServer::RequestInput(object));
    }

    /// Gives back an object's input authority.
    pub fn release_input(&mut self, object: NetId) {
        self.request(ToServer::ReleaseInput(object));
    }

    /// Asks for another name. The server grants it only before the match begins.
    pub fn rename(&mut self, name: PlayerName) {
        self.joining.request.name = name.clone();
        self.request(ToServer::Rename(name));
    }

    /// Sends a console line, which a server obeys only from its host.
    pub fn order(&mut self, line: &str) {
        self.request(ToServer::Order(line.to_owned()));
    }

    /// Tells the server that this client is leaving.
    pub fn leave(&mut self, now: Instant) {
        self.connection.lock().close("quit", now);
    }

    fn queue_messages(&mut self) {
        for (_, envelope) in std::mem::take(&mut self.post.outgoing) {
            self.request(ToServer::Message(envelope));
        }
    }

    fn request(&mut self, message: ToServer) {
        self.connection.lock().queue(&encode(&(self.round, message)));
        self.has_new_request = true;
    }
}
