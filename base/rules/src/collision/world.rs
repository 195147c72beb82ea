//! All the solid pieces of an arena, and the questions that the rules ask of them.

mod mover;
mod moving;
mod nearby;
mod shoving;
mod sight;

pub use mover::{Closing, Mover, MoverKind};
pub use moving::{Fittings, MAX_MOVERS};
pub(crate) use nearby::Nearby;
pub use shoving::Shove;
pub use sight::Cover;

use super::columns::Columns;
use super::convex::{self, Hit, Planes, SKIN};
use super::tree::Tree;
use super::{Bounds, Danger, Hull, Pad, Triangle};
use glam::{Affine3A, DMat3, DVec3, Vec3, Vec3A};
use moving::Moving;
use parry3d::bounding_volume::Aabb;
use sight::Occluders;
use std::any::Any;
use std::sync::Arc;

/// A mesh with more triangles is not tested for convexity, which takes quadratic time.
const MAX_CONVEX_TRIANGLES: usize = 256;

/// Collects the solids of an arena, and then builds a [`World`].
#[derive(Debug, Default)]
pub struct WorldBuilder {
    pieces: Vec<Vec<Planes>>,
    extents: Vec<Aabb>,
    clips: Vec<usize>,
    triangles: Vec<Triangle>,
}

impl WorldBuilder {
    /// Adds a mesh, moved by `placement`. A closed convex mesh becomes one filled solid, and any
    /// other becomes a shell of thin triangles.
    pub fn add_mesh(&mut self, mesh: impl IntoIterator<Item = Triangle>, placement: Affine3A) {
        let mirrored = placement.matrix3.determinant() < 0.0;
        let triangles: Vec<Triangle> = mesh
            .into_iter()
            .map(|[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] })
            .map(|corners| corners.map(|corner| placement.transform_point3(corner)))
            .filter(|triangle| convex::normal_of(triangle) != Vec3::ZERO)
            .collect();
        if is_convex_solid(&triangles) {
            self.add_piece(&triangles);
        } else {
            for triangle in triangles.chunks(1) {
                self.add_piece(triangle);
            }
        }
        self.triangles.extend(triangles);
    }

    /// Adds a hull, moved by `placement`.
    pub fn add_hull(&mut self, hull: &Hull, placement: Affine3A) {
        let (first, faces) = (self.pieces.len(), hull.triangles(placement));
        let triangles: Vec<_> = faces.iter().map(|(triangle, _)| *triangle).collect();
        let size = if triangles.len() <= MAX_CONVEX_TRIANGLES { MAX_CONVEX_TRIANGLES } else { 1 };
        triangles.chunks(size).for_each(|piece| self.add_piece(piece));
        self.clips.extend((first..self.pieces.len()).filter(|_| hull.is_clip));
        self.triangles.extend(faces.into_iter().filter(|face| face.1).map(|face| face.0));
    }

    /// Adds the cube from -0.5 to 0.5, moved, turned and scaled by `placement`.
    pub fn add_cube(&mut self, placement: Affine3A) {
        let faces = [Vec3::X, Vec3::Y, Vec3::Z].into_iter().flat_map(|axis| [axis, -axis]);
        let triangles = faces.flat_map(|normal| {
            let u = Vec3::new(normal.y, normal.z, normal.x);
            let v = normal.cross(u);
            let [a, b, c, d] = [-u - v, u - v, u + v, v - u].map(|corner| (normal + corner) / 2.0);
            [[a, b, c], [a, c, d]]
        });
        self.add_mesh(triangles, placement);
    }

    /// Adds the upright box between two corners.
    pub fn add_box(&mut self, min: Vec3, max: Vec3) {
        self.add_cube(
            Affine3A::from_translation((min + max) / 2.0) * Affine3A::from_scale(max - min),
        );
    }

    fn add_piece(&mut self, triangles: &[Triangle]) {
        self.pieces.push(convex::planes_around(triangles));
        let Aabb { mins, maxs } = Aabb::from_points(triangles.as_flattened().iter().copied());
        self.extents.push(Aabb::new(mins - SKIN, maxs + SKIN));
    }

    /// Builds the world. It has no jump pads or hazards until they are set.
    pub fn build(self) -> World {
        let tree = Tree::over(&self.extents);
        let extents: Arc<[_]> =
            self.extents.iter().map(|it| [it.mins, it.maxs].map(Vec3A::from)).collect();
        World {
            columns: Arc::new(Columns::over(&extents, &tree)),
            tree: Arc::new(tree),
            occluders: Arc::new(Occluders::for_pieces(self.pieces.len())),
            pieces: self.pieces.into(),
            extents,
            clips: self.clips.into(),
            triangles: self.triangles.into(),
            ..World::default()
        }
    }
}

/// Whether the triangles enclose a volume.
///
/// The test uses the divergence theorem, which holds however the faces are cut into triangles. The
/// area vectors of a closed surface cancel out, and they give the same volume along every axis. The
/// second condition is needed because the area vectors of an open tube cancel out too.
fn is_closed(triangles: &[Triangle]) -> bool {
    let origin = triangles[0][0].as_dvec3();
    let (mut sum, mut volumes, mut total, mut reach) = (DVec3::ZERO, DMat3::ZERO, 0.0, 0.0_f64);
    for triangle in triangles {
        let [a, b, c] = triangle.map(|corner| corner.as_dvec3() - origin);
        let (area, centre) = ((b - a).cross(c - a), (a + b + c) / 3.0);
        volumes += DMat3::from_cols(centre * area.x, centre * area.y, centre * area.z);
        sum += area;
        total += area.length();
        reach = reach.max(centre.length());
    }
    let volume = (volumes.x_axis.x + volumes.y_axis.y + volumes.z_axis.z) / 3.0;
    let slack = 0.01 * volume.abs() + 1e-5 * total * reach;
    sum.length() < 1e-4 * total && volumes.abs_diff_eq(DMat3::IDENTITY * volume, slack)
}

fn is_convex_solid(triangles: &[Triangle]) -> bool {
    if !(4..=MAX_CONVEX_TRIANGLES).contains(&triangles.len()) {
        return false;
    }
    is_closed(triangles)
        && triangles.iter().all(|triangle| {
            let normal = convex::normal_of(triangle);
            triangles.as_flattened().iter().all(|&point| (point - triangle[0]).dot(normal) < 1e-3)
        })
}

/// An arena as the rules see it: its solids, jump pads, hazards and [`Fittings`], and whatever a
/// mode has attached. Its movers stand where they are at one moment, and stop what fixed solids
/// stop. A copy is cheap, and has movers of its own.
#[derive(Clone, Debug, Default)]
pub struct World {
    pieces: Arc<[Vec<Planes>]>,
    /// The low and the high corner of each piece.
    extents: Arc<[[Vec3A; 2]]>,
    /// The indices of the pieces that stop no line, in order.
    clips: Arc<[usize]>,
    tree: Arc<Tree>,
    columns: Arc<Columns>,
    occluders: Arc<Occluders>,
    triangles: Arc<[Triangle]>,
    moving: Moving,
    pads: Vec<Pad>,
    dangers: Vec<Danger>,
    /// The box around each of them.
    danger_extents: Vec<Bounds>,
    /// What a mode has added with [`World::attach`].
    attachments: Vec<Arc<dyn Any + Send + Sync>>,
}

impl World {
    /// Sets the jump pads and hazards. Any whose numbers are NaN or infinite are left out.
    pub fn furnish(&mut self, pads: Vec<Pad>, dangers: Vec<Danger>) {
        self.pads = pads;
        self.dangers = dangers;
        self.pads.retain(|pad| pad.velocity.is_finite() && pad.centre.is_finite());
        self.dangers.retain(|danger| danger.damage_per_s > 0.0 && danger.placement.is_finite());
        self.danger_extents = self.dangers.iter().map(Danger::extent).collect();
    }

    /// Adds something of a mode's own that never changes, such as the wind that its pawns feel.
    pub fn attach(&mut self, part: impl Any + Send + Sync) {
        self.attachments.push(Arc::new(part));
    }

    /// The first value of this type that was added with [`World::attach`].
    pub fn attached<T: Any>(&self) -> Option<&T> {
        self.attachments.iter().find_map(|part| part.downcast_ref())
    }

    /// All the jump pads.
    pub fn pads(&self) -> &[Pad] {
        &self.pads
    }

    /// The jump pad on which a body with these `feet` stands.
    #[inline]
    pub fn pad_under(&self, feet: Vec3) -> Option<&Pad> {
        self.pads.iter().find(|pad| pad.holds(feet))
    }

    /// All the hazards.
    pub fn dangers(&self) -> &[Danger] {
        &self.dangers
    }

    /// The health that `body` loses each second to the worst hazard that it touches.
    #[inline]
    pub fn damage_rate(&self, body: Bounds) -> f32 {
        let near = self.danger_extents.iter().zip(&self.dangers).filter(|it| it.0.overlaps(&body));
        let touching = near.filter(|(_, danger)| danger.touches(body));
        touching.map(|(_, danger)| danger.damage_per_s).fold(0.0, f32::max)
    }

    /// The fixed surfaces as they were added, for baking a navmesh.
    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// Where `mover` is first stopped on its way along `motion`.
    pub fn sweep(&self, mover: Bounds, motion: Vec3) -> Option<Hit> {
        Nearby::unknown(self).sweep(mover, motion)
    }

    fn sweep_fixed(&self, mover: Bounds, motion: Vec3) -> Option<Hit> {
        Nearby::unknown(self).sweep_fixed(mover, motion)
    }

    /// Whether `bounds` overlaps no solid.
    pub fn fits(&self, bounds: Bounds) -> bool {
        let mut fits = true;
        self.for_pieces_in(bounds, |planes| fits &= convex::gap(planes, bounds) >= 0.0);
        fits && !self.moving.overlaps(bounds)
    }

    /// The short move that restores the skin between `bounds` and whatever it has come too near.
    pub fn push_out(&self, bounds: Bounds) -> Vec3 {
        Nearby::unknown(self).push_out(bounds)
    }

    fn for_pieces_in(&self, bounds: Bounds, mut visit: impl FnMut(&[Planes])) {
        let (low, high) = (bounds.centre - bounds.half, bounds.centre + bounds.half);
        self.tree.near_box(low, high, |piece| visit(&self.pieces[piece]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::{Quat, vec3};

    fn world(build: impl FnOnce(&mut WorldBuilder)) -> World {
        let mut builder = WorldBuilder::default();
        build(&mut builder);
        builder.build()
    }

    #[test]
    fn a_mirrored_turned_cube_is_one_solid() {
        let turn = Quat::from_rotation_y(0.6);
        let placement =
            Affine3A::from_scale_rotation_translation(vec3(-2.0, 2.0, 2.0), turn, Vec3::ZERO);
        let world = world(|w| w.add_cube(placement));
        assert_eq!(world.pieces.len(), 1);
        let hit = world.cast(turn * Vec3::X * 3.0, Vec3::ZERO).unwrap();
        assert!(
            (hit.fraction - 2.0 / 3.0).abs() < 1e-3 && hit.normal.distance(turn * Vec3::X) < 1e-4
        );
        assert!(!world.fits(Bounds { centre: Vec3::ZERO, half: Vec3::splat(0.1) }));
    }

    #[test]
    fn a_room_with_inward_faces_is_hollow() {
        let outward = world(|w| w.add_box(Vec3::splat(-5.0), Vec3::splat(5.0)));
        let inward = outward.triangles().iter().map(|&[a, b, c]| [a, c, b]);
        let room = world(|w| w.add_mesh(inward, Affine3A::IDENTITY));
        let body = Bounds { centre: Vec3::ZERO, half: Vec3::ONE };
        assert!(room.fits(body));
        let hit = room.sweep(body, Vec3::NEG_Y * 8.0).unwrap();
        assert!((hit.fraction * 8.0 - (4.0 - SKIN)).abs() < 1e-4);
        // Straight through the edge that two triangles share.
        assert!(!room.is_clear(Vec3::ZERO, Vec3::Y * 9.0));
        assert!(room.is_clear(Vec3::ZERO, Vec3::Y * 4.0));
    }

    #[test]
    fn a_tube_with_open_ends_is_hollow() {
        let block = world(|w| w.add_box(vec3(-2.0, -2.0, -9.0), vec3(2.0, 2.0, 9.0)));
        let walls = block.triangles().iter().filter(|it| convex::normal_of(it).z.abs() < 0.5);
        let turn = Quat::from_rotation_y(0.6);
        let tube = world(|w| w.add_mesh(walls.copied(), Affine3A::from_quat(turn)));
        assert!(tube.is_clear(turn * Vec3::Z * -12.0, turn * Vec3::Z * 12.0));
        assert!(!tube.is_clear(Vec3::Y * 5.0, Vec3::ZERO));
    }

    #[test]
    fn an_empty_world_stops_nothing() {
        let world = world(|_| {});
        assert!(world.cast(Vec3::ZERO, Vec3::X).is_none());
        assert!(world.sweep(Bounds { centre: Vec3::ZERO, half: Vec3::ONE }, Vec3::X).is_none());
    }
}
