//! Judging at leisure, from the replays of a session.

use crate::session::{bots, enter, named, session, vote_file};
use ringer_game::StateDir;
use ringer_game::scripts::Phase;
use ringer_judging::{Sitting, VoteReport};
use ringer_online::Identity;
use ringer_rig::rig::{CLEAN, profile};
use ringer_rules::TICK_RATE;

#[test]
fn clips_are_dealt_of_bots_and_other_people_and_their_verdicts_reach_the_report() {
    let (mut rig, folder) = session(|config| (config.rounds, config.time_limit_s) = (1, 40.0));
    let [ada, bo] = ["Ada", "Bo"].map(profile);
    let [judge, other] = enter(&mut rig, [(&ada, CLEAN), (&bo, CLEAN)]);
    rig.begin();
    let (bot, [judge, other]) = (bots(&rig)[0], [judge, other].map(|guest| rig.id(guest)));
    rig.until_phase(Phase::Results);
    rig.server.shut_down("the session is over", rig.now);

    let state = StateDir::open(Some(&folder.path().join("sittings"))).unwrap();
    let identity = Identity { key: ada.key.unwrap().public(), name: ada.name };
    let mut sitting =
        Sitting { files: vec![vote_file(&rig)], judge: identity, clips: 12, seconds: 2, seed: 1 };
    let (mut screening, file) = sitting.prepare(&state).unwrap();
    let shown = Vec::from_iter(screening.clips.iter().map(|it| (it.player, it.positions.clone())));
    assert!(shown.len() == 12 && !file.exists());
    for (place, (player, positions)) in shown.iter().enumerate() {
        assert!(*player != judge && positions.len() == 2 * TICK_RATE as usize);
        assert!(!shown[..place].contains(&shown[place]));
        (screening.on_answer)(place, usize::from(*player == bot)).unwrap();
    }
    let report = serde_json::to_value(VoteReport::of(&[file], &state).unwrap()).unwrap();
    let verdicts = |name| named(&report["players"], name)["verdicts"].as_u64().unwrap() as usize;
    assert_eq!(verdicts("Bo"), shown.iter().filter(|(player, _)| *player == other).count());
    assert!(verdicts("Bo") > 0 && verdicts("Bo") < 12);
    assert_eq!(named(&report["judges"], "Ada")["accuracy"], 1.0);

    sitting.seconds = 60;
    assert!(sitting.prepare(&state).unwrap_err().to_string().contains("hold no 60 s"));
    let replays = rig.state.join("replays").read_dir().unwrap();
    sitting.files = replays.map(|entry| entry.unwrap().path()).collect();
    assert!(sitting.prepare(&state).unwrap_err().to_string().contains("only aliases"));
}
