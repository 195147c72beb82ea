//! No chart does more than its share of work. The charts count what they do in a variable, so these
//! tests rest on neither a clock nor the prices.

use crate::rig::{Rig, YARD};
use glam::{Vec3, vec3};
use ringer_bots::{THINK_BUDGET, WORK_ADVANCE, WORK_ALLOWANCE};

const SECONDS: f32 = 120.0;
const THINKS: usize = SECONDS as usize * 10;
const ENEMIES: usize = 15;
const COUNT: &str = r#"Add(name: "n", value: 1)"#;

/// A bot in front of a row of enemies.
fn rig(states: &str) -> Rig<'static> {
    let file = format!(r#"(variables: [(name: "n")], states: [{states}])"#);
    let places = (0..ENEMIES).map(|n| vec3(n as f32 - 7.0, 0.0, 10.0));
    places.fold(Rig::new(&YARD, &file, Vec3::ZERO, 1), Rig::with_enemy)
}

/// How often the chart has counted, after a run in which it kept within its share.
#[track_caller]
fn counted(mut rig: Rig) -> usize {
    rig.run(SECONDS);
    let most = WORK_ADVANCE + THINKS * WORK_ALLOWANCE + 10 * THINK_BUDGET;
    assert!(rig.brain.workload().work <= most as u64, "{:?}", rig.brain.workload());
    rig.brain.insight().variables[0].1 as usize
}

/// One state that reads `measure` so many times in each think.
fn reading(measure: &str, times: usize) -> String {
    let never = format!(r#"(when: Above(measure: {measure}, value: 999), to: "A"),"#);
    format!(r#"(name: "A", actions: [{COUNT}], transitions: [{}])"#, never.repeat(times))
}

#[test]
fn a_word_that_casts_rays_is_read_less_often_than_one_that_does_not() {
    assert_eq!(counted(rig(&reading("Health", 40))), THINKS);
    let rays = counted(rig(&reading("Danger", 40))) * 40 * ENEMIES;
    assert!((10 * THINKS..65 * THINKS).contains(&rays), "{rays}");
}

#[test]
fn active_states_count_as_work_though_they_do_nothing() {
    let regions: String = (0..1999).map(|n| format!(r#"(name: "s{n}"),"#)).collect();
    let top = format!(r#"(name: "A", kind: Parallel, actions: [{COUNT}], states: [{regions}])"#);
    let visited = counted(rig(&top)) * 2000;
    assert!((20 * THINKS..150 * THINKS).contains(&visited), "{visited}");
}

#[test]
fn searches_for_places_and_routes_count_as_work() {
    let restarting = |action: &str| {
        let actions = format!("{action},").repeat(20);
        let again = r#"(when: After(seconds: 0.05), to: "A")"#;
        counted(rig(&format!(
            r#"(name: "A", actions: [{COUNT}], on_enter: [{actions}], transitions: [{again}])"#
        )))
    };
    assert_eq!(restarting("Sprint"), THINKS);
    // In the open each of these looks through every spot, fails, and leaves the legs to the next.
    let thinks = restarting("TakeCover(within_m: 2)");
    assert!(thinks < THINKS / 2, "{thinks}");
}

#[test]
fn a_loop_takes_only_a_few_transitions_for_each_think() {
    let again = r#"(when: HealthAbove(fraction: 0), to: "A")"#;
    let taken =
        counted(rig(&format!(r#"(name: "A", on_enter: [{COUNT}], transitions: [{again}])"#)));
    assert!((THINKS..15 * THINKS).contains(&taken), "{taken}");
}

#[test]
fn a_debt_outlasts_a_death_and_a_reload_and_the_time_in_states_stays_whole() {
    let mut rig = rig(&reading("Danger", 2000));
    assert!(rig.run_until(10.0, |rig| rig.brain.insight().is_slowed));
    let work = rig.brain.workload().work;
    assert!(rig.run_until(10.0, |rig| rig.brain.workload().work > work));
    let seconds: Vec<_> = rig.brain.time_in_states().collect();
    assert!((seconds[0].1 - rig.tick.0 as f32 / 60.0).abs() <= 0.1, "{seconds:?}");

    let work = rig.brain.workload().work;
    assert!(rig.brain.insight().is_slowed);
    rig.me.body.life += 1;
    rig.brain.reload(rig.brain.chart().clone());
    rig.run(0.2);
    assert_eq!(rig.brain.workload().work, work);
}
