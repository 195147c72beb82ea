//! Reads a tape tick by tick.

use super::channel::{Key, TickRecord};
use super::frame::Frame;
use super::stretch::Memory;
use super::tape::{Changes, Tape};
use crate::{Error, Result};
use ringer_rules::{TICK_RATE, Tick};
use std::sync::Arc;

/// A reading position in a replay's ticks.
pub struct Cursor {
    tape: Arc<Tape>,
    /// Whether it also stops at the ticks that are not shown.
    takes_inputs: bool,
    next_stretch: usize,
    /// What is left of the present stretch, which is of this kind.
    ahead: std::vec::IntoIter<Changes>,
    frame: Frame,
    begins_stretch: bool,
    memory: Memory,
    /// The tick after the present one, or after the last stretch once they have run out.
    next_tick: Tick,
    /// How many shown ticks lie behind it, the present one included.
    passed: u32,
    /// The present tick.
    pub record: TickRecord,
    /// The states that the present tick set or withdrew.
    pub changed: Vec<Key>,
}

impl Cursor {
    /// A cursor before the first tick, which passes over the ticks that are not shown.
    pub fn new(tape: Arc<Tape>) -> Self {
        Self {
            tape,
            takes_inputs: false,
            next_stretch: 0,
            ahead: Default::default(),
            frame: Frame::Inputs,
            begins_stretch: false,
            memory: Memory::default(),
            next_tick: Tick::default(),
            passed: 0,
            record: TickRecord::default(),
            changed: Vec::new(),
        }
    }

    /// A cursor before the first tick, which also stops at every tick that had an input.
    pub fn with_inputs(tape: Arc<Tape>) -> Self {
        Self { takes_inputs: true, ..Self::new(tape) }
    }

    /// Whether the present tick is one that a viewer shows. The others hold only inputs.
    pub fn is_shown(&self) -> bool {
        self.frame != Frame::Inputs
    }

    /// The place of the latest shown tick among them all, from 0.
    pub fn position(&self) -> u32 {
        self.passed.saturating_sub(1)
    }

    /// The tick that follows the present one.
    pub fn next_tick(&self) -> Tick {
        self.next_tick
    }

    /// Goes to a shown tick, or to the last if there are fewer.
    pub fn seek(&mut self, position: u32) -> Result<()> {
        *self =
            Self { next_stretch: self.tape.keyframe_for(position), ..Self::new(self.tape.clone()) };
        while self.passed <= position && self.advance()? {}
        Ok(())
    }

    /// Goes to the next tick, and tells whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        let Changes { states, mut events } = loop {
            match self.ahead.next() {
                Some(changes) => break changes,
                None if self.open_stretch()? => {}
                None => return Ok(false),
            }
        };
        self.changed.clear();
        if std::mem::take(&mut self.begins_stretch) && self.frame != Frame::Ticks {
            self.changed.extend(std::mem::take(&mut self.record.states).into_keys());
        }
        for (key, datum) in states {
            self.changed.push(key.clone());
            match datum.shape.is_null() {
                true => self.record.states.remove(&key),
                false => self.record.states.insert(key, datum),
            };
        }
        events.sort_by_key(|(place, ..)| *place);
        self.record.events = events.into_iter().map(|(_, key, datum)| (key, datum)).collect();
        self.record.tick = self.next_tick;
        self.next_tick = self.next_tick.plus(1);
        self.passed = self.passed.saturating_add(self.is_shown().into());
        Ok(true)
    }

    /// Unpacks the next stretch, and tells whether there was one.
    fn open_stretch(&mut self) -> Result<bool> {
        let mut stretches = self.tape.stretches.iter().enumerate().skip(self.next_stretch);
        let wanted = stretches.find(|(_, (frame, _))| self.takes_inputs || *frame != Frame::Inputs);
        let Some((place, (frame, packed))) = wanted else { return Ok(false) };
        if *frame != Frame::Ticks {
            self.memory = Memory::default();
        }
        let stretch = self.tape.unpack(packed, &mut self.memory);
        let follows = |position| *frame != Frame::Ticks || position == self.passed;
        let Some(stretch) = stretch.filter(|it| follows(it.position)) else {
            let seconds = self.passed / TICK_RATE;
            return Err(Error::new(format!("the recording is damaged after {seconds} s")));
        };
        self.next_stretch = place + 1;
        self.ahead = stretch.ticks.into_iter();
        self.frame = *frame;
        self.begins_stretch = true;
        self.next_tick = stretch.tick;
        self.passed = stretch.position;
        Ok(true)
    }
}
