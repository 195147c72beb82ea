//! Which parts of the window go with each mode.

use super::gui::{Dashboard, DuelDashboard, RaceDashboard, SoldierDashboard};
use super::present::{Duellists, Infantry, Regatta, ShowMaker};
use crate::simulation::Mode;

#[derive(Clone, Copy)]
pub(super) struct Game {
    /// Its camera, models, effects and sounds.
    pub show: ShowMaker,
    /// Its part of the HUD.
    pub dashboard: fn() -> Box<dyn Dashboard>,
    /// Whether it is steered across the picture and aimed by pointing, and not by turning the view.
    pub twin_stick: bool,
}

const SHOOTER: Game = Game {
    show: Infantry::stage,
    dashboard: || Box::<SoldierDashboard>::default(),
    twin_stick: false,
};

/// By the name of the mode, for those that are no shooter.
const GAMES: &[(&str, Game)] = &[
    (
        "race",
        Game { show: Regatta::stage, dashboard: || Box::<RaceDashboard>::default(), ..SHOOTER },
    ),
    (
        "duel",
        Game {
            show: Duellists::stage,
            dashboard: || Box::<DuelDashboard>::default(),
            twin_stick: true,
        },
    ),
];

impl Game {
    pub fn of(mode: &dyn Mode) -> Self {
        GAMES.iter().find(|(name, _)| *name == mode.name()).map_or(SHOOTER, |(_, game)| *game)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_game_is_that_of_a_mode() {
        for (name, _) in super::GAMES {
            assert!(crate::simulation::mode_named(name).is_ok(), "{name}");
        }
    }
}
