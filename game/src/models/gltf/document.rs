//! A glTF file's description of itself, checked.

use super::Result;
use gltf::json::validation::{Error, Validate};
use gltf::json::{Path, Root};
use gltf::{Document, Glb};
use ringer_rules::files::decode_text;
use serde::Deserialize;
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

const MAX_BYTES: usize = 256 << 20;
const MAX_NODES: usize = 10_000;
/// The extensions that a file may require, by the start of their names.
const UNDERSTOOD: [&str; 5] = [
    "KHR_lights_punctual",
    "KHR_materials_",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "EXT_texture_webp",
];

pub struct File {
    pub document: Document,
    /// The same as plain JSON. The engine builds the `gltf` crate without its extensions.
    pub json: Value,
    pub buffers: Vec<Vec<u8>>,
    /// The bytes of each image that is not in a buffer and could be read.
    pub linked_images: Vec<Option<Vec<u8>>>,
    /// How many numbers have been read from the buffers.
    pub numbers_read: Cell<usize>,
    /// What has been left out, in words that follow the model's name.
    pub notes: RefCell<BTreeSet<String>>,
    /// What a match from elsewhere may still unpack.
    pub allowance: Option<std::sync::Arc<crate::vetting::Allowance>>,
}

/// The items of a list. Anything else has none.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn index(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok()
}

pub fn number(value: &Value) -> Option<f32> {
    Some(value.as_f64()? as f32).filter(|number| number.is_finite())
}

pub fn numbers<const N: usize>(value: &Value) -> Option<[f32; N]> {
    items(value).iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl File {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(format!(
                "it has {} MB, and the most is {} MB",
                bytes.len() >> 20,
                MAX_BYTES >> 20
            ));
        }
        let (text, blob) = if bytes.starts_with(b"glTF") {
            let glb = Glb::from_slice(bytes);
            let glb =
                glb.map_err(|error| format!("it is cut short, or is not glTF 2.0: {error}"))?;
            (String::from_utf8_lossy(&glb.json).into_owned(), glb.bin.map(|bin| bin.into_owned()))
        } else {
            let text = str::from_utf8(bytes).map(str::to_owned).or_else(|_| decode_text(bytes));
            (text.map_err(|_| "it is not a glTF file")?, None)
        };
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0');
        let mut json: Value = serde_json::from_str(text)
            .map_err(|error| format!("it is not a glTF file: {error}"))?;
        check_demands(&json)?;
        mend(&mut json);
        let root = Root::deserialize(&json).map_err(|error| format!("it is damaged: {error}"))?;
        validate(&root)?;
        Ok(Self {
            document: Document::from_json_without_validation(root),
            json,
            buffers: blob.into_iter().collect(),
            linked_images: Vec::new(),
            allowance: None,
            numbers_read: Cell::new(0),
            notes: RefCell::default(),
        })
    }

    pub fn note(&self, text: String) {
        self.notes.borrow_mut().insert(text);
    }
}

fn check_demands(json: &Value) -> Result<()> {
    if !json["asset"]["version"].as_str().is_some_and(|version| version.starts_with('2')) {
        return Err("it is not a glTF 2.0 file".to_owned());
    }
    let count = items(&json["nodes"]).len();
    if count > MAX_NODES {
        return Err(format!("it has {count} nodes, and the most is {MAX_NODES}; join some meshes"));
    }
    let mut required = items(&json["extensionsRequired"]).iter().filter_map(Value::as_str);
    match required.find(|name| !UNDERSTOOD.iter().any(|known| name.starts_with(known))) {
        None => Ok(()),
        Some(name) if name.ends_with("compression") || name.ends_with("basisu") => {
            Err(format!("it is compressed with {name}; export it without compression"))
        }
        Some(name) => Err(format!("it needs the extension {name:?}; export it without that")),
    }
}

/// Rewrites what the format allows and the `gltf` crate does not.
fn mend(json: &mut Value) {
    fn list<'a>(owner: &'a mut Value, key: &str) -> Option<&'a mut Vec<Value>> {
        owner.get_mut(key)?.as_array_mut()
    }
    for scene in list(json, "scenes").into_iter().flatten().filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for animation in list(json, "animations").into_iter().flatten() {
        if let Some(channels) = list(animation, "channels") {
            channels.retain(|channel| channel["target"]["node"].is_u64());
        }
    }
}

/// What is only missing, such as an accessor's bounds, is either not needed or is reported later.
fn validate(root: &Root) -> Result<()> {
    let mut first = None;
    root.validate(root, Path::new, &mut |path, error| {
        if matches!(error, Error::IndexOutOfBounds | Error::Invalid) && first.is_none() {
            let path = path().to_string();
            let is_unknown_attribute = error == Error::Invalid && path.contains("attributes");
            first = (!is_unknown_attribute).then(|| format!("it is damaged at {path}: {error}"));
        }
    });
    first.map_or(Ok(()), Err)
}
