//! The short moves of a fight. None of them steps off a ledge.

use super::{Actor, Errand};
use crate::legs::Progress;
use glam::Vec3;
use ringer_rules::{Tick, flat};

/// Seconds of travel that must be clear ahead: a think, the command's delay, and braking.
const LOOKAHEAD_S: f32 = 0.22;
/// A jetpack is used only with this many metres free overhead.
const HEADROOM_M: f32 = 4.0;
/// A fall at this many metres a second will soon be fast enough to hurt.
const HARD_FALL: f32 = 16.0;

impl Actor<'_> {
    /// Whether the bot can walk along `direction` until its next think, and meet no wall, ledge,
    /// jump pad or hazard.
    pub fn can_step(&self, direction: Vec3) -> bool {
        let (body, tuning) = (&self.mind.me.body, self.arena.tuning);
        let speed = tuning.walk_speed.max(flat(body.velocity).length());
        self.arena.has_room(body.feet, direction.normalize_or_zero() * speed * LOOKAHEAD_S)
    }

    fn towards_enemy(&self) -> Option<Vec3> {
        self.mind.enemy().map(|enemy| enemy.feet - self.feet())
    }

    pub(super) fn strafe(&mut self, errand: &mut Errand) {
        let Some(towards) = self.towards_enemy() else { return };
        if self.intent.legs_taken || self.intent.sideways.is_some() {
            return;
        }
        let right = flat(towards).normalize_or(Vec3::X).cross(Vec3::Y);
        let mut side = right * errand.focus.dot(right).signum();
        let now = self.mind.now;
        if errand.until.is_none_or(|until| now.has_reached(until)) || !self.can_step(side) {
            let turns = errand.until.is_some() || self.mind.random.chance(0.5);
            if turns && self.can_step(-side) {
                side = -side;
            }
            let style = self.mind.style.legs;
            let seconds = style.strafe_s * self.mind.random.log_normal(style.strafe_spread);
            errand.until = Some(now.plus_seconds(seconds));
        }
        errand.focus = side;
        self.intent.sideways = Some(side);
    }

    /// Legs: does what `KeepRange` does. Keep `detour_until` in the action's state, where it notes
    /// how long a way round an obstacle lasts.
    pub fn keep_range(&mut self, near_m: f32, far_m: f32, detour_until: &mut Option<Tick>) {
        let Some(towards) = self.towards_enemy() else { return };
        if self.intent.legs_taken || self.intent.lengthways.is_some() {
            return;
        }
        let (distance, ahead) = (towards.length(), flat(towards).normalize_or_zero());
        let detouring = detour_until.is_some_and(|until| !self.mind.now.has_reached(until));
        if distance > far_m && (detouring || towards.y.abs() > 1.5 || !self.can_step(ahead)) {
            // A detour is kept up for a while, or the bot would dither at the obstacle.
            if !detouring {
                *detour_until = Some(self.mind.now.plus_seconds(1.0));
            }
            let progress = self.legs.travel(self.feet() + towards, &self.mind.me.body, self.arena);
            self.intent.legs_taken = progress == Progress::Underway;
        } else {
            let sign = f32::from(distance > far_m) - f32::from(distance < near_m);
            self.intent.lengthways = Some(ahead * sign);
        }
    }

    pub(super) fn mirror(&mut self) {
        let Some(&enemy) = self.mind.visible_enemy() else { return };
        let facing = flat(enemy.feet - self.feet()).normalize_or(Vec3::X);
        let step = flat(enemy.velocity).reflect(facing);
        if !self.intent.legs_taken && step.length() > 2.0 {
            self.intent.sideways.get_or_insert(step.normalize());
        }
        self.intent.crouch |= enemy.crouched;
        if enemy.velocity.y > 2.0 {
            self.jump();
        }
    }

    pub(super) fn dodge(&mut self) {
        let chest = self.feet() + Vec3::Y;
        let Some(missile) = self.mind.missiles_towards(chest).next() else { return };
        let across = flat(missile.velocity).normalize_or(Vec3::X).cross(Vec3::Y);
        let away = across * (chest - missile.place).dot(across).signum();
        if let Some(way) = [away, -away].into_iter().find(|&way| self.can_step(way)) {
            self.walk(way);
        }
    }

    /// Jumps, if there is floor to land on.
    pub fn jump(&mut self) {
        let (body, tuning) = (&self.mind.me.body, self.arena.tuning);
        // Steering in the air can stop the body in about half of the flight.
        let carry = flat(body.velocity) * tuning.jump_speed / tuning.gravity;
        self.intent.jump |=
            body.grounded && (carry.length() < 0.5 || self.arena.has_room(body.feet, carry));
    }

    pub(super) fn fly(&mut self, fraction: f32) {
        let body = self.mind.me.body;
        let Some(fuel) = body.fuel() else { return };
        let eye = body.eye(self.arena.tuning);
        let has_headroom = || self.arena.world.is_clear(eye, eye + Vec3::Y * HEADROOM_M);
        if body.grounded && fuel > 0.99 && has_headroom() {
            self.jump();
        }
        let climbs = body.velocity.y > 0.0 && fuel > 1.0 - fraction && has_headroom();
        self.intent.jet |= !body.grounded && (climbs || body.velocity.y < -HARD_FALL);
    }

    /// Takes the first of the wanted moves for which there is room.
    pub(super) fn step_in_place(&mut self) {
        let sideways = self.intent.sideways.unwrap_or_default();
        let lengthways = self.intent.lengthways.unwrap_or_default();
        let along_wall = lengthways.cross(Vec3::Y);
        let ways = [
            sideways + lengthways,
            sideways,
            lengthways,
            lengthways + along_wall,
            lengthways - along_wall,
        ];
        let way = ways.into_iter().find(|&way| way != Vec3::ZERO && self.can_step(way));
        // In the air nothing slows a body, so with nowhere to go it brakes.
        let body = &self.mind.me.body;
        let rest = if body.grounded { Vec3::ZERO } else { -flat(body.velocity) / 5.0 };
        self.legs.steer(way.map_or(rest.clamp_length_max(1.0), Vec3::normalize_or_zero));
    }
}
