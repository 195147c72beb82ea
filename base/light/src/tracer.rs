//! Casts rays at a level's triangles, four boxes or four triangles at a time.
//!
//! The rules' own world will not do: it holds what is solid and not what is drawn, and it does not
//! tell which surface a ray met.

use crate::level::{Face, Level};
use glam::{Vec3, Vec4};

const WIDTH: usize = 4;
const BINS: usize = 12;
/// A child with this bit is a packet of triangles, and any other is a node.
const PACKET: u32 = 1 << 31;
/// Below this depth, faces are simply halved, which bounds the stack that a ray needs.
const DEEPEST: usize = 20;
const STACK: usize = 128;
/// Triangles are widened by this share, so that no ray slips between two.
const OVERLAP: f32 = 1e-4;
/// Further than any level reaches, in metres.
pub const FAR: f32 = 1e4;

type Wide = [Vec4; 3];
type Bounds = (Vec3, Vec3);
const EMPTY: Bounds = (Vec3::MAX, Vec3::MIN);

#[derive(Clone, Copy)]
pub struct Hit {
    pub distance: f32,
    pub normal: Vec3,
    pub surface: u32,
}

struct Node {
    sides: [Wide; 2],
    children: [u32; WIDTH],
    /// A bit for each lane that is in use.
    lanes: u32,
}

#[derive(Default)]
struct Packet {
    corner: Wide,
    edges: [Wide; 2],
    normals: [Vec3; WIDTH],
    surfaces: [u32; WIDTH],
}

pub struct Tracer<'a> {
    pub level: &'a Level,
    /// The root is the last.
    nodes: Vec<Node>,
    packets: Vec<Packet>,
    bounds: Bounds,
}

fn union(one: Bounds, other: Bounds) -> Bounds {
    (one.0.min(other.0), one.1.max(other.1))
}

fn bounds_of(face: &Face) -> Bounds {
    let [a, b, c] = face.corners;
    (a.min(b).min(c), a.max(b).max(c))
}

fn normal_of(face: &Face) -> Option<Vec3> {
    let [a, b, c] = face.corners;
    (b - a).cross(c - a).try_normalize()
}

/// Parts the faces in two where the areas of the two boxes make rays cheapest.
fn split(faces: &mut [Face], depth: usize) -> [&mut [Face]; 2] {
    let centre = |face: &Face| bounds_of(face).0.midpoint(bounds_of(face).1);
    let (low, high) = faces.iter().map(|face| (centre(face), centre(face))).fold(EMPTY, union);
    let pace = BINS as f32 / (high - low).max(Vec3::splat(1e-6));
    let bin =
        |face: &Face, axis: usize| (((centre(face) - low) * pace)[axis] as usize).min(BINS - 1);
    let mut best = (f32::MAX, 0, 0, faces.len() / 2);
    for axis in (0..3).filter(|_| depth < DEEPEST) {
        let mut bins = [(EMPTY, 0); BINS];
        for face in faces.iter() {
            let (bounds, count) = &mut bins[bin(face, axis)];
            *bounds = union(*bounds, bounds_of(face));
            *count += 1;
        }
        let cost = |bins: &[(Bounds, usize)]| {
            let (low, high) = bins.iter().map(|bin| bin.0).fold(EMPTY, union);
            let (size, count) = (high - low, bins.iter().map(|bin| bin.1).sum::<usize>());
            let area = size.x * size.y + size.y * size.z + size.z * size.x;
            (count > 0).then(|| (area * count.div_ceil(WIDTH) as f32, count))
        };
        for cut in 1..BINS {
            if let (Some(left), Some(right)) = (cost(&bins[..cut]), cost(&bins[cut..]))
                && left.0 + right.0 < best.0
            {
                best = (left.0 + right.0, axis, cut, left.1);
            }
        }
    }
    let (_, axis, cut, count) = best;
    faces.sort_by_key(|face| bin(face, axis) >= cut);
    faces.split_at_mut(count).into()
}

fn set_lane(wide: &mut Wide, lane: usize, vector: Vec3) {
    for (axis, lanes) in wide.iter_mut().enumerate() {
        lanes[lane] = vector[axis];
    }
}

fn cross([x, y, z]: Wide, [u, v, w]: Wide) -> Wide {
    [y * w - z * v, z * u - x * w, x * v - y * u]
}

fn dot([x, y, z]: Wide, [u, v, w]: Wide) -> Vec4 {
    x * u + y * v + z * w
}

fn lanes_in(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % WIDTH)?;
        bits &= bits - 1;
        Some(lane)
    })
}

impl<'a> Tracer<'a> {
    /// Leaves out the faces that have no area, no surface, or a corner that is not near the level.
    pub fn new(level: &'a Level) -> Self {
        let is_sound = |face: &&Face| {
            (face.surface as usize) < level.surfaces.len()
                && face.corners.iter().all(|corner| corner.abs().cmplt(Vec3::splat(FAR)).all())
                && normal_of(face).is_some()
        };
        let mut faces: Vec<_> = level.faces.iter().filter(is_sound).copied().collect();
        let bounds = faces.iter().map(bounds_of).fold(EMPTY, union);
        let mut tracer = Self { level, nodes: Vec::new(), packets: Vec::new(), bounds };
        tracer.add_node(&mut faces, 0);
        tracer
    }

    /// The lowest and the highest corner, if there is any face.
    pub fn bounds(&self) -> Option<Bounds> {
        (self.bounds != EMPTY).then_some(self.bounds)
    }

    fn add_node(&mut self, faces: &mut [Face], depth: usize) -> u32 {
        let mut parts = vec![faces];
        while parts.len() < WIDTH
            && let Some(largest) = (0..parts.len()).max_by_key(|&part| parts[part].len())
            && parts[largest].len() > WIDTH
        {
            let halves = split(parts.swap_remove(largest), depth);
            parts.extend(halves);
        }
        let mut node = Node { sides: Default::default(), children: [0; WIDTH], lanes: 0 };
        for (lane, part) in parts.into_iter().filter(|part| !part.is_empty()).enumerate() {
            let (low, high) = part.iter().map(bounds_of).fold(EMPTY, union);
            set_lane(&mut node.sides[0], lane, low - 1e-3);
            set_lane(&mut node.sides[1], lane, high + 1e-3);
            node.lanes |= 1 << lane;
            node.children[lane] = match part.len() > WIDTH {
                true => self.add_node(part, depth + 1),
                false => self.add_packet(part),
            };
        }
        self.nodes.push(node);
        self.nodes.len() as u32 - 1
    }

    fn add_packet(&mut self, faces: &[Face]) -> u32 {
        let mut packet = Packet::default();
        for (lane, face) in faces.iter().enumerate() {
            let [a, b, c] = face.corners;
            set_lane(&mut packet.corner, lane, a);
            set_lane(&mut packet.edges[0], lane, b - a);
            set_lane(&mut packet.edges[1], lane, c - a);
            packet.normals[lane] = normal_of(face).unwrap_or(Vec3::Y);
            packet.surfaces[lane] = face.surface;
        }
        self.packets.push(packet);
        (self.packets.len() as u32 - 1) | PACKET
    }

    /// Finds the nearest face within `reach`, or with `ANY` the first that it comes upon.
    fn trace<const ANY: bool>(&self, from: Vec3, way: Vec3, mut reach: f32) -> Option<Hit> {
        // The reciprocal is kept finite, since a ray along a side would multiply infinity by zero.
        let pace = way.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30));
        let [from, way, pace] = [from, way, pace].map(|vector| vector.to_array().map(Vec4::splat));
        let mut stack = [(0_u32, 0.0_f32); STACK];
        stack[0].0 = self.nodes.len() as u32 - 1;
        let (mut pending, mut nearest) = (1, None);
        while pending > 0 {
            pending -= 1;
            let (child, entry) = stack[pending];
            if entry > reach {
                continue;
            }
            if child & PACKET == 0 {
                let node = &self.nodes[child as usize];
                let (mut entry, mut exit) = (Vec4::ZERO, Vec4::splat(reach));
                for axis in 0..3 {
                    let low = (node.sides[0][axis] - from[axis]) * pace[axis];
                    let high = (node.sides[1][axis] - from[axis]) * pace[axis];
                    entry = entry.max(low.min(high));
                    exit = exit.min(low.max(high));
                }
                let (first, entries) = (pending, entry.to_array());
                for lane in lanes_in(entry.cmple(exit).bitmask() & node.lanes) {
                    // The nearest child ends up on top.
                    let mut at = pending;
                    while !ANY && at > first && stack[at - 1].1 < entries[lane] {
                        stack[at] = stack[at - 1];
                        at -= 1;
                    }
                    stack[at] = (node.children[lane], entries[lane]);
                    pending += 1;
                }
                continue;
            }
            // Möller and Trumbore's test.
            let packet = &self.packets[(child & !PACKET) as usize];
            let offset = [0, 1, 2].map(|axis| from[axis] - packet.corner[axis]);
            let (p, q) = (cross(way, packet.edges[1]), cross(offset, packet.edges[0]));
            let (size, depth) = (dot(packet.edges[0], p), dot(packet.edges[1], q));
            let (u, v, slack) = (dot(offset, p), dot(way, q), size * OVERLAP);
            let is_within = u.cmpge(-slack) & v.cmpge(-slack) & (u + v).cmple(size + slack);
            let is_ahead = size.cmpgt(Vec4::ZERO) & depth.cmpge(Vec4::ZERO);
            for lane in lanes_in((is_within & is_ahead).bitmask()) {
                let distance = depth[lane] / size[lane];
                if distance < reach {
                    reach = distance;
                    let (normal, surface) = (packet.normals[lane], packet.surfaces[lane]);
                    nearest = Some(Hit { distance, normal, surface });
                }
            }
            if ANY && nearest.is_some() {
                break;
            }
        }
        nearest
    }

    /// The nearest face within `reach` along the unit vector `way`, unless that is the sky.
    pub fn cast(&self, from: Vec3, way: Vec3, reach: f32) -> Option<Hit> {
        let hit = self.trace::<false>(from, way, reach);
        hit.filter(|hit| !self.level.surfaces[hit.surface as usize].is_sky)
    }

    pub fn sees_sky(&self, from: Vec3, way: Vec3) -> bool {
        self.cast(from, way, FAR).is_none()
    }

    pub fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let (way, length) = (to - from).normalize_and_length();
        length == 0.0 || self.trace::<true>(from, way, length).is_none()
    }

    /// Goes from `from` towards `to`, and stops `gap` short of any face.
    pub fn slide(&self, from: Vec3, to: Vec3, gap: f32) -> Vec3 {
        let (way, length) = (to - from).normalize_and_length();
        let hit = (length > 0.0).then(|| self.trace::<false>(from, way, length + gap)).flatten();
        hit.map_or(to, |hit| from + way * (hit.distance - gap).max(0.0))
    }
}
