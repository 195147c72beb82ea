//! Spawn points, items and the other entities that become prefabs.

use super::fields;
use super::reading::Thing;
use super::site::Site;
use super::table::Meaning;
use crate::Result;
use fyrox::core::pool::Handle;
use fyrox::resource::model::{Model, ModelResourceExtension};
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_quake::Game;
use ringer_rules::collision::{Bounds, SKIN};

/// A map with fewer spawn points than this gets those of its single player too.
const FEWEST_SPAWNS: usize = 2;
/// Things fall at most this far to a floor.
const MAX_DROP_M: f32 = 20.0;
/// The half width and the height of the box that is dropped.
const FOOT_M: [f32; 2] = [0.3, 0.5];
/// Quake III's flag for an item that hangs in the air.
const SUSPENDED: u32 = 1;

/// The name for an instance of a prefab, such as `Health pack` for `health_pack`.
pub(super) fn title_of(prefab: &str) -> String {
    let words = prefab.rsplit('/').next().unwrap_or_default().replace('_', " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Where a thing comes to rest, and the index of the carrier that it then stands on.
fn dropped(site: &Site, base: Vec3) -> (Vec3, Option<usize>) {
    let [radius, height] = FOOT_M;
    let Some(free) = site.room_near(base, radius, height) else { return (base, None) };
    let (foot, fall) = (Bounds::standing_at(free, radius, height), Vec3::NEG_Y * MAX_DROP_M);
    let carriers = (0..).zip(&site.carriers).map(|(index, it)| (Some(index), &it.solids));
    let floors = std::iter::once((None, &site.world)).chain(carriers);
    let hits =
        floors.filter_map(|(carrier, solids)| Some((solids.sweep(foot, fall)?.fraction, carrier)));
    match hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((fraction, carrier)) => (free + fall * fraction - Vec3::Y * SKIN, carrier),
        None => (base, None),
    }
}

/// An instance of the prefab of `thing`. None, with a note, if this game has no such prefab.
pub(super) fn instance<'a>(
    site: &mut Site<'a>,
    thing: &Thing<'a>,
    parent: Handle<Node>,
    place: Vec3,
) -> Option<Handle<Node>> {
    let Ok(prefab) = site.library.load::<Model>(&thing.row.prefab_path()) else {
        let remark =
            format!("passed over, since this game cannot load {}", thing.row.prefab_path());
        site.notes.add(&remark, thing.entity.class());
        return None;
    };
    let (node, name) =
        (prefab.instantiate(&mut site.scene), site.numbered(&title_of(&thing.row.prefab)));
    site.attach(node, &name, parent, place);
    site.placed.insert(&thing.row.prefab);
    Some(node)
}

fn add_one<'a>(site: &mut Site<'a>, thing: &Thing<'a>) {
    let base = site.reading.frame.place(thing.base());
    let is_item = thing.row.is == Meaning::Item;
    let hangs =
        is_item && site.reading.map.game == Game::Quake3 && thing.entity.has_flag(SUSPENDED);
    let (place, carrier) = if hangs { (base, None) } else { dropped(site, base) };
    let (parent, origin) = match carrier.filter(|_| is_item).map(|index| &site.carriers[index]) {
        Some(carrier) => (carrier.node, carrier.origin),
        None if matches!(thing.row.is, Meaning::Spawn | Meaning::Start) => {
            (site.group("Spawn points"), Vec3::ZERO)
        }
        None => (site.group("Gear"), Vec3::ZERO),
    };
    let Some(node) = instance(site, thing, parent, place - origin) else { return };
    site.turn(node, thing.entity.yaw());
    fields::apply(site, node, thing);
}

pub(super) fn add(site: &mut Site) -> Result<()> {
    let reading = site.reading;
    let spawns = reading.all(Meaning::Spawn).count();
    if spawns + reading.all(Meaning::Start).count() == 0 {
        return Err(crate::Error::new("it has no spawn point; add an info_player_deathmatch"));
    }
    for thing in &reading.things {
        match thing.row.is {
            Meaning::Start if spawns >= FEWEST_SPAWNS => {}
            Meaning::Spawn | Meaning::Start | Meaning::Item => add_one(site, thing),
            _ => {}
        }
    }
    Ok(())
}
