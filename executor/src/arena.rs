//! `ringer arena`

use crate::output::print_json;
use crate::program::Program;
use ringer_game::check::{HeatMap, Survey};
use ringer_game::content::Content;
use ringer_game::{Error, FileKind, OutputFile, Result, print_line};
use ringer_rules::printable;
use std::path::{Path, PathBuf};

const HEAT_MAP: FileKind = FileKind::new("heat map", |text| {
    text.starts_with("<svg ") && text.contains(" s stuck</title>")
});

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the arenas in the data folder.
    List {
        /// Print the list as JSON
        #[arg(long)]
        json: bool,
    },
    /// Find the mistakes in an arena.
    Check {
        /// An arena's name, or a scene file
        #[arg(value_name = "NAME_OR_FILE")]
        arena: PathBuf,
        /// Also play a quick match among bots, and draw its traffic, deaths and stuck spots as SVG
        #[arg(long, value_name = "FILE")]
        heat_map: Option<PathBuf>,
        /// The mode of that match [default: the arena's first]
        #[arg(long, requires = "heat_map")]
        mode: Option<String>,
    },
}

pub fn run(program: &Program, command: Command) -> Result<()> {
    let content = program.content()?;
    match command {
        Command::List { json } => list(&content, json),
        Command::Check { arena, heat_map, mode } => check(&content, &arena, heat_map, mode),
    }
}

fn list(content: &Content, json: bool) -> Result<()> {
    let arenas = content.arenas();
    if json {
        return print_json(&arenas);
    }
    arenas.iter().for_each(|arena| {
        print_line(&printable(&format!("{:<24} {}", arena.name, arena.modes.join(", "))))
    });
    Ok(())
}

fn check(
    content: &Content,
    arena: &Path,
    svg: Option<PathBuf>,
    mode: Option<String>,
) -> Result<()> {
    let svg = svg.map(|svg| OutputFile::claim(&svg, HEAT_MAP, &[arena.to_owned()])).transpose()?;
    let survey = Survey::of(content, arena)?;
    for finding in &survey.findings {
        let severity = if finding.fault.is_error() { "error" } else { "warning" };
        eprintln!("{severity}: {}", printable(&finding.to_string()));
    }
    if let Some(svg) = svg {
        let mode = content
            .registry()
            .mode_named(mode.as_ref().or(survey.modes.first()).map_or("", String::as_str))?;
        let heat = HeatMap::record(content, arena, mode)?;
        svg.write(heat.to_svg(&survey.navmesh).as_bytes())?;
        print_line(&printable(&format!("{}: {}", svg.path().display(), heat.summary())));
    }
    let verdict = printable(&format!("{}: {}", arena.display(), survey.verdict()));
    if survey.errors() > 0 {
        return Err(Error::new(verdict));
    }
    print_line(&verdict);
    Ok(())
}
