//! Where the windows and the camera start, and the settings that suit arenas.

use crate::checking;
use crate::scenery::{is_map_world, mesh_bounds};
use crate::widgets::{self, Widget};
use fyrox::core::log::Log;
use fyrox::engine::{ApplicationLoopController, GraphicsContext};
use fyrox::gui::Orientation::{self, Horizontal, Vertical};
use fyrox::gui::dock::DockingManagerMessage;
use fyrox::gui::dock::config::{
    MultiWindowDescriptor, SplitTilesDescriptor, TileContentDescriptor, TileDescriptor,
};
use fyrox::gui::widget::WidgetBuilder;
use fyrox::gui::window::{WindowBuilder, WindowTitle};
use fyrox::scene::graph::Graph;
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::settings::scene::{SceneCameraSettings, SceneSettings};
use glam::{Quat, Vec3, vec3};
use std::path::Path;

const PANEL: &str = "Ringer";
/// The step that moved things snap to, in metres.
pub const GRID_M: f32 = 0.5;

/// The widths of the columns beside the view, in pixels. The view has all the rest.
const SIDES: [f32; 2] = [294.0, 340.0];
/// The width of the screen that is assumed until there is a window.
const USUAL_SCREEN: f32 = 1440.0;
/// The way that the camera looks at first, in radians.
const START_YAW: f32 = -0.625;
const START_PITCH: f32 = 0.68;
/// From further away than this, the pointer would not reach the middle of a map, in metres.
const FURTHEST_START_M: f32 = 250.0;

/// Docks the Ringer panel, and opens each scene from above the first time. The camera would start
/// inside whatever stands at the origin.
pub struct Workspace {
    /// The user has saved no layout with the Ringer panel. One that they have saved is left alone.
    is_new: bool,
    is_fitted: bool,
}

impl Workspace {
    pub fn new(editor: &mut Editor, sections: Vec<Widget>) -> Self {
        let ctx = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let sections = widgets::stack(ctx, sections);
        WindowBuilder::new(WidgetBuilder::new().with_name(PANEL))
            .with_title(WindowTitle::text(PANEL))
            .with_tab_label(PANEL)
            .can_close(false)
            .with_content(widgets::scrolling(ctx, sections))
            .build(ctx);
        let saved = editor.settings.windows.layout.as_ref();
        let workspace =
            Self { is_new: !saved.is_some_and(|it| it.has_window(PANEL)), is_fitted: false };
        workspace.lay_out(editor, USUAL_SCREEN);
        if workspace.is_new {
            suit_arenas(editor);
        }
        workspace
    }

    fn lay_out(&self, editor: &mut Editor, screen: f32) {
        let [left, right] = SIDES.map(|side| (side / screen).min(0.28));
        let lists = tabs(&[checking::WINDOW, "AssetBrowser", "LogPanel"]);
        let details = split(Vertical, 0.6, tabs(&["Inspector"]), lists);
        let outline = tabs(&["WorldOutliner", "CommandStackPanel", "AudioPanel"]);
        let details = split(Vertical, 0.25, outline, details);
        let rest = split(Horizontal, 1.0 - right / (1.0 - left), tabs(&["SceneViewer"]), details);
        editor.default_layout.root_tile_descriptor =
            Some(split(Horizontal, left, tabs(&[PANEL]), rest));
        if self.is_new {
            let (ui, layout) = (editor.engine.user_interfaces.first(), &editor.default_layout);
            ui.send(editor.docking_manager, DockingManagerMessage::Layout(layout.clone()));
            editor.settings.windows.layout = Some(layout.clone());
        }
    }
}

fn suit_arenas(editor: &mut Editor) {
    let settings = &mut *editor.settings;
    // The grid flickers through floors, and a box round every node hides the gizmos.
    (settings.graphics.draw_grid, settings.debugging.show_bounds) = (false, false);
    // So does a sphere round every lamp. Only a selected one shows its reach.
    settings.debugging.show_light_bounds = false;
    (settings.graphics.z_near, settings.graphics.z_far) = (0.2, 500.0);
    let snap = &mut settings.move_mode_settings;
    (snap.grid_snapping, snap.x_snap_step, snap.z_snap_step) = (true, GRID_M, GRID_M);
    snap.y_snap_step = GRID_M / 2.0;
    // Each check loads the arena anew, and would fill the log with the names of its files.
    Log::set_log_info(false);
}

fn tabs(names: &[&str]) -> TileDescriptor {
    let names = names.iter().map(|&name| name.into()).collect();
    TileDescriptor {
        content: TileContentDescriptor::MultiWindow(MultiWindowDescriptor { index: 0, names }),
    }
}

fn split(
    orientation: Orientation,
    splitter: f32,
    first: TileDescriptor,
    second: TileDescriptor,
) -> TileDescriptor {
    let children = [Box::new(first), Box::new(second)];
    let tiles = SplitTilesDescriptor { splitter, orientation, children };
    TileDescriptor { content: TileContentDescriptor::SplitTiles(tiles) }
}

impl EditorPlugin for Workspace {
    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let GraphicsContext::Initialized(graphics) = &editor.engine.graphics_context
            && !std::mem::replace(&mut self.is_fitted, true)
            && let Some(screen) = graphics.window.current_monitor().filter(|it| it.size().width > 0)
        {
            self.lay_out(editor, screen.size().to_logical::<f32>(screen.scale_factor()).width);
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let Message::AddScene { scene, path } = message {
            start_above(path, &scene.graph, editor);
        }
    }
}

/// The place from which all of an imported map is in view, since it may lie anywhere.
fn over_map(graph: &Graph) -> Option<Vec3> {
    let bounds = mesh_bounds(graph.linear_iter().find(|node| is_map_world(node))?)?;
    let look = Quat::from_rotation_y(START_YAW) * Quat::from_rotation_x(START_PITCH) * Vec3::Z;
    Some(bounds.centre() - look * (bounds.size().length() * 0.75).min(FURTHEST_START_M))
}

fn start_above(scene: &Path, graph: &Graph, editor: &mut Editor) {
    let position = match crate::open_scene::is_prefab(scene) {
        true => vec3(1.0, 2.2, -1.4),
        false => over_map(graph).unwrap_or(vec3(13.0, 18.0, -18.0)),
    };
    let camera_settings = SceneCameraSettings {
        position: position.into(),
        yaw: START_YAW,
        pitch: START_PITCH,
        ..Default::default()
    };
    let settings = editor.settings.scene_settings.entry(scene.to_owned());
    settings.or_insert(SceneSettings { camera_settings, ..Default::default() });
}
