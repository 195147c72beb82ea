//! The bounds on size, rate and count, and what can never be shared.

use crate::token::*;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use glam::Vec3;
use ringer_game::content::{Content, Library};
use ringer_game::objects::{
    Change, MAX_SHARED_OBJECTS, MAX_SHARED_WORDS, MAX_SPAWNED, Refusal, Ticket,
};
use ringer_game::simulation::{Input, MatchSettings, Newcomer, Role, Simulation};
use ringer_rig::rig::{BAD, Rig};
use ringer_rig::yard::{Yard, save};
use ringer_rules::{NetId, PlayerName, Random, TICK_RATE, Tick};
use std::path::Path;
use std::sync::Arc;

/// A spawn of the nth prefab, of which the player's is 0 and the client's token is 1.
fn spawn(prefab: u16) -> Change {
    Change::Spawn { prefab, ticket: Ticket(1), words: vec![0; 3] }
}

fn join(simulation: &mut Simulation) -> NetId {
    let newcomer = Newcomer::new(PlayerName::nearest("Guest"), Role::Person);
    simulation.submit(Input::Join(newcomer)).unwrap()
}

fn load(data: &Path, build: impl FnOnce(&mut Yard)) -> Result<Simulation, String> {
    let content = Content::open(Some(data), registry()).unwrap();
    let mut yard = Yard::open(&content);
    build(&mut yard);
    let settings = MatchSettings { arena: yard.save_in(data, "yard"), ..Default::default() };
    Simulation::new(&content, &settings, Tick::default()).map_err(|error| error.to_string())
}

#[test]
fn values_that_are_not_finite_too_far_malformed_or_unwanted_are_refused() {
    let Table { mut rig, tokens: [object], data: _data } = table([Token::default()]);
    for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 100_001.0, -1.0] {
        let value = Vec3::new(0.0, number, 0.0);
        assert_eq!(rig.context(ADA).write::<Token>(object, value), Err(Refusal::BadValue));
        assert_eq!(rig.context(ADA).spawn::<Token>(TOKEN_PREFAB, value), Err(Refusal::BadValue));
    }
    for words in [vec![], vec![0; 2], vec![0; 4], vec![i32::MAX; 3], vec![0, -64, 0]] {
        let write = Change::Write { object, grant: 1, words: words.clone() };
        rig.client(ADA)
            .send_changes(vec![write, Change::Spawn { prefab: 1, ticket: Ticket(1), words }]);
    }
    let ada = Some(rig.id(ADA));
    assert_eq!((rig.agreed(object), rig.tokens()), (Some((ada, HOME)), vec![object]));
    rig.client(ADA).send_changes(vec![Change::Write { object, grant: 1, words: vec![0; 3] }]);
    assert_eq!(rig.agreed(object), Some((ada, Vec3::ZERO)));
}

#[test]
fn too_large_a_value_too_large_a_batch_or_a_flood_ends_the_senders_session() {
    let Table { mut rig, tokens: [object], data: _data } = table([Token::default()]);
    let write = |length| Change::Write { object, grant: 1, words: vec![0; length] };
    rig.client(BO).send_changes(vec![write(MAX_SHARED_WORDS); 16]);
    rig.agreed(object);
    rig.client(BO).send_changes(vec![write(MAX_SHARED_WORDS + 1)]);
    assert!(rig.ending(BO).contains("too large a change"));

    let cy = rig.join("Cy", BAD);
    rig.client(cy).send_changes(vec![write(3); 17]);
    assert!(rig.ending(cy).contains("too large a change"));

    let di = rig.join("Di", BAD);
    (0..1000).for_each(|_| rig.client(di).send_changes(vec![write(3)]));
    assert!(rig.ending(di).contains("too many changes"));
    assert_eq!(rig.guests[ADA].ended, None);
}

#[test]
fn a_client_is_told_when_it_may_spawn_no_more() {
    let Table { mut rig, tokens: [], data: _data } = table([]);
    for prefab in [SERVER_PREFAB, "data/prefabs/player.rgs", "data/prefabs/none.rgs"] {
        assert_eq!(rig.context(BO).spawn::<Token>(prefab, HOME), Err(Refusal::NotSpawnable));
    }
    for _ in 0..MAX_SPAWNED + 5 {
        rig.context(BO).spawn::<Token>(TOKEN_PREFAB, HOME).unwrap();
    }
    rig.run(1.5);
    assert_eq!(rig.tokens().len(), MAX_SPAWNED);
    assert_eq!(rig.context(BO).spawn::<Token>(TOKEN_PREFAB, HOME), Err(Refusal::TooMany));
    assert!(rig.context(ADA).spawn::<Token>(TOKEN_PREFAB, HOME).is_ok());
}

#[test]
fn spawns_are_bounded_for_each_player_in_each_second_and_for_the_match() {
    let data = data();
    let mut simulation = load(data.path(), |_| {}).unwrap();
    let try_many = |simulation: &mut Simulation, player| {
        (0..100).for_each(|_| _ = simulation.submit(Input::Change(player, spawn(1))));
        simulation.objects().shared_ids().count()
    };
    let wait = |simulation: &mut Simulation| (0..TICK_RATE).for_each(|_| _ = simulation.step());
    let ada = join(&mut simulation);
    assert_eq!(try_many(&mut simulation, ada), MAX_SPAWNED);
    for object in simulation.objects().shared_ids().collect::<Vec<_>>() {
        let script = simulation.objects().shared(simulation.graph(), object).unwrap();
        let grant = script.holding().unwrap().grant;
        simulation.submit(Input::Change(ada, Change::Despawn { object, grant }));
    }
    assert_eq!(try_many(&mut simulation, ada), 0);
    for _ in 0..2 {
        wait(&mut simulation);
        assert_eq!(try_many(&mut simulation, ada), MAX_SPAWNED);
    }
    for _ in 0..10 {
        let player = join(&mut simulation);
        try_many(&mut simulation, player);
    }
    assert_eq!(simulation.objects().shared_ids().count(), MAX_SHARED_OBJECTS);
}

#[test]
fn no_change_reaches_a_player_or_any_other_object_of_the_servers() {
    let Table { mut rig, tokens: [], data: _data } = table([]);
    let objects = |rig: &Rig| Vec::from_iter(rig.simulation().objects().iter().map(|(id, _)| id));
    rig.begin();
    let before = (objects(&rig), rig.standings(), rig.feet(BO));
    for object in objects(&rig) {
        assert_eq!(rig.context(ADA).request(object), Err(Refusal::NoSuchObject));
        for grant in 0..3 {
            rig.client(ADA).send_changes(vec![
                Change::Request { object, grant },
                Change::Write { object, grant, words: vec![9; 3] },
                Change::Despawn { object, grant },
                spawn(0),
                spawn(2),
                spawn(999),
            ]);
        }
    }
    rig.run(1.0);
    assert_eq!((objects(&rig), rig.standings(), rig.feet(BO)), before);
}

#[test]
fn a_match_does_not_load_if_a_shared_script_could_reach_a_body_health_or_a_score() {
    let refusal_with = |source: &str, copy: &str| {
        let data = data();
        let content = Content::open(Some(data.path()), registry()).unwrap();
        let library = Library::new(&content).unwrap();
        let mut prefab = library.load_scene(&format!("data/prefabs/{source}.rgs")).unwrap();
        let root = prefab.graph.get_root();
        prefab.graph[root].add_script(Token::default());
        save(&mut prefab, &data.path().join(format!("prefabs/{copy}.rgs")));
        load(data.path(), |_| {}).err().unwrap()
    };
    for (source, copy, script) in
        [("player", "player", "PlayerController"), ("health_pack", "token", "Pickup")]
    {
        let refusal = refusal_with(source, copy);
        assert!(refusal.contains("must be the only") && refusal.contains(script), "{refusal}");
    }

    let data = data();
    let above_a_guard = load(data.path(), |yard| {
        let guard = yard.instance("turret", Vec3::X).handle();
        let base = BaseBuilder::new().with_name("Sled").with_script(Token::default());
        PivotBuilder::new(base.with_child(guard)).build(&mut yard.scene.graph);
    });
    assert!(above_a_guard.err().unwrap().contains("\"Sled\" has a shared script"));

    let registry = registry().client_prefab("data/prefabs/health_pack.rgs");
    let content = Content::open(Some(data.path()), registry).unwrap();
    let refusal = Simulation::new(&content, &MatchSettings::default(), Tick::default()).err();
    assert!(refusal.unwrap().to_string().contains("clients may spawn it"));
}

#[test]
fn no_shipped_mode_opts_in() {
    assert!(!ringer_modes::registry().has_shared_scripts());
}

#[test]
fn no_bytes_make_a_shared_script_panic() {
    let (registry, mut random) = (Arc::new(sandbox::registry()), Random::new(1, 0));
    for length in (0..2000).map(|case| case % 12) {
        let bytes: Vec<_> = (0..length).map(|_| random.between(0.0, 256.0) as u8).collect();
        ringer_online::decode_anything(&registry, &bytes);
    }
}
