//! Gets a body to where an action wants it: along a route, round other players, and out of
//! corners and hazards.

use crate::arena::ArenaMap;
use crate::mind::Mind;
use crate::nav::{COMMAND_DELAY_S, Corner, Gait, Leap};
use glam::Vec3;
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
/// A body that wants to move and stays within `STUCK_M` for `STUCK_S` seconds is stuck.
const STUCK_M: f32 = 0.3;
const STUCK_S: f32 = 0.29;
/// After this many tries to get free on the way to one goal, it is given up.
const MAX_ESCAPES: u32 = 4;
/// A body in the air looks at the ground where it will be in this many seconds, and this far down.
const FORESIGHT_S: f32 = 0.35;
const ABYSS_M: f32 = 60.0;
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
    /// The direction to go when there is no route.
    steering: Vec3,
    /// Added to the direction, to pass other players.
    swerve: Vec3,
    /// Where the body last made headway, and when.
    headway: (Vec3, Tick),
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
}

impl Legs {
    pub fn route(&self) -> impl Iterator<Item = Corner> {
        self.route.iter().rev().copied()
    }

    pub fn is_travelling(&self) -> bool {
        self.goal.is_some()
    }

    pub fn is_ducking(&self) -> bool {
        self.escape.is_some_and(|escape| escape.crouch)
    }

    pub fn is_near_leap(&self, feet: Vec3) -> bool {
        self.leap.is_some()
            || self.refuge.is_some()
            || matches!(self.route[..], [.., after, next] if after.gait != Gait::Walk && next.place.distance(feet) < BERTH_M)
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
        if self.leap.is_some() || (!body.grounded && same_goal) {
            return Progress::Underway;
        }
        if !same_goal {
            self.escapes = 0;
        }
        // A goal that has moved only a little is followed from where it was.
        let has_moved_on = self.goal != Some(goal) && self.is_at_end(body.feet);
        if !same_goal || has_moved_on || self.is_outdated || self.has_strayed(body.feet) {
            let route = arena.hidden_route(body.feet, goal, self.watchers());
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
        if self.is_at_end(body.feet) { Progress::Arrived } else { Progress::Underway }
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
        let in_peril = self.leap.is_none() && arena.imperils(&mind.me.body);
        self.refuge = in_peril.then(|| arena.navmesh.nearest_floor(feet)).flatten();
        let heading = self.heading(feet);
        self.swerve = Vec3::ZERO;
        let is_held = self.leap.is_some() || mind.is_held_still();
        if heading.length() < 0.5 || is_held || feet.distance(self.headway.0) > STUCK_M {
            self.headway = (feet, mind.now);
        } else if mind.now.seconds_since(self.headway.1) > STUCK_S {
            return self.break_free(heading, mind, arena);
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

    fn break_free(&mut self, heading: Vec3, mind: &mut Mind, arena: ArenaMap) {
        let feet = mind.me.body.feet;
        let side = heading.cross(Vec3::Y) * if mind.random.chance(0.5) { 1.0 } else { -1.0 };
        let ways = [side, -side, side - heading, -side - heading].map(Vec3::normalize_or_zero);
        let way = ways.into_iter().find(|&way| arena.has_room(feet, way * 1.5)).unwrap_or(-heading);
        let (place, tries) = self.trap;
        self.trap = if place.distance(feet) < 1.0 { (place, tries + 1) } else { (feet, 1) };
        self.escape = Some(if self.trap.1 <= 2 {
            Escape { way, until: mind.now.plus_seconds(0.2), jump: false, crouch: false }
        } else {
            // The mesh is wrong about this place, so the bot flails as a person would.
            let way = Aim::from_radians(mind.random.between(0.0, TAU), 0.0).forward();
            let (jump, crouch) = (mind.random.chance(0.5), mind.random.chance(0.5));
            Escape { way, until: mind.now.plus_seconds(0.3), jump, crouch }
        });
        self.escapes += 1;
        self.headway = (feet, mind.now);
        self.route.clear();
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

    /// One tick's direction, and whether to jump.
    pub fn stride(&mut self, body: &Body, now: Tick, arena: ArenaMap) -> (Vec3, bool) {
        let feet = body.feet + flat(body.velocity) * COMMAND_DELAY_S;
        if body.grounded
            && let Some(pad) = arena.world.pad_under(body.feet)
        {
            self.ride(pad, arena);
        }
        if self.leap.is_none() {
            self.pass_corners(feet, body.grounded);
        }
        if let Some(leap) = &mut self.leap {
            if let Some(stride) = leap.steer(body, arena.tuning) {
                return stride;
            }
            // A pad may set the body down past its target, and a stray body is routed anew anyway.
            if leap.gait() != Gait::Launch && !leap.has_landed_well(body) {
                self.escapes += 1;
                self.route.clear();
            }
            self.leap = None;
        }
        self.escape.take_if(|escape| now.has_reached(escape.until));
        match self.escape {
            Some(escape) => (escape.way, escape.jump),
            // Nothing slows a body in the air, so it steers against the speed that it has.
            None if self.refuge.is_some() && !body.grounded => {
                (self.heading(feet + flat(body.velocity) * FORESIGHT_S), false)
            }
            None => (self.heading(feet) + self.swerve, false),
        }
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

    fn pass_corners(&mut self, feet: Vec3, grounded: bool) {
        while let [.., after, next] = self.route[..] {
            let offset = flat(next.place - feet);
            let overrun = offset.length() < 1.0 && offset.dot(next.place - self.behind) < 0.0;
            let leaps = after.gait != Gait::Walk;
            // A pad's corner is passed when the pad fires.
            let waits = after.gait == Gait::Launch || (leaps && !grounded);
            if (offset.length() > CORNER_M && !overrun) || waits {
                return;
            }
            self.route.pop();
            self.behind = next.place;
            if leaps {
                // A route always ends with a walk, so this leaves a corner.
                self.route.pop();
                self.behind = after.place;
                self.leap = Some(Leap::new(next.place, after.place, after.gait));
                return;
            }
        }
    }
}

impl ArenaMap<'_> {
    /// Whether a body is in a hazard, or in the air and heading for one, for a pad or for the void.
    fn imperils(&self, body: &Body) -> bool {
        let hurts = |feet| self.world.damage_rate(self.tuning.bounds(feet, false)) > 0.0;
        if body.grounded {
            return hurts(body.feet);
        }
        let waist = body.feet + Vec3::Y * self.tuning.height / 2.0;
        let drift = flat(body.velocity) * FORESIGHT_S;
        let ahead = waist
            + drift * self.world.cast(waist, waist + drift).map_or(1.0, |hit| hit.fraction * 0.9);
        self.world.cast(ahead, ahead - Vec3::Y * ABYSS_M).is_none_or(|ground| {
            let landing = ahead - Vec3::Y * ABYSS_M * ground.fraction;
            hurts(landing) || self.world.pad_under(landing).is_some()
        })
    }
}
