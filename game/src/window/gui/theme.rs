//! The one look of every menu and of the HUD: graphite panels, off-white type and one accent.

use super::fonts::heavy;
use egui::{
    Align2, Button, Color32, FontId, Frame, Id, Painter, Pos2, Rect, Response, RichText, Stroke,
    TextStyle, Ui, Vec2, vec2,
};

pub(super) const INK: Color32 = Color32::from_rgb(238, 234, 226);
pub(super) const MUTED: Color32 = Color32::from_rgb(160, 165, 175);
pub(super) const ACCENT: Color32 = Color32::from_rgb(255, 138, 48);
pub(super) const DANGER: Color32 = Color32::from_rgb(255, 92, 80);
pub(super) const GRAPHITE: Color32 = Color32::from_rgb(24, 26, 31);
/// Behind HUD text, which must read against white walls.
pub(super) const SMOKE: Color32 = Color32::from_rgba_premultiplied(17, 19, 22, 185);
const FIELD: Color32 = Color32::from_rgb(46, 50, 58);

pub(super) fn apply(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        for (kind, size) in
            [(TextStyle::Body, 15.0), (TextStyle::Button, 15.0), (TextStyle::Small, 12.0)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(8.0, 8.0);
        style.spacing.button_padding = vec2(12.0, 6.0);
        style.spacing.interact_size.y = 30.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.window_fill, visuals.extreme_bg_color) = (GRAPHITE, Color32::from_rgb(12, 13, 16));
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (Color32::from_rgb(158, 80, 24), Stroke::new(1.0_f32, INK));
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.fg_stroke.color = INK;
        for (widget, fill) in [
            (&mut widgets.inactive, FIELD),
            (&mut widgets.hovered, Color32::from_rgb(68, 73, 84)),
            (&mut widgets.active, Color32::from_rgb(86, 92, 105)),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color, widget.corner_radius) =
                (fill, fill, INK, 3.into());
        }
    });
}

pub(super) fn bold(size: f32) -> FontId {
    FontId::new(size, heavy())
}

pub(super) fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(bold(11.5)).color(MUTED).extra_letter_spacing(1.2));
}

/// A button as wide as its column; the main one of a screen has the accent colour.
pub(super) fn wide_button(ui: &mut Ui, text: &str, is_main: bool) -> Response {
    let label = RichText::new(text).font(bold(16.0));
    let button =
        if is_main { Button::new(label.color(GRAPHITE)).fill(ACCENT) } else { Button::new(label) };
    ui.add_sized([ui.available_width(), 38.0], button)
}

pub(super) fn field(text: &mut String) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text).margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY)
}

/// A dark box of a fixed width, at an edge or the centre of the screen.
pub(super) fn panel<T>(
    ui: &Ui,
    name: &str,
    anchor: (Align2, Vec2),
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let frame = Frame::new().fill(GRAPHITE.gamma_multiply(0.95)).corner_radius(6).inner_margin(20);
    let area = egui::Area::new(Id::unique(name)).anchor(anchor.0, anchor.1).fade_in(false);
    let framed = |ui: &mut Ui| {
        frame.show(ui, |ui| {
            ui.set_width(width);
            contents(ui)
        })
    };
    area.show(ui.ctx(), framed).inner.inner
}

/// One line of text in several colours on a dark tab. Gives the tab's place.
pub(super) fn tab(
    painter: &Painter,
    at: Pos2,
    align: Align2,
    font: FontId,
    parts: &[(&str, Color32)],
) -> Rect {
    let mut job = egui::text::LayoutJob::default();
    job.wrap.max_width = 460.0;
    parts.iter().for_each(|(text, colour)| {
        job.append(text, 0.0, egui::TextFormat::simple(font.clone(), *colour))
    });
    let (galley, padding) = (painter.layout_job(job), vec2(font.size * 0.5, font.size * 0.22));
    let rect = align.anchor_size(at, galley.size() + padding * 2.0);
    painter.rect_filled(rect, 3, SMOKE);
    painter.galley(rect.min + padding, galley, INK);
    rect
}

/// `text` with a capital, since errors are written to follow "error: ".
pub(super) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
