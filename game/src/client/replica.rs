//! A client's copy of one match: the arena, and the network objects in it.

use super::Statistics;
use super::predicted::Predicted;
use crate::bytes::decode;
use crate::content::{Content, Library};
use crate::geometry::drop_scenery;
use crate::lab::votes::Revealed;
use crate::objects::{Envelope, Header, Objects, Origin, Part, Post, Record, move_node};
use crate::protocol::{Access, Briefing};
use crate::scripts::{Guard, MatchStatus};
use crate::simulation::{Mode, Rules, mode_named, playable_world};
use crate::{Context, Result};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use ringer_net::replication::{Key, Receiver, from_words};
use ringer_net::{Clock, CommandBatch, Prediction, SnapshotHeader};
use ringer_rules::collision::World;
use ringer_rules::{Moment, NetId, Tick};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Instant;

/// Ticks that a message waits for its object, which travels apart from it, before it is dropped.
const MESSAGE_PATIENCE: i32 = 30;
/// Bounds what a server can make a client hold.
const MAX_HELD: usize = 4096;

/// An arena whose files are all here.
pub struct ArenaJob {
    pub(super) briefing: Briefing,
    pub(super) content: Content,
}

pub struct LoadedArena {
    pub(super) replica: Box<Replica>,
    pub(super) scene: Scene,
}

pub(super) struct Replica {
    pub briefing: Briefing,
    pub mode: &'static dyn Mode,
    pub library: Library,
    pub world: Arc<World>,
    pub objects: Objects,
    pub me: Option<NetId>,
    pub kept_out: Option<String>,
    pub revealed: Vec<Revealed>,
    pub delay_s: u32,
    pub access: Access,
    pub clock: Option<Clock>,
    /// The time at which others were last drawn.
    pub drawn: Moment,
    pub prediction: Prediction,
    pub predicted: Predicted,
    pub receiver: Receiver,
    prefabs: Vec<ModelResource>,
    /// The arena's network nodes, and those of each spawned prefab by its first object, until the
    /// server has named all that still exist.
    placed: Vec<Handle<Node>>,
    nested: BTreeMap<NetId, Vec<Handle<Node>>>,
    /// Objects whose header has changed and whose node is yet to follow.
    unsettled: BTreeSet<NetId>,
    messages: VecDeque<(Tick, Envelope)>,
    effects: VecDeque<(Tick, Envelope)>,
    is_drawn: bool,
}

impl ArenaJob {
    pub(crate) fn mode(&self) -> Result<&'static dyn Mode> {
        mode_named(&self.briefing.rules.mode)
    }

    pub fn run(self) -> Result<LoadedArena> {
        let Self { briefing, content } = self;
        let loading = || format!("cannot load the server's arena {:?}", briefing.arena_name);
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
        let mode = mode_named(&briefing.rules.mode)?;
        let replica = Replica {
            predicted: Predicted::new(mode.chassis().forecast(&briefing.rules.pawn)?),
            world: Arc::new(playable_world(&scene.graph, &briefing.rules.movement)),
            mode,
            placed,
            briefing,
            library,
            objects,
            prefabs,
            me: None,
            kept_out: None,
            revealed: Vec::new(),
            delay_s: 0,
            access: Access::default(),
            clock: None,
            drawn: Moment::default(),
            prediction: Prediction::default(),
            receiver: Receiver::default(),
            nested: BTreeMap::new(),
            unsettled: BTreeSet::new(),
            messages: VecDeque::new(),
            effects: VecDeque::new(),
            is_drawn: true,
        };
        Ok(LoadedArena { replica: Box::new(replica), scene })
    }
}

impl LoadedArena {
    /// For a client with no window, which then keeps only what acts, as a server does.
    pub(super) fn undrawn(mut self) -> Self {
        let graph = &mut self.scene.graph;
        drop_scenery(graph, graph.get_root());
        self.replica.is_drawn = false;
        self
    }

    pub(crate) fn mode(&self) -> &'static dyn Mode {
        self.replica.mode
    }

    /// What the window needs to load the models and sounds of this match.
    pub(crate) fn parts(&self) -> (&Library, &Rules, &Arc<World>) {
        (&self.replica.library, &self.replica.briefing.rules, &self.replica.world)
    }
}

impl Replica {
    /// Whether the client's own player has arrived.
    pub fn is_running(&self) -> bool {
        self.me.is_some_and(|me| self.objects.get(me).is_some())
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
        let Some((header, records)) = SnapshotHeader::decode(payload)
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

        self.unsettled.extend(
            update
                .keys
                .iter()
                .filter(|key| key.part == Part::Header.number())
                .map(|key| key.object),
        );
        update.keys.iter().for_each(|&key| self.apply(key, &mut scene.graph));
        let mut unsettled = std::mem::take(&mut self.unsettled);
        unsettled.retain(|&id| self.settle(id, scene).is_none());
        self.unsettled = unsettled;

        if update.complete && self.unsettled.is_empty() {
            self.drop_unclaimed(&mut scene.graph);
        }

        for (id, _) in self.objects.iter() {
            self.objects.each_replicated(&mut scene.graph, id, |kind, script| {
                let was_sent = |audience| {
                    let part = Part::Script { kind, audience }.number();
                    update.keys.binary_search(&Key { object: id, part }).is_ok()
                };
                if update.complete || Part::AUDIENCES.into_iter().any(was_sent) {
                    script.synchronised(tick);
                }
            });
        }
        self.prediction.confirm(&header);
        self.reconcile(&scene.graph, statistics);
    }

    /// Removes the nodes whose objects the server despawned before this client heard of them.
    fn drop_unclaimed(&mut self, graph: &mut Graph) {
        let nested = std::mem::take(&mut self.nested).into_values().flatten();
        for node in std::mem::take(&mut self.placed).into_iter().chain(nested) {
            let is_unclaimed = self.objects.id_of(node).is_none() && node != graph.get_root();
            if is_unclaimed && graph.is_valid_handle(node) {
                graph.remove_node(node);
            }
        }
    }

    fn apply(&self, key: Key, graph: &mut Graph) {
        if let Part::Script { kind, audience } = Part::from_number(key.part) {
            let record = Record { audience, words: self.receiver.get(key) };
            self.objects.each_replicated(graph, key.object, |found, script| {
                if found == kind {
                    script.apply(record);
                }
            });
        }
    }

    /// Makes the scene agree with an object's header. Gives nothing if that has to wait.
    fn settle(&mut self, id: NetId, scene: &mut Scene) -> Option<()> {
        let header = self
            .receiver
            .get(Key { object: id, part: Part::Header.number() })
            .and_then(from_words::<Header>);
        let known = self.objects.get(id).map(|object| object.header.origin);
        if known != header.map(|header| header.origin) {
            self.objects.remove(&mut scene.graph, id);
            self.nested.remove(&id);
            if let Some(header) = header {
                self.build(id, header, scene)?;
            }
        }
        self.objects.set_owner(id, header.and_then(|header| header.owner));
        Some(())
    }

    fn build(&mut self, id: NetId, header: Header, scene: &mut Scene) -> Option<()> {
        let alone = |nodes: &[Handle<Node>], index: u16| {
            nodes.get(usize::from(index)).map(|&node| (node, node))
        };
        let (node, root) = match header.origin {
            Origin::Placed(index) => alone(&self.placed, index)?,
            Origin::Nested { first, index } => alone(self.nested.get(&first)?, index)?,
            Origin::Prefab(index, place) => {
                let root = self.prefabs.get(usize::from(index))?.instantiate(scene);
                if !self.is_drawn {
                    drop_scenery(&mut scene.graph, root);
                }
                move_node(&mut scene.graph, root, place);
                let nodes = self
                    .nested
                    .entry(id)
                    .insert_entry(self.objects.network_nodes(&scene.graph, root));
                (nodes.get().first().copied().unwrap_or(root), root)
            }
        };
        let graph = &mut scene.graph;
        graph.try_get_node(node).ok()?;
        self.objects.insert(graph, id, header, node, root);
        self.receiver.keys_of(id).for_each(|key| self.apply(key, graph));
        self.objects.each_replicated(graph, id, |_, script| script.spawned(id));
        Some(())
    }

    /// Moves the drawn time on, and delivers the messages that are due.
    pub fn advance(&mut self, scene: &mut Scene, post: &mut Post, now: Instant) {
        let (Some(clock), Some(newest)) = (&mut self.clock, self.receiver.newest()) else { return };
        clock.advance(now);
        self.drawn = clock.view();
        self.predicted.fade_error(now);

        // A message waits for the snapshot of its tick, so that it finds the state it speaks of.
        let is_due = |(tick, message): &mut (Tick, Envelope)| {
            newest.since(*tick)
                >= if self.objects.get(message.object).is_some() { 0 } else { MESSAGE_PATIENCE }
        };
        let messages = std::iter::from_fn(|| self.messages.pop_front_if(is_due));
        let effects = std::iter::from_fn(|| {
            self.effects.pop_front_if(|(tick, _)| self.drawn.since(*tick) >= 0.0)
        });
        for (tick, message) in messages.chain(effects) {
            self.objects.deliver(&mut scene.graph, &message, tick, post);
        }
    }
}
