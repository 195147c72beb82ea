//! Cistern, the indoor arena: a pump hall over a pool, a wing of two floors on each side of it, and
//! a lobby and a base at each end. One half is the other, turned by 180°.

mod dressing;

use super::indoors::{Bulb, Opening};
use super::mason::SLAB;
use super::{Mason, SIDES};
use crate::materials::Accent;
use crate::shape::Point;
use ringer_game::Result;
use ringer_game::scripts::Allegiance;
use ringer_rules::Team;

/// The heights of the upper floor, of the ceilings, and of the pool's floor.
const UPPER: f32 = 5.0;
const CEILING: f32 = 9.5;
const HALL_CEILING: f32 = 12.0;
const LOBBY_CEILING: f32 = 6.0;
const BASIN: f32 = -2.5;
/// The underside of the upper floor.
const SOFFIT: f32 = UPPER - SLAB;
const DOORWAY: [f32; 2] = [0.0, 3.5];
const UPPER_DOORWAY: [f32; 2] = [UPPER, UPPER + 3.5];

const WARM: Bulb = Bulb([255, 238, 216], 2.0, 11.0);
const COOL: Bulb = Bulb([220, 238, 255], 2.3, 11.0);
const HIGH: Bulb = Bulb([255, 247, 234], 2.1, 15.0);

/// For bots that patrol: through both lobbies, and over the bridge between them.
const ROUNDS: [Point; 6] = [
    [5.5, 0.0, 18.0],
    [17.0, UPPER, 24.75],
    [7.0, UPPER, 0.0],
    [-5.5, 0.0, -18.0],
    [-17.0, UPPER, -24.75],
    [-7.0, UPPER, 0.0],
];

fn pump(centre: &mut Mason) -> Result<()> {
    centre.glazed("Basin", [-6.0, BASIN - 1.0, -6.0], [6.0, BASIN, 6.0])?;
    centre.water([-6.0, BASIN, -6.0], [6.0, -0.25, 6.0])?;
    centre.prism("Pump", ["drum", "teal"], [0.0; 2], 1.5, [BASIN, HALL_CEILING])?;
    centre.round_deck("Deck", UPPER, 4.5)?;
    centre.skylight(HALL_CEILING, [-7.0, -7.0], [7.0, 7.0])?;
    // Both are on the line between the halves, so neither team is nearer.
    centre.power([3.0, UPPER, 0.0])?;
    centre.armour([-3.75, BASIN, 0.0])?;
    centre.decorate("Rings and pipes", dressing::pump)
}

/// Half of the hall, with its end wall ahead at +Z.
fn hall(hall: &mut Mason) -> Result<()> {
    hall.block("Floor", "porcelain", [-13.0, BASIN - 1.0, 6.0], [13.0, 0.0, 14.0])?;
    hall.block("Floor", "porcelain", [6.0, BASIN - 1.0, -6.0], [13.0, 0.0, 6.0])?;
    hall.wedge("Slipway", "porcelain", [[4.5, BASIN, 1.5], [4.5, 0.0, 6.0]], 3.0)?;
    let arches = [-5.5, 5.5].map(|x| Opening(x, 4.0, [0.0, 4.0]));
    hall.storey([-12.0, 0.0, 13.0], [12.0, HALL_CEILING, 14.0], &arches)?;
    hall.roof(HALL_CEILING, [-13.0, 7.0], [13.0, 14.0])?;
    hall.roof(HALL_CEILING, [7.0, -7.0], [13.0, 7.0])?;
    for z in [2.5, 7.0] {
        let top = HALL_CEILING - 0.0625;
        hall.block("Girder", "graphite", [-12.0, top - 1.0, z - 0.375], [12.0, top, z + 0.375])?;
    }
    hall.bridge([4.25, UPPER, 0.0], [12.125, UPPER, 0.0], 3.5)?;
    hall.deck("Balcony", UPPER, [-12.0, 1.75], [-8.5, 9.5])?;
    hall.pillar([-9.0, 9.0], UPPER)?;
    hall.glazed("Parapet", [-9.0, UPPER, 3.0], [-8.5, UPPER + 1.0, 9.5])?;
    hall.lift(UPPER, [-11.875, 9.5], [-8.5, 12.875])?;
    hall.block("Crate", "ribbed_teal", [8.5, 0.0, 9.0], [11.875, 2.5, 11.0])?;
    hall.glazed("Low cover", [-2.5, 0.0, 8.5], [2.0, 1.0, 9.25])?;
    hall.jetpack([-10.5, UPPER, 5.5])?;
    hall.light([-10.25, SOFFIT, 5.5], WARM)?;
    for x in SIDES {
        hall.light([9.0 * x, HALL_CEILING - 1.0, 7.0], HIGH)?;
    }
    hall.decorate("Markings", dressing::hall)
}

/// The whole of the wing at +X.
fn wing(wing: &mut Mason) -> Result<()> {
    wing.block("Floor", "porcelain", [13.0, -1.0, -22.0], [22.0, 0.0, 22.0])?;
    let lower = [(-18.0, 3.0), (-6.0, 3.5), (6.0, 3.5), (18.0, 3.0)];
    let lower = lower.map(|(z, width)| Opening(z, width, DOORWAY));
    wing.storey([12.0, 0.0, -22.0], [13.0, UPPER, 22.0], &lower)?;
    let window = |z| Opening(z, 4.0, [UPPER + 1.0, UPPER + 3.5]);
    let upper = [window(-6.5), Opening(0.0, 3.5, UPPER_DOORWAY), window(6.5)];
    wing.storey([12.0, UPPER, -22.0], [13.0, HALL_CEILING, 22.0], &upper)?;
    wing.storey([21.0, 0.0, -22.0], [22.0, UPPER, 22.0], &[])?;
    wing.storey([21.0, UPPER, -22.0], [22.0, CEILING, 22.0], &[])?;
    wing.deck("Gallery", UPPER, [13.0, -22.0], [21.0, 22.0])?;
    wing.roof(CEILING, [13.0, -22.0], [17.5, 22.0])?;
    wing.roof(CEILING, [17.5, -4.0], [22.0, 4.0])?;
    for side in SIDES {
        wing.roof(CEILING, [17.5, 10.0 * side], [22.0, 22.0 * side])?;
        wing.skylight(CEILING, [17.5, 4.0 * side], [22.0, 10.0 * side])?;
        // Tanks and screens stand on alternate sides, so that nobody sees from end to end.
        for [x, z] in [[19.25, 8.0 * side], [14.75, 12.5 * side]] {
            wing.prism("Filter", ["drum", wing.accent.name], [x, z], 1.625, [0.0, SOFFIT])?;
        }
        wing.screen([17.0, UPPER, 3.5 * side], [20.75, UPPER + 3.0, 4.25 * side])?;
        wing.screen([13.25, UPPER, 15.0 * side], [17.5, UPPER + 3.0, 15.75 * side])?;
        wing.light([17.0, SOFFIT, 4.0 * side], COOL)?;
        wing.light([17.5, SOFFIT, 17.0 * side], COOL)?;
        wing.light([17.0, CEILING, 18.5 * side], WARM)?;
    }
    wing.light([16.0, CEILING, 0.0], WARM)?;
    wing.teleporter(([19.75, 0.0, 0.0], -90.0), ([-19.0, UPPER, 0.0], 90.0))?;
    wing.spawner([14.5, 0.0, 0.0], &["launcher", "flamer"])?;
    wing.spawner([19.0, UPPER, 12.0], &["sniper"])?;
    wing.spawner([19.0, UPPER, -12.0], &["duals"])?;
    wing.health([19.5, 0.0, -13.0])?;
    wing.spawn([19.75, 0.0, 11.5], -20.0)?;
    wing.spawn([14.25, UPPER, -17.25], 110.0)?;
    wing.spawn([19.75, UPPER, 5.75], -30.0)?;
    let accent = wing.accent.swatch;
    wing.decorate("Markings", |shape| dressing::wing(shape, accent))
}

fn lobby(lobby: &mut Mason, number: usize, team: Accent) -> Result<()> {
    lobby.block("Floor", "clay", [-13.0, -1.0, 14.0], [13.0, 0.0, 22.0])?;
    lobby.roof(LOBBY_CEILING, [-12.0, 14.0], [12.0, 22.0])?;
    lobby.prism("Boiler", ["drum", "ochre"], [0.0, 16.5], 1.75, [0.0, LOBBY_CEILING])?;
    lobby.block("Crate", "ribbed_ochre", [7.0, 0.0, 19.75], [9.0, 2.5, 21.875])?;
    for x in SIDES {
        lobby.light([6.0 * x, LOBBY_CEILING, 18.0], Bulb(WARM.0, 2.4, 11.5))?;
    }
    lobby.spawner([-8.5, 0.0, 20.25], &["shotgun"])?;
    lobby.health([10.0, 0.0, 15.25])?;
    lobby.spawn([10.5, 0.0, 21.0], 200.0)?;
    lobby.decorate("Markings", |shape| dressing::lobby(shape, number, team.swatch))
}

/// The flag's room, between one with a lift and one with a ramp. A balcony joins all three.
fn base(base: &mut Mason, team: Team, number: usize) -> Result<()> {
    base.block("Floor", "floor", [-22.0, -1.0, 22.0], [22.0, 0.0, 38.0])?;
    base.roof(CEILING, [-22.0, 22.0], [22.0, 38.0])?;
    let doors =
        [(-15.25, 3.0), (0.0, 4.5), (15.25, 3.0)].map(|(x, width)| Opening(x, width, DOORWAY));
    base.storey([-21.0, 0.0, 22.0], [21.0, UPPER, 23.0], &doors)?;
    doors.into_iter().try_for_each(|opening| base.door(opening, 22.5))?;
    let upper = [-19.0, 19.0].map(|x| Opening(x, 3.0, UPPER_DOORWAY));
    base.storey([-21.0, UPPER, 22.0], [21.0, CEILING, 23.0], &upper)?;
    base.storey([-21.0, 0.0, 37.0], [21.0, CEILING, 38.0], &[])?;
    base.deck("Balcony", UPPER, [-11.0, 23.0], [11.0, 27.0])?;
    let (allegiance, tint) = match team {
        Team::Blue => (Allegiance::Blue, [150, 196, 255]),
        Team::Orange => (Allegiance::Orange, [255, 196, 140]),
    };
    for side in SIDES {
        let x = 11.5 * side;
        let lower = [Opening(33.0, 4.0, DOORWAY)];
        base.storey([x - 0.5, 0.0, 23.0], [x + 0.5, UPPER, 37.0], &lower)?;
        let upper = [Opening(25.0, 3.0, UPPER_DOORWAY)];
        base.storey([x - 0.5, UPPER, 23.0], [x + 0.5, CEILING, 37.0], &upper)?;
        base.storey([21.5 * side - 0.5, 0.0, 22.0], [21.5 * side + 0.5, CEILING, 38.0], &[])?;
        base.deck("Landing", UPPER, [12.0 * side, 23.0], [21.0 * side, 27.0])?;
        base.pillar([4.5 * side, 26.5], UPPER)?;
        base.glazed("Parapet", [2.5 * side, UPPER, 26.5], [8.0 * side, UPPER + 1.0, 27.0])?;
        base.glazed("Low cover", [5.5 * side, 0.0, 30.0], [6.25 * side, 1.0, 34.5])?;
        base.light([7.5 * side, CEILING, 31.5], HIGH)?;
        base.light([16.5 * side, CEILING, 31.0], HIGH)?;
        base.light([7.5 * side, SOFFIT, 25.0], Bulb(tint, 1.6, 9.0))?;
        base.light([15.5 * side, SOFFIT, 25.0], Bulb(tint, 1.6, 9.0))?;
        base.spawn_facing([9.5 * side, 0.0, 24.25], [0.0, 30.0], allegiance)?;
        base.spawn_facing([13.5 * side, 0.0, 29.0], [17.0 * side, 23.0], allegiance)?;
        base.spawn_facing([16.0 * side, 0.0, 35.75], [15.0 * side, 23.0], allegiance)?;
    }
    base.lift(UPPER, [17.5, 27.0], [20.875, 30.5])?;
    base.ramp([-19.25, 0.0, 34.5], [-19.25, UPPER, 27.0], 3.375)?;
    base.prism("Podium", ["octagon", base.accent.name], [0.0, 33.0], 3.0, [0.0, 0.25])?;
    base.prism("Podium", ["octagon", "porcelain"], [0.0, 33.0], 2.25, [0.25, 0.5])?;
    base.light([0.0, CEILING - 0.6, 34.0], Bulb(tint, 3.0, 13.0))?;
    base.flag([0.0, 0.5, 33.0], team)?;
    base.spawner([0.0, UPPER, 24.75], &["rifle"])?;
    base.health([19.25, 0.0, 35.0])?;
    let accent = base.accent.swatch;
    base.decorate("Markings", |shape| dressing::base(shape, number, team, accent))
}

pub fn build(arena: &mut Mason) -> Result<()> {
    arena.settings("Cistern", &["deathmatch", "teams", "ctf"]);
    super::zones::cistern(arena);
    pump(&mut arena.zone("Pump", 0.0, Accent::TEAL))?;
    let halves = [
        (Team::Blue, 180.0, Accent::COBALT, Accent::MOSS, [1, 2]),
        (Team::Orange, 0.0, Accent::TANGERINE, Accent::PLUM, [5, 4]),
    ];
    for (team, degrees, accent, wing_accent, [base_number, lobby_number]) in halves {
        let half = &mut arena.zone(&format!("{} half", team.name()), degrees, accent);
        hall(&mut half.zone("Hall", 0.0, Accent::TEAL))?;
        wing(&mut half.zone("Wing", 0.0, wing_accent))?;
        lobby(&mut half.zone("Lobby", 0.0, Accent::OCHRE), lobby_number, accent)?;
        base(&mut half.part("Base"), team, base_number)?;
    }
    arena.route("rounds", &ROUNDS)
}
