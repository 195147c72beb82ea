//! Finds the mistakes in an arena, for the editor's panel and for `ringer arena check`.

mod heat;
mod markers;
mod obstacle;
mod plan;
mod reach;
mod spawns;
mod storeys;
mod team;
mod wiring;
mod zones;

pub use heat::{Cell, HeatMap};
pub use spawns::UsableSpawn;
pub use storeys::Floor;

use crate::Result;
use crate::content::{Content, Kind, Library};
use crate::objects::Registry;
use crate::scripts::{ArenaSettings, SpawnPoint, Zone, enabled};
use crate::simulation::{
    Groundwork, MatchSettings, Mode, Simulation, playable_world, world_with_surface,
};
use fyrox::asset::collect_used_resources;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;
use glam::Vec3;
use markers::Destination;
use ringer_bots::Navmesh;
use ringer_rules::collision::World;
use ringer_rules::movement::MovementTuning;
use ringer_rules::{Tick, printable};
use std::fmt;
use std::path::Path;

/// How far from the origin pieces can be set down on an open surface.
const SURFACE_REACH_M: f32 = 2000.0;

/// What sort of mistake a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fault {
    /// A file that the node uses is missing or cannot be read.
    MissingResource,
    /// The game would refuse the arena, for a cause that no other sort covers.
    Unplayable,
    /// A mode or a team has too few usable spawn points.
    TooFewSpawns,
    /// The node is inside a solid.
    Buried,
    /// The node is too far above the floor, or has none below it.
    InMidAir,
    /// A player who appears there is hurt at once.
    InHazard,
    /// A teleporter has no exit at which a player can arrive.
    NoExit,
    /// A weapon spawner has nothing to offer.
    NoWeapons,
    /// A guard patrols a route that no waypoint is on.
    NoRoute,
    /// Players cannot get to the node.
    Unreachable,
    /// A place can be entered but not left.
    Trap,
    /// A mode's own check has found an error that no other sort covers.
    ModeError,
    /// It faces against the way that players are meant to go.
    FacesBackwards,
    /// It is out of reach on foot, in an arena that has a jetpack.
    NeedsJetpack,
    /// A door, a lift, a button or a trigger is connected to nothing. It is no error, since a mode
    /// may send signals too.
    Unwired,
    /// A mesh has no surface.
    EmptyMesh,
    /// A part of an imported model could not be read.
    LeftOut,
    /// Players who appear at two spawn points would see each other.
    SpawnsInSight,
    /// A mode's own check has found something that is unwise but can be played.
    ModeWarning,
    /// Bots cannot name a zone, or cannot go to it.
    Zone,
}

impl Fault {
    /// Whether it is an error. The other sorts are warnings.
    pub fn is_error(self) -> bool {
        !matches!(
            self,
            Self::NeedsJetpack
                | Self::Unwired
                | Self::EmptyMesh
                | Self::LeftOut
                | Self::SpawnsInSight
                | Self::ModeWarning
                | Self::Zone
        )
    }
}

/// One mistake in an arena.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// What sort of mistake it is.
    pub fault: Fault,
    /// The node's handle in the scene file, which is also its handle in the editor.
    pub node: Handle<Node>,
    /// The name of the node.
    pub name: String,
    /// Where the mistake is.
    pub place: Vec3,
    /// What is wrong, in words that follow the node's name.
    pub text: String,
    /// The floor that it is about, as convex patches, if it is about a pit or the like.
    pub outline: Vec<Vec<Vec3>>,
    is_about_arena: bool,
}

impl Finding {
    /// What `text` is said of: the node's name, or "The arena" if it is about the whole arena.
    pub fn subject(&self) -> &str {
        if self.is_about_arena { "The arena" } else { &self.name }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_about_arena {
            return write!(f, "{} {}", self.subject(), self.text);
        }
        let Vec3 { x, y, z } = self.place;
        write!(f, "{:?} at ({x:.1}, {y:.1}, {z:.1}) {}", printable(&self.name), self.text)
    }
}

/// What the checker learnt of an arena.
#[derive(Debug)]
#[non_exhaustive]
pub struct Survey {
    /// The mistakes, with the errors first.
    pub findings: Vec<Finding>,
    /// The routes that bots can take. It is empty if it could not be baked.
    pub navmesh: Navmesh,
    /// For each jump pad, the path of the feet of a player whom it throws.
    pub flights: Vec<Vec<Vec3>>,
    /// The size and pace of the player that the arena was checked for.
    pub movement: MovementTuning,
    /// The names of the modes that the arena is for.
    pub modes: Vec<String>,
}

impl Survey {
    /// Checks an arena, by name or by path. It fails only if the scene or the player prefab cannot
    /// be read at all.
    pub fn of(content: &Content, typed: &Path) -> Result<Self> {
        let mut content = content.clone();
        let found = content.find(Kind::ARENA, typed)?;
        let library = Library::new(&content)?;
        let graph = &library.load_scene(&found.path)?.graph;
        let registry = content.registry();
        let modes = registry.modes_in(graph);
        // Floors and reach are judged for the players of the first mode that it is for.
        let first = modes.iter().find_map(|name| registry.mode_named(name).ok());
        let mode = first.unwrap_or(MatchSettings::default().mode);
        let movement = crate::scripts::ArenaSettings::of(graph)
            .applied_to(mode.chassis().build(&library)?.size);
        let world = world_with_surface(graph, mode)
            .unwrap_or_else(|| playable_world(graph, mode, &movement));
        let (mut navmesh, bake_error) =
            match Groundwork::of(graph).bake(&content, &world, &movement) {
                Ok(navmesh) => (navmesh, None),
                Err(error) => (Navmesh::default(), Some(error)),
            };
        let starts = enabled::<SpawnPoint>(graph).map(|(node, _)| node.global_position().into());
        navmesh.set_zones(Zone::zones_in(graph), starts);
        let mut scene = Inspection {
            graph,
            world: &world,
            navmesh: &navmesh,
            movement,
            spawns: Vec::new(),
            registry,
            modes: &modes,
            destinations: Vec::new(),
            findings: Vec::new(),
        };

        scene.check_resources(&library);
        scene.spawns = scene.check_spawns();
        scene.check_markers();
        scene.check_wiring();
        scene.check_zones();
        if let Some(error) = bake_error {
            scene.report(Fault::Unplayable, scene.settings(), format!("cannot be played: {error}"));
        }
        for ArenaCheck(check) in registry.all() {
            check(&mut scene);
        }
        scene.check_reach();
        scene.check_loading(&content, typed);
        let (flights, mut findings) = (scene.flights(), scene.findings);
        findings.sort_by_key(|finding| finding.fault);
        Ok(Self { findings, navmesh, flights, movement, modes })
    }

    /// How many of the findings are errors.
    pub fn errors(&self) -> usize {
        self.findings.iter().filter(|finding| finding.fault.is_error()).count()
    }

    /// A summary such as `1 error, 2 warnings`, or `ok`.
    pub fn verdict(&self) -> String {
        let counts = [(self.errors(), "error"), (self.findings.len() - self.errors(), "warning")];
        let counts = counts.iter().filter(|(count, _)| *count > 0);
        let parts: Vec<_> = counts.map(|&(count, noun)| counted(count, noun)).collect();
        if parts.is_empty() { "ok".to_owned() } else { parts.join(", ") }
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What a piece can be set down on: the solids as the game takes them, and the modes' open surfaces.
pub fn floors(graph: &Graph, registry: &Registry) -> World {
    let mut solids = crate::scripts::fixed_solids(graph);
    for surface in registry.modes().filter_map(|mode| mode.open_surface(graph)) {
        let corner = Vec3::splat(SURFACE_REACH_M);
        let bottom = surface.level - SURFACE_REACH_M;
        solids.add_box((-corner).with_y(bottom), corner.with_y(surface.level));
    }
    solids.build()
}

struct ArenaCheck(fn(&mut Inspection));

impl Registry {
    /// Adds a check to `ringer arena check` and to the editor's panel. It runs on every arena,
    /// whichever modes that is for, so it should report only on the nodes that have its scripts.
    pub fn arena_check(self, check: fn(&mut Inspection)) -> Self {
        self.with(ArenaCheck(check))
    }
}

/// An arena that is being checked, as a check from [`Registry::arena_check`] is handed it.
pub struct Inspection<'a> {
    /// The arena's scene.
    pub graph: &'a Graph,
    /// What players stand on and run into.
    pub world: &'a World,
    /// The routes that bots can take. It is empty if it could not be baked.
    pub navmesh: &'a Navmesh,
    /// The size and pace of a player in the first mode that the arena is for.
    pub movement: MovementTuning,
    /// The spawn points that the game would use.
    pub spawns: Vec<UsableSpawn>,
    registry: &'a Registry,
    modes: &'a [String],
    destinations: Vec<Destination>,
    findings: Vec<Finding>,
}

impl<'a> Inspection<'a> {
    /// Adds a finding. It is shown as the node's name and place, followed by `text`.
    pub fn report(&mut self, fault: Fault, node: Handle<Node>, text: impl Into<String>) {
        self.report_at(fault, node, self.place(node), text.into());
    }

    fn report_at(&mut self, fault: Fault, node: Handle<Node>, place: Vec3, text: String) {
        let name = self.graph[node].name_owned();
        let is_about_arena =
            matches!(fault, Fault::Unplayable | Fault::TooFewSpawns) && node == self.settings();
        let outline = Vec::new();
        self.findings.push(Finding { fault, node, name, place, text, outline, is_about_arena });
    }

    /// Where a node is.
    pub fn place(&self, node: Handle<Node>) -> Vec3 {
        self.graph[node].global_position().into()
    }

    /// The enabled nodes that have the script `S`.
    pub fn all<S: ScriptTrait>(&self) -> impl Iterator<Item = (Handle<Node>, &'a S)> + use<'a, S> {
        let enabled = self.graph.pair_iter().filter(|(_, node)| node.is_globally_enabled());
        enabled.filter_map(|(handle, node)| Some((handle, node.try_get_script()?)))
    }

    /// The node that stands for the whole arena.
    pub fn settings(&self) -> Handle<Node> {
        self.all::<ArenaSettings>().next().map_or(self.graph.get_root(), |(node, _)| node)
    }

    /// Whether the arena is only for modes in which all players are on one side. They then never
    /// fight each other, and need not find their way back.
    fn is_cooperative(&self) -> bool {
        self.is_only_for(|mode| mode.is_cooperative())
    }

    fn is_only_for(&self, kind: impl Fn(&dyn Mode) -> bool) -> bool {
        !self.modes.is_empty()
            && self.modes.iter().all(|name| self.registry.mode_named(name).is_ok_and(&kind))
    }

    fn check_resources(&mut self, library: &Library) {
        let mut reported = Vec::new();
        for (handle, node) in self.graph.traverse_iter(self.graph.get_root()) {
            #[expect(clippy::mutable_key_type, reason = "the engine asks for this set")]
            let mut used = Default::default();
            collect_used_resources(node, &mut used);
            let mut faults: Vec<_> =
                used.iter().filter_map(|used| library.fault_of(used)).collect();
            faults.sort_by_key(ToString::to_string);
            for fault in faults {
                // Each node of a prefab's instance names the prefab.
                if !reported.contains(&(node.parent(), fault.clone())) {
                    let cause = first_line(&fault);
                    self.report(Fault::MissingResource, handle, format!("cannot load: {cause}"));
                }
                reported.push((handle, fault));
            }
            for note in crate::models::left_out_of(node) {
                self.report(Fault::LeftOut, handle, printable(&note));
            }
            let is_empty = node.cast::<Mesh>().is_some_and(|mesh| mesh.surfaces().is_empty())
                && !crate::models::has_piece(self.graph, handle);
            // One whose prefab is missing has been reported for that.
            if is_empty && reported.last().is_none_or(|(last, _)| *last != handle) {
                self.report(Fault::EmptyMesh, handle, "has no surface to see or touch");
            }
        }
    }

    /// Lets the game itself have the last word, so that an arena without errors always starts.
    fn check_loading(&mut self, content: &Content, typed: &Path) {
        for name in self.modes {
            if self.findings.iter().any(|finding| finding.fault <= Fault::TooFewSpawns) {
                return;
            }
            let started = self.registry.mode_named(name).and_then(|mode| {
                let settings =
                    MatchSettings { arena: typed.to_owned(), mode, ..Default::default() };
                Simulation::new(content, &settings, Tick::default())
            });
            if let Err(error) = started {
                let cause = first_line(&error).replace(&format!(" {}", typed.display()), "");
                self.report(
                    Fault::Unplayable,
                    self.settings(),
                    format!("fails in {name}: {cause}"),
                );
            }
        }
    }
}

/// An error's message without the lines that quote a file.
fn first_line(error: &crate::Error) -> String {
    error.to_string().lines().next().unwrap_or_default().to_owned()
}
