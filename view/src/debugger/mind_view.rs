//! Why a bot did what it did: its scores, its changes of state, its blackboard and its memory.

use super::marks::describe_pickup;
use super::palette::{ACTIVE, FIRED, PICKUP, QUIET, REMEMBERED, SEEN, WARNING};
use super::{DebuggerPart, team_view};
use egui::{CollapsingHeader, Grid, ProgressBar, RichText, Ui};
use ringer_bots::language::Gear;
use ringer_bots::{Cause, Factor, Insight};
use ringer_online::client::MatchView;
use ringer_rules::printable;

fn state_name(insight: &Insight, state: usize) -> String {
    printable(insight.chart.state_name(state))
}

/// One line on the bot's body, and whatever is wrong with its chart.
pub(super) fn summary(ui: &mut Ui, insight: &Insight, game: &MatchView) {
    let me = &insight.me;
    let mut life =
        if me.health > 0.0 { format!("Health {:.2}", me.health) } else { "Dead".to_owned() };
    if me.armour > 0.0 {
        life += &format!(", armour {:.2}", me.armour);
    }
    if me.power_s > 0.0 {
        life += &format!(", power {:.0} s", me.power_s.ceil());
    }
    let weapon = game.rules().arsenal.get(me.loadout.current);
    let weapon = weapon.map(|it| format!("{}  ·  ", printable(&it.name))).unwrap_or_default();
    ui.label(format!("{life}  ·  {weapon}kills {}, deaths {}", me.kills, me.deaths));
    if let Some((first, second)) = insight.flicker {
        let (a, b) = (state_name(insight, first), state_name(insight, second));
        let what = if first == second {
            format!("{a} keeps restarting")
        } else {
            format!("{a} and {b} flicker")
        };
        ui.colored_label(
            WARNING,
            format!("{what}. Add held_s, or leave a gap between the conditions."),
        );
    }
    if insight.overran {
        ui.colored_label(
            WARNING,
            "The last think ran out of its budget. Do some transitions loop?",
        );
    } else if insight.is_slowed {
        ui.colored_label(WARNING, "The chart does too much work, so the bot skips some thinks.");
    }
}

pub(super) fn details(
    ui: &mut Ui,
    insight: &Insight,
    game: &MatchView,
    parts: &[&dyn DebuggerPart],
) {
    let section = |title: &str| CollapsingHeader::new(title).default_open(true);
    if !insight.scores.is_empty() {
        section("Utility scores (point at one for its parts)")
            .show_unindented(ui, |ui| scores(ui, insight));
    }
    if !insight.variables.is_empty() || !insight.timers.is_empty() {
        section("Blackboard").show_unindented(ui, |ui| blackboard(ui, insight));
    }
    if !insight.chart.parameters().is_empty() {
        section("Parameters").show_unindented(ui, |ui| {
            for (name, value) in insight.chart.parameters() {
                ui.label(format!("{} = {value}", printable(name)));
            }
        });
    }
    if team_view::has_content(insight) {
        section("Team").show_unindented(ui, |ui| team_view::show(ui, insight, game));
    }
    section("Memory").show_unindented(ui, |ui| memory(ui, insight, game));
    if super::places::has_any(insight) {
        section("Places").show_unindented(ui, |ui| super::places::show(ui, insight));
    }
    section("Learned")
        .default_open(insight.traits.learns)
        .show_unindented(ui, |ui| lessons(ui, insight, game, parts));
    for part in parts {
        part.show(ui, insight, game);
    }
}

fn scores(ui: &mut Ui, insight: &Insight) {
    for (utility, scores) in &insight.scores {
        Grid::new(("scores", utility)).min_row_height(0.0).show(ui, |ui| {
            for heading in [&state_name(insight, *utility), "priority", "chance"] {
                ui.weak(heading);
            }
            ui.end_row();
            for score in scores {
                let running = insight.active.contains(&score.state);
                let colour = if running { ACTIVE } else { ui.visuals().text_color() };
                ui.colored_label(colour, state_name(insight, score.state));
                for (value, factors) in [
                    (score.priority, &score.priority_factors),
                    (score.chance, &score.chance_factors),
                ] {
                    let bar = ProgressBar::new(value)
                        .desired_width(80.0)
                        .desired_height(14.0)
                        .corner_radius(2);
                    ui.add(bar.fill(colour.gamma_multiply(0.35)).text(format!("{value:.2}")))
                        .on_hover_text(explain(factors));
                }
                ui.end_row();
            }
        });
    }
}

fn explain(factors: &[Factor]) -> String {
    let lines = factors.iter().map(|Factor { name, value, score }| match value {
        Some(value) => format!("× {score:.2}  {name} at {value:.2}"),
        None => format!("× {score:.2}  {name}"),
    });
    std::iter::once("1".to_owned()).chain(lines).collect::<Vec<_>>().join("\n")
}

fn blackboard(ui: &mut Ui, insight: &Insight) {
    for (name, value) in &insight.variables {
        ui.label(format!("{} = {value}", printable(name)));
    }
    for (name, left) in &insight.timers {
        ui.label(format!("timer {}: {:.1} s left", printable(name), left.max(0.0)));
    }
}

fn memory(ui: &mut Ui, insight: &Insight, game: &MatchView) {
    if insight.contacts.is_empty() {
        ui.weak("No enemy known");
    }
    for contact in &insight.contacts {
        let (name, metres) =
            (game.name_of(contact.id), contact.feet.distance(insight.me.body.feet));
        let role = if insight.target == Some(contact.id) { " (the enemy)" } else { "" };
        let age = insight.now.seconds_since(contact.sensed);
        let (colour, news) = match contact.seen {
            _ if contact.visible => (SEEN, "in sight".to_owned()),
            Some(seen) if seen == contact.sensed => (REMEMBERED, format!("seen {age:.1} s ago")),
            _ => (REMEMBERED, format!("heard {age:.1} s ago")),
        };
        let armour = if insight.armoured.contains(&contact.id) { ", has armour" } else { "" };
        let power = if insight.powered.contains(&contact.id) { ", has the power" } else { "" };
        ui.colored_label(colour, format!("{name}{role}: {metres:.0} m, {news}{armour}{power}"));
    }
    // The other pickups are too many to list, and are marked in the arena.
    for pickup in insight.pickups.iter().filter(|it| matches!(it.gear, Gear::Armour | Gear::Power))
    {
        let metres = pickup.place.distance(insight.me.body.feet);
        ui.colored_label(
            PICKUP,
            format!("{}: {metres:.0} m", describe_pickup(pickup, insight, game)),
        );
    }
}

fn lessons(ui: &mut Ui, insight: &Insight, game: &MatchView, parts: &[&dyn DebuggerPart]) {
    for (id, opponent) in &insight.opponents {
        let arms = opponent.weapon.and_then(|id| game.rules().arsenal.get(id)).map(|weapon| {
            format!(": {}, shoots from {:.0} m", printable(&weapon.name), opponent.preferred_range)
        });
        ui.label(game.name_of(*id) + &arms.unwrap_or_default());
        for part in parts {
            part.show_opponent(ui, insight, game, *id);
        }
        let tactics = insight.scores.iter().flat_map(|(_, scores)| scores).map(|score| score.state);
        let fared: Vec<_> = tactics
            .map(|state| format!("{} {:.2}", state_name(insight, state), opponent.success(state)))
            .collect();
        if !fared.is_empty() {
            ui.weak(format!("Success: {}", fared.join(", ")));
        }
    }
}

/// The changes of state, newest first.
pub(super) fn changes(ui: &mut Ui, insight: &Insight) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for change in insight.changes.iter().rev() {
        let age = insight.now.seconds_since(change.tick);
        let (from, to) = (state_name(insight, change.from), state_name(insight, change.to));
        let title = if change.cause == Cause::Start { to } else { format!("{from} → {to}") };
        ui.horizontal_wrapped(|ui| {
            ui.weak(format!("{age:.1} s ago"));
            ui.label(RichText::new(title).color(if age < 1.5 {
                FIRED
            } else {
                ui.visuals().strong_text_color()
            }));
            ui.colored_label(QUIET, printable(&change.reason(&insight.chart)));
        });
    }
}
