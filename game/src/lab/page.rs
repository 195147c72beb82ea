//! A report as one HTML file that runs no script and fetches nothing.

use super::sheet::Sheet;
use super::statistics::rounded;
use ringer_rules::printable;

/// Characters of a label in a plot.
const LABEL_LENGTH: usize = 26;

pub(super) fn escape(text: &str) -> String {
    let marks = [('&', "&amp;"), ('<', "&lt;"), ('>', "&gt;"), ('"', "&quot;")];
    marks.iter().fold(printable(text), |text, (mark, entity)| text.replace(*mark, entity))
}

/// Every method but [`Page::markup`] takes plain text.
#[derive(Default)]
pub(super) struct Page(String);

impl Page {
    pub fn markup(&mut self, html: &str) -> &mut Self {
        self.0 += html;
        self
    }

    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.markup(&format!("<h2>{}</h2>\n", escape(text)))
    }

    pub fn paragraph(&mut self, text: &str) -> &mut Self {
        self.markup(&format!("<p>{}</p>\n", escape(text)))
    }

    pub fn warning(&mut self, text: &str) -> &mut Self {
        self.markup(&format!("<p class=warning>{}</p>\n", escape(text)))
    }

    pub fn verbatim(&mut self, text: &str) -> &mut Self {
        self.markup(&format!(
            "<pre>{}</pre>\n",
            text.lines().map(escape).collect::<Vec<_>>().join("\n")
        ))
    }

    pub fn table(&mut self, sheet: &Sheet) -> &mut Self {
        self.markup(&sheet.html())
    }

    /// A part that is closed until it is clicked.
    pub fn folded(&mut self, title: &str, contents: impl FnOnce(&mut Self)) -> &mut Self {
        contents(self.markup(&format!("<details><summary>{}</summary>\n", escape(title))));
        self.markup("</details>\n")
    }

    pub fn plots(&mut self, plots: impl IntoIterator<Item = Plot>) -> &mut Self {
        let images: String = plots.into_iter().filter_map(|plot| plot.svg()).collect();
        self.markup(&format!("<div class=plots>{images}</div>\n"))
    }

    pub fn finish(&self, title: &str) -> String {
        let (title, style, body) = (escape(title), include_str!("page.css"), &self.0);
        format!(
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
             <meta name=viewport content=\"width=device-width\">\n\
             <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>\n{body}</html>\n"
        )
    }
}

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
    fn svg(&self) -> Option<String> {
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
