//! One convex patch of floor.

use super::gate::Gate;
use glam::Vec3;
use ringer_rules::collision::Triangle;
use ringer_rules::{Random, flat};
use serde::{Deserialize, Serialize};

/// Half the side of a stone, in metres.
const STONE_M: f32 = 0.05;

/// Twice the area of a triangle seen from above: positive if `point` is left of the line `a` to `b`.
pub(super) fn turn(a: Vec3, b: Vec3, point: Vec3) -> f32 {
    (b.z - a.z) * (point.x - a.x) - (b.x - a.x) * (point.z - a.z)
}

/// The point from `a` to `b` that is nearest to `point`, seen from above.
pub(super) fn nearest_on_edge(a: Vec3, b: Vec3, point: Vec3) -> Vec3 {
    let along = flat(b - a);
    a.lerp(b, ((point - a).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0))
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Polygon {
    /// The inside is left of each edge.
    pub corners: Vec<Vec3>,
    /// The polygon beyond the edge that starts at each corner.
    pub neighbours: Vec<Option<usize>>,
    /// The height of the floor, which the corners alone can miss by metres at the foot of a stair.
    pub surface: Vec<Triangle>,
    /// Indices of the crossings that lead out.
    pub exits: Vec<usize>,
    /// Shared by the polygons that are joined on foot, with no gate between them.
    pub island: usize,
    pub gate: Option<Gate>,
    /// A body here swims.
    pub is_wet: bool,
    /// It only marks a point on a trail, or in a teleporter.
    pub is_stone: bool,
    /// The teleporter that this stone is in.
    pub portal: Option<usize>,
}

impl Polygon {
    pub fn stone(point: Vec3) -> Self {
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)];
        let [a, b, c, d] = corners.map(|(x, z)| point + Vec3::new(x, 0.0, z) * STONE_M);
        Self {
            corners: vec![a, b, c, d],
            neighbours: vec![None; 4],
            surface: vec![[a, b, c]],
            is_stone: true,
            ..Self::default()
        }
    }

    /// Whether it is open floor that is always there.
    pub fn is_plain(&self) -> bool {
        self.gate.is_none() && !self.is_stone
    }

    /// The floor that is nearest to `point`, seen from above.
    pub fn nearest_to(&self, point: Vec3) -> Vec3 {
        self.on_floor(if self.covers(point) { point } else { self.nearest_on_outline(point) })
    }

    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let following = self.corners.iter().skip(1).chain(self.corners.first());
        self.corners.iter().copied().zip(following.copied())
    }

    pub fn area(&self) -> f32 {
        self.edges().map(|(a, b)| turn(a, b, self.corners[0])).sum::<f32>() / 2.0
    }

    pub fn centre(&self) -> Vec3 {
        self.on_floor(self.corners.iter().sum::<Vec3>() / self.corners.len() as f32)
    }

    pub fn covers(&self, point: Vec3) -> bool {
        self.edges().all(|(a, b)| turn(a, b, point) >= -1e-4)
    }

    /// The point of the outline that is nearest to `point`, seen from above.
    pub fn nearest_on_outline(&self, point: Vec3) -> Vec3 {
        let gap = |near: &Vec3| flat(*near - point).length_squared();
        let nearest = self.edges().map(|(a, b)| nearest_on_edge(a, b, point));
        nearest.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(point)
    }

    /// `point`, raised or lowered to the floor.
    pub fn on_floor(&self, point: Vec3) -> Vec3 {
        let mut best = (f32::MIN, point.y);
        for &[a, b, c] in &self.surface {
            let whole = turn(a, b, c);
            if whole.abs() < 1e-4 {
                continue;
            }
            let weights =
                Vec3::new(turn(b, c, point), turn(c, a, point), turn(a, b, point)) / whole;
            if weights.min_element() > best.0 {
                let inside = weights.max(Vec3::ZERO);
                let height = inside.dot(Vec3::new(a.y, b.y, c.y)) / inside.element_sum();
                best = (weights.min_element(), height);
            }
        }
        point.with_y(best.1)
    }

    pub fn random_point(&self, random: &mut Random) -> Vec3 {
        let apex = self.corners[0];
        let mut left = random.unit() * self.area() * 2.0;
        let slice = self.edges().find(|&(a, b)| {
            left -= turn(a, b, apex);
            left < 0.0
        });
        let (a, b) = slice.unwrap_or((apex, apex));
        self.on_floor(apex.lerp(a.lerp(b, random.unit()), random.unit().sqrt()))
    }
}
