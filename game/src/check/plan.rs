//! A heat map as SVG, with a plan of each floor of the arena.

use super::{Floor, HeatMap};
use glam::Vec3;
use maud::{Markup, html};
use ringer_bots::Navmesh;

const PIXELS_PER_M: f32 = 14.0;
/// The room round each plan, which holds its title, in metres.
const MARGIN_M: f32 = 2.5;

impl HeatMap {
    /// Draws the map as SVG, with the floors side by side from the lowest up. Each is seen from
    /// above with +Z at the top, so +X is on the left.
    pub fn to_svg(&self, navmesh: &Navmesh) -> String {
        let (min, max) = navmesh.extent();
        let size = ((max - min + 2.0 * MARGIN_M) * PIXELS_PER_M).ceil();
        let count = self.floors.len().max(1);
        let columns = (count - 1).isqrt() + 1;
        let (width, height) = (size.x * columns as f32, size.z * count.div_ceil(columns) as f32);
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) } {
                title { (self.summary()) }
                rect width=(width) height=(height) fill="#1c2026" {}
                @for (index, floor) in self.floors.iter().enumerate() {
                    @let x = (index % columns) as f32 * size.x;
                    @let y = (index / columns) as f32 * size.z;
                    g transform={ "translate(" (x) " " (y) ")" } {
                        (self.plan_of(floor, navmesh, max + MARGIN_M))
                    }
                }
            }
        };
        svg.into_string() + "\n"
    }

    /// `corner` is the place at the top left of the plan.
    fn plan_of(&self, floor: &Floor, navmesh: &Navmesh, corner: Vec3) -> Markup {
        let on_page = |place: Vec3| (corner - place) * PIXELS_PER_M;
        let points = |outline: &[Vec3]| {
            let corners = outline.iter().map(|&corner| on_page(corner));
            corners.map(|at| format!("{:.1},{:.1}", at.x, at.z)).collect::<Vec<_>>().join(" ")
        };
        let tenths = |pixels: f32| format!("{pixels:.1}");
        let radius = |count: u32| tenths(4.5 * (count as f32).sqrt());
        let side = Self::CELL_M * PIXELS_PER_M;
        let cells = || self.coloured().filter(|(cell, _)| floor.holds(cell.place.y));
        html! {
            // The floors below show faintly, to tell where on the plan this one is.
            @for (outline, ..) in navmesh.patches().filter(|(_, at, _)| at.y < floor.low_m) {
                polygon points=(points(outline)) fill="#2a3038" {}
            }
            @for (outline, ..) in navmesh.patches().filter(|(_, at, _)| floor.holds(at.y)) {
                polygon points=(points(outline)) fill="#59626e" {}
            }
            @for (cell, [red, green, blue]) in cells() {
                @let corner = on_page(cell.place) - side / 2.0;
                rect x=(tenths(corner.x)) y=(tenths(corner.z)) width=(side) height=(side)
                    fill=(format!("rgb({red},{green},{blue})")) {}
            }
            @for (cell, _) in cells() {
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
            text x="14" y="26" fill="#f2f2ee" font-family="sans-serif" font-size="20" {
                (floor.title())
            }
        }
    }
}
