//! The Package command. File > Export Project runs it too: the stock export would delete its
//! destination and look for a program of another name.

use crate::widgets::{self, Widget};
use fyrox::engine::ApplicationLoopController;
use fyrox::gui::menu::MenuItemMessage;
use fyrox::gui::message::UiMessage;
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::Editor;
use fyroxed_base::plugin::EditorPlugin;
use ringer_game::check::Survey;
use ringer_game::content::{Content, Kind};
use ringer_game::{Context, Error, Project, Result};
use ringer_package::{LICENCES, Package};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread::JoinHandle;

const OUT: &str = "packages";

pub struct Packaging {
    /// The folder of the game and this editor.
    programs: PathBuf,
    content: Content,
    pub button: Widget,
    export: Widget,
    pub status: Widget,
    /// Starts once the scenes have been saved.
    is_wanted: bool,
    job: Option<JoinHandle<Result<Outcome>>>,
}

/// What Package has done.
struct Outcome {
    text: String,
    has_errors: bool,
}

/// Each arena that has errors, with their number.
fn faulty_arenas(content: &Content) -> Vec<String> {
    let fault = |name: String| match Survey::of(content, name.as_ref()).map(|it| it.errors()) {
        Ok(0) => None,
        Ok(1) => Some(format!("{name} (1 error)")),
        Ok(count) => Some(format!("{name} ({count} errors)")),
        Err(_) => Some(format!("{name} (cannot be read)")),
    };
    content.names(Kind::ARENA).into_iter().filter_map(fault).collect()
}

/// Checks the arenas and writes the archive. An arena with errors goes in too, as its author may
/// want help with it.
fn package(programs: &Path, content: &Content, out: &Path) -> Result<Outcome> {
    let faulty = faulty_arenas(content);
    let is_a_checkout = Path::new("tools/xtask").is_dir()
        && !programs.join(LICENCES).is_file()
        && !programs.join("data").is_dir();
    let mut text = if is_a_checkout { build(out)? } else { pack(programs, content, out)? };
    text += &match faulty.is_empty() {
        true => "\nNo arena has errors.".to_owned(),
        false => format!("\nThese arenas have errors: {}.", faulty.join(", ")),
    };
    Ok(Outcome { text, has_errors: !faulty.is_empty() })
}

/// Takes the programs as they are.
fn pack(programs: &Path, content: &Content, out: &Path) -> Result<String> {
    let game = Project::program_of(content.registry());
    let package = Package {
        name: &format!("{game}-game-{}", std::env::consts::OS),
        game,
        programs,
        data: content.folders(),
        with_editor: false,
        as_application: cfg!(target_os = "macos"),
    };
    let archive = package.write_to(out).context(|| "cannot package".to_owned())?;
    let lack = format!(", without {LICENCES}, as there is none beside the programs");
    let lack = if programs.join(LICENCES).is_file() { "" } else { &lack };
    Ok(format!("Wrote {}{lack}.", archive.display()))
}

fn build(out: &Path) -> Result<String> {
    let mut cargo = Command::new("cargo");
    let output =
        cargo.args(["xtask", "package", "--out"]).arg(out).stderr(Stdio::inherit()).output();
    match output.context(|| "cannot run cargo".to_owned())? {
        output if output.status.success() => {
            Ok(format!("Wrote {}", String::from_utf8_lossy(&output.stdout).trim()))
        }
        _ => Err(Error::new("`cargo xtask package` failed; the terminal says why")),
    }
}

impl Packaging {
    pub fn new(editor: &mut Editor, game: &Path, content: &Content) -> Self {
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
            content: content.clone(),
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
            let (programs, content) = (self.programs.clone(), self.content.clone());
            self.job = Some(std::thread::spawn(move || package(&programs, &content, OUT.as_ref())));
            (
                "Checking the arenas, and packaging. In a checkout, the first time builds the engine again.".to_owned(),
                widgets::DIM,
            )
        } else if let Some(job) = self.job.take_if(|job| job.is_finished()) {
            match job.join().unwrap_or_else(|_| Err(Error::new("packaging failed"))) {
                Ok(Outcome { text, has_errors: true }) => (text, widgets::WARNING),
                Ok(Outcome { text, .. }) => (text, widgets::GOOD),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plain_copy_is_packaged_and_its_faulty_arenas_are_named() {
        let folder = tempfile::tempdir().unwrap();
        let (data, out) = (folder.path().join("data"), folder.path().join("out"));
        let shipped = Content::open(None, ringer_modes::registry()).unwrap();
        for (name, file) in ringer_package::files_below(&shipped.folders()[0], ".").unwrap() {
            if !name.starts_with("./arenas/") || name.contains("/crucible.") {
                std::fs::create_dir_all(data.join(&name).parent().unwrap()).unwrap();
                std::fs::copy(file, data.join(name)).unwrap();
            }
        }
        std::fs::write(folder.path().join("ringer"), "a program").unwrap();
        let content = Content::open(Some(&data), ringer_modes::registry()).unwrap();
        let text = || package(folder.path(), &content, &out).unwrap().text;
        assert!(text().ends_with("No arena has errors."));
        assert_eq!(out.read_dir().unwrap().count(), 1);

        std::fs::write(data.join("arenas/cut.rgs"), "FTAX").unwrap();
        std::fs::copy(data.join("prefabs/waypoint.rgs"), data.join("arenas/bare.rgs")).unwrap();
        let text = text();
        assert!(
            text.contains("errors: bare (") && text.ends_with(", cut (cannot be read)."),
            "{text}"
        );
    }
}
