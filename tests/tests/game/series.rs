//! A mode's own series of matches on a server.

use ringer_game::content::Content;
use ringer_game::scripts::Phase;
use ringer_game::simulation::MatchReport;
use ringer_game::{Cue, Error, Result, StateDir};
use ringer_online::Summary;
use ringer_online::server::{Series, SeriesRound, SeriesType};
use ringer_rig::rig::{CLEAN, Rig};

/// Each round's number, with how many played in it.
type Attendance = Vec<(u32, usize)>;

struct Cup(Attendance);

impl Series for Cup {
    fn round_ended(&mut self, round: &SeriesRound, report: &MatchReport) -> Result<()> {
        self.0.push((round.number, report.players.len()));
        Ok(())
    }

    fn finish(&mut self) -> Summary {
        Summary::new(&self.0)
    }
}

struct Failing;

impl Series for Failing {
    fn ticked(&mut self, round: &SeriesRound, _: &[Cue]) -> Result<()> {
        if round.number == 1 { Err(Error::new("the disk is full")) } else { Ok(()) }
    }

    fn finish(&mut self) -> Summary {
        Summary::new(&())
    }
}

fn server_with(start: fn(&StateDir) -> Box<dyn Series>) -> Rig {
    let registry = ringer_modes::registry().with(SeriesType::new("deathmatch", start));
    let content = Content::open(None, registry).unwrap();
    Rig::in_yard(&content, |_| {}, |config| (config.rounds, config.time_limit_s) = (2, 2.0))
}

#[test]
fn a_series_ends_in_a_summary_that_stays_until_the_console_begins_another() {
    let mut rig = server_with(|_| Box::new(Cup(Vec::new())));
    let summary = |rig: &Rig, guest: usize| {
        rig.guests[guest].headless.view().and_then(|view| view.summary::<Attendance>())
    };
    let ada = rig.join("Ada", CLEAN);
    rig.until("the series ends", |rig| summary(rig, ada).is_some());
    assert_eq!(summary(&rig, ada), Some(vec![(1, 1), (2, 1)]));

    let bo = rig.dial(&ringer_rig::rig::profile("Bo"), CLEAN);
    rig.run(30.0);
    assert_eq!((rig.phase(), summary(&rig, bo)), (Phase::Results, summary(&rig, ada)));

    rig.order("restart").unwrap();
    rig.begin();
    assert_eq!(summary(&rig, ada), None);
    rig.until("the second series ends", |rig| summary(rig, ada).is_some());
    assert_eq!(summary(&rig, ada), Some(vec![(1, 2), (2, 2)]));
}

#[test]
fn no_client_hears_of_a_tick_that_the_series_failed_on() {
    let mut rig = server_with(|_| Box::new(Failing));
    let ada = rig.join("Ada", CLEAN);
    rig.until("the server fails", |rig| rig.server.fault().is_some());
    let before = rig.client(ada).statistics().snapshots;
    rig.run(0.5);
    assert_eq!(rig.client(ada).statistics().snapshots, before);
    assert_eq!(rig.server.fault(), Some(&Error::new("the disk is full")));
}
