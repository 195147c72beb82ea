//! The game, with its window and all its commands.

fn main() -> std::process::ExitCode {
    executor::run(ball::registry())
}
