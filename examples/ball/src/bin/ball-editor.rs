//! The editor, with this game's scripts and modes.

fn main() -> std::process::ExitCode {
    editor::run(ball::registry())
}
