//! The first versions of the shipped arenas, and the template for new ones.

mod cistern;
mod crucible;
pub mod depot;
mod furniture;
mod gauntlet;
mod indoors;
mod kiln;
mod lagoon;
mod mason;
mod paint;
pub mod pitch;
mod skyline;
mod spire;
mod template;
mod works;
mod zones;

use crate::stage::Stage;
use crate::{Output, sky};
use fyrox::core::color::Color;
use fyrox::scene::EnvironmentLightingSource;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions};
use fyrox::scene::skybox::SkyBoxBuilder;
use glam::{Quat, Vec3};
use mason::Mason;
use ringer_game::{Context, Result};

/// Left and right, for what is built twice in mirror image.
const SIDES: [f32; 2] = [1.0, -1.0];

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
    let arenas = [
        ("arenas/kiln.rgs", "porcelain", kiln::build as fn(&mut Mason) -> Result<()>),
        ("arenas/spire.rgs", "porcelain", spire::build),
        ("arenas/works.rgs", "porcelain", works::build),
        ("arenas/gauntlet.rgs", "sand", gauntlet::build),
        ("arenas/lagoon.rgs", "concrete", lagoon::build),
        ("arenas/crucible.rgs", "graphite", crucible::build),
        ("arenas/cistern.rgs", "porcelain", cistern::build),
        ("templates/arena.rgs", "floor", template::build),
        ("templates/empty.rgs", "floor", template::build_empty),
    ];
    for (path, floor, build) in arenas {
        write_one(output, path, floor, build)?;
    }
    Ok(())
}

/// Writes a sunlit arena whose floors are of the material `floor`.
pub fn write_one(
    output: &mut Output,
    path: &str,
    floor: &'static str,
    build: fn(&mut Mason) -> Result<()>,
) -> Result<()> {
    Stage::write(output, path, |stage| {
        light(stage)?;
        build(&mut Mason::new(stage, floor))
    })
}
