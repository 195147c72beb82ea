//! Marks that stand over things in the arena: names, friends, guards' health, flags and objectives.

use super::Canvas;
use super::crowding::Crowd;
use super::strokes::{bar, lettering, polygon};
use crate::gui::theme::{DANGER, INK, SMOKE, bold, colour_of, rgb, team_ink};
use crate::present::OBJECTIVE_COLOUR;
use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, vec2};
use glam::Vec3;
use ringer_game::scripts::{Flag, FlagState, Guard, Nametag};
use ringer_game::simulation::Marker;
use ringer_rules::movement::Pose;
use ringer_rules::{NetId, Team};

/// Metres within which a guard's state is shown.
const GUARD_RANGE: f32 = 45.0;

impl Canvas<'_> {
    pub(super) fn spot(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.camera.project(point)?;
        let at = self.screen.center() + vec2(seen.x, seen.y) * self.screen.height() / 2.0;
        self.screen.contains(at).then_some(at)
    }

    /// All but that of a flag on this player's own back.
    pub(super) fn markers(&self) -> Vec<Marker> {
        let carried = self.carried_flag();
        let is_carried = |marker: &Marker| carried.is_some() && marker.team == carried;
        self.view.markers().into_iter().filter(|marker| !is_carried(marker)).collect()
    }

    /// The team whose flag this player carries.
    pub(super) fn carried_flag(&self) -> Option<Team> {
        let mut flags = self.view.scripts::<Flag>().map(|(_, flag)| flag);
        flags.find(|flag| flag.state() == FlagState::Carried(self.view.me())).map(|flag| *flag.team)
    }
}

pub(super) fn colour_of_marker(marker: &Marker) -> Color32 {
    marker.team.map_or(rgb(OBJECTIVE_COLOUR), team_ink)
}

pub(super) fn diamond(painter: &Painter, at: Pos2, size: f32, colour: Color32) {
    polygon(
        painter,
        at,
        &[vec2(0.0, -size), vec2(size, 0.0), vec2(0.0, size), vec2(-size, 0.0)],
        colour,
    );
}

pub(super) fn show(canvas: &Canvas) {
    let (mut crowd, mut tags) = (Crowd::default(), Vec::new());
    // A player's own pose is never among these, so their own tag is never drawn.
    for (id, pose) in canvas.view.poses() {
        match canvas.view.script::<Guard>(id) {
            Some(guard) => _ = show_guard(canvas, guard, pose),
            None => tags.extend(mark_player(canvas, &mut crowd, id, pose)),
        }
    }
    for marker in canvas.markers() {
        show_marker(canvas, &mut crowd, &marker);
    }
    // The nearest players get the best places.
    tags.sort_by(|first, second| first.distance.total_cmp(&second.distance));
    for Tag { player, foot, .. } in tags {
        let (name, colour) = (canvas.view.name_of(player), colour_of(canvas.view, player));
        show_label(canvas.painter, &mut crowd, foot, &name, bold(12.5), colour);
    }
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
    crowd: &mut Crowd,
    foot: Pos2,
    text: &str,
    font: FontId,
    colour: Color32,
) {
    let size = painter.layout_no_wrap(text.to_owned(), font.clone(), Color32::PLACEHOLDER).size();
    if let Some(place) = crowd.fit(Align2::CENTER_BOTTOM.anchor_size(foot, size)) {
        lettering(painter, place.min, Align2::LEFT_TOP, text, font, colour);
    }
}

fn show_marker(canvas: &Canvas, crowd: &mut Crowd, marker: &Marker) {
    let &Canvas { painter, screen, camera, .. } = canvas;
    let distance = marker.place.distance(camera.eye());
    let Some(at) = canvas.spot(marker.place + Vec3::Y * 3.0).filter(|_| distance > 4.0) else {
        return;
    };
    // Faint where it would hide what is aimed at.
    let colour = colour_of_marker(marker)
        .gamma_multiply((at.distance(screen.center()) / 70.0).clamp(0.35, 1.0));
    diamond(painter, at, 8.0, colour);
    crowd.occupy(Rect::from_center_size(at, vec2(16.0, 16.0)));
    show_label(
        painter,
        crowd,
        at + vec2(0.0, 25.0),
        &format!("{distance:.0} m"),
        bold(12.0),
        colour,
    );
    if (at.x - screen.center().x).abs() < 110.0 {
        show_label(painter, crowd, at - vec2(0.0, 10.0), &marker.label, bold(12.0), colour);
    }
}

/// Gives the player's tag, if it is in sight. A friend has an arrow that shows through walls, so that
/// telling sides needs no colour at all.
fn mark_player(canvas: &Canvas, crowd: &mut Crowd, player: NetId, pose: Pose) -> Option<Tag> {
    let &Canvas { painter, view, camera, .. } = canvas;
    let tuning = &view.rules().movement;
    let anchor = view.script::<Nametag>(player)?.anchor(&pose, tuning, view.world(), camera.eye());
    let mut foot = canvas.spot(anchor.unwrap_or(pose.eye(tuning) + Vec3::Y * 0.5))?;
    if view.is_friend(player) {
        let arrow = [vec2(-6.0, -9.0), vec2(6.0, -9.0), vec2(0.0, 0.0)];
        polygon(painter, foot, &arrow, colour_of(view, player));
        crowd.occupy(Rect::from_two_pos(foot + arrow[0], foot + vec2(6.0, 0.0)));
        foot.y -= 10.0;
    }
    Some(Tag { player, foot, distance: anchor?.distance(camera.eye()) })
}

fn show_guard(canvas: &Canvas, guard: &Guard, pose: Pose) -> Option<()> {
    let &Canvas { painter, view, camera, .. } = canvas;
    let head = pose.eye(&view.rules().movement);
    let is_seen =
        head.distance(camera.eye()) < GUARD_RANGE && view.world().is_clear(camera.eye(), head);
    let at = canvas.spot(head + Vec3::Y * 0.5).filter(|_| is_seen)?;
    let track = Rect::from_center_size(at, vec2(48.0, 4.0));
    painter.rect_filled(track.expand(1.5), 2, SMOKE);
    bar(painter, track, guard.health_share(), if guard.is_alert() { DANGER } else { INK });
    guard.is_alert().then(|| {
        _ = lettering(painter, at - vec2(0.0, 4.0), Align2::CENTER_BOTTOM, "!", bold(22.0), DANGER)
    })
}
