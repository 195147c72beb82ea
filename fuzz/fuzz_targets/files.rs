//! Weapon, action and behaviour files, in any encoding.
#![no_main]

use ringer_rules::files::Source;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(source) = Source::new("fuzz", bytes) {
        let _ = ringer_rules::duel::Action::parse(&source);
        let _ = (ringer_rules::weapons::Weapon::parse(&source), ringer_bots::Chart::load(&source));
    }
});
