//! A mesh's triangles, in the form that the engine draws.

use super::Result;
use super::accessors::{indices, vectors};
use super::document::File;
use super::materials::{Look, palette_of, to_srgb};
use fyrox::core::algebra::{Vector3, Vector4};
use fyrox::core::math::TriangleDefinition;
use fyrox::material::shader::ShaderDefinition;
use fyrox::resource::texture::TextureResource;
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::{
    BlendShapesContainer, InputBlendShapeData, SurfaceData, SurfaceResource,
};
use fyrox::scene::mesh::vertex::{AnimatedVertex, StaticVertex};
use glam::{Vec2, Vec3, Vec4};
use gltf::accessor::Dimensions;
use gltf::mesh::Mode;
use gltf::{Accessor, Primitive, Semantic};
use half::f16;

/// The triangles of a mesh that share a material.
#[derive(Clone)]
pub struct Part {
    pub data: SurfaceResource,
    pub material: Option<usize>,
    /// The colours of its vertices, if they are painted and it has no texture.
    pub palette: Option<TextureResource>,
    /// The places in a skin of the joints that move it.
    pub joints: Vec<usize>,
}

pub fn parts_of(file: &File, mesh: &gltf::Mesh) -> Result<Vec<Part>> {
    let name = mesh.name().map_or(mesh.index().to_string(), |name| format!("{name:?}"));
    let mut parts = Vec::new();
    for primitive in mesh.primitives() {
        let part = part_of(file, mesh, &primitive);
        parts.extend(part.map_err(|cause| format!("{cause}, in the mesh {name}"))?);
    }
    Ok(parts)
}

fn faces_of(file: &File, primitive: &Primitive, count: usize) -> Result<Vec<[u32; 3]>> {
    let corners = match primitive.indices() {
        Some(accessor) => indices(file, &accessor)?,
        None => (0..count as u32).collect(),
    };
    if corners.iter().any(|&corner| corner as usize >= count) {
        return Err("a triangle has a corner that does not exist".to_owned());
    }
    let threes = corners.windows(3).enumerate();
    Ok(match primitive.mode() {
        Mode::Triangles => corners.as_chunks().0.to_vec(),
        Mode::TriangleStrip => {
            threes.map(|(n, it)| [it[0], it[1 + n % 2], it[2 - n % 2]]).collect()
        }
        Mode::TriangleFan => corners.windows(3).map(|it| [it[1], it[2], corners[0]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => {
            file.note("has lines or points, which are neither drawn nor solid".to_owned());
            Vec::new()
        }
    })
}

fn part_of(file: &File, mesh: &gltf::Mesh, primitive: &Primitive) -> Result<Option<Part>> {
    let Some(places) = primitive.get(&Semantic::Positions) else { return Ok(None) };
    let places: Vec<[f32; 3]> = vectors(file, &places)?;
    if !places.as_flattened().iter().all(|part| part.is_finite()) {
        return Err("a vertex has no finite position".to_owned());
    }
    let mut faces = faces_of(file, primitive, places.len())?;
    if faces.is_empty() {
        return Ok(None);
    }
    let attribute = |name| primitive.get(&name).filter(|it| it.count() >= places.len());
    let material = primitive.material().index();
    let look = Look::of(file, material);
    let (set, mapping) = look.mapping();
    let normals = attribute(Semantic::Normals).map(|it| vectors::<3>(file, &it)).transpose()?;
    let uvs = attribute(Semantic::TexCoords(set)).map(|it| vectors::<2>(file, &it)).transpose()?;
    let colours = attribute(Semantic::Colors(0)).filter(|_| !look.has_texture());
    let colours = colours.map(|it| face_colours(file, &it, &faces)).transpose()?;
    let (palette, swatches) = colours.map(|colours| palette_of(&colours)).unwrap_or_default();

    // For each vertex that is drawn, the file's. A face with a normal or a colour of its own shares none.
    let mut sources: Vec<usize> = (0..places.len()).collect();
    if normals.is_none() || palette.is_some() {
        sources = faces.as_flattened().iter().map(|&corner| corner as usize).collect();
        faces = (0..faces.len() as u32).map(|face| [0, 1, 2].map(|it| face * 3 + it)).collect();
    }
    let vertex = |(drawn, &source): (usize, &usize)| {
        let normal = normals.as_ref().map(|normals| Vec3::from(normals[source]));
        let normal = normal.unwrap_or_else(|| {
            let [a, b, c] = faces[drawn / 3].map(|it| Vec3::from(places[sources[it as usize]]));
            (b - a).cross(c - a)
        });
        let normal = normal.normalize_or(Vec3::Y);
        let own =
            uvs.as_ref().map_or(Vec2::ZERO, |uvs| mapping.transform_point2(uvs[source].into()));
        StaticVertex {
            position: places[source].into(),
            tex_coord: swatches.get(drawn / 3).copied().unwrap_or(own).to_array().into(),
            normal: normal.into(),
            tangent: Vector4::from(normal.any_orthonormal_vector().extend(1.0).to_array()),
        }
    };
    let vertices: Vec<_> = sources.iter().enumerate().map(vertex).collect();

    let mut joints = Vec::new();
    let buffer = match attribute(Semantic::Joints(0)).zip(attribute(Semantic::Weights(0))) {
        None => VertexBuffer::new(vertices.len(), vertices),
        Some((bones, weights)) => {
            let (bones, weights) = (vectors::<4>(file, &bones)?, vectors::<4>(file, &weights)?);
            let skinned = vertices.iter().zip(&sources);
            let skinned = skinned.map(|(it, &at)| bound(it, bones[at], weights[at], &mut joints));
            VertexBuffer::new(vertices.len(), skinned.collect())
        }
    };
    let most = ShaderDefinition::MAX_BONE_MATRICES;
    if joints.len() > most {
        return Err(format!("more than {most} bones move one material's triangles"));
    }
    let buffer = buffer.map_err(|error| error.to_string())?;
    let shapes = shapes_of(file, mesh, primitive, &sources)?;
    let shapes = (!shapes.is_empty()).then(|| BlendShapesContainer::from_lists(&buffer, &shapes));
    let faces = TriangleBuffer::new(faces.into_iter().map(TriangleDefinition).collect());
    let mut data = SurfaceData::new(buffer, faces);
    data.blend_shapes_container = shapes;
    Ok(Some(Part { data: SurfaceResource::new_embedded(data), material, palette, joints }))
}

/// Binds a vertex to its bones. A rig may have more bones than a shader can hold, so `joints` lists
/// only those that are used.
fn bound(
    vertex: &StaticVertex,
    bones: [f32; 4],
    weights: [f32; 4],
    joints: &mut Vec<usize>,
) -> AnimatedVertex {
    let weights = Vec4::from(weights).max(Vec4::ZERO);
    let weights = Some(weights / weights.element_sum()).filter(|it| it.is_finite());
    let bone_weights = weights.unwrap_or(Vec4::X).to_array();
    let mut bone_indices = [0; 4];
    for slot in (0..4).filter(|&slot| bone_weights[slot] > 0.0) {
        let joint = bones[slot] as usize;
        let place = joints.iter().position(|&known| known == joint).unwrap_or(joints.len());
        if place == joints.len() && place <= ShaderDefinition::MAX_BONE_MATRICES {
            joints.push(joint);
        }
        bone_indices[slot] = place as u8;
    }
    let &StaticVertex { position, tex_coord, normal, tangent } = vertex;
    AnimatedVertex { position, tex_coord, normal, tangent, bone_weights, bone_indices }
}

/// The mean colour of each face's corners.
fn face_colours(file: &File, accessor: &Accessor, faces: &[[u32; 3]]) -> Result<Vec<[u8; 3]>> {
    let colours: Vec<Vec3> = match accessor.dimensions() {
        Dimensions::Vec3 => vectors::<3>(file, accessor)?.into_iter().map(Vec3::from).collect(),
        _ => vectors::<4>(file, accessor)?.iter().map(|it| Vec3::from_slice(it)).collect(),
    };
    let mean = |face: &[u32; 3]| face.iter().map(|&it| colours[it as usize]).sum::<Vec3>() / 3.0;
    Ok(faces.iter().map(|face| to_srgb(mean(face).to_array())).collect())
}

/// The shapes that it can blend towards. A mesh with none is the usual case.
fn shapes_of(
    file: &File,
    mesh: &gltf::Mesh,
    primitive: &Primitive,
    sources: &[usize],
) -> Result<Vec<InputBlendShapeData>> {
    let shifts = |accessor: Option<Accessor>| -> Result<_> {
        let shifts = accessor.map(|it| vectors::<3>(file, &it)).transpose()?.unwrap_or_default();
        let moved = (0..).zip(sources).filter_map(|(drawn, &source)| {
            let shift = shifts.get(source).filter(|shift| **shift != [0.0; 3])?;
            Some((drawn, Vector3::from(shift.map(f16::from_f32))))
        });
        Ok(moved.collect())
    };
    let names = &file.json["meshes"][mesh.index()]["extras"]["targetNames"];
    let targets =
        primitive.morph_targets().take(4 * ShaderDefinition::MAX_BLEND_SHAPE_WEIGHT_GROUPS);
    let shapes = targets.enumerate().map(|(index, target)| {
        let weight = mesh.weights().and_then(|weights| weights.get(index));
        Ok(InputBlendShapeData {
            default_weight: weight.map_or(0.0, |weight| weight * 100.0),
            name: names[index].as_str().map_or(index.to_string(), str::to_owned),
            positions: shifts(target.positions())?,
            normals: shifts(target.normals())?,
            tangents: Default::default(),
        })
    });
    shapes.collect()
}
