//! A drill's arena, loaded once, on which any of several bots plays one seed after another.

use super::Drill;
use super::file::{Extra, Respawn, Start};
use super::judge::Judge;
use super::ledger::{Ledger, Moment, SETTLING_TICKS, seconds_played};
use super::phrases::{A_TEAMMATE, AN_OPPONENT, THE_BOT};
use super::verdict::{Play, Verdict};
use super::words::Place;
use super::{names, start};
use crate::statistics::rounded;
use ringer_bots::Override;
use ringer_game::content::Content;
use ringer_game::programs::Programs;
use ringer_game::scripts::{Phase, PlayerStats};
use ringer_game::simulation::{Assignment, Input, Newcomer, PlayerReport, Simulation};
use ringer_game::team_file::{self, TeamFile};
use ringer_game::{Context, Error, Result};
use ringer_rules::files::equal_but_for_case;
use ringer_rules::{NetId, PlayerName, Random, Tick, ticks_in};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A replay goes on for this many seconds after the verdict, so that a viewer can see what happened.
const AFTERMATH_S: f32 = 2.0;
/// The stream of a seed's chance from which the starts are drawn. The match draws from stream 0.
const STREAM_OF_STARTS: u64 = 1;

/// One player of the bot or the team under test.
#[derive(Clone, Debug, Default)]
pub(crate) struct Member {
    /// The place of its behaviour among those that the stage was loaded with.
    pub behaviour: usize,
    /// If it is empty, the behaviour's name is used.
    pub name: String,
    pub role: String,
    pub is_silent: bool,
}

impl Member {
    pub fn of_team(team: &TeamFile, member: &team_file::Member, behaviour: usize) -> Self {
        let (name, role) = (member.name.clone(), member.role.clone());
        Self { behaviour, name, role, is_silent: !team.talks }
    }
}

pub(crate) struct Stage<'a> {
    drill: &'a Drill,
    simulation: Simulation,
    /// The place of the first behaviour that the drill itself brings.
    first_extra: usize,
}

/// One play, while it runs.
struct Cast<'a> {
    ledger: Ledger,
    /// The players under test, and then the drill's own.
    players: Vec<(NetId, &'a Start)>,
    dead: BTreeSet<NetId>,
    random: Random,
    /// The last report on each player who has left.
    departed: Vec<(NetId, PlayerReport)>,
}

impl<'a> Stage<'a> {
    /// `behaviours` are those of all who are to be tested. None of them may be a team's file.
    pub fn load(
        content: &Content,
        drill: &'a Drill,
        behaviours: &[PathBuf],
        overrides: &[Override],
    ) -> Result<Self> {
        let mut settings = drill.settings.clone();
        settings.behaviours = [behaviours, &drill.settings.behaviours].concat();
        settings.overrides = overrides.to_vec();
        let simulation = Simulation::new(content, &settings, Tick::default())
            .context(|| format!("cannot play the drill {}", drill.name))?;
        names::check(&drill.file, &drill.source, &simulation).map_err(Error::new)?;
        Ok(Self { drill, simulation, first_extra: behaviours.len() })
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Plays each of `seeds`. A drill for several players takes `members` in turn.
    pub fn examine(
        &mut self,
        programs: &dyn Fn() -> Programs,
        members: &[Member],
        seeds: Range<u64>,
    ) -> Result<Verdict> {
        let mut verdict = Verdict::before(self.drill, seeds.clone().count() as u32);
        for seed in seeds {
            let (play, reports) = self.play(programs(), members, seed, None)?;
            let has_fault = play.fault.is_some();
            verdict.add(play, members.iter().cycle().map(|it| it.behaviour).zip(reports));
            // A program that hangs costs seconds on every seed.
            if has_fault && verdict.is_out_of_reach() {
                break;
            }
        }
        Ok(verdict)
    }

    /// Plays one seed, and gives the outcome with a report on each player under test.
    pub fn play(
        &mut self,
        mut programs: Programs,
        members: &[Member],
        seed: u64,
        replay: Option<&Path>,
    ) -> Result<(Play, Vec<PlayerReport>)> {
        let drill = self.drill;
        self.simulation.begin_again(seed)?;
        replay.iter().try_for_each(|file| self.simulation.record_to(file))?;
        let mut cast = self.join(members, seed);
        let simulation = &mut self.simulation;
        simulation.submit(Input::Start);
        // The players have no bodies until this tick has spawned them.
        programs.step(simulation);
        cast.ledger.take_stock(simulation);
        let in_drill = || format!("cannot play seed {seed} of the drill {}", drill.name);
        start::begin(simulation, &cast.ledger, &cast.players, &mut cast.random)
            .context(in_drill)?;

        let mut judge = Judge::new(&drill.file.goals);
        let mut unseen_markers = markers_of(drill);
        let outcome = loop {
            programs.step(simulation);
            cast.ledger.note(simulation);
            let moment = Moment::of(simulation, &cast.ledger);
            if !unseen_markers.is_empty() {
                for label in moment.marker_labels() {
                    unseen_markers.retain(|wanted| !equal_but_for_case(wanted, &label));
                }
            }
            let is_over = simulation.status().phase != Phase::Playing;
            let is_judged = simulation.ticks_played() > SETTLING_TICKS;
            let certain = if is_judged { judge.observe(&moment) } else { None };
            if let Some(outcome) = certain.or(is_over.then(|| judge.conclude(&moment))) {
                break outcome;
            }
            cast.follow_deaths(simulation).context(in_drill)?;
        };
        let mut reports = cast.reports(simulation);
        let extras = reports.split_off(drill.file.own_starts().count().min(reports.len()));
        if let Some(PlayerReport { name, fault: Some(fault), .. }) =
            extras.iter().find(|it| it.fault.is_some())
        {
            return Err(format!("the program of {name} stopped: {fault}")).context(in_drill);
        }
        let with_markers = |reason| match unseen_markers.first() {
            Some(label) => format!("{reason} (the match never showed a marker {label:?})"),
            None => reason,
        };
        // Standing still would meet some goals, and a program that has broken has not earned them.
        let fault = reports.iter().find_map(|report| report.fault.clone());
        let broken = fault.as_ref().map(|fault| format!("its program stopped: {fault}"));
        let reason = broken.or(outcome.err().map(with_markers));
        let seconds = rounded(seconds_played(simulation).into(), 1);
        if replay.is_some() {
            simulation.record_notice(reason.as_deref().unwrap_or("The drill is passed"));
            for _ in 0..ticks_in(AFTERMATH_S) {
                programs.step(simulation);
            }
            let report = simulation.report();
            simulation.end_recording(&report)?;
        }
        Ok((Play { seed, passed: reason.is_none(), seconds, reason, fault }, reports))
    }

    fn join(&mut self, members: &[Member], seed: u64) -> Cast<'a> {
        let (file, teams) = (&self.drill.file, self.drill.settings.mode.teams());
        let mut cast = Cast {
            ledger: Ledger::default(),
            players: Vec::new(),
            dead: BTreeSet::new(),
            random: Random::new(seed, STREAM_OF_STARTS),
            departed: Vec::new(),
        };
        let own = members.iter().cycle().zip(file.own_starts());
        let own = own.map(|(member, start)| (member.clone(), THE_BOT, start));
        let extra = |(number, Extra { name, role, start, .. }): (usize, &'a Extra)| {
            let (behaviour, name, role) = (self.first_extra + number, name.clone(), role.clone());
            let group = if number < file.teammates.len() { A_TEAMMATE } else { AN_OPPONENT };
            (Member { behaviour, name, role, is_silent: false }, group, start)
        };
        let everyone: Vec<_> = own.chain(file.extras().enumerate().map(extra)).collect();
        for (character, (member, group, start)) in (0..).zip(everyone) {
            let Member { behaviour, name, role, is_silent } = member;
            let team = teams.get(usize::from(group == AN_OPPONENT)).copied();
            let bot = self.simulation.bot(behaviour);
            let newcomer = Newcomer {
                name: if name.trim().is_empty() { bot.name } else { PlayerName::nearest(&name) },
                character,
                assignment: Assignment { team, role, is_silent },
                ..bot
            };
            let Some(player) = self.simulation.submit(Input::Join(newcomer)) else { continue };
            cast.players.push((player, start));
            cast.ledger.enrol(group, player);
            // A student could give a member the name of one of the drill's own players.
            if group != THE_BOT && !equal_but_for_case(&name, group) {
                cast.ledger.enrol(&name, player);
            }
        }
        cast
    }
}

/// The labels of the markers that a drill mentions. A mode may show one only at times, so they
/// cannot be checked beforehand.
fn markers_of(drill: &Drill) -> Vec<&str> {
    let labels = names::places(&drill.file).filter_map(|place| match place {
        Place::Marker { label } => Some(&**label),
        _ => None,
    });
    labels.collect()
}

fn report_on(simulation: &Simulation, player: NetId) -> Option<PlayerReport> {
    Some(simulation.report_on(player, simulation.script::<PlayerStats>(player)?))
}

impl Cast<'_> {
    /// Sends off those who have no second life, and puts back those who respawn as at the start.
    fn follow_deaths(&mut self, simulation: &mut Simulation) -> Result<(), String> {
        for &(player, start) in &self.players {
            let seen = &simulation.authority().last_tick;
            let has_died = seen.deaths.iter().any(|death| death.victim == player);
            let is_alive = seen.me(player).is_some_and(|me| me.health > 0.0);
            match start.respawn {
                Respawn::Never if has_died => {
                    self.departed.extend(report_on(simulation, player).map(|it| (player, it)));
                    simulation.submit(Input::Leave(player));
                }
                Respawn::AsAtStart => {
                    self.dead.extend(has_died.then_some(player));
                    if is_alive && self.dead.remove(&player) {
                        start::begin(
                            simulation,
                            &self.ledger,
                            &[(player, start)],
                            &mut self.random,
                        )?;
                    }
                }
                Respawn::Never | Respawn::Anywhere => {}
            }
        }
        Ok(())
    }

    fn reports(&self, simulation: &Simulation) -> Vec<PlayerReport> {
        let report = |&(player, _): &(NetId, _)| {
            let last = self.departed.iter().find(|(id, _)| *id == player);
            last.map(|(_, report)| report.clone()).or_else(|| report_on(simulation, player))
        };
        self.players.iter().filter_map(report).collect()
    }
}
