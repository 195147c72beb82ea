//! `cargo xtask` in a checkout of Ringer.

fn main() -> std::process::ExitCode {
    xtask::run("ringer")
}
