//! The zones of the arenas in the data folder, for the checker of behaviours and for their form.

use crate::content::{Content, Kind, Library};
use crate::scripts;
use ringer_bots::Zone;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

/// Opening every arena is slow, and the editor checks a behaviour after each edit. So the zones of
/// each file are kept, with the time at which it was saved.
static READ: Mutex<BTreeMap<PathBuf, (SystemTime, Vec<Zone>)>> = Mutex::new(BTreeMap::new());

/// The zones of every arena in the data folder. They have no places, since no arena is baked.
pub fn known_zones(content: &Content) -> Vec<Zone> {
    let mut read = READ.lock().unwrap_or_else(PoisonError::into_inner);
    let mut library = None;
    let mut zones = Vec::new();
    for name in content.names(Kind::ARENA) {
        let path = format!("data/arenas/{name}.rgs");
        let Some(file) = content.file(&path) else { continue };
        let Ok(saved) = file.metadata().and_then(|it| it.modified()) else { continue };
        if read.get(&file).is_none_or(|(when, _)| *when != saved) {
            let library = library.get_or_insert_with(|| Library::new(content).ok());
            let scene = library.as_ref().and_then(|library| library.load_scene(&path).ok());
            let found = scene.map(|scene| scripts::Zone::zones_in(&scene.graph));
            read.insert(file.clone(), (saved, found.unwrap_or_default()));
        }
        zones.extend_from_slice(&read[&file].1);
    }
    zones
}
