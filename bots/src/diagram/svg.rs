//! Writes a diagram as a standalone SVG image.

use super::{Diagram, Role};

impl Diagram {
    pub fn to_svg(&self) -> String {
        let (width, height, font) = (self.size.x.ceil(), self.size.y.ceil(), Self::FONT_SIZE);
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Inter, Helvetica, Arial, sans-serif" font-size="{font}" xml:space="preserve">"#
            ),
            format!(r##"<rect width="{width}" height="{height}" fill="#ffffff"/>"##),
        ];
        for frame in &self.frames {
            let (min, size) = (frame.min, frame.max - frame.min);
            let fill = ["#e9edf1", "#fbfaf7"][frame.depth % 2];
            let dashes = if frame.is_region { r#" stroke-dasharray="5 3""# } else { "" };
            let radius = if frame.kind.is_history() { 10 } else { 4 };
            parts.push(format!(
                r##"<rect x="{}" y="{}" width="{}" height="{}" rx="{radius}" fill="{fill}" stroke="#59626e"{dashes}><title>{}</title></rect>"##,
                min.x, min.y, size.x, size.y, escape(&frame.note),
            ));
            for line in &frame.lines {
                let style = match line.role {
                    Role::Title => r##"fill="#1c2026" font-weight="bold""##,
                    Role::Actions => r##"fill="#59626e""##,
                    Role::Transition(_) => r##"fill="#12609e""##,
                };
                let (x, y) = (line.at.x, line.at.y + font * 0.35);
                parts.push(format!(
                    r#"<text x="{x}" y="{y}" {style}>{}</text>"#,
                    escape(&line.text)
                ));
            }
        }
        for arrow in &self.arrows {
            let points: Vec<String> =
                arrow.points.iter().map(|p| format!("{},{}", p.x, p.y)).collect();
            let ([tail, .., tip], points) = (arrow.points, points.join(" "));
            parts.push(format!(r##"<polyline points="{points}" fill="none" stroke="#12609e"/>"##));
            parts.push(format!(
                r##"<circle cx="{}" cy="{}" r="2" fill="#12609e"/>"##,
                tail.x, tail.y
            ));
            parts
                .push(format!(r##"<path d="M{} {} l7 -3.5 v7 z" fill="#12609e"/>"##, tip.x, tip.y));
        }
        parts.join("\n") + "\n</svg>\n"
    }
}

fn escape(text: &str) -> String {
    let allowed =
        text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
