//! The exchange with one program. It blocks on pipes, so it runs on a thread of its own.

use super::console::{Console, Stream};
use super::messages::{self, Answered, Message, Words};
use crate::authority::Arena;
use ringer_bots::{Chart, Ground, Request};
use ringer_rules::collision::World;
use ringer_rules::movement::MovementTuning;
use ringer_rules::weapons::Arsenal;
use serde::Serialize;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The most that a program may write from one think to the next, on its two streams together.
pub const MAX_OUTPUT_BYTES: usize = 1 << 20;
/// The most questions in one think.
pub const MAX_QUESTIONS: usize = 256;

/// Why an exchange broke off.
pub(super) enum Failure {
    /// The program closed its output, which it does by ending.
    Closed,
    /// The program gave this as the cause of its end.
    Crash(String),
    Flood,
    Nonsense(String),
    TooManyQuestions,
}

/// What the questions and the words of one bot's program are answered and checked by.
pub(super) struct Setting {
    pub chart: Arc<Chart>,
    pub arena: Arc<Arena>,
    pub tuning: MovementTuning,
    pub arsenal: Arsenal,
}

/// Counts what a program writes in one think.
#[derive(Default)]
pub(super) struct Volume(AtomicUsize);

impl Volume {
    pub fn add(&self, bytes: usize) -> Result<(), Failure> {
        let total = self.0.fetch_add(bytes, Ordering::Relaxed) + bytes;
        if total > MAX_OUTPUT_BYTES { Err(Failure::Flood) } else { Ok(()) }
    }
}

pub(super) struct Conversation {
    pub setting: Setting,
    pub words: Words,
    pub input: ChildStdin,
    pub output: BufReader<ChildStdout>,
    pub console: Arc<Console>,
    pub volume: Arc<Volume>,
}

#[derive(Serialize)]
struct Think<'a> {
    think: u64,
    #[serde(flatten)]
    request: &'a Request,
}

#[derive(Serialize)]
struct Replied<T> {
    reply: T,
}

impl Conversation {
    pub fn send(&mut self, message: &impl Serialize) {
        let mut line = serde_json::to_vec(message).unwrap_or_default();
        line.push(b'\n');
        // If the program has ended, reading finds that out, together with its last words.
        let _ = self.input.write_all(&line);
    }

    /// Sends the think `number`, replies to the program's questions, and gives its answer.
    pub fn think(
        &mut self,
        number: u64,
        request: &Request,
        world: &World,
    ) -> Result<Answered, Failure> {
        self.volume.0.store(0, Ordering::Relaxed);
        self.send(&Think { think: number, request });
        for asked in 0.. {
            let inquiry = match self.receive()? {
                Message::Answer(fields) => {
                    return Answered::of(fields, number, request, &mut self.words)
                        .map_err(Failure::Nonsense);
                }
                Message::Crash(cause) => return Err(Failure::Crash(cause)),
                Message::Ask(_) if asked == MAX_QUESTIONS => break,
                Message::Ask(inquiry) => inquiry,
            };
            let Setting { arena, tuning, arsenal, .. } = &self.setting;
            let ground = Ground { world, navmesh: &arena.navmesh, tuning, arsenal };
            let reply = inquiry.reply(ground, &request.percept).map_err(Failure::Nonsense)?;
            self.send(&Replied { reply });
        }
        Err(Failure::TooManyQuestions)
    }

    /// Takes in what the program prints on its way out, once its input is closed.
    pub fn finish(self) {
        let Self { input, output, console, .. } = self;
        drop(input);
        let mut rest = Vec::new();
        // The process is killed before long, which ends the reading.
        let _ = output.take(MAX_OUTPUT_BYTES as u64).read_to_end(&mut rest);
        console.write(Stream::Output, &rest);
        console.end_line(Stream::Output);
    }

    fn receive(&mut self) -> Result<Message, Failure> {
        let mut line = Vec::new();
        loop {
            line.clear();
            let mut bounded = (&mut self.output).take(MAX_OUTPUT_BYTES as u64 + 1);
            if bounded.read_until(b'\n', &mut line).unwrap_or(0) == 0 {
                return Err(Failure::Closed);
            }
            self.volume.add(line.len())?;
            let (printed, message) = messages::read(&line);
            self.console.write(Stream::Output, printed);
            self.console.end_line(Stream::Output);
            if let Some(message) = message.map_err(Failure::Nonsense)? {
                return Ok(message);
            }
        }
    }
}
