//! Rigid parts, modelled from chamfered boxes and drums in palette colours.

use crate::palette::Swatch;
use fyrox::core::math::TriangleDefinition;
use fyrox::scene::mesh::buffer::{TriangleBuffer, VertexBuffer};
use fyrox::scene::mesh::surface::SurfaceData;
use fyrox::scene::mesh::vertex::StaticVertex;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4, vec3};
use std::f32::consts::TAU;

pub type Point = [f32; 3];

#[derive(Default)]
pub struct Shape {
    vertices: Vec<StaticVertex>,
    triangles: Vec<TriangleDefinition>,
}

impl Shape {
    /// Adds a flat convex face from corners in counter-clockwise order.
    pub fn add_face(&mut self, corners: Vec<(Vec3, [f32; 2])>, tangent: Vec4) {
        let normal =
            (corners[1].0 - corners[0].0).cross(corners[2].0 - corners[0].0).normalize_or_zero();
        let first = self.vertices.len() as u32;
        self.triangles.extend(
            (2..corners.len() as u32)
                .map(|last| TriangleDefinition([first, first + last - 1, first + last])),
        );
        self.vertices.extend(corners.into_iter().map(|(position, coordinates)| StaticVertex {
            position: position.into(),
            tex_coord: coordinates.into(),
            normal: normal.into(),
            tangent: tangent.into(),
        }));
    }

    /// Joins rings of equally many corners, which go up the Y axis, and closes both ends.
    fn loft(&mut self, rings: &[Vec<Vec3>], placement: Affine3A, swatch: Swatch) -> &mut Self {
        let mut add = |corners: Vec<Vec3>| {
            self.face(corners.into_iter().map(|corner| placement.transform_point3(corner)), swatch);
        };
        add(rings[0].iter().rev().copied().collect());
        add(rings[rings.len() - 1].clone());
        for pair in rings.windows(2) {
            for index in 0..pair[0].len() {
                let next = (index + 1) % pair[0].len();
                add(vec![pair[0][index], pair[0][next], pair[1][next], pair[1][index]]);
            }
        }
        self
    }

    /// A chamfered box whose top is `taper` times as wide and deep as its bottom.
    fn chamfered(
        &mut self,
        size: Vec3,
        taper: f32,
        placement: Affine3A,
        swatch: Swatch,
    ) -> &mut Self {
        let chamfer = (size.min_element() * taper.min(1.0) * 0.2).min(0.06);
        let ring = |y: f32, inset: f32| {
            let scale = 1.0 + (taper - 1.0) * (y / size.y + 0.5);
            let (x, z) = (size.x * scale / 2.0 - inset, size.z * scale / 2.0 - inset);
            let cut = chamfer - inset * 0.6;
            let half = [[x - cut, z], [x, z - cut], [x, cut - z], [x - cut, -z]];
            half.into_iter()
                .chain(half.map(|[x, z]| [-x, -z]))
                .map(|[x, z]| vec3(x, y, z))
                .collect()
        };
        let top = size.y / 2.0;
        self.loft(
            &[
                ring(-top, chamfer),
                ring(chamfer - top, 0.0),
                ring(top - chamfer, 0.0),
                ring(top, chamfer),
            ],
            placement,
            swatch,
        )
    }

    pub fn block(&mut self, centre: Point, size: Point, swatch: Swatch) -> &mut Self {
        self.tapered(centre, size, 1.0, swatch)
    }

    pub fn tapered(&mut self, centre: Point, size: Point, taper: f32, swatch: Swatch) -> &mut Self {
        self.chamfered(size.into(), taper, Affine3A::from_translation(centre.into()), swatch)
    }

    /// A box with no chamfer, for lights and markings too small to show one.
    pub fn plate(&mut self, centre: Point, [x, y, z]: Point, swatch: Swatch) -> &mut Self {
        let ring = |y: f32| {
            [[x, z], [x, -z], [-x, -z], [-x, z]].map(|[x, z]| vec3(x, y, z) / 2.0).to_vec()
        };
        self.loft(&[ring(-y), ring(y)], Affine3A::from_translation(centre.into()), swatch)
    }

    /// A chamfered bar between two points.
    pub fn limb(
        &mut self,
        from: Point,
        to: Point,
        [width, depth]: [f32; 2],
        swatch: Swatch,
    ) -> &mut Self {
        let (placement, length) = between(from, to);
        self.chamfered(vec3(width, length, depth), 1.0, placement, swatch)
    }

    /// A round bar between two points, with a radius at each.
    pub fn drum(
        &mut self,
        from: Point,
        to: Point,
        [start, end]: [f32; 2],
        swatch: Swatch,
    ) -> &mut Self {
        let (placement, length) = between(from, to);
        let sides = if start > 0.3 { 16 } else { 10 };
        let ring = |y: f32, radius: f32| {
            let corner = |side: u8| {
                Quat::from_rotation_y(TAU * f32::from(side) / f32::from(sides))
                    * vec3(0.0, y, radius)
            };
            (0..sides).map(corner).collect()
        };
        self.loft(&[ring(-length / 2.0, start), ring(length / 2.0, end)], placement, swatch)
    }

    /// The surface swept by turning a profile of radii and heights round the Y axis. It faces
    /// outwards where the profile rises, and up where it runs inwards. A side is square to +Z.
    pub fn lathe(&mut self, profile: &[[f32; 2]], sides: u8, swatch: Swatch) -> &mut Self {
        let corner = |side: u8, [radius, y]: [f32; 2]| {
            Quat::from_rotation_y(TAU * (f32::from(side) - 0.5) / f32::from(sides))
                * vec3(0.0, y, radius)
        };
        for pair in profile.windows(2) {
            for side in 0..sides {
                let mut corners = vec![corner(side, pair[0])];
                corners.extend((pair[0][0] > 0.0).then(|| corner(side + 1, pair[0])));
                corners.extend((pair[1][0] > 0.0).then(|| corner(side + 1, pair[1])));
                corners.push(corner(side, pair[1]));
                self.face(corners, swatch);
            }
        }
        self
    }

    /// A flat convex face in one colour, from corners in counter-clockwise order.
    pub fn face(&mut self, corners: impl IntoIterator<Item = Vec3>, swatch: Swatch) -> &mut Self {
        let coloured = corners.into_iter().map(|corner| (corner, [swatch.coordinate(), 0.25]));
        self.add_face(coloured.collect(), Vec4::new(1.0, 0.0, 0.0, 1.0));
        self
    }

    /// A painted line with mitred corners, in the plane z = 0 and seen from +Z.
    pub fn stroke(&mut self, line: &[[f32; 2]], weight: f32, swatch: Swatch) -> &mut Self {
        let point = |at: usize| Vec2::from(line[at]);
        let left_of = |at: usize| (point(at + 1) - point(at)).normalize().perp();
        let edges = |at: usize| {
            let (before, after) = (left_of(at.saturating_sub(1)), left_of(at.min(line.len() - 2)));
            let mitre = (before + after) / (1.0 + before.dot(after)) * weight / 2.0;
            [point(at) - mitre, point(at) + mitre].map(|corner| corner.extend(0.0))
        };
        for at in 1..line.len() {
            let ([a, d], [b, c]) = (edges(at - 1), edges(at));
            self.face([a, b, c, d], swatch);
        }
        self
    }

    /// Whatever `model` adds, turned and then moved to `place`.
    pub fn placed(&mut self, place: Point, turn: Quat, model: impl FnOnce(&mut Self)) -> &mut Self {
        let first = self.vertices.len();
        model(self);
        for vertex in &mut self.vertices[first..] {
            vertex.position = (turn * Vec3::from(vertex.position) + Vec3::from(place)).into();
            vertex.normal = (turn * Vec3::from(vertex.normal)).into();
        }
        self
    }

    /// Whatever `model` adds, turned to the left about the vertical and moved to `place`.
    pub fn at(&mut self, place: Point, degrees: f32, model: impl FnOnce(&mut Self)) -> &mut Self {
        self.placed(place, Quat::from_rotation_y(degrees.to_radians()), model)
    }

    /// Whatever `model` adds, with its Y axis laid along +Z.
    pub fn lying(&mut self, place: Point, model: impl FnOnce(&mut Self)) -> &mut Self {
        self.placed(place, Quat::from_rotation_x(TAU / 4.0), model)
    }

    /// Copies of `model`, spread evenly round the Y axis.
    pub fn around(&mut self, copies: u8, model: impl Fn(&mut Self)) -> &mut Self {
        for copy in 0..copies {
            self.at([0.0; 3], 360.0 * f32::from(copy) / f32::from(copies), &model);
        }
        self
    }

    pub fn into_surface(self) -> SurfaceData {
        let vertices = VertexBuffer::new(self.vertices.len(), self.vertices)
            .expect("the vertex type gives its own layout");
        SurfaceData::new(vertices, TriangleBuffer::new(self.triangles))
    }
}

/// The placement that lays the Y axis from one point to another, and their distance.
fn between(from: Point, to: Point) -> (Affine3A, f32) {
    let (from, to) = (Vec3::from(from), Vec3::from(to));
    let rotation = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
    (Affine3A::from_rotation_translation(rotation, (from + to) / 2.0), from.distance(to))
}
