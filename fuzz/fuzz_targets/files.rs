//! Weapon, action and behaviour files, in any encoding.
#![cfg_attr(fuzzing, no_main)]

use ringer_game::objects::Registry;
use ringer_rules::files::Source;
use std::sync::LazyLock;

static REGISTRY: LazyLock<Registry> = LazyLock::new(ringer_modes::registry);

ringer_fuzz::target!(|bytes: &[u8]| {
    if let Ok(source) = Source::new("fuzz", bytes) {
        let _ = ringer_rules::duel::Action::parse(&source);
        let _ = (
            ringer_rules::weapons::Weapon::parse(&source),
            ringer_bots::Chart::load(&source, REGISTRY.vocabulary()),
        );
    }
});
