//! What people have stored must open in every later release. `tests/formats` has a sample of each
//! format, by version. Add to them, and never change one.
//! The people in the replays were autopilots.

use ringer_bots::Chart;
use ringer_game::StateDir;
use ringer_game::content::read_source;
use ringer_game::replay::Replay;
use ringer_game::simulation::{MatchSettings, Simulation};
use ringer_online::leaderboard::Leaderboard;
use ringer_online::server::ServerConfig;
use ringer_rig::rig::{Rig, config, profile};
use ringer_rig::stored::{assert_golden_match, assert_scenes_keep_their_values};
use ringer_rig::yard::{DataCopy, shipped};
use ringer_rules::weapons::{Trigger, Weapon};
use serde_json::json;
use std::path::{Path, PathBuf};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("formats/1").join(name)
}

#[test]
fn behaviours_weapons_and_server_configs_open() {
    let chart = Chart::load(
        &read_source(&sample("behaviour.ron")).unwrap(),
        shipped().registry().vocabulary(),
    )
    .unwrap();
    assert_eq!((&*chart.behaviour().name, chart.warnings()), ("Veteran", &[][..]));
    let weapon = Weapon::parse(&read_source(&sample("launcher.weapon")).unwrap()).unwrap();
    assert_eq!((weapon.trigger, weapon.damage), (Trigger::Charged, 80.0));
    let config = ServerConfig::read(&sample("server.ron")).unwrap();
    assert_eq!((&*config.name, config.bots, config.seed), ("Friday night", 4, Some(1)));
}

#[test]
fn scenes_keep_every_value_that_was_set_in_them_and_the_arena_plays() {
    assert_eq!(assert_scenes_keep_their_values(sample("")), 9);
    let mut settings = MatchSettings::default();
    (settings.arena, settings.time_limit_s) = (sample("arena.rgs"), Some(30.0));
    let report = Simulation::play_out(&shipped(), &settings, 4).unwrap();
    assert!(report.players.iter().any(|player| player.kills > 0));
}

#[test]
fn a_scene_or_prefab_with_a_script_from_a_newer_release_is_refused() {
    for file in ["arenas/kiln.rgs", "prefabs/health_pack.rgs"] {
        let data = DataCopy::new();
        data.replace_in(file, "8f27-5a0d6c2e9b13", "8f27-5a0d6c2e9bff");
        let error = Simulation::play_out(&data.content(), &MatchSettings::default(), 1)
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(Path::new(file).file_name().unwrap().to_str().unwrap())
                && error.contains("from a newer or changed Ringer"),
            "{error}"
        );
    }
}

#[test]
fn a_leaderboard_bans_and_a_replay_open() {
    let state = StateDir::open(Some(&sample(""))).unwrap();
    assert_eq!(
        json!(
            Leaderboard::read(&state)
                .unwrap()
                .players
                .iter()
                .map(|e| json!([e.name, e.matches, e.wins, e.kills, e.deaths]))
                .collect::<Vec<_>>()
        ),
        json!([["Zoë", 3, 2, 31, 17]])
    );
    let raced = StateDir::open(Some(&sample("with_times"))).unwrap();
    assert_eq!(
        json!(Leaderboard::read(&raced).unwrap().times),
        json!([{"track": "lagoon", "name": "Zoë", "key": "", "bot": false, "milliseconds": 112345}])
    );
    let replay = Replay::read(&sample("match.replay")).unwrap();
    let result = replay.result().unwrap();
    assert_eq!((&*result.arena, result.ticks, result.players.len()), ("kiln", 2400, 2));

    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("state")).unwrap();
    std::fs::copy(sample("bans.json"), folder.path().join("state/bans.json")).unwrap();
    let mut rig = Rig::starting_at(Default::default(), &shipped(), config(|_| {}), folder);
    assert_eq!(rig.refusal(&profile("Ada")), "you are banned from this server");
}

#[test]
fn deathmatch_plays_as_this_version_of_the_rules_always_has() {
    assert_golden_match("deathmatch", "cf872518eb5bd0f8", "2263cca1cacb04f3");
}

#[test]
fn teams_play_as_this_version_of_the_rules_always_has() {
    assert_golden_match("teams", "fe5404038c56fcd1", "467ad7aca3b21c6f");
}
