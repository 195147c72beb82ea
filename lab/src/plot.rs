//! Estimates with their intervals, and curves over time, drawn as SVG.

use crate::statistics::rounded;
use maud::{Markup, html};
use ringer_rules::printable;

/// A label is cut after this many characters, so that it fits to the left of the dots.
const LABEL_LENGTH: usize = 26;
/// The axis starts this many pixels from the left edge.
const AXIS_LEFT: f64 = 190.0;
const AXIS_WIDTH: f64 = 350.0;
const LINE_HEIGHT: usize = 18;

/// A value, and its interval if it has one.
pub type Estimate = (f64, Option<[f64; 2]>);

/// A dot plot: each line has a label, a value and the value's interval.
#[derive(Clone, Debug)]
pub struct Plot {
    /// The heading above the plot.
    pub title: &'static str,
    /// The lines, from top to bottom.
    pub dots: Vec<Dot>,
}

/// One line of a [`Plot`].
#[derive(Clone, Debug)]
pub struct Dot {
    /// The text to the left of the dot. A long label is shortened.
    pub label: String,
    /// Where the dot is drawn.
    pub value: f64,
    /// The ends of the bar that is drawn through the dot.
    pub interval: Option<[f64; 2]>,
    /// Whether the dot is an orange square in place of a blue circle, to set a second group apart.
    pub is_marked: bool,
}

impl Dot {
    fn ends(&self) -> [f64; 2] {
        self.interval.unwrap_or([self.value; 2])
    }

    /// Draws the line at the height `y`. `x` turns a value into pixels.
    fn svg(&self, y: usize, x: impl Fn(f64) -> f64) -> Markup {
        let mut label: String = self.label.chars().take(LABEL_LENGTH).collect();
        if label != self.label {
            label.push('…');
        }
        let (colour, radius) = if self.is_marked { ("#d2600f", 0) } else { ("#12609e", 4) };
        let [from, to] = self.ends().map(&x);
        let left = x(self.value) - 4.0;
        html! {
            text x=(AXIS_LEFT - 10.0) y=(y + 4) text-anchor="end" { (printable(&label)) }
            path d=(format!("M{from} {y}H{to}")) stroke=(colour) stroke-width="2" {}
            rect x=(left) y=(y - 4) width="8" height="8" rx=(radius) fill=(colour) {}
        }
    }
}

/// Chooses evenly spaced round numbers that reach from `low` or less to `high` or more.
fn axis(low: f64, high: f64) -> Vec<f64> {
    let span = if high > low { high - low } else { high.abs().max(1.0) };
    let decade = 10_f64.powf((span / 6.0).log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|factor| factor * decade);
    let step = steps.into_iter().find(|step| span / step <= 6.0).unwrap_or(10.0 * decade);
    let first = (low / step).floor() as i64;
    let last = ((high / step).ceil() as i64).max(first + 1);
    (first..=last).map(|count| rounded(count as f64 * step, 6)).collect()
}

impl Plot {
    /// Draws the plot for a page. Returns `None` if there are no dots.
    pub(crate) fn svg(&self) -> Option<Markup> {
        let ends = self.dots.iter().flat_map(Dot::ends);
        let ticks = axis(ends.clone().reduce(f64::min)?, ends.reduce(f64::max)?);
        let (low, high) = (ticks.first()?, ticks.last()?);
        let x = |value: f64| (AXIS_LEFT + AXIS_WIDTH * (value - low) / (high - low)).round();
        let bottom = 32 + LINE_HEIGHT * self.dots.len();
        let view_box = format!("0 0 560 {}", bottom + 28);
        Some(html! {
            svg.plot role="img" aria-label=(self.title) viewBox=(view_box) {
                text x=(AXIS_LEFT) y="18" font-weight="bold" { (self.title) }
                @for &tick in &ticks {
                    path d=(format!("M{} 28V{bottom}", x(tick))) stroke="#dfe2e6" {}
                    text x=(x(tick)) y=(bottom + 15) text-anchor="middle" fill="#59626e" { (tick) }
                }
                @for (line, dot) in self.dots.iter().enumerate() {
                    (dot.svg(40 + LINE_HEIGHT * line, x))
                }
            }
        })
    }
}

/// A value over time.
#[derive(Clone, Debug)]
pub struct Curve {
    /// The heading above the curve.
    pub title: String,
    /// The values, at even steps.
    pub values: Vec<f64>,
    /// How many steps make a second.
    pub per_second: u32,
}

impl Curve {
    /// Draws the curve for a page. Returns `None` if there are no values.
    pub(crate) fn svg(&self) -> Option<Markup> {
        let values = self.values.iter().copied();
        let ticks = axis(values.clone().reduce(f64::min)?, values.clone().reduce(f64::max)?);
        let (low, high) = (ticks.first()?, ticks.last()?);
        let y = |value: f64| rounded(170.0 - 140.0 * (value - low) / (high - low), 1);
        let x = |step: usize| rounded(45.0 + 500.0 * step as f64 / self.values.len() as f64, 1);
        let points =
            Vec::from_iter(values.enumerate().map(|(at, it)| format!("{},{}", x(at), y(it))));
        let seconds = (0..=self.values.len()).step_by(self.per_second.max(1) as usize);
        Some(html! {
            svg.plot role="img" aria-label=(self.title) viewBox="0 0 560 200" {
                text x="45" y="18" font-weight="bold" { (printable(&self.title)) }
                @for &tick in &ticks {
                    path d=(format!("M45 {}H545", y(tick))) stroke="#dfe2e6" {}
                    text x="38" y=(y(tick) + 4.0) text-anchor="end" fill="#59626e" { (tick) }
                }
                @for (second, step) in seconds.enumerate() {
                    text x=(x(step)) y="188" text-anchor="middle" fill="#59626e" { (second) " s" }
                }
                polyline points=(points.join(" ")) fill="none" stroke="#12609e" stroke-width="1.5" {}
            }
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_axis_has_round_steps_round_any_range() {
        assert_eq!(super::axis(-0.13, 0.31), [-0.2, -0.1, 0.0, 0.1, 0.2, 0.3, 0.4]);
        assert_eq!(super::axis(0.0, 0.0), [0.0, 0.2]);
        assert_eq!(super::axis(12.0, 61.0), [10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0]);
    }
}
