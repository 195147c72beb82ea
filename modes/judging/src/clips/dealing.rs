//! Finds the clips that replays hold, and deals some at random.

use ringer_game::Result;
use ringer_game::replay::{Clip, Replay};
use ringer_lab::traces::trace;
use ringer_rules::{NetId, Random, TICK_RATE};
use std::collections::BTreeMap;
use std::path::Path;

/// A clip begins no sooner after a spawn than this, and ends at least this long before a death. Who
/// is slow to get going, or about to lose, is not what the judge is asked.
const MARGIN_TICKS: u32 = 3 * TICK_RATE / 2;

/// A person or a bot, as a vote file names them.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Player {
    pub id: String,
    pub name: String,
    pub is_bot: bool,
    pub behaviour: Option<String>,
}

/// A clip, and where it is from.
pub(super) struct Card {
    pub clip: Clip,
    pub file_name: String,
    /// Its last tick, counted from the start of play.
    pub tick: u32,
}

/// One player of one replay.
#[derive(Default)]
struct Track {
    was_person: bool,
    /// The position at which the clip under way began or will begin, and whether a bot plays it.
    run: Option<(u32, bool)>,
    /// The same of each whole clip, with its last tick.
    clips: Vec<((u32, bool), u32)>,
}

/// All the clips that could be shown, by player.
#[derive(Default)]
pub(super) struct Deck(BTreeMap<String, (Player, Vec<Card>)>);

impl Deck {
    /// Adds the clips of `ticks` each that `replay` holds. `identify` is given the name that a player
    /// has in it and whether they are a bot, and may leave them out.
    pub fn add(
        &mut self,
        replay: &Replay,
        file: &Path,
        ticks: u32,
        identify: impl Fn(&str, bool) -> Option<Player>,
    ) -> Result<()> {
        let mut tracks = BTreeMap::<(NetId, String), Track>::new();
        trace(replay, |sample| {
            let track = tracks.entry((sample.id, sample.player.name.clone())).or_default();
            let is_bot = sample.player.is_bot;
            track.was_person |= !is_bot;
            track.run.take_if(|(_, of_bot)| sample.player.health <= 0.0 || *of_bot != is_bot);
            if sample.player.health > 0.0 {
                let run = track.run.get_or_insert((sample.position + MARGIN_TICKS, is_bot));
                if sample.position >= run.0 + ticks + MARGIN_TICKS {
                    track.clips.push((*run, sample.tick.saturating_sub(MARGIN_TICKS)));
                    run.0 += ticks;
                }
            }
            Ok(())
        })?;
        for ((player, name), track) in tracks {
            let Some(known) = identify(&name, !track.was_person) else { continue };
            // A bot that stood in for a person is neither that person nor a bot of the study.
            let own = track.clips.into_iter().filter(|&((_, is_bot), _)| is_bot == known.is_bot);
            let clips: Vec<_> = own
                .map(|((start, _), tick)| Card {
                    clip: Clip { replay: replay.clone(), player, positions: start..start + ticks },
                    file_name: file.file_name().unwrap_or_default().display().to_string(),
                    tick,
                })
                .collect();
            if !clips.is_empty() {
                self.0.entry(known.id.clone()).or_insert((known, Vec::new())).1.extend(clips);
            }
        }
        Ok(())
    }

    /// How many clips there are of bots, or of people.
    pub fn count(&self, is_bot: bool) -> usize {
        let alike = self.0.values().filter(|(player, _)| player.is_bot == is_bot);
        alike.map(|(_, clips)| clips.len()).sum()
    }

    /// Deals up to `most` clips, none of them twice. A coin decides whether each is of a bot, so
    /// counting tells a judge nothing, and the deal ends when the coin asks for a kind that has run out.
    pub fn deal(mut self, most: usize, random: &mut Random) -> Vec<(Player, Card)> {
        let next = || {
            let is_bot = random.chance(0.5);
            let players = self.0.values_mut();
            let mut alike: Vec<_> =
                players.filter(|(it, clips)| it.is_bot == is_bot && !clips.is_empty()).collect();
            let place = random.index(alike.len());
            let (player, clips) = &mut **alike.get_mut(place)?;
            let place = random.index(clips.len());
            Some((player.clone(), clips.swap_remove(place)))
        };
        std::iter::from_fn(next).take(most).collect()
    }
}
