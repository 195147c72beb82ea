//! The debugger's two views: over a bot's shoulder, and of the whole arena from above.

use egui::Rect;
use glam::{Vec2, Vec3, Vec3Swizzles};
use ringer_online::client::MatchView;
use ringer_rules::collision::Bounds;
use ringer_rules::{Aim, NetId};

/// The tangent of half the camera's vertical field of view.
pub(crate) const HALF_HEIGHT: f32 = 0.7;
/// Metres behind and above the head of a bot that is followed.
const BEHIND: f32 = 4.5;
const ABOVE: f32 = 1.6;

#[derive(Default)]
pub(super) struct DebugCamera {
    pub from_above: bool,
    /// Where the bot's head was when it was last alive.
    head: Option<Vec3>,
    aim: Aim,
    /// The centre and half size of the picture between the panels, in half heights of the screen.
    window: (Vec2, Vec2),
}

impl DebugCamera {
    pub fn frame_within(&mut self, free: Rect, screen: Rect) {
        let scaled = |size: egui::Vec2| Vec2::new(size.x, size.y) * 2.0 / screen.height();
        self.window = (scaled(free.center() - screen.center()), scaled(free.size() / 2.0));
    }

    pub fn advance(
        &mut self,
        game: &MatchView,
        bot: NetId,
        extent: (Vec3, Vec3),
        dt: f32,
    ) -> (Vec3, Aim) {
        if let Some(pose) = game.pose_of(bot) {
            self.head = Some(pose.eye(&game.rules().movement));
            let over_shoulder = Aim::from_radians(pose.aim.yaw_radians(), -0.3);
            self.aim = self.aim.lerp(over_shoulder, 1.0 - (-5.0 * dt).exp());
        }
        let Some(head) = self.head.filter(|_| !self.from_above) else { return self.over(extent) };
        let back = Vec3::Y * ABOVE - self.aim.forward() * BEHIND;
        let room = game.world().sweep(Bounds { centre: head, half: Vec3::splat(0.12) }, back);
        let eye = head + back * room.map_or(1.0, |hit| hit.fraction);
        // With a wall at its back, the camera rises rather than sit inside the bot's head.
        let rise = Vec3::Y * (ABOVE - (eye.y - head.y));
        let room = game.world().sweep(Bounds { centre: eye, half: Vec3::splat(0.1) }, rise);
        (eye + rise * room.map_or(1.0, |hit| hit.fraction), self.aim)
    }

    /// Looking down with +Z at the top of the picture, which puts +X on its left.
    fn over(&self, (low, high): (Vec3, Vec3)) -> (Vec3, Aim) {
        let (centre, half_size) = self.window;
        let metres_per_half_height =
            ((high - low).xz() * 0.55 / half_size.max(Vec2::splat(0.2))).max_element();
        let shift = centre * metres_per_half_height;
        let eye =
            low.midpoint(high) + Vec3::new(shift.x, metres_per_half_height / HALF_HEIGHT, shift.y);
        (eye, Aim::from_radians(0.0, -Aim::MAX_PITCH))
    }
}
