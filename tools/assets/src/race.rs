//! The models and prefabs of the race. Each faces +Z.

use crate::Output;
use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use fyrox::core::algebra::Vector3;
use glam::Quat;
use ringer_game::Result;
use ringer_game::scripts::*;
use ringer_modes::race::{Buoy, Checkpoint, Hovercraft, RaceSettings, Racer, Water};

/// In the order of the robots, whose colours they share.
const LIVERIES: [(&str, Swatch, Swatch); 4] = [
    ("blue", BLUE, CYAN_GLOW),
    ("red", RED, ORANGE_GLOW),
    ("amber", AMBER, YELLOW_GLOW),
    ("green", GREEN, GREEN_GLOW),
];
const SIDES: [f32; 2] = [1.0, -1.0];
/// The middle of the duct.
const DUCT: [f32; 3] = [0.0, 0.95, -1.15];

/// The origin is the underside of the hull, and the skirt hangs below it.
fn hull(shape: &mut Shape, paint: Swatch, glow: Swatch) {
    let skirt = [[0.95, -0.62], [1.2, -0.42], [1.27, -0.2], [1.15, 0.02], [0.0, 0.02]];
    for z in [-0.5, 0.55] {
        shape.at([0.0, 0.0, z], 0.0, |end| {
            end.lathe(&skirt, 16, BLACK);
            end.lathe(&[[1.16, 0.0], [1.18, 0.1], [1.02, 0.2]], 16, paint);
            end.lathe(&[[1.02, 0.2], [0.7, 0.27], [0.0, 0.27]], 16, SHELL);
        });
    }
    for side in SIDES {
        shape.drum([side * 0.93, -0.27, -0.5], [side * 0.93, -0.27, 0.55], [0.33; 2], BLACK);
        shape.block([side * 0.95, 0.1, 0.02], [0.42, 0.2, 1.2], paint);
        shape.tapered([side * 0.72, 0.38, -0.45], [0.4, 0.3, 1.5], 0.8, paint);
        shape.plate([side * 0.72, 0.38, -1.19], [0.26, 0.1, 0.06], glow);
        shape.plate([side * 0.42, 0.25, 1.45], [0.26, 0.07, 0.1], WHITE_GLOW);
        shape.limb([side * 0.55, 0.3, -0.7], [side * 0.5, 0.7, DUCT[2]], [0.09; 2], GRAPHITE);
    }
    shape.placed([0.0, 0.33, 0.95], Quat::from_rotation_x(0.22), |nose| {
        nose.tapered([0.0; 3], [0.95, 0.3, 1.1], 0.7, SHELL).plate(
            [0.0, 0.15, 0.0],
            [0.26, 0.02, 0.76],
            paint,
        );
    });
    shape.tapered([0.0, 0.58, 0.52], [0.7, 0.26, 0.3], 0.7, BLACK);
    // Its driver.
    shape.tapered([0.0, 0.52, -0.05], [0.56, 0.5, 0.36], 1.15, GRAPHITE);
    shape.block([0.0, 0.93, 0.0], [0.34, 0.3, 0.36], SHELL).plate(
        [0.0, 0.95, 0.18],
        [0.26, 0.07, 0.03],
        glow,
    );
    shape.plate([0.0, 1.085, 0.0], [0.1, 0.02, 0.3], paint);
    shape.drum([0.0, DUCT[1], -0.62], [0.0, DUCT[1], DUCT[2]], [0.12, 0.2], STEEL);
    shape.lying(DUCT, |duct| {
        duct.lathe(&[[0.68, -0.25], [0.76, 0.0], [0.74, 0.25]], 16, paint);
        duct.lathe(&[[0.74, 0.25], [0.64, 0.25], [0.62, -0.25]], 16, GRAPHITE);
        duct.lathe(&[[0.62, -0.25], [0.68, -0.25]], 16, glow);
    });
}

fn craft(stage: &mut Stage, paint: Swatch, glow: Swatch) -> Result<()> {
    let root = stage.root;
    stage.part("Hull", root, [0.0; 3], |shape| hull(shape, paint, glow))?;
    stage.part("Fan", root, DUCT, |shape| {
        shape.lying([0.0; 3], |fan| {
            fan.drum([0.0, -0.2, 0.0], [0.0; 3], [0.05, 0.15], SHELL);
            fan.around(5, |blade| _ = blade.plate([0.0, 0.0, 0.34], [0.17, 0.03, 0.52], GRAPHITE));
        });
    })?;
    for (name, side) in ["Left rudder", "Right rudder"].into_iter().zip(SIDES) {
        stage.part(name, root, [side * 0.3, DUCT[1], DUCT[2] - 0.27], |shape| {
            shape.block([0.0, 0.0, -0.2], [0.05, 1.05, 0.42], SHELL);
            shape.plate([0.0, 0.0, -0.37], [0.06, 0.95, 0.1], paint);
        })?;
    }
    Ok(())
}

fn player(stage: &mut Stage) -> Result<()> {
    let root = stage.root;
    let model = |(name, ..): (&str, _, _)| {
        stage.library.load(&format!("data/prefabs/race/craft/{name}.rgs")).map(Some)
    };
    let characters = LIVERIES.into_iter().map(model).collect::<Result<Vec<_>>>()?;
    let preview = stage.instance("race/craft/blue", "Preview", root, [0.0; 3])?;
    let (mut health, mut respawner, mut stats, mut tag): (
        HealthSync,
        Respawner,
        PlayerStats,
        Nametag,
    ) = Default::default();
    (*health.max_health, *respawner.delay_s, *stats.death_points) = (100.0, 3.0, 0);
    (*tag.lift_m, *tag.range_m) = (0.7, 50.0);
    stage.add_script(root, Hovercraft::default());
    stage.add_script(root, health);
    stage.add_script(root, respawner);
    stage.add_script(root, stats);
    stage.add_script(root, Racer::default());
    stage.add_script(root, tag);
    stage.add_script(root, Voice::default());
    stage.add_script(
        root,
        Appearance { characters: characters.into(), arms: None.into(), preview: preview.into() },
    );
    Ok(())
}

/// The posts are solid. The game shows the node named Lights on the gate that is next.
fn gate(stage: &mut Stage) -> Result<()> {
    let (root, height, post) = (stage.root, Checkpoint::HEIGHT, Checkpoint::WIDTH / 2.0 + 1.0);
    stage.add_script(root, Checkpoint::default());
    let octagon = stage.library.load("data/meshes/octagon.surface")?;
    for side in SIDES {
        let place = [side * post, (height - 3.0) / 2.0, 0.0];
        let node = stage.mesh("Post", root, place, Clone::clone(&octagon), "panel")?;
        stage.scene.graph[node].local_transform_mut().set_scale(Vector3::new(
            2.0,
            height + 3.0,
            2.0,
        ));
    }
    let arrows = |shape: &mut Shape, lift: f32, swatch| {
        for x in [-6.0, -3.0, 0.0, 3.0, 6.0] {
            shape.on_wall([x, height + 0.9, -0.6 - lift], 180.0, |wall| {
                wall.stroke(&[[-0.9, 0.4], [0.0, -0.35], [0.9, 0.4]], 0.36, swatch);
            });
        }
    };
    let frame = stage.part("Frame", root, [0.0; 3], |shape| {
        shape.block([0.0, height + 0.9, 0.0], [post * 2.0 + 2.6, 1.8, 1.2], GRAPHITE);
        arrows(shape, 0.0, SHELL);
        for side in SIDES {
            shape.at([side * post, 0.0, 0.0], 0.0, |foot| {
                foot.lathe(&[[1.2, -1.5], [1.2, 2.0], [1.0, 2.3]], 8, TANGERINE);
            });
            shape.block([side * post, height + 0.9, 0.0], [2.8, 2.2, 2.4], TANGERINE);
        }
    })?;
    let lights = stage.part("Lights", root, [0.0; 3], |shape| {
        arrows(shape, 0.04, YELLOW_GLOW);
        shape.plate([0.0, height - 0.1, 0.0], [Checkpoint::WIDTH, 0.3, 1.3], YELLOW_GLOW);
        for side in SIDES {
            shape.plate(
                [side * (post - 1.0), height / 2.0 + 1.0, 0.0],
                [0.4, height - 2.6, 0.8],
                YELLOW_GLOW,
            );
            shape.plate(
                [side * post, height / 2.0 + 1.0, -1.0],
                [0.6, height - 2.6, 0.2],
                YELLOW_GLOW,
            );
        }
    })?;
    [frame, lights].into_iter().for_each(|node| stage.add_script(node, Decoration::default()));
    Ok(())
}

fn buoy(stage: &mut Stage) -> Result<()> {
    stage.add_script(stage.root, Buoy::default());
    stage.add_script(stage.root, Decoration::default());
    let float = stage.part("Float", stage.root, [0.0; 3], |shape| {
        shape.lathe(&[[0.3, -0.6], [0.7, -0.15], [0.7, 0.25], [0.36, 0.45]], 10, RED);
        shape.lathe(&[[0.36, 0.45], [0.26, 1.0]], 10, SHELL).lathe(
            &[[0.26, 1.0], [0.15, 1.55]],
            10,
            RED,
        );
        shape.lathe(&[[0.15, 1.55], [0.18, 1.75], [0.0, 1.9]], 10, WHITE_GLOW);
    });
    float.map(drop)
}

/// Its mesh stands in for the waves in the editor.
fn water(stage: &mut Stage) -> Result<()> {
    stage.add_script(stage.root, Water::default());
    stage.add_script(stage.root, RaceSettings::default());
    stage.add_script(stage.root, Decoration::default());
    let cube = stage.library.load("data/meshes/cube.surface")?;
    let sheet = stage.mesh("Still water", stage.root, [0.0, -0.05, 0.0], cube, "water")?;
    stage.scene.graph[sheet].local_transform_mut().set_scale(Vector3::new(500.0, 0.1, 500.0));
    Ok(())
}

pub fn write(output: &mut Output) -> Result<()> {
    let mut save = |name: &str, build: &dyn Fn(&mut Stage) -> Result<()>| {
        Stage::write(output, &format!("prefabs/race/{name}.rgs"), build)
    };
    for (name, paint, glow) in LIVERIES {
        save(&format!("craft/{name}"), &|stage| craft(stage, paint, glow))?;
    }
    save("player", &player)?;
    save("bot", &|stage| crate::prefabs::bot(stage, "race/player", "modes/skipper"))?;
    save("gate", &gate)?;
    save("buoy", &buoy)?;
    save("water", &water)
}
