//! Teams, flags and co-op.

use glam::{Vec3, vec3};
use ringer_game::scripts::{
    Allegiance, Flag, FlagState, Guard, Objective, Phase, PlayerStats, SpawnPoint,
};
use ringer_game::simulation::{Input, MatchSettings, Mode, Simulation, Table};
use ringer_game::{Cue, Tone};
use ringer_rig::bout::{AHEAD, Bout, playing};
use ringer_rig::rig::{BAD, CLEAN, Rig, pressing};
use ringer_rig::yard::{Yard, shipped};
use ringer_rules::{Buttons, Command, PlayerName, Team, Tick};

const BLUE_BASE: Vec3 = vec3(-15.0, 0.0, 0.0);
const ORANGE_BASE: Vec3 = vec3(15.0, 0.0, 0.0);
const BEACON: Vec3 = vec3(15.0, 0.0, 15.0);
const ITEM: Vec3 = vec3(-15.0, 0.0, 15.0);
const VOID: Vec3 = vec3(40.0, -49.9, 0.0);

fn flags(yard: &mut Yard) {
    yard.declare("ctf").instance("flag_blue", BLUE_BASE);
    yard.instance("flag_orange", ORANGE_BASE);
}

/// Destroy a drone that notices nothing, then reach the beacon; the item is optional.
fn mission(yard: &mut Yard) {
    yard.declare("coop").instance("objective_destroy", Vec3::ZERO);
    yard.put("drone", Vec3::Z * 18.0, |guard: &mut Guard| *guard.notice_m = 1.0)
        .put("objective_reach", BEACON, |objective: &mut Objective| *objective.stage = 1)
        .put("objective_collect", ITEM, |objective: &mut Objective| *objective.optional = true);
}

trait TeamPlay {
    fn teams(&self) -> Vec<Team>;
    fn flag(&self, team: Team) -> FlagState;
    fn outcome(&self) -> (Phase, Option<String>);
    fn visit(&mut self, places: &[Vec3]);
    fn volley(&mut self);
}

impl TeamPlay for Bout {
    fn teams(&self) -> Vec<Team> {
        (0..self.players.len()).filter_map(|player| self.of::<PlayerStats>(player).team()).collect()
    }

    fn flag(&self, team: Team) -> FlagState {
        self.all::<Flag>().iter().find(|flag| *flag.team == team).unwrap().state()
    }

    fn outcome(&self) -> (Phase, Option<String>) {
        (self.simulation.status().phase, self.simulation.report().winner)
    }

    /// Moves players, and gives them time to touch what is there.
    fn visit(&mut self, places: &[Vec3]) {
        self.place(places);
        self.wait(2);
    }

    /// The first player empties the blaster straight ahead.
    fn volley(&mut self) {
        self.play(&[pressing(Buttons::FIRE, AHEAD)], 95);
    }
}

fn won_by(name: &str) -> (Phase, Option<String>) {
    (Phase::Results, Some(name.to_owned()))
}

#[test]
fn shots_pass_through_teammates_and_a_kill_scores_for_the_team() {
    let mut settings = playing("teams");
    settings.score_limit = Some(1);
    let mut bout = Bout::of_mode(settings, 3, |_| {});
    assert_eq!(bout.teams(), [Team::Blue, Team::Orange, Team::Blue]);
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
    assert_eq!(bout.teams(), [Team::Blue, Team::Blue]);
    bout.wait(260);
    assert_eq!(bout.teams(), [Team::Orange, Team::Blue]);
    assert!(bout.body(0).unwrap().feet.distance(ORANGE_BASE) < 0.05);
}

#[test]
fn a_flag_is_captured_only_while_the_own_is_home_and_is_dropped_and_returned() {
    let mut settings = playing("ctf");
    settings.score_limit = Some(1);
    let mut bout = Bout::of_mode(settings, 2, flags);
    bout.visit(&[ORANGE_BASE, BLUE_BASE]);
    let carried = [1, 0].map(|player| FlagState::Carried(bout.players[player]));
    assert_eq!(Team::BOTH.map(|team| bout.flag(team)), carried);

    let fall = BLUE_BASE + Vec3::Z * 8.0;
    bout.visit(&[BLUE_BASE, fall]);
    bout.volley();
    assert!(
        matches!(bout.flag(Team::Blue), FlagState::Dropped(place) if place.distance(fall) < 0.05)
    );
    assert_eq!(bout.outcome(), (Phase::Playing, None));
    bout.visit(&[fall]);
    assert_eq!(bout.flag(Team::Blue), FlagState::Home);
    bout.visit(&[BLUE_BASE]);
    assert_eq!((bout.outcome(), bout.tally(0).3), (won_by("Blue"), 1 + 1 + 5));
}

#[test]
fn a_flag_goes_home_from_the_void_at_once_and_from_the_floor_in_time() {
    let mut bout = Bout::of_mode(playing("ctf"), 3, flags);
    bout.visit(&[ORANGE_BASE]);
    bout.place(&[VOID]);
    bout.wait(10);
    assert_eq!((bout.body(0), bout.flag(Team::Orange)), (None, FlagState::Home));

    bout.visit(&[Vec3::ZERO, BLUE_BASE, Vec3::X * 5.0]);
    bout.visit(&[Vec3::ZERO, ITEM]);
    bout.simulation.submit(Input::Leave(bout.players.remove(1)));
    bout.wait(20 * 60);
    assert!(matches!(bout.flag(Team::Blue), FlagState::Dropped(_)));
    bout.wait(1);
    assert_eq!(bout.flag(Team::Blue), FlagState::Home);
}

#[test]
fn clients_hear_of_a_flag_each_in_their_own_tone_and_a_late_one_sees_it() {
    let mut rig = Rig::in_yard(&shipped(), flags, |config| config.mode = "ctf".to_owned());
    let (ada, bo) = (rig.join("Ada", CLEAN), rig.join("Bo", BAD));
    rig.begin();
    rig.teleport(ada, ORANGE_BASE);
    let late = rig.join("Late", BAD);
    rig.run(0.5);
    for (guest, tone) in [(ada, Tone::Good), (bo, Tone::Bad)] {
        let news = Cue::Announcement { text: "Ada has the Orange flag".to_owned(), tone };
        assert_eq!(rig.count_cues(guest, |cue| *cue == news), 1);
    }
    let view = rig.view(late);
    assert!(
        view.scripts::<Flag>().any(|(_, flag)| flag.state() == FlagState::Carried(rig.id(ada)))
    );
    let mut labels: Vec<_> = view.markers().into_iter().map(|marker| marker.label).collect();
    labels.sort();
    assert_eq!(labels, ["Blue flag", "Orange base", "Orange flag"]);
    assert_eq!([ada, bo].map(|guest| view.is_friend(rig.id(guest))), [true, false]);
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
fn an_arena_that_is_not_fit_for_a_mode_is_refused_with_the_reason() {
    let fault = |mode: &str, build: fn(&mut Yard)| {
        let (folder, mut yard, mut settings) =
            (tempfile::tempdir().unwrap(), Yard::open(&shipped()), playing(mode));
        build(&mut yard);
        settings.arena = yard.save_in(folder.path(), "yard");
        Simulation::new(&shipped(), &settings, Tick(0)).err().unwrap().to_string()
    };
    assert!(
        fault("ctf", |_| {})
            .ends_with("do not list the mode ctf, only: deathmatch, teams, judging")
    );
    assert!(
        fault("ctf", |yard| _ = yard.declare("CTF "))
            .ends_with("needs one Blue flag, and it has 0")
    );
    assert!(
        fault("coop", |yard| _ = yard.declare("coop"))
            .ends_with("an objective that is not optional")
    );
    let unguarded =
        |yard: &mut Yard| _ = yard.declare("coop").instance("objective_destroy", Vec3::ZERO);
    assert!(fault("coop", unguarded).contains("it has 0 guards, too few"));
}

#[test]
fn a_rotation_passes_over_the_arenas_of_other_modes() {
    let folder = tempfile::tempdir().unwrap();
    let mut other = Yard::open(&shipped());
    flags(&mut other);
    let arenas = [
        other.save_in(folder.path(), "flags"),
        Yard::open(&shipped()).save_in(folder.path(), "last"),
    ];
    let mut rig = Rig::plain(|config| {
        config.arenas.extend(arenas);
        (config.bots, config.time_limit_s) = (1, 0.1);
    });
    rig.until("the second match begins", |rig| rig.server.report().matches == 2);
    assert_eq!(rig.simulation().arena().name, "last");
    assert!(rig.take_log().iter().all(|line| !line.contains("flags")));
}

fn play_out(
    mode: &str,
    bots: usize,
    seed: u64,
    change: fn(&mut MatchSettings),
) -> ringer_game::simulation::MatchReport {
    let mut settings = playing(mode);
    (settings.seed, settings.time_limit_s) = (seed, Some(300.0));
    change(&mut settings);
    Simulation::play_out(&shipped(), &settings, bots).unwrap()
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

#[test]
fn bots_capture_a_flag() {
    let report = play_out("ctf", 8, 1, |settings| settings.score_limit = Some(1));
    assert!(
        report.winner.is_some() && report.teams.iter().any(|team| team.score == 1),
        "{report:?}"
    );
}

#[test]
fn bots_finish_the_co_op_level_on_some_seed() {
    assert!(
        (1..=4).any(|seed| play_out("coop", 4, seed, |_| {}).winner.as_deref() == Some("Players"))
    );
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
