//! A lamp to hang in a room.

use crate::palette::*;
use crate::stage::Stage;
use fyrox::core::color::Color;
use fyrox::scene::base::{Base, BaseBuilder};
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::point::PointLightBuilder;
use ringer_game::Result;
use ringer_game::scripts::Decoration;

/// The root is the light itself, so that a click on it shows its colour, radius and intensity.
pub fn build(stage: &mut Stage) -> Result<()> {
    let light = BaseLightBuilder::new(BaseBuilder::new())
        .with_color(Color::opaque(255, 240, 218))
        .with_scatter_enabled(false)
        .with_intensity(2.0);
    let mut light = PointLightBuilder::new(light).with_radius(12.0).build_node();
    let root = &mut stage.scene.graph[stage.root];
    std::mem::swap::<Base>(&mut light, root);
    *root = light;
    stage.add_script(stage.root, Decoration::default());

    let housing = stage.part("Housing", stage.root, [0.0; 3], |shape| {
        shape.drum([0.0, -0.04, 0.0], [0.0, 0.06, 0.0], [0.31, 0.36], WHITE_GLOW);
        shape.drum([0.0, 0.06, 0.0], [0.0, 0.22, 0.0], [0.44, 0.16], GRAPHITE);
        shape.drum([0.0, 0.22, 0.0], [0.0, 0.62, 0.0], [0.03; 2], GRAPHITE);
    })?;
    stage.scene.graph[housing].set_cast_shadows(false);
    Ok(())
}
