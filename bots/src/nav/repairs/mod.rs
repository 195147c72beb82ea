//! Looks harder for the ways that an arena cannot do without: to each pickup, from each spawn point,
//! and out of each pit. It tries trails, long jumps, hard drops, swims and at last the jetpack. These
//! are too dear to try everywhere, and too slow or risky to take where there is another way.

mod moves;

use super::Navmesh;
use super::creep::Creep;
use super::crossing::Crossing;
use super::gate::Means;
use super::mesh::Place;
use super::site::Site;
use glam::{IVec2, Vec3, Vec3Swizzles};
use moves::MAX_FLIGHT_M;
use ringer_rules::collision::Closing;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The deepest drop, in metres.
const MAX_DROP_M: f32 = 45.0;
/// Metres between the take-offs and landings that are tried along an edge.
const SPACING_M: f32 = 1.0;
/// A missing way may lead over this many islands that were out of reach too.
const MAX_ROUNDS: usize = 5;
/// The moves that are tried in one round, between two islands, and from or to one place.
const TRIES_PER_ROUND: usize = 300;
const TRIES_PER_ISLAND: usize = 60;
const TRIES_PER_PLACE: usize = 4;
/// The moves and the footprints of a whole bake, which bound its time.
const MAX_TRIES: usize = 5_000;
const MAX_FOOTPRINTS: usize = 120_000;
const FOOTPRINTS_PER_ROUND: usize = 8_000;

/// The places that matter in an arena, between which a bake does all that it can to find ways.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Demands {
    /// Where players appear.
    pub starts: Vec<Vec3>,
    /// Where they must be able to go, such as to pickups and flags.
    pub goals: Vec<Vec3>,
    /// Whether they can get a jetpack.
    pub has_jetpack: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Direction {
    /// From the main part of the arena.
    In,
    /// Back to it.
    Out,
}

/// Where a move may begin or end: on the mesh, or on a footprint that a trail can lead to.
#[derive(Clone, Copy)]
struct Foothold {
    /// For a footprint, the polygon is the one that its trail would start from.
    place: Place,
    print: Option<usize>,
}

struct Repairs<'a> {
    mesh: &'a mut Navmesh,
    site: &'a Site<'a>,
    /// An island in the main part of the arena.
    hub: usize,
    means: Means<'static>,
    /// The edges of the floor, and the floor below them.
    edges: Vec<Place>,
    hard_throws: Vec<(usize, Crossing)>,
    /// The islands at which a search has found nothing.
    hopeless: BTreeSet<(Direction, usize)>,
    tries_left: usize,
    footprints_left: usize,
}

impl Navmesh {
    /// `hard_throws` are the links of the pads whose landings hurt, each with its polygon.
    pub(super) fn repair(
        &mut self,
        demands: &Demands,
        hard_throws: Vec<(usize, Crossing)>,
        site: &Site,
    ) {
        let mut islands_at = |points: &[Vec3]| -> Vec<usize> {
            let places = points.iter().filter_map(|&point| self.anchor(point, site));
            let polygons: Vec<usize> = places.map(|place| place.polygon).collect();
            polygons.into_iter().map(|polygon| self.polygons[polygon].island).collect()
        };
        let (starts, goals) = (islands_at(&demands.starts), islands_at(&demands.goals));
        self.open_gates(&starts, site);
        let Some(hub) = self.hub_of(&starts, &goals) else { return };
        let buttons = self.stands_at_buttons(site).into_iter().filter_map(|it| self.locate(it));
        let buttons: Vec<usize> = buttons.map(|it| self.polygons[it.polygon].island).collect();

        let (mut edges, mut falls) = (Vec::new(), BTreeSet::new());
        for rim in self.rims(SPACING_M, 0.0) {
            edges.push(rim.place);
            let (eye, beyond) = (rim.place.point + Vec3::Y, rim.outwards * 1.7);
            let below = site
                .fixed
                .is_clear(eye, eye + beyond)
                .then(|| self.floor_under(eye + beyond, eye + beyond - Vec3::Y * MAX_DROP_M, site));
            if let Some(below) = below.flatten().filter(|it| it.point.y < rim.place.point.y - 0.7) {
                edges.push(below);
                falls.insert([rim.place, below].map(|place| self.polygons[place.polygon].island));
            }
        }
        let mut repairs = Repairs {
            mesh: self,
            site,
            hub,
            means: Means::default(),
            edges,
            hard_throws,
            hopeless: BTreeSet::new(),
            tries_left: MAX_TRIES,
            footprints_left: MAX_FOOTPRINTS,
        };
        repairs.join(&starts, Direction::Out);
        repairs.join(&buttons, Direction::In);
        if !buttons.is_empty() {
            repairs.mesh.open_gates(&starts, site);
        }
        repairs.join(&goals, Direction::In);
        repairs.join(&repairs.entered(&falls), Direction::Out);
        if demands.has_jetpack {
            repairs.means.has_jetpack = true;
            repairs.hopeless.clear();
            repairs.tries_left = MAX_TRIES;
            repairs.join(&goals, Direction::In);
            repairs.join(&repairs.entered(&falls), Direction::Out);
        }
        self.open_gates(&starts, site);
    }

    /// An island of the group that all lead to each other and that holds the most places.
    fn hub_of(&self, starts: &[usize], goals: &[usize]) -> Option<usize> {
        let means = &Means::default();
        let entered = starts.iter().flat_map(|&start| self.islands_after(start, means));
        let entered: BTreeSet<usize> = entered.collect();
        let places = || starts.iter().chain(goals).copied();
        let candidates: BTreeSet<usize> = places().filter(|it| entered.contains(it)).collect();
        candidates.into_iter().max_by_key(|&hub| {
            let (after, before) = (self.islands_after(hub, means), self.islands_before(hub, means));
            places().filter(|it| after.contains(it) && before.contains(it)).count()
        })
    }
}

impl Repairs<'_> {
    fn island_of(&self, place: Place) -> usize {
        self.mesh.polygons[place.polygon].island
    }

    /// Whether `place` is on a deck that is there only for a moment, so that no way should lead to it.
    fn is_fleeting(&self, place: Place) -> bool {
        self.mesh.polygons[place.polygon].gate.is_some_and(|gate| {
            let mover = gate.mover_in(self.site.whole);
            gate.is_deck && gate.far && mover.closing == Closing::AfterWait && !mover.shuttles
        })
    }

    /// The islands that players get to from the hub, by a route or by falling off one.
    fn entered(&self, falls: &BTreeSet<[usize; 2]>) -> Vec<usize> {
        let reached = self.mesh.islands_after(self.hub, &self.means);
        let fallen = falls.iter().filter(|[from, _]| reached.contains(from)).map(|[_, to]| *to);
        reached.iter().copied().chain(fallen).collect()
    }

    /// `island` and those that lie beyond it in `direction`, as seen by one who goes that way.
    fn beyond(&self, island: usize, direction: Direction) -> BTreeSet<usize> {
        match direction {
            Direction::In => self.mesh.islands_before(island, &self.means),
            Direction::Out => self.mesh.islands_after(island, &self.means),
        }
    }

    /// The islands that already have their way in `direction`.
    fn joined(&self, direction: Direction) -> BTreeSet<usize> {
        match direction {
            Direction::In => self.mesh.islands_after(self.hub, &self.means),
            Direction::Out => self.mesh.islands_before(self.hub, &self.means),
        }
    }

    fn join(&mut self, islands: &[usize], direction: Direction) {
        let mut joined = self.joined(direction);
        for &island in islands {
            let mut searched = BTreeSet::new();
            for _ in 0..MAX_ROUNDS {
                if joined.contains(&island) {
                    break;
                }
                let own = self.beyond(island, direction);
                let is_new = |it: &usize| {
                    !searched.contains(it) && !self.hopeless.contains(&(direction, *it))
                };
                let fresh: BTreeSet<usize> = own.iter().copied().filter(is_new).collect();
                if fresh.is_empty() {
                    break;
                }
                self.extend(&fresh, &own, &joined, direction);
                self.mesh.index_islands();
                searched.extend(fresh);
                joined = self.joined(direction);
            }
            if !joined.contains(&island) {
                self.hopeless.extend(searched.into_iter().map(|island| (direction, island)));
            }
        }
    }

    /// Links the `fresh` part of `own` to one of the `joined` islands, or failing that to any others.
    fn extend(
        &mut self,
        fresh: &BTreeSet<usize>,
        own: &BTreeSet<usize>,
        joined: &BTreeSet<usize>,
        direction: Direction,
    ) {
        let is_way = |(from, link): &mut (usize, Crossing)| {
            let [from, to] = [*from, link.to].map(|polygon| self.mesh.polygons[polygon].island);
            let (near, far) = if direction == Direction::In { (to, from) } else { (from, to) };
            fresh.contains(&near) && !own.contains(&far)
        };
        let throws: Vec<_> = self.hard_throws.extract_if(.., is_way).collect();
        for &(from, link) in &throws {
            self.mesh.add_link(from, link);
        }
        let is_joined = |polygon: usize| joined.contains(&self.mesh.polygons[polygon].island);
        if throws
            .iter()
            .any(|&(from, link)| is_joined(if direction == Direction::In { from } else { link.to }))
        {
            return;
        }

        let is_fresh = |place: &Place| fresh.contains(&self.island_of(*place));
        let polygons = self.mesh.polygons.iter().enumerate();
        let stones = polygons.filter(|(_, it)| it.is_stone);
        let stones = stones.map(|(polygon, it)| Place { polygon, point: it.centre() });
        let is_open = |place: &Place| {
            direction == Direction::In || self.mesh.polygons[place.polygon].portal.is_none()
        };
        let places = self.edges.iter().copied().chain(stones).filter(is_open);
        let (near, mut far): (Vec<Place>, Vec<Place>) = places.partition(is_fresh);
        far.retain(|place| !own.contains(&self.island_of(*place)));
        far.retain(|place| self.mesh.polygons[place.polygon].portal.is_none());

        let mut creep = Creep::default();
        let limit = self.footprints_left.min(FOOTPRINTS_PER_ROUND);
        let mut starts = near.clone();
        starts
            .retain(|&it| self.mesh.polygons[it.polygon].portal.is_none() && !self.is_fleeting(it));
        creep.spread(&starts, false, limit, self.mesh, self.site);
        self.footprints_left = self.footprints_left.saturating_sub(creep.prints.len());
        let mut arrivals = creep.arrivals.clone();
        arrivals.retain(|&(_, end)| !own.contains(&self.island_of(end)) && !self.is_fleeting(end));
        if let Some(&(print, end)) =
            arrivals.iter().find(|it| joined.contains(&self.island_of(it.1)))
        {
            let (start, way) = creep.way_to(print);
            self.mesh.add_trail(start, &way, Some(end), self.site);
            return;
        }

        let mut footholds: Vec<Foothold> =
            near.into_iter().map(|place| Foothold { place, print: None }).collect();
        footholds.extend(self.footholds_in(&creep));
        let (sure, mut others): (Vec<Place>, Vec<Place>) =
            far.into_iter().partition(|place| joined.contains(&self.island_of(*place)));
        if self.leap(&footholds, &sure, &creep, direction, 1) > 0 {
            return;
        }
        let mut linked = BTreeSet::new();
        for (print, end) in arrivals {
            if linked.insert(self.island_of(end)) {
                let (start, way) = creep.way_to(print);
                self.mesh.add_trail(start, &way, Some(end), self.site);
            }
        }
        others.retain(|place| !linked.contains(&self.island_of(*place)));
        self.leap(&footholds, &others, &creep, direction, usize::MAX);
    }

    /// About one footprint for each metre of narrow ledge that leads away from the mesh.
    fn footholds_in(&self, creep: &Creep) -> Vec<Foothold> {
        let mut taken = BTreeSet::new();
        let prints = creep.prints.iter().enumerate().filter(|(_, print)| !print.is_low);
        let mut foothold = |index: usize, point: Vec3| {
            let is_aside = |it: &Place| it.point.distance(point) < SPACING_M;
            let is_new = taken.insert((point / SPACING_M).round().as_ivec3().to_array());
            (is_new && self.mesh.locate(point).filter(is_aside).is_none()).then(|| Foothold {
                place: Place { point, ..creep.way_to(index).0 },
                print: Some(index),
            })
        };
        prints.filter_map(|(index, print)| foothold(index, print.feet)).collect()
    }

    /// Links up to `most` of the islands of `others` with a foothold, and tells how many it did.
    fn leap(
        &mut self,
        footholds: &[Foothold],
        others: &[Place],
        creep: &Creep,
        direction: Direction,
        most: usize,
    ) -> usize {
        if self.tries_left == 0 {
            return 0;
        }
        let ends = |own: Place, other: Place| match direction {
            Direction::In => [other, own],
            Direction::Out => [own, other],
        };
        // Only places in neighbouring cells are paired, or the work would be the square of the arena.
        let cell_of = |place: Place| (place.point.xz() / MAX_FLIGHT_M).floor().as_ivec2();
        let mut cells: HashMap<IVec2, Vec<usize>> = HashMap::new();
        for (other, &place) in others.iter().enumerate() {
            cells.entry(cell_of(place)).or_default().push(other);
        }
        let mut pairs = Vec::new();
        for (own, foothold) in footholds.iter().enumerate() {
            let around = (0..9).map(|at| cell_of(foothold.place) + IVec2::new(at / 3, at % 3) - 1);
            for &other in around.filter_map(|cell| cells.get(&cell)).flatten() {
                let [from, to] = ends(foothold.place, others[other]);
                pairs.extend(self.effort(from, to).map(|effort| (effort, own, other)));
            }
        }
        pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then((a.1, a.2).cmp(&(b.1, b.2))));

        let mut uses = (vec![0; footholds.len()], vec![0; others.len()]);
        let (mut tries, mut linked) = (BTreeMap::<usize, usize>::new(), 0);
        let stop = self.tries_left.saturating_sub(TRIES_PER_ROUND);
        for (_, own, other) in pairs {
            let (foothold, island) = (footholds[own], self.island_of(others[other]));
            let [from, to] = ends(foothold.place, others[other]);
            let island_tries = tries.entry(island).or_default();
            if self.tries_left <= stop || linked == most {
                break;
            }
            if *island_tries >= TRIES_PER_ISLAND * if most == 1 { 5 } else { 1 }
                || uses.0[own].max(uses.1[other]) >= TRIES_PER_PLACE
                || !self.has_room(from.point, to.point)
            {
                continue;
            }
            uses.0[own] += 1;
            uses.1[other] += 1;
            let attempts = self.attempts(from, to);
            *island_tries += attempts.len();
            self.tries_left = self.tries_left.saturating_sub(attempts.len());
            let Some(found) = attempts.into_iter().find(|&it| self.site.is_sure(it)) else {
                continue;
            };
            let place = match foothold.print.map(|print| creep.way_to(print)) {
                Some((start, way)) => self.mesh.add_trail(start, &way, None, self.site),
                None => foothold.place,
            };
            let [from, to] = ends(place, others[other]);
            let link = Crossing::new(to.polygon, found.gait, found.ends);
            self.mesh.add_link(from.polygon, Crossing { run_up: found.run_up, ..link });
            *island_tries = usize::MAX;
            linked += 1;
        }
        linked
    }
}
