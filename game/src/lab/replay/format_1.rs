//! The replay file: a line that names it, a line of JSON, and then compressed frames.
//!
//! The two lines, the framing and the result keep their form in every release, so that any replay
//! shows its result. The ticks are read only by the rules that wrote them.

use super::Input;
use ringer_rules::{Aim, Buttons, Command, Moment, NetId, Tick};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub(crate) const FIRST_LINE: &[u8] = b"Ringer replay\n";
pub(crate) const VERSION: u32 = 1;
/// The most that one frame may unpack to.
const MAX_FRAME_BYTES: usize = 64 << 20;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Header {
    pub version: u32,
    pub rules_version: u16,
    pub arena: String,
    /// The arena's name in the data folder, or its whole path if it lay elsewhere.
    pub arena_source: PathBuf,
    pub arena_hash: String,
    pub mode: String,
    pub seed: u64,
    pub time_limit_s: Option<f32>,
    pub score_limit: Option<i32>,
    pub friendly_fire: bool,
    pub min_players: u32,
    pub first_tick: u32,
    /// The content paths of the behaviours that bots take in turn.
    pub behaviours: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frame {
    /// The behaviours, weapons and prefabs in force, each with its content path.
    Files = b'F' as isize,
    /// A [`Stretch`].
    Ticks = b'T' as isize,
    /// The match's report, as JSON.
    Result = b'R' as isize,
}

impl Frame {
    pub fn pack(self, contents: &[u8]) -> Vec<u8> {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(contents, 6);
        [&[self as u8][..], &(packed.len() as u32).to_le_bytes(), &packed].concat()
    }

    /// Takes one frame off `rest`: its kind and what is still packed. None if it is cut short.
    pub fn split<'a>(rest: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
        let (&[kind, length @ ..], after) = rest.split_first_chunk::<5>()?;
        let (packed, after) = after.split_at_checked(u32::from_le_bytes(length) as usize)?;
        *rest = after;
        Some((kind, packed))
    }

    pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, MAX_FRAME_BYTES).ok()
    }
}

/// About a second of a match.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stretch {
    /// For each tick, what was submitted before it. Commands are differences; see [`Differences`].
    pub inputs: Vec<Vec<Input>>,
    /// For each tick, a short digest of where it left the players.
    pub digests: Vec<[u8; 2]>,
    /// The whole state after the last of them.
    pub state_hash: String,
}

/// Stores each command as its difference from the player's last, which is mostly zeros.
#[derive(Debug, Default)]
pub(crate) struct Differences(BTreeMap<NetId, Command>);

impl Differences {
    pub fn encode(&mut self, input: &mut Input) {
        self.each_command(input, |last, command| {
            *command = combine(*command, std::mem::replace(last, *command), -1)
        });
    }

    pub fn decode(&mut self, input: &mut Input) {
        self.each_command(input, |last, command| {
            *last = combine(*command, *last, 1);
            *command = *last;
        });
    }

    fn each_command(&mut self, input: &mut Input, change: impl Fn(&mut Command, &mut Command)) {
        if let Input::Commands(player, commands) = input {
            let last = self.0.entry(*player).or_default();
            commands.iter_mut().for_each(|command| change(last, command));
        }
    }
}

/// `a` plus or minus `b`, field by field.
fn combine(a: Command, b: Command, sign: i16) -> Command {
    let angle = |a: i16, b: i16| a.wrapping_add(b.wrapping_mul(sign));
    let tick = Tick(a.view.tick.0.wrapping_add(b.view.tick.0.wrapping_mul(sign as u32)));
    Command {
        forward: a.forward ^ b.forward,
        right: a.right ^ b.right,
        aim: Aim { yaw: angle(a.aim.yaw, b.aim.yaw), pitch: angle(a.aim.pitch, b.aim.pitch) },
        buttons: Buttons(a.buttons.0 ^ b.buttons.0),
        slot: a.slot ^ b.slot,
        view: Moment {
            tick,
            fraction: angle(a.view.fraction.into(), b.view.fraction.into()) as u8,
        },
    }
}
