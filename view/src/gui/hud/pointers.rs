//! Marks that stand over things in the arena: names, friends, guards' health and markers.

use super::Canvas;
use super::labels::LabelLayout;
use super::strokes::{bar, diamond, lettering, polygon};
use crate::gui::theme::{DANGER, INK, SMOKE, bold, colour_of, rgb, team_ink};
use crate::scene::MARKER_COLOUR;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, vec2};
use glam::Vec3;
use ringer_game::scripts::{Callout, Guard, Nametag, TeamNews, Voice};
use ringer_game::simulation::Marker;
use ringer_rules::movement::Pose;
use ringer_rules::{NetId, printable};

/// Metres within which a guard's state is shown.
const GUARD_RANGE: f32 = 45.0;

pub(super) fn colour_of_marker(marker: &Marker) -> Color32 {
    marker.team.map_or(rgb(MARKER_COLOUR), team_ink)
}

pub(super) fn show(canvas: &Canvas, markers: &[Marker]) {
    let (mut labels, mut tags) = (LabelLayout::default(), Vec::new());
    // A player's own pose is never among these, so their own tag is never drawn.
    for (id, pose) in canvas.view.poses() {
        match canvas.view.script::<Guard>(id) {
            Some(guard) => show_guard(canvas, guard, pose),
            None => tags.extend(mark_player(canvas, &mut labels, id, pose)),
        }
    }
    for marker in markers {
        show_marker(canvas, &mut labels, marker);
    }
    for callout in team_news(canvas).iter().flat_map(|news| &news.callouts) {
        show_callout(canvas, &mut labels, callout);
    }
    // The nearest players get the best places.
    tags.sort_by(|first, second| first.distance.total_cmp(&second.distance));
    for Tag { player, foot, .. } in tags {
        let (name, colour) = (canvas.view.name_of(player), colour_of(canvas.view, player));
        show_label(canvas.painter, &mut labels, foot, &name, bold(12.5), colour);
    }
}

fn team_news<'a>(canvas: &Canvas<'a>) -> Option<&'a TeamNews> {
    canvas.view.script(canvas.view.me()).map(Voice::team_news)
}

/// Writes a teammate's remark at the place that it is about, or else over the teammate.
fn show_callout(canvas: &Canvas, labels: &mut LabelLayout, callout: &Callout) -> Option<()> {
    let &Canvas { painter, view, .. } = canvas;
    let place = callout.place.or_else(|| Some(view.pose_of(callout.speaker)?.feet + Vec3::Y))?;
    let (at, colour) = (canvas.spot(place + Vec3::Y * 1.5)?, colour_of(view, callout.speaker));
    if callout.place.is_some() {
        painter.circle_stroke(at, 6.0, (2.0, colour));
    }
    let text = format!("{}: {}", view.name_of(callout.speaker), printable(&callout.text));
    show_label(painter, labels, at - vec2(0.0, 8.0), &text, bold(12.0), colour);
    Some(())
}

/// Shows a teammate's health and role above `foot`, and gives the point above those.
fn show_teammate(canvas: &Canvas, labels: &mut LabelLayout, player: NetId, mut foot: Pos2) -> Pos2 {
    let &Canvas { painter, view, .. } = canvas;
    let colour = colour_of(view, player);
    if let Some(health) = team_news(canvas).and_then(|news| news.health_of(player)) {
        let track = Rect::from_center_size(foot - vec2(0.0, 3.0), vec2(26.0, 3.0));
        painter.rect_filled(track.expand(1.0), 2, SMOKE);
        bar(painter, track, health, colour);
        labels.occupy(track.expand(1.0));
        foot.y -= 7.0;
    }
    if let Some(role) = view.script(player).map(Voice::role).filter(|role| !role.is_empty()) {
        show_label(painter, labels, foot, &printable(role), bold(10.5), colour);
    }
    foot
}

/// A name that is yet to find its place.
struct Tag {
    player: NetId,
    /// Where the middle of its lower edge belongs.
    foot: Pos2,
    distance: f32,
}

/// Writes `text` at `foot`, or above what is there already.
fn show_label(
    painter: &Painter,
    labels: &mut LabelLayout,
    foot: Pos2,
    text: &str,
    font: FontId,
    colour: Color32,
) {
    let size = painter.layout_no_wrap(text.to_owned(), font.clone(), Color32::PLACEHOLDER).size();
    if let Some(place) = labels.fit(Align2::CENTER_BOTTOM.anchor_size(foot, size)) {
        lettering(painter, place.min, Align2::LEFT_TOP, text, font, colour);
    }
}

fn show_marker(canvas: &Canvas, labels: &mut LabelLayout, marker: &Marker) {
    let &Canvas { painter, screen, camera, .. } = canvas;
    let distance = marker.place.distance(camera.eye());
    let Some(at) = canvas.spot(marker.place + Vec3::Y * 3.0).filter(|_| distance > 4.0) else {
        return;
    };
    // The marker is faint near the crosshair, where it would hide the target.
    let colour = colour_of_marker(marker)
        .gamma_multiply((at.distance(screen.center()) / 70.0).clamp(0.35, 1.0));
    diamond(painter, at, 8.0, colour);
    labels.occupy(Rect::from_center_size(at, vec2(16.0, 16.0)));
    show_label(
        painter,
        labels,
        at + vec2(0.0, 25.0),
        &format!("{distance:.0} m"),
        bold(12.0),
        colour,
    );
    if (at.x - screen.center().x).abs() < 110.0 {
        show_label(painter, labels, at - vec2(0.0, 10.0), &marker.label, bold(12.0), colour);
    }
}

/// Returns the player's tag, if it is in sight. A friend has an arrow that shows through walls, so that
/// telling sides needs no colour at all.
fn mark_player(
    canvas: &Canvas,
    labels: &mut LabelLayout,
    player: NetId,
    pose: Pose,
) -> Option<Tag> {
    let &Canvas { painter, view, camera, .. } = canvas;
    let tuning = &view.rules().movement;
    let anchor = view.script::<Nametag>(player)?.anchor(&pose, tuning, view.world(), camera.eye());
    let mut foot = canvas.spot(anchor.unwrap_or(pose.eye(tuning) + Vec3::Y * 0.5))?;
    if view.is_friend(player) {
        let arrow = [vec2(-6.0, -9.0), vec2(6.0, -9.0), vec2(0.0, 0.0)];
        polygon(painter, foot, &arrow, colour_of(view, player));
        labels.occupy(Rect::from_two_pos(foot + arrow[0], foot + vec2(6.0, 0.0)));
        foot = show_teammate(canvas, labels, player, foot - vec2(0.0, 10.0));
    }
    Some(Tag { player, foot, distance: anchor?.distance(camera.eye()) })
}

fn show_guard(canvas: &Canvas, guard: &Guard, pose: Pose) {
    let &Canvas { painter, view, camera, .. } = canvas;
    let head = pose.eye(&view.rules().movement);
    let is_seen =
        head.distance(camera.eye()) < GUARD_RANGE && view.world().is_clear(camera.eye(), head);
    let Some(at) = canvas.spot(head + Vec3::Y * 0.5).filter(|_| is_seen) else { return };
    let track = Rect::from_center_size(at, vec2(48.0, 4.0));
    painter.rect_filled(track.expand(1.5), 2, SMOKE);
    bar(painter, track, guard.health_share(), if guard.is_alert() { DANGER } else { INK });
    if guard.is_alert() {
        lettering(painter, at - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, "!", bold(22.0), DANGER);
    }
}
