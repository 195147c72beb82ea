//! Works, the large arena: two walled bases, and between them a casting floor.
//!
//! One half is built twice, the second turned about, so that neither team has the better side. From
//! each base one lane leads through containers, one over the crucible, and one along a high conveyor.

mod dressing;

use super::{Mason, SIDES};
use crate::materials::Accent;
use crate::shape::Point;
use ringer_game::Result;
use ringer_game::scripts::Allegiance;
use ringer_rules::Team;

/// Half the arena's width and length.
const FLANK: f32 = 40.0;
const END: f32 = 60.0;
const WALL: f32 = 10.0;
/// The height of the rampart, the conveyor and the gantry.
const UPPER: f32 = 5.0;
const PODIUM: f32 = 1.5;
/// Where each tank stands, and its radius and height.
const TANKS: [([f32; 2], f32, f32); 3] =
    [([33.0, 14.0], 3.5, 11.0), ([33.0, 28.0], 3.5, 8.0), ([14.5, 23.0], 3.5, 7.0)];

fn base(base: &mut Mason, team: Team) -> Result<()> {
    base.outer_wall([-FLANK, FLANK], [0.0, WALL], END)?;
    base.block("Podium", base.floor, [-7.0, 0.0, 49.0], [7.0, PODIUM, END])?;
    base.ramp([0.0, 0.0, 45.0], [0.0, PODIUM, 49.0], 6.0)?;
    base.glazed("Canopy", [-10.0, 11.0, 47.0], [10.0, 12.0, END])?;
    base.flag([0.0, PODIUM, 54.5], team)?;
    base.deck("Rampart", UPPER, [-27.0, 38.0], [27.0, 42.5])?;
    base.spawner([0.0, UPPER, 40.25], &["sniper"])?;
    let allegiance = if team == Team::Blue { Allegiance::Blue } else { Allegiance::Orange };
    for x in SIDES {
        base.ramp([11.0 * x, 0.0, 57.5], [7.0 * x, PODIUM, 57.5], 5.0)?;
        base.pillar([8.5 * x, 48.5], 11.5)?;
        base.screen([5.0 * x, 0.0, 35.0], [9.0 * x, 11.0, 38.0])?;
        base.block("Curtain", "panel", [9.0 * x, 0.0, 38.0], [19.0 * x, UPPER - 0.5, 39.0])?;
        base.glazed("Parapet", [11.5 * x, UPPER, 38.0], [17.0 * x, UPPER + 1.0, 38.5])?;
        base.ramp([24.5 * x, 0.0, 53.5], [24.5 * x, UPPER, 42.5], 5.0)?;
        base.pillar([26.5 * x, 38.5], UPPER)?;
        base.screen([13.5 * x, 0.0, 47.0], [14.5 * x, 3.5, 54.0])?;
        base.screen([31.0 * x, 0.0, 46.0], [36.0 * x, 3.5, 47.0])?;
        base.spawner([33.5 * x, 0.0, 50.0], &["rifle", "shotgun", "duals"])?;
        base.health([14.0 * x, 0.0, 41.0])?;
        let mut pen = base.part("Spawn points");
        for [across, z] in [[17.0, 49.5], [19.0, 53.5], [17.0, 57.5], [22.0, 57.5]] {
            pen.spawn_facing([across * x, 0.0, z], [18.0 * x, 30.0], allegiance)?;
        }
        for [across, z] in [[29.5, 53.0], [29.5, 57.5], [34.0, 56.5], [38.0, 54.0]] {
            pen.spawn_facing([across * x, 0.0, z], [34.0 * x, 30.0], allegiance)?;
        }
    }
    Ok(())
}

fn container_yard(yard: &mut Mason) -> Result<()> {
    let containers = [
        ("teal", [-36.0, 0.0, 8.0], true),
        ("panel", [-35.0, 2.5, 8.0], true),
        ("ochre", [-17.0, 0.0, 13.0], false),
        ("panel", [-28.0, 0.0, 15.0], false),
        ("ochre", [-40.0, 0.0, 18.0], true),
        ("teal", [-34.0, 2.5, 18.0], true),
        ("teal", [-22.0, 0.0, 27.0], true),
        ("ochre", [-21.0, 2.5, 27.0], true),
        ("panel", [-30.0, 0.0, 27.0], false),
    ];
    for (colour, [x, y, z], crosswise) in containers {
        let (width, length) = if crosswise { (8.0, 3.0) } else { (3.0, 8.0) };
        let far = [x + width, y + 2.5, z + length];
        yard.block("Container", &format!("ribbed_{colour}"), [x, y, z], far)?;
    }
    yard.block("Crate", "graphite", [-14.0, 0.0, 18.0], [-12.0, 1.25, 21.0])?;
    yard.block("Crate", "graphite", [-27.0, 0.0, 32.5], [-25.0, 1.25, 35.0])?;
    yard.spawner([-30.0, 0.0, 19.5], &["shotgun"])?;
    yard.health([-21.0, 0.0, 22.5])?;
    yard.armour([-35.5, 0.0, 25.0])?;
    yard.jump_pad([-35.5, 0.0, 33.0], [-23.0, UPPER, 40.25])?;
    yard.jump_pad([-21.0, 0.0, 11.0], [-21.0, UPPER, 0.5])
}

fn tank_farm(farm: &mut Mason) -> Result<()> {
    farm.deck("Conveyor", UPPER, [22.0, 3.0], [27.0, 38.0])?;
    for (z, x) in [(9.0, 22.0), (18.0, 26.5), (27.0, 22.0)] {
        farm.pillar([24.5, z + 2.0], UPPER)?;
        farm.glazed("Parapet", [x, UPPER, z], [x + 0.5, UPPER + 1.0, z + 5.0])?;
    }
    for (spot, radius, height) in TANKS {
        farm.prism("Tank", ["drum", "panel"], spot, radius, [0.0, height])?;
    }
    farm.glazed("Low cover", [12.0, 0.0, 11.0], [18.0, 1.0, 12.0])?;
    farm.glazed("Low cover", [15.0, 0.0, 31.5], [20.0, 1.0, 32.5])?;
    farm.spawner([24.5, UPPER, 20.5], &["rifle"])?;
    farm.spawner([33.0, 0.0, 21.0], &["flamer"])?;
    farm.health([37.5, 0.0, 36.0])
}

/// The way up to the crucible, and the half of the gantry and of the channel that is towards +X.
fn casting_floor(floor: &mut Mason) -> Result<()> {
    floor.deck("Gantry", UPPER, [8.0, -3.0], [27.0, 3.0])?;
    floor.ramp([0.0, 0.0, 19.0], [0.0, UPPER, 8.0], 5.0)?;
    for z in SIDES {
        floor.pillar([26.5, 2.5 * z], UPPER)?;
        floor.glazed("Parapet", [11.0, UPPER, 2.5 * z], [16.0, UPPER + 1.0, 3.0 * z])?;
        floor.block("Crane leg", "ochre", [38.0, 0.0, 6.0 * z], [FLANK, 19.0, 8.0 * z])?;
    }
    floor.pool([8.0, 0.0, -2.0], [18.0, 2.0])?;
    floor.screen([-4.5, 0.0, 28.0], [4.5, 4.5, 29.0])?;
    floor.glazed("Low cover", [-10.0, 0.0, 10.0], [-6.0, 1.0, 11.0])?;
    floor.block("Crate", "ribbed_panel", [5.5, 0.0, 13.0], [8.5, 2.5, 16.0])?;
    floor.spawner([0.0, UPPER, 5.75], &["launcher"])?;
    floor.spawner([0.0, 0.0, 24.5], &["duals"])?;
    floor.health([21.5, 0.0, 0.0])?;
    floor.jetpack([35.0, 0.0, 0.0])
}

/// For modes without teams, each with its turn. None is in sight of another, or of a base's.
const FIELD_SPAWNS: [(Point, f32); 8] = [
    ([-38.5, 0.0, 16.5], 105.0),
    ([-34.5, 0.0, 43.5], 180.0),
    ([-28.5, 0.0, 24.5], 90.0),
    ([-12.5, 0.0, 30.5], 150.0),
    ([13.5, 0.0, 36.5], 210.0),
    ([23.5, UPPER, 26.5], 180.0),
    ([33.5, 0.0, 43.5], 210.0),
    ([38.5, 0.0, 3.5], 270.0),
];

pub fn build(arena: &mut Mason) -> Result<()> {
    arena.settings("Works", &["deathmatch", "teams", "ctf"]);
    super::zones::works(arena);
    let mut centre = arena.zone("Crucible", 0.0, Accent::OCHRE);
    let (x, z) = (FLANK + 1.0, END + 1.0);
    centre.block("Ground", "concrete", [-x, -1.0, -z], [x, 0.0, z])?;
    centre.round_deck("Deck", UPPER, 8.0)?;
    centre.prism("Crucible", ["drum", "graphite"], [0.0; 2], 3.5, [0.0, 10.0])?;
    // On the line between the halves, so that both ramps are equally near.
    centre.power([5.75, UPPER, 0.0])?;
    centre.decorate("Fire and crane", dressing::crucible)?;

    let halves =
        [(Team::Blue, 180.0, Accent::COBALT, 1, 2), (Team::Orange, 0.0, Accent::TANGERINE, 5, 4)];
    for (team, degrees, accent, base_number, field_number) in halves {
        let half = &mut arena.zone(&format!("{} half", team.name()), degrees, accent);
        base(&mut half.part("Base"), team)?;
        half.zone("Left wall", 90.0, accent).outer_wall([-END, -1.0], [0.0, WALL], FLANK)?;
        half.zone("Right wall", -90.0, accent).outer_wall([0.0, END], [0.0, WALL], FLANK)?;
        container_yard(&mut half.part("Container yard"))?;
        tank_farm(&mut half.part("Tank farm"))?;
        casting_floor(&mut half.zone("Casting floor", 0.0, Accent::OCHRE))?;
        let mut field = half.part("Spawn points");
        for (place, degrees) in FIELD_SPAWNS {
            field.spawn(place, degrees)?;
        }
        half.decorate("Base markings", |shape| {
            dressing::base(shape, base_number, team, accent.swatch)
        })?;
        half.decorate("Field markings", |shape| {
            dressing::field(shape, field_number, accent.swatch)
        })?;
        half.decorate("Skyline", |shape| dressing::beyond(shape, accent.swatch))?;
    }
    arena.surroundings([FLANK, END])?;
    arena.fence([FLANK, END], WALL)?;
    let high_road = [[24.5, 36.0], [24.5, 0.0], [0.0, 5.75], [-24.5, 0.0], [-24.5, -36.0]];
    let mut rounds = high_road.map(|[x, z]| [x, UPPER, z]).to_vec();
    rounds.extend([[0.0, 0.0, -32.0], [21.0, 0.0, -22.0], [33.0, 0.0, 0.0], [0.0, 0.0, 32.0]]);
    arena.route("rounds", &rounds)
}
