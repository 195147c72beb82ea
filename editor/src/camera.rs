//! Moving the editor's camera: flying to a place, zooming at the pointer, and circling.

use crate::scenery::{Ray, Scenery};
use crate::{cutaway, open_scene};
use fyrox::core::algebra::Vector2;
use fyrox::gui::message::{MouseButton, UiMessage};
use fyrox::gui::widget::WidgetMessage;
use fyroxed_base::Editor;
use fyroxed_base::camera::DEFAULT_Z_OFFSET;
use fyroxed_base::plugin::EditorPlugin;
use fyroxed_base::scene::GameScene;
use glam::{Quat, Vec3};
use std::f32::consts::TAU;
use std::time::Instant;

const FLIGHT_S: f32 = 0.5;
/// How far the camera stays from a wall behind it, in metres.
const MARGIN_M: f32 = 0.5;
/// The share of the way to the pointer that a notch of the wheel goes.
const ZOOM: f32 = 0.12;

#[derive(Clone, Copy, Debug)]
struct Pose {
    eye: Vec3,
    yaw: f32,
    pitch: f32,
}

impl Pose {
    fn of(editor: &Editor) -> Option<Self> {
        let (game_scene, scene) = open_scene::current(editor)?;
        let controller = &game_scene.camera_controller;
        let pivot = Vec3::from(**scene.graph[controller.pivot].local_transform().position());
        let pose = Self { eye: pivot, yaw: controller.yaw(), pitch: controller.pitch() };
        Some(Self { eye: pivot + pose.look() * controller.z_offset, ..pose })
    }

    fn look(self) -> Vec3 {
        Quat::from_rotation_y(self.yaw) * Quat::from_rotation_x(self.pitch) * Vec3::Z
    }

    /// Puts the camera here, so that it would circle round the point `focus` metres ahead.
    fn take(self, focus: f32, editor: &mut Editor) {
        let controller = editor.scenes.current_scene_controller_mut();
        let Some(game_scene) = controller.downcast_mut::<GameScene>() else { return };
        let controller = &mut game_scene.camera_controller;
        controller.set_yaw(self.yaw);
        controller.set_pitch(self.pitch);
        controller.z_offset = -focus;
        let pivot = &mut editor.engine.scenes[game_scene.scene].graph[controller.pivot];
        pivot.local_transform_mut().set_position((self.eye + self.look() * focus).into());
    }
}

/// The ray through a pixel of the window.
pub fn ray_at(pixel: Vector2<f32>, editor: &Editor) -> Option<Ray> {
    let (game_scene, scene) = open_scene::current(editor)?;
    let frame = editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first());
    let camera = &scene.graph[game_scene.camera_controller.camera];
    let ray = camera.make_ray(pixel - frame.position, frame.size);
    Some(Ray { origin: ray.origin.into(), direction: Vec3::from(ray.dir).try_normalize()? })
}

/// The pixel of the window that shows a point.
pub fn pixel_of(point: Vec3, editor: &Editor) -> Option<Vector2<f32>> {
    let (game_scene, scene) = open_scene::current(editor)?;
    let frame = editor.scene_viewer.frame_bounds(editor.engine.user_interfaces.first());
    let camera = &scene.graph[game_scene.camera_controller.camera];
    Some(camera.project(point.into(), frame.size)? + frame.position)
}

pub fn eye(editor: &Editor) -> Option<Vec3> {
    Some(Pose::of(editor)?.eye)
}

/// The camera on its way to a place.
pub struct Flight {
    from: Pose,
    to: Pose,
    start: Instant,
}

impl Flight {
    /// It ends with `place` in plain view, from `distance` metres away if there is room.
    pub fn to(place: Vec3, distance: f32, editor: &mut Editor) -> Option<Self> {
        cutaway::reveal(editor, place.y);
        let from = Pose::of(editor)?;
        let to = view_of(place + Vec3::Y, distance, from.yaw, cutaway::scenery(editor)?);
        Some(Self { from, to, start: Instant::now() })
    }

    /// Moves the camera on, and returns whether it has arrived.
    pub fn advance(&self, editor: &mut Editor) -> bool {
        let time = (self.start.elapsed().as_secs_f32() / FLIGHT_S).min(1.0);
        let (from, to, share) = (self.from, self.to, time * time * (3.0 - 2.0 * time));
        let pose = Pose {
            eye: from.eye.lerp(to.eye, share),
            yaw: from.yaw + (to.yaw - from.yaw) * share,
            pitch: from.pitch + (to.pitch - from.pitch) * share,
        };
        pose.take(-DEFAULT_Z_OFFSET, editor);
        time == 1.0
    }
}

/// Of the views with the most room, the one that turns least from `yaw`.
fn view_of(target: Vec3, distance: f32, yaw: f32, scenery: Scenery) -> Pose {
    let mut best = (f32::MIN, Pose { eye: target, yaw, pitch: 0.0 });
    for pitch in [0.6, 0.25, 1.3] {
        for eighths in [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0] {
            let pose = Pose { eye: target, yaw: yaw + eighths * TAU / 8.0, pitch };
            let back = Ray { origin: target, direction: -pose.look() };
            let wall = scenery.pick(back, |part| part.is_solid);
            let room = wall.map_or(distance, |it| it.point.distance(target) - MARGIN_M);
            let pose = Pose { eye: back.at(room.clamp(0.0, distance)), ..pose };
            if room >= distance {
                return pose;
            } else if room > best.0 + MARGIN_M {
                best = (room, pose);
            }
        }
    }
    best.1
}

/// The stock wheel moves half a metre a notch, and the stock camera circles round a point just
/// before it. With this, both go by what is in view.
pub struct Navigating;

/// How far along the ray the arena is, or else the ground.
fn depth(ray: Ray, editor: &Editor) -> Option<f32> {
    let spot = cutaway::scenery(editor)?.pick(ray, |part| part.is_solid).map(|it| it.point);
    Some(spot.or(ray.on_plane(Vec3::ZERO, Vec3::Y))?.distance(ray.origin))
}

impl EditorPlugin for Navigating {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let is_perspective = |(game_scene, scene): (&GameScene, &fyrox::scene::Scene)| {
            scene.graph[game_scene.camera_controller.camera].projection().is_perspective()
        };
        if message.destination() != editor.scene_viewer.frame()
            || !open_scene::current(editor).is_some_and(is_perspective)
        {
            return;
        }
        let Some(pose) = Pose::of(editor) else { return };
        match message.data() {
            Some(&WidgetMessage::MouseWheel { pos, amount }) => {
                let Some(ray) = ray_at(pos, editor) else { return };
                let ray = Ray { origin: pose.eye, ..ray };
                let way = depth(ray, editor).unwrap_or(20.0) * (1.0 - (1.0 - ZOOM).powf(amount));
                Pose { eye: ray.at(way), ..pose }.take(-DEFAULT_Z_OFFSET, editor);
            }
            Some(WidgetMessage::MouseDown { button: MouseButton::Middle, .. }) => {
                let ahead = Ray { origin: pose.eye, direction: pose.look() };
                pose.take(depth(ahead, editor).unwrap_or(-DEFAULT_Z_OFFSET), editor);
            }
            // Only the pivot is kept for the next time that the scene is opened.
            Some(WidgetMessage::MouseUp { button: MouseButton::Middle, .. }) => {
                pose.take(-DEFAULT_Z_OFFSET, editor);
            }
            _ => {}
        }
    }
}
