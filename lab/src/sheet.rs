//! A table that goes to a terminal, a spreadsheet or a page, with users' text as text in each.

use super::markup::escape;
use ringer_rules::printable;
use std::io::Write;
use unicode_width::UnicodeWidthStr;

#[derive(Clone, Debug)]
pub(super) enum Cell {
    Text(String),
    /// Empty for a value that there is none of.
    Number(String),
}

impl Cell {
    pub fn text(text: &str) -> Self {
        Self::Text(printable(text))
    }

    pub fn number(value: impl Into<Option<f64>>, places: usize) -> Self {
        let value = value.into().map(|value| super::statistics::rounded(value, places as i32));
        Self::Number(value.map(|value| format!("{value:.places$}")).unwrap_or_default())
    }

    pub fn count(count: impl Into<i64>) -> Self {
        Self::Number(count.into().to_string())
    }

    pub fn percent(share: Option<f64>) -> Self {
        Self::Number(share.map(|share| format!("{:.1}%", share * 100.0)).unwrap_or_default())
    }

    /// Such as "1.5 to 2.5".
    pub fn range(ends: Option<[f64; 2]>, end: impl Fn(f64) -> Self) -> Self {
        let ends = ends.map(|ends| ends.map(|value| end(value).shown().to_owned()).join(" to "));
        Self::Number(ends.unwrap_or_default())
    }

    fn shown(&self) -> &str {
        let (Self::Text(text) | Self::Number(text)) = self;
        text
    }

    /// A spreadsheet would run text that starts like a formula, so that gets an apostrophe.
    fn for_spreadsheet(&self) -> String {
        match self {
            Self::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
                format!("'{text}")
            }
            _ => self.shown().to_owned(),
        }
    }
}

/// A column's title and its cell in one row.
pub(super) type Row = Vec<(&'static str, Cell)>;

/// Writes rows as they come. The byte-order mark tells Excel that the file is UTF-8.
pub(super) struct CsvWriter<W: Write> {
    writer: csv::Writer<W>,
    has_titles: bool,
}

impl<W: Write> CsvWriter<W> {
    pub fn new(mut output: W) -> std::io::Result<Self> {
        output.write_all("\u{feff}".as_bytes())?;
        let writer =
            csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(output);
        Ok(Self { writer, has_titles: false })
    }

    pub fn write(&mut self, row: &Row) -> std::io::Result<()> {
        if !std::mem::replace(&mut self.has_titles, true) {
            self.writer.write_record(row.iter().map(|(title, _)| title))?;
        }
        Ok(self.writer.write_record(row.iter().map(|(_, cell)| cell.for_spreadsheet()))?)
    }

    pub fn finish(mut self) -> std::io::Result<()> {
        self.writer.flush()
    }
}

pub(super) struct Sheet(Vec<Row>);

impl FromIterator<Row> for Sheet {
    fn from_iter<I: IntoIterator<Item = Row>>(rows: I) -> Self {
        Self(rows.into_iter().collect())
    }
}

impl Sheet {
    /// Adds a row that is empty in the columns which `cells` do not name.
    pub fn push_sparse(&mut self, cells: &[(&'static str, Cell)]) {
        let cell = |&(title, _): &(&'static str, Cell)| {
            let given = cells.iter().find(|(column, _)| *column == title);
            given.cloned().unwrap_or((title, Cell::text("")))
        };
        let row = self.0.first().map_or(cells.to_vec(), |first| first.iter().map(cell).collect());
        self.0.push(row);
    }

    /// The rows under one of titles, each aligned like its column.
    fn lines(&self) -> Vec<Vec<Cell>> {
        let title = |(title, cell): &(&str, Cell)| match cell {
            Cell::Text(_) => Cell::text(title),
            Cell::Number(_) => Cell::Number((*title).to_owned()),
        };
        let titles = self.0.first().map(|row| row.iter().map(title).collect());
        let rows = self.0.iter().map(|row| row.iter().map(|(_, cell)| cell.clone()).collect());
        titles.into_iter().chain(rows).collect()
    }

    pub fn csv(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Writing to memory cannot fail.
        let _ = CsvWriter::new(&mut bytes).and_then(|mut writer| {
            self.0.iter().try_for_each(|row| writer.write(row))?;
            writer.finish()
        });
        bytes
    }

    pub fn text(&self) -> String {
        let lines = self.lines();
        let width = |column: usize| lines.iter().map(|line| line[column].shown().width()).max();
        let widths: Vec<_> = (0..lines.first().map_or(0, Vec::len)).filter_map(width).collect();
        let padded = |(cell, width): (&Cell, &usize)| {
            let gap = " ".repeat(width - cell.shown().width());
            match cell {
                Cell::Text(text) => format!("{text}{gap}"),
                Cell::Number(number) => format!("{gap}{number}"),
            }
        };
        let line = |cells: &Vec<Cell>| {
            cells
                .iter()
                .zip(&widths)
                .map(padded)
                .collect::<Vec<_>>()
                .join("  ")
                .trim_end()
                .to_owned()
        };
        lines.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    pub fn html(&self) -> String {
        let line = |(number, cells): (usize, &Vec<Cell>)| {
            let tag = if number == 0 { "th" } else { "td" };
            let cells = cells.iter().map(|cell| {
                let class = if matches!(cell, Cell::Number(_)) { " class=number" } else { "" };
                format!("<{tag}{class}>{}</{tag}>", escape(cell.shown()))
            });
            format!("<tr>{}</tr>\n", cells.collect::<String>())
        };
        let rows: String = self.lines().iter().enumerate().map(line).collect();
        format!("<div class=wide><table>\n{rows}</table></div>\n")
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
        assert!(
            sheet
                .html()
                .contains("<td>&lt;b&gt;&quot;李&quot;,\u{fffd}</td><td class=number>12</td>")
        );
    }
}
