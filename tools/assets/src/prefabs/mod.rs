//! The prefabs that carry the game's scripts.

mod gear;
mod light;
mod moving_parts;

use crate::Output;
use crate::palette::*;
use crate::robots::ROBOTS;
use crate::stage::Stage;
use ringer_game::Result;
use ringer_game::content::WeaponResource;
use ringer_game::scripts::*;

/// A prefab's file name, and what builds it.
pub type Recipe = (&'static str, fn(&mut Stage) -> Result<()>);

pub fn weapons(stage: &Stage, names: &[&str]) -> Result<Vec<Option<WeaponResource>>> {
    names
        .iter()
        .map(|name| stage.library.load(&format!("data/weapons/{name}.weapon")).map(Some))
        .collect()
}

fn player(stage: &mut Stage) -> Result<()> {
    let root = stage.root;
    let model =
        |name: &str| stage.library.load(&format!("data/prefabs/characters/{name}.rgs")).map(Some);
    let characters = ROBOTS.iter().map(|robot| model(robot.name)).collect::<Result<Vec<_>>>()?;
    let arms = model("arms")?;
    let preview =
        stage.instance(&format!("characters/{}", ROBOTS[0].name), "Preview", root, [0.0; 3])?;
    let inventory =
        Inventory { starting_weapons: weapons(stage, &["blaster"])?.into(), ..Default::default() };

    stage.add_script(root, PlayerController::default());
    stage.add_script(root, inventory);
    stage.add_script(root, HealthSync::default());
    stage.add_script(root, Respawner::default());
    stage.add_script(root, PlayerStats::default());
    stage.add_script(root, Nametag::default());
    stage.add_script(root, Voice::default());
    stage.add_script(
        root,
        Appearance { characters: characters.into(), arms: arms.into(), preview: preview.into() },
    );
    Ok(())
}

/// `Bot` sits above the player and not on it: the engine stops inheriting a node's scripts from its
/// prefab once their number differs.
pub fn bot(stage: &mut Stage, player: &str, behaviour: &str) -> Result<()> {
    let mut bot = Bot::default();
    bot.behaviour = Some(stage.library.load(&format!("data/bots/{behaviour}.ron"))?).into();
    stage.add_script(stage.root, bot);
    stage.instance(player, "Player", stage.root, [0.0; 3]).map(drop)
}

fn spawn_point(stage: &mut Stage) -> Result<()> {
    stage.add_script(stage.root, SpawnPoint::default());
    stage.add_script(stage.root, Decoration::default());
    let marker = stage.part("Marker", stage.root, [0.0; 3], |shape| {
        shape.drum([0.0, -0.02, 0.0], [0.0, 0.012, 0.0], [0.6; 2], STEEL);
        for x in [-0.28, 0.28] {
            shape.limb([x, 0.01, -0.12], [x * -0.1, 0.01, 0.26], [0.05, 0.05], SHELL);
        }
    });
    marker.map(drop)
}

/// It has no mesh, since players are not meant to see it.
fn waypoint(stage: &mut Stage) -> Result<()> {
    stage.add_script(stage.root, Waypoint::default());
    Ok(())
}

fn weapon_spawner(stage: &mut Stage) -> Result<()> {
    let mut spawner = WeaponSpawner::default();
    spawner.weapons =
        weapons(stage, &["shotgun", "rifle", "duals", "sniper", "launcher", "flamer"])?.into();
    stage.add_script(stage.root, spawner);
    stage.add_script(stage.root, Decoration::default());
    stage.part("Pad", stage.root, [0.0; 3], |shape| {
        shape.drum([0.0; 3], [0.0, 0.08, 0.0], [0.85, 0.75], GRAPHITE).drum(
            [0.0, 0.08, 0.0],
            [0.0, 0.09, 0.0],
            [0.62; 2],
            WHITE_GLOW,
        );
        shape.drum([0.0, 0.09, 0.0], [0.0, 0.11, 0.0], [0.52, 0.5], GRAPHITE);
    })?;
    stage.pivot("Display", stage.root, [0.0, 0.95, 0.0]);
    Ok(())
}

pub fn write(output: &mut Output) -> Result<()> {
    let prefabs: [Recipe; 5] = [
        ("player", player),
        ("bot", |stage| bot(stage, "player", "regular")),
        ("spawn_point", spawn_point),
        ("waypoint", waypoint),
        ("weapon_spawner", weapon_spawner),
    ];
    for (name, build) in prefabs.into_iter().chain(gear::RECIPES).chain(moving_parts::RECIPES) {
        Stage::write(output, &format!("prefabs/{name}.rgs"), build)?;
    }
    Stage::write(output, "prefabs/light.rgs", light::build)
}
