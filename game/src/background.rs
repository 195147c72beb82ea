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

/// Holds a pool of threads. A forked process, as Python makes them, inherits a pool but none of its
/// threads, and so needs its own.
pub(crate) struct PerProcess<T>(Mutex<BTreeMap<u32, T>>);

impl<T: Clone> PerProcess<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub fn get_or_make(&self, make: impl FnOnce() -> T) -> T {
        let mut pools = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        pools.entry(std::process::id()).or_insert_with(make).clone()
    }
}

/// Runs `work`, whose parallel iterators then use every core.
pub fn on_all_cores<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: PerProcess<Option<Arc<ThreadPool>>> = PerProcess::new();
    match POOL.get_or_make(|| ThreadPoolBuilder::new().build().ok().map(Arc::new)) {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
