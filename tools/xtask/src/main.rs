//! `cargo xtask`: builds, tests and starts Ringer, first installing the system packages it lacks.

mod commands;
mod equipment;
mod licences;
mod packages;
mod release;
mod upgrade;

use commands::{cargo, checkout, finish, release_build};
use packages::Need;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

const USAGE: &str = "\
Usage: cargo xtask TASK [ARGUMENTS]

  play [OPTIONS]    host a match against bots; options go to `ringer host`
  run [ARGUMENTS]   run `ringer` with any arguments
  edit [SCENE]      open an arena in the Fyrox editor
  test [ARGUMENTS]  run the tests; arguments go to `cargo test`
  lint              check formatting, and run clippy with warnings denied
  package [OPTIONS] make the archives; --target TRIPLE and --out DIR [default: packages]
  bench [ROW...]    measure a release build beside OpenArena; docs/performance.md lists the rows
  assets            generate the models, sounds and arenas again
  upgrade-replay FILE...
                    convert replays of format 1; the first run builds the engine again";

const DEFAULT_BOTS: &str = "5";
const DEFAULT_SCENE: &str = "data/arenas/kiln.rgs";

/// Builds one program and gives the command that starts it.
fn built(program: &str) -> Result<Command, String> {
    // With one package selected, cargo would unify fewer features and build the engine again.
    finish(&mut cargo(&["build", "--workspace", "--bin", program]))?;
    Ok(Command::new(in_target("debug")?.join(program)))
}

/// A folder in cargo's target folder.
fn in_target(folder: &str) -> Result<PathBuf, String> {
    let this = std::env::current_exe()
        .map_err(|error| format!("cannot find the target folder: {error}"))?;
    Ok(this.with_file_name("").with_file_name(folder))
}

fn ringer() -> Result<Command, String> {
    let mut command = built("ringer")?;
    command.arg("--data").arg(checkout().join("data"));
    Ok(command)
}

/// Whether options of `ringer host` say how many bots play. A duel brings its boss, and a config
/// file its own number.
fn settles_bots(arguments: &[OsString]) -> bool {
    let words = arguments.iter().filter_map(|it| it.to_str()).flat_map(|it| it.splitn(2, '='));
    let words: Vec<_> = words.collect();
    words.iter().any(|word| ["--bot", "--bots", "--config"].contains(word))
        || words.windows(2).any(|pair| pair == ["--mode", "duel"])
}

fn run(task: &str, arguments: Vec<OsString>) -> Result<(), String> {
    match task {
        "play" => {
            packages::ensure(&[Need::Build, Need::Window])?;
            let bots = (!settles_bots(&arguments)).then_some(["--bots", DEFAULT_BOTS]);
            finish(ringer()?.arg("host").args(bots.into_iter().flatten()).args(arguments))
        }
        "run" => {
            packages::ensure(&[Need::Build])?;
            finish(ringer()?.args(arguments))
        }
        "edit" => {
            packages::ensure(&[Need::Build, Need::Window])?;
            let scenes = if arguments.is_empty() { vec![DEFAULT_SCENE.into()] } else { arguments };
            // Playtests run the game that lies beside the editor.
            built("ringer")?;
            finish(built("ringer-editor")?.args(scenes).current_dir(checkout()))
        }
        "test" => {
            packages::ensure(&[Need::Build, Need::Window, Need::VirtualDisplay])?;
            let skips = equipment::prepare()?;
            let separator = (!arguments.contains(&"--".into())).then_some("--");
            finish(cargo(&["test", "--workspace"]).args(arguments).args(separator).args(skips))
        }
        "lint" => {
            packages::ensure(&[Need::Build])?;
            finish(&mut cargo(&["fmt", "--all", "--check"]))?;
            finish(&mut cargo(&[
                "clippy",
                "--workspace",
                "--all-targets",
                "--locked",
                "--",
                "-D",
                "warnings",
            ]))
        }
        "package" => {
            packages::ensure(&[Need::Build])?;
            release::package(arguments)
        }
        "bench" => {
            packages::ensure(&[Need::Build, Need::Window, Need::VirtualDisplay])?;
            let programs = ["-p", "ringer-bench", "--bin", "ringer", "--bin", "ringer-bench"];
            finish(release_build().args(programs))?;
            let bench = in_target("release")?.join("ringer-bench");
            finish(Command::new(bench).args(arguments).current_dir(checkout()))
        }
        "assets" => {
            packages::ensure(&[Need::Build])?;
            finish(built("ringer-assets")?.current_dir(checkout()))
        }
        "upgrade-replay" => {
            packages::ensure(&[Need::Build])?;
            upgrade::upgrade_replays(&in_target("upgrade-replay")?, &arguments)
        }
        _ => Err(format!("there is no task {task:?}\n\n{USAGE}")),
    }
}

fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1);
    let task = arguments.next().map(|task| task.to_string_lossy().into_owned());
    let Some(task) = task.filter(|task| !["help", "--help", "-h"].contains(&task.as_str())) else {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    };
    run(&task, arguments.collect())
        .map_err(|cause| eprintln!("error: {cause}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn play_adds_bots_unless_an_option_settles_them() {
        let settles = |line: &str| settles_bots(&Vec::from_iter(line.split(' ').map(Into::into)));
        for line in ["--bots 0", "--bot=mine.ron", "--config a.ron", "--mode duel", "--mode=duel"] {
            assert!(settles(line), "{line}");
        }
        for line in ["--mode ctf", "--arena duel", "--name Abduel"] {
            assert!(!settles(line), "{line}");
        }
    }
}
