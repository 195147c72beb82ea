//! How doors, lifts, buttons and triggers answer bodies, shots and each other. Only a server runs
//! this, and its clients follow the schedules that come of it.

mod clock;
mod drive;

pub use clock::{MAX_LAG_TICKS, allowed_clock, next_clock};
pub use drive::{MoverState, NOTICE_TICKS};

use crate::collision::{Bounds, Closing, Mover, MoverKind, Sensor, World};
use crate::movement::{Body, MovementTuning};
use crate::{Moment, TICK_SECONDS, Tick, flat};
use drive::Call;
use glam::Vec3;
use std::collections::VecDeque;

/// A door or a button feels those who are up to this many metres above or below it.
const REACH_HEIGHT_M: f32 = 0.25;

/// A player or a guard, as the machinery feels them.
#[derive(Clone, Copy, Debug)]
pub struct Visitor {
    /// The room that the body takes up.
    pub bounds: Bounds,
    /// Its velocity, in metres a second.
    pub velocity: Vec3,
    /// Whether it stands on something.
    pub grounded: bool,
    /// The moment at which it meets the movers. See [`next_clock`].
    pub clock: Moment,
    /// A guard counts only while it walks or rides, and sets off nothing that works only once.
    pub is_guard: bool,
}

impl Visitor {
    /// A player with this body.
    pub fn of(body: &Body, tuning: &MovementTuning, clock: Moment) -> Self {
        let Body { velocity, grounded, .. } = *body;
        Self { bounds: body.bounds(tuning), velocity, grounded, clock, is_guard: false }
    }

    fn counts(&self, works_once: bool) -> bool {
        !self.is_guard || (!works_once && self.velocity != Vec3::ZERO)
    }

    fn is_near(&self, mover: &Mover, now: Tick) -> bool {
        // A door looks as far ahead as its opening takes to reach the player, so that it opens at
        // the same distance over any link.
        let late_s = (NOTICE_TICKS as f32 - self.clock.since(now)) * TICK_SECONDS;
        let lead_s = if mover.kind == MoverKind::Door { late_s } else { 0.0 };
        let Bounds { centre, half } = mover.extent();
        let half = half + Vec3::splat(mover.reach_m).with_y(REACH_HEIGHT_M);
        self.counts(mover.closing == Closing::Never)
            && self.bounds.swept(flat(self.velocity) * lead_s).overlaps(&Bounds { centre, half })
    }
}

/// What lasts from tick to tick about a trigger.
#[derive(Clone, Debug, Default)]
pub struct SensorState {
    /// When it last fired.
    fired: Option<Tick>,
    /// When it is to send its signal.
    due: VecDeque<Tick>,
}

impl SensorState {
    fn step(&mut self, sensor: &Sensor, signals: &[&str], visitors: &[Visitor], now: Tick) {
        let fires = if sensor.listens_to.is_empty() {
            self.fired.is_none_or(|fired| now.has_reached(fired.plus_seconds(sensor.wait_s)))
                && visitors
                    .iter()
                    .any(|it| it.counts(sensor.once) && sensor.volume.touches(it.bounds))
        } else {
            signals.contains(&sensor.listens_to.as_str())
        };
        if fires && !(sensor.once && self.fired.is_some()) {
            self.fired = Some(now);
            self.due.push_back(now.plus_seconds(sensor.delay_s));
        }
    }
}

/// Someone who has made a mover turn back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crush {
    /// Their place among the visitors.
    pub visitor: usize,
    /// The health that the mover takes.
    pub damage: f32,
}

/// The states of all of a world's movers and triggers, in its order.
#[derive(Clone, Debug, Default)]
pub struct Machinery {
    /// One for each of [`World::movers`].
    pub movers: Vec<MoverState>,
    /// One for each of [`World::sensors`].
    pub sensors: Vec<SensorState>,
}

impl Machinery {
    /// The states at the start of a match.
    pub fn new(world: &World) -> Self {
        Self {
            movers: vec![MoverState::default(); world.movers().len()],
            sensors: vec![SensorState::default(); world.sensors().len()],
        }
    }

    /// Runs the tick `now`, once the bodies have moved, and leaves `world` at that tick with the new
    /// schedules. `shot` are the movers that were hit, and `sent` are signals from outside.
    pub fn step(
        &mut self,
        world: &mut World,
        now: Tick,
        visitors: &[Visitor],
        shot: &[usize],
        sent: &[String],
    ) -> Vec<Crush> {
        let fittings = world.fittings().clone();
        let (movers, sensors) = (&fittings.movers, &fittings.sensors);
        let from_movers =
            self.movers.iter_mut().zip(movers).map(|(it, of)| (&mut it.due, &of.sends));
        let from_sensors =
            self.sensors.iter_mut().zip(sensors).map(|(it, of)| (&mut it.due, &of.sends));
        let due = from_movers.chain(from_sensors).filter_map(|(due, signal)| {
            due.pop_front_if(|due| now.has_reached(*due)).map(|_| signal)
        });
        let signals: Vec<&str> =
            due.chain(sent).map(String::as_str).filter(|it| !it.is_empty()).collect();
        for (state, sensor) in self.sensors.iter_mut().zip(sensors) {
            state.step(sensor, &signals, visitors, now);
        }

        let crushes = self.give_way(world, movers, visitors, now);
        let ridden = ridden(world, movers, visitors);
        let mut calls = vec![None; movers.len()];
        for (index, mover) in movers.iter().enumerate() {
            let is_ordered = signals.contains(&mover.listens_to.as_str())
                || (mover.shootable && shot.contains(&index));
            let is_visited = mover.shuttles
                || ridden.contains(&index)
                || (mover.reach_m > 0.0 && visitors.iter().any(|it| it.is_near(mover, now)));
            let call = is_ordered.then_some(Call::Order).or(is_visited.then_some(Call::Presence));
            calls[mover.group()] = calls[mover.group()].max(call);
        }
        for (index, (state, mover)) in self.movers.iter_mut().zip(movers).enumerate() {
            state.step(mover, calls[mover.group()], now);
            world.set_schedule(index, &state.schedule);
        }
        world.seek(now.into());
        crushes
    }

    /// Turns back each mover that would squeeze someone by the time that it could obey.
    fn give_way(
        &mut self,
        world: &mut World,
        movers: &[Mover],
        visitors: &[Visitor],
        now: Tick,
    ) -> Vec<Crush> {
        let (mut crushes, turn) = (Vec::new(), now.plus(NOTICE_TICKS));
        if !(0..movers.len()).any(|index| world.has_run_since(index, turn)) {
            return crushes;
        }
        for (visitor, body) in visitors.iter().enumerate() {
            world.pass(body.clock, turn.plus(1).into());
            let Some(index) = world.shove(body.bounds, body.grounded).squeezed_by else { continue };
            let mover = &movers[index];
            let heading = self.movers[index].schedule.heading(turn.into(), mover.travel_ticks());
            // One that has turned already still squeezes those whose clocks are behind.
            let comes_on = heading * mover.travel.dot(world.stride_of(index)) > 0.0;
            if comes_on && self.movers[index].give_way(mover, now) {
                crushes.push(Crush { visitor, damage: mover.crush_damage });
                let leaves = self.movers.iter_mut().zip(movers);
                for (state, leaf) in leaves.filter(|(_, leaf)| leaf.group() == mover.group()) {
                    state.give_way(leaf, now);
                }
            }
        }
        crushes
    }
}

/// The lifts that someone stands on with the middle of their feet.
fn ridden(world: &mut World, movers: &[Mover], visitors: &[Visitor]) -> Vec<usize> {
    let is_lift = |mover: &Mover| mover.kind == MoverKind::Lift;
    let by_a_lift = |body: &&Visitor| {
        let mut lifts = movers.iter().filter(|mover| is_lift(mover));
        body.grounded && lifts.any(|lift| lift.extent().grown(0.2).overlaps(&body.bounds))
    };
    let under = |body: &Visitor| {
        world.seek(body.clock);
        let half = Vec3::splat(0.02).with_y(body.bounds.half.y);
        world.carrier_of(Bounds { half, ..body.bounds }).filter(|&index| is_lift(&movers[index]))
    };
    visitors.iter().filter(by_a_lift).filter_map(under).collect()
}
