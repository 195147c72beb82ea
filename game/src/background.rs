//! Slow work on other threads, so that frames and a connection go on meanwhile.

use crate::{Error, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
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

/// Runs `work`, whose parallel iterators then use every core.
pub fn on_all_cores<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    // A forked process, as Python makes them, inherits a pool but none of its threads.
    static BY_PROCESS: Mutex<BTreeMap<u32, Option<Arc<ThreadPool>>>> = Mutex::new(BTreeMap::new());
    let start = || ThreadPoolBuilder::new().build().ok().map(Arc::new);
    let mut pools = BY_PROCESS.lock().unwrap_or_else(PoisonError::into_inner);
    let pool = pools.entry(std::process::id()).or_insert_with(start).clone();
    drop(pools);
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
