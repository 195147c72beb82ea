//! When one mover sets off, waits, comes back and gives way.

use crate::Tick;
use crate::collision::{Closing, Mover, MoverKind, Schedule};
use std::collections::VecDeque;

/// A mover obeys this many ticks after the server has decided. A client whose snapshots stall for
/// less than this has still heard of every run before it begins.
pub const NOTICE_TICKS: i32 = 6;
/// A mover turns round at most once in this many ticks.
const TURN_TICKS: i32 = 12;
/// The seconds that riders have to step off a lift that has come back.
const ALIGHTING_S: f32 = 0.6;
/// The seconds for which a mover that was blocked on its way out ignores those near it.
const BLOCKED_S: f32 = 1.0;
const LEAST_WAIT_S: f32 = 0.1;

/// Why a mover is called. A stronger reason comes later.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Call {
    /// Someone is near it or on it.
    Presence,
    /// It has had its signal, or has been shot.
    Order,
}

/// What lasts from tick to tick about a door, a lift or a button.
#[derive(Clone, Debug, Default)]
pub struct MoverState {
    /// Its runs, which are all that clients are told.
    pub schedule: Schedule,
    /// When it leaves its far end.
    returns: Option<Tick>,
    /// It heeds nobody's presence before this tick.
    ready: Option<Tick>,
    /// When it last turned round before its time.
    turned: Option<Tick>,
    /// When it is to send its signal.
    pub(super) due: VecDeque<Tick>,
}

impl MoverState {
    /// Runs one tick.
    pub(super) fn step(&mut self, mover: &Mover, call: Option<Call>, now: Tick) {
        let is_ready = self.ready.is_none_or(|ready| now.has_reached(ready));
        let call =
            call.filter(|&it| is_ready || (it == Call::Order && mover.kind != MoverKind::Button));
        let toggles = mover.closing == Closing::OnSignal;
        match (call, self.schedule.is_outbound()) {
            (Some(Call::Order), _) if toggles && !self.turns(now) => {}
            (Some(Call::Order), true) if toggles => self.come_back(mover, now),
            (Some(_), false) => self.set_off(mover, now),
            (Some(_), true) if mover.kind == MoverKind::Door => {
                let held = now.plus(NOTICE_TICKS).plus_seconds(mover.wait_s.max(LEAST_WAIT_S));
                self.returns = self.returns.map(|it| if held.has_reached(it) { held } else { it });
            }
            _ => {}
        }
        if self.returns.is_some_and(|returns| now.plus(NOTICE_TICKS).has_reached(returns)) {
            self.come_back(mover, now);
        }
    }

    /// Turns a running mover round for someone in its way, and tells whether it did. One that opens
    /// for good goes on, since nothing might ever open it again.
    pub(super) fn give_way(&mut self, mover: &Mover, now: Tick) -> bool {
        let start = now.plus(NOTICE_TICKS);
        let heading = self.schedule.heading(start.into(), mover.travel_ticks());
        let yields = mover.closing != Closing::Never && mover.kind != MoverKind::Button;
        if heading == 0.0 || !yields || !self.turns(now) {
            return false;
        }
        if heading > 0.0 {
            self.come_back(mover, now);
            self.ready = self.ready.map(|ready| ready.plus_seconds(BLOCKED_S));
            self.ready.get_or_insert(start.plus_seconds(BLOCKED_S));
        } else {
            self.head_out(mover, start, now);
        }
        true
    }

    fn turns(&mut self, now: Tick) -> bool {
        let may = self.turned.is_none_or(|turned| now.since(turned) >= TURN_TICKS);
        if may {
            self.turned = Some(now);
        }
        may
    }

    fn set_off(&mut self, mover: &Mover, now: Tick) {
        let soon = now.plus(NOTICE_TICKS);
        let delayed = soon.plus_seconds(mover.delay_s);
        let is_home = self.schedule.progress(soon.into(), mover.travel_ticks()) == 0.0;
        let is_button = mover.kind == MoverKind::Button;
        self.head_out(mover, if is_home && !is_button { delayed } else { soon }, now);
        if !mover.sends.is_empty() {
            self.due.push_back(now.plus_seconds(mover.delay_s));
        }
    }

    fn head_out(&mut self, mover: &Mover, start: Tick, now: Tick) {
        self.schedule.head(true, start, now, mover.travel_ticks());
        let arrival = self.schedule.arrival(mover.travel_ticks());
        let returns = arrival.map(|arrival| arrival.plus_seconds(mover.wait_s.max(LEAST_WAIT_S)));
        self.returns = returns.filter(|_| mover.closing == Closing::AfterWait);
    }

    fn come_back(&mut self, mover: &Mover, now: Tick) {
        self.schedule.head(false, now.plus(NOTICE_TICKS), now, mover.travel_ticks());
        self.returns = None;
        let rest_s = match mover.kind {
            MoverKind::Door => None,
            MoverKind::Lift if mover.shuttles => Some(mover.wait_s),
            MoverKind::Lift => Some(ALIGHTING_S),
            MoverKind::Button => Some(0.0),
        };
        let arrival = self.schedule.arrival(mover.travel_ticks());
        self.ready = arrival.zip(rest_s).map(|(arrival, rest_s)| arrival.plus_seconds(rest_s));
    }
}
