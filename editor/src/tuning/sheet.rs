//! The window beside the inspector, with a file's findings and its chart.

use crate::widgets::{self, Widget};
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::core::futures::executor::block_on;
use fyrox::engine::Engine;
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::brush::Brush;
use fyrox::gui::canvas::CanvasBuilder;
use fyrox::gui::font::{BUILT_IN_FONT, FontResource};
use fyrox::gui::message::UiMessage;
use fyrox::gui::scroll_viewer::ScrollViewerBuilder;
use fyrox::gui::text::TextBuilder;
use fyrox::gui::vector_image::{Primitive, VectorImageBuilder};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{WindowAlignment, WindowBuilder, WindowMessage, WindowTitle};
use fyrox::gui::{BuildContext, HorizontalAlignment, UserInterface, VerticalAlignment};
use fyroxed_base::Editor;
use glam::{Vec2, vec2};
use ringer_bots::diagram::{Diagram, Role};

const WIDTH: f32 = 470.0;
/// The face that diagrams are laid out for.
const FONT: &str = "data/fonts/Inter-Medium.otf";
const ARROWS: Color = Color::opaque(120, 185, 255);

pub struct Sheet {
    window: Widget,
    findings: Widget,
    picture: Widget,
    is_open: bool,
    /// Of the file that the picture is of.
    title: String,
    /// The box of each state, in file order.
    boxes: Vec<Widget>,
}

impl Sheet {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let (findings, picture) = (widgets::stack(ctx, []), widgets::stack(ctx, []));
        // With a width of their own, findings wrap although the picture may scroll sideways.
        ctx[findings].set_width(WIDTH - 30.0).set_horizontal_alignment(HorizontalAlignment::Left);
        let content = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(widgets::stack(ctx, [findings, picture]))
            .with_horizontal_scroll_allowed(true)
            .build(ctx);
        let window = WindowBuilder::new(WidgetBuilder::new())
            .open(false)
            .can_close(false)
            .with_title(WindowTitle::text("Findings"))
            .with_content(content)
            .build(ctx)
            .to_base();
        Self { window, findings, picture, is_open: false, title: String::new(), boxes: Vec::new() }
    }

    /// Opens it along the right of the scene view, or closes it.
    pub fn set_open(&mut self, is_open: bool, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        match (std::mem::replace(&mut self.is_open, is_open), is_open) {
            (false, true) => {
                let frame = &ui[editor.scene_viewer.frame()];
                let size = frame.actual_local_size();
                let width = WIDTH.min(size.x);
                let corner = ui.screen_to_root_canvas_space(frame.screen_position());
                let alignment =
                    WindowAlignment::Position(corner + Vector2::new(size.x - width, 0.0));
                ui.send_many(
                    self.window,
                    [WidgetMessage::Width(width), WidgetMessage::Height(size.y)],
                );
                ui.send(
                    self.window,
                    WindowMessage::Open { alignment, modal: false, focus_content: false },
                );
            }
            (true, false) => ui.send(self.window, WindowMessage::Close),
            _ => {}
        }
    }

    /// Hides it while something is dragged, which may be meant for a node behind it.
    pub fn make_way(&self, message: &UiMessage, ui: &UserInterface) {
        let is_shown = match message.data() {
            Some(WidgetMessage::DragStarted(_)) => false,
            Some(WidgetMessage::MouseUp { .. }) => true,
            _ => return,
        };
        if self.is_open {
            ui.send(self.window, WidgetMessage::Visibility(is_shown));
        }
    }

    /// Without a diagram, the last one of the same file stays, dimmed.
    pub fn show(
        &mut self,
        title: String,
        findings: &[(String, Color)],
        diagram: Option<&Diagram>,
        engine: &mut Engine,
    ) {
        let ui = engine.user_interfaces.first_mut();
        let paragraph = |(text, colour): &(String, Color)| {
            widgets::paragraph(&mut ui.build_ctx(), text, *colour)
        };
        let findings = findings.iter().map(paragraph).collect();
        ui.send(self.findings, WidgetMessage::ReplaceChildren(findings));
        ui.send(self.window, WindowMessage::Title(WindowTitle::text(&title)));
        ui.send(self.picture, WidgetMessage::Opacity(diagram.is_none().then_some(0.35)));
        self.boxes.clear();
        if std::mem::replace(&mut self.title, title) != self.title || diagram.is_some() {
            let font =
                block_on(engine.resource_manager.request(FONT)).unwrap_or(BUILT_IN_FONT.resource());
            let picture = diagram.map(|diagram| self.draw(diagram, &font, &mut ui.build_ctx()));
            ui.send(self.picture, WidgetMessage::ReplaceChildren(picture.into_iter().collect()));
        }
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
