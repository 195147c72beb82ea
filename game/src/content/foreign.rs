//! Keeps code out of what a server or a replay brings. A graphics driver compiles and runs a shader,
//! so only those of this machine's own data are ever used.

use super::Content;
use crate::vetting::MAX_SIDE;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::StateDir;
    use crate::content::Library;
    use crate::manifest::{FileEntry, is_downloadable, lay_over};
    use crate::objects::Registry;
    use fyrox::asset::untyped::ResourceKind;
    use fyrox::core::uuid::Uuid;
    use fyrox::core::visitor::{Visit, Visitor};
    use fyrox::graph::NodeMapping;
    use fyrox::material::Material;
    use fyrox::resource::model::{Model, ModelResource, ModelResourceExtension};
    use fyrox::scene::Scene;

    fn shipped() -> Content {
        Content::open(None, Registry::standard()).unwrap()
    }

    /// The library of a guest whose server has sent one file.
    fn after_download(path: &str, bytes: &[u8]) -> (Library, tempfile::TempDir) {
        after_downloads(&[(path.to_owned(), bytes.to_owned())])
    }

    fn after_downloads(sent: &[(String, Vec<u8>)]) -> (Library, tempfile::TempDir) {
        let folder = tempfile::tempdir().unwrap();
        let state = StateDir::open(Some(folder.path())).unwrap();
        let files = Vec::from_iter(sent.iter().map(|(path, it)| FileEntry::of(path.clone(), it)));
        let (content, missing) = lay_over(&shipped(), &state, &files, is_downloadable).unwrap();
        for (place, cached) in missing {
            files[usize::from(place)].keep(&sent[usize::from(place)].1, &cached).unwrap();
        }
        (Library::new(&content).unwrap(), folder)
    }

    /// Prefab `number` and its id. It holds `count` bare roots of instances of prefab `inner`, and a
    /// tag of `tag_bytes`.
    fn prefab(number: u128, inner: u128, count: usize, tag_bytes: usize) -> [(String, Vec<u8>); 2] {
        let id = |number| Uuid::from_u128(0xabc0 + number);
        let bare = Model::new(NodeMapping::UseHandles, Scene::new());
        let model = ModelResource::new_ok(id(inner), ResourceKind::External, bare);
        let mut scene = Scene::new();
        let root = scene.graph.get_root();
        scene.graph[root].set_tag("x".repeat(tag_bytes));
        (0..count).for_each(|_| _ = model.instantiate(&mut scene));
        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor).unwrap();
        let text = visitor.save_ascii_to_string();
        let meta = format!("(resource_id: \"{}\")", id(number));
        [
            (format!("data/{number}.rgs"), text.into()),
            (format!("data/{number}.rgs.meta"), meta.into()),
        ]
    }

    #[test]
    fn prefabs_within_prefabs_are_paid_for_before_they_are_copied() {
        let nest = |count| [prefab(1, 2, count, 0), prefab(2, 3, 2, 0), prefab(3, 0, 0, 1 << 20)];
        let (library, _folder) = after_downloads(&nest(10).concat());
        assert_eq!(library.load_scene("data/1.rgs").unwrap().graph.node_count(), 1 + 10 * 3);
        let (library, _folder) = after_downloads(&nest(600).concat());
        let refusal = library.load_scene("data/1.rgs").err().unwrap().to_string();
        assert!(refusal.contains("more than 1024 MB"), "{refusal}");
        let (library, _folder) = after_downloads(&nest(600).concat());
        let refusal = library.load::<Model>("data/1.rgs").unwrap_err().to_string();
        assert!(refusal.contains("more than 1024 MB"), "{refusal}");
    }

    #[test]
    fn prefabs_that_hold_each_other_are_refused() {
        for ring in
            [[prefab(1, 2, 1, 0), prefab(2, 1, 1, 0)], [prefab(1, 2, 1, 0), prefab(2, 2, 1, 0)]]
        {
            let (downloaded, folder) = after_downloads(&ring.concat());
            std::fs::create_dir(folder.path().join("data")).unwrap();
            std::fs::write(folder.path().join("data/overlay.txt"), "").unwrap();
            for (path, bytes) in ring.concat() {
                std::fs::write(folder.path().join(path), bytes).unwrap();
            }
            let own =
                Content::open(Some(&folder.path().join("data")), Registry::standard()).unwrap();
            for library in [downloaded, Library::new(&own).unwrap()] {
                let _ = library.load::<Model>("data/1.rgs");
                assert!(library.check().unwrap_err().to_string().contains("ring of prefabs"));
            }
        }
    }

    #[test]
    fn no_shader_from_a_server_is_used_whether_it_is_a_file_or_inside_a_material() {
        let own = String::from_utf8(shipped().read("data/materials/glow.shader").unwrap()).unwrap();
        let planted = own.replace("void main()", "/* planted */ void main()");
        let definition = |source: &str| Shader::from_string(source).unwrap().definition;
        let standard = ShaderResource::standard().data_ref().definition.clone();
        assert!(definition(&planted) != definition(&own));
        for (path, sent, used) in [
            ("data/materials/glow.shader", &planted, definition(&own)),
            ("data/theirs.shader", &own, definition(&own)),
            ("data/theirs.shader", &planted, standard.clone()),
        ] {
            let (library, _folder) = after_download(path, sent.as_bytes());
            assert!(library.load::<Shader>(path).unwrap().data_ref().definition == used, "{path}");
        }

        let inside = ShaderResource::new_embedded(Shader::from_string(&planted).unwrap());
        let mut visitor = Visitor::new();
        Material::from_shader(inside).visit("Material", &mut visitor).unwrap();
        let bytes = visitor.save_binary_to_vec().unwrap();
        let (library, _folder) = after_download("data/theirs.material", &bytes);
        let material = library.load::<Material>("data/theirs.material").unwrap();
        assert!(material.data_ref().shader().data_ref().definition == standard);
    }

    #[test]
    fn a_huge_picture_from_a_server_is_not_opened() {
        let header = [&[0, 0, 2][..], &[0; 9], &9000_u16.to_le_bytes(), &[1, 0, 24, 0]].concat();
        let (library, _folder) = after_download("data/a.tga", &[header, vec![0; 27_000]].concat());
        let refusal = library.load::<Texture>("data/a.tga").unwrap_err().to_string();
        assert!(refusal.contains("9000 by 1"), "{refusal}");
    }
}
