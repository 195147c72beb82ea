//! Notices when a body that should be moving gets nowhere.

use glam::Vec3;
use ringer_rules::{Tick, flat};

/// A body that stays within `STUCK_M` for `STUCK_S` seconds is stuck.
const STUCK_M: f32 = 0.3;
const STUCK_S: f32 = 0.29;
/// So is one that has only gone up and down for this many seconds, which is longer than a jump takes.
const HOPPING_S: f32 = 1.0;

/// Where the body last made headway, and when.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Headway {
    any_way: (Vec3, Tick),
    /// A change of height counts for this one only in water.
    level: (Vec3, Tick),
}

impl Headway {
    pub fn starting(feet: Vec3, now: Tick) -> Self {
        Self { any_way: (feet, now), level: (feet, now) }
    }

    /// Notes any headway, and tells whether there has been none for too long.
    pub fn is_stuck(&mut self, feet: Vec3, is_swimming: bool, now: Tick) -> bool {
        if feet.distance(self.any_way.0) > STUCK_M {
            self.any_way = (feet, now);
        }
        if is_swimming || flat(feet - self.level.0).length() > STUCK_M {
            self.level = (feet, now);
        }
        let is_stuck = now.seconds_since(self.any_way.1) > STUCK_S
            || now.seconds_since(self.level.1) > HOPPING_S;
        if is_stuck {
            self.level = (feet, now);
        }
        is_stuck
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec3;

    /// The heights of a hopping bot at each think. It never rests long enough near the top to seem still.
    const HOP: [f32; 9] = [0.0, 0.76, 1.56, 2.16, 2.55, 2.68, 2.49, 2.1, 1.52];

    fn thinks_until_stuck(stride_m: f32, heights: &[f32], is_swimming: bool) -> Option<usize> {
        let mut headway = Headway::default();
        (1..100).find(|&think| {
            let feet = vec3(stride_m * think as f32, heights[think % heights.len()], 0.0);
            headway.is_stuck(feet, is_swimming, Tick(think as u32 * crate::THINK_TICKS))
        })
    }

    #[test]
    fn jumping_on_the_spot_is_no_headway_but_swimming_up_and_down_is() {
        assert_eq!(thinks_until_stuck(0.0, &[0.0], false), Some(3));
        assert!(
            thinks_until_stuck(0.0, &HOP, false).is_some_and(|think| (10..=11).contains(&think))
        );
        assert_eq!(thinks_until_stuck(0.1, &HOP, false), None);
        assert_eq!(thinks_until_stuck(0.0, &HOP, true), None);
    }
}
