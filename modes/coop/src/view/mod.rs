//! What a player sees and hears of the mode.

use ringer_game::objects::Registry;

pub(crate) fn register(registry: Registry) -> Registry {
    registry
}
