//! Players and servers who are known by their keys, and sessions that are lost and begun again.

use ringer_game::scripts::{Phase, PlayerStats};
use ringer_game::{Cue, StateDir};
use ringer_online::client::Profile;
use ringer_online::leaderboard::Leaderboard;
use ringer_online::server::Server;
use ringer_rig::rig::{BAD, CLEAN, Rig, SERVER_PORT, config, profile};
use std::fs;

#[test]
fn someone_who_types_anothers_name_gets_a_record_of_their_own() {
    let (mut rig, ada) = (Rig::plain(|config| config.time_limit_s = 2.0), profile("Ada"));
    rig.join_as(&ada, CLEAN);
    rig.join("Ada", CLEAN);
    rig.until_phase(Phase::Results);
    let board = Leaderboard::read(&rig.state).unwrap().players;
    assert!(board.iter().map(|entry| (&*entry.name, entry.matches)).eq([("Ada", 1); 2]));
    let key = ada.key.unwrap().public().to_string();
    assert_eq!(board.iter().filter(|entry| entry.key == key).count(), 1);
}

#[test]
fn a_ban_by_name_holds_for_the_key_under_any_name_and_spares_the_household() {
    let (mut rig, mut eve) = (Rig::plain(|_| {}), profile("Eve"));
    let (banned, sister) = (rig.join_as(&eve, CLEAN), rig.join("Ada", CLEAN));
    rig.order("ban Eve").unwrap();
    assert_eq!(rig.ending(banned), "banned from the server");
    eve.name = profile("Innocent").name;
    assert_eq!(rig.refusal(&eve), "you are banned from this server");
    rig.join("Eve", CLEAN);
    assert_eq!(rig.guests[sister].ended, None);
    rig.order("unban Eve").unwrap();
    rig.join_as(&eve, CLEAN);
}

#[test]
fn a_client_stops_at_a_server_whose_key_has_changed_until_it_is_told_to_trust_it() {
    let (mut rig, mut ada) = (Rig::plain(|_| {}), profile("Ada"));
    rig.join_as(&ada, CLEAN);
    rig.server.shut_down("moving house", rig.now);
    let other = StateDir::open(Some(&rig.folder.path().join("other"))).unwrap();
    let link = Box::new(rig.network.link(SERVER_PORT));
    rig.server = Server::new(&rig.content, &other, config(|_| {}), link, rig.now).unwrap();
    let refusal = rig.refusal(&ada);
    assert!(refusal.contains("not the one that you joined there before"), "{refusal}");
    assert_eq!(rig.names(), [""; 0]);
    ada.trusts_new_key = true;
    rig.join_as(&ada, CLEAN);
    rig.join("Bo", CLEAN);
}

#[test]
fn wrong_passwords_are_logged_and_slowed() {
    let mut rig = Rig::plain(|config| config.password = "sesame".to_owned());
    let mut eve = profile("Eve");
    eve.password = "barley".to_owned();
    let refusals = Vec::from_iter((0..12).map(|_| rig.refusal(&eve)));
    assert!(refusals[11].contains("too many"), "{refusals:?}");
    let log = rig.take_log();
    assert_eq!(log.iter().filter(|line| line.contains("wrong password")).count(), 10, "{log:?}");
    assert!(!log.concat().contains("barley"));
}

#[test]
fn a_player_whose_laptop_slept_is_back_at_once_with_name_team_and_score() {
    let mut rig = Rig::plain(|config| config.mode = "teams".to_owned());
    let (ada, _) = (rig.join("Ada", BAD), rig.join("Bo", CLEAN));
    rig.begin();
    rig.shoot_until_a_kill(ada);
    rig.steer(ada, |_| Default::default());
    let own = |rig: &Rig| {
        let stats = rig.simulation().script::<PlayerStats>(rig.id(ada)).unwrap();
        (stats.name().to_string(), stats.team(), stats.tally().kills)
    };
    let before = own(&rig);
    rig.guests[ada].frozen = true;
    rig.run(15.0);
    // The newcomer fills the place that she has left, so balance alone would put her elsewhere.
    rig.join("Cy", CLEAN);
    rig.guests[ada].frozen = false;
    rig.step();
    assert!(rig.client(ada).is_rejoining());
    let seconds =
        rig.until("she is back", |rig| rig.is_in(ada) && rig.view(ada).own_body().is_some());
    rig.run(0.5);
    assert!(seconds < 3.0, "{seconds}");
    assert_eq!(own(&rig), before);
    assert!(
        rig.guests[ada]
            .cues
            .contains(&Cue::Notice("The connection was lost, and you are back".to_owned()))
    );
}

#[test]
fn a_client_whose_server_has_gone_ends_with_an_error() {
    let mut rig = Rig::plain(|_| {});
    let ada = rig.join("Ada", CLEAN);
    rig.network.set_plugged(SERVER_PORT, false);
    assert!(rig.ending(ada).starts_with("the connection was lost"));
}

#[test]
fn a_key_is_made_once_for_a_state_folder_and_the_log_shows_only_its_public_half() {
    let mut rig = Rig::plain(|_| {});
    rig.join_as(&Profile::default(), CLEAN);
    let key = ringer_online::key_of(&rig.state).unwrap();
    let secret = fs::read_to_string(rig.state.join("secret.key")).unwrap();
    let log = rig.take_log().concat();
    assert!(log.contains(&key.public().fingerprint()) && !log.contains(&secret[..8]), "{log}");
}
