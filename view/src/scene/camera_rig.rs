//! Where the camera goes: in the player's eyes, over their wreck, or wherever a spectator takes it.

use super::frame::Own;
use super::{CameraPose, Frame, MatchAssets, ease};
use crate::input::Controls;
use crate::settings::Action;
use glam::Vec3;
use ringer_game::Cue;
use ringer_game::scripts::PlayerStats;
use ringer_online::client::MatchView;
use ringer_rules::collision::Bounds;
use ringer_rules::movement::Body;
use ringer_rules::weapons::Trigger;
use ringer_rules::{Aim, NetId};

/// Metres a second.
const FLYING_SPEED: f32 = 12.0;
/// Metres behind a player who is followed.
const FOLLOW_DISTANCE: f32 = 3.2;
/// Metres by which the camera backs away from one's own wreck.
const WRECK_DISTANCE: f32 = 3.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Watching {
    #[default]
    Oneself,
    Player(NetId),
    Freely,
}

#[derive(Default)]
pub(super) struct CameraRig {
    watching: Watching,
    /// A spectator sees as the player does, and not over their shoulder.
    is_first_person: bool,
    eye: Vec3,
    aim: Aim,
    /// The share of the field of view that aiming has taken away.
    narrowing: f32,
    /// How far the weapon is raised, from 0 at the hip to 1 at the sights.
    aiming: f32,
    /// The living player in the last frame.
    last: Option<Own>,
    /// The eye's height over the feet, which trails steps and crouches.
    height: f32,
    /// Metres by which a landing is to lower the eye, and by which it does so far.
    dip: [f32; 2],
    /// Radians of recoil, smoothed between ticks.
    kick: f32,
    /// Where the eye was at death, and how far it has backed away since.
    wreck: Option<(Vec3, f32)>,
    killer: Option<NetId>,
}

impl CameraRig {
    /// Whom the camera is on; nobody while it flies freely.
    pub fn subject(&self, me: NetId) -> Option<NetId> {
        self.followed().or((self.watching == Watching::Oneself).then_some(me))
    }

    pub fn aiming(&self) -> f32 {
        self.aiming
    }

    pub fn followed(&self) -> Option<NetId> {
        if let Watching::Player(player) = self.watching { Some(player) } else { None }
    }

    /// The player in whose head a spectator's camera is.
    pub fn eyes_of(&self) -> Option<NetId> {
        self.followed().filter(|_| self.is_first_person)
    }

    pub fn see_through(&mut self, player: NetId) {
        self.watching = Watching::Player(player);
        self.is_first_person = true;
    }

    /// Fire follows the next player, aim sees through their eyes, and jump changes between
    /// following and flying.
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
        self.is_first_person ^= controls.take_tap(Action::Aim);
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
            let haste = if controls.holds(Action::Sprint) { 2.5 } else { 1.0 };
            self.eye += wish.normalize_or_zero() * FLYING_SPEED * haste * dt;
        } else {
            controls.face(self.aim);
        }
    }

    /// The camera in this frame, which is `from_part` if a mode's part has chosen one.
    pub fn advance(
        &mut self,
        frame: &Frame,
        from_part: Option<CameraPose>,
        cues: &[Cue],
        assets: &MatchAssets,
        dt: f32,
    ) -> CameraPose {
        if let Some(from_part) = from_part {
            self.eye = from_part.eye;
            self.aim = from_part.aim;
            return from_part;
        }
        let tuning = &assets.rules.movement;
        let weapon = frame.own.and_then(|own| assets.weapon(own.soldier.loadout.current));
        let sighted = weapon
            .map(|(weapon, _)| weapon)
            .filter(|weapon| frame.is_aiming && weapon.trigger != Trigger::Paired);
        ease(&mut self.narrowing, sighted.map_or(0.0, |weapon| 1.0 - weapon.zoom), 18.0, dt);
        ease(&mut self.aiming, f32::from(u8::from(sighted.is_some())), 18.0, dt);
        for cue in cues {
            if let Cue::Death { victim, killer, .. } = *cue
                && victim == frame.me
            {
                self.killer = killer;
            }
        }

        let last = std::mem::replace(&mut self.last, frame.own);
        let clear_of_walls = |from: Vec3, shift: Vec3| {
            let hit = assets.world.sweep(Bounds { centre: from, half: Vec3::splat(0.12) }, shift);
            from + shift * hit.map_or(1.0, |hit| hit.fraction)
        };
        match (frame.own, self.watching) {
            (Some(own), _) => self.see_as(own, last, frame.aim, assets, dt),
            (None, Watching::Oneself) => {
                if last.is_some() {
                    self.wreck = Some((self.eye, 0.0));
                }
                if let Some((head, distance)) = &mut self.wreck {
                    let killer = self.killer.and_then(|killer| frame.pose_of(killer));
                    let aim = killer.map_or(self.aim, |killer| Aim::towards(killer.feet - *head));
                    let aim = Aim::from_radians(aim.yaw_radians(), -0.3);
                    self.aim = self.aim.lerp(aim, 1.0 - (-4.0 * dt).exp());
                    ease(distance, WRECK_DISTANCE, 5.0, dt);
                    self.eye = clear_of_walls(*head, self.aim.direction() * -*distance);
                }
            }
            (None, Watching::Player(player)) if self.is_first_person => {
                if let Some(pose) = frame.pose_of(player) {
                    self.eye = pose.eye(tuning);
                    self.aim = pose.aim;
                }
            }
            (None, Watching::Player(player)) => {
                if let Some(pose) = frame.pose_of(player) {
                    self.aim = self.aim.lerp(pose.aim.turned(0.0, -0.12), 1.0 - (-10.0 * dt).exp());
                    let back = Vec3::Y * 0.2 + self.aim.right() * 0.8
                        - self.aim.direction() * FOLLOW_DISTANCE;
                    self.eye = clear_of_walls(pose.eye(tuning), back);
                }
            }
            (None, Watching::Freely) => self.aim = frame.aim,
        }
        CameraPose { eye: self.eye, aim: self.aim, zoom: 1.0 - self.narrowing }
    }

    fn see_as(&mut self, own: Own, last: Option<Own>, aim: Aim, assets: &MatchAssets, dt: f32) {
        let body = own.soldier.body;
        let standing = assets.rules.movement.eye(Vec3::ZERO, body.crouched).y;
        let (world, bounds) =
            (&assets.world, assets.rules.movement.bounds(own.feet, body.crouched));
        let is_carried = world.carrier_of(bounds).is_some_and(|it| world.velocity_of(it).y != 0.0);
        let stretch = |body: Body| (body.life, body.teleports);
        match last.filter(|last| stretch(last.soldier.body) == stretch(body)) {
            None => (self.height, self.dip, self.kick) = (standing, [0.0; 2], 0.0),
            // The eye keeps up with a lift.
            Some(last) if is_carried && last.soldier.body.grounded => {}
            // A step moves the feet at once, and the eye makes it up.
            Some(last) if last.soldier.body.grounded && body.grounded => {
                self.height = (self.height - (own.feet.y - last.feet.y))
                    .clamp(standing - 1.0, standing + 1.0);
            }
            Some(last) if body.grounded => {
                self.dip[0] = (-last.soldier.body.velocity.y * 0.022).clamp(0.0, 0.4)
            }
            Some(_) => {}
        }
        ease(&mut self.height, standing, 18.0, dt);
        let [wanted, dip] = &mut self.dip;
        ease(dip, *wanted, 22.0, dt);
        ease(wanted, 0.0, 11.0, dt);
        ease(&mut self.kick, aim.turn_to(own.soldier.loadout.kicked(aim)).1, 45.0, dt);
        self.eye = own.feet + Vec3::Y * (self.height - *dip);
        self.aim = aim.turned(0.0, self.kick);
    }
}
