//! The renderer's settings, lowered by themselves on a machine that cannot keep up.

use crate::settings::Graphics;
use crate::{Context, Result};
use fyrox::engine::Engine;
use fyrox::renderer::QualitySettings;
use std::time::Duration;

/// So many slow frames in a row, so that loading alone never lowers the quality.
const SLOW_FRAMES: u32 = 6;
const SLOW_FRAME: Duration = Duration::from_millis(45);

#[derive(Default)]
pub(super) struct Quality {
    slow_frames: u32,
    /// Whether the renderer has the low settings; none before the first frame.
    is_low: Option<bool>,
}

impl Quality {
    pub fn follow(&mut self, engine: &mut Engine, wanted: Graphics, frame: Duration) -> Result<()> {
        if self.slow_frames < SLOW_FRAMES {
            self.slow_frames = if frame > SLOW_FRAME { self.slow_frames + 1 } else { 0 };
        }
        let low = wanted == Graphics::Low
            || (wanted == Graphics::Auto && self.slow_frames == SLOW_FRAMES);
        if self.is_low.replace(low) == Some(low) {
            return Ok(());
        }
        let mut settings = if low { QualitySettings::low() } else { QualitySettings::high() };
        settings.csm_settings.enabled = !low;
        // Sunlit white walls would all bloom.
        settings.hdr_settings.bloom_settings.use_bloom = false;
        let renderer = &mut engine.graphics_context.as_initialized_mut().renderer;
        renderer
            .set_quality_settings(&settings)
            .context(|| "cannot set the graphics quality".to_owned())
    }
}
