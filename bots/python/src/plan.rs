//! What Python asks for: the match to play, and how its learners sense and act.

use crate::actions::Actions;
use crate::game::{self, REGISTRY};
use crate::reward;
use ringer_bots::language::Traits;
use ringer_bots::learning::Layout;
use ringer_bots::{Behaviour, Chart, behaviour_of_program};
use ringer_game::simulation::{MatchSettings, Mode, Simulation};
use ringer_game::team_file::on_side;
use ringer_game::{Context, Error, Result};
use ringer_rules::files::{Source, out_of_range};
use ringer_rules::{MAX_PLAYERS, Tick};
use serde::Deserialize;
use std::path::PathBuf;

/// Stands for the program in the learners' behaviour. It is never run.
pub const LEARNER_PROGRAM: &str = "<learner>";
/// Stands for the learners' behaviour, which is in no real file.
const LEARNER_FILE: &str = "<learner>.ron";

/// How a learner senses and acts.
#[derive(Deserialize)]
pub struct Interface {
    pub layout: Layout,
    pub actions: Actions,
    traits: Traits,
    pub data: Option<PathBuf>,
}

/// A learner, a bot or a team's file.
#[derive(Deserialize)]
struct Entrant {
    /// What `--bot` would take; none for a learner.
    bot: Option<PathBuf>,
    /// The place of their team among the mode's, if it has any.
    team: usize,
}

/// The matches that an environment plays.
#[derive(Deserialize)]
pub struct Plan {
    pub interface: Interface,
    mode: String,
    arenas: Vec<PathBuf>,
    /// In the order in which they join.
    entrants: Vec<Entrant>,
    /// The name of each learner, in the same order.
    pub learners: Vec<String>,
    /// None for the length of a tournament's match, and 0 for no limit.
    seconds: Option<f32>,
    score_limit: Option<i32>,
    friendly_fire: bool,
    /// The weight of each of [`reward::PARTS`].
    pub weights: [f32; reward::PARTS.len()],
}

impl Interface {
    /// The learners' behaviour file, and its chart.
    pub fn behaviour(&self) -> Result<(Source, Chart)> {
        self.layout.check().map_err(Error::new)?;
        if let Some(fault) = out_of_range(&self.traits).first() {
            return Err(Error::new(format!("traits: {fault}")));
        }
        let vocabulary = REGISTRY.vocabulary();
        let build = || {
            let text = behaviour_of_program("Learner", LEARNER_PROGRAM);
            let source = Source::new(LEARNER_FILE, text.as_bytes())?;
            let behaviour = Behaviour { traits: self.traits, ..vocabulary.read(&source)? };
            let source = vocabulary.rewrite(&source, &behaviour)?;
            Chart::load(&source, vocabulary).map(|chart| (source, chart))
        };
        let (source, chart) = build().context(|| "cannot make the learner".to_owned())?;
        self.actions.check_words(&chart)?;
        Ok((source, chart))
    }
}

impl Plan {
    /// Loads each arena.
    pub fn load(&self) -> Result<Vec<Simulation>> {
        let mode = REGISTRY.mode_named(&self.mode)?;
        check_size(mode, self.entrants.len())?;
        let mut content = game::content(self.interface.data.as_deref())?;
        let (source, _) = self.interface.behaviour()?;
        content.stand_in(LEARNER_FILE.into(), source.text().as_bytes().into());
        let typed = self.entrants.iter().map(|Entrant { bot, team }| {
            let side = mode.teams().get(*team).copied();
            on_side(side, bot.as_deref().unwrap_or(LEARNER_FILE.as_ref()))
        });
        let contest = mode.contest();
        let settings = MatchSettings {
            mode,
            behaviours: typed.collect(),
            time_limit_s: Some(self.seconds.unwrap_or(contest.seconds)).filter(|&it| it > 0.0),
            score_limit: self.score_limit,
            friendly_fire: self.friendly_fire,
            ..MatchSettings::default()
        };
        let arenas = match (&self.arenas[..], contest.arenas) {
            ([], []) => vec![mode.default_arena().into()],
            ([], usual) => usual.iter().map(PathBuf::from).collect(),
            (given, _) => given.to_vec(),
        };
        let load = |arena| {
            let settings = MatchSettings { arena, ..settings.clone() };
            let simulation = Simulation::new(&content, &settings, Tick::default())?;
            check_size(mode, simulation.bots_given()).map(|()| simulation)
        };
        arenas.into_iter().map(load).collect()
    }
}

fn check_size(mode: &dyn Mode, players: usize) -> Result<()> {
    let cause = match mode.seats() {
        Some(seats) if players != seats as usize => {
            format!("that is {players} players, and the mode {} is for {seats}", mode.name())
        }
        _ if players > MAX_PLAYERS => {
            format!("that is {players} players, and a match holds {MAX_PLAYERS}")
        }
        _ => return Ok(()),
    };
    Err(Error::new(cause))
}
