//! Shows a replay as a spectator's client would show the match. No rules run, and no server.

use super::mirror::{Mirror, Records};
use super::replica::{ArenaJob, LoadedArena};
use super::view::MatchView;
use crate::protocol::Briefing;
use fyrox::core::pool::Handle;
use fyrox::scene::Scene;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_game::content::Content;
use ringer_game::objects::{
    Audience, Contents, Header, Objects, Origin, Outlet, Part, Post, Registry,
};
use ringer_game::recording::{self, Channel, Cursor, Datum};
use ringer_game::replay::Replay;
use ringer_game::scripts::PlayerStats;
use ringer_game::simulation::Rules;
use ringer_game::{Context, Cue, Error, Result, StateDir};
use ringer_net::replication::{Key, Update, Value, Wire};
use ringer_rules::{Moment, NetId, PlayerName, TICK_RATE};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

/// The id of the spectator through whom a replay is seen. No recorded object has it.
const VIEWER: NetId = NetId(0);

/// Each record, as the parts of its description.
type Described = BTreeMap<Key, Vec<Value>>;

impl Records for Described {
    fn contents(&self, key: Key) -> Contents<'_> {
        self.get(&key).map_or(Contents::Withdrawn, |parts| Contents::Recorded(parts))
    }

    fn keys_on(&self, object: NetId) -> Vec<Key> {
        let records = self.range(Key { object, part: 0 }..=Key { object, part: u8::MAX });
        records.map(|(key, _)| *key).collect()
    }
}

/// Plays a replay into a scene, and can jump to any tick of it.
pub struct Viewer {
    /// The arena's scene stays as it was loaded, and each seek starts from a copy of it.
    arena: LoadedArena,
    /// That scene's nodes for the recording's placed objects.
    placed: Vec<Handle<Node>>,
    registry: Arc<Registry>,
    cursor: Cursor,
    length: u32,
    records: Described,
    /// The ticks, less than one, by which the cursor is ahead of what is drawn.
    lead: f64,
    post: Post,
    fault: Option<Error>,
}

fn briefing_of(replay: &Replay, registry: &Registry) -> Result<Briefing> {
    let (header, setup) = (replay.header(), &replay.body()?.setup);
    let pawn = registry.mode_named(&header.mode)?.chassis().restore(&setup.pawn);
    let rules = Rules {
        mode: header.mode.clone(),
        friendly_fire: header.friendly_fire,
        movement: setup.movement,
        pawn: pawn.ok_or_else(|| Error::new("the player's tuning is malformed"))?,
        arsenal: setup.arsenal.clone(),
        prefabs: setup.prefabs.clone(),
    };
    rules.check(registry)?;
    Ok(Briefing {
        round: Default::default(),
        arena_name: header.arena.clone(),
        arena_path: setup.arena_path.clone(),
        rules,
        files: Vec::new(),
        is_host: false,
    })
}

/// The place of a recorded state among today's records; none if no script here takes it.
fn key_of((object, channel): &recording::Key, registry: &Registry) -> Option<Key> {
    let script = |name, audience| Some(Part::Script { kind: registry.kind_named(name)?, audience });
    let part = match channel {
        Channel::Header => Part::Header,
        Channel::Everyone(name) => script(name, Audience::Everyone)?,
        Channel::Witnesses(name) => script(name, Audience::Witnesses)?,
        _ => return None,
    };
    (*object != VIEWER).then_some(Key { object: *object, part: part.number() })
}

fn records_of_viewer(registry: &Registry) -> Described {
    let name = PlayerName::nearest("Viewer");
    let stats = PlayerStats::spectator(name);
    let ([stats, _], mut header) = (Outlet::describe(&stats), Vec::new());
    Header { origin: Origin::Prefab(0, Vec3::ZERO), owner: Some(VIEWER) }.describe(&mut header);
    let kind = registry.kind_named(ringer_game::objects::short_name::<PlayerStats>());
    let stats = kind.map(|kind| (Part::Script { kind, audience: Audience::Everyone }, stats));
    let records = [(Part::Header, header)].into_iter().chain(stats);
    records.map(|(part, parts)| (Key { object: VIEWER, part: part.number() }, parts)).collect()
}

impl Viewer {
    /// Loads the replay's own arena. Call [`Viewer::seek`] for a scene.
    pub fn open(replay: &Replay, content: &Content, state: &StateDir) -> Result<Self> {
        let (body, content) = (replay.body()?, replay.content(content, state)?);
        let registry = content.registry().clone();
        let arena = briefing_of(replay, content.registry())
            .and_then(|briefing| ArenaJob { briefing, content }.run());
        let mut arena = arena.context(|| replay.cannot_play())?;
        arena.replica.me = Some(VIEWER);

        let mut nodes = arena.replica.mirror.placed.iter().copied();
        let placed = body.setup.placed.iter().map(|name| {
            nodes.find(|&node| arena.scene.graph[node].name() == name).unwrap_or_default()
        });
        Ok(Self {
            placed: placed.collect(),
            arena,
            post: registry.post(),
            registry,
            cursor: Cursor::new(body.tape.clone()),
            length: body.tape.length(),
            records: Described::new(),
            lead: 0.0,
            fault: None,
        })
    }

    /// How many ticks the replay shows.
    pub fn length(&self) -> u32 {
        self.length
    }

    /// The index of the present tick among those that are shown, from 0.
    pub fn position(&self) -> u32 {
        self.cursor.position()
    }

    /// Why the replay has stopped before its end.
    pub fn fault(&self) -> Option<&Error> {
        self.fault.as_ref()
    }

    /// Goes to a position, or to the end, and gives the scene to go on with.
    pub fn seek(&mut self, position: u32) -> Scene {
        self.fault = self.cursor.seek(position).err();
        let (mut scene, copies) = self.arena.scene.clone_one_to_one();
        scene.graph.update_hierarchical_data();
        let mut placed = self.placed.clone();
        for node in &mut placed {
            copies.map(node);
        }
        let mirror = &mut self.arena.replica.mirror;
        *mirror = Mirror::new(Objects::new(self.registry.clone()), mirror.prefabs.clone(), placed);

        self.records = records_of_viewer(&self.registry);
        self.cursor.changed = self.cursor.record.states.keys().cloned().collect();
        self.apply(self.records.keys().copied().collect(), &mut scene);
        self.lead = 0.0;
        self.arena.replica.drawn = self.cursor.record.tick.into();
        self.move_nodes(&mut scene);
        self.post.cues.clear();
        scene
    }

    /// Plays on for `seconds` of the match, in the scene from the last seek.
    pub fn play(&mut self, scene: &mut Scene, seconds: f32) {
        self.lead -= f64::from(seconds) * f64::from(TICK_RATE);
        while self.lead < 0.0 && self.fault.is_none() {
            match self.cursor.advance() {
                Ok(true) => self.lead += 1.0,
                Ok(false) => break,
                Err(fault) => {
                    self.fault = Some(fault);
                    break;
                }
            }
            self.apply(Vec::new(), scene);
            self.deliver(scene);
        }
        self.lead = self.lead.max(0.0);
        self.arena.replica.drawn = Moment::after(self.cursor.record.tick, -self.lead);
        self.move_nodes(scene);
    }

    fn move_nodes(&mut self, scene: &mut Scene) {
        let replica = &mut self.arena.replica;
        replica.mirror.move_nodes(&mut scene.graph, replica.drawn);
        replica.take_schedules(&scene.graph);
        replica.place_movers(&mut scene.graph);
        replica.mirror.objects.draw_shared(&mut scene.graph, replica.drawn, 0.0);
    }

    /// Takes in the states that the present tick changed. The records at `keys` are new as well.
    fn apply(&mut self, mut keys: Vec<Key>, scene: &mut Scene) {
        let record = &self.cursor.record;
        for state in &self.cursor.changed {
            let Some(key) = key_of(state, &self.registry) else { continue };
            match record.states.get(state).and_then(|datum| datum.value().into_array().ok()) {
                Some(parts) => self.records.insert(key, parts),
                None => self.records.remove(&key),
            };
            keys.push(key);
        }
        keys.sort();
        keys.dedup();
        let update = Update { keys, complete: true };
        self.arena.replica.mirror.update(&self.records, &update, record.tick, scene);
    }

    fn deliver(&mut self, scene: &mut Scene) {
        let (record, objects) = (&self.cursor.record, &self.arena.replica.mirror.objects);
        for ((object, channel), datum) in &record.events {
            if let Channel::Message(name) = channel
                && let Some(envelope) = self.registry.restore(*object, name, &datum.value())
            {
                objects.deliver(&mut scene.graph, &envelope, record.tick, &mut self.post);
            } else if *channel == Channel::Notice {
                self.post.cues.extend(Cue::notices(&datum.read::<String>().unwrap_or_default()));
            }
        }
        // A script may answer a message, and there is nobody to hear it.
        self.post.outgoing.clear();
    }

    /// The match as a spectator would see it. There is none before the first seek.
    pub fn view<'a>(&'a self, scene: &'a Scene) -> Option<MatchView<'a>> {
        let replica = &self.arena.replica;
        replica.is_running().then(|| MatchView::new(replica, &scene.graph, Duration::ZERO))
    }

    /// What has happened since the last call.
    pub fn take_cues(&mut self) -> Vec<Cue> {
        std::mem::take(&mut self.post.cues)
    }

    /// Every bot and guard, with the names of the states that it is in.
    pub fn active_states(&self) -> impl Iterator<Item = (NetId, Vec<String>)> {
        let states = self.cursor.record.states.iter();
        let names = |datum: &Datum| datum.read().unwrap_or_default();
        states
            .filter(|((_, it), _)| *it == Channel::States)
            .map(move |((id, _), it)| (*id, names(it)))
    }

    /// The replay's arena, from which a window loads its models and sounds.
    pub fn arena(&self) -> &LoadedArena {
        &self.arena
    }
}
