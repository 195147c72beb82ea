//! Checks that stored files still mean the same, and that matches still play the same.

use crate::bout::playing;
use crate::yard::{DataCopy, save, shipped};
use ringer_game::bytes::{hash_of, hex};
use ringer_game::content::{Content, Kind, Library};
use ringer_game::replay::Replay;
use ringer_game::scripts::Phase;
use ringer_game::simulation::{Input, Simulation};
use ringer_game::{Cue, StateDir};
use ringer_online::client::{MatchView, Viewer};
use ringer_rules::{RULES_VERSION, TICK_RATE, Tick};
use std::collections::BTreeSet;
use std::path::Path;

/// Plays 30 seconds of a mode among four bots, and compares it with two known hashes. A replay is
/// verified from its inputs, so it must be known which rules play those as they were played.
///
/// `state_hash` is that of the report. `full_hash` sums up [`Simulation::full_hash`] four times a
/// second, so that it has seen shots in flight.
#[track_caller]
pub fn assert_golden_match(mode: &str, state_hash: &str, full_hash: &str) {
    let mut settings = playing(mode);
    settings.time_limit_s = Some(30.0);
    let mut simulation = Simulation::new(&shipped(), &settings, Tick(0)).unwrap();
    for number in 0..4 {
        simulation.submit(Input::Join(simulation.bot(number)));
    }
    simulation.submit(Input::Start);
    let mut course = String::new();
    while simulation.status().phase == Phase::Playing {
        simulation.step();
        if simulation.ticks_played().is_multiple_of(TICK_RATE / 4) {
            course += &simulation.full_hash();
        }
    }
    let course = hex(&hash_of(course.as_bytes())[..8]);
    assert_eq!(
        (RULES_VERSION, mode, &*simulation.report().state_hash),
        (3, mode, state_hash),
        "if code made the difference, raise RULES_VERSION; if only files in `data`, take the new \
         hashes, of which the second is {course}"
    );
    assert_eq!(
        course, full_hash,
        "{mode} differs where no player can see it yet; raise RULES_VERSION, or take the new hash if \
         a mind or a bullet has only gained, lost or reordered fields"
    );
}

/// Loads and saves each scene in `samples`, checks that every value that was set in it is still
/// there, and gives the number of scenes.
#[track_caller]
pub fn assert_scenes_keep_their_values(samples: impl AsRef<Path>) -> usize {
    let set_values = |file: &Path| -> BTreeSet<String> {
        let text = std::fs::read_to_string(file).unwrap();
        text.lines()
            // The engine normalises a rotation as it reads it, which can change the last digit.
            .filter(|line| line.contains("Flags<u8:1>") && !line.contains("<quat:"))
            .map(|line| line.trim().to_owned())
            .collect()
    };
    let folder = tempfile::tempdir().unwrap();
    let files = samples.as_ref().read_dir().unwrap().map(|entry| entry.unwrap().path());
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
    scenes.len()
}

/// Opens a replay. Gives what `look` makes of the tick at `position`, and the cues of the ten seconds after it.
pub fn watch<T>(
    file: impl AsRef<Path>,
    content: &Content,
    position: u32,
    look: impl FnOnce(MatchView) -> T,
) -> (T, Vec<Cue>) {
    let folder = tempfile::tempdir().unwrap();
    let state = StateDir::open(Some(folder.path())).unwrap();
    let mut viewer = Viewer::open(&Replay::read(file.as_ref()).unwrap(), content, &state).unwrap();
    let mut scene = viewer.seek(position);
    let seen = look(viewer.view(&scene).unwrap());
    viewer.play(&mut scene, 10.0);
    assert_eq!(viewer.fault(), None);
    (seen, viewer.take_cues())
}

/// Records a match with changed data, and checks that the replay verifies against the shipped data.
#[track_caller]
pub fn assert_replay_keeps(mode: &str, seconds: f32, change: impl FnOnce(&DataCopy)) {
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
