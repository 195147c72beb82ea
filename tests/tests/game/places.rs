//! Zones in real arenas, and routes that keep out of sight.

use fyrox::scene::{base::BaseBuilder, pivot::PivotBuilder};
use glam::{Vec3, vec3};
use ringer_game::check::Fault;
use ringer_game::scripts::{Bot, Zone};
use ringer_game::simulation::{Input, MatchSettings, Simulation};
use ringer_rig::checker::{assert_finds, sound_yard, survey};
use ringer_rig::yard::{Yard, shipped};
use ringer_rules::{TICK_RATE, TICK_SECONDS, Tick};

fn add_zone(yard: &mut Yard, name: &str, number: u32, centre: Vec3, size: Vec3) {
    let graph = &mut yard.scene.graph;
    let node = PivotBuilder::new(BaseBuilder::new().with_name("It")).build(graph);
    graph[node].local_transform_mut().set_position(centre.into()).set_scale(size.into());
    graph[node].add_script(Zone { name: name.to_owned().into(), number: number.into() });
}

#[test]
fn a_zone_that_bots_cannot_use_is_pointed_out() {
    let (floor, size) = (vec3(8.0, 1.0, 8.0), Vec3::splat(2.0));
    for (name, centre, size, text) in [
        (" ", floor, size, "no name and no number"),
        ("Yard", floor, size.with_y(0.0), "is flat"),
        ("Sky", floor.with_y(9.0), size, "no floor that bots can reach"),
        ("Wall", vec3(0.0, 5.0, 0.0), size, "no floor that bots can reach"),
    ] {
        let mut yard = sound_yard(&shipped());
        add_zone(&mut yard, name, 0, centre, size);
        assert_finds(&mut yard, Fault::Zone, "It", text);
    }

    let mut yard = sound_yard(&shipped());
    add_zone(&mut yard, "Yard", 1, floor, size);
    add_zone(&mut yard, "yard", 0, floor.with_x(-8.0), size);
    let sound = survey(&mut yard);
    assert_eq!((sound.verdict(), sound.navmesh.zones().len()), ("ok".to_owned(), 1));
    assert!(sound.navmesh.zone("1").unwrap().contains(vec3(-8.0, 0.0, 8.0)));
    add_zone(&mut yard, "Shed", 1, floor, size);
    assert!(survey(&mut yard).findings[0].text.contains("has the number 1"));
    (0..Zone::MAX_BOXES).for_each(|_| add_zone(&mut yard, "Yard", 1, floor, size));
    assert!(survey(&mut yard).findings[0].text.contains("the most is 128"));
}

/// One bot goes from each of `stops` to the next. Gives its seconds in sight of the zone `watcher`,
/// its seconds in all, and its work.
fn tour(arena: &str, stops: &[u32], watcher: &str, hides: bool) -> [f32; 3] {
    let hiding =
        if hides { format!(r#"KeepHidden(from: Zone(name: "{watcher}"))"#) } else { String::new() };
    let states = stops.iter().enumerate().map(|(leg, stop)| {
        let way_on = format!(r#"(on: "done", to: "{}")"#, leg + 1);
        let hiding = if leg == 0 { "" } else { &hiding };
        format!(r#"(name: "{leg}", actions: [GoTo(goal: Zone(name: "{stop}")), {hiding}], transitions: [{way_on}]),"#)
    });
    let (states, last) = (states.collect::<String>(), stops.len().to_string());
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("tourist.ron");
    std::fs::write(&file, format!(r#"(states: [{states} (name: "{last}")])"#)).unwrap();
    let settings =
        MatchSettings { arena: arena.into(), behaviours: vec![file], ..Default::default() };
    let mut simulation = Simulation::new(&shipped(), &settings, Tick::default()).unwrap();
    let newcomer = simulation.bot(0);
    let bot = simulation.submit(Input::Join(newcomer)).unwrap();
    simulation.submit(Input::Start);

    let (mut seen, mut whole) = (0.0, 0.0);
    for _ in 0..200 * TICK_RATE {
        simulation.step();
        let brain = Bot::brain_of(simulation.objects(), simulation.graph(), bot).unwrap();
        match brain.active_states().next() {
            None | Some("0") => continue,
            Some(state) if state == last => return [seen, whole, brain.workload().work as f32],
            Some(_) => whole += TICK_SECONDS,
        }
        let around = simulation.authority().situation();
        let post = around.navmesh.zone(watcher).unwrap().place.unwrap();
        let [from, to] = [post, around.figures[0].pose.feet].map(|it| around.tuning.eye(it, false));
        seen += f32::from(around.world.is_clear(from, to)) * TICK_SECONDS;
    }
    panic!("the tour of {arena} did not end");
}

#[test]
fn hidden_routes_between_the_numbered_zones_are_far_less_exposed() {
    let (kiln, works) = (&[1, 2, 3, 4, 1, 3, 2, 4, 2][..], &[1, 2, 3, 4, 5, 2, 4, 1][..]);
    for (arena, stops, watcher) in [
        ("kiln", kiln, "Flues gallery"),
        ("kiln", kiln, "Ring"),
        ("works", works, "Blue rampart"),
        ("works", works, "Orange tanks"),
    ] {
        let [direct, hidden] = [false, true].map(|hides| tour(arena, stops, watcher, hides));
        println!("{arena}, from {watcher}: direct {direct:.1?}, hidden {hidden:.1?}");
        assert!(hidden[0] < 0.75 * direct[0], "{arena}, {watcher}: {direct:?} {hidden:?}");
    }
}
