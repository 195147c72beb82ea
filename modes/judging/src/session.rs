//! A session of rounds on a server, with the vote file that it writes.

use crate::ledger::{Ledger, Record};
use crate::verdict::VerdictGiven;
use crate::vote_file::VoteFile;
use ringer_game::{Cue, Result, StateDir};
use ringer_online::Summary;
use ringer_online::server::{Participant, Series, SeriesRound};
use ringer_rules::{NetId, printable};
use std::path::Path;

pub(crate) struct Session {
    file: VoteFile,
    /// All that the file holds, for the reveal.
    ledger: Ledger,
}

impl Session {
    pub fn new(state: &StateDir) -> Self {
        Self { file: VoteFile::new(state), ledger: Ledger::default() }
    }

    fn name_of(&self, round: &SeriesRound) -> String {
        format!("{}-r{}", self.file.name, round.number)
    }

    /// Once this returns, the record is on the disk.
    fn write(&mut self, record: Record) -> Result<()> {
        self.file.write(&record)?;
        self.ledger.add(record)
    }
}

impl Series for Session {
    /// The report measures each player's tells from the replays.
    fn needs_replays(&self) -> bool {
        true
    }

    fn round_began(&mut self, round: &SeriesRound) -> Result<()> {
        let arena = round.simulation.arena().name.clone();
        let replay = round.replay.and_then(Path::file_name).map(|name| name.display().to_string());
        self.write(Record::round(self.name_of(round), arena, replay))?;
        for participant in round.participants.values() {
            self.write(Record::Participant {
                round: self.name_of(round),
                id: participant.id(),
                name: participant.name().to_string(),
                alias: participant.alias().to_string(),
                is_bot: participant.is_bot(),
                behaviour: participant.behaviour().map(str::to_owned),
            })?;
        }
        let file = printable(&self.file.path.display().to_string());
        tracing::info!("round {} of {}; votes go to {file}", round.number, round.rounds);
        Ok(())
    }

    /// The server sends a tick only after this has succeeded, so no judge is told of a lost vote.
    fn ticked(&mut self, round: &SeriesRound, cues: &[Cue]) -> Result<()> {
        let id_of = |player| round.participants.get(&player).map(Participant::id);
        for given in cues.iter().filter_map(Cue::get::<VerdictGiven>) {
            if let Some((judge, target)) = id_of(given.judge).zip(id_of(given.target)) {
                self.write(Record::Vote {
                    round: self.name_of(round),
                    tick: round.simulation.ticks_played().into(),
                    judge,
                    target,
                    verdict: given.verdict,
                })?;
            }
        }
        Ok(())
    }

    fn player_absent(&mut self, round: &SeriesRound, player: NetId) -> Result<()> {
        let Some(person) = round.participants.get(&player) else { return Ok(()) };
        self.write(Record::Absence { round: self.name_of(round), id: person.id() })?;
        tracing::warn!("this round's verdicts on {} are left out", person.name());
        Ok(())
    }

    fn finish(&mut self) -> Summary {
        tracing::info!("the session is over; `restart` begins another");
        Summary::new(&self.ledger.reveal())
    }
}
