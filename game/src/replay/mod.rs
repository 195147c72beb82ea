//! A recorded match: what happened in it, the files that it was played with, and its result.

mod concealing;
mod rerun;
mod screening;
mod shelf;

pub use rerun::Rerun;
pub use screening::{Clip, Screening};
pub use shelf::{RECENT_MATCHES, Shelf, Shelved};

use crate::bytes::from_cbor;
use crate::content::{Content, read_at_most};
use crate::error::too_new;
use crate::manifest::lay_over;
use crate::recording::{FIRST_LINE, Frame, Header, Setup, Tape, VERSION, is_carried};
use crate::simulation::MatchReport;
use crate::{Context, Error, Result, StateDir};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

/// The largest file that is read. A day of 16 players takes less.
const MAX_FILE_BYTES: u64 = 1 << 30;

/// A replay file that has been read. Clones share it.
#[derive(Clone, Debug)]
pub struct Replay {
    name: String,
    header: Header,
    /// None for format 1, of which only the result can be read.
    body: Option<Arc<Body>>,
    result: Option<MatchReport>,
    /// The last report that was written while the match went on.
    progress: Option<MatchReport>,
}

/// What a replay of the present format holds besides its header and its result.
#[derive(Debug)]
pub struct Body {
    /// What is needed to draw the match.
    pub setup: Setup,
    /// The files that the setup lists, still packed.
    files: Vec<Vec<u8>>,
    /// The ticks.
    pub tape: Arc<Tape>,
}

/// The header, and the frames after it.
fn split(bytes: &[u8]) -> Result<(serde_json::Value, &[u8]), String> {
    let rest = bytes.strip_prefix(FIRST_LINE).ok_or("this is not a Ringer replay")?;
    let line = rest.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let header = serde_json::from_slice(line)
        .map_err(|error| format!("it is damaged or cut before its first tick: {error}"))?;
    Ok((header, rest.get(line.len() + 1..).unwrap_or_default()))
}

fn last_of(kind: Frame, frames: &[u8]) -> Option<Vec<u8>> {
    Frame::unpack(Frame::all_in(frames).filter(|(frame, _)| *frame == kind).last()?.1)
}

impl Body {
    fn of(frames: &[u8], is_cut: bool) -> Result<Self, String> {
        let setup = last_of(Frame::Setup, frames).and_then(|bytes| from_cbor::<Setup>(&bytes));
        let files = Frame::all_in(frames).filter(|(frame, _)| *frame == Frame::File);
        let files: Vec<_> = files.map(|(_, packed)| packed.to_vec()).collect();
        let tape = Arc::new(Tape::of(Frame::all_in(frames), is_cut));
        let setup = setup.filter(|setup| setup.files.len() == files.len() && tape.length() > 0);
        Ok(Self { setup: setup.ok_or("it is damaged or cut before its first tick")?, files, tape })
    }
}

impl Replay {
    /// Reads a replay file. Of one that was cut short, it reads as much as is whole.
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = read_at_most(path, MAX_FILE_BYTES)?;
        Self::parse(&name, &bytes).context(|| name.clone())
    }

    /// Whether a file that could be of several kinds is meant as a replay, by its name or by how it
    /// begins.
    pub fn is_meant(path: &Path) -> bool {
        let mut first = [0; FIRST_LINE.len()];
        let read = std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut first));
        (read.is_ok() && first == FIRST_LINE) || path.extension() == Some("replay".as_ref())
    }

    fn parse(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let (header, frames) = split(bytes)?;
        if let Some(version) = header["version"].as_u64().filter(|&it| it > VERSION.into()) {
            return Err(too_new(version, VERSION.into()));
        }
        let header: Header = serde_json::from_value(header)
            .map_err(|error| format!("its header is damaged: {error}"))?;
        let [result, progress] = [Frame::Result, Frame::Progress]
            .map(|kind| serde_json::from_slice::<MatchReport>(&last_of(kind, frames)?).ok());
        let body = (header.version == VERSION).then(|| Body::of(frames, result.is_none()));
        let body = body.transpose()?.map(Arc::new);
        Ok(Self { name: name.to_owned(), header, body, result, progress })
    }

    /// For fuzzing: reads `bytes` as a file, as the frames of one, and as what each frame holds.
    pub fn decode_anything(bytes: &[u8]) {
        for file in [bytes, &[FIRST_LINE, b"{\"version\":2}\n", bytes].concat()] {
            let _ = Self::parse("", file);
        }
        crate::recording::decode_anything(bytes);
    }

    /// The file that it was read from, as messages name it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How the match ended; none if the recording was cut short.
    pub fn result(&self) -> Option<&MatchReport> {
        self.result.as_ref()
    }

    /// The result, or the match as it stood at the cut. Under other rules than its own, that is as
    /// it stood up to ten seconds before.
    pub fn report(&self, content: &Content, state: &StateDir) -> Result<MatchReport> {
        match (&self.result, &self.progress) {
            (Some(result), _) => Ok(result.clone()),
            (None, Some(progress)) if self.check_rules().is_err() => Ok(progress.clone()),
            (None, _) => self.verify(content, state),
        }
    }

    /// Fails for format 1, and names the command that converts it.
    pub fn check_format(&self) -> Result<()> {
        self.body().map(drop)
    }

    /// The setup and the ticks. For format 1 it fails as [`Replay::check_format`] does.
    pub fn body(&self) -> Result<&Body> {
        self.body.as_deref().ok_or_else(|| {
            Error::new(format!(
                "{0} has format 1; convert it with `cargo xtask upgrade-replay {0}` in a clone of Ringer's source",
                self.name
            ))
        })
    }

    /// The settings that the match was played with.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// What to put before the cause when it cannot be played.
    pub fn cannot_play(&self) -> String {
        format!("cannot play {}", self.name)
    }

    /// `content` with the replay's own files laid over it, which are checked as a download is.
    pub fn content(&self, content: &Content, state: &StateDir) -> Result<Content> {
        let Body { setup, files, .. } = self.body()?;
        let (layered, missing) =
            lay_over(content, state, &setup.files, |path| is_carried(path, content.registry()))
                .context(|| self.cannot_play())?;
        for (place, cached) in missing {
            let (entry, packed) = (&setup.files[usize::from(place)], &files[usize::from(place)]);
            let bytes = Frame::unpack_at_most(packed, entry.size as usize + 1).unwrap_or_default();
            entry.keep(&bytes, &cached).context(|| self.cannot_play())?;
        }
        Ok(layered)
    }
}
