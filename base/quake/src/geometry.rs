//! Planes, boxes and convex outlines.

use glam::DVec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};

/// A point within this many units of a plane lies on it.
pub(crate) const ON_PLANE: f64 = 0.01;
/// No brush reaches further from the origin.
pub(crate) const WORLD_REACH: f64 = 131_072.0;

/// The corners of a convex polygon, counter-clockwise as seen from its front.
pub(crate) type Outline = Vec<DVec3>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plane {
    pub normal: DVec3,
    pub offset: f64,
}

/// Where an outline lies in relation to a plane.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Front,
    Back,
    On,
    Both,
}

impl Plane {
    /// A map lists a face's points clockwise as seen from outside.
    pub fn through([a, b, c]: [DVec3; 3]) -> Option<Self> {
        let normal = (a - b).cross(c - b).try_normalize()?;
        Some(Self { normal, offset: normal.dot(b) })
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    pub fn side_of(&self, outline: &[DVec3]) -> Side {
        let (mut is_in_front, mut is_behind) = (false, false);
        for &corner in outline {
            let height = self.height_of(corner);
            is_in_front |= height > ON_PLANE;
            is_behind |= height < -ON_PLANE;
        }
        match (is_in_front, is_behind) {
            (true, true) => Side::Both,
            (true, false) => Side::Front,
            (false, true) => Side::Back,
            (false, false) => Side::On,
        }
    }

    /// The parts in front and behind, of an outline that lies on both sides.
    pub fn split(&self, outline: &[DVec3]) -> [Outline; 2] {
        let [mut front, mut back] = [(); 2].map(|()| Vec::with_capacity(outline.len() + 1));
        for (from, to) in edges(outline) {
            let (here, there) = (self.height_of(from), self.height_of(to));
            if here >= -ON_PLANE {
                front.push(from);
            }
            if here <= ON_PLANE {
                back.push(from);
            }
            if here.abs() > ON_PLANE && there.abs() > ON_PLANE && here * there < 0.0 {
                let crossing = from + (to - from) * (here / (here - there));
                front.push(crossing);
                back.push(crossing);
            }
        }
        [front, back]
    }

    /// The part of this plane that is behind all of `bounds`. It may be empty.
    pub fn section(&self, bounds: impl IntoIterator<Item = Plane>) -> Outline {
        let (u, v) = self.normal.any_orthonormal_pair();
        let (u, v) = (u * 4.0 * WORLD_REACH, v * 4.0 * WORLD_REACH);
        let centre = self.normal * self.offset;
        let mut outline = vec![centre - u - v, centre + u - v, centre + u + v, centre - u + v];
        for bound in bounds {
            match bound.side_of(&outline) {
                Side::Front => return Vec::new(),
                Side::Both => [_, outline] = bound.split(&outline),
                Side::Back | Side::On => {}
            }
        }
        outline
    }
}

pub(crate) fn edges(outline: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

pub(crate) fn area_of(outline: &[DVec3]) -> f64 {
    let doubled = edges(outline).map(|(from, to)| (from - outline[0]).cross(to - outline[0]));
    doubled.sum::<DVec3>().length() / 2.0
}

/// Whether an outline is so thin that only rounding can have made it.
pub(crate) fn is_sliver(outline: &[DVec3]) -> bool {
    is_narrower(outline, 2.0 * ON_PLANE)
}

/// Whether an outline is a strip of less than about this `width`.
pub(crate) fn is_narrower(outline: &[DVec3], width: f64) -> bool {
    let perimeter: f64 = edges(outline).map(|(from, to)| from.distance(to)).sum();
    outline.len() < 3 || area_of(outline) <= perimeter * width / 2.0
}

/// The smallest convex outline round some points of a plane.
pub(crate) fn wrap(points: impl Iterator<Item = DVec3>, normal: DVec3) -> Outline {
    let (u, v) = normal.any_orthonormal_pair();
    // No edge is likely to lie across this direction, so rounding cannot disturb the order.
    let along = u * 0.8137 + v * 0.5813;
    let mut points: Vec<_> = points.collect();
    points.sort_by(|a, b| a.dot(along).total_cmp(&b.dot(along)));
    points.dedup_by(|a, b| a.distance(*b) < ON_PLANE);
    let mut outline = Vec::new();
    for _ in 0..2 {
        let mut chain: Outline = Vec::new();
        for &next in &points {
            while let [.., before, last] = chain[..]
                && (last - before).cross(next - before).dot(normal) <= 1e-4 * before.distance(next)
            {
                chain.pop();
            }
            chain.push(next);
        }
        chain.pop();
        outline.extend(chain);
        points.reverse();
    }
    outline
}

/// An upright box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    /// The corner with the least coordinates.
    pub low: DVec3,
    /// The opposite corner.
    pub high: DVec3,
}

impl Extent {
    /// The smallest box round some points, if there are any.
    pub fn of(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { low: point, high: point });
        boxes.reduce(Self::with)
    }

    /// The smallest box round both.
    pub fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The middle of the box.
    pub fn centre(&self) -> DVec3 {
        self.low.midpoint(self.high)
    }

    /// Its length along each axis.
    pub fn size(&self) -> DVec3 {
        self.high - self.low
    }

    /// The box with each side moved outwards by `margin`.
    pub fn grown(self, margin: DVec3) -> Self {
        Self { low: self.low - margin, high: self.high + margin }
    }

    /// Whether the two boxes overlap or touch.
    pub fn touches(&self, other: &Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    pub(crate) fn planes(self) -> impl Iterator<Item = Plane> {
        DVec3::AXES.into_iter().flat_map(move |normal| {
            let [low, high] =
                [self.low, self.high].map(|at| Plane { normal, offset: normal.dot(at) });
            [low.flipped(), high]
        })
    }
}

/// Finds which of many boxes are near a place.
pub(crate) struct Index(Bvh);

fn padded(extent: Extent) -> Aabb {
    Aabb::new(extent.low.as_vec3() - 0.1, extent.high.as_vec3() + 0.1)
}

impl Index {
    pub fn of(extents: impl Iterator<Item = Extent>) -> Self {
        Self(Bvh::from_leaves(BvhBuildStrategy::Binned, &extents.map(padded).collect::<Vec<_>>()))
    }

    /// The indices of the boxes that touch `extent`, in order.
    pub fn near(&self, extent: Extent) -> Vec<usize> {
        let mut found: Vec<_> =
            self.0.intersect_aabb(&padded(extent)).map(|index| index as usize).collect();
        found.sort_unstable();
        found
    }
}
