//! A heat map as an SVG plan of the arena.

use super::HeatMap;
use glam::Vec3;
use maud::html;
use ringer_bots::Navmesh;

const PIXELS_PER_M: f32 = 14.0;

impl HeatMap {
    /// Draws the map as SVG. It is seen from above with +Z at the top, so +X is on the left.
    pub fn to_svg(&self, navmesh: &Navmesh) -> String {
        let (min, max) = navmesh.extent();
        let on_page = |place: Vec3| (max + 1.5 - place) * PIXELS_PER_M;
        let Vec3 { x: width, z: height, .. } = on_page(min - 1.5).ceil();
        let points = |outline: &[Vec3]| {
            let corners = outline.iter().map(|&corner| on_page(corner));
            corners.map(|at| format!("{:.1},{:.1}", at.x, at.z)).collect::<Vec<_>>().join(" ")
        };
        let tenths = |pixels: f32| format!("{pixels:.1}");
        let radius = |count: u32| tenths(4.5 * (count as f32).sqrt());
        let side = Self::CELL_M * PIXELS_PER_M;
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } {
                title { (self.summary()) }
                rect width=(width) height=(height) fill="#1c2026" {}
                @for (outline, ..) in navmesh.patches() {
                    polygon points=(points(outline)) fill="#59626e" {}
                }
                @for (cell, [red, green, blue]) in self.coloured() {
                    @let corner = on_page(cell.place) - side / 2.0;
                    rect x=(tenths(corner.x)) y=(tenths(corner.z)) width=(side) height=(side)
                        fill=(format!("rgb({red},{green},{blue})")) {}
                }
                @for cell in &self.cells {
                    @let at = on_page(cell.place);
                    @if cell.deaths > 0 {
                        circle cx=(tenths(at.x)) cy=(tenths(at.z)) r=(radius(cell.deaths))
                            fill="#e8232a" {}
                    }
                    @if cell.stuck_s > 0 {
                        circle cx=(tenths(at.x)) cy=(tenths(at.z)) r=(radius(cell.stuck_s))
                            fill="none" stroke="#ff40ff" stroke-width="3" {}
                    }
                }
            }
        };
        svg.into_string() + "\n"
    }
}
