//! The `ringer-editor` program. From a checkout, start it with `cargo xtask edit`.

fn main() -> std::process::ExitCode {
    editor::run(ringer_modes::registry())
}
