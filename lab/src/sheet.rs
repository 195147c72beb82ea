//! A table that can go to a terminal, a spreadsheet or a page. Users' text stays text in each.

use crate::statistics::rounded;
use comfy_table::{CellAlignment, Table, presets};
use maud::{Markup, html};
use ringer_rules::printable;
use std::io::Write;

/// One value in a table. Text is aligned to the left, and numbers to the right.
#[derive(Clone, Debug)]
pub struct Cell {
    shown: String,
    is_number: bool,
}

impl Cell {
    /// Any text, such as a name. Characters that would steer a terminal are replaced.
    pub fn text(text: &str) -> Self {
        Self { shown: printable(text), is_number: false }
    }

    /// A number that the caller has formatted, such as `1:02.50`. A spreadsheet is given it as
    /// it is, so use [`Cell::text`] for anything that a user wrote.
    pub fn formatted(number: impl ToString) -> Self {
        Self { shown: printable(&number.to_string()), is_number: true }
    }

    /// A number with `places` decimals, or an empty cell for `None`.
    pub fn number(value: impl Into<Option<f64>>, places: usize) -> Self {
        let value = value.into().map(|value| rounded(value, places as i32));
        Self::formatted(value.map(|value| format!("{value:.places$}")).unwrap_or_default())
    }

    /// A whole number. `true` is shown as 1, and `false` as 0.
    pub fn count(count: impl Into<i128>) -> Self {
        Self::formatted(count.into())
    }

    /// A count or a time: whole if it is so, and otherwise with two decimals.
    pub fn figure(value: Option<f64>) -> Self {
        Self::number(value, if value.is_some_and(|value| value.fract() != 0.0) { 2 } else { 0 })
    }

    /// A share from 0 to 1 as a percentage, or an empty cell for `None`.
    pub fn percent(share: Option<f64>) -> Self {
        Self::formatted(share.map(|share| format!("{:.1}%", share * 100.0)).unwrap_or_default())
    }

    /// An interval such as `1.5 to 2.5`, whose ends are each formatted by `end`.
    pub fn range(ends: Option<[f64; 2]>, end: impl Fn(f64) -> Self) -> Self {
        let range = ends.map(|ends| ends.map(|value| end(value).shown).join(" to "));
        Self::formatted(range.unwrap_or_default())
    }

    /// A spreadsheet would run text that starts like a formula, so such text gets an apostrophe.
    fn for_spreadsheet(&self) -> String {
        let is_formula =
            !self.is_number && self.shown.trim_start().starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{}", self.shown) } else { self.shown.clone() }
    }

    fn html_class(&self) -> Option<&'static str> {
        self.is_number.then_some("number")
    }
}

/// The cells of one row, each with the title of its column.
pub type Row = Vec<(&'static str, Cell)>;

/// Writes a CSV file one row at a time, for tables that are too large to hold in memory.
pub(crate) struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    has_titles: bool,
}

impl<W: Write> CsvWriter<W> {
    pub fn new(mut output: W) -> std::io::Result<Self> {
        // The byte-order mark tells Excel that the file is UTF-8.
        output.write_all("\u{feff}".as_bytes())?;
        let writer =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(output);
        Ok(Self { writer, has_titles: false })
    }

    pub fn write(&mut self, row: &Row) -> std::io::Result<()> {
        if !self.has_titles {
            self.writer.write_record(row.iter().map(|(title, _)| title))?;
            self.has_titles = true;
        }
        Ok(self.writer.write_record(row.iter().map(|(_, cell)| cell.for_spreadsheet()))?)
    }

    pub fn finish(mut self) -> std::io::Result<()> {
        self.writer.flush()
    }
}

/// A table, made by collecting [`Row`]s that all have the same columns.
///
/// The first row gives each column its title and its alignment.
#[derive(Clone, Debug)]
pub struct Sheet {
    rows: Vec<Row>,
}

impl FromIterator<Row> for Sheet {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        Self { rows: rows.into_iter().collect() }
    }
}

impl Sheet {
    /// Adds a row that is empty in the columns which `cells` does not name.
    pub fn push_sparse(&mut self, cells: &[(&'static str, Cell)]) {
        let cell = |&(title, _): &(&'static str, Cell)| {
            let given = cells.iter().find(|(column, _)| *column == title);
            given.cloned().unwrap_or((title, Cell::text("")))
        };
        let row = match self.rows.first() {
            Some(first) => first.iter().map(cell).collect(),
            None => cells.to_vec(),
        };
        self.rows.push(row);
    }

    /// Returns the bytes of a CSV file that Excel reads as UTF-8.
    pub fn csv(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = CsvWriter::new(&mut bytes).and_then(|mut writer| {
            self.rows.iter().try_for_each(|row| writer.write(row))?;
            writer.finish()
        });
        bytes
    }

    /// Returns the table for a terminal, with no line break at its end.
    pub fn text(&self) -> String {
        let Some(first) = self.rows.first() else { return String::new() };
        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        table.set_header(first.iter().map(|(title, _)| title));
        table.add_rows(self.rows.iter().map(|row| row.iter().map(|(_, cell)| &cell.shown)));
        for (column, (_, cell)) in table.column_iter_mut().zip(first) {
            column.set_padding((0, 2));
            if cell.is_number {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        table.trim_fmt()
    }

    pub(crate) fn html(&self) -> Markup {
        html! {
            div.wide {
                table {
                    @if let Some(first) = self.rows.first() {
                        tr { @for (title, cell) in first { th class=[cell.html_class()] { (title) } } }
                    }
                    @for row in &self.rows {
                        tr { @for (_, cell) in row { td class=[cell.html_class()] { (cell.shown) } } }
                    }
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let row = |name, score| vec![("name", Cell::text(name)), ("score", Cell::count(score))];
        let sheet = Sheet::from_iter([row("=1+1", -3), row("<b>\"李\",\n", 12)]);
        assert_eq!(
            String::from_utf8(sheet.csv()).unwrap(),
            "\u{feff}name,score\r\n'=1+1,-3\r\n\"<b>\"\"李\"\",\u{fffd}\",12\r\n"
        );
        assert_eq!(sheet.text(), "name       score\n=1+1          -3\n<b>\"李\",\u{fffd}     12");
        let cells = "<td>&lt;b&gt;&quot;李&quot;,\u{fffd}</td><td class=\"number\">12</td>";
        assert!(sheet.html().into_string().contains(cells));
    }
}
