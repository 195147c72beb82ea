//! The zones of the arena, the spots that a bot has noted, and the places that it hides from.

use super::Marks;
use super::palette::{PLACE, WARNING};
use egui::Ui;
use glam::{Vec3, vec3};
use ringer_bots::{Insight, Zone};
use ringer_rules::printable;

/// An arena has many zones, so only those that the chart names are drawn.
pub(super) fn mark(marks: &Marks, insight: &Insight) {
    let is_named = |zone: &&Zone| insight.chart.zone_names().iter().any(|it| zone.is_called(it));
    for zone in insight.zones.iter().filter(is_named) {
        for placement in zone.boxes() {
            let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
                .map(|(x, z)| placement.transform_point3(vec3(x, -1.0, z) / 2.0));
            for side in corners.windows(2) {
                // A zone may be far larger than its arena, and a line is drawn in short pieces.
                let end = side[0].move_towards(side[1], 500.0);
                marks.line(side[0], end, PLACE, true);
            }
        }
        if let Some(place) = zone.place {
            marks.pin(place, &printable(&zone.title()), PLACE, false);
        }
    }
    for (name, place) in &insight.spots {
        marks.pin(*place, &printable(name), PLACE, true);
    }
    for &place in &insight.hiding_from {
        marks.pin(place + Vec3::Y * 2.5, "hiding from", PLACE, false);
    }
}

pub(super) fn has_any(insight: &Insight) -> bool {
    !(insight.zones.is_empty() && insight.spots.is_empty() && insight.chart.zone_names().is_empty())
}

pub(super) fn show(ui: &mut Ui, insight: &Insight) {
    let zones_at = |feet: Vec3| {
        let zones = insight.zones.iter().filter(|zone| zone.contains(feet));
        let titles: Vec<_> = zones.map(|zone| printable(&zone.title())).collect();
        if titles.is_empty() { "no zone".to_owned() } else { titles.join(", ") }
    };
    let feet = insight.me.body.feet;
    ui.label(format!("The bot is in {}", zones_at(feet)));
    if let Some(enemy) = insight.contacts.iter().find(|it| insight.target == Some(it.id)) {
        ui.label(format!("The enemy is in {}", zones_at(enemy.feet)));
    }
    for (name, place) in &insight.spots {
        ui.label(format!("spot {}: {:.0} m", printable(name), place.distance(feet)));
    }
    for name in insight.chart.zone_names() {
        if !insight.zones.iter().any(|zone| zone.is_called(name)) {
            ui.colored_label(WARNING, format!("This arena has no zone named {}", printable(name)));
        }
    }
}
