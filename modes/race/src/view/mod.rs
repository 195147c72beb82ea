//! What a player sees and hears of the race.

mod hud;
mod scene;
mod sounds;

use crate::Race;
use ringer_game::objects::Registry;
use ringer_view::Action::{Back, Forward, Jump, Left, Reset, Right, Scores};
use ringer_view::ModeView;

pub(crate) fn register(registry: Registry) -> Registry {
    let view = ModeView::bare(&Race).scene(scene::RaceScene::new).hud(hud::RaceHud::default);
    registry.with(view.keys(&[
        ("Throttle", &[Forward]),
        ("Steer", &[Left, Right]),
        ("Brake", &[Back]),
        ("Boost", &[Jump]),
        ("Back to the last gate", &[Reset]),
        ("Scoreboard", &[Scores]),
    ]))
}
