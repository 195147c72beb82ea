//! The sandbox, with Ringer's window and all its commands.

fn main() -> std::process::ExitCode {
    executor::run(sandbox::registry())
}
