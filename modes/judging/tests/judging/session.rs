//! The blind test: nothing tells a bot from a person, and every tag is kept.

use glam::Vec3;
use ringer_game::Cue;
use ringer_game::scripts::{Bot, Guard, Phase, PlayerStats, Say, Voice};
use ringer_game::simulation::Input;
use ringer_judging::{Reveal, Verdict, VoteReport};
use ringer_net::link::Conditions;
use ringer_net::replication::to_words;
use ringer_online::client::{Autopilot, MatchView, Profile, Progress};
use ringer_online::server::ServerConfig;
use ringer_rig::rig::{BAD, CLEAN, Rig, pressing, profile};
use ringer_rig::yard::shipped;
use ringer_rules::{Aim, Buttons, Command, NetId, TICK_RATE};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::PathBuf;

const STATUE: &str = r#"(name: "Statue", states: [(name: "Still")])"#;

/// In an open yard, with bots that stand still.
pub fn session(change: impl FnOnce(&mut ServerConfig)) -> (Rig, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let statue = folder.path().join("statue.ron");
    std::fs::write(&statue, STATUE).unwrap();
    let rig = Rig::plain(|config| {
        (config.mode, config.bots, config.bot_files) = ("judging".to_owned(), 1, vec![statue]);
        change(config)
    });
    (rig, folder)
}

/// Nobody has a body in the lobby, and the round begins without whoever has not dialled.
pub fn enter<const N: usize>(rig: &mut Rig, people: [(&Profile, Conditions); N]) -> [usize; N] {
    let guests = people.map(|(profile, conditions)| rig.dial(profile, conditions));
    rig.until("all are in the lobby", |rig| guests.iter().all(|&guest| rig.is_in(guest)));
    guests
}

pub fn bots(rig: &Rig) -> Vec<NetId> {
    let (objects, graph) = (rig.simulation().objects(), rig.simulation().graph());
    objects
        .scripts::<PlayerStats>(graph)
        .map(|(id, _)| id)
        .filter(|&id| Bot::brain_of(objects, graph, id).is_some())
        .collect()
}

fn put(rig: &mut Rig, player: NetId, feet: Vec3) {
    rig.server.simulation_mut().submit(Input::Teleport { player, feet, aim: Aim::default() });
}

/// Has a guest hit `target` with the judging gun, and waits until they are told that it counted.
pub fn tag(rig: &mut Rig, judge: usize, target: NetId, verdict: Verdict) {
    let players = PlayerStats::standings(rig.simulation().objects(), rig.simulation().graph());
    let players: Vec<_> = players.into_iter().map(|(id, _)| id).collect();
    (0..).zip(players).for_each(|(place, player): (u8, _)| {
        put(rig, player, Vec3::new(10.0, 0.0, 2.0 * f32::from(place)))
    });
    rig.teleport(judge, Vec3::ZERO);
    put(rig, target, Vec3::Z * 5.0);
    rig.run(0.3);
    rig.steer(judge, move |view| {
        let (gun, _) = view.rules().arsenal.iter().find(|(_, weapon)| weapon.tags).unwrap();
        let is_ready = view.soldier().is_some_and(|me| me.loadout.current == gun);
        let button = if verdict == Verdict::Bot { Buttons::FIRE } else { Buttons::ALT };
        let down = if is_ready { button } else { Buttons::default() };
        Command { slot: gun.slot(), ..pressing(down, Aim::from_radians(0.0, -0.1)) }
    });
    rig.until("the tag is acknowledged", |rig| {
        own_verdict(&rig.view(judge), target) == Some(verdict)
    });
    rig.steer(judge, |_| Command::default());
    rig.run(0.3);
}

pub fn own_verdict(view: &MatchView, target: NetId) -> Option<Verdict> {
    view.script::<Voice>(view.me())?.tag_on(target).map(Verdict::from)
}

pub fn vote_file(rig: &Rig) -> PathBuf {
    let entries = rig.state.join("votes").read_dir().unwrap();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(files.len(), 1, "{files:?}");
    files.remove(0)
}

pub fn report(rig: &Rig) -> Value {
    let file = vote_file(rig);
    serde_json::to_value(VoteReport::of(&[file], &rig.state).unwrap()).unwrap()
}

pub fn named<'a>(list: &'a Value, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|entry| entry["name"] == name).unwrap()
}

/// All that a client has been told of a player in the last tick, with their alias, character and id
/// blanked out.
fn heard_of(rig: &mut Rig, watcher: usize, player: NetId) -> String {
    let cues = std::mem::take(&mut rig.guests[watcher].cues);
    let view = rig.view(watcher);
    let stats = view.script::<PlayerStats>(player).unwrap();
    let looks =
        [to_words(&(stats.character(), false, None::<ringer_rules::Team>)), to_words(stats.name())]
            .concat();
    let own = [to_words(&player), looks];
    let blanked = view.records_of(player).map(|(part, words)| {
        (part, own.iter().find_map(|end| words.strip_suffix(&**end)).unwrap_or(words))
    });
    let shots = cues.iter().map(|cue| match cue {
        Cue::Shot { shooter, shot } => {
            format!("{} {:?} {:?}", *shooter == player, shot.weapon, shot.aim)
        }
        other => format!("{other:?}"),
    });
    format!("{:?} {:?}", blanked.collect::<Vec<_>>(), shots.collect::<Vec<_>>())
}

#[test]
fn a_bot_and_a_person_with_the_same_commands_look_alike_to_a_third_client() {
    let (mut rig, _folder) = session(|_| {});
    let [person, watcher] =
        enter(&mut rig, [(&profile("Person"), BAD), (&profile("Watcher"), CLEAN)]);
    rig.begin();
    let (person_id, bot) = (rig.id(person), bots(&rig)[0]);
    let arrange = |rig: &mut Rig, actor, other| {
        put(rig, other, Vec3::new(19.0, 0.0, -19.0));
        rig.teleport(watcher, Vec3::new(-19.0, 0.0, -19.0));
        put(rig, actor, Vec3::ZERO);
        rig.run(1.0);
        rig.guests[watcher].cues.clear();
    };

    // Each is moved twice before its turn, since a body counts its lives.
    put(&mut rig, person_id, Vec3::X * 3.0);
    arrange(&mut rig, person_id, bot);
    let mut tick = 0_i16;
    rig.steer(person, move |_| {
        tick += 1;
        let aim = Aim { yaw: tick.wrapping_mul(331), pitch: 3000 + tick };
        Command { forward: 90, right: tick as i8, ..pressing(Buttons(tick as u16 / 7 % 16), aim) }
    });
    let (mut commands, mut of_person) = (Vec::new(), Vec::new());
    for _ in 0..3 * TICK_RATE {
        rig.step();
        commands.push(rig.simulation().authority().commands_for(person_id).to_vec());
        of_person.push(heard_of(&mut rig, watcher, person_id));
    }

    rig.steer(person, |_| Command::default());
    rig.run(1.0);
    arrange(&mut rig, bot, person_id);
    for (commands, of_person) in commands.into_iter().zip(&of_person) {
        rig.server.simulation_mut().submit(Input::Commands(bot, commands));
        rig.step();
        assert_eq!(&heard_of(&mut rig, watcher, bot), of_person);
    }
    assert!(
        of_person.iter().collect::<BTreeSet<_>>().len() > 100
            && of_person.concat().contains("true WeaponId")
    );
}

#[test]
fn bots_use_keys_and_mouse_counts_see_late_wait_after_spawning_and_judge() {
    let mut rig = Rig::plain(|config| (config.mode, config.bots) = ("judging".to_owned(), 4));
    let [person] = enter(&mut rig, [(&profile("Person"), BAD)]);
    let mut autopilot = Autopilot::new(1);
    rig.steer(person, move |view| autopilot.command(view));
    rig.until_phase(Phase::Playing);
    let (bots, mut streams) = (bots(&rig), vec![Vec::new(); 4]);
    for _ in 0..40 * TICK_RATE {
        rig.step();
        let (authority, now) = (rig.simulation().authority(), rig.simulation().tick());
        for (stream, &bot) in streams.iter_mut().zip(&bots) {
            stream.extend(
                authority
                    .commands_for(bot)
                    .iter()
                    .map(|&command| (command, -command.view.since(now))),
            );
        }
    }
    for stream in streams {
        // The shortest wait is 0.05 s, after it has heard of its spawn.
        assert!(stream[3..8].iter().all(|(command, _)| command.wish() == Vec3::ZERO));
        let axes: BTreeSet<_> =
            stream.iter().flat_map(|(command, _)| [command.forward, command.right]).collect();
        assert_eq!(axes, [-127, 0, 127].into());
        assert!(
            stream.iter().skip(600).all(|&(_, lag)| lag >= 12.0),
            "it sees sooner than the person"
        );
        let turns: Vec<_> = stream
            .windows(2)
            .map(|pair| pair[1].0.aim.yaw.wrapping_sub(pair[0].0.aim.yaw))
            .filter(|&turn| turn != 0)
            .collect();
        // A respawn turns it by any angle.
        let is_count = |count: i16| turns.iter().filter(|&&turn| turn % count != 0).count() < 10;
        assert!(turns.len() > 300 && (4..18).any(is_count));
    }
    let file = vote_file(&rig);
    assert!(std::fs::read_to_string(file).unwrap().contains("\"judge\":\"b-"));
    assert_eq!(
        report(&rig)["judges"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|judge| judge["name"] != "Person")
            .count(),
        0
    );
}

#[test]
fn aliases_and_ids_change_each_round_and_the_end_reveals_who_was_who() {
    let (mut rig, _folder) =
        session(|config| (config.rounds, config.time_limit_s, config.bots) = (2, 12.0, 3));
    let [ada, bo] = enter(&mut rig, [(&profile("Ada"), CLEAN), (&profile("Bo"), CLEAN)]);
    assert_eq!(rig.view(ada).standings().len(), 1, "the lobby shows nobody else");
    assert_eq!(
        rig.refusal(&{
            let mut eye = profile("Eye");
            eye.spectate = true;
            eye
        }),
        "nobody may spectate in judging"
    );
    let mut casts = Vec::new();
    for verdicts in [[Verdict::Bot, Verdict::Human], [Verdict::Human, Verdict::Bot]] {
        rig.begin();
        let view = rig.view(ada);
        assert!(view.summary::<Reveal>().is_none() && rig.server.probe().is_blind());
        let cast: BTreeSet<_> =
            view.standings().iter().map(|(id, stats)| (*id, stats.name().to_string())).collect();
        assert!(
            cast.len() == 5
                && cast.iter().all(|(_, name)| !["Ada", "Bo", "Statue"].contains(&&**name))
        );
        casts.push(cast);
        let (me, other, bot) = (rig.id(ada), rig.id(bo), bots(&rig)[0]);
        rig.client(ada).send(me, &Say("I am a person".to_owned()));
        verdicts.into_iter().for_each(|verdict| tag(&mut rig, ada, other, verdict));
        tag(&mut rig, ada, bot, Verdict::Bot);
        assert_eq!(rig.view(bo).script::<Voice>(me).unwrap().tag_on(other), None);
        assert_eq!(
            rig.count_cues(bo, |cue| !matches!(cue, Cue::Shot { .. })),
            0,
            "{:?}",
            rig.guests[bo].cues
        );
        rig.until_phase(Phase::Results);
    }
    assert!(casts[0].is_disjoint(&casts[1]));
    rig.run(20.0);
    let revealed = rig.view(bo).summary::<Reveal>().unwrap().participants;
    let line = |name: &str| {
        revealed.iter().find(|one| one.name == name).map(|one| {
            (one.is_bot, one.aliases.len(), one.human_verdicts, one.verdicts, one.right, one.given)
        })
    };
    assert_eq!(
        [line("Ada"), line("Bo")],
        [Some((false, 2, 0, 0, 3, 4)), Some((false, 2, 1, 2, 0, 0))]
    );
    assert_eq!(revealed.iter().filter(|one| one.is_bot).count(), 3);

    let report = report(&rig);
    assert_eq!(
        json!([report["rounds"], report["warnings"], named(&report["judges"], "Ada")["accuracy"]]),
        json!([2, [], 0.75])
    );
    assert_eq!(
        json!([report["people"]["humanness"], report["bots"]["humanness"]]),
        json!([0.5, 0.0])
    );
    assert_eq!(report["behaviours"]["Statue"]["verdicts"], 2);
    assert!(named(&report["players"], "Statue")["tells"]["pauses_per_minute"].as_f64() > Some(0.0));
}

#[test]
fn a_server_with_no_people_says_once_why_it_waits() {
    let (mut rig, _folder) = session(|config| config.bots = 4);
    rig.run(10.0);
    let log = rig.take_log();
    assert_eq!(log.iter().filter(|line| line.starts_with("waiting for a person")).count(), 1);
    assert_eq!(rig.phase(), Phase::Lobby);
}

#[test]
fn a_judges_second_game_holds_nobody_up_and_a_score_limit_is_shown() {
    let (mut rig, _folder) = session(|config| config.score_limit = Some(10));
    let ada = profile("Ada");
    let [first] = enter(&mut rig, [(&ada, CLEAN)]);
    let second = rig.dial(&ada, CLEAN);
    rig.begin();
    assert!(matches!(rig.client(second).progress(), Progress::Waiting(_)));
    assert_eq!(rig.view(first).status().score_limit, Some(10));
}

#[test]
fn a_judge_who_waited_in_the_lobby_sees_the_guards() {
    let mut rig = Rig::in_yard(
        &shipped(),
        |yard| _ = yard.instance("turret", Vec3::X * 8.0),
        |config| config.mode = "judging".to_owned(),
    );
    let [ada] = enter(&mut rig, [(&profile("Ada"), CLEAN)]);
    rig.begin();
    let view = rig.view(ada);
    assert!(view.scripts::<Guard>().map(|(id, _)| view.pose_of(id).is_some()).eq([true]));
}

#[test]
fn a_bot_takes_as_long_as_a_person_to_face_the_way_that_it_spawned() {
    let (mut rig, _folder) = session(|_| {});
    let slow = Conditions { lag: BAD.lag, ..CLEAN };
    let [person] = enter(&mut rig, [(&profile("Person"), slow)]);
    rig.steer(person, |view| {
        let spawned = view.presence(view.me()).map(|pawn| pawn.spawn_aim());
        pressing(Buttons::default(), spawned.unwrap_or_default())
    });
    rig.begin();
    rig.run(11.0);
    let (aim, players) = (Aim::from_radians(1.0, 0.0), [rig.id(person), bots(&rig)[0]]);
    let [of_person, of_bot] = players.map(|player| {
        let feet = Vec3::X * if player == players[0] { 8.0 } else { -8.0 };
        rig.server.simulation_mut().submit(Input::Teleport { player, feet, aim });
        rig.until("it turns", |rig| {
            rig.simulation()
                .authority()
                .commands_for(player)
                .iter()
                .any(|command| command.aim == aim)
        })
    });
    assert!(of_person > 0.2 && (of_person - of_bot).abs() < 0.04, "{of_person} {of_bot}");
}

#[test]
fn a_server_that_cannot_keep_its_votes_stops_and_says_so() {
    let (mut rig, _folder) = session(|_| {});
    std::fs::write(rig.folder.path().join("state/votes"), "in the way").unwrap();
    enter(&mut rig, [(&profile("Ada"), CLEAN)]);
    rig.until_phase(Phase::Playing);
    assert!(rig.server.fault().unwrap().to_string().starts_with("cannot write "));
}
