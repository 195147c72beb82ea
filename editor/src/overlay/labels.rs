//! Words that float over the scene view.

use crate::widgets::Widget;
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::brush::Brush;
use fyrox::gui::canvas::CanvasBuilder;
use fyrox::gui::text::TextBuilder;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{Thickness, UserInterface};
use fyrox::scene::camera::Camera;
use ringer_game::editing::Label;

const FONT_SIZE: f32 = 12.0;

pub struct Labels {
    canvas: Widget,
    /// Each with where it was put last. Any message wakes the editor, so none is sent in vain.
    shown: Vec<(Label, Widget, Vector2<f32>)>,
}

impl Labels {
    pub fn new(frame: Widget, ui: &mut UserInterface) -> Self {
        let canvas = CanvasBuilder::new(WidgetBuilder::new().with_hit_test_visibility(false));
        let canvas = canvas.build(&mut ui.build_ctx()).to_base();
        ui.send(canvas, WidgetMessage::LinkWith(frame));
        Self { canvas, shown: Vec::new() }
    }

    pub fn show(&mut self, labels: &[Label], camera: Option<&Camera>, ui: &mut UserInterface) {
        let is_same =
            |(a, b): (&Label, &(Label, _, _))| (&a.text, a.colour) == (&b.0.text, b.0.colour);
        if labels.len() != self.shown.len() || !labels.iter().zip(&self.shown).all(is_same) {
            self.shown =
                labels.iter().map(|it| (it.clone(), build(it, ui), Vector2::zeros())).collect();
            ui.send(
                self.canvas,
                WidgetMessage::ReplaceChildren(self.shown.iter().map(|it| it.1).collect()),
            );
        }
        let size = ui[self.canvas].actual_local_size();
        let mut taken: Vec<Rect<f32>> = Vec::new();
        for (label, (_, widget, last)) in labels.iter().zip(&mut self.shown) {
            let spot = camera.and_then(|camera| camera.project(label.place.into(), size));
            let spot = spot.filter(|it| it.x.is_finite() && it.y.is_finite()).unwrap_or(-size);
            let extent = ui[*widget].actual_local_size();
            let mut area = Rect { position: (spot - extent / 2.0).map(f32::round), size: extent };
            // One that would cover another goes above it.
            while let Some(other) = taken.iter().find(|other| other.intersects(area)) {
                area.position.y = (other.y() - extent.y - 1.0).floor();
            }
            taken.extend(Rect::new(0.0, 0.0, size.x, size.y).contains(spot).then_some(area));
            let corner = area.position;
            if std::mem::replace(last, corner) != corner {
                ui.send(*widget, WidgetMessage::DesiredPosition(corner));
            }
        }
    }
}

fn build(label: &Label, ui: &mut UserInterface) -> Widget {
    let ctx = &mut ui.build_ctx();
    let untouchable = || WidgetBuilder::new().with_hit_test_visibility(false);
    let colour = Brush::Solid(label.colour.lerp(Color::WHITE, 0.45));
    let text = untouchable().with_margin(Thickness::left_right(3.0)).with_foreground(colour.into());
    let text =
        TextBuilder::new(text).with_text(&label.text).with_font_size(FONT_SIZE.into()).build(ctx);
    let shade = Brush::Solid(Color::from_rgba(20, 22, 26, 190));
    BorderBuilder::new(untouchable().with_background(shade.into()).with_child(text))
        .with_stroke_thickness(Thickness::zero().into())
        .build(ctx)
        .to_base()
}
