//! Ending cleanly when asked to.

use ringer_game::{Context, Result};

/// Calls `stop` on Ctrl+C or SIGTERM. Use it before starting any thread, since each thread inherits
/// the signals that are blocked.
pub fn on_stop(stop: impl Fn() + Clone + Send + 'static) -> Result<()> {
    let failure = || "cannot watch for signals".to_owned();
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, Signal};
        // SIGHUP is left alone, so that `nohup` works. With SIGTTIN blocked, reading the console in
        // the background fails and does not stop the server.
        (Signal::SIGTERM | Signal::SIGTTIN).thread_block().context(failure)?;
        let stop = stop.clone();
        std::thread::spawn(move || SigSet::from(Signal::SIGTERM).wait().map(|_| stop()));
    }
    ctrlc::set_handler(stop).context(failure)
}
