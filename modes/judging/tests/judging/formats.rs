//! Vote files of every released version still open. The people in the sample were autopilots.

use ringer_game::StateDir;
use ringer_judging::VoteReport;
use serde_json::json;
use std::path::Path;

#[test]
fn a_vote_file_of_version_1_opens() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1");
    let state = StateDir::open(Some(&samples)).unwrap();
    let votes = json!(VoteReport::of(&[samples.join("votes.jsonl")], &state).unwrap());
    assert_eq!(
        json!([votes["bots"]["verdicts"], votes["bots"]["humanness"], votes["people"]["verdicts"]]),
        json!([5, 0.2, 2])
    );
}

#[test]
fn it_plays_as_this_version_of_the_rules_always_has() {
    ringer_rig::stored::assert_golden_match("judging", "a3925dfc46d25164", "dc29f4414df7d096");
}
