//! A run of command batches into one queue, which must never run more commands than ticks.
#![cfg_attr(fuzzing, no_main)]

use ringer_net::{CommandBatch, CommandQueue};

ringer_fuzz::target!(|bytes: &[u8]| {
    let (mut queue, mut run) = (CommandQueue::default(), 0);
    for (ticks, payload) in (1..).zip(bytes.split(|&byte| byte == 0xfe)) {
        CommandBatch::decode(payload).inspect(|batch| queue.accept(batch));
        for command in queue.take_for_tick() {
            assert!(command.wish().length() < 1.001 && command.aim.direction().is_finite());
            run += 1;
        }
        assert!(run <= ticks && queue.depth() <= CommandBatch::MAX);
    }
});
