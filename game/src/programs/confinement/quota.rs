//! How much of the machine a confined program may use.

use std::time::Duration;

/// The limits for one program in one match. Each counts all of the program's processes together.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    /// The memory, including what the program keeps in its `/tmp`.
    pub memory_mb: u64,
    /// The size of its `/tmp`.
    pub temporary_mb: u64,
    /// The processes and threads that may exist at once.
    pub tasks: u32,
    /// The processor time, whether it is spent on a think or between two.
    pub processor_time: Duration,
}

impl Quota {
    /// The usual limits for a match of `seconds` of game time.
    pub fn for_match(seconds: f32) -> Self {
        // The fixed part is for starting, which takes a program with PyTorch several seconds.
        let time = Duration::try_from_secs_f32(20.0 + seconds / 2.0).unwrap_or(Duration::MAX);
        Self { memory_mb: 1024, temporary_mb: 64, tasks: 64, processor_time: time }
    }
}
