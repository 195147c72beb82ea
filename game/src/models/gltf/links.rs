//! The files that a glTF file links to, and those that it holds as text.

use super::Result;
use super::document::{File, items};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use fyrox::asset::io::ResourceIo;
use percent_encoding::percent_decode_str;
use std::path::{Path, PathBuf};

/// Reads the buffers and the images. A model can do without an image, but not without a buffer.
pub async fn read_linked(file: &mut File, model: &Path, io: &dyn ResourceIo) -> Result<()> {
    let mut blob = file.buffers.pop();
    for buffer in items(&file.json["buffers"]) {
        file.buffers.push(match buffer["uri"].as_str() {
            Some(uri) => read(uri, model, io).await.map_err(|cause| format!("it {cause}"))?,
            None => blob.take().unwrap_or_default(),
        });
    }
    for image in items(&file.json["images"]) {
        let bytes = match image["uri"].as_str() {
            Some(uri) => read(uri, model, io).await.map(Some),
            None => Ok(None),
        };
        let bytes = bytes.inspect_err(|cause| file.note(cause.clone()));
        file.linked_images.push(bytes.unwrap_or_default());
    }
    Ok(())
}

async fn read(uri: &str, model: &Path, io: &dyn ResourceIo) -> Result<Vec<u8>> {
    if let Some(data) = uri.strip_prefix("data:") {
        let text = data.split_once(";base64,").map(|(_, text)| text.trim_end_matches('='));
        let bytes = text.and_then(|text| STANDARD_NO_PAD.decode(text).ok());
        return bytes.ok_or("has a damaged data URI".to_owned());
    }
    let decoded = percent_decode_str(uri).decode_utf8_lossy();
    // Some tools write a name as it is, or write where the file lay on their author's machine.
    let name = decoded.rsplit(['/', '\\']).next().unwrap_or_default();
    for link in [&*decoded, uri, name, &format!("textures/{name}")] {
        if let Some(path) = beside(model, link)
            && io.is_file(&path).await
        {
            let bytes = io.load_file(&path).await;
            return bytes.map_err(|error| format!("links to {decoded:?}: {error}"));
        }
    }
    Err(format!("links to {decoded:?}, which is not beside it in the data folder"))
}

/// Where a link leads, unless that is outside the data folder.
fn beside(model: &Path, link: &str) -> Option<PathBuf> {
    let mut path = model.parent()?.to_owned();
    if link.starts_with(['/', '\\']) || link.contains(':') {
        return None;
    }
    for part in link.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if path.ends_with("data") || !path.pop() => return None,
            ".." => {}
            name => path.push(name),
        }
    }
    Some(path)
}
