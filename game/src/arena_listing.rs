//! What the arenas say of themselves, for menus and rotations.

use crate::Result;
use crate::content::{Content, Found, Kind, Library};
use crate::objects::Registry;
use crate::scripts::ArenaSettings;
use fyrox::scene::graph::Graph;
use ringer_rules::printable;
use std::path::Path;

/// An arena's name, its title and the modes that it is for.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct ArenaListing {
    /// The name that is typed after `--arena`.
    pub name: String,
    /// The name that menus show.
    pub title: String,
    /// The names of the modes that can be played in it.
    pub modes: Vec<String>,
}

impl ArenaListing {
    /// Reads the listing of an arena whose scene is loaded.
    pub fn of(found: &Found, graph: &Graph, registry: &Registry) -> Self {
        let settings = ArenaSettings::of(graph);
        let title = Some(settings.title.trim()).filter(|title| !title.is_empty());
        Self {
            name: found.name.clone(),
            title: printable(title.unwrap_or(&found.name)),
            modes: registry.modes_in(graph),
        }
    }

    /// Whether the mode with this name can be played in it.
    pub fn is_for(&self, mode: &str) -> bool {
        self.modes.iter().any(|declared| declared == mode)
    }
}

impl Content {
    /// Opens an arena, by name or by path, to read its settings.
    pub fn arena(&self, typed: &Path) -> Result<ArenaListing> {
        let mut content = self.clone();
        let found = content.find(Kind::ARENA, typed)?;
        let scene = Library::new(&content)?.load_scene(&found.path)?;
        Ok(ArenaListing::of(&found, &scene.graph, self.registry()))
    }

    /// Whether an arena has a script that this game lacks, as one for a missing mode does.
    pub fn lacks_scripts_of(&self, typed: &Path) -> bool {
        let mut content = self.clone();
        let Ok(found) = content.find(Kind::ARENA, typed) else { return false };
        Library::new(&content).is_ok_and(|library| library.lacks_scripts_of(&found.path))
    }

    /// The arenas of the data folder, but for those with a script that this game lacks. It opens
    /// each, so keep the list rather than ask in every frame. A damaged arena is listed as if it
    /// had no settings, so that a try to play it says what is wrong.
    pub fn arenas(&self) -> Vec<ArenaListing> {
        let library = Library::new(self).ok();
        let listing = |name: String| {
            let found = Found { path: format!("data/arenas/{name}.rgs"), name };
            let graph = match library.as_ref().map(|it| (it, it.load_scene(&found.path))) {
                Some((_, Ok(scene))) => scene.graph,
                Some((library, Err(_))) if library.lacks_scripts_of(&found.path) => return None,
                _ => Graph::new(),
            };
            Some(ArenaListing::of(&found, &graph, self.registry()))
        };
        self.names(Kind::ARENA).into_iter().filter_map(listing).collect()
    }
}
