//! The scoreboard, and the results with their vote.

use super::theme::{self, ACCENT, INK, MUTED, bold, caption, wide_button};
use crate::client::MatchView;
use crate::scripts::{Ballot, PlayerStats, Voice};
use egui::{Align2, Color32, FontId, RichText, Sense, Ui, Vec2, pos2, vec2};

const WIDTH: f32 = 520.0;
/// A longer list shows its top and then the player's own row.
const MAX_ROWS: usize = 16;

fn row(ui: &mut Ui, cells: [&str; 5], font: FontId, colour: Color32, shaded: bool) {
    let (rect, _) = ui.allocate_exact_size(vec2(WIDTH, 25.0), Sense::hover());
    let painter = ui.painter();
    if shaded {
        painter.rect_filled(rect, 2, Color32::from_white_alpha(10));
    }
    let columns = [
        (26.0, Align2::RIGHT_CENTER),
        (40.0, Align2::LEFT_CENTER),
        (375.0, Align2::RIGHT_CENTER),
        (440.0, Align2::RIGHT_CENTER),
        (510.0, Align2::RIGHT_CENTER),
    ];
    for (text, (x, align)) in cells.into_iter().zip(columns) {
        let right = if align == Align2::LEFT_CENTER { rect.left() + 330.0 } else { rect.right() };
        painter.with_clip_rect(rect.with_max_x(right)).text(
            pos2(rect.left() + x, rect.center().y),
            align,
            text,
            font.clone(),
            colour,
        );
    }
}

fn table(ui: &mut Ui, view: &MatchView) {
    let standings = view.standings();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        row(ui, ["", "NAME", "SCORE", "KILLS", "DEATHS"], bold(11.5), MUTED, false);
        let own_is_far_down = standings.iter().skip(MAX_ROWS).any(|(id, _)| *id == view.me());
        let shown = (1..).zip(&standings).filter(|(rank, (id, _))| {
            *rank <= MAX_ROWS - usize::from(own_is_far_down) || *id == view.me()
        });
        for (rank, (id, stats)) in shown {
            let tally = stats.tally();
            let cells = [
                rank.to_string(),
                stats.name().to_string(),
                tally.score.to_string(),
                tally.kills.to_string(),
                tally.deaths.to_string(),
            ];
            row(
                ui,
                cells.each_ref().map(String::as_str),
                FontId::proportional(16.0),
                if *id == view.me() { ACCENT } else { INK },
                rank % 2 == 1,
            );
        }
    });
    let watching: Vec<_> = view
        .scripts::<PlayerStats>()
        .filter(|(_, stats)| stats.spectating)
        .map(|(_, stats)| stats.name().as_str())
        .collect();
    if standings.len() > MAX_ROWS {
        ui.colored_label(MUTED, format!("and {} more", standings.len() - MAX_ROWS));
    }
    if !watching.is_empty() {
        ui.add(
            egui::Label::new(
                RichText::new(format!("Watching: {}", watching.join(", "))).color(MUTED),
            )
            .truncate(),
        );
    }
}

pub(super) fn scoreboard(ui: &Ui, view: &MatchView) {
    theme::panel(ui, "scoreboard", (Align2::CENTER_CENTER, Vec2::ZERO), WIDTH, |ui| {
        ui.label(
            RichText::new(view.arena_name().to_uppercase())
                .font(bold(22.0))
                .extra_letter_spacing(2.0),
        );
        table(ui, view);
    });
}

/// Gives the vote that was cast.
pub(in crate::window) fn results(ui: &Ui, view: &MatchView) -> Option<Ballot> {
    let status = view.status();
    let own = view.script::<Voice>(view.me()).and_then(Voice::ballot);
    theme::panel(ui, "results", (Align2::CENTER_CENTER, Vec2::ZERO), WIDTH, |ui| {
        let title =
            status.winner.as_ref().map_or("A tie".to_owned(), |name| format!("{name} wins"));
        ui.label(RichText::new(title).font(bold(30.0)));
        table(ui, view);
        caption(
            ui,
            &format!(
                "THE NEXT ARENA STARTS IN {:.0} S, UNLESS MOST VOTE",
                status.ends.map_or(0.0, |ends| view.seconds_until(ends).ceil())
            ),
        );
        let options = [
            (Ballot::Rematch, "Rematch", status.rematch_votes),
            (Ballot::NextArena, "Next arena", status.next_votes),
        ];
        ui.columns(2, |columns| {
            let buttons = columns.iter_mut().zip(options);
            let pressed = buttons.filter_map(|(ui, (ballot, title, votes))| {
                wide_button(ui, &format!("{title} · {votes}"), own == Some(ballot))
                    .clicked()
                    .then_some(ballot)
            });
            pressed.fold(None, |_, ballot| Some(ballot))
        })
    })
}
