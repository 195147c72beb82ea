//! Teams, and what any mode may decide.

use glam::{Vec3, vec3};
use ringer_game::scripts::{Allegiance, PlayerStats, SpawnPoint};
use ringer_game::simulation::{Input, MatchSettings, Mode, Simulation, Table};
use ringer_rig::bout::{Bout, VOID, play_out, playing, refusal, won_by};
use ringer_rig::rig::Rig;
use ringer_rig::yard::{Yard, shipped};
use ringer_rules::{Buttons, Command, PlayerName, Team};

const ORANGE_BASE: Vec3 = vec3(15.0, 0.0, 0.0);

fn teams(bout: &Bout) -> Vec<Team> {
    (0..bout.players.len()).filter_map(|player| bout.of::<PlayerStats>(player).team()).collect()
}

#[test]
fn an_arena_that_does_not_list_a_mode_is_refused_with_those_that_it_does() {
    let error = refusal("deathmatch", |yard| _ = yard.declare("TEAMS "));
    assert!(error.ends_with("do not list the mode deathmatch, only: teams"), "{error}");
}

#[test]
fn shots_pass_through_teammates_and_a_kill_scores_for_the_team() {
    let mut settings = playing("teams");
    settings.score_limit = Some(1);
    let mut bout = Bout::of_mode(settings, 3, |_| {});
    assert_eq!(teams(&bout), [Team::Blue, Team::Orange, Team::Blue]);
    bout.place(&[Vec3::ZERO, Vec3::Z * 8.0, Vec3::Z * 4.0]);
    bout.volley();
    assert_eq!((bout.health(2), bout.simulation.status().team_scores), (200.0, [1, 0]));
    assert_eq!(bout.outcome(), won_by("Blue"));
}

#[test]
fn with_friendly_fire_a_teammate_costs_a_point() {
    let mut settings = playing("teams");
    settings.friendly_fire = true;
    let mut bout = Bout::of_mode(settings, 3, |_| {});
    bout.place(&[Vec3::ZERO, Vec3::X * 8.0, Vec3::Z * 4.0]);
    bout.volley();
    assert_eq!([bout.tally(0), bout.tally(2)], [(0, 0, 0, -1), (0, 1, 0, -1)]);
    assert_eq!(bout.simulation.status().team_scores, [-1, 0]);
}

#[test]
fn uneven_teams_are_mended_at_a_respawn_and_each_spawns_at_its_own_points() {
    let mut bout = Bout::of_mode(playing("teams"), 4, |yard| {
        yard.put("spawn_point", ORANGE_BASE, |point: &mut SpawnPoint| {
            *point.team = Allegiance::Orange
        });
    });
    for leaver in [3, 1] {
        bout.simulation.submit(Input::Leave(bout.players.remove(leaver)));
    }
    bout.place(&[VOID]);
    assert_eq!(teams(&bout), [Team::Blue, Team::Blue]);
    bout.wait(260);
    assert_eq!(teams(&bout), [Team::Orange, Team::Blue]);
    assert!(bout.body(0).unwrap().feet.distance(ORANGE_BASE) < 0.05);
}

#[test]
fn a_rotation_passes_over_the_arenas_of_other_modes() {
    let folder = tempfile::tempdir().unwrap();
    let mut other = Yard::open(&shipped());
    other.declare("teams");
    let arenas = [
        other.save_in(folder.path(), "for-teams"),
        Yard::open(&shipped()).save_in(folder.path(), "last"),
    ];
    let mut rig = Rig::plain(|config| {
        config.arenas.extend(arenas);
        (config.bots, config.time_limit_s) = (1, 0.1);
    });
    rig.until("the second match begins", |rig| rig.server.report().matches == 2);
    assert_eq!(rig.simulation().arena().name, "last");
    assert!(rig.take_log().iter().all(|line| !line.contains("for-teams")));
}

#[test]
fn bots_play_team_deathmatch_to_its_score_limit_and_hurt_no_friend() {
    let report = play_out("teams", 8, 1, |settings| settings.score_limit = Some(15));
    let winner = report.teams.iter().find(|team| Some(&team.name) == report.winner.as_ref());
    assert_eq!(winner.map(|team| team.score), Some(15));
    let falls =
        report.players.iter().map(|p| i64::from(p.deaths) - i64::from(p.kills + p.suicides));
    assert_eq!(falls.sum::<i64>(), 0);
}

/// A deathmatch in which nobody may fire.
#[derive(Debug)]
struct Truce;

impl Mode for Truce {
    fn name(&self) -> &'static str {
        "deathmatch"
    }

    fn title(&self) -> &'static str {
        "Truce"
    }

    fn default_arena(&self) -> &'static str {
        "kiln"
    }

    fn default_score_limit(&self) -> Option<u32> {
        None
    }

    fn admit(&self, command: Command) -> Command {
        Command { buttons: Buttons::default(), ..command }
    }

    fn best_score(&self, _: &Table) -> Option<i32> {
        None
    }

    fn leader(&self, _: &Table) -> Option<PlayerName> {
        None
    }
}

#[test]
fn a_mode_has_its_say_over_the_commands_of_bots() {
    let shots = |settings: &MatchSettings| {
        let players = Simulation::play_out(&shipped(), settings, 6).unwrap().players;
        players.iter().map(|player| player.shots).sum::<u32>()
    };
    let mut settings = MatchSettings { time_limit_s: Some(15.0), ..Default::default() };
    assert!(shots(&settings) > 0);
    settings.mode = &Truce;
    assert_eq!(shots(&settings), 0);
}
