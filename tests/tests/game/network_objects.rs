//! Objects that a user adds: placed, spawned and nested, with input authority and messages.

use crate::beacon::{self, Beacon, Press};
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::plugin::error::GameResult;
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use fyrox::script::{ScriptContext, ScriptTrait};
use glam::Vec3;
use ringer_game::Cue;
use ringer_game::content::Content;
use ringer_game::objects::{Audience, Handles, Mail, Message, Outlet, Record, Replicated, Route};
use ringer_game::scripts::Projectile;
use ringer_game::simulation::Authority;
use ringer_rig::rig::{BAD, CLEAN, Rig, pressing, walk};
use ringer_rig::yard::{DataCopy, save, shipped};
use ringer_rules::{Aim, Buttons, Command, NetId};
use serde::{Deserialize, Serialize};

const CRATE: &str = "data/prefabs/crate.rgs";

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5b0c2f1d-8a77-4a53-b1de-0f6f2a9c4e11")]
struct Factory {
    /// Commands that pressed forward, told only to the owner.
    pushes: u32,
    #[reflect(hidden)]
    #[visit(skip)]
    memory: Memory,
}

#[derive(Clone, Debug, Default)]
struct Memory {
    spawned_as: Vec<NetId>,
    order: Option<Order>,
    made: Vec<NetId>,
    heard: Vec<&'static str>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Order {
    /// Replaces the crates with so many new ones, in each of so many ticks.
    Make {
        crates: u32,
        ticks: u32,
    },
    TakeInputBack,
    Despawn(NetId),
}

#[derive(Serialize, Deserialize)]
struct Receipt;

#[derive(Serialize, Deserialize)]
struct Whistle;

impl Message for Order {
    const ROUTE: Route = Route::ToServer;
}

impl Message for Receipt {
    const ROUTE: Route = Route::ToOwner;
}

impl Message for Whistle {
    const ROUTE: Route = Route::ToEveryone;
}

impl Handles<Order> for Factory {
    fn handle(&mut self, order: Order, mail: &mut Mail) {
        self.memory.order = Some(order);
        mail.post.send(mail.object, &Receipt);
        mail.post.send(mail.object, &Whistle);
    }
}

impl Handles<Receipt> for Factory {
    fn handle(&mut self, _: Receipt, _: &mut Mail) {
        self.memory.heard.push("receipt");
    }
}

impl Handles<Whistle> for Factory {
    fn handle(&mut self, _: Whistle, _: &mut Mail) {
        self.memory.heard.push("whistle");
    }
}

impl ScriptTrait for Factory {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let Some((authority, id)) = Authority::of(&mut context.plugins, context.handle) else {
            return Ok(());
        };
        self.pushes +=
            authority.commands_for(id).iter().filter(|command| command.forward > 0).count() as u32;
        match self.memory.order.take() {
            Some(Order::Make { crates, ticks }) => {
                self.memory
                    .made
                    .drain(..)
                    .for_each(|old| authority.despawn(&mut context.scene.graph, old));
                self.memory.made.extend(
                    (0..crates).filter_map(|_| authority.spawn(context.scene, CRATE, Vec3::X)),
                );
                self.memory.order = (ticks > 1).then(|| Order::Make { crates, ticks: ticks - 1 });
            }
            Some(Order::TakeInputBack) => authority.grant_input(id, None),
            Some(Order::Despawn(object)) => authority.despawn(&mut context.scene.graph, object),
            None => {}
        }
        Ok(())
    }
}

impl Replicated for Factory {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Owner, &self.pushes);
    }

    fn apply(&mut self, record: Record) {
        self.pushes = record.value().unwrap_or(0);
    }

    fn spawned(&mut self, id: NetId) {
        self.memory.spawned_as.push(id);
    }

    fn lends_input(&self, _: NetId) -> bool {
        true
    }
}

/// A yard with a factory that has a beacon on it. A crate is a beacon with a second nested in it.
fn factory_yard() -> (Rig, DataCopy) {
    let data = DataCopy::new();
    let mut prefab = Scene::new();
    prefab.set_skybox(None);
    let inner = PivotBuilder::new(BaseBuilder::new().with_script(Beacon { presses: 20 }))
        .build(&mut prefab.graph);
    PivotBuilder::new(BaseBuilder::new().with_script(Beacon { presses: 10 }).with_child(inner))
        .build(&mut prefab.graph);
    save(&mut prefab, &data.file("prefabs/crate.rgs"));

    let registry = beacon::register(ringer_modes::registry()).replicated::<Factory>().prefab(CRATE);
    let registry = registry
        .message::<Factory, Order>()
        .message::<Factory, Receipt>()
        .message::<Factory, Whistle>();
    let build = |yard: &mut ringer_rig::yard::Yard| {
        let beacon = PivotBuilder::new(BaseBuilder::new().with_script(Beacon::default()))
            .build(&mut yard.scene.graph);
        PivotBuilder::new(BaseBuilder::new().with_script(Factory::default()).with_child(beacon))
            .build(&mut yard.scene.graph);
    };
    (Rig::in_yard(&Content::open(Some(data.0.path()), registry).unwrap(), build, |_| {}), data)
}

fn beacons(rig: &Rig, guest: usize) -> Vec<(NetId, u32)> {
    rig.view(guest).scripts::<Beacon>().map(|(id, beacon)| (id, beacon.presses)).collect()
}

fn beacons_on_server(rig: &Rig) -> Vec<(NetId, u32)> {
    rig.simulation()
        .objects()
        .scripts::<Beacon>(rig.simulation().graph())
        .map(|(id, beacon)| (id, beacon.presses))
        .collect()
}

fn factory(rig: &Rig, guest: usize) -> (NetId, Factory) {
    rig.view(guest).scripts::<Factory>().next().map(|(id, factory)| (id, factory.clone())).unwrap()
}

#[test]
fn the_documented_beacon_is_the_one_that_is_tested() {
    let lines = |text: &str| text.replace("\r\n", "\n");
    assert!(
        lines(include_str!("../../../docs/network-objects.md"))
            .contains(&lines(include_str!("beacon.rs")))
    );
}

#[test]
fn only_the_holder_of_a_beacons_input_can_press_it() {
    let (mut rig, _data) = factory_yard();
    let (ada, bo) = (rig.join("Ada", BAD), rig.join("Bo", CLEAN));
    let beacon = beacons(&rig, ada)[0].0;
    let try_to_press = |rig: &mut Rig, guest, times| {
        rig.client(guest).request_input(beacon);
        rig.client(guest).send(beacon, &Press { times });
        rig.run(1.0);
        (rig.view(bo).objects().owner_of(beacon), beacons(rig, bo)[0].1)
    };
    assert_eq!(try_to_press(&mut rig, ada, 99), (Some(rig.id(ada)), 3));
    assert_eq!(try_to_press(&mut rig, bo, 1), (Some(rig.id(ada)), 3));
    rig.client(ada).release_input(beacon);
    rig.run(1.0);
    assert_eq!(try_to_press(&mut rig, bo, 1), (Some(rig.id(bo)), 4));

    let now = rig.now;
    rig.client(bo).leave(now);
    let late = rig.join("Late", CLEAN);
    assert_eq!(
        (rig.view(late).objects().owner_of(beacon), beacons(&rig, late)),
        (None, vec![(beacon, 4)])
    );
}

#[test]
fn client_logic_can_borrow_a_beacon_press_it_and_give_it_back_in_one_tick() {
    let (mut rig, _data) = factory_yard();
    let ada = rig.join("Ada", BAD);
    let beacon = beacons(&rig, ada)[0].0;
    let mut client = rig.guests[ada].headless.context().unwrap();
    client.request_input(beacon);
    client.send(beacon, &Press { times: 1 });
    client.release_input(beacon);
    rig.run(1.0);
    assert_eq!((beacons(&rig, ada)[0].1, rig.view(ada).objects().owner_of(beacon)), (1, None));
}

#[test]
fn a_clients_message_keeps_its_place_between_a_request_and_a_release() {
    let (mut rig, _data) = factory_yard();
    let ada = rig.join("Ada", BAD);
    let beacon = beacons(&rig, ada)[0].0;
    let client = rig.client(ada);
    client.request_input(beacon);
    client.send(beacon, &Press { times: 1 });
    client.release_input(beacon);
    rig.run(1.0);
    assert_eq!((beacons(&rig, ada)[0].1, rig.view(ada).objects().owner_of(beacon)), (1, None));
}

#[test]
fn commands_private_values_and_messages_follow_the_input_authority() {
    let (mut rig, _data) = factory_yard();
    let (ada, bo) = (rig.join("Ada", BAD), rig.join("Bo", BAD));
    let (id, placed) = factory(&rig, ada);
    assert_eq!(placed.memory.spawned_as, [id]);
    rig.client(ada).request_input(id);
    rig.steer(ada, walk);
    rig.run(1.0);
    assert!(factory(&rig, ada).1.pushes > 30 && factory(&rig, bo).1.pushes == 0);

    // A message of the server's own kind gets nowhere when a client sends it.
    rig.client(ada).send(id, &Whistle);
    rig.client(ada).send(id, &Order::Make { crates: 0, ticks: 1 });
    rig.run(0.5);
    rig.client(ada).send(id, &Order::TakeInputBack);
    rig.run(1.0);
    assert_eq!(factory(&rig, ada).1.memory.heard, ["receipt", "whistle", "whistle"]);
    assert_eq!(factory(&rig, bo).1.memory.heard, ["whistle", "whistle"]);
    assert!(rig.simulation().script::<Factory>(id).unwrap().memory.heard.is_empty());
    assert_eq!((rig.view(ada).objects().owner_of(id), factory(&rig, ada).1.pushes), (None, 0));
}

#[test]
fn spawned_and_nested_objects_reach_everyone_and_their_ids_wrap() {
    let (mut rig, _data) = factory_yard();
    let ada = rig.join("Ada", BAD);
    let id = factory(&rig, ada).0;
    rig.client(ada).request_input(id);
    rig.client(ada).send(id, &Order::Make { crates: 2, ticks: 1 });
    rig.run(1.0);
    let nodes = rig.view(ada).graph().node_count();
    assert_eq!(
        beacons(&rig, ada).iter().map(|(_, presses)| *presses).collect::<Vec<_>>(),
        [0, 10, 20, 10, 20]
    );

    // 66,000 ids, while the players and the factory keep theirs.
    rig.client(ada).send(id, &Order::Make { crates: 10, ticks: 3300 });
    rig.run(57.0);
    rig.client(ada).send(id, &Order::Make { crates: 2, ticks: 1 });
    rig.run(2.0);
    let late = rig.join("Late", CLEAN);
    assert!(
        beacons_on_server(&rig).len() == 5
            && beacons_on_server(&rig).iter().all(|(id, _)| id.0 < 1000)
    );
    assert_eq!(
        [beacons(&rig, ada), beacons(&rig, late)],
        [beacons_on_server(&rig), beacons_on_server(&rig)]
    );
    let now = rig.now;
    rig.client(late).leave(now);
    rig.run(1.0);
    assert_eq!(rig.view(ada).graph().node_count(), nodes);
}

#[test]
fn a_late_joiner_has_spawned_objects_in_their_places_and_no_nodes_of_despawned_ones() {
    let (mut rig, _data) = factory_yard();
    let ada = rig.join("Ada", CLEAN);
    let id = factory(&rig, ada).0;
    rig.client(ada).request_input(id);
    rig.client(ada).send(id, &Order::Make { crates: 1, ticks: 1 });
    rig.run(0.2);
    for (beacon, _) in beacons(&rig, ada).into_iter().filter(|(_, presses)| *presses != 10) {
        rig.client(ada).send(id, &Order::Despawn(beacon));
        rig.run(0.2);
    }
    let late = rig.join("Late", BAD);
    rig.run(1.0);
    let nodes = rig.view(late).graph().linear_iter().filter(|node| node.has_script::<Beacon>());
    assert_eq!(nodes.map(|node| node.global_position().into()).collect::<Vec<Vec3>>(), [Vec3::X]);
}

#[test]
fn a_slow_projectile_is_watched_from_its_launch_to_its_blast() {
    let mut rig = Rig::in_yard(
        &shipped(),
        |yard| _ = yard.spawner(Vec3::new(8.0, 0.0, -18.0), &["launcher"]),
        |_| {},
    );
    let (ada, bo) = (rig.join("Ada", CLEAN), rig.join("Bo", BAD));
    rig.begin();
    rig.teleport(ada, Vec3::new(8.0, 0.0, -18.0));
    let lob = Aim::from_radians(0.0, 0.3);
    rig.run(0.5);
    rig.steer(ada, move |_| pressing(Buttons::FIRE, lob));
    rig.run(0.1);
    rig.steer(ada, move |_| Command { aim: lob, ..Command::default() });
    let mut path = Vec::new();
    for _ in 0..150 {
        rig.step();
        path.extend(
            rig.view(bo)
                .scripts::<Projectile>()
                .filter_map(|(_, disc)| disc.place_at(rig.view(bo).drawn_time())),
        );
    }
    assert!(
        path.len() > 60
            && path.windows(2).all(|pair| (0.0..0.5).contains(&(pair[1].z - pair[0].z))),
        "{path:?}"
    );
    assert_eq!(
        rig.count_cues(bo, |cue| matches!(cue, Cue::Blast { place, .. } if place.y < 0.1)),
        1
    );
    assert_eq!(rig.view(bo).scripts::<Projectile>().count(), 0);
}
