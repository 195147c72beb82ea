//! Small arenas and edited prefabs, saved as the editor would save them.

use fyrox::core::visitor::Visitor;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::SurfaceBuilder;
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;
use glam::{Vec3, vec3};
use ringer_game::content::{Content, Library};
use ringer_game::scripts::{ArenaSettings, ModeList, WeaponSpawner};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// The shipped data, with every shipped mode.
pub fn shipped() -> Content {
    Content::open(None, ringer_modes::registry()).unwrap()
}

/// Writes a scene to a file.
pub fn save(scene: &mut Scene, file: &Path) {
    let mut visitor = Visitor::new();
    scene.save("Scene", &mut visitor).unwrap();
    visitor.save_ascii_to_file(file).unwrap();
}

/// A copy of the data folder that a test may change.
pub struct DataCopy(pub TempDir);

impl Default for DataCopy {
    fn default() -> Self {
        Self::new()
    }
}

impl DataCopy {
    /// Copies the shipped data to a temporary folder.
    pub fn new() -> Self {
        fn copy(from: &Path, to: &Path) {
            std::fs::create_dir_all(to).unwrap();
            for entry in from.read_dir().unwrap().flatten() {
                let (from, to) = (entry.path(), to.join(entry.file_name()));
                if from.is_dir() { copy(&from, &to) } else { _ = std::fs::copy(from, to).unwrap() }
            }
        }
        let folder = tempfile::tempdir().unwrap();
        copy(&shipped().file("data").unwrap(), folder.path());
        Self(folder)
    }

    /// The copy, with every shipped mode.
    pub fn content(&self) -> Content {
        Content::open(Some(self.0.path()), ringer_modes::registry()).unwrap()
    }

    /// The real file for a path inside the copy, such as `bots/rookie.ron`.
    pub fn file(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Changes a script of the player prefab, as in the inspector.
    pub fn tune_player<S: ScriptTrait>(&self, change: impl FnOnce(&mut S)) {
        self.tune("prefabs/player.rgs", change);
    }

    /// Changes a script of a prefab, such as `prefabs/drone.rgs`.
    pub fn tune<S: ScriptTrait>(&self, prefab: &str, change: impl FnOnce(&mut S)) {
        let library = Library::new(&self.content()).unwrap();
        let mut scene = library.load_scene(&format!("data/{prefab}")).unwrap();
        let root = scene.graph.get_root();
        change(scene.graph[root].try_get_script_mut().unwrap());
        save(&mut scene, &self.file(prefab));
    }

    /// Replaces text that a file must contain.
    pub fn replace_in(&self, path: &str, old: &str, new: &str) {
        let text = std::fs::read_to_string(self.file(path)).unwrap();
        assert!(text.contains(old));
        std::fs::write(self.file(path), text.replace(old, new)).unwrap();
    }
}

/// An arena that starts as a bare floor, 40 m square.
pub struct Yard {
    /// The arena so far.
    pub scene: Scene,
    /// What its prefabs are loaded through.
    pub library: Library,
}

impl Yard {
    /// An arena with nothing in it.
    pub fn bare(content: &Content) -> Self {
        let mut yard = Self { scene: Scene::new(), library: Library::new(content).unwrap() };
        yard.scene.set_skybox(None);
        yard.block(vec3(-20.0, -1.0, -20.0), vec3(20.0, 0.0, 20.0));
        yard
    }

    /// With two spawn points, 10 m apart along Z.
    pub fn open(content: &Content) -> Self {
        let mut yard = Self::bare(content);
        yard.spawn_point(Vec3::Z * -5.0).spawn_point(Vec3::Z * 5.0);
        yard
    }

    /// Adds a solid box between two corners.
    pub fn block(&mut self, min: Vec3, max: Vec3) -> &mut Self {
        let surface =
            SurfaceBuilder::new(self.library.load("data/meshes/cube.surface").unwrap()).build();
        let node = MeshBuilder::new(BaseBuilder::new())
            .with_surfaces(vec![surface])
            .build(&mut self.scene.graph);
        self.scene.graph[node]
            .local_transform_mut()
            .set_position(((min + max) / 2.0).into())
            .set_scale((max - min).into());
        self
    }

    /// Places the prefab `data/prefabs/{prefab}.rgs`.
    pub fn instance(&mut self, prefab: &str, place: Vec3) -> &mut Node {
        let node = self
            .library
            .load::<Model>(&format!("data/prefabs/{prefab}.rgs"))
            .unwrap()
            .instantiate(&mut self.scene);
        self.scene.graph[node].local_transform_mut().set_position(place.into());
        &mut self.scene.graph[node]
    }

    /// Places a prefab and changes one of its scripts, as in the inspector.
    pub fn put<S: ScriptTrait>(
        &mut self,
        prefab: &str,
        place: Vec3,
        change: impl FnOnce(&mut S),
    ) -> &mut Self {
        change(self.instance(prefab, place).try_get_script_mut().unwrap());
        self
    }

    /// Says that the arena is for this mode.
    pub fn declare(&mut self, mode: &str) -> &mut Self {
        let (mut settings, root) = (ArenaSettings::default(), self.scene.graph.get_root());
        *settings.modes = ModeList::of(&[mode]);
        self.scene.graph[root].add_script(settings);
        self
    }

    /// Adds a spawn point.
    pub fn spawn_point(&mut self, place: Vec3) -> &mut Self {
        self.instance("spawn_point", place);
        self
    }

    /// Adds a spawner of the weapons with these file names.
    pub fn spawner(&mut self, place: Vec3, weapons: &[&str]) -> &mut Self {
        let weapons = weapons
            .iter()
            .map(|name| self.library.load(&format!("data/weapons/{name}.weapon")).ok())
            .collect();
        self.instance("weapon_spawner", place)
            .try_get_script_mut::<WeaponSpawner>()
            .unwrap()
            .weapons
            .set_value_and_mark_modified(weapons);
        self
    }

    /// Saves the arena under a name, and gives its file.
    pub fn save_in(&mut self, folder: &Path, name: &str) -> PathBuf {
        let file = folder.join(format!("{name}.rgs"));
        save(&mut self.scene, &file);
        file
    }
}
