//! The first version of the arena Kiln: a walled court round a chimney, with a gallery on two sides
//! and bridges between them.

mod dressing;
mod patrol;

use crate::shape::Point;
use crate::stage::Stage;
use crate::{Output, prefabs, sky};
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::scene::EnvironmentLightingSource;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions};
use fyrox::scene::node::Node;
use fyrox::scene::skybox::SkyBoxBuilder;
use glam::{Quat, Vec3};
use ringer_game::scripts::WeaponSpawner;
use ringer_game::{Context, Result};

/// Half the court's width, and the height of the upper floor.
const EDGE: f32 = 24.0;
const UPPER: f32 = 4.0;
const WALL: f32 = 9.0;

/// Builds in one quarter's frame, in which the outer wall is ahead at +Z.
struct Mason<'a> {
    stage: &'a mut Stage,
    group: Handle<Node>,
    /// The zone's colour.
    accent: &'static str,
}

impl Mason<'_> {
    fn solid(
        &mut self,
        name: &str,
        mesh: &str,
        material: &str,
        from: Point,
        to: Point,
    ) -> Result<()> {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        let data = self.stage.library.load(&format!("data/meshes/{mesh}.surface"))?;
        let node = self.stage.mesh(name, self.group, ((from + to) / 2.0).into(), data, material)?;
        self.stage.scene.graph[node].local_transform_mut().set_scale((to - from).abs().into());
        Ok(())
    }

    fn block(&mut self, name: &str, material: &str, from: Point, to: Point) -> Result<()> {
        self.solid(name, "cube", material, from, to)
    }

    /// An upper floor: a graphite slab, tiled on top.
    fn deck(&mut self, name: &str, [x0, z0]: [f32; 2], [x1, z1]: [f32; 2]) -> Result<()> {
        self.block(name, "graphite", [x0, UPPER - 0.5, z0], [x1, UPPER - 0.125, z1])?;
        self.block(&format!("{name} tiles"), "floor", [x0, UPPER - 0.125, z0], [x1, UPPER, z1])
    }

    fn pillar(&mut self, x: f32, z: f32) -> Result<()> {
        self.block("Pillar", "graphite", [x - 0.5, 0.0, z - 0.5], [x + 0.5, UPPER - 0.5, z + 0.5])
    }

    fn spawn(&mut self, place: Point, degrees: f32) -> Result<()> {
        let node = self.stage.instance("spawn_point", "Spawn point", self.group, place)?;
        self.stage.turn(node, degrees);
        Ok(())
    }

    /// With no weapons named, the spawner keeps its prefab's list.
    fn spawner(&mut self, place: Point, weapons: &[&str]) -> Result<()> {
        let node = self.stage.instance("weapon_spawner", "Weapon spawner", self.group, place)?;
        let weapons = prefabs::weapons(self.stage, weapons)?;
        if let Some(spawner) = self.stage.scene.graph[node]
            .try_get_script_mut::<WeaponSpawner>()
            .filter(|_| !weapons.is_empty())
        {
            spawner.weapons.set_value_and_mark_modified(weapons);
        }
        Ok(())
    }

    fn outer_wall(&mut self) -> Result<()> {
        self.block("Wall", "panel", [-EDGE, 0.0, EDGE], [EDGE + 1.0, WALL, EDGE + 1.0])?;
        self.block(
            "Coping",
            "graphite",
            [-EDGE + 0.25, WALL, EDGE - 0.25],
            [EDGE + 1.25, WALL + 0.5, EDGE + 1.25],
        )?;
        self.block("Band", self.accent, [-EDGE + 0.125, 8.0, EDGE - 0.125], [EDGE, 8.5, EDGE])?;
        self.block("Skirting", self.accent, [-EDGE + 0.125, 0.0, EDGE - 0.125], [EDGE, 1.0, EDGE])
    }

    /// A side with a gallery, an arcade below it, and a bridge to the chimney.
    fn gallery_side(&mut self, weapon: &str) -> Result<()> {
        self.deck("Gallery", [-EDGE, 17.0], [EDGE, EDGE])?;
        self.deck("Bridge", [-1.75, 6.5], [1.75, 17.0])?;
        for side in [-1.0, 1.0] {
            self.pillar(15.0 * side, 17.5)?;
            self.pillar(2.5 * side, 17.5)?;
            self.block(
                "Parapet",
                self.accent,
                [3.5 * side, UPPER, 17.0],
                [8.5 * side, UPPER + 1.0, 17.5],
            )?;
            self.block(
                "Baffle",
                "panel",
                [11.0 * side, UPPER, 20.5],
                [12.0 * side, UPPER + 3.0, EDGE],
            )?;
            self.block(
                "Arcade wall",
                "panel",
                [6.0 * side, 0.0, 17.125],
                [11.0 * side, UPPER - 0.5, 17.875],
            )?;
        }
        self.block("Low cover", self.accent, [-10.0, 0.0, 10.5], [-5.0, 1.0, 11.5])?;
        self.block("Crate", "panel", [6.5, 0.0, 10.0], [9.5, 2.5, 13.0])?;
        self.block("Crate", self.accent, [5.0, 0.0, 11.0], [6.5, 1.0, 12.5])?;
        self.spawner([0.0, UPPER, 21.0], &[weapon])?;
        self.spawn([-15.5, UPPER, 22.0], 215.0)?;
        self.spawn([15.5, UPPER, 22.0], 145.0)?;
        self.spawn([-8.5, 0.0, 21.5], 100.0)?;
        self.spawn([19.0, 0.0, 21.5], 250.0)
    }

    /// An open side, with screens to fight round and a way up to each gallery.
    fn open_side(&mut self) -> Result<()> {
        for step in 0..16_u8 {
            let (near, top) = (9.0 + f32::from(step) * 0.5, f32::from(step + 1) * 0.25);
            self.block(
                "Step",
                if step % 4 == 3 { self.accent } else { "floor" },
                [near, 0.0, 20.0],
                [near + 0.5, top, EDGE - 0.125],
            )?;
        }
        let slope = self.stage.pivot("Ramp", self.group, [0.0; 3]);
        self.stage.turn(slope, -90.0);
        let mut ramp = Mason { stage: self.stage, group: slope, accent: self.accent };
        ramp.solid("Slope", "ramp", "floor", [20.0, 0.0, 6.0], [EDGE - 0.125, UPPER, 17.0])?;

        self.block("Screen", "panel", [-3.5, 0.0, 14.0], [3.5, 4.5, 15.0])?;
        self.block("Screen cap", self.accent, [-3.75, 4.5, 13.75], [3.75, 5.0, 15.25])?;
        self.block("Screen", "panel", [11.0, 0.0, 12.0], [12.0, 3.0, 16.0])?;
        self.block("Low cover", self.accent, [-12.0, 0.0, 13.0], [-8.0, 1.0, 14.0])?;
        self.spawner([0.0, 0.0, 18.0], &[])?;
        self.spawn([4.5, 0.0, 21.5], 160.0)?;
        self.spawn([-14.5, 0.0, 17.5], 120.0)
    }

    fn chimney(&mut self) -> Result<()> {
        self.block(
            "Ground",
            "floor",
            [-EDGE - 1.0, -1.0, -EDGE - 1.0],
            [EDGE + 1.0, 0.0, EDGE + 1.0],
        )?;
        self.block("Furnace", self.accent, [-2.5, 0.0, -2.5], [2.5, UPPER - 0.5, 2.5])?;
        self.block("Chimney", "panel", [-2.0, UPPER, -2.0], [2.0, 13.0, 2.0])?;
        self.deck("Ring", [-6.5, -6.5], [6.5, 6.5])?;
        for (x, z) in [(-6.0, -6.0), (-6.0, 6.0), (6.0, -6.0), (6.0, 6.0)] {
            self.pillar(x, z)?;
        }
        for side in [-1.0, 1.0] {
            self.block(
                "Parapet",
                "graphite",
                [6.0 * side, UPPER, -2.5],
                [6.5 * side, UPPER + 1.0, 2.5],
            )?;
        }
        self.spawner([4.25, 0.0, 0.0], &["shotgun"])
    }
}

fn light(stage: &mut Stage) -> Result<()> {
    let sun = BaseLightBuilder::new(BaseBuilder::new().with_name("Sun"))
        .with_color(Color::opaque(255, 232, 200));
    let mut shadows = CsmOptions::default();
    shadows.split_options = FrustumSplitOptions::Absolute { far_planes: [8.0, 25.0, 75.0] };
    let sun = DirectionalLightBuilder::new(sun.with_scatter_enabled(false).with_intensity(2.6))
        .with_csm_options(shadows);
    let sun = sun.build(&mut stage.scene.graph);
    stage.scene.graph[sun]
        .local_transform_mut()
        .set_rotation(Quat::from_rotation_arc(Vec3::Y, sky::sun()).into());

    let [left, right, top, bottom, front, back] =
        sky::FACES.map(|face| stage.library.load(&format!("data/materials/sky/{face}.png")).ok());
    let sky = SkyBoxBuilder { front, back, left, right, top, bottom }
        .build()
        .context(|| "cannot build the sky".to_owned())?;
    stage.scene.set_skybox(Some(sky));
    // The ceramic shader brings its own sky light; this is for imported materials.
    let options = &mut *stage.scene.rendering_options;
    (options.environment_lighting_source, options.ambient_lighting_color) =
        (EnvironmentLightingSource::AmbientColor, Color::opaque(70, 74, 84));
    Ok(())
}

pub fn write(output: &mut Output) -> Result<()> {
    let mut stage = Stage::new(output)?;
    light(&mut stage)?;
    let group = stage.pivot("Chimney", stage.root, [0.0; 3]);
    Mason { stage: &mut stage, group, accent: "terracotta" }.chimney()?;
    // Where the menu stands the chosen character.
    let showcase = stage.pivot("Showcase", stage.root, [11.5, 0.0, -6.5]);
    stage.turn(showcase, 112.0);
    dressing::chimney(&mut stage, group)?;
    for (number, accent) in (1..).zip(["terracotta", "teal", "ochre", "slate"]) {
        let group = stage.pivot(&format!("Zone {number}"), stage.root, [0.0; 3]);
        stage.turn(group, -90.0 * (number - 1) as f32);
        let mut mason = Mason { stage: &mut stage, group, accent };
        mason.outer_wall()?;
        match number {
            1 => mason.gallery_side("sniper")?,
            3 => mason.gallery_side("launcher")?,
            _ => mason.open_side()?,
        }
        dressing::zone(&mut stage, group, number)?;
    }
    patrol::lay(&mut stage)?;
    stage.save(output, "arenas/kiln.rgs")
}
