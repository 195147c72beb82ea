//! What a player sees and hears of the duel.

mod debugger;
mod hud;
mod scene;
mod sounds;

use crate::Duel;
use ringer_game::objects::Registry;
use ringer_view::Action::{Aim, Back, Fire, Forward, Jump, Left, Right, Scores, Sprint};
use ringer_view::ModeView;

pub(crate) fn register(registry: Registry) -> Registry {
    let view = ModeView::bare(&Duel)
        .scene(|_| scene::DuelScene::default())
        .hud(hud::DuelHud::default)
        .debugger(&debugger::RivalsAttacks)
        .twin_stick();
    registry.with(view.keys(&[
        ("Move", &[Forward, Left, Back, Right]),
        ("Melee", &[Fire]),
        ("Ranged", &[Aim]),
        ("Dash", &[Jump]),
        ("Signature", &[Sprint]),
        ("Scoreboard", &[Scores]),
    ]))
}
