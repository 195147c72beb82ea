//! Objectives, and how co-op is won and lost.

use glam::{Vec3, vec3};
use ringer_coop::Objective;
use ringer_game::scripts::{Guard, Phase};
use ringer_rig::bout::{Bout, VOID, play_out, playing, refusal, won_by};
use ringer_rig::checker::assert_checker_knows;
use ringer_rig::rig::{BAD, CLEAN, Rig};
use ringer_rig::yard::{Yard, shipped};

const BEACON: Vec3 = vec3(15.0, 0.0, 15.0);
const ITEM: Vec3 = vec3(-15.0, 0.0, 15.0);

/// Destroy a drone that notices nothing, then reach the beacon; the item is optional.
fn mission(yard: &mut Yard) {
    yard.declare("coop").instance("objective_destroy", Vec3::ZERO);
    yard.put("drone", Vec3::Z * 18.0, |guard: &mut Guard| *guard.notice_m = 1.0)
        .put("objective_reach", BEACON, |objective: &mut Objective| *objective.stage = 1)
        .put("objective_collect", ITEM, |objective: &mut Objective| *objective.optional = true);
}

#[test]
fn co_op_is_won_stage_by_stage_without_what_is_optional() {
    let mut bout = Bout::of_mode(playing("coop"), 2, mission);
    bout.visit(&[Vec3::Z * 15.0, BEACON]);
    assert_eq!(bout.outcome().0, Phase::Playing);
    bout.volley();
    assert_eq!((bout.outcome(), bout.tally(0).3, bout.tally(1).3), (won_by("Players"), 1, 5));
    assert_eq!(bout.simulation.report().players[0].team.as_deref(), Some("Players"));
}

#[test]
fn co_op_is_lost_when_all_are_dead_at_once_or_time_runs_out() {
    let mut bout = Bout::of_mode(playing("coop"), 2, mission);
    bout.place(&[VOID]);
    bout.wait(30);
    assert_eq!(bout.outcome().0, Phase::Playing);
    bout.place(&[VOID, VOID]);
    bout.wait(30);
    assert_eq!(bout.outcome(), won_by("Guards"));

    let mut settings = playing("coop");
    settings.time_limit_s = Some(1.0);
    let mut bout = Bout::of_mode(settings, 1, mission);
    bout.wait(60);
    assert_eq!(bout.outcome(), won_by("Guards"));
}

#[test]
fn a_late_joiner_sees_the_tasks_as_they_stand() {
    let mut rig = Rig::in_yard(&shipped(), mission, |config| config.mode = "coop".to_owned());
    let ada = rig.join("Ada", CLEAN);
    rig.begin();
    rig.teleport(ada, ITEM);
    let late = rig.join("Late", BAD);
    rig.run(0.5);
    let tasks = rig.view(late).tasks().into_iter().map(|task| (task.text, task.done));
    let expected = [("Destroy the guards", false), ("Collect the item", true)];
    assert_eq!(tasks.collect::<Vec<_>>(), expected.map(|(text, done)| (text.to_owned(), done)));
    assert!(
        matches!(&rig.view(late).markers()[..], [marker] if marker.place.distance(Vec3::Z * 18.0) < 1.0)
    );
}

#[test]
fn bots_finish_the_co_op_level_on_some_seed() {
    assert!(
        (1..=4).any(|seed| play_out("coop", 4, seed, |_| {}).winner.as_deref() == Some("Players"))
    );
}

#[test]
fn an_arena_that_is_not_fit_is_refused_with_the_reason() {
    let error = refusal("coop", |yard| _ = yard.declare("coop"));
    assert!(error.ends_with("an objective that is not optional"), "{error}");
    let error =
        refusal("coop", |yard| _ = yard.declare("coop").instance("objective_destroy", Vec3::ZERO));
    assert!(error.contains("it has 0 guards, too few"), "{error}");
}

#[test]
fn an_objective_that_is_buried_or_in_mid_air_is_named_by_the_checker() {
    assert_checker_knows("objective_collect");
}
