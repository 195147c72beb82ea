//! Recorded matches play again exactly, and say so when they cannot.

use crate::bout::playing;
use crate::rig::{BAD, CLEAN, Rig, config, profile, shoot_on_sight};
use crate::yard::{DataCopy, shipped};
use ringer_game::client::Autopilot;
use ringer_game::content::Content;
use ringer_game::lab::replay::Replay;
use ringer_game::scripts::Phase;
use ringer_game::simulation::{MatchReport, MatchSettings, Simulation, modes};
use ringer_game::{Secret, StateDir};
use ringer_rules::{RULES_VERSION, TICK_RATE, Tick};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

pub fn only_file_in(folder: &Path) -> PathBuf {
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1, "{files:?}");
    files[0].clone()
}

struct Recording {
    folder: TempDir,
    file: PathBuf,
    report: MatchReport,
}

impl Recording {
    fn of(content: &Content, change: impl FnOnce(&mut MatchSettings)) -> Self {
        let (folder, mut settings) = (tempfile::tempdir().unwrap(), MatchSettings::default());
        settings.time_limit_s = Some(20.0);
        change(&mut settings);
        let file = folder.path().join("match.replay");
        let mut simulation = Simulation::new(content, &settings, Tick::default()).unwrap();
        simulation.record_to(&file).unwrap();
        Self { report: simulation.play_with(4).unwrap(), folder, file }
    }

    fn verify(&self, content: &Content) -> Result<MatchReport, String> {
        let state = StateDir::open(Some(self.folder.path())).unwrap();
        Replay::read(&self.file)
            .and_then(|replay| replay.verify(content, &state))
            .map_err(|error| error.to_string())
    }

    fn replace(&self, old: &str, new: &str) {
        let bytes = std::fs::read(&self.file).unwrap();
        let at = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
        std::fs::write(
            &self.file,
            [&bytes[..at], new.as_bytes(), &bytes[at + old.len()..]].concat(),
        )
        .unwrap();
    }
}

#[test]
fn a_networked_match_with_joins_leaves_a_reload_and_loss_verifies_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let bot = folder.path().join("mine.ron");
    std::fs::write(&bot, r#"(states: [(name: "Idle")])"#).unwrap();
    let config = config(|config| {
        (config.record, config.time_limit_s, config.bots, config.bot_files) =
            (true, 25.0, 2, vec![bot.clone()])
    });
    let mut rig = Rig::new(&shipped(), config);
    let ada = rig.join("Ada", BAD);
    let mut autopilot = Autopilot::new(1);
    rig.steer(ada, move |view| autopilot.command(view));
    rig.begin();
    let late = rig.join("Late", BAD);
    rig.steer(late, shoot_on_sight);
    rig.run(3.0);
    std::fs::copy(shipped().file("data/bots/veteran.ron").unwrap(), &bot).unwrap();
    rig.run(8.0);
    assert!(rig.server.take_log().contains(&"reloaded mine.ron".to_owned()));
    let now = rig.now;
    rig.client(late).leave(now);
    rig.order("bots 3").unwrap();
    rig.until_phase(Phase::Results);
    std::fs::remove_file(&bot).unwrap();

    let live = rig.server.report().latest;
    let moved = live.players.iter().filter(|player| player.distance_m > 20.0).count();
    assert!(live.players.len() == 5 && moved >= 4, "{live:#?}");
    let replay = Replay::read(&only_file_in(&rig.folder.path().join("state/replays"))).unwrap();
    assert_eq!(replay.verify(&shipped(), &rig.state), Ok(live));
}

#[test]
fn a_match_of_every_mode_verifies() {
    for &mode in modes() {
        let recording = Recording::of(&shipped(), |settings| {
            (settings.mode, settings.arena) = (mode, mode.default_arena().into())
        });
        assert_eq!(recording.verify(&shipped()), Ok(recording.report), "{}", mode.name());
    }
}

#[test]
fn the_tuning_in_force_travels_with_the_replay() {
    let data = DataCopy::new();
    data.replace_in("weapons/blaster.weapon", "damage: 15", "damage: 90");
    let recording = Recording::of(&data.content(), |_| {});
    assert_ne!(recording.report.state_hash, Recording::of(&shipped(), |_| {}).report.state_hash);
    assert_eq!(recording.verify(&shipped()), Ok(recording.report));
}

#[test]
fn a_recording_cut_anywhere_plays_up_to_the_cut() {
    let recording = Recording::of(&shipped(), |_| {});
    let whole = std::fs::read(&recording.file).unwrap();
    let ticks_with = |bytes: usize| {
        std::fs::write(&recording.file, &whole[..bytes]).unwrap();
        recording.verify(&shipped()).map(|report| report.ticks)
    };
    assert_eq!(ticks_with(whole.len() - 1), Ok(20 * TICK_RATE));
    assert_eq!(Replay::read(&recording.file).unwrap().result(), None);
    let ticks = ticks_with(whole.len() - 2000).unwrap();
    assert!(
        (5 * TICK_RATE..15 * TICK_RATE).contains(&ticks) && ticks.is_multiple_of(TICK_RATE),
        "{ticks}"
    );
    for bytes in [20, 400] {
        assert!(ticks_with(bytes).unwrap_err().contains("cut before its first tick"));
    }
    assert!(ticks_with(0).unwrap_err().ends_with("match.replay: this is not a Ringer replay"));
}

#[test]
fn the_first_tick_that_differs_is_named() {
    let recording = Recording::of(&shipped(), |_| {});
    recording.replace("\"seed\":0", "\"seed\":1");
    let error = recording.verify(&shipped()).unwrap_err();
    assert!(error.ends_with("the match differs from its recording at tick 1 (0.02 s)"), "{error}");
}

#[test]
fn a_result_that_is_not_the_matchs_does_not_verify() {
    let recording = Recording::of(&shipped(), |_| {});
    let mut forged = recording.report.clone();
    forged.players[3].kills = 99;
    // Of several results in a file, the last is read.
    let packed =
        miniz_oxide::deflate::compress_to_vec_zlib(&serde_json::to_vec(&forged).unwrap(), 1);
    let (whole, length) =
        (std::fs::read(&recording.file).unwrap(), (packed.len() as u32).to_le_bytes());
    let parts = [&whole[..], b"R", &length, &packed];
    std::fs::write(&recording.file, parts.concat()).unwrap();
    assert!(
        recording
            .verify(&shipped())
            .unwrap_err()
            .contains("its result is not that of its 1200 ticks")
    );
}

#[test]
fn other_rules_or_another_arena_are_named_and_the_result_is_still_there() {
    let (recording, data) = (Recording::of(&shipped(), |_| {}), DataCopy::new());
    std::fs::copy(data.file("arenas/spire.rgs"), data.file("arenas/kiln.rgs")).unwrap();
    assert!(
        recording
            .verify(&data.content())
            .unwrap_err()
            .contains("another version of the arena \"kiln\"")
    );
    recording.replace(&format!("\"rules_version\":{RULES_VERSION}"), "\"rules_version\":0");
    assert!(
        recording
            .verify(&shipped())
            .unwrap_err()
            .contains("rules version 0, and this game has version")
    );
    assert_eq!(Replay::read(&recording.file).unwrap().result(), Some(&recording.report));
    recording.replace("\"version\":1", "\"version\":2");
    assert!(recording.verify(&shipped()).unwrap_err().contains("version 2, from a newer Ringer"));
}

#[test]
fn the_viewer_sees_everyone_seeks_both_ways_and_ends_on_the_result() {
    let recording = Recording::of(&shipped(), |_| {});
    let mut rig = Rig::new(
        &shipped(),
        config(|config| config.replay = Replay::read(&recording.file).ok().map(Box::new)),
    );
    let (key, mut viewer) = (Secret::generate().unwrap(), profile("Viewer"));
    (viewer.host_key, viewer.spectate) = (Some(key), true);
    rig.server.set_host_key(key);
    assert!(rig.refusal(&profile("Stranger")).contains("only shows a replay"));
    let (viewer, probe) = (rig.join_as(&viewer, CLEAN), rig.server.probe().clone());
    for second in [15, 2] {
        probe.seek(second * TICK_RATE);
        rig.run(1.0);
        let (view, tick) = (rig.view(viewer), probe.playhead().unwrap().tick);
        assert!(view.is_replay() && view.standings().len() == 4 && view.poses().count() > 1);
        assert!((second * TICK_RATE..=(second + 1) * TICK_RATE).contains(&tick));
    }
    rig.until("the results show", |rig| rig.view(viewer).status().phase == Phase::Results);
    rig.run(20.0);
    assert_eq!(
        (rig.simulation().report(), probe.playhead().unwrap().fault),
        (recording.report, None)
    );
    assert_eq!(rig.guests[viewer].ended, None);
}

#[test]
fn a_file_that_is_saved_while_a_match_loads_is_not_recorded_as_the_one_that_it_plays() {
    for path in ["arenas/kiln.rgs", "weapons/blaster.weapon", "prefabs/player.rgs"] {
        let (data, settings) = (DataCopy::new(), MatchSettings::default());
        let mut simulation = Simulation::new(&data.content(), &settings, Tick::default()).unwrap();
        let (file, replay) = (data.file(path), data.file("match.replay"));
        std::fs::write(&file, std::fs::read_to_string(&file).unwrap() + "\n").unwrap();
        let refusal = simulation.record_to(&replay).unwrap_err().to_string();
        assert!(refusal.contains(&format!("{path} changed while the match was")), "{refusal}");
        assert!(!replay.exists());
    }
}

/// A match is played on data with a `change`, and its replay on the shipped data.
#[track_caller]
pub fn assert_that_one_keeps(mode: &str, seconds: f32, change: impl FnOnce(&DataCopy)) {
    let (data, folder) = (DataCopy::new(), tempfile::tempdir().unwrap());
    let mut settings = playing(mode);
    settings.time_limit_s = Some(seconds);
    let usual = Simulation::play_out(&data.content(), &settings, 2).unwrap();
    change(&data);
    let file = folder.path().join("changed.replay");
    let mut simulation = Simulation::new(&data.content(), &settings, Tick::default()).unwrap();
    simulation.record_to(&file).unwrap();
    let report = simulation.play_with(2).unwrap();
    let state = StateDir::open(Some(folder.path())).unwrap();
    assert_ne!(report.state_hash, usual.state_hash);
    assert_eq!(Replay::read(&file).unwrap().verify(&shipped(), &state).unwrap(), report);
}
