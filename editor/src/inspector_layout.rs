//! The order of the stock inspector's rows, which of them are folded away, and the width of their
//! names. It is all checked in every frame, since the stock forms are rebuilt and reused without notice.

use crate::open_scene;
use crate::widgets::{self, Widget};
use fyrox::core::uuid::Uuid;
use fyrox::engine::ApplicationLoopController;
use fyrox::graph::SceneGraph;
use fyrox::gui::check_box::CheckBox;
use fyrox::gui::expander::Expander;
use fyrox::gui::grid::{Grid, GridMessage, SizeMode};
use fyrox::gui::inspector::{Inspector, InspectorContext, InspectorMessage};
use fyrox::gui::message::UiMessage;
use fyrox::gui::text::{Text, TextMessage};
use fyrox::gui::widget::WidgetMessage;
use fyrox::gui::{UiNode, UserInterface};
use fyrox::scene::node::Node;
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::plugins::inspector::InspectorPlugin;
use std::path::Path;

/// The width that the stock inspector gives to names, indent included.
const STOCK_NAME_WIDTH: f32 = 150.0;
const FIELD_NAME_WIDTH: f32 = 160.0;
/// Of the rows that have a long value, such as the one that picks a script.
const SHORT_NAME_WIDTH: f32 = 90.0;
/// By how much the fields of a script are moved to the left.
const OUTDENT: f32 = 30.0;

/// The rows of each stock form that matter to the game, in their order.
const NODE_ROWS: [&str; 4] = ["name", "scripts", "local_transform", "enabled"];
const TRANSFORM_ROWS: [&str; 3] = ["local_position", "local_rotation", "local_scale"];
const MESH_ROWS: [&str; 2] = ["base", "surfaces"];
const SURFACE_ROWS: [&str; 1] = ["material"];

pub struct InspectorLayout {
    /// The tick box that shows the engine's fields.
    unfold: Widget,
    /// The stock buttons that give a mesh colliders, which an arena does not need.
    collider_buttons: Widget,
    /// The inspector's content in the last frame, and the types of its node's scripts.
    content: Widget,
    scripts: Vec<Uuid>,
}

impl InspectorLayout {
    pub fn new(editor: &mut Editor) -> Self {
        let ui = editor.engine.user_interfaces.first_mut();
        let tip = "Also shows the fields that come from the engine, which an arena seldom needs.";
        let unfold = widgets::check_box(&mut ui.build_ctx(), "Engine fields", tip, false);
        ui.send(unfold, WidgetMessage::link_with(editor.plugins.get::<InspectorPlugin>().footer));
        Self { unfold, collider_buttons: Widget::NONE, content: Widget::NONE, scripts: Vec::new() }
    }

    /// The stock form is reused for the next node, with the last one's script names.
    fn renew_if_stale(&mut self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        let content = ui[inspector].context().stack_panel.to_base();
        let node = open_scene::inspected(editor);
        let scripts = node.into_iter().flat_map(|it| it.scripts()).map(|it| it.id()).collect();
        let has_same_scripts = std::mem::replace(&mut self.scripts, scripts) == self.scripts;
        if std::mem::replace(&mut self.content, content) == content && !has_same_scripts {
            ui.send(inspector, InspectorMessage::Context(Default::default()));
            editor.message_sender.send(Message::ForceSync);
        }
    }
}

/// Any message wakes the editor, so none is sent in vain.
fn reveal(ui: &UserInterface, widget: Widget, is_shown: bool) {
    if ui.try_get_node(widget).is_ok_and(|it| it.visibility() != is_shown) {
        ui.send(widget, WidgetMessage::Visibility(is_shown));
    }
}

/// Puts the rows named in `first` at the top, and shows the others only if `is_unfolded`.
fn arrange(ui: &UserInterface, form: &InspectorContext, first: &[&str], is_unfolded: bool) {
    let Ok(panel) = ui.try_get(form.stack_panel) else { return };
    let rows = first.iter().filter_map(|name| form.find_property_editor(name));
    let rows: Vec<_> = rows.map(|row| row.property_container).collect();
    if !panel.children().starts_with(&rows) {
        rows.iter().rev().for_each(|&row| ui.send(row, WidgetMessage::Lowermost));
    }
    for &row in panel.children().iter().filter(|row| !rows.contains(row)) {
        reveal(ui, row, is_unfolded);
    }
}

/// Hides the heading of a group of rows, and leaves the rows.
fn behead(ui: &UserInterface, group: Widget, is_unfolded: bool) {
    if let Some(group) = ui.try_get_node(group).ok().and_then(|it| it.cast::<Expander>()) {
        reveal(ui, ui[*group.expander].parent(), is_unfolded);
    }
}

/// Gives the names below `rows` another width, once.
fn fit_names(ui: &UserInterface, rows: Widget, width: f32, outdent: f32) {
    for (handle, widget) in ui.traverse_iter(rows) {
        let Some(grid) = widget.cast::<Grid>() else { continue };
        let mut columns = grid.columns.borrow().clone();
        let is_stock = |it: &&mut fyrox::gui::grid::Column| {
            (it.size_mode, it.desired_size) == (SizeMode::Strict, STOCK_NAME_WIDTH)
        };
        let Some((names, &name)) =
            columns.first_mut().filter(is_stock).zip(grid.children().first())
        else {
            continue;
        };
        let mut texts = ui.traverse_iter(name).filter_map(|(_, it)| it.cast::<Text>());
        let text = texts.next().map(Text::text).unwrap_or_default();
        let is_short = text == "Script" || text.ends_with(']');
        names.desired_size = if is_short { SHORT_NAME_WIDTH } else { width };
        ui.send(handle, GridMessage::Columns(columns));
        let mut margin = ui[name].margin();
        margin.left = (margin.left - outdent).max(2.0);
        ui.send(name, WidgetMessage::Margin(margin));
    }
}

/// A slot is too narrow for a whole path, and would show only its start.
fn shorten_paths(ui: &UserInterface, rows: Widget) {
    for (handle, widget) in ui.traverse_iter(rows) {
        let text = widget.cast::<Text>().map(Text::text).unwrap_or_default();
        let path = Path::new(&text);
        if let Some(stem) =
            path.file_stem().filter(|_| path.parent().is_some_and(|it| it.starts_with("data")))
        {
            ui.send(handle, TextMessage::Text(stem.to_string_lossy().into_owned()));
        }
    }
}

impl EditorPlugin for InspectorLayout {
    /// A new form is put in order before it is first drawn.
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let inspector = editor.plugins.get::<InspectorPlugin>().inspector;
        if matches!(message.data(), Some(&WidgetMessage::LinkWith(to)) if to == inspector.to_base::<UiNode>())
        {
            self.lay_out(editor);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.renew_if_stale(editor);
        self.lay_out(editor);
    }
}

impl InspectorLayout {
    fn lay_out(&mut self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        let stock = editor.plugins.get::<InspectorPlugin>();
        let node = open_scene::inspected(editor);
        reveal(ui, self.unfold, node.is_some());
        let is_unfolded =
            ui[self.unfold].cast::<CheckBox>().is_some_and(|it| *it.checked == Some(true));
        if self.collider_buttons.is_none() {
            let is_named = |it: &Text| it.text() == "Create Trimesh Collider";
            let has_one = |&panel: &Widget| {
                ui.traverse_iter(panel).any(|it| it.1.cast().is_some_and(is_named))
            };
            let mut panels = ui[stock.head].children().iter().copied();
            self.collider_buttons = panels.find(has_one).unwrap_or_default();
        }
        reveal(ui, self.collider_buttons, is_unfolded && node.is_some_and(Node::is_mesh));
        if node.is_none() {
            return;
        }

        let forms = ui.traverse_iter(stock.inspector).filter_map(|(_, it)| it.cast::<Inspector>());
        for form in forms.map(Inspector::context) {
            let row = |name| form.find_property_editor(name).map(|it| it.property_container);
            if let Some(scripts) = row("scripts") {
                arrange(ui, form, &NODE_ROWS, is_unfolded);
                fit_names(ui, scripts, FIELD_NAME_WIDTH, OUTDENT);
                shorten_paths(ui, scripts);
            } else if row("pre_rotation").is_some() {
                arrange(ui, form, &TRANSFORM_ROWS, is_unfolded);
                fit_names(ui, form.stack_panel.to_base(), SHORT_NAME_WIDTH + 26.0, 14.0);
            } else if let Some(surfaces) = row("surfaces") {
                arrange(ui, form, &MESH_ROWS, is_unfolded);
                fit_names(ui, surfaces, SHORT_NAME_WIDTH, OUTDENT / 2.0);
            } else if row("unique_material").is_some() {
                arrange(ui, form, &SURFACE_ROWS, is_unfolded);
            }
            if let Some(base) = row("base") {
                behead(ui, base, is_unfolded);
            }
        }
    }
}
