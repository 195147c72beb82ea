//! The phases of a match: lobby, countdown, play, results and the vote on what follows.

use super::authority::Authority;
use super::setup::MatchSettings;
use crate::objects::Objects;
use crate::scripts::{
    Ballot, Bot, MatchStatus, Phase, PlayerController, PlayerStats, Projectile, Respawner, Status,
    Tally, Voice, WeaponSpawner,
};
use fyrox::scene::graph::Graph;
use ringer_rules::Tick;

const COUNTDOWN_S: f32 = 3.0;
const VOTING_S: f32 = 15.0;

pub(super) struct Flow {
    pub settings: MatchSettings,
    status: Status,
    /// The tick before the first of play, and the last of it so far.
    played: Option<(Tick, Tick)>,
    sequel: Option<Ballot>,
}

impl Flow {
    pub fn new(settings: &MatchSettings) -> Self {
        let status = Status {
            min_players: settings.min_players,
            score_limit: settings.score_limit,
            ..Status::default()
        };
        Self { settings: settings.clone(), status, played: None, sequel: None }
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    pub fn sequel(&self) -> Option<Ballot> {
        self.sequel
    }

    pub fn is_scoring(&self) -> bool {
        self.status.phase == Phase::Playing
    }

    pub fn ticks_played(&self) -> u32 {
        self.played.map_or(0, |(start, end)| end.0.wrapping_sub(start.0))
    }

    pub fn advance(&mut self, authority: &mut Authority, graph: &mut Graph) {
        let tick = authority.tick;
        let standings: Vec<_> = PlayerStats::standings(&authority.objects, graph)
            .into_iter()
            .map(|(_, stats)| stats)
            .collect();
        let enough = standings.len() >= self.settings.min_players.max(1) as usize;
        let time_is_up = self.status.ends.is_some_and(|ends| tick.has_reached(ends));
        match self.status.phase {
            Phase::Lobby if enough => {
                self.enter(Phase::Countdown, Some(tick.plus_seconds(COUNTDOWN_S)))
            }
            Phase::Countdown if !enough => self.enter(Phase::Lobby, None),
            Phase::Countdown if time_is_up => self.start(authority, graph),
            Phase::Lobby | Phase::Countdown => {}
            Phase::Playing => {
                self.played = self.played.map(|(start, _)| (start, tick));
                let mode = self.settings.mode;
                if time_is_up || !enough || mode.is_decided(&standings, self.settings.score_limit) {
                    self.status.winner = mode.leader(&standings);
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

    fn enter(&mut self, phase: Phase, ends: Option<Tick>) {
        (self.status.phase, self.status.ends) = (phase, ends);
    }

    /// Clears away the warm-up, and has everyone spawn afresh in the next tick.
    pub fn start(&mut self, authority: &mut Authority, graph: &mut Graph) {
        let tick = authority.tick;
        self.enter(
            Phase::Playing,
            self.settings.time_limit_s.map(|seconds| tick.plus_seconds(seconds)),
        );
        self.played = Some((tick, tick));
        (self.sequel, self.status.winner, self.status.rematch_votes, self.status.next_votes) =
            (None, None, 0, 0);

        let objects = &authority.objects;
        objects.for_each_mut::<WeaponSpawner>(graph, |_, spawner| spawner.restock());
        objects.for_each_mut::<PlayerStats>(graph, |_, stats| stats.tally = Tally::default());
        objects.for_each_mut::<PlayerController>(graph, |_, controller| {
            controller.withdraw();
            controller.reset_travel();
        });
        let competitors: Vec<_> =
            PlayerStats::standings(objects, graph).into_iter().map(|(id, _)| id).collect();
        objects.for_each_mut::<Respawner>(graph, |id, respawner| {
            respawner.set_due(competitors.contains(&id).then_some(tick))
        });
        for projectile in objects.scripts::<Projectile>(graph).map(|(id, _)| id).collect::<Vec<_>>()
        {
            authority.despawn(graph, projectile);
        }
        authority.slugs.clear();
        authority.bodies.clear();
    }

    fn count_votes(&mut self, objects: &Objects, graph: &Graph, time_is_up: bool) {
        let bots = graph
            .linear_iter()
            .filter(|node| node.try_get_script::<Bot>().is_some_and(|bot| bot.pilot.is_some()))
            .count();
        let people = objects.scripts::<PlayerStats>(graph).count().saturating_sub(bots) as u32;
        let votes = |ballot| {
            objects
                .scripts::<Voice>(graph)
                .filter(|(_, voice)| voice.ballot == Some(ballot))
                .count() as u32
        };
        (self.status.rematch_votes, self.status.next_votes) =
            (votes(Ballot::Rematch), votes(Ballot::NextArena));
        if self.status.rematch_votes * 2 > people {
            self.sequel = Some(Ballot::Rematch);
        } else if self.status.next_votes * 2 > people || people == 0 || time_is_up {
            self.sequel = Some(Ballot::NextArena);
        }
    }
}
