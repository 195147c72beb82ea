//! Where the windows and the camera start, and the settings that suit arenas.

use crate::checking;
use crate::widgets::{self, Widget};
use fyrox::core::log::Log;
use fyrox::gui::Orientation::{self, Horizontal, Vertical};
use fyrox::gui::dock::DockingManagerMessage;
use fyrox::gui::dock::config::{
    MultiWindowDescriptor, SplitTilesDescriptor, TileContentDescriptor, TileDescriptor,
};
use fyrox::gui::widget::WidgetBuilder;
use fyrox::gui::window::{WindowBuilder, WindowTitle};
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::settings::scene::{SceneCameraSettings, SceneSettings};
use std::path::Path;

const PANEL: &str = "Ringer";
/// The step that moved things snap to, in metres.
pub const GRID_M: f32 = 0.5;

/// Docks the Ringer panel. A layout that the user saved with it is left alone.
pub fn arrange(editor: &mut Editor, sections: Vec<Widget>) {
    let ui = editor.engine.user_interfaces.first_mut();
    let ctx = &mut ui.build_ctx();
    let sections = widgets::stack(ctx, sections);
    WindowBuilder::new(WidgetBuilder::new().with_name(PANEL))
        .with_title(WindowTitle::text(PANEL))
        .with_tab_label(PANEL)
        .can_close(false)
        .with_content(widgets::scrolling(ctx, sections))
        .build(ctx);

    let left = split(Vertical, 0.62, tabs(&[PANEL]), tabs(&["WorldOutliner"]));
    let lists = tabs(&[checking::WINDOW, "LogPanel", "CommandStackPanel", "AudioPanel"]);
    let bottom = split(Horizontal, 0.5, tabs(&["AssetBrowser"]), lists);
    let middle = split(Vertical, 0.68, tabs(&["SceneViewer"]), bottom);
    let rest = split(Horizontal, 0.68, middle, tabs(&["Inspector"]));
    editor.default_layout.root_tile_descriptor = Some(split(Horizontal, 0.2, left, rest));
    if editor.settings.windows.layout.as_ref().is_some_and(|layout| layout.has_window(PANEL)) {
        return;
    }
    ui.send(editor.docking_manager, DockingManagerMessage::Layout(editor.default_layout.clone()));

    let settings = &mut *editor.settings;
    settings.windows.layout = Some(editor.default_layout.clone());
    // The grid flickers through floors, and a box round every node hides the gizmos.
    (settings.graphics.draw_grid, settings.debugging.show_bounds) = (false, false);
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

/// Opens a scene from above the first time. The camera would start inside whatever stands at the origin.
pub struct Viewpoints;

impl EditorPlugin for Viewpoints {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let Message::AddScene { path, .. } = message {
            start_above(path, editor);
        }
    }
}

fn start_above(scene: &Path, editor: &mut Editor) {
    let is_prefab = crate::open_scene::is_prefab(scene);
    let position = if is_prefab { [1.0, 2.2, -1.4] } else { [13.0, 18.0, -18.0] };
    let camera_settings = SceneCameraSettings {
        position: position.into(),
        yaw: -0.625,
        pitch: 0.68,
        ..Default::default()
    };
    let settings = editor.settings.scene_settings.entry(scene.to_owned());
    settings.or_insert(SceneSettings { camera_settings, ..Default::default() });
}
