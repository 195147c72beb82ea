//! The `ringer` program.

fn main() -> std::process::ExitCode {
    executor::run(ringer_modes::registry())
}
