//! A strip at the foot of the screen that shows how near the ball is to either goal.

use crate::{Ball, Goals};
use ringer_rules::Team;
use ringer_view::egui::{Rect, vec2};
use ringer_view::hud::Canvas;
use ringer_view::theme::{INK, SMOKE, team_ink};

pub fn show_pitch(canvas: &Canvas) {
    let Some(&Goals([blue, orange])) = canvas.view.world().attached() else { return };
    let centre = canvas.screen.center_bottom() - vec2(0.0, 36.0);
    let strip = Rect::from_center_size(centre, vec2(220.0, 10.0));
    canvas.painter.rect_filled(strip, 5, SMOKE);
    canvas.painter.circle_filled(strip.left_center(), 8.0, team_ink(Team::Blue));
    canvas.painter.circle_filled(strip.right_center(), 8.0, team_ink(Team::Orange));
    for (_, ball) in canvas.view.scripts::<Ball>() {
        let share = (ball.centre - blue).dot(orange - blue) / blue.distance_squared(orange);
        let dot = strip.left_center().lerp(strip.right_center(), share.clamp(0.0, 1.0));
        canvas.painter.circle_filled(dot, 5.0, INK);
    }
}
