//! Finds the likely cause of a place being cut off: the worst obstacle on its easiest way out or in.
//!
//! A probe far smaller than a player spreads from the edges of the place, over anything, until it is
//! on floor that belongs to the rest of the arena.

use glam::{IVec3, Vec3};
use pathfinding::prelude::dijkstra;
use ringer_bots::Navmesh;
use ringer_rules::collision::{Bounds, MoverKind, World};
use ringer_rules::movement::MovementTuning;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::mem::discriminant;

/// The grid that the probe moves on, in metres. Heights are kept to the centimetre.
const GRID: Vec3 = Vec3::new(0.25, 0.01, 0.25);
/// Half the probe's size, in metres. A ray would slip through a grating.
const PROBE_M: f32 = 0.08;
/// The highest wall and the widest gap that are looked over, in metres.
const FARTHEST_M: f32 = 30.0;
/// The places that one search may go on from, which bounds its time.
const MAX_PLACES: usize = 12_000;
/// The floor within this many metres of a door is its doorway.
const DOORWAY_M: f32 = 1.0;
const SIDES: [Vec3; 4] = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z];

/// Something that stops a player, with its size in metres or degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Obstacle {
    Rise(f32),
    Slope(f32),
    Gap(f32),
    Ceiling(f32),
    Opening(f32),
    Door,
    Hazard,
}

/// A search for the cause of one place being cut off.
pub(super) struct Inquest<'a> {
    /// The arena, with its movers at rest.
    pub world: &'a World,
    pub navmesh: &'a Navmesh,
    pub movement: MovementTuning,
    /// The islands of the place.
    pub own: &'a BTreeSet<usize>,
    /// The islands of the rest of the arena.
    pub rest: &'a BTreeSet<usize>,
    /// Players want to get out of the place, and not into it.
    pub is_outward: bool,
}

/// A place beside another, and what lies between them.
struct Move {
    to: Vec3,
    obstacle: Option<Obstacle>,
}

fn probe(feet: Vec3) -> Bounds {
    Bounds::standing_at(feet, PROBE_M, 2.0 * PROBE_M)
}

/// The metres that the probe gets along `motion`.
fn free_run(world: &World, feet: Vec3, motion: Vec3) -> f32 {
    motion.length() * world.sweep(probe(feet), motion).map_or(1.0, |hit| hit.fraction)
}

impl Inquest<'_> {
    /// The cause in words, such as `a step of 0.5 m`, and where it is. The search spreads from
    /// `starts`, which are on or near the floor of the place.
    pub fn cause(&self, starts: &[Vec3]) -> Option<(String, Vec3)> {
        let fixed = &self.world.without_movers();
        let key = |feet: Vec3| Some((feet / GRID).round().as_ivec3().to_array());
        let place = |key: [i32; 3]| IVec3::from(key).as_vec3() * GRID;
        let is_on = |feet: Vec3, islands: &BTreeSet<usize>| {
            self.navmesh.island_at(feet).is_some_and(|island| islands.contains(&island))
        };
        let lower = |start: &Vec3| {
            let above = (*start / GRID).round() * GRID + Vec3::Y * 0.5;
            fixed.fits(probe(above)).then(|| above - Vec3::Y * free_run(fixed, above, Vec3::NEG_Y))
        };
        // A doorway may count as part of the place, but the probe must pass through the door.
        let is_by_door = |feet: Vec3| {
            let mut doors = self.world.movers().iter().filter(|it| it.kind == MoverKind::Door);
            doors.any(|door| door.extent().grown(DOORWAY_M).overlaps(&probe(feet)))
        };
        let left = Cell::new(MAX_PLACES);
        let next = |from: &Option<[i32; 3]>| -> Vec<_> {
            let Some(from) = from.map(place) else {
                let starts = starts.iter().filter_map(lower).filter(|&feet| !is_by_door(feet));
                return starts.map(|feet| (key(feet), 0)).collect();
            };
            let Some(fewer) = left.get().checked_sub(1) else { return Vec::new() };
            left.set(fewer);
            let moves = self
                .moves_from(from, fixed)
                .into_iter()
                .filter(|it| !is_on(it.to, self.own) || is_by_door(it.to));
            moves.map(|it| (key(it.to), 1 + it.obstacle.map_or(0, Obstacle::weight))).collect()
        };
        let (way, _) =
            dijkstra(&None, next, |at| at.is_some_and(|at| is_on(place(at), self.rest)))?;

        let obstacles = way.windows(2).filter_map(|pair| {
            let from = place(pair[0]?);
            let taken =
                self.moves_from(from, fixed).into_iter().find(|it| key(it.to) == pair[1])?;
            Some((taken.obstacle?, if self.is_outward { from } else { taken.to }))
        });
        // The sort that weighs most in all is the cause. Of equal steps, the first is named.
        let obstacles: Vec<(Obstacle, Vec3)> = obstacles.collect();
        let total = |sort: &Obstacle| -> u32 {
            let alike = obstacles.iter().filter(|(it, _)| discriminant(it) == discriminant(sort));
            alike.map(|(it, _)| it.weight()).sum()
        };
        let rank = |(it, _): &&(Obstacle, Vec3)| (total(it), it.weight() / 8);
        let &(worst, at) = obstacles.iter().rev().max_by_key(rank)?;
        Some((self.describe(worst), at))
    }

    fn describe(&self, obstacle: Obstacle) -> String {
        let MovementTuning { step_height, max_slope, jump_speed, gravity, .. } = self.movement;
        let [step_height, max_slope] =
            [step_height, max_slope].map(|it| (it * 100.0).round() / 100.0);
        let jump = jump_speed * jump_speed / (2.0 * gravity);
        match obstacle {
            Obstacle::Rise(rise) if rise <= jump => {
                let rise = if rise - step_height < 0.1 {
                    format!("{rise:.2}")
                } else {
                    format!("{rise:.1}")
                };
                format!("a step of {rise} m, where players walk up {step_height} m at most")
            }
            Obstacle::Rise(rise) => {
                format!("a wall of {rise:.1} m, where a jump clears {jump:.1} m")
            }
            Obstacle::Slope(degrees) => {
                format!(
                    "a slope of {degrees:.0} degrees, where players walk up {max_slope} at most"
                )
            }
            Obstacle::Gap(width) => format!("a gap of {width:.1} m"),
            Obstacle::Ceiling(height) => {
                let needed = self.movement.body_height(true);
                format!("a ceiling of {height:.1} m, where a crouching player needs {needed:.1} m")
            }
            Obstacle::Opening(width) => {
                let needed = 2.0 * self.movement.radius;
                format!("an opening {width:.1} m wide, where a player needs over {needed:.1} m")
            }
            Obstacle::Door => "a door that cannot be opened in time from that side".to_owned(),
            Obstacle::Hazard => "a hazard".to_owned(),
        }
    }

    fn moves_from(&self, from: Vec3, fixed: &World) -> Vec<Move> {
        let feet = from + Vec3::Y * 0.02;
        let ceiling = feet.y + free_run(fixed, feet, Vec3::Y * FARTHEST_M);
        let mut moves = Vec::new();
        for side in SIDES {
            // Each opening in the next column leads to a floor of its own.
            let (across, mut height, first) = (side * GRID.x, feet.y, moves.len());
            while height <= ceiling {
                if fixed.sweep(probe(feet.with_y(height)), across).is_some() {
                    height += 0.2;
                    continue;
                }
                let beside = feet.with_y(height) + across;
                moves.extend(self.landing(from, beside, fixed));
                height += free_run(fixed, beside, Vec3::Y * FARTHEST_M) + 0.3;
            }
            if moves[first..].iter().all(|it| it.to.y < from.y - 1.0) {
                moves.extend(self.across_gap(from, side, fixed));
            }
        }
        moves
    }

    fn landing(&self, from: Vec3, above: Vec3, fixed: &World) -> Option<Move> {
        let fall = Vec3::NEG_Y * 2.0 * FARTHEST_M;
        let ground = fixed.sweep(probe(above), fall)?;
        let to = above + fall * ground.fraction;
        let rise = if self.is_outward { to.y - from.y } else { from.y - to.y };
        let degrees = ground.normal.y.clamp(-1.0, 1.0).acos().to_degrees();
        let is_wet = self.world.liquid_at(from.midpoint(to)).is_some();
        let is_on_slope = rise < GRID.x * degrees.to_radians().tan() + 0.05;
        let climb = match rise {
            _ if is_wet => None,
            0.05.. if degrees > self.movement.max_slope + 0.5 && is_on_slope => {
                Some(Obstacle::Slope(degrees))
            }
            _ => (rise > self.movement.step_height + 0.015).then_some(Obstacle::Rise(rise)),
        };
        let obstacles = climb.into_iter().chain(self.obstacle_at(to, fixed));
        Some(Move { to, obstacle: obstacles.max_by_key(|it| it.weight()) })
    }

    /// The floor straight across from an edge, at about its height.
    fn across_gap(&self, from: Vec3, side: Vec3, fixed: &World) -> Option<Move> {
        let eye = from + Vec3::Y * 1.0;
        let open = free_run(fixed, eye, side * FARTHEST_M);
        (2..=(open / GRID.x) as u16).find_map(|count| {
            let (width, fall) = (f32::from(count) * GRID.x, Vec3::NEG_Y * 2.0);
            let to =
                eye + side * width + fall * fixed.sweep(probe(eye + side * width), fall)?.fraction;
            Some(Move { to, obstacle: Some(Obstacle::Gap(width)) })
        })
    }

    /// What keeps a player from being at `feet`.
    fn obstacle_at(&self, feet: Vec3, fixed: &World) -> Option<Obstacle> {
        let room = self.movement.bounds(feet, true);
        let mut doors = self.world.movers().iter().filter(|it| it.kind == MoverKind::Door);
        let knees = feet + Vec3::Y * (self.movement.step_height + 0.05);
        let span = |from: Vec3, axis: Vec3| {
            free_run(fixed, from, axis * 2.0) + free_run(fixed, from, axis * -2.0) + 2.0 * PROBE_M
        };
        let (height, width) = (span(feet, Vec3::Y), span(knees, Vec3::X).min(span(knees, Vec3::Z)));
        if height < self.movement.body_height(true) {
            Some(Obstacle::Ceiling(height))
        } else if width <= 2.0 * self.movement.radius + 0.1 {
            Some(Obstacle::Opening(width))
        } else if doors.any(|door| door.extent().overlaps(&room)) {
            Some(Obstacle::Door)
        } else {
            (self.world.damage_rate(room) > 0.0).then_some(Obstacle::Hazard)
        }
    }
}

impl Obstacle {
    /// How unlikely it is that the designer meant players to pass here, in steps of the probe. Many
    /// low steps weigh less than one wall of their height.
    fn weight(self) -> u32 {
        let weight = match self {
            Self::Rise(rise) => 30.0 + 100.0 * rise * rise,
            Self::Gap(width) => 15.0 * width * width,
            Self::Slope(degrees) => (degrees - 30.0).max(1.0).powi(2) / 20.0,
            Self::Ceiling(_) | Self::Opening(_) => 120.0,
            Self::Hazard => 40.0,
            Self::Door => 60.0,
        };
        weight as u32
    }
}
