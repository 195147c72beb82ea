//! Slow work on a thread of its own, so that frames and a connection go on meanwhile.

use crate::{Error, Result};
use std::thread::JoinHandle;

/// A thread's work, or none when nothing is under way.
pub type Background<T> = Option<JoinHandle<Result<T>>>;

/// Takes the result of `work` if it has finished.
pub fn collect<T>(work: &mut Background<T>) -> Result<Option<T>> {
    let finished = work.take_if(|thread| thread.is_finished());
    finished
        .map(|thread| thread.join().unwrap_or_else(|_| Err(Error::new("loading failed"))))
        .transpose()
}
