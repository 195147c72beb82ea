//! Routes: A* over the crossings between polygons, pulled tight into a few corners.

use super::crossing::{Crossing, Gait, Span, WET};
use super::gate::{Gate, Halt, Means, Opener, Passage};
use super::mesh::{Navmesh, Place};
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
    /// See [`Crossing::run_up`].
    pub(crate) run_up: Option<f32>,
    pub(crate) halt: Option<Halt>,
}

impl Corner {
    fn walk(place: Vec3) -> Self {
        Self { place, gait: Gait::Walk, run_up: None, halt: None }
    }
}

/// The metres from `start` along `corners`. A teleporter adds none.
pub(crate) fn length_of(start: Vec3, corners: &[Corner]) -> f32 {
    let starts = std::iter::once(start).chain(corners.iter().map(|corner| corner.place));
    let legs = starts.zip(corners).filter(|(_, corner)| corner.gait != Gait::Teleport);
    legs.fold(0.0, |metres, (from, corner)| metres + from.distance(corner.place))
}

/// What one search has found.
pub(super) struct Found {
    pub corners: Vec<Corner>,
    /// The first gate on the way that must be opened from somewhere else.
    pub errand: Option<(Passage, Opener)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Node {
    Start,
    After(u32),
    Goal,
}

impl Navmesh {
    pub(crate) fn crossing_count(&self) -> usize {
        self.crossings.len()
    }

    /// Where a route from `point` starts. A body beside a shut door is not in its doorway, and one
    /// under a lift is not on it.
    fn start_at(&self, point: Vec3, means: &Means) -> Option<Place> {
        let place = self.locate(point)?;
        let is_met =
            |gate: Gate| means.world.map_or(!gate.far || gate.is_deck, |it| gate.is_met(it));
        if self.polygons[place.polygon].gate.is_none_or(is_met) {
            return Some(place);
        }
        self.nearest_where(point, |polygon| polygon.gate.is_none_or(is_met)).or(Some(place))
    }

    /// Adds to `expanded` the crossings and islands that it went on from. With `stealth`, floor that
    /// is in sight counts as longer.
    pub(super) fn search(
        &self,
        from: Vec3,
        to: Vec3,
        means: &Means,
        stealth: Option<&mut Stealth>,
        expanded: &mut usize,
    ) -> Option<Found> {
        let (start, goal) = (self.start_at(from, means)?, self.locate(to)?);
        let [here, there] = [start, goal].map(|place| self.polygons[place.polygon].island);
        // A search that fails covers the whole mesh, and a chaser would repeat it at every think.
        let onward = |&island: &usize| {
            *expanded += usize::from(!means.on_foot);
            self.onward(island, means)
        };
        if here != there && !bfs_reach(here, onward).any(|island| island == there) {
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
        let span_of = |index: usize| match stealth {
            Some(_) => narrowed(self.crossings[index]).span(),
            None => self.spans[index],
        };
        let penalty =
            |from, to| stealth.as_ref().map_or(0.0, |it| it.borrow_mut().penalty(from, to));
        let position = |node: Node| match node {
            Node::Start => (start.polygon, start.point),
            Node::After(index) => {
                let Span { to, exit, .. } = span_of(index as usize);
                (to as usize, exit)
            }
            Node::Goal => (goal.polygon, goal.point),
        };
        let is_hiding = stealth.is_some();
        let mut passed = BTreeSet::new();
        let successors = |&node: &Node| {
            // A hasty search finds better ways to old crossings, which are not worth going on from.
            let is_new = !is_hiding || passed.insert(node);
            *expanded += usize::from(is_new);
            let (polygon, point) = position(node);
            let exits = self.polygons[polygon].exits.iter().filter(move |_| is_new);
            let slowness = if self.polygons[polygon].is_wet { WET } else { 1.0 };
            let exits = exits.filter_map(move |&index| {
                let Span { entry, exit, metres: length, .. } = span_of(index);
                let is_exposed = is_hiding && self.crossings[index].gait != Gait::Teleport;
                let between = if is_exposed { penalty(entry, exit) } else { 0.0 };
                let exposure = penalty(point, entry) + between;
                let metres = point.distance(entry) * slowness + length + exposure;
                Some((Node::After(index as u32), centimetres(metres + self.toll(index, means)?)))
            });
            let last = || centimetres(point.distance(goal.point) + penalty(point, goal.point));
            exits.chain((polygon == goal.polygon).then(|| (Node::Goal, last())))
        };
        let haste = if is_hiding { HASTE } else { 1.0 };
        // No way through teleporters is shorter than that to the nearest, and on from the best exit.
        let exits = self.teleports.iter().map(|[_, exit]| exit.distance(goal.point));
        let after_exit = exits.fold(f32::MAX, f32::min);
        let estimate = |&node: &Node| {
            let point = position(node).1;
            let by_teleport =
                self.teleports.iter().map(|[sill, _]| point.distance(*sill) + after_exit);
            centimetres(haste * by_teleport.fold(point.distance(goal.point), f32::min))
        };
        let (nodes, _) = astar(&Node::Start, successors, estimate, |&node| node == Node::Goal)?;

        let crossings = nodes.into_iter().filter_map(|node| match node {
            Node::After(index) => Some(narrowed(self.crossings[index as usize])),
            Node::Start | Node::Goal => None,
        });
        let mut found = self.corners_along(start.point, crossings, goal.point, means);
        if let Some(stealth) = stealth {
            *expanded += found.corners.len();
            found.corners = self.straightened(start.point, &found.corners, stealth.into_inner());
        }
        Some(found)
    }

    fn corners_along(
        &self,
        mut origin: Vec3,
        crossings: impl Iterator<Item = Crossing>,
        goal: Vec3,
        means: &Means,
    ) -> Found {
        let (mut corners, mut edges, mut errand) = (Vec::new(), Vec::new(), None);
        for Crossing { to, gait, ends, run_up, passage } in crossings {
            let passage = passage.map(|index| self.passages[index]);
            if gait == Gait::Walk && passage.is_none() {
                edges.push(ends);
                continue;
            }
            errand = errand.or_else(|| Some((passage?, passage?.toll(means)?.1?)));
            let beyond = self.polygons[to].centre();
            let halt =
                passage.map(|Passage { gate, wait_s, .. }| Halt::Wait { gate, beyond, wait_s });
            // Those who meet in a doorway both keep right.
            let entry = if gait == Gait::Walk { ends[0].lerp(ends[1], 0.35) } else { ends[0] };
            pull_tight(origin, std::mem::take(&mut edges), entry, &mut corners);
            origin = if gait == Gait::Walk { entry } else { ends[1] };
            if gait == Gait::Lift {
                corners.push(Corner { place: origin, gait, run_up, halt });
                continue;
            }
            if let Some(last) = corners.last_mut() {
                last.halt = halt;
            }
            corners.extend((gait != Gait::Walk).then_some(Corner {
                place: origin,
                gait,
                run_up,
                halt: None,
            }));
        }
        pull_tight(origin, edges, goal, &mut corners);
        Found { corners, errand }
    }

    /// Leaves out the corners that hide nothing. The search knows only one point of each edge, and
    /// on open floor that may be far out of the way.
    fn straightened(&self, start: Vec3, corners: &[Corner], stealth: &mut Stealth) -> Vec<Corner> {
        let mut kept: Vec<Corner> = Vec::new();
        for (index, &corner) in corners.iter().enumerate() {
            let from = kept.last().map_or(start, |last| last.place);
            let is_needless = corners.get(index + 1).is_some_and(|next| {
                [corner.gait, next.gait] == [Gait::Walk; 2]
                    && corner.halt.is_none()
                    && stealth.can_skip([from, corner.place, next.place], self)
            });
            kept.extend((!is_needless).then_some(corner));
        }
        kept
    }
}

/// Adds the corners of the shortest line from `apex` through every edge to `end`.
fn pull_tight(mut apex: Vec3, mut edges: Vec<[Vec3; 2]>, end: Vec3, corners: &mut Vec<Corner>) {
    edges.push([end, end]);
    let mut first = 0;
    'corners: while first < edges.len() {
        // The edges whose right and left ends bound what can be seen from the apex.
        let mut bounds = [first, first];
        for (index, edge) in edges.iter().enumerate().skip(first + 1) {
            for (side, inwards) in [(0, 1.0), (1, -1.0)] {
                let (own, other) = (edges[bounds[side]][side], edges[bounds[1 - side]][1 - side]);
                if turn(apex, own, edge[side]) * inwards < 0.0 {
                    continue;
                }
                if turn(apex, other, edge[side]) * inwards > 0.0 {
                    corners.push(Corner::walk(other));
                    apex = other;
                    first = bounds[1 - side] + 1;
                    continue 'corners;
                }
                bounds[side] = index;
            }
        }
        break;
    }
    corners.push(Corner::walk(end));
}
