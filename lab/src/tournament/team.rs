//! Reads an entry that is a team: its file, and an entry for each different member.

use super::entry::{Entry, Team};
use super::files::{Files, TypedFile};
use super::parts::beside;
use ringer_bots::Chart;
use ringer_bots::language::Traits;
use ringer_game::content::{Content, is_script};
use ringer_game::team_file::{Member, TeamFile};
use ringer_game::{Error, Result};
use ringer_rules::files::Source;
use std::path::{Path, PathBuf};

/// A team's file that has been read, and where its members are.
pub(super) struct Roll {
    pub file: TeamFile,
    source: Source,
    /// Each member's path, and whether that is the name of a shipped bot.
    pub paths: Vec<(PathBuf, bool)>,
}

impl Roll {
    /// Reads the team at `path`; none if that is a single bot.
    pub fn read(content: &Content, path: &Path, files: &Files) -> Result<Option<Self>> {
        let Some(source) = source_of_team(path, files) else { return Ok(None) };
        let file = TeamFile::parse(&source).map_err(Error::new)?;
        let home = match files {
            Files::Typed { .. } => {
                let TypedFile { real, is_shipped, .. } = TypedFile::read(content, path)?;
                real.filter(|_| is_shipped)
            }
            Files::Owned(_) => None,
        };
        let path_of = |(place, member): (usize, &Member)| {
            let own = beside(home.as_deref().unwrap_or(path), &member.bot);
            let cause = match member.shipped(content) {
                _ if source_of_team(&own, files).is_some() => Member::IS_A_TEAM.to_owned(),
                _ if files.has(&own) => return Ok((own, false)),
                Some(name) if TeamFile::find(content, &name).is_none() => return Ok((name, true)),
                Some(_) => Member::IS_A_TEAM.to_owned(),
                None => member.is_missing(),
            };
            Err(Error::new(TeamFile::error_at_member(&source, place, cause)))
        };
        let paths = file.members.iter().enumerate().map(path_of).collect::<Result<_>>()?;
        Ok(Some(Self { file, source, paths }))
    }
}

fn source_of_team(path: &Path, files: &Files) -> Option<Source> {
    let bytes = files.read(path).ok().filter(|_| !is_script(path))?;
    Source::new(&path.display().to_string(), &bytes).ok().filter(TeamFile::is_meant)
}

impl Entry {
    /// Reads the bot or the team at `path`. Whatever else it uses comes from `files`.
    pub fn read(
        content: &Content,
        path: &Path,
        files: &Files,
        skill: Option<Traits>,
    ) -> Result<Self> {
        match Roll::read(content, path, files)? {
            Some(roll) => Self::of_team(content, path, roll, files, skill),
            None => Self::read_bot(content, path, files, skill),
        }
    }

    /// Every member plays with `skill`, a shipped one too, or a team could win by borrowing traits.
    fn of_team(
        content: &Content,
        path: &Path,
        Roll { file, source, paths }: Roll,
        files: &Files,
        skill: Option<Traits>,
    ) -> Result<Self> {
        let shipped = Files::Typed { content, skips: &|_| false };
        let (mut bots, mut places) = (Vec::<Entry>::new(), Vec::new());
        for (member, (own, is_shipped)) in paths.iter().enumerate() {
            let known = paths[..member].iter().position(|(earlier, _)| earlier == own);
            places.push(known.map_or(bots.len(), |earlier| places[earlier]));
            if known.is_none() {
                bots.push(Self::read_bot(
                    content,
                    own,
                    if *is_shipped { &shipped } else { files },
                    skill,
                )?);
            }
        }
        let first = Source::new(&bots[0].file, bots[0].text.as_bytes()).map_err(Error::new)?;
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut entry = Self {
            label: Some(file.name.trim()).filter(|it| !it.is_empty()).unwrap_or(&stem).to_owned(),
            student: None,
            file: path.display().to_string(),
            loose_in: None,
            text: source.text().to_owned(),
            written: source,
            hash: String::new(),
            behaviour_hash: Default::default(),
            chart: Chart::load(&first, content.registry().vocabulary()).map_err(Error::new)?,
            program: None,
            team: Some(Team { file, bots, places }),
        };
        entry.hash_members();
        Ok(entry)
    }
}
