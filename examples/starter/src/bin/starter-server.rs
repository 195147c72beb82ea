//! The commands that need no window, for a server.

fn main() -> std::process::ExitCode {
    executor::run_server(starter::registry())
}
