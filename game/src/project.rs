//! What tells a game that is built on Ringer from Ringer itself.

use crate::objects::Registry;

/// A crate that builds a game on Ringer. Make one with [`project!`](crate::project!), and add it
/// with [`Registry::with`].
#[derive(Clone, Copy, Debug)]
pub struct Project {
    /// The name of its program and of its state folder.
    pub name: &'static str,
    /// What its `--help` says that it is.
    pub description: &'static str,
    /// Its `data` folder, which is laid over those of the projects before it.
    pub data: &'static str,
}

/// The [`Project`](crate::Project) of the crate in which it is written.
#[macro_export]
macro_rules! project {
    () => {
        $crate::Project {
            name: env!("CARGO_PKG_NAME"),
            description: env!("CARGO_PKG_DESCRIPTION"),
            data: concat!(env!("CARGO_MANIFEST_DIR"), "/data"),
        }
    };
}

impl Project {
    /// The project that was added last, which is the game that is running. Ringer itself has none.
    pub fn of(registry: &Registry) -> Option<&Self> {
        registry.all().last()
    }

    /// The name of the running game's program.
    pub fn program_of(registry: &Registry) -> &'static str {
        Self::of(registry).map_or("ringer", |project| project.name)
    }
}
