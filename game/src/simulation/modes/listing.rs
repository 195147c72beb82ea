//! The modes of a registry.

use super::{Deathmatch, Mode, TeamDeathmatch};
use crate::objects::Registry;
use crate::scripts::{self, ArenaSettings};
use crate::simulation::{MatchReport, PlayerReport};
use crate::{Error, Result};
use fyrox::scene::graph::Graph;

impl Registry {
    /// The shooter that every game starts from: its scripts, its messages, deathmatch and teams.
    /// `ringer_modes::registry` adds the other modes that Ringer ships.
    pub fn standard() -> Self {
        crate::import::register(scripts::register(Self::default()))
            .mode(&Deathmatch)
            .mode(&TeamDeathmatch)
    }

    /// Adds a mode to the menu, to `--mode` and to the editor.
    ///
    /// # Panics
    /// If another mode has the same name.
    pub fn mode(self, mode: &'static dyn Mode) -> Self {
        assert!(self.mode_named(mode.name()).is_err(), "two modes are named {:?}", mode.name());
        self.with(mode)
    }

    /// Every mode, in the order in which they were added.
    pub fn modes(&self) -> impl Iterator<Item = &'static dyn Mode> {
        self.all::<&'static dyn Mode>().copied()
    }

    /// The mode that has this name after `--mode`. The error lists the names that there are.
    pub fn mode_named(&self, name: &str) -> Result<&'static dyn Mode> {
        self.modes().find(|mode| mode.name() == name).ok_or_else(|| {
            let known: Vec<_> = self.modes().map(|mode| mode.name()).collect();
            Error::new(format!("there is no mode {name:?}; the modes are: {}", known.join(", ")))
        })
    }

    /// The last column of a player's line in a printed report: the mode's
    /// [remark](Mode::remark), or else the player's team.
    pub fn remark(&self, report: &MatchReport, player: &PlayerReport) -> String {
        let remark = self.mode_named(&report.mode).ok().and_then(|mode| mode.remark(player));
        remark.or_else(|| player.team.clone()).unwrap_or_default()
    }

    /// The names of the modes that a scene declares, and of those that share their layout.
    pub fn modes_in(&self, graph: &Graph) -> Vec<String> {
        let mut names: Vec<_> = ArenaSettings::of(graph).modes.names().collect();
        for mode in self.modes() {
            let has = |name: &str| names.iter().any(|declared| declared == name);
            if has(mode.layout()) && !has(mode.name()) {
                names.push(mode.name().to_owned());
            }
        }
        names
    }
}
