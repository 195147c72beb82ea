//! Writes a match to a replay file as it is played, a second at a time.

use super::capture::Capture;
use super::{Input, MatchReport, Output, Simulation};
use crate::bytes::to_cbor;
use crate::content::{Found, Library};
use crate::manifest::{FileEntry, check_count};
use crate::objects::Origin;
use crate::output_file::{Draft, OutputFile};
use crate::recording::{
    Channel, Datum, Encoder, FIRST_LINE, Frame, Header, MATCH, Setup, VERSION, is_carried,
};
use crate::scripts::{Bot, Phase, PlayerStats};
use crate::{Context, Error, Result};
use ringer_rules::RULES_VERSION;
use std::io::Write;

/// A replay that is cut short has a report from no longer ago than this.
const PROGRESS_SECONDS: u32 = 10;

/// Which ticks a replay shows, besides leaving out the lobby.
#[derive(Clone, Copy, PartialEq)]
pub enum Showing {
    /// Every tick.
    All,
    /// The ticks in which a person plays or watches.
    Attended,
}

pub(super) struct Recorder {
    output: OutputFile,
    /// None until there is play to show, so that no replay is ever empty. After a failure nothing
    /// more is written, and the failure is reported at the end.
    draft: Option<std::io::Result<Draft>>,
    showing: Showing,
    has_play: bool,
    seconds_shown: u32,
    /// What has been submitted, and told to everyone, since the last tick.
    inputs: Vec<Input>,
    notices: Vec<String>,
    capture: Capture,
    encoder: Encoder,
}

fn header_of(simulation: &Simulation) -> Header {
    let settings = simulation.settings();
    Header {
        version: VERSION,
        rules_version: RULES_VERSION,
        arena: simulation.arena().name.clone(),
        mode: settings.mode.name().to_owned(),
        seed: settings.seed,
        time_limit_s: settings.time_limit_s,
        score_limit: settings.score_limit,
        friendly_fire: settings.friendly_fire,
        min_players: settings.min_players,
        first_tick: simulation.tick().0,
        behaviours: simulation.bot_behaviour_paths(),
    }
}

fn setup_of(simulation: &Simulation, files: Vec<FileEntry>) -> Result<Setup> {
    let (authority, rules) = (simulation.authority(), simulation.authority().rules());
    let pawn = simulation.settings().mode.chassis().describe(&rules.pawn);
    let placed = (simulation.objects().iter())
        .filter(|(_, object)| matches!(object.header.origin, Origin::Placed(_)))
        .map(|(_, object)| simulation.graph()[object.node].name_owned());
    Ok(Setup {
        arena_path: simulation.arena().path.clone(),
        files,
        movement: rules.movement,
        pawn: pawn.ok_or_else(|| Error::new("the player's tuning cannot be recorded"))?,
        arsenal: rules.arsenal.clone(),
        prefabs: rules.prefabs.clone(),
        placed: placed.collect(),
        extent: authority.situation().navmesh.extent(),
    })
}

/// The files that a replay carries. They are read before the match, since they may be saved later.
pub(super) struct PackedFiles {
    entries: Vec<FileEntry>,
    frames: Vec<u8>,
}

impl PackedFiles {
    pub fn of(library: &Library, arena: &Found) -> Result<Self> {
        let (mut entries, mut frames) = (Vec::new(), Vec::new());
        for file in library.files_read(|path| is_carried(path, library.content().registry())) {
            let (path, bytes) = file?;
            entries.push(FileEntry::of(path, &bytes));
            Frame::File.write(&bytes, &mut frames);
        }
        check_count(&entries).context(|| format!("cannot record {:?}", arena.name))?;
        Ok(Self { entries, frames })
    }
}

/// All that comes before the first tick.
fn opening_of(simulation: &Simulation, files: PackedFiles) -> Result<Vec<u8>> {
    let header = serde_json::to_vec(&header_of(simulation)).map_err(Error::new)?;
    let mut opening = [FIRST_LINE, &header, b"\n"].concat();
    Frame::Setup.write(&to_cbor(&setup_of(simulation, files.entries)?), &mut opening);
    opening.extend(files.frames);
    Ok(opening)
}

fn is_attended(simulation: &Simulation) -> bool {
    let (objects, graph) = (simulation.objects(), simulation.graph());
    objects.scripts::<PlayerStats>(graph).any(|(id, _)| !Bot::drives(objects, graph, id))
}

impl Recorder {
    /// `simulation` must have had no input yet.
    pub fn begin(
        output: OutputFile,
        simulation: &Simulation,
        files: PackedFiles,
        showing: Showing,
    ) -> Result<Self> {
        let mut encoder = Encoder::default();
        encoder.bytes = opening_of(simulation, files)?;
        let (draft, has_play, inputs, notices, capture) = Default::default();
        Ok(Self {
            output,
            draft,
            showing,
            has_play,
            seconds_shown: 0,
            inputs,
            notices,
            capture,
            encoder,
        })
    }

    pub fn note(&mut self, input: Input) {
        self.inputs.push(input);
    }

    pub fn note_notice(&mut self, text: &str) {
        self.notices.push(text.to_owned());
    }

    pub fn end_tick(&mut self, simulation: &Simulation, output: &Output) {
        let phase = simulation.status().phase;
        let is_shown =
            phase != Phase::Lobby && (self.showing == Showing::All || is_attended(simulation));
        self.has_play |= is_shown && !phase.is_before_play();
        let inputs = std::mem::take(&mut self.inputs);
        let mut record = self.capture.tick(simulation, inputs, output, is_shown);
        let notices = self.notices.drain(..).filter(|_| is_shown);
        record.events.extend(notices.map(|text| ((MATCH, Channel::Notice), Datum::of(&text))));
        if self.encoder.push(record, is_shown) {
            if is_shown && self.seconds_shown.is_multiple_of(PROGRESS_SECONDS) {
                // These are written often, so they leave out what only a result needs.
                let mut progress = simulation.report();
                progress.players.iter_mut().for_each(|player| player.play = None);
                self.add_report(Frame::Progress, &progress);
            }
            self.seconds_shown += u32::from(is_shown);
            self.write();
        }
    }

    /// Call it straight after a tick. Tells whether there is a file, which there is not if no play
    /// was shown.
    pub fn finish(mut self, simulation: &Simulation, result: &MatchReport) -> Result<bool> {
        self.encoder.finish(simulation.tick());
        self.add_report(Frame::Result, result);
        self.write();
        let Some(draft) = self.draft else { return Ok(false) };
        self.output.explained(draft.and_then(Draft::commit)).map(|()| true)
    }

    /// Whether anything has been submitted since the last tick.
    pub fn is_between_ticks(&self) -> bool {
        !self.inputs.is_empty()
    }

    fn add_report(&mut self, frame: Frame, report: &MatchReport) {
        frame.write(&serde_json::to_vec(report).unwrap_or_default(), &mut self.encoder.bytes);
    }

    fn write(&mut self) {
        if !self.has_play {
            return;
        }
        let bytes = std::mem::take(&mut self.encoder.bytes);
        self.draft = Some(match self.draft.take() {
            None => self.output.begin(&bytes),
            Some(draft) => {
                draft.and_then(|mut draft| draft.file().write_all(&bytes).map(|()| draft))
            }
        });
    }
}
