//! What the teacher reads: the gradebook as a spreadsheet, as a page and on a terminal.

use super::class::{Class, FEEDBACK, PAGE};
use super::grades::{Band, Grade, short_name};
use crate::page::Page;
use crate::sheet::{Cell, Row, Sheet};
use crate::tournament::{Competitor, moodle_number};
use maud::{Markup, html};
use ringer_rules::printable;
use std::collections::BTreeSet;
use std::path::Path;

/// The band of a student who has no bot.
const NO_BOT: &str = "nothing played";

/// A column's title lives as long as the program, and a gradebook is made once in a run.
fn title(text: String) -> &'static str {
    printable(&text).leak()
}

impl Class<'_> {
    /// The students whose bots are like one of this student's.
    fn alike(&self, grade: &Grade) -> String {
        let pairs = self.likenesses.iter().map(|it| it.pair.map(|bot| self.bots[bot].student()));
        let others = pairs.filter_map(|pair| match pair {
            [own, other] | [other, own] if own == Some(grade.student) => other,
            _ => None,
        });
        Vec::from_iter(others.collect::<BTreeSet<_>>()).join("; ")
    }

    /// What a teacher should know before trusting a student's row.
    fn notes(&self, grade: &Grade) -> Vec<String> {
        let mut notes = Vec::new();
        if let Some(work) = grade.graded() {
            notes.extend(self.origins[work.bot.index].map(|(handout, share)| match share {
                1.0.. => format!("it is {handout}, apart from names and order"),
                _ => format!("{:.0}% of it is from {handout}", (share * 100.0).floor()),
            }));
            notes.extend(work.bot.faults.first().map(|it| format!("it {it}")));
        }
        if grade.works.len() > 1 {
            notes.push(format!("the best of {} bots", grade.works.len()));
        }
        notes.extend(grade.unplayed.iter().map(|file| match Path::new(&file.file).extension() {
            Some(_) => format!("{}: {}", short_name(&file.file), file.reason),
            None => file.reason.clone(),
        }));
        notes
    }

    pub(super) fn spreadsheet(&self) -> Sheet {
        let drills: Vec<_> =
            self.drills.iter().map(|it| title(format!("drill {}", it.name()))).collect();
        let marks: Vec<_> =
            self.marks.iter().map(|it| title(format!("against {}", it.name))).collect();
        let row = |grade: &Grade| {
            let (work, bot) = (grade.graded(), grade.graded().map(|work| work.bot));
            let band = bot.map(|bot| Band::of(bot, &self.marks));
            let count = |count: Option<usize>| Cell::number(count.map(|it| it as f64), 0);
            let end =
                |end: usize| Cell::number(bot.and_then(|it| Some(it.rating_interval?[end])), 1);
            let close_to = band.as_ref().map(|band| band.close_to.join("; "));
            let mut row: Row = vec![
                ("student", Cell::text(grade.student)),
                ("id", Cell::text(moodle_number(grade.file()).unwrap_or_default())),
                ("band", Cell::text(band.as_ref().map_or(NO_BOT, |band| &band.name))),
                ("band_number", count(band.as_ref().map(|band| band.number))),
                ("close_to", Cell::text(&close_to.unwrap_or_default())),
                ("drills_passed", count(Some(work.map_or(0, |work| work.drills_passed())))),
            ];
            row.extend(drills.iter().enumerate().map(|(drill, &column)| {
                (column, Cell::count(work.is_some_and(|work| work.verdicts[drill].passed)))
            }));
            row.extend([
                ("place", count(grade.place)),
                ("rating", Cell::number(bot.map(|bot| bot.rating), 1)),
                ("rating_low", end(0)),
                ("rating_high", end(1)),
            ]);
            row.extend(marks.iter().zip(&self.marks).map(|(&column, mark)| {
                (column, Cell::number(bot.and_then(|it| it.against([mark.bot.index]).share()), 2))
            }));
            row.extend([
                ("warnings", count(work.map(|it| it.bot.warnings.len() + it.findings().len()))),
                ("similar_to", Cell::text(&self.alike(grade))),
                ("notes", Cell::text(&self.notes(grade).join("; "))),
                ("file", Cell::text(grade.file())),
                ("feedback", Cell::text(&format!("{FEEDBACK}/{}/{PAGE}", grade.folder))),
            ]);
            row
        };
        self.grades.iter().map(row).collect()
    }

    fn band_of(&self, grade: &Grade) -> String {
        grade.graded().map_or(NO_BOT.to_owned(), |work| Band::of(work.bot, &self.marks).name)
    }

    fn drills_of(&self, grade: &Grade) -> String {
        format!("{} of {}", grade.graded().map_or(0, |it| it.drills_passed()), self.drills.len())
    }

    pub(super) fn summary(&self) -> String {
        let row = |grade: &Grade| {
            vec![
                ("student", Cell::text(grade.student)),
                ("band", Cell::text(&self.band_of(grade))),
                ("drills", Cell::formatted(self.drills_of(grade))),
                ("rating", Cell::number(grade.graded().map(|work| work.bot.rating), 1)),
                ("similar to", Cell::text(&self.alike(grade))),
            ]
        };
        self.grades.iter().map(row).collect::<Sheet>().text()
    }

    pub(super) fn page(&self) -> String {
        let mut page = Page::default();
        let absent = self.grades.iter().filter(|grade| grade.works.is_empty()).count();
        page.paragraph(&format!(
            "The class has {} students, of whom {absent} had nothing that could play. {} This page is for the teacher. \
             Each name leads to that student's own page.",
            self.grades.len(),
            self.format
        ));
        page.markup(html! { p {
            a href="gradebook.csv" { "The gradebook as a spreadsheet" } " · "
            a href="report.html" { "The tournament, with every chart and match" }
        } });
        for pair in self.marks.windows(2).filter(|pair| pair[0].bot.rating > pair[1].bot.rating) {
            let (weaker, stronger) = (pair[0].name, pair[1].name);
            page.warning(&format!(
                "The mark {weaker} is rated above {stronger}, so nobody is in its band. \
                 Play more seeds or longer matches, or give the marks in another order."
            ));
        }
        page.heading("Grades").markup(self.table());
        page.paragraph(
            "The band is the last mark that the bot is rated at or above, with all those before it. A band with ≈ is \
             a close call: the bot differs from a mark by no more than luck, and more seeds might move it.",
        );
        self.write_copies(&mut page);
        self.write_drills(&mut page);
        let students = self.grades.iter().filter_map(|it| Some((it.student, it.graded()?.bot)));
        page.heading("Ratings")
            .paragraph("The squares are the marks.")
            .plots([self.plot(students)]);
        page.finish("Ringer gradebook")
    }

    fn table(&self) -> Markup {
        html! { div.wide { table {
            tr {
                th { "student" } th { "band" } th.number { "place" } th.number { "drills" }
                @for drill in self.drills {
                    th.upright title=(printable(drill.title())) { span { (printable(drill.name())) } }
                }
                th { "notes" }
            }
            @for grade in &self.grades {
                @let work = grade.graded();
                @let is_close = work.is_some_and(|it| !Band::of(it.bot, &self.marks).close_to.is_empty());
                @let alike = self.alike(grade);
                tr {
                    td.name { a href=(format!("{FEEDBACK}/{}/{PAGE}", grade.folder)) { (printable(grade.student)) } }
                    td.name { (printable(&self.band_of(grade))) @if is_close { " ≈" } }
                    td.number { @if let Some(place) = grade.place { (place) } }
                    td.number { (self.drills_of(grade)) }
                    @for drill in 0..self.drills.len() {
                        @match work.map(|work| work.verdicts[drill]) {
                            Some(it) if it.passed => { td.verdict.passed title=(it.score()) { "✓" } }
                            Some(it) => { td.verdict.failed title=(it.score()) { "✗" } }
                            None => { td {} }
                        }
                    }
                    td {
                        @if !alike.is_empty() { div { a href="#similar" { "similar to " (printable(&alike)) } } }
                        @for note in self.notes(grade) { div { (printable(&note)) } }
                    }
                }
            }
        } } }
    }

    fn write_copies(&self, page: &mut Page) {
        page.markup(html! { h2 #similar { "Similar work" } });
        let scope = "Names, notes, layout and order are ignored. So is what comes from the shipped bots, the starters \
            and the handouts, and a bot that has very little of its own is not compared.";
        if self.likenesses.is_empty() {
            page.paragraph(&format!("No two students' bots are alike. {scope}"));
            return;
        }
        page.paragraph(&format!(
            "{scope} A likeness is a reason to read both files, and does not show who wrote what."
        ));
        let who = |bot: &Competitor| {
            Cell::text(&format!(
                "{} ({})",
                bot.student().unwrap_or_default(),
                short_name(&bot.entry.file)
            ))
        };
        let rows = self.likenesses.iter().map(|likeness| {
            let [one, other] = likeness.pair.map(|bot| who(&self.bots[bot]));
            vec![
                ("one", one),
                ("the other", other),
                ("likeness", Cell::text(&likeness.description())),
            ]
        });
        page.table(&rows.collect());
    }

    fn write_drills(&self, page: &mut Page) {
        let works: Vec<_> = self.grades.iter().filter_map(Grade::graded).collect();
        let rows = self.drills.iter().enumerate().map(|(at, drill)| {
            let passes = works.iter().filter(|work| work.verdicts[at].passed).count();
            vec![
                ("drill", Cell::text(drill.name())),
                ("passed by", Cell::formatted(format!("{passes} of {}", works.len()))),
                ("task", Cell::text(drill.task())),
            ]
        });
        if !self.drills.is_empty() {
            page.heading("Drills").table(&rows.collect());
        }
    }
}
