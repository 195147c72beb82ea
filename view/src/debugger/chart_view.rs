//! A bot's chart as nested boxes, with the active states and the latest transitions lit.

use super::palette::{ACTIVE, FIRED, QUIET, WARNING};
use egui::{
    Align2, Color32, FontId, Painter, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use ringer_bots::diagram::{Diagram, Frame, Role};
use ringer_bots::{Cause, Insight};

/// Game seconds for which a transition glows after it has fired.
const GLOW_S: f32 = 1.5;
/// Text is shrunk no further than this to fit; the rest is scrolled to.
const MIN_ZOOM: f32 = 0.8;

pub(super) fn show(ui: &mut Ui, diagram: &Diagram, insight: &Insight) {
    let zoom = (ui.available_width() / diagram.size.x).clamp(MIN_ZOOM, 1.1);
    let (response, painter) =
        ui.allocate_painter(vec2(diagram.size.x, diagram.size.y) * zoom, Sense::hover());
    let place = |point: glam::Vec2| response.rect.min + vec2(point.x, point.y) * zoom;
    let (strong, weak) = (ui.visuals().strong_text_color(), QUIET);
    let colour_of =
        |edge: usize, resting: Color32| resting.lerp_to_gamma(FIRED, glow(insight, edge));

    let mut hovered = None;
    for frame in &diagram.frames {
        let rect = Rect::from_min_max(place(frame.min), place(frame.max));
        if !ui.is_rect_visible(rect) {
            continue;
        }
        let active = insight.active.contains(&frame.state);
        let flickers = insight.flicker.is_some_and(|(a, b)| frame.state == a || frame.state == b);
        let stroke = match (flickers, active) {
            (true, _) => Stroke::new(2.0_f32, WARNING),
            (_, true) => Stroke::new(1.5_f32, ACTIVE),
            _ => Stroke::new(1.0_f32, weak.gamma_multiply(0.6)),
        };
        let ground = ui.visuals().extreme_bg_color.to_opaque();
        let lit = if active { 0.12 + 0.08 * frame.depth.min(2) as f32 } else { 0.0 };
        draw_box(&painter, frame, rect, ground.lerp_to_gamma(ACTIVE, lit), stroke);
        let plain = if active { strong } else { weak };
        for line in &frame.lines {
            let (size, colour) = match line.role {
                Role::Title => (1.08, if active { ACTIVE } else { strong }),
                Role::Actions => (1.0, plain.gamma_multiply(0.85)),
                Role::Transition(edge) => (1.0, colour_of(edge, plain)),
            };
            let font = FontId::proportional(Diagram::FONT_SIZE * zoom * size);
            painter.text(place(line.at), Align2::LEFT_CENTER, &line.text, font, colour);
        }
        if response.hover_pos().is_some_and(|pointer| rect.contains(pointer)) {
            hovered = Some(frame);
        }
    }

    // Arrows share lanes, so the glowing ones are drawn last.
    for glowing in [false, true] {
        for arrow in
            diagram.arrows.iter().filter(|arrow| (glow(insight, arrow.edge) > 0.0) == glowing)
        {
            let stroke = Stroke::new(1.0 + glow(insight, arrow.edge), colour_of(arrow.edge, weak));
            let points = arrow.points.map(place);
            let head =
                [Vec2::ZERO, vec2(6.0, -3.0), vec2(6.0, 3.0)].map(|offset| points[3] + offset);
            painter.add(Shape::line(points.to_vec(), stroke));
            painter.add(Shape::convex_polygon(head.to_vec(), stroke.color, Stroke::NONE));
        }
    }
    if let Some(frame) = hovered.filter(|frame| !frame.note.is_empty()) {
        response.on_hover_text_at_pointer(&frame.note);
    }
}

fn draw_box(painter: &Painter, frame: &Frame, rect: Rect, fill: Color32, stroke: Stroke) {
    let radius = if frame.kind.is_history() { 10.0 } else { 4.0 };
    painter.rect_filled(rect, radius, fill);
    if frame.is_region {
        let outline = [
            rect.left_top(),
            rect.right_top(),
            rect.right_bottom(),
            rect.left_bottom(),
            rect.left_top(),
        ];
        painter.extend(Shape::dashed_line(&outline, stroke, 5.0, 3.0));
    } else {
        painter.rect_stroke(rect, radius, stroke, StrokeKind::Inside);
    }
}

/// 1 when `edge` has just fired, fading to 0.
fn glow(insight: &Insight, edge: usize) -> f32 {
    let fired =
        |cause: &Cause| matches!(cause, Cause::Transition { edge: fired, .. } if *fired == edge);
    let latest = insight.changes.iter().rfind(|change| fired(&change.cause));
    latest.map_or(0.0, |change| {
        (1.0 - insight.now.seconds_since(change.tick) / GLOW_S).max(0.0).sqrt()
    })
}
