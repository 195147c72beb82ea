//! The mode's own sounds.

use ringer_view::audio::Sound;

pub(super) const GATHER: Sound = Sound::effect("gather");
pub(super) const CUT: Sound = Sound::effect("cut");
pub(super) const PARRY: Sound = Sound::effect("parry");
pub(super) const CORRUPT: Sound = Sound::signal("corrupt");

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_game::content::{Content, Library};
    use ringer_game::objects::Registry;
    use ringer_view::audio::Clips;

    #[test]
    fn each_sound_has_a_file() {
        let library = Library::new(&Content::open(None, Registry::standard()).unwrap()).unwrap();
        for sound in [GATHER, CUT, PARRY, CORRUPT] {
            assert!(!Clips::of(sound, &library).is_empty(), "{sound:?}");
        }
    }
}
