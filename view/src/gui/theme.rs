//! The one look of every menu and of the HUD: graphite panels, off-white type and one accent.

use super::fonts::heavy;
use crate::scene::team_colour;
use egui::{
    Align2, Button, Color32, FontId, Frame, Id, Painter, Pos2, Rect, Response, RichText, Stroke,
    TextStyle, Ui, Vec2, vec2,
};
use ringer_game::Project;
use ringer_game::objects::Registry;
use ringer_game::scripts::PlayerStats;
use ringer_online::client::MatchView;
use ringer_rules::weapons::Weapon;
use ringer_rules::{NetId, Team};

/// The colour of text.
pub const INK: Color32 = Color32::from_rgb(238, 234, 226);
/// The colour of text that matters less.
pub const MUTED: Color32 = Color32::from_rgb(172, 177, 187);
/// The yellow that draws the eye to one thing.
pub const ACCENT: Color32 = Color32::from_rgb(255, 204, 51);
/// The red of bad news.
pub const DANGER: Color32 = Color32::from_rgb(255, 92, 80);
/// The green of good news.
pub const GOOD: Color32 = Color32::from_rgb(96, 226, 160);
/// The dark fill of panels.
pub const GRAPHITE: Color32 = Color32::from_rgb(24, 26, 31);
/// The translucent fill behind HUD text, which must be readable against white walls.
pub const SMOKE: Color32 = Color32::from_rgba_premultiplied(15, 17, 20, 200);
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
        style.spacing.icon_width = 20.0;
        style.spacing.icon_width_inner = 11.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        visuals.window_fill = GRAPHITE;
        visuals.extreme_bg_color = Color32::from_rgb(12, 13, 16);
        visuals.selection.bg_fill = Color32::from_rgb(122, 98, 28);
        visuals.selection.stroke = Stroke::new(1.0_f32, INK);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.active.bg_stroke = Stroke::new(2.0_f32, INK);
        widgets.noninteractive.fg_stroke.color = INK;
        for (widget, fill) in [
            (&mut widgets.inactive, FIELD),
            (&mut widgets.hovered, Color32::from_rgb(68, 73, 84)),
            (&mut widgets.active, Color32::from_rgb(86, 92, 105)),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.fg_stroke.color = INK;
            widget.corner_radius = 3.into();
        }
    });
}

/// Converts a colour in sRGB.
pub fn rgb([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub(super) fn tint(weapon: &Weapon) -> Color32 {
    rgb([weapon.tint.red, weapon.tint.green, weapon.tint.blue])
}

/// A team's colour, light enough to write with.
pub fn team_ink(team: Team) -> Color32 {
    rgb(team_colour(team))
        .lerp_to_gamma(Color32::WHITE, if team == Team::Blue { 0.35 } else { 0.1 })
}

/// The colour in which to write the name of a player or a guard.
pub fn colour_of(view: &MatchView, fighter: NetId) -> Color32 {
    let team = view.script::<PlayerStats>(fighter).and_then(PlayerStats::team);
    team.filter(|_| view.mode().has_teams()).map_or(INK, team_ink)
}

/// The heavy typeface, at a size in points.
pub fn bold(size: f32) -> FontId {
    FontId::new(size, heavy())
}

/// Adds a line of small, muted capitals.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).font(bold(11.5)).color(MUTED).extra_letter_spacing(1.2));
}

/// A button as wide as its column; the main one of a screen has the accent colour.
pub fn wide_button(ui: &mut Ui, text: &str, is_main: bool) -> Response {
    let label = RichText::new(text).font(bold(16.0));
    let button =
        if is_main { Button::new(label.color(GRAPHITE)).fill(ACCENT) } else { Button::new(label) };
    ui.add_sized([ui.available_width(), 38.0], button)
}

/// One of several to pick from; the one picked is light.
fn option(ui: &mut Ui, text: &str, is_picked: bool) -> Response {
    let label = RichText::new(text).font(bold(13.5));
    let button =
        if is_picked { Button::new(label.color(GRAPHITE)).fill(INK) } else { Button::new(label) };
    ui.add_sized([ui.available_width(), 30.0], button.truncate())
}

/// A row of options of one width. Returns whether one was picked.
pub(super) fn options<T: Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    choices: &[(T, &str)],
) -> bool {
    options_in_rows(ui, value, choices, choices.len())
}

pub(super) fn options_in_rows<T: Copy + PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    choices: &[(T, &str)],
    in_a_row: usize,
) -> bool {
    let mut picked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 0.0;
        for row in choices.chunks(in_a_row) {
            ui.columns(in_a_row, |columns| {
                for (ui, &(choice, title)) in columns.iter_mut().zip(row) {
                    if option(ui, title, choice == *value).clicked() {
                        picked = Some(choice);
                    }
                }
            });
        }
    });
    picked.map(|choice| *value = choice).is_some()
}

/// A label of `width`, and a control that takes the rest of the line.
pub(super) fn labelled<T>(
    ui: &mut Ui,
    width: f32,
    label: &str,
    control: impl FnOnce(&mut Ui) -> T,
) -> T {
    let row = |ui: &mut Ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(width, 30.0), egui::Sense::hover());
        ui.painter().text(
            rect.left_center(),
            Align2::LEFT_CENTER,
            label,
            FontId::proportional(15.0),
            MUTED,
        );
        ui.spacing_mut().slider_width = ui.available_width() - 80.0;
        ui.spacing_mut().combo_width = ui.available_width();
        ui.spacing_mut().interact_size.x = 72.0;
        control(ui)
    };
    ui.horizontal(row).inner
}

/// Adds a title in the heavy typeface.
pub fn heading(ui: &mut Ui, text: &str, size: f32, colour: Color32) {
    ui.label(RichText::new(text).font(bold(size)).color(colour).extra_letter_spacing(size * 0.06));
}

/// The name of the game in large letters. A long name is smaller, so that it fits on one line.
pub(crate) fn game_title(ui: &mut Ui, registry: &Registry, size: f32) {
    let title = Project::program_of(registry).replace('-', " ").to_uppercase();
    let fitting = ui.available_width() / (0.8 * title.len() as f32);
    heading(ui, &title, size.min(fitting), INK);
}

/// Darkens the picture behind a panel.
pub fn dim(ui: &Ui) {
    ui.painter().rect_filled(ui.ctx().content_rect(), 0, Color32::from_black_alpha(110));
}

pub(super) fn field(text: &mut dyn egui::TextBuffer) -> egui::TextEdit<'_> {
    egui::TextEdit::singleline(text).margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY)
}

/// Shows a dark box of a fixed width, at an edge or the centre of the screen. `name` must differ
/// from that of any other panel.
pub fn panel<T>(
    ui: &Ui,
    name: &str,
    anchor: (Align2, Vec2),
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let frame = Frame::new().fill(GRAPHITE.gamma_multiply(0.97)).corner_radius(6).inner_margin(20);
    let area = egui::Area::new(Id::unique(name)).anchor(anchor.0, anchor.1).fade_in(false);
    let framed = |ui: &mut Ui| {
        frame.show(ui, |ui| {
            ui.set_width(width);
            contents(ui)
        })
    };
    area.show(ui.ctx(), framed).inner.inner
}

/// Draws text in several colours on a dark tab, and returns the tab's rectangle.
pub fn tab(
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
