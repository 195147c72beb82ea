//! Tells the void round a sealed level from the space inside it.
//!
//! Space is cut into convex cells along the faces of the structure, so that each cell is wholly
//! solid or wholly open. Open cells that touch are joined, and the void is what joins the far border.

use crate::brush::Block;
use crate::geometry::{Extent, Index, ON_PLANE, Outline, Plane, Side, is_narrower, is_sliver};
use glam::DVec3;
use std::cell::Cell;

/// A structure that needs more cuts, deeper ones, or more comparisons of an opening with a wall, is
/// treated as if it leaked.
const MAX_CUTS: usize = 100_000;
const MAX_DEPTH: usize = 256;
const MAX_COMPARISONS: usize = 5_000_000;
/// A crack between brushes that is narrower than this many units is no leak.
const CRACK: f64 = 1.0;
/// How many planes are compared for each cut, and on how many faces.
const CANDIDATES: usize = 12;
const SAMPLES: usize = 96;

enum Node {
    /// The front comes first.
    Cut(Plane, [usize; 2]),
    Cell,
}

pub(crate) struct Outside {
    /// The root is the first.
    nodes: Vec<Node>,
    /// Each cell leads to one that it is joined with, and so on to one that leads to itself. The
    /// root, which is no cell, stands for the border.
    joined: Vec<usize>,
}

type Piece = (Plane, Outline);

/// A plane that cuts few faces, and leaves about as many on each side.
fn best_cut(pieces: &[Piece]) -> Option<Plane> {
    let spread = |most: usize| pieces.iter().step_by(pieces.len().div_ceil(most).max(1));
    let cost = |plane: &Plane| {
        let (mut lean, mut cost) = (0_i32, 0);
        for (_, outline) in spread(SAMPLES) {
            match plane.side_of(outline) {
                Side::Front => lean += 1,
                Side::Back => lean -= 1,
                Side::Both => cost += 5,
                Side::On => cost -= 2,
            }
        }
        cost + lean.abs() + if plane.normal.abs().max_element() < 1.0 { 8 } else { 0 }
    };
    spread(CANDIDATES).map(|(plane, _)| *plane).min_by_key(cost)
}

impl Outside {
    /// None if the void reaches any of `places`, or if there are no places to go by.
    pub fn of(walls: &[&Block], places: &[DVec3]) -> Option<Self> {
        let border =
            walls.iter().map(|it| it.extent).reduce(Extent::with)?.grown(DVec3::splat(64.0));
        let index = Index::of(walls.iter().map(|wall| wall.extent));
        let comparisons = Cell::new(0);
        let is_solid = |point: DVec3| {
            let holds =
                |wall: usize| walls[wall].planes().all(|it| it.height_of(point) < 2.0 * ON_PLANE);
            let near = index.near(Extent { low: point, high: point });
            comparisons.update(|count| count + near.len() + 1);
            near.into_iter().any(holds)
        };
        let sides = walls.iter().flat_map(|wall| &wall.sides);
        let pieces = sides.map(|side| (side.face.plane, side.outline.clone())).collect();
        let (mut outside, mut sections) =
            (Self { nodes: Vec::new(), joined: Vec::new() }, Vec::new());
        outside.cut(pieces, &mut border.planes().collect(), &mut sections)?;
        outside.joined = (0..outside.nodes.len()).collect();

        let mut pairs = Vec::new();
        for (node, section) in sections {
            let Node::Cut(plane, [front, back]) = outside.nodes[node] else { continue };
            for (ahead, piece) in outside.cells_at(front, section, plane.normal) {
                for (behind, opening) in outside.cells_at(back, piece, -plane.normal) {
                    if comparisons.get() > MAX_COMPARISONS {
                        return None;
                    } else if !is_narrower(&opening, CRACK)
                        && !is_solid(opening.iter().sum::<DVec3>() / opening.len() as f64)
                    {
                        pairs.push([ahead, behind]);
                    }
                }
            }
        }
        for plane in border.planes() {
            let cells = outside.cells_at(0, plane.section(border.planes()), -plane.normal);
            pairs.extend(cells.into_iter().map(|(cell, _)| [0, cell]));
        }
        for pair in pairs {
            let [first, second] = pair.map(|cell| outside.leader_of(cell));
            outside.joined[first.max(second)] = first.min(second);
        }
        for cell in 0..outside.joined.len() {
            outside.joined[cell] = outside.leader_of(cell);
        }
        let open: Vec<_> = places.iter().filter(|&&place| !is_solid(place)).collect();
        let leaks = open.iter().any(|&&place| outside.joined[outside.cell_of(place)] == 0);
        (!open.is_empty() && !leaks).then_some(outside)
    }

    fn leader_of(&mut self, mut cell: usize) -> usize {
        while self.joined[cell] != cell {
            self.joined[cell] = self.joined[self.joined[cell]];
            cell = self.joined[cell];
        }
        cell
    }

    /// Adds the node for the space behind all of `bounds`, and notes each cut's cross-section.
    fn cut(
        &mut self,
        pieces: Vec<Piece>,
        bounds: &mut Vec<Plane>,
        sections: &mut Vec<(usize, Outline)>,
    ) -> Option<usize> {
        let node = self.nodes.len();
        self.nodes.push(Node::Cell);
        let Some(plane) = best_cut(&pieces) else { return Some(node) };
        if sections.len() > MAX_CUTS || bounds.len() > MAX_DEPTH {
            return None;
        }
        sections.push((node, plane.section(bounds.iter().copied())));
        let (mut front, mut back) = (Vec::new(), Vec::new());
        for (own, outline) in pieces {
            match plane.side_of(&outline) {
                Side::Front => front.push((own, outline)),
                Side::Back => back.push((own, outline)),
                Side::On => {}
                Side::Both => {
                    let [ahead, behind] = plane.split(&outline);
                    front.push((own, ahead));
                    back.push((own, behind));
                }
            }
        }
        let mut child = |pieces, bound| {
            bounds.push(bound);
            let child = self.cut(pieces, bounds, sections);
            bounds.pop();
            child
        };
        let children = [child(front, plane.flipped())?, child(back, plane)?];
        self.nodes[node] = Node::Cut(plane, children);
        Some(node)
    }

    fn cell_of(&self, point: DVec3) -> usize {
        let mut node = 0;
        while let Node::Cut(plane, children) = &self.nodes[node] {
            node = children[usize::from(plane.height_of(point) < 0.0)];
        }
        node
    }

    /// The cells below `node` that `outline` looks into, each with its part of the outline.
    fn cells_at(&self, node: usize, outline: Outline, facing: DVec3) -> Vec<(usize, Outline)> {
        let (mut pending, mut cells) = (vec![(node, outline)], Vec::new());
        while let Some((node, outline)) = pending.pop() {
            let Node::Cut(plane, [front, back]) = self.nodes[node] else {
                cells.extend((!is_sliver(&outline)).then_some((node, outline)));
                continue;
            };
            match plane.side_of(&outline) {
                Side::Front => pending.push((front, outline)),
                Side::On if plane.normal.dot(facing) > 0.0 => pending.push((front, outline)),
                Side::Back | Side::On => pending.push((back, outline)),
                Side::Both => pending.extend([front, back].into_iter().zip(plane.split(&outline))),
            }
        }
        cells
    }

    /// Whether all of a face looks into the void.
    pub fn holds(&self, outline: &[DVec3], normal: DVec3) -> bool {
        let cells = self.cells_at(0, outline.to_vec(), normal);
        !cells.is_empty() && cells.iter().all(|(cell, _)| self.joined[*cell] == 0)
    }
}
