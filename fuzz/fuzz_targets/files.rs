//! Weapons, behaviours and the modes' own kinds of text file, in any encoding, and the checks
//! on downloaded scenes and pictures.
#![cfg_attr(fuzzing, no_main)]

use ringer_game::objects::Registry;
use ringer_rules::files::Source;
use std::sync::LazyLock;

static REGISTRY: LazyLock<Registry> = LazyLock::new(ringer_modes::registry);

ringer_fuzz::target!(|bytes: &[u8]| {
    ringer_game::vet_anything(bytes);
    if let Ok(source) = Source::new("fuzz", bytes) {
        REGISTRY.parse_as_every_asset(&source);
    }
});
