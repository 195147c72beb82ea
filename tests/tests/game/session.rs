//! From the lobby to the next match, and who may do what on the way.

use glam::Vec3;
use ringer_game::Cue;
use ringer_game::scripts::{Ballot, Phase, Say, WeaponSpawner};
use ringer_online::Secret;
use ringer_online::leaderboard::Leaderboard;
use ringer_rig::rig::{BAD, CLEAN, Rig, profile, shoot_on_sight, tallies, walk};
use ringer_rig::yard::{Yard, shipped};
use ringer_rules::{Command, PlayerName};

/// A server whose rotation is the arenas `first` and `second`.
fn two_arenas(bots: u32, time_limit_s: f32) -> (Rig, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let arenas = ["first", "second"]
        .map(|name| Yard::open(&shipped()).save_in(folder.path(), name))
        .to_vec();
    (
        Rig::plain(|config| {
            (config.arenas, config.bots, config.time_limit_s) = (arenas, bots, time_limit_s)
        }),
        folder,
    )
}

fn vote(rig: &mut Rig, guest: usize, ballot: Ballot) {
    let me = rig.id(guest);
    rig.client(guest).send(me, &ballot);
}

fn arena(rig: &Rig) -> &str {
    &rig.simulation().arena().name
}

#[test]
fn the_lobby_waits_and_too_few_players_cancel_the_countdown_or_end_the_match() {
    let mut rig = Rig::plain(|config| (config.min_players, config.bots) = (3, 1));
    let ada = rig.join("Ada", CLEAN);
    let loading = rig.dial(&profile("Slow"), CLEAN);
    rig.run(0.03);
    rig.guests[loading].frozen = true;
    rig.run(5.0);
    assert_eq!((rig.view(ada).status().phase, rig.standings().len()), (Phase::Lobby, 2));
    rig.client(ada).rename(PlayerName::new("Åda").unwrap());

    let bo = rig.join("Bo", CLEAN);
    assert_eq!(rig.phase(), Phase::Countdown);
    let now = rig.now;
    rig.client(bo).leave(now);
    assert!(rig.until_phase(Phase::Lobby) < 0.1);

    let cy = rig.join("Cy", CLEAN);
    let ends = rig.view(ada).status().ends.unwrap();
    let counted = rig.view(ada).seconds_until(ends);
    assert!((counted - rig.until_phase(Phase::Playing)).abs() < 0.04 && counted > 2.8);
    rig.client(ada).rename(PlayerName::new("Too late").unwrap());
    rig.run(0.5);
    let now = rig.now;
    rig.client(cy).leave(now);
    assert!(rig.until_phase(Phase::Results) < 0.1 && rig.names().contains(&"Åda".to_owned()));
    rig.order("restart").unwrap();
    rig.run(0.5);
    assert_eq!(rig.names(), ["Rivet", "Åda"]);
}

#[test]
fn the_score_limit_ends_a_match_and_the_leaderboard_reaches_disk_and_clients() {
    let mut rig = Rig::plain(|config| config.score_limit = Some(1));
    let (ada, bo) = (rig.join("Ada", CLEAN), rig.join("Bo", BAD));
    rig.steer(ada, shoot_on_sight);
    rig.until_phase(Phase::Results);
    rig.run(1.0);
    assert_eq!(rig.view(bo).status().winner, PlayerName::new("Ada").ok());
    let kept = Leaderboard::read(&rig.state).unwrap().players;
    let rows: Vec<_> = kept
        .iter()
        .map(|entry| (&*entry.name, entry.matches, entry.wins, entry.kills, entry.deaths))
        .collect();
    assert_eq!(rows, [("Ada", 1, 1, 1, 0), ("Bo", 1, 0, 0, 1)]);
    assert_eq!(rig.client(bo).leaderboard().players, kept);
    assert!(
        std::fs::read_to_string(rig.folder.path().join("state/last-leaderboard.json"))
            .unwrap()
            .contains("\"Ada\"")
    );
}

#[test]
fn a_majority_of_people_decides_what_follows_and_everyone_carries_over() {
    let (mut rig, _arenas) = two_arenas(4, 2.0);
    let [ada, bo, cy] = ["Ada", "Bo", "Cy"].map(|name| rig.join(name, BAD));
    // Votes from before the results do not count.
    [ada, bo].into_iter().for_each(|guest| vote(&mut rig, guest, Ballot::NextArena));
    rig.until_phase(Phase::Results);
    vote(&mut rig, ada, Ballot::Rematch);
    vote(&mut rig, cy, Ballot::NextArena);
    rig.run(3.0);
    let status = rig.view(bo).status();
    assert_eq!((status.phase, status.rematch_votes, status.next_votes), (Phase::Results, 1, 1));
    vote(&mut rig, bo, Ballot::Rematch);
    assert!(rig.until_phase(Phase::Countdown) < 0.5 && arena(&rig) == "first");

    rig.until_phase(Phase::Results);
    assert!((rig.until_phase(Phase::Countdown) - 15.0).abs() < 0.1 && arena(&rig) == "second");
    rig.begin();
    assert!(
        rig.standings().len() == 7
            && [ada, bo, cy].iter().all(|&guest| rig.view(guest).arena_name() == "second")
    );
    assert_eq!(rig.server.report().matches, 3);
}

#[test]
fn with_only_bots_the_rotation_moves_on_at_once_and_past_an_arena_that_broke() {
    let (mut rig, arenas) = two_arenas(2, 1.0);
    rig.until_phase(Phase::Playing);
    assert!(rig.until("the next arena is loaded", |rig| arena(rig) == "second") < 1.1);
    std::fs::write(arenas.path().join("first.rgs"), "broken").unwrap();
    rig.until("the third match begins", |rig| rig.server.report().matches == 3);
    assert_eq!(arena(&rig), "second");
    assert!(
        rig.take_log().iter().any(|line| line.ends_with("first.rgs: this is not a Fyrox scene"))
    );
}

#[test]
fn a_client_that_dies_during_an_arena_change_holds_nobody_up() {
    let (mut rig, arenas) = two_arenas(0, 0.0);
    let (ada, bo) = (rig.join("Ada", CLEAN), rig.join("Bo", BAD));
    rig.begin();
    rig.order(&format!("arena {}", arenas.path().join("second.rgs").display())).unwrap();
    rig.guests[bo].frozen = true;
    assert!(rig.until_phase(Phase::Playing) < 3.3);
    assert_eq!(
        (rig.view(ada).arena_name(), rig.names()),
        ("second".to_owned(), vec!["Ada".to_owned()])
    );
    rig.run(8.0);
    assert!(rig.take_log().contains(&"Bo left: timed out".to_owned()));
}

#[test]
fn a_late_joiner_sees_the_true_score_weapons_and_taken_pickups() {
    let mut rig = Rig::in_yard(
        &shipped(),
        |yard| _ = yard.spawner(Vec3::X * 8.0, &["sniper"]).spawner(Vec3::X * -8.0, &["shotgun"]),
        |_| {},
    );
    let (ada, _) = (rig.join("Ada", CLEAN), rig.join("Bo", CLEAN));
    rig.begin();
    rig.shoot_until_a_kill(ada);
    rig.steer(ada, |_| Command::default());
    rig.teleport(ada, Vec3::X * 8.0);

    let late = rig.join("Late", BAD);
    rig.run(0.5);
    let view = rig.view(late);
    let offered = view
        .scripts::<WeaponSpawner>()
        .map(|(_, spawner)| spawner.offer().map(|id| &*view.rules().arsenal.get(id).unwrap().name));
    assert_eq!(offered.collect::<std::collections::BTreeSet<_>>(), [None, Some("Shotgun")].into());
    assert_eq!(tallies(view.standings()), rig.standings());
    let held =
        view.script::<ringer_game::scripts::Inventory>(rig.id(ada)).unwrap().loadout().current;
    assert!(
        view.rules().arsenal.get(held).unwrap().name == "Sniper"
            && view.pose_of(rig.id(ada)).unwrap().feet.x == 8.0
    );
}

#[test]
fn someone_who_rejoins_has_their_score_and_working_input_and_displaces_nobody() {
    let mut rig = Rig::plain(|_| {});
    let ada = profile("Ada");
    let (first, _) = (rig.join_as(&ada, CLEAN), rig.join("Bo", CLEAN));
    rig.begin();
    rig.shoot_until_a_kill(first);
    let now = rig.now;
    rig.client(first).leave(now);

    let kills = |rig: &Rig, guest| {
        rig.simulation()
            .script::<ringer_game::scripts::PlayerStats>(rig.id(guest))
            .unwrap()
            .tally()
            .kills
    };
    let impostor = rig.join("Ada", CLEAN);
    assert_eq!(kills(&rig, impostor), 0);
    let back = rig.join_as(&ada, CLEAN);
    let start = rig.feet(back);
    rig.steer(back, walk);
    assert!(rig.until("the body moves", |rig| rig.feet(back).distance(start) > 0.01) < 0.06);
    rig.steer(back, |_| Command::default());

    let twin = rig.join_as(&ada, CLEAN);
    assert_eq!([kills(&rig, back), kills(&rig, twin)], [1, 0]);
    assert!(
        rig.standings().len() == 4 && rig.guests[1..].iter().all(|guest| guest.ended.is_none())
    );
}

#[test]
fn someone_whose_game_crashed_gets_their_score_when_the_old_session_times_out() {
    let mut rig = Rig::plain(|_| {});
    let ada = profile("Ada");
    let (first, _) = (rig.join_as(&ada, CLEAN), rig.join("Bo", CLEAN));
    rig.begin();
    rig.shoot_until_a_kill(first);
    rig.guests[first].frozen = true;
    rig.run(2.0);
    let back = rig.join_as(&ada, CLEAN);
    assert_eq!(rig.names(), ["Ada", "Ada (2)", "Bo"]);
    rig.run(9.0);
    assert_eq!(rig.names(), ["Ada", "Bo"]);
    assert!(rig.standings()[0].1.kills == 1 && rig.view(back).name_of(rig.id(back)) == "Ada");
}

#[test]
fn someone_who_leaves_early_is_in_the_report_and_on_the_leaderboard() {
    let mut rig = Rig::plain(|config| config.time_limit_s = 8.0);
    let (ada, _) = (rig.join("Ada", CLEAN), rig.join("Bo", CLEAN));
    rig.begin();
    rig.shoot_until_a_kill(ada);
    let now = rig.now;
    rig.client(ada).leave(now);
    rig.until_phase(Phase::Results);
    let reported = rig.server.report().latest.players.into_iter().map(|p| (p.name, p.kills));
    assert_eq!(reported.collect::<Vec<_>>(), [("Ada".to_owned(), 1), ("Bo".to_owned(), 0)]);
    let board = Leaderboard::read(&rig.state).unwrap().players;
    assert!(board.iter().any(|entry| entry.name == "Ada" && entry.kills == 1));
}

#[test]
fn a_rotation_starts_at_its_first_arena_that_is_for_the_mode() {
    let kiln = shipped().arena("kiln".as_ref()).unwrap();
    for mode in ringer_modes::registry().modes().filter(|mode| !kiln.is_for(mode.name())) {
        let rig = Rig::plain(|config| {
            config.mode = mode.name().to_owned();
            config.arenas = ["kiln", mode.default_arena()].map(Into::into).to_vec();
        });
        assert_eq!(arena(&rig), mode.default_arena());
    }
}

#[test]
fn a_rotation_may_repeat_an_arena() {
    let folder = tempfile::tempdir().unwrap();
    let arenas =
        ["a", "b", "a", "c"].map(|name| Yard::open(&shipped()).save_in(folder.path(), name));
    let mut rig = Rig::plain(|config| {
        (config.arenas, config.bots, config.time_limit_s) = (arenas.to_vec(), 1, 0.1)
    });
    let played = [1, 2, 3, 4, 5].map(|number| {
        rig.until("the match begins", |rig| rig.server.report().matches == number);
        arena(&rig).to_owned()
    });
    assert_eq!(played, ["a", "b", "a", "c", "a"]);
}

#[test]
fn an_empty_server_whose_arenas_are_all_gone_waits_in_the_lobby() {
    let (mut rig, arenas) = two_arenas(0, 0.0);
    let ada = rig.join("Ada", CLEAN);
    rig.begin();
    drop(arenas);
    let now = rig.now;
    rig.client(ada).leave(now);
    rig.run(2.0);
    assert_eq!((rig.phase(), rig.server.report().matches), (Phase::Lobby, 1));
    rig.join("Bo", CLEAN);
    rig.until_phase(Phase::Playing);
}

#[test]
fn a_client_that_never_loads_costs_no_bot_its_slot() {
    let mut rig = Rig::plain(|config| (config.bots, config.max_players) = (2, 2));
    let idler = rig.dial(&profile("Idler"), CLEAN);
    rig.run(0.03);
    rig.guests[idler].frozen = true;
    rig.run(1.0);
    assert!(rig.order("status").unwrap().contains("loading"));
    assert_eq!(rig.names(), ["Gasket", "Rivet"]);
}

#[test]
fn bots_that_were_chosen_have_their_behaviours_name() {
    let rig = Rig::plain(|config| (config.bots, config.bot_files) = (2, vec!["rookie".into()]));
    assert_eq!(rig.names(), ["Rookie", "Rookie (2)"]);
}

#[test]
fn a_bot_that_is_kicked_stays_away() {
    let mut rig = Rig::plain(|config| config.bots = 3);
    let mut names = rig.names();
    rig.order(&format!("kick {}", names.remove(0))).unwrap();
    rig.run(0.5);
    assert_eq!(rig.names(), names);
}

#[test]
fn a_bot_gives_up_its_slot_to_a_person_and_takes_it_back() {
    let mut rig = Rig::plain(|config| (config.bots, config.max_players) = (2, 2));
    let [ada, _] = ["Ada", "Bo"].map(|name| rig.join(name, CLEAN));
    assert_eq!(rig.names(), ["Ada", "Bo"]);
    assert_eq!(rig.refusal(&profile("Cy")), "the server is full: it holds 2 players");
    let now = rig.now;
    rig.client(ada).leave(now);
    rig.run(0.1);
    assert_eq!(rig.names(), ["Bo", "Rivet"]);
}

#[test]
fn a_spectator_chats_but_does_not_play_and_may_be_forbidden() {
    let mut watcher = profile("Watcher");
    watcher.spectate = true;
    assert_eq!(
        Rig::plain(|config| config.max_spectators = 0).refusal(&watcher),
        "this server allows no spectators"
    );

    let mut rig = Rig::plain(|config| config.max_players = 1);
    let (ada, watcher) = (rig.join("Ada", CLEAN), rig.join_as(&watcher, BAD));
    rig.begin();
    let speaker = rig.id(watcher);
    rig.client(watcher).send(speaker, &Say("  héllo ".to_owned()));
    rig.run(1.0);
    assert!(rig.guests[ada].cues.contains(&Cue::Chat { speaker, text: "héllo".to_owned() }));
    assert!(
        rig.view(watcher).soldier().is_none()
            && rig.view(watcher).poses().count() == 1
            && rig.names() == ["Ada"]
    );
}

#[test]
fn only_the_host_is_obeyed_and_guests_learn_why_they_were_sent_away() {
    let mut rig = Rig::plain(|_| {});
    let (mut host, mut pretender) = (profile("Host"), profile("Pretender"));
    (host.host_key, pretender.host_key) = (Secret::generate().ok(), Secret::generate().ok());
    rig.server.set_host_key(host.host_key.unwrap());
    let (host, pretender, bo) =
        (rig.join_as(&host, CLEAN), rig.join_as(&pretender, CLEAN), rig.join("Bo", BAD));
    rig.begin();
    ["kick Bo", "restart"].into_iter().for_each(|order| rig.client(pretender).order(order));
    rig.run(0.5);
    assert!(rig.phase() == Phase::Playing && rig.standings().len() == 3);
    assert_eq!([host, pretender].map(|guest| rig.view(guest).is_host()), [true, false]);

    rig.client(host).order("arena nowhere");
    rig.client(host).order("kick Pretender");
    assert_eq!(rig.ending(pretender), "kicked from the server");
    assert_eq!(
        rig.count_cues(
            host,
            |cue| matches!(cue, Cue::Notice(text) if text.contains("\"nowhere\""))
        ),
        1
    );
    rig.client(host).order("restart");
    assert!(rig.until_phase(Phase::Lobby) < 0.1);
    rig.server.shut_down("the host left", rig.now);
    assert_eq!(rig.ending(bo), "the host left");
}

#[test]
fn the_console_reports_bans_and_explains_its_refusals() {
    let mut rig = Rig::plain(|config| config.password = "sésame".to_owned());
    let mut ada = profile("Ada");
    assert_eq!(rig.refusal(&ada), "the server needs a password");
    ada.password = "sésame".to_owned();
    let guest = rig.join_as(&ada, CLEAN);
    rig.order("bots 2").and_then(|_| rig.order("say back in five")).unwrap();
    rig.run(0.2);
    assert!(rig.guests[guest].cues.contains(&Cue::Notice("back in five".to_owned())));
    let status = rig.order("status").unwrap();
    assert!(
        status.lines().count() == 4 && status.contains("Ada") && status.contains("127.0.0.1:101"),
        "{status}"
    );
    for (line, complaint) in [
        ("stats", "did you mean `status`?"),
        ("kick", "kick needs"),
        ("kick Zed", "no person here"),
        ("bots 257", "from 0 to 256"),
    ] {
        assert!(rig.order(line).unwrap_err().contains(complaint), "{line}");
    }

    rig.order("ban 127.0.0.1").unwrap();
    assert_eq!(
        [rig.ending(guest), rig.refusal(&ada)],
        ["banned from the server", "you are banned from this server"]
    );
    assert!(
        std::fs::read_to_string(rig.folder.path().join("state/bans.json"))
            .unwrap()
            .contains("127.0.0.1")
    );
    rig.order("unban ::ffff:127.0.0.1").unwrap();
    rig.join_as(&ada, CLEAN);
}
