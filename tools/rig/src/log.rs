//! What servers log, kept apart for each thread so that tests can run side by side.

use std::cell::RefCell;
use std::io::Write;
use std::sync::Once;

thread_local! {
    static ENTRIES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// The subscriber writes each entry with one call, on the thread that logged it.
struct ThreadLog;

impl Write for ThreadLog {
    fn write(&mut self, entry: &[u8]) -> std::io::Result<usize> {
        let text = String::from_utf8_lossy(entry.strip_suffix(b"\n").unwrap_or(entry));
        ENTRIES.with_borrow_mut(|entries| entries.push(text.into_owned()));
        Ok(entry.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Starts an empty log for this thread. A new [`Rig`](crate::rig::Rig) does so by itself.
pub fn start() {
    static SUBSCRIBER: Once = Once::new();
    SUBSCRIBER.call_once(|| {
        let bare = tracing_subscriber::fmt().without_time().with_level(false).with_target(false);
        let subscriber = bare.with_ansi(false).with_writer(|| ThreadLog).finish();
        tracing::subscriber::set_global_default(subscriber).unwrap();
    });
    take();
}

/// The entries that this thread has logged since the last call, without their times and levels.
pub fn take() -> Vec<String> {
    ENTRIES.take()
}
