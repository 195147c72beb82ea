//! Gauntlet, the co-op level: three guarded terraces that climb to a great ring.
//!
//! The players break the court's guards, fetch the cores from the pump houses, and storm the gate.
//! Each terrace has a way up on both sides, so there is always a flank.

mod dressing;

use super::furniture::{Elite, Post, Task};
use super::{Mason, SIDES};
use crate::materials::Accent;
use ringer_game::Result;
use ringer_game::scripts::Allegiance;
use ringer_modes::coop::Goal;

/// Half the level's width and length.
const FLANK: f32 = 24.0;
const END: f32 = 52.0;
/// The height of the walls above each terrace.
const WALL: f32 = 8.0;
/// Where the court and the two terraces begin along Z, and the heights of the terraces.
const COURT_Z: f32 = -34.0;
const SLUICE_Z: f32 = -4.0;
const GATE_Z: f32 = 26.0;
const SLUICE: f32 = 4.0;
const GATE: f32 = 8.0;
const ROOF: f32 = SLUICE + 5.0;
const DAIS: f32 = GATE + 1.5;

const DRONE: Post = Post { route: "", notice_m: 20.0, elite: None };
const TURRET: Post = Post { route: "", notice_m: 26.0, elite: None };
const LANCER: Post = Post {
    elite: Some(Elite { title: "Lancer", weapon: "rifle", health: 300.0, attack_m: 20.0 }),
    ..DRONE
};
const BREACHER: Post = Post {
    elite: Some(Elite { title: "Breacher", weapon: "shotgun", health: 300.0, attack_m: 9.0 }),
    ..DRONE
};
const WARDEN: Post = Post {
    elite: Some(Elite { title: "Warden", weapon: "sniper", health: 1000.0, attack_m: 35.0 }),
    ..TURRET
};

/// The ground of a stretch of the level, and the buttressed walls on both sides of it.
fn terrace(zone: &mut Mason, y: f32, [near, far]: [f32; 2]) -> Result<()> {
    let rim = FLANK + 1.0;
    zone.block("Terrace", "panel", [-rim, -1.0, near], [rim, y - 0.5, far])?;
    zone.deck("Ground", y, [-rim, near], [rim, far])?;
    let (accent, heights) = (zone.accent, [y, y + WALL]);
    zone.zone("Left wall", 90.0, accent).outer_wall([-far, -near - 1.0], heights, FLANK)?;
    zone.zone("Right wall", -90.0, accent).outer_wall([near, far - 1.0], heights, FLANK)
}

fn buttresses(zone: &mut Mason, y: f32, places: &[f32]) -> Result<()> {
    for (&z, x) in places.iter().flat_map(|z| SIDES.map(|x| (z, x))) {
        let slope = [[(FLANK - 2.0) * x, y, z], [FLANK * x, y + WALL, z]];
        zone.wedge("Buttress", "graphite", slope, 1.5)?;
    }
    Ok(())
}

/// Out of the guards' sight, with a weapon for everyone.
fn landing(zone: &mut Mason) -> Result<()> {
    terrace(zone, 0.0, [-END, COURT_Z])?;
    zone.zone("Back wall", 180.0, zone.accent).outer_wall([-FLANK, FLANK], [0.0, WALL], END)?;
    zone.screen([-7.5, 0.0, COURT_Z - 1.0], [7.5, 3.0, COURT_Z])?;
    zone.spawner([0.0, 0.0, -39.0], &["rifle"])?;
    for (x, weapon) in SIDES.into_iter().zip(["shotgun", "duals"]) {
        zone.screen([13.0 * x, 0.0, COURT_Z - 2.0], [FLANK * x, 7.0, COURT_Z])?;
        zone.spawner([6.0 * x, 0.0, -39.0], &[weapon])?;
        zone.health([18.0 * x, 0.0, -39.0])?;
        for [across, z] in [[2.0, -45.0], [6.0, -45.0], [2.0, -49.0], [6.0, -49.0]] {
            zone.spawn_facing([across * x, 0.0, z], [0.0, END], Allegiance::Anyone)?;
        }
    }
    buttresses(zone, 0.0, &[-44.0])
}

fn court(zone: &mut Mason) -> Result<()> {
    terrace(zone, 0.0, [COURT_Z, SLUICE_Z])?;
    buttresses(zone, 0.0, &[-28.0, -20.0])?;
    zone.prism("Plinth", ["octagon", zone.accent.name], [0.0, -20.0], 2.5, [0.0, 1.0])?;
    zone.prism("Obelisk", ["octagon", "graphite"], [0.0, -20.0], 1.0, [1.0, 6.0])?;
    zone.jump_pad([0.0, 0.0, -10.0], [0.0, SLUICE, -0.5])?;
    for x in SIDES {
        for z in [-28.0, -20.0, -12.0] {
            zone.prism("Column", ["octagon", "panel"], [7.0 * x, z], 1.0, [0.0, 7.0])?;
        }
        zone.glazed("Lintel", [6.0 * x, 7.0, -30.0], [8.0 * x, 8.0, -10.0])?;
        zone.glazed("Low cover", [14.5 * x, 0.0, -25.0], [19.0 * x, 1.0, -24.0])?;
        zone.ramp([20.5 * x, 0.0, -15.0], [20.5 * x, SLUICE, SLUICE_Z], 7.0)?;
        zone.health([14.0 * x, 0.0, -6.0])?;
        zone.drone([4.25 * x, 0.0, -20.0 + 5.0 * x], Post { route: "court", ..DRONE })?;
        zone.drone([4.25 * x, 0.0, -20.0 - 5.0 * x], Post { route: "court", ..DRONE })?;
        zone.drone([6.0 * x, 0.0, -7.0], Post { route: "aisles", ..LANCER })?;
        zone.drone([12.5 * x, 0.0, -15.0], Post { route: "aisles", ..DRONE })?;
        zone.turret([9.0 * x, SLUICE, SLUICE_Z + 1.0], 180.0, TURRET)?;
    }
    let ring = |x: f32, near: f32, far: f32| {
        [[x, 0.0, far], [-x, 0.0, far], [-x, 0.0, near], [x, 0.0, near]]
    };
    zone.route("court", &ring(4.25, -25.0, -15.0))?;
    zone.route("aisles", &ring(12.0, -24.0, -7.0))
}

/// It has a door at each end, and one towards the pools.
fn pump_house(house: &mut Mason, x: f32) -> Result<()> {
    let eaves = ROOF - 0.5;
    for (z, inwards) in [(4.0, 1.0), (18.0, -1.0)] {
        house.block(
            "Wall",
            "panel",
            [14.0 * x, SLUICE, z],
            [15.0 * x, eaves, z + 5.0 * inwards],
        )?;
        house.block("Wall", "panel", [15.0 * x, SLUICE, z], [19.5 * x, eaves, z + inwards])?;
    }
    house.glazed("Eaves", [13.5 * x, eaves, 3.5], [FLANK * x, ROOF, 18.5])?;
    house.prism("Pump", ["drum", "graphite"], [22.5 * x, 11.0], 1.5, [SLUICE, eaves])?;
    let text = if x > 0.0 { "Take the left core" } else { "Take the right core" };
    house.objective(
        Goal::Collect,
        [18.5 * x, SLUICE, 11.0],
        Task { text, stage: 2, optional: false },
    )?;
    house.drone([21.5 * x, SLUICE, 15.5], BREACHER)?;
    house.turret([16.5 * x, SLUICE, 15.5], 180.0 - 20.0 * x, TURRET)
}

fn sluice(zone: &mut Mason) -> Result<()> {
    terrace(zone, SLUICE, [SLUICE_Z, GATE_Z])?;
    zone.spawner([0.0, SLUICE, 11.0], &["launcher"])?;
    zone.health([0.0, SLUICE, 23.0])?;
    for x in SIDES {
        zone.glazed(
            "Parapet",
            [3.0 * x, SLUICE, SLUICE_Z],
            [7.0 * x, SLUICE + 1.0, SLUICE_Z + 0.5],
        )?;
        zone.glazed(
            "Parapet",
            [11.0 * x, SLUICE, SLUICE_Z],
            [16.5 * x, SLUICE + 1.0, SLUICE_Z + 0.5],
        )?;
        zone.pool([2.5 * x, SLUICE, 5.0], [10.0 * x, 17.0])?;
        pump_house(&mut zone.part("Pump house"), x)?;
        zone.ramp([8.0 * x, SLUICE, 23.75], [19.0 * x, GATE, 23.75], 4.5)?;
        zone.block("Landing", zone.floor, [19.0 * x, SLUICE, 21.5], [FLANK * x, GATE, GATE_Z])?;
        zone.drone([12.0 * x, SLUICE, 11.0], Post { route: "pools", ..DRONE })?;
        zone.drone([0.0, SLUICE, 11.0 + 8.5 * x], Post { route: "pools", ..LANCER })?;
        zone.drone([12.0 * x, SLUICE, 11.0 + 8.5 * x], Post { route: "pools", ..LANCER })?;
    }
    zone.spawner([-19.0, ROOF, 8.0], &["sniper"])?;
    let spare = Task { text: "Find the spare core on the roof", stage: 2, optional: true };
    zone.objective(Goal::Collect, [19.0, ROOF, 8.0], spare)?;
    let corners = [[12.0, 2.5], [12.0, 19.5], [-12.0, 19.5], [-12.0, 2.5]];
    zone.route("pools", &corners.map(|[x, z]| [x, SLUICE, z]))
}

fn gate(zone: &mut Mason) -> Result<()> {
    terrace(zone, GATE, [GATE_Z, END])?;
    zone.outer_wall([-FLANK, FLANK], [GATE, GATE + WALL], END)?;
    buttresses(zone, GATE, &[34.0, 43.0])?;
    zone.glazed("Dais", [-8.0, GATE, 43.0], [8.0, DAIS, END])?;
    zone.ramp([0.0, GATE, 38.5], [0.0, DAIS, 43.0], 6.0)?;
    zone.glazed("Parapet", [-17.0, GATE, GATE_Z], [17.0, GATE + 1.0, GATE_Z + 0.5])?;
    zone.spawner([0.0, GATE, 29.5], &["flamer"])?;
    for x in SIDES {
        zone.ramp([12.5 * x, GATE, 49.5], [8.0 * x, DAIS, 49.5], 5.0)?;
        zone.screen([13.0 * x, GATE, 31.5], [18.0 * x, GATE + 3.0, 32.5])?;
        zone.glazed("Low cover", [3.0 * x, GATE, 33.0], [7.0 * x, GATE + 1.0, 34.0])?;
        zone.health([15.5 * x, GATE, 29.0])?;
        zone.turret([6.5 * x, DAIS, 44.5], 180.0, WARDEN)?;
        zone.turret([18.0 * x, GATE, 48.0], 180.0 + 20.0 * x, TURRET)?;
        zone.drone([10.0 * x, GATE, 37.0], Post { route: "gate", ..BREACHER })?;
        zone.drone([15.0 * x, GATE, 40.0], Post { route: "gate", ..LANCER })?;
        zone.drone([5.0 * x, GATE, 37.0], Post { route: "gate", ..LANCER })?;
    }
    let rout = Task { text: "Destroy every guard", stage: 3, optional: false };
    zone.objective(Goal::Destroy, [0.0, GATE, 36.0], rout)?;
    let last = Task { text: "Reach the gate", stage: 4, optional: false };
    zone.objective(Goal::Reach, [0.0, DAIS, 48.0], last)?;
    let corners = [[10.0, 29.5], [15.0, 40.0], [0.0, 36.5], [-15.0, 40.0], [-10.0, 29.5]];
    zone.route("gate", &corners.map(|[x, z]| [x, GATE, z]))
}

pub fn build(level: &mut Mason) -> Result<()> {
    level.settings("Gauntlet", &["coop"]);
    super::zones::gauntlet(level);
    let first = Task { text: "Clear the court", stage: 1, optional: false };
    level.objective(Goal::Destroy, [0.0, 0.0, -20.0], first)?.count.set_value_and_mark_modified(10);
    let zones = [
        ("Landing", Accent::TEAL, landing as fn(&mut Mason) -> Result<()>),
        ("Court", Accent::MOSS, court),
        ("Sluice", Accent::OCHRE, sluice),
        ("Gate", Accent::BRICK, gate),
    ];
    for ((name, accent, build), markings) in zones.into_iter().zip(dressing::MARKINGS) {
        let zone = &mut level.zone(name, 0.0, accent);
        build(zone)?;
        zone.decorate("Markings", |shape| markings(shape, accent.swatch))?;
    }
    level.decorate("Ring and skyline", dressing::beyond)?;
    level.surroundings([FLANK, END])?;
    level.fence([FLANK, END], WALL)
}
