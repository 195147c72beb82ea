//! The window beside the inspector, with a file's findings and its chart.

use crate::widgets::{self, Widget};
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::brush::Brush;
use fyrox::gui::canvas::CanvasBuilder;
use fyrox::gui::font::FontResource;
use fyrox::gui::message::UiMessage;
use fyrox::gui::scroll_viewer::ScrollViewerBuilder;
use fyrox::gui::text::TextBuilder;
use fyrox::gui::vector_image::{Primitive, VectorImageBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{BuildContext, HorizontalAlignment, UserInterface, VerticalAlignment};
use glam::{Vec2, vec2};
use ringer_bots::diagram::{Diagram, Role};

const WIDTH: f32 = 470.0;
const ARROWS: Color = Color::opaque(120, 185, 255);

pub struct Sheet {
    window: Widget,
    findings: Widget,
    picture: Widget,
    is_open: bool,
    /// The box of each state, in file order.
    boxes: Vec<Widget>,
}

impl Sheet {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let (findings, picture) = (widgets::stack(ctx, []), widgets::stack(ctx, []));
        // Findings wrap to the window's width, so only the picture scrolls sideways.
        let wide = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(picture)
            .with_horizontal_scroll_allowed(true)
            .build(ctx);
        let top = widgets::scrolling(ctx, findings);
        ctx[top].set_max_size(Vector2::new(f32::INFINITY, 220.0));
        let window = WindowBuilder::new(WidgetBuilder::new())
            .open(false)
            .can_close(false)
            .with_title(WindowTitle::text("Findings"))
            .with_content(widgets::above(ctx, top, wide.to_base()))
            .build(ctx)
            .to_base();
        Self { window, findings, picture, is_open: false, boxes: Vec::new() }
    }

    /// Opens it along the right of `area`, or closes it.
    pub fn place(&mut self, area: Option<Rect<f32>>, ui: &UserInterface) {
        match (area, std::mem::replace(&mut self.is_open, area.is_some())) {
            (Some(area), false) => {
                let width = WIDTH.min(area.w());
                let corner = area.position + Vector2::new(area.w() - width, 0.0);
                ui.send_many(
                    self.window,
                    [WidgetMessage::Width(width), WidgetMessage::Height(area.h())],
                );
                let alignment = WindowAlignment::Position(corner);
                ui.send(
                    self.window,
                    WindowMessage::Open { alignment, modal: false, focus_content: false },
                );
            }
            (None, true) => ui.send(self.window, WindowMessage::Close),
            _ => {}
        }
    }

    pub fn show(
        &mut self,
        title: &str,
        findings: &[(String, Color)],
        diagram: Option<&Diagram>,
        font: &FontResource,
        ui: &mut UserInterface,
    ) {
        let ctx = &mut ui.build_ctx();
        let findings = findings.iter().map(|(text, colour)| widgets::paragraph(ctx, text, *colour));
        let findings = findings.collect();
        self.boxes.clear();
        let picture = diagram.map(|diagram| self.draw(diagram, font, ctx));
        ui.send(self.window, WindowMessage::Title(WindowTitle::text(title)));
        ui.send(self.findings, WidgetMessage::ReplaceChildren(findings));
        ui.send(self.picture, WidgetMessage::ReplaceChildren(picture.into_iter().collect()));
    }

    /// The number, in file order, of the state whose box was clicked.
    pub fn clicked_state(&self, message: &UiMessage) -> Option<usize> {
        let WidgetMessage::MouseDown { .. } = message.data()? else { return None };
        self.boxes.iter().position(|&state| state == message.destination())
    }

    fn draw(&mut self, diagram: &Diagram, font: &FontResource, ctx: &mut BuildContext) -> Widget {
        let at = |place: Vec2| WidgetBuilder::new().with_desired_position(place.to_array().into());
        let sized =
            |widget: WidgetBuilder, size: Vec2| widget.with_width(size.x).with_height(size.y);
        let mut parts = Vec::new();
        for frame in &diagram.frames {
            let fill = [Color::opaque(52, 58, 68), Color::opaque(36, 40, 47)][frame.depth % 2];
            let widget = sized(at(frame.min), frame.max - frame.min)
                .with_background(Brush::Solid(fill).into())
                .with_foreground(Brush::Solid(Color::opaque(105, 114, 128)).into());
            let radius: f32 = if frame.kind.is_history() { 10.0 } else { 4.0 };
            let state = BorderBuilder::new(widget).with_corner_radius(radius.into()).build(ctx);
            self.boxes.push(state.to_base());
            parts.push(state.to_base());
            for line in &frame.lines {
                let colour = match line.role {
                    Role::Title => Color::WHITE,
                    Role::Actions => Color::opaque(175, 181, 190),
                    Role::Transition(_) => ARROWS,
                };
                let widget = at(line.at - vec2(0.0, Diagram::LINE_HEIGHT / 2.0))
                    .with_hit_test_visibility(false)
                    .with_foreground(Brush::Solid(colour).into());
                let text = TextBuilder::new(widget).with_text(&line.text).with_font(font.clone());
                parts.push(text.with_font_size(Diagram::FONT_SIZE.into()).build(ctx).to_base());
            }
        }
        let point = |place: Vec2| Vector2::new(place.x, place.y);
        let mut strokes = Vec::new();
        for arrow in &diagram.arrows {
            let line = |ends: &[Vec2]| Primitive::Line {
                begin: point(ends[0]),
                end: point(ends[1]),
                thickness: 1.0,
            };
            strokes.extend(arrow.points.windows(2).filter(|ends| ends[0] != ends[1]).map(line));
            let corners = [Vec2::ZERO, vec2(7.0, -3.5), vec2(7.0, 3.5)];
            strokes.push(Primitive::Triangle {
                points: corners.map(|it| point(arrow.points[3] + it)),
            });
        }
        let widget = sized(at(Vec2::ZERO), diagram.size)
            .with_hit_test_visibility(false)
            .with_foreground(Brush::Solid(ARROWS).into());
        parts.push(VectorImageBuilder::new(widget).with_primitives(strokes).build(ctx).to_base());
        let canvas = sized(WidgetBuilder::new(), diagram.size)
            .with_horizontal_alignment(HorizontalAlignment::Left)
            .with_vertical_alignment(VerticalAlignment::Top);
        CanvasBuilder::new(canvas.with_children(parts)).build(ctx).to_base()
    }
}
