//! What a client predicts and draws of craft over a bad link.

use ringer_game::objects::Controller;
use ringer_race::physics::{Craft, Sea};
use ringer_race::{Checkpoint, Crossing, Hovercraft, RaceCue};
use ringer_rig::bout::AHEAD;
use ringer_rig::rig::{BAD, CLEAN, Rig, config, pressing};
use ringer_rig::yard::shipped;
use ringer_rules::Buttons;
use std::collections::BTreeMap;

fn lagoon(bots: u32) -> Rig {
    Rig::new(&shipped(), config(|config| (config.mode, config.bots) = ("race".to_owned(), bots)))
}

#[test]
fn a_driver_alone_is_seldom_corrected_and_never_on_a_clean_link() {
    for (conditions, allowed_share) in [(CLEAN, 0.0), (BAD, 0.02)] {
        let mut rig = lagoon(0);
        let guest = rig.join("Ada", conditions);
        rig.engage_autopilot(guest);
        rig.run(100.0);
        let statistics = rig.client(guest).statistics();
        let gates =
            rig.count_cues(guest, |cue| cue.get() == Some(&RaceCue::Gate(Crossing::Counted)));
        println!(
            "{} corrections in {} snapshots, {gates} gates",
            statistics.corrections, statistics.snapshots
        );
        assert!(
            statistics.snapshots > 3500 && statistics.distance_m > 600.0 && gates > 3,
            "{statistics:?}"
        );
        assert!(
            statistics.corrections as f64 <= statistics.snapshots as f64 * allowed_share,
            "{statistics:?}"
        );
    }
}

#[test]
fn other_craft_are_drawn_on_the_water_whichever_moment_of_it_a_client_shows() {
    let mut rig = lagoon(3);
    let guest = rig.join("Ada", BAD);
    rig.begin();
    let (mut drawn, mut afloat, mut compared, mut truth) = (0, 0, 0, BTreeMap::new());
    for _ in 0..40 * 60 {
        rig.step();
        let (view, server) = (rig.view(guest), rig.simulation());
        for (id, script) in server.objects().scripts::<Hovercraft>(server.graph()) {
            let craft = script.driven().pawn().unwrap();
            let water =
                view.world().attached::<Sea>().unwrap().at(craft.clock.into()).height(craft.feet);
            truth.insert((id, server.tick().0), craft.feet.y - water);
        }
        let surface =
            view.world().attached::<Sea>().unwrap().at(view.pawn::<Craft>().unwrap().clock.into());
        for (id, _) in view.poses() {
            let (pose, look) = view.look_of::<Hovercraft>(id).unwrap();
            let (stance, real) = (look.stance(&pose, &surface), pose.feet.y - look.swell.x);
            // Higher than the cushion reaches, it is really in the air.
            assert!(
                stance.clearance > 0.0 && (real > 1.5 || (stance.clearance - real).abs() < 0.01),
                "{stance:?}"
            );
            let on_the_server = truth.get(&(id, view.drawn_time().tick.0));
            assert!(
                on_the_server.is_none_or(|it| (it - real).abs() < 0.25),
                "{on_the_server:?} {real}"
            );
            compared += usize::from(on_the_server.is_some());
            (drawn, afloat) = (drawn + 1, afloat + usize::from(stance.clearance < 1.5));
        }
    }
    assert!(drawn == 3 * 40 * 60 && afloat * 100 > drawn * 95, "{afloat} of {drawn}");
    assert!(compared > drawn - 100, "{compared}");
}

#[test]
fn a_boost_is_felt_at_once_shown_once_to_each_and_held_to_its_cooldown() {
    let mut rig = lagoon(0);
    let (driver, other) = (rig.join("Ada", BAD), rig.join("Bo", BAD));
    rig.begin();
    let (craft, boosts) = (rig.id(driver), |rig: &Rig, guest| {
        rig.count_cues(guest, |cue| matches!(cue.get(), Some(RaceCue::Boost { .. })))
    });
    rig.steer(driver, |_| pressing(Buttons::JUMP, AHEAD));
    rig.run(2.0 / 60.0);
    let view = rig.view(driver);
    assert!(view.pawn::<Craft>().unwrap().is_boosting());
    assert_eq!((boosts(&rig, driver), boosts(&rig, other)), (1, 0));
    rig.run(9.0);
    assert_eq!((boosts(&rig, driver), boosts(&rig, other)), (2, 2));
    assert_eq!(rig.count_cues(other, |cue| cue.get() == Some(&RaceCue::Boost { craft })), 2);
    let (_, tally) = rig.standings().into_iter().find(|(name, _)| name == "Ada").unwrap();
    assert_eq!(tally.score % 100, 50);
}

#[test]
fn a_client_shows_the_next_gate_and_the_lap_of_its_own_track() {
    let mut rig = lagoon(0);
    let guest = rig.join("Ada", BAD);
    rig.begin();
    rig.engage_autopilot(guest);
    let mut shown = Vec::new();
    for _ in 0..90 {
        let view = rig.view(guest);
        let lap = view.cell(view.mode().columns()[0], view.me());
        shown.push(format!("{lap}, {}", view.markers()[0].label));
        rig.run(1.0);
    }
    shown.dedup();
    let gates = Checkpoint::course_in(rig.simulation().graph()).len();
    let first_lap = (1..=gates).map(|gate| format!("Lap 1, Gate {gate}"));
    let expected = Vec::from_iter(first_lap.chain(["Lap 2, Gate 1".to_owned()]));
    assert!(shown.starts_with(&expected), "{shown:?}");
}
