//! A class's tournament, beside the same one in the first release.

use crate::figures::{judge, show};
use crate::kernel::read;
use crate::site::Site;
use ringer_game::{Context, Result};
use ringer_harness::output_of;
use std::process::Command;
use std::time::Instant;

const BOTS: [&str; 7] =
    ["rookie", "starter", "sentry", "regular", "marksman", "brawler", "veteran"];
/// Their 435 pairs play both sides of five seeds for a minute, which is 72 hours.
const CLASS: usize = 30;

pub fn beside_the_release(site: &Site) -> Result<()> {
    // `cargo xtask bench` has built it there.
    let (release, class) = (site.beside("../first-release"), site.scratch.join("class"));
    let unwritable = || format!("cannot write to {}", class.display());
    std::fs::create_dir_all(&class).context(unwritable)?;
    for (number, bot) in BOTS.iter().cycle().take(CLASS).enumerate() {
        // Each has another reaction time, since equal bots would share their matches.
        let chart = read(release.join(format!("source/data/bots/{bot}.ron")))?;
        let (before, after) = chart.split_once("reaction_s:").unwrap_or_default();
        let after = &after[after.find([',', ')']).unwrap_or_default()..];
        let chart = format!("{before}reaction_s: {:.2}{after}", 0.25 + 0.01 * number as f32);
        std::fs::write(class.join(format!("{bot}{number}.ron")), chart).context(unwritable)?;
    }
    let mut old = Command::new(release.join("target/release/ringer"));
    old.args("tournament class --seconds 60 --out old --state-dir old-state --data".split(' '));
    old.arg(release.join("source/data")).current_dir(&site.scratch);
    let new = site.ringer("tournament class --seconds 60 --traits own --out new");
    let mut seconds = Vec::new();
    for (title, mut command) in [("the first release", old), ("this one", new)] {
        let start = Instant::now();
        output_of(&mut command)?;
        seconds.push(start.elapsed().as_secs_f64());
        show(title, format!("{:.0} s", start.elapsed().as_secs_f64()));
    }
    let ratio = seconds[1] / seconds[0];
    judge("ratio", format!("{ratio:.2}"), "at most 0.5", ratio <= 0.5);
    Ok(())
}
