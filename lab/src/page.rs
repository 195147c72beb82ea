//! A report as one HTML file that runs no script and fetches nothing.

use super::markup::escape;
use super::plot::Plot;
use super::sheet::Sheet;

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
