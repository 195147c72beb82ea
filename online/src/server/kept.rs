//! A running server's copy of a file in the state folder, such as its bans.

use super::stamp::{Stamp, stamp_of};
use ringer_game::state_dir::Stored;
use ringer_game::{Context, Result, StateDir};

type Change<T> = Box<dyn Fn(&mut T)>;

/// It follows what others write to the file, and holds its own changes until they can be written.
pub(super) struct Kept<T> {
    state: StateDir,
    /// The file as it was last read, with the unsaved changes.
    value: T,
    /// These are made again on the file as it then is, since other servers may share it.
    unsaved: Vec<Change<T>>,
    read: Stamp,
}

impl<T: Stored + Clone> Kept<T> {
    pub fn open(state: &StateDir, log: &mut Vec<String>) -> Self {
        let read = stamp_of(&state.join(T::FILE));
        let value = state.read_or_start_over(log);
        Self { state: state.clone(), value, unsaved: Vec::new(), read }
    }

    pub fn get(&self) -> &T {
        &self.value
    }

    /// The change holds even if this fails, and [`Kept::refresh`] tries to write it again.
    pub fn change(
        &mut self,
        log: &mut Vec<String>,
        change: impl Fn(&mut T) + 'static,
    ) -> Result<()> {
        change(&mut self.value);
        self.unsaved.push(Box::new(change));
        self.save(log).context(|| "the change holds, and will be written when it can be".to_owned())
    }

    /// Writes the changes that wait, and takes in any that others have made. A file that no longer
    /// reads is an error once, and changes nothing.
    pub fn refresh(&mut self, log: &mut Vec<String>) -> Result<()> {
        // The failure was logged when the change was made.
        if !self.unsaved.is_empty() && self.save(log).is_ok() {
            log.push(format!("{} is now up to date", T::FILE));
        }
        let stamp = stamp_of(&self.state.join(T::FILE));
        if std::mem::replace(&mut self.read, stamp) != stamp {
            let still_holds = || format!("the last good {} still holds", T::FILE);
            self.value = self.state.read().context(still_holds)?;
            for change in &self.unsaved {
                change(&mut self.value);
            }
        }
        Ok(())
    }

    /// Makes the last try to write the changes that wait.
    pub fn close(&mut self, log: &mut Vec<String>) -> Result<()> {
        match self.unsaved.len() {
            0 => Ok(()),
            count => self.save(log).context(|| format!("unsaved changes are lost ({count})")),
        }
    }

    fn save(&mut self, log: &mut Vec<String>) -> Result<()> {
        // A damaged file is set aside, and what it held before the damage must not go with it.
        let is_damaged = self.state.read::<T>().is_err();
        self.value = self.state.update(log, |stored: &mut T| {
            self.unsaved.iter().for_each(|change| change(stored));
            if is_damaged {
                stored.recover(&self.value);
            }
        })?;
        self.unsaved.clear();
        Ok(())
    }
}
