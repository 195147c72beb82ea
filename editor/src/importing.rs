//! The Import button, which makes an arena of a Quake map.

use crate::creating::{free_file, register};
use crate::widgets::{self, Widget};
use fyrox::core::pool::Handle;
use fyrox::gui::file_browser::{FileSelectorBuilder, FileSelectorMessage, FileType, PathFilter};
use fyrox::gui::message::UiMessage;
use fyrox::gui::widget::WidgetBuilder;
use fyrox::gui::window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use ringer_game::content::{Content, Kind};
use ringer_game::{Error, FileKind, OutputFile, Result};
use ringer_rules::files::equal_but_for_case;
use ringer_rules::{MAX_NAME_LENGTH, printable};
use std::path::{Path, PathBuf};

const TIP: &str = "Makes a new arena of a Quake map, with the textures that lie beside it.";
/// An import replaces nothing.
const SCENE: FileKind = FileKind::new("scene", |_| false);
/// The copies of one map that there may be.
const MOST_COPIES: usize = 99;

pub struct Importing {
    pub button: Widget,
    content: Content,
    /// The dialog that is open, if any.
    selector: Widget,
    /// Where the last map came from.
    folder: PathBuf,
}

/// A new file in `data/arenas` that is named after `map`, and hides no other arena.
fn scene_for(content: &Content, map: &Path) -> Result<PathBuf> {
    let stem = map.file_stem().unwrap_or_default().to_string_lossy();
    let letters = stem.chars().skip_while(|it| !it.is_alphanumeric()).take(MAX_NAME_LENGTH - 3);
    let stem: String =
        letters.map(|it| if it.is_alphanumeric() || it == '_' { it } else { '-' }).collect();
    let stem = if stem.is_empty() { "map".to_owned() } else { stem };
    let taken = content.names(Kind::ARENA);
    let copies = (2..=MOST_COPIES).map(|number| format!("{stem}-{number}"));
    let mut names = std::iter::once(stem.clone()).chain(copies);
    let name = names.find(|name| !taken.iter().any(|it| equal_but_for_case(it, name)));
    let name =
        name.ok_or_else(|| Error::new(format!("data/arenas has {MOST_COPIES} copies of it")))?;
    free_file(content, "data/arenas", &name, "rgs")
}

impl Importing {
    pub fn new(editor: &mut Editor, content: &Content) -> Self {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let (button, folder) = (widgets::button(ctx, "Import", TIP), std::env::current_dir());
        Self {
            button,
            content: content.clone(),
            selector: Handle::NONE,
            folder: folder.unwrap_or_default(),
        }
    }

    fn ask(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(480.0).with_height(480.0))
            .with_title(WindowTitle::text("Import a Quake map"))
            .with_remove_on_close(true)
            .open(false);
        let maps = FileType::new_extension("map").with_description("Quake map");
        let selector = FileSelectorBuilder::new(window).with_path(&self.folder);
        let selector = selector.with_filter(PathFilter::new().with_file_type(maps));
        self.selector = selector.build(&mut ui.build_ctx()).to_base();
        let alignment = WindowAlignment::Center;
        ui.send(self.selector, WindowMessage::Open { alignment, modal: true, focus_content: true });
        ui.send(self.selector, FileSelectorMessage::FocusCurrentPath);
    }

    /// Opens the new arena, and gives what is to be said of it.
    fn import(&self, map: &Path, editor: &Editor) -> Result<String> {
        let imported = self.content.import_map(map)?;
        let file = scene_for(&self.content, map)?;
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let outputs = OutputFile::claim_in(Path::new("data/arenas"), &[(&*name, SCENE)], &[])?;
        outputs.iter().try_for_each(|output| output.write(imported.scene.as_bytes()))?;
        register(&file, &editor.engine.resource_manager)?;
        let notes = imported.notes.iter().map(|note| format!("\n- {}", printable(note)));
        let report = format!("The new arena is {}.{}", file.display(), notes.collect::<String>());
        editor.message_sender.send(Message::LoadScene(file));
        Ok(report)
    }
}

impl EditorPlugin for Importing {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if widgets::is_click(message, self.button) {
            self.ask(editor);
        } else if let Some(FileSelectorMessage::Commit(map)) = message.data_for(self.selector) {
            self.selector = Handle::NONE;
            self.folder = map.with_file_name("");
            let (title, text) = match self.import(map, editor) {
                Ok(report) => ("The map was imported", report),
                Err(error) => ("The map was not imported", error.to_string()),
            };
            widgets::alert(editor.engine.user_interfaces.first_mut(), title, &text);
        }
    }
}
