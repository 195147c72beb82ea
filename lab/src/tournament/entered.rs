//! Bots prepared for one match as a tournament would prepare them.

use super::class::{by_student, submissions};
use super::entry::{Entry, read_chart};
use super::files::{Files, TypedFile};
use super::journal::is_output;
use super::listing::zip_around;
use super::parts::folder_of;
use super::skill::Skill;
use super::team::Roll;
use super::trust::{Runner, Trust};
use ringer_game::bytes::hash_of;
use ringer_game::content::Content;
use ringer_game::programs::Programs;
use ringer_game::state_dir::write_whole;
use ringer_game::team_file::{on_side, split_side};
use ringer_game::{Context, Result, StateDir};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Gives the behaviours `typed` the traits that they would have in a tournament with `skill`.
///
/// It returns a path for each. A behaviour whose traits had to be changed, or that came out of a
/// zip, is written to the cache in the state folder. For a stranger's program, use [`Entered`].
pub fn as_entered(
    content: &Content,
    state: impl Fn() -> Result<StateDir>,
    typed: &[PathBuf],
    skill: &Skill,
) -> Result<Vec<PathBuf>> {
    copies_as_entered(content, state, typed, skill, |_, _| {})
}

/// Like [`as_entered`], and calls `copied` with each behaviour that it writes and with its original.
pub fn copies_as_entered(
    content: &Content,
    state: impl Fn() -> Result<StateDir>,
    typed: &[PathBuf],
    skill: &Skill,
    mut copied: impl FnMut(&Path, &Path),
) -> Result<Vec<PathBuf>> {
    let skill = skill.shared(content.registry().vocabulary())?;
    let files = Files::Typed { content, skips: &is_output };
    // Two bots may have one text and different programs, so the original is part of a copy's name.
    let write = |text: &str, original: &Path| {
        let state = state()?;
        let file = state.cached(&hash_of(format!("{original:?}{text}").as_bytes()));
        state.make_room_in_cache(text.len() as u64);
        write_whole(&file, text.as_bytes()).map(|()| file)
    };
    let mut copy = |bot: &Path| {
        let (source, _) = read_chart(content, bot, &files, skill)?;
        write(source.text(), bot).inspect(|copy| copied(copy, bot))
    };
    let enter = |typed: &PathBuf| {
        let (side, bot) = split_side(typed);
        if !is_zipped(bot) && (skill.is_none() || TypedFile::read(content, bot)?.is_shipped) {
            return Ok(typed.clone());
        }
        let Some(team) = Roll::read(content, bot, &files)? else {
            return Ok(on_side(side, &copy(bot)?));
        };
        let members = team.paths.iter().map(|(it, _)| copy(it)).collect::<Result<Vec<_>>>()?;
        let text = team.file.text_in(folder_of(&members[0]), members.iter().map(PathBuf::as_path));
        Ok(on_side(side, &write(&text, bot)?))
    };
    typed.iter().map(enter).collect()
}

/// Whether a path such as `class.zip/ada/bot.py` leads into a zip.
pub fn is_zipped(path: &Path) -> bool {
    zip_around(split_side(path).1).is_some()
}

/// What [`Entered::new`] is to prepare.
#[derive(Clone, Copy, Debug)]
pub struct Entering<'a> {
    /// Behaviour files, scripts, or the names of shipped bots. A path may lead into a zip.
    pub bots: &'a [PathBuf],
    /// The classes that they come from. A bot in one of these gets only its own student's files.
    pub classes: &'a [PathBuf],
    /// The skill with which they play.
    pub skill: &'a Skill,
    /// How their programs run.
    pub trust: Trust,
    /// The length of the longest match, from which a program's processor time follows.
    pub seconds: f32,
}

/// Copies of some bots and of their programs' files. They last until this is dropped.
pub struct Entered {
    /// The behaviour to play for each bot.
    pub behaviours: Vec<PathBuf>,
    runner: Runner,
    _copies: TempDir,
}

impl Entered {
    /// Fails if a bot cannot play, or if its program is to be confined and cannot be.
    pub fn new(content: &Content, entering: Entering) -> Result<Self> {
        let Entering { bots, classes, skill, trust, seconds } = entering;
        let skill = skill.shared(content.registry().vocabulary())?;
        let copies = tempfile::tempdir().context(|| "cannot make a temporary folder".to_owned())?;
        let private = bots.iter().map(|bot| split_side(bot).1.to_owned()).chain(classes.to_vec());
        let runner = Runner::new(trust, seconds, private.collect());
        let mut students = Vec::new();
        for class in classes {
            students.extend(by_student(submissions(&[class], &is_output)?));
        }
        let enter = |typed: &PathBuf| {
            let (side, typed) = split_side(typed);
            let owner =
                students.iter().find(|(_, theirs)| theirs.iter().any(|it| it.path == *typed));
            let (files, is_shipped) = match owner {
                Some((_, theirs)) => (Files::Owned(theirs.iter().collect()), false),
                None => {
                    let is_shipped = TypedFile::read(content, typed)?.is_shipped;
                    (Files::Typed { content, skips: &is_output }, is_shipped)
                }
            };
            let entry = Entry::read(content, typed, &files, skill.filter(|_| !is_shipped))?;
            if entry.has_program() {
                runner.admit(&entry.file)?;
            }
            entry.save_in(copies.path()).map(|copy| on_side(side, &copy))
        };
        let behaviours = bots.iter().map(enter).collect::<Result<_>>()?;
        Ok(Self { behaviours, runner, _copies: copies })
    }

    /// What runs the bots' programs in one match.
    pub fn programs(&self) -> Programs {
        self.runner.programs()
    }
}
