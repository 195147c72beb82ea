//! What a new behaviour or weapon starts as.

use crate::{Context, Error, Result};
use std::io::Write;
use std::path::Path;

/// The text of a new behaviour, with `{name}` for its name.
pub const BEHAVIOUR: &str = r#"Behaviour(
    version: 1,
    name: {name},
    states: [
        (name: "Roam", actions: [Explore],
         transitions: [
            (when: EnemyVisible, to: "Fight"),
            (when: PickupKnown(kind: Weapon), to: "Loot"),
         ]),
        (name: "Loot", actions: [Fetch(kind: Weapon)],
         transitions: [(on: "done failed", to: "Roam")]),
        (name: "Fight", actions: [ChooseWeapon, Shoot, Strafe],
         transitions: [(when: EnemyLost, held_s: 1, to: "Roam")]),
    ],
)
"#;

pub(crate) const WEAPON: &str = r#"Weapon(
    version: 1,
    name: {name},
    model: "data/prefabs/weapons/blaster.rgs",
    sounds: ["data/sounds/blaster-1.wav", "data/sounds/blaster-2.wav"],
)
"#;

/// Writes `template`, named after `file`. Never replaces one.
pub fn create(file: &Path, template: &str) -> Result<()> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let text = template.replace("{name}", &ron::to_string(&name).map_err(Error::new)?);
    std::fs::File::create_new(file)
        .and_then(|mut created| created.write_all(text.as_bytes()))
        .context(|| format!("cannot create {}", file.display()))
}
