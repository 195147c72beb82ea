//! The built-in files under a project's own `data`. Scenes use them where they are, and one is copied
//! into the project before it is changed.

mod io;

use crate::widgets::{self, Widget};
use fyrox::graph::SceneGraph;
use fyrox::gui::dropdown_list::DropdownList;
use fyrox::gui::message::UiMessage;
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use ringer_game::content::Content;
use ringer_game::{Context, Error, Result};
use std::path::Path;
use std::sync::Arc;

/// The files that the editor cannot change are left out of the list.
const NOT_EDITED: [&str; 9] =
    ["meta", "options", "registry", "txt", "wav", "png", "otf", "surface", "shader"];

pub struct BuiltIn {
    pub section: Widget,
    content: Content,
    paths: Vec<String>,
    list: Widget,
    button: Widget,
    notice: Widget,
}

/// The content paths of the files below `folder`. Each subfolder is made in the project too, since
/// the engine saves no file into a folder that is missing.
fn files_below(content: &Content, folder: &str) -> Result<Vec<String>> {
    std::fs::create_dir_all(folder).context(|| format!("cannot make {folder}"))?;
    let mut files = Vec::new();
    for path in content.files_in(folder) {
        if content.file(&path).is_some_and(|file| file.is_dir()) {
            files.extend(files_below(content, &path)?);
        } else {
            files.push(path);
        }
    }
    Ok(files)
}

/// Copies a built-in file into the project, with the `.meta` file by which scenes refer to it.
fn copy_into_project(content: &Content, path: &str) -> Result<()> {
    if Path::new(path).exists() {
        return Err(Error::new(format!("this project has its own {path} already")));
    }
    for path in [format!("{path}.meta"), format!("{path}.options"), path.to_owned()] {
        let built_in = content.file(&path).filter(|it| it.is_file() && !Path::new(&path).exists());
        if let Some(built_in) = built_in {
            let copy = || {
                std::fs::create_dir_all(Path::new(&path).with_file_name(""))?;
                // `fs::copy` would hand on the permissions of a read-only source.
                std::fs::write(&path, std::fs::read(built_in)?)
            };
            copy().context(|| format!("cannot create {path}"))?;
        }
    }
    Ok(())
}

impl BuiltIn {
    /// None if the editor's `data` is a whole one, with nothing under it.
    pub fn new(editor: &mut Editor, content: &Content) -> Result<Option<Self>> {
        if content.folders().len() == 1 {
            return Ok(None);
        }
        let io = Arc::new(io::LayeredIo(content.clone()));
        editor.engine.resource_manager.state().set_resource_io(io);

        let mut paths = files_below(content, "data")?;
        let is_edited = |path: &str| {
            path.rsplit_once('.').is_some_and(|(_, extension)| !NOT_EDITED.contains(&extension))
        };
        paths.retain(|path| is_edited(path) && !Path::new(path).exists());
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let names = paths.iter().map(|path| path.trim_start_matches("data/"));
        let options = names.map(|name| widgets::option(ctx, name, "")).collect();
        let list = widgets::dropdown(ctx, options, 0);
        let button = widgets::button(
            ctx,
            "Copy into the project",
            "The copy takes the place of the built-in file, and you can change it.",
        );
        let notice = widgets::paragraph(ctx, "", widgets::ERROR);
        ctx[notice].set_visibility(false);
        let section = widgets::section(ctx, "Built-in files", &[list, button, notice]);
        Ok(Some(Self { section, content: content.clone(), paths, list, button, notice }))
    }
}

impl EditorPlugin for BuiltIn {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if !widgets::is_click(message, self.button) {
            return;
        }
        let ui = editor.engine.user_interfaces.first();
        let list = ui.node(self.list).cast::<DropdownList>();
        let Some(path) = list.and_then(|list| self.paths.get((*list.selection)?)) else { return };
        let outcome = copy_into_project(&self.content, path);
        if outcome.is_ok() {
            editor.message_sender.send(match path.ends_with(".rgs") {
                true => Message::LoadScene(path.into()),
                false => Message::ShowInAssetBrowser(path.into()),
            });
        }
        let notice = outcome.err().map(|error| error.to_string()).unwrap_or_default();
        widgets::say(ui, self.notice, &notice, widgets::ERROR);
    }
}
