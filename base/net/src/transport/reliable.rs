//! Messages that arrive once and in order, carried in unreliable datagrams.

use super::frame::{Control, SEGMENT_OVERHEAD};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const SEGMENT_BYTES: usize = 1024;
/// This many segments may be on their way at once, since an acknowledgement has a bit for each.
const WINDOW: usize = 64;
/// A short segment is sent in this many datagrams in a row, so that one loss costs a tick and not a
/// round trip. Long segments are bulk data, for which the repeats would cost more than they save.
const EAGER_SENDS: u8 = 4;
const EAGER_BYTES: usize = 256;
/// After a segment has arrived, this many datagrams carry the acknowledgement.
const ACK_REPEATS: u8 = 3;

struct Outgoing {
    bytes: Vec<u8>,
    ends_message: bool,
    acknowledged: bool,
    sends: u8,
    last_sent: Option<Instant>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct MessageTooLarge;

pub(super) struct Channel {
    outgoing: VecDeque<Outgoing>,
    first_outgoing: u16,
    backlog: usize,
    /// Segments that came early, by their distance from `next_incoming`.
    early: VecDeque<Option<(Vec<u8>, bool)>>,
    next_incoming: u16,
    partial: Vec<u8>,
    max_incoming: usize,
    acks_owed: u8,
}

impl Channel {
    /// `max_incoming` is the size of the largest message that the other side may send.
    pub fn new(max_incoming: usize) -> Self {
        Self {
            outgoing: VecDeque::new(),
            first_outgoing: 0,
            backlog: 0,
            early: vec![None; WINDOW].into(),
            next_incoming: 0,
            partial: Vec::new(),
            max_incoming,
            acks_owed: 0,
        }
    }

    pub fn queue(&mut self, message: &[u8]) {
        let count = message.len().div_ceil(SEGMENT_BYTES);
        self.backlog += message.len();
        self.outgoing.extend(message.chunks(SEGMENT_BYTES).enumerate().map(|(index, bytes)| {
            Outgoing {
                bytes: bytes.to_vec(),
                ends_message: index + 1 == count,
                acknowledged: false,
                sends: 0,
                last_sent: None,
            }
        }));
    }

    /// Bytes queued and not yet acknowledged.
    pub fn backlog(&self) -> usize {
        self.backlog
    }

    /// Segments queued from the first that has not been acknowledged.
    pub fn unacknowledged(&self) -> usize {
        self.outgoing.len()
    }

    pub fn take_ack(&mut self) -> Option<Control> {
        self.acks_owed = self.acks_owed.checked_sub(1)?;
        let beyond =
            self.early.iter().rev().fold(0, |bits, slot| bits << 1 | u64::from(slot.is_some()));
        Some(Control::Ack { next: self.next_incoming, beyond })
    }

    /// The segments that are due and fit in `room` bytes.
    pub fn take_due(
        &mut self,
        mut room: usize,
        resend_after: Duration,
        now: Instant,
    ) -> Vec<Control> {
        let mut due = Vec::new();
        for (offset, segment) in self.outgoing.iter_mut().take(WINDOW).enumerate() {
            let eager = segment.sends < EAGER_SENDS && segment.bytes.len() <= EAGER_BYTES;
            let is_due = segment
                .last_sent
                .is_none_or(|sent| now > sent && (eager || now >= sent + resend_after));
            let size = segment.bytes.len() + SEGMENT_OVERHEAD;
            if is_due && !segment.acknowledged && size <= room {
                room -= size;
                segment.sends = segment.sends.saturating_add(1);
                segment.last_sent = Some(now);
                due.push(Control::Segment {
                    number: self.first_outgoing.wrapping_add(offset as u16),
                    ends_message: segment.ends_message,
                    bytes: segment.bytes.clone(),
                });
            }
        }
        due
    }

    /// Takes in an acknowledgement or a segment, and gives the messages that it completes.
    pub fn accept(&mut self, control: &Control) -> Result<Vec<Vec<u8>>, MessageTooLarge> {
        match control {
            Control::Ack { next, beyond } => self.acknowledge(*next, *beyond),
            Control::Segment { number, ends_message, bytes } => {
                self.acks_owed = ACK_REPEATS;
                if let Some(slot) =
                    self.early.get_mut(usize::from(number.wrapping_sub(self.next_incoming)))
                {
                    *slot = Some((bytes.clone(), *ends_message));
                }
                return self.assemble();
            }
            _ => {}
        }
        Ok(Vec::new())
    }

    fn acknowledge(&mut self, next: u16, beyond: u64) {
        for (offset, segment) in self.outgoing.iter_mut().take(WINDOW).enumerate() {
            let distance =
                self.first_outgoing.wrapping_add(offset as u16).wrapping_sub(next) as i16;
            let arrived = distance < 0
                || beyond.checked_shr(distance as u32).is_some_and(|bits| bits & 1 == 1);
            segment.acknowledged |= arrived && segment.last_sent.is_some();
        }
        while let Some(segment) = self.outgoing.pop_front_if(|segment| segment.acknowledged) {
            self.backlog -= segment.bytes.len();
            self.first_outgoing = self.first_outgoing.wrapping_add(1);
        }
    }

    fn assemble(&mut self) -> Result<Vec<Vec<u8>>, MessageTooLarge> {
        let mut messages = Vec::new();
        while let Some((bytes, ends_message)) = self.early[0].take() {
            self.early.rotate_left(1);
            self.next_incoming = self.next_incoming.wrapping_add(1);
            if self.partial.len() + bytes.len() > self.max_incoming {
                return Err(MessageTooLarge);
            }
            self.partial.extend(bytes);
            if ends_message {
                messages.push(std::mem::take(&mut self.partial));
            }
        }
        Ok(messages)
    }
}
