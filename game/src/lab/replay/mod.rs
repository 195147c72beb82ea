//! A match as its seed, its files and its inputs, from which it plays again exactly.

mod playback;
pub(super) mod traces;

pub(crate) use playback::Playback;

use crate::bytes::{decode, hash_of};
use crate::content::{Content, Found, Kind, read_at_most};
use crate::error::too_new;
use crate::simulation::replay_format::{Differences, FIRST_LINE, Frame, Header, Stretch, VERSION};
use crate::simulation::{MatchReport, MatchSettings, Simulation, mode_named};
use crate::state_dir::write_whole;
use crate::{Context, Error, Result, StateDir};
use ringer_rules::{RULES_VERSION, Tick, printable};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Some twelve hours of 16 people.
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A replay file that has been read. Clones share it.
#[derive(Clone, Debug)]
pub struct Replay {
    name: String,
    header: Header,
    /// Still packed, as are the stretches.
    files: Arc<[u8]>,
    stretches: Arc<[Vec<u8>]>,
    result: Option<MatchReport>,
}

impl Replay {
    /// Reads as much as is whole. A replay from other rules opens too.
    pub fn read(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let bytes = read_at_most(path, MAX_FILE_BYTES)?;
        Self::parse(&name, &bytes).context(|| name.clone())
    }

    fn parse(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let rest = bytes.strip_prefix(FIRST_LINE).ok_or("this is not a Ringer replay")?;
        let line = rest.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let damaged = |error| format!("it is damaged or cut before its first tick: {error}");
        let fields: serde_json::Value = serde_json::from_slice(line).map_err(damaged)?;
        if let Some(version) =
            fields["version"].as_u64().filter(|&version| version > VERSION.into())
        {
            return Err(too_new(version, VERSION.into()));
        }
        let header = serde_json::from_value(fields).map_err(damaged)?;

        let (mut rest, mut files, mut stretches, mut result) =
            (rest.get(line.len() + 1..).unwrap_or_default(), None, Vec::new(), None);
        while let Some((kind, packed)) = Frame::split(&mut rest) {
            if kind == Frame::Files as u8 {
                files = Some(packed.into());
            } else if kind == Frame::Ticks as u8 {
                stretches.push(packed.to_vec());
            } else if kind == Frame::Result as u8 {
                result = Frame::unpack(packed).and_then(|json| serde_json::from_slice(&json).ok());
            }
        }
        let files = files.ok_or("it is cut before its first tick")?;
        Ok(Self { name: name.to_owned(), header, files, stretches: stretches.into(), result })
    }

    /// For fuzzing: reads `bytes` as a file, as the frames of one, and as what a frame holds.
    pub(crate) fn decode_anything(bytes: &[u8]) {
        for file in [bytes, &[FIRST_LINE, b"{}\n", bytes].concat()] {
            let _ = Self::parse("", file).map(|replay| replay.length());
        }
        let mut differences = Differences::default();
        let inputs =
            decode::<Stretch>(bytes).into_iter().flat_map(|stretch| stretch.inputs).flatten();
        inputs.for_each(|mut input| differences.decode(&mut input));
    }

    /// How the match ended; none if the recording was cut short.
    pub fn result(&self) -> Option<&MatchReport> {
        self.result.as_ref()
    }

    /// Plays it in this arena, for one that has moved since.
    pub fn set_arena(&mut self, name_or_file: PathBuf) {
        self.header.arena_source = name_or_file;
    }

    fn stretch(&self, number: usize) -> Option<Stretch> {
        decode(&Frame::unpack(self.stretches.get(number)?)?)
    }

    /// The ticks that can be played, the lobby's included.
    pub(crate) fn length(&self) -> u32 {
        let stretches = (0..).map_while(|number| self.stretch(number));
        stretches.map(|stretch| stretch.inputs.len() as u32).sum()
    }

    /// Fails if the rules or the arena are not the recorded ones.
    pub fn check_playable(&self, content: &Content, state: &StateDir) -> Result<()> {
        self.open(content, state).map(drop)
    }

    /// Loads the match as it began.
    pub(crate) fn open(
        &self,
        content: &Content,
        state: &StateDir,
    ) -> Result<(Simulation, Playback)> {
        let simulation =
            self.load(content, state).context(|| format!("cannot play {}", self.name))?;
        Ok((simulation, Playback::new(self.clone())))
    }

    fn load(&self, content: &Content, state: &StateDir) -> Result<Simulation> {
        let header = &self.header;
        if header.rules_version != RULES_VERSION {
            return Err(Error::new(format!(
                "it was made with rules version {}, and this game has version {RULES_VERSION}",
                header.rules_version
            )));
        }
        let mut content = content.clone();
        let arena = Found {
            name: printable(&header.arena),
            ..content.find(Kind::ARENA, &header.arena_source)?
        };
        let files: Vec<(String, Vec<u8>)> = Frame::unpack(&self.files)
            .and_then(|bytes| decode(&bytes))
            .ok_or_else(|| Error::new("the files inside it are damaged"))?;
        for (path, bytes) in files {
            let is_here = |file: &Path| std::fs::read(file).is_ok_and(|present| present == bytes);
            if !content.file(&path).is_some_and(|file| is_here(&file)) {
                let cached = state.cached(&hash_of(&bytes));
                if !is_here(&cached) {
                    state.make_room_in_cache(bytes.len() as u64);
                    write_whole(&cached, &bytes)?;
                }
                content.overlay(&path, cached);
            }
        }
        let settings = MatchSettings {
            arena: header.arena_source.clone(),
            mode: mode_named(&header.mode)?,
            behaviours: Vec::new(),
            seed: header.seed,
            time_limit_s: header.time_limit_s,
            score_limit: header.score_limit,
            friendly_fire: header.friendly_fire,
            min_players: header.min_players,
        };
        let simulation = Simulation::load(
            &content,
            &settings,
            arena,
            &header.behaviours,
            Tick(header.first_tick),
        )?;
        if simulation.arena_hash()? != header.arena_hash {
            return Err(Error::new(format!(
                "it was made with another version of the arena {:?}; name the data folder that has it with --data",
                header.arena
            )));
        }
        Ok(simulation)
    }

    /// Plays it all with no window, and gives the result, or the match as it stood at the cut.
    /// Fails at the first tick that differs from the recording.
    pub fn verify(&self, content: &Content, state: &StateDir) -> Result<MatchReport> {
        self.play(content, state, |_| Ok(()))
    }

    /// [`Replay::verify`], with a look at the match after each tick.
    pub(crate) fn play(
        &self,
        content: &Content,
        state: &StateDir,
        mut look: impl FnMut(&Simulation) -> Result<()>,
    ) -> Result<MatchReport> {
        let (mut simulation, mut playback) = self.open(content, state)?;
        while playback.step(&mut simulation).context(|| self.name.clone())?.is_some() {
            look(&simulation)?;
        }
        let played = simulation.report();
        match &self.result {
            Some(result) if !is_borne_out(result, &played) => Err(Error::new(format!(
                "{}: its result is not that of its {} ticks, so it is damaged or was changed",
                self.name,
                playback.ticks_played()
            ))),
            Some(result) => Ok(result.clone()),
            None => Ok(played),
        }
    }
}

/// A server's result also lists those who left, whom the match itself no longer has.
fn is_borne_out(result: &MatchReport, played: &MatchReport) -> bool {
    let mut expected = played.clone();
    expected.players.clone_from(&result.players);
    expected == *result && played.players.iter().all(|player| result.players.contains(player))
}
