//! One undoable change to the arena, and the nodes that it adds.

use crate::cuboid::{Cuboid, main_axis, tidy};
use crate::scenery::placement_of;
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::{Resource, TypedResourceData};
use fyrox::core::futures::executor::block_on;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::Reflect;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::base::{Base, BaseBuilder, ScriptRecord};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{Surface, SurfaceBuilder};
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::transform::Transform;
use fyrox::script::Script;
use fyroxed_base::Editor;
use fyroxed_base::command::{CommandContext, CommandGroup, CommandTrait};
use fyroxed_base::scene::commands::graph::{AddModelCommand, SetNodeTransformCommand};
use fyroxed_base::scene::commands::{ChangeSelectionCommand, GameSceneContext};
use fyroxed_base::scene::{GameScene, Selection};
use fyroxed_base::world::selection::GraphSelection;
use glam::{Affine3A, Quat, Vec3};
use ringer_game::{Context, Error, Result};
use std::path::Path;

pub fn no_scene() -> Error {
    Error::new("open an arena first")
}

pub fn load<T: TypedResourceData>(manager: &ResourceManager, path: &str) -> Result<Resource<T>> {
    if !manager.resource_io().exists_sync(Path::new(path)) {
        return Err(Error::new(format!("there is no file {path}")));
    }
    block_on(manager.request::<T>(path)).context(|| format!("cannot load {path}"))
}

/// New nodes are built in the scene, and then handed to a command that puts them there.
pub struct Edit<'a> {
    pub scene: &'a mut Scene,
    pub root: Handle<Node>,
    pub commands: CommandGroup,
    manager: &'a ResourceManager,
}

impl<'a> Edit<'a> {
    pub fn new(editor: &'a mut Editor) -> Result<Self> {
        let controller = editor.scenes.current_scene_controller_ref();
        let game_scene = controller.downcast_ref::<GameScene>().ok_or_else(no_scene)?;
        Ok(Self {
            scene: &mut editor.engine.scenes[game_scene.scene],
            root: game_scene.scene_content_root,
            commands: CommandGroup::default(),
            manager: &editor.engine.resource_manager,
        })
    }

    /// A unit mesh of `data/meshes` in a material of `data/materials`.
    pub fn surface(&self, mesh: &str, material: &str) -> Result<Surface> {
        let data = load(self.manager, &format!("data/meshes/{mesh}.surface"))?;
        let material = load(self.manager, &format!("data/materials/{material}.material"))?;
        Ok(SurfaceBuilder::new(data).with_material(material).build())
    }

    pub fn instance(&mut self, prefab: &str) -> Result<Handle<Node>> {
        Ok(load::<Model>(self.manager, prefab)?.instantiate(self.scene))
    }

    pub fn pivot(&mut self, name: &str) -> Handle<Node> {
        PivotBuilder::new(BaseBuilder::new().with_name(name)).build(&mut self.scene.graph).to_base()
    }

    pub fn mesh(&mut self, name: &str, surface: &Surface) -> Handle<Node> {
        let mesh = MeshBuilder::new(BaseBuilder::new().with_name(name));
        mesh.with_surfaces(vec![surface.clone()]).build(&mut self.scene.graph).to_base()
    }

    /// Makes a node of unit size fill `body`, turned within it by `facing`.
    pub fn fill(&mut self, node: Handle<Node>, body: Cuboid, facing: Quat) {
        self.scene.graph[node]
            .local_transform_mut()
            .set_position(tidy(body.centre()).into())
            .set_rotation((body.turn * facing).into())
            .set_scale(tidy((facing.inverse() * body.size()).abs()).into());
    }

    /// Puts new nodes below a new one at `origin`, and leaves them where they are.
    pub fn group(
        &mut self,
        [name, tag]: [&str; 2],
        origin: Vec3,
        members: &[Handle<Node>],
    ) -> Handle<Node> {
        let group = self.pivot(name);
        let graph = &mut self.scene.graph;
        graph[group].set_tag(tag.to_owned());
        graph[group].local_transform_mut().set_position(origin.into());
        for &member in members {
            graph[member].local_transform_mut().offset((-origin).into());
            graph.link_nodes(member, group);
        }
        group
    }

    /// Hands over a new node, with all that is below it.
    pub fn add(&mut self, node: Handle<Node>, parent: Handle<Node>) {
        self.scene.graph.link_nodes(node, parent);
        self.commands.push(AddModelCommand::new(self.scene.graph.take_reserve_sub_graph(node)));
    }

    /// The command, which ends by selecting these nodes.
    pub fn finish(mut self, name: &str, selected: Vec<Handle<Node>>) -> CommandGroup {
        self.commands.push(selecting(selected));
        self.commands.with_custom_name(name)
    }
}

pub fn selecting(nodes: Vec<Handle<Node>>) -> ChangeSelectionCommand {
    ChangeSelectionCommand::new(Selection::new(GraphSelection::from_list(nodes)))
}

/// Numbered, so that the checker's findings tell them apart.
pub fn free_name(graph: &Graph, stem: &str) -> String {
    let mut names = (1..).map(|number| format!("{stem} {number}"));
    names.find(|name| graph.linear_iter().all(|node| node.name() != name)).unwrap_or_default()
}

/// Where a node was before a change. From that come its transforms for moves in the world.
#[derive(Clone)]
pub struct Before {
    pub node: Handle<Node>,
    pub transform: Transform,
    placement: Affine3A,
    to_parent: Affine3A,
}

impl Before {
    pub fn of(graph: &Graph, node: Handle<Node>) -> Self {
        let (transform, placement) =
            (graph[node].local_transform().clone(), placement_of(&graph[node]));
        let to_parent = placement_of(&graph[graph[node].parent()]).inverse();
        Self { node, transform, placement, to_parent }
    }

    pub fn origin(&self) -> Vec3 {
        self.placement.translation.into()
    }

    pub fn shifted(&self, offset: Vec3) -> Transform {
        let mut transform = self.transform.clone();
        let position =
            Vec3::from(**transform.position()) + self.to_parent.transform_vector3(offset);
        transform.set_position(tidy(position).into());
        transform
    }

    /// Moved and scaled so that what filled `from` fills `to`. The node must be square to both.
    pub fn stretched(&self, from: Cuboid, to: Cuboid) -> Transform {
        let (factors, to_frame) = (to.size() / from.size(), from.turn.inverse());
        let origin = from.turn * (to.min + (to_frame * self.origin() - from.min) * factors);
        let along = |axis| factors[main_axis(to_frame * self.placement.transform_vector3(axis))];
        let mut transform = self.shifted(origin - self.origin());
        let scale = Vec3::from(**transform.scale()) * Vec3::from(Vec3::AXES.map(along));
        transform.set_scale(tidy(scale).into());
        transform
    }

    /// Turned to the left by `angle` about the vertical through `centre`.
    pub fn turned(&self, centre: Vec3, angle: f32) -> Transform {
        let arm = self.origin() - centre;
        let mut transform = self.shifted(Quat::from_rotation_y(angle) * arm - arm);
        let up = self.to_parent.transform_vector3(Vec3::Y).normalize_or(Vec3::Y);
        let turn = Quat::from_axis_angle(up, angle * self.to_parent.matrix3.determinant().signum());
        transform.set_rotation((turn * Quat::from(**transform.rotation())).normalize().into());
        transform
    }

    pub fn becomes(&self, transform: Transform) -> SetNodeTransformCommand {
        SetNodeTransformCommand::new(self.node, self.transform.clone(), transform)
    }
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
