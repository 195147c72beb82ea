//! Makes an arena's scene from a Quake map.
//!
//! The crate `ringer-quake` reads the map and cuts its brushes. The table in `data/import` says what
//! its entities and textures mean, and this module builds the nodes. `docs/trenchbroom.md` describes
//! the result.

mod fields;
mod frame;
mod lights;
mod materials;
mod meshes;
mod movers;
mod notes;
mod pads;
mod pieces;
mod reading;
mod signals;
mod site;
mod table;
mod trenchbroom;
mod volumes;

pub use trenchbroom::trenchbroom_files;

use crate::bytes::{hash_of, hex};
use crate::content::{Content, ImportedMap, Library, MapImporter};
use crate::objects::Registry;
use crate::scripts::{ArenaSettings, ModeList};
use crate::stable_ids::with_stable_ids;
use crate::{Context, Error, Result};
use fyrox::core::visitor::Visitor;
use materials::Materials;
use notes::Notes;
use reading::Reading;
use ringer_quake::Map;
use ringer_rules::files::decode_text;
use site::{Site, plain};
use std::path::Path;
use table::Table;

pub(crate) fn register(registry: Registry) -> Registry {
    registry.with(MapImporter(import))
}

fn parse(bytes: &[u8]) -> Result<Map> {
    let compiled: [&[u8]; 5] = [b"\x1d\0\0\0", b"\x1e\0\0\0", b"BSP2", b"2PSB", b"IBSP"];
    if compiled.iter().any(|mark| bytes.starts_with(mark)) {
        return Err(Error::new("it is a compiled level; give the .map file that it was made from"));
    } else if bytes.starts_with(b"\x1f\x8b") {
        return Err(Error::new("it is packed with gzip; unpack it first"));
    }
    // Guessing the encoding of megabytes is slow, and nearly every map is ASCII.
    let is_plain = |text: &&str| text.is_ascii() && !text.contains(['\0', '\r', '\u{1a}']);
    let parsed = match str::from_utf8(bytes).ok().filter(is_plain) {
        Some(text) => Map::parse(text),
        None => Map::parse(&decode_text(bytes).map_err(Error::new)?),
    };
    parsed.map_err(Error::new)
}

fn add_settings(site: &mut Site) {
    let Reading { table, frame, .. } = site.reading;
    let world = site.reading.worldspawn();
    let registry = site.library.content().registry();
    let is_furnished = |needs: &[String]| needs.iter().all(|it| site.placed.contains(it.as_str()));
    let modes: Vec<&str> = match world.text("_modes") {
        Some(listed) => listed.split([' ', ',']).filter(|name| !name.is_empty()).collect(),
        None => {
            let fitting = table.modes.iter().filter(|mode| is_furnished(&mode.needs));
            fitting
                .map(|it| it.name.as_str())
                .filter(|it| registry.mode_named(it).is_ok())
                .collect()
        }
    };
    let modes: Vec<_> = modes.into_iter().map(plain).collect();
    let mut settings = ArenaSettings::default();
    *settings.title = plain(world.text("message").unwrap_or_default());
    *settings.modes = ModeList::of(&modes.iter().map(String::as_str).collect::<Vec<_>>());
    *settings.step_height_m = frame.length(table.step_units);
    let node = site.pivot("Settings", site.scene.graph.get_root(), glam::Vec3::ZERO);
    site.scene.graph[node].add_script(settings);
    fields::apply_keys(site, node, world);
}

fn import(content: &Content, file: &Path, bytes: &[u8]) -> Result<ImportedMap> {
    let map = parse(bytes)?;
    let (table, table_file) = Table::load(content)?;
    let mut notes = Notes::default();
    let reading = Reading::of(&map, &table, &mut notes)?;
    let library = Library::new(content)?;
    let mut materials = Materials::find(&reading, file, &library, &mut notes);
    let mut site = Site::new(&reading, &library, notes);

    meshes::add_fixed(&mut site, &mut materials)?;
    volumes::add(&mut site);
    let signals = signals::Signals::of(&reading);
    movers::add(&mut site, &mut materials, &signals)?;
    signals.add_triggers(&mut site);
    pieces::add(&mut site)?;
    pads::add(&mut site);
    lights::add(&mut site)?;
    add_settings(&mut site);

    let mut visitor = Visitor::new();
    site.scene.save("Scene", &mut visitor).context(|| "cannot encode its scene".to_owned())?;
    // The engine shares embedded resources that have one id, so two scenes must not.
    let name = format!("{} {} {:?}", hex(&hash_of(bytes)), materials.checksum, reading.frame);
    let scene = with_stable_ids(&visitor.save_ascii_to_string(), &name, &materials.embedded);
    let sources = materials.files.into_iter().chain([table_file]).collect();
    // A scene refers to a file by the id beside it, and a new file may be one that was missing.
    let mut uses = library.real_files_read();
    uses.extend(uses.clone().iter().map(|file| file.with_added_extension("meta")));
    let kinds = ["prefabs", "materials", "weapons", "import"];
    uses.extend(content.folders().iter().flat_map(|folder| kinds.map(|kind| folder.join(kind))));
    Ok(ImportedMap::new(scene, site.notes.into_lines(), sources, &uses))
}
