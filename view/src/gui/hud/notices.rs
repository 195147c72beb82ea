//! News in large letters, each with its sound: the countdown, announcements, kills and pickups.

use super::Canvas;
use super::gauges::supply_ink;
use super::strokes::lettering;
use crate::audio::{Mixer, Sound};
use crate::gui::scores::{Outcome, ordinal, outcome};
use crate::gui::theme::{DANGER, GOOD, INK, bold, tab, tint};
use crate::settings::Action;
use egui::{Align2, Color32, pos2, vec2};
use ringer_game::scripts::{Phase, Supply};
use ringer_game::{Cue, Tone};
use ringer_online::client::MatchView;
use std::collections::VecDeque;

const BANNER_SECONDS: f32 = 3.5;
const MOST_BANNERS: usize = 3;
const OWN_NEWS_SECONDS: f32 = 2.4;

struct Line {
    text: String,
    colour: Color32,
    seconds_left: f32,
}

impl Line {
    fn opacity(&self) -> f32 {
        (self.seconds_left * 2.5).clamp(0.0, 1.0)
    }
}

#[derive(Default)]
pub(super) struct Notices {
    /// The countdown's number, or the word that starts the match.
    call: Option<Line>,
    /// News of the match, which is shown at the top.
    banners: VecDeque<Line>,
    /// News of this player, which is shown under the crosshair.
    own_news: Option<Line>,
    /// The phase and the countdown's second, as last seen.
    seen: Option<(Phase, u32)>,
    /// Seconds left of the hint that follows a jetpack.
    hint: f32,
}

impl Notices {
    pub fn update(
        &mut self,
        view: &MatchView,
        cues: &[Cue],
        start_call: &str,
        mixer: &mut Mixer,
        dt: f32,
    ) {
        self.banners
            .iter_mut()
            .chain(&mut self.call)
            .chain(&mut self.own_news)
            .for_each(|line| line.seconds_left -= dt);
        self.banners.retain(|line| line.seconds_left > 0.0);
        self.hint -= dt;
        self.follow_phase(view, start_call, mixer);
        for cue in cues {
            let (text, colour) = match cue {
                Cue::Announcement { text, tone } => {
                    let (colour, sound) = match tone {
                        Tone::Good => (GOOD, Sound::GOOD),
                        Tone::Bad => (DANGER, Sound::BAD),
                        Tone::Neutral => (INK, Sound::CHAT),
                    };
                    mixer.play(sound, None);
                    self.announce(text.clone(), colour);
                    continue;
                }
                Cue::Death { victim, killer, .. } if *killer == Some(view.me()) => {
                    kill(view, *victim)
                }
                Cue::PickedUp { weapon } => match view.rules().arsenal.get(*weapon) {
                    Some(weapon) => (weapon.name.clone(), tint(weapon)),
                    None => continue,
                },
                Cue::Collected(Supply::Health) => ("Repaired".to_owned(), GOOD),
                Cue::Collected(Supply::Armour) => ("Armour".to_owned(), supply_ink(Supply::Armour)),
                Cue::Collected(Supply::Power) => {
                    ("Power: your shots hit harder".to_owned(), supply_ink(Supply::Power))
                }
                Cue::Empowered { player } if *player != view.me() => {
                    let text = format!("{} has the power", view.name_of(*player));
                    self.announce(text, supply_ink(Supply::Power));
                    continue;
                }
                Cue::Collected(Supply::Jetpack) => {
                    self.hint = 5.0;
                    ("Jetpack".to_owned(), INK)
                }
                _ => continue,
            };
            self.own_news = Some(Line { text, colour, seconds_left: OWN_NEWS_SECONDS });
        }
    }

    fn announce(&mut self, text: String, colour: Color32) {
        self.banners.push_back(Line { text, colour, seconds_left: BANNER_SECONDS });
        self.banners.drain(..self.banners.len().saturating_sub(MOST_BANNERS));
    }

    fn follow_phase(&mut self, view: &MatchView, start_call: &str, mixer: &mut Mixer) {
        let status = view.status();
        let ends = status.ends.filter(|_| status.phase == Phase::Countdown);
        let now =
            (status.phase, ends.map_or(0, |ends| view.seconds_until(ends).ceil().max(1.0) as u32));
        let (sound, text) = match (self.seen.replace(now), now) {
            (Some(last), _) if last == now => return,
            (_, (Phase::Countdown, second)) => (Sound::TICK, second.to_string()),
            (Some((Phase::Countdown, _)), (Phase::Playing, _)) => {
                (Sound::START, start_call.to_owned())
            }
            (_, (Phase::Results, _)) if outcome(view) == Outcome::Lost => {
                (Sound::DEFEAT, String::new())
            }
            (_, (Phase::Results, _)) => (Sound::VICTORY, String::new()),
            _ => return,
        };
        mixer.play(sound, None);
        self.call = Some(Line { text, colour: INK, seconds_left: 1.0 });
    }

    /// A mode's `hint` takes the place of the one about the jetpack.
    pub fn show(&self, canvas: &Canvas, hint: Option<Vec<(String, Color32)>>) {
        let &Canvas { painter, screen, settings, .. } = canvas;
        let at = |share: f32| pos2(screen.center().x, screen.top() + screen.height() * share);
        if let Some(call) = self.call.as_ref().filter(|call| call.seconds_left > 0.0) {
            lettering(
                painter,
                at(0.34),
                Align2::CENTER_CENTER,
                &call.text,
                bold(72.0),
                INK.gamma_multiply(call.opacity()),
            );
        }
        let mut top = at(0.2);
        for banner in &self.banners {
            let mut painter = painter.clone();
            painter.set_opacity(banner.opacity());
            top.y += tab(
                &painter,
                top,
                Align2::CENTER_TOP,
                bold(21.0),
                &[(&banner.text, banner.colour)],
            )
            .height()
                + 4.0;
        }
        if let Some(own_news) =
            self.own_news.as_ref().filter(|own_news| own_news.seconds_left > 0.0)
        {
            let mut painter = painter.clone();
            painter.set_opacity(own_news.opacity());
            tab(
                &painter,
                at(0.68),
                Align2::CENTER_TOP,
                bold(17.0),
                &[(&own_news.text, own_news.colour)],
            );
        }
        let below = at(0.68) + vec2(0.0, 34.0);
        if let Some(hint) = hint {
            let parts: Vec<_> =
                hint.iter().map(|(text, colour)| (text.as_str(), *colour)).collect();
            tab(painter, below, Align2::CENTER_TOP, bold(15.0), &parts);
        } else if self.hint > 0.0 {
            let hint = format!("Hold {} in the air to fly", settings.key_for(Action::Jump));
            tab(painter, below, Align2::CENTER_TOP, bold(14.0), &[(&hint, INK)]);
        }
    }
}

fn kill(view: &MatchView, victim: ringer_rules::NetId) -> (String, Color32) {
    let name = view.name_of(victim);
    if view.is_friend(victim) {
        return (format!("You destroyed your teammate {name}"), DANGER);
    }
    let place = view.standings().iter().position(|(id, _)| *id == view.me());
    let place =
        place.filter(|_| view.mode().teams().is_empty() && view.status().phase == Phase::Playing);
    let standing =
        place.map(|place| format!(" · {} place", ordinal(place + 1))).unwrap_or_default();
    (format!("You destroyed {name}{standing}"), INK)
}
