//! The ball game, played through Ringer's public API alone.

use ball::{Ball, Goal, Goals};
use glam::Vec3;
use ringer_game::check::Survey;
use ringer_game::content::Content;
use ringer_game::replay::Replay;
use ringer_game::simulation::{MatchReport, MatchSettings, Simulation};
use ringer_game::{Cue, StateDir};
use ringer_rig::rig::{BAD, Rig, config};
use std::path::{Path, PathBuf};

fn content() -> Content {
    Content::open(None, ball::registry()).unwrap()
}

fn play_out(behaviours: &[&str]) -> MatchReport {
    let content = content();
    let settings = MatchSettings {
        mode: content.registry().mode_named("ball").unwrap(),
        arena: "pitch".into(),
        behaviours: behaviours.iter().map(Into::into).collect(),
        time_limit_s: Some(120.0),
        ..Default::default()
    };
    Simulation::play_out(&content, &settings, 2).unwrap()
}

#[test]
fn a_bot_that_dribbles_beats_one_that_only_fights_at_either_end() {
    for (behaviours, striker) in
        [(["modes/striker", "rookie"], 0), (["rookie", "modes/striker"], 1)]
    {
        let goals: Vec<_> = play_out(&behaviours).teams.iter().map(|team| team.score).collect();
        assert!(goals[striker] >= 3 + goals[1 - striker], "{behaviours:?}: {goals:?}");
    }
}

#[test]
fn the_pitch_passes_the_checker_and_an_arena_for_another_mode_is_refused() {
    let content = content();
    assert!(Survey::of(&content, "pitch".as_ref()).unwrap().findings.is_empty());
    let mode = content.registry().mode_named("ball").unwrap();
    let settings = MatchSettings { mode, arena: "kiln".into(), ..Default::default() };
    let error = Simulation::play_out(&content, &settings, 2).unwrap_err();
    assert!(error.to_string().contains("do not list the mode ball"), "{error}");
}

#[test]
fn a_client_on_a_bad_link_sees_the_ball_roll_into_a_goal_and_the_replay_verifies() {
    let config = config(|config| {
        config.mode = "ball".to_owned();
        config.bots = 1;
        config.score_limit = Some(1);
        config.record = true;
    });
    let mut rig = Rig::new(&content(), config);
    let ada = rig.join("Ada", BAD);
    rig.begin();
    rig.until("the ball is drawn near a goal", |rig| {
        let view = rig.view(ada);
        let drawn = |(id, _)| view.objects().place_of(view.graph(), id);
        let ball: Option<Vec3> = view.scripts::<Ball>().next().and_then(drawn);
        let Goals(goals) = view.world().attached().unwrap();
        ball.is_some_and(|ball| goals.iter().any(|goal| goal.distance(ball) < 2.0 * Goal::RADIUS_M))
    });
    let is_goal =
        |cue: &Cue| matches!(cue, Cue::Announcement { text, .. } if text.starts_with("Goal"));
    rig.until("news of a goal", |rig| rig.count_cues(ada, is_goal) == 1);
    rig.run(1.0);

    let state = StateDir::open(Some(&rig.folder.path().join("state"))).unwrap();
    let file = state.join("replays").read_dir().unwrap().next().unwrap().unwrap().path();
    let report = Replay::read(&file).unwrap().verify(&content(), &state).unwrap();
    assert_eq!(report.teams.iter().map(|team| team.score).sum::<i32>(), 1);
}

#[test]
fn the_manual_quotes_the_examples_as_they_are() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |file: PathBuf| std::fs::read_to_string(file).unwrap_or_default().replace('\r', "");
    let files = ["src", "../starter/src"].map(|folder| root.join(folder).read_dir().unwrap());
    let code: String = files.into_iter().flatten().map(|file| read(file.unwrap().path())).collect();
    let page = read(root.join("../../docs/own-mode.md"));
    let quotes: Vec<_> = page.split("```rust\n").skip(1).collect();
    assert!(quotes.len() > 5);
    for quote in quotes.iter().map(|rest| rest.split("```").next().unwrap()) {
        assert!(code.contains(quote), "{quote}");
    }
}
