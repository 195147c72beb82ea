//! The scene that is being built, and what its parts need to know of each other.

use super::notes::Notes;
use super::reading::Reading;
use crate::content::Library;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::script::ScriptTrait;
use glam::{Affine3A, Quat, Vec3};
use ringer_rules::collision::{Bounds, World, WorldBuilder};
use std::collections::{BTreeMap, BTreeSet};

/// The most characters that are taken of a title or a name.
const MAX_TEXT: usize = 80;

/// A door or a lift, on which other things may stand.
pub(super) struct Carrier {
    pub node: Handle<Node>,
    pub origin: Vec3,
    /// Its solids, where it rests.
    pub solids: World,
}

pub(super) struct Site<'a> {
    pub reading: &'a Reading<'a>,
    pub library: &'a Library,
    pub scene: Scene,
    pub notes: Notes,
    /// The solids that never move, and the hazards once they have been added.
    pub world: World,
    pub carriers: Vec<Carrier>,
    /// The names of the prefabs that have been placed.
    pub placed: BTreeSet<&'a str>,
    groups: BTreeMap<&'static str, Handle<Node>>,
    counts: BTreeMap<String, usize>,
}

/// A map's text as a scene can hold it. The engine's format has no way to write a backslash.
pub(super) fn plain(text: &str) -> String {
    let text = text.replace("\\n", " ").replace('\\', "/");
    ringer_rules::printable(text.trim()).replace('\\', "").chars().take(MAX_TEXT).collect()
}

impl<'a> Site<'a> {
    pub fn new(reading: &'a Reading<'a>, library: &'a Library, notes: Notes) -> Self {
        let mut world = WorldBuilder::default();
        let fixed = reading.things.iter().filter(|thing| !thing.row.is.moves());
        for hull in fixed.flat_map(|thing| &thing.shape.hulls) {
            world.add_hull(&reading.frame.hull(hull, Vec3::ZERO), Affine3A::IDENTITY);
        }
        let (carriers, placed, groups, counts) = Default::default();
        let (scene, world) = (Scene::new(), world.build());
        Self { reading, library, scene, notes, world, carriers, placed, groups, counts }
    }

    /// The node that holds all things of one kind.
    pub fn group(&mut self, name: &'static str) -> Handle<Node> {
        if !self.groups.contains_key(name) {
            let node = self.pivot(name, self.scene.graph.get_root(), Vec3::ZERO);
            self.groups.insert(name, node);
        }
        self.groups[name]
    }

    /// A name such as `Door 3`, by which a report can tell one from another.
    pub fn numbered(&mut self, kind: &str) -> String {
        let count = self.counts.entry(kind.to_owned()).or_default();
        *count += 1;
        format!("{kind} {count}")
    }

    pub fn attach(&mut self, node: Handle<Node>, name: &str, parent: Handle<Node>, place: Vec3) {
        self.scene.graph.link_nodes(node, parent);
        self.scene.graph[node].set_name(name);
        self.scene.graph[node].local_transform_mut().set_position(place.into());
    }

    pub fn pivot(&mut self, name: &str, parent: Handle<Node>, place: Vec3) -> Handle<Node> {
        let node = PivotBuilder::new(BaseBuilder::new()).build(&mut self.scene.graph).to_base();
        self.attach(node, name, parent, place);
        node
    }

    /// A numbered node with a script, which is not drawn.
    pub fn marker(
        &mut self,
        [group, kind]: [&'static str; 2],
        place: Vec3,
        script: impl ScriptTrait,
    ) -> Handle<Node> {
        let (group, name) = (self.group(group), self.numbered(kind));
        let node = self.pivot(&name, group, place);
        self.scene.graph[node].add_script(script);
        node
    }

    /// A marker whose scale is the size of `bounds`.
    pub fn volume(
        &mut self,
        kind: &'static str,
        bounds: Bounds,
        script: impl ScriptTrait,
    ) -> Handle<Node> {
        let node = self.marker(["Volumes", kind], bounds.centre, script);
        self.scene.graph[node].local_transform_mut().set_scale((bounds.half * 2.0).into());
        node
    }

    /// Turns a node to the left about the vertical.
    pub fn turn(&mut self, node: Handle<Node>, degrees: f64) {
        let (sine, cosine) = libm::sincosf(degrees.to_radians() as f32 / 2.0);
        let turn = Quat::from_xyzw(0.0, sine, 0.0, cosine);
        self.scene.graph[node].local_transform_mut().set_rotation(turn.into());
    }

    /// The nearest place to `feet` at which a box of this size is clear of the fixed solids. It
    /// looks a little upwards and to the sides.
    pub fn room_near(&self, feet: Vec3, radius: f32, height: f32) -> Option<Vec3> {
        let sides = [Vec3::ZERO, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
        let lifts = [0.02, 0.15, 0.3, 0.6, 1.0].map(|lift| feet + Vec3::Y * lift);
        let mut places = lifts.into_iter().flat_map(|feet| sides.map(|side| feet + side * 0.3));
        places.find(|&feet| self.world.fits(Bounds::standing_at(feet, radius, height)))
    }
}
