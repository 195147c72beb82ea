//! A client's changes to shared objects, from their arrival until the match takes them.

use crate::protocol::{ChangeBatch, MAX_CHANGES};
use ringer_game::objects::{Change, MAX_SHARED_WORDS};
use std::collections::VecDeque;

/// A client makes one batch a tick, so the second lets it catch up after a delay.
const BATCHES_PER_TICK: usize = 2;
/// The most batches that may wait. A client that keeps to its own limits stays below this.
const MAX_WAITING: usize = 128;
/// Ticks that a batch waits for its command, which may have been lost for good.
const PATIENCE: u32 = 60;

/// Holds each batch until the command that it was made with has run. The command buffer has
/// already evened out the link's jitter, so objects then move as smoothly as their holder's body,
/// and in step with it.
#[derive(Debug, Default)]
pub(super) struct ChangeQueue {
    /// Each batch with the ticks that it has waited.
    waiting: VecDeque<(ChangeBatch, u32)>,
}

impl ChangeQueue {
    /// Queues a batch. The error is the reason for ending the sender's session.
    pub fn accept(&mut self, batch: ChangeBatch) -> Result<(), &'static str> {
        let is_too_large = |change: &Change| match change {
            Change::Spawn { words, .. } | Change::Write { words, .. } => {
                words.len() > MAX_SHARED_WORDS
            }
            Change::Request { .. } | Change::Release { .. } | Change::Despawn { .. } => false,
        };
        if batch.changes.len() > MAX_CHANGES || batch.changes.iter().any(is_too_large) {
            return Err("sent too large a change to shared objects");
        }
        if self.waiting.len() >= MAX_WAITING {
            return Err("sent too many changes to shared objects");
        }
        self.waiting.push_back((batch, 0));
        Ok(())
    }

    /// The changes that are due in a tick after which the client's next command is `next_command`.
    pub fn take_for_tick(&mut self, next_command: u16) -> Vec<Change> {
        for (_, waited) in &mut self.waiting {
            *waited += 1;
        }
        let is_due = |(batch, waited): &mut (ChangeBatch, u32)| {
            next_command.wrapping_sub(batch.next_command) as i16 >= 0 || *waited > PATIENCE
        };
        let due = std::iter::from_fn(|| self.waiting.pop_front_if(is_due));
        due.take(BATCHES_PER_TICK).flat_map(|(batch, _)| batch.changes).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_rules::NetId;

    fn queue_of(next_commands: &[u16]) -> ChangeQueue {
        let mut queue = ChangeQueue::default();
        for &next_command in next_commands {
            let changes = vec![Change::Request { object: NetId(1), grant: 0 }];
            queue.accept(ChangeBatch { next_command, changes }).unwrap();
        }
        queue
    }

    #[test]
    fn batches_wait_for_their_commands_and_at_most_two_pass_in_a_tick() {
        let mut queue = queue_of(&[u16::MAX, 0, 1, 2, 3]);
        let passed = [u16::MAX - 1, u16::MAX, 3, 3, 3].map(|next| queue.take_for_tick(next).len());
        assert_eq!(passed, [0, 1, 2, 2, 0]);
    }

    #[test]
    fn a_batch_whose_command_never_comes_passes_after_a_second() {
        let mut queue = queue_of(&[500]);
        assert_eq!((0..100).position(|_| !queue.take_for_tick(0).is_empty()), Some(60));
    }
}
