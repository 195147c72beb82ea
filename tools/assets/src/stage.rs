//! A scene being put together.

use crate::Output;
use crate::shape::{Point, Shape};
use fyrox::core::algebra::{UnitQuaternion, Vector3};
use fyrox::core::pool::Handle;
use fyrox::core::uuid::Uuid;
use fyrox::core::visitor::Visitor;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceResource};
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::script::ScriptTrait;
use ringer_game::content::Library;
use ringer_game::stable_ids::with_stable_ids;
use ringer_game::{Context, Result};

pub struct Stage {
    pub scene: Scene,
    pub library: Library,
    pub root: Handle<Node>,
    /// The ids of the meshes stored in the scene itself.
    embedded: Vec<Uuid>,
}

impl Stage {
    /// Builds a scene, and saves it at `path` in the data folder.
    pub fn write(
        output: &mut Output,
        path: &str,
        build: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut stage = Self::new(output)?;
        build(&mut stage)?;
        stage.save(output, path)
    }

    fn new(output: &Output) -> Result<Self> {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        Ok(Self {
            root: scene.graph.get_root(),
            scene,
            library: output.library()?,
            embedded: Vec::new(),
        })
    }

    pub fn add_script(&mut self, node: Handle<Node>, script: impl ScriptTrait) {
        self.scene.graph[node].add_script(script);
    }

    fn attach(
        &mut self,
        node: Handle<Node>,
        name: &str,
        parent: Handle<Node>,
        place: Point,
    ) -> Handle<Node> {
        self.scene.graph.link_nodes(node, parent);
        self.scene.graph[node].set_name(name);
        self.scene.graph[node].local_transform_mut().set_position(place.into());
        node
    }

    /// Turns a node to the left about the vertical.
    pub fn turn(&mut self, node: Handle<Node>, degrees: f32) {
        let rotation = UnitQuaternion::from_axis_angle(&Vector3::y_axis(), degrees.to_radians());
        self.scene.graph[node].local_transform_mut().set_rotation(rotation);
    }

    pub fn pivot(&mut self, name: &str, parent: Handle<Node>, place: Point) -> Handle<Node> {
        let node = PivotBuilder::new(BaseBuilder::new()).build(&mut self.scene.graph).to_base();
        self.attach(node, name, parent, place)
    }

    pub fn mesh(
        &mut self,
        name: &str,
        parent: Handle<Node>,
        place: Point,
        data: SurfaceResource,
        material: &str,
    ) -> Result<Handle<Node>> {
        let material = self.library.load(&format!("data/materials/{material}.material"))?;
        let surface = SurfaceBuilder::new(data).with_material(material).build();
        let node = MeshBuilder::new(BaseBuilder::new())
            .with_surfaces(vec![surface])
            .build(&mut self.scene.graph)
            .to_base();
        Ok(self.attach(node, name, parent, place))
    }

    /// A mesh in palette colours, stored in the scene itself.
    pub fn part(
        &mut self,
        name: &str,
        parent: Handle<Node>,
        place: Point,
        model: impl FnOnce(&mut Shape),
    ) -> Result<Handle<Node>> {
        let mut shape = Shape::default();
        model(&mut shape);
        let data = SurfaceResource::new_embedded(shape.into_surface());
        self.embedded.push(data.resource_uuid());
        self.mesh(name, parent, place, data, "model")
    }

    /// An instance of the prefab `data/prefabs/{prefab}.rgs`.
    pub fn instance(
        &mut self,
        prefab: &str,
        name: &str,
        parent: Handle<Node>,
        place: Point,
    ) -> Result<Handle<Node>> {
        let node = self
            .library
            .load::<Model>(&format!("data/prefabs/{prefab}.rgs"))?
            .instantiate(&mut self.scene);
        Ok(self.attach(node, name, parent, place))
    }

    fn save(mut self, output: &mut Output, path: &str) -> Result<()> {
        let mut visitor = Visitor::new();
        self.scene.save("Scene", &mut visitor).context(|| format!("cannot encode {path}"))?;
        output.write(
            path,
            with_stable_ids(&visitor.save_ascii_to_string(), path, &self.embedded).as_bytes(),
        )
    }
}
