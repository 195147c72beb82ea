//! The samples in `tests/formats` must open in every later release. Add to them, and never change
//! one. The replay has had its files taken out to keep it small, so it is shown in today's arena.

use ringer_ctf::{Flag, FlagState};
use ringer_rig::stored::{assert_golden_match, assert_scenes_keep_their_values, watch};
use ringer_rig::yard::shipped;
use ringer_rules::NetId;
use std::path::{Path, PathBuf};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)
}

#[test]
fn it_plays_as_this_version_of_the_rules_always_has() {
    assert_golden_match("ctf", "8f49d5184549abdb", "dd0b74c6ebb82001");
}

#[test]
fn scenes_keep_every_value_that_was_set_in_them() {
    assert_eq!(assert_scenes_keep_their_values(sample("1")), 1);
}

#[test]
fn the_values_and_messages_of_a_replay_are_still_read() {
    let (flags, _) = watch(sample("2/ctf.replay"), &shipped(), 1100, |view| {
        Vec::from_iter(view.scripts::<Flag>().map(|(_, flag)| flag.state()))
    });
    assert_eq!(flags, [32, 33].map(|carrier| FlagState::Carried(NetId(carrier))));
}
