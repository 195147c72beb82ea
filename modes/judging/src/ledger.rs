//! The lines of a vote file, and the verdicts that count.

use crate::verdict::Verdict;
use ringer_game::{Error, Result};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

pub(crate) const VERSION: u64 = 1;
/// The most participants in a reveal.
const MAX_REVEALED: usize = 128;
/// How many of each participant's latest aliases a reveal shows.
const MAX_ALIASES: usize = 5;

/// One line of a vote file.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Record {
    Round {
        /// The reader checks the version before it parses the record.
        #[serde(skip_deserializing)]
        version: u64,
        round: String,
        #[serde(skip_deserializing)]
        arena: String,
        /// The name of the round's replay file.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        replay: Option<String>,
        /// If the round is a clip, the name of the replay that it is from.
        #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
        clip_of: Option<String>,
    },
    Participant {
        round: String,
        id: String,
        #[serde(default)]
        name: String,
        #[serde(default)]
        alias: String,
        is_bot: bool,
        /// The copies of one bot share this name.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        behaviour: Option<String>,
    },
    Vote {
        round: String,
        /// No count needs the tick, so other tools may write it in any form.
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
        Self::Round { version: VERSION, round, arena, replay, clip_of: None }
    }
}

/// Who was who. Every client is sent this when a session ends, and reads it with
/// [`MatchView::summary`](ringer_online::client::MatchView::summary).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Reveal {
    /// The people and bots who played, up to 128 of them.
    pub participants: Vec<Revealed>,
}

/// One participant in a [`Reveal`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Revealed {
    /// Their real name.
    pub name: String,
    /// Their last five aliases, oldest first.
    pub aliases: Vec<String>,
    /// Whether they were a bot.
    pub is_bot: bool,
    /// How many verdicts on them count.
    pub verdicts: u32,
    /// How many of those verdicts said "person".
    pub human_verdicts: u32,
    /// How many verdicts by them count.
    pub given: u32,
    /// How many of the verdicts by them were right.
    pub right: u32,
}

#[derive(Debug)]
struct Participant {
    name: String,
    is_bot: bool,
    behaviour: Option<String>,
    /// Each round that the participant played, with their alias in it.
    aliases: Vec<(String, String)>,
}

/// The records of one or more vote files, gathered for counting.
#[derive(Debug, Default)]
pub(crate) struct Ledger {
    /// Each round, with the name of its replay.
    pub rounds: BTreeMap<String, Option<String>>,
    participants: BTreeMap<String, Participant>,
    /// The last verdict for each round, judge and target.
    verdicts: BTreeMap<(String, String, String), Verdict>,
    /// Rounds, each with a person who was away for some of it.
    absences: BTreeSet<(String, String)>,
}

/// A verdict that counts.
pub(crate) struct Counted<'a> {
    pub judge: &'a str,
    pub target: &'a str,
    pub says_human: bool,
    pub is_right: bool,
}

impl Ledger {
    /// Fails if the record contradicts an earlier record.
    pub fn add(&mut self, record: Record) -> Result<()> {
        match record {
            Record::Round { round, replay, .. } => _ = self.rounds.insert(round, replay),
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

    /// The id behind each alias, for those who played the whole of a round themselves.
    pub fn ids_by_alias(&self, round: &str) -> BTreeMap<&str, &str> {
        let roles = self
            .participants
            .iter()
            .flat_map(|(id, known)| known.aliases.iter().map(move |role| (role, id)));
        roles
            .filter(|((theirs, _), id)| theirs == round && !self.was_away(round, id))
            .map(|((_, alias), id)| (&**alias, &**id))
            .collect()
    }

    /// The verdicts that people gave, each with its round, even if their targets were away.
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

    /// Each participant's totals, by id.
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

    pub fn reveal(&self) -> Reveal {
        Reveal { participants: self.count().into_values().take(MAX_REVEALED).collect() }
    }
}
