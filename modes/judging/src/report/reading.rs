//! From vote files to their records. A line that cannot be read as it was meant is named.

use crate::ledger::{Ledger, Record, VERSION};
use ringer_game::content::read_at_most;
use ringer_game::lines::decode_cut;
use ringer_game::too_new;
use ringer_game::{Context, Error, Result, StateDir};
use ringer_rules::files::did_you_mean;
use ringer_rules::printable;
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// This is room for some two million votes.
const MAX_FILE_BYTES: u64 = 256 << 20;

const NO_RECORD: &str = "this is not a record of a vote file";

/// Each name that records refer to, with the file and line that does so first.
type Mentions = BTreeMap<String, String>;

#[derive(Default)]
struct VoteReader {
    ledger: Ledger,
    warnings: Vec<String>,
    rounds: Mentions,
    ids: Mentions,
}

/// Gives the votes, and a warning for each thing that is left out.
pub(crate) fn read(files: &[PathBuf]) -> Result<(Ledger, Vec<String>)> {
    let mut reader = VoteReader::default();
    for file in files {
        reader.read_file(&file.display().to_string(), &read_at_most(file, MAX_FILE_BYTES)?)?;
    }
    // A name may be introduced after its use, or in another file.
    let VoteReader { ledger, mut warnings, rounds, ids } = reader;
    if let Some((round, line)) =
        rounds.iter().find(|(round, _)| !ledger.rounds.contains_key(*round))
    {
        let hint = printable(&did_you_mean(round, ledger.rounds.keys().map(String::as_str)));
        return Err(Error::new(format!("{line}: no line declares the round {round:?}{hint}")));
    }
    for (id, line) in ids.iter().filter(|(id, _)| !ledger.has_participant(id)) {
        warnings.push(format!(
            "{line}: {id:?} is not a participant, so every vote by or on them is left out"
        ));
    }
    Ok((ledger, warnings))
}

/// The replay that a round of one of the vote `files` names.
pub(crate) fn find_replay(replay: &str, files: &[PathBuf], state: &StateDir) -> Result<PathBuf> {
    let name = Path::new(replay).file_name().unwrap_or_default();
    let beside = files.iter().map(|file| file.with_file_name(""));
    let folders = beside.flat_map(|folder| [folder.join("../replays"), folder]);
    let mut places = folders.chain([state.join("replays")]).map(|folder| folder.join(name));
    places.find(|file| file.is_file()).ok_or_else(|| {
        Error::new(format!("its replay {replay} is neither beside the votes nor in ../replays"))
    })
}

impl VoteReader {
    fn read_file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let text = decode_cut(bytes).context(|| name.to_owned())?;
        let lines = text.lines().map(|line| line.trim_start_matches('\u{feff}').trim());
        let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty()).peekable();
        let mut has_records = false;
        while let Some((number, line)) = lines.next() {
            let place = || format!("{name}:{number}");
            let fields = serde_json::from_str::<Value>(line);
            if fields.as_ref().is_err_and(|error| error.is_eof()) && lines.peek().is_none() {
                self.warnings
                    .push(format!("{}: the last line is cut short, and is left out", place()));
                break;
            }
            let record = fields.map_err(not_json).and_then(record_of).context(place)?;
            has_records |= !matches!(record, Record::Unknown);
            self.note_mentions(&record, place);
            self.ledger.add(record).context(place)?;
        }
        if !has_records {
            return Err(Error::new(format!("{name}: it holds no round, participant or vote")));
        }
        Ok(())
    }

    fn note_mentions(&mut self, record: &Record, place: impl Fn() -> String) {
        let (round, ids) = match record {
            Record::Participant { round, .. } => (round, vec![]),
            Record::Vote { round, judge, target, .. } => (round, vec![judge, target]),
            Record::Absence { round, id } => (round, vec![id]),
            Record::Round { .. } | Record::Unknown => return,
        };
        self.rounds.entry(round.clone()).or_insert_with(&place);
        for id in ids {
            self.ids.entry(id.clone()).or_insert_with(&place);
        }
    }
}

fn not_json(error: serde_json::Error) -> String {
    // The parser is given one line at a time, so only its column is true.
    format!("{NO_RECORD}: {}", error.to_string().replace("line 1 column", "column"))
}

fn record_of(mut fields: Value) -> Result<Record, String> {
    let Some(kind) = fields["type"].as_str().map(str::to_owned) else {
        return Err(format!("{NO_RECORD}, which is a JSON object with a \"type\""));
    };
    for key in ["type", "verdict"] {
        if let Some(Value::String(word)) = fields.get_mut(key) {
            *word = word.trim().to_lowercase();
        }
    }
    if let Some(version) = fields["version"].as_f64()
        && fields["type"] == "round"
        && version > VERSION as f64
    {
        return Err(too_new(version, VERSION));
    }
    // Other types are passed over, so a misspelt one must be told from them by what it holds.
    let has = |keys: [&str; 2]| keys.iter().all(|key| fields.get(key).is_some());
    let likeness = [("vote", ["target", "verdict"]), ("participant", ["id", "is_bot"])]
        .into_iter()
        .find(|&(_, keys)| has(keys));
    match (serde_json::from_value(fields).map_err(|error| printable(&error.to_string()))?, likeness)
    {
        (Record::Unknown, Some((meant, _))) => {
            Err(format!("the type {kind:?} is unknown; did you mean \"{meant}\"?"))
        }
        (record, _) => Ok(record),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const VOTE: &[u8] =
        br#"{"type": "vote", "round": "r", "judge": "a", "target": "b", "verdict": "bot"}"#;

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 4000,
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn no_bytes_make_the_reader_panic(
            bytes in prop::collection::vec(prop_oneof![any::<u8>(), 0..6_u8, 0..2_u8], 0..200),
            cut in 0..VOTE.len(),
        ) {
            let _ = VoteReader::default().read_file("", &bytes);
            let spliced = [&VOTE[..cut], &bytes[..bytes.len().min(2)], &VOTE[cut..]].concat();
            let _ = VoteReader::default().read_file("", &spliced);
        }
    }
}
