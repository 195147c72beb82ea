//! Checks a team's file together with the charts of its members.

use crate::content::{BehaviourAsset, Content, Kind, read_behaviour};
use crate::team_file::TeamFile;
use crate::tuning::Tunable;
use crate::{Error, Result};
use ringer_bots::{Chart, team_warnings};
use ringer_rules::files::Source;
use std::path::Path;

impl TeamFile {
    /// Checks a team and its members, and gives the warnings. It runs no program.
    pub fn check(content: &Content, file: &Path, source: &Source) -> Result<Vec<String>> {
        let team = Self::parse(source).map_err(Error::new)?;
        let paths = team.member_paths(content, file, source)?;
        let (mut content, mut warnings, mut charts) = (content.clone(), Vec::new(), Vec::new());
        for (place, path) in paths.iter().enumerate() {
            let found = content.find(Kind::BOT, path)?;
            let member = read_behaviour(&content.file(&found.path).unwrap_or_default())?;
            if !paths[..place].contains(path) {
                warnings.extend(BehaviourAsset::check(&member, &content)?);
            }
            charts.push(Chart::load(&member, content.registry().vocabulary()).map_err(Error::new)?);
        }
        let members: Vec<_> = charts.iter().zip(team.members.iter().map(|it| &*it.role)).collect();
        for (place, cause) in team_warnings(&members) {
            if !paths[..place].contains(&paths[place]) {
                warnings.push(Self::error_at_member(source, place, format!("warning: {cause}")).0);
            }
        }
        Ok(warnings)
    }
}
