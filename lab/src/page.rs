//! A report as one HTML file that runs no script and fetches nothing.

use crate::plot::{Curve, Plot};
use crate::sheet::Sheet;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use ringer_rules::printable;

/// Forbids the browser to run or fetch anything, in case some markup ever gets past the escaping.
const CONTENT_POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// An HTML page that is written from top to bottom.
///
/// Every method but [`Page::markup`] takes plain text, so it is safe to pass what users wrote.
#[derive(Debug, Default)]
pub struct Page {
    body: String,
}

impl Page {
    /// Adds HTML that was built with [`maud::html!`].
    pub fn markup(&mut self, html: Markup) -> &mut Self {
        self.body += &html.into_string();
        self.body.push('\n');
        self
    }

    /// Starts a section.
    pub fn heading(&mut self, text: &str) -> &mut Self {
        self.markup(html! { h2 { (printable(text)) } })
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: &str) -> &mut Self {
        self.markup(html! { p { (printable(text)) } })
    }

    /// Adds a paragraph on a yellow background.
    pub fn warning(&mut self, text: &str) -> &mut Self {
        self.markup(html! { p.warning { (printable(text)) } })
    }

    /// Adds text in a fixed-width font, with its line breaks and spaces kept.
    pub fn verbatim(&mut self, text: &str) -> &mut Self {
        let lines: Vec<_> = text.lines().map(printable).collect();
        self.markup(html! { pre { (lines.join("\n")) } })
    }

    /// Adds a table.
    pub fn table(&mut self, sheet: &Sheet) -> &mut Self {
        self.markup(sheet.html())
    }

    /// Adds a part that stays closed until its title is clicked. `write` fills it.
    pub fn folded(&mut self, title: &str, write: impl FnOnce(&mut Self)) -> &mut Self {
        let mut inner = Self::default();
        write(&mut inner);
        self.markup(html! { details { summary { (printable(title)) } (PreEscaped(inner.body)) } })
    }

    /// Adds plots side by side. A plot that has no dots is left out.
    pub fn plots(&mut self, plots: impl IntoIterator<Item = Plot>) -> &mut Self {
        self.side_by_side(plots.into_iter().filter_map(|plot| plot.svg()))
    }

    /// Adds curves side by side.
    pub fn curves(&mut self, curves: impl IntoIterator<Item = Curve>) -> &mut Self {
        self.side_by_side(curves.into_iter().filter_map(|curve| curve.svg()))
    }

    fn side_by_side(&mut self, images: impl Iterator<Item = Markup>) -> &mut Self {
        self.markup(html! { div.plots { @for image in images { (image) } } })
    }

    /// Returns the text of the whole file, with `title` as its title and first heading.
    pub fn finish(&self, title: &str) -> String {
        let title = printable(title);
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width";
                    meta http-equiv="Content-Security-Policy" content=(CONTENT_POLICY);
                    title { (title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { (title) }
                    (PreEscaped(&self.body))
                }
            }
        };
        page.into_string() + "\n"
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plot::Dot;
    use crate::sheet::Cell;

    #[test]
    fn users_text_stays_text_in_every_part_of_a_page() {
        const NAME: &str = "<i>\"\u{202e}";
        let dot = Dot { label: NAME.to_owned(), value: 1.0, interval: None, is_marked: false };
        let mut page = Page::default();
        page.heading(NAME).paragraph(NAME).warning(NAME);
        page.table(&Sheet::from_iter([vec![("name", Cell::text(NAME))]]));
        page.plots([Plot { title: "Ratings", dots: vec![dot] }]);
        page.folded(NAME, |page| {
            page.verbatim(NAME);
        });
        let html = page.finish(NAME);
        assert_eq!(html.matches("&lt;i&gt;&quot;\u{fffd}").count(), 9, "{html}");
        assert!(!html.contains("<i>") && !html.contains('\u{202e}'));
    }
}
