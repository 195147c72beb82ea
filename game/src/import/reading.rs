//! A map together with what the table makes of it.

use super::frame::Frame;
use super::notes::Notes;
use super::table::{Meaning, Row, Table};
use crate::{Error, Result};
use glam::DVec3;
use ringer_quake::{Entity, Extent, Liquid, Map, Role, Shape, Usage, shapes_of};
use ringer_rules::collision::MAX_MOVERS;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

const SCALES: RangeInclusive<f64> = 4.0..=200.0;
/// TrenchBroom's groups are followed outwards no further than this.
const MAX_NESTING: usize = 64;
/// The most boxes of liquids, hurts, triggers and teleporters together.
const MAX_VOLUMES: usize = 4096;
/// The keys that hold numbers, each with how many.
const NUMERIC_KEYS: [(&str, usize); 13] = [
    ("origin", 3),
    ("angles", 3),
    ("mangle", 3),
    ("angle", 1),
    ("spawnflags", 1),
    ("speed", 1),
    ("wait", 1),
    ("delay", 1),
    ("lip", 1),
    ("height", 1),
    ("dmg", 1),
    ("health", 1),
    ("light", 1),
];

/// An entity that is to be imported.
pub(super) struct Thing<'a> {
    pub entity: &'a Entity,
    pub row: &'a Row,
    pub shape: Shape,
}

pub(super) struct Reading<'a> {
    pub map: &'a Map,
    pub table: &'a Table,
    pub things: Vec<Thing<'a>>,
    pub frame: Frame,
    /// The box round all brushes.
    pub extent: Extent,
    /// Whether no place in the level looks into the void.
    pub is_sealed: bool,
    /// The first entity with each `targetname`, whatever it becomes. A marker comes before others.
    named: BTreeMap<&'a str, (&'a Entity, DVec3)>,
}

fn base_of(entity: &Entity, row: Option<&Row>) -> DVec3 {
    entity.vector("origin").unwrap_or_default() + row.map_or(DVec3::ZERO, |row| row.offset.into())
}

impl Thing<'_> {
    /// The middle of its base, if it is a point.
    pub fn base(&self) -> DVec3 {
        base_of(self.entity, Some(self.row))
    }

    /// The number of a key. As in Quake, a key that is missing or zero takes its default.
    pub fn number(&self, key: &str) -> f64 {
        let own = self.entity.number(key).filter(|&number| number != 0.0);
        own.or(self.row.defaults.get(key).copied()).unwrap_or_default()
    }
}

/// Whether each entity is in a layer of TrenchBroom that is left out of exports.
fn omitted(map: &Map) -> Vec<bool> {
    let groups = map.entities.iter().filter_map(|entity| Some((entity.text("_tb_id")?, entity)));
    let groups: BTreeMap<_, _> = groups.collect();
    let is_omitting = |it: &Entity| it.text("_tb_layer_omit_from_export") == Some("1");
    let is_omitted = |entity: &Entity| {
        let parent =
            |it: &&Entity| groups.get(it.text("_tb_group").or(it.text("_tb_layer"))?).copied();
        let outermost = std::iter::successors(Some(entity), parent).take(MAX_NESTING).last();
        // The world itself is the default layer.
        let layer = outermost.filter(|it| it.text("_tb_type") == Some("_tb_layer"));
        layer.or(map.entities.first()).is_some_and(is_omitting)
    };
    map.entities.iter().map(is_omitted).collect()
}

fn usage_of(entity: &Entity, meaning: Meaning) -> Usage {
    let is_clear = entity.number("alpha").is_some_and(|alpha| alpha > 0.0 && alpha < 1.0);
    match meaning {
        Meaning::Structure => Usage::Structure,
        Meaning::Detail if is_clear => Usage::Glass,
        Meaning::Detail => Usage::Detail,
        Meaning::Illusion => Usage::Illusion,
        Meaning::Water => Usage::Pool(Liquid::Water),
        Meaning::Push | Meaning::Hurt | Meaning::Teleporter | Meaning::Trigger | Meaning::Zone => {
            Usage::Volume
        }
        _ if meaning.moves() => Usage::Moving,
        _ => Usage::Unused,
    }
}

impl Meaning {
    pub fn is_door(self) -> bool {
        matches!(self, Self::Door | Self::SecretDoor | Self::Shutter)
    }

    pub fn moves(self) -> bool {
        self.is_door() || matches!(self, Self::Lift | Self::Train | Self::Bobbing | Self::Button)
    }
}

/// The row of each entity that is to be imported. The others are noted.
fn rows_of<'a>(map: &Map, table: &'a Table, notes: &mut Notes) -> Vec<Option<&'a Row>> {
    let removed: BTreeSet<_> = map.entities.iter().filter_map(|it| it.text("killtarget")).collect();
    let mut rows = Vec::new();
    for (entity, is_omitted) in map.entities.iter().zip(omitted(map)) {
        let mut row = table.row_for(entity, map.game);
        let is_removed = entity.text("targetname").is_some_and(|name| removed.contains(name));
        match row {
            _ if is_omitted => row = None,
            None if entity.class().is_empty() => {
                notes.add("passed over, for lack of a class name", format!("line {}", entity.line));
            }
            None => notes.add("passed over, since the table has no row for them", entity.class()),
            Some(Row { is: Meaning::Detail, .. }) if is_removed => {
                notes.add("left out, since the map removes them during play", entity.class());
                row = None;
            }
            Some(Row { note, .. }) if !note.is_empty() => notes.add(note, entity.class()),
            Some(Row { is: Meaning::PassedOver, .. }) => notes.add("passed over", entity.class()),
            Some(_) => {}
        }
        let row = row.filter(|row| !matches!(row.is, Meaning::Absent | Meaning::PassedOver));
        rows.push(row.filter(|row| is_sound(entity, row, notes)));
    }
    rows
}

/// Notes the keys that should be numbers and are not, and tells whether the entity has a place.
fn is_sound(entity: &Entity, row: &Row, notes: &mut Notes) -> bool {
    let is_point = usage_of(entity, row.is) == Usage::Unused
        && !matches!(row.is, Meaning::Sun | Meaning::Relay | Meaning::Timer);
    if is_point && entity.vector("origin").is_none() {
        notes.add_at("passed over, since their origin is not three numbers", entity);
        return false;
    }
    for (key, count) in NUMERIC_KEYS {
        if entity.text(key).is_some() && entity.numbers(key).len() < count {
            let wanted = if count == 1 { "a number" } else { "three numbers" };
            notes.add_at(&format!("{key} was passed over, since it must be {wanted}"), entity);
        }
    }
    true
}

fn check_limits(things: &[Thing]) -> Result<()> {
    let (mut movers, mut volumes) = (0, 0);
    for Thing { entity, row, shape } in things {
        movers += usize::from(row.is.moves());
        volumes += shape.boxes.len() + shape.liquids.len();
        let (most, what) = match (movers > MAX_MOVERS, volumes > MAX_VOLUMES) {
            (true, _) => (MAX_MOVERS, "doors, lifts and buttons"),
            (_, true) => (MAX_VOLUMES, "boxes of liquids and triggers"),
            _ => continue,
        };
        return Err(Error::new(format!(
            "line {}: a map may have at most {most} {what}",
            entity.line
        )));
    }
    Ok(())
}

impl<'a> Reading<'a> {
    pub fn of(map: &'a Map, table: &'a Table, notes: &mut Notes) -> Result<Self> {
        let world = &map.entities[0];
        let units_per_metre = world.number("_units_per_metre").unwrap_or(table.units_per_metre);
        if !SCALES.contains(&units_per_metre) {
            let (line, least, most) = (world.line, SCALES.start(), SCALES.end());
            return Err(Error::new(format!(
                "line {line}: its units per metre are {units_per_metre}, but must be from {least} to {most}"
            )));
        }
        let rows = rows_of(map, table, notes);
        let pairs = || map.entities.iter().zip(rows.iter().copied());
        let roles: Vec<Role> = map.textures.iter().map(|it| table.role_of(it, map.game)).collect();
        let usage = |(entity, row): (_, Option<&Row>)| {
            row.map_or(Usage::Unused, |it| usage_of(entity, it.is))
        };
        let is_inside =
            |row: &Row| matches!(row.is, Meaning::Spawn | Meaning::Start | Meaning::Item);
        let places = pairs().filter(|(_, row)| row.is_some_and(is_inside));
        let places: Vec<_> =
            places.map(|(entity, row)| base_of(entity, row) + DVec3::Z * 12.0).collect();
        let level = shapes_of(map, &roles, &pairs().map(usage).collect::<Vec<_>>(), &places);
        for line in level.broken_brushes {
            notes.add("left out brushes that enclose no space", format!("line {line}"));
        }

        let mut named = BTreeMap::new();
        let is_marker = |row: Option<&Row>| row.is_some_and(|row| row.is == Meaning::Marker);
        for (entity, row) in pairs().filter(|it| is_marker(it.1)).chain(pairs()) {
            if let Some(name) =
                entity.text("targetname").filter(|_| entity.vector("origin").is_some())
            {
                named.entry(name).or_insert((entity, base_of(entity, row)));
            }
        }
        let things = pairs().zip(level.shapes);
        let things: Vec<_> = things
            .filter_map(|((entity, row), shape)| Some(Thing { entity, row: row?, shape }))
            .collect();
        check_limits(&things)?;
        let solids = things.iter().filter(|thing| !thing.shape.hulls.is_empty());
        let extent = solids.filter_map(|thing| thing.shape.extent).reduce(Extent::with);
        let extent = extent.ok_or_else(|| Error::new("it has no solid brushes"))?;
        let (frame, is_sealed) = (Frame::new(units_per_metre, extent), level.is_sealed);
        Ok(Self { map, table, things, frame, extent, is_sealed, named })
    }

    pub fn worldspawn(&self) -> &'a Entity {
        &self.map.entities[0]
    }

    pub fn all(&self, meaning: Meaning) -> impl Iterator<Item = &Thing<'a>> {
        self.things.iter().filter(move |thing| thing.row.is == meaning)
    }

    /// The point that `entity` names as its target, and the middle of that point's base.
    pub fn target_of(&self, entity: &Entity) -> Option<(&'a Entity, DVec3)> {
        self.named.get(entity.text("target")?).copied()
    }
}
