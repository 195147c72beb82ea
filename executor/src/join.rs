//! `ringer join`

use crate::host::checked_name;
use crate::options::{LinkFaults, seconds};
use crate::output::{ReportFile, print_json};
use crate::program::Program;
use ringer_game::Result;
use ringer_online::client::{Approach, Client, HeadlessClient, check_address};
use ringer_view::{Launch, Start};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ringer join 192.168.1.20 --name Ada
  ringer join localhost:7770 --headless --seconds 20 --lag 200 --loss 10")]
pub struct Arguments {
    /// An invitation, or the server's address; the port is 7770 unless given
    #[arg(value_name = "INVITATION or HOST[:PORT]")]
    address: String,
    /// Your name [default: the one used last]
    #[arg(long)]
    name: Option<String>,
    /// The server's password
    #[arg(long, value_name = "P", default_value = "", hide_default_value = true)]
    password: String,
    /// Join even if the server's key has changed, and remember the new one
    #[arg(long)]
    new_key: bool,
    /// Watch without playing
    #[arg(long)]
    spectate: bool,
    /// Play on an autopilot, with no window
    #[arg(long)]
    pub headless: bool,
    /// Leave after this many seconds of play
    #[arg(long, value_name = "S", value_parser = seconds, requires = "headless")]
    seconds: Option<Duration>,
    /// On leaving, write what the client saw to this file as JSON [default: standard output]
    #[arg(long, value_name = "FILE", requires = "headless")]
    report: Option<PathBuf>,
    #[command(flatten)]
    faults: LinkFaults,
}

pub fn run(program: &Program, arguments: Arguments) -> Result<()> {
    let Arguments { address, name, password, new_key, spectate, headless, seconds, report, faults } =
        arguments;
    let name = checked_name(name)?;
    check_address(&address)?;
    if !headless {
        let mut launch = Launch::new(Start::Join { address, password, spectate });
        (launch.name, launch.conditions) = (name, faults.conditions());
        launch.trusts_new_key = new_key;
        return program.open_window(launch);
    }

    let (content, state) = (program.content()?, program.state()?);
    ringer_game::never_draw();
    static STOP: AtomicBool = AtomicBool::new(false);
    crate::signals::on_stop(|| STOP.store(true, Ordering::Relaxed))?;
    let file = ReportFile::claim(report, &[])?;
    let mut profile = ringer_view::remembered_profile(&state);
    (profile.name, profile.password, profile.spectate) =
        (name.unwrap_or(profile.name), password, spectate);
    profile.trusts_new_key = new_key;
    let approach = Approach::dial(&address, faults.conditions())?;
    let client = Client::join(&content, &state, approach, &profile, Instant::now())?;
    let (report, error) =
        HeadlessClient::new(client)?
            .run(seconds, std::process::id().into(), || STOP.load(Ordering::Relaxed));
    report.map_or(Ok(()), |report| {
        if file.is_wanted() { file.write(&report) } else { print_json(&report) }
    })?;
    error.map_or(Ok(()), Err)
}
