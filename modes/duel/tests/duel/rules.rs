//! The duel as a mode: who fights, what a round does, and how it plays over a network.

use glam::Vec3;
use ringer_duel::DuelController;
use ringer_duel::combat::{Clash, Duellist, Outcome, Side, Slot};
use ringer_game::Cue;
use ringer_game::content::Content;
use ringer_game::objects::Controller;
use ringer_game::scripts::{HealthSync, Phase};
use ringer_game::simulation::Simulation;
use ringer_online::client::{Autopilot, MatchView};
use ringer_rig::bout::{AHEAD, Bout, playing};
use ringer_rig::rig::{BAD, CLEAN, Rig, config, pressing, profile};
use ringer_rig::stored::assert_replay_keeps;
use ringer_rig::yard::{DataCopy, Yard, shipped};
use ringer_rules::{Aim, Command, NetId, Tick};
use std::path::Path;

/// Those on the floor, the challenger first.
pub fn fighters(simulation: &Simulation) -> Vec<(NetId, Duellist)> {
    let all = simulation.objects().scripts::<DuelController>(simulation.graph());
    let mut up: Vec<_> = all.filter_map(|(id, it)| Some((id, *it.driven().pawn()?))).collect();
    up.sort_by_key(|(_, duellist)| duellist.stance.side);
    up
}

fn ring(content: &Content, bots: u32, boss: Option<&Path>) -> Rig {
    Rig::new(
        content,
        config(|config| {
            (config.mode, config.bots) = ("duel".to_owned(), bots);
            config.bot_files.extend(boss.map(Path::to_owned));
        }),
    )
}

/// A server whose boss only runs `actions`.
fn ring_with_dummy(content: &Content, actions: &str) -> (Rig, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("dummy.ron");
    std::fs::write(&file, format!(r#"(states: [(name: "Only", actions: [{actions}])])"#)).unwrap();
    (ring(content, 1, Some(&file)), folder)
}

fn names_on_the_floor(rig: &Rig) -> Vec<String> {
    let names = rig
        .simulation()
        .objects()
        .scripts::<ringer_game::scripts::PlayerStats>(rig.simulation().graph());
    let names: Vec<_> = names.map(|(id, stats)| (id, stats.name().to_string())).collect();
    let name =
        |(id, _): (NetId, _)| names.iter().find(|(known, _)| *known == id).unwrap().1.clone();
    fighters(rig.simulation()).into_iter().map(name).collect()
}

/// Uses `slot` at the rival as drawn.
fn attack(slot: Slot) -> impl FnMut(&MatchView) -> Command {
    move |view| {
        let rival = view.own_body().zip(view.poses().next());
        rival.map_or_else(Command::default, |(me, (_, pose))| {
            pressing(slot.button(), Aim::towards(pose.feet - me.feet))
        })
    }
}

#[test]
fn people_take_turns_against_the_first_bot_and_other_bots_stand_in_only_for_them() {
    let mut rig = ring(&shipped(), 3, None);
    rig.until_phase(Phase::Playing);
    assert_eq!(names_on_the_floor(&rig), ["Fencer", "Boss"]);
    let ada = rig.join("Ada", CLEAN);
    let bo = rig.dial(&profile("Bo"), CLEAN);
    rig.until("Bo is in", |rig| rig.is_in(bo));
    rig.run(1.0);
    assert_eq!(names_on_the_floor(&rig), ["Ada", "Boss"]);
    assert_eq!((rig.view(bo).own_body(), rig.view(bo).poses().count()), (None, 2));

    rig.until("it is Bo's turn", |rig| names_on_the_floor(rig) == ["Bo", "Boss"]);
    assert_eq!(rig.standings()[0].1.score, 1);
    rig.until("it is Ada's again", |rig| names_on_the_floor(rig) == ["Ada", "Boss"]);
    for (guest, next) in [(ada, "Bo"), (bo, "Fencer")] {
        let now = rig.now;
        rig.client(guest).leave(now);
        let waited_s =
            rig.until("the next steps in", |rig| names_on_the_floor(rig) == [next, "Boss"]);
        assert!(waited_s < 0.5);
    }
}

#[test]
fn with_no_bot_the_first_of_two_people_is_the_boss() {
    let mut rig = ring(&shipped(), 0, None);
    let ada = rig.join("Ada", CLEAN);
    assert_eq!(rig.view(ada).pawn::<Duellist>().unwrap().stance.side, Side::Challenger);
    rig.join("Bo", CLEAN);
    rig.begin();
    assert_eq!(names_on_the_floor(&rig), ["Bo", "Ada"]);
    assert_eq!(rig.view(ada).pawn::<Duellist>().unwrap().stance.side, Side::Boss);
}

#[test]
fn the_boss_corrupts_a_challenger_slot_by_slot_and_the_next_round_starts_clean() {
    let mut rig = ring(&shipped(), 1, None);
    let ada = rig.join("Ada", BAD);
    rig.begin();
    let mut masks = Vec::new();
    while rig.count_cues(ada, |cue| matches!(cue, Cue::Death { .. })) == 0 && masks.len() < 7200 {
        masks.extend(rig.view(ada).pawn::<Duellist>().map(|own| own.stance.corrupted));
        rig.step();
    }
    masks.dedup();
    assert_eq!(masks, [0, 0b100, 0b1100, 0b1110, 0b11110, 0b11111]);
    rig.until("the next round", |rig| rig.view(ada).own_body().is_some());
    for (id, Duellist { stance, .. }) in fighters(rig.simulation()) {
        let health = rig.simulation().script::<HealthSync>(id).unwrap().share();
        assert!(stance.corrupted == 0 && stance.held > 0 && health == 1.0, "{stance:?}");
    }
}

#[test]
fn a_duellist_who_is_left_alone_is_seldom_corrected_and_never_on_a_clean_link() {
    for (conditions, allowed_share) in [(CLEAN, 0.0), (BAD, 0.01)] {
        let mut rig = ring(&shipped(), 0, None);
        let (guest, mut autopilot) = (rig.join("Ada", conditions), Autopilot::new(1));
        rig.steer(guest, move |view| autopilot.command(view));
        let mut used = std::collections::BTreeSet::new();
        for _ in 0..60 * 60 {
            rig.step();
            used.extend(fighters(rig.simulation())[0].1.stance.act.map(|act| act.action.slot));
        }
        let statistics = rig.client(guest).statistics();
        println!("{} corrections in {} snapshots", statistics.corrections, statistics.snapshots);
        assert!(used.len() == 4 && statistics.distance_m > 150.0, "{used:?} {statistics:?}");
        assert!(statistics.corrections as f64 <= statistics.snapshots as f64 * allowed_share);
    }
}

#[test]
fn on_a_bad_link_an_attack_hits_the_boss_where_its_player_saw_it() {
    // Darts so fast that they need no lead, at a boss that never stops stepping aside.
    let data = DataCopy::new();
    data.replace_in("actions/darts.action", "bolt_speed: 28", "bolt_speed: 60");
    data.replace_in("actions/darts.action", "windup_s: 0.08", "windup_s: 0");
    let (mut rig, _file) =
        ring_with_dummy(&data.content(), "Strafe, KeepRange(near_m: 3, far_m: 4)");
    let ada = rig.join("Ada", BAD);
    rig.begin();
    rig.run(3.0);
    rig.steer(ada, attack(Slot::Ranged));
    rig.run(20.0);
    let report = rig.simulation().report();
    let ada_s = report.players.iter().find(|player| player.name == "Ada").unwrap();
    assert!(ada_s.shots > 50 && ada_s.hits * 10 >= ada_s.shots * 9, "{ada_s:?}");
    // What is shown is what the boss lost.
    let shown = rig.count_cues(ada, |cue| {
        matches!(cue.get(), Some(Clash { outcome: Outcome::Hit { damage: 2.0 }, .. }))
    });
    assert!(shown.abs_diff(ada_s.hits as usize) <= 3, "{shown} of {ada_s:?}");
    let boss = rig.simulation().script::<HealthSync>(fighters(rig.simulation())[1].0).unwrap();
    assert_eq!(300.0 - boss.health(), ada_s.hits as f32 * 3.0 / 1.5);
}

/// Two people, of whom the second is the challenger, on marks at these places.
fn two_people(marks: &[Vec3]) -> Bout {
    let mut yard = Yard::bare(&shipped());
    marks.iter().for_each(|&mark| _ = yard.spawn_point(mark));
    yard.declare("duel");
    Bout::new(&shipped(), yard, 2, playing("duel"))
}

#[test]
fn the_challenger_starts_on_the_left_whichever_mark_was_placed_first() {
    for marks in [[5.0, 0.0, -5.0], [0.0, -5.0, 5.0]] {
        let fighters = fighters(&two_people(&marks.map(|x| Vec3::X * x)).simulation);
        assert_eq!([0, 1].map(|side| fighters[side].1.body.feet.x), [5.0, -5.0]);
    }
}

#[test]
fn withholding_commands_does_not_stretch_a_dash() {
    let mut bout = two_people(&[Vec3::X * 5.0, Vec3::X * -5.0]);
    bout.wait(120);
    bout.play(&[Command::default(), pressing(Slot::Dash.button(), AHEAD)], 3);
    let phases = [5, 1].map(|ticks| {
        (0..ticks).for_each(|_| _ = bout.simulation.step());
        fighters(&bout.simulation)[0].1.stance.act.unwrap().phase
    });
    use ringer_duel::combat::Phase::{Active, Recovery};
    assert_eq!(phases, [Active, Recovery]);
}

#[test]
fn every_challenger_has_a_round_before_the_score_limit_ends_the_match() {
    let mut settings = playing("duel");
    (settings.score_limit, settings.time_limit_s) = (Some(1), Some(600.0));
    let report = Simulation::play_out(&shipped(), &settings, 4).unwrap();
    let challengers = report.players.iter().filter(|player| player.name != "Boss");
    assert_eq!(Vec::from_iter(challengers.map(|it| it.kills + it.deaths)), [1; 3]);
}

#[test]
fn when_time_runs_out_between_equals_the_healthier_wins() {
    let mut settings = playing("duel");
    let winner_after = |settings: &_| Simulation::play_out(&shipped(), settings, 2).unwrap().winner;
    settings.time_limit_s = Some(1.0);
    assert_eq!(winner_after(&settings), None);
    settings.time_limit_s = Some(10.0);
    let mut simulation = Simulation::new(&shipped(), &settings, Tick::default()).unwrap();
    let report = simulation.play_with(2).unwrap();
    let [challenger, boss] = [0, 1].map(|at| fighters(&simulation)[at].1.stance.health);
    assert!(boss != challenger && report.players.iter().all(|player| player.score == 0));
    assert_eq!(report.winner.unwrap(), if boss > challenger { "Boss" } else { "Fencer" });
}

#[test]
fn a_replay_keeps_the_actions_that_it_was_fought_with() {
    assert_replay_keeps("duel", 20.0, |data| {
        data.replace_in("actions/sabre.action", "reach_m: 2,", "reach_m: 4,")
    });
}

#[test]
fn a_faulty_action_is_refused_with_its_file_and_cause() {
    for (file, old, new, cause) in [
        ("quake", "reach_m: 4.5", "reach_m: 99", "`reach_m` is 99, but must be from 0.5 to 40"),
        ("quake", "slot: Signature", "slot: Melee", "`boss` has 2 Melee actions"),
        ("sabre", "sabre.rgs", "saber.rgs", "saber.rgs: there is no such file"),
    ] {
        let data = DataCopy::new();
        data.replace_in(&format!("actions/{file}.action"), old, new);
        let error =
            Simulation::play_out(&data.content(), &playing("duel"), 2).unwrap_err().to_string();
        assert!(
            error.contains(cause)
                && (error.contains("quake.action:") || error.contains("duellist.rgs")),
            "{error}"
        );
    }
}

#[test]
fn a_server_that_is_given_no_limit_plays_a_duel_to_two_rounds() {
    let limit = |mode: &str, given| {
        let settings = config(|it| (it.mode, it.score_limit) = (mode.to_owned(), given));
        Rig::new(&shipped(), settings).simulation().status().score_limit
    };
    let limits = [None, Some(0), Some(5)].map(|given| limit("duel", given));
    assert_eq!((limits, limit("deathmatch", None)), ([Some(2), None, Some(5)], None));
}
