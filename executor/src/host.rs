//! `ringer host`, and `ringer` alone.

use crate::options::{Folders, LinkFaults, Match};
use crate::server::Hosting;
use ringer_game::window::{self, Launch, Start};
use ringer_game::{Error, Result};
use ringer_rules::PlayerName;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ringer host --bots 5
  ringer host --mode ctf --bots 7 --password secret
  ringer host --spectate --bot mine.ron --bot veteran")]
pub struct Arguments {
    #[command(flatten)]
    game: Match,
    /// Your name [default: the one used last]
    #[arg(long)]
    name: Option<String>,
    /// Watch without playing
    #[arg(long)]
    spectate: bool,
    #[command(flatten)]
    hosting: Hosting,
    #[command(flatten)]
    faults: LinkFaults,
}

pub fn checked_name(typed: Option<String>) -> Result<Option<PlayerName>> {
    typed.as_deref().map(PlayerName::new).transpose().map_err(Error::new)
}

pub fn run(
    folders: &Folders,
    Arguments { game, name, spectate, hosting, faults }: Arguments,
) -> Result<()> {
    let mut launch = Launch::new(Start::Host(hosting.config(game)?));
    (launch.name, launch.conditions) = (checked_name(name)?, faults.conditions());
    launch.host_spectates = spectate;
    window::run(folders.content()?, folders.state()?, launch)
}

pub fn menu(folders: &Folders) -> Result<()> {
    window::run(folders.content()?, folders.state()?, Launch::new(Start::Menu))
}
