//! The lines of a vote file, and the verdicts that count.

use crate::error::too_new;
use crate::lab::lines::decode_cut;
use crate::scripts::Verdict;
use crate::{Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

const VERSION: u64 = 1;
/// What a reveal holds at most: participants, and the latest aliases of each.
const MAX_REVEALED: usize = 128;
const MAX_ALIASES: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(crate) enum Record {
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
pub(crate) struct Votes {
    /// By round, the name of its replay.
    pub(super) rounds: BTreeMap<String, Option<String>>,
    participants: BTreeMap<String, Participant>,
    /// By round, judge and target.
    verdicts: BTreeMap<(String, String, String), Verdict>,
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
            Record::Unknown => {}
        }
        Ok(())
    }

    /// Adds the records of a file called `name`. Gives a warning if its last line is cut.
    pub(crate) fn read(&mut self, name: &str, bytes: &[u8]) -> Result<Option<String>> {
        let text = decode_cut(bytes).map_err(|cause| Error::new(format!("{name}: {cause}")))?;
        let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).peekable();
        while let Some((number, line)) = lines.next() {
            let fault = |cause: String| Error::new(format!("{name}:{number}: {cause}"));
            let fields: Value = match serde_json::from_str(line) {
                Err(error) if error.is_eof() && lines.peek().is_none() => {
                    return Ok(Some(format!("{name}:{number}: the last line is cut short, and is left out")));
                }
                fields => fields.ok().filter(|fields: &Value| fields["type"].is_string()).ok_or_else(|| {
                    fault("this is not a record of a vote file, which is a JSON object with a \"type\"".to_owned())
                })?,
            };
            if let Some(version) = fields["version"]
                .as_f64()
                .filter(|&version| fields["type"] == "round" && version > VERSION as f64)
            {
                return Err(fault(too_new(version, VERSION)));
            }
            let record = serde_json::from_value(fields).map_err(Error::new);
            record.and_then(|record| self.add(record)).map_err(|error| fault(error.to_string()))?;
        }
        Ok(None)
    }

    /// The verdicts that name someone whom no record introduces.
    pub(super) fn strays(&self) -> usize {
        let is_known = |id: &String| self.participants.contains_key(id);
        self.verdicts
            .keys()
            .filter(|(_, judge, target)| !is_known(judge) || !is_known(target))
            .count()
    }

    pub(super) fn behaviour_of(&self, id: &str) -> Option<String> {
        self.participants.get(id)?.behaviour.clone()
    }

    /// The ids of a round's participants, by alias.
    pub(super) fn cast_of(&self, round: &str) -> BTreeMap<&str, &str> {
        let roles = self
            .participants
            .iter()
            .flat_map(|(id, known)| known.aliases.iter().map(move |role| (role, id)));
        roles
            .filter(|((theirs, _), _)| theirs == round)
            .map(|((_, alias), id)| (&**alias, &**id))
            .collect()
    }

    /// By id. Only a person's verdicts on others count.
    pub(super) fn count(&self) -> BTreeMap<&str, Revealed> {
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
        for ((_, judge, target), &verdict) in &self.verdicts {
            let is_person = self.participants.get(judge).is_some_and(|judge| !judge.is_bot);
            let Some(judged) = counts.get_mut(&**target).filter(|_| is_person && judge != target)
            else {
                continue;
            };
            let is_right = judged.is_bot == (verdict == Verdict::Bot);
            judged.verdicts += 1;
            judged.human_verdicts += u32::from(verdict == Verdict::Human);
            counts.entry(judge).and_modify(|judge| {
                (judge.given, judge.right) = (judge.given + 1, judge.right + u32::from(is_right))
            });
        }
        counts
    }

    pub fn revealed(&self) -> Vec<Revealed> {
        self.count().into_values().take(MAX_REVEALED).collect()
    }
}
