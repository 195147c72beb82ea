//! `cargo xtask`: builds, tests and starts Ringer or a game that is built on it, first installing
//! the system packages that it lacks.

#![warn(missing_docs)]

mod commands;
mod equipment;
mod game;
mod history;
mod licences;
mod new;
mod packages;
mod python;
mod release;
mod upgrade;

use commands::{cargo, checkout, finish, in_target};
use game::Game;
use packages::Need;
use std::ffi::OsString;
use std::process::{Command, ExitCode};

const USAGE: &str = "\
Usage: cargo xtask TASK [ARGUMENTS]

  play [OPTIONS]    host a match against bots; options go to the game's `host`
  run [ARGUMENTS]   run the game with any arguments
  edit [SCENE]      open the Fyrox editor
  test [ARGUMENTS]  run the tests; arguments go to `cargo test`
  lint              check formatting, and run clippy and rustdoc with warnings denied
  package [OPTIONS] make the archives; --target TRIPLE and --out DIR [default: packages]";

const RINGERS_OWN_TASKS: &str = "
  new DIR           start a game of your own in DIR; --git URL says where it gets Ringer
  example NAME [ARGUMENTS]
                    run a game in examples/ with any arguments
  duels ARGUMENTS   rate charts with equal traits, or search for the best of one state
  pytest [ARGUMENTS]
                    run only the Python tests, which `test` runs too if it has no arguments
  bench [ROW...]    measure a release build beside its peers; docs/performance.md lists the rows
  assets            generate the models, sounds and arenas again
  upgrade-replay FILE...
                    convert replays of format 1; the first run builds the engine again";

const FIRST_RELEASE: &str = "5a215414b77ce7a2af7afab30aca0a9f201ee2a5";
const DEFAULT_BOTS: &str = "5";
const DEFAULT_SCENE: &str = "data/arenas/kiln.rgs";

/// Builds one program and gives the command that starts it.
fn built(program: &str) -> Result<Command, String> {
    // With one package selected, cargo would unify fewer features and build the engine again.
    finish(&mut cargo(&["build", "--workspace", "--bin", program]))?;
    Ok(Command::new(in_target("debug")?.join(program)))
}

fn program_of(game: Game) -> Result<Command, String> {
    let mut command = built(game.name)?;
    command.arg("--data").arg(checkout().join("data"));
    Ok(command)
}

fn usage(game: Game) -> String {
    [USAGE, if game.is_ringer() { RINGERS_OWN_TASKS } else { "" }].concat()
}

fn lint() -> Result<(), String> {
    finish(&mut cargo(&["fmt", "--all", "--check"]))?;
    finish(
        cargo(&["clippy", "--workspace", "--all-targets", "--locked"])
            .args(["--", "-D", "warnings"]),
    )?;
    finish(cargo(&["doc", "--workspace", "--lib", "--no-deps"]).env("RUSTDOCFLAGS", "-D warnings"))
}

/// The row `learning` is measured from Python, and needs none of the programs.
fn bench(game: Game, rows: Vec<OsString>) -> Result<(), String> {
    let is_all = rows.is_empty();
    let (learning, others): (Vec<_>, Vec<_>) = rows.into_iter().partition(|row| row == "learning");
    let mut outcome = Ok(());
    if is_all || !others.is_empty() {
        packages::ensure(&[Need::Build, Need::Window, Need::VirtualDisplay])?;
        let programs = ["-p", "ringer-bench", "--bin", "ringer", "--bin", "ringer-bench"];
        finish(game.release_build().args(programs).args(["--bin", "ringer-server"]))?;
        if is_all || others.iter().any(|row| row == "duels") {
            history::build(FIRST_RELEASE, &in_target("first-release")?, "release")?;
        }
        let bench = in_target("release")?.join("ringer-bench");
        outcome = finish(Command::new(bench).args(others).current_dir(checkout()));
    }
    if is_all || !learning.is_empty() {
        packages::ensure(&[Need::Build])?;
        python::bench()?;
    }
    outcome
}

fn run_task(game: Game, task: &str, arguments: Vec<OsString>) -> Result<(), String> {
    match task {
        "play" => {
            packages::ensure(&[Need::Build, Need::Window])?;
            let host = ["host", "--default-bots", DEFAULT_BOTS];
            finish(program_of(game)?.args(host).args(arguments))
        }
        "run" => {
            packages::ensure(&[Need::Build])?;
            finish(program_of(game)?.args(arguments))
        }
        "edit" => {
            packages::ensure(&[Need::Build, Need::Window])?;
            // A new project has no arena of its own to open.
            let opens_default = arguments.is_empty() && checkout().join(DEFAULT_SCENE).is_file();
            let scenes = if opens_default { vec![DEFAULT_SCENE.into()] } else { arguments };
            // Playtests run the game that lies beside the editor.
            built(game.name)?;
            finish(built(&format!("{}-editor", game.name))?.args(scenes).current_dir(checkout()))
        }
        "test" if !game.is_ringer() => {
            packages::ensure(&[Need::Build])?;
            finish(cargo(&["test", "--workspace"]).args(arguments))
        }
        "test" => {
            packages::ensure(&[Need::Build, Need::Window, Need::VirtualDisplay])?;
            let skips = equipment::prepare()?;
            let separator = (!arguments.contains(&"--".into())).then_some("--");
            finish(cargo(&["test", "--workspace"]).args(&arguments).args(separator).args(skips))?;
            if arguments.is_empty() { python::test(&[]) } else { Ok(()) }
        }
        "lint" => {
            packages::ensure(&[Need::Build])?;
            lint()?;
            if game.is_ringer() { python::lint() } else { Ok(()) }
        }
        "package" => {
            packages::ensure(&[Need::Build])?;
            release::package(game, arguments)
        }
        _ if !game.is_ringer() => Err(format!("there is no task {task:?}\n\n{USAGE}")),
        "new" => new::new_project(arguments),
        "example" => {
            let name = arguments.first().map(|name| name.to_string_lossy()).unwrap_or_default();
            if name.is_empty() || !checkout().join("examples").join(&*name).is_dir() {
                return Err("name one of the folders in examples/".to_owned());
            }
            packages::ensure(&[Need::Build, Need::Window])?;
            finish(built(&name)?.args(&arguments[1..]))
        }
        "pytest" => {
            packages::ensure(&[Need::Build])?;
            python::test(&arguments)
        }
        "duels" => {
            packages::ensure(&[Need::Build])?;
            finish(built("ringer-duels")?.args(arguments).current_dir(checkout()))
        }
        "bench" => bench(game, arguments),
        "assets" => {
            packages::ensure(&[Need::Build])?;
            finish(built("ringer-assets")?.current_dir(checkout()))
        }
        "upgrade-replay" => {
            packages::ensure(&[Need::Build])?;
            upgrade::upgrade_replays(&in_target("upgrade-replay")?, &arguments)
        }
        _ => Err(format!("there is no task {task:?}\n\n{}", usage(game))),
    }
}

/// Runs the task on the command line for the game whose package and program are named `game`.
pub fn run(game: &'static str) -> ExitCode {
    let game = Game { name: game };
    let mut arguments = std::env::args_os().skip(1);
    let task = arguments.next().map(|task| task.to_string_lossy().into_owned());
    let Some(task) = task.filter(|task| !["help", "--help", "-h"].contains(&task.as_str())) else {
        println!("{}", usage(game));
        return ExitCode::SUCCESS;
    };
    run_task(game, &task, arguments.collect())
        .map_err(|cause| eprintln!("error: {cause}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
