//! The buttons that put pieces into the arena, set them down, and make them solid or not.

mod pieces;

use crate::open_scene;
use crate::widgets::{self, Widget};
use crate::workspace::GRID_M;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::Reflect;
use fyrox::graph::SceneGraph;
use fyrox::gui::grid::Column;
use fyrox::gui::message::UiMessage;
use fyrox::scene::base::{Base, ScriptRecord};
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::script::Script;
use fyroxed_base::Editor;
use fyroxed_base::command::{CommandContext, CommandGroup, CommandTrait};
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::scene::commands::GameSceneContext;
use fyroxed_base::scene::commands::graph::{AddModelCommand, MoveNodeCommand};
use glam::{Mat4, Vec3};
use pieces::Piece;
use ringer_game::check::floors;
use ringer_game::objects::Registry;
use ringer_game::scripts::{Decoration, Hazard, Zone};
use ringer_game::{Error, Result};
use ringer_rules::collision::{Bounds, World};
use std::sync::Arc;

/// Metres within which the view's middle and a floor are looked for.
const REACH_M: f32 = 300.0;
/// Metres ahead of the camera at which a piece goes if the view's middle is empty sky.
const AHEAD_M: f32 = 10.0;

pub struct Placing {
    pub section: Widget,
    registry: Arc<Registry>,
    pieces: Vec<Piece>,
    /// One for each of the pieces.
    buttons: Vec<Widget>,
    set_down: Widget,
    solid: Widget,
    notice: Widget,
}

impl Placing {
    pub fn new(editor: &mut Editor, registry: &Arc<Registry>) -> Self {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let pieces = Piece::all(registry);
        let buttons: Vec<_> =
            pieces.iter().map(|it| widgets::button(ctx, it.name, it.tip)).collect();
        let tip = "Moves the selection up out of a solid or down through the air, onto the floor.";
        let set_down = widgets::button(ctx, "Set on floor", tip);
        let tip = "Turns the selection into decoration that stops nothing, or back into a solid.";
        let solid = widgets::button(ctx, "Solid on/off", tip);
        let notice = widgets::paragraph(ctx, "", widgets::ERROR);
        ctx[notice].set_visibility(false);
        let parts = [
            widgets::table(ctx, vec![Column::stretch(); 4], &buttons),
            widgets::table(ctx, vec![Column::stretch(); 2], &[set_down, solid]),
            notice,
        ];
        let section = widgets::section(ctx, "Place in the middle of the view", &parts);
        Self { section, registry: registry.clone(), pieces, buttons, set_down, solid, notice }
    }
}

impl EditorPlugin for Placing {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let is_click = |button: &Widget| widgets::is_click(message, *button);
        let commands = match self.buttons.iter().position(is_click) {
            Some(index) => place(&self.pieces[index], editor, &self.registry),
            None if is_click(&self.set_down) => set_down(editor, &self.registry),
            None if is_click(&self.solid) => toggle_solid(editor),
            None => return,
        };
        let outcome = commands.map(|commands| editor.message_sender.do_command(commands));
        let notice = outcome.err().map(|error| error.to_string()).unwrap_or_default();
        widgets::say(editor.engine.user_interfaces.first(), self.notice, &notice, widgets::ERROR);
    }
}

fn no_scene() -> Error {
    Error::new("open an arena first")
}

fn place(piece: &Piece, editor: &mut Editor, registry: &Registry) -> Result<CommandGroup> {
    let seen = &mut open_scene::copy(editor).ok_or_else(no_scene)?.graph;
    // From above, the camera looks through the invisible fence round an arena.
    seen.linear_iter_mut().filter(|it| !it.visibility()).for_each(|it| _ = it.set_enabled(false));
    let world = floors(seen, registry);
    let (game_scene, scene) = open_scene::current(editor).ok_or_else(no_scene)?;
    let camera = &scene.graph[game_scene.camera_controller.camera];
    let floor = spot_in_view(&world, camera.global_position().into(), camera.look_vector().into());

    let (root, selected) = (game_scene.scene_content_root, open_scene::selected(editor).to_vec());
    let handle = game_scene.scene;
    let scene = &mut editor.engine.scenes[handle];
    let node = piece.build(scene, &editor.engine.resource_manager, floor, &selected)?;
    scene.graph.link_nodes(node, root);
    let name = format!("Place {}", scene.graph[node].name());
    let mut commands = CommandGroup::default().with_custom_name(name);
    commands.push(AddModelCommand::new(scene.graph.take_reserve_sub_graph(node)));
    commands.push(open_scene::selecting(node));
    Ok(commands)
}

/// The floor that the camera looks at, on the grid. If it looks at a wall: the floor before that.
fn spot_in_view(world: &World, eye: Vec3, look: Vec3) -> Vec3 {
    let look = look.normalize_or(Vec3::Z);
    let spot = match world.cast(eye, eye + look * REACH_M) {
        Some(hit) => eye + look * REACH_M * hit.fraction + ringer_rules::flat(hit.normal),
        None if (0.0..REACH_M).contains(&(-eye.y / look.y)) => eye - look * eye.y / look.y,
        None => eye + look * AHEAD_M,
    };
    let snapped = (spot / GRID_M).round() * GRID_M;
    floor_near(world, snapped.with_y(spot.y)).unwrap_or(snapped)
}

/// The top of the solid that `place` is in, or else of the one below it.
fn floor_near(world: &World, place: Vec3) -> Option<Vec3> {
    let mut above = (1..REACH_M as u32 * 4).map(|step| place + Vec3::Y * 0.25 * step as f32);
    let free = above.find(|&centre| world.fits(Bounds { centre, half: Vec3::splat(0.01) }))?;
    let depth = world.cast(free, free - Vec3::Y * REACH_M)?.fraction * REACH_M;
    Some(place.with_y(((free.y - depth) * 1000.0).round() / 1000.0 + 0.0))
}

fn selection(editor: &Editor) -> Result<Vec<Handle<Node>>> {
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

fn set_down(editor: &mut Editor, registry: &Registry) -> Result<CommandGroup> {
    let nodes = selection(editor)?;
    let graph = &mut open_scene::copy(editor).ok_or_else(no_scene)?.graph;
    nodes.iter().for_each(|&node| _ = graph[node].set_enabled(false));
    let world = floors(graph, registry);
    let mut commands = CommandGroup::default().with_custom_name("Set on floor");
    for node in nodes {
        let (base, name) = (base_of(graph, node), graph[node].name());
        let floor = floor_near(&world, base)
            .ok_or_else(|| Error::new(format!("there is no floor below {name:?}")))?;
        let to_local = Mat4::from(graph[graph[node].parent()].global_transform()).inverse();
        let old = **graph[node].local_transform().position();
        let new = Vec3::from(old) + to_local.transform_vector3(floor - base);
        commands.push(MoveNodeCommand::new(node, old, new.into()));
    }
    Ok(commands)
}

/// The point on which a node stands: a block's underside, or anything else's origin.
fn base_of(graph: &Graph, node: Handle<Node>) -> Vec3 {
    let node = &graph[node];
    let origin = Vec3::from(node.global_position());
    if node.is_mesh() {
        origin.with_y(node.local_bounding_box().transform(&node.global_transform()).min.y)
    } else if node.has_script::<Hazard>() || node.has_script::<Zone>() {
        origin - Vec3::Y * node.up_vector().y.abs() / 2.0
    } else {
        origin
    }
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

fn toggle_solid(editor: &Editor) -> Result<CommandGroup> {
    let graph = &open_scene::current(editor).ok_or_else(no_scene)?.1.graph;
    let nodes = selection(editor)?;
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

/// Gives a node these scripts in place of the ones that it has.
#[derive(Debug)]
pub struct SwapScripts {
    pub node: Handle<Node>,
    pub scripts: Vec<Script>,
}

impl CommandTrait for SwapScripts {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Change scripts".to_owned()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let base: &mut Base = &mut context.get_mut::<GameSceneContext>().scene.graph[self.node];
        let new = std::mem::replace(&mut self.scripts, base.scripts().cloned().collect());
        // The node's own methods defer a removal to the script processor, which the editor never runs.
        let mut records: Vec<ScriptRecord> = vec![ScriptRecord::default(); new.len()];
        records.iter_mut().zip(new).for_each(|(record, script)| **record = Some(script));
        base.set_field("scripts", Box::new(records), &mut |_| {});
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::resource::model::{Model, ModelResourceExtension};
    use fyrox::scene::pivot::Pivot;
    use glam::vec3;
    use ringer_game::content::{Content, Library};
    use ringer_rules::collision::WorldBuilder;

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

    #[test]
    fn a_piece_lands_on_the_floor_in_view_and_never_in_a_wall() {
        let mut world = WorldBuilder::default();
        world.add_box(vec3(-20.0, -1.0, -20.0), vec3(20.0, 0.0, 20.0));
        world.add_box(vec3(-2.0, 0.0, 4.0), vec3(2.0, 3.0, 8.0));
        let world = world.build();
        let eye = vec3(0.0, 10.0, -10.0);
        let spot = |target: Vec3| spot_in_view(&world, eye, target - eye);
        assert_eq!(spot(vec3(5.1, 0.0, 0.4)), vec3(5.0, 0.0, 0.5));
        assert_eq!(spot(vec3(0.0, 3.0, 6.0)), vec3(0.0, 3.0, 6.0));
        assert_eq!(spot(vec3(0.0, 1.5, 4.0)), vec3(0.0, 0.0, 3.0));
        assert_eq!(spot(vec3(40.0, 0.0, 0.0)), vec3(40.0, 0.0, 0.0));
        assert_eq!(floor_near(&world, vec3(0.0, 0.5, 5.0)), Some(vec3(0.0, 3.0, 5.0)));
    }
}
