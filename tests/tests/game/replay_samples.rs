//! Replays of format 2 must show and export the same in every later release.
//!
//! `upgraded.replay` is `1/rules_2.replay`, converted. The others have had their files taken out to
//! keep them small, so they are shown in today's arenas.

use ringer_game::content::Content;
use ringer_game::replay::Replay;
use ringer_game::scripts::{DuelController, Flag, FlagState, Guard, Hovercraft, Racer};
use ringer_game::{Cue, StateDir};
use ringer_online::client::{MatchView, Viewer};
use ringer_rig::yard::{DataCopy, shipped};
use ringer_rules::NetId;
use ringer_rules::duel::Slot;
use std::path::Path;

fn sample(name: &str) -> Replay {
    Replay::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("formats/2").join(name)).unwrap()
}

/// What `look` makes of the nth tick, and the cues of the ten seconds after it.
fn watch<T>(
    name: &str,
    content: &Content,
    position: u32,
    look: impl FnOnce(MatchView) -> T,
) -> (T, Vec<Cue>) {
    let folder = tempfile::tempdir().unwrap();
    let state = StateDir::open(Some(folder.path())).unwrap();
    let mut viewer = Viewer::open(&sample(name), content, &state).unwrap();
    let mut scene = viewer.seek(position);
    let seen = look(viewer.view(&scene).unwrap());
    viewer.play(&mut scene, 10.0);
    assert_eq!(viewer.fault(), None);
    (seen, viewer.take_cues())
}

fn count(cues: &[Cue], wanted: impl Fn(&Cue) -> bool) -> usize {
    cues.iter().filter(|cue| wanted(cue)).count()
}

#[test]
fn an_upgraded_replay_gives_the_traces_that_its_own_release_gave() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("traces.csv");
    ringer_lab::traces::write_traces(&sample("upgraded.replay"), &file).unwrap();
    let traces = std::fs::read_to_string(file).unwrap();
    let rows: Vec<_> = traces.lines().collect();
    assert_eq!(rows.len(), 1 + 4 * 1500);
    for (row, expected) in [
        (
            2402,
            "601,10.017,12,Gasket,1,1.000,12.027,0.008,9.004,1.844,0.000,-8.773,168.047,0.000,127,0,0,0,0,0,0,Blaster,0,1,,,",
        ),
        (
            2404,
            "601,10.017,14,Zoë,0,0.025,20.738,4.008,-16.340,-1.008,0.000,7.070,-41.506,-7.086,86,-93,1,0,0,0,0,Disc launcher,2,0,13,11.030,-0.143",
        ),
    ] {
        assert!(rows[row].starts_with(expected), "{}", rows[row]);
    }
}

#[test]
fn an_upgraded_replay_is_shown_without_its_arena() {
    let data = DataCopy::new();
    std::fs::remove_file(data.file("arenas/kiln.rgs")).unwrap();
    let ((leader, pose), cues) = watch("upgraded.replay", &data.content(), 781, |view| {
        let (id, stats) = view.standings()[0];
        ((stats.name().to_string(), stats.tally().kills), view.pose_of(id).unwrap())
    });
    assert_eq!(leader, ("Zoë".to_owned(), 2));
    // As in the traces above, on the grid of a pose.
    assert!(pose.feet.abs_diff_eq(glam::vec3(20.738, 4.008, -16.340), 0.01), "{pose:?}");
    assert!((pose.aim.yaw_radians().to_degrees() + 41.506).abs() < 0.4, "{pose:?}");
    let shots = count(&cues, |cue| matches!(cue, Cue::Shot { .. }));
    let deaths = count(&cues, |cue| matches!(cue, Cue::Death { .. }));
    assert_eq!((shots, deaths), (78, 4));
}

#[test]
fn each_modes_own_values_and_messages_are_still_read() {
    let content = &shipped();
    let (flags, _) = watch("ctf.replay", content, 1100, |view| {
        Vec::from_iter(view.scripts::<Flag>().map(|(_, flag)| flag.state()))
    });
    assert_eq!(flags, [32, 33].map(|carrier| FlagState::Carried(NetId(carrier))));

    let (coop, _) = watch("coop.replay", content, 1100, |view| {
        let alert = view.scripts::<Guard>().filter(|(_, guard)| guard.is_alert()).count();
        (view.poses().count(), alert, view.tasks()[0].text.clone())
    });
    assert_eq!(coop, (23, 13, "Clear the court (9/10)".to_owned()));

    let ((gates, look), _) = watch("race.replay", content, 600, |view| {
        let (id, racer) = view.scripts::<Racer>().last().unwrap();
        (racer.gates_passed(), view.look_of::<Hovercraft>(id).unwrap().1)
    });
    assert_eq!((gates, look.roll, look.swell.y, look.engine), (2, 0.046875, 0.0625, 0.984375));
    let (_, cues) = watch("race.replay", content, 0, |_| ());
    assert!(cues.iter().any(|cue| matches!(cue, Cue::Boost { .. })));

    let (stance, cues) = watch("duel.replay", content, 600, |view| {
        view.look_of::<DuelController>(view.standings()[1].0).unwrap().1.stance
    });
    let act = stance.act.unwrap();
    assert_eq!((stance.health, act.action.slot, act.ticks), (184, Slot::Signature, 28));
    assert_eq!(count(&cues, |cue| matches!(cue, Cue::Clash(_))), 11);
}
