//! The actions of a hovercraft: a line through each gate, round obstacles and past others.

use super::{Actor, Errand, Outcome};
use crate::mind::angle;
use glam::Vec3;
use ringer_rules::flat;

/// Metres from a gate's posts, and from a corner of the way, that it tries to keep.
const BERTH_M: f32 = 3.5;
/// Metres before a gate to which it goes back when it has missed that.
const RUN_UP_M: f32 = 14.0;
/// Seconds ahead in which it looks for other craft, and in which it begins to slow for a bend.
const FORESIGHT_S: f32 = 1.1;

/// What the actions of one think want of a craft.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Helm {
    /// The place to make for, and the throttle, which is negative in reverse.
    pub course: Option<(Vec3, f32)>,
    pub boost: bool,
    pub reset: bool,
}

impl Actor<'_> {
    pub(super) fn race(
        &mut self,
        apex: f32,
        corner_speed: f32,
        errand: &mut Errand,
    ) -> Option<Outcome> {
        let Some((gate, onward, _)) = self.mind.next_gate() else { return Some(Outcome::Failed) };
        let (feet, speed) = (self.mind.me.body.feet, flat(self.mind.me.body.velocity).length());
        let passed = errand.goal.replace(gate.foot).filter(|last| *last != gate.foot);
        if passed.is_some() || errand.focus == Vec3::ZERO {
            // Nobody takes the same line twice.
            errand.focus = gate.across() * self.mind.random.between(-0.25, 0.25);
        }
        let room = (gate.half_width - BERTH_M).max(0.0);
        let inside = angle(gate.foot - feet, onward - gate.foot).clamp(-1.0, 1.0) * apex;
        let lane = (gate.across() * inside + errand.focus).clamp_length_max(1.0) * room;
        let is_missed = gate.beyond(feet) > 1.0;
        let target = gate.foot + lane + gate.way * if is_missed { -RUN_UP_M } else { 1.5 };

        let bend = self.mind.bend().max(0.01);
        let is_near = flat(target - feet).length() < speed * FORESIGHT_S;
        let limit = corner_speed * (std::f32::consts::FRAC_PI_2 / bend).sqrt();
        let throttle = match speed - limit {
            excess if is_near && excess > 4.0 => -1.0,
            excess if is_near && excess > 0.0 => 0.1,
            _ => 1.0,
        };
        let goal = self.past_others(self.round_obstacles(target));
        self.intent.helm.course.get_or_insert((goal, throttle));
        passed.map(|_| Outcome::Done)
    }

    pub(super) fn back_up(&mut self) {
        let feet = self.mind.me.body.feet;
        let goal = self
            .mind
            .next_gate()
            .map_or(feet + Vec3::Z, |(gate, ..)| self.round_obstacles(gate.foot));
        self.intent.helm.course.get_or_insert((goal, -1.0));
    }

    /// The first place to make for on the way to `target`, clear of the corner that it goes round.
    fn round_obstacles(&self, target: Vec3) -> Vec3 {
        let feet = self.mind.me.body.feet;
        let path = self.arena.path(feet, target).unwrap_or_default();
        let ahead = path.windows(2).find(|pair| flat(pair[0] - feet).length() > BERTH_M / 2.0);
        ahead.map_or(target, |pair| {
            let (corner, way_in) = (pair[0], flat(pair[0] - feet).normalize_or_zero());
            let outside = -angle(way_in, pair[1] - corner).signum();
            corner + Vec3::Y.cross(way_in) * outside * BERTH_M
        })
    }

    /// `goal`, moved aside if the way there leads into a slower craft that it sees.
    fn past_others(&self, goal: Vec3) -> Vec3 {
        let body = self.mind.me.body;
        let (way, distance) = flat(goal - body.feet).normalize_and_length();
        let (left, width) = (Vec3::Y.cross(way), self.arena.tuning.radius * 2.0 + 0.6);
        let others = self.mind.memory.contacts.iter().filter(|other| other.visible);
        let swerve = others.filter_map(|other| {
            let apart = flat(other.feet - body.feet);
            let (ahead, beside) = (apart.dot(way), apart.dot(left));
            let reach = width + (body.velocity - other.velocity).dot(way) * FORESIGHT_S;
            let is_in_the_way = (0.0..reach).contains(&ahead) && beside.abs() < width;
            is_in_the_way
                .then(|| -beside.signum() * (width - beside.abs()) / ahead.max(width * 2.0))
        });
        // Not at the price of the gate.
        goal + left * (swerve.sum::<f32>() * distance).clamp(-distance * 0.3, distance * 0.3)
    }
}
