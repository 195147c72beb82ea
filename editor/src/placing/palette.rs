//! The tools' buttons in the Ringer panel, and the line of help under the view.

use super::pieces::{BUILDING, Piece};
use crate::widgets::{self, Widget};
use fyrox::core::color::Color;
use fyrox::gui::border::BorderBuilder;
use fyrox::gui::brush::Brush;
use fyrox::gui::button::{Button, ButtonBuilder};
use fyrox::gui::decorator::DecoratorMessage;
use fyrox::gui::grid::Column;
use fyrox::gui::message::UiMessage;
use fyrox::gui::style::Style;
use fyrox::gui::style::resource::StyleResourceExt;
use fyrox::gui::widget::{WidgetBuilder, WidgetMessage};
use fyrox::gui::{BuildContext, Thickness, UserInterface, VerticalAlignment};
use fyroxed_base::Editor;

const COLUMNS: usize = 4;
const SWATCHES_IN_A_ROW: usize = 11;

/// What a click in the view does.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    /// Places the piece with this index.
    Place(usize),
    /// Paints with the swatch that has this index, or else with a material from the arena.
    Paint(Option<usize>),
}

/// What a button or a key asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Take(Tool),
    FloorUp,
    FloorDown,
    Turn,
    Duplicate,
    SetOnFloor,
    ToggleSolid,
    Settings,
}

#[rustfmt::skip]
const ACTIONS: [(&str, Order, &str); 7] = [
    ("Floor down", Order::FloorDown, "Hides the highest roof that you see, and all above it. Page Down does the same."),
    ("Floor up", Order::FloorUp, "Shows the next roof and what stands on it. Page Up does the same."),
    ("Turn", Order::Turn, "Turns the selection, or the piece that you are placing, by a quarter. R does the same."),
    ("Duplicate", Order::Duplicate, "Puts a copy beside the selection. Ctrl+D puts it under the pointer."),
    ("Set on floor", Order::SetOnFloor, "Moves the selection up out of a solid or down through the air, onto the floor."),
    ("Solid on/off", Order::ToggleSolid, "Turns the selection into decoration that stops nothing, or back into a solid."),
    ("Settings", Order::Settings, "Shows the arena's title and modes in the inspector."),
];

pub struct Palette {
    pub section: Widget,
    /// The button that selects the settings, for the panel's row about the whole arena.
    pub settings: Widget,
    buttons: Vec<(Widget, Order)>,
    strip: Widget,
    help: Widget,
    /// Any message wakes the editor, so only changes are sent.
    shown: (Option<Tool>, String),
}

fn swatch(ctx: &mut BuildContext, path: &str, colour: Color) -> Widget {
    let name = path.rsplit('/').next().unwrap_or(path).trim_end_matches(".material");
    let patch = WidgetBuilder::new().with_margin(Thickness::uniform(3.0));
    let patch = BorderBuilder::new(patch.with_background(Brush::Solid(colour).into()))
        .with_stroke_thickness(Thickness::zero().into())
        .build(ctx);
    let button = widgets::tipped(ctx, &format!("Paints with {name}.")).with_name(name);
    let button = ButtonBuilder::new(button.with_height(widgets::LINE_HEIGHT - 2.0));
    button.with_content(patch).build(ctx).to_base()
}

impl Palette {
    pub fn new(editor: &mut Editor, pieces: &[Piece], swatches: &[(String, Color)]) -> Self {
        let frame = editor.scene_viewer.frame().to_base();
        let ui = editor.engine.user_interfaces.first_mut();
        let ctx = &mut ui.build_ctx();
        let tip = "Selects, moves and resizes things. Esc comes back to it.";
        let mut buttons = vec![(widgets::button(ctx, "Select", tip), Order::Take(Tool::Select))];
        for (index, piece) in pieces.iter().enumerate() {
            let button = widgets::button(ctx, piece.name, piece.tip);
            buttons.push((button, Order::Take(Tool::Place(index))));
        }
        let tools: Vec<_> = buttons.iter().map(|it| it.0).collect();
        let (building, gear) = tools.split_at(1 + BUILDING.len());
        let paints: Vec<_> = swatches.iter().map(|(path, it)| swatch(ctx, path, *it)).collect();
        let painting = (0..).map(|index| Order::Take(Tool::Paint(Some(index))));
        buttons.extend(paints.iter().copied().zip(painting));
        let actions = ACTIONS.map(|(text, _, tip)| widgets::button(ctx, text, tip));
        buttons.extend(actions.into_iter().zip(ACTIONS.map(|it| it.1)));
        let [actions @ .., settings] = actions;

        let build = [
            widgets::rows_of(ctx, COLUMNS, building),
            widgets::rows_of(ctx, SWATCHES_IN_A_ROW, &paints),
            widgets::rows_of(ctx, 3, &actions),
        ];
        // The last column has the longest name.
        let mut columns = vec![Column::stretch(); COLUMNS - 1];
        columns.push(Column::strict(76.0));
        let place = widgets::table(ctx, columns, gear);
        let parts =
            [widgets::section(ctx, "Build", &build), widgets::section(ctx, "Place", &[place])];
        let section = widgets::stack(ctx, parts);

        let help = widgets::paragraph(ctx, "", Color::WHITE);
        let strip = WidgetBuilder::new()
            .with_hit_test_visibility(false)
            .with_visibility(false)
            .with_vertical_alignment(VerticalAlignment::Bottom)
            .with_background(Brush::Solid(Color::from_rgba(20, 22, 26, 200)).into())
            .with_child(widgets::stack(ctx, [help]));
        let strip = BorderBuilder::new(strip).with_stroke_thickness(Thickness::zero().into());
        let strip = strip.build(ctx).to_base();
        ui.send(strip, WidgetMessage::LinkWith(frame));
        Self { section, settings, buttons, strip, help, shown: Default::default() }
    }

    pub fn order_in(&self, message: &UiMessage) -> Option<Order> {
        self.buttons.iter().find(|(button, _)| widgets::is_click(message, *button)).map(|it| it.1)
    }

    /// Lights the button of the tool in hand, and changes the line of help.
    pub fn show(&mut self, tool: Option<Tool>, help: &str, colour: Color, ui: &UserInterface) {
        if self.shown.0 != tool {
            self.shown.0 = tool;
            for &(button, order) in &self.buttons {
                if let Some(button) = ui[button].cast::<Button>() {
                    let is_lit = Some(order) == tool.map(Order::Take);
                    let lit = ui.style.property(Style::BRUSH_BRIGHT_BLUE);
                    ui.send(*button.decorator, DecoratorMessage::SelectedBrush(lit));
                    ui.send(*button.decorator, DecoratorMessage::Select(is_lit));
                }
            }
        }
        if self.shown.1 != help {
            help.clone_into(&mut self.shown.1);
            widgets::say(ui, self.help, help, colour);
            ui.send(self.strip, WidgetMessage::Visibility(!help.is_empty()));
        }
    }
}
