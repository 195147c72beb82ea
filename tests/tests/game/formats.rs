//! What people have stored must open in every later release. `tests/formats` has a sample of each
//! format, by version. Add to them, and never change one.
//! The people in the replays were autopilots.

use ringer_bots::Chart;
use ringer_game::StateDir;
use ringer_game::content::{Kind, Library, read_source};
use ringer_game::replay::Replay;
use ringer_game::simulation::{MatchSettings, Simulation};
use ringer_online::leaderboard::Leaderboard;
use ringer_online::server::ServerConfig;
use ringer_rig::bout::playing;
use ringer_rig::rig::{Rig, config, profile};
use ringer_rig::yard::{DataCopy, save, shipped};
use ringer_rules::RULES_VERSION;
use ringer_rules::duel::{Action, Slot};
use ringer_rules::weapons::{Trigger, Weapon};
use serde_json::json;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("formats/1").join(name)
}

#[test]
fn behaviours_weapons_actions_and_server_configs_open() {
    let chart = Chart::load(&read_source(&sample("behaviour.ron")).unwrap()).unwrap();
    assert_eq!((&*chart.behaviour().name, chart.warnings()), ("Veteran", &[][..]));
    let weapon = Weapon::parse(&read_source(&sample("launcher.weapon")).unwrap()).unwrap();
    assert_eq!((weapon.trigger, weapon.damage), (Trigger::Charged, 80.0));
    let action = Action::parse(&read_source(&sample("cleaver.action")).unwrap()).unwrap();
    assert_eq!((action.slot, action.steps.len(), action.steps[2].firm), (Slot::Melee, 3, true));
    let config = ServerConfig::read(&sample("server.ron")).unwrap();
    assert_eq!((&*config.name, config.bots, config.seed), ("Friday night", 4, Some(1)));
}

#[test]
fn scenes_keep_every_value_that_was_set_in_them_and_the_arena_plays() {
    let set_values = |file: &Path| -> BTreeSet<String> {
        let text = std::fs::read_to_string(file).unwrap();
        text.lines()
            // The engine normalises a rotation as it reads it, which can change the last digit.
            .filter(|line| line.contains("Flags<u8:1>") && !line.contains("<quat:"))
            .map(|line| line.trim().to_owned())
            .collect()
    };
    let folder = tempfile::tempdir().unwrap();
    let files = sample("").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let scenes: Vec<_> =
        files.filter(|file| file.extension().is_some_and(|end| end == "rgs")).collect();
    for file in &scenes {
        let (mut content, saved) = (shipped(), folder.path().join("saved.rgs"));
        let path = content.find(Kind::ARENA, file).unwrap().path;
        let library = Library::new(&content).unwrap();
        save(&mut library.load_scene(&path).unwrap(), &saved);
        library.check().unwrap();
        let (before, after) = (set_values(file), set_values(&saved));
        assert!(
            before.len() > 5 && before.is_subset(&after),
            "{file:?}: {:?}",
            Vec::from_iter(before.difference(&after))
        );
    }
    let mut settings = MatchSettings::default();
    (settings.arena, settings.time_limit_s) = (sample("arena.rgs"), Some(30.0));
    let report = Simulation::play_out(&shipped(), &settings, 4).unwrap();
    assert!(scenes.len() > 10 && report.players.iter().any(|player| player.kills > 0));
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
        json!([{"track": "lagoon", "name": "Zoë", "bot": false, "milliseconds": 112345}])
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

/// A replay is verified from its inputs, so it must be known which rules play them as they were.
#[test]
fn each_mode_plays_as_this_version_of_the_rules_always_has() {
    let hash_of = |name: &str| {
        let mut settings = playing(name);
        (settings.seed, settings.time_limit_s) = (1, Some(30.0));
        Simulation::play_out(&shipped(), &settings, 4).unwrap().state_hash
    };
    let hashes = [
        ("deathmatch", "cf54cde8cfceda91"),
        ("teams", "01a9743c135e7fcb"),
        ("ctf", "662b875e0f087236"),
        ("coop", "206c0982912f9c49"),
        ("judging", "a14978e6f8938576"),
        ("race", "44ebe12af4ce6553"),
        ("duel", "22ec87edc98e57f8"),
    ];
    assert_eq!(
        (RULES_VERSION, hashes.map(|(name, _)| (name, hash_of(name)))),
        (3, hashes.map(|(name, hash)| (name, hash.to_owned()))),
        "if code made the difference, raise RULES_VERSION; if only files in `data`, take the new hashes"
    );
}
