//! Who holds an object, whose writes count, and what becomes of it when they go.

use crate::token::*;
use glam::Vec3;
use ringer_game::objects::{Change, Leaving, Refusal};
use ringer_game::simulation::{Input, Newcomer, Role};
use ringer_rig::rig::{BAD, Rig, profile};
use ringer_rules::{NetId, PlayerName};

fn masters(rig: &Rig, guest: usize) -> [Option<NetId>; 2] {
    let (simulation, view) = (rig.simulation(), rig.view(guest));
    [
        simulation.objects().master_client(simulation.graph()),
        view.objects().master_client(view.graph()),
    ]
}

fn grant_of(rig: &Rig, token: NetId) -> u32 {
    let simulation = rig.simulation();
    simulation.objects().shared(simulation.graph(), token).unwrap().holding().unwrap().grant
}

#[test]
fn the_master_starts_with_the_scenes_objects_and_its_writes_reach_everyone() {
    let Table { mut rig, tokens: [token], data: _data } = table([Token::default()]);
    let ada = Some(rig.id(ADA));
    assert_eq!((masters(&rig, BO), rig.agreed(token)), ([ada; 2], Some((ada, HOME))));

    rig.context(ADA).write::<Token>(token, Vec3::X * 5.001).unwrap();
    assert_eq!(rig.on_client(ADA, token), Some((ada, Vec3::X * 5.0)));
    assert_eq!(rig.on_server(token), Some((ada, HOME)));
    rig.run(1.0);
    rig.join("Late", BAD);
    assert_eq!(rig.agreed(token), Some((ada, Vec3::X * 5.0)));
}

#[test]
fn a_client_spawns_an_object_holds_it_and_removes_it() {
    let Table { mut rig, tokens: [placed], data: _data } = table([Token::default()]);
    let tickets = [Vec3::X, Vec3::Z].map(|it| rig.context(BO).spawn::<Token>(TOKEN_PREFAB, it));
    rig.run(1.0);
    let [first, second] = tickets.map(|ticket| rig.context(BO).spawned(ticket.unwrap()).unwrap());
    assert_eq!(rig.context(ADA).spawned(tickets[0].unwrap()), None);
    rig.join("Late", BAD);
    let bo = Some(rig.id(BO));
    assert_eq!([rig.agreed(first), rig.agreed(second)], [Some((bo, Vec3::X)), Some((bo, Vec3::Z))]);

    assert_eq!(rig.context(ADA).despawn(first), Err(Refusal::NotHolder));
    assert_eq!(rig.context(ADA).despawn(placed), Err(Refusal::NotRemovable));
    let forged =
        [first, placed].map(|it| Change::Despawn { object: it, grant: grant_of(&rig, it) });
    rig.client(ADA).send_changes(forged.into());
    rig.context(BO).despawn(second).unwrap();
    assert_eq!(rig.agreed(second), None);
    assert_eq!(rig.tokens(), [placed, first]);
}

#[test]
fn writes_from_anyone_but_the_holder_are_dropped() {
    let Table { mut rig, tokens: [object], data: _data } = table([Token::overridable()]);
    let mut watcher = profile("Watcher");
    watcher.spectate = true;
    let watcher = rig.join_as(&watcher, BAD);
    rig.run(0.5);
    assert_eq!(rig.context(BO).write::<Token>(object, Vec3::X), Err(Refusal::NotHolder));
    assert_eq!(rig.context(watcher).request(object), Err(Refusal::NotPlaying));

    let grant = grant_of(&rig, object);
    let write = Change::Write { object, grant, words: vec![64, 0, 0] };
    rig.client(BO).send_changes(vec![write.clone(), Change::Release { object, grant }]);
    let spawn = Change::Spawn { prefab: 1, ticket: Default::default(), words: vec![0; 3] };
    let attempts = vec![write, Change::Request { object, grant }, spawn];
    rig.client(watcher).send_changes(attempts.clone());
    // The match refuses spectators and bots by itself, without the server's help.
    let spectator = rig.id(watcher);
    let simulation = rig.server.simulation_mut();
    let bot = simulation.submit(Input::Join(simulation.bot(0))).unwrap();
    for player in [spectator, bot] {
        for change in &attempts {
            simulation.submit(Input::Change(player, change.clone()));
        }
    }
    assert_eq!(rig.agreed(object), Some((Some(rig.id(ADA)), HOME)));
    assert_eq!(rig.tokens(), [object]);
}

#[test]
fn a_request_succeeds_after_a_release_or_with_override_and_not_otherwise() {
    let Table { mut rig, tokens: [firm, loose], data: _data } =
        table([Token::default(), Token::overridable()]);
    let (ada, bo) = (Some(rig.id(ADA)), Some(rig.id(BO)));
    assert_eq!(rig.context(BO).request(firm), Err(Refusal::Held));
    let forged = Change::Request { object: firm, grant: grant_of(&rig, firm) };
    rig.client(BO).send_changes(vec![forged]);
    rig.context(BO).request(loose).unwrap();
    assert!(!rig.context(BO).holds(loose));
    assert_eq!([rig.agreed(firm), rig.agreed(loose)], [Some((ada, HOME)), Some((bo, HOME))]);

    rig.context(ADA).write::<Token>(firm, Vec3::X).unwrap();
    rig.context(ADA).release(firm).unwrap();
    assert_eq!(rig.context(ADA).write::<Token>(firm, Vec3::Z), Err(Refusal::NotHolder));
    assert_eq!(rig.agreed(firm), Some((None, Vec3::X)));
    rig.context(BO).request(firm).unwrap();
    assert_eq!(rig.agreed(firm), Some((bo, Vec3::X)));
}

#[test]
fn of_two_requests_at_once_one_wins_even_with_override() {
    let Table { mut rig, tokens: [object], data: _data } = table([Token::overridable()]);
    rig.join("Cy", BAD);
    rig.run(0.5);
    let mut holder = ADA;
    for _ in 0..6 {
        let rivals: Vec<_> = (0..3).filter(|&guest| guest != holder).collect();
        let grant = grant_of(&rig, object);
        for &rival in &rivals {
            rig.context(rival).request(object).unwrap();
            rig.step();
        }
        let mut believers = Vec::new();
        for _ in 0..60 {
            rig.step();
            believers.extend(rivals.iter().filter(|&&rival| rig.context(rival).holds(object)));
        }
        believers.dedup();
        let [winner] = believers[..] else { panic!("these held it in turn: {believers:?}") };
        assert_eq!(rig.agreed(object), Some((Some(rig.id(winner)), HOME)));
        assert_eq!(grant_of(&rig, object), grant + 1);
        holder = winner;
    }
}

#[test]
fn no_write_of_a_former_holder_lands_after_the_object_has_changed_hands() {
    let Table { mut rig, tokens: [object], data: _data } = table([Token::overridable()]);
    let (ada, bo, old_grant) = (Some(rig.id(ADA)), Some(rig.id(BO)), grant_of(&rig, object));
    rig.context(BO).request(object).unwrap();
    let (mut under_bo, mut stale_writes) = (Vec::new(), 0);
    for tick in 0..90 {
        let has_written = rig.context(ADA).write::<Token>(object, Vec3::X * tick as f32).is_ok();
        let (holder, value) = rig.on_server(object).unwrap();
        if holder == bo {
            under_bo.push(value);
            stale_writes += usize::from(has_written);
        }
        rig.step();
    }
    under_bo.dedup();
    assert!(under_bo.len() == 1 && stale_writes > 3, "{under_bo:?} {stale_writes}");
    assert_eq!(rig.agreed(object), Some((bo, under_bo[0])));

    // Nor does one count once the former holder has the object back.
    rig.context(ADA).request(object).unwrap();
    rig.run(1.0);
    rig.client(ADA).send_changes(vec![Change::Write {
        object,
        grant: old_grant,
        words: vec![0; 3],
    }]);
    assert_eq!(rig.agreed(object), Some((ada, under_bo[0])));
}

#[test]
fn the_last_write_arrives_after_five_seconds_without_a_link() {
    let Table { mut rig, tokens, data: _data } = table::<20>(Default::default());
    rig.network.set_plugged(Rig::port(ADA), false);
    for tick in 0..=300 {
        for token in tokens {
            rig.context(ADA).write::<Token>(token, Vec3::X * tick as f32).unwrap();
        }
        rig.step();
    }
    tokens.iter().for_each(|&token| rig.context(ADA).release(token).unwrap());
    rig.network.set_plugged(Rig::port(ADA), true);
    rig.run(2.0);
    assert_eq!(rig.agreed(tokens[19]), Some((None, Vec3::X * 300.0)));
    assert!(tokens.iter().all(|&it| rig.on_client(BO, it) == Some((None, Vec3::X * 300.0))));
}

#[test]
fn steady_writes_are_drawn_steadily_and_never_go_back_at_a_release() {
    const STEP: f32 = 0.125;
    let Table { mut rig, tokens: [token], data: _data } = table([Token::default()]);
    rig.run(3.0);
    let mut paths = [Vec::new(), Vec::new()];
    for tick in 1..=360 {
        if tick <= 300 {
            rig.context(ADA).write::<Token>(token, HOME + Vec3::X * STEP * tick as f32).unwrap();
        } else if tick == 301 {
            rig.context(ADA).release(token).unwrap();
        }
        rig.step();
        for (guest, path) in paths.iter_mut().enumerate() {
            let view = rig.view(guest);
            path.push(view.objects().place_of(view.graph(), token).unwrap().x);
        }
    }
    for path in paths {
        let strides: Vec<_> = path.windows(2).map(|pair| (pair[1] - pair[0]) / STEP).collect();
        let uneven = strides[40..290].iter().filter(|stride| !(0.5..1.5).contains(*stride));
        assert!(uneven.count() <= 12 && strides.iter().all(|it| *it > -0.01), "{strides:?}");
        assert_eq!(path.last(), Some(&(HOME.x + STEP * 300.0)));
    }
}

#[test]
fn a_holders_objects_pass_on_stay_or_go_as_their_scripts_say() {
    let scripts = [Leaving::PassToMaster, Leaving::Release, Leaving::Despawn];
    let Table { mut rig, tokens, data: _data } = table(scripts.map(|it| Token::new(true, it)));
    tokens.iter().for_each(|&token| rig.context(BO).request(token).unwrap());
    rig.run(1.0);
    tokens.iter().for_each(|&token| rig.context(BO).write::<Token>(token, Vec3::Z).unwrap());
    rig.run(1.0);
    rig.quit(BO);
    rig.join("Late", BAD);
    let expected = [Some((Some(rig.id(ADA)), Vec3::Z)), Some((None, Vec3::Z)), None];
    assert_eq!(tokens.map(|token| rig.agreed(token)), expected);
}

#[test]
fn the_next_oldest_person_follows_a_master_who_times_out_and_objects_wait_for_one() {
    let Table { mut rig, tokens: [token], data: _data } = table([Token::default()]);
    let spectator = Newcomer::new(PlayerName::nearest("Watcher"), Role::Spectator);
    let simulation = rig.server.simulation_mut();
    simulation.submit(Input::Join(spectator));
    simulation.submit(Input::Join(simulation.bot(0)));
    let cy = rig.join("Cy", BAD);
    rig.guests[ADA].frozen = true;
    rig.run(10.5);
    let bo = Some(rig.id(BO));
    assert_eq!((rig.agreed(token), masters(&rig, cy)), (Some((bo, HOME)), [bo; 2]));

    rig.quit(BO);
    assert_eq!(rig.agreed(token), Some((Some(rig.id(cy)), HOME)));
    rig.quit(cy);
    assert_eq!(rig.agreed(token), Some((None, HOME)));
    let late = rig.join("Late", BAD);
    assert_eq!(rig.agreed(token), Some((Some(rig.id(late)), HOME)));
}

#[test]
fn a_new_match_starts_afresh_and_takes_no_change_that_was_meant_for_the_old_one() {
    let Table { mut rig, tokens: [token], data: _data } = table([Token::default()]);
    rig.context(BO).spawn::<Token>(TOKEN_PREFAB, Vec3::X).unwrap();
    rig.run(1.0);
    rig.order("restart").unwrap();
    rig.context(ADA).write::<Token>(token, Vec3::Z).unwrap();
    rig.context(BO).spawn::<Token>(TOKEN_PREFAB, Vec3::X).unwrap();
    rig.run(3.0);
    let [master, _] = masters(&rig, BO);
    assert!(master.is_some());
    assert_eq!((rig.agreed(token), rig.tokens()), (Some((master, HOME)), vec![token]));
}
