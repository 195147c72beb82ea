//! The server's buffer of one client's commands.
//!
//! A player moves one step for each of their commands and at no other time, so the server repeats
//! exactly what the client predicted. When commands are late the player waits, and the buffer is
//! then that much deeper. If the extra depth is not needed, the queue later catches up.

use crate::CommandBatch;
use ringer_rules::Command;
use std::collections::VecDeque;

/// After waiting this many ticks for commands, a player is moved without them, so that nobody can
/// hang in the air by going silent.
const PATIENCE: u32 = 30;
/// The least depth of the buffer is measured over this many ticks.
const WINDOW: u32 = 90;
/// If more commands than this are never needed, they are dropped, since one correction is better
/// than a lasting delay.
const MAX_SPARE: usize = 8;
/// An extra command runs at most once in this many ticks, so a client cannot save up commands for a
/// burst of speed.
const CATCH_UP_EVERY: u32 = WINDOW / 10;

/// The commands that have arrived from one client and have not yet been run.
#[derive(Debug, Default)]
pub struct CommandQueue {
    waiting: VecDeque<Command>,
    /// The number of the first waiting command.
    next: u16,
    last_run: Command,
    /// The number of ticks in which no command ran. Catching up spends these, so no client can run
    /// more commands than there have been ticks.
    credit: u32,
    starved_for: u32,
    window_age: u32,
    least_depth: usize,
    peak_depth: usize,
    /// The depth that the last window never needed.
    spare: usize,
}

impl CommandQueue {
    /// Takes in the commands of `batch` that are new.
    pub fn accept(&mut self, batch: &CommandBatch) {
        let wanted = self.next.wrapping_add(self.waiting.len() as u16);
        let known = wanted.wrapping_sub(batch.first) as i16;
        // After a long silence the missing commands are gone for good, and their time was spent.
        let resuming = known < 0 || self.starved_for > PATIENCE;
        let fresh = batch.commands.get(known.max(0) as usize..).unwrap_or_default();
        if resuming && let Some(&newest) = fresh.last() {
            self.next = batch.first.wrapping_add(batch.commands.len() as u16 - 1);
            self.waiting = VecDeque::from([newest]);
            self.starved_for = 0;
        } else {
            self.waiting.extend(fresh);
            self.skip(self.waiting.len().saturating_sub(CommandBatch::MAX));
        }
    }

    /// Takes the commands to run in this tick. That is usually one, and sometimes none or two.
    pub fn take_for_tick(&mut self) -> Vec<Command> {
        let mut commands = Vec::new();
        if self.waiting.is_empty() {
            self.starved_for = self.starved_for.saturating_add(1);
            // Counting all the waits keeps a trickle of commands from slowing a fall.
            if self.starved_for > PATIENCE || self.credit == PATIENCE {
                commands.push(self.last_run.released());
            } else {
                self.credit += 1;
            }
        } else {
            self.starved_for = 0;
            let catch_up = self.spare > 0
                && self.credit > 0
                && self.waiting.len() > 1
                && self.window_age.is_multiple_of(CATCH_UP_EVERY);
            if catch_up {
                self.spare -= 1;
                self.credit -= 1;
            }
            commands.extend(self.waiting.iter().take(1 + usize::from(catch_up)));
            self.skip(commands.len());
        }
        self.last_run = commands.last().copied().unwrap_or(self.last_run);
        self.measure_depth();
        commands
    }

    fn measure_depth(&mut self) {
        self.least_depth = self.least_depth.min(self.waiting.len());
        self.peak_depth = self.peak_depth.max(self.waiting.len());
        self.window_age += 1;
        if self.window_age == WINDOW {
            self.spare = std::mem::replace(&mut self.least_depth, usize::MAX);
            self.window_age = 0;
            // Waits that left no commands behind came from a slow clock, and are forgiven.
            self.credit = self.credit.min(std::mem::take(&mut self.peak_depth) as u32);
            if self.spare > MAX_SPARE.max(self.credit as usize) {
                let unused = std::mem::take(&mut self.spare);
                self.skip(unused);
            }
        }
    }

    fn skip(&mut self, count: usize) {
        self.waiting.drain(..count);
        self.next = self.next.wrapping_add(count as u16);
    }

    /// The number of the first command that has not been run.
    pub fn next_command(&self) -> u16 {
        self.next
    }

    /// Whether the client should slow down a little, because its clock runs ahead of the server's.
    pub fn has_surplus(&self) -> bool {
        self.spare > 0 && self.credit == 0
    }

    /// The number of commands that are waiting.
    pub fn depth(&self) -> usize {
        self.waiting.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn batch(first: u16, count: usize) -> CommandBatch {
        let numbered = |n| Command {
            forward: 127,
            slot: (usize::from(first) + n) as u8,
            ..Command::default()
        };
        CommandBatch {
            first,
            commands: (0..count).map(numbered).collect(),
            ..CommandBatch::default()
        }
    }

    #[test]
    fn repeated_commands_run_once_and_in_order_across_the_wrap() {
        let mut queue = CommandQueue::default();
        for tick in 0..70_000_u32 {
            let first = tick.saturating_sub(5);
            queue.accept(&batch(first as u16, (tick - first + 1) as usize));
            let slots: Vec<_> = queue.take_for_tick().iter().map(|command| command.slot).collect();
            assert_eq!(slots, [tick as u8]);
        }
    }

    #[test]
    fn surplus_commands_buy_no_speed() {
        for burst_every in [1, 7, 25, 45] {
            let (mut queue, mut run) = (CommandQueue::default(), 0);
            for tick in 0..3000_u16 {
                if tick % burst_every == 0 {
                    queue.accept(&batch((tick / burst_every).wrapping_mul(40), 40));
                }
                run += queue.take_for_tick().len();
                assert!(run <= usize::from(tick) + 1 && queue.depth() <= CommandBatch::MAX);
            }
        }
    }

    #[test]
    fn the_buffer_deepens_after_a_stall_and_then_shrinks_without_losing_a_command() {
        let (mut queue, mut slots) = (CommandQueue::default(), Vec::new());
        for tick in 0..400_u16 {
            if !(100..106).contains(&tick) {
                queue.accept(&batch(tick.saturating_sub(9), usize::from(tick.min(9)) + 1));
            }
            slots.extend(queue.take_for_tick().iter().map(|command| command.slot));
            if tick == 110 {
                assert_eq!(queue.depth(), 6);
            }
        }
        assert!(slots.into_iter().eq((0..400).map(|tick| tick as u8)));
    }

    #[test]
    fn saved_up_commands_buy_no_dash() {
        let (mut queue, mut run) = (CommandQueue::default(), Vec::new());
        for tick in 0..700_u16 {
            if !(100..129).contains(&tick) {
                queue.accept(&batch(tick.saturating_sub(39), usize::from(tick.min(39)) + 1));
            }
            run.push(queue.take_for_tick().len());
        }
        let fastest = run.windows(18).map(|ticks| ticks.iter().sum::<usize>()).max();
        assert_eq!((fastest, queue.depth()), (Some(20), 0));
    }

    #[test]
    fn a_trickle_of_commands_does_not_hold_a_player_in_the_air() {
        let (mut queue, mut run) = (CommandQueue::default(), 0);
        for tick in 0..900_u16 {
            if tick % 29 == 0 {
                queue.accept(&batch(tick / 29, 1));
            }
            run += queue.take_for_tick().len();
        }
        assert_eq!(run, 600);
    }

    #[test]
    fn a_silent_player_waits_and_is_then_moved_with_nothing_pressed() {
        let mut queue = CommandQueue::default();
        queue.accept(&batch(0, 1));
        let run: Vec<_> = (0..33).map(|_| queue.take_for_tick()).collect();
        assert!(run[1..=30].iter().all(Vec::is_empty));
        assert_eq!(run[31], [Command::default()]);
    }
}
