//! Routes: A* over the crossings between polygons, pulled tight into a few corners.

use super::mesh::{Crossing, Gait, Navmesh};
use super::polygon::turn;
use super::stealth::Stealth;
use glam::Vec3;
use pathfinding::prelude::{astar, bfs_reach};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// A search for a hidden route takes the way that is left to be this many times the straight line.
/// Without that it would cover the whole mesh whenever some floor in sight cannot be avoided.
const HASTE: f32 = 2.0;

/// One corner of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corner {
    /// Where it is.
    pub place: Vec3,
    /// How it is reached from the corner before.
    pub gait: Gait,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Node {
    Start,
    After(u32),
    Goal,
}

impl Crossing {
    /// Where a route is taken to enter and to leave this crossing, and the metres that it counts as.
    fn span(&self) -> (Vec3, Vec3, f32) {
        let [first, second] = self.ends;
        match self.gait {
            Gait::Walk => (first.midpoint(second), first.midpoint(second), 0.0),
            Gait::Drop | Gait::Launch => (first, second, first.distance(second) + 2.0),
            Gait::Jump => (first, second, first.distance(second) + 5.0),
        }
    }
}

impl Navmesh {
    /// The corners of a walk, without `from` and ending at the floor under `to`.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        Some(self.search(from, to, true, None, &mut 0)?.iter().map(|corner| corner.place).collect())
    }

    /// Like [`Self::path`], but with jumps, drops and jump pads where they are shorter.
    pub fn route(&self, from: Vec3, to: Vec3) -> Option<Vec<Corner>> {
        self.search(from, to, false, None, &mut 0)
    }

    pub(crate) fn crossing_count(&self) -> usize {
        self.crossings.len()
    }

    /// Adds to `expanded` the crossings and islands that it went on from. With `stealth`, floor that
    /// is in sight counts as longer.
    pub(crate) fn search(
        &self,
        from: Vec3,
        to: Vec3,
        on_foot: bool,
        stealth: Option<Stealth>,
        expanded: &mut usize,
    ) -> Option<Vec<Corner>> {
        let (start, goal) = (self.locate(from)?, self.locate(to)?);
        let [here, there] = [start, goal].map(|place| self.polygons[place.polygon].island);
        // A search that fails covers the whole mesh, and a chaser would repeat it at every think.
        let onward = |island: &usize| {
            *expanded += 1;
            self.roaming.onward.get(island).into_iter().flatten().copied()
        };
        if here != there && (on_foot || !bfs_reach(here, onward).any(|island| island == there)) {
            return None;
        }
        let centimetres = |metres: f32| (metres * 100.0) as u32;
        let stealth = stealth.map(RefCell::new);
        let narrowed = |crossing: Crossing| match &stealth {
            Some(stealth) if crossing.gait == Gait::Walk => {
                Crossing { ends: stealth.borrow_mut().narrowed(crossing.ends), ..crossing }
            }
            _ => crossing,
        };
        let penalty =
            |from, to| stealth.as_ref().map_or(0.0, |it| it.borrow_mut().penalty(from, to));
        let position = |node: Node| match node {
            Node::Start => (start.polygon, start.point),
            Node::After(index) => {
                let crossing = narrowed(self.crossings[index as usize]);
                (crossing.to, crossing.span().1)
            }
            Node::Goal => (goal.polygon, goal.point),
        };
        let mut passed = BTreeSet::new();
        let successors = |&node: &Node| {
            // A hasty search finds better ways to old crossings, which are not worth going on from.
            let is_new = stealth.is_none() || passed.insert(node);
            *expanded += usize::from(is_new);
            let (polygon, point) = position(node);
            let exits = self.polygons[polygon].exits.iter().filter(move |_| is_new);
            let exits = exits.filter_map(move |&index| {
                let crossing = narrowed(self.crossings[index]);
                let (entry, exit, length) = crossing.span();
                let exposure = penalty(point, entry) + penalty(entry, exit);
                let cost = centimetres(point.distance(entry) + length + exposure);
                (!on_foot || crossing.gait == Gait::Walk)
                    .then_some((Node::After(index as u32), cost))
            });
            let last = || centimetres(point.distance(goal.point) + penalty(point, goal.point));
            exits.chain((polygon == goal.polygon).then(|| (Node::Goal, last())))
        };
        let haste = if stealth.is_some() { HASTE } else { 1.0 };
        let estimate = |&node: &Node| centimetres(haste * position(node).1.distance(goal.point));
        let (nodes, _) = astar(&Node::Start, successors, estimate, |&node| node == Node::Goal)?;

        let mut corners = Vec::new();
        let mut gates = Vec::new();
        let mut origin = start.point;
        for node in nodes {
            let Node::After(index) = node else { continue };
            let Crossing { gait, ends, .. } = narrowed(self.crossings[index as usize]);
            if gait == Gait::Walk {
                gates.push(ends);
            } else {
                pull_tight(origin, std::mem::take(&mut gates), ends[0], &mut corners);
                corners.push(Corner { place: ends[1], gait });
                origin = ends[1];
            }
        }
        pull_tight(origin, gates, goal.point, &mut corners);
        if let Some(stealth) = stealth {
            *expanded += corners.len();
            corners = self.straightened(start.point, &corners, &mut stealth.into_inner());
        }
        Some(corners)
    }

    /// Leaves out the corners that hide nothing. The search knows only one point of each gate, and
    /// on open floor that may be far out of the way.
    fn straightened(&self, start: Vec3, corners: &[Corner], stealth: &mut Stealth) -> Vec<Corner> {
        let mut kept: Vec<Corner> = Vec::new();
        for (index, &corner) in corners.iter().enumerate() {
            let from = kept.last().map_or(start, |last| last.place);
            let is_needless = corners.get(index + 1).is_some_and(|next| {
                [corner.gait, next.gait] == [Gait::Walk; 2]
                    && stealth.can_skip([from, corner.place, next.place], self)
            });
            kept.extend((!is_needless).then_some(corner));
        }
        kept
    }
}

/// Adds the corners of the shortest line from `apex` through every gate to `end`.
fn pull_tight(mut apex: Vec3, mut gates: Vec<[Vec3; 2]>, end: Vec3, corners: &mut Vec<Corner>) {
    gates.push([end, end]);
    let mut first = 0;
    'corners: while first < gates.len() {
        // The gates whose right and left ends bound what can be seen from the apex.
        let mut bounds = [first, first];
        for (index, gate) in gates.iter().enumerate().skip(first + 1) {
            for (side, inwards) in [(0, 1.0), (1, -1.0)] {
                let (own, other) = (gates[bounds[side]][side], gates[bounds[1 - side]][1 - side]);
                if turn(apex, own, gate[side]) * inwards < 0.0 {
                    continue;
                }
                if turn(apex, other, gate[side]) * inwards > 0.0 {
                    corners.push(Corner { place: other, gait: Gait::Walk });
                    apex = other;
                    first = bounds[1 - side] + 1;
                    continue 'corners;
                }
                bounds[side] = index;
            }
        }
        break;
    }
    corners.push(Corner { place: end, gait: Gait::Walk });
}
