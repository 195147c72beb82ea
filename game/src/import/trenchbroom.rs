//! The files that make Ringer a game of TrenchBroom. The entities come from the table, and their
//! keys from the fields of their scripts.

use super::fields::{Value, value_of};
use super::materials::{OWN_FOLDER, tint_of};
use super::pieces::title_of;
use super::table::{Meaning, Row, Table};
use crate::content::{Content, Library};
use crate::editing::FieldCondition;
use crate::geometry::only_shapes;
use crate::scripts::{
    ArenaSettings, Button, Door, Hazard, JumpPad, Lift, Teleporter, Trigger, Zone,
};
use crate::{Context, Result};
use fyrox::core::color::Color;
use fyrox::core::reflect::prelude::*;
use fyrox::graph::SceneGraph;
use fyrox::material::{Material, MaterialProperty};
use fyrox::resource::model::Model;
use fyrox::script::Script;
use image::{ImageFormat, Rgb, RgbImage};
use ringer_quake::{Game, QUAKE_PALETTE, Role};
use std::collections::BTreeSet;

const CONFIGURATION: &str = r#"{
    "version": 9,
    "name": "Ringer",
    "fileformats": [{ "format": "Valve" }, { "format": "Standard" }],
    "filesystem": {
        "searchpath": ".",
        "packageformat": { "extension": ".pak", "format": "idpak" }
    },
    "materials": {
        "root": "textures",
        "extensions": [".D", ".png", ".tga", ".jpg", ".jpeg", ".bmp"],
        "palette": "gfx/palette.lmp",
        "attribute": "wad"
    },
    "entities": {
        "definitions": ["Ringer.fgd"],
        "defaultcolor": "0.6 0.6 0.6 1.0"
    },
    "tags": {
        "brush": [
            { "name": "Detail", "match": "classname", "pattern": "func_detail*" },
            { "name": "Trigger", "attribs": ["transparent"], "match": "classname", "pattern": "trigger*", "material": "ringer/trigger" }
        ],
        "brushface": [
            { "name": "Clip", "attribs": ["transparent"], "match": "material", "pattern": "clip" },
            { "name": "Skip", "attribs": ["transparent"], "match": "material", "pattern": "skip" }
        ]
    },
    "softMapBounds": "-7500 -7500 -7500 7500 7500 7500"
}
"#;

/// The textures that mean something, besides one for each of the game's materials.
const TOOLS: [&str; 9] =
    ["clip", "skip", "trigger", "sky", "water", "slime", "lava", "glass", "teleport"];
const SWATCH_PIXELS: u32 = 64;
/// The fields that Quake's own keys set.
const FROM_QUAKE: [&str; 11] = [
    "title",
    "sends",
    "listens_to",
    "speed",
    "wait_s",
    "once",
    "shootable",
    "closing",
    "shuttles",
    "damage_per_s",
    "step_height_m",
];

/// A key of Quake's own: its name, its type in an entity file, and its meaning.
type Key = (&'static str, &'static str, &'static str);

const ANGLE: Key = ("angle", "integer", "The way that it faces, in degrees");
const WAY: Key = ("angle", "integer", "The way that it moves, in degrees; -1 is up and -2 is down");
const NAME: Key = ("targetname", "target_source", "The name by which others point to it");
const TARGET: Key = ("target", "target_destination", "The name of what it works or points to");
const SPEED: Key = ("speed", "float", "Units a second");
const WAIT: Key = ("wait", "float", "Seconds until it goes back or works again; -1 for never");
const DELAY: Key = ("delay", "float", "Seconds until its target is worked");
const LIP: Key = ("lip", "float", "The units by which it stops short of its own length");
const SHOT: Key = ("health", "integer", "Above 0, a shot works it");
const COLOUR: Key = ("_color", "color255", "Its colour");

fn keys_of(meaning: Meaning) -> &'static [Key] {
    match meaning {
        Meaning::Structure => &[
            ("message", "string", "The title of the arena"),
            ("_modes", "string", "The modes that it is for, such as: deathmatch teams"),
            ("_units_per_metre", "float", "The scale of the map"),
            ("_sun_mangle", "string", "The way that the sun shines: yaw, pitch and 0"),
            ("_sunlight_color", "color255", "The colour of the sun"),
        ],
        Meaning::Detail => &[
            ("_phong", "integer", "1 shades it as a smooth surface"),
            ("alpha", "float", "Below 1, it is glass"),
        ],
        Meaning::Spawn | Meaning::Start => &[ANGLE],
        Meaning::Light => &[
            ("light", "integer", "Its brightness, and its reach in units"),
            COLOUR,
            ("wait", "float", "Divides its reach"),
            ("mangle", "string", "Makes it a spotlight: yaw, pitch and 0"),
        ],
        Meaning::Sun => &[("mangle", "string", "The way that it shines: yaw, pitch and 0"), COLOUR],
        Meaning::Push => &[
            ("target", "target_destination", "The name of a point at the top of the arc"),
            ("angles", "string", "Without a target, the pitch, yaw and 0; a pitch of -90 is up"),
            ("speed", "float", "Without a target, a tenth of its units a second"),
        ],
        Meaning::Hurt => &[("dmg", "integer", "Half the health that it takes each second")],
        Meaning::Teleporter => &[TARGET],
        Meaning::Marker => &[NAME, TARGET, ANGLE],
        Meaning::Door | Meaning::SecretDoor => &[WAY, SPEED, WAIT, LIP, SHOT, NAME, TARGET],
        Meaning::Shutter => &[SPEED, WAIT, LIP, SHOT, NAME, TARGET],
        Meaning::Lift => {
            &[("height", "float", "The units that it rises; draw it at the top"), SPEED, WAIT]
        }
        Meaning::Train => &[TARGET, SPEED, WAIT],
        Meaning::Bobbing => &[
            ("height", "float", "The units that it goes each way"),
            ("speed", "float", "The seconds that it takes there and back"),
        ],
        Meaning::Button => &[WAY, WAIT, DELAY, LIP, SHOT, TARGET],
        Meaning::Trigger | Meaning::Timer => &[WAIT, DELAY, TARGET],
        Meaning::Relay => &[DELAY, NAME, TARGET],
        _ => &[],
    }
}

/// What an entity is, if no prefab's script says so.
fn about(meaning: Meaning) -> &'static str {
    match meaning {
        Meaning::Structure => "The walls that part the level from the void",
        Meaning::Detail => "Solid brushes that stand within the walls",
        Meaning::Illusion => "Brushes that are drawn, but are not solid",
        Meaning::Water => "Water to swim in, whatever its textures",
        Meaning::Zone => "A part of the arena that bots know by its name or number",
        Meaning::Light => "A lamp",
        Meaning::Sun => "The sun, which shines in through the sky",
        Meaning::Push => "A jump pad. Let it touch the floor",
        Meaning::Hurt => "Hurts whoever touches it",
        Meaning::Teleporter => "Takes whoever enters it to its target",
        Meaning::Marker => "A place that other entities point to",
        Meaning::Door => "Slides open for whoever comes near, or when it is worked. Draw it shut",
        Meaning::SecretDoor => "Slides open when it is shot",
        Meaning::Shutter => "A door that slides up",
        Meaning::Lift => "A lift. Draw it at the top",
        Meaning::Train => "Goes to and fro between its first path_corner and the furthest",
        Meaning::Bobbing => "Goes up and down",
        Meaning::Button => "Works its target when it is touched",
        Meaning::Trigger => "Works its target when someone is in it",
        Meaning::Relay => "Works its target when it is worked itself",
        Meaning::Timer => "Works its target while anyone is in the level",
        _ => "",
    }
}

/// The scripts of a row's prefab, and the tags of the fields that have no effect there. None if this
/// game lacks the prefab.
fn scripts_of_prefab(row: &Row, library: &Library) -> Option<(Vec<Script>, Vec<&'static str>)> {
    let prefab = library.load::<Model>(&row.prefab_path()).ok()?;
    let prefab = prefab.data_ref();
    let graph = &prefab.get_scene().graph;
    let root = &graph[graph.root()];
    let conditions = || library.content().registry().all::<FieldCondition>();
    let is_idle = |tag: &&str| !conditions().any(|it| it.tag == *tag && (it.holds)(root, graph));
    Some((
        root.scripts().cloned().collect(),
        conditions().map(|it| it.tag).filter(is_idle).collect(),
    ))
}

/// The script that an entity without a prefab gets.
fn script_of(meaning: Meaning) -> Option<Script> {
    Some(match meaning {
        Meaning::Structure => Script::new(ArenaSettings::default()),
        Meaning::Push => Script::new(JumpPad::default()),
        Meaning::Hurt => Script::new(Hazard::default()),
        Meaning::Zone => Script::new(Zone::default()),
        Meaning::Teleporter => Script::new(Teleporter::default()),
        Meaning::Button => Script::new(Button::default()),
        Meaning::Trigger | Meaning::Timer => Script::new(Trigger::default()),
        Meaning::Lift | Meaning::Train | Meaning::Bobbing => Script::new(Lift::default()),
        meaning if meaning.is_door() => Script::new(Door::default()),
        _ => return None,
    })
}

/// A comment as the text of an entity file, which has no escapes.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.split_whitespace().collect::<Vec<_>>().join(" ").replace('"', "'"))
}

fn line_of_field(field: &FieldRef, row: &Row, library: &Library) -> Option<String> {
    let (kind, default, choices) = match value_of(field.value.field_value_as_reflect(), library)? {
        Value::Number(number) => ("float", number.to_string(), Vec::new()),
        Value::Count(count) => ("float", count.to_string(), Vec::new()),
        Value::Text(text) => ("string", text, Vec::new()),
        Value::Weapons(names) => ("string", names.join(" "), Vec::new()),
        Value::Switch(is_on) => ("choices", is_on.to_string(), vec!["false".into(), "true".into()]),
        Value::Choice(chosen, all) => ("choices", chosen, all),
    };
    let (name, default) = (field.name, row.set.get(field.name).unwrap_or(&default));
    let texts = [&title_of(name), default, field.doc].map(quoted).join(" : ");
    let choices: Vec<_> = choices.iter().map(|it| format!("\"{it}\" : \"{it}\"")).collect();
    let list =
        if choices.is_empty() { String::new() } else { format!(" = [ {} ]", choices.join(" ")) };
    Some(format!("    _{name}({kind}) : {texts}{list}\n"))
}

fn definition(row: &Row, class: &str, library: &Library) -> Option<String> {
    let (scripts, idle) = match row.prefab.is_empty() {
        true => (script_of(row.is).into_iter().collect(), Vec::new()),
        false => scripts_of_prefab(row, library)?,
    };
    let points = [Meaning::Light, Meaning::Sun, Meaning::Marker, Meaning::Relay, Meaning::Timer];
    let (x, y, z) = row.offset;
    let kind = if !row.prefab.is_empty() {
        let top = z + if row.is == Meaning::Item { 32.0 } else { 56.0 };
        format!("@PointClass size({} {} {z}, {} {} {top})", x - 16.0, y - 16.0, x + 16.0, y + 16.0)
    } else if points.contains(&row.is) {
        "@PointClass size(-8 -8 -8, 8 8 8)".to_owned()
    } else {
        "@SolidClass".to_owned()
    };
    let script = scripts.iter().rfind(|it| !only_shapes(it) && about(row.is).is_empty());
    let about = script.map_or(about(row.is), |script| script.doc());
    let mut text = format!("{kind} = {class} : {}\n[\n", quoted(about));
    for (key, kind, meaning) in keys_of(row.is) {
        let default = row.defaults.get(*key).map(|it| match *kind {
            "integer" => format!(" : {it}"),
            _ => format!(" : \"{it}\""),
        });
        text +=
            &format!("    {key}({kind}) : {}{}\n", quoted(meaning), default.unwrap_or_default());
    }
    if row.is == Meaning::Door {
        text += "    spawnflags(flags) = [ 1 : \"Starts open\" : 0 32 : \"Toggles\" : 0 ]\n";
    }
    for script in &scripts {
        script.fields_ref(&mut |fields| {
            let own =
                fields.iter().filter(|it| !row.prefab.is_empty() || !FROM_QUAKE.contains(&it.name));
            let own = own.filter(|it| !idle.contains(&it.tag));
            text.extend(own.filter_map(|field| line_of_field(field, row, library)));
        });
    }
    Some(text + "]\n")
}

/// The first class of each row that a map of Quake can have.
fn entity_file(table: &Table, library: &Library) -> String {
    let is_offered = |row: &&Row| {
        !matches!(row.is, Meaning::Absent | Meaning::PassedOver)
            && (row.games.is_empty() || row.games.contains(&Game::Quake))
            && (row.flags == 0 && row.keys.is_empty())
    };
    let mut parts = vec!["// Ringer's entities, from `ringer arena trenchbroom`.\n".to_owned()];
    let mut seen = BTreeSet::new();
    for row in table.entities.iter().filter(is_offered) {
        let class = row.classes.first().filter(|it| !it.contains('%') && seen.insert(*it));
        parts.extend(class.and_then(|class| definition(row, class, library)));
    }
    parts.join("\n")
}

/// A square of one colour with a darker edge, which shows the grid.
fn swatch(colour: Color) -> Result<Vec<u8>> {
    let picture = RgbImage::from_fn(SWATCH_PIXELS, SWATCH_PIXELS, |x, y| {
        Rgb([colour.r, colour.g, colour.b]
            .map(|part| if x.min(y) == 0 { part / 4 * 3 } else { part }))
    });
    let mut file = std::io::Cursor::new(Vec::new());
    picture
        .write_to(&mut file, ImageFormat::Png)
        .context(|| "cannot encode a texture".to_owned())?;
    Ok(file.into_inner())
}

fn colour_of_material(library: &Library, path: &str) -> Option<Color> {
    let material = library.load::<Material>(path).ok()?;
    let material = material.data_ref();
    match material.property_group_ref("properties")?.property_ref("colour")? {
        MaterialProperty::Color(colour) => Some(*colour),
        _ => None,
    }
}

/// The files of a game configuration for TrenchBroom, each with its path in that game's folder.
pub fn trenchbroom_files(content: &Content) -> Result<Vec<(String, Vec<u8>)>> {
    let (table, library) = (Table::load(content)?.0, Library::new(content)?);
    let mut files = vec![
        ("GameConfig.cfg".to_owned(), CONFIGURATION.into()),
        ("Ringer.fgd".to_owned(), entity_file(&table, &library).into_bytes()),
        ("assets/gfx/palette.lmp".to_owned(), QUAKE_PALETTE.as_flattened().to_vec()),
    ];
    let tool = |name: &str| match table.role_of(&format!("{OWN_FOLDER}{name}"), Game::Quake) {
        Role::Clip => (name.to_owned(), Color::opaque(200, 70, 160)),
        Role::Unseen => (name.to_owned(), Color::opaque(220, 220, 90)),
        Role::Nothing => (name.to_owned(), Color::opaque(230, 150, 50)),
        role => (name.to_owned(), tint_of(&table, role)),
    };
    let materials = content.files_in("data/materials").into_iter().filter_map(|path| {
        let name =
            path.rsplit('/').next()?.strip_suffix(".material").filter(|it| !TOOLS.contains(it))?;
        Some((name.to_owned(), colour_of_material(&library, &path)?))
    });
    for (name, colour) in TOOLS.map(tool).into_iter().chain(materials) {
        files.push((format!("assets/textures/{OWN_FOLDER}{name}.png"), swatch(colour)?));
    }
    Ok(files)
}
