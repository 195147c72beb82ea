//! The kill feed and the chat: lines that show for a while.

use super::theme::{ACCENT, INK, MUTED, tab};
use crate::Cue;
use crate::client::MatchView;
use egui::{Align2, Color32, FontId, Painter, Rect, vec2};
use ringer_rules::NetId;
use std::collections::VecDeque;

const FEED_LINES: usize = 5;
const FEED_SECONDS: f32 = 6.0;
const CHAT_LINES: usize = 8;
const CHAT_SECONDS: f32 = 12.0;

struct Line {
    parts: Vec<(String, Color32)>,
    age: f32,
}

#[derive(Default)]
pub(super) struct Messages {
    /// Newest first.
    feed: VecDeque<Line>,
    chat: VecDeque<Line>,
}

impl Messages {
    pub fn update(&mut self, view: &MatchView, cues: &[Cue], dt: f32) {
        self.feed.iter_mut().chain(&mut self.chat).for_each(|line| line.age += dt);
        let name = |id: NetId| (view.name_of(id), if id == view.me() { ACCENT } else { INK });
        for cue in cues {
            let (lines, parts) = match cue {
                Cue::Death { victim, killer, weapon } => {
                    let weapon = weapon
                        .and_then(|weapon| view.rules().arsenal.get(weapon))
                        .map(|weapon| weapon.name.as_str());
                    let parts = match (killer, weapon) {
                        (Some(killer), _) => vec![
                            name(*killer),
                            (format!("  {}  ", weapon.unwrap_or("beat")), MUTED),
                            name(*victim),
                        ],
                        (None, Some(weapon)) => {
                            vec![name(*victim), (format!("  own {weapon}"), MUTED)]
                        }
                        (None, None) => vec![name(*victim), ("  fell".to_owned(), MUTED)],
                    };
                    (&mut self.feed, parts)
                }
                Cue::Chat { speaker, text } => (
                    &mut self.chat,
                    vec![(format!("{}: ", view.name_of(*speaker)), ACCENT), (text.clone(), INK)],
                ),
                Cue::Notice(text) => (&mut self.chat, vec![(text.clone(), MUTED)]),
                _ => continue,
            };
            lines.push_front(Line { parts, age: 0.0 });
        }
        self.feed.truncate(FEED_LINES);
        self.chat.truncate(CHAT_LINES);
    }

    /// While the player types, old lines of chat come back.
    pub fn show(&self, painter: &Painter, screen: Rect, is_typing: bool) {
        let draw = |line: &Line, at, align| {
            let parts: Vec<_> =
                line.parts.iter().map(|(text, colour)| (text.as_str(), *colour)).collect();
            tab(painter, at, align, FontId::proportional(15.0), &parts).height() + 3.0
        };
        let mut at = screen.right_top() + vec2(-24.0, 20.0);
        for line in self.feed.iter().rev().filter(|line| line.age < FEED_SECONDS) {
            at.y += draw(line, at, Align2::RIGHT_TOP);
        }
        let mut at = screen.left_bottom() + vec2(24.0, -146.0);
        for line in self.chat.iter().filter(|line| is_typing || line.age < CHAT_SECONDS) {
            at.y -= draw(line, at, Align2::LEFT_BOTTOM);
        }
    }
}
