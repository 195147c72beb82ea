//! Drills: small tasks that a bot passes or fails, such as reaching health unseen.
//!
//! A [`Drill`] is a file that sets a match up and gives it goals. A [`Trainee`] plays it on several
//! seeds, and gets a [`Verdict`].

mod file;
mod judge;
mod ledger;
mod names;
mod phrases;
mod stage;
mod start;
mod trainee;
mod verdict;
mod words;

pub use file::MAX_SEEDS;
pub(crate) use stage::{Member, Stage};
pub(crate) use trainee::file_of_bot;
pub use trainee::{Keeping, Trainee};
pub(crate) use verdict::findings;
pub use verdict::{Play, Verdict};

use file::{DrillFile, Extra};
use ringer_game::content::{Content, Kind, read_source};
use ringer_game::simulation::MatchSettings;
use ringer_game::team_file::TeamFile;
use ringer_game::{Context, Error, Result};
use ringer_rules::TICK_SECONDS;
use ringer_rules::files::{FileError, Source};
use std::path::{Path, PathBuf};

const EXTENSION: &str = "drill";

/// A drill whose file has been read and checked.
#[derive(Clone, Debug)]
pub struct Drill {
    name: String,
    source: Source,
    file: DrillFile,
    /// Its behaviours are those of the drill's teammates, and then of its opponents.
    settings: MatchSettings,
}

impl Drill {
    /// Reads the drills that a user typed: files, folders of them, or the names of shipped drills.
    /// With none, it reads every shipped drill.
    pub fn find_all(content: &Content, typed: &[PathBuf]) -> Result<Vec<Self>> {
        let shipped: Vec<_> = content.names(Kind::DRILL).into_iter().map(PathBuf::from).collect();
        let mut drills: Vec<Self> = Vec::new();
        for typed in if typed.is_empty() { &shipped } else { typed } {
            for file in files_of(content, typed)? {
                let drill = Self::read(content, &file)?;
                match drills
                    .iter()
                    .find(|known| known.name.to_lowercase() == drill.name.to_lowercase())
                {
                    None => drills.push(drill),
                    Some(known) if known.source.text() == drill.source.text() => {}
                    Some(_) => {
                        let file = file.display();
                        return Err(Error::new(format!("{file}: another drill has that name")));
                    }
                }
            }
        }
        if drills.is_empty() {
            return Err(Error::new("this game has no drills; name a file or a folder of them"));
        }
        Ok(drills)
    }

    fn read(content: &Content, path: &Path) -> Result<Self> {
        let source = read_source(path)?;
        let file = DrillFile::read(&source).map_err(Error::new)?;
        let settings = settings_of(content, path, &file, &source).map_err(Error::new)?;
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Notepad often adds `.txt` to the name.
        let name = Path::new(name.trim_end_matches(".txt")).file_stem().unwrap_or_default();
        Ok(Self { name: name.to_string_lossy().into_owned(), source, file, settings })
    }

    /// The name of its file, without the ending.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its title, or its name if it has none.
    pub fn title(&self) -> &str {
        if self.file.title.trim().is_empty() { &self.name } else { &self.file.title }
    }

    /// What it asks of a bot, in its author's words.
    pub fn task(&self) -> &str {
        &self.file.task
    }

    /// Its author's advice for one who fails.
    pub fn hint(&self) -> &str {
        &self.file.hint
    }

    /// The number of seeds that it is played on.
    pub fn seeds(&self) -> u32 {
        self.file.seeds
    }

    /// The longest that one play lasts, in seconds of game time.
    pub fn seconds(&self) -> f32 {
        self.file.seconds
    }

    /// The names or paths of the bots that it brings along.
    pub(crate) fn extras(&self) -> &[PathBuf] {
        &self.settings.behaviours
    }

    /// All of its file that decides a verdict, which the texts for the student do not.
    pub(crate) fn rules(&self) -> String {
        let (title, task, hint) = Default::default();
        format!("{:?}", DrillFile { title, task, hint, ..self.file.clone() })
    }
}

/// The real files that `typed` stands for. A shipped drill may be called by its number or by the
/// rest of its name, such as `5` or `heal-unseen` for `05-heal-unseen`.
fn files_of(content: &Content, typed: &Path) -> Result<Vec<PathBuf>> {
    if typed.is_dir() {
        let cannot_read = || format!("cannot read {}", typed.display());
        let mut files = Vec::new();
        for entry in typed.read_dir().context(cannot_read)? {
            let name = entry.context(cannot_read)?.file_name();
            let lower = name.to_string_lossy().to_lowercase();
            let ending = Path::new(lower.trim_end_matches(".txt")).extension();
            if ending == Some(EXTENSION.as_ref()) && !lower.starts_with('.') {
                files.push(typed.join(name));
            }
        }
        files.sort();
        let none = || format!("{}: no file in it ends in .{EXTENSION}", typed.display());
        return if files.is_empty() { Err(Error::new(none())) } else { Ok(files) };
    }
    let text = typed.to_string_lossy();
    let is_meant = |name: &String| {
        name.split_once('-').is_some_and(|(number, rest)| {
            number.parse::<u32>().is_ok_and(|number| text.parse() == Ok(number) || text == rest)
        })
    };
    let full_name =
        content.names(Kind::DRILL).into_iter().find(is_meant).filter(|_| !typed.is_file());
    let mut content = content.clone();
    let found = content.find(Kind::DRILL, full_name.as_ref().map_or(typed, Path::new))?;
    Ok(Vec::from_iter(content.file(&found.path)))
}

/// The match that a drill is played in. Fails if the mode has no room for the drill's players.
fn settings_of(
    content: &Content,
    path: &Path,
    file: &DrillFile,
    source: &Source,
) -> Result<MatchSettings, FileError> {
    let error_at = |field, cause: &str| source.error_at(source.find_field(field), cause);
    let time_limit_s = Some(file.seconds + ledger::SETTLING_TICKS as f32 * TICK_SECONDS);
    let mut settings = MatchSettings { time_limit_s, ..Default::default() };
    if !file.mode.is_empty() {
        let mode = content.registry().mode_named(&file.mode);
        settings.mode = mode.map_err(|cause| error_at("mode", &cause.to_string()))?;
    }
    let (mode, players) = (settings.mode, file.starts().count());
    let fault = if mode.teams().is_empty() && players > 1 + file.opponents.len() {
        Some("has no teams, so a drill in it can have no `teammates` or `partners`".to_owned())
    } else if mode.is_cooperative() && !file.opponents.is_empty() {
        Some("has all players on one side, so a drill in it can have no `opponents`".to_owned())
    } else {
        let seats = mode.seats().filter(|&seats| seats as usize != players);
        seats.map(|seats| format!("is for {seats} players, and the drill has {players}"))
    };
    if let Some(fault) = fault {
        let fields = ["mode", "partners", "teammates"];
        let span = fields.into_iter().find_map(|field| source.find_field(field));
        return Err(source.error_at(span, format!("the mode {} {fault}", mode.name())));
    }

    source.check_backslashes(&["arena", "bot"])?;
    let locate = |kind, name: &str| {
        let beside = path.with_file_name("").join(name.replace('\\', "/"));
        let typed = if beside.is_file() { beside } else { PathBuf::from(name) };
        match content.clone().find(kind, &typed) {
            Ok(_) => Ok(typed),
            Err(cause) => Err(names::error_at_text(source, name, &cause.to_string())),
        }
    };
    let arena = if file.arena.is_empty() { mode.default_arena() } else { &file.arena };
    settings.arena = locate(Kind::ARENA, arena)?;
    for Extra { bot, .. } in file.extras() {
        let typed = locate(Kind::BOT, bot)?;
        if TeamFile::find(content, &typed).is_some() {
            return Err(names::error_at_text(
                source,
                bot,
                "this is a team; list its members instead",
            ));
        }
        settings.behaviours.push(typed);
    }
    Ok(settings)
}
