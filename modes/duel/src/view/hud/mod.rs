//! The HUD of a duel: both fighters' health, the five actions and the calls.

mod slots;

use super::sounds::CORRUPT;
use crate::DuelController;
use crate::combat::{Action, Clash, Duellist, Outcome, Repertoire, Side, Slot, Stance};
use glam::Vec3;
use ringer_game::Cue;
use ringer_game::scripts::Phase;
use ringer_rules::NetId;
use ringer_view::MatchView;
use ringer_view::audio::{Mixer, Sound};
use ringer_view::egui::{Align2, Color32, Rect, pos2, vec2};
use ringer_view::hud::{Canvas, HudPart, MARGIN, cells, lettering};
use ringer_view::scene::ease;
use ringer_view::theme::{ACCENT, DANGER, INK, MUTED, SMOKE, bold, rgb, tab};

/// The room that each bar leaves for the clock in the middle, and for the standings at the edge.
const CLOCK_ROOM: f32 = 58.0;
const SIDE_ROOM: f32 = 220.0;
const WIDEST_BAR: f32 = 380.0;
const POPUP_SECONDS: f32 = 0.8;
const NEWS_SECONDS: f32 = 3.0;

/// One side of the round, as last seen.
#[derive(Clone, Copy)]
struct HealthBar {
    player: NetId,
    stance: Stance,
    /// The share of health a moment ago.
    trailing: f32,
}

/// A number or a word that rises from where an attack landed.
struct Popup {
    text: String,
    colour: Color32,
    place: Vec3,
    age: f32,
}

#[derive(Default)]
pub(super) struct DuelHud {
    /// The challenger's, then the boss's.
    bars: [Option<HealthBar>; 2],
    popups: Vec<Popup>,
    /// The slot that was corrupted last, and the seconds for which that is still news.
    corrupted: Option<(Slot, f32)>,
    /// Seconds left of the call that starts a round.
    call: f32,
}

fn colour_of(action: &Action) -> Color32 {
    rgb([action.tint.red, action.tint.green, action.tint.blue]).lerp_to_gamma(INK, 0.15)
}

fn health(stance: Stance) -> f32 {
    f32::from(stance.health) / f32::from(u8::MAX)
}

impl DuelHud {
    fn follow(&mut self, view: &MatchView, player: NetId, stance: Stance, mixer: &mut Mixer) {
        let bar = &mut self.bars[stance.side as usize];
        let fresh = HealthBar { player, stance, trailing: health(stance) };
        let before = bar.replace(HealthBar { trailing: bar.unwrap_or(fresh).trailing, ..fresh });
        let before = before.unwrap_or(fresh).stance;
        let is_new =
            |&slot: &Slot| stance.action_in(slot).corrupt && !before.action_in(slot).corrupt;
        if let Some(slot) = Slot::ALL.into_iter().find(is_new) {
            self.corrupted = Some((slot, NEWS_SECONDS));
            mixer.play(CORRUPT, None);
        }
        // The first round has the countdown's own call.
        let is_called = self.call > 1.0 && stance.held == 0;
        if stance.side == Side::Challenger && view.status().phase == Phase::Playing {
            if is_called {
                self.call = 0.8;
                mixer.play(Sound::START, None);
            } else if stance.held > 30 {
                self.call = 2.0;
            }
        }
    }

    fn show_bar(
        &self,
        &Canvas { painter, screen, view, .. }: &Canvas,
        bar: HealthBar,
        repertoire: &Repertoire,
    ) {
        let HealthBar { player, stance, trailing } = bar;
        let way = if stance.side == Side::Boss { 1.0 } else { -1.0 };
        let width = (screen.width() / 2.0 - CLOCK_ROOM - SIDE_ROOM).clamp(120.0, WIDEST_BAR);
        let middle = screen.center_top() + vec2(way * (CLOCK_ROOM + width / 2.0), MARGIN + 26.0);
        let rect = Rect::from_center_size(middle, vec2(width, 52.0));
        painter.rect_filled(rect, 5, SMOKE);
        let inside = rect.shrink2(vec2(11.0, 8.0));
        let first = Stance { corrupted: 0, ..stance }.action_in(Slot::Move);
        let colour = repertoire.get(first).map_or(INK, colour_of);
        // A challenger loses an action with each cell.
        let count =
            if stance.side == Side::Boss { 1 } else { repertoire.corruption.len() as u32 + 1 };
        let track = inside.with_min_y(inside.bottom() - 13.0);
        cells(painter, track, count, &[(trailing, INK), (health(stance), colour)]);

        let (role, ink) = match (stance.side, stance.corrupted.count_ones()) {
            (Side::Boss, _) => ("BOSS".to_owned(), MUTED),
            (_, 0) => ("CHALLENGER".to_owned(), MUTED),
            (_, count) => (
                format!("CORRUPTED {count}/{}", repertoire.corruption.len()),
                repertoire.corruption.first().map_or(DANGER, colour_of).lerp_to_gamma(INK, 0.3),
            ),
        };
        let role = painter.text(
            inside.right_top() + vec2(0.0, 4.0),
            Align2::RIGHT_TOP,
            role,
            bold(11.0),
            ink,
        );
        let ink = if player == view.me() { ACCENT } else { INK };
        let beside = painter.with_clip_rect(rect.with_max_x(role.left() - 6.0));
        beside.text(inside.left_top(), Align2::LEFT_TOP, view.name_of(player), bold(16.0), ink);
    }

    fn show_calls(&self, canvas: &Canvas, repertoire: &Repertoire) {
        let &Canvas { painter, screen, view, .. } = canvas;
        let at = |share: f32| pos2(screen.center().x, screen.top() + screen.height() * share);
        if self.call > 0.0 {
            let text = if self.call > 1.0 { "READY" } else { "FIGHT" };
            let ink = INK.gamma_multiply((self.call * 2.5).min(1.0));
            lettering(painter, at(0.3), Align2::CENTER_CENTER, text, bold(64.0), ink);
        }
        let names = self.corrupted.and_then(|(slot, _)| {
            let of = |corrupt| {
                repertoire.iter().find(|(id, _)| {
                    (id.side, id.slot, id.corrupt) == (Side::Challenger, slot, corrupt)
                })
            };
            Some((of(false)?.1, of(true)?.1))
        });
        let below = screen.center_top() + vec2(0.0, MARGIN + 92.0);
        let is_fighting = self.bars.iter().flatten().any(|bar| bar.player == view.me());
        let waits = view.standings().iter().any(|(id, _)| *id == view.me()) && !is_fighting;
        if let Some((old, new)) = names {
            let parts = [
                ("Corrupted: ", INK),
                (&old.name, colour_of(old)),
                (" is now ", INK),
                (&new.name, colour_of(new).lerp_to_gamma(INK, 0.3)),
            ];
            tab(painter, below, Align2::CENTER_BOTTOM, bold(18.0), &parts);
        } else if waits {
            tab(
                painter,
                below,
                Align2::CENTER_BOTTOM,
                bold(18.0),
                &[("Waiting for your turn against the boss", INK)],
            );
        }
    }
}

impl HudPart for DuelHud {
    fn update(&mut self, view: &MatchView, cues: &[Cue], mixer: &mut Mixer, dt: f32) {
        for (id, _) in view.scripts::<DuelController>() {
            let own = view.pawn::<Duellist>().filter(|_| id == view.me()).map(|own| own.stance);
            match own.or_else(|| Some(view.look_of::<DuelController>(id)?.1.stance)) {
                Some(stance) => self.follow(view, id, stance, mixer),
                None => self
                    .bars
                    .iter_mut()
                    .flatten()
                    .filter(|it| it.player == id)
                    .for_each(|it| it.stance.health = 0),
            }
        }
        for bar in &mut self.bars {
            bar.take_if(|bar| view.presence(bar.player).is_none());
            if let Some(bar) = bar {
                ease(&mut bar.trailing, health(bar.stance), 3.0, dt);
            }
        }
        self.call -= if self.call > 1.0 { 0.0 } else { dt };
        self.corrupted =
            self.corrupted.map(|(slot, left)| (slot, left - dt)).filter(|it| it.1 > 0.0);
        self.popups.iter_mut().for_each(|popup| popup.age += dt / POPUP_SECONDS);
        self.popups.retain(|popup| popup.age < 1.0);
        for cue in cues {
            let Some(clash) = cue.get::<Clash>() else { continue };
            let (text, colour) = match clash.outcome {
                Outcome::Hit { damage } if clash.action.side == Side::Boss => {
                    (format!("{damage:.0}"), DANGER)
                }
                Outcome::Hit { damage } => (format!("{damage:.0}"), INK),
                Outcome::Evaded => ("EVADED".to_owned(), MUTED),
                Outcome::Cancelled { .. } if clash.action.slot != Slot::Ranged => {
                    ("BLOCKED".to_owned(), ACCENT)
                }
                Outcome::Cancelled { .. } => continue,
            };
            self.popups.push(Popup { text, colour, place: clash.place, age: 0.0 });
        }
    }

    fn show(&self, canvas: &Canvas) {
        let &Canvas { painter, view, .. } = canvas;
        let Some(repertoire) = view.tuning::<Duellist>() else { return };
        for Popup { text, colour, place, age } in &self.popups {
            let ink = colour.gamma_multiply((2.5 - age * 2.5).min(1.0));
            if let Some(at) = canvas.spot(*place + Vec3::Y * (1.6 + age * 1.5)) {
                lettering(painter, at, Align2::CENTER_BOTTOM, text, bold(20.0), ink);
            }
        }
        self.bars.iter().flatten().for_each(|bar| self.show_bar(canvas, *bar, repertoire));
        if canvas.is_clear {
            self.show_calls(canvas, repertoire);
        }
        let Some(own) = view.pawn::<Duellist>() else { return };
        slots::show(canvas, &own, repertoire, self.corrupted.map(|(slot, _)| slot));
    }
}
