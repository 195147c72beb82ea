//! `ringer host`, and `ringer` alone.

use crate::options::{LinkFaults, Match};
use crate::program::Program;
use crate::server::Hosting;
use ringer_game::objects::Registry;
use ringer_game::{Error, Result};
use ringer_rules::{Aim, PlayerName};
use ringer_view::{Launch, Start};

#[derive(clap::Args)]
#[command(after_help = "\
The game is private to this machine unless --open, --bind, --port, --password or --min-players above
1 is given, or the config file has one of the last four. Others can also be let in later, under Esc.

Examples:
  ringer host --bots 5
  ringer host --open
  ringer host --invite
  ringer host --mode teams --bots 7 --password secret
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
    /// Begin on the floor below a place, in metres, and facing as given, in degrees
    #[arg(long, value_name = "X,Y,Z[,YAW,PITCH]", value_parser = viewpoint, allow_hyphen_values = true, conflicts_with = "spectate")]
    start_at: Option<([f32; 3], Aim)>,
    /// For `cargo xtask play`: the bots to add unless an option or the mode says how many
    #[arg(long, hide = true)]
    default_bots: Option<u32>,
    #[command(flatten)]
    hosting: Hosting,
    #[command(flatten)]
    faults: LinkFaults,
}

fn viewpoint(typed: &str) -> Result<([f32; 3], Aim), &'static str> {
    let number = |part: &str| part.trim().parse().ok().filter(|it: &f32| it.abs() <= 1e6);
    match typed.split(',').map(number).collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, z]) => Ok(([x, y, z], Aim::default())),
        Some(&[x, y, z, yaw, pitch]) => {
            Ok(([x, y, z], Aim::from_radians(yaw.to_radians(), pitch.to_radians())))
        }
        _ => Err("give three or five numbers, with commas between them"),
    }
}

pub fn checked_name(typed: Option<String>) -> Result<Option<PlayerName>> {
    typed.as_deref().map(PlayerName::new).transpose().map_err(Error::new)
}

impl Arguments {
    fn launch(mut self, registry: &Registry) -> Result<Launch> {
        let mode = self.game.mode.as_ref().and_then(|name| registry.mode_named(name).ok());
        let has_seats = mode.is_some_and(|mode| mode.seats().is_some());
        if self.game.bot_count().is_none() && self.hosting.config.is_none() && !has_seats {
            self.game.bots = self.default_bots;
        }
        let mut config = self.hosting.config(self.game, registry)?;
        // A game is open only if something shows that its host expects guests.
        config.open |=
            self.open || !config.password.is_empty() || (config.min_players > 1 && !config.invite);
        config.start_at = self.start_at.map(|(eye, aim)| (eye.into(), aim));

        let mut launch = Launch::new(Start::Host(config));
        launch.name = checked_name(self.name)?;
        launch.conditions = self.faults.conditions();
        launch.host_spectates = self.spectate;
        Ok(launch)
    }
}

pub fn run(program: &Program, arguments: Arguments) -> Result<()> {
    program.open_window(arguments.launch(&program.registry)?)
}

pub fn menu(program: &Program) -> Result<()> {
    program.open_window(Launch::new(Start::Menu))
}

#[cfg(test)]
mod tests {
    use super::*;
    use clap::Parser;
    use ringer_online::server::ServerConfig;

    #[derive(Parser)]
    struct Host {
        #[command(flatten)]
        arguments: Arguments,
    }

    fn config_for(options: &[&str]) -> ServerConfig {
        let arguments = Host::parse_from([&["host"], options].concat()).arguments;
        match arguments.launch(&ringer_modes::registry()).unwrap().start {
            Start::Host(config) => config,
            other => panic!("{other:?}"),
        }
    }

    fn address_for(options: &[&str]) -> String {
        config_for(options).address().to_string()
    }

    #[test]
    fn the_default_bots_play_unless_an_option_or_the_modes_seats_settle_the_number() {
        let bots =
            |options: &[&str]| config_for(&[&["--default-bots", "5"], options].concat()).bots;
        assert_eq!([bots(&[]), bots(&["--bots", "0"]), bots(&["--bot", "rookie"])], [5, 0, 1]);
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, "Server(bots: 3)").unwrap();
        assert_eq!(bots(&["--config", file.path().to_str().unwrap()]), 3);
        for mode in ringer_modes::registry().modes() {
            let expected = mode.seats().map_or(5, |seats| seats - 1);
            assert_eq!(bots(&["--mode", mode.name()]), expected, "{}", mode.name());
        }
    }

    #[test]
    fn a_host_listens_on_loopback_unless_an_option_expects_guests() {
        for (options, address) in [
            (&[][..], "127.0.0.1:7770"),
            (&["--bots", "5", "--max-players", "8", "--spectate"], "127.0.0.1:7770"),
            (&["--min-players", "1"], "127.0.0.1:7770"),
            (&["--password", ""], "127.0.0.1:7770"),
            (&["--bind", "127.0.0.1", "--port", "0"], "127.0.0.1:0"),
            (&["--invite", "--min-players", "2"], "127.0.0.1:7770"),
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
