//! Writes a replay again without the minds of some of its bots, so that it can be handed to one
//! who must not see them.

use super::Replay;
use crate::content::Content;
use crate::recording::{Channel, Cursor};
use crate::simulation::{Input, MatchReport, Newcomer, Role, inputs_of};
use crate::{Context, Error, Result, StateDir};
use ringer_rules::{Command, NetId, PlayerName};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// The behaviour of every concealed bot. The recorded commands come before its own.
const BLANK: &str = "Behaviour(version: 1, states: [(name: \"Not shown\")])\n";
const BLANK_PATH: &str = "data/given/concealed.ron";

impl Replay {
    /// Writes to `file` a replay of the same match in which only the bots that `is_open` picks have
    /// their behaviours. It is given the number of each bot in the order of joining.
    ///
    /// Every other bot is called `alias`, and presses the keys that it pressed. Its behaviour, its
    /// states, its role and its program's answers are not in the new file, which still verifies.
    pub fn write_concealed(
        &self,
        content: &Content,
        state: &StateDir,
        is_open: impl Fn(usize) -> bool,
        alias: &str,
        file: &Path,
    ) -> Result<MatchReport> {
        let body = self.body()?;
        self.check_rules().context(|| self.cannot_play())?;
        let places = self.behaviours_of_bots()?;
        let open = places.iter().enumerate().filter(|(number, _)| is_open(*number));
        let kept = Vec::from_iter(open.map(|(_, &place)| place).collect::<BTreeSet<_>>());
        let paths = kept.iter().filter_map(|&place| self.header.behaviours.get(place));
        let paths: Vec<_> = paths.cloned().chain([BLANK_PATH.to_owned()]).collect();

        // A replay carries the files that its match has read, so the others are never loaded.
        let mut content = self.content(content, state)?;
        content.stand_in(PathBuf::from(BLANK_PATH), BLANK.as_bytes().into());
        content.overlay(BLANK_PATH, PathBuf::from(BLANK_PATH));
        let mut simulation = self.header.load(&content, body.setup.arena_path.clone(), &paths)?;
        simulation.record_to(file)?;

        let (mut cursor, mut bots) = (Cursor::with_inputs(body.tape.clone()), 0);
        let mut concealed = BTreeSet::<NetId>::new();
        while cursor.advance()? {
            while cursor.record.tick.since(simulation.tick()) > 1 {
                simulation.step();
            }
            for input in inputs_of(&cursor.record).unwrap_or_default() {
                let input = match input {
                    Input::Join(newcomer @ Newcomer { role: Role::Bot(place), .. }) => {
                        bots += 1;
                        match kept.binary_search(&place).ok().filter(|_| is_open(bots - 1)) {
                            Some(place) => {
                                Input::Join(Newcomer { role: Role::Bot(place), ..newcomer })
                            }
                            None => {
                                let blank = anonymous(&newcomer, alias, kept.len());
                                concealed.extend(simulation.submit(Input::Join(blank)));
                                continue;
                            }
                        }
                    }
                    Input::Reload { behaviour, text } => match kept.binary_search(&behaviour) {
                        Ok(behaviour) => Input::Reload { behaviour, text },
                        Err(_) => continue,
                    },
                    Input::Answer(bot, _)
                    | Input::ProgramFault(bot, _)
                    | Input::Commands(bot, _)
                        if concealed.contains(&bot) =>
                    {
                        continue;
                    }
                    other => other,
                };
                simulation.submit(input);
            }
            for &bot in &concealed {
                let events = cursor.record.events.iter();
                let own = events.filter(|(key, _)| *key == (bot, Channel::Command));
                let commands: Vec<Command> = own.filter_map(|(_, datum)| datum.read()).collect();
                if !commands.is_empty() {
                    simulation.submit(Input::Commands(bot, commands));
                }
            }
            simulation.step();
        }
        let report = simulation.report();
        simulation.end_recording(&report)?;
        if self.result.as_ref().is_some_and(|result| deeds(result) != deeds(&report)) {
            let _ = std::fs::remove_file(file);
            return Err(Error::new(format!("{}: it plays differently when concealed", self.name)));
        }
        Ok(report)
    }

    /// The place of each bot's behaviour among the match's, in the order in which the bots joined.
    fn behaviours_of_bots(&self) -> Result<Vec<usize>> {
        let (mut cursor, mut places) = (Cursor::with_inputs(self.body()?.tape.clone()), Vec::new());
        while cursor.advance()? {
            for input in inputs_of(&cursor.record).unwrap_or_default() {
                if let Input::Join(Newcomer { role: Role::Bot(place), .. }) = input {
                    places.push(place);
                }
            }
        }
        Ok(places)
    }
}

/// A newcomer with the looks and the side of `bot`, and nothing that its author wrote.
fn anonymous(bot: &Newcomer, alias: &str, behaviour: usize) -> Newcomer {
    let mut blank = Newcomer::new(PlayerName::nearest(alias), Role::Bot(behaviour));
    blank.character = bot.character;
    blank.tally = bot.tally;
    blank.id = bot.id;
    blank.assignment.team = bot.assignment.team;
    blank
}

/// What the players did, whatever they are called.
fn deeds(report: &MatchReport) -> Vec<(i32, u32, u32, u32, u64)> {
    let players = report.players.iter();
    let mut deeds: Vec<_> = players
        .map(|it| (it.score, it.deaths, it.shots, it.hits, it.distance_m.to_bits()))
        .collect();
    deeds.sort_unstable();
    deeds
}
