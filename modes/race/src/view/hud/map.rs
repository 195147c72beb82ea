//! The track from above, with every craft on it.

use crate::course::Course;
use glam::Vec3;
use ringer_view::egui::{Pos2, Rect, Shape, Stroke, vec2};
use ringer_view::hud::{Canvas, diamond, polygon};
use ringer_view::scene::MARKER_COLOUR;
use ringer_view::theme::{ACCENT, INK, MUTED, SMOKE, rgb};

/// North, which is +Z, is up. A craft that is off the map waits at its edge.
pub(super) fn show(&Canvas { painter, view, camera, .. }: &Canvas, rect: Rect, course: &Course) {
    let plan = |place: Vec3| Pos2::new(-place.x, -place.z);
    let extent =
        Rect::from_points(&course.gates.iter().map(|gate| plan(gate.foot)).collect::<Vec<_>>());
    let scale = (rect.shrink(16.0).size() / extent.size().max(vec2(1.0, 1.0))).min_elem();
    let spot = |place: Vec3| {
        rect.shrink(6.0).clamp(rect.center() + (plan(place) - extent.center()) * scale)
    };
    painter.rect_filled(rect, 5, SMOKE);
    let lap = course.gates.iter().map(|gate| spot(gate.foot)).collect();
    painter.add(Shape::closed_line(lap, Stroke::new(3.0_f32, MUTED.gamma_multiply(0.5))));
    for (left, gate) in (0..course.gates.len()).rev().zip(course.gates.iter()) {
        let across = vec2(gate.across().x, gate.across().z) * if left == 0 { 7.0 } else { 4.0 };
        let stroke =
            if left == 0 { Stroke::new(3.0_f32, INK) } else { Stroke::new(1.5_f32, MUTED) };
        painter.line_segment([spot(gate.foot) - across, spot(gate.foot) + across], stroke);
    }
    for marker in view.markers() {
        diamond(painter, spot(marker.place), 5.0, rgb(MARKER_COLOUR));
    }
    for (_, pose) in view.poses() {
        painter.circle(spot(pose.feet), 3.5, INK, Stroke::new(1.0_f32, SMOKE));
    }
    if let Some(own) = view.own_pose(camera.aim()) {
        let ahead = plan(own.aim.forward()).to_vec2();
        let corners =
            [ahead * 8.0, ahead.rot90() * 5.0 - ahead * 5.0, ahead.rot90() * -5.0 - ahead * 5.0];
        polygon(painter, spot(own.feet), &corners, ACCENT);
    }
}
