//! The parts of the file: a line that names it, a line of JSON, and then compressed frames.
//!
//! The two lines, the framing and the result keep their form in every version.

use crate::manifest::{FileEntry, is_downloadable};
use crate::objects::Registry;
use crate::output_file::FileKind;
use ciborium::Value;
use glam::Vec3;
use ringer_rules::movement::MovementTuning;
use ringer_rules::weapons::Arsenal;
use serde::{Deserialize, Serialize};

pub(crate) const FIRST_LINE: &[u8] = b"Ringer replay\n";
/// The version of the format that this game writes.
pub const VERSION: u32 = 2;
pub(crate) const REPLAY: FileKind =
    FileKind::new("replay", |text| text.as_bytes().starts_with(FIRST_LINE));
/// The most that a frame may unpack to, unless it is a file.
const MAX_FRAME_BYTES: usize = 16 << 20;

/// With the files and the inputs, this is all that is needed to run the match again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Header {
    /// The version of the file's format.
    pub version: u32,
    /// The version of the rules that the match was played by.
    pub rules_version: u16,
    /// The arena's name.
    pub arena: String,
    /// The mode's name.
    pub mode: String,
    /// The seed of the match.
    pub seed: u64,
    /// The time limit in seconds, if there was one.
    pub time_limit_s: Option<f32>,
    /// The score limit, if there was one.
    pub score_limit: Option<i32>,
    /// Whether shots hurt teammates.
    pub friendly_fire: bool,
    /// How many players the lobby waited for.
    pub min_players: u32,
    /// The tick at which the match was loaded.
    pub first_tick: u32,
    /// The content paths of the behaviours that bots take in turn.
    pub behaviours: Vec<String>,
}

/// What is needed to draw the match.
#[derive(Debug, Serialize, Deserialize)]
pub struct Setup {
    /// The content path of the arena.
    pub arena_path: String,
    /// A [`Frame::File`] follows for each.
    pub files: Vec<FileEntry>,
    /// The size and pace of a player.
    pub movement: MovementTuning,
    /// The tuning of the mode's pawn.
    pub pawn: Value,
    /// The weapons of the match.
    pub arsenal: Arsenal,
    /// The content paths of the prefabs that could be spawned.
    pub prefabs: Vec<String>,
    /// The names of the arena's network nodes. Later rules may count more of its nodes as such.
    pub placed: Vec<String>,
    /// The lowest and highest corners of the floor.
    pub extent: (Vec3, Vec3),
}

/// Whether a replay may hold this kind of file.
pub fn is_carried(path: &str, registry: &Registry) -> bool {
    is_downloadable(path) || registry.is_text_asset(path.strip_suffix(".meta").unwrap_or(path))
}

/// The kinds of frame, each with the letter that it begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Frame {
    /// What is needed to draw the match.
    Setup = b'S',
    /// A file that the match was played with.
    File = b'F',
    /// The forms and texts that the next stretch is the first to use.
    Dictionary = b'D',
    /// A stretch of ticks that begins with every state.
    Keyframe = b'K',
    /// A stretch that goes on from the one before.
    Ticks = b'T',
    /// A stretch that is not shown. It has only the inputs, for running the match again.
    Inputs = b'I',
    /// The match's report so far, as JSON.
    Progress = b'P',
    /// The match's report, as JSON.
    Result = b'R',
}

impl Frame {
    const ALL: [Self; 8] = [
        Self::Setup,
        Self::File,
        Self::Dictionary,
        Self::Keyframe,
        Self::Ticks,
        Self::Inputs,
        Self::Progress,
        Self::Result,
    ];

    /// Compresses `contents` and appends it to `file` as a frame of this kind.
    pub fn write(self, contents: &[u8], file: &mut Vec<u8>) {
        let packed = miniz_oxide::deflate::compress_to_vec_zlib(contents, 6);
        file.push(self as u8);
        file.extend((packed.len() as u32).to_le_bytes());
        file.extend(packed);
    }

    /// The frames that are whole, each still packed. Those of an unknown kind are passed over.
    pub fn all_in(mut rest: &[u8]) -> impl Iterator<Item = (Self, &[u8])> {
        let frames = std::iter::from_fn(move || {
            let (&[letter, length @ ..], after) = rest.split_first_chunk::<5>()?;
            let packed;
            (packed, rest) = after.split_at_checked(u32::from_le_bytes(length) as usize)?;
            Some((letter, packed))
        });
        frames.filter_map(|(letter, packed)| {
            Some((Self::ALL.into_iter().find(|&kind| kind as u8 == letter)?, packed))
        })
    }

    /// Decompresses a frame, unless it is damaged or too large.
    pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
        Self::unpack_at_most(packed, MAX_FRAME_BYTES)
    }

    /// Decompresses a frame, unless it is damaged or holds more than `bytes`.
    pub fn unpack_at_most(packed: &[u8], bytes: usize) -> Option<Vec<u8>> {
        miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, bytes).ok()
    }
}
