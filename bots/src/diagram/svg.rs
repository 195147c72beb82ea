//! Writes a diagram as a standalone SVG image.

use super::{Arrow, Diagram, Frame, Role};
use maud::{Markup, html};

const GREY: &str = "#59626e";
const BLUE: &str = "#12609e";

impl Diagram {
    /// The diagram as the text of an SVG file.
    pub fn to_svg(&self) -> String {
        let (width, height) = (self.size.x.ceil(), self.size.y.ceil());
        let image = html! {
            svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
                viewBox={ "0 0 " (width) " " (height) }
                font-family="Inter, Helvetica, Arial, sans-serif" font-size=(Self::FONT_SIZE)
                xml:space="preserve"
            {
                rect width=(width) height=(height) fill="#ffffff" {}
                @for frame in &self.frames { (draw_frame(frame)) }
                @for arrow in &self.arrows { (draw_arrow(arrow)) }
            }
        };
        image.into_string() + "\n"
    }
}

fn draw_frame(frame: &Frame) -> Markup {
    let (min, size) = (frame.min, frame.max - frame.min);
    let fill = ["#e9edf1", "#fbfaf7"][frame.depth % 2];
    let radius = if frame.kind.is_history() { 10 } else { 4 };
    html! {
        rect x=(min.x) y=(min.y) width=(size.x) height=(size.y) rx=(radius) fill=(fill)
            stroke=(GREY) stroke-dasharray=[frame.is_region.then_some("5 3")]
        {
            title { (without_controls(&frame.note)) }
        }
        @for line in &frame.lines {
            @let (colour, weight) = match line.role {
                Role::Title => ("#1c2026", Some("bold")),
                Role::Actions => (GREY, None),
                Role::Transition(_) => (BLUE, None),
            };
            text x=(line.at.x) y=(line.at.y + Diagram::FONT_SIZE * 0.35) fill=(colour)
                font-weight=[weight]
            {
                (without_controls(&line.text))
            }
        }
    }
}

fn draw_arrow(arrow: &Arrow) -> Markup {
    let points = arrow.points.map(|point| format!("{},{}", point.x, point.y)).join(" ");
    let [tail, .., tip] = arrow.points;
    html! {
        polyline points=(points) fill="none" stroke=(BLUE) {}
        circle cx=(tail.x) cy=(tail.y) r="2" fill=(BLUE) {}
        path d={ "M" (tip.x) " " (tip.y) " l7 -3.5 v7 z" } fill=(BLUE) {}
    }
}

/// XML cannot hold these characters, even escaped.
fn without_controls(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ")
}
