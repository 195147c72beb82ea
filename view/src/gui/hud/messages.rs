//! The kill feed and the chat: lines that show for a while.

use super::icons::Icons;
use super::{Canvas, MARGIN};
use crate::audio::{Mixer, Sound};
use crate::gui::theme::{ACCENT, INK, MUTED, SMOKE, colour_of, tab};
use egui::{Align2, Color32, FontId, Pos2, Rect, Stroke, StrokeKind, vec2};
use ringer_game::Cue;
use ringer_online::client::MatchView;
use ringer_rules::NetId;
use ringer_rules::weapons::WeaponId;
use std::collections::VecDeque;

const FEED_LINES: usize = 5;
const FEED_SECONDS: f32 = 6.0;
const CHAT_LINES: usize = 8;
const CHAT_SECONDS: f32 = 12.0;
/// A longer name is cut short in the feed, which must not reach the compass.
const NAME_WIDTH: f32 = 110.0;

type Name = (String, Color32);

struct Kill {
    killer: Option<Name>,
    weapon: Option<WeaponId>,
    victim: Name,
    is_own: bool,
    age: f32,
}

struct ChatLine {
    speaker: Option<Name>,
    text: String,
    age: f32,
}

#[derive(Default)]
pub(super) struct Messages {
    /// The latest kills, newest first.
    feed: VecDeque<Kill>,
    chat: VecDeque<ChatLine>,
}

impl Messages {
    pub fn clear_feed(&mut self) {
        self.feed.clear();
    }

    pub fn update(&mut self, view: &MatchView, cues: &[Cue], mixer: &mut Mixer, dt: f32) {
        self.feed.iter_mut().for_each(|kill| kill.age += dt);
        self.chat.iter_mut().for_each(|line| line.age += dt);
        let name = |id: NetId| (view.name_of(id), colour_of(view, id));
        for cue in cues {
            match cue {
                &Cue::Death { victim, killer, weapon } => {
                    let is_own = victim == view.me() || killer == Some(view.me());
                    self.feed.push_front(Kill {
                        killer: killer.map(name),
                        weapon,
                        victim: name(victim),
                        is_own,
                        age: 0.0,
                    });
                }
                Cue::Chat { speaker, text } => {
                    let (name, colour) = name(*speaker);
                    let speaker =
                        Some((format!("{name}: "), if colour == INK { ACCENT } else { colour }));
                    self.chat.push_front(ChatLine { speaker, text: text.clone(), age: 0.0 });
                    mixer.play(Sound::CHAT, None);
                }
                Cue::Notice(text) => {
                    self.chat.push_front(ChatLine { speaker: None, text: text.clone(), age: 0.0 })
                }
                _ => {}
            }
        }
        self.feed.truncate(FEED_LINES);
        self.chat.truncate(CHAT_LINES);
    }

    /// While the player types, old lines of chat come back.
    pub fn show(&self, canvas: &Canvas, is_typing: bool) {
        let mut at = canvas.screen.right_top() + vec2(-MARGIN, MARGIN);
        for kill in self.feed.iter().rev().filter(|kill| kill.age < FEED_SECONDS) {
            at.y += kill.show(canvas, at).height() + 3.0;
        }
        let mut at = canvas.screen.left_bottom() + vec2(MARGIN, -168.0);
        for ChatLine { speaker, text, .. } in
            self.chat.iter().filter(|line| is_typing || line.age < CHAT_SECONDS)
        {
            let parts = match speaker {
                Some((name, colour)) => vec![(name.as_str(), *colour), (text.as_str(), INK)],
                None => vec![(text.as_str(), MUTED)],
            };
            at.y -=
                tab(canvas.painter, at, Align2::LEFT_BOTTOM, FontId::proportional(14.0), &parts)
                    .height()
                    + 3.0;
        }
    }
}

impl Kill {
    fn show(&self, &Canvas { painter, view, icons, .. }: &Canvas, corner: Pos2) -> Rect {
        let word = |(text, colour): &Name| {
            let mut job = egui::text::LayoutJob::simple_singleline(
                text.clone(),
                FontId::proportional(14.0),
                *colour,
            );
            job.wrap = egui::text::TextWrapping::truncate_at_width(NAME_WIDTH);
            painter.layout_job(job)
        };
        let pictured = self.weapon.filter(|&weapon| icons.has(weapon));
        let weapon = self.weapon.and_then(|weapon| view.rules().arsenal.get(weapon));
        let unarmed = if self.killer.is_some() { "destroyed" } else { "The arena" };
        let means = word(&(weapon.map_or(unarmed, |weapon| &weapon.name).to_owned(), MUTED));
        let (killer, victim, icon) =
            (self.killer.as_ref().map(word), word(&self.victim), Icons::size(48.0));
        let widths = [
            killer.as_ref().map_or(0.0, |killer| killer.size().x + 8.0),
            pictured.map_or(means.size().x, |_| icon.x) + 8.0,
            victim.size().x,
        ];
        let rect =
            Align2::RIGHT_TOP.anchor_size(corner, vec2(widths.iter().sum::<f32>() + 18.0, 25.0));
        painter.rect_filled(rect, 3, SMOKE);
        if self.is_own {
            painter.rect_stroke(rect, 3, Stroke::new(1.5_f32, INK), StrokeKind::Inside);
        }
        let mut at = rect.left_center() + vec2(9.0, 0.0);
        if let Some(weapon) = pictured {
            icons.draw(
                painter,
                weapon,
                Align2::LEFT_CENTER.anchor_size(at + vec2(widths[0], 0.0), icon),
                INK,
            );
        }
        for (galley, width) in
            [killer, pictured.is_none().then_some(means), Some(victim)].into_iter().zip(widths)
        {
            if let Some(galley) = galley {
                painter.galley(at - vec2(0.0, galley.size().y / 2.0), galley, INK);
            }
            at.x += width;
        }
        rect
    }
}
