//! Finds bots that were copied from one another, whatever was renamed or reordered since.
//!
//! A bot is broken into small overlapping parts, from which the author's own names have been
//! dropped. The parts that every student was given are set aside. Two bots are alike if they share
//! most of what is left.

mod chart;
mod code;
mod handouts;

pub(crate) use code::is_code;

use ringer_bots::Behaviour;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

/// The share of the smaller bot's own parts that the other must have too.
const ALIKE: f64 = 0.7;
/// A part is commonplace if more than half of a class has it, and at least this many students.
const CROWD: usize = 6;

/// The hashes of a bot's parts. They are compared within one run, and never stored.
type Parts = BTreeSet<u64>;

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The two things that can be copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Chart,
    Program,
}

impl Medium {
    const BOTH: [Self; 2] = [Self::Chart, Self::Program];

    /// Fewer parts than this could be the same by chance. It is about three states with their
    /// transitions, or about ten lines of code.
    fn least_evidence(self) -> usize {
        match self {
            Self::Chart => 18,
            Self::Program => 80,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Chart => "chart",
            Self::Program => "program",
        }
    }
}

/// The parts of one bot or team.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fingerprint([Parts; 2]);

impl Fingerprint {
    pub fn add_chart(&mut self, behaviour: &Behaviour) {
        self.0[Medium::Chart as usize].extend(chart::parts_of(behaviour));
    }

    /// Adds a source file of a program. Its name tells its language.
    pub fn add_code(&mut self, file: &Path, bytes: &[u8]) {
        self.0[Medium::Program as usize].extend(code::parts_of(file, bytes));
    }

    fn parts(&self, medium: Medium) -> &Parts {
        &self.0[medium as usize]
    }
}

/// Two bots of different students that have much in common.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Likeness {
    /// Their indices among the bots that were compared.
    pub pair: [usize; 2],
    pub medium: Medium,
    /// The share of the smaller one's own parts that the other has too.
    pub share: f64,
    /// Whether they differ in nothing but names, notes, layout and order.
    pub is_same: bool,
}

impl Likeness {
    /// Such as "the same chart, apart from names and order".
    pub fn description(&self) -> String {
        let noun = self.medium.noun();
        if self.is_same {
            format!("the same {noun}, apart from names and order")
        } else {
            format!("{:.0}% of the smaller {noun} is in the other", (self.share * 100.0).floor())
        }
    }
}

/// What the students were given to start from, each with its name.
#[derive(Default)]
pub(crate) struct Handouts(pub Vec<(String, Fingerprint)>);

impl Handouts {
    /// The handout that most of `bot` comes from, if there is one, and the share that does.
    pub fn origin_of(&self, bot: &Fingerprint) -> Option<(&str, f64)> {
        let size = |it: &Fingerprint| it.0.iter().map(Parts::len).sum::<usize>();
        let shared = |handout: &Fingerprint| -> usize {
            bot.0.iter().zip(&handout.0).map(|(own, given)| own.intersection(given).count()).sum()
        };
        // Of handouts that hold as much of the bot, the smallest is the likeliest origin.
        let nearest = self.0.iter().min_by_key(|(_, it)| (Reverse(shared(it)), size(it)));
        let (name, handout) = nearest?;
        let is_mostly = |whole: usize| 2 * shared(handout) > whole;
        let share = shared(handout) as f64 / size(bot) as f64;
        (is_mostly(size(bot)) && is_mostly(size(handout))).then_some((name, share))
    }

    /// The pairs among `bots` that are alike, the closest first. Each bot comes with its student.
    pub fn likenesses(&self, bots: &[(&str, Fingerprint)]) -> Vec<Likeness> {
        let mut found: Vec<_> =
            Medium::BOTH.into_iter().flat_map(|medium| self.compare(bots, medium)).collect();
        found.sort_by(|a, b| b.is_same.cmp(&a.is_same).then(b.share.total_cmp(&a.share)));
        found
    }

    fn compare(&self, bots: &[(&str, Fingerprint)], medium: Medium) -> Vec<Likeness> {
        let given: Parts = self.0.iter().flat_map(|(_, it)| it.parts(medium)).copied().collect();
        let own: Vec<Parts> = bots.iter().map(|(_, bot)| bot.parts(medium) - &given).collect();
        let commonplace = commonplace(bots.iter().map(|(student, _)| *student).zip(&own));
        let rare: Vec<Parts> = own.iter().map(|parts| parts - &commonplace).collect();

        let likeness = |pair @ [a, b]: [usize; 2]| {
            // A whole crowd may have copied one bot, so equal bots count even if they are common.
            let is_same = bots[a].1.parts(medium) == bots[b].1.parts(medium);
            let parts = if is_same { &own } else { &rare };
            let shared = parts[a].intersection(&parts[b]).count();
            let share = shared as f64 / parts[a].len().min(parts[b].len()).max(1) as f64;
            let is_alike = shared >= medium.least_evidence() && share >= ALIKE;
            is_alike.then_some(Likeness { pair, medium, share, is_same })
        };
        let pairs = (0..bots.len()).flat_map(|a| (a + 1..bots.len()).map(move |b| [a, b]));
        pairs.filter(|&[a, b]| bots[a].0 != bots[b].0).filter_map(likeness).collect()
    }
}

/// The parts that most of a class has, such as those of an example from a lecture.
fn commonplace<'a>(bots: impl Iterator<Item = (&'a str, &'a Parts)>) -> Parts {
    let mut class = BTreeSet::new();
    let mut owners = BTreeMap::<u64, BTreeSet<&str>>::new();
    for (student, parts) in bots {
        class.insert(student);
        for &part in parts {
            owners.entry(part).or_default().insert(student);
        }
    }
    let is_common = |count: usize| count >= CROWD && 2 * count > class.len();
    owners.into_iter().filter(|(_, owners)| is_common(owners.len())).map(|(part, _)| part).collect()
}

#[cfg(test)]
mod tests;
