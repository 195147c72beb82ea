//! Takes the figures of a match from its scripts.

use super::{MatchReport, PlayerReport, Publication, Simulation, TeamReport};
use crate::scripts::{Bot, PlayerStats};
use blake2::{Blake2s256, Digest};
use ringer_rules::NetId;

impl Simulation {
    /// The figures of the match so far.
    pub fn report(&self) -> MatchReport {
        let (settings, mode) = (&self.flow.settings, self.flow.settings.mode);
        let standings = mode.standings(self.objects(), self.graph());
        let teams = mode.teams().iter().filter(|_| mode.has_teams()).map(|&team| TeamReport {
            name: mode.team_name(team).to_owned(),
            score: self.status().team_scores[team as usize],
        });
        MatchReport {
            arena: self.arena.name.clone(),
            mode: mode.name().to_owned(),
            seed: settings.seed,
            ticks: self.flow.ticks_played(),
            state_hash: self.state_hash(),
            winner: self.flow.leader(self.objects(), self.graph()).map(String::from),
            teams: teams.collect(),
            players: standings.iter().map(|&(id, stats)| self.report_on(id, stats)).collect(),
            guard_faults: self.guard_faults(),
        }
    }

    /// The figures of one player so far.
    pub fn report_on(&self, id: NetId, stats: &PlayerStats) -> PlayerReport {
        let (metres, stuck) = self.presence(id).map(|pawn| pawn.travel()).unwrap_or_default();
        let tally = stats.tally();
        let mut report = PlayerReport {
            name: stats.name().to_string(),
            bot: Bot::drives(self.objects(), self.graph(), id)
                && !self.authority().has_stand_in(id),
            team: stats.team().map(|team| self.flow.settings.mode.team_name(team).to_owned()),
            kills: tally.kills,
            deaths: tally.deaths,
            suicides: tally.suicides,
            guards_destroyed: tally.guards,
            score: tally.score,
            shots: stats.activity.shots,
            hits: stats.activity.hits.min(stats.activity.shots),
            pickups: stats.activity.pickups,
            distance_m: (metres * 10.0).round() / 10.0,
            stuck_seconds: stuck.into(),
            fault: self.program_fault(id),
            ..PlayerReport::default()
        };
        let brain = Bot::brain_of(self.objects(), self.graph(), id).filter(|_| report.bot);
        report.play = brain.map(|brain| brain.play_record(self.authority().situation().navmesh));
        let statistics = self.flow.settings.mode.statistics();
        let zeros = statistics.iter().filter(|it| it.is_counted()).map(|it| (it.name, 0));
        let counts = zeros.chain(stats.counts.clone());
        report.counts.extend(counts.map(|(name, count)| (name.to_owned(), count)));
        let table = self.flow.table(self.objects(), self.graph());
        self.flow.settings.mode.complete_report(&table, id, &mut report);
        report
    }

    /// What the mode keeps for a player who leaves. See
    /// [`Mode::save_progress`](super::Mode::save_progress).
    pub fn progress_of(&self, player: NetId) -> Option<Vec<u8>> {
        let table = self.flow.table(self.objects(), self.graph());
        self.flow.settings.mode.save_progress(&table, player)
    }

    /// A hash of everything that any client could be told. Reports and replays store it.
    pub fn state_hash(&self) -> String {
        let mut publication = Publication::default();
        publication.refresh(self);
        let mut hash = Blake2s256::new();
        for (id, published) in &publication.objects {
            for (part, words) in &published.records {
                hash.update(id.0.to_le_bytes());
                hash.update([part.number()]);
                words.iter().for_each(|word| hash.update(word.to_le_bytes()));
            }
        }
        crate::hex(&hash.finalize()[..8])
    }
}
