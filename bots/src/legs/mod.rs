//! Gets a body to where an action wants it: along a route, round other players, and out of
//! corners and hazards.

mod headway;
mod liberties;
mod machines;
mod perils;

use crate::arena::ArenaMap;
use crate::mind::Mind;
use crate::nav::{COMMAND_DELAY_S, Corner, Gait, Leap, Step};
use glam::Vec3;
use headway::Headway;
use machines::Dealings;
use perils::FORESIGHT_S;
use ringer_rules::collision::Pad;
use ringer_rules::movement::Body;
use ringer_rules::{Aim, Tick, flat};
use std::f32::consts::TAU;

/// A corner is passed from this many metres away.
const CORNER_M: f32 = 0.4;
/// A goal is reached from this many metres away.
const ARRIVAL_M: f32 = 0.6;
/// A goal that has moved this far, or a body this far off its route, needs a new route.
const STRAY_M: f32 = 2.0;
/// Other players are steered round from this many metres away.
const BERTH_M: f32 = 3.0;
/// After this many tries to get free on the way to one goal, it is given up.
const MAX_ESCAPES: u32 = 4;
/// A bot that is marooned tries a new way off after this many seconds.
const CASTING_S: f32 = 0.5;
/// A hidden route is dear, so it is found again only once a watcher has moved this many metres, and
/// this many seconds have passed.
const WATCHER_MOVED_M: f32 = 4.0;
const REHIDE_S: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Underway,
    Arrived,
    Blocked,
}

/// One try to get free.
#[derive(Clone, Copy, Debug)]
struct Escape {
    way: Vec3,
    until: Tick,
    jump: bool,
    crouch: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Legs {
    goal: Option<Vec3>,
    /// The corners still to pass, the next one last.
    route: Vec<Corner>,
    /// The corner passed last.
    behind: Vec3,
    leap: Option<Leap>,
    /// Where the last leap that went wrong began. It is taken from a standstill the next time.
    fumbled: Option<Vec3>,
    /// The direction to go when there is no route.
    steering: Vec3,
    /// Added to the direction, to pass other players.
    swerve: Vec3,
    headway: Headway,
    escape: Option<Escape>,
    /// Tries on the way to this goal.
    escapes: u32,
    /// Where the body was last stuck, and how many tries it has made there.
    trap: (Vec3, u32),
    /// Safe floor that the body makes for before all else, while it is in a hazard or is falling
    /// towards a hazard, a jump pad or the void.
    refuge: Option<Vec3>,
    /// The places that new routes keep out of sight of, and since when.
    watchers: (Vec<Vec3>, Tick),
    /// The present route keeps out of sight of someone.
    is_hiding: bool,
    /// The present route was found for other watchers.
    is_outdated: bool,
    /// An action has wanted to roam in this think, and found nowhere to go.
    is_marooned: bool,
    /// The body's count of teleports, as last seen.
    teleports: u8,
    dealings: Dealings,
    step: Step,
}

impl Legs {
    pub fn route(&self) -> impl Iterator<Item = Corner> {
        self.route.iter().rev().copied()
    }

    /// Where the route is `metres` on, or where it ends or goes into a teleporter if that is sooner.
    pub fn point_ahead(&self, feet: Vec3, mut metres: f32) -> Option<Vec3> {
        let mut point = None;
        for corner in self.route().take_while(|corner| corner.gait != Gait::Teleport) {
            let from = point.unwrap_or(feet);
            point = Some(from.move_towards(corner.place, metres));
            metres -= from.distance(corner.place);
            if metres <= 0.0 {
                break;
            }
        }
        point
    }

    pub fn is_travelling(&self) -> bool {
        self.goal.is_some()
    }

    pub fn is_ducking(&self) -> bool {
        self.escape.is_some_and(|escape| escape.crouch)
    }

    /// The last step that [`Self::stride`] gave.
    pub fn step(&self) -> Step {
        self.step
    }

    /// Whether the body is at or near something that only works upright and at a walk.
    pub fn needs_care(&self, body: &Body, arena: ArenaMap) -> bool {
        let is_near = |corner: Corner| corner.place.distance(body.feet) < BERTH_M;
        self.leap.is_some()
            || self.refuge.is_some()
            || self.dealings.is_busy()
            || matches!(self.route[..], [.., after, next] if after.gait != Gait::Walk && is_near(next))
            || self.route.last().is_some_and(|&next| next.halt.is_some() && is_near(next))
            || (self.is_travelling() && body.is_swimming(arena.tuning, arena.world))
    }

    pub fn note_marooned(&mut self) {
        self.is_marooned = true;
    }

    /// Goes straight along `direction`; zero stands still. A leap is finished first.
    pub fn steer(&mut self, direction: Vec3) {
        self.route.clear();
        self.goal = None;
        self.steering = direction;
    }

    pub fn watchers(&self) -> &[Vec3] {
        &self.watchers.0
    }

    /// Once a think: says whom routes are to hide from; none if they are not to hide. A bot that has
    /// only lost track of its watchers keeps to the route that it has.
    pub fn hide_from(&mut self, watchers: Option<Vec<Vec3>>, now: Tick) {
        let (known, since) = &mut self.watchers;
        let Some(watchers) = watchers else {
            known.clear();
            self.is_outdated = self.is_hiding;
            return;
        };
        let is_new = |new: &Vec3| known.iter().all(|old| old.distance(*new) > WATCHER_MOVED_M);
        let is_due = known.is_empty() || now.seconds_since(*since) >= REHIDE_S;
        if watchers.is_empty() {
            known.clear();
        } else if is_due && watchers.iter().any(is_new) {
            self.watchers = (watchers, now);
            self.is_outdated = true;
        }
    }

    /// Sets out for `goal`, or keeps going there.
    pub fn travel(&mut self, goal: Vec3, body: &Body, arena: ArenaMap) -> Progress {
        self.steering = Vec3::ZERO;
        let same_goal = self.goal.is_some_and(|old| old.distance(goal) < STRAY_M);
        let is_swimming = body.is_swimming(arena.tuning, arena.world);
        if self.leap.is_some() || (!body.grounded && !is_swimming && same_goal) {
            return Progress::Underway;
        }
        // A route starts from where a lift stops.
        if arena.is_between_floors(body) {
            self.is_outdated |= !same_goal;
            self.goal = Some(goal);
            return Progress::Underway;
        }
        if !same_goal {
            self.escapes = 0;
        }
        // A goal that has moved only a little is followed from where it was.
        let has_moved_on = self.goal != Some(goal) && self.is_at_end(body.feet);
        // A swimmer follows the route from above.
        let height = self.route.last().filter(|_| is_swimming).map(|next| next.place.y);
        let is_off_route = self.has_strayed(body.feet.with_y(height.unwrap_or(body.feet.y)));
        let is_off_route = is_off_route && (self.route.is_empty() || !self.dealings.is_busy());
        if !same_goal || has_moved_on || self.is_outdated || is_off_route {
            let means = self.dealings.means(arena);
            let route = arena.route_by(body.feet, goal, means, self.watchers());
            self.is_hiding = !self.watchers().is_empty();
            self.is_outdated = false;
            let Some(route) = route.filter(|_| self.escapes <= MAX_ESCAPES) else {
                self.escapes = 0;
                self.steer(Vec3::ZERO);
                return Progress::Blocked;
            };
            self.route = route.into_iter().rev().collect();
            self.goal = Some(goal);
            self.behind = body.feet;
        }
        let is_afloat = is_swimming && self.route[0].place.y < body.feet.y - 0.8;
        if self.is_at_end(body.feet) && !is_afloat { Progress::Arrived } else { Progress::Underway }
    }

    fn is_at_end(&self, feet: Vec3) -> bool {
        matches!(self.route[..], [last] if flat(last.place - feet).length() < ARRIVAL_M)
    }

    fn has_strayed(&self, feet: Vec3) -> bool {
        let Some(next) = self.route.last() else { return true };
        let along = flat(next.place - self.behind);
        let share =
            ((feet - self.behind).dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0);
        let (low, high) = (self.behind.y.min(next.place.y), self.behind.y.max(next.place.y));
        let under_corner =
            flat(next.place - feet).length() < 1.0 && (next.place.y - feet.y).abs() > 1.5;
        flat(self.behind.lerp(next.place, share) - feet).length() > STRAY_M
            || !(low - STRAY_M..high + STRAY_M).contains(&feet.y)
            || under_corner
    }

    /// Once a think: plans how to pass other players, and notices being stuck or in peril.
    pub fn review(&mut self, mind: &mut Mind, arena: ArenaMap) {
        let feet = mind.me.body.feet;
        self.refuge = self.leap.is_none().then(|| arena.refuge_for(&mind.me.body)).flatten();
        self.dealings.forget_by(mind.now);
        let is_idle = self.escape.is_none() && self.leap.is_none() && self.refuge.is_none();
        if std::mem::take(&mut self.is_marooned) && is_idle && mind.me.body.grounded {
            self.flail(CASTING_S, mind);
        }
        let heading = self.heading(feet);
        self.swerve = Vec3::ZERO;
        let is_leaping = self.leap.is_some_and(|it| !(it.is_committed() && mind.me.body.grounded));
        let is_held = is_leaping || self.dealings.is_busy() || mind.is_held_still();
        let is_swimming = || mind.me.body.is_swimming(arena.tuning, arena.world);
        if heading.length() < 0.5 || is_held {
            self.headway = Headway::starting(feet, mind.now);
        } else if self.headway.is_stuck(feet, is_swimming(), mind.now) {
            return match self.leap.take() {
                Some(leap) => self.fumble(leap),
                None => self.break_free(heading, mind, arena),
            };
        }
        let right = heading.cross(Vec3::Y);
        for other in mind.memory.glimpses.iter().map(|glimpse| glimpse.feet - feet) {
            let (ahead, beside) = (other.dot(heading), other.dot(right));
            if (0.0..BERTH_M).contains(&ahead) && beside.abs() < 1.1 && other.y.abs() < 1.5 {
                // Two who meet head on both keep right.
                let side = if beside > 0.1 { -right } else { right };
                if arena.has_room(feet, (heading + side) * 0.9) {
                    self.swerve = side * (1.2 - ahead / BERTH_M);
                }
            }
        }
    }

    fn fumble(&mut self, leap: Leap) {
        self.fumbled = Some(leap.start());
        self.escapes += 1;
        self.route.clear();
    }

    fn break_free(&mut self, heading: Vec3, mind: &mut Mind, arena: ArenaMap) {
        let feet = mind.me.body.feet;
        let side = heading.cross(Vec3::Y) * if mind.random.chance(0.5) { 1.0 } else { -1.0 };
        let ways = [side, -side, side - heading, -side - heading].map(Vec3::normalize_or_zero);
        let way = ways.into_iter().find(|&way| arena.has_room(feet, way * 1.5)).unwrap_or(-heading);
        let (place, tries) = self.trap;
        self.trap = if place.distance(feet) < 1.0 { (place, tries + 1) } else { (feet, 1) };
        if self.trap.1 <= 2 {
            let until = mind.now.plus_seconds(0.2);
            self.escape = Some(Escape { way, until, jump: false, crouch: false });
        } else {
            self.flail(0.3, mind);
        }
        self.escapes += 1;
        self.headway = Headway::starting(feet, mind.now);
        self.route.clear();
    }

    /// The mesh is wrong about this place, so the bot tries its luck as a person would.
    fn flail(&mut self, seconds: f32, mind: &mut Mind) {
        let way = Aim::from_radians(mind.random.between(0.0, TAU), 0.0).forward();
        let (jump, crouch) = (mind.random.chance(0.5), mind.random.chance(0.5));
        self.escape = Some(Escape { way, until: mind.now.plus_seconds(seconds), jump, crouch });
    }

    /// The way that the body is meant to go, before swerves.
    pub fn heading(&self, feet: Vec3) -> Vec3 {
        if let Some(refuge) = self.refuge {
            return flat(refuge - feet).clamp_length_max(1.0);
        }
        match self.route[..] {
            [] => self.steering,
            // Easing off keeps the body from running past its goal and back.
            [last] => flat(last.place - feet).clamp_length_max(1.0),
            [.., next] => flat(next.place - feet).normalize_or_zero(),
        }
    }

    /// One tick's step.
    pub fn stride(&mut self, body: &Body, now: Tick, arena: ArenaMap) -> Step {
        if std::mem::replace(&mut self.teleports, body.teleports) != body.teleports {
            self.arrive(body.feet);
        }
        if body.grounded
            && let Some(pad) = arena.world.pad_under(body.feet)
        {
            self.ride(pad, arena);
        }
        let special = self.work_machines(body, now, arena).or_else(|| self.leap_on(body, arena));
        self.step = special.unwrap_or_else(|| self.walk_on(body, now, arena));
        self.step
    }

    /// Passes the corners that are reached, and takes any leap that starts at one.
    fn leap_on(&mut self, body: &Body, arena: ArenaMap) -> Option<Step> {
        loop {
            if self.leap.is_none() {
                self.pass_corners(body, arena);
            }
            let leap = self.leap.as_mut()?;
            if let Some(step) = leap.steer(body, arena.tuning, arena.world) {
                return Some(step);
            }
            let leap = self.leap.take()?;
            // A pad may set the body down past its target, and a stray body is routed anew anyway.
            if leap.gait() != Gait::Launch && !leap.has_landed_well(body) {
                self.fumble(leap);
            }
            // The next stretch of a trail follows with no pause.
            if !matches!(leap.gait(), Gait::Crouch | Gait::Narrow) {
                return None;
            }
        }
    }

    fn walk_on(&mut self, body: &Body, now: Tick, arena: ArenaMap) -> Step {
        let feet = body.feet + flat(body.velocity) * COMMAND_DELAY_S;
        let is_swimming = body.is_swimming(arena.tuning, arena.world);
        self.escape.take_if(|escape| now.has_reached(escape.until));
        if let Some(Escape { way, jump, .. }) = self.escape {
            return Step { jump, rise: jump && is_swimming, ..Step::along(way) };
        }
        // Nothing slows a body in the air, so it steers against the speed that it has.
        if self.refuge.is_some() && !body.grounded && !is_swimming {
            return Step::along(self.heading(feet + flat(body.velocity) * FORESIGHT_S));
        }
        let step = Step::along(self.heading(feet) + self.swerve);
        match self.refuge.or(self.route.last().map(|next| next.place)) {
            Some(place) if is_swimming => step.swimming_to(place, body),
            Some(place) if self.refuge.is_some() => {
                let is_near = flat(place - feet).length() < BERTH_M;
                Step { jump: is_near && place.y > feet.y + perils::STEP_M, ..step }
            }
            _ => step,
        }
    }

    /// The body has come out of a teleporter, whether or not that was the plan.
    fn arrive(&mut self, feet: Vec3) {
        (self.leap, self.escape, self.refuge) = (None, None, None);
        let exit = self.route.iter().rposition(|corner| corner.gait == Gait::Teleport);
        let exit = exit.filter(|&at| flat(self.route[at].place - feet).length() < 2.0 * STRAY_M);
        self.route.truncate(exit.unwrap_or(0));
        self.behind = feet;
    }

    /// The body is about to be thrown, whether or not that was the plan.
    fn ride(&mut self, pad: &Pad, arena: ArenaMap) {
        self.leap = arena.navmesh.trusts(pad).then(|| Leap::thrown_by(pad, arena.tuning));
        match self.route.iter().rposition(|corner| corner.place == pad.centre) {
            Some(take_off) if take_off > 1 => {
                self.behind = self.route[take_off - 1].place;
                self.route.truncate(take_off - 1);
            }
            _ => self.route.clear(),
        }
    }

    fn pass_corners(&mut self, body: &Body, arena: ArenaMap) {
        let feet = body.feet + flat(body.velocity) * COMMAND_DELAY_S;
        while let [.., after, next] = self.route[..] {
            let offset = flat(next.place - feet);
            let overrun = offset.length() < 1.0 && offset.dot(next.place - self.behind) < 0.0;
            let is_ready = match after.gait {
                Gait::Walk => true,
                // These corners are passed when the pad, the teleporter or the lift has done its work.
                Gait::Launch | Gait::Teleport | Gait::Lift => false,
                Gait::Swim => body.grounded || body.is_swimming(arena.tuning, arena.world),
                _ => body.grounded,
            };
            let is_reached = offset.length() <= CORNER_M || overrun;
            // A trail goes on from where the body would stop, which is ahead of where it is.
            let goes_on = next.place.distance(self.behind) < CORNER_M
                && matches!(after.gait, Gait::Crouch | Gait::Narrow)
                && offset.length() < 1.0;
            if !(is_reached || goes_on)
                || !is_ready
                || next.halt.is_some_and(|it| arena.holds_up(it))
            {
                return;
            }
            self.route.pop();
            self.behind = next.place;
            if after.gait != Gait::Walk {
                // A route always ends with a walk, so this leaves a corner.
                self.route.pop();
                self.behind = after.place;
                let ends = [next.place, after.place];
                let run_up = after.run_up.or((self.fumbled == Some(next.place)).then_some(0.0));
                self.leap = Some(Leap::new(ends, after.gait, run_up, arena.tuning));
                return;
            }
        }
    }
}
