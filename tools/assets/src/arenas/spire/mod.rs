//! Spire, the vertical arena: four floors round a needle, on a tower above the clouds.
//!
//! Ramps wind up the outside, from the court to a bastion and on to a balcony. Bridges lead in from
//! each, and only pads and jetpacks reach the crown.

mod dressing;

use super::Mason;
use super::furniture::Post;
use super::mason::SLAB;
use crate::materials::Accent;
use ringer_game::Result;

const EDGE: f32 = 24.0;
/// The heights of the floors above the court.
const BASTION: f32 = 6.0;
const BALCONY: f32 = 12.0;
const CROWN: f32 = 18.0;
/// The tops of the wall behind each balcony, and of the pylon on each bastion.
const SAIL: f32 = 19.0;
const PYLON: f32 = 23.0;
/// The top of the needle's solid part.
const NEEDLE: f32 = 34.0;

/// Guards are a nuisance here and not the opponent, so they notice only who comes near.
const SENTRY: Post = Post { route: "", notice_m: 13.0, elite: None };

fn needle(centre: &mut Mason) -> Result<()> {
    let rim = EDGE + 1.0;
    centre.block("Ground", centre.floor, [-rim, -1.0, -rim], [rim, 0.0, rim])?;
    centre.round_deck("Deck", BASTION, 8.5)?;
    centre.round_deck("Ring", BALCONY, 6.75)?;
    centre.round_deck("Crown", CROWN, 5.0)?;
    centre.prism("Shaft", ["octagon", "panel"], [0.0; 2], 2.5, [BASTION, CROWN - SLAB])?;
    centre.prism("Needle", ["octagon", "panel"], [0.0; 2], 1.25, [CROWN, NEEDLE])?;
    centre.spawner([0.0; 3], &["launcher"])?;
    centre.spawner([0.0, CROWN, 3.25], &["sniper"])?;
    centre.health([0.0, CROWN, -3.25])?;
    centre.power([4.5, BALCONY, 0.0])?;
    centre.decorate("Lights and tip", dressing::needle)?;
    centre.decorate("Tower and clouds", dressing::surroundings)
}

/// One side, with the drop ahead at +Z and its bastion in the corner at +X.
fn side(side: &mut Mason) -> Result<()> {
    let rim = EDGE + 1.0;
    side.pool([2.5, 0.0, 2.5], [10.0, 10.0])?;
    side.beam("Leg", "graphite", [[8.0, -0.5, 8.0], [4.5, BASTION - SLAB, 4.5]], [1.5, 1.25])?;
    side.screen([-3.0, 0.0, 14.5], [1.0, 3.0, 15.0])?;
    side.glazed("Parapet", [-14.0, 0.0, EDGE], [-4.0, 1.25, rim])?;
    side.ramp([-1.0, 0.0, 22.0], [14.0, BASTION, 22.0], 4.0)?;
    side.screen([7.0, 0.0, EDGE], [14.0, BASTION + 1.0, rim])?;

    side.block("Bastion", "panel", [14.0, 0.0, 14.0], [rim, BASTION - SLAB, rim])?;
    side.deck("Bastion top", BASTION, [14.0, 14.0], [rim, rim])?;
    side.glazed("Parapet", [14.0, BASTION, EDGE], [22.0, BASTION + 1.25, rim])?;
    side.glazed("Parapet", [EDGE, BASTION, 14.0], [rim, BASTION + 1.25, 22.0])?;
    side.block("Pylon", "panel", [22.0, BASTION, 22.0], [rim, PYLON, rim])?;
    side.bridge([15.5, BASTION, 15.5], [5.5, BASTION, 5.5], 3.5)?;

    side.bridge([-14.0, BASTION, 22.0], [-4.0, BALCONY, 22.0], 4.0)?;
    let rail = [[-14.0, BASTION + 1.25, 24.25], [-4.0, BALCONY + 1.25, 24.25]];
    side.beam("Rail", "panel", rail, [0.5, 1.5])?;
    side.deck("Balcony", BALCONY, [-4.0, 16.0], [7.0, EDGE])?;
    side.pillar([6.5, 16.5], BALCONY)?;
    side.screen([-4.0, 0.0, EDGE], [7.0, SAIL, rim])?;
    side.glazed("Parapet", [2.5, BALCONY, 16.0], [7.0, BALCONY + 1.0, 16.5])?;
    side.bridge([0.0, BALCONY, 16.5], [0.0, BALCONY, 6.25], 3.5)?;

    side.jump_pad([-10.0, 0.0, 17.0], [0.0, BALCONY, 18.5])?;
    // A screen hides each spawn point from all the others.
    side.screen([8.5, 0.0, 14.0], [14.0, 3.0, 14.5])?;
    side.spawn([11.5, 0.0, 17.0], 270.0)?;
    side.screen([3.5, BALCONY, 19.0], [7.0, BALCONY + 2.5, 19.5])?;
    side.spawn([4.5, BALCONY, 21.5], 255.0).map(drop)
}

pub fn build(arena: &mut Mason) -> Result<()> {
    arena.settings("Spire", &["deathmatch", "teams"]);
    super::zones::spire(arena);
    needle(&mut arena.zone("Needle", 0.0, Accent::SLATE))?;
    let zones = [
        (Accent::PLUM, "shotgun"),
        (Accent::TEAL, "duals"),
        (Accent::SLATE, "flamer"),
        (Accent::OCHRE, "shotgun"),
    ];
    for (number, (accent, weapon)) in (1..).zip(zones) {
        let zone = &mut arena.zone(&format!("Zone {number}"), -90.0 * (number - 1) as f32, accent);
        side(zone)?;
        zone.spawner([2.5, 0.0, 17.5], &[weapon])?;
        if number % 2 == 1 {
            zone.jump_pad([20.0, BASTION, 20.0], [2.5, CROWN, 2.5])?;
            zone.spawner([1.0, BALCONY, 21.5], &["rifle"])?;
            zone.armour([17.0, BASTION, 17.0])?;
            zone.health([-12.0, 0.0, 22.0])?;
            zone.drone([0.0, 0.0, 12.25], Post { route: "court", ..SENTRY })?;
        } else {
            zone.turret([21.0, BASTION, 21.0], 225.0, SENTRY)?;
            zone.jetpack([17.0, BASTION, 17.0])?;
            zone.health([1.0, BALCONY, 21.5])?;
        }
        zone.decorate("Markings", |shape| dressing::side(shape, number, accent.swatch))?;
    }
    arena.drone([0.0, BASTION, 5.5], Post { route: "deck", ..SENTRY })?;
    let square = |half: f32, y: f32| {
        [[half, y, half], [-half, y, half], [-half, y, -half], [half, y, -half]]
    };
    arena.route("court", &square(12.25, 0.0))?;
    arena.route("deck", &square(4.5, BASTION))
}
