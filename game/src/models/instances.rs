//! Keeps a scene's instances of imported models true to their files.
//!
//! A scene stores only the name of each node of an instance, and what was changed about it. When a
//! name is gone from the file, the engine keeps an empty node, and takes that for the renamed one.

use super::markers::{has_piece, is_piece};
use super::names::stem_of;
use super::{is_imported, lineage};
use crate::skinning::surfaces;
use fyrox::asset::untyped::UntypedResource;
use fyrox::core::pool::Handle;
use fyrox::core::reflect::Reflect;
use fyrox::core::variable::mark_inheritable_properties_non_modified;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::{Model, ModelResource, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::Node;
use std::any::TypeId;
use std::collections::{HashMap, HashSet};

/// For each node of a model, the node of the scene that stands for it.
type Pairs = HashMap<Handle<Node>, Handle<Node>>;

/// Gives each instance of an imported model exactly the nodes that its file now has. A node that was
/// renamed keeps what the scene changed about it. Returns whether anything had to change.
pub fn follow_models(scene: &mut Scene) -> bool {
    let roots = scene.graph.pair_iter().filter(|(_, node)| node.is_resource_instance_root());
    let roots = roots.filter_map(|(root, node)| Some((root, node.resource().filter(is_imported)?)));
    let mut has_changed = false;
    for (root, model) in roots.collect::<Vec<_>>() {
        has_changed |= follow(&mut scene.graph, root, &model);
    }
    if has_changed {
        // Now that the names agree, the engine fills in the rest.
        scene.resolve();
        measure_again(&mut scene.graph);
    }
    has_changed
}

/// The engine keeps a node's old matrix and box when the node inherits a new place or shape.
pub fn measure_again(graph: &mut Graph) {
    for node in graph.linear_iter_mut().filter(|node| node.resource().is_some()) {
        if let Some(mesh) = node.cast_mut::<Mesh>() {
            mesh.surfaces_mut();
        }
        // Only a change has it drop the matrix, so a value is changed and changed back.
        let transform = node.local_transform_mut();
        let pivot = transform.scaling_pivot().clone();
        transform.set_scaling_pivot(pivot.add_scalar(1.0)).set_scaling_pivot(*pivot);
        transform.field_mut("scaling_pivot", &mut |field| {
            if let Some(field) = field.filter(|_| !pivot.is_modified()) {
                mark_inheritable_properties_non_modified(field, &[]);
            }
        });
    }
    graph.update_hierarchical_data();
}

fn follow(graph: &mut Graph, root: Handle<Node>, resource: &ModelResource) -> bool {
    let model = resource.data_ref();
    let file = &model.get_scene().graph;
    let members = members_of(graph, root, resource);
    let mut pairs = pair_up(graph, &members, file);
    let kept: HashSet<_> = pairs.values().copied().collect();
    let surplus: Vec<_> = members.into_iter().filter(|member| !kept.contains(member)).collect();
    pairs.insert(file.get_root(), root);

    let mut has_changed = !surplus.is_empty();
    // Parents come before their children.
    for (original, theirs) in file.traverse_iter(file.get_root()).skip(1) {
        let parent = pairs[&theirs.parent()];
        let node = *pairs.entry(original).or_insert_with(|| {
            has_changed = true;
            copy_alone(graph, resource, &model, original)
        });
        if graph[node].name() != theirs.name() {
            graph[node].set_name(theirs.name());
            has_changed = true;
        }
        let was_moved = graph[node].local_transform().position().is_modified();
        let is_astray = graph[node].parent() != parent
            && (!was_moved || surplus.contains(&graph[node].parent()));
        if is_astray && lineage(graph, parent).all(|above| above.handle() != node) {
            graph.link_nodes(node, parent);
            has_changed = true;
        }
        has_changed |= follow_surfaces(&mut graph[node], theirs);
    }
    for &node in &surplus {
        for child in graph[node].children().to_vec() {
            if !surplus.contains(&child) && !is_piece(&graph[child]) {
                graph.link_nodes_keep_global_transform(child, root);
            }
        }
    }
    for node in surplus {
        if graph.is_valid_handle(node) {
            graph.remove_node(node);
        }
    }
    has_changed
}

/// The nodes below `root` that came with it from the model.
fn members_of(graph: &Graph, root: Handle<Node>, model: &ModelResource) -> Vec<Handle<Node>> {
    let (mut pending, mut members, mut seen) = (vec![root], Vec::new(), HashSet::from([root]));
    while let Some(parent) = pending.pop() {
        for &child in graph[parent].children() {
            let node = graph.try_get_node(child).ok().filter(|it| !it.is_resource_instance_root());
            if let Some(node) = node.filter(|_| seen.insert(child)) {
                pending.push(child);
                members.extend((node.resource().as_ref() == Some(model)).then_some(child));
            }
        }
    }
    members
}

fn pair_up(graph: &Graph, members: &[Handle<Node>], file: &Graph) -> Pairs {
    let originals = || file.pair_iter().filter(|(handle, _)| *handle != file.get_root());
    let by_name: HashMap<_, _> = originals().map(|(handle, node)| (node.name(), handle)).collect();
    let (mut pairs, mut copies, mut strays) = (Pairs::new(), Vec::new(), Vec::new());
    for &member in members {
        match by_name.get(graph[member].name()) {
            // The engine has just copied it from the file, so a stored node may be the same one.
            Some(&original) if file[original].instance_id() == graph[member].instance_id() => {
                copies.push((original, member));
            }
            Some(&original) if !pairs.contains_key(&original) => _ = pairs.insert(original, member),
            _ => strays.push(member),
        }
    }
    let could_be = |stray: Handle<Node>, theirs: &Node| {
        let means_the_same = stem_of(graph[stray].name()) == stem_of(theirs.name());
        graph[stray].is_mesh() == theirs.is_mesh() && (means_the_same || !has_piece(graph, stray))
    };
    // A renamed node has its old place in the file, or else is the only one that is left over.
    strays.retain(|&stray| {
        let original = graph[stray].original_handle_in_resource();
        let is_free = original != file.get_root() && !pairs.contains_key(&original);
        let is_same = is_free && file.try_get_node(original).is_ok_and(|it| could_be(stray, it));
        pairs.extend(is_same.then_some((original, stray)));
        !is_same
    });
    let unpaired: Vec<_> = originals().filter(|(handle, _)| !pairs.contains_key(handle)).collect();
    if let (&[stray], &[(original, theirs)]) = (&strays[..], &unpaired[..])
        && could_be(stray, theirs)
    {
        pairs.insert(original, stray);
    }
    for (original, copy) in copies {
        pairs.entry(original).or_insert(copy);
    }
    pairs
}

fn copy_alone(
    graph: &mut Graph,
    resource: &ModelResource,
    model: &Model,
    original: Handle<Node>,
) -> Handle<Node> {
    let (copy, _) =
        ModelResource::instantiate_from(resource.clone(), model, original, graph, &mut |_, _| {});
    for child in graph[copy].children().to_vec() {
        graph.remove_node(child);
    }
    copy
}

/// A mesh that was given another material inherits its shape only while it has as many surfaces as
/// the file's. Returns whether they had to be replaced.
fn follow_surfaces(node: &mut Node, theirs: &Node) -> bool {
    let Some(mesh) = node.cast_mut::<Mesh>() else { return false };
    let count = mesh.surfaces().len();
    if count == 0 || count == surfaces(theirs).len() {
        return false;
    }
    let mut fresh = surfaces(theirs).to_vec();
    mark_inheritable_properties_non_modified(&mut fresh, &[TypeId::of::<UntypedResource>()]);
    mesh.set_surfaces(fresh);
    true
}
