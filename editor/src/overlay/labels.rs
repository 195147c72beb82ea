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
use glam::Vec3;
use ringer_game::editing::Label;

const FONT_SIZE: f32 = 12.0;
/// The pixels that are kept clear round a label, and round it for another with the same text.
const ROOM: f32 = 6.0;
const ROOM_FOR_A_REPEAT: f32 = 60.0;
const MOST_SHOWN: usize = 20;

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
        let eye = camera.map_or(Vec3::ZERO, |camera| camera.global_position().into());
        let wishes = labels.iter().zip(&self.shown).map(|(label, (_, widget, _))| {
            let spot = camera.and_then(|camera| camera.project(label.place.into(), size));
            let spot = spot.filter(|&it| Rect::new(0.0, 0.0, size.x, size.y).contains(it))?;
            let extent = ui[*widget].actual_local_size();
            let area = Rect { position: (spot - extent / 2.0).map(f32::round), size: extent };
            Some(Wish { label, area, distance: label.place.distance(eye) })
        });
        let corners = corners_of(&wishes.collect::<Vec<_>>());
        for (corner, (_, widget, last)) in corners.into_iter().zip(&mut self.shown) {
            let corner = corner.unwrap_or(-size);
            if std::mem::replace(last, corner) != corner {
                ui.send(*widget, WidgetMessage::DesiredPosition(corner));
            }
        }
    }
}

/// A label that is in view, and where it would be.
struct Wish<'a> {
    label: &'a Label,
    area: Rect<f32>,
    distance: f32,
}

/// The corner of each label that is shown. Errors come first and then the nearest, and one that would
/// crowd or repeat an earlier one is left out.
fn corners_of(wishes: &[Option<Wish>]) -> Vec<Option<Vector2<f32>>> {
    let mut order: Vec<_> =
        (0..).zip(wishes).filter_map(|(at, it)| Some((at, it.as_ref()?))).collect();
    let is_plain = |wish: &Wish| wish.label.colour != crate::widgets::ERROR;
    order.sort_by(|(_, a), (_, b)| {
        is_plain(a).cmp(&is_plain(b)).then(a.distance.total_cmp(&b.distance))
    });
    let (mut corners, mut shown) = (vec![None; wishes.len()], Vec::<&Wish>::new());
    for (index, wish) in order {
        let is_in_the_way = |other: &&Wish| {
            let room = if other.label.text == wish.label.text { ROOM_FOR_A_REPEAT } else { ROOM };
            other.area.inflate(room, room).intersects(wish.area)
        };
        if shown.len() < MOST_SHOWN && !shown.iter().any(is_in_the_way) {
            corners[index] = Some(wish.area.position);
            shown.push(wish);
        }
    }
    corners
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

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_game::editing::Pen;

    #[test]
    fn of_labels_in_a_heap_an_error_is_shown_or_else_the_nearest() {
        let mut pen = Pen::default();
        for (text, colour) in
            [("far", Color::WHITE), ("near", Color::WHITE), ("!", crate::widgets::ERROR)]
        {
            pen.label(Vec3::ZERO, text, colour);
        }
        let shown = |wishes: &[(usize, f32, f32)]| {
            let wishes = wishes.iter().map(|&(label, x, distance)| {
                Some(Wish {
                    label: &pen.labels[label],
                    area: Rect::new(x, 0.0, 40.0, 16.0),
                    distance,
                })
            });
            let corners = corners_of(&wishes.collect::<Vec<_>>());
            Vec::from_iter(corners.into_iter().map(|corner| corner.map(|it| (it.x, it.y))))
        };
        assert_eq!(shown(&[(0, 0.0, 9.0), (1, 10.0, 2.0)]), [None, Some((10.0, 0.0))]);
        assert_eq!(shown(&[(1, 0.0, 2.0), (2, 10.0, 50.0)]), [None, Some((10.0, 0.0))]);
        assert_eq!(shown(&[(0, 0.0, 9.0), (1, 60.0, 2.0)]), [Some((0.0, 0.0)), Some((60.0, 0.0))]);
        assert_eq!(shown(&[(1, 0.0, 9.0), (1, 60.0, 2.0)]), [None, Some((60.0, 0.0))]);
    }
}
