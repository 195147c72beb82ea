//! The actions of a hovercraft: a line through each gate, over ramps, round obstacles and past others.

use super::controls::Helm;
use super::course::{NextGate, angle};
use super::ramps::{Ramp, Ramps};
use crate::physics::Gate;
use glam::Vec3;
use ringer_bots::{ActionWord, Actor, Mind, Outcome, Usage, price, word};
use ringer_rules::flat;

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

word! {
    /// In a race: drives through the next gate, round obstacles and past slower craft. Raises `done`
    /// at each gate, and `failed` if no gate is left.
    pub(super) struct Race {
        /// How near the inside post it passes: 0 for the middle, 1 for as near as is safe.
        apex: f32 = 0.6; 0.0, 1.0, 0.05,
        /// The speed to which it slows for a right angle, in metres a second.
        corner_speed: f32 = 17.0; 1.0, 80.0, 0.5,
    }
}

/// The line that a bot has picked through its next gate.
#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    /// The foot of that gate.
    gate: Option<Vec3>,
    /// A random shift across the gate, as a share of the room there.
    shift: Vec3,
}

impl ActionWord for Race {
    type State = Line;

    fn act(&self, bot: &mut Actor, line: &mut Line) -> Option<Outcome> {
        let Some(next) = NextGate::of(bot.mind) else { return Some(Outcome::Failed) };
        let NextGate { gate, onward, .. } = next;
        let (feet, speed) = (bot.feet(), flat(bot.mind.me.body.velocity).length());
        let passed = line.gate.replace(gate.foot).filter(|last| *last != gate.foot);
        if passed.is_some() || line.shift == Vec3::ZERO {
            // Nobody takes the same line twice.
            line.shift = gate.across() * bot.mind.random.between(-0.25, 0.25);
        }
        let room = (gate.half_width - BERTH_M).max(0.0);
        let inside = angle(gate.foot - feet, onward - gate.foot).clamp(-1.0, 1.0) * self.apex;
        let lane = (gate.across() * inside + line.shift).clamp_length_max(1.0) * room;
        let is_missed = gate.beyond(feet) > 1.0;
        let target = gate.foot + lane + gate.way * if is_missed { -RUN_UP_M } else { 1.5 };

        let bend = next.bend(feet).max(0.01);
        let is_near = flat(target - feet).length() < speed * FORESIGHT_S;
        let limit = self.corner_speed * (std::f32::consts::FRAC_PI_2 / bend).sqrt();
        let throttle = match speed - limit {
            excess if is_near && excess > 4.0 => -1.0,
            excess if is_near && excess > 0.0 => 0.1,
            _ => 1.0,
        };
        let ramps = bot.arena.navmesh.feature::<Ramps>().into_iter().flat_map(|ramps| &ramps.0);
        let goal = ramps
            .filter(|ramp| leads_to(ramp, feet, &gate))
            .find_map(|ramp| up_ramp(bot, ramp))
            .unwrap_or_else(|| past_others(bot, round_obstacles(bot, target)));
        bot.wish::<Helm>().course.get_or_insert((goal, throttle));
        passed.map(|_| Outcome::Done)
    }

    fn price(&self, mind: &Mind) -> usize {
        2 * mind.price_of_markers() + mind.contacts().len() * price::ITEM + price::RAY
    }

    fn usage(&self) -> Usage {
        Usage { done: true, failed: true, ..Usage::LASTING }
    }
}

word! {
    /// In a race: reverses, and turns the hovercraft's nose towards the way on.
    pub(super) struct BackUp;
}

impl ActionWord for BackUp {
    type State = ();

    fn act(&self, bot: &mut Actor, _: &mut ()) -> Option<Outcome> {
        let goal = match NextGate::of(bot.mind) {
            Some(next) => round_obstacles(bot, next.gate.foot),
            None => bot.feet() + Vec3::Z,
        };
        bot.wish::<Helm>().course.get_or_insert((goal, -1.0));
        None
    }

    fn price(&self, mind: &Mind) -> usize {
        mind.price_of_markers()
    }

    fn usage(&self) -> Usage {
        Usage::LASTING
    }
}

word! {
    /// In a race: boosts as soon as the hovercraft can.
    pub(super) struct Boost;
}

impl ActionWord for Boost {
    type State = ();

    fn act(&self, bot: &mut Actor, _: &mut ()) -> Option<Outcome> {
        bot.wish::<Helm>().boost = true;
        None
    }

    fn usage(&self) -> Usage {
        Usage::INSTANT
    }
}

word! {
    /// In a race: asks to be put back at the last gate that the bot passed.
    pub(super) struct Reset;
}

impl ActionWord for Reset {
    type State = ();

    fn act(&self, bot: &mut Actor, _: &mut ()) -> Option<Outcome> {
        bot.wish::<Helm>().reset = true;
        None
    }

    fn usage(&self) -> Usage {
        Usage::INSTANT
    }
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

/// The place to make for to jump from `ramp`; none if it is too late to line up, or if
/// something is in the way.
fn up_ramp(bot: &Actor, ramp: &Ramp) -> Option<Vec3> {
    let (feet, across) = (bot.mind.me.body.feet, Vec3::Y.cross(ramp.way));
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
    bot.arena.has_room(feet, flat(goal - feet)).then(|| past_others(bot, goal))
}

/// The first place to make for on the way to `target`, clear of the corner that it goes round.
fn round_obstacles(bot: &Actor, target: Vec3) -> Vec3 {
    let feet = bot.mind.me.body.feet;
    let path = bot.arena.path(feet, target).unwrap_or_default();
    let ahead = path.windows(2).find(|pair| flat(pair[0] - feet).length() > BERTH_M / 2.0);
    ahead.map_or(target, |pair| {
        let (corner, way_in) = (pair[0], flat(pair[0] - feet).normalize_or_zero());
        let outside = -angle(way_in, pair[1] - corner).signum();
        corner + Vec3::Y.cross(way_in) * outside * BERTH_M
    })
}

/// `goal`, moved aside if the way there leads into a slower craft that it sees.
fn past_others(bot: &Actor, goal: Vec3) -> Vec3 {
    let body = bot.mind.me.body;
    let (way, distance) = flat(goal - body.feet).normalize_and_length();
    let (left, width) = (Vec3::Y.cross(way), bot.arena.tuning.radius * 2.0 + 0.6);
    let others = bot.mind.contacts().iter().filter(|other| other.visible);
    let swerve = others.filter_map(|other| {
        let apart = flat(other.feet - body.feet);
        let (ahead, beside) = (apart.dot(way), apart.dot(left));
        let reach = width + (body.velocity - other.velocity).dot(way) * FORESIGHT_S;
        let is_in_the_way = (0.0..reach).contains(&ahead) && beside.abs() < width;
        is_in_the_way.then(|| -beside.signum() * (width - beside.abs()) / ahead.max(width * 2.0))
    });
    // The swerve is limited, so that the craft does not miss its gate.
    goal + left * (swerve.sum::<f32>() * distance).clamp(-distance * 0.3, distance * 0.3)
}
