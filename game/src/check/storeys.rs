//! Divides a heat map into floors, so that no part of it hides another when seen from above.

use glam::Vec3;
use std::collections::BTreeMap;

/// One square lies over another if it is this many metres higher. Less is a slope or a stair.
const OVERHEAD_M: f32 = 1.5;
/// The heights at which two floors may part are this far apart, in metres.
const CUT_STEP_M: f32 = 0.25;

/// A range of heights within which no square of a heat map lies over another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Floor {
    /// Its number, counted from 1 at the bottom.
    pub number: usize,
    /// The height at which it starts, in metres.
    pub low_m: f32,
    /// The height at which the next floor starts, in metres.
    pub high_m: f32,
    /// The height of its middle square, in metres.
    pub level_m: f32,
}

impl Floor {
    /// Whether a height is on this floor.
    pub fn holds(&self, height: f32) -> bool {
        (self.low_m..self.high_m).contains(&height)
    }

    /// A name such as `Floor 2, at 4.0 m`.
    pub fn title(&self) -> String {
        // Adding zero turns a negative zero into a plain one.
        format!("Floor {}, at {:.1} m", self.number, (self.level_m * 10.0).round() / 10.0 + 0.0)
    }
}

/// The fewest floors that keep apart the squares with these middles, the lowest first.
pub(super) fn floors_of(squares: impl Iterator<Item = Vec3>) -> Vec<Floor> {
    let mut squares: Vec<Vec3> = squares.collect();
    squares.sort_by(|a, b| a.y.total_cmp(&b.y));
    let heights: Vec<f32> = squares.iter().map(|square| square.y).collect();
    let (Some(bottom), Some(top)) = (heights.first(), heights.last()) else { return Vec::new() };
    let below = |height: f32| heights.partition_point(|&it| it < height);

    // Each pair of heights needs a cut between its two. They come by rising upper height.
    let mut columns = BTreeMap::new();
    let mut pairs = Vec::new();
    for square in &squares {
        let under = columns.insert([square.x, square.z].map(f32::to_bits), square.y);
        pairs.extend(under.filter(|under| square.y - under > OVERHEAD_M).map(|it| (it, square.y)));
    }
    let mut cuts = vec![bottom - OVERHEAD_M];
    while let Some(&(_, ceiling)) = pairs.first() {
        let parted = pairs.extract_if(.., |(under, _)| *under < ceiling - CUT_STEP_M);
        let floor = parted.map(|(under, _)| under).fold(f32::MIN, f32::max);
        // The cut goes where it divides the least floor, which is usually halfway up a stair.
        let tries = (1..).map(|step| ceiling - step as f32 * CUT_STEP_M);
        let crowd = |cut: &f32| below(cut + CUT_STEP_M) - below(cut - CUT_STEP_M);
        cuts.extend(tries.take_while(|&cut| cut > floor).min_by_key(crowd));
    }
    cuts.push(top + OVERHEAD_M);
    let floor = |(range, number): (&[f32], usize)| {
        let level_m = heights[(below(range[0]) + below(range[1])) / 2];
        Floor { number, low_m: range[0], high_m: range[1], level_m }
    };
    cuts.windows(2).zip(1..).map(floor).collect()
}
