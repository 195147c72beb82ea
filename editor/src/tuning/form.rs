//! The widgets of the form's rows, and what their messages ask for.

use super::choices::takes_file;
use super::edit::Edit;
use super::field::Field;
use super::rows::{Row, as_item};
use crate::widgets::{self, LINE_HEIGHT, Widget};
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::graph::SceneGraph;
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::brush::Brush;
use fyrox::gui::button::ButtonBuilder;
use fyrox::gui::check_box::CheckBoxMessage;
use fyrox::gui::dropdown_list::DropdownListMessage;
use fyrox::gui::formatted_text::WrapMode;
use fyrox::gui::grid::Column;
use fyrox::gui::menu::{ContextMenuBuilder, MenuItemBuilder, MenuItemContent, MenuItemMessage};
use fyrox::gui::message::{MessageDirection, MouseButton, UiMessage};
use fyrox::gui::numeric::{NumericUpDownBuilder, NumericUpDownMessage};
use fyrox::gui::popup::{Placement, PopupBuilder, PopupMessage};
use fyrox::gui::scroll_bar::{ScrollBar, ScrollBarBuilder, ScrollBarMessage};
use fyrox::gui::scroll_viewer::{ScrollViewer, ScrollViewerMessage};
use fyrox::gui::text::TextMessage;
use fyrox::gui::text_box::{TextBoxBuilder, TextCommitMode};
use fyrox::gui::utils::{ArrowDirection, ImageButtonBuilder, make_arrow};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{
    BuildContext, RcUiNodeHandle, Thickness, UserInterface, VerticalAlignment, resources,
};
use fyroxed_base::asset::item::AssetItem;

const INDENT: f32 = 9.0;
const LABEL_WIDTH: f32 = 135.0;
const MENU: [&str; 6] = ["Copy", "Paste", "Duplicate", "Move up", "Move down", "Make a parameter"];

/// What the user asked of the row at some path.
pub enum Request {
    Fold { is_open: bool },
    Copy,
    Paste,
    Edit(Edit),
}

pub struct Form {
    pub panel: Widget,
    lines: Vec<Line>,
    menu: RcUiNodeHandle,
    menu_items: [Widget; MENU.len()],
    /// The path of the row that the menu was opened on.
    menu_path: String,
    /// The path of a row to scroll to.
    wanted: Option<String>,
}

struct Line {
    row: Row,
    whole: Widget,
    label: Widget,
    arrow: Widget,
    field: Widget,
    /// Adds to a list, or removes an item.
    button: Widget,
    /// Its slider has moved, and the file does not yet say so.
    has_slid: bool,
}

impl Form {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let menu_items = MENU.map(|text| {
            MenuItemBuilder::new(
                WidgetBuilder::new().with_min_size(Vector2::new(120.0, LINE_HEIGHT)),
            )
            .with_content(MenuItemContent::text(text))
            .build(ctx)
            .to_base()
        });
        let popup = PopupBuilder::new(WidgetBuilder::new().with_visibility(false))
            .with_content(widgets::stack(ctx, menu_items))
            .with_restrict_picking(false);
        let menu = RcUiNodeHandle::new(ContextMenuBuilder::new(popup).build(ctx), ctx.sender());
        let panel = widgets::stack(ctx, []);
        Self { panel, lines: Vec::new(), menu, menu_items, menu_path: String::new(), wanted: None }
    }

    /// Rows that are as they were keep their widgets, and so the focus.
    pub fn show(&mut self, rows: Vec<Row>, ui: &mut UserInterface) {
        let mut old = std::mem::take(&mut self.lines);
        for row in rows {
            self.lines.push(match old.iter().position(|line| line.row == row) {
                Some(index) => old.swap_remove(index),
                None => Line::build(row, &self.menu, &mut ui.build_ctx()),
            });
        }
        let widgets = self.lines.iter().map(|line| line.whole).collect();
        ui.send(self.panel, WidgetMessage::ReplaceChildren(widgets));
    }

    pub fn reveal(&mut self, path: String) {
        self.wanted = Some(path);
    }

    /// Brings the row that is to be revealed to the top, once the rows have been laid out.
    pub fn scroll(&mut self, ui: &UserInterface) {
        let is_laid_out = self.lines.iter().all(|line| ui[line.whole].actual_local_size().y > 0.0);
        let Some(path) = self.wanted.take_if(|_| is_laid_out) else { return };
        let line = self.lines.iter().find(|line| line.row.path == path);
        if let Some((viewer, _)) = ui.find_component_up::<ScrollViewer>(self.panel) {
            let top = line.map_or(0.0, |line| ui[line.whole].actual_local_position().y);
            ui.send(viewer, ScrollViewerMessage::VerticalScroll(top));
        }
    }

    /// The edit of a slider that has been let go. One drag is thus one save, and one step to undo.
    pub fn finished_slide(&mut self, ui: &UserInterface) -> Option<(String, Edit)> {
        let line = self.lines.iter_mut().find(|line| line.has_slid)?;
        let slider = ui[line.field].cast::<ScrollBar>().filter(|slider| !slider.is_dragging)?;
        line.has_slid = false;
        Some((line.row.path.clone(), Edit::Number((*slider.value).into())))
    }

    pub fn request(
        &mut self,
        message: &UiMessage,
        ui: &UserInterface,
    ) -> Option<(String, Request)> {
        let source = message.destination();
        if let Some(&PopupMessage::Placement(Placement::Cursor(target))) = message.data()
            && source == self.menu.handle()
        {
            let line = self.lines.iter().find(|it| ui.has_descendant_or_equal(target, it.whole))?;
            self.menu_path.clone_from(&line.row.path);
            let is_item = as_item(&self.menu_path).is_some();
            let is_number = matches!(line.row.field, Field::Number { .. });
            ui.send(self.menu_items[5], WidgetMessage::Enabled(is_number));
            self.menu_items[2..5]
                .iter()
                .for_each(|&it| ui.send(it, WidgetMessage::Enabled(is_item)));
            return None;
        }
        if let Some(MenuItemMessage::Click) = message.data() {
            let request = match self.menu_items.iter().position(|&item| item == source)? {
                0 => Request::Copy,
                1 => Request::Paste,
                2 => Request::Edit(Edit::Duplicate),
                3 => Request::Edit(Edit::Move(-1)),
                4 => Request::Edit(Edit::Move(1)),
                _ => Request::Edit(Edit::MakeParameter),
            };
            return Some((self.menu_path.clone(), request));
        }
        if let Some(&WidgetMessage::Drop(dropped)) = message.data() {
            let line = self.lines.iter().find(|line| line.whole == source)?;
            let file = ui.try_get_node(dropped).ok()?.cast::<AssetItem>()?.relative_path().ok()?;
            let file = file.to_str()?.replace('\\', "/");
            let fits = takes_file(&line.row.path, &file);
            return fits.then(|| (line.row.path.clone(), Request::Edit(Edit::Text(file))));
        }
        let is_part = |it: &&mut Line| [it.label, it.arrow, it.field, it.button].contains(&source);
        let line = self.lines.iter_mut().find(is_part)?;
        Some((line.row.path.clone(), line.request(message)?))
    }
}

impl Line {
    fn build(row: Row, menu: &RcUiNodeHandle, ctx: &mut BuildContext) -> Self {
        let label = widgets::label(ctx, &row.label, &row.tip);
        let arrow = row.is_open.map_or(Widget::NONE, |is_open| {
            let direction = if is_open { ArrowDirection::Bottom } else { ArrowDirection::Right };
            ButtonBuilder::new(WidgetBuilder::new())
                .with_back(clear_box(WidgetBuilder::new(), Color::TRANSPARENT, ctx))
                .with_content(make_arrow(ctx, direction, 8.0))
                .build(ctx)
                .to_base()
        });
        let icon = match (&row.field, as_item(&row.path)) {
            (Field::List, _) => Some((&resources::ADD, widgets::GOOD, "Add one")),
            (_, Some(_)) => Some((&resources::REMOVE, widgets::ERROR, "Remove")),
            _ => None,
        };
        let button = icon.map_or(Widget::NONE, |(image, colour, tip)| {
            let button = ImageButtonBuilder::default().with_size(18.0).with_image_size(11.0);
            let button = button.with_image((**image).clone()).with_image_color(colour);
            button.with_tooltip(tip).build_button(ctx).to_base()
        });
        let field = field_widget(&row, ctx);
        let indent = row.depth as f32 * INDENT;
        let widths = [indent, 16.0, (LABEL_WIDTH - indent / 2.0).max(80.0)].map(Column::strict);
        let columns = [&widths[..], &[Column::stretch(), Column::auto()]].concat();
        let cells = widgets::table(ctx, columns, &[Widget::NONE, arrow, label, field, button]);
        let is_heading = matches!(row.field, Field::Summary(_)) && as_item(&row.path).is_some();
        let shade =
            if is_heading { Color::from_rgba(90, 130, 190, 60) } else { Color::TRANSPARENT };
        let whole = WidgetBuilder::new()
            .with_min_size(Vector2::new(0.0, LINE_HEIGHT))
            .with_margin(Thickness::bottom(1.0))
            .with_context_menu(menu.clone())
            .with_allow_drop(matches!(row.field, Field::Choice { .. }))
            .with_child(cells);
        Self {
            whole: clear_box(whole, shade, ctx),
            row,
            label,
            arrow,
            field,
            button,
            has_slid: false,
        }
    }

    /// Notes what the widget now shows, so that it is rebuilt if the file comes to say otherwise.
    fn request(&mut self, message: &UiMessage) -> Option<Request> {
        let is_press = matches!(
            message.data_from(self.label),
            Some(WidgetMessage::MouseDown { button: MouseButton::Left, .. })
        );
        if is_press || widgets::is_click(message, self.arrow) {
            return Some(Request::Fold { is_open: !self.row.is_open? });
        } else if widgets::is_click(message, self.button) {
            let is_list = self.row.field == Field::List;
            return Some(Request::Edit(if is_list { Edit::Add } else { Edit::Remove }));
        } else if message.direction() != MessageDirection::FromWidget {
            return None;
        }
        Some(Request::Edit(match &mut self.row.field {
            Field::Summary(_) | Field::List => return None,
            Field::Flag(flag) => {
                let CheckBoxMessage::Check(checked) = message.data()?;
                *flag = (*checked)?;
                Edit::Flag(*flag)
            }
            Field::Number { value, .. } => {
                let NumericUpDownMessage::<f64>::Value(number) = message.data()? else {
                    return None;
                };
                *value = (number * 1e6).round() / 1e6;
                Edit::Number(*value)
            }
            Field::Slider { value, .. } => {
                let &ScrollBarMessage::Value(slid_to) = message.data()? else { return None };
                *value = slid_to;
                self.has_slid = true;
                return None;
            }
            Field::Text(text) => {
                let TextMessage::Text(typed) = message.data()? else { return None };
                text.clone_from(typed);
                Edit::Text(typed.clone())
            }
            Field::Choice { options, chosen } => {
                let &DropdownListMessage::Selection(Some(index)) = message.data()? else {
                    return None;
                };
                *chosen = index;
                Edit::Text(options.get(index)?.0.clone())
            }
        }))
    }
}

fn clear_box(widget: WidgetBuilder, shade: Color, ctx: &mut BuildContext) -> Widget {
    BorderBuilder::new(widget.with_background(Brush::Solid(shade).into()))
        .with_stroke_thickness(Thickness::zero().into())
        .build(ctx)
        .to_base()
}

fn field_widget(row: &Row, ctx: &mut BuildContext) -> Widget {
    match &row.field {
        Field::List => Widget::NONE,
        Field::Summary(summary) => {
            let text = widgets::label(ctx, summary, summary);
            ctx[text].set_foreground(Brush::Solid(widgets::DIM));
            text
        }
        Field::Flag(flag) => widgets::check_box(ctx, "", "", *flag),
        &Field::Number { value, min, max, step, decimals } => {
            // A number that the file has out of range is shown as it is.
            NumericUpDownBuilder::new(widgets::tipped(ctx, ""))
                .with_min_value(min.min(value))
                .with_max_value(max.max(value))
                .with_step(step)
                .with_precision(decimals)
                .with_value(value)
                .build(ctx)
                .to_base()
        }
        &Field::Slider { value, min, max, step, decimals } => {
            let slider = ScrollBarBuilder::new(widgets::tipped(ctx, "").with_height(LINE_HEIGHT))
                .with_min(min)
                .with_max(max)
                .with_step(step)
                .with_value(value)
                .show_value(true)
                .with_value_precision(decimals)
                .build(ctx);
            for arrow in [*ctx[slider].decrease, *ctx[slider].increase] {
                ctx[arrow].set_width(14.0);
            }
            // With its own margins, the number is too tall for a row and is cut off.
            let number = *ctx[slider].value_text;
            ctx[number].set_margin(Thickness::left_right(4.0));
            slider.to_base()
        }
        Field::Text(text) => {
            TextBoxBuilder::new(widgets::tipped(ctx, "").with_min_size(Vector2::new(0.0, 20.0)))
                .with_text(text)
                .with_wrap(WrapMode::Word)
                .with_text_commit_mode(TextCommitMode::Changed)
                .with_vertical_text_alignment(VerticalAlignment::Center)
                .build(ctx)
                .to_base()
        }
        Field::Choice { options, chosen } => {
            let option = |(name, meaning): &(String, String)| {
                let file = name.strip_prefix("data/").and_then(|path| path.rsplit('/').next());
                let text = if name.is_empty() { "(not set)" } else { file.unwrap_or(name) };
                widgets::option(ctx, text, meaning)
            };
            let options = options.iter().map(option).collect();
            widgets::dropdown(ctx, options, *chosen)
        }
    }
}
