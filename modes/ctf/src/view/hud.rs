//! The state of each flag beside its team's score, and advice for a carrier.

use crate::{Flag, FlagState};
use ringer_game::simulation::Marker;
use ringer_rules::Team;
use ringer_view::MatchView;
use ringer_view::egui::{Align2, Color32, Rect, Stroke, vec2};
use ringer_view::hud::{Canvas, HudPart, polygon, team_score_rect};
use ringer_view::theme::{DANGER, INK, MUTED, SMOKE, bold, team_ink};

pub(super) struct FlagHud;

impl HudPart for FlagHud {
    fn show(&self, canvas: &Canvas) {
        for (_, flag) in canvas.view.scripts::<Flag>().filter(|(_, flag)| flag.is_in_play()) {
            show_tile(canvas, *flag.team, flag.state());
        }
    }

    fn hint(&self, canvas: &Canvas) -> Option<Vec<(String, Color32)>> {
        let team = carried_flag(canvas.view)?;
        Some(vec![
            ("You have the flag.".to_owned(), team_ink(team)),
            (" Bring it to your base".to_owned(), INK),
        ])
    }

    /// A carrier needs no pointer to the flag on their own back, or to the base that it came from.
    fn hides_marker(&self, view: &MatchView, marker: &Marker) -> bool {
        carried_flag(view).is_some_and(|team| marker.team == Some(team))
    }
}

/// The team whose flag this player carries.
fn carried_flag(view: &MatchView) -> Option<Team> {
    let mut flags = view.scripts::<Flag>().map(|(_, flag)| flag);
    flags.find(|flag| flag.state() == FlagState::Carried(view.me())).map(|flag| *flag.team)
}

fn show_tile(canvas: &Canvas, team: Team, state: FlagState) {
    let (word, ink, opacity) = match state {
        FlagState::Home => ("HOME", MUTED, 1.0),
        FlagState::Carried(_) => ("TAKEN", DANGER, 0.35),
        FlagState::Dropped(_) => ("DOWN", DANGER, 0.35),
    };
    let score = team_score_rect(canvas, team);
    let outwards = (score.center().x - canvas.screen.center().x).signum();
    let centre = score.center() + vec2(outwards * 54.0, 0.0);
    let tile = Rect::from_center_size(centre, vec2(40.0, score.height()));
    let painter = canvas.painter;
    painter.rect_filled(tile, 4, SMOKE);
    let top = tile.center_top() + vec2(-6.0, 4.0);
    painter.vline(top.x, top.y..=top.y + 16.0, Stroke::new(1.5_f32, INK));
    let cloth = [vec2(1.0, 0.0), vec2(15.0, 5.0), vec2(1.0, 10.0)];
    polygon(painter, top, &cloth, team_ink(team).gamma_multiply(opacity));
    painter.text(
        tile.center_bottom() - vec2(0.0, 1.0),
        Align2::CENTER_BOTTOM,
        word,
        bold(10.0),
        ink,
    );
}
