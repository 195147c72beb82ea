//! A ball game that is built on Ringer: two teams push and shoot a ball into each other's goal.

#![warn(missing_docs)]

mod ball;
mod dribble;
mod goal;
mod hud;
mod rules;

pub use ball::Ball;
pub use goal::{Goal, Goals};

use ringer_game::editing::Piece;
use ringer_game::objects::Registry;
use ringer_view::ModeView;

/// Ringer's parts, and then this game's own.
pub fn registry() -> Registry {
    ringer_modes::registry()
        .with(ringer_game::project!())
        .mode(&rules::BallGame)
        .replicated::<Ball>()
        .prefab(Ball::PREFAB)
        .script::<Goal>()
        .bot_action::<dribble::Dribble>()
        .with(ModeView::new(&rules::BallGame).draw(hud::show_pitch))
        .piece(Piece::new(
            "Goal",
            "data/prefabs/goal.rgs",
            "The ball game needs one for each team.",
        ))
        .gizmo(goal::draw_goals)
        .arena_check(goal::check_goals)
}
