//! What a mode from another crate can add: an object that it spawns and moves, a figure in the
//! report and an arena check. An arena for a mode that the game lacks is left out.

use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use glam::{Vec3, vec3};
use ringer_game::check::Fault;
use ringer_game::content::Content;
use ringer_game::scripts::prelude::*;
use ringer_game::simulation::{Field, MatchSettings, Mode, PlayerReport, Simulation, Table};
use ringer_rig::bout::Bout;
use ringer_rig::checker::{assert_finds, sound_yard};
use ringer_rig::rig::{CLEAN, Rig, config};
use ringer_rig::yard::{DataCopy, Yard, save};
use ringer_rules::{NetId, PlayerName, Tick};

const PUCK: &str = "data/prefabs/puck.rgs";
/// The metres that the puck drifts along Z in a tick.
const DRIFT: f32 = 0.0625;

#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f0c6a52-91d4-4b7e-a6c3-58e2d7b1f904")]
struct Puck {
    #[reflect(hidden)]
    #[visit(skip)]
    place: Vec3,
    #[reflect(hidden)]
    #[visit(skip)]
    shots_taken: u32,
}

impl ScriptTrait for Puck {}

impl Replicated for Puck {
    fn publish(&self, outlet: &mut Outlet) {
        outlet.put(Audience::Everyone, &self.place);
    }

    fn apply(&mut self, record: Record) {
        self.place = record.value().unwrap_or_default();
    }

    fn place(&self) -> Option<Vec3> {
        Some(self.place)
    }
}

/// A puck drifts away at eye height, and counts the bullets that pass through it.
#[derive(Debug)]
struct Drift;

impl Mode for Drift {
    fn name(&self) -> &'static str {
        "drift"
    }

    fn title(&self) -> &'static str {
        "Drift"
    }

    fn layout(&self) -> &'static str {
        "deathmatch"
    }

    fn default_arena(&self) -> &'static str {
        "kiln"
    }

    fn default_score_limit(&self) -> Option<u32> {
        None
    }

    fn arbitrate(&self, field: &mut Field) {
        let found = field.ids_with::<Puck>().first().copied();
        let id = found.or_else(|| field.spawn(PUCK, vec3(5.0, 4.0, 0.0))).unwrap();
        let place = vec3(0.0, 1.5, field.tick().0 as f32 * DRIFT);
        let shots = field.bullets().iter().filter(|bullet| bullet.touches(place, 0.6)).count();
        let puck = field.script_mut::<Puck>(id).unwrap();
        puck.place = place;
        puck.shots_taken += shots as u32;
    }

    fn best_score(&self, _: &Table) -> Option<i32> {
        None
    }

    fn leader(&self, _: &Table) -> Option<PlayerName> {
        None
    }

    fn complete_report(&self, table: &Table, _: NetId, report: &mut PlayerReport) {
        for (_, puck) in table.objects.scripts::<Puck>(table.graph) {
            report.extra.insert("puck_shots".to_owned(), puck.shots_taken.into());
        }
    }

    fn remark(&self, report: &PlayerReport) -> Option<String> {
        Some(format!("{} on the puck", report.extra.get("puck_shots")?))
    }
}

fn game_with_a_puck() -> (DataCopy, Content) {
    let (data, mut prefab) = (DataCopy::new(), Scene::new());
    prefab.set_skybox(None);
    // The script is below the root, which stays where the puck is spawned.
    PivotBuilder::new(BaseBuilder::new().with_script(Puck::default())).build(&mut prefab.graph);
    save(&mut prefab, &data.file("prefabs/puck.rgs"));
    let registry = ringer_modes::registry().mode(&Drift).replicated::<Puck>().prefab(PUCK);
    let registry = registry.arena_check(|arena| {
        for (node, _) in arena.all::<Puck>() {
            arena.report(Fault::ModeWarning, node, "is spawned by the mode");
        }
    });
    let content = Content::open(Some(data.0.path()), registry).unwrap();
    (data, content)
}

#[test]
fn a_spawned_objects_node_follows_its_script_on_the_server_and_at_the_drawn_time_on_a_client() {
    let (_data, content) = game_with_a_puck();
    let mut rig = Rig::in_yard(&content, |_| {}, |config| config.mode = "drift".to_owned());
    let guest = rig.join("Ada", CLEAN);
    rig.run(1.0);
    for _ in 0..60 {
        rig.step();
        let (server, view) = (rig.simulation(), rig.view(guest));
        let (id, puck) = view.scripts::<Puck>().next().unwrap();
        let on_server = server.objects().place_of(server.graph(), id).unwrap();
        assert_eq!(on_server.z, server.tick().0 as f32 * DRIFT);
        let drawn = view.objects().place_of(view.graph(), id).unwrap();
        let expected = view.drawn_time().since(Tick(0)) * DRIFT;
        assert!((drawn.z - expected).abs() < 0.01 && drawn.z < puck.place.z, "{drawn} {expected}");
    }
}

#[test]
fn a_mode_sees_the_bullets_that_pass_its_object_and_reports_them() {
    let (_data, content) = game_with_a_puck();
    let settings = MatchSettings { mode: &Drift, ..Default::default() };
    let mut bout = Bout::new(&content, Yard::open(&content), 1, settings);
    let remark = |bout: &Bout| {
        let report = bout.simulation.report();
        content.registry().remark(&report, &report.players[0])
    };
    bout.place(&[vec3(3.0, 0.0, -5.0)]);
    bout.volley();
    assert_eq!(remark(&bout), "0 on the puck");
    bout.wait(120);
    bout.place(&[Vec3::Z * 12.0]);
    bout.volley();
    let json = serde_json::to_value(bout.simulation.report()).unwrap();
    let shots = json["players"][0]["extra"]["puck_shots"].as_u64().unwrap();
    assert!(shots > 0 && remark(&bout) == format!("{shots} on the puck"));
}

#[test]
fn a_registered_check_adds_its_findings() {
    let (_data, content) = game_with_a_puck();
    let mut yard = sound_yard(&content);
    let root = yard.scene.graph.get_root();
    yard.scene.graph[root].set_name("It");
    yard.scene.graph[root].add_script(Puck::default());
    assert_finds(&mut yard, Fault::ModeWarning, "It", "is spawned by the mode");
}

#[test]
fn an_arena_with_a_script_that_the_game_lacks_is_left_out_and_refused_when_asked_for() {
    let (data, with_puck) = game_with_a_puck();
    let mut yard = Yard::open(&with_puck);
    let root = yard.scene.graph.get_root();
    yard.scene.graph[root].add_script(Puck::default());
    yard.save_in(&data.file("arenas"), "rink");
    let lists = |content: &Content| content.arenas().iter().any(|arena| arena.name == "rink");
    let without = data.content();
    assert_eq!((lists(&with_puck), lists(&without)), (true, false));

    let rotation = config(|config| config.arenas = ["rink", "kiln"].map(Into::into).to_vec());
    assert_eq!(Rig::new(&without, rotation).simulation().arena().name, "kiln");
    let settings = MatchSettings { arena: "rink".into(), ..Default::default() };
    let error = Simulation::new(&without, &settings, Tick(0)).err().unwrap().to_string();
    assert!(error.contains("rink.rgs") && error.contains("a mode that this game lacks"), "{error}");
}
