//! While people play, a spectator learns nothing until it is 20 s old.

use glam::Vec3;
use ringer_game::Cue;
use ringer_game::StateDir;
use ringer_game::scripts::{Ballot, Phase, Say};
use ringer_net::link::Conditions;
use ringer_online::Secret;
use ringer_online::client::{Profile, Progress};
use ringer_rig::rig::{BAD, CLEAN, Rig, profile, tallies, walk};
use ringer_rig::yard::{Yard, shipped};
use ringer_rules::TICK_SECONDS;

fn spectator(name: &str) -> Profile {
    let mut profile = profile(name);
    profile.spectate = true;
    profile
}

fn watch(rig: &mut Rig, conditions: Conditions) -> usize {
    rig.join_as(&spectator("Watcher"), conditions)
}

/// The age of what a guest draws.
fn seconds_behind(rig: &Rig, guest: usize) -> f32 {
    -rig.view(guest).drawn_time().since(rig.simulation().tick()) * TICK_SECONDS
}

#[track_caller]
fn assert_late(seconds: f32) {
    assert!((19.95..20.5).contains(&seconds), "{seconds} s");
}

fn say(rig: &mut Rig, guest: usize, text: &str) {
    let me = rig.id(guest);
    rig.client(guest).send(me, &Say(text.to_owned()));
}

fn times_heard(rig: &Rig, guest: usize, line: &str) -> usize {
    rig.count_cues(guest, |cue| matches!(cue, Cue::Chat { text, .. } if text == line))
}

fn leave(rig: &mut Rig, guest: usize) {
    let now = rig.now;
    rig.client(guest).leave(now);
}

#[test]
fn a_spectator_sees_where_a_player_was_twenty_seconds_ago() {
    for conditions in [CLEAN, BAD] {
        let mut rig = Rig::plain(|_| {});
        let ada = rig.join("Ada", CLEAN);
        rig.begin();
        let watcher = rig.dial(&spectator("Watcher"), conditions);
        rig.run(10.5);
        let Progress::Waiting(reason) = rig.client(watcher).progress() else { panic!() };
        assert!(reason.starts_with("Spectators watch 20 s late. Starting in 1"), "{reason}");
        assert_eq!(rig.client(watcher).statistics().snapshots, 0);
        rig.until("the spectator is in", |rig| rig.is_in(watcher));

        let place = Vec3::new(7.0, 0.0, 3.0);
        rig.teleport(ada, place);
        assert_late(rig.until("the spectator is told", |rig| {
            let pose = rig.view(watcher).presence(rig.id(ada)).unwrap().pose();
            pose.is_some_and(|pose| pose.feet.distance(place) < 0.1)
        }));
        assert_late(seconds_behind(&rig, watcher));
        assert_eq!([ada, watcher].map(|guest| rig.view(guest).delay_s()), [0, 20]);
    }
}

#[test]
fn shots_kills_scores_chat_and_the_result_come_as_late_as_the_picture() {
    let mut rig = Rig::plain(|config| config.score_limit = Some(1));
    let (ada, _) = (rig.join("Ada", CLEAN), rig.join("Bo", CLEAN));
    let watcher = watch(&mut rig, CLEAN);
    say(&mut rig, ada, "going left");
    rig.steer(ada, ringer_rig::rig::shoot_on_sight);
    let news = |rig: &mut Rig, guest| {
        let has_board = !rig.client(guest).leaderboard().players.is_empty();
        let view = rig.guests[guest].headless.view();
        [
            times_heard(rig, guest, "going left") > 0,
            rig.count_cues(guest, |cue| matches!(cue, Cue::Shot { .. })) > 0,
            rig.count_cues(guest, |cue| matches!(cue, Cue::Death { .. })) > 0,
            view.is_some_and(|it| it.standings().iter().any(|(_, it)| it.tally().kills > 0)),
            view.is_some_and(|it| it.status().phase == Phase::Results),
            has_board,
        ]
    };
    // The ticks for which the player has known each thing, and the spectator not yet.
    let (mut has_known, mut lead) = ([[false; 6]; 2], [0; 6]);
    for _ in 0..30 * 60 {
        rig.step();
        for (known, guest) in has_known.iter_mut().zip([ada, watcher]) {
            known.iter_mut().zip(news(&mut rig, guest)).for_each(|(known, now)| *known |= now);
        }
        (0..6).for_each(|it| lead[it] += u32::from(has_known[0][it] && !has_known[1][it]));
    }
    assert_eq!(has_known, [[true; 6]; 2]);
    lead.into_iter().for_each(|ticks| assert_late(ticks as f32 * TICK_SECONDS));
}

#[test]
fn a_match_among_bots_is_live_until_a_person_comes_and_again_once_their_play_has_been_shown() {
    let mut rig = Rig::plain(|config| config.bots = 2);
    let watcher = watch(&mut rig, CLEAN);
    rig.begin();
    assert!(seconds_behind(&rig, watcher) < 0.2 && rig.view(watcher).delay_s() == 0);

    let ada = rig.join("Ada", CLEAN);
    assert!(matches!(rig.client(watcher).progress(), Progress::Waiting(_)));
    rig.steer(ada, walk);
    rig.until("the spectator is back", |rig| rig.is_in(watcher));
    rig.run(1.0);
    assert_late(seconds_behind(&rig, watcher));
    assert_eq!(rig.view(watcher).poses().count() + dead(&rig, watcher), 3);

    // Leaving to look through the walls, and coming back, gains a player nothing.
    leave(&mut rig, ada);
    let turncoat = rig.dial(&spectator("Ada"), CLEAN);
    assert_late(rig.until("it is live", |rig| rig.view(watcher).delay_s() == 0));
    assert!(rig.client(turncoat).statistics().snapshots <= 1);
    rig.run(1.0);
    for guest in [watcher, turncoat] {
        assert!(seconds_behind(&rig, guest) < 0.2);
        assert_eq!(tallies(rig.view(guest).standings()), rig.standings());
    }
}

fn dead(rig: &Rig, guest: usize) -> usize {
    let view = rig.view(guest);
    view.standings().iter().filter(|(id, _)| view.pose_of(*id).is_none()).count()
}

/// A server in the arena `first`, and the order that takes it to `second`. Its clients have to
/// download both.
fn two_arenas() -> (Rig, String) {
    let mut rig = Rig::plain(|config| config.bots = 1);
    let [first, second] = [("first", 5.0), ("second", 9.0)].map(|(name, x)| {
        let mut yard = Yard::open(&shipped());
        yard.block(Vec3::new(x, 0.0, 9.0), Vec3::new(x + 1.0, 1.0, 10.0));
        format!("arena {}", yard.save_in(rig.folder.path(), name).display())
    });
    rig.order(&first).unwrap();
    (rig, second)
}

fn is_in_arena(rig: &Rig, guest: usize, name: &str) -> bool {
    rig.is_in(guest) && rig.view(guest).arena_name() == name
}

#[test]
fn a_spectator_sees_a_match_to_its_end_and_chats_meanwhile_under_their_own_name() {
    let (mut rig, to_second) = two_arenas();
    let ada = rig.join("Ada", CLEAN);
    // With a cache of their own, and so slow that the match has gone when they ask for its files.
    rig.state = StateDir::open(Some(&rig.folder.path().join("watcher"))).unwrap();
    let watcher = rig.dial(&spectator("Watcher"), BAD);
    while !rig.order("status").unwrap().contains("Watcher") {
        rig.step();
    }
    rig.guests[watcher].frozen = true;
    rig.run(5.0);
    rig.order(&to_second).unwrap();
    rig.guests[watcher].frozen = false;
    let wait = rig.until("the first arena shows", |rig| is_in_arena(rig, watcher, "first"));

    assert_ne!(rig.view(ada).name_of(rig.id(watcher)), "Watcher");
    say(&mut rig, watcher, "hello");
    rig.run(1.0);
    for guest in [ada, watcher] {
        let view = rig.view(guest);
        let is_theirs = |cue: &Cue| matches!(cue, Cue::Chat { speaker, .. } if view.name_of(*speaker) == "Watcher");
        assert_eq!(rig.count_cues(guest, is_theirs), 1);
    }
    let more = rig.until("the first arena ends", |rig| !is_in_arena(rig, watcher, "first"));
    assert_late(wait + 1.0 + more);
    assert!(rig.until("the second shows", |rig| is_in_arena(rig, watcher, "second")) < 3.0);
    rig.run(20.0);
    assert_late(seconds_behind(&rig, watcher));
    assert_eq!(times_heard(&rig, watcher, "hello"), 1);
}

#[test]
fn a_host_can_choose_live_at_the_start_or_at_any_later_moment() {
    let mut rig = Rig::plain(|config| config.live_spectators = true);
    let (_, watcher) = (rig.join("Ada", CLEAN), watch(&mut rig, CLEAN));
    rig.begin();
    assert!(seconds_behind(&rig, watcher) < 0.2);
    rig.order("spectators late").unwrap();
    rig.run(21.0);
    assert_late(seconds_behind(&rig, watcher));

    // One spectator is a match behind, and the other has not loaded.
    let (mut rig, to_second) = two_arenas();
    let (_, behind) = (rig.join("Ada", CLEAN), watch(&mut rig, CLEAN));
    rig.order(&to_second).unwrap();
    let loading = rig.dial(&spectator("Slow"), BAD);
    while !rig.order("status").unwrap().contains("Slow") {
        rig.step();
    }
    rig.order("spectators live").unwrap();
    rig.run(3.0);
    for guest in [behind, loading] {
        assert!(is_in_arena(&rig, guest, "second") && seconds_behind(&rig, guest) < 0.5);
    }
    assert_eq!(rig.order("status").unwrap().matches("spectating").count(), 2);
}

#[test]
fn a_host_who_spectates_sees_it_live() {
    let (mut rig, mut host) = (Rig::plain(|_| {}), spectator("Host"));
    host.host_key = Secret::generate().ok();
    rig.server.set_host_key(host.host_key.unwrap());
    let (host, _) = (rig.join_as(&host, CLEAN), rig.join("Ada", CLEAN));
    rig.begin();
    assert!(seconds_behind(&rig, host) < 0.2);
}

#[test]
fn the_vote_waits_for_a_live_spectator_and_not_for_a_late_one() {
    for (is_live, least_s, most_s) in [(true, 14.0, 15.5), (false, 0.0, 0.5)] {
        let mut rig = Rig::plain(|it| (it.live_spectators, it.time_limit_s) = (is_live, 25.0));
        let (ada, _) = (rig.join("Ada", CLEAN), watch(&mut rig, CLEAN));
        for _ in 0..2 {
            rig.until_phase(Phase::Results);
            let me = rig.id(ada);
            rig.client(ada).send(me, &Ballot::Rematch);
            let wait = rig.until_phase(Phase::Lobby);
            assert!((least_s..most_s).contains(&wait), "{wait} s");
        }
    }
}
