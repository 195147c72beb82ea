//! The page that one student is handed. It is made from their own work and from the marks alone,
//! and of the other students it has only totals.

use super::class::{Class, WORST_LOSS};
use super::grades::{Band, Grade, Work, short_name};
use crate::page::Page;
use crate::sheet::{Cell, Sheet};
use crate::tournament::{Loss, Tally, quoted};
use maud::{PreEscaped, html};
use ringer_bots::diagram::Diagram;
use ringer_rules::printable;

/// Every such page has this at the start of its title.
pub(super) const TITLE: &str = "Feedback for ";

/// How the replay of a student's worst loss came out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rematch {
    AsItWas,
    /// One of the programs does not play alike each time.
    Different,
}

impl Class<'_> {
    pub(super) fn feedback(&self, grade: &Grade, rematch: Option<Rematch>) -> String {
        let mut page = Page::default();
        match grade.graded() {
            Some(work) => {
                self.write_overview(&mut page, grade, work);
                self.write_results(&mut page, work);
                self.write_verdicts(&mut page, work);
                write_warnings(&mut page, work);
                self.write_loss(&mut page, work.bot.worst_loss.as_ref().zip(rematch));
                write_charts(&mut page, work);
            }
            None => {
                page.warning("Nothing that you handed in could play, so you have no results yet.");
            }
        }
        if grade.works.len() > 1 {
            self.write_other_bots(&mut page, &grade.works[1..]);
        }
        if !grade.unplayed.is_empty() {
            page.heading("What could not play");
            for file in &grade.unplayed {
                page.verbatim(&without_folder(&file.error, &file.file));
            }
            let check = format!("{} bot check FILE", self.program);
            page.markup(
                html! { p { "To check a file before you hand it in, run " code { (check) } "." } },
            );
        }
        page.finish(&format!("{TITLE}{}", grade.student))
    }

    fn write_overview(&self, page: &mut Page, grade: &Grade, work: &Work) {
        let band = Band::of(work.bot, &self.marks);
        let placed = self.grades.iter().filter(|grade| grade.place.is_some()).count();
        let figures = [
            ("Band", band.name),
            ("Drills passed", format!("{} of {}", work.drills_passed(), self.drills.len())),
            ("Place in the class", format!("{} of {placed}", grade.place.unwrap_or_default())),
        ];
        page.markup(html! { div.figures {
            @for (label, figure) in figures { div { (label) strong { (printable(&figure)) } } }
        } });
        page.paragraph(&format!("This is about your file {}.", short_name(&work.bot.entry.file)));
        for fault in &work.bot.faults {
            page.warning(&format!("Your bot {fault}"));
        }
    }

    fn write_results(&self, page: &mut Page, work: &Work) {
        let row = |opponent: &str, tally: Tally| {
            vec![
                ("against", Cell::text(opponent)),
                ("won", Cell::count(tally.wins)),
                ("tied", Cell::count(tally.ties)),
                ("lost", Cell::count(tally.losses)),
            ]
        };
        let is_classmate =
            |student: Option<&str>| student.is_some() && student != work.bot.student();
        let classmates =
            self.bots.iter().filter(|bot| is_classmate(bot.student())).map(|bot| bot.index);
        let marks =
            self.marks.iter().map(|mark| row(mark.name, work.bot.against([mark.bot.index])));
        let sheet: Sheet =
            marks.chain([row("your classmates", work.bot.against(classmates))]).collect();
        page.heading("Results").paragraph(&self.format).table(&sheet);
        page.paragraph(
            "Your rating comes from all of these matches. A bot that is 10 points above another beats it ten times for \
             each loss. The squares are the marks, and your band says how far up them you have come.",
        );
        page.plots([self.plot([("your bot", work.bot)])]);
    }

    fn write_verdicts(&self, page: &mut Page, work: &Work) {
        if self.drills.is_empty() {
            return;
        }
        page.heading("Drills").markup(html! { div.wide { table.drills {
            @for (drill, verdict) in self.drills.iter().zip(&work.verdicts) {
                tr {
                    @if verdict.passed { td.verdict.passed { "pass" } } @else { td.verdict.failed { "fail" } }
                    td.name { strong { (printable(drill.name())) } div { (verdict.score()) } }
                    td {
                        div { (printable(drill.task())) }
                        @if let Some(failure) = verdict.failures().next().filter(|_| !verdict.passed) {
                            div { strong { "Why: " } (printable(&failure.sentence())) }
                            @if !drill.hint().is_empty() { div { strong { "Hint: " } (printable(drill.hint())) } }
                        }
                    }
                }
            }
        } } });
        if let Some(failed) = work.verdicts.iter().find(|verdict| !verdict.passed) {
            let (file, drill) = (quoted(&short_name(&work.bot.entry.file)), quoted(&failed.drill));
            page.paragraph("To play a drill yourself and get the replay of a failure, run a command such as this:")
                .verbatim(&format!("{} drill {file} {drill}", self.program));
        }
    }

    fn write_loss(&self, page: &mut Page, loss: Option<(&Loss, Rematch)>) {
        page.heading("Your worst loss");
        let Some((Loss { arena, opponent, scores: [own, theirs], .. }, rematch)) = loss else {
            page.paragraph("Your bot lost no match to another.");
            return;
        };
        let opponent = self.mark_at(*opponent).unwrap_or("another bot of the class");
        page.paragraph(&format!("You scored {own}, and {opponent} scored {theirs}, in {arena}."));
        if rematch == Rematch::Different {
            page.warning(
                "The match was played again for this replay, and took another course. \
                 One of its programs draws on chance or on a clock that the seed does not fix.",
            );
        }
        let command = format!("{} replay {WORST_LOSS}", self.program);
        page.markup(html! { p {
            "The replay is the file " a href=(WORST_LOSS) download { (WORST_LOSS) } " beside this page. Watch it with "
            code { (command) } ". Press F4 and pick your own bot, to see what it was thinking."
        } });
    }

    fn write_other_bots(&self, page: &mut Page, works: &[Work]) {
        let row = |work: &Work| {
            vec![
                ("file", Cell::text(&short_name(&work.bot.entry.file))),
                ("band", Cell::text(&Band::of(work.bot, &self.marks).name)),
                ("drills passed", Cell::count(work.drills_passed() as u64)),
                ("rating", Cell::number(work.bot.rating, 1)),
            ]
        };
        page.heading("Your other bots")
            .paragraph("The bot that is graded is the one that passed most drills, and then the one with the best rating.")
            .table(&works.iter().map(row).collect());
    }
}

/// Takes the folder of `file` out of a message, since where the teacher keeps the class is private.
fn without_folder(message: &str, file: &str) -> String {
    match file.rfind(std::path::is_separator) {
        Some(at) => message.replace(&printable(&file[..=at]), ""),
        None => message.to_owned(),
    }
}

fn write_warnings(page: &mut Page, work: &Work) {
    let findings = work.findings();
    page.heading("Warnings");
    if work.bot.warnings.is_empty() && findings.is_empty() {
        page.paragraph("Neither the checker nor play found anything wrong with your chart.");
    }
    for warning in &work.bot.warnings {
        page.verbatim(&without_folder(warning, &work.bot.entry.file));
    }
    for finding in &findings {
        page.warning(finding);
    }
}

fn write_charts(page: &mut Page, work: &Work) {
    page.heading("Your chart");
    for bot in work.bot.entry.bots() {
        if work.bot.entry.team.is_some() {
            page.paragraph(&short_name(&bot.file));
        }
        page.markup(html! { div.wide { (PreEscaped(Diagram::of(&bot.chart).to_svg())) } });
    }
}
