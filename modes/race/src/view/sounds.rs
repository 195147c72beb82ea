//! The mode's own sounds.

use ringer_view::audio::Sound;

pub(super) const ENGINE: Sound = Sound::effect("engine");
pub(super) const SPRAY: Sound = Sound::effect("spray");
pub(super) const BOOST: Sound = Sound::effect("boost");
pub(super) const BUMP: Sound = Sound::effect("bump");
pub(super) const GATE: Sound = Sound::signal("gate");

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_game::content::{Content, Library};
    use ringer_game::objects::Registry;
    use ringer_view::audio::Clips;

    #[test]
    fn each_sound_has_a_file() {
        let library = Library::new(&Content::open(None, Registry::standard()).unwrap()).unwrap();
        for sound in [ENGINE, SPRAY, BOOST, BUMP, GATE] {
            assert!(!Clips::of(sound, &library).is_empty(), "{sound:?}");
        }
    }
}
