//! Runs a recorded match again from its inputs, and checks that it takes the recorded course.

use super::Replay;
use crate::content::{Content, Found};
use crate::recording::{Channel, Cursor, Header};
use crate::simulation::{Capture, Input, MatchReport, MatchSettings, Simulation, inputs_of};
use crate::{Context, Error, Result, StateDir};
use ringer_rules::{RULES_VERSION, TICK_SECONDS, Tick, printable};

/// A recorded match that is being run again from its inputs.
pub struct Rerun {
    /// The match as far as it has been run.
    pub simulation: Simulation,
    cursor: Cursor,
    capture: Capture,
    first_tick: Tick,
}

impl Rerun {
    /// The position of the latest tick that is shown; none before the first.
    pub fn position(&self) -> Option<u32> {
        self.cursor.is_shown().then(|| self.cursor.position())
    }

    /// What was submitted before the latest tick.
    pub fn inputs(&self) -> Vec<Input> {
        inputs_of(&self.cursor.record).unwrap_or_default()
    }

    /// Runs to the next recorded tick, and tells whether there was one. Fails if the match has left
    /// its recorded course.
    pub fn step(&mut self) -> Result<bool> {
        let has_more = self.cursor.advance()?;
        let next = if has_more { self.cursor.record.tick } else { self.cursor.next_tick() };
        while next.since(self.simulation.tick()) > 1 {
            self.simulation.step();
        }
        if !has_more {
            return Ok(false);
        }

        let inputs = self.inputs();
        for input in &inputs {
            self.simulation.submit(input.clone());
        }
        let output = self.simulation.step();
        let played = self.capture.tick(&self.simulation, inputs, &output, self.cursor.is_shown());
        // Notices come from the server, and not from the match.
        self.cursor.record.events.retain(|((_, channel), _)| *channel != Channel::Notice);
        if played == self.cursor.record {
            return Ok(true);
        }
        let tick = self.simulation.tick().since(self.first_tick);
        let seconds = tick as f32 * TICK_SECONDS;
        Err(Error::new(format!(
            "the match differs from its recording at tick {tick} ({seconds:.2} s)"
        )))
    }
}

impl Header {
    /// The match as it began, with the behaviours at these content paths.
    pub(super) fn load(
        &self,
        content: &Content,
        arena_path: String,
        behaviours: &[String],
    ) -> Result<Simulation> {
        let settings = MatchSettings {
            arena: self.arena.clone().into(),
            mode: content.registry().mode_named(&self.mode)?,
            behaviours: Vec::new(),
            overrides: Vec::new(),
            seed: self.seed,
            time_limit_s: self.time_limit_s,
            score_limit: self.score_limit,
            friendly_fire: self.friendly_fire,
            min_players: self.min_players,
        };
        let arena = Found { name: printable(&self.arena), path: arena_path };
        Simulation::load(content, &settings, arena, behaviours, Tick(self.first_tick))
    }
}

impl Replay {
    /// Fails unless this game has the rules that the match was played by.
    pub fn check_rules(&self) -> Result<(), String> {
        match self.header.rules_version {
            RULES_VERSION => Ok(()),
            version => Err(format!(
                "it was played by rules version {version}, and this game has version {RULES_VERSION}"
            )),
        }
    }

    /// Loads the match as it began.
    pub fn rerun(&self, content: &Content, state: &StateDir) -> Result<Rerun> {
        let body = self.body()?;
        let cannot_run = || format!("{} can be watched and exported, but not run again", self.name);
        self.check_rules().context(cannot_run)?;
        let content = self.content(content, state)?;
        let simulation =
            self.header.load(&content, body.setup.arena_path.clone(), &self.header.behaviours);
        Ok(Rerun {
            simulation: simulation.context(|| self.cannot_play())?,
            cursor: Cursor::with_inputs(body.tape.clone()),
            capture: Capture::default(),
            first_tick: Tick(self.header.first_tick),
        })
    }

    /// Runs it all again with no window, and gives the result, or the match as it stood at the cut.
    /// Fails at the first tick that differs from the recording.
    pub fn verify(&self, content: &Content, state: &StateDir) -> Result<MatchReport> {
        let mut rerun = self.rerun(content, state)?;
        while rerun.step().context(|| self.name.clone())? {}
        self.checked_result(rerun.simulation.report())
    }

    fn checked_result(&self, played: MatchReport) -> Result<MatchReport> {
        match &self.result {
            Some(result) if !is_borne_out(result, &played) => Err(Error::new(format!(
                "{}: its result is not that of its {} ticks, so it is damaged or was changed",
                self.name, played.ticks
            ))),
            Some(result) => Ok(result.clone()),
            None => Ok(played),
        }
    }
}

/// A server's result also lists those who left, whom the match itself no longer has.
fn is_borne_out(result: &MatchReport, played: &MatchReport) -> bool {
    let mut expected = played.clone();
    expected.players.clone_from(&result.players);
    expected == *result && played.players.iter().all(|player| result.players.contains(player))
}
