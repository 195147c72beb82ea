//! The frame rate, for the counter on screen and for the log.

use super::scene::ease;
use fyrox::core::log::Log;

/// Seconds that each line of the log covers, at least.
const LOG_EVERY_S: f32 = 5.0;

#[derive(Default)]
pub(super) struct FrameRate {
    /// The length of a frame, smoothed.
    pub frame_s: f32,
    /// Frames, and their seconds, since the last line.
    unlogged: (u32, f32),
}

impl FrameRate {
    pub fn note_frame(&mut self, seconds: f32, is_logged: bool) {
        ease(&mut self.frame_s, seconds, 3.0, seconds.min(1.0));
        let (frames, seconds) = (self.unlogged.0 + 1, self.unlogged.1 + seconds);
        self.unlogged = if seconds < LOG_EVERY_S { (frames, seconds) } else { (0, 0.0) };
        if is_logged && seconds >= LOG_EVERY_S {
            Log::info(format!("drew {frames} frames in {seconds:.3} s"));
        }
    }
}
