//! Finds the pieces that a box or a line comes near.
//!
//! parry builds the hierarchy. It is then regrouped into nodes of four boxes, which one SIMD
//! instruction tests together, because walking parry's own tree costs over a quarter of a match's
//! time.

use glam::{Vec3, Vec4};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode, TraversalAction};
use std::ops::ControlFlow;

const WIDTH: usize = 4;

#[derive(Clone, Copy, Debug)]
enum Child {
    Piece(u32),
    Node(u32),
}

#[derive(Debug)]
struct Node {
    /// The low and the high side on each axis, with a lane for each child.
    sides: [[Vec4; 3]; 2],
    children: [Child; WIDTH],
    /// A bit for each lane that is in use.
    lanes: u32,
}

impl Node {
    fn children_in(&self, lanes: u32) -> impl Iterator<Item = Child> {
        let mut left = lanes & self.lanes;
        std::iter::from_fn(move || {
            let child = *self.children.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(child)
        })
    }
}

/// A part of parry's hierarchy.
struct Branch {
    node: BvhNode,
    /// The two branches below this one. A piece has none.
    below: Vec<Branch>,
}

impl Branch {
    /// Takes a pair of siblings and all below them, in the order in which parry visits them.
    fn pair(visited: &mut impl Iterator<Item = BvhNode>) -> Vec<Self> {
        let siblings: Vec<_> = visited.take(2).collect();
        let branch = |node: BvhNode| Self {
            node,
            below: if node.is_leaf() { Vec::new() } else { Self::pair(visited) },
        };
        siblings.into_iter().map(branch).collect()
    }

    fn surface(&self) -> f32 {
        let size = self.node.maxs() - self.node.mins();
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}

/// The nodes of the hierarchy, of which the root is the last.
#[derive(Debug, Default)]
pub(super) struct Tree(Vec<Node>);

impl Tree {
    /// Builds the tree. A piece is known by the index of its box in `extents`.
    pub fn over(extents: &[Aabb]) -> Self {
        let mut visited = Vec::new();
        Bvh::from_leaves(BvhBuildStrategy::Binned, extents).traverse(|node| {
            visited.push(*node);
            TraversalAction::Continue
        });
        let mut tree = Self::default();
        tree.add(Branch::pair(&mut visited.into_iter()));
        tree
    }

    fn add(&mut self, mut branches: Vec<Branch>) -> Child {
        // The largest branch is entered most often, so opening it saves most.
        while branches.len() < WIDTH
            && let Some(largest) = (0..branches.len())
                .filter(|&at| !branches[at].below.is_empty())
                .max_by(|&a, &b| branches[a].surface().total_cmp(&branches[b].surface()))
        {
            let opened = std::mem::take(&mut branches[largest].below);
            branches.splice(largest..=largest, opened);
        }
        let lanes = (1 << branches.len()) - 1;
        let (mut sides, mut children) = ([[Vec4::ZERO; 3]; 2], [Child::Piece(0); WIDTH]);
        for (lane, Branch { node, below }) in branches.into_iter().enumerate() {
            for (side, corner) in sides.iter_mut().zip([node.mins(), node.maxs()]) {
                for (axis, lanes) in side.iter_mut().enumerate() {
                    lanes[lane] = corner[axis];
                }
            }
            children[lane] = node.leaf_data().map_or_else(|| self.add(below), Child::Piece);
        }
        self.0.push(Node { sides, children, lanes });
        Child::Node(self.0.len() as u32 - 1)
    }

    /// Visits the pieces whose extents touch the box from `low` to `high`, always in one order.
    pub fn near_box(&self, low: Vec3, high: Vec3, mut visit: impl FnMut(usize)) {
        let [low, high] = [low, high].map(|corner| corner.to_array().map(Vec4::splat));
        let touched = |[lows, highs]: &[[Vec4; 3]; 2]| {
            let on = |axis: usize| lows[axis].cmple(high[axis]) & highs[axis].cmpge(low[axis]);
            (on(0) & on(1) & on(2)).bitmask()
        };
        let mut visit = |piece| {
            visit(piece);
            ControlFlow::Continue(())
        };
        if let Some(root) = self.0.last() {
            _ = self.walk(root, &touched, &mut visit);
        }
    }

    /// Visits the pieces whose extents the line along `motion` crosses, until `visit` breaks off.
    pub fn near_line(
        &self,
        from: Vec3,
        motion: Vec3,
        mut visit: impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        // The reciprocal is kept finite, since a line that runs along a side would multiply
        // infinity by zero.
        let pace = motion.recip().clamp(Vec3::splat(-1e30), Vec3::splat(1e30));
        let [from, pace] = [from, pace].map(|vector| vector.to_array().map(Vec4::splat));
        let crossed = |[lows, highs]: &[[Vec4; 3]; 2]| {
            let (mut entry, mut exit) = (Vec4::ZERO, Vec4::ONE);
            for axis in 0..3 {
                let low = (lows[axis] - from[axis]) * pace[axis];
                let high = (highs[axis] - from[axis]) * pace[axis];
                entry = entry.max(low.min(high));
                exit = exit.min(low.max(high));
            }
            entry.cmple(exit).bitmask()
        };
        self.0
            .last()
            .map_or(ControlFlow::Continue(()), |root| self.walk(root, &crossed, &mut visit))
    }

    fn walk(
        &self,
        node: &Node,
        lanes_of: &impl Fn(&[[Vec4; 3]; 2]) -> u32,
        visit: &mut impl FnMut(usize) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        for child in node.children_in(lanes_of(&node.sides)) {
            match child {
                Child::Piece(piece) => visit(piece as usize)?,
                Child::Node(node) => self.walk(&self.0[node as usize], lanes_of, visit)?,
            }
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;
    use parry3d::query::{Ray, RayCast};

    #[test]
    fn it_finds_what_parry_finds_and_in_its_order() {
        let mut random = Random::new(1, 0);
        let mut point = |size: f32| Vec3::from([(); 3].map(|()| random.between(0.0, size)));
        for count in [0, 1, 2, 3, 5, 300] {
            let mut any_box = || Aabb::from_half_extents(point(20.0), point(3.0));
            let extents: Vec<_> = (0..count).map(|_| any_box()).collect();
            let tree = Tree::over(&extents);
            let plain = Bvh::from_leaves(BvhBuildStrategy::Binned, &extents);
            for round in 0..300 {
                let (probe, mut found) = (any_box(), Vec::new());
                tree.near_box(probe.mins, probe.maxs, |piece| found.push(piece as u32));
                assert_eq!(found, plain.intersect_aabb(&probe).collect::<Vec<_>>());

                // Every other line runs along an axis.
                let motion = (any_box().mins - probe.mins) * [Vec3::ONE, Vec3::Y][round % 2];
                found.clear();
                _ = tree.near_line(probe.mins, motion, |piece| {
                    found.push(piece as u32);
                    ControlFlow::Continue(())
                });
                let ray = Ray::new(probe.mins, motion);
                let crossed = plain.leaves(|node| node.aabb().intersects_local_ray(&ray, 1.0));
                assert_eq!(found, crossed.collect::<Vec<_>>());
            }
        }
    }
}
