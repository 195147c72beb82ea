//! A replay shows what happened whatever has changed since, and verifies while the rules agree.

use ringer_game::content::Content;
use ringer_game::replay::Replay;
use ringer_game::scripts::{Phase, Projectile, Say};
use ringer_game::simulation::{Input, MatchReport, MatchSettings, Simulation};
use ringer_game::{Cue, StateDir};
use ringer_online::client::{Autopilot, MatchView, Viewer};
use ringer_rig::bout::playing;
use ringer_rig::rig::{BAD, CLEAN, Rig, config, shoot_on_sight, tallies};
use ringer_rig::yard::{DataCopy, shipped};
use ringer_rules::{RULES_VERSION, TICK_RATE, TICK_SECONDS, Tick};
use std::ops::Range;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// The letter of each frame, and where it lies.
fn frames_of(file: &[u8]) -> Vec<(u8, Range<usize>)> {
    let lines = file.split_inclusive(|&byte| byte == b'\n').take(2);
    let (mut at, mut frames) = (lines.map(<[u8]>::len).sum::<usize>(), Vec::new());
    while at < file.len() {
        let end = at + 5 + u32::from_le_bytes(file[at + 1..at + 5].try_into().unwrap()) as usize;
        frames.push((file[at], at..end));
        at = end;
    }
    frames
}

fn frame(letter: u8, contents: &[u8]) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec_zlib(contents, 1);
    [&[letter][..], &(packed.len() as u32).to_le_bytes(), &packed].concat()
}

/// Besides the arena.
fn bytes_per_player_minute(file: &Path) -> usize {
    let (report, bytes) = (Replay::read(file).unwrap().result().cloned(), std::fs::read(file));
    let (report, frames) = (report.unwrap(), frames_of(&bytes.unwrap()));
    let rest = frames.iter().filter(|(letter, _)| !b"SF".contains(letter));
    let bytes: usize = rest.map(|(_, place)| place.len()).sum();
    bytes * 60 * TICK_RATE as usize / report.ticks as usize / report.players.len()
}

/// All that is drawn of the players and the match.
fn picture(view: MatchView) -> String {
    let poses: Vec<_> = view.poses().collect();
    format!("{poses:?} {:?} {:?} {:?}", tallies(view.standings()), view.status(), view.markers())
}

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

    fn state(&self) -> StateDir {
        StateDir::open(Some(&self.folder.path().join("state"))).unwrap()
    }

    fn verify(&self, content: &Content) -> Result<MatchReport, String> {
        Replay::read(&self.file)
            .and_then(|replay| replay.verify(content, &self.state()))
            .map_err(|error| error.to_string())
    }

    fn viewer(&self, content: &Content) -> Result<Viewer, String> {
        Replay::read(&self.file)
            .and_then(|replay| Viewer::open(&replay, content, &self.state()))
            .map_err(|error| error.to_string())
    }

    fn traces(&self) -> String {
        let file = self.folder.path().join("traces.csv");
        ringer_lab::traces::write_traces(&Replay::read(&self.file).unwrap(), &file).unwrap();
        std::fs::read_to_string(file).unwrap()
    }

    /// Changes what the first frame with this letter unpacks to.
    fn change_frame(&self, letter: u8, change: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = std::fs::read(&self.file).unwrap();
        let (_, place) = frames_of(&bytes).into_iter().find(|(it, _)| *it == letter).unwrap();
        let packed = &bytes[place.start + 5..place.end];
        let mut contents = miniz_oxide::inflate::decompress_to_vec_zlib(packed).unwrap();
        change(&mut contents);
        bytes.splice(place, frame(letter, &contents));
        std::fs::write(&self.file, bytes).unwrap();
    }

    fn age(&self) {
        self.replace(&format!("\"rules_version\":{RULES_VERSION}"), "\"rules_version\":0");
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
    assert!(rig.take_log().contains(&"reloaded mine.ron".to_owned()));
    let (now, speaker) = (rig.now, rig.id(ada));
    rig.client(ada).send(speaker, &Say("hello".to_owned()));
    rig.client(late).leave(now);
    rig.order("bots 3").unwrap();
    rig.until_phase(Phase::Results);
    std::fs::remove_file(&bot).unwrap();

    let live = rig.server.report().latest;
    let moved = live.players.iter().filter(|player| player.distance_m > 20.0).count();
    assert!(live.players.len() == 5 && moved >= 4, "{live:#?}");
    let replay = Replay::read(&only_file_in(&rig.folder.path().join("state/replays"))).unwrap();
    assert_eq!(replay.verify(&shipped(), &rig.state), Ok(live));

    let mut viewer = Viewer::open(&replay, &shipped(), &rig.state).unwrap();
    let mut scene = viewer.seek(0);
    assert_eq!(viewer.view(&scene).unwrap().status().phase, Phase::Countdown);
    viewer.play(&mut scene, 60.0);
    let cues = viewer.take_cues();
    assert!(cues.contains(&Cue::Chat { speaker, text: "hello".to_owned() }));
    assert!(cues.contains(&Cue::Notice("reloaded mine.ron".to_owned())));
}

#[test]
fn a_server_records_only_while_a_person_is_there() {
    let config =
        config(|config| (config.record, config.time_limit_s, config.bots) = (true, 20.0, 3));
    let mut rig = Rig::new(&shipped(), config);
    let folder = rig.folder.path().join("state/replays");
    rig.until_phase(Phase::Results);
    rig.until_phase(Phase::Playing);
    rig.run(3.0);
    assert!(rig.take_log().iter().any(|line| line.starts_with("there is no replay")));
    assert_eq!(folder.read_dir().unwrap().count(), 0);

    for name in ["Ada", "Bo"] {
        let guest = rig.join(name, CLEAN);
        rig.engage_autopilot(guest);
        rig.run(3.0);
        let now = rig.now;
        rig.client(guest).leave(now);
        rig.run(3.0);
    }
    rig.until_phase(Phase::Results);
    let replay = Replay::read(&only_file_in(&folder)).unwrap();
    assert_eq!(replay.verify(&shipped(), &rig.state), Ok(rig.server.report().latest));
    let shown = Viewer::open(&replay, &shipped(), &rig.state).unwrap().length();
    assert!((6 * TICK_RATE..7 * TICK_RATE).contains(&shown), "{shown}");
}

#[test]
fn two_people_on_a_bad_link_take_at_most_40_kb_a_minute_each() {
    let config = config(|config| (config.record, config.time_limit_s) = (true, 60.0));
    let mut rig = Rig::new(&shipped(), config);
    for name in ["Ada", "Bo"] {
        let guest = rig.join(name, BAD);
        rig.engage_autopilot(guest);
    }
    rig.begin();
    rig.run(61.0);
    let bytes = bytes_per_player_minute(&only_file_in(&rig.folder.path().join("state/replays")));
    assert!(bytes <= 40_000, "{bytes}");
}

#[test]
fn a_match_of_every_mode_verifies_and_takes_at_most_40_kb_for_each_player_minute() {
    for mode in ringer_modes::registry().modes() {
        let folder = tempfile::tempdir().unwrap();
        let (file, mut settings) = (folder.path().join("a.replay"), playing(mode.name()));
        settings.time_limit_s = Some(30.0);
        let mut simulation = Simulation::new(&shipped(), &settings, Tick::default()).unwrap();
        simulation.record_to(&file).unwrap();
        let report = simulation.play_with(2).unwrap();
        let state = StateDir::open(Some(folder.path())).unwrap();
        assert_eq!(Replay::read(&file).unwrap().verify(&shipped(), &state), Ok(report));
        let bytes = bytes_per_player_minute(&file);
        assert!(bytes <= 40_000, "{}: {bytes}", mode.name());
    }
}

#[test]
fn in_every_mode_the_viewer_shows_each_tick_as_it_was_and_a_seek_shows_the_same() {
    const TICKS: u32 = 15 * TICK_RATE;
    for mode in ringer_modes::registry().modes() {
        let folder = tempfile::tempdir().unwrap();
        let (file, mut settings) = (folder.path().join("a.replay"), playing(mode.name()));
        settings.time_limit_s = Some(16.0);
        let mut simulation = Simulation::new(&shipped(), &settings, Tick::default()).unwrap();
        simulation.record_to(&file).unwrap();
        for number in 0..4 {
            simulation.submit(Input::Join(simulation.bot(number)));
        }
        simulation.submit(Input::Start);
        let mut truth = Vec::new();
        for _ in 0..TICKS {
            simulation.step();
            let (objects, graph) = (simulation.objects(), simulation.graph());
            let poses = objects.presences(graph).filter_map(|(id, it)| Some((id, it.pose()?)));
            let standings = tallies(mode.standings(objects, graph));
            truth.push((poses.collect::<Vec<_>>(), standings, simulation.status().clone()));
        }
        // It is never finished, as if it had been killed.
        drop(simulation);

        let state = StateDir::open(Some(folder.path())).unwrap();
        let mut viewer = Viewer::open(&Replay::read(&file).unwrap(), &shipped(), &state).unwrap();
        let (mut scene, mut pictures) = (viewer.seek(0), Vec::new());
        for (position, truth) in (0..).zip(&truth) {
            while viewer.position() < position {
                viewer.play(&mut scene, TICK_SECONDS / 2.0);
            }
            let view = viewer.view(&scene).unwrap();
            let poses = view.objects().presences(view.graph());
            let poses = poses.filter_map(|(id, it)| Some((id, it.pose()?))).collect();
            let shown = (poses, tallies(view.standings()), view.status());
            assert_eq!(&shown, truth, "{} at {position}", mode.name());
            pictures.push((shown, view.objects().ids_with::<Projectile>(view.graph())));
        }
        for position in [TICKS - 1, 130, 600, 599] {
            let scene = viewer.seek(position);
            let (view, (shown, shots)) =
                (viewer.view(&scene).unwrap(), &pictures[position as usize]);
            assert_eq!(&(view.poses().collect(), tallies(view.standings()), view.status()), shown);
            assert_eq!(&view.objects().ids_with::<Projectile>(view.graph()), shots);
        }
        assert_eq!((viewer.length(), viewer.fault()), (TICKS, None));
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
    let stretches: Vec<_> =
        frames_of(&whole).into_iter().filter(|(letter, _)| b"KT".contains(letter)).collect();
    assert_eq!(ticks_with(stretches[14].1.end - 1), Ok(14 * TICK_RATE));
    assert_eq!(recording.traces().lines().count(), 1 + 4 * 14 * 60);
    let report = || Replay::read(&recording.file).unwrap().report(&shipped(), &recording.state());
    assert_eq!(report().unwrap().ticks, 14 * TICK_RATE);
    recording.age();
    assert_eq!(report().unwrap().ticks, 11 * TICK_RATE);
    for bytes in [20, 400, stretches[0].1.start] {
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
    recording.change_frame(b'R', |result| *result = serde_json::to_vec(&forged).unwrap());
    assert!(
        recording
            .verify(&shipped())
            .unwrap_err()
            .contains("its result is not that of its 1200 ticks")
    );
}

#[test]
fn it_plays_seeks_and_exports_with_its_arena_gone_and_under_other_rules() {
    let data = DataCopy::new();
    let recording = Recording::of(&data.content(), |_| {});
    let watch = || {
        let mut viewer = recording.viewer(&data.content()).unwrap();
        let pictures = [900, 100].map(|position| {
            let mut scene = viewer.seek(position);
            viewer.play(&mut scene, 2.0);
            let states: Vec<_> = viewer.active_states().collect();
            assert!(states.len() == 4 && states.iter().all(|(_, names)| !names.is_empty()));
            let shots = viewer.take_cues().len();
            (picture(viewer.view(&scene).unwrap()), states, shots, scene.graph.node_count())
        });
        (pictures, recording.traces())
    };
    let before = watch();
    assert_ne!(before.0[0], before.0[1]);

    for gone in ["arenas/kiln.rgs", "prefabs/weapon_spawner.rgs", "weapons/blaster.weapon"] {
        std::fs::remove_file(data.file(gone)).unwrap();
    }
    std::fs::write(data.file("bots/regular.ron"), "broken").unwrap();
    assert_eq!(recording.verify(&data.content()).as_ref(), Ok(&recording.report));
    recording.age();
    assert!(watch() == before);
    assert_eq!(Replay::read(&recording.file).unwrap().result(), Some(&recording.report));
    let refusal = recording.verify(&data.content()).unwrap_err();
    assert!(refusal.contains("not run again: it was played by rules version 0"), "{refusal}");
    recording.replace("\"version\":2", "\"version\":3");
    assert!(recording.verify(&shipped()).unwrap_err().contains("version 3, from a newer Ringer"));
}

#[test]
fn its_files_are_checked_as_a_download_is() {
    let data = DataCopy::new();
    let recording = Recording::of(&data.content(), |settings| settings.time_limit_s = Some(1.0));
    let whole = std::fs::read(&recording.file).unwrap();
    for path in ["data/../../../abcde.rgs", "/etc/cron.d/ringers.png", "data/prefabs/player.exe"] {
        recording.change_frame(b'S', |setup| {
            let old = b"data/prefabs/player.rgs";
            let at = setup.windows(old.len()).position(|window| window == old).unwrap();
            setup[at..at + old.len()].copy_from_slice(path.as_bytes());
        });
        let refusal = recording.viewer(&shipped()).err().unwrap();
        assert!(refusal.contains("is not a file that an arena may use"), "{refusal}");
        std::fs::write(&recording.file, &whole).unwrap();
    }
    std::fs::remove_file(data.file("arenas/kiln.rgs")).unwrap();
    recording.change_frame(b'F', |arena| arena[500] ^= 1);
    let refusal = recording.viewer(&data.content()).err().unwrap();
    assert!(refusal.ends_with("\"data/arenas/kiln.rgs\" does not match its hash"), "{refusal}");
    assert!(!recording.folder.path().join("state/cache").exists());
}

#[test]
fn a_match_with_no_limit_is_played_out_for_ten_minutes() {
    let report = Simulation::play_out(&shipped(), &MatchSettings::default(), 1).unwrap();
    assert_eq!(report.ticks, 600 * TICK_RATE);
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
