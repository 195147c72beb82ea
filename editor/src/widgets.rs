//! Short ways to build the widgets that the panels are made of.

use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::gui::brush::Brush;
use fyrox::gui::button::{ButtonBuilder, ButtonMessage};
use fyrox::gui::check_box::CheckBoxBuilder;
use fyrox::gui::dropdown_list::DropdownListBuilder;
use fyrox::gui::formatted_text::WrapMode;
use fyrox::gui::grid::{Column, GridBuilder, Row};
use fyrox::gui::message::UiMessage;
use fyrox::gui::messagebox::{MessageBoxBuilder, MessageBoxButtons, MessageBoxMessage};
use fyrox::gui::scroll_viewer::ScrollViewerBuilder;
use fyrox::gui::stack_panel::StackPanelBuilder;
use fyrox::gui::text::{TextBuilder, TextMessage};
use fyrox::gui::utils::{make_dropdown_list_option_with_height, make_simple_tooltip};
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::window::{WindowBuilder, WindowTitle};
use fyrox::gui::{BuildContext, Thickness, UiNode, UserInterface, VerticalAlignment};

pub type Widget = Handle<UiNode>;

pub const ERROR: Color = Color::opaque(255, 110, 100);
pub const WARNING: Color = Color::opaque(240, 190, 70);
pub const GOOD: Color = Color::opaque(120, 210, 130);
pub const DIM: Color = Color::opaque(150, 155, 162);
const ACCENT: Color = Color::opaque(255, 138, 48);
pub const LINE_HEIGHT: f32 = 22.0;
/// The height beyond which a dropdown list scrolls.
const LONG_LIST: f32 = 400.0;

/// A builder with the usual margin, and a tooltip unless `tip` is empty.
pub fn tipped(ctx: &mut BuildContext, tip: &str) -> WidgetBuilder {
    let tooltip = (!tip.is_empty()).then(|| make_simple_tooltip(ctx, tip));
    WidgetBuilder::new().with_margin(Thickness::uniform(1.0)).with_opt_tooltip(tooltip)
}

pub fn label(ctx: &mut BuildContext, text: &str, tip: &str) -> Widget {
    TextBuilder::new(tipped(ctx, tip))
        .with_text(text)
        .with_trim_text(true)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(ctx)
        .to_base()
}

pub fn paragraph(ctx: &mut BuildContext, text: &str, colour: Color) -> Widget {
    let widget = WidgetBuilder::new().with_margin(Thickness::uniform(3.0));
    TextBuilder::new(widget.with_foreground(Brush::Solid(colour).into()))
        .with_text(text)
        .with_wrap(WrapMode::Word)
        .build(ctx)
        .to_base()
}

/// Changes a paragraph. An empty one takes no room.
pub fn say(ui: &UserInterface, paragraph: Widget, text: &str, colour: Color) {
    ui.send(paragraph, TextMessage::Text(text.to_owned()));
    ui.send(paragraph, WidgetMessage::Foreground(Brush::Solid(colour).into()));
    ui.send(paragraph, WidgetMessage::Visibility(!text.is_empty()));
}

/// About this many characters fit on a line of an alert.
const ALERT_COLUMNS: usize = 60;

/// Opens a box with an OK button over everything else.
pub fn alert(ui: &mut UserInterface, title: &str, text: &str) {
    let lines: usize = text.lines().map(|line| line.len().div_ceil(ALERT_COLUMNS)).sum();
    let height = (90.0 + 17.0 * lines as f32).clamp(170.0, 640.0);
    let window = WindowBuilder::new(WidgetBuilder::new().with_width(480.0).with_height(height))
        .open(false)
        .can_minimize(false)
        .with_remove_on_close(true)
        .with_title(WindowTitle::text(title));
    let alert = MessageBoxBuilder::new(window).with_buttons(MessageBoxButtons::Ok);
    let alert = alert.build(&mut ui.build_ctx());
    ui.send(alert, MessageBoxMessage::Open { title: None, text: Some(text.to_owned()) });
}

pub fn button(ctx: &mut BuildContext, text: &str, tip: &str) -> Widget {
    ButtonBuilder::new(tipped(ctx, tip).with_height(LINE_HEIGHT))
        .with_text(text)
        .build(ctx)
        .to_base()
}

pub fn is_click(message: &UiMessage, button: Widget) -> bool {
    matches!(message.data_from(button), Some(ButtonMessage::Click))
}

pub fn check_box(ctx: &mut BuildContext, text: &str, tip: &str, is_checked: bool) -> Widget {
    let text = label(ctx, text, "");
    CheckBoxBuilder::new(tipped(ctx, tip).with_vertical_alignment(VerticalAlignment::Center))
        .with_content(text)
        .checked(Some(is_checked))
        .build(ctx)
        .to_base()
}

/// One line of a dropdown list.
pub fn option(ctx: &mut BuildContext, text: &str, tip: &str) -> Widget {
    let option = make_dropdown_list_option_with_height(ctx, text, LINE_HEIGHT - 2.0);
    if !tip.is_empty() {
        let tooltip = make_simple_tooltip(ctx, tip);
        ctx[option].set_tooltip(Some(tooltip));
    }
    option
}

pub fn dropdown(ctx: &mut BuildContext, options: Vec<Widget>, chosen: usize) -> Widget {
    let is_long = options.len() as f32 * LINE_HEIGHT > LONG_LIST;
    let dropdown = DropdownListBuilder::new(tipped(ctx, "").with_height(LINE_HEIGHT))
        .with_items(options)
        .with_selected(chosen)
        .with_close_on_selection(true)
        .build(ctx);
    if is_long {
        // A greatest size would only cut the list off; with a set one it scrolls.
        let list = *ctx[dropdown].list_view;
        ctx[list].set_height(LONG_LIST);
    }
    dropdown.to_base()
}

pub fn stack(ctx: &mut BuildContext, children: impl IntoIterator<Item = Widget>) -> Widget {
    StackPanelBuilder::new(WidgetBuilder::new().with_children(children)).build(ctx).to_base()
}

pub fn scrolling(ctx: &mut BuildContext, content: Widget) -> Widget {
    ScrollViewerBuilder::new(WidgetBuilder::new()).with_content(content).build(ctx).to_base()
}

/// Fills `columns` with `cells`, a row at a time.
pub fn table(ctx: &mut BuildContext, columns: Vec<Column>, cells: &[Widget]) -> Widget {
    for (index, &cell) in cells.iter().enumerate().filter(|(_, cell)| cell.is_some()) {
        ctx[cell].set_row(index / columns.len()).set_column(index % columns.len());
    }
    GridBuilder::new(WidgetBuilder::new().with_children(cells.iter().copied()))
        .add_rows(vec![Row::auto(); cells.len().div_ceil(columns.len())])
        .add_columns(columns)
        .build(ctx)
        .to_base()
}

/// Sets `cells` side by side, with `count` of one width in each row.
pub fn rows_of(ctx: &mut BuildContext, count: usize, cells: &[Widget]) -> Widget {
    table(ctx, vec![Column::stretch(); count], cells)
}

/// `top` at its own height, and `rest` in all the room below it.
pub fn above(ctx: &mut BuildContext, top: Widget, rest: Widget) -> Widget {
    ctx[rest].set_row(1);
    GridBuilder::new(WidgetBuilder::new().with_child(top).with_child(rest))
        .add_rows(vec![Row::auto(), Row::stretch()])
        .add_column(Column::stretch())
        .build(ctx)
        .to_base()
}

/// A part of the Ringer panel.
pub fn section(ctx: &mut BuildContext, title: &str, parts: &[Widget]) -> Widget {
    let title = paragraph(ctx, title, ACCENT);
    stack(ctx, [title].into_iter().chain(parts.iter().copied()))
}
