//! `ringer arena`

use crate::output::print_json;
use crate::program::Program;
use ringer_game::check::{HeatMap, Survey};
use ringer_game::content::{Content, is_map};
use ringer_game::import::trenchbroom_files;
use ringer_game::{Error, FileKind, OutputFile, Result, print_line};
use ringer_rules::printable;
use std::path::{Path, PathBuf};

const HEAT_MAP: FileKind = FileKind::new("heat map", |text| {
    text.starts_with("<svg ") && text.contains(" s stuck</title>")
});

const SCENE: FileKind = FileKind::new("scene", |text| text.starts_with("FTAX"));
const GAME_FILE: FileKind = FileKind::new("file for TrenchBroom", |text| {
    text.starts_with("// Ringer's entities") || text.contains(r#""name": "Ringer""#)
});
/// A picture, or the palette, which begins with black.
const GAME_ASSET: FileKind = FileKind::new("file for TrenchBroom", |text| {
    text.starts_with("\u{fffd}PNG") || text.starts_with("\0\0\0")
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
        /// An arena's name, a scene file or a Quake map
        #[arg(value_name = "NAME_OR_FILE")]
        arena: PathBuf,
        /// Also play a quick match among bots, and draw its traffic, deaths and stuck spots as SVG
        #[arg(long, value_name = "FILE")]
        heat_map: Option<PathBuf>,
        /// The mode of that match [default: the arena's first]
        #[arg(long, requires = "heat_map")]
        mode: Option<String>,
    },
    /// Make an ordinary scene of a Quake map, to go on with in the editor.
    Import {
        /// The .map file
        #[arg(value_name = "FILE")]
        map: PathBuf,
        /// The scene to write, such as data/arenas/level.rgs
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Replace that scene if it exists, and lose what was edited in it
        #[arg(long)]
        replace: bool,
    },
    /// Write the files that make Ringer a game of the level editor TrenchBroom.
    Trenchbroom {
        /// The folder to write, such as Ringer in TrenchBroom's folder of games
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

pub fn run(program: &Program, command: Command) -> Result<()> {
    let content = program.content()?;
    match command {
        Command::List { json } => list(&content, json),
        Command::Check { arena, heat_map, mode } => check(&content, &arena, heat_map, mode),
        Command::Import { map, out, replace } => import(&content, &map, &out, replace),
        Command::Trenchbroom { out } => trenchbroom(&content, &out),
    }
}

/// Says what was passed over in the maps that have just been read.
pub fn print_notes(content: &Content) {
    for note in content.take_map_notes() {
        eprintln!("note: {note}");
    }
}

fn import(content: &Content, map: &Path, out: &Path, replace: bool) -> Result<()> {
    let output = OutputFile::claim(out, SCENE, &[map.to_owned()])?;
    let refuse = |cause: &str| output.explained(Err(std::io::Error::other(cause)));
    if out.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) && !replace {
        return refuse("it exists, and may have been edited; pass --replace to replace it");
    } else if is_map(out) {
        return refuse("the game would take a file of this name for a map; let it end in .rgs");
    }
    let imported = content.import_map(map)?;
    print_notes(content);
    output.write(imported.scene.as_bytes())?;
    print_line(&printable(&format!("wrote {}", out.display())));
    Ok(())
}

fn trenchbroom(content: &Content, folder: &Path) -> Result<()> {
    let (mut outputs, mut contents) = (Vec::new(), Vec::new());
    for (path, bytes) in trenchbroom_files(content)? {
        let (within, name) = path.rsplit_once('/').unwrap_or(("", &path));
        let kind = if within.is_empty() { GAME_FILE } else { GAME_ASSET };
        outputs.extend(OutputFile::claim_in(&folder.join(within), &[(name, kind)], &[])?);
        contents.push(bytes);
    }
    OutputFile::write_all(&outputs, &contents)?;
    print_line(&printable(&format!("wrote {} files to {}", outputs.len(), folder.display())));
    Ok(())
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

/// A viewer goes by the name, and would call such a file damaged.
fn is_named_for_pixels(file: &Path) -> bool {
    let kinds = ["png", "jpg", "jpeg", "gif", "webp", "bmp"];
    file.extension().is_some_and(|end| kinds.iter().any(|kind| end.eq_ignore_ascii_case(kind)))
}

fn check(
    content: &Content,
    arena: &Path,
    svg: Option<PathBuf>,
    mode: Option<String>,
) -> Result<()> {
    let svg = svg.map(|svg| OutputFile::claim(&svg, HEAT_MAP, &[arena.to_owned()])).transpose()?;
    if let Some(svg) = svg.as_ref().filter(|svg| is_named_for_pixels(svg.path())) {
        let cause = "a heat map is an SVG image; let the name end in .svg";
        return svg.explained(Err(std::io::Error::other(cause)));
    }
    let survey = Survey::of(content, arena)?;
    print_notes(content);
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
