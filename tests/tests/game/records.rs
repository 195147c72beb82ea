//! Who has won a match that people left, and the leaderboard and bans of a running server.

use ringer_game::scripts::{Phase, Tally};
use ringer_game::simulation::Input;
use ringer_online::leaderboard::Leaderboard;
use ringer_rig::rig::{CLEAN, Rig, config, profile};
use ringer_rig::yard::shipped;
use ringer_rules::PlayerName;
use serde_json::json;
use std::fs;
use std::path::PathBuf;

fn award(rig: &mut Rig, guest: usize, score: i32) {
    let player = rig.id(guest);
    let name = PlayerName::new(&rig.view(guest).name_of(player)).unwrap();
    let mut tally = Tally::default();
    tally.score = score;
    rig.server.simulation_mut().submit(Input::Inherit { player, name, tally });
}

fn leave(rig: &mut Rig, guest: usize) {
    let now = rig.now;
    rig.client(guest).leave(now);
    rig.run(0.1);
}

/// Each name on the disk, with its matches and wins.
fn rows(rig: &Rig) -> serde_json::Value {
    let players = Leaderboard::read(&rig.state).unwrap().players;
    players.iter().map(|entry| json!([entry.name, entry.matches, entry.wins])).collect()
}

fn state_file(rig: &Rig, name: &str) -> PathBuf {
    fs::create_dir_all(rig.folder.path().join("state")).unwrap();
    rig.folder.path().join("state").join(name)
}

#[test]
fn a_match_has_one_win_when_another_takes_the_name_of_someone_who_left() {
    let mut rig = Rig::plain(|config| config.time_limit_s = 4.0);
    let (first, _) = (rig.join("Ada", CLEAN), rig.join("Bo", CLEAN));
    rig.begin();
    leave(&mut rig, first);
    let second = rig.join("Ada", CLEAN);
    award(&mut rig, second, 3);
    rig.until_phase(Phase::Results);
    assert_eq!(rows(&rig), json!([["Ada", 1, 1], ["Bo", 1, 0], ["Ada", 1, 0]]));
}

#[test]
fn the_best_score_wins_on_screen_in_the_report_and_on_the_leaderboard_though_its_owner_left() {
    let mut cases = vec![
        ("deathmatch", [40, -42], Some("Ada")),
        ("deathmatch", [4, 4], None),
        ("deathmatch", [4, 5], Some("Bo")),
    ];
    let registry = ringer_modes::registry();
    let one_on_one = registry.modes().filter(|mode| mode.seats() == Some(2));
    cases.extend(one_on_one.map(|mode| (mode.name(), [1, 0], Some("Ada"))));
    for (mode, [gone, stayed], winner) in cases {
        let config = config(|it| (it.mode, it.time_limit_s) = (mode.to_owned(), 3.0));
        let mut rig = Rig::new(&shipped(), config);
        let (ada, bo) = (rig.join("Ada", CLEAN), rig.join("Bo", CLEAN));
        rig.begin();
        award(&mut rig, ada, gone);
        award(&mut rig, bo, stayed);
        leave(&mut rig, ada);
        assert_eq!(rig.server.report().latest.winner.as_deref(), winner);
        rig.until_phase(Phase::Results);
        rig.run(0.2);
        assert_eq!(rig.server.report().latest.winner.as_deref(), winner);
        assert_eq!(rig.view(bo).status().winner.map(String::from).as_deref(), winner);
        let board = Leaderboard::read(&rig.state).unwrap().players;
        let winners = board.iter().filter(|entry| entry.wins > 0).map(|entry| &*entry.name);
        assert!(winners.eq(winner));
    }
}

#[test]
fn a_score_that_its_owner_came_back_for_counts_once_and_leaving_an_empty_match_wins_nothing() {
    let (mut rig, ada) = (Rig::plain(|_| {}), profile("Ada"));
    let (first, bo) = (rig.join_as(&ada, CLEAN), rig.join("Bo", CLEAN));
    rig.begin();
    award(&mut rig, first, 5);
    award(&mut rig, bo, 2);
    leave(&mut rig, first);
    let back = rig.join_as(&ada, CLEAN);
    award(&mut rig, back, -4);
    assert_eq!(rig.names(), ["Bo", "Ada"]);
    assert_eq!(rig.server.report().latest.winner.unwrap(), "Bo");

    let mut rig = Rig::plain(|_| {});
    let alone = rig.join("Ada", CLEAN);
    rig.begin();
    leave(&mut rig, alone);
    assert_eq!(rows(&rig), json!([["Ada", 1, 0]]));
}

#[test]
fn results_that_could_not_be_written_are_added_once_to_what_the_file_then_holds() {
    let mut rig = Rig::plain(|config| (config.bots, config.time_limit_s) = (1, 0.5));
    // Nothing can be written while a folder has the place of the database.
    let obstacle = state_file(&rig, "leaderboard.sqlite");
    fs::create_dir(&obstacle).unwrap();
    rig.until("three matches are over", |rig| rig.server.report().matches == 4);
    rig.order("bots 0").unwrap();
    rig.run(3.0);
    let log = rig.take_log();
    assert_eq!(log.iter().filter(|line| line.contains("cannot write")).count(), 1, "{log:?}");

    let from_the_first_release = r#"{"version": 1, "players": [{"name": "Bo", "matches": 7}]}"#;
    fs::write(state_file(&rig, "leaderboard.json"), from_the_first_release).unwrap();
    rig.run(2.0);
    fs::remove_dir(obstacle).unwrap();
    rig.run(3.0);
    assert_eq!(rows(&rig), json!([["Bo", 7, 0], ["Rivet", 3, 3]]));
    assert_eq!(rig.take_log(), ["the leaderboard is now up to date"]);
}

#[test]
fn a_server_that_stops_tries_once_more_to_write_its_bans() {
    let mut rig = Rig::plain(|_| {});
    fs::create_dir(state_file(&rig, "lock")).unwrap();
    assert!(rig.order("ban 127.0.0.1").unwrap_err().contains("cannot write"));
    assert_eq!(rig.refusal(&profile("Ada")), "you are banned from this server");
    fs::remove_dir(state_file(&rig, "lock")).unwrap();
    rig.server.shut_down("the test is over", rig.now);
    assert!(fs::read_to_string(state_file(&rig, "bans.json")).unwrap().contains("127.0.0.1"));
}

#[test]
fn a_running_server_follows_its_bans_file_and_keeps_the_last_good_one() {
    let mut rig = Rig::plain(|_| {});
    let (ada, file) = (rig.join("Ada", CLEAN), state_file(&rig, "bans.json"));
    fs::write(&file, r#"{"version": 1, "addresses": ["::ffff:127.0.0.1"]}"#).unwrap();
    assert_eq!(rig.ending(ada), "banned from the server");

    fs::write(&file, r#"{"version": 1, "addresses": ["#).unwrap();
    rig.run(3.0);
    assert_eq!(rig.refusal(&profile("Ada")), "you are banned from this server");
    assert_eq!(rig.take_log().concat().matches("bans.json is damaged").count(), 1);
    rig.order("ban 192.0.2.9").unwrap();
    let rewritten = fs::read_to_string(&file).unwrap();
    assert!(rewritten.contains("127.0.0.1") && rewritten.contains("192.0.2.9"), "{rewritten}");

    fs::write(&file, r#"{"version": 1, "addresses": []}"#).unwrap();
    rig.run(1.1);
    rig.join("Ada", CLEAN);
}

#[test]
fn a_stored_leaderboard_has_one_entry_for_each_name_and_none_that_passes_for_a_bots() {
    let rig = Rig::plain(|_| {});
    let entry = |name, wins| json!({"name": name, "matches": 3, "wins": wins});
    let time = |name, ms| json!({"track": "lagoon", "name": name, "milliseconds": ms});
    let stored = json!({
        "version": 1,
        "players": [entry("Rivet [bot]", 3), entry("Zo\u{eb}", 2), entry("Zoe\u{308}", 2)],
        "times": [time("Zoe\u{308}", 900), time("Zo\u{eb}", 950)],
    });
    fs::write(state_file(&rig, "leaderboard.json"), stored.to_string()).unwrap();
    assert_eq!(rows(&rig), json!([["Zo\u{eb}", 6, 4], ["Rivet bot", 3, 3]]));
    let times = Leaderboard::read(&rig.state).unwrap().times;
    assert!(times.iter().map(|it| (&*it.name, it.milliseconds)).eq([("Zo\u{eb}", 900)]));
}

#[test]
fn a_password_a_name_and_an_order_may_each_compose_their_accents_in_their_own_way() {
    let mut rig = Rig::plain(|config| config.password = "caf\u{e9}".to_owned());
    let mut zoe = profile("Zo\u{eb}");
    zoe.password = "cafe\u{301}".to_owned();
    let guest = rig.join_as(&zoe, CLEAN);
    rig.order("kick Zoe\u{308}").unwrap();
    assert_eq!(rig.ending(guest), "kicked from the server");
}
