//! A client's copy of one match: the arena, and the network objects in it.

use super::Statistics;
use super::mirror::Mirror;
use super::predicted::Predicted;
use crate::protocol::{Access, Briefing, Inviting, Summary};
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use ringer_game::bytes::decode;
use ringer_game::content::{Content, Library};
use ringer_game::geometry::drop_scenery;
use ringer_game::objects::{Envelope, Objects, Post};
use ringer_game::scripts::{Guard, MatchStatus};
use ringer_game::simulation::{Mode, Rules, playable_world};
use ringer_game::{Context, Result};
use ringer_net::replication::Receiver;
use ringer_net::{Clock, CommandBatch, Prediction, SnapshotHeader};
use ringer_rules::collision::World;
use ringer_rules::{Moment, NetId, Tick};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

/// Ticks that a message waits for its object, which travels apart from it, before it is dropped.
const MESSAGE_PATIENCE: i32 = 30;
/// Bounds what a server can make a client hold.
const MAX_HELD: usize = 4096;

/// An arena whose files are all on this machine, ready to be loaded on any thread.
pub struct ArenaJob {
    pub(super) briefing: Briefing,
    pub(super) content: Content,
}

/// An arena that is ready for [`Client::enter`](super::Client::enter).
pub struct LoadedArena {
    pub(super) replica: Box<Replica>,
    pub(super) scene: Scene,
}

pub(super) struct Replica {
    pub briefing: Briefing,
    pub mode: &'static dyn Mode,
    pub library: Library,
    pub world: Arc<World>,
    pub mirror: Mirror,
    pub me: Option<NetId>,
    pub kept_out: Option<String>,
    pub summary: Option<Summary>,
    pub delay_s: u32,
    pub access: Access,
    pub inviting: Inviting,
    pub clock: Option<Clock>,
    /// The time at which others were last drawn.
    pub drawn: Moment,
    pub prediction: Prediction,
    pub predicted: Predicted,
    pub receiver: Receiver,
    messages: VecDeque<(Tick, Envelope)>,
    effects: VecDeque<(Tick, Envelope)>,
}

impl ArenaJob {
    /// The mode that the server plays, or an error if this game lacks it.
    pub fn mode(&self) -> Result<&'static dyn Mode> {
        self.content.registry().mode_named(&self.briefing.rules.mode)
    }

    /// Loads the scene and the prefabs. In a large arena this takes a while.
    pub fn run(self) -> Result<LoadedArena> {
        let Self { briefing, content } = self;
        let loading = || format!("cannot load the arena {:?}", briefing.arena_name);
        let library = Library::new(&content)?;
        // Weapon files that this machine lacks do no harm: the rules come from the server.
        let mut scene = library.load_scene(&briefing.arena_path).context(loading)?;
        let prefabs = briefing
            .rules
            .prefabs
            .iter()
            .map(|path| library.load(path))
            .collect::<Result<_>>()
            .context(loading)?;
        MatchStatus::add_to(&mut scene.graph);
        let objects = Objects::new(content.registry().clone());
        let placed = objects.network_nodes(&scene.graph, scene.graph.get_root());
        for &node in &placed {
            if scene.graph[node].has_script::<Guard>() {
                // As on the server, a guard's place is in the world's frame.
                scene.graph.link_nodes(node, scene.graph.get_root());
            }
        }
        let mode = content.registry().mode_named(&briefing.rules.mode)?;
        let replica = Replica {
            predicted: Predicted::new(mode.chassis().forecast(&briefing.rules.pawn)?),
            world: Arc::new(playable_world(&scene.graph, mode, &briefing.rules.movement)),
            mode,
            briefing,
            library,
            mirror: Mirror::new(objects, prefabs, placed),
            me: None,
            kept_out: None,
            summary: None,
            delay_s: 0,
            access: Access::default(),
            inviting: Inviting::No,
            clock: None,
            drawn: Moment::default(),
            prediction: Prediction::default(),
            receiver: Receiver::default(),
            messages: VecDeque::new(),
            effects: VecDeque::new(),
        };
        Ok(LoadedArena { replica: Box::new(replica), scene })
    }
}

impl LoadedArena {
    /// Drops the nodes that are only scenery, as a server does. It is for a client with no window.
    pub(super) fn undrawn(mut self) -> Self {
        let graph = &mut self.scene.graph;
        drop_scenery(graph, graph.get_root());
        self.replica.mirror.is_drawn = false;
        self
    }

    /// The mode that the server plays.
    pub fn mode(&self) -> &'static dyn Mode {
        self.replica.mode
    }

    /// The arena as it was loaded.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// What the window needs to load the models and sounds of this match.
    pub fn parts(&self) -> (&Library, &Rules, &Arc<World>) {
        (&self.replica.library, &self.replica.briefing.rules, &self.replica.world)
    }
}

impl Replica {
    /// Whether the client's own player has arrived.
    pub fn is_running(&self) -> bool {
        self.me.is_some_and(|me| self.mirror.objects.get(me).is_some())
    }

    pub fn batch(&self) -> CommandBatch {
        self.prediction.batch(self.briefing.round, self.receiver.newest())
    }

    pub fn hold(&mut self, tick: Tick, message: Envelope) {
        if self.messages.len() < MAX_HELD {
            self.messages.push_back((tick, message));
        }
    }

    pub fn take_snapshot(
        &mut self,
        payload: &[u8],
        scene: &mut Scene,
        statistics: &mut Statistics,
        now: Instant,
    ) {
        let Some((header, records)) = SnapshotHeader::decode(payload, self.receiver.newest())
            .filter(|(header, _)| header.round == self.briefing.round)
        else {
            return;
        };
        let tick = header.tick;
        // A snapshot that was overtaken has nothing new but its effects and its timing.
        let room = MAX_HELD.saturating_sub(self.effects.len());
        self.effects.extend(
            header.events.iter().filter_map(|event| Some((tick, decode(event)?))).take(room),
        );
        if self.clock.is_none() {
            self.drawn = tick.into();
        }
        self.clock.get_or_insert_with(|| Clock::new(tick, now)).note_snapshot(tick);
        let Some(update) = self.receiver.read(records, tick) else { return };
        statistics.snapshots += 1;

        self.mirror.update(&self.receiver, &update, tick, scene);
        self.take_schedules(&scene.graph);
        self.prediction.confirm(&header);
        self.reconcile(&scene.graph, statistics);
    }

    /// Moves the drawn time on, and delivers the messages that are due.
    pub fn advance(&mut self, scene: &mut Scene, post: &mut Post, now: Instant) {
        let (Some(clock), Some(newest)) = (&mut self.clock, self.receiver.newest()) else { return };
        clock.advance(now);
        self.drawn = clock.view();
        self.mirror.move_nodes(&mut scene.graph, self.drawn);
        self.place_movers(&mut scene.graph);
        self.predicted.fade_error(now);
        self.mirror.objects.draw_shared(&mut scene.graph, self.drawn, self.prediction.progress());

        // A message waits for the snapshot of its tick, so that it finds the state it speaks of.
        let is_due = |(tick, message): &mut (Tick, Envelope)| {
            newest.since(*tick)
                >= if self.mirror.objects.get(message.object).is_some() {
                    0
                } else {
                    MESSAGE_PATIENCE
                }
        };
        let messages = std::iter::from_fn(|| self.messages.pop_front_if(is_due));
        let effects = std::iter::from_fn(|| {
            self.effects.pop_front_if(|(tick, _)| self.drawn.since(*tick) >= 0.0)
        });
        let predicted = post.cues.len();
        for (tick, message) in messages.chain(effects) {
            self.mirror.objects.deliver(&mut scene.graph, &message, tick, post);
        }
        let told = post.cues.split_off(predicted);
        post.cues.extend(told.into_iter().filter(|cue| !self.is_predicted(cue)));
    }
}
