//! A file that names the members of a team and their roles.

use crate::content::{Content, Kind, read_at_most};
use crate::{Error, Result};
use ringer_bots::MAX_TEAM_NAME_BYTES;
use ringer_rules::files::{FileError, MAX_FILE_BYTES, Source, normal_name};
use ringer_rules::{MAX_PLAYERS, Team};
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

const FORMAT_VERSION: u32 = 1;
/// The most members in a team, so that two teams fit in a match.
pub const MAX_MEMBERS: usize = MAX_PLAYERS / 2;

/// What a team's file says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Team", default, deny_unknown_fields)]
pub struct TeamFile {
    /// The version of the file format.
    pub version: u32,
    /// The team's name in a tournament.
    pub name: String,
    /// The author's remark.
    pub note: String,
    /// If false, the members neither hear each other nor share a blackboard.
    pub talks: bool,
    /// There is at least one.
    pub members: Vec<Member>,
}

impl Default for TeamFile {
    fn default() -> Self {
        let (name, note, members) = Default::default();
        Self { version: FORMAT_VERSION, name, note, talks: true, members }
    }
}

/// One player of a team.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    /// A behaviour file or a program, relative to the team's file, or the name of a shipped bot.
    pub bot: String,
    /// The player's name. If it is empty, the behaviour's name is used.
    #[serde(default)]
    pub name: String,
    /// The role that the player starts with.
    #[serde(default)]
    pub role: String,
}

impl TeamFile {
    /// Whether a file is meant as a team and not as a behaviour, even if it has errors.
    pub fn is_meant(source: &Source) -> bool {
        let mut depth = 0_usize;
        source.tokens().any(|span| {
            let token = &source.text()[span];
            match token {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
            [(0, "Team"), (1, "members")].contains(&(depth, token))
        })
    }

    /// The real file and the text of the team that a user typed; none if that is no team.
    pub fn find(content: &Content, typed: &Path) -> Option<(PathBuf, Source)> {
        let mut content = content.clone();
        let found = content.find(Kind::BOT, typed).ok()?;
        let file = content.file(&found.path)?;
        let bytes = if content.has_stand_in(&file) {
            content.read(&found.path).ok()
        } else {
            // A pipe could be read only once, and so is never a team.
            file.is_file().then(|| read_at_most(&file, MAX_FILE_BYTES as u64).ok())?
        };
        let source = Source::new(&file.display().to_string(), &bytes?).ok()?;
        Self::is_meant(&source).then_some((file, source))
    }

    /// Reads and checks a team's file. It does not look at the members' files.
    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let mut team: Self = source.parse(FORMAT_VERSION)?;
        source.check_backslashes(&["bot"])?;
        let count = team.members.len();
        if !(1..=MAX_MEMBERS).contains(&count) {
            let cause = format!("a team has from 1 to {MAX_MEMBERS} members, and this has {count}");
            return Err(source.error_at(source.find_field("members"), cause));
        }
        for (place, member) in team.members.iter_mut().enumerate() {
            member.bot = member.bot.trim().replace('\\', "/");
            member.role = normal_name(&member.role);
            if let Some(cause) = member.fault() {
                return Err(Self::error_at_member(source, place, cause));
            }
        }
        Ok(team)
    }

    /// The text of this team as a file in `folder`, whose members are the files `bots` inside that.
    pub fn text_in<'a>(&self, folder: &Path, bots: impl IntoIterator<Item = &'a Path>) -> String {
        let mut copy = self.clone();
        for (member, bot) in copy.members.iter_mut().zip(bots) {
            member.bot =
                bot.strip_prefix(folder).unwrap_or(bot).to_string_lossy().replace('\\', "/");
        }
        ron::to_string(&copy).unwrap_or_default()
    }

    /// An error that quotes the line of the member at `place`.
    pub fn error_at_member(source: &Source, place: usize, cause: impl Display) -> FileError {
        let is_bot = |span: &Range<usize>| &source.text()[span.clone()] == "bot";
        source.error_at(source.tokens().filter(is_bot).nth(place), cause)
    }

    /// What to give [`Content::find`] for each member of the team in `file`.
    pub fn member_paths(
        &self,
        content: &Content,
        file: &Path,
        source: &Source,
    ) -> Result<Vec<PathBuf>> {
        let path_of = |(place, member): (usize, &Member)| {
            let beside = file.with_file_name("").join(&member.bot);
            let is_there = beside.is_file() || content.has_stand_in(&beside);
            let path = if is_there { Some(beside) } else { member.shipped(content) };
            let cause = match path {
                Some(path) if Self::find(content, &path).is_none() => return Ok(path),
                Some(_) => Member::IS_A_TEAM.to_owned(),
                None => member.is_missing(),
            };
            Err(Error::new(Self::error_at_member(source, place, cause)))
        };
        self.members.iter().enumerate().map(path_of).collect()
    }
}

impl Member {
    /// Why a member that is itself a team is refused.
    pub const IS_A_TEAM: &str = "a member is one bot, and this is a team";

    fn fault(&self) -> Option<String> {
        let leaves_folder = self.bot.starts_with('/')
            || self.bot.contains(':')
            || self.bot.split('/').any(|part| part == "..");
        if leaves_folder {
            Some("a member's file must be in the team's folder, or in a folder inside it".into())
        } else if self.role.len() > MAX_TEAM_NAME_BYTES {
            let bytes = self.role.len();
            Some(format!("the role has {bytes} bytes, and the most is {MAX_TEAM_NAME_BYTES}"))
        } else {
            None
        }
    }

    /// The name of the shipped bot that it stands for, if there is one.
    pub fn shipped(&self, content: &Content) -> Option<PathBuf> {
        let file = content.file(&format!("data/bots/{}.ron", self.bot))?;
        file.is_file().then(|| PathBuf::from(&self.bot))
    }

    /// Why a member whose file cannot be found is refused.
    pub fn is_missing(&self) -> String {
        format!(
            "there is no file {:?} beside the team's, and no shipped bot of that name",
            self.bot
        )
    }
}

/// Splits `blue=mine.ron` into the team and the bot. Any other text is a bot with no team.
pub fn split_side(typed: &Path) -> (Option<Team>, &Path) {
    let split = typed.to_str().and_then(|text| text.split_once('=')).and_then(|(side, bot)| {
        let team = Team::BOTH.into_iter().find(|team| team.name().eq_ignore_ascii_case(side))?;
        Some((Some(team), Path::new(bot)))
    });
    split.filter(|_| !typed.is_file()).unwrap_or((None, typed))
}

/// The reverse of [`split_side`].
pub fn on_side(side: Option<Team>, bot: &Path) -> PathBuf {
    let side = side.map(|team| team.name().to_lowercase() + "=");
    let mut typed = std::ffi::OsString::from(side.unwrap_or_default());
    typed.push(bot);
    typed.into()
}
