//! The Fyrox editor with Ringer's scripts, resources and panels. `docs/editor.md` is its manual.

mod checking;
mod creating;
mod dropping;
mod inspector;
mod open_scene;
mod overlay;
mod placing;
mod player_prefab;
mod playtest;
mod shortcuts;
mod tuning;
mod widgets;
mod workspace;

use fyroxed_base::{Editor, StartupData};
use ringer_bots::Behaviour;
use ringer_game::content::{Content, Kind, Library};
use ringer_game::objects::Registry;
use ringer_game::{EditorSupport, Error, Result};
use ringer_rules::weapons::Weapon;
use std::path::{Path, PathBuf};

pub struct Options {
    pub scenes: Vec<PathBuf>,
    /// The `ringer` program, which playtests run.
    pub game: PathBuf,
    pub state_dir: Option<PathBuf>,
}

/// An editor for the `data` folder of the current one, ready to run.
pub fn assemble(Options { scenes, game, state_dir }: Options) -> Result<Editor> {
    let content = Content::open(Some(Path::new("data")), Registry::standard())
        .map_err(|_| Error::new("start the editor in the folder that holds data/"))?;
    let scenes =
        scenes.iter().map(|scene| openable(&content, scene)).collect::<Result<Vec<_>>>()?;
    let startup = StartupData { working_directory: PathBuf::new(), scenes, named_objects: false };
    let mut editor = Editor::new(Some(startup));
    editor.add_game_plugin(EditorSupport::new(Registry::standard()));
    inspector::add_property_editors(&editor.property_editors, &editor.message_sender);

    let launcher = playtest::Launcher { game, state_dir };
    let playtest = playtest::Playtest::new(&mut editor, &content, launcher);
    let creating = creating::Creating::new(&mut editor, &content);
    let placing = placing::Placing::new(&mut editor);
    let checking = checking::Checking::new(&mut editor, &content);
    workspace::arrange(&mut editor, [creating.section, placing.section, playtest.section]);
    let behaviours = tuning::Tuning::<Behaviour>::new(&mut editor, &content);
    let weapons = tuning::Tuning::<Weapon>::new(&mut editor, &content);

    // It must see the Play button's change of mode before the stock plugins do.
    editor.plugins.0.insert(0, Some(Box::new(playtest)));
    editor.plugins.add(creating).add(placing).add(checking).add(behaviours).add(weapons);
    editor.plugins.add(dropping::Dropping).add(inspector::ScriptsFirst::default());
    editor.plugins.add(player_prefab::PlayerPrefab).add(workspace::Viewpoints);
    editor.plugins.add(shortcuts::Shortcuts::default());
    Ok(editor)
}

/// The path by which the editor knows a scene. The engine's own loader would only log a faulty
/// one, or panic.
fn openable(content: &Content, typed: &Path) -> Result<PathBuf> {
    let refusal = |cause| Error::new(format!("cannot open {}: {cause}", typed.display()));
    let path = fyrox::core::make_relative_path(typed).ok().filter(|path| path.is_file());
    let path = path.ok_or_else(|| match typed.is_file() {
        true => refusal("the editor opens only files inside its folder; copy it to data/arenas"),
        false => refusal("there is no such file"),
    })?;
    let mut content = content.clone();
    let found = content.find(Kind::ARENA, &path)?;
    Library::new(&content)?.load_scene(&found.path)?;
    Ok(path)
}
