//! A heat map as an SVG plan of the arena.

use super::HeatMap;
use glam::Vec3;
use ringer_bots::Navmesh;

const PIXELS_PER_M: f32 = 14.0;

impl HeatMap {
    /// Seen from above with +Z at the top, so +X is on the left.
    pub fn to_svg(&self, navmesh: &Navmesh) -> String {
        let (min, max) = navmesh.extent();
        let on_page = |place: Vec3| (max + 1.5 - place) * PIXELS_PER_M;
        let Vec3 { x: width, z: height, .. } = on_page(min - 1.5).ceil();
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
            ),
            format!("<title>{}</title>", self.summary()),
            format!(r##"<rect width="{width}" height="{height}" fill="#1c2026"/>"##),
        ];
        for (outline, ..) in navmesh.patches() {
            let corners = outline.iter().map(|&corner| on_page(corner));
            let points: Vec<_> = corners.map(|at| format!("{:.1},{:.1}", at.x, at.z)).collect();
            parts.push(format!(r##"<polygon points="{}" fill="#59626e"/>"##, points.join(" ")));
        }
        let side = Self::CELL_M * PIXELS_PER_M;
        for (cell, [red, green, blue]) in self.coloured() {
            let Vec3 { x, z: y, .. } = on_page(cell.place) - side / 2.0;
            parts.push(format!(
                r#"<rect x="{x:.1}" y="{y:.1}" width="{side}" height="{side}" fill="rgb({red},{green},{blue})"/>"#
            ));
        }
        for cell in &self.cells {
            let Vec3 { x, z: y, .. } = on_page(cell.place);
            let marks = [
                (cell.deaths, r##"fill="#e8232a""##),
                (cell.stuck_s, r##"fill="none" stroke="#ff40ff" stroke-width="3""##),
            ];
            for (count, style) in marks.into_iter().filter(|(count, _)| *count > 0) {
                let radius = 4.5 * (count as f32).sqrt();
                parts.push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {style}/>"#));
            }
        }
        parts.join("\n") + "\n</svg>\n"
    }
}
