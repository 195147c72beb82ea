//! The scoreboard, and the results with their vote.

use super::theme::{
    self, ACCENT, DANGER, GOOD, GRAPHITE, INK, MUTED, bold, caption, heading, rgb, wide_button,
};
use crate::scene::team_colour;
use egui::{Align2, Color32, FontId, Rect, RichText, Sense, Ui, Vec2, pos2, vec2};
use ringer_game::scripts::{Ballot, PlayerStats, Voice};
use ringer_online::client::MatchView;
use ringer_rules::{NetId, PlayerName, Team};

const WIDTH: f32 = 580.0;
const WIDTH_FOR_TEAMS: f32 = 840.0;
/// The share of a row that each column of figures takes.
const NUMBER_SHARE: f32 = 0.15;
/// A longer list shows its top and then the player's own row.
const MAX_ROWS: usize = 12;

/// How a finished match turned out for this client.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Won,
    Lost,
    Tied,
    Watched,
}

pub(super) fn outcome(view: &MatchView) -> Outcome {
    let own = view.script::<PlayerStats>(view.me()).filter(|stats| stats.competes());
    let side = own.map(|stats| {
        stats.team().map_or(stats.name().as_str(), |team| view.mode().team_name(team))
    });
    match (view.status().winner, side) {
        (None, _) => Outcome::Tied,
        (_, None) => Outcome::Watched,
        (Some(winner), Some(side)) if winner.as_str() == side => Outcome::Won,
        _ => Outcome::Lost,
    }
}

/// Writes a place as in “1st” or “12th”.
pub fn ordinal(place: usize) -> String {
    let ending = match (place % 100, place % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{place}{ending}")
}

fn width(view: &MatchView) -> f32 {
    if view.mode().has_teams() { WIDTH_FOR_TEAMS } else { WIDTH }
}

fn strip(ui: &mut Ui, height: f32, fill: Color32) -> Rect {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    ui.painter().rect_filled(rect, 3, fill);
    rect
}

fn row(
    ui: &mut Ui,
    [place, name]: [&str; 2],
    numbers: [String; 3],
    font: FontId,
    [ink, fill]: [Color32; 2],
) {
    let rect = strip(ui, 26.0, fill);
    let column = rect.width() * NUMBER_SHARE;
    let (painter, at) = (ui.painter(), |x| pos2(x, rect.center().y));
    painter.text(
        at(rect.left() + 26.0),
        Align2::RIGHT_CENTER,
        place,
        font.clone(),
        ink.gamma_multiply(0.7),
    );
    let name_cell = painter.with_clip_rect(rect.with_max_x(rect.right() - 2.8 * column));
    name_cell.text(at(rect.left() + 38.0), Align2::LEFT_CENTER, name, font.clone(), ink);
    for (number, from_right) in numbers.into_iter().zip([2.0, 1.0, 0.0]) {
        painter.text(
            at(rect.right() - 10.0 - from_right * column),
            Align2::RIGHT_CENTER,
            number,
            font.clone(),
            ink,
        );
    }
}

fn table(ui: &mut Ui, view: &MatchView, standings: &[(NetId, &PlayerStats)]) {
    let (me, columns) = (view.me(), view.mode().columns());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        row(
            ui,
            ["", "NAME"],
            columns.map(|column| column.title.to_owned()),
            bold(11.5),
            [MUTED, Color32::TRANSPARENT],
        );
        for (place, (id, stats)) in best_and_own(standings, MAX_ROWS, me) {
            let (font, colours) = match *id == me {
                true => (bold(16.0), [GRAPHITE, INK]),
                false => (FontId::proportional(16.0), [INK, Color32::from_white_alpha(10)]),
            };
            let numbers = columns.map(|column| view.cell(column, *id));
            row(ui, [&place.to_string(), stats.name().as_str()], numbers, font, colours);
        }
        if standings.len() > MAX_ROWS {
            ui.colored_label(MUTED, format!("and {} more", standings.len() - MAX_ROWS));
        }
    });
}

fn team_table(ui: &mut Ui, view: &MatchView, team: Team) {
    let rect = strip(ui, 40.0, rgb(team_colour(team))).shrink2(vec2(12.0, 0.0));
    let (ink, score) =
        (if team == Team::Blue { INK } else { GRAPHITE }, view.status().team_scores[team as usize]);
    ui.painter().text(
        rect.left_center(),
        Align2::LEFT_CENTER,
        team.name().to_uppercase(),
        bold(20.0),
        ink,
    );
    ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, score, bold(28.0), ink);
    let mut members = view.standings();
    members.retain(|(_, stats)| stats.team() == Some(team));
    table(ui, view, &members);
}

fn tables(ui: &mut Ui, view: &MatchView) {
    if view.mode().has_teams() {
        ui.columns(2, |columns| {
            columns.iter_mut().zip(Team::BOTH).for_each(|(ui, team)| team_table(ui, view, team))
        });
    } else {
        table(ui, view, &view.standings());
    }
    let watching = view.scripts::<PlayerStats>().filter(|(_, stats)| stats.spectating);
    let watching: Vec<_> = watching.map(|(_, stats)| stats.name().as_str()).collect();
    if !watching.is_empty() {
        ui.add(
            egui::Label::new(
                RichText::new(format!("Watching: {}", watching.join(", "))).color(MUTED),
            )
            .truncate(),
        );
    }
}

fn match_title(view: &MatchView) -> String {
    format!("{} · {}", view.mode().title(), view.arena_name()).to_uppercase()
}

pub(super) fn scoreboard(ui: &Ui, view: &MatchView) {
    theme::panel(ui, "scoreboard", (Align2::CENTER_CENTER, Vec2::ZERO), width(view), |ui| {
        heading(ui, &match_title(view), 20.0, INK);
        tables(ui, view);
    });
}

/// Who won, and where this player came.
fn summary(view: &MatchView, notes: &[String]) -> String {
    let (status, standings) = (view.status(), view.standings());
    let has_left = |winner: &PlayerName| {
        !view.mode().has_teams() && standings.iter().all(|(_, stats)| stats.name() != winner)
    };
    let mut parts = vec![match (status.winner, view.mode().is_cooperative()) {
        (None, _) => "Nobody is ahead".to_owned(),
        (Some(winner), true) => format!("The {} win", winner.as_str().to_lowercase()),
        (Some(winner), false) if has_left(&winner) => format!("{winner} left early, and wins"),
        (Some(winner), false) => format!("{winner} wins"),
    }];
    let place = standings.iter().position(|(id, _)| *id == view.me());
    let place = place.filter(|_| view.mode().teams().is_empty());
    parts.extend(
        place.map(|place| format!("You came {} of {}", ordinal(place + 1), standings.len())),
    );
    parts.extend_from_slice(notes);
    parts.join(" · ")
}

pub(crate) enum ResultsChoice {
    Vote(Ballot),
    Watch,
}

/// `notes` are added to the summary, and `may_watch` offers the match's replay.
pub(super) fn results(
    ui: &Ui,
    view: &MatchView,
    notes: &[String],
    may_watch: bool,
) -> Option<ResultsChoice> {
    let status = view.status();
    let own = view.script::<Voice>(view.me()).and_then(Voice::ballot);
    let (title, colour) = match outcome(view) {
        Outcome::Won => ("VICTORY", GOOD),
        Outcome::Lost if !view.mode().teams().is_empty() => ("DEFEAT", DANGER),
        Outcome::Tied => ("DRAW", ACCENT),
        Outcome::Lost | Outcome::Watched => ("MATCH OVER", INK),
    };
    theme::dim(ui);
    theme::panel(ui, "results", (Align2::CENTER_CENTER, Vec2::ZERO), width(view), |ui| {
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            caption(ui, &match_title(view));
            heading(ui, title, 48.0, colour);
            ui.label(RichText::new(summary(view, notes)).size(17.0));
        });
        ui.add_space(6.0);
        tables(ui, view);
        ui.add_space(6.0);
        let wait = status.ends.map_or(0.0, |ends| view.seconds_until(ends).ceil());
        if view.is_replay() || view.delay_s() > 0 {
            return None;
        }
        if view.mode().is_blind() {
            ui.vertical_centered(|ui| {
                caption(ui, &format!("THE NEXT ROUND, WITH NEW ALIASES, STARTS IN {wait:.0} S"))
            });
            return None;
        }
        let options = [
            (Ballot::Rematch, "Rematch", status.rematch_votes),
            (Ballot::NextArena, "Next arena", status.next_votes),
        ];
        let ballot = ui.columns(2, |columns| {
            let pressed =
                columns.iter_mut().zip(options).filter_map(|(ui, (ballot, title, votes))| {
                    let title =
                        if votes > 0 { format!("{title} · {votes}") } else { title.to_owned() };
                    wide_button(ui, &title, own.unwrap_or(Ballot::Rematch) == ballot)
                        .clicked()
                        .then_some(ballot)
                });
            pressed.fold(None, |_, ballot| Some(ballot))
        });
        let watches = may_watch && wide_button(ui, "Watch this match", false).clicked();
        let state = if own.is_some() { "YOUR VOTE IS IN" } else { "MOST VOTES DECIDE" };
        ui.vertical_centered(|ui| {
            caption(ui, &format!("{state} · THE NEXT ARENA STARTS IN {wait:.0} S"))
        });
        ballot.map(ResultsChoice::Vote).or(watches.then_some(ResultsChoice::Watch))
    })
}

/// The first `rows` of the standings with their places, and `me` in the last row if further down.
pub(super) fn best_and_own<T>(
    standings: &[(NetId, T)],
    rows: usize,
    me: NetId,
) -> impl Iterator<Item = (usize, &(NetId, T))> {
    let is_further_down = standings.iter().skip(rows).any(|(id, _)| *id == me);
    let best = rows - usize::from(is_further_down);
    (1..).zip(standings).filter(move |(place, (id, _))| *place <= best || *id == me)
}

#[cfg(test)]
mod tests {
    #[test]
    fn places_have_their_english_endings() {
        assert_eq!(
            [1, 2, 3, 4, 11, 12, 21, 63].map(super::ordinal).join(" "),
            "1st 2nd 3rd 4th 11th 12th 21st 63rd"
        );
    }
}
