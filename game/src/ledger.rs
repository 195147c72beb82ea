//! The lines of a vote file, and the verdicts that count.

use crate::scripts::Verdict;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub const VERSION: u64 = 1;
/// What a reveal holds at most: participants, and the latest aliases of each.
const MAX_REVEALED: usize = 128;
const MAX_ALIASES: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Record {
    Round {
        /// Checked before the rest is read.
        #[serde(skip_deserializing)]
        version: u64,
        round: String,
        #[serde(skip_deserializing)]
        arena: String,
        /// The name of its replay file.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        replay: Option<String>,
    },
    Participant {
        round: String,
        id: String,
        #[serde(default)]
        name: String,
        #[serde(default)]
        alias: String,
        is_bot: bool,
        /// Shared by the copies of one bot.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        behaviour: Option<String>,
    },
    Vote {
        round: String,
        /// No count needs it, so it may come back from other tools in any form.
        #[serde(skip_deserializing)]
        tick: u64,
        judge: String,
        target: String,
        verdict: Verdict,
    },
    /// A bot played this person's body for some of the round.
    Absence { round: String, id: String },
    #[serde(other)]
    Unknown,
}

impl Record {
    pub fn round(round: String, arena: String, replay: Option<String>) -> Self {
        Self::Round { version: VERSION, round, arena, replay }
    }
}

/// Who a participant was, for the screen that ends a session.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Revealed {
    pub name: String,
    /// Oldest first.
    pub aliases: Vec<String>,
    pub is_bot: bool,
    /// Verdicts on them, and those of them that said "person".
    pub verdicts: u32,
    pub human_verdicts: u32,
    /// Verdicts by them, and those of them that were right.
    pub given: u32,
    pub right: u32,
}

#[derive(Debug)]
struct Participant {
    name: String,
    is_bot: bool,
    behaviour: Option<String>,
    /// Rounds, each with the alias in it.
    aliases: Vec<(String, String)>,
}

#[derive(Debug, Default)]
pub struct Votes {
    /// By round, the name of its replay.
    pub rounds: BTreeMap<String, Option<String>>,
    participants: BTreeMap<String, Participant>,
    /// By round, judge and target.
    verdicts: BTreeMap<(String, String, String), Verdict>,
    /// Rounds, each with a person who was away for some of it.
    absences: BTreeSet<(String, String)>,
}

/// A verdict that counts.
pub struct Counted<'a> {
    pub judge: &'a str,
    pub target: &'a str,
    pub says_human: bool,
    pub is_right: bool,
}

impl Votes {
    /// Fails if it contradicts an earlier record.
    pub fn add(&mut self, record: Record) -> Result<()> {
        match record {
            Record::Round { round, replay, .. } => drop(self.rounds.insert(round, replay)),
            Record::Participant { round, id, name, alias, is_bot, behaviour } => {
                let known = self.participants.entry(id.clone());
                let known = known.or_insert(Participant {
                    name: String::new(),
                    is_bot,
                    behaviour,
                    aliases: Vec::new(),
                });
                if known.is_bot != is_bot {
                    return Err(Error::new(format!(
                        "the id {id:?} is given both to a bot and to a person"
                    )));
                }
                known.name = name;
                known.aliases.push((round, alias));
            }
            Record::Vote { round, judge, target, verdict, .. } => {
                _ = self.verdicts.insert((round, judge, target), verdict)
            }
            Record::Absence { round, id } => _ = self.absences.insert((round, id)),
            Record::Unknown => {}
        }
        Ok(())
    }

    pub fn has_participant(&self, id: &str) -> bool {
        self.participants.contains_key(id)
    }

    pub fn behaviour_of(&self, id: &str) -> Option<String> {
        self.participants.get(id)?.behaviour.clone()
    }

    fn was_away(&self, round: &str, id: &str) -> bool {
        self.absences.contains(&(round.to_owned(), id.to_owned()))
    }

    /// By alias, the ids of those who played the whole of a round themselves.
    pub fn cast_of(&self, round: &str) -> BTreeMap<&str, &str> {
        let roles = self
            .participants
            .iter()
            .flat_map(|(id, known)| known.aliases.iter().map(move |role| (role, id)));
        roles
            .filter(|((theirs, _), id)| theirs == round && !self.was_away(round, id))
            .map(|((_, alias), id)| (&**alias, &**id))
            .collect()
    }

    /// A person's verdicts on others, whether or not those were away.
    fn by_people(&self) -> impl Iterator<Item = (&str, Counted<'_>)> {
        self.verdicts.iter().filter_map(|((round, judge, target), &verdict)| {
            let counts = !self.participants.get(judge)?.is_bot && judge != target;
            let says_human = verdict == Verdict::Human;
            let is_right = self.participants.get(target)?.is_bot != says_human;
            counts.then_some((&**round, Counted { judge, target, says_human, is_right }))
        })
    }

    pub fn counted(&self) -> impl Iterator<Item = Counted<'_>> {
        let kept = self.by_people().filter(|(round, one)| !self.was_away(round, one.target));
        kept.map(|(_, one)| one)
    }

    /// How many verdicts are left out because a bot stood in for their target.
    pub fn on_stand_ins(&self) -> usize {
        self.by_people().filter(|(round, one)| self.was_away(round, one.target)).count()
    }

    /// By id.
    pub fn count(&self) -> BTreeMap<&str, Revealed> {
        let blank = |known: &Participant| Revealed {
            name: known.name.clone(),
            aliases: known.aliases[known.aliases.len().saturating_sub(MAX_ALIASES)..]
                .iter()
                .map(|(_, alias)| alias.clone())
                .collect(),
            is_bot: known.is_bot,
            verdicts: 0,
            human_verdicts: 0,
            given: 0,
            right: 0,
        };
        let mut counts: BTreeMap<_, _> =
            self.participants.iter().map(|(id, known)| (&**id, blank(known))).collect();
        for Counted { judge, target, says_human, is_right } in self.counted() {
            if let Some(target) = counts.get_mut(target) {
                target.verdicts += 1;
                target.human_verdicts += u32::from(says_human);
            }
            if let Some(judge) = counts.get_mut(judge) {
                judge.given += 1;
                judge.right += u32::from(is_right);
            }
        }
        counts
    }

    pub fn revealed(&self) -> Vec<Revealed> {
        self.count().into_values().take(MAX_REVEALED).collect()
    }
}
