//! What a duel is fought with: the boss, the blades and the duellist's prefabs.

use crate::Output;
use crate::palette::*;
use crate::prefabs::Recipe;
use crate::robots::{self, ROBOTS};
use crate::shape::Shape;
use crate::stage::Stage;
use ringer_game::Result;
use ringer_game::scripts::*;
use ringer_modes::duel::{ActionResource, DuelController};

/// A blade has its grip at the origin and points along +Z, with its edge down.
fn hilt(shape: &mut Shape, guard: f32, glow: Swatch) {
    shape.drum([0.0, 0.0, -0.16], [0.0, 0.0, 0.12], [0.028; 2], BLACK);
    shape.block([0.0, 0.0, 0.12], [guard, guard * 0.8, 0.06], STEEL);
    shape.ovoid([0.0, 0.0, -0.18], [0.04; 3], glow);
}

#[rustfmt::skip]
fn sabre(shape: &mut Shape) {
    hilt(shape, 0.16, CYAN_GLOW);
    shape.along_z(0.0, &[[0.15, 0.0, 0.05, 0.05], [0.9, 0.02, 0.07, 0.045], [1.2, 0.08, 0.1, 0.02]], GRAPHITE);
    shape.along_z(0.0, &[[0.15, -0.05, 0.02, 0.075], [0.9, -0.04, 0.04, 0.07], [1.32, 0.08, 0.1, 0.015]], CYAN_GLOW);
}

/// A slab with a burning edge and teeth on its back.
#[rustfmt::skip]
fn cleaver(shape: &mut Shape, length: f32, glow: Swatch) {
    hilt(shape, 0.24, glow);
    shape.along_z(0.0, &[[0.15, -0.06, 0.08, 0.1], [length * 0.85, -0.14, 0.12, 0.12], [length, -0.04, 0.12, 0.08]], BLACK);
    shape.along_z(0.0, &[[0.17, -0.11, -0.03, 0.15], [length * 0.87, -0.24, -0.1, 0.19], [length * 1.06, -0.05, 0.06, 0.1]], glow);
    for share in [0.35, 0.55, 0.75] {
        shape.drum([0.0, 0.08, length * share], [0.0, 0.24, length * share - 0.08], [0.05, 0.006], SHELL);
    }
}

fn blade(stage: &mut Stage, model: fn(&mut Shape)) -> Result<()> {
    stage.part("Blade", stage.root, [0.0; 3], model).map(drop)
}

fn duellist(stage: &mut Stage) -> Result<()> {
    let (root, library) = (stage.root, &stage.library);
    let actions = |names: [&str; 5]| -> Result<Vec<Option<ActionResource>>> {
        let load = |name| library.load(&format!("data/actions/{name}.action")).map(Some);
        names.into_iter().map(load).collect()
    };
    let model = |name: &str| library.load(&format!("data/prefabs/characters/{name}.rgs")).map(Some);
    let mut controller = DuelController::default();
    controller.challenger = actions(["run", "sabre", "darts", "blink", "lance"])?.into();
    controller.boss = actions(["stride", "cleaver", "embers", "surge", "quake"])?.into();
    controller.corruption = actions(["cinders", "lurch", "shard", "tremor", "trudge"])?.into();
    controller.boss_model = model("smelter")?.into();
    let characters = ROBOTS.iter().map(|robot| model(robot.name)).collect::<Result<Vec<_>>>()?;
    let (mut stats, mut respawner) = (PlayerStats::default(), Respawner::default());
    (stats.death_points, respawner.delay_s) = (0.into(), 3.0.into());
    let preview = stage.instance("characters/sentry", "Preview", root, [0.0; 3])?.into();

    stage.add_script(root, controller);
    let mut health = HealthSync::default();
    health.max_health = 300.0.into();
    stage.add_script(root, health);
    stage.add_script(root, respawner);
    stage.add_script(root, stats);
    stage.add_script(root, Voice::default());
    stage
        .add_script(root, Appearance { characters: characters.into(), arms: None.into(), preview });
    Ok(())
}

fn duellist_bot(stage: &mut Stage) -> Result<()> {
    stage.add_script(stage.root, Bot::default());
    stage.instance("duellist", "Player", stage.root, [0.0; 3]).map(drop)
}

pub fn write(output: &mut Output) -> Result<()> {
    let prefabs: [Recipe; 6] = [
        ("characters/smelter", |stage| robots::build(stage, &robots::SMELTER)),
        ("weapons/sabre", |stage| blade(stage, sabre)),
        ("weapons/cleaver", |stage| blade(stage, |shape| cleaver(shape, 1.15, ORANGE_GLOW))),
        ("weapons/shard", |stage| blade(stage, |shape| cleaver(shape, 1.5, VIOLET_GLOW))),
        ("duellist", duellist),
        ("duellist_bot", duellist_bot),
    ];
    for (name, build) in prefabs {
        Stage::write(output, &format!("prefabs/{name}.rgs"), build)?;
    }
    Ok(())
}
