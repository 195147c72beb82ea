//! The part of a journey that is spent on doors, lifts and buttons: waiting, riding, pressing and
//! shooting.

use super::Legs;
use crate::arena::ArenaMap;
use crate::nav::{Corner, Gait, Gate, Halt, Means, Step, Target, resting_place};
use glam::Vec3;
use ringer_rules::collision::Bounds;
use ringer_rules::movement::Body;
use ringer_rules::{TICK_SECONDS, Tick, flat};

/// A body waits this many metres short of a gate, and works a button from this far off its stand.
const WAITING_M: f32 = 1.0;
/// The seconds for which a bot waits beyond what it has reckoned with.
const PATIENCE_S: f32 = 3.0;
/// A mover that has let the bot down is left out of its routes for this many seconds.
const SHUNNED_S: f32 = 15.0;
/// A signal takes up to this many seconds longer than its delay to show in a mover.
const SIGNAL_S: f32 = 0.7;
/// The seconds for which a rider makes for the middle of a deck, which others may have taken.
const BOARDING_S: f32 = 0.8;
/// A deck is between floors when it is over this many metres from both its ends.
const STOREY_M: f32 = 0.5;
/// A body that did not mean to ride steps off a deck that has risen by less than this many metres.
const HOP_M: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Task {
    Waiting,
    Riding,
    Pressing,
    /// Shooting at this point.
    Shooting(Vec3),
}

/// What the body does about a mover in this tick.
struct Duty {
    task: Task,
    mover: usize,
    /// The seconds that it should take.
    takes_s: f32,
    step: Step,
}

/// What a bot remembers of its dealings with movers.
#[derive(Clone, Debug, Default)]
pub(super) struct Dealings {
    /// What it is doing, with which mover, and since when.
    task: Option<(Task, usize, Tick)>,
    /// The gates that it has set off, and when they should show it.
    opened: Vec<(Gate, Tick)>,
    /// The movers that have let it down, and when it forgives them.
    shunned: Vec<(usize, Tick)>,
}

impl Dealings {
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    pub fn forget_by(&mut self, now: Tick) {
        self.opened.retain(|(_, until)| !now.has_reached(*until));
        self.shunned.retain(|(_, until)| !now.has_reached(*until));
    }

    pub fn means<'a>(&self, arena: ArenaMap<'a>) -> Means<'a> {
        Means {
            opened: self.opened.iter().map(|(gate, _)| *gate).collect(),
            shunned: self.shunned.iter().map(|(mover, _)| *mover).collect(),
            ..arena.means()
        }
    }

    /// The seconds for which the bot has been at `task`.
    fn seconds_at(&self, task: Task, mover: usize, now: Tick) -> f32 {
        let same = self.task.filter(|&(known, with, _)| (known, with) == (task, mover));
        same.map_or(0.0, |(.., since)| now.seconds_since(since))
    }
}

impl ArenaMap<'_> {
    /// Whether a corner with this halt may not be passed yet.
    pub(super) fn holds_up(&self, halt: Halt) -> bool {
        match halt {
            Halt::Wait { gate, beyond, .. } => !gate.lets_pass(beyond, self.world, self.tuning),
            Halt::Open { .. } => true,
        }
    }

    /// The mover that the body stands on. A body meets the movers a tick or two late, so it is
    /// looked for where they will have taken it by now.
    pub(super) fn carrier_of(&self, body: &Body) -> Option<usize> {
        if !body.grounded || !self.world.has_movers() {
            return None;
        }
        let (world, room) = (self.world, body.bounds(self.tuning));
        let carries = |&mover: &usize| {
            let stride = world.velocity_of(mover) * TICK_SECONDS;
            let is_under = |ticks: f32| world.carrier_of(room.moved(stride * ticks)) == Some(mover);
            stride != Vec3::ZERO
                && world.extent_of(mover).grown(1.0).overlaps(&room)
                && [1.0, 2.0].into_iter().any(is_under)
        };
        world.carrier_of(room).or_else(|| (0..world.movers().len()).find(carries))
    }

    /// Whether the body rides a deck that is too far from either end to be stepped off.
    pub(super) fn is_between_floors(&self, body: &Body) -> bool {
        self.carrier_of(body).is_some_and(|mover| {
            let (share, way) = (self.world.share_of(mover), self.world.movers()[mover].travel);
            share.min(1.0 - share) * way.length() > STOREY_M
        })
    }
}

impl Legs {
    /// The point that the bot must shoot to open its way.
    pub fn mark(&self) -> Option<Vec3> {
        match self.dealings.task {
            Some((Task::Shooting(mark), ..)) => Some(mark),
            _ => None,
        }
    }

    /// This tick's step, if a mover decides it.
    pub(super) fn work_machines(
        &mut self,
        body: &Body,
        now: Tick,
        arena: ArenaMap,
    ) -> Option<Step> {
        let is_free = self.is_travelling() && self.leap.is_none() && self.refuge.is_none();
        let duty = (is_free && arena.world.has_movers()).then(|| {
            self.open(body, now, arena)
                .or_else(|| self.stay_aboard(body, now, arena))
                .or_else(|| self.wait(body, arena))
        });
        let Some(Duty { task, mover, takes_s, step }) = duty.flatten() else {
            self.dealings.task = None;
            return None;
        };
        let seconds = self.dealings.seconds_at(task, mover, now);
        if self.dealings.task.is_none_or(|it| (it.0, it.1) != (task, mover)) {
            self.dealings.task = Some((task, mover, now));
        } else if seconds > takes_s + PATIENCE_S {
            self.dealings.task = None;
            self.dealings.shunned.push((mover, now.plus_seconds(SHUNNED_S)));
            self.escapes += 1;
            self.route.clear();
        }
        Some(step)
    }

    /// Presses, enters or shoots what opens a gate further on.
    fn open(&mut self, body: &Body, now: Tick, arena: ArenaMap) -> Option<Duty> {
        let is_opening = |corner: &Corner| matches!(corner.halt, Some(Halt::Open { .. }));
        let at = self.route.iter().rposition(is_opening)?;
        let Some(Halt::Open { gate, opener }) = self.route[at].halt else { return None };
        if opener.target.is_struck(body.bounds(arena.tuning), arena.world) {
            self.dealings.opened.push((gate, now.plus_seconds(opener.delay_s + SIGNAL_S)));
            self.route[at].halt = None;
            return None;
        }
        let gap = flat(opener.stand - resting_place(body, arena.tuning));
        let task = match opener.target {
            Target::Shot(_) => Task::Shooting(opener.mark),
            Target::Trigger(_) | Target::Touch(_) => Task::Pressing,
        };
        let has_begun = self.dealings.task.is_some_and(|(known, ..)| known == task);
        if at + 1 < self.route.len() || (gap.length() > WAITING_M && !has_begun) {
            return None;
        }
        let step = match task {
            Task::Shooting(_) => Step::along(if gap.length() < 0.15 { Vec3::ZERO } else { gap }),
            _ => {
                let zone = opener.target.zone(arena.world);
                let is_overhead = zone.centre.y - zone.half.y > body.feet.y + arena.tuning.height;
                let way = flat(opener.mark - body.feet).clamp_length_max(0.6);
                Step { jump: is_overhead && body.grounded, ..Step::along(way) }
            }
        };
        Some(Duty { task, mover: gate.mover, takes_s: 0.0, step })
    }

    /// Stays on a deck until it has arrived, whether or not the ride was planned.
    fn stay_aboard(&mut self, body: &Body, now: Tick, arena: ArenaMap) -> Option<Duty> {
        let (world, carrier) = (arena.world, arena.carrier_of(body)?);
        let (mover, deck) = (world.movers()[carrier].group(), world.movers()[carrier].extent());
        let mut duty =
            Duty { task: Task::Riding, mover, takes_s: f32::INFINITY, step: Step::default() };
        let is_plain =
            |it: &Corner| it.gait == Gait::Walk && !matches!(it.halt, Some(Halt::Open { .. }));
        let ride = self.route.iter().rposition(|corner| !is_plain(corner)).and_then(|at| {
            let Corner { gait: Gait::Lift, halt: Some(Halt::Wait { gate, wait_s, .. }), .. } =
                self.route[at]
            else {
                return None;
            };
            // A route may cross the deck now, and ride it later.
            let way = deck.swept(world.movers()[carrier].travel).grown(2.0 * WAITING_M);
            let is_by_deck =
                |it: &Corner| way.overlaps(&Bounds { centre: it.place, half: Vec3::ZERO });
            (gate.mover == mover && self.route[at..].iter().all(is_by_deck))
                .then_some((at, gate, wait_s))
        });
        let Some((at, gate, wait_s)) = ride else {
            let is_just_below =
                |next: &Corner| (0.3..HOP_M).contains(&(body.feet.y - next.place.y));
            let is_carried_off =
                arena.is_between_floors(body) && !self.route.last().is_some_and(is_just_below);
            if is_carried_off {
                self.route.clear();
            }
            return is_carried_off.then_some(duty);
        };
        let end = self.route[at].place;
        if gate.is_met(world) {
            self.route.truncate(at);
            self.behind = end;
            return None;
        }
        let travel = world.movers()[carrier].travel;
        let middle = end - travel * f32::from(gate.far) + world.offset_of(carrier);
        let gap = flat(middle - resting_place(body, arena.tuning));
        let is_boarding = self.dealings.seconds_at(Task::Riding, mover, now) < BOARDING_S;
        if is_boarding && gap.length() > 0.4 {
            duty.step = Step::along(gap.clamp_length_max(1.0));
        }
        duty.takes_s = wait_s.unwrap_or(world.movers()[carrier].travel_s() + PATIENCE_S);
        Some(duty)
    }

    /// Waits short of a gate that does not let the body pass yet.
    fn wait(&mut self, body: &Body, arena: ArenaMap) -> Option<Duty> {
        let (world, stop) = (arena.world, resting_place(body, arena.tuning));
        let is_waiting = matches!(self.dealings.task, Some((Task::Waiting, ..)));
        let reach = if is_waiting { 2.0 * WAITING_M } else { WAITING_M };
        let is_near = |it: &Corner| {
            flat(it.place - stop).length() < reach && (it.place.y - stop.y).abs() < 1.5
        };
        let halt = self
            .route()
            .take(3)
            .take_while(|corner| corner.gait == Gait::Walk)
            .find(|corner| corner.halt.is_some())
            .filter(is_near)?
            .halt?;
        let Halt::Wait { gate, beyond, wait_s } = halt else { return None };
        if !arena.holds_up(halt) {
            return None;
        }
        let mover = gate.mover_in(world);
        let opened = self.dealings.opened.iter().find(|(opened, _)| *opened == gate);
        let mut step = Step::default();
        if !gate.is_coming(world) && opened.is_none() {
            if wait_s.is_none() {
                // It has shut since the route was planned.
                self.escapes += 1;
                self.route.clear();
            } else if gate.far && !gate.is_deck && !mover.shuttles {
                // The door has not felt the body yet.
                step.way = flat(beyond - body.feet).normalize_or_zero() * 0.5;
            }
        }
        // Others may take a lift first. An opener's delay ends when the bot forgets having used it.
        let delay_s = if opened.is_some() { f32::INFINITY } else { mover.delay_s };
        let takes_s = wait_s.map_or(delay_s + mover.travel_s() + SHUNNED_S, |wait_s| 2.0 * wait_s);
        Some(Duty { task: Task::Waiting, mover: gate.mover, takes_s, step })
    }
}
