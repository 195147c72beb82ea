//! A running server's copy of a file in the state folder, such as its bans.

use super::log;
use super::stamp::{Stamp, stamp_of};
use ringer_game::state_dir::Stored;
use ringer_game::{Context, Error, Result, StateDir};

type Change<T> = Box<dyn Fn(&mut T)>;

/// Follows what others write to the file, and holds its own changes until they can be written.
pub(super) struct StoredFile<T> {
    state: StateDir,
    /// The file as it was last read, with the unsaved changes.
    value: T,
    /// These are applied again to the file as it then is, since other servers may share it.
    unsaved: Vec<Change<T>>,
    last_read: Stamp,
    /// What was done about damage to the file. Opening it logs nothing, so that a program's
    /// `listening on` is its first line.
    repairs: Vec<String>,
}

impl<T: Stored + Clone> StoredFile<T> {
    pub fn open(state: &StateDir) -> Self {
        let last_read = stamp_of(&state.join(T::FILE));
        let mut repairs = Vec::new();
        let value = state.read_or_start_over(&mut repairs);
        Self { state: state.clone(), value, unsaved: Vec::new(), last_read, repairs }
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    /// The change holds even if this fails, and [`StoredFile::refresh`] tries to write it again.
    pub fn change(&mut self, change: impl Fn(&mut T) + 'static) -> Result<()> {
        change(&mut self.value);
        self.unsaved.push(Box::new(change));
        self.save().context(|| "the change holds, and will be written when it can be".to_owned())
    }

    /// Writes the changes that wait, and takes in any that others have made. A file that no longer
    /// reads is an error once, and changes nothing.
    pub fn refresh(&mut self) -> Result<()> {
        self.log_repairs();
        // A failure to save was logged when the change was made.
        if !self.unsaved.is_empty() && self.save().is_ok() {
            log::info(&format!("{} is now up to date", T::FILE));
        }
        let stamp = stamp_of(&self.state.join(T::FILE));
        if std::mem::replace(&mut self.last_read, stamp) != stamp {
            let still_holds = || format!("the last good {} still holds", T::FILE);
            self.value = self.state.read().context(still_holds)?;
            for change in &self.unsaved {
                change(&mut self.value);
            }
        }
        Ok(())
    }

    /// Makes the last try to write the changes that wait.
    pub fn close(&mut self) -> Result<()> {
        self.log_repairs();
        match self.unsaved.len() {
            0 => Ok(()),
            count => self.save().context(|| format!("unsaved changes are lost ({count})")),
        }
    }

    fn save(&mut self) -> Result<()> {
        // A damaged file is set aside, and what it held before the damage must not go with it.
        let is_damaged = self.state.read::<T>().is_err();
        let saved = self.state.update(&mut self.repairs, |stored: &mut T| {
            self.unsaved.iter().for_each(|change| change(stored));
            if is_damaged {
                stored.recover(&self.value);
            }
        });
        self.log_repairs();
        self.value = saved?;
        self.unsaved.clear();
        Ok(())
    }

    fn log_repairs(&mut self) {
        for repair in self.repairs.drain(..) {
            log::error(&Error::new(repair));
        }
    }
}
