//! A match from above, with +Z at the top. It shows everyone, whatever the learners know.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ringer_bots::language::Gear;
use ringer_game::simulation::Simulation;
use ringer_rules::{Faction, NetId};

/// The pixels along each side.
pub const SIZE: usize = 512;
const MARGIN_M: f32 = 2.0;

const VOID: Vec3 = Vec3::new(24.0, 27.0, 32.0);
const SOLID: Vec3 = Vec3::new(74.0, 81.0, 92.0);
const LOW_FLOOR: Vec3 = Vec3::new(150.0, 156.0, 162.0);
const HIGH_FLOOR: Vec3 = Vec3::new(240.0, 237.0, 228.0);
const LEARNER: Vec3 = Vec3::new(0.0, 114.0, 230.0);
const FRIEND: Vec3 = Vec3::new(110.0, 205.0, 250.0);
const ENEMY: Vec3 = Vec3::new(235.0, 90.0, 0.0);
const GUARD: Vec3 = Vec3::new(190.0, 40.0, 60.0);
const SHOT: Vec3 = Vec3::new(255.0, 225.0, 40.0);
const HEALTH: Vec3 = Vec3::new(0.0, 170.0, 100.0);
const ITEM: Vec3 = Vec3::new(150.0, 70.0, 200.0);

#[derive(Clone)]
pub struct Picture {
    pixels: Vec<Vec3>,
    centre: Vec2,
    pixels_per_m: f32,
}

impl Picture {
    /// The solids in dark grey, and the floor lighter the higher it is.
    pub fn of_arena(simulation: &Simulation) -> Self {
        let situation = simulation.authority().situation();
        let (low, high) = situation.navmesh.extent();
        let pixels_per_m = SIZE as f32 / ((high - low).xz().max_element() + 2.0 * MARGIN_M);
        let centre = low.midpoint(high).xz();
        let mut picture = Self { pixels: vec![VOID; SIZE * SIZE], centre, pixels_per_m };
        for triangle in situation.world.triangles() {
            picture.polygon(triangle, SOLID);
        }
        let mut patches: Vec<_> = situation.navmesh.patches().collect();
        patches.sort_by(|a, b| a.1.y.total_cmp(&b.1.y));
        for (corners, middle, _) in patches {
            let share = (middle.y - low.y) / (high.y - low.y).max(4.0);
            picture.polygon(corners, LOW_FLOOR.lerp(HIGH_FLOOR, share.sqrt()));
        }
        picture
    }

    /// The red, green and blue bytes of this picture with the match drawn on it.
    pub fn with_match(&self, simulation: &Simulation, learners: &[NetId]) -> Vec<u8> {
        let (mut picture, seen) = (self.clone(), &simulation.authority().last_tick);
        let radius = (simulation.authority().rules().movement.radius * self.pixels_per_m).max(5.0);
        for pickup in seen.pickups.iter().filter(|pickup| pickup.stocked) {
            let colour = if pickup.gear == Gear::Health { HEALTH } else { ITEM };
            picture.stroke(pickup.place, pickup.place, 3.5, colour);
        }
        let own = learners.first().copied();
        for marker in seen.landmarks.iter().filter(|it| it.only_for.is_none() || it.only_for == own)
        {
            picture.stroke(marker.place, marker.place, radius + 2.0, SHOT);
            picture.stroke(marker.place, marker.place, radius - 1.0, VOID);
        }
        for bullet in &seen.bullets {
            picture.stroke(bullet.from, bullet.to, 0.8, SHOT);
        }
        for missile in &seen.missiles {
            picture.stroke(missile.place, missile.place, 2.5, SHOT);
        }
        for figure in &seen.figures {
            let is_friend = |id| {
                Some(id) == own
                    || figure
                        .faction
                        .is_allied(own.map_or(Faction::Alone, |own| seen.faction_of(own)))
            };
            let colour = match figure.faction {
                Faction::Guards => GUARD,
                _ if !is_friend(figure.id) => ENEMY,
                _ if learners.contains(&figure.id) => LEARNER,
                _ => FRIEND,
            };
            let feet = figure.pose.feet;
            let nose = feet + figure.pose.aim.forward() * radius * 2.4 / self.pixels_per_m;
            picture.stroke(feet, nose, 1.3, VOID);
            picture.stroke(feet, feet, radius + 1.2, VOID);
            picture.stroke(feet, feet, radius, colour);
        }
        picture.pixels.iter().flat_map(|pixel| pixel.to_array().map(|part| part as u8)).collect()
    }

    fn on_page(&self, place: Vec3) -> Vec2 {
        (self.centre - place.xz()) * self.pixels_per_m + SIZE as f32 / 2.0
    }

    /// Blends `colour` into each pixel between two corners, by the share that `cover` gives it.
    fn paint(&mut self, low: Vec2, high: Vec2, colour: Vec3, cover: impl Fn(Vec2) -> f32) {
        let span = |low: f32, high: f32| low as usize..(high.ceil() as usize).min(SIZE);
        for row in span(low.y, high.y) {
            for column in span(low.x, high.x) {
                let share = cover(Vec2::new(column as f32, row as f32) + 0.5).clamp(0.0, 1.0);
                let pixel = &mut self.pixels[row * SIZE + column];
                *pixel = pixel.lerp(colour, share);
            }
        }
    }

    /// Fills a convex polygon.
    fn polygon(&mut self, corners: &[Vec3], colour: Vec3) {
        let corners: Vec<_> = corners.iter().map(|&corner| self.on_page(corner)).collect();
        let low = corners.iter().copied().fold(Vec2::MAX, Vec2::min);
        let high = corners.iter().copied().fold(Vec2::MIN, Vec2::max);
        self.paint(low, high, colour, |point| {
            let edges = corners.iter().zip(corners.iter().cycle().skip(1));
            let sides = edges.map(|(&from, &to)| (to - from).perp_dot(point - from));
            f32::from(
                sides.clone().all(|side| side >= 0.0) != sides.clone().all(|side| side <= 0.0),
            )
        });
    }

    /// Draws a line with round ends, which is a disc if it has no length. The radius is in pixels.
    fn stroke(&mut self, from: Vec3, to: Vec3, radius: f32, colour: Vec3) {
        let (from, to) = (self.on_page(from), self.on_page(to));
        let (way, length) = ((to - from).normalize_or_zero(), from.distance(to));
        self.paint(from.min(to) - radius - 1.0, from.max(to) + radius + 1.0, colour, |point| {
            let nearest = from + way * (point - from).dot(way).max(0.0).min(length);
            radius + 0.5 - point.distance(nearest)
        });
    }
}
