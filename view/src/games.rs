//! Which parts of the window go with each mode.

use super::gui::{Dashboard, DuelDashboard, KeyGuide, RaceDashboard, SoldierDashboard};
use super::present::{Duellists, Infantry, Regatta, ShowMaker};
use crate::settings::Action::{self, *};
use ringer_game::simulation::Mode;

#[derive(Clone, Copy)]
pub(super) struct Game {
    /// Its camera, models, effects and sounds.
    pub show: ShowMaker,
    /// Its part of the HUD.
    pub dashboard: fn() -> Box<dyn Dashboard>,
    /// Whether it is steered across the picture and aimed by pointing, and not by turning the view.
    pub twin_stick: bool,
    /// The keys to show while it loads.
    pub keys: KeyGuide,
}

const MOVE: (&str, &[Action]) = ("Move", &[Forward, Left, Back, Right]);
const SCORES: (&str, &[Action]) = ("Scoreboard", &[Scores]);

const SHOOTER: Game = Game {
    show: Infantry::stage,
    dashboard: || Box::<SoldierDashboard>::default(),
    twin_stick: false,
    keys: &[
        MOVE,
        ("Jump, and fly", &[Jump]),
        ("Crouch", &[Crouch]),
        ("Sprint", &[Sprint]),
        ("Fire", &[Fire]),
        ("Aim, or second gun", &[Aim]),
        ("Next weapon", &[NextWeapon]),
        SCORES,
    ],
};

const RACE: Game = Game {
    show: Regatta::stage,
    dashboard: || Box::<RaceDashboard>::default(),
    twin_stick: false,
    keys: &[
        ("Throttle", &[Forward]),
        ("Steer", &[Left, Right]),
        ("Brake", &[Back]),
        ("Boost", &[Jump]),
        ("Back to the last gate", &[Reset]),
        SCORES,
    ],
};

const DUEL: Game = Game {
    show: Duellists::stage,
    dashboard: || Box::<DuelDashboard>::default(),
    twin_stick: true,
    keys: &[
        MOVE,
        ("Melee", &[Fire]),
        ("Ranged", &[Aim]),
        ("Dash", &[Jump]),
        ("Signature", &[Sprint]),
        SCORES,
    ],
};

/// By the name of the mode, for those that are no shooter.
const GAMES: &[(&str, Game)] = &[("race", RACE), ("duel", DUEL)];

impl Game {
    pub fn of(mode: &dyn Mode) -> Self {
        GAMES.iter().find(|(name, _)| *name == mode.name()).map_or(SHOOTER, |(_, game)| *game)
    }
}
