//! The table in `data/import`, which says what a map's entities and textures mean.

use crate::content::{Content, read_source};
use crate::{Error, Result};
use ringer_quake::{Entity, Game, Liquid, Role};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::PathBuf;

const PATH: &str = "data/import/quake.table";
const VERSION: u32 = 1;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Table {
    #[serde(default, rename = "version")]
    _version: u32,
    pub units_per_metre: f64,
    pub step_units: f64,
    pub modes: Vec<ModeRow>,
    pub materials: StandIns,
    pub liquids: BTreeMap<Liquid, LiquidRow>,
    textures: Vec<TextureRow>,
    pub entities: Vec<Row>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ModeRow {
    pub name: String,
    /// The prefabs that a map must have.
    #[serde(default)]
    pub needs: Vec<String>,
}

/// The materials for faces whose texture is missing.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StandIns {
    pub floors: Vec<String>,
    pub walls: Vec<String>,
    pub ceilings: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct LiquidRow {
    pub damage_per_s: f32,
    pub colour: (u8, u8, u8),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct TextureRow {
    is: Role,
    names: Vec<String>,
    #[serde(default)]
    games: Vec<Game>,
}

/// What an entity becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(super) enum Meaning {
    Structure,
    Detail,
    Illusion,
    Water,
    Spawn,
    /// A spawn point that is used only if the map has too few others.
    Start,
    Item,
    Zone,
    Light,
    Sun,
    Push,
    Hurt,
    Teleporter,
    /// A place that other entities point to.
    Marker,
    Door,
    SecretDoor,
    /// A door that rises by its own height, whatever its angle.
    Shutter,
    Lift,
    Train,
    Bobbing,
    Button,
    Trigger,
    Relay,
    /// A trigger that fills the level.
    Timer,
    /// It is left out without a word, as the game itself would in a deathmatch.
    Absent,
    #[default]
    PassedOver,
}

/// The first row that fits an entity decides what it becomes.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Row {
    pub classes: Vec<String>,
    /// It fits only maps of these games, if there are any.
    pub games: Vec<Game>,
    /// It fits only entities that have one of these spawn flags, if there are any.
    pub flags: u32,
    /// It fits only entities whose keys have these values.
    pub keys: BTreeMap<String, String>,
    pub is: Meaning,
    /// The name of a file in `data/prefabs`, without its ending.
    pub prefab: String,
    /// From the entity's origin to the middle of its base, in units.
    pub offset: (f64, f64, f64),
    /// Values for the keys that the entity lacks.
    pub defaults: BTreeMap<String, f64>,
    /// Values for the fields of its scripts.
    pub set: BTreeMap<String, String>,
    /// What the list of things that were passed over says of it.
    pub note: String,
}

/// In a pattern, `%` stands for any run of characters. Quake's own names have stars in them.
fn matches(pattern: &str, name: &str) -> bool {
    match pattern.split_once('%') {
        None => pattern.eq_ignore_ascii_case(name),
        Some((start, rest)) => {
            let split = name.split_at_checked(start.len());
            let tail = split.filter(|(head, _)| head.eq_ignore_ascii_case(start));
            let mut tails = tail
                .into_iter()
                .flat_map(|(_, tail)| (0..=tail.len()).filter_map(move |at| tail.get(at..)));
            tails.any(|tail| matches(rest, tail))
        }
    }
}

impl Row {
    fn fits(&self, entity: &Entity, game: Game) -> bool {
        let has = |(key, value): (&String, &String)| {
            entity.text(key).is_some_and(|it| matches(value, it))
        };
        (self.games.is_empty() || self.games.contains(&game))
            && self.classes.iter().any(|class| matches(class, entity.class()))
            && (self.flags == 0 || entity.has_flag(self.flags))
            && self.keys.iter().all(has)
    }

    pub fn prefab_path(&self) -> String {
        format!("data/prefabs/{}.rgs", self.prefab)
    }
}

impl Table {
    /// The table, and its real file.
    pub fn load(content: &Content) -> Result<(Self, PathBuf)> {
        let file = content.file(PATH).unwrap_or_default();
        Ok((read_source(&file)?.parse(VERSION).map_err(Error::new)?, file))
    }

    pub fn row_for(&self, entity: &Entity, game: Game) -> Option<&Row> {
        self.entities.iter().find(|row| row.fits(entity, game))
    }

    /// A pattern without a slash is compared with the name alone, and not with its folder.
    pub fn role_of(&self, texture: &str, game: Game) -> Role {
        let name = texture.rsplit('/').next().unwrap_or_default();
        let fits = |it: &String| matches(it, if it.contains('/') { texture } else { name });
        let rows =
            self.textures.iter().filter(|it| it.games.is_empty() || it.games.contains(&game));
        rows.into_iter().find(|row| row.names.iter().any(fits)).map_or(Role::Plain, |row| row.is)
    }

    pub fn liquid(&self, liquid: Liquid) -> LiquidRow {
        self.liquids.get(&liquid).copied().unwrap_or_default()
    }
}
