//! The Package command. File > Export Project runs it too: the stock export would delete its
//! destination and look for a program of another name.

use crate::widgets::{self, Widget};
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::menu::MenuItemMessage;
use fyrox::gui::message::UiMessage;
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::Editor;
use fyroxed_base::plugin::EditorPlugin;
use ringer_game::objects::Registry;
use ringer_game::{Context, Error, Project, Result};
use ringer_package::{LICENCES, Package};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::JoinHandle;

const OUT: &str = "packages";

pub struct Packaging {
    /// The folder of the game and this editor.
    programs: PathBuf,
    game: &'static str,
    pub button: Widget,
    export: Widget,
    pub status: Widget,
    /// Starts once the scenes have been saved.
    is_wanted: bool,
    job: Option<JoinHandle<Result<String>>>,
}

/// From an unpacked package it takes the programs as they are. In a checkout it builds them.
fn package(programs: &Path, game: &str) -> Result<String> {
    if programs.join(LICENCES).is_file() {
        let name = format!("{game}-game-{}", std::env::consts::OS);
        let package = Package {
            name: &name,
            game,
            programs,
            data: &["data".into()],
            with_editor: false,
            as_application: cfg!(target_os = "macos"),
        };
        let archive = package.write_to(Path::new(OUT)).context(|| "cannot package".to_owned())?;
        return Ok(format!("Wrote {}", archive.display()));
    }
    if !Path::new("tools/xtask").is_dir() {
        return Err(Error::new(
            "packaging needs the editor's own package, a checkout of Ringer or a project from `cargo xtask new`",
        ));
    }
    let mut cargo = Command::new("cargo");
    let output = cargo.args(["xtask", "package", "--out", OUT]).stderr(Stdio::inherit()).output();
    match output.context(|| "cannot run cargo".to_owned())? {
        output if output.status.success() => {
            Ok(format!("Wrote {}", String::from_utf8_lossy(&output.stdout).trim()))
        }
        _ => Err(Error::new("`cargo xtask package` failed; the terminal says why")),
    }
}

impl Packaging {
    pub fn new(editor: &mut Editor, game: &Path, registry: &Registry) -> Self {
        let export = std::mem::take(&mut editor.menu.file_menu.export_project).to_base();
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let button = widgets::button(
            ctx,
            "Package",
            "Saves, and makes an archive of the game with this project's data.",
        );
        let status = widgets::paragraph(ctx, "", widgets::DIM);
        ctx[status].set_visibility(false);
        Self {
            programs: game.with_file_name(""),
            game: Project::program_of(registry),
            button,
            export,
            status,
            is_wanted: false,
            job: None,
        }
    }
}

impl EditorPlugin for Packaging {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let is_export = matches!(message.data_from(self.export), Some(MenuItemMessage::Click));
        if (is_export || widgets::is_click(message, self.button)) && self.job.is_none() {
            self.is_wanted = true;
            crate::open_scene::save_all(editor);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let (text, colour) = if std::mem::take(&mut self.is_wanted) {
            let (programs, game) = (self.programs.clone(), self.game);
            self.job = Some(std::thread::spawn(move || package(&programs, game)));
            (
                "Packaging. In a checkout, the first time builds the engine again.".to_owned(),
                widgets::DIM,
            )
        } else if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            match job.join().unwrap_or_else(|_| Err(Error::new("packaging failed"))) {
                Ok(done) => (done, widgets::GOOD),
                Err(error) => (error.to_string(), widgets::ERROR),
            }
        } else {
            return;
        };
        let ui = editor.engine.user_interfaces.first_mut();
        widgets::say(ui, self.status, &text, colour);
        ui.send(self.button, WidgetMessage::Enabled(self.job.is_none()));
        // The panel may be scrolled away from someone who came by the File menu.
        if self.job.is_none() {
            widgets::alert(ui, "Package", &text);
        }
    }

    /// Keeps the editor awake to say how it ended.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.job.is_some()
    }
}
