//! The ioquake3 server with OpenArena's bots, through the script that fetches and runs it.

use crate::figures::{number, parse};
use ringer_game::{Context, Result};
use ringer_harness::output_of;
use std::process::Command;

const SCRIPT: &str = "tools/bench/openarena";

pub struct Baseline {
    pub cpu_ms: f64,
    pub peak_mb: f64,
    pub kills_per_minute: f64,
}

impl Baseline {
    /// Runs it flat out for a few seconds, which are some minutes of play.
    pub fn measure(bots: u32) -> Result<Self> {
        let mut command = Command::new("bash");
        command.args([SCRIPT, &bots.to_string(), "60", "5"]);
        let output = output_of(command.env("PEER_FAST", "1").env("PEER_WARMUP", "2"));
        let report = parse(&output.context(|| {
            format!(
                "there is no baseline. {SCRIPT} downloads Debian's OpenArena with apt-get, after an \
                 `apt-get update`, and needs python3, iproute2 and leave to make a network namespace"
            )
        })?)?;
        Ok(Self {
            // Its ticks are whole milliseconds, so it runs 62.5 of them a second.
            cpu_ms: number(&report, "/cpu_ms_per_sim_second")?
                * number(&report, "/tick_ms")?
                * 0.06,
            peak_mb: number(&report, "/peak_rss_mb")?,
            kills_per_minute: number(&report, "/kills_per_minute")?,
        })
    }
}
