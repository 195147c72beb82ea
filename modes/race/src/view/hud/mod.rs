//! The HUD of a race: time, place, lap and gate, speed, boost, and what has gone wrong.

mod map;

use crate::course::Course;
use crate::cue::{Crossing, RaceCue};
use crate::physics::Craft;
use crate::{RaceTime, Racer};
use ringer_game::Cue;
use ringer_game::scripts::Phase;
use ringer_rules::flat;
use ringer_view::Action;
use ringer_view::MatchView;
use ringer_view::audio::{Mixer, Sound};
use ringer_view::egui::{Align2, Color32, FontId, Rect, pos2, vec2};
use ringer_view::hud::{
    Canvas, GAUGE_SIZE, HudPart, MARGIN, cells, gauge_panel, lettering, ordinal, show_health,
};
use ringer_view::theme::{ACCENT, DANGER, GOOD, INK, MUTED, SMOKE, bold, tab};

const BOOST: Color32 = Color32::from_rgb(70, 200, 255);
const CROSSING_SECONDS: f32 = 2.5;
/// Seconds of going away from the next gate, or of not moving, after which help is offered.
const LOST_SECONDS: f32 = 2.5;

#[derive(Default)]
pub(super) struct RaceHud {
    /// What came of the last gate, and the seconds left of showing that.
    last_crossing: Option<(Crossing, f32)>,
    seconds_lost: f32,
}

impl HudPart for RaceHud {
    fn update(&mut self, view: &MatchView, cues: &[Cue], mixer: &mut Mixer, dt: f32) {
        self.last_crossing = self
            .last_crossing
            .map(|(last, left)| (last, left - dt))
            .filter(|(_, left)| *left > 0.0);
        for cue in cues {
            if let Some(&RaceCue::Gate(crossing)) = cue.get() {
                if crossing != Crossing::Counted {
                    mixer.play(Sound::BAD, None);
                }
                self.last_crossing = Some((crossing, CROSSING_SECONDS));
            }
        }
        let racing = view.pawn::<Craft>().filter(|_| view.status().phase == Phase::Playing);
        let nearing = racing.zip(view.markers().pop()).map(|(craft, gate)| {
            craft.velocity.dot(flat(gate.place - craft.feet).normalize_or_zero())
        });
        let is_lost = nearing.is_some_and(|speed| speed < 1.0);
        self.seconds_lost = if is_lost { self.seconds_lost + dt } else { 0.0 };
    }

    fn show(&self, canvas: &Canvas) {
        let course = &Course::of(canvas.view.world());
        let area = canvas.screen.shrink(MARGIN);
        let left = Align2::LEFT_BOTTOM.anchor_size(area.left_bottom(), GAUGE_SIZE);
        let right = Align2::RIGHT_BOTTOM.anchor_size(area.right_bottom(), GAUGE_SIZE);
        let above = |rect: Rect, height| {
            Align2::LEFT_BOTTOM
                .anchor_size(rect.left_top() - vec2(0.0, 4.0), vec2(GAUGE_SIZE.x, height))
        };
        map::show(canvas, above(right, 150.0), course);
        let Some(craft) = canvas.view.pawn::<Craft>() else { return };
        show_health(canvas, left);
        show_progress(canvas, above(left, 58.0), course);
        show_speed(canvas, right, &craft);
        if canvas.is_clear {
            self.show_advice(canvas, course);
        }
    }

    fn clock(&self, view: &MatchView) -> Option<String> {
        let own = view.script::<Racer>(view.me()).and_then(Racer::finish);
        let began = view.scripts::<Racer>().find_map(|(_, racer)| racer.run.began);
        let running = began.map(|began| RaceTime::of_ticks(view.server_time().since(began).into()));
        Some(own.or(running).unwrap_or_default().to_string())
    }

    fn start_call(&self) -> Option<&'static str> {
        Some("GO")
    }
}

impl RaceHud {
    fn show_advice(&self, canvas: &Canvas, course: &Course) {
        let &Canvas { painter, screen, view, .. } = canvas;
        let at = pos2(screen.center().x, screen.top() + screen.height() * 0.3);
        let last_crossing = self.last_crossing.map(|(crossing, left)| match crossing {
            Crossing::Counted => (format!("+{}", course.gate_points), GOOD, left - 1.5),
            Crossing::Skipped => ("MISSED A GATE".to_owned(), DANGER, left),
            Crossing::Reversed => ("WRONG WAY THROUGH".to_owned(), DANGER, left),
        });
        if let Some((text, ink, left)) = last_crossing.filter(|(.., left)| *left > 0.0) {
            let ink = ink.gamma_multiply((left * 3.0).min(1.0));
            lettering(painter, at, Align2::CENTER_CENTER, &text, bold(28.0), ink);
        }
        let key = |action| canvas.key_for(action);
        let has_erred =
            self.last_crossing.is_some_and(|(crossing, _)| crossing != Crossing::Counted);
        let hints = if view.status().phase.is_before_play() {
            let steer = format!("{} {}", key(Action::Left), key(Action::Right));
            vec![
                (key(Action::Forward), "  go     "),
                (steer, "  steer     "),
                (key(Action::Back), "  brake     "),
                (key(Action::Jump), "  boost"),
            ]
        } else if has_erred || self.seconds_lost > LOST_SECONDS {
            vec![(key(Action::Reset), "  back to the last gate")]
        } else {
            return;
        };
        let parts: Vec<_> =
            hints.iter().flat_map(|(key, what)| [(key.as_str(), ACCENT), (*what, INK)]).collect();
        tab(
            painter,
            screen.center_bottom() - vec2(0.0, MARGIN),
            Align2::CENTER_BOTTOM,
            FontId::proportional(15.0),
            &parts,
        );
    }
}

fn show_progress(&Canvas { painter, view, .. }: &Canvas, rect: Rect, course: &Course) {
    let Some(racer) = view.script::<Racer>(view.me()) else { return };
    painter.rect_filled(rect, 5, SMOKE);
    let (inside, passed) = (rect.shrink2(vec2(13.0, 10.0)), racer.gates_passed());
    let place = racer.run.place.map_or("–".to_owned(), |place| ordinal(place.into()));
    let place = painter.text(inside.left_center(), Align2::LEFT_CENTER, place, bold(34.0), ACCENT);
    let field = format!("/ {}", view.standings().len());
    painter.text(
        pos2(place.right() + 4.0, inside.bottom()),
        Align2::LEFT_BOTTOM,
        field,
        bold(12.0),
        MUTED,
    );
    let lap = format!("LAP {} / {}", course.lap(passed), course.laps);
    painter.text(inside.right_top(), Align2::RIGHT_TOP, lap, bold(17.0), INK);
    let gate =
        course.index(passed).map(|next| format!("GATE {} / {}", next + 1, course.gates.len()));
    let gate = gate.unwrap_or("FINISHED".to_owned());
    painter.text(inside.right_bottom(), Align2::RIGHT_BOTTOM, gate, bold(12.0), MUTED);
}

fn show_speed(canvas: &Canvas, rect: Rect, craft: &Craft) {
    let Some(tuning) = canvas.view.tuning::<Craft>() else { return };
    let (painter, track, charge) =
        (canvas.painter, gauge_panel(canvas, rect), craft.boost_charge(tuning));
    let (label, share, ink) = match charge {
        _ if craft.is_boosting() => ("BOOSTING".to_owned(), 1.0, INK),
        1.0 => (format!("BOOST · {}", canvas.key_for(Action::Jump).to_uppercase()), 1.0, BOOST),
        _ => ("CHARGING".to_owned(), charge, MUTED),
    };
    cells(painter, track, 10, &[(share, ink)]);
    painter.text(
        pos2(track.left(), track.top() - 5.0),
        Align2::LEFT_BOTTOM,
        label,
        bold(11.0),
        ink,
    );
    let line = track.top() - 23.0;
    let unit = painter.text(
        pos2(track.right(), line + 14.0),
        Align2::RIGHT_BOTTOM,
        "KM/H",
        bold(12.0),
        MUTED,
    );
    let speed = format!("{:.0}", flat(craft.velocity).length() * 3.6);
    painter.text(pos2(unit.left() - 4.0, line), Align2::RIGHT_CENTER, speed, bold(38.0), INK);
}
