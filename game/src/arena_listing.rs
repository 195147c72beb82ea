//! What the arenas say of themselves, for menus and rotations.

use crate::Result;
use crate::content::{Content, Found, Kind, Library};
use crate::objects::Registry;
use crate::scripts::ArenaSettings;
use fyrox::scene::graph::Graph;
use ringer_rules::printable;
use std::path::Path;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct ArenaListing {
    /// As typed after `--arena`.
    pub name: String,
    pub title: String,
    /// As typed after `--mode`.
    pub modes: Vec<String>,
}

impl ArenaListing {
    pub fn of(found: &Found, graph: &Graph, registry: &Registry) -> Self {
        let settings = ArenaSettings::of(graph);
        let title = Some(settings.title.trim()).filter(|title| !title.is_empty());
        Self {
            name: found.name.clone(),
            title: printable(title.unwrap_or(&found.name)),
            modes: registry.modes_in(graph),
        }
    }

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

    /// The arenas of the data folder. It opens each, so keep the list rather than ask every frame.
    /// One that cannot be read is listed as if it had no settings, and playing it says why.
    pub fn arenas(&self) -> Vec<ArenaListing> {
        let library = Library::new(self).ok();
        let listing = |name: String| {
            let found = Found { path: format!("data/arenas/{name}.rgs"), name };
            let scene = library.as_ref().and_then(|library| library.load_scene(&found.path).ok());
            ArenaListing::of(
                &found,
                &scene.map_or_else(Graph::new, |scene| scene.graph),
                self.registry(),
            )
        };
        self.names(Kind::ARENA).into_iter().map(listing).collect()
    }
}
