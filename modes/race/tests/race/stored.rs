//! The samples in `tests/formats` must open in every later release. Add to them, and never change
//! one. The replay has had its files taken out to keep it small, so it is shown in today's arena.

use ringer_race::{Hovercraft, RaceCue, Racer};
use ringer_rig::stored::{assert_golden_match, assert_scenes_keep_their_values, watch};
use ringer_rig::yard::shipped;
use std::path::{Path, PathBuf};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)
}

#[test]
fn it_plays_as_this_version_of_the_rules_always_has() {
    assert_golden_match("race", "fe731e0b3f85e5aa", "079c24ff5ab410f2");
}

#[test]
fn scenes_keep_every_value_that_was_set_in_them() {
    assert_eq!(assert_scenes_keep_their_values(sample("1")), 3);
}

#[test]
fn the_values_and_messages_of_a_replay_are_still_read() {
    let ((gates, look), _) = watch(sample("2/race.replay"), &shipped(), 600, |view| {
        let (id, racer) = view.scripts::<Racer>().last().unwrap();
        (racer.gates_passed(), view.look_of::<Hovercraft>(id).unwrap().1)
    });
    assert_eq!((gates, look.roll, look.swell.y, look.engine), (2, 0.046875, 0.0625, 0.984375));
    let (_, cues) = watch(sample("2/race.replay"), &shipped(), 0, |_| ());
    assert!(cues.iter().any(|cue| matches!(cue.get(), Some(RaceCue::Boost { .. }))));
}
