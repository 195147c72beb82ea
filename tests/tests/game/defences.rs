//! A client that does not keep to the rules gains nothing by it.

use glam::Vec3;
use proptest::prelude::*;
use ringer_game::Cue;
use ringer_game::content::Content;
use ringer_game::scripts::{Ballot, Inventory, Say, Voice};
use ringer_rig::rig::{CLEAN, Rig, pressing, profile, walk};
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
        let command = |view: &ringer_online::client::MatchView| Command {
            forward: walk(view).forward,
            ..pressing(Buttons::FIRE, Aim::default())
        };
        rig.guests[guest].headless.update(clock, command).unwrap();
    }
    let shots = rig.simulation().script::<Inventory>(rig.id(guest)).unwrap().loadout().shots;
    assert!(
        (7.0..=9.0).contains(&(rig.feet(guest).z + 19.0)) && (4..=5).contains(&shots),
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
    let log = rig.take_log();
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
    rig.content = Content::open(None, crate::beacon::register(ringer_modes::registry())).unwrap();
    assert!(rig.refusal(&profile("Ada")).contains("other scripts or messages"));
}

/// A module with a script and a message of the same names as in each other, and these fields.
macro_rules! gauge {
    ($module:ident, $first:ident, $second:ident, $value:ty, $sent:ty) => {
        mod $module {
            use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
            use ringer_game::objects::*;

            struct Reading {
                low: $value,
                high: $value,
            }
            wire_struct!(Reading { $first, $second });

            #[derive(
                Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider,
            )]
            #[type_uuid(id = "0d7f4c1a-52e3-4b8e-9a66-3c1b7e5d2f90")]
            struct Gauge {}

            impl fyrox::script::ScriptTrait for Gauge {}

            impl Replicated for Gauge {
                fn apply(&mut self, record: Record) {
                    let _ = record.value::<Option<Reading>>();
                }
            }

            #[derive(serde::Serialize, serde::Deserialize)]
            struct Tap($sent);

            impl Message for Tap {
                const ROUTE: Route = Route::ToServer;
            }

            impl Handles<Tap> for Gauge {
                fn handle(&mut self, _: Tap, _: &mut Mail) {}
            }

            pub fn registry() -> Registry {
                ringer_modes::registry().replicated::<Gauge>().message::<Gauge, Tap>()
            }
        }
    };
}
gauge!(original, low, high, u8, u8);
gauge!(same, low, high, u8, u8);
gauge!(reordered, high, low, u8, u8);
gauge!(widened, low, high, u16, u8);
gauge!(other_message, low, high, u8, u32);

#[test]
fn a_game_that_lays_out_a_value_or_a_message_in_another_way_is_refused() {
    let content = |registry| Content::open(None, registry).unwrap();
    let mut rig = Rig::in_yard(&content(original::registry()), |_| {}, |_| {});
    for registry in [reordered::registry(), widened::registry(), other_message::registry()] {
        rig.content = content(registry);
        assert!(rig.refusal(&profile("Ada")).contains("other scripts or messages"));
    }
    rig.content = content(same::registry());
    rig.join("Ada", CLEAN);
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
        ringer_online::decode_anything(&ringer_modes::registry().into(), &bytes);
    }
}
