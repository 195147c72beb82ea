//! The lights of the extension `KHR_lights_punctual`.

use super::document::{File, index, number, numbers};
use super::materials::to_srgb;
use fyrox::core::color::Color;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::directional::DirectionalLightBuilder;
use fyrox::scene::light::point::PointLightBuilder;
use fyrox::scene::light::spot::SpotLightBuilder;
use fyrox::scene::node::Node;
use glam::Quat;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

/// The strength of a lamp that lights a room, in a file and in the game.
const USUAL_CANDELA: f32 = 500.0;
const USUAL_INTENSITY: f32 = 2.0;
const USUAL_REACH_M: f32 = 14.0;
const SUN_INTENSITY: f32 = 2.6;

/// The light that a node of the file carries, to be linked below that node.
pub fn light_of(file: &File, node: usize) -> Option<Node> {
    const EXTENSION: &str = "KHR_lights_punctual";
    let light = index(&file.json["nodes"][node]["extensions"][EXTENSION]["light"])?;
    let light = &file.json["extensions"][EXTENSION]["lights"][light];
    let [red, green, blue] = to_srgb(numbers(&light["color"]).unwrap_or([1.0; 3]));
    let strength = number(&light["intensity"]).unwrap_or(1.0).max(0.0);
    // Tools differ a thousandfold in the numbers that they write for the same lamp.
    let share = (strength / USUAL_CANDELA).powf(0.15).clamp(0.5, 2.0);
    let reach = number(&light["range"]).filter(|&it| it > 0.0).unwrap_or(USUAL_REACH_M * share);
    let base = |intensity: f32, casts_shadows| {
        BaseLightBuilder::new(BaseBuilder::new().with_cast_shadows(casts_shadows))
            .with_color(Color::opaque(red, green, blue))
            .with_intensity(if strength > 0.0 { intensity } else { 0.0 })
            .with_scatter_enabled(false)
    };
    let lamp = base(USUAL_INTENSITY * share, false);
    let mut made = match light["type"].as_str()? {
        "directional" => DirectionalLightBuilder::new(base(SUN_INTENSITY, true)).build_node(),
        "spot" => {
            let outer = number(&light["spot"]["outerConeAngle"]).unwrap_or(FRAC_PI_4);
            let inner = number(&light["spot"]["innerConeAngle"]).unwrap_or(0.0).min(outer);
            SpotLightBuilder::new(lamp)
                .with_hotspot_cone_angle(2.0 * inner)
                .with_falloff_angle_delta(2.0 * (outer - inner))
                .with_distance(reach)
                .build_node()
        }
        _ => PointLightBuilder::new(lamp).with_radius(reach).build_node(),
    };
    // A light shines along -Z in a file, and along -Y in the engine.
    made.local_transform_mut().set_rotation(Quat::from_rotation_x(FRAC_PI_2).into());
    Some(made)
}
