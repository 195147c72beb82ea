//! Reading a behaviour whole: with the files that it includes, and with the values that the user
//! has set. What a match loads, hashes and records is then one text.

use super::{Content, is_script, read_at_most, read_behaviour};
use crate::{Context, Error, Result};
use ringer_bots::Override;
use ringer_rules::files::{MAX_FILE_BYTES, Source};
use std::path::Path;

/// `source`, which is the text of `file`, together with the files that it includes.
pub fn with_included_files(source: Source, file: &Path) -> Result<Source> {
    source.with_included(|path| read_included(file, path)).map_err(Error::new)
}

/// Reads the file at `path` from the folder of `file`, unless a link leads out of that folder.
pub fn read_included(file: &Path, path: &str) -> Result<Vec<u8>, String> {
    let folder = file.with_file_name(".").canonicalize().map_err(|error| error.to_string())?;
    let real = folder.join(path).canonicalize().ok().filter(|real| real.is_file());
    let real = real.ok_or("there is no such file")?;
    if !real.starts_with(&folder) {
        return Err("it is a link to a file outside the bot's folder".to_owned());
    }
    // The cause goes into the text that is hashed, so it must not hold this machine's paths.
    let own_name = format!("{}: ", real.display());
    read_at_most(&real, MAX_FILE_BYTES as u64).map_err(|it| it.to_string().replace(&own_name, ""))
}

impl Content {
    /// Gives `overrides` to the behaviours at the content paths `bots`. A behaviour that gets a value
    /// also gets a path of its own, since another bot may play the same file without it.
    pub fn set_parameters(&mut self, bots: &mut [String], overrides: &[Override]) -> Result<()> {
        if overrides.is_empty() {
            return Ok(());
        } else if bots.is_empty() {
            return Err(Error::new(format!("cannot set {}: no bot is given", overrides[0])));
        }
        let mut read = Vec::new();
        for path in &*bots {
            let file = self.file(path).unwrap_or_default();
            let source = self.behaviour_as_saved(&file)?;
            let behaviour = self.registry.vocabulary().read(&source).map_err(Error::new)?;
            read.push((file, behaviour));
        }
        let named: Vec<_> = read.iter().map(|(file, it)| (file.as_path(), it)).collect();
        let assigned = Override::assign(overrides, &named).map_err(Error::new)?;
        for ((path, (file, _)), values) in bots.iter_mut().zip(read).zip(assigned) {
            if !values.is_empty() {
                *path = format!("data/given/{}.ron", self.overlay.len());
                self.overlay.insert(path.clone(), file);
                self.parameters.insert(path.clone(), values);
            }
        }
        Ok(())
    }

    /// `source` with the values that have been set for the behaviour at a content path.
    pub fn with_parameters(&self, path: &str, source: Source) -> Result<Source> {
        let Some(values) = self.parameters.get(path) else { return Ok(source) };
        self.registry.vocabulary().with_values(&source, values).map_err(Error::new)
    }

    /// A real behaviour file, or what stands in for it, with the files that it includes.
    pub fn behaviour_as_saved(&self, file: &Path) -> Result<Source> {
        if is_script(file) {
            return read_behaviour(file);
        }
        let name = file.display().to_string();
        let bytes = self.read_file(file).context(|| name.clone())?;
        with_included_files(Source::new(&name, &bytes).map_err(Error::new)?, file)
    }

    /// What a match reads for the behaviour at `path`, whose real `file` holds `bytes`.
    pub(super) fn whole_behaviour(
        &self,
        path: &str,
        file: &Path,
        bytes: Vec<u8>,
    ) -> Result<Vec<u8>> {
        // The loader reports a file that is no text.
        let Ok(source) = Source::new(&file.display().to_string(), &bytes) else { return Ok(bytes) };
        let saved = source.text().to_owned();
        let whole = self.with_parameters(path, with_included_files(source, file)?)?;
        Ok(if whole.text() == saved { bytes } else { whole.text().into() })
    }
}
