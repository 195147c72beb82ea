//! What can be done to the selected things: setting down, turning, duplicating and making solid.

use super::edit::{Before, Edit, SwapScripts, free_name, no_scene};
use super::extent::{base_of, box_of, outline_of};
use super::fitting::floor_near;
use super::pieces::{next_stop, set_stop};
use crate::cuboid::{Cuboid, GRID, snapped};
use crate::open_scene;
use crate::scenery::{is_map_world, lineage};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::script::Script;
use fyroxed_base::Editor;
use fyroxed_base::command::CommandGroup;
use glam::Vec3;
use ringer_game::check::floors;
use ringer_game::objects::Registry;
use ringer_game::scripts::{ArenaSettings, Decoration};
use ringer_game::{Error, Result};
use std::f32::consts::FRAC_PI_2;

/// The selected nodes, without those that lie below another of them.
pub fn roots(editor: &Editor) -> Result<Vec<Handle<Node>>> {
    let (game_scene, scene) = open_scene::current(editor).ok_or_else(no_scene)?;
    let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
    let mut nodes = selection.map(|it| it.root_nodes(&scene.graph)).unwrap_or_default();
    nodes.retain(|&node| node != game_scene.scene_content_root);
    if nodes.is_empty() {
        Err(Error::new("select something in the arena first"))
    } else {
        Ok(nodes)
    }
}

/// Fails for the brushes of an imported map, which would leave its pieces behind.
pub fn check_movable(graph: &Graph, nodes: &[Handle<Node>]) -> Result<()> {
    // The children of that node draw its sky, its glass and its water.
    let is_brushwork = |&node: &Handle<Node>| {
        is_map_world(&graph[node])
            || graph[node].is_mesh() && lineage(graph, node).any(is_map_world)
    };
    if nodes.iter().any(is_brushwork) {
        return Err(Error::new(
            "an imported map stays in place; change its brushes in TrenchBroom",
        ));
    }
    Ok(())
}

pub fn set_down(editor: &mut Editor, registry: &Registry) -> Result<CommandGroup> {
    let nodes = roots(editor)?;
    let graph = &mut open_scene::copy(editor).ok_or_else(no_scene)?.graph;
    check_movable(graph, &nodes)?;
    nodes.iter().for_each(|&node| _ = graph[node].set_enabled(false));
    let world = floors(graph, registry);
    let mut commands = CommandGroup::default().with_custom_name("Set on floor");
    for node in nodes {
        let (base, name) = (base_of(graph, node), graph[node].name());
        let floor = floor_near(&world, base)
            .ok_or_else(|| Error::new(format!("there is no floor below {name:?}")))?;
        let before = Before::of(graph, node);
        commands.push(before.becomes(before.shifted(floor - base)));
    }
    Ok(commands)
}

/// Selects the node that holds the arena's title and modes.
pub fn settings(editor: &Editor) -> Result<CommandGroup> {
    let graph = &open_scene::current(editor).ok_or_else(no_scene)?.1.graph;
    let node = graph.pair_iter().find(|(_, node)| node.has_script::<ArenaSettings>());
    let (node, _) = node.ok_or_else(|| Error::new("no node has the script ArenaSettings"))?;
    let mut commands = CommandGroup::default().with_custom_name("Select the settings");
    commands.push(open_scene::selecting(node));
    Ok(commands)
}

fn outline_of_all(graph: &Graph, nodes: &[Handle<Node>]) -> Cuboid {
    nodes.iter().map(|&node| outline_of(graph, node)).reduce(Cuboid::union).unwrap_or(Cuboid::UNIT)
}

/// The point on which several things stand together.
fn base_of_all(graph: &Graph, nodes: &[Handle<Node>]) -> Vec3 {
    let lowest = nodes.iter().map(|&node| base_of(graph, node).y).fold(f32::INFINITY, f32::min);
    match nodes {
        [node] => base_of(graph, *node),
        _ => outline_of_all(graph, nodes).base().with_y(lowest),
    }
}

/// A quarter turn to the left, which leaves on the grid what was on it.
pub fn turn(editor: &Editor) -> Result<CommandGroup> {
    let (nodes, (_, scene)) = (roots(editor)?, open_scene::current(editor).ok_or_else(no_scene)?);
    check_movable(&scene.graph, &nodes)?;
    let middle = base_of_all(&scene.graph, &nodes);
    let is_marker = nodes.len() == 1 && box_of(&scene.graph, nodes[0]).is_none();
    let centre = if is_marker { middle } else { snapped(middle) };
    let mut commands = CommandGroup::default().with_custom_name("Turn");
    for before in nodes.into_iter().map(|node| Before::of(&scene.graph, node)) {
        commands.push(before.becomes(before.turned(centre, FRAC_PI_2)));
    }
    Ok(commands)
}

/// Copies the selection to stand on `place`, or else beside itself.
pub fn duplicate(editor: &mut Editor, place: Option<Vec3>) -> Result<CommandGroup> {
    let nodes = roots(editor)?;
    let mut edit = Edit::new(editor)?;
    let graph = &mut edit.scene.graph;
    let offset = match place.map(|place| place - base_of_all(graph, &nodes)) {
        Some(way) => snapped(way).with_y(way.y),
        None => Vec3::X * (outline_of_all(graph, &nodes).size() / GRID - 0.01).ceil() * GRID,
    };
    let mut copies = Vec::new();
    for &node in &nodes {
        // The engine's copy within one graph repeats every node that has children of its own.
        let copy = |from: &Graph, node, to: &mut Graph| {
            from.copy_node(node, to, false, &mut |_, _| true, &mut |_, _| {}, &mut |_, _, _| {}).0
        };
        let mut spare = Graph::new();
        let stop = next_stop(graph, &[node]);
        let new = copy(graph, node, &mut spare);
        let new = copy(&spare, new, graph);
        let name = graph[node].name();
        let stem = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
        let name = free_name(graph, stem.map_or(name, |(stem, _)| stem));
        *graph[new].local_transform_mut() = Before::of(graph, node).shifted(offset);
        graph[new].set_name(name);
        set_stop(&mut graph[new], stop);
        copies.push((new, graph[node].parent()));
    }
    copies.iter().for_each(|&(copy, parent)| edit.add(copy, parent));
    Ok(edit.finish("Duplicate", copies.into_iter().map(|(copy, _)| copy).collect()))
}

/// Fails if a `Decoration` more or less on `node` would do nothing, or harm.
fn check_toggle(graph: &Graph, node: Handle<Node>) -> Result<()> {
    let (node, name) = (&graph[node], graph[node].name());
    if let Some(group) = open_scene::decoration_over(graph, node.parent()) {
        return Err(Error::new(format!("{name:?} is decoration because {:?} is", group.name())));
    }
    // A node stops inheriting its prefab's scripts, with their values, once their number differs.
    if node.resource().is_some() && node.scripts().any(|it| it.cast::<Decoration>().is_none()) {
        return Err(Error::new(format!(
            "{name:?} has its scripts from a prefab; select the meshes below it, or change the prefab"
        )));
    }
    Ok(())
}

pub fn toggle_solid(editor: &Editor) -> Result<CommandGroup> {
    let graph = &open_scene::current(editor).ok_or_else(no_scene)?.1.graph;
    let nodes = roots(editor)?;
    nodes.iter().try_for_each(|&node| check_toggle(graph, node))?;
    let is_solid = nodes.iter().any(|&node| !graph[node].has_script::<Decoration>());
    let name = if is_solid { "Make decoration" } else { "Make solid" };
    let mut commands = CommandGroup::default().with_custom_name(name);
    for node in nodes {
        let others = graph[node].scripts().filter(|script| script.cast::<Decoration>().is_none());
        let mark = is_solid.then(|| Script::new(Decoration::default()));
        commands.push(SwapScripts { node, scripts: others.cloned().chain(mark).collect() });
    }
    Ok(commands)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenery::tests::add_block;
    use fyrox::resource::model::{Model, ModelResourceExtension};
    use fyrox::scene::pivot::Pivot;
    use ringer_game::content::{Content, Library};
    use ringer_game::scripts::{Brushes, Door};

    #[test]
    fn the_brushes_of_a_map_cannot_be_moved_but_its_doors_can() {
        let mut graph = Graph::new();
        let [world, glass, door, block] = [(); 4].map(|()| add_block(&mut graph, Cuboid::UNIT));
        graph.link_nodes(glass, world);
        graph[world].add_script(Brushes::default());
        graph[door].add_script(Brushes::default());
        graph[door].add_script(Door::default());
        assert_eq!(check_movable(&graph, &[door, block]), Ok(()));
        for node in [world, glass] {
            let refusal = check_movable(&graph, &[block, node]).unwrap_err();
            assert!(refusal.to_string().contains("TrenchBroom"));
        }
    }

    #[test]
    fn solidity_is_not_toggled_where_it_would_cost_a_prefabs_values_or_do_nothing() {
        let library =
            Library::new(&Content::open(None, ringer_modes::registry()).unwrap()).unwrap();
        let mut scene = fyrox::scene::Scene::new();
        let prefab = library.load::<Model>("data/prefabs/jetpack.rgs").unwrap();
        let jetpack = prefab.instantiate(&mut scene);
        let graph = &mut scene.graph;
        let [block, group] = [(); 2].map(|()| graph.add_node(Node::new(Pivot::default())));
        let refusal = |graph: &Graph, node| check_toggle(graph, node).unwrap_err().to_string();
        assert!(refusal(graph, jetpack).contains("from a prefab"));
        graph[group].add_script(Decoration::default());
        assert_eq!([block, group].map(|node| check_toggle(graph, node)), [Ok(()), Ok(())]);
        graph.link_nodes(block, group);
        assert!(refusal(graph, block).contains("is decoration because"));
    }
}
