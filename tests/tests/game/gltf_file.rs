//! Small glTF files, made to order.

use glam::Vec3;
use ringer_rig::yard::DataCopy;
use serde_json::{Value, json};

/// The corners of each face of a cube, anticlockwise from outside, by the bits of their numbers.
const FACES: [[u8; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/// The corners of the triangles of a box.
pub fn box_corners(middle: Vec3, size: Vec3) -> Vec<[f32; 3]> {
    let corner = |bits: u8| {
        middle + size * (Vec3::from([1, 2, 4].map(|it| f32::from(bits & it != 0))) - 0.5)
    };
    FACES.iter().flat_map(|face| [0, 1, 2, 0, 2, 3].map(|it| corner(face[it]).to_array())).collect()
}

#[derive(Clone)]
pub struct GltfFile {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl GltfFile {
    pub fn new() -> Self {
        Self { json: json!({"asset": {"version": "2.0"}}), buffer: Vec::new() }
    }

    /// Adds to one of the file's lists, and gives the place there.
    pub fn add(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([]));
        let list = list.as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn accessor(&mut self, bytes: &[u8], component: u32, shape: &str, count: usize) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        let view = self.add("bufferViews", view);
        self.buffer.extend(bytes);
        self.add(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count}),
        )
    }

    pub fn floats<const N: usize>(&mut self, items: &[[f32; N]]) -> usize {
        let bytes: Vec<_> = items.as_flattened().iter().flat_map(|it| it.to_le_bytes()).collect();
        let shape = match N {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{N}"),
        };
        self.accessor(&bytes, 5126, &shape, items.len())
    }

    /// A mesh with no material, normals or indices.
    pub fn block(&mut self, middle: Vec3, size: Vec3) -> usize {
        let places = self.floats(&box_corners(middle, size));
        self.add("meshes", json!({"primitives": [{"attributes": {"POSITION": places}}]}))
    }

    /// A node with a block of 2 m square that stands on the ground at `x`.
    pub fn pillar(&mut self, name: &str, x: f32, height: f32) -> usize {
        let mesh = self.block(Vec3::Y * height / 2.0, Vec3::new(2.0, height, 2.0));
        self.add("nodes", json!({"name": name, "mesh": mesh, "translation": [x, 0, 0]}))
    }

    /// A clip in which each node passes evenly through its values in a second.
    pub fn clip<const N: usize>(
        &mut self,
        name: &str,
        path: &str,
        tracks: &[(usize, Vec<[f32; N]>)],
    ) {
        let clips = self.json["animations"].as_array().map_or(&[][..], Vec::as_slice);
        let known = clips.iter().position(|clip| clip["name"] == name);
        let empty = json!({"name": name, "channels": [], "samplers": []});
        let clip = known.unwrap_or_else(|| self.add("animations", empty));
        for (node, values) in tracks {
            let times: Vec<_> =
                (0..values.len()).map(|it| [it as f32 / (values.len() - 1) as f32]).collect();
            let sampler = json!({"input": self.floats(&times), "output": self.floats(values)});
            let clip = &mut self.json["animations"][clip];
            let channel = json!({"sampler": clip["samplers"].as_array().unwrap().len(), "target": {"node": node, "path": path}});
            clip["samplers"].as_array_mut().unwrap().push(sampler);
            clip["channels"].as_array_mut().unwrap().push(channel);
        }
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let number = |value: usize| (value as u32).to_le_bytes();
        let length = number(28 + text.len() + self.buffer.len());
        let parts: [&[u8]; 9] = [
            b"glTF",
            &number(2),
            &length,
            &number(text.len()),
            b"JSON",
            &text,
            &number(self.buffer.len()),
            b"BIN\0",
            &self.buffer,
        ];
        parts.concat()
    }

    /// Saves it as `meshes/NAME.glb`, with an id that follows from the name, and gives its content path.
    pub fn save(&self, data: &DataCopy, name: &str) -> String {
        put(data, &format!("{name}.glb"), &self.glb())
    }
}

/// Puts a file with its `.meta` into `meshes`, and gives its content path.
pub fn put(data: &DataCopy, file: &str, bytes: &[u8]) -> String {
    let id =
        fyrox::core::uuid::Uuid::from_slice(&ringer_game::bytes::hash_of(file.as_bytes())[..16]);
    std::fs::write(data.file(&format!("meshes/{file}")), bytes).unwrap();
    let meta = format!("(resource_id: \"{}\")", id.unwrap());
    std::fs::write(data.file(&format!("meshes/{file}.meta")), meta).unwrap();
    format!("data/meshes/{file}")
}
