//! A finished tournament from the side of each entry, which is what grading needs.

use super::entry::Entry;
use super::faults::Fault;
use super::files::Files;
use super::journal::{MatchResult, is_output};
use super::parts::MOODLE_MARK;
use super::schedule::PlannedMatch;
use super::standings::{Standing, Standings};
use super::trust::Runner;
use super::{Tournament, class_report, mode_report};
use ringer_bots::PlayRecord;
use ringer_game::content::BehaviourAsset;
use ringer_game::simulation::Simulation;
use ringer_game::tuning::Tunable;
use ringer_game::{Error, Result};
use ringer_rules::Tick;
use std::cmp::Ordering;
use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// How one entry's matches against some others went.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub wins: u32,
    pub ties: u32,
    pub losses: u32,
}

/// A match that an entry lost.
pub(crate) struct Loss<'a> {
    planned: &'a PlannedMatch,
    state_hash: String,
    /// The entry's place among the match's sides.
    side: usize,
    /// By how much it lost, as the mode ranks the sides.
    deficit: i64,
    pub arena: &'a str,
    /// The index of the entry that did best.
    pub opponent: usize,
    /// The entry's own score, and the opponent's.
    pub scores: [i32; 2],
}

/// One entry, with all that the tournament found out about it.
pub(crate) struct Competitor<'a> {
    /// Its place among [`Tournament::entries`].
    pub index: usize,
    pub entry: &'a Entry,
    pub rating: f64,
    pub rating_interval: Option<[f64; 2]>,
    /// What the checker says of its files.
    pub warnings: Vec<String>,
    /// Each way in which its program failed, as what follows its name in a sentence.
    pub faults: Vec<String>,
    pub worst_loss: Option<Loss<'a>>,
    /// What play showed of each of its [bots](Entry::bots).
    pub records: Vec<PlayRecord>,
    /// Its matches against each entry, by index.
    meetings: Vec<Tally>,
}

/// A file that could not play, or a student who has none.
pub(crate) struct Unplayed {
    pub student: String,
    pub file: String,
    pub error: String,
    /// The error in one line.
    pub reason: String,
}

impl Tally {
    /// The share of the matches that were won, where a tie counts half.
    pub fn share(self) -> Option<f64> {
        let all = f64::from(self.wins + self.ties + self.losses);
        (all > 0.0).then(|| (f64::from(self.wins) + f64::from(self.ties) / 2.0) / all)
    }
}

impl Competitor<'_> {
    pub fn student(&self) -> Option<&str> {
        self.entry.student.as_deref()
    }

    /// Its matches against the entries that have these indices.
    pub fn against(&self, others: impl IntoIterator<Item = usize>) -> Tally {
        let mut sum = Tally::default();
        for tally in others.into_iter().map(|other| self.meetings[other]) {
            sum.wins += tally.wins;
            sum.ties += tally.ties;
            sum.losses += tally.losses;
        }
        sum
    }
}

impl Loss<'_> {
    /// A name that is the same whenever the same side loses the same match.
    pub fn key(&self) -> String {
        format!("{}-{}", self.planned.key, self.side)
    }
}

/// The number by which Moodle knows the student whose file this is.
pub(crate) fn moodle_number(file: &str) -> Option<&str> {
    let (_, number) = file.split_once(MOODLE_MARK)?.0.rsplit_once('_')?;
    number.chars().all(|c| c.is_ascii_digit()).then_some(number)
}

impl Tournament {
    /// The entries that can play.
    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries.accepted
    }

    /// Makes the entry from `file` nobody's, and calls it `label`. Gives its index.
    pub(crate) fn set_apart(&mut self, file: &Path, label: &str) -> Result<usize> {
        let is_it = |path: &str| super::is_same(Path::new(path), file) || Path::new(path) == file;
        let Some(index) = self.entries.accepted.iter().position(|it| is_it(&it.file)) else {
            let rejected = self.entries.rejected.iter().find(|it| is_it(&it.file));
            return Err(Error::new(rejected.map_or("it is a part of another bot", |it| &it.error)));
        };
        let entry = &mut self.entries.accepted[index];
        entry.student = None;
        entry.label = label.to_owned();
        Ok(index)
    }

    pub(crate) fn unplayed(&self) -> Vec<Unplayed> {
        let rejected = self.entries.rejected.iter().map(|rejected| Unplayed {
            student: rejected.student.clone(),
            file: rejected.file.clone(),
            error: rejected.error.clone(),
            reason: class_report::reason(rejected),
        });
        rejected.collect()
    }

    /// The file that an entry, or one of a team's bots, is played from.
    pub(crate) fn copy_of(&self, entry: &Entry) -> PathBuf {
        self.journal.copy_of(entry)
    }

    /// Makes other runs in this folder wait until the returned file is dropped.
    pub(crate) fn lock(&self) -> Option<File> {
        self.journal.lock()
    }

    /// What runs the entries' programs as the tournament does, in plays of at most `seconds`.
    pub(crate) fn runner_for(&self, seconds: f32, folder: &Path) -> Runner {
        let private = [&self.plan.entries[..], &[folder.to_owned()]].concat();
        let runner = Runner::new(self.plan.trust, seconds, private);
        // Where that fails, no entry with a program was accepted, and the runner refuses any other.
        let _ = runner.admit("");
        runner
    }

    /// A hash of a bot that is no entry, which covers its program's files too.
    pub(crate) fn hash_of_bot(&self, typed: &Path) -> Result<String> {
        let files = Files::Typed { content: &self.content, skips: &is_output };
        Ok(Entry::read(&self.content, typed, &files, None)?.hash)
    }

    /// A sentence that says what was played.
    pub(crate) fn format(&self) -> String {
        let arenas = Vec::from_iter(self.arenas.iter().map(|arena| &*arena.name)).join(" and ");
        let (mode, seconds) = (self.plan.mode.title(), self.plan.seconds);
        let form = mode_report::form(&self.plan);
        format!("The bots played {mode} in {arenas}, in matches of {seconds} s: {form}.")
    }

    /// Every entry with its results, by index; none while any match has yet to be played.
    pub(crate) fn competitors(&self) -> Option<Vec<Competitor<'_>>> {
        let results = self.results();
        if results.len() < self.planned_matches.len() {
            return None;
        }
        let mut standings = Standings::of(self, &results).standings;
        standings.sort_by_key(|standing| standing.entry);
        let mut all: Vec<_> = standings.iter().map(|standing| self.competitor(standing)).collect();
        for (planned, played) in self.rounds(&results).as_deref().unwrap_or(&results) {
            let sides = || planned.sides.iter().zip(&played.players);
            for ((&own, side), (&other, rival)) in
                sides().flat_map(|a| sides().map(move |b| (a, b)))
            {
                let tally = &mut all[own].meetings[other];
                match side.merit().cmp(&rival.merit()) {
                    Ordering::Greater => tally.wins += 1,
                    Ordering::Equal => tally.ties += u32::from(own != other),
                    Ordering::Less => tally.losses += 1,
                }
            }
        }
        for (planned, played) in &results {
            for (side, &own) in planned.sides.iter().enumerate() {
                let bot = &mut all[own];
                for (number, report) in played.players[side].reports().enumerate() {
                    if let Some(record) = &report.play {
                        bot.records[bot.entry.player(number).0].add(record);
                    }
                }
                let deficit = bot.worst_loss.as_ref().map_or(0, |loss| loss.deficit);
                if let Some(loss) =
                    self.loss(planned, played, side).filter(|it| it.deficit > deficit)
                {
                    bot.worst_loss = Some(loss);
                }
            }
        }
        Some(all)
    }

    fn competitor(&self, standing: &Standing) -> Competitor<'_> {
        let entry = &self.entries.accepted[standing.entry];
        let check = |bot: &Entry| BehaviourAsset::check(&bot.written, &self.content);
        let warnings = entry.bots().iter().map(check);
        Competitor {
            index: standing.entry,
            entry,
            rating: standing.rating,
            rating_interval: standing.rating_interval,
            warnings: warnings
                .flat_map(|it| it.unwrap_or_else(|it| vec![it.to_string()]))
                .collect(),
            faults: Fault::list(&standing.faults, standing.matches),
            worst_loss: None,
            records: vec![PlayRecord::default(); entry.bots().len()],
            meetings: vec![Tally::default(); self.entries.accepted.len()],
        }
    }

    fn loss<'a>(
        &'a self,
        planned: &'a PlannedMatch,
        played: &MatchResult,
        side: usize,
    ) -> Option<Loss<'a>> {
        let own = &played.players[side];
        let (&opponent, best) =
            planned.sides.iter().zip(&played.players).max_by_key(|(_, it)| it.merit())?;
        Some(Loss {
            planned,
            state_hash: played.state_hash.clone(),
            side,
            deficit: i64::from(best.merit()) - i64::from(own.merit()),
            arena: &self.arenas[planned.arena].name,
            opponent,
            scores: [own.report.score, best.report.score],
        })
    }

    /// The loser's players, by their numbers in the order of joining.
    pub(crate) fn losers(&self, loss: &Loss) -> Range<usize> {
        let size = self.plan.side_size();
        loss.side * size..(loss.side + 1) * size
    }

    /// Plays a lost match again into a replay, which holds the behaviours of all sides. Tells whether
    /// the match took the same course.
    pub(crate) fn record(&self, loss: &Loss, replay: &Path) -> Result<bool> {
        let PlannedMatch { arena, seed, sides, .. } = loss.planned;
        let mut settings = self.plan.settings(&self.arenas[*arena].typed);
        settings.behaviours = sides.iter().map(|&it| self.copy_of(&self.entries()[it])).collect();
        let mut simulation = Simulation::new(&self.content, &settings, Tick::default())?;
        let mut programs = self.entries.programs();
        loop {
            simulation.begin_again(*seed)?;
            simulation.record_to(replay)?;
            let teams =
                self.plan.mode.teams().iter().copied().map(Some).chain(std::iter::repeat(None));
            simulation.join_sides((0..sides.len()).zip(teams), self.plan.side_size());
            programs.play_to_the_end(&mut simulation);
            let report = simulation.report();
            simulation.end_recording(&report)?;
            if !programs.forfeit_overruns() {
                return Ok(report.state_hash == loss.state_hash);
            }
        }
    }
}
