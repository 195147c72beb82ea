//! Judging at leisure: a judge is shown clips from replays, and their verdicts go to a vote file.

mod dealing;

use crate::ledger::{Record, VERSION};
use crate::report::{find_replay, read_votes};
use crate::rules::Judging;
use crate::verdict::Verdict;
use crate::vote_file::VoteFile;
use dealing::{Card, Deck, Player};
use ringer_game::bytes::{hash_of, hex};
use ringer_game::replay::{Replay, Screening};
use ringer_game::simulation::Mode;
use ringer_game::{Error, Result, StateDir};
use ringer_online::{Identity, bot_id};
use ringer_rules::{PlayerName, Random, TICK_RATE};
use std::path::PathBuf;

const VERDICTS: [Verdict; 2] = [Verdict::Human, Verdict::Bot];

/// What one judge is to be shown.
#[derive(Debug)]
pub struct Sitting {
    /// Replays, and the vote files of judging sessions, which stand for their rounds' replays.
    pub files: Vec<PathBuf>,
    /// The judge.
    pub judge: Identity,
    /// How many clips to show at most.
    pub clips: usize,
    /// The length of each.
    pub seconds: u32,
    /// Fixes which clips are dealt.
    pub seed: u64,
}

/// Someone in a replay that no vote file describes.
fn player_named(name: &str, is_bot: bool) -> Player {
    let id = match is_bot {
        true => bot_id(&PlayerName::nearest(name)),
        false => format!("p-{}", hex(&hash_of(name.as_bytes())[..4])),
    };
    let is_number = |end: &str| end.strip_suffix(')').is_some_and(|it| it.parse::<u8>().is_ok());
    let copied = name.rsplit_once(" (").filter(|(_, end)| is_number(end));
    let behaviour = is_bot.then(|| copied.map_or(name, |(original, _)| original).to_owned());
    Player { id, name: name.to_owned(), is_bot, behaviour }
}

impl Sitting {
    fn deck(&self, state: &StateDir, judge: &Player) -> Result<Deck> {
        let (replays, votes): (Vec<_>, Vec<_>) =
            self.files.iter().cloned().partition(|file| Replay::is_meant(file));
        let (mut deck, ticks) = (Deck::default(), self.seconds * TICK_RATE);
        let is_other = |it: &Player| it.is_bot || (it.id != judge.id && it.name != judge.name);
        for file in replays {
            let replay = Replay::read(&file)?;
            if replay.header().mode == Judging.name()
                && replay.result().is_none_or(|it| it.players.iter().any(|it| !it.bot))
            {
                return Err(Error::new(format!(
                    "{} has only aliases; give the vote file of its session in its place",
                    file.display()
                )));
            }
            deck.add(&replay, &file, ticks, |name, is_bot| {
                Some(player_named(name, is_bot)).filter(is_other)
            })?;
        }
        let (ledger, _) = read_votes(&votes)?;
        let known = ledger.count();
        for (round, replay) in &ledger.rounds {
            let Some(replay) = replay else { continue };
            let ids = ledger.ids_by_alias(round);
            let identify = |alias: &str, _| {
                let (id, it) = known.get_key_value(ids.get(alias)?)?;
                let (name, behaviour) = (it.name.clone(), ledger.behaviour_of(id));
                Some(Player { id: (*id).to_owned(), name, is_bot: it.is_bot, behaviour })
                    .filter(is_other)
            };
            let file = find_replay(replay, &votes, state)?;
            deck.add(&Replay::read(&file)?, &file, ticks, identify)?;
        }
        Ok(deck)
    }

    /// Deals the clips. Gives what the window is to show, and the vote file that the first answer
    /// makes in `state`.
    pub fn prepare(&self, state: &StateDir) -> Result<(Screening, PathBuf)> {
        let (id, name) = (self.judge.participant_id(), self.judge.name.to_string());
        let judge = Player { id, name, is_bot: false, behaviour: None };
        let deck = self.deck(state, &judge)?;
        for (is_bot, kind) in [(false, "a person other than the judge"), (true, "a bot")] {
            if deck.count(is_bot) == 0 {
                let seconds = self.seconds;
                return Err(Error::new(format!(
                    "these files hold no {seconds} s of {kind} in one life"
                )));
            }
        }
        let dealt = deck.deal(self.clips, &mut Random::new(self.seed, 0));
        let clips = dealt.iter().map(|(_, card)| card.clip.clone()).collect();
        let file = VoteFile::new(state);
        let path = file.path.clone();
        let mut clerk = Clerk { file, judge, dealt };
        let screening = Screening {
            clips,
            question: "Who was playing?",
            answers: ["A person", "A bot"],
            on_answer: Box::new(move |clip, answer| clerk.write(clip, VERDICTS[answer])),
        };
        Ok((screening, path))
    }
}

/// Writes each clip as a round of its own, in which the judge gives one verdict.
struct Clerk {
    file: VoteFile,
    judge: Player,
    dealt: Vec<(Player, Card)>,
}

impl Clerk {
    fn write(&mut self, clip: usize, verdict: Verdict) -> Result<()> {
        let (round, (target, card)) =
            (format!("{}-c{}", self.file.name, clip + 1), &self.dealt[clip]);
        let participant = |player: &Player| {
            let Player { id, name, is_bot, behaviour } = player.clone();
            Record::Participant {
                round: round.clone(),
                id,
                name,
                alias: String::new(),
                is_bot,
                behaviour,
            }
        };
        let (judge, id) = (self.judge.id.clone(), target.id.clone());
        let records = [
            Record::Round {
                version: VERSION,
                round: round.clone(),
                arena: card.clip.replay.header().arena.clone(),
                replay: None,
                clip_of: Some(card.file_name.clone()),
            },
            participant(&self.judge),
            participant(target),
            Record::Vote {
                round: round.clone(),
                tick: card.tick.into(),
                judge,
                target: id,
                verdict,
            },
        ];
        records.iter().try_for_each(|record| self.file.write(record))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copies_of_a_bot_in_a_replay_share_its_behaviour() {
        let behaviour = |name| player_named(name, true).behaviour.unwrap();
        assert_eq!(
            ["Mine", "Mine (2)", "Mine (old)"].map(behaviour),
            ["Mine", "Mine", "Mine (old)"]
        );
        assert_eq!(player_named("Ada (2)", false).behaviour, None);
    }
}
