//! The Fyrox editor with Ringer's scripts, resources and panels. `docs/editor.md` is its manual.

#![warn(missing_docs)]

mod asset_clicks;
mod asset_field;
mod built_in;
mod camera;
mod checking;
mod clip_field;
mod creating;
mod cuboid;
mod cutaway;
mod dropping;
mod fills;
mod icons;
mod idle_fields;
mod imported;
mod importing;
mod inspector;
mod inspector_layout;
mod lighting;
mod list_rows;
mod mode_boxes;
mod open_scene;
mod opening;
mod overlay;
mod packaging;
mod placing;
mod player_prefab;
mod playtest;
mod program;
mod scenery;
mod shortcuts;
mod title;
mod tuning;
mod widgets;
mod workspace;

pub use program::run;

use fyrox::engine::GraphicsContext;
use fyroxed_base::{Editor, StartupData};
use ringer_game::content::Content;
use ringer_game::objects::Registry;
use ringer_game::{EditorSupport, Error, Result};
use std::path::{Path, PathBuf};

/// What the editor is started with.
pub struct Options {
    /// The scenes to open.
    pub scenes: Vec<PathBuf>,
    /// The game's program, which playtests run.
    pub game: PathBuf,
    /// The state folder of a playtest's host; none for the usual one.
    pub state_dir: Option<PathBuf>,
}

/// An editor for the `data` folder of the current one, ready to run.
pub fn assemble(
    Options { scenes, game, state_dir }: Options,
    registry: Registry,
) -> Result<Editor> {
    let content = Content::open(Some(Path::new("data")), registry)
        .map_err(|_| Error::new("start the editor in the folder that holds data/"))?;
    let scenes = scenes.iter().map(|scene| opening::openable(&content, scene));
    let scenes = scenes.collect::<Result<Vec<_>>>()?;
    let startup = StartupData { working_directory: PathBuf::new(), scenes, named_objects: false };
    let mut editor = Editor::new(Some(startup));
    if let GraphicsContext::Uninitialized(graphics) = &mut editor.engine.graphics_context {
        // Scenes are drawn to a texture, which this would not smooth.
        graphics.msaa_sample_count = None;
    }
    editor.add_game_plugin(EditorSupport::new(content.registry().clone()));
    let clip_names = inspector::add_property_editors(
        &editor.property_editors,
        &editor.message_sender,
        content.registry(),
    );

    let built_in = built_in::BuiltIn::new(&mut editor, &content)?;
    let packaging = packaging::Packaging::new(&mut editor, &game, &content);
    let launcher = playtest::Launcher { game, state_dir };
    let playtest = playtest::Playtest::new(&mut editor, &content, launcher);
    let importing = importing::Importing::new(&mut editor, &content);
    let creating = creating::Creating::new(&mut editor, &content, importing.button);
    let placing = placing::Placing::new(&mut editor, &content);
    let checking = checking::Checking::new(&mut editor, &content);
    let lighting = lighting::Lighting::new(&mut editor);

    let arena_buttons = [placing.settings_button(), packaging.button];
    let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
    let arena_buttons = widgets::rows_of(ctx, 3, &arena_buttons);
    let arena =
        widgets::section(ctx, "This arena", &[arena_buttons, lighting.switch, packaging.status]);
    let mut sections = vec![creating.section, placing.section(), arena, playtest.section];
    if let Some(built_in) = built_in {
        sections.insert(1, built_in.section);
        editor.plugins.add(built_in);
    }
    let workspace = workspace::Workspace::new(&mut editor, sections);
    asset_clicks::install(&mut editor);
    icons::install(&mut editor, content.registry());
    let inspector_layout = inspector_layout::InspectorLayout::new(&mut editor);
    let imported = imported::ImportedModels::new(&editor, content.registry());
    let tuning = tuning::Tuning::new(&mut editor, &content);

    // These must see a change of mode or of scene before the stock plugins do.
    editor.plugins.0.insert(0, Some(Box::new(playtest)));
    editor.plugins.0.insert(1, Some(Box::new(imported)));
    editor.plugins.0.insert(2, Some(Box::new(clip_names)));
    editor.plugins.add(creating).add(placing).add(checking).add(tuning);
    editor.plugins.add(cutaway::Cutaway::default()).add(camera::Navigating);
    editor.plugins.add(dropping::Dropping).add(inspector_layout).add(title::Title::default());
    editor.plugins.add(idle_fields::IdleFields(content.registry().clone()));
    editor.plugins.add(player_prefab::PlayerPrefab).add(workspace).add(packaging);
    editor.plugins.add(shortcuts::Shortcuts::default()).add(opening::Opening::new(&content));
    editor.plugins.add(lighting).add(importing).add(list_rows::ListRows);
    Ok(editor)
}
