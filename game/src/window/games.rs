//! Which parts of the window go with each mode.

use super::gui::{Dashboard, RaceDashboard, SoldierDashboard};
use super::present::{Infantry, Regatta, ShowMaker};
use crate::simulation::Mode;

#[derive(Clone, Copy)]
pub(super) struct Game {
    /// Its camera, models, effects and sounds.
    pub show: ShowMaker,
    /// Its part of the HUD.
    pub dashboard: fn() -> Box<dyn Dashboard>,
}

const SHOOTER: Game =
    Game { show: Infantry::stage, dashboard: || Box::<SoldierDashboard>::default() };

/// By the name of the mode, for those that are no shooter.
const GAMES: &[(&str, Game)] =
    &[("race", Game { show: Regatta::stage, dashboard: || Box::<RaceDashboard>::default() })];

impl Game {
    pub fn of(mode: &dyn Mode) -> Self {
        GAMES.iter().find(|(name, _)| *name == mode.name()).map_or(SHOOTER, |(_, game)| *game)
    }
}
