//! Loading scenes and resources to the end, with errors in place of the engine's log lines.

use super::guarded::{DAMAGED, guard_loaders, is_tree};
use super::io::ContentIo;
use super::{Content, add_loaders, foreign};
use crate::background::PerProcess;
use crate::bytes::hash_of;
use crate::{Context, Error, Result, models};
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::state::ResourceState;
use fyrox::asset::untyped::UntypedResource;
use fyrox::asset::{Resource, TypedResourceData};
use fyrox::core::dyntype::DynTypeConstructorContainer;
use fyrox::core::futures::executor::block_on;
use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::core::task::TaskPool;
use fyrox::core::visitor::{Format, Visitor};
use fyrox::engine::{ApplicationLoopController, Engine, EngineInitParams, GraphicsContextParams};
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::graph::GraphUpdateSwitches;
use fyrox::scene::sound::SoundBuffer;
use fyrox::scene::{Scene, SceneLoader};
use fyrox::script::ScriptTrait;
use ringer_rules::TICK_SECONDS;
use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

/// One set of loading threads serves every engine in the process.
fn loading_threads() -> Arc<TaskPool> {
    static POOL: PerProcess<Arc<TaskPool>> = PerProcess::new();
    POOL.get_or_make(Arc::default)
}

/// The loaded files of one match. Each match has its own, so it sees the files as they are now.
pub struct Library {
    io: Arc<ContentIo>,
    manager: ResourceManager,
    dyn_types: Arc<DynTypeConstructorContainer>,
    /// The resources that [`foreign::disarm`] has seen.
    disarmed: Mutex<HashSet<UntypedResource>>,
}

fn new_engine(io: &Arc<ContentIo>, graphics: GraphicsContextParams) -> Result<Engine> {
    let engine = Engine::new(EngineInitParams {
        graphics_context_params: graphics,
        serialization_context: io.serialization.clone(),
        widget_constructors: Arc::default(),
        dyn_type_constructors: Arc::default(),
        resource_manager: ResourceManager::new(io.clone(), loading_threads()),
        task_pool: loading_threads(),
    });
    engine.context(|| "cannot start the engine".to_owned())
}

/// The loaders hold the manager that holds them, which would keep every resource for good.
fn drop_loaders(manager: &ResourceManager) {
    let loaders = manager.state().loaders.clone();
    drop(std::mem::take(&mut *loaders.lock()));
}

/// An engine with no window or sound device yet, and the library that it loads through.
pub fn headless_engine(
    content: &Content,
    graphics: GraphicsContextParams,
) -> Result<(Engine, Library)> {
    // Standard output belongs to reports.
    Log::enable_writing_to_stdout(false);
    let io = Arc::new(ContentIo {
        content: content.clone(),
        serialization: Arc::default(),
        read: Default::default(),
        allowance: (!content.foreign.is_empty()).then(Arc::default),
    });
    let engine = new_engine(&io, graphics)?;
    let manager = engine.resource_manager.clone();
    // The engine listens only to reload models, and its unread news would hold every resource.
    manager.state().event_broadcaster = Default::default();
    content.registry.add_script_constructors(&engine.serialization_context);
    add_loaders(&manager, &content.registry, Some(content));
    models::limit_loaders(&manager, io.allowance.clone());
    guard_loaders(&manager);
    manager.update_or_load_registry();
    for path in content.overlay.keys().map(|path| path.strip_suffix(".meta").unwrap_or(path)) {
        // A download wins over a local file with its id. One with a damaged id stays unknown.
        let _ = manager.state().resource_registry.lock().modify().read_metadata(path.into());
    }
    io.read.lock().clear();
    let dyn_types = engine.dyn_type_constructors.clone();
    Ok((engine, Library { io, manager, dyn_types, disarmed: Mutex::default() }))
}

/// Runs one tick of the scripts of a headless engine's scene.
pub fn step_engine(engine: &mut Engine, scene: Handle<Scene>) {
    step(engine, scene, GraphUpdateSwitches::default());
}

/// Like [`step_engine`], for a scene with no node that is animated or has a lifetime.
pub(crate) fn step_scripts(engine: &mut Engine, scene: Handle<Scene>) {
    let none = Some(Default::default());
    step(engine, scene, GraphUpdateSwitches { node_overrides: none, ..Default::default() });
}

fn step(engine: &mut Engine, scene: Handle<Scene>, switches: GraphUpdateSwitches) {
    // The rules do their own collision, so the engine's physics has nothing to do.
    let switches = GraphUpdateSwitches { physics: false, physics2d: false, ..switches };
    let controller = ApplicationLoopController::Headless { running: &Cell::new(true) };
    engine.update(TICK_SECONDS, controller, &mut 0.0, [(scene, switches)].into_iter().collect());
}

impl Library {
    /// An empty library that loads from `content`.
    pub fn new(content: &Content) -> Result<Self> {
        Ok(headless_engine(content, GraphicsContextParams::default())?.1)
    }

    /// A headless engine that loads through this library. An engine must stay on its thread, but a
    /// library can be filled on another.
    pub(crate) fn engine(&self) -> Result<Engine> {
        let mut engine = new_engine(&self.io, Default::default())?;
        drop_loaders(&std::mem::replace(&mut engine.resource_manager, self.manager.clone()));
        Ok(engine)
    }

    /// The files that it loads from.
    pub fn content(&self) -> &Content {
        &self.io.content
    }

    /// The files read so far that are `wanted`, with the `.meta` files by which scenes refer to
    /// them: each path with its contents.
    pub fn files_read(
        &self,
        wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = Result<(String, Vec<u8>)>> {
        let read = self.paths_read().into_iter().filter(|path| wanted(path));
        let paths: BTreeSet<_> = read.flat_map(|path| [format!("{path}.meta"), path]).collect();
        paths
            .into_iter()
            .filter_map(|path| Some(self.read_again(&path).transpose()?.map(|bytes| (path, bytes))))
    }

    /// The content paths of all that has been read.
    pub fn paths_read(&self) -> Vec<String> {
        self.io.read.lock().keys().cloned().collect()
    }

    /// The real files behind all that has been read.
    pub(crate) fn real_files_read(&self) -> Vec<std::path::PathBuf> {
        self.io.read.lock().keys().flat_map(|path| self.content().sources_of(path)).collect()
    }

    /// What a file holds; none if there is no such file. Keeping all that was loaded would cost a
    /// server too much memory, so this fails if the file has changed since.
    pub fn read_again(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let bytes = self.content().read(path).ok();
        match self.io.read.lock().get(path) {
            Some(&loaded) if bytes.as_deref().map(hash_of) != Some(loaded) => {
                let name = self.content().describe(path);
                Err(Error::new(format!("{name} changed while the match was loading; try again")))
            }
            _ => Ok(bytes),
        }
    }

    /// The content path of a resource.
    pub fn path_of(&self, resource: impl AsRef<UntypedResource>) -> Option<String> {
        Some(self.manager.resource_path(resource)?.to_string_lossy().replace('\\', "/"))
    }

    /// What to call a resource in a message.
    pub fn describe(&self, resource: impl AsRef<UntypedResource>) -> String {
        self.content().describe(&self.path_of(resource).unwrap_or_default())
    }

    /// Loads the resource at a content path, and all that it uses.
    pub fn load<T: TypedResourceData>(&self, path: &str) -> Result<Resource<T>> {
        let name = self.content().describe(path);
        if !self.content().has(path) {
            return Err(Error::new(format!("{name}: there is no such file")));
        }
        let resource = self.manager.try_request::<T>(path);
        let resource = resource
            .ok_or_else(|| Error::new(format!("{name}: this is the wrong kind of file")))?;
        self.wait();
        self.fault_of(resource.as_ref()).map_or(Ok(resource), Err)
    }

    /// A server draws and plays nothing. Loading a model, if one is named, and sounds finds a wrong
    /// path at once, and makes the files part of what clients can download.
    pub fn load_parts(&self, model: &str, sounds: &[String]) -> Result<()> {
        if !model.is_empty() {
            self.load::<Model>(model)?;
        }
        sounds.iter().try_for_each(|sound| self.load::<SoundBuffer>(sound).map(drop))
    }

    /// A copy of the script `S` that a prefab must have.
    pub(crate) fn script_in<S: ScriptTrait + Clone>(&self, prefab: &ModelResource) -> Result<S> {
        let script = prefab
            .data_ref()
            .get_scene()
            .graph
            .linear_iter()
            .find_map(|node| node.try_get_script::<S>().cloned());
        let name = crate::objects::short_name::<S>();
        script.ok_or(format!("it has no {name} script")).context(|| self.describe(prefab))
    }

    /// Loads a scene. Files that it uses may be missing; [`Library::check`] tells.
    pub fn load_scene(&self, path: &str) -> Result<Scene> {
        let name = self.content().describe(path);
        let bytes = self.io.read(Path::new(path)).context(|| name.clone())?;
        if Visitor::detect_format_from_slice(&bytes) == Format::Unknown {
            return Err(Error::new(format!("{name}: this is not a Fyrox scene")));
        }
        let reader =
            || (self.io.serialization.clone(), self.dyn_types.clone(), self.manager.clone());
        let load = || {
            let mut visitor = Visitor::load_from_memory(&bytes)?;
            let (scripts, types, manager) = reader();
            let path = Some(path.into());
            let loader = SceneLoader::load("Scene", scripts, types, manager, &mut visitor, path);
            loader.map(|loader| block_on(loader.finish()))
        };
        // The engine trusts a scene's handles, and a damaged one can make it panic.
        let damaged = |_| Error::new(format!("{name}: the scene is damaged"));
        if let Some(allowance) = &self.io.allowance {
            // The engine refuses a damaged scene by itself.
            let stored = || models::stored_scene(&bytes, reader());
            let vet = || stored().map_or(Ok(()), |scene| block_on(allowance.vet_instances(&scene)));
            crate::crash::caught(vet).map_err(damaged)?.context(|| name.clone())?;
        }
        let scene = crate::crash::caught(load).map_err(damaged)?;
        let mut scene = scene.context(|| format!("{name}: the scene is damaged or cut short"))?;
        self.wait();
        if !is_tree(&scene.graph) {
            return Err(Error::new(format!("{name}: the scene is damaged")));
        }
        scene.graph.update_hierarchical_data();
        let furnished = crate::crash::caught(|| self.furnish(&mut scene));
        furnished.unwrap_or_else(|_| Err(Error::new("the scene is damaged"))).context(|| name)?;
        Ok(scene)
    }

    /// Brings a scene's imported models up to date, with the pieces that their nodes are named for.
    fn furnish(&self, scene: &mut Scene) -> Result<()> {
        models::follow_models(scene);
        let load_piece = |path: &str| {
            let prefab = self.load(path)?;
            if let Some(allowance) = &self.io.allowance {
                allowance.vet_copies(&prefab, 1).map_err(Error::new)?;
            }
            Ok(prefab)
        };
        models::place_pieces(scene, self.content().registry(), &load_piece)?;
        models::hold_solids_still(&mut scene.graph);
        Ok(())
    }

    /// Whether the scene at a content path has a script that this game's registry lacks.
    pub(crate) fn lacks_scripts_of(&self, path: &str) -> bool {
        self.io.read(Path::new(path)).is_err_and(|it| it.kind() == std::io::ErrorKind::Unsupported)
    }

    /// Fails if any file asked for so far could not be loaded.
    pub fn check(&self) -> Result<()> {
        let resources = self.manager.state().resources();
        let first = resources
            .iter()
            .filter_map(|resource| self.fault_of(resource))
            .min_by_key(Error::to_string);
        first.map_or(Ok(()), Err)
    }

    /// Frees what was loaded and is held by nothing else, such as sounds on a server.
    pub(crate) fn forget_unused(&self) {
        self.manager.state().destroy_unused_resources();
        crate::memory::give_back();
    }

    fn wait(&self) {
        loop {
            let resources = self.manager.state().resources();
            let Some(loading) = resources.into_iter().find(UntypedResource::is_loading) else {
                break;
            };
            // A failure stays in the resource, for `fault_of`.
            let _ = block_on(loading);
        }
        if self.io.allowance.is_some() {
            foreign::disarm(
                &self.manager,
                self.content(),
                &mut self.disarmed.lock().unwrap_or_else(PoisonError::into_inner),
            );
        }
    }

    pub(crate) fn fault_of(&self, resource: &UntypedResource) -> Option<Error> {
        let cause = match &resource.lock().state {
            ResourceState::LoadError { error, .. } => Some(error.to_string()),
            _ => None,
        };
        let is_broken = |model: Resource<Model>| {
            model.data_ref().as_loaded_ref().is_some_and(|model| !is_tree(&model.get_scene().graph))
        };
        let cause = cause
            .or_else(|| resource.try_cast().is_some_and(is_broken).then(|| DAMAGED.to_owned()))?;
        Some(Error::new(match self.path_of(resource).map(|path| self.content().describe(&path)) {
            Some(name) if cause.starts_with(&name) => cause,
            Some(name) => format!("{name}: {cause}"),
            None => format!(
                "it uses a file that is not in the data folder, or whose .meta file is missing (id {})",
                resource.resource_uuid()
            ),
        }))
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        drop_loaders(&self.manager);
    }
}
