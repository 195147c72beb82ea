//! Replays of format 2 must show and export the same in every later release.
//!
//! `upgraded.replay` is `1/rules_2.replay`, converted. Each mode's crate has a sample of its own.

use ringer_game::Cue;
use ringer_game::replay::Replay;
use ringer_rig::stored::watch;
use ringer_rig::yard::DataCopy;
use std::path::Path;

const UPGRADED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/formats/2/upgraded.replay");

fn count(cues: &[Cue], wanted: impl Fn(&Cue) -> bool) -> usize {
    cues.iter().filter(|cue| wanted(cue)).count()
}

#[test]
fn an_upgraded_replay_gives_the_traces_that_its_own_release_gave() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("traces.csv");
    ringer_lab::traces::write_traces(&Replay::read(Path::new(UPGRADED)).unwrap(), &file).unwrap();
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
    let ((leader, pose), cues) = watch(UPGRADED, &data.content(), 781, |view| {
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
