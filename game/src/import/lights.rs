//! The lamps, the sun and the sky.

use super::frame::Frame;
use super::reading::Thing;
use super::site::Site;
use super::table::Meaning;
use crate::{Context, Result};
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::scene::EnvironmentLightingSource;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::light::BaseLightBuilder;
use fyrox::scene::light::directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions};
use fyrox::scene::light::point::PointLightBuilder;
use fyrox::scene::light::spot::SpotLightBuilder;
use fyrox::scene::node::Node;
use fyrox::scene::skybox::SkyBoxBuilder;
use glam::{DVec3, Quat, Vec3};
use ringer_quake::{Entity, Game, Role};
use std::collections::BTreeMap;

const MAX_LAMPS: usize = 1000;
const SUN_INTENSITY: f32 = 2.6;
const SUN_COLOUR: Color = Color::opaque(255, 232, 200);
/// The way that the sun shines if the map does not say, as a yaw and a rise in degrees.
const SUN_HEADING: (f64, f64) = (130.0, -55.0);
/// Glowing faces get one lamp in each cube of this many units.
const GLOW_CELL: f64 = 128.0;

/// A colour's parts run up to 1 or up to 255, and Half-Life puts them before the brightness.
fn colour_in(entity: &Entity, keys: &[&str]) -> Option<Color> {
    let parts = keys.iter().find_map(|key| entity.vector(key))?.max(DVec3::ZERO);
    let [red, green, blue] = (parts / parts.max_element() * 255.0).to_array().map(|it| it as u8);
    (parts != DVec3::ZERO).then_some(Color::opaque(red, green, blue))
}

fn base(colour: Color, intensity: f32) -> BaseLightBuilder {
    let light = BaseLightBuilder::new(BaseBuilder::new()).with_scatter_enabled(false);
    light.with_color(colour).with_intensity(intensity)
}

/// The engine's lights shine along their -Y.
fn point(site: &mut Site, light: Handle<Node>, direction: DVec3) {
    let turn =
        Quat::from_rotation_arc(Vec3::NEG_Y, Frame::direction(direction).normalize_or(Vec3::NEG_Y));
    site.scene.graph[light].local_transform_mut().set_rotation(turn.into());
}

fn direction_of(site: &Site, entity: &Entity) -> Option<DVec3> {
    let origin = entity.vector("origin").unwrap_or_default();
    let aimed = site.reading.target_of(entity).and_then(|(target, _)| target.vector("origin"));
    let mangled = entity.vector("mangle").map(|angles| Entity::heading(angles.x, angles.y));
    let pitched = entity.number("pitch").map(|pitch| Entity::heading(entity.yaw(), pitch));
    aimed.map(|target| target - origin).or(mangled).or(pitched)
}

/// The reach in units and the intensity of a lamp, by the falloff that its `delay` picks.
fn strength_of(thing: &Thing) -> Option<(f64, f32)> {
    let level = thing.entity.numbers("_light").last().copied().unwrap_or(thing.number("light"));
    let fade = thing.entity.number("wait").filter(|&wait| wait > 0.0).unwrap_or(1.0);
    (level > 0.0).then(|| match thing.number("delay") as u8 {
        0 => (level / fade, ((level / 200.0) as f32).powi(2).min(8.0)),
        _ => (128.0 / fade * (level / 12.0).sqrt(), 1.5),
    })
}

fn add_lamp(site: &mut Site, thing: &Thing) {
    let Some((reach, intensity)) = strength_of(thing) else {
        return site.notes.add("passed over, since they take light away", thing.entity.class());
    };
    let Thing { entity, .. } = thing;
    let light =
        base(colour_in(entity, &["_color", "color", "_light"]).unwrap_or(Color::WHITE), intensity);
    let (reach, direction) =
        (site.reading.frame.length(reach).min(100.0), direction_of(site, entity));
    let node = if direction.is_some() {
        let cone = match site.reading.map.game {
            Game::Quake => entity.number("angle").filter(|&it| it > 0.0),
            _ => entity.number("_cone").map(|half| 2.0 * half),
        };
        // Quake's cones have hard edges, and bounced light would have widened them.
        let cone = (cone.unwrap_or(60.0).clamp(30.0, 120.0) as f32).to_radians();
        let spot = SpotLightBuilder::new(light).with_distance(reach).with_hotspot_cone_angle(cone);
        spot.with_falloff_angle_delta(0.6).build(&mut site.scene.graph).to_base()
    } else {
        PointLightBuilder::new(light).with_radius(reach).build(&mut site.scene.graph).to_base()
    };
    let (group, name) = (site.group("Lights"), site.numbered("Light"));
    let place = site.reading.frame.place(entity.vector("origin").unwrap_or_default());
    site.attach(node, &name, group, place);
    if let Some(direction) = direction {
        point(site, node, direction);
    }
}

/// Quake II lights its levels with glowing faces.
fn add_glows(site: &mut Site, most: usize) {
    let (reading, mut cells) = (site.reading, BTreeMap::new());
    let polygons = reading.things.iter().flat_map(|thing| &thing.shape.polygons);
    for polygon in polygons.filter(|it| it.light > 0.0 && it.look.role != Role::Sky) {
        let corners = polygon.corners.iter().map(|corner| corner.place + corner.normal * 16.0);
        let place = corners.sum::<DVec3>() / polygon.corners.len() as f64;
        cells
            .entry((place / GLOW_CELL).floor().as_ivec3().to_array())
            .or_insert((place, polygon.light));
    }
    for (place, level) in cells.into_values().take(most) {
        let reach = reading.frame.length((level.sqrt() * 6.0).clamp(128.0, 512.0));
        let lamp = PointLightBuilder::new(base(Color::WHITE, 1.5)).with_radius(reach);
        let node = lamp.build(&mut site.scene.graph).to_base();
        let (group, name) = (site.group("Lights"), site.numbered("Light"));
        site.attach(node, &name, group, reading.frame.place(place));
    }
}

fn add_sun(site: &mut Site) {
    let (world, sun) = (site.reading.worldspawn(), site.reading.all(Meaning::Sun).next());
    let mangle = ["_sunlight_mangle", "_sun_mangle", "_sun_angle"].map(|key| world.numbers(key));
    let mangled = mangle
        .iter()
        .find_map(|it| it.first_chunk())
        .map(|&[yaw, rise]| Entity::heading(yaw, rise));
    let direction = sun.and_then(|sun| direction_of(site, sun.entity)).or(mangled);
    let direction =
        direction.filter(|it| it.z < 0.0).unwrap_or(Entity::heading(SUN_HEADING.0, SUN_HEADING.1));
    let colour = sun.and_then(|sun| colour_in(sun.entity, &["_color", "_light"]));
    let colour =
        colour.or(colour_in(world, &["_sunlight_color", "_sun_color"])).unwrap_or(SUN_COLOUR);
    let mut shadows = CsmOptions::default();
    shadows.split_options = FrustumSplitOptions::Absolute { far_planes: [8.0, 25.0, 75.0] };
    let light = DirectionalLightBuilder::new(base(colour, SUN_INTENSITY)).with_csm_options(shadows);
    let (node, group) = (light.build(&mut site.scene.graph).to_base(), site.group("Lights"));
    site.attach(node, "Sun", group, Vec3::ZERO);
    point(site, node, direction);
}

pub(super) fn add(site: &mut Site) -> Result<()> {
    let reading = site.reading;
    for (index, thing) in reading.all(Meaning::Light).enumerate() {
        match index < MAX_LAMPS {
            true => add_lamp(site, thing),
            false => site.notes.add(
                &format!("passed over, since a map may have {MAX_LAMPS} lamps"),
                thing.entity.class(),
            ),
        }
    }
    add_glows(site, MAX_LAMPS.saturating_sub(reading.all(Meaning::Light).count()));
    let mut polygons = reading.things.iter().flat_map(|thing| &thing.shape.polygons);
    if polygons.any(|polygon| polygon.look.role == Role::Sky) || !reading.is_sealed {
        add_sun(site);
    }
    // Only a level that is open shows the box, and it would glint in the seams of any other.
    let mut sky = None;
    if !reading.is_sealed {
        let faces = ["left", "right", "top", "bottom", "front", "back"];
        let [left, right, top, bottom, front, back] =
            faces.map(|face| site.library.load(&format!("data/materials/sky/{face}.png")).ok());
        let built = SkyBoxBuilder { front, back, left, right, top, bottom }.build();
        sky = Some(built.context(|| "cannot build the sky".to_owned())?);
    }
    site.scene.set_skybox(sky);
    let options = &mut *site.scene.rendering_options;
    options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    options.ambient_lighting_color = Color::opaque(70, 74, 84);
    Ok(())
}
