//! One clip of a screening: a player's view with nothing that names them, and then the question.

use super::{Destination, Ending, PlaySession};
use crate::gui::Overlay;
use crate::gui::hud::line;
use crate::theme::{self, INK, MUTED, bold, heading, wide_button};
use egui::{Align2, Key, Ui, Vec2, vec2};
use ringer_game::content::Content;
use ringer_game::replay::Screening;
use ringer_game::{Result, StateDir};
use ringer_rules::{NetId, TICK_RATE};
use std::ops::Range;

/// A clip, and how far the viewer has got with it.
pub(super) struct Showing {
    pub player: NetId,
    positions: Range<u32>,
    /// Its place among the clips, and how many there are.
    place: usize,
    count: usize,
    question: &'static str,
    answers: [&'static str; 2],
    /// Only the first clip waits for the viewer.
    has_begun: bool,
    /// The position that is on screen.
    position: u32,
}

impl Showing {
    /// The seconds to play in a frame of `dt`, from `position`.
    pub fn advance(&mut self, position: u32, is_paused: bool, dt: f32) -> f32 {
        self.position = position;
        let left_s = self.positions.end.saturating_sub(position) as f32 / TICK_RATE as f32;
        if self.has_begun && !is_paused { dt.min(left_s) } else { 0.0 }
    }

    fn title(&self) -> String {
        format!("CLIP {} OF {}", self.place + 1, self.count)
    }

    fn show_progress(&self, ui: &Ui) {
        let (painter, screen) = (ui.painter(), ui.ctx().content_rect());
        for way in [Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT, Vec2::UP] {
            line(painter, [4.0, 10.0].map(|it| screen.center() + way * it).into(), 2.0, INK);
        }
        let left_s = self.positions.end.saturating_sub(self.position).div_ceil(TICK_RATE);
        let parts = [(&*self.title(), INK), (&*format!("   {left_s} S"), MUTED)];
        let at = screen.center_bottom() - vec2(0.0, 40.0);
        theme::tab(painter, at, Align2::CENTER_BOTTOM, bold(18.0), &parts);
    }
}

/// A panel with a button for each choice, which its key also presses. Gives the choice's place.
fn ask(ui: &Ui, title: &str, text: &str, choices: &[(&str, Key)]) -> Option<usize> {
    theme::dim(ui);
    theme::panel(ui, "clip", (Align2::CENTER_CENTER, Vec2::ZERO), 420.0, |ui| {
        heading(ui, title, 22.0, INK);
        ui.label(egui::RichText::new(text).size(17.0));
        ui.add_space(8.0);
        let mut chosen = None;
        for (place, &(choice, key)) in choices.iter().enumerate() {
            let is_clicked =
                wide_button(ui, &format!("{choice}  ({})", key.name()), false).clicked();
            let is_first_press = |event: &egui::Event| matches!(event, egui::Event::Key { key: it, pressed: true, repeat: false, .. } if *it == key);
            if is_clicked || ui.input(|input| input.events.iter().any(is_first_press)) {
                chosen = Some(place);
            }
        }
        chosen
    })
}

impl PlaySession {
    /// Opens the clip at `place`; none if there are no more. Each clip loads its arena anew, or the
    /// lack of a pause would show that two are from one match.
    pub fn of_clip(
        screening: &Screening,
        place: usize,
        content: &Content,
        state: &StateDir,
    ) -> Result<Option<Self>> {
        let Some(clip) = screening.clips.get(place) else { return Ok(None) };
        let mut session = Self::new(Destination::replay(&clip.replay, content, state)?);
        session.debugger = None;
        session.clip = Some(Showing {
            player: clip.player,
            positions: clip.positions.clone(),
            place,
            count: screening.clips.len(),
            question: screening.question,
            answers: screening.answers,
            has_begun: place > 0,
            position: 0,
        });
        session.rewind_clip();
        Ok(Some(session))
    }

    fn rewind_clip(&self) {
        if let (Some(clip), Destination::Replay { player, .. }) = (&self.clip, &self.destination) {
            player.probe().seek(clip.positions.start + 1);
        }
    }

    /// Draws in place of the HUD.
    pub(super) fn show_clip(&mut self, ui: &Ui) -> Option<Ending> {
        let clip = self.clip.as_mut()?;
        if matches!(self.overlay, Overlay::Pause(_)) {
            let choices = [("Go on", Key::Space), ("Stop", Key::Q)];
            let text = "Your answers so far are kept, even if you stop.";
            if ask(ui, &clip.title(), text, &choices)? == 1 {
                return Some(Ending::Quit);
            }
            self.overlay = Overlay::None;
        } else if !clip.has_begun {
            let text = format!(
                "You will see {} clips, each through the eyes of one player. After each you are asked: {}",
                clip.count, clip.question
            );
            clip.has_begun = ask(ui, "CLIPS", &text, &[("Begin", Key::Space)]).is_some();
        } else if clip.position < clip.positions.end {
            clip.show_progress(ui);
        } else {
            let [first, second] = clip.answers;
            let choices = [(first, Key::Num1), (second, Key::Num2), ("Watch it again", Key::R)];
            let is_last = clip.place + 1 == clip.count;
            let farewell =
                "\nThis is the last clip. Your answers are saved, and the window then closes.";
            let text = [clip.question, if is_last { farewell } else { "" }].concat();
            match ask(ui, &clip.title(), &text, &choices)? {
                answer @ (0 | 1) => return Some(Ending::Answered { clip: clip.place, answer }),
                _ => self.rewind_clip(),
            }
        }
        None
    }
}
