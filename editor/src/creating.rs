//! The buttons that create an arena, and a file of each tuned kind.

use crate::open_scene;
use crate::widgets::{self, Widget};
use fyrox::asset::manager::ResourceManager;
use fyrox::core::uuid::Uuid;
use fyrox::graph::SceneGraph;
use fyrox::gui::VerticalAlignment;
use fyrox::gui::message::UiMessage;
use fyrox::gui::text::TextMessage;
use fyrox::gui::text_box::{EmptyTextPlaceholder, TextBoxBuilder, TextCommitMode};
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::{Editor, message::Message};
use ringer_game::content::{Content, Library};
use ringer_game::scripts::ArenaSettings;
use ringer_game::tuning::TunedKind;
use ringer_game::{Context, Error, Result};
use ringer_rules::files::{caseless_name, normal_name};
use ringer_rules::{MAX_NAME_LENGTH, printable};
use std::io::Write;
use std::path::{Path, PathBuf};

/// The text, the file and the tooltip of each button that makes an arena.
const TEMPLATES: [[&str; 3]; 2] = [
    [
        "Arena",
        "data/templates/arena.rgs",
        "Makes a walled yard in data/arenas under this name, and opens it.",
    ],
    [
        "Empty arena",
        "data/templates/empty.rgs",
        "Makes an arena with only a sky and a sun, and opens it.",
    ],
];
const BUTTONS_IN_A_ROW: usize = 3;

#[derive(Clone, Copy)]
enum New {
    /// A copy of the template at this path.
    Arena(&'static str),
    File(TunedKind),
}

pub struct Creating {
    pub section: Widget,
    content: Content,
    name_box: Widget,
    name: String,
    buttons: Vec<(Widget, New)>,
    notice: Widget,
}

impl Creating {
    /// The button `import` is shown beside those that make an arena.
    pub fn new(editor: &mut Editor, content: &Content, import: Widget) -> Self {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let name_box =
            TextBoxBuilder::new(widgets::tipped(ctx, "").with_height(widgets::LINE_HEIGHT))
                .with_empty_text_placeholder(EmptyTextPlaceholder::Text("Name"))
                .with_text_commit_mode(TextCommitMode::Immediate)
                .with_vertical_text_alignment(VerticalAlignment::Center)
                .build(ctx)
                .to_base();
        let arena = |[text, path, tip]: [&'static str; 3]| {
            (widgets::button(ctx, text, tip), New::Arena(path))
        };
        let mut buttons = Vec::from(TEMPLATES.map(arena));
        for kind in content.registry().tuned_kinds() {
            let TunedKind { title, new_file, folder, .. } = kind;
            let tip = format!("Writes {new_file} to {folder} under this name, and selects it.");
            buttons.push((widgets::button(ctx, title, &tip), New::File(kind)));
        }
        let mut cells: Vec<_> = buttons.iter().map(|&(button, _)| button).collect();
        cells.insert(TEMPLATES.len(), import);
        let mut parts = vec![name_box, widgets::rows_of(ctx, BUTTONS_IN_A_ROW, &cells)];
        let notice = widgets::paragraph(ctx, "", widgets::ERROR);
        ctx[notice].set_visibility(false);
        parts.push(notice);
        let section = widgets::section(ctx, "New", &parts);
        Self { section, content: content.clone(), name_box, name: String::new(), buttons, notice }
    }

    fn arena(&self, template: &str, editor: &Editor) -> Result<()> {
        let file = free_file(&self.content, "data/arenas", &self.name, "rgs")?;
        let library = Library::new(&self.content)?;
        let mut scene = library.load_scene(template)?;
        let nodes = scene.graph.linear_iter_mut();
        for settings in nodes.filter_map(|node| node.try_get_script_mut::<ArenaSettings>()) {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            settings.title.set_value_and_mark_modified(stem.into_owned());
        }
        let text = open_scene::encode(&mut scene)?.save_ascii_to_string();
        std::fs::File::create_new(&file)
            .and_then(|mut created| created.write_all(text.as_bytes()))
            .context(|| format!("cannot create {}", file.display()))?;
        register(&file, &editor.engine.resource_manager)?;
        editor.message_sender.send(Message::LoadScene(file));
        Ok(())
    }

    fn tuned_file(&self, kind: TunedKind, editor: &Editor) -> Result<()> {
        let file = free_file(&self.content, kind.folder, &self.name, kind.extension)?;
        kind.create(&file)?;
        register(&file, &editor.engine.resource_manager)?;
        editor.message_sender.send(Message::ShowInAssetBrowser(file));
        Ok(())
    }
}

/// Gives a new file its `.meta`. Merely loading it would give it an id that is lost later, along
/// with every scene's reference to it.
pub fn register(file: &Path, manager: &ResourceManager) -> Result<()> {
    let failure = || format!("cannot create {}.meta", file.display());
    let path = manager.resource_io().canonicalize_path(file).context(failure)?;
    let registry = manager.state().resource_registry.clone();
    let mut registry = registry.lock();
    // A scene may still refer to a deleted file of this name.
    let id = registry.path_to_uuid(&path).unwrap_or_else(Uuid::new_v4);
    registry.modify().write_metadata(id, path).map(drop).context(failure)
}

/// A file that does not exist yet, with a name that every system accepts.
pub fn free_file(content: &Content, folder: &str, typed: &str, extension: &str) -> Result<PathBuf> {
    let name = &normal_name(typed.trim());
    let is_plain = |c: char| c.is_alphanumeric() || " -_".contains(c);
    if name.is_empty() {
        return Err(Error::new("type a name first"));
    } else if name.chars().count() > MAX_NAME_LENGTH {
        return Err(Error::new(format!("a name has {MAX_NAME_LENGTH} characters at most")));
    } else if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) {
        return Err(Error::new(
            "a name starts with a letter or digit, and may also have spaces, - and _",
        ));
    }
    let wanted = format!("{name}.{extension}");
    // Names that differ only in case are one file on Windows and macOS.
    let paths = content.files_in(folder);
    let mut names = paths.iter().filter_map(|path| path.rsplit('/').next());
    match names.find(|name| caseless_name(name) == caseless_name(&wanted)) {
        Some(taken) => Err(Error::new(format!("{folder}/{} exists already", printable(taken)))),
        None => Ok(Path::new(folder).join(wanted)),
    }
}

impl EditorPlugin for Creating {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if let Some(TextMessage::Text(name)) = message.data_from(self.name_box) {
            self.name.clone_from(name);
        }
        let outcome = match self.buttons.iter().find(|(it, _)| widgets::is_click(message, *it)) {
            Some((_, New::Arena(template))) => self.arena(template, editor),
            Some((_, New::File(kind))) => self.tuned_file(*kind, editor),
            None => return,
        };
        let ui = editor.engine.user_interfaces.first();
        if outcome.is_ok() {
            self.name.clear();
            ui.send(self.name_box, TextMessage::Text(String::new()));
        }
        let notice = outcome.err().map(|error| error.to_string()).unwrap_or_default();
        widgets::say(ui, self.notice, &notice, widgets::ERROR);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_file_takes_no_name_that_is_in_use_or_leads_elsewhere() {
        let content = Content::open(None, ringer_modes::registry()).unwrap();
        let file = |name| free_file(&content, "data/arenas", name, "rgs");
        assert_eq!(file(" Ho\u{308}hle 2 "), Ok("data/arenas/Höhle 2.rgs".into()));
        assert!(file("Kiln").unwrap_err().to_string().ends_with("kiln.rgs exists already"));
        for name in ["", " ", "../x", "a/b", "a.b", "-x", "c:", "abcdefghijklmnopqrstuvwxyz"] {
            assert!(file(name).is_err(), "{name}");
        }
    }
}
