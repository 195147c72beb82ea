//! The menu's page of replays.

use super::files::{Files, Wanted};
use super::theme::{self, MUTED, caption, wide_button};
use egui::{Button, ScrollArea, Ui};
use ringer_game::StateDir;
use ringer_game::objects::Registry;
use ringer_game::replay::{RECENT_MATCHES, Shelf, Shelved};
use ringer_rules::printable;
use std::path::PathBuf;
use std::time::Duration;

const ROW: f32 = 30.0;
const KEEP_WIDTH: f32 = 62.0;

#[derive(Default)]
pub(super) struct ReplayList {
    /// The folders are not read until the page is shown.
    replays: Option<Vec<Shelved>>,
}

fn ago(age: Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

fn label(Shelved { header, written, .. }: &Shelved, registry: &Registry) -> String {
    let mode = registry.mode_named(&header.mode).map_or(header.mode.as_str(), |mode| mode.title());
    let (arena, age) = (theme::sentence(&header.arena), ago(written.elapsed().unwrap_or_default()));
    printable(&format!("{arena} · {mode} · {age}"))
}

impl ReplayList {
    /// Returns the replay that was picked. `notice` is told where one has been kept.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        registry: &Registry,
        state: &StateDir,
        files: &mut Files,
        notice: &mut Option<String>,
    ) -> Option<PathBuf> {
        let replays = self.replays.get_or_insert_with(|| {
            let mut replays = [Shelf::Recent.list(state), Shelf::Kept.list(state)].concat();
            replays.sort_by_key(|replay| std::cmp::Reverse(replay.written));
            replays
        });
        if wide_button(ui, "Open a file…", false).clicked() {
            files.ask(Wanted::Replay);
        }
        let rule = format!(
            "The last {RECENT_MATCHES} matches that you hosted are listed here. Keep saves one for good."
        );
        ui.colored_label(MUTED, rule);
        caption(ui, if replays.is_empty() { "THERE ARE NONE YET" } else { "NEWEST FIRST" });
        let mut outcome = None;
        ScrollArea::vertical().max_height(390.0).show_rows(ui, ROW, replays.len(), |ui, rows| {
            for replay in &mut replays[rows] {
                ui.horizontal(|ui| {
                    let is_recent = replay.shelf == Shelf::Recent;
                    let width = ui.available_width() - KEEP_WIDTH - ui.spacing().item_spacing.x;
                    let watch =
                        ui.add_sized([width, ROW], Button::new(label(replay, registry)).truncate());
                    if watch.on_hover_text(printable(&replay.file.display().to_string())).clicked()
                    {
                        outcome = Some(replay.file.clone());
                    }
                    let keep = Button::new(if is_recent { "Keep" } else { "Kept" });
                    if ui.add_enabled(is_recent, keep.min_size([KEEP_WIDTH, ROW].into())).clicked()
                    {
                        *notice = Some(match replay.keep(state) {
                            Ok(()) => {
                                printable(&format!("it is kept as {}", replay.file.display()))
                            }
                            Err(error) => error.to_string(),
                        });
                    }
                });
            }
        });
        outcome
    }
}
