//! All that is known of a class once everything has been played.

use super::grades::{Grade, Mark};
use crate::copies::Likeness;
use crate::drill::Drill;
use crate::plot::{Dot, Plot};
use crate::tournament::Competitor;

/// The folder that holds a folder for each student, and the two files in each of those.
pub(super) const FEEDBACK: &str = "feedback";
pub(super) const PAGE: &str = "feedback.html";
pub(super) const WORST_LOSS: &str = "worst-loss.replay";

pub(super) struct Class<'a> {
    /// The name of the game's program, for the commands on the pages.
    pub program: &'a str,
    /// A sentence that says what the tournament played.
    pub format: String,
    pub drills: &'a [Drill],
    /// Every entry of the tournament, by its index.
    pub bots: &'a [Competitor<'a>],
    /// For each of those, the handout that most of it comes from, and the share that does.
    pub origins: Vec<Option<(&'a str, f64)>>,
    pub likenesses: Vec<Likeness>,
    /// The weakest comes first.
    pub marks: Vec<Mark<'a>>,
    pub grades: Vec<Grade<'a>>,
}

impl Class<'_> {
    /// The name of the entry at `index`, if that is a mark.
    pub fn mark_at(&self, index: usize) -> Option<&str> {
        self.marks.iter().find(|mark| mark.bot.index == index).map(|mark| mark.name)
    }

    /// Plots the ratings of some bots among those of the marks, the best first.
    pub fn plot<'a>(&self, bots: impl IntoIterator<Item = (&'a str, &'a Competitor<'a>)>) -> Plot {
        let dot = |label: &str, bot: &Competitor, is_marked| Dot {
            label: label.to_owned(),
            value: bot.rating,
            interval: bot.rating_interval,
            is_marked,
        };
        let mut dots: Vec<_> =
            bots.into_iter().map(|(label, bot)| dot(label, bot, false)).collect();
        dots.extend(self.marks.iter().map(|mark| dot(mark.name, mark.bot, true)));
        dots.sort_by(|a, b| b.value.total_cmp(&a.value));
        Plot { title: "Rating, with its 95% interval", dots }
    }
}
