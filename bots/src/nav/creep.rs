//! Explores the floor that the mesh has missed, by moving a crouched body over it in small steps.

use super::Navmesh;
use super::mesh::Place;
use super::site::{Footing, Site};
use glam::{IVec3, Vec3};
use ringer_rules::collision::Bounds;
use ringer_rules::flat;
use std::collections::BTreeSet;

/// The length of a step, in metres.
pub(super) const PACE_M: f32 = 0.2;
/// There must be floor within this many metres of a body's middle, so that a trail leaves some room
/// for error.
const TOE_M: f32 = 0.12;
/// A search for a crawlway goes this many steps beyond the last low ceiling.
const MAX_UPRIGHT_STEPS: u8 = 6;

/// A place off the mesh where a body can be.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub feet: Vec3,
    /// There is no room to stand.
    pub is_low: bool,
    /// The footprint before this one, or else the place on the mesh that the search began at.
    pub parent: Result<usize, Place>,
    upright_steps: u8,
}

/// One search.
#[derive(Default)]
pub(super) struct Creep {
    pub prints: Vec<Footprint>,
    /// The footprints that are back on the mesh, each with its place there, the nearest first.
    pub arrivals: Vec<(usize, Place)>,
    seen: BTreeSet<[i32; 3]>,
}

fn key_of(feet: Vec3) -> [i32; 3] {
    (feet / Vec3::new(PACE_M, 0.5, PACE_M)).round().as_ivec3().to_array()
}

impl Creep {
    pub fn has_seen(&self, feet: Vec3) -> bool {
        self.seen.contains(&key_of(feet))
    }

    /// Spreads from `starts` for at most `limit` footprints. With `keeps_low` it keeps to crawlways.
    pub fn spread(
        &mut self,
        starts: &[Place],
        keeps_low: bool,
        limit: usize,
        mesh: &Navmesh,
        site: &Site,
    ) {
        let first = self.prints.len();
        for &start in starts {
            if let Some(body) = site.standing_at(start.point, &site.fixed) {
                let (feet, is_low) = (body.feet, body.crouched);
                self.prints.push(Footprint { feet, is_low, parent: Err(start), upright_steps: 0 });
            }
        }
        let (mut next, mut arrived) = (first, BTreeSet::new());
        while let Some(&print) = self.prints.get(next).filter(|_| next - first < limit) {
            next += 1;
            if arrived.contains(&(next - 1))
                || (keeps_low && print.upright_steps > MAX_UPRIGHT_STEPS)
            {
                continue;
            }
            let here = (print.feet / PACE_M).round();
            for side in [IVec3::X, IVec3::Z, IVec3::NEG_X, IVec3::NEG_Z] {
                let goal = ((here + side.as_vec3()) * PACE_M).with_y(print.feet.y);
                let Some((feet, is_low)) = Some(goal)
                    .filter(|&it| !self.has_seen(it))
                    .and_then(|it| site.step(print.feet, it))
                else {
                    continue;
                };
                if !self.seen.insert(key_of(feet)) {
                    continue;
                }
                let upright_steps = if is_low { 0 } else { print.upright_steps.saturating_add(1) };
                // A search starts inside the edge of the mesh, and its first step may not leave that.
                if print.parent.is_ok()
                    && let Some(place) =
                        mesh.standing_on(feet).filter(|it| !mesh.polygons[it.polygon].is_stone)
                {
                    self.arrivals.push((self.prints.len(), place));
                    arrived.insert(self.prints.len());
                }
                self.prints.push(Footprint { feet, is_low, parent: Ok(next - 1), upright_steps });
            }
        }
    }

    /// The place that the way to a footprint began at, and the footprints from there to it.
    pub fn way_to(&self, mut print: usize) -> (Place, Vec<Footprint>) {
        let mut way = Vec::new();
        loop {
            way.push(self.prints[print]);
            match self.prints[print].parent {
                Ok(parent) => print = parent,
                Err(start) => return (start, way.into_iter().rev().collect()),
            }
        }
    }
}

impl Site<'_> {
    /// Where a body at `feet` comes to by a short walk to over or under `goal`, and whether it must
    /// crouch there. There is no such place behind a wall, over a drop, in a pitfall or on a deck.
    pub fn step(&self, feet: Vec3, goal: Vec3) -> Option<(Vec3, bool)> {
        let (world, tuning) = (&self.fixed, &self.tuning);
        let (mut room, across) = (tuning.bounds(feet, true), flat(goal - feet));
        let reach = tuning.step_height.max(PACE_M * 1.1);
        let mut lift = 0.0;
        if world.sweep(room, across).is_some() {
            lift = reach * world.sweep(room, Vec3::Y * reach).map_or(1.0, |hit| hit.fraction);
            room.centre.y += lift;
            world.sweep(room, across).is_none().then_some(())?;
        }
        let down = Vec3::NEG_Y * (lift + reach);
        let ground = world.sweep(room.moved(across), down)?;
        let end = feet + across + Vec3::Y * lift + down * ground.fraction;
        let toe = Bounds::standing_at(end, TOE_M, 0.1);
        let is_sound = ground.normal.y >= libm::cosf(tuning.max_slope.to_radians()) - 1e-3
            && world.sweep(toe, Vec3::NEG_Y * (reach + tuning.radius)).is_some()
            && !self.is_pitfall(end)
            && match self.footing_at(end) {
                Footing::Free => true,
                Footing::Gated(gate) => !gate.is_deck,
                Footing::Barred => false,
            };
        is_sound.then(|| (end, !world.fits(tuning.bounds(end, false))))
    }
}
