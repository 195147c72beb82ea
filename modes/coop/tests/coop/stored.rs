//! The samples in `tests/formats` must open in every later release. Add to them, and never change
//! one. The replay has had its files taken out to keep it small, so it is shown in today's arena.

use ringer_game::scripts::Guard;
use ringer_rig::stored::{assert_golden_match, assert_scenes_keep_their_values, watch};
use ringer_rig::yard::shipped;
use std::path::{Path, PathBuf};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)
}

#[test]
fn it_plays_as_this_version_of_the_rules_always_has() {
    assert_golden_match("coop", "0132b3ad3c63c916", "b4f19764c77d9ff0");
}

#[test]
fn scenes_keep_every_value_that_was_set_in_them() {
    assert_eq!(assert_scenes_keep_their_values(sample("1")), 1);
}

#[test]
fn the_values_and_messages_of_a_replay_are_still_read() {
    let (seen, _) = watch(sample("2/coop.replay"), &shipped(), 1100, |view| {
        let alert = view.scripts::<Guard>().filter(|(_, guard)| guard.is_alert()).count();
        (view.poses().count(), alert, view.tasks()[0].text.clone())
    });
    assert_eq!(seen, (23, 13, "Clear the court (9/10)".to_owned()));
}
