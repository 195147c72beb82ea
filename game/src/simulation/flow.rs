//! The phases of a match: lobby, countdown, play, results and the vote on what follows.

use super::answering::Answering;
use super::machinery;
use super::modes::{Field, Mode, Table};
use super::setup::MatchSettings;
use crate::authority::Authority;
use crate::objects::Objects;
use crate::scripts::{
    Ballot, Bot, Guard, MatchStatus, Phase, Pickup, PlayerStats, Projectile, Respawner, Status,
    Voice, WeaponSpawner,
};
use fyrox::scene::graph::Graph;
use ringer_rules::{PlayerName, Tick};

const COUNTDOWN_S: f32 = 3.0;
const VOTING_S: f32 = 15.0;

pub(super) struct Flow {
    pub settings: MatchSettings,
    pub status: Status,
    /// The tick before the first of play, and the last of it so far.
    played: Option<(Tick, Tick)>,
    sequel: Option<Ballot>,
    /// While this is set the lobby waits, however many players there are.
    pub held: bool,
    /// The people who have left this match, with their scores.
    pub departed: Vec<(PlayerName, i32)>,
    pub answering: Answering,
}

impl Flow {
    pub fn new(settings: &MatchSettings) -> Self {
        let status = Status {
            min_players: settings.min_players,
            score_limit: settings.score_limit.filter(|_| settings.mode.takes_score_limit()),
            ..Status::default()
        };
        Self {
            settings: settings.clone(),
            status,
            played: None,
            sequel: None,
            held: false,
            departed: Vec::new(),
            answering: Answering::default(),
        }
    }

    pub fn sequel(&self) -> Option<Ballot> {
        self.sequel
    }

    pub fn ticks_played(&self) -> u32 {
        self.played.map_or(0, |(start, end)| end.0.wrapping_sub(start.0))
    }

    pub fn advance(&mut self, authority: &mut Authority, graph: &mut Graph) {
        let tick = authority.tick;
        let players = authority.objects.scripts::<PlayerStats>(graph);
        let competitors = players.filter(|(_, stats)| stats.competes()).count();
        let enough = competitors >= self.settings.min_players.max(1) as usize;
        let time_is_up = self.status.ends.is_some_and(|ends| tick.has_reached(ends));
        match self.status.phase {
            Phase::Lobby if enough && !self.held => {
                self.enter(Phase::Countdown, Some(tick.plus_seconds(COUNTDOWN_S)));
                if self.settings.mode.lines_up() {
                    authority.starts = self.status.ends;
                    clear_the_field(authority, graph, self.settings.mode);
                }
            }
            Phase::Countdown if !enough || self.held => {
                authority.starts = None;
                self.enter(Phase::Lobby, None);
            }
            Phase::Countdown if time_is_up => self.start(authority, graph),
            Phase::Lobby | Phase::Countdown => {}
            Phase::Playing => {
                self.played = self.played.map(|(start, _)| (start, tick));
                let mode = self.settings.mode;
                let status = &mut self.status;
                let is_over = mode.referee(&mut Field { authority, graph, status });
                let table = self.table(&authority.objects, graph);
                let reaches = |limit| mode.best_score(&table).is_some_and(|best| best >= limit);
                if is_over || time_is_up || !enough || self.status.score_limit.is_some_and(reaches)
                {
                    self.status.winner = self.leader(&authority.objects, graph);
                    self.enter(Phase::Results, Some(tick.plus_seconds(VOTING_S)));
                    authority.objects.for_each_mut::<Voice>(graph, |_, voice| voice.ballot = None);
                }
            }
            Phase::Results => self.count_votes(&authority.objects, graph, time_is_up),
        }
        authority
            .objects
            .for_each_mut::<MatchStatus>(graph, |_, script| script.status.clone_from(&self.status));
    }

    /// Who has won, or would if the match ended now.
    pub fn leader(&self, objects: &Objects, graph: &Graph) -> Option<PlayerName> {
        match self.status.phase {
            Phase::Results => self.status.winner.clone(),
            _ if self.status.winner.is_some() => self.status.winner.clone(),
            _ => self.settings.mode.leader(&self.table(objects, graph)),
        }
    }

    pub fn table<'a>(&'a self, objects: &'a Objects, graph: &'a Graph) -> Table<'a> {
        Table {
            objects,
            graph,
            team_scores: self.status.team_scores,
            ticks_played: self.ticks_played(),
            departed: &self.departed,
        }
    }

    pub fn reopen(&mut self) {
        // The bots stay, so their programs run on and are not started anew as play begins.
        let answering = std::mem::take(&mut self.answering);
        *self = Self { held: self.held, answering, ..Self::new(&self.settings) };
    }

    fn enter(&mut self, phase: Phase, ends: Option<Tick>) {
        self.status.phase = phase;
        self.status.ends = ends;
    }

    /// Clears away the warm-up. Those who are not on their marks spawn afresh in the next tick.
    pub fn start(&mut self, authority: &mut Authority, graph: &mut Graph) {
        let tick = authority.tick;
        self.reopen();
        self.enter(
            Phase::Playing,
            self.settings.time_limit_s.map(|seconds| tick.plus_seconds(seconds)),
        );
        self.played = Some((tick, tick));
        authority.began = Some(tick);

        let objects = &authority.objects;
        objects.for_each_mut::<WeaponSpawner>(graph, |_, spawner| spawner.restock());
        objects.for_each_mut::<Pickup>(graph, |_, pickup| pickup.restock(tick));
        objects.for_each_mut::<PlayerStats>(graph, |_, stats| {
            (stats.tally, stats.activity, stats.counts) = Default::default()
        });
        if !authority.starts.take().is_some_and(|starts| tick.has_reached(starts)) {
            clear_the_field(authority, graph, self.settings.mode);
        }
    }

    fn count_votes(&mut self, objects: &Objects, graph: &Graph, time_is_up: bool) {
        let players = objects.scripts::<PlayerStats>(graph);
        let abstains = |id| objects.script::<Voice>(graph, id).is_some_and(|voice| voice.abstains);
        let voters = players.filter(|&(id, _)| !Bot::drives(objects, graph, id) && !abstains(id));
        let people = voters.count() as u32;
        let votes = |ballot| {
            objects
                .scripts::<Voice>(graph)
                .filter(|(_, voice)| voice.ballot == Some(ballot) && !voice.abstains)
                .count() as u32
        };
        self.status.rematch_votes = votes(Ballot::Rematch);
        self.status.next_votes = votes(Ballot::NextArena);
        if self.status.rematch_votes * 2 > people {
            self.sequel = Some(Ballot::Rematch);
        } else if self.status.next_votes * 2 > people || people == 0 || time_is_up {
            self.sequel = Some(Ballot::NextArena);
        }
    }
}

/// Takes every body and shot out of the arena, puts its movers back, and has the competitors spawn
/// in the next tick.
fn clear_the_field(authority: &mut Authority, graph: &mut Graph, mode: &dyn Mode) {
    machinery::reset(authority, graph);
    let (objects, tick) = (&authority.objects, authority.tick);
    // The error is dropped, since the same call succeeded when the arena was loaded.
    let _ = mode.set_up(objects, graph);
    for (id, _) in objects.iter() {
        if let Some(presence) = objects.presence_mut(graph, id) {
            presence.withdraw();
            presence.reset_travel();
        }
    }
    objects.for_each_mut::<Guard>(graph, |_, guard| {
        guard.state.due = Some(tick);
        guard.state.destroyed = false;
    });
    let competitors: Vec<_> =
        PlayerStats::standings(objects, graph).into_iter().map(|(id, _)| id).collect();
    objects.for_each_mut::<Respawner>(graph, |id, respawner| {
        respawner.set_due(competitors.contains(&id).then_some(tick))
    });
    for projectile in objects.ids_with::<Projectile>(graph) {
        authority.despawn(graph, projectile);
    }
    authority.flying_bullets.clear();
    authority.bodies = Default::default();
}
