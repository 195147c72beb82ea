//! The game that the package carries: its modes and its data.

use ringer_bots::learning::{Layout, LearningGuide};
use ringer_game::content::{Content, read_source};
use ringer_game::objects::Registry;
use ringer_game::simulation::{Chassis, Mode};
use ringer_game::{Error, Result, StateDir};
use ringer_rules::weapons::Weapon;
use serde::Serialize;
use std::path::Path;
use std::sync::{Arc, LazyLock};

static PACKED_DATA: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/data.packed"));
/// Stands for the commands' `--state-dir`.
const STATE_VARIABLE: &str = "RINGER_STATE_DIR";

pub static REGISTRY: LazyLock<Arc<Registry>> = LazyLock::new(|| ringer_modes::registry().into());

/// Names Python's settings where an error names the commands' options.
fn reworded(error: Error) -> Error {
    Error::new(error.to_string().replace("--state-dir", STATE_VARIABLE).replace("--data", "data="))
}

pub fn state() -> Result<StateDir> {
    let folder = std::env::var_os(STATE_VARIABLE).filter(|folder| !folder.is_empty());
    StateDir::open(folder.as_deref().map(Path::new)).map_err(reworded)
}

/// The data in `folder`, or else that which is built in.
pub fn content(folder: Option<&Path>) -> Result<Content> {
    let content = match folder {
        Some(_) => Content::open_or_unpack(folder, REGISTRY.clone(), PACKED_DATA, state()),
        None => Content::unpack(PACKED_DATA, &state()?, REGISTRY.clone()),
    };
    content.map_err(reworded)
}

pub fn guide_of(mode: &dyn Mode) -> LearningGuide {
    REGISTRY.all().copied().find(|it: &LearningGuide| it.mode == mode.name()).unwrap_or_default()
}

/// What Python needs to know of a mode to make its spaces.
#[derive(Serialize)]
pub struct Description {
    layout: Layout,
    words: &'static [(&'static str, &'static [&'static str])],
    teams: usize,
    /// The name of the bot that plays if the user names none.
    bot: Option<&'static str>,
}

pub fn describe(content: &Content, mode: &str) -> Result<Description> {
    let mode = REGISTRY.mode_named(mode)?;
    let is_armed = mode.chassis().player_prefab == Chassis::SOLDIER.player_prefab;
    let weapons = if is_armed { weapon_names(content)? } else { Vec::new() };
    let (guide, teams) = (guide_of(mode), mode.teams().len());
    let bot = mode.default_behaviours().first();
    Ok(Description {
        layout: Layout::new(&guide, teams > 0, weapons),
        words: guide.words,
        teams,
        bot: bot.and_then(|path| path.strip_prefix("data/bots/")?.strip_suffix(".ron")),
    })
}

/// Every weapon that has a key, and not just those of one arena, so that a policy fits all arenas.
fn weapon_names(content: &Content) -> Result<Vec<String>> {
    let paths = content.files_in("data/weapons").into_iter().filter(|it| it.ends_with(".weapon"));
    let mut weapons = Vec::new();
    for file in paths.filter_map(|path| content.file(&path)) {
        weapons.push(Weapon::parse(&read_source(&file)?).map_err(Error::new)?);
    }
    weapons.retain(|weapon| weapon.key != 0);
    weapons.sort_by_key(|weapon| weapon.key);
    Ok(weapons.into_iter().map(|weapon| weapon.name).collect())
}
