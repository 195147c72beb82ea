//! A file's nodes, as a scene.

use super::Result;
use super::clips::clips_of;
use super::document::File;
use super::lights::light_of;
use super::materials::Materials;
use super::meshes::{Part, parts_of};
use crate::models::{Character, NOTE, Role};
use crate::skinning::is_skinned;
use fyrox::core::algebra::{Matrix4, UnitQuaternion};
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::Scene;
use fyrox::scene::animation::AnimationPlayerBuilder;
use fyrox::scene::base::{BaseBuilder, Property, PropertyValue};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::surface::Surface;
use fyrox::scene::mesh::{Mesh, MeshBuilder};
use fyrox::scene::node::Node;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::scene::transform::{Transform, TransformBuilder};
use std::collections::{BTreeMap, HashSet};

/// The engine walks a scene by recursion.
const MAX_DEPTH: usize = 128;
const PLAYER: &str = "AnimationPlayer";

/// The joints of a skin, each with the matrix that takes a vertex into its frame.
type Skin = Vec<(usize, Matrix4<f32>)>;

/// Where a node of the file hangs.
#[derive(Clone, Copy)]
struct Place {
    parent: Option<usize>,
    is_mirrored: bool,
    is_shown: bool,
}

/// A scene finds the nodes of an instance by their names, so no two may share one.
struct Names(HashSet<String>);

impl Names {
    fn take(&mut self, wanted: &str) -> String {
        let numbered = (2..).map(|number| format!("{wanted} ({number})"));
        let mut names = std::iter::once(wanted.to_owned()).chain(numbered);
        let name = names.find(|name| !self.0.contains(name)).unwrap_or_default();
        self.0.insert(name.clone());
        name
    }
}

pub fn scene_of(file: &File, file_name: &str) -> Result<Scene> {
    let mut scene = Scene::new();
    let graph = &mut scene.graph;
    let root = graph.get_root();
    graph[root].set_name(file_name);
    let mut names = Names([file_name, PLAYER].map(str::to_owned).into());
    let places = places_of(file)?;
    let skins = file.document.skins().map(|it| skin_of(file, &it)).collect::<Result<Vec<_>>>()?;
    let binds: BTreeMap<_, _> = skins.iter().flatten().rev().copied().collect();

    let mut meshes = BTreeMap::new();
    let mut handles = Vec::new();
    for (node, place) in file.document.nodes().zip(&places) {
        if let Some(mesh) =
            node.mesh().filter(|it| place.is_shown && !meshes.contains_key(&it.index()))
        {
            meshes.insert(mesh.index(), parts_of(file, &mesh)?);
        }
        let name = node.name().or(node.mesh().and_then(|mesh| mesh.name()));
        let name = name.filter(|name| !name.is_empty()).unwrap_or("Node");
        let base = BaseBuilder::new()
            .with_name(names.take(name))
            .with_local_transform(transform_of(&node)?)
            .with_inv_bind_pose_transform(
                binds.get(&node.index()).copied().unwrap_or(Matrix4::identity()),
            );
        let parts = node.mesh().and_then(|mesh| meshes.get(&mesh.index()));
        handles.push(place.is_shown.then(|| graph.add_node(node_of(base, parts))));
    }

    let mut materials = Materials::new(file);
    let mut bones = Bones { skins: &skins, handles: &handles, extra: BTreeMap::new() };
    for ((node, place), &handle) in file.document.nodes().zip(&places).zip(&handles) {
        let Some(handle) = handle else { continue };
        if let Some(parent) = place.parent.and_then(|parent| handles[parent]) {
            graph.link_nodes(handle, parent);
        }
        let mut surfaces = Vec::new();
        for part in node.mesh().and_then(|mesh| meshes.get(&mesh.index())).into_iter().flatten() {
            let mut surface = Surface::new(part.data.clone());
            surface.set_material(materials.get(
                part.material,
                place.is_mirrored,
                part.palette.as_ref(),
            ));
            if let Some(skin) = node.skin() {
                let used =
                    part.joints.iter().map(|&it| bones.get(skin.index(), it, graph, &mut names));
                surface.bones.set_value_and_mark_modified(used.collect::<Result<_>>()?);
                // The engine's box round a skinned mesh does not follow its bones.
                graph[handle].set_frustum_culling(false);
            }
            surfaces.push(surface);
        }
        if let Some(mesh) = graph[handle].cast_mut::<Mesh>() {
            mesh.set_surfaces(surfaces);
        }
        if let Some(mut light) = light_of(file, node.index()) {
            light.set_name(names.take(&format!("{} lamp", graph[handle].name())));
            let light = graph.add_node(light);
            graph.link_nodes(light, handle);
        }
        if !file.json["nodes"][node.index()]["extensions"]["EXT_mesh_gpu_instancing"].is_null() {
            file.note("has GPU instances, of which only one is drawn and solid".to_owned());
        }
    }

    let clips = clips_of(file, &handles)?;
    let can_run = Role::Run.usual_among(clips.iter().map(|clip| clip.name())).is_some();
    if can_run || graph.linear_iter().any(is_skinned) {
        graph[root].add_script(Character::default());
    }
    if clips.alive_count() > 0 {
        let player = AnimationPlayerBuilder::new(BaseBuilder::new().with_name(PLAYER));
        player.with_animations(clips).build(graph);
    }
    let note = |text| Property { name: NOTE.to_owned(), value: PropertyValue::String(text) };
    graph[root].set_properties(file.notes.take().into_iter().map(note).collect());
    graph.update_hierarchical_data();
    Ok(scene)
}

fn node_of(base: BaseBuilder, parts: Option<&Vec<Part>>) -> Node {
    let Some(part) = parts.and_then(|parts| parts.first()) else {
        return PivotBuilder::new(base).build_node();
    };
    let data = part.data.data_ref();
    let shapes = data.blend_shapes_container.as_ref().map(|it| it.blend_shapes.clone());
    MeshBuilder::new(base).with_blend_shapes(shapes.unwrap_or_default()).build_node()
}

fn transform_of(node: &gltf::Node) -> Result<Transform> {
    let (place, turn, size) = node.transform().decomposed();
    if !place.iter().chain(&size).all(|part| part.is_finite()) {
        return Err(format!("the node {:?} has no finite place", node.name().unwrap_or_default()));
    }
    // A matrix that flattens its node has no rotation.
    let turn = Some(turn).filter(|turn| turn.iter().all(|part| part.is_finite()));
    let turn = turn.and_then(|turn| UnitQuaternion::try_new(turn.into(), 0.0));
    Ok(TransformBuilder::new()
        .with_local_position(place.into())
        .with_local_rotation(turn.unwrap_or_default())
        .with_local_scale(size.into())
        .build())
}

/// Fails unless the nodes make trees. Those that are only in the file's other scenes are not shown.
fn places_of(file: &File) -> Result<Vec<Place>> {
    let nodes: Vec<_> = file.document.nodes().collect();
    let mut parents = vec![None; nodes.len()];
    for node in &nodes {
        for child in node.children() {
            if parents[child.index()].replace(node.index()).is_some() {
                return Err(format!("it is damaged: node {} has two parents", child.index()));
            }
        }
    }
    let roots = |scene: gltf::Scene| scene.nodes().map(|node| node.index()).collect::<Vec<_>>();
    let shown = file.document.default_scene().or(file.document.scenes().next());
    let shown: HashSet<_> = shown.into_iter().flat_map(roots).collect();
    let listed: HashSet<_> = file.document.scenes().flat_map(roots).collect();
    let mirrors =
        |node: &usize| nodes[*node].transform().decomposed().2.iter().product::<f32>() < 0.0;
    let place = |node: usize| {
        let lineage = std::iter::successors(Some(node), |&below| parents[below]);
        let lineage: Vec<_> = lineage.take(MAX_DEPTH + 1).collect();
        if lineage.len() > MAX_DEPTH {
            return Err(format!("its nodes form a ring, or nest more than {MAX_DEPTH} deep"));
        }
        let top = &lineage[lineage.len() - 1];
        Ok(Place {
            parent: parents[node],
            is_mirrored: lineage.iter().filter(|it| mirrors(it)).count() % 2 == 1,
            is_shown: shown.contains(top) || !listed.contains(top),
        })
    };
    (0..nodes.len()).map(place).collect()
}

fn skin_of(file: &File, skin: &gltf::Skin) -> Result<Skin> {
    let binds = skin.inverse_bind_matrices().map(|it| super::accessors::read(file, &it));
    let binds: Vec<[[f32; 4]; 4]> = binds.transpose()?.unwrap_or_default();
    let binds = binds.into_iter().map(Matrix4::from).chain(std::iter::repeat(Matrix4::identity()));
    Ok(skin.joints().map(|joint| joint.index()).zip(binds).collect())
}

/// A node holds one bind matrix, so a joint that skins bind differently gets a child for each other.
struct Bones<'a> {
    skins: &'a [Skin],
    handles: &'a [Option<Handle<Node>>],
    extra: BTreeMap<(usize, usize), Handle<Node>>,
}

impl Bones<'_> {
    fn get(
        &mut self,
        skin: usize,
        joint: usize,
        graph: &mut Graph,
        names: &mut Names,
    ) -> Result<Handle<Node>> {
        let found = self.skins[skin].get(joint).and_then(|it| Some((self.handles[it.0]?, it.1)));
        let (bone, bind) = found.ok_or("it is damaged: a vertex has a bone that its skin lacks")?;
        if graph[bone].inv_bind_pose_transform() == bind {
            return Ok(bone);
        }
        Ok(*self.extra.entry((skin, joint)).or_insert_with(|| {
            let name = names.take(&format!("{}:{skin}", graph[bone].name()));
            let base = BaseBuilder::new().with_name(name).with_inv_bind_pose_transform(bind);
            let child = graph.add_node(PivotBuilder::new(base).build_node());
            graph.link_nodes(child, bone);
            child
        }))
    }
}
