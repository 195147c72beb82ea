//! Giving surfaces another material.

use super::extent::room_of;
use super::walls::{CUT, STAIRS};
use crate::scenery::{Ray, Scenery, Spot, is_block};
use fyrox::core::color::{Color, Hsv};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::material::{Material, MaterialResource};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::mesh::surface::Surface;
use fyrox::scene::node::Node;
use fyroxed_base::command::{CommandContext, CommandGroup, CommandTrait};
use fyroxed_base::scene::commands::GameSceneContext;
use ringer_game::content::{Content, Library};

/// The paths and colours of the materials that suit blocks, with the greys first.
pub fn swatches(content: &Content) -> Vec<(String, Color)> {
    let Ok(library) = Library::new(content) else { return Vec::new() };
    let swatch = |path: String| {
        let resource = library.load::<Material>(&path).ok()?;
        let material = resource.data_ref();
        let property =
            |name| material.property_group_ref("properties")?.property_ref(name)?.as_color();
        let textured = material.texture("diffuseTexture").map(|_| Color::WHITE);
        Some((path, property("colour").or(property("diffuseColor")).or(textured)?))
    };
    let paths = content.files_in("data/materials").into_iter();
    let mut all: Vec<_> = paths.filter(|it| it.ends_with(".material")).filter_map(swatch).collect();
    all.sort_by_key(|&(_, colour)| {
        let hsv = Hsv::from(colour);
        if hsv.saturation() < 25.0 { -hsv.brightness() as i32 } else { hsv.hue() as i32 + 1 }
    });
    all
}

/// The surface to paint. Gear keeps its own look.
pub fn spot_at(scenery: Scenery, ray: Ray) -> Option<Spot> {
    scenery.pick(ray, |part| part.node.is_mesh() && (part.is_solid || is_block(part.node)))
}

pub fn material_at(graph: &Graph, spot: Spot) -> Option<MaterialResource> {
    Some(graph[spot.node].cast::<Mesh>()?.surfaces().get(spot.surface)?.material().clone())
}

/// The meshes that a click repaints: a block with the other parts that were cut from it. With
/// `is_wide`, they are all of the same room or group that have its material.
pub fn meshes_at(graph: &Graph, spot: Spot, is_wide: bool) -> Vec<Handle<Node>> {
    let parent = graph[spot.node].parent();
    let is_part = [CUT, STAIRS].contains(&graph[parent].tag());
    let own = if is_part { parent } else { spot.node };
    let wide = room_of(graph, own).map_or(graph[own].parent(), |room| room.handle());
    let old = material_at(graph, spot);
    let has_it = |mesh: &Mesh| mesh.surfaces().iter().any(|it| Some(it.material()) == old.as_ref());
    let nodes = graph.traverse_iter(if is_wide { wide } else { own });
    nodes.filter(|(_, node)| node.cast::<Mesh>().is_some_and(has_it)).map(|it| it.0).collect()
}

/// None if there is nothing to change.
pub fn paint(
    graph: &Graph,
    spot: Spot,
    is_wide: bool,
    new: &MaterialResource,
) -> Option<CommandGroup> {
    let old = material_at(graph, spot).filter(|old| old != new)?;
    let mut commands = CommandGroup::default().with_custom_name("Paint");
    for node in meshes_at(graph, spot, is_wide) {
        let mut surfaces = graph[node].as_mesh().surfaces().to_vec();
        for (surface, was) in surfaces.iter_mut().zip(graph[node].as_mesh().surfaces()) {
            if *was.material() == old {
                surface.set_material(new.clone());
            }
        }
        commands.push(SwapSurfaces { node, surfaces });
    }
    Some(commands)
}

#[derive(Debug)]
struct SwapSurfaces {
    node: Handle<Node>,
    surfaces: Vec<Surface>,
}

impl CommandTrait for SwapSurfaces {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Change surfaces".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let mesh = context.get_mut::<GameSceneContext>().scene.graph[self.node].as_mesh_mut();
        self.surfaces = mesh.set_surfaces(std::mem::take(&mut self.surfaces));
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
