//! The recent past of a moving thing. A client draws from it and the server rewinds with it, so
//! both get the same place for the same moment.

use glam::Vec3;
use ringer_rules::movement::Pose;
use ringer_rules::{Moment, Tick};
use std::collections::VecDeque;

/// The number of samples that are kept, which is a little over half a second.
const LENGTH: usize = 40;

/// A value that can be interpolated between two ticks.
pub trait Blend: Copy {
    /// The value `share` of the way to `next`.
    fn blend(&self, next: &Self, share: f32) -> Self;
}

impl Blend for Pose {
    fn blend(&self, next: &Self, share: f32) -> Self {
        Pose::blend(self, next, share)
    }
}

impl Blend for () {
    fn blend(&self, _: &Self, _: f32) {}
}

/// Blends a pose together with further state. Like the pose, that state is not blended from one
/// life to the next.
impl<T: Blend> Blend for (Pose, T) {
    fn blend(&self, next: &Self, share: f32) -> Self {
        let rest = if self.0.leads_to(&next.0) { self.1.blend(&next.1, share) } else { self.1 };
        (self.0.blend(&next.0, share), rest)
    }
}

macro_rules! blend_in_steps {
    ($($kind:ty),*) => {$(
        /// There is nothing between two such values, so it changes once the next is reached.
        impl Blend for $kind {
            fn blend(&self, next: &Self, share: f32) -> Self {
                if share < 1.0 { *self } else { *next }
            }
        }
    )*};
}
blend_in_steps!(bool, i8, u8, i16, u16, i32, u32);

impl Blend for Vec3 {
    fn blend(&self, next: &Self, share: f32) -> Self {
        self.lerp(*next, share)
    }
}

/// The values that something had in the last few ticks. A sample of `None` means that the thing was
/// not there, because it was dead or out of sight.
#[derive(Clone, Debug)]
pub struct Track<T>(VecDeque<(Tick, Option<T>)>);

impl<T> Default for Track<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<T: Blend> Track<T> {
    /// Adds the sample of `tick`, which must be later than all the others.
    pub fn push(&mut self, tick: Tick, sample: Option<T>) {
        if self.0.len() == LENGTH {
            self.0.pop_front();
        }
        self.0.push_back((tick, sample));
    }

    /// The value of the newest sample.
    pub fn latest(&self) -> Option<T> {
        self.0.back()?.1
    }

    /// Like [`Track::at`], but something that only appears after `moment` is returned already, with
    /// its first value. It is better to draw a player early than late.
    pub fn at_or_soon(&self, moment: Moment) -> Option<T> {
        let later = || {
            self.0
                .iter()
                .filter(|(tick, _)| moment.since(*tick) < 0.0)
                .find_map(|(_, sample)| *sample)
        };
        self.at(moment).or_else(later)
    }

    /// The value at `moment`, blended between the samples around it. After the newest sample, it is
    /// that sample's value.
    pub fn at(&self, moment: Moment) -> Option<T> {
        let index = self.0.iter().rposition(|(tick, _)| moment.since(*tick) >= 0.0)?;
        let (then, sample) = self.0[index];
        match self.0.get(index + 1) {
            Some((next_tick, Some(next))) => {
                Some(sample?.blend(next, moment.since(then) / next_tick.since(then) as f32))
            }
            _ => sample,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_track_bridges_lost_samples_but_not_absence() {
        let start = Tick(u32::MAX - 1);
        let mut track = Track::default();
        for (offset, sample) in
            [(0, Some(Vec3::ZERO)), (4, Some(Vec3::X * 4.0)), (5, None), (7, Some(Vec3::Y))]
        {
            track.push(start.plus(offset), sample);
        }
        assert_eq!(track.at_or_soon(Moment::after(start, 5.5)), Some(Vec3::Y));
        let at = |ticks| track.at(Moment::after(start, ticks));
        assert_eq!(
            [at(-1.0), at(2.5), at(4.5), at(6.0), at(9.0)],
            [None, Some(Vec3::X * 2.5), Some(Vec3::X * 4.0), None, Some(Vec3::Y)]
        );
    }

    #[test]
    fn a_switch_or_a_count_keeps_its_value_until_the_next_is_reached() {
        assert_eq!([0.0, 0.9, 1.0].map(|share| false.blend(&true, share)), [false, false, true]);
        assert_eq!([0.5, 1.0].map(|share| 2_u8.blend(&8, share)), [2, 8]);
    }
}
