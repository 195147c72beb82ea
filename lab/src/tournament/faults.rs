//! The ways in which one bot's program failed, counted over its matches.

use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A cause may quote a number that differs in each match, so only the commonest are spelt out.
const MAX_LISTED: usize = 3;

#[derive(Serialize)]
pub(crate) struct Fault {
    pub cause: String,
    pub matches: u32,
}

impl Fault {
    /// Counts the faults that differ only in their time as one. The commonest comes first.
    pub fn tally<'a>(faults: impl Iterator<Item = &'a str>) -> Vec<Self> {
        let mut counts = BTreeMap::new();
        for fault in faults {
            let untimed = fault.strip_prefix("at ").and_then(|rest| rest.split_once(" s "));
            *counts.entry(untimed.map_or(fault, |(_, cause)| cause)).or_default() += 1;
        }
        let fault = |(cause, matches): (&str, u32)| Self { cause: cause.to_owned(), matches };
        let mut faults: Vec<_> = counts.into_iter().map(fault).collect();
        faults.sort_by_key(|fault| Reverse(fault.matches));
        faults
    }

    /// What follows the name of a bot that played `all` matches, in a sentence for each fault.
    pub fn list(faults: &[Self], all: u32) -> Vec<String> {
        let line =
            |count: u32, cause: &str| format!("stood still in {count} of {all} matches: {cause}");
        let (listed, rest) = faults.split_at(faults.len().min(MAX_LISTED));
        let rest = rest.iter().map(|fault| fault.matches).reduce(|a, b| a + b);
        let rest = rest.map(|count| line(count, "the list of matches has the other causes"));
        listed.iter().map(|fault| line(fault.matches, &fault.cause)).chain(rest).collect()
    }
}
