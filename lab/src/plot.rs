//! Estimates with their intervals, as SVG.

use super::markup::escape;
use super::statistics::rounded;

/// Characters of a label in a plot.
const LABEL_LENGTH: usize = 26;

/// A value, and its interval if it has one.
pub(super) type Estimate = (f64, Option<[f64; 2]>);

/// One dot to a line, each with its interval.
pub(super) struct Plot {
    pub title: &'static str,
    pub dots: Vec<Dot>,
}

pub(super) struct Dot {
    pub label: String,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    /// Drawn in the second colour, and as a square.
    pub is_marked: bool,
}

/// Round numbers from below `low` to above `high`.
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
    pub fn svg(&self) -> Option<String> {
        let ends = self.dots.iter().flat_map(|dot| dot.interval.unwrap_or([dot.value; 2]));
        let ticks = axis(ends.clone().reduce(f64::min)?, ends.reduce(f64::max)?);
        let (low, high) = (ticks.first()?, ticks.last()?);
        let x = |value: f64| (190.0 + 350.0 * (value - low) / (high - low)).round();
        let bottom = 32 + 18 * self.dots.len();
        let title = escape(self.title);
        let mut parts = vec![format!(
            r#"<svg class="plot" role="img" aria-label="{title}" viewBox="0 0 560 {}"><text x="190" y="18" font-weight="bold">{title}</text>"#,
            bottom + 28
        )];
        for &tick in &ticks {
            parts.push(format!(
                r##"<path d="M{0} 28V{bottom}" stroke="#dfe2e6"/><text x="{0}" y="{1}" text-anchor="middle" fill="#59626e">{tick}</text>"##,
                x(tick),
                bottom + 15
            ));
        }
        for (y, dot) in (40..).step_by(18).zip(&self.dots) {
            let mut label: String = dot.label.chars().take(LABEL_LENGTH).collect();
            label.extend((label != dot.label).then_some('…'));
            let (colour, corner) = if dot.is_marked { ("#d2600f", 0) } else { ("#12609e", 4) };
            let [from, to] = dot.interval.unwrap_or([dot.value; 2]).map(x);
            parts.push(format!(
                r#"<text x="180" y="{}" text-anchor="end">{}</text><path d="M{from} {y}H{to}" stroke="{colour}" stroke-width="2"/><rect x="{}" y="{}" width="8" height="8" rx="{corner}" fill="{colour}"/>"#,
                y + 4,
                escape(&label),
                x(dot.value) - 4.0,
                y - 4
            ));
        }
        Some(parts.join("\n") + "</svg>\n")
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
