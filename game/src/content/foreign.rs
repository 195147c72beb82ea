//! Keeps code out of what a server or a replay brings. A graphics driver compiles and runs a shader,
//! so only those of this machine's own data are ever used.

use super::Content;
use super::vetting::MAX_SIDE;
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::untyped::UntypedResource;
use fyrox::material::shader::{STANDARD, Shader, ShaderResource, ShaderResourceExtension};
use fyrox::resource::texture::{Texture, TextureKind};
use std::collections::HashSet;
use std::path::PathBuf;

/// Where the shaders lie that one may be a copy of.
const SHADER_FOLDER: &str = "data/materials";

pub(crate) fn is_shader(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("shader"))
}

impl Content {
    /// Lets the content path `path` stand for a file that came from elsewhere.
    pub(crate) fn overlay_foreign(&mut self, path: &str, file: PathBuf) {
        self.foreign.insert(path.to_owned());
        self.overlay(path, file);
    }

    /// Puts one of our own in the place of a shader from elsewhere: the one at its path, or one of
    /// which it `is_copy`, or else the engine's standard one.
    pub(crate) fn replace_shader(
        &mut self,
        path: &str,
        is_copy: impl Fn(&std::path::Path) -> bool,
    ) {
        if self.has(path) {
            return;
        }
        let own = self.files_in(SHADER_FOLDER).into_iter().filter(|own| is_shader(own));
        let original = own.filter_map(|own| self.file(&own)).find(|file| is_copy(file));
        let standard = PathBuf::from("the standard shader");
        let source = STANDARD.data_source.as_ref().map(|source| &*source.bytes).unwrap_or_default();
        self.stand_in(standard.clone(), source.into());
        self.overlay(path, original.unwrap_or(standard));
    }
}

/// Replaces what scenes and materials hold inside them: shaders, and textures that are too large.
#[expect(clippy::mutable_key_type, reason = "a resource is hashed by its address")]
pub(super) fn disarm(
    manager: &ResourceManager,
    content: &Content,
    seen: &mut HashSet<UntypedResource>,
) {
    let resources = manager.state().resources();
    for resource in
        resources.iter().filter(|resource| resource.is_ok() && seen.insert((*resource).clone()))
    {
        if manager.state().built_in_resources.find_by_uuid(resource.resource_uuid()).is_some() {
            continue;
        }
        if let Some(shader) = resource.try_cast::<Shader>() {
            // One that is held inside a scene can claim the id of any file.
            let path =
                manager.resource_path(resource).map(|it| it.to_string_lossy().replace('\\', "/"));
            let source = path.filter(|path| is_shader(path)).and_then(|it| content.read(&it).ok());
            let own = source.and_then(|source| Shader::from_string_bytes(&source).ok());
            let standard = || ShaderResource::standard().data_ref().definition.clone();
            shader.data_ref().definition = own.map_or_else(standard, |own| own.definition);
        } else if let Some(texture) = resource.try_cast::<Texture>() {
            let side = match texture.data_ref().kind() {
                TextureKind::Line { length: side } | TextureKind::Cube { size: side } => side,
                TextureKind::Rectangle { width, height } => width.max(height),
                TextureKind::Volume { width, height, depth } => width.max(height).max(depth),
            };
            if side > MAX_SIDE {
                *texture.data_ref() = Texture::default();
            }
        }
    }
}
