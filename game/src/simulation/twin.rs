//! Many quick matches in one arena, for the cost of loading it once.

use super::flow::Flow;
use super::{AuthorityPlugin, Simulation};
use crate::content::headless_engine;
use crate::{Error, Result};
use ringer_rules::Tick;

impl Simulation {
    /// Another simulation with the same settings, as this one was when it had just been loaded. The
    /// two share their files and their navmesh, so an [`Input::Reload`](super::Input::Reload) in one
    /// also changes the bots that later join the other.
    ///
    /// A twin steps faster, since it may lack the nodes that only loading reads: spawn points,
    /// waypoints, zones, pads, hazards and nodes with no script. It plays the same matches as long as
    /// no script or mode looks at those during play, follows a handle within a prefab, or gives a node
    /// a lifetime. No shipped one does.
    pub fn twin(&self) -> Result<Self> {
        let (content, settings) = (self.library.content(), self.settings());
        let (mut engine, _) = headless_engine(content, Default::default())?;
        let blueprint = self.blueprint.pruned();
        let begun = blueprint.begin(content.registry(), settings, Tick::default());
        let (authority, scene) = begun.map_err(Error::new)?;
        let scene = engine.scenes.add(scene);
        engine.add_plugin(AuthorityPlugin::default());
        engine.register_scripted_scene(scene);
        Ok(Self {
            engine,
            scene,
            authority: Some(Box::new(authority)),
            flow: Flow::new(settings),
            arena: self.arena.clone(),
            blueprint,
            behaviours: self.behaviours.clone(),
            bot_behaviours: self.bot_behaviours,
            line_up: self.line_up.clone(),
            recorder: None,
            library: self.library.clone(),
        })
    }
}
