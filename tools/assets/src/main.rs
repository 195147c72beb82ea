//! Writes Ringer's models, textures, sounds and arenas into `data/`. Run it from the top of
//! the checkout with `cargo xtask assets`.
//!
//! The results are ordinary files, and any that has been edited since is left alone.

mod arenas;
mod ball_data;
mod blocks;
mod duel;
mod hull;
mod materials;
mod output;
mod palette;
mod prefabs;
mod props;
mod race;
mod robots;
mod sandbox_data;
mod shape;
mod sky;
mod sounds;
mod stage;
mod weapons;

use output::Output;
use ringer_game::Result;
use std::path::Path;
use std::process::ExitCode;

/// Later files use earlier ones, so the order matters.
fn generate() -> Result<()> {
    let mut output = Output::open(Path::new("data"), Path::new("tools/assets/generated.txt"))?;
    output.identify_handwritten_files()?;
    sounds::write(&mut output)?;
    sky::write(&mut output)?;
    palette::write(&mut output)?;
    materials::write(&mut output)?;
    blocks::write(&mut output)?;
    robots::write(&mut output)?;
    weapons::write(&mut output)?;
    props::write(&mut output)?;
    prefabs::write(&mut output)?;
    race::write(&mut output)?;
    duel::write(&mut output)?;
    arenas::write(&mut output)?;
    ball_data::write()?;
    sandbox_data::write()
}

fn main() -> ExitCode {
    generate()
        .map_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
