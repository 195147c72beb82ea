//! What a bot knows of its team.

use super::palette::{QUIET, REMEMBERED};
use egui::Ui;
use ringer_bots::Insight;
use ringer_online::client::MatchView;
use ringer_rules::printable;

pub(super) fn has_content(insight: &Insight) -> bool {
    insight.me.faction.team().is_some() || !insight.team.shared.is_empty()
}

pub(super) fn show(ui: &mut Ui, insight: &Insight, game: &MatchView) {
    let (team, standing) = (&insight.team, insight.me.standing);
    let role = if team.role.is_empty() { "none".to_owned() } else { printable(&team.role) };
    ui.label(format!("Role: {role}  ·  score {} to {}", standing.side, standing.rival));
    for teammate in &team.teammates {
        let (name, metres) =
            (game.name_of(teammate.id), teammate.feet.distance(insight.me.body.feet));
        let role = Some(&teammate.role).filter(|role| !role.is_empty());
        let role = role.map(|role| format!(" ({})", printable(role))).unwrap_or_default();
        ui.colored_label(
            QUIET,
            format!("{name}{role}: {metres:.0} m, health {:.1}", teammate.health),
        );
    }
    for (name, value) in &team.shared {
        ui.label(format!("shared {} = {value}", printable(name)));
    }
    for told in team.told.iter().rev() {
        let (speaker, age) = (game.name_of(told.speaker), insight.now.seconds_since(told.arrived));
        let line = format!("team.{} from {speaker}, {age:.1} s ago", printable(&told.event));
        ui.colored_label(REMEMBERED, line);
    }
}
