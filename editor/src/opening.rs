//! Refuses a faulty scene by name. The engine's own loader would only log it, or panic.

use crate::widgets;
use fyrox::engine::ApplicationLoopController;
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use ringer_game::content::{Content, Kind, Library, is_map};
use ringer_game::{Error, Result};
use std::path::{Path, PathBuf};

/// The path by which the editor knows a scene, if it can be loaded.
pub fn openable(content: &Content, typed: &Path) -> Result<PathBuf> {
    let refusal = |cause| Error::new(format!("cannot open {}: {cause}", typed.display()));
    if is_map(typed) {
        return Err(refusal("it is a Quake map; start the editor, and click Import"));
    }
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

/// Tries each scene that is opened from a menu or the asset browser.
pub struct Opening {
    content: Content,
    /// A plugin cannot cancel a message, but the editor passes over a scene that it is loading
    /// already. These are on that list until the end of the frame.
    refused: Vec<PathBuf>,
}

impl Opening {
    pub fn new(content: &Content) -> Self {
        Self { content: content.clone(), refused: Vec::new() }
    }
}

impl EditorPlugin for Opening {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        let Message::LoadScene(typed) = message else { return };
        let path = fyrox::core::make_relative_path(typed).unwrap_or_else(|_| typed.clone());
        let is_open = editor.scenes.iter().any(|entry| entry.path.as_ref() == Some(&path));
        if is_open || path.extension() != Some("rgs".as_ref()) {
            return;
        }
        let Err(error) = openable(&self.content, typed) else { return };
        editor.loading_scenes.lock().insert(path.clone());
        self.refused.push(path);
        let ui = editor.engine.user_interfaces.first_mut();
        widgets::alert(ui, "The scene was not opened", &error.to_string());
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.refused.drain(..).for_each(|path| _ = editor.loading_scenes.lock().remove(&path));
    }
}
