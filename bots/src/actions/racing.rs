//! The actions of a hovercraft: a line through each gate, over ramps, round obstacles and past others.

use super::{Actor, Errand, Outcome};
use crate::mind::angle;
use crate::nav::Ramp;
use glam::Vec3;
use ringer_rules::flat;
use ringer_rules::race::Gate;

/// Metres from a gate's posts, and from a corner of the way, that it tries to keep.
const BERTH_M: f32 = 3.5;
/// Metres before a gate to which it goes back when it has missed that.
const RUN_UP_M: f32 = 14.0;
/// Seconds ahead in which it looks for other craft, and in which it begins to slow for a bend.
const FORESIGHT_S: f32 = 1.1;
/// Metres by which a ramp may lengthen the way to a gate.
const RAMP_DETOUR_M: f32 = 10.0;
/// Metres before a ramp from which it keeps to its lane, and by which it looks ahead along that.
const RAMP_RUN_UP_M: f32 = 12.0;
/// Metres that it can move aside for each metre that is left before a ramp.
const RAMP_APPROACH: f32 = 0.6;

/// What the actions of one think want of a craft.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Helm {
    /// The place to make for, and the throttle, which is negative in reverse.
    pub course: Option<(Vec3, f32)>,
    pub boost: bool,
    pub reset: bool,
}

/// Whether a jump from `ramp` is on the way from `feet` to `gate`.
fn leads_to(ramp: &Ramp, feet: Vec3, gate: &Gate) -> bool {
    let metres = |from: Vec3, to: Vec3| flat(to - from).length();
    let (end, is_in_time) = match gate.passage(ramp.foot, ramp.landing) {
        Some(passage) => (ramp.foot.lerp(ramp.landing, passage.share), passage.forwards),
        None => (ramp.landing, gate.beyond(ramp.landing) < 0.0),
    };
    // Any place between the posts will do.
    let room = (gate.half_width - BERTH_M).max(0.0);
    let finish =
        gate.foot + gate.across() * (end - gate.foot).dot(gate.across()).clamp(-room, room);
    let over = metres(feet, ramp.lip) + metres(ramp.lip, end) + metres(end, finish);
    let is_ahead = (ramp.lip - feet).dot(ramp.way) > 0.0;
    is_ahead && is_in_time && over < metres(feet, finish) + RAMP_DETOUR_M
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
        let mut ramps = self.arena.navmesh.ramps.iter().filter(|ramp| leads_to(ramp, feet, &gate));
        let goal = ramps
            .find_map(|ramp| self.up_ramp(ramp))
            .unwrap_or_else(|| self.past_others(self.round_obstacles(target)));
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

    /// The place to make for to jump from `ramp`; none if it is too late to line up, or if
    /// something is in the way.
    fn up_ramp(&self, ramp: &Ramp) -> Option<Vec3> {
        let (feet, across) = (self.mind.me.body.feet, Vec3::Y.cross(ramp.way));
        let (before, aside) = ((ramp.foot - feet).dot(ramp.way), (feet - ramp.foot).dot(across));
        if aside.abs() > ramp.half_width + before.max(0.0) * RAMP_APPROACH {
            return None;
        }
        let room = (ramp.half_width - BERTH_M).max(0.0);
        let ahead = (RAMP_RUN_UP_M - before).max(-RAMP_RUN_UP_M);
        let goal = ramp.foot + across * aside.clamp(-room, room) + ramp.way * ahead;
        if before < RAMP_RUN_UP_M {
            return Some(goal);
        }
        self.arena.has_room(feet, flat(goal - feet)).then(|| self.past_others(goal))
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
