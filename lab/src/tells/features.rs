//! The numbers that are taken of a stretch of play.

use super::stretch::{Instant, RATE, SECONDS, Stretch};
use crate::statistics::{mean, percentile};
use ringer_rules::flat;

/// A view that turns slower than this, in degrees a second, is still. One count of a mouse is less.
const STILL: f64 = 3.0;
/// A view that turns sideways faster than this is turning.
const TURNING: f64 = 20.0;
/// A turn of more degrees than this is a flick.
const FLICK_DEG: f64 = 30.0;
/// A flick swings back if a turn the other way begins within this many samples.
const SWING_SAMPLES: usize = 2;
/// A body that is slower than this, in metres a second, stands. One that is faster than the second
/// is on its way.
const STANDING: f32 = 1.0;
const MOVING: f32 = 3.0;

/// One measure of play.
#[derive(Debug)]
pub struct Feature {
    /// Its name in JSON and CSV.
    pub key: &'static str,
    /// What it measures, in plain words, with its unit.
    pub title: &'static str,
    /// How a bot differs from people if its number is lower, and if it is higher.
    pub faults: [&'static str; 2],
    measure: fn(&Rates) -> Option<f64>,
}

/// A stretch, with what most features start from. Speeds of the view are in degrees a second.
struct Rates<'a> {
    instants: &'a [Instant],
    turn: Vec<f64>,
    tilt: Vec<f64>,
    /// Of both together, in rising order.
    speeds: Vec<f64>,
    /// The samples of `turn` that each flick covers.
    flicks: Vec<std::ops::Range<usize>>,
    /// While the body moves, the degrees from the view to its way.
    bearings: Vec<f64>,
}

fn side_of(rate: f64, least: f64) -> i8 {
    i8::from(rate > least) - i8::from(rate < -least)
}

fn percent<T>(all: impl IntoIterator<Item = T>, counts: impl Fn(T) -> bool) -> Option<f64> {
    mean(&Vec::from_iter(all.into_iter().map(|one| if counts(one) { 100.0 } else { 0.0 })))
}

/// How often a second the sign changes, among the values that are larger than `least`.
fn reversals(values: impl IntoIterator<Item = f64>, least: f64) -> Option<f64> {
    let sides = values.into_iter().map(|value| side_of(value, least));
    let mut sides: Vec<_> = sides.filter(|&side| side != 0).collect();
    sides.dedup();
    Some(sides.len().saturating_sub(1) as f64 / f64::from(SECONDS))
}

impl<'a> Rates<'a> {
    fn of(Stretch(instants): &'a Stretch) -> Self {
        let rates = |of: fn(&Instant) -> f64| -> Vec<f64> {
            instants.windows(2).map(|two| (of(&two[1]) - of(&two[0])) * f64::from(RATE)).collect()
        };
        let (turn, tilt) = (rates(|it| it.yaw), rates(|it| it.pitch));
        let mut speeds: Vec<_> =
            turn.iter().zip(&tilt).map(|(a, b)| (a * a + b * b).sqrt()).collect();
        speeds.sort_by(f64::total_cmp);
        let (mut flicks, mut start) = (Vec::new(), 0);
        for run in turn.chunk_by(|&a, &b| side_of(a, TURNING) == side_of(b, TURNING)) {
            let degrees = run.iter().sum::<f64>().abs() / f64::from(RATE);
            if run[0].abs() > TURNING && degrees > FLICK_DEG {
                flicks.push(start..start + run.len());
            }
            start += run.len();
        }
        let moving = instants.iter().filter(|it| flat(it.velocity).length() > MOVING);
        let bearing = |it: &Instant| {
            let way = f64::from(libm::atan2f(it.velocity.x, it.velocity.z).to_degrees());
            (way - it.yaw + 180.0).rem_euclid(360.0) - 180.0
        };
        Self { instants, turn, tilt, speeds, flicks, bearings: moving.map(bearing).collect() }
    }

    fn swings_back(&self, flick: &std::ops::Range<usize>) -> bool {
        let side = side_of(self.turn[flick.start], TURNING);
        self.turn[flick.end..].iter().take(SWING_SAMPLES).any(|&it| side_of(it, TURNING) == -side)
    }
}

/// Every feature, in the order of a [`Yardstick`](super::Yardstick).
pub const FEATURES: [Feature; 18] = [
    Feature {
        key: "usual_turn",
        title: "Usual speed of the view, °/s",
        faults: ["moves the view more slowly", "moves the view faster"],
        measure: |it| percentile(&it.speeds, 50.0),
    },
    Feature {
        key: "fast_turn",
        title: "Speed of its fastest twentieth, °/s",
        faults: ["makes fewer quick turns", "makes more quick turns"],
        measure: |it| percentile(&it.speeds, 95.0),
    },
    Feature {
        key: "fastest_turn",
        title: "Fastest turn, °/s",
        faults: ["has a lower top speed", "has a higher top speed"],
        measure: |it| it.speeds.last().copied(),
    },
    Feature {
        key: "view_still",
        title: "Time with the view still, %",
        faults: ["rests the view less", "holds the view still for longer"],
        measure: |it| percent(&it.speeds, |&speed| speed < STILL),
    },
    Feature {
        key: "turn_reversals",
        title: "Changes between left and right, a second",
        faults: ["changes direction less often", "swings the view to and fro more"],
        measure: |it| reversals(it.turn.iter().copied(), TURNING),
    },
    Feature {
        key: "roughness",
        title: "Change of turning speed in a sample, %",
        faults: ["turns more smoothly", "turns in more jerks"],
        measure: |it| {
            let changes: f64 = it.turn.windows(2).map(|two| (two[1] - two[0]).abs()).sum();
            let whole: f64 = it.turn.iter().map(|rate| rate.abs()).sum();
            (whole > 0.0).then(|| 100.0 * changes / whole)
        },
    },
    Feature {
        key: "flicks",
        title: "Flicks of over 30°, a second",
        faults: ["looks somewhere new less often", "flicks about more often"],
        measure: |it| Some(it.flicks.len() as f64 / f64::from(SECONDS)),
    },
    Feature {
        key: "flick_time",
        title: "Time of a flick, s",
        faults: ["snaps more from look to look", "draws its turns out more"],
        measure: |it| {
            mean(&Vec::from_iter(it.flicks.iter().map(|it| it.len() as f64 / f64::from(RATE))))
        },
    },
    Feature {
        key: "swing_back",
        title: "Flicks that swing back, %",
        faults: ["overshoots less often", "overshoots more often"],
        measure: |it| percent(&it.flicks, |flick| it.swings_back(flick)),
    },
    Feature {
        key: "pitch_spread",
        title: "Deviation of the pitch, °",
        faults: ["looks up and down less far", "looks up and down further"],
        measure: |it| {
            let pitches = Vec::from_iter(it.instants.iter().map(|it| it.pitch));
            let middle = mean(&pitches)?;
            mean(&Vec::from_iter(pitches.iter().map(|it| (it - middle).powi(2)))).map(f64::sqrt)
        },
    },
    Feature {
        key: "level",
        title: "Time looking dead level, %",
        faults: ["looks dead level less", "looks dead level more"],
        measure: |it| percent(it.instants, |it| it.pitch.abs() < 0.5),
    },
    Feature {
        key: "pitch_travel",
        title: "Mean speed up and down, °/s",
        faults: ["holds its pitch steadier", "nods more"],
        measure: |it| mean(&Vec::from_iter(it.tilt.iter().map(|rate| rate.abs()))),
    },
    Feature {
        key: "pitch_reversals",
        title: "Changes between up and down, a second",
        faults: ["has a steadier wrist", "trembles more up and down"],
        measure: |it| reversals(it.tilt.iter().copied(), STILL),
    },
    Feature {
        key: "flat_turns",
        title: "Turning with the pitch still, %",
        faults: ["tilts more as it turns", "turns more as if on a rail"],
        measure: |it| {
            let turning = it.turn.iter().zip(&it.tilt).filter(|(turn, _)| turn.abs() > TURNING);
            percent(turning, |(_, tilt)| tilt.abs() < STILL)
        },
    },
    Feature {
        key: "ahead",
        title: "Moving straight ahead, %",
        faults: ["looks less where it goes", "looks more where it goes"],
        measure: |it| percent(&it.bearings, |bearing| bearing.abs() < 15.0),
    },
    Feature {
        key: "backwards",
        title: "Moving backwards, %",
        faults: ["backs away less", "runs backwards more"],
        measure: |it| percent(&it.bearings, |bearing| bearing.abs() > 110.0),
    },
    Feature {
        key: "strafe_reversals",
        title: "Changes of side in strafing, a second",
        faults: ["sidesteps less often", "sidesteps more often"],
        measure: |it| reversals(it.bearings.iter().map(|it| libm::sin(it.to_radians())), 0.3),
    },
    Feature {
        key: "standing",
        title: "Time standing still, %",
        faults: ["stops less", "stands still more"],
        measure: |it| percent(it.instants, |it| flat(it.velocity).length() < STANDING),
    },
];

impl Stretch {
    /// The number of each of [`FEATURES`], unless the stretch has nothing of the kind.
    pub fn features(&self) -> [Option<f64>; FEATURES.len()] {
        let rates = Rates::of(self);
        FEATURES.each_ref().map(|feature| (feature.measure)(&rates))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::statistics::rounded;
    use glam::Vec3;

    #[test]
    fn a_scripted_stretch_measures_as_it_was_scripted() {
        // Each second has a flick of 40 degrees in 0.2 s, and every other one swings back by 2.
        // The body runs backwards for the first half, and then stands.
        let mut yaw = 0.0;
        let instants = (0..200).map(|sample| {
            yaw += match sample % 40 {
                5..9 | 25..29 => 10.0,
                9 => -2.0,
                _ => 0.0,
            };
            let ahead = ringer_rules::Aim::from_radians((yaw as f32).to_radians(), 0.0).forward();
            Instant {
                yaw,
                pitch: 0.0,
                velocity: if sample < 100 { ahead * -9.0 } else { Vec3::ZERO },
            }
        });
        let measured = Stretch(instants.collect()).features().map(|it| rounded(it.unwrap(), 1));
        let expected = [
            0.0, 200.0, 200.0, 77.4, 1.0, 53.7, 1.0, 0.2, 50.0, 0.0, 100.0, 0.0, 0.0, 100.0, 0.0,
            100.0, 0.0, 50.0,
        ];
        assert_eq!(measured, expected);
    }
}
