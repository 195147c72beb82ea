//! The samples in `tests/formats` must open in every later release. Add to them, and never change
//! one. The replay has had its files taken out to keep it small, so it is shown in today's arena.

use ringer_duel::DuelController;
use ringer_duel::combat::{Action, Clash, Slot};
use ringer_game::content::read_source;
use ringer_rig::stored::{assert_golden_match, assert_scenes_keep_their_values, watch};
use ringer_rig::yard::shipped;
use std::path::{Path, PathBuf};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)
}

#[test]
fn it_plays_as_this_version_of_the_rules_always_has() {
    assert_golden_match("duel", "afd5b032293f6fae", "735d87ed3243a34a");
}

#[test]
fn scenes_keep_every_value_that_was_set_in_them() {
    assert_eq!(assert_scenes_keep_their_values(sample("1")), 1);
}

#[test]
fn the_values_and_messages_of_a_replay_are_still_read() {
    let (stance, cues) = watch(sample("2/duel.replay"), &shipped(), 600, |view| {
        view.look_of::<DuelController>(view.standings()[1].0).unwrap().1.stance
    });
    let act = stance.act.unwrap();
    assert_eq!((stance.health, act.action.slot, act.ticks), (184, Slot::Signature, 28));
    assert_eq!(cues.iter().filter(|cue| cue.get::<Clash>().is_some()).count(), 11);
}

#[test]
fn an_action_opens() {
    let action = Action::parse(&read_source(&sample("1/cleaver.action")).unwrap()).unwrap();
    assert_eq!((action.slot, action.steps.len(), action.steps[2].firm), (Slot::Melee, 3, true));
}
