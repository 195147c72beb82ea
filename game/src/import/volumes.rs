//! Liquids, hurts, zones and teleporters.

use super::reading::Thing;
use super::site::Site;
use super::table::Meaning;
use super::{fields, pieces};
use crate::scripts::{Hazard, Pool, Teleporter, Zone};
use fyrox::core::color::Color;
use fyrox::graph::SceneGraph;
use glam::{Affine3A, Vec3};
use ringer_quake::{Extent, Liquid};
use ringer_rules::collision::{Bounds, Danger};
use ringer_rules::movement::MovementTuning;

/// A liquid hurts only from this far inside it, so that its banks are safe.
const SHORE_M: f32 = 0.05;
/// Quake's players are wider than ours by about this much on each side, so a trigger that is set
/// into a wall must reach further.
pub(super) const GIRTH_M: f32 = 0.2;

/// Joins the boxes that together make a box.
fn merged(boxes: impl Iterator<Item = Extent>) -> Vec<Extent> {
    let volume = |extent: &Extent| extent.size().element_product();
    let mut merged: Vec<Extent> = Vec::new();
    for mut next in boxes {
        let fills = |other: &Extent, next: &Extent| {
            let shared = (next.high.min(other.high) - next.low.max(other.low)).element_product();
            next.touches(other)
                && volume(&next.with(*other)) <= 1.001 * (volume(next) + volume(other) - shared)
        };
        while let Some(index) = merged.iter().position(|other| fills(other, &next)) {
            next = next.with(merged.remove(index));
        }
        merged.push(next);
    }
    merged
}

pub(super) fn widened(bounds: Bounds) -> Bounds {
    Bounds { half: bounds.half + Vec3::new(GIRTH_M, 0.0, GIRTH_M), ..bounds }
}

fn hazard(bounds: Bounds, damage_per_s: f32, dangers: &mut Vec<Danger>) -> Hazard {
    let placement =
        Affine3A::from_translation(bounds.centre) * Affine3A::from_scale(bounds.half * 2.0);
    dangers.push(Danger { placement, damage_per_s });
    Hazard { damage_per_s: damage_per_s.into() }
}

fn add_teleporter<'a>(site: &mut Site<'a>, thing: &Thing<'a>) {
    let frame = site.reading.frame;
    let Some((destination, feet)) = site.reading.target_of(thing.entity) else {
        return site
            .notes
            .add_at("passed over, since nothing has the name of its target", thing.entity);
    };
    let MovementTuning { radius, height, .. } = MovementTuning::default();
    let feet = frame.place(feet);
    let feet = site.room_near(feet, radius, height).unwrap_or(feet);
    let mut nodes = Vec::new();
    for bounds in
        merged(thing.shape.boxes.iter().copied()).into_iter().map(|it| widened(frame.bounds(it)))
    {
        let mut teleporter = Teleporter::default();
        *teleporter.size_m = (bounds.half * 2.0).into();
        let base = bounds.centre - Vec3::Y * bounds.half.y;
        nodes.push((site.marker(["Teleporters", "Teleporter"], base, teleporter), base));
    }
    if !thing.entity.has_shape() {
        let (group, base) = (site.group("Teleporters"), frame.place(thing.base()));
        nodes.extend(pieces::instance(site, thing, group, base).map(|node| (node, base)));
    }
    for (node, base) in nodes {
        let exit = site.scene.graph.find_by_name(node, "Exit").map(|(exit, _)| exit);
        let exit = exit.unwrap_or_else(|| site.pivot("Exit", node, Vec3::ZERO));
        site.scene.graph[exit].local_transform_mut().set_position((feet - base).into());
        site.turn(exit, destination.yaw());
        fields::apply(site, node, thing);
    }
}

pub(super) fn add(site: &mut Site) {
    let (reading, mut dangers) = (site.reading, Vec::new());
    let frame = reading.frame;
    for liquid in [Liquid::Water, Liquid::Slime, Liquid::Lava] {
        let row = reading.table.liquid(liquid);
        let boxes = reading.things.iter().flat_map(|thing| &thing.shape.liquids);
        for extent in merged(boxes.filter(|(own, _)| *own == liquid).map(|(_, extent)| *extent)) {
            let (bounds, mut pool) = (frame.bounds(extent), Pool::default());
            let (red, green, blue) = row.colour;
            *pool.tint = Color::opaque(red, green, blue);
            site.volume("Pool", bounds, pool);
            if row.damage_per_s > 0.0 {
                let inner =
                    Bounds { half: (bounds.half - SHORE_M).max(Vec3::splat(0.01)), ..bounds };
                site.volume("Hazard", inner, hazard(inner, row.damage_per_s, &mut dangers));
            }
        }
    }
    for thing in reading.all(Meaning::Hurt) {
        let damage_per_s = (thing.number("dmg") * thing.number("_hits_per_s")) as f32;
        for extent in
            merged(thing.shape.boxes.iter().copied()).into_iter().filter(|_| damage_per_s > 0.0)
        {
            let bounds = frame.bounds(extent);
            let node = site.volume("Hazard", bounds, hazard(bounds, damage_per_s, &mut dangers));
            fields::apply(site, node, thing);
        }
    }
    for thing in reading.all(Meaning::Zone) {
        for extent in merged(thing.shape.boxes.iter().copied()) {
            let node = site.volume("Zone", frame.bounds(extent), Zone::default());
            fields::apply(site, node, thing);
        }
    }
    site.world.furnish(Vec::new(), dangers);
    for thing in reading.all(Meaning::Teleporter) {
        add_teleporter(site, thing);
    }
}
