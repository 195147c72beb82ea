//! One bot that can play: its behaviour, and the files of its program if it has one.

use super::files::Files;
use super::parts::{name_of, split_moodle_name};
use super::program_folder::ProgramFolder;
use super::skill::with_skill;
use ringer_bots::language::Traits;
use ringer_bots::{Behaviour, Chart};
use ringer_game::bytes::{encode, hash_of, hex};
use ringer_game::content::{Content, behaviour_of_script, is_script};
use ringer_game::state_dir::write_whole;
use ringer_game::team_file::{Member, TeamFile};
use ringer_game::{Error, Result};
use ringer_rules::files::Source;
use std::path::{Path, PathBuf};

/// The members of an entry that is a team.
pub(crate) struct Team {
    pub file: TeamFile,
    /// Each different file among the members.
    pub bots: Vec<Entry>,
    /// For each member, the place of its entry in `bots`.
    pub places: Vec<usize>,
}

/// A behaviour file, a script or a team that can play.
pub(crate) struct Entry {
    /// The name in the reports. It is the bot's own name, with the student's before it if that is
    /// certain, and with the file's after it if two entries would otherwise share it.
    pub label: String,
    /// The student who handed it in. It is `None` for a shipped bot that was given by name, which
    /// keeps its own traits.
    pub student: Option<String>,
    /// The path as the user typed it, or as it was found in a folder or zip.
    pub file: String,
    /// The class in which the file lies loose, if it does. Only that tells which files are its own.
    pub loose_in: Option<PathBuf>,
    /// The behaviour's text, rewritten to have the traits that it plays with.
    pub text: String,
    /// The file as its author wrote it, to whose lines a warning refers.
    pub written: Source,
    /// A hash of `text`, and of the program's files.
    pub hash: String,
    /// A hash that is the same for copies, which differ at most in their name, note and comments
    /// and so play alike.
    pub behaviour_hash: [u8; 32],
    /// For a team, this is the chart of its first member. [`Entry::bots`] gives them all.
    pub chart: Chart,
    pub program: Option<ProgramFolder>,
    pub team: Option<Team>,
}

/// Reads the behaviour at `path`, or makes that of a script, to play with `skill`.
pub(super) fn read_chart(
    content: &Content,
    path: &Path,
    files: &Files,
    skill: Option<Traits>,
) -> Result<(Source, Chart)> {
    let mut bytes = files.read(path)?;
    if is_script(path) {
        bytes = behaviour_of_script(Path::new(&own_name(path))).into_bytes();
    }
    let source = Source::new(&path.display().to_string(), &bytes).map_err(Error::new)?;
    with_skill(files.with_included(source, path)?, skill, content.registry().vocabulary())
}

/// The name that a file had before Moodle lengthened it.
fn own_name(path: &Path) -> String {
    split_moodle_name(&name_of(path)).1.to_owned()
}

impl Entry {
    /// Reads the single bot at `path`. Whatever else it uses comes from `files`.
    pub(super) fn read_bot(
        content: &Content,
        path: &Path,
        files: &Files,
        skill: Option<Traits>,
    ) -> Result<Self> {
        let (source, chart) = read_chart(content, path, files, skill)?;
        let program = chart.has_program().then(|| files.program_folder(path)).transpose()?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = Some(chart.behaviour().name.trim()).filter(|name| !name.is_empty());
        let mut nameless =
            Behaviour { name: String::new(), note: String::new(), ..chart.behaviour().clone() };
        if is_script(path) {
            nameless.program.clear();
        }
        let (mut all, mut work) = (source.text().as_bytes().to_vec(), format!("{nameless:?}"));
        if let Some(program) = &program {
            all.extend(program.hash());
            work += &hex(&program.hash_of_work(&own_name(path)));
        }
        Ok(Self {
            label: name.unwrap_or(&stem).to_owned(),
            student: None,
            file: path.display().to_string(),
            loose_in: None,
            text: source.text().to_owned(),
            written: read_chart(content, path, files, None)?.0,
            hash: hex(&hash_of(&all)[..16]),
            behaviour_hash: hash_of(work.as_bytes()),
            chart,
            program,
            team: None,
        })
    }

    /// The traits that the entry has in a match, where the caps apply.
    pub fn traits(&self) -> Traits {
        self.chart.behaviour().traits.capped()
    }

    pub fn has_program(&self) -> bool {
        self.bots().iter().any(|bot| bot.program.is_some())
    }

    /// The size of its program's files.
    pub fn program_bytes(&self) -> u64 {
        self.bots().iter().flat_map(|bot| &bot.program).map(ProgramFolder::bytes).sum()
    }

    /// Gives the entry another hash, because a program may play otherwise when it is not confined.
    pub fn mark_as_trusted(&mut self) {
        if let Some(team) = &mut self.team {
            team.bots.iter_mut().for_each(Self::mark_as_trusted);
            return self.hash_members();
        }
        self.hash = hex(&hash_of(&encode(&("trusted", &self.hash)))[..16]);
    }

    /// The behaviour file that [`Entry::save_in`] writes. A program's files lie beside it.
    pub fn copy_in(&self, folder: &Path) -> PathBuf {
        let own = self.program.as_ref().map(|_| folder.join(&self.hash));
        own.as_deref().unwrap_or(folder).join(format!("{}.ron", self.hash))
    }

    /// Writes a copy to play from, so that an edit during a run changes nothing.
    pub fn save_in(&self, folder: &Path) -> Result<PathBuf> {
        if let Some(program) = &self.program {
            program.save_as(&folder.join(&self.hash))?;
        }
        let (copy, team) = (self.copy_in(folder), self.team.as_ref().map(|it| it.save_in(folder)));
        write_whole(&copy, team.transpose()?.as_ref().unwrap_or(&self.text).as_bytes())
            .map(|()| copy)
    }

    /// Gives a team the hashes that follow from those of its members. A single bot stays as it is.
    pub(super) fn hash_members(&mut self) {
        let Some(Team { file, bots, places }) = &self.team else { return };
        let parts = file.members.iter().zip(places).map(|(member, &at)| (member, &bots[at]));
        let all: Vec<_> = parts.clone().map(|(it, bot)| (&it.name, &it.role, &bot.hash)).collect();
        let work: Vec<_> = parts.map(|(it, bot)| (&it.role, bot.behaviour_hash)).collect();
        self.hash = hex(&hash_of(&encode(&(file.talks, all)))[..16]);
        self.behaviour_hash = hash_of(&encode(&(file.talks, work)));
    }

    /// The different members of a team, or else the entry itself.
    pub fn bots(&self) -> &[Entry] {
        self.team.as_ref().map_or(std::slice::from_ref(self), |team| &team.bots)
    }

    /// The place among [`Entry::bots`] of the nth player of its side, and that player's member.
    pub fn player(&self, number: usize) -> (usize, Option<&Member>) {
        self.team.as_ref().map_or((0, None), |team| {
            let member = number % team.places.len();
            (team.places[member], Some(&team.file.members[member]))
        })
    }

    /// What the reports call a state of the bot at `place` among [`Entry::bots`].
    pub fn state_label(&self, place: usize, state: &str) -> String {
        let Some(team) = &self.team else { return state.to_owned() };
        let member = team.places.iter().position(|&it| it == place).unwrap_or_default();
        format!("{}: {state}", team.file.members[member].bot)
    }

    /// The label of each state of each of its bots, in file order.
    pub fn state_labels(&self) -> impl Iterator<Item = String> {
        self.bots().iter().enumerate().flat_map(move |(place, bot)| {
            bot.chart.state_names().map(move |state| self.state_label(place, state))
        })
    }
}

impl Team {
    /// Saves the members in `folder`, and gives the text of a team's file there that names them.
    pub(super) fn save_in(&self, folder: &Path) -> Result<String> {
        let copies = self.bots.iter().map(|bot| bot.save_in(folder)).collect::<Result<Vec<_>>>()?;
        Ok(self.file.text_in(folder, self.places.iter().map(|&place| &*copies[place])))
    }
}
