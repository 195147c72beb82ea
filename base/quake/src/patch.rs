//! Turns the curved surfaces of Quake III into triangles.

use crate::map::Patch;
use glam::{DVec2, DVec3};
use std::ops::{Add, Mul};

/// A curve is cut until it strays no more than this many units from its chords.
const TOLERANCE: f64 = 2.0;
const MAX_CUTS: f64 = 6.0;

type Point = (DVec3, DVec2);

fn bezier<T: Add<Output = T> + Mul<f64, Output = T>>([a, b, c]: [T; 3], at: f64) -> T {
    a * ((1.0 - at) * (1.0 - at)) + b * (2.0 * at * (1.0 - at)) + c * (at * at)
}

/// Replaces the control points along each line by points on its curve. All lines are cut alike.
fn refined(lines: &[Vec<Point>]) -> Vec<Vec<Point>> {
    let mut refined: Vec<_> = lines.iter().map(|line| vec![line[0]]).collect();
    for first in (0..lines[0].len() - 2).step_by(2) {
        let controls = |line: &[Point]| [line[first], line[first + 1], line[first + 2]];
        let bulge = |[a, b, c]: [Point; 3]| b.0.distance(a.0.midpoint(c.0)) / 2.0;
        let bulge = lines.iter().map(|line| bulge(controls(line))).fold(0.0, f64::max);
        let cuts = (bulge / TOLERANCE).sqrt().ceil().clamp(1.0, MAX_CUTS);
        for (line, points) in lines.iter().zip(&mut refined) {
            let (places, coordinates) =
                (controls(line).map(|it| it.0), controls(line).map(|it| it.1));
            let shares = (1..=cuts as u8).map(|cut| f64::from(cut) / cuts);
            points.extend(shares.map(|at| (bezier(places, at), bezier(coordinates, at))));
        }
    }
    refined
}

/// Each triangle's corners, counter-clockwise as seen from the front.
pub(crate) fn triangles_of(patch: &Patch) -> Vec<[Point; 3]> {
    let rows = refined(&patch.rows);
    let column = |at: usize| rows.iter().map(|row| row[at]).collect();
    let columns = refined(&(0..rows[0].len()).map(column).collect::<Vec<_>>());
    let mut triangles = Vec::new();
    for pair in columns.windows(2) {
        for (near, far) in pair[0].windows(2).zip(pair[1].windows(2)) {
            triangles.extend([[near[0], near[1], far[1]], [near[0], far[1], far[0]]]);
        }
    }
    triangles
}
