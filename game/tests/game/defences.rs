//! A client that does not keep to the rules gains nothing by it.

use crate::rig::{CLEAN, Rig, pressing, profile, walk};
use glam::Vec3;
use proptest::prelude::*;
use ringer_game::Cue;
use ringer_game::content::Content;
use ringer_game::objects::Registry;
use ringer_game::scripts::{Ballot, Inventory, Say, Voice};
use ringer_rules::{Aim, Buttons, Command, TICK};

#[test]
fn a_client_whose_clock_runs_fast_moves_and_fires_no_faster() {
    let mut rig = Rig::plain(|_| {});
    let guest = rig.join("Cheat", CLEAN);
    rig.begin();
    rig.teleport(guest, Vec3::Z * -19.0);
    rig.guests[guest].frozen = true;
    let mut clock = rig.now;
    for _ in 0..60 {
        rig.step();
        clock += TICK * 4;
        let command = |view: &ringer_game::client::MatchView| Command {
            forward: walk(view).forward,
            ..pressing(Buttons::FIRE, Aim::default())
        };
        rig.guests[guest].headless.update(clock, command).unwrap();
    }
    let shots = rig.simulation().script::<Inventory>(rig.id(guest)).unwrap().loadout().shots;
    assert!(
        (7.0..=9.0).contains(&(rig.feet(guest).z + 19.0)) && (8..=10).contains(&shots),
        "{} {shots}",
        rig.feet(guest)
    );
}

#[test]
fn nobody_speaks_or_votes_for_another() {
    let mut rig = Rig::plain(|_| {});
    let (ada, cheat) = (rig.join("Ada", CLEAN), rig.join("Cheat", CLEAN));
    let victim = rig.id(ada);
    rig.client(cheat).send(victim, &Say("I give up".to_owned()));
    rig.client(cheat).send(victim, &Ballot::Rematch);
    rig.client(cheat).request_input(victim);
    rig.client(cheat).release_input(victim);
    rig.run(0.5);
    assert_eq!(rig.count_cues(ada, |cue| matches!(cue, Cue::Chat { .. })), 0);
    assert_eq!(
        (
            rig.simulation().script::<Voice>(victim).unwrap().ballot(),
            rig.simulation().objects().owner_of(victim)
        ),
        (None, Some(victim))
    );
}

#[test]
fn chat_is_limited_and_stays_text_and_a_flood_ends_the_session() {
    let mut rig = Rig::plain(|_| {});
    let (ada, cheat) = (rig.join("Ada", CLEAN), rig.join("Cheat", CLEAN));
    let speaker = rig.id(cheat);
    let forged = Say(format!("hi\nAda left: quit\u{1b}[2J{}", "!".repeat(999)));
    (0..20).for_each(|_| rig.client(cheat).send(speaker, &forged));
    rig.run(1.0);
    assert_eq!(
        rig.count_cues(
            ada,
            |cue| matches!(cue, Cue::Chat { text, .. } if text.chars().count() == 160)
        ),
        4
    );
    let log = rig.server.take_log();
    assert!(
        log.iter().any(|line| line.starts_with("Cheat says: hi\u{fffd}Ada"))
            && !log.concat().contains(char::is_control)
    );

    (0..500).for_each(|_| rig.client(cheat).send(speaker, &Ballot::Rematch));
    assert_eq!(rig.ending(cheat), "sent too many messages");
    assert!(rig.guests[ada].ended.is_none());
}

#[test]
fn a_game_built_with_other_scripts_is_refused() {
    let mut rig = Rig::plain(|_| {});
    rig.content = Content::open(None, crate::beacon::register(Registry::standard())).unwrap();
    assert!(rig.refusal(&profile("Ada")).contains("other scripts or messages"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_bytes_make_a_message_decoder_panic(bytes in prop::collection::vec(prop_oneof![any::<u8>(), 0..6_u8, 0..2_u8], 0..200)) {
        ringer_game::decode_anything(&bytes);
    }
}
