//! The `ringer-server` program, which needs no sound, gamepad or OpenGL library.

fn main() -> std::process::ExitCode {
    executor::run_server(ringer_modes::registry())
}
