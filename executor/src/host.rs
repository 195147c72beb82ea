//! `ringer host`, and `ringer` alone.

use crate::options::{LinkFaults, Match};
use crate::program::Program;
use crate::server::Hosting;
use ringer_game::objects::Registry;
use ringer_game::{Error, Result};
use ringer_online::server::ServerConfig;
use ringer_rules::PlayerName;
use ringer_view::{Launch, Start};

#[derive(clap::Args)]
#[command(after_help = "\
The game is private to this machine unless --open, --bind, --port, --password or --min-players above
1 is given, or the config file has one of the last four. Others can also be let in later, under Esc.

Examples:
  ringer host --bots 5
  ringer host --open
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
    /// Let people join from other machines
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    hosting: Hosting,
    #[command(flatten)]
    faults: LinkFaults,
}

pub fn checked_name(typed: Option<String>) -> Result<Option<PlayerName>> {
    typed.as_deref().map(PlayerName::new).transpose().map_err(Error::new)
}

/// A game is open only if something shows that its host expects guests.
fn config(game: Match, hosting: Hosting, open: bool, registry: &Registry) -> Result<ServerConfig> {
    let mut config = hosting.config(game, registry)?;
    config.open |= open || !config.password.is_empty() || config.min_players > 1;
    Ok(config)
}

pub fn run(
    program: &Program,
    Arguments { game, name, spectate, open, hosting, faults }: Arguments,
) -> Result<()> {
    let mut launch = Launch::new(Start::Host(config(game, hosting, open, &program.registry)?));
    (launch.name, launch.conditions) = (checked_name(name)?, faults.conditions());
    launch.host_spectates = spectate;
    program.open_window(launch)
}

pub fn menu(program: &Program) -> Result<()> {
    program.open_window(Launch::new(Start::Menu))
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Parser;

    #[derive(Parser)]
    struct Host {
        #[command(flatten)]
        arguments: Arguments,
    }

    fn address_for(options: &[&str]) -> String {
        let Arguments { game, hosting, open, .. } =
            Host::parse_from([&["host"], options].concat()).arguments;
        config(game, hosting, open, &Registry::standard()).unwrap().address().to_string()
    }

    #[test]
    fn a_host_listens_on_loopback_unless_an_option_expects_guests() {
        for (options, address) in [
            (&[][..], "127.0.0.1:7770"),
            (&["--bots", "5", "--max-players", "8", "--spectate"], "127.0.0.1:7770"),
            (&["--min-players", "1"], "127.0.0.1:7770"),
            (&["--password", ""], "127.0.0.1:7770"),
            (&["--bind", "127.0.0.1", "--port", "0"], "127.0.0.1:0"),
            (&["--open"], "0.0.0.0:7770"),
            (&["--bind", "192.0.2.1"], "192.0.2.1:7770"),
            (&["--port", "7770"], "0.0.0.0:7770"),
            (&["--password", "secret"], "0.0.0.0:7770"),
            (&["--min-players", "2"], "0.0.0.0:7770"),
        ] {
            assert_eq!(address_for(options), address, "{options:?}");
        }
    }

    #[test]
    fn the_same_fields_of_a_config_file_open_a_game() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("server.ron");
        for (fields, address) in [
            ("name: \"port\", bots: 3 /* port: 7771 */", "127.0.0.1:7770"),
            ("bind: \"::\"", "[::]:7770"),
            ("port: 7770", "0.0.0.0:7770"),
            ("password: \"secret\"", "0.0.0.0:7770"),
            ("min_players: 2", "0.0.0.0:7770"),
        ] {
            std::fs::write(&file, format!("Server({fields})")).unwrap();
            assert_eq!(address_for(&["--config", file.to_str().unwrap()]), address, "{fields}");
        }
    }
}
