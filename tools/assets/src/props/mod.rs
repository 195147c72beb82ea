//! The models of pickups, pads, objectives and guards, which the scripted prefabs hold.
//!
//! Each faces +Z and stands on its origin. The game animates the node named Item, and hides it
//! while it is taken.

mod gear;
mod goals;
mod guards;

use crate::Output;
use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use ringer_game::Result;

/// The base of whatever can be taken. Its ring of light tells what returns there.
fn plinth(shape: &mut Shape, radius: f32, glow: Swatch) {
    shape.lathe(&[[radius, -0.02], [radius * 0.88, 0.08], [radius * 0.76, 0.08]], 8, GRAPHITE);
    shape.lathe(&[[radius * 0.76, 0.08], [radius * 0.62, 0.08]], 8, glow);
    shape.lathe(&[[radius * 0.62, 0.08], [radius * 0.54, 0.11], [0.0, 0.11]], 8, BLACK);
    shape.around(4, |shape| {
        shape.tapered([0.0, 0.06, radius * 0.82], [radius * 0.36, 0.14, radius * 0.36], 0.7, SHELL);
    });
}

/// A base, and an item with its origin `height` above it.
fn offering(
    stage: &mut Stage,
    base: impl FnOnce(&mut Shape),
    height: f32,
    item: impl FnOnce(&mut Shape),
) -> Result<()> {
    stage.part("Base", stage.root, [0.0; 3], base)?;
    stage.part("Item", stage.root, [0.0, height, 0.0], item).map(drop)
}

pub fn write(output: &mut Output) -> Result<()> {
    let props = [
        ("health_pack", gear::health_pack as fn(&mut Stage) -> Result<()>),
        ("jetpack", gear::jetpack),
        ("armour", gear::armour),
        ("power", gear::power),
        ("jump_pad", gear::jump_pad),
        ("hazard", gear::hazard),
        ("objective_collect", goals::core),
        ("objective_reach", goals::beacon),
        ("flag_blue", |stage| goals::flag(stage, COBALT, BLUE_GLOW, 4)),
        ("flag_orange", |stage| goals::flag(stage, TANGERINE, ORANGE_GLOW, 3)),
        ("drone", guards::drone),
        ("turret", guards::turret),
    ];
    for (name, build) in props {
        Stage::write(output, &format!("prefabs/props/{name}.rgs"), build)?;
    }
    Ok(())
}
