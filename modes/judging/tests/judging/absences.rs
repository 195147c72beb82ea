//! Judges who drop out of a blind test, and come back.

use crate::session::{bots, enter, named, own_verdict, report, session, tag, vote_file};
use glam::Vec3;
use ringer_game::Cue;
use ringer_game::scripts::Phase;
use ringer_judging::{Reveal, Verdict};
use ringer_online::client::Progress;
use ringer_rig::rig::{BAD, CLEAN, Rig, pressing, profile, walk};
use ringer_rules::{Aim, Buttons, NetId, TICK_RATE};
use serde_json::json;

#[test]
fn a_judge_who_drops_comes_back_as_the_same_participant_and_a_stranger_waits() {
    let (mut rig, _folder) = session(|_| {});
    let profile_of_ada = profile("Ada");
    let [ada, bo] = enter(&mut rig, [(&profile_of_ada, CLEAN), (&profile("Bo"), CLEAN)]);
    rig.begin();
    let (body, bot) = (rig.id(ada), bots(&rig)[0]);
    tag(&mut rig, ada, bot, Verdict::Human);
    rig.guests[ada].frozen = true;
    let stranger = rig.dial(&profile("Ada"), CLEAN);
    let again = rig.join_as(&profile_of_ada, CLEAN);
    assert_eq!((rig.id(again), rig.view(bo).standings().len()), (body, 3));
    assert_eq!(
        rig.client(stranger).progress(),
        Progress::Waiting("Waiting for the next round".to_owned())
    );
    assert_eq!(own_verdict(&rig.view(again), bot), Some(Verdict::Human));
    tag(&mut rig, again, bot, Verdict::Bot);
    let report = report(&rig);
    assert_eq!(report["players"].as_array().unwrap().len(), 3);
    assert_eq!(
        json!([report["judges"][0]["verdicts"], report["judges"][0]["accuracy"]]),
        json!([1, 1.0])
    );
}

fn has_stand_in(rig: &Rig, body: NetId) -> bool {
    bots(rig).contains(&body)
}

#[test]
fn a_bot_plays_for_a_judge_who_drops_and_that_rounds_verdicts_on_them_are_left_out() {
    let mut rig = Rig::plain(|config| {
        (config.mode, config.rounds, config.time_limit_s) = ("judging".to_owned(), 2, 50.0)
    });
    let (profile_of_ada, profile_of_bo) = (profile("Ada"), profile("Bo"));
    let [ada, bo] = enter(&mut rig, [(&profile_of_ada, CLEAN), (&profile_of_bo, CLEAN)]);
    rig.begin();
    let (body, other) = (rig.id(ada), rig.id(bo));
    tag(&mut rig, bo, body, Verdict::Human);
    tag(&mut rig, ada, other, Verdict::Human);
    let aim = Aim::from_radians(2.0, 0.3);
    rig.steer(ada, move |_| pressing(Buttons::default(), aim));
    rig.run(0.5);

    rig.guests[ada].frozen = true;
    let silence = rig.until("a bot has the body", |rig| has_stand_in(rig, body));
    assert!((0.9..1.3).contains(&silence), "{silence}");
    rig.until("it acts", |rig| !rig.simulation().authority().commands_for(body).is_empty());
    let (yaw, pitch) = aim.turn_to(rig.simulation().authority().commands_for(body)[0].aim);
    assert!(yaw.hypot(pitch) < 0.25, "its aim jumps by {yaw} and {pitch}");
    // It goes on after the session has timed out, and its own tags are not Ada's.
    let (mut moving, mut has_tagged) = (0, false);
    for _ in 0..30 * TICK_RATE {
        rig.step();
        let authority = rig.simulation().authority();
        moving += authority.commands_for(body).iter().filter(|it| it.wish() != Vec3::ZERO).count();
        has_tagged |= rig.guests[bo].cues.drain(..).any(|cue| match cue {
            Cue::Shot { shooter, shot } => {
                shooter == body
                    && rig
                        .server
                        .simulation()
                        .authority()
                        .rules()
                        .arsenal
                        .get(shot.weapon)
                        .unwrap()
                        .tags
            }
            _ => false,
        });
    }
    assert!(moving > 10 * TICK_RATE as usize && has_tagged, "{moving} {has_tagged}");
    assert!(rig.simulation().report().players.iter().all(|player| !player.bot));

    let ada = rig.join_as(&profile_of_ada, CLEAN);
    rig.until("Ada has her body back", |rig| !has_stand_in(rig, body));
    rig.run(0.5);
    assert!(
        rig.simulation().authority().commands_for(body).iter().all(|it| it.wish() == Vec3::ZERO)
    );
    let file = std::fs::read_to_string(vote_file(&rig)).unwrap();
    assert_eq!(["\"vote\"", "\"absence\""].map(|kind| file.matches(kind).count()), [2, 1]);

    rig.until_phase(Phase::Results);
    rig.begin();
    let body = rig.id(ada);
    tag(&mut rig, bo, body, Verdict::Bot);
    rig.until_phase(Phase::Results);
    // To leave during the results spoils nothing.
    rig.guests[ada].frozen = true;
    rig.run(3.0);
    let report = report(&rig);
    let on = |name| {
        let player = named(&report["players"], name);
        json!([player["verdicts"], player["human_verdicts"]])
    };
    assert_eq!(json!([on("Ada"), on("Bo")]), json!([[1, 0], [1, 1]]));
    assert_eq!(
        report["warnings"],
        json!(["verdicts that are left out because a bot stood in for the person judged: 1"])
    );
    let tells = |name| named(&report["players"], name)["tells"]["peak_turn_deg_s"].as_f64();
    assert_eq!(tells("Ada"), Some(0.0), "the stand-in's turns are not hers");
    let reveal = rig.view(bo).summary::<Reveal>().unwrap();
    assert!(reveal.participants.iter().map(|one| one.verdicts).eq([1, 1]));
}

#[test]
fn a_judge_whose_link_comes_back_within_the_session_has_their_body_again() {
    let (mut rig, _folder) = session(|_| {});
    let [ada] = enter(&mut rig, [(&profile("Ada"), BAD)]);
    rig.begin();
    let body = rig.id(ada);
    for _ in 0..10 * TICK_RATE {
        rig.step();
        assert!(!has_stand_in(&rig, body), "a bad link is no absence");
    }
    rig.guests[ada].frozen = true;
    rig.until("a bot has the body", |rig| has_stand_in(rig, body));
    rig.guests[ada].frozen = false;
    rig.steer(ada, walk);
    rig.until("Ada walks", |rig| {
        rig.simulation().authority().commands_for(body).iter().any(|it| it.forward == 127)
    });
    assert!(!has_stand_in(&rig, body));
}

#[test]
fn a_judge_who_crashes_in_the_lobby_and_returns_is_there_once() {
    let (mut rig, _folder) = session(|config| config.min_players = 3);
    let ada = profile("Ada");
    let [crashed] = enter(&mut rig, [(&ada, CLEAN)]);
    rig.guests[crashed].frozen = true;
    enter(&mut rig, [(&ada, CLEAN)]);
    rig.run(5.0);
    assert_eq!((rig.phase(), rig.names().len()), (Phase::Lobby, 2));
}
