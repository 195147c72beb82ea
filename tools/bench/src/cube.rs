//! The scene of Fyrox's project template: a cube, a spot light and a camera under the stock sky.

use fyrox::core::algebra::{Matrix4, UnitQuaternion, Vector3};
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::engine::GraphicsContextParams;
use fyrox::engine::executor::Executor;
use fyrox::plugin::error::GameResult;
use fyrox::plugin::{Plugin, PluginContext};
use fyrox::scene::Scene;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::camera::{CameraBuilder, Exposure};
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::spot::SpotLightBuilder;
use fyrox::scene::mesh::MeshBuilder;
use fyrox::scene::mesh::surface::{SurfaceBuilder, SurfaceData, SurfaceResource};
use fyrox::scene::transform::TransformBuilder;
use fyrox::window::{Fullscreen, WindowAttributes};
use ringer_game::Result;
use std::time::{Duration, Instant};

pub const ARGUMENT: &str = "--show-a-cube";
/// The first frames compile shaders and light the sky.
const WARM_UP_FRAMES: u32 = 50;
const MEASURED: Duration = Duration::from_secs(15);

#[derive(Debug, Default, Reflect, Visit)]
#[reflect(non_cloneable)]
struct Cube {
    frames: u32,
    #[reflect(hidden)]
    #[visit(skip)]
    warm_since: Option<Instant>,
}

fn scene() -> Scene {
    let mut scene = Scene::new();
    let placed = |place: Vector3<f32>, pitch: f32| {
        let turn = UnitQuaternion::from_axis_angle(&Vector3::x_axis(), pitch);
        let transform =
            TransformBuilder::new().with_local_position(place).with_local_rotation(turn);
        BaseBuilder::new().with_local_transform(transform.build())
    };
    let cube = SurfaceResource::new_embedded(SurfaceData::make_cube(Matrix4::identity()));
    MeshBuilder::new(BaseBuilder::new())
        .with_surfaces(vec![SurfaceBuilder::new(cube).build()])
        .build(&mut scene.graph);
    SpotLightBuilder::new(BaseLightBuilder::new(placed(Vector3::y() * 2.26, 0.0)))
        .with_hotspot_cone_angle(std::f32::consts::FRAC_PI_4)
        .build(&mut scene.graph);
    CameraBuilder::new(placed(Vector3::new(0.0, 0.95, -2.59), 0.27))
        .with_exposure(Exposure::Manual(1.0))
        .build(&mut scene.graph);
    scene
}

impl Plugin for Cube {
    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        context.scenes.add(scene());
        let renderer = &mut context.graphics_context.as_initialized_mut().renderer;
        renderer.set_quality_settings(&ringer_view::low_quality())?;
        Ok(())
    }

    fn before_rendering(&mut self, context: PluginContext) -> GameResult {
        self.frames += 1;
        if self.frames == WARM_UP_FRAMES {
            self.warm_since = Some(Instant::now());
        }
        if let Some(length) = self.warm_since.map(|since| since.elapsed())
            && length >= MEASURED
        {
            let rate = f64::from(self.frames - WARM_UP_FRAMES) / length.as_secs_f64();
            println!("frames a second: {rate}");
            context.loop_controller.exit();
        }
        Ok(())
    }
}

/// Fills the screen for a while, and prints its frame rate.
pub fn show() -> Result<()> {
    let window_attributes =
        WindowAttributes::default().with_fullscreen(Some(Fullscreen::Borderless(None)));
    let graphics = GraphicsContextParams { window_attributes, ..Default::default() };
    let mut executor = Executor::from_params(Some(ringer_view::event_loop()?), graphics);
    executor.set_resource_hot_reloading_enabled(false);
    executor.add_plugin(Cube::default());
    executor.run();
    Ok(())
}
