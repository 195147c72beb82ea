//! Shapes that several parts of the HUD are drawn with.

use crate::gui::theme::INK;
use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

/// The dark edge of a mark of `colour`, which makes it show on white walls.
fn edge(colour: Color32) -> Color32 {
    Color32::from_black_alpha(colour.a() / 3 * 2)
}

/// Draws a line with a dark edge.
pub fn line(painter: &Painter, points: Vec<Pos2>, width: f32, colour: Color32) {
    painter.add(Shape::line(points.clone(), Stroke::new(width + 2.0, edge(colour))));
    painter.add(Shape::line(points, Stroke::new(width, colour)));
}

/// The points of an arc, for [`line()`]. Angles are radians, clockwise from the right.
pub fn arc(centre: Pos2, radius: f32, start: f32, sweep: f32) -> Vec<Pos2> {
    let steps = (sweep.abs() * 8.0).ceil().max(4.0) as u8;
    let point =
        |step| centre + Vec2::angled(start + sweep * f32::from(step) / f32::from(steps)) * radius;
    (0..=steps).map(point).collect()
}

/// Fills a convex shape with a dark edge. Its corners are given from `centre`.
pub fn polygon(painter: &Painter, centre: Pos2, corners: &[Vec2], colour: Color32) {
    let points = corners.iter().map(|corner| centre + *corner).collect();
    painter.add(Shape::convex_polygon(points, colour, Stroke::new(1.2_f32, edge(colour))));
}

/// Draws the diamond that stands for a marker.
pub fn diamond(painter: &Painter, at: Pos2, size: f32, colour: Color32) {
    polygon(
        painter,
        at,
        &[vec2(0.0, -size), vec2(size, 0.0), vec2(0.0, size), vec2(-size, 0.0)],
        colour,
    );
}

/// Draws text with a dark edge and no background, and returns its rectangle.
pub fn lettering(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    text: &str,
    font: FontId,
    colour: Color32,
) -> Rect {
    let reach = (font.size / 22.0).clamp(1.0, 2.2);
    let galley = painter.layout_no_wrap(text.to_owned(), font, Color32::PLACEHOLDER);
    let rect = align.anchor_size(at, galley.size());
    let dark = Color32::from_black_alpha((f32::from(colour.a()).powi(2) / 255.0 * 0.55) as u8);
    for eighth in 0..8_u8 {
        let shift = Vec2::angled(f32::from(eighth) * std::f32::consts::FRAC_PI_4) * reach;
        painter.galley(rect.min + shift, galley.clone(), dark);
    }
    painter.galley(rect.min, galley, colour);
    rect
}

/// Fills `rect` from the left, by a share from 0 to 1.
pub fn bar(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    painter.rect_filled(
        rect.with_max_x(rect.left() + rect.width() * share.clamp(0.0, 1.0)),
        1,
        colour,
    );
}

/// Draws a bar in `cells` parts over an empty track. Each of `fills` is a share from 0 to 1 with its
/// colour, and covers those before it.
pub fn cells(painter: &Painter, rect: Rect, cells: u32, fills: &[(f32, Color32)]) {
    let (count, gap) = (cells as f32, if cells > 20 { 1.5 } else { 2.5 });
    let step = (rect.width() + gap) / count;
    for cell in (0..cells).map(|cell| cell as f32) {
        let place =
            Rect::from_min_size(rect.min + vec2(cell * step, 0.0), vec2(step - gap, rect.height()));
        bar(painter, place, 1.0, INK.gamma_multiply(0.14));
        for (share, colour) in fills.iter().filter(|(share, _)| share * count > cell) {
            bar(painter, place, share * count - cell, *colour);
        }
    }
}

/// A band between two ellipses round `centre`, each with its own colour.
pub fn band(painter: &Painter, centre: Pos2, inner: (Vec2, Color32), outer: (Vec2, Color32)) {
    const SIDES: u32 = 72;
    let mut mesh = Mesh::default();
    for side in 0..SIDES {
        let way = Vec2::angled(side as f32 / SIDES as f32 * std::f32::consts::TAU);
        mesh.colored_vertex(centre + way * inner.0, inner.1);
        mesh.colored_vertex(centre + way * outer.0, outer.1);
        let (here, next) = (side * 2, (side + 1) % SIDES * 2);
        mesh.add_triangle(here, next, here + 1);
        mesh.add_triangle(next, next + 1, here + 1);
    }
    painter.add(mesh);
}
