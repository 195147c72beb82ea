//! Hides roofs and upper floors while the arena is edited. The scene itself is not changed.

use crate::cuboid::{Cuboid, TOUCH_M};
use crate::open_scene;
use crate::scenery::{Scenery, is_map_world, world_bounds};
use fyrox::core::pool::Handle;
use fyrox::core::reflect::Reflect;
use fyrox::core::uuid::Uuid;
use fyrox::engine::ApplicationLoopController;
use fyrox::scene::base::Base;
use fyrox::scene::node::Node;
use fyroxed_base::Editor;
use fyroxed_base::plugin::EditorPlugin;
use ringer_game::scripts::Brushes;
use ringer_game::{Error, Result};
use std::cell::Cell;
use std::collections::BTreeMap;

/// A roof is at least this wide and long, and this far above the roof or the ground below it.
const ROOF_M: f32 = 2.0;

#[derive(Default)]
pub struct Cutaway {
    /// The height for each scene that has had one. It is infinite once all is shown again.
    heights: BTreeMap<Uuid, f32>,
}

/// The current arena, with the height above which it is hidden.
pub fn scenery(editor: &Editor) -> Option<Scenery<'_>> {
    let cutaway = editor.plugins.try_get::<Cutaway>();
    let cut = cutaway.and_then(|it| it.heights.get(&editor.scenes.current_scene_entry_ref().id));
    scenery_below(editor, cut.copied().unwrap_or(f32::INFINITY))
}

fn scenery_below(editor: &Editor, cut: f32) -> Option<Scenery<'_>> {
    let (game_scene, scene) = open_scene::current(editor)?;
    Some(Scenery { graph: &scene.graph, root: game_scene.scene_content_root, cut })
}

/// Hides what lies wholly above `height`.
pub fn cut_at(editor: &mut Editor, height: f32) {
    let scene = editor.scenes.current_scene_entry_ref().id;
    editor.plugins.get_mut::<Cutaway>().heights.insert(scene, height);
}

/// Shows one more floor, or one fewer.
pub fn step(editor: &mut Editor, is_up: bool) -> Result<()> {
    let Some(scenery) = scenery(editor) else { return Ok(()) };
    let height = if is_up { roof_over_cut(scenery) } else { roof_under_cut(scenery)? };
    cut_at(editor, height);
    Ok(())
}

fn roof_over_cut(scenery: Scenery) -> f32 {
    roofs(scenery).into_iter().find(|&roof| roof > scenery.cut + TOUCH_M).unwrap_or(f32::INFINITY)
}

fn roof_under_cut(scenery: Scenery) -> Result<f32> {
    let roof = roofs(scenery).into_iter().rfind(|&roof| roof < scenery.cut - TOUCH_M);
    roof.ok_or_else(|| match scenery.parts().iter().any(|part| is_map_world(part.node)) {
        true => {
            Error::new("an imported map is one mesh, so its roofs cannot be hidden; fly inside")
        }
        false => Error::new("there is no roof left to hide"),
    })
}

/// Shows as many more floors as it takes to see what stands at `height`.
pub fn reveal(editor: &mut Editor, height: f32) {
    if scenery(editor).is_some_and(|it| height > it.cut - TOUCH_M) {
        uncover(editor, height);
    }
}

/// Hides the first roof over `height`, and all above it.
pub fn uncover(editor: &mut Editor, height: f32) {
    if let Some(scenery) = scenery(editor) {
        let roof = roofs(scenery).into_iter().find(|&roof| roof > height + TOUCH_M);
        cut_at(editor, roof.unwrap_or(f32::INFINITY));
    }
}

/// The floors and roofs that are in view while some are hidden. They cover what is below them.
pub fn covers(scenery: Scenery) -> Vec<Cuboid> {
    let parts = if scenery.cut.is_finite() { scenery.parts() } else { Vec::new() };
    let boxes = parts.into_iter().filter(|it| it.is_solid).filter_map(|it| world_bounds(it.node));
    boxes.filter(|it| is_slab(it) && it.min.y < scenery.cut - TOUCH_M).collect()
}

fn is_slab(body: &Cuboid) -> bool {
    body.size().x.min(body.size().z) >= ROOF_M.max(body.size().y)
}

/// The heights of the undersides of roofs and upper floors, lowest first.
fn roofs(scenery: Scenery) -> Vec<f32> {
    let solids: Vec<_> = scenery.parts().into_iter().filter(|part| part.is_solid).collect();
    let boxes: Vec<_> = solids.iter().filter_map(|part| world_bounds(part.node)).collect();
    // An imported map's roofs cannot be hidden, and its flat lifts and doors are no roofs.
    let own = solids.iter().filter(|part| !part.node.has_script::<Brushes>());
    let slabs = own.filter_map(|part| world_bounds(part.node)).filter(is_slab);
    let mut undersides: Vec<f32> = slabs.map(|it| it.min.y).collect();
    undersides.sort_by(f32::total_cmp);
    let mut below = boxes.iter().map(|it| it.max.y).fold(f32::INFINITY, f32::min);
    undersides.retain(|&underside| {
        let is_roof = underside >= below + ROOF_M;
        below = if is_roof { underside } else { below };
        is_roof
    });
    undersides
}

impl EditorPlugin for Cutaway {
    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let id = editor.scenes.current_scene_entry_ref().id;
        let Some(scenery) = self.heights.get(&id).and_then(|&cut| scenery_below(editor, cut))
        else {
            return;
        };
        let meshes = scenery.parts().into_iter().map(|part| part.node).filter(|it| it.is_mesh());
        let wrong = meshes.filter(|node| node.global_visibility() == scenery.hides(node));
        let changes: Vec<(Handle<Node>, bool)> =
            wrong.map(|node| (node.handle(), !node.global_visibility())).collect();
        let Some(graph) = open_scene::graph_mut(editor) else { return };
        // The renderer and the stock picking go by this derived flag, which is never saved.
        for (node, is_shown) in changes {
            let base: &mut Base = &mut graph[node];
            base.set_field("global_visibility", Box::new(Cell::new(is_shown)), &mut |_| {});
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenery::tests::{add_block, whole};
    use fyrox::scene::graph::Graph;
    use glam::vec3;

    #[test]
    fn floor_down_hides_a_roof_or_says_why_it_cannot() {
        let mut graph = Graph::new();
        let [floor, roof] = [0.0, 4.5].map(|top| {
            add_block(&mut graph, Cuboid::between(vec3(0.0, top - 0.5, 0.0), vec3(9.0, top, 9.0)))
        });
        assert_eq!(roof_under_cut(whole(&graph)), Ok(4.0));
        let refusal = |scenery| roof_under_cut(scenery).unwrap_err().to_string();
        assert!(refusal(Scenery { cut: 4.0, ..whole(&graph) }).contains("no roof left"));
        for node in [floor, roof] {
            graph[node].add_script(Brushes::default());
        }
        assert!(roof_under_cut(whole(&graph)).unwrap_err().to_string().contains("imported map"));
    }
}
