//! Converts format 1, which held only a match's inputs, by running the match again.

use super::format_1::{Differences, Stretch, digest};
use super::{MAX_FILE_BYTES, Replay, last_of, split};
use crate::bytes::{decode, hash_of};
use crate::content::{Content, Kind, read_at_most};
use crate::manifest::FileEntry;
use crate::output_file::OutputFile;
use crate::recording::{Frame, REPLAY};
use crate::simulation::Simulation;
use crate::{Context, Error, Result, StateDir};
use ringer_rules::TICK_SECONDS;
use std::path::{Path, PathBuf};

impl Replay {
    /// Puts format 2 in the place of a format 1 file, and gives where the original is kept; none if
    /// it has format 2 already. `arena` says where its arena is, if that has moved.
    pub fn upgrade(
        file: &Path,
        arena: Option<&Path>,
        content: &Content,
        state: &StateDir,
    ) -> Result<Option<PathBuf>> {
        let (name, original) = (file.display().to_string(), read_at_most(file, MAX_FILE_BYTES)?);
        let replay = Self::parse(&name, &original).context(|| name.clone())?;
        if replay.body.is_some() {
            return Ok(None);
        }
        let kept = file.with_added_extension("format-1");
        let convert = || {
            if kept.exists() && read_at_most(&kept, MAX_FILE_BYTES)? != original {
                return Err(Error::new(format!("another file is at {}", kept.display())));
            }
            let copy = OutputFile::claim(&kept, REPLAY, &[file.to_owned()])?;
            let mut simulation = replay.load_format_1(&original, arena, content, state)?;
            simulation.record_to(file)?;
            run_again(&mut simulation, split(&original).map_err(Error::new)?.1)?;
            replay.checked_result(simulation.report())?;
            if simulation.ticks_played() == 0 {
                return Err(Error::new("it ends before play began, so it has nothing to show"));
            }
            copy.write(&original)?;
            simulation.end_recording(replay.result())
        };
        convert().context(|| format!("cannot upgrade {name}"))?;
        Ok(Some(kept))
    }

    fn load_format_1(
        &self,
        original: &[u8],
        arena: Option<&Path>,
        content: &Content,
        state: &StateDir,
    ) -> Result<Simulation> {
        self.check_rules().map_err(Error::new)?;
        let (header, frames) = split(original).map_err(Error::new)?;
        let source = Path::new(header["arena_source"].as_str().unwrap_or_default());
        let mut content = content.clone();
        let arena = content.find(Kind::ARENA, arena.unwrap_or(source))?;
        let files: Vec<(String, Vec<u8>)> = last_of(Frame::File, frames)
            .and_then(|bytes| decode(&bytes))
            .ok_or_else(|| Error::new("the files inside it are damaged or cut short"))?;
        for (path, bytes) in files {
            let cached = state.cached(&hash_of(&bytes));
            if path != arena.path {
                FileEntry::of(path.clone(), &bytes).keep(&bytes, &cached)?;
                content.overlay(&path, cached);
            }
        }
        let simulation = self.header.load(&content, arena.path)?;
        if header["arena_hash"] != simulation.arena_hash()? {
            return Err(Error::new(format!(
                "it was made with another version of the arena {:?}; name that with --arena, or the data folder that has it with --data",
                self.header.arena
            )));
        }
        Ok(simulation)
    }
}

fn run_again(simulation: &mut Simulation, frames: &[u8]) -> Result<()> {
    let stretches = Frame::all_in(frames).filter(|(frame, _)| *frame == Frame::Ticks);
    let stretches = stretches.map_while(|(_, packed)| decode::<Stretch>(&Frame::unpack(packed)?));
    let (mut differences, mut ticks) = (Differences::default(), 0);
    for Stretch { inputs, digests, state_hash } in stretches {
        let last = inputs.len().saturating_sub(1);
        for (place, inputs) in inputs.into_iter().enumerate() {
            for mut input in inputs {
                differences.decode(&mut input);
                simulation.submit(input);
            }
            simulation.step();
            ticks += 1;
            if digests.get(place) != Some(&digest(simulation))
                || (place == last && simulation.state_hash() != state_hash)
            {
                let seconds = ticks as f32 * TICK_SECONDS;
                return Err(Error::new(format!(
                    "the match differs from its recording at tick {ticks} ({seconds:.2} s)"
                )));
            }
        }
    }
    Ok(())
}
