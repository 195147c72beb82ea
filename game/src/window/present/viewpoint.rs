//! Where the camera goes: in the player's eyes, over their wreck, or wherever a spectator takes it.

use super::{Frame, Kit, ease};
use crate::Cue;
use crate::client::MatchView;
use crate::scripts::PlayerStats;
use crate::window::controls::{Action, Controls};
use glam::Vec3;
use ringer_rules::collision::Bounds;
use ringer_rules::{Aim, NetId};

/// Metres a second.
const FLYING_SPEED: f32 = 12.0;
/// Metres behind a player who is followed.
const FOLLOW_DISTANCE: f32 = 3.2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Watching {
    #[default]
    Oneself,
    Player(NetId),
    Freely,
}

#[derive(Default)]
pub(super) struct Viewpoint {
    watching: Watching,
    eye: Vec3,
    aim: Aim,
    /// From 0 for the full field of view to 1 for none.
    narrowing: f32,
    /// The life that the eye's height was last eased in.
    life: Option<u8>,
    killer: Option<NetId>,
}

impl Viewpoint {
    pub fn zoom(&self) -> f32 {
        1.0 - self.narrowing
    }

    pub fn followed(&self) -> Option<NetId> {
        if let Watching::Player(player) = self.watching { Some(player) } else { None }
    }

    /// Fire follows the next player, and jump changes between following and flying.
    pub fn spectate(&mut self, view: &MatchView, controls: &mut Controls, dt: f32) {
        if !view
            .script::<PlayerStats>(view.me())
            .is_some_and(|stats| stats.known && stats.spectating)
        {
            return;
        }
        let players: Vec<_> = view
            .scripts::<PlayerStats>()
            .filter(|(_, stats)| stats.competes())
            .map(|(id, _)| id)
            .collect();
        let next = players
            .iter()
            .find(|&&id| Some(id) > self.followed())
            .or(players.first())
            .map_or(Watching::Freely, |&id| Watching::Player(id));
        let (toggled, clicked) = (controls.take_tap(Action::Jump), controls.take_tap(Action::Fire));
        self.watching = match self.watching {
            Watching::Player(_) if toggled => Watching::Freely,
            Watching::Player(player) if !clicked && players.contains(&player) => self.watching,
            Watching::Freely if !toggled && !clicked => self.watching,
            Watching::Oneself => {
                self.eye = Vec3::Y * 12.0;
                next
            }
            _ => next,
        };
        if self.watching == Watching::Freely {
            let intent = controls.intent();
            let wish = intent.aim.direction() * f32::from(intent.forward)
                + intent.aim.right() * f32::from(intent.right);
            let boost = if controls.holds(Action::Sprint) { 2.5 } else { 1.0 };
            self.eye += wish.normalize_or_zero() * FLYING_SPEED * boost * dt;
        } else {
            controls.face(self.aim);
        }
    }

    /// The camera's place and direction in this frame.
    pub fn advance(&mut self, frame: &Frame, cues: &[Cue], kit: &Kit, dt: f32) -> (Vec3, Aim) {
        let tuning = &kit.rules.movement;
        let pose_of = |id| frame.players.iter().find(|player| player.id == id)?.pose;
        let weapon = frame
            .own
            .and_then(|(soldier, _)| kit.weapon(soldier.loadout.current))
            .filter(|_| frame.zooming);
        ease(&mut self.narrowing, weapon.map_or(0.0, |(weapon, _)| 1.0 - weapon.zoom), 18.0, dt);
        for cue in cues {
            if let Cue::Death { victim, killer, .. } = *cue
                && victim == frame.me
            {
                self.killer = killer;
            }
        }

        let life =
            std::mem::replace(&mut self.life, frame.own.map(|(soldier, _)| soldier.body.life));
        match (frame.own, self.watching) {
            (Some((soldier, feet)), _) => {
                // Steps and crouches move the eye at once; easing only its height hides that.
                let (target, mut height) = (tuning.eye(feet, soldier.body.crouched), self.eye.y);
                height += if soldier.body.grounded { 0.0 } else { soldier.body.velocity.y * dt };
                ease(&mut height, target.y, 18.0, dt);
                self.eye = if life == self.life {
                    target.with_y(height.clamp(target.y - 1.0, target.y + 1.0))
                } else {
                    target
                };
                self.aim = frame.aim;
            }
            (None, Watching::Oneself) => {
                if let Some(killer) = self.killer.and_then(pose_of).map(|pose| pose.centre(tuning))
                {
                    self.aim =
                        self.aim.lerp(Aim::towards(killer - self.eye), 1.0 - (-4.0 * dt).exp());
                }
            }
            (None, Watching::Player(player)) => {
                if let Some(pose) = pose_of(player) {
                    self.aim = self.aim.lerp(pose.aim.turned(0.0, -0.12), 1.0 - (-10.0 * dt).exp());
                    let head = Bounds { centre: pose.eye(tuning), half: Vec3::splat(0.12) };
                    let back = Vec3::Y * 0.4 + self.aim.right() * 0.6
                        - self.aim.direction() * FOLLOW_DISTANCE;
                    self.eye = head.centre
                        + back * kit.world.sweep(head, back).map_or(1.0, |hit| hit.fraction);
                }
            }
            (None, Watching::Freely) => self.aim = frame.aim,
        }
        (self.eye, self.aim)
    }
}
