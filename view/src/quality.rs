//! The renderer's settings, lowered by themselves on a machine that cannot keep up.

use super::shaders::ShaderOverrides;
use crate::lighting::{Light, LightPasses};
use crate::settings::{Graphics, Settings};
use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::engine::Engine;
use fyrox::graph::SceneGraph;
use fyrox::graphics_gl::server::GlGraphicsServer;
use fyrox::renderer::{QualitySettings, Renderer, ShadowMapPrecision};
use fyrox::resource::texture::{TextureResource, TextureResourceExtension, TextureWrapMode};
use fyrox::scene::Scene;
use fyrox::scene::light::directional::DirectionalLight;
use fyrox::scene::node::Node;
use glow::HasContext;
use ringer_game::{Context, Result};
use std::time::Duration;

/// It takes this many slow frames in a row, so that loading alone never lowers the quality.
const SLOW_FRAMES: u32 = 30;
const SLOW_FRAME: Duration = Duration::from_millis(30);
/// It takes this many very slow frames in a row to give up pixels, which is the last resort.
const CRAWLING_FRAMES: u32 = 8;
const CRAWLING_FRAME: Duration = Duration::from_millis(60);
/// Parts of the names of renderers that run on the processor.
const SOFTWARE: [&str; 6] =
    ["llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic"];
/// The low preset draws the arena with at most this many pixels, and stretches it.
const LOW_PIXELS: f32 = 1280.0 * 720.0;
const LOW_PIXELS_IN_SOFTWARE: f32 = 800.0 * 450.0;
const FEWEST_PIXELS: f32 = 480.0 * 270.0;

/// What [`Graphics::Auto`] stands for. It only ever goes down, so that it cannot hunt.
struct Governor {
    preset: Graphics,
    /// The number of pixels that the low preset draws.
    pixels: f32,
    slow_frames: u32,
}

impl Governor {
    fn observe(&mut self, frame: Option<Duration>) {
        let (slow, patience) = match self.preset {
            Graphics::Low => (CRAWLING_FRAME, CRAWLING_FRAMES),
            _ => (SLOW_FRAME, SLOW_FRAMES),
        };
        self.slow_frames = if frame > Some(slow) { self.slow_frames + 1 } else { 0 };
        if self.slow_frames < patience {
            return;
        }
        self.slow_frames = 0;
        match self.preset {
            Graphics::High | Graphics::Auto => self.preset = Graphics::Medium,
            Graphics::Medium => self.preset = Graphics::Low,
            Graphics::Low => self.pixels = (self.pixels * 0.6).max(FEWEST_PIXELS),
        }
    }
}

pub(super) struct Quality {
    low_pixels: f32,
    governor: Governor,
    /// The preset and the shadows that the renderer has.
    applied: Option<(Graphics, bool)>,
    /// The arena's picture and its size, if that is smaller than the window's.
    target: Option<(TextureResource, [u32; 2])>,
    scene: Handle<Scene>,
    /// The scene's suns, each with the shadow bias that its designer chose.
    suns: Vec<(Handle<DirectionalLight>, f32)>,
    /// The engine's own shaders stay in use if this driver cannot compile ours.
    shaders: Option<ShaderOverrides>,
    light_passes: LightPasses,
}

fn is_software(renderer: &Renderer) -> bool {
    let Some(server) = (*renderer.server).as_any().downcast_ref::<GlGraphicsServer>() else {
        return false;
    };
    // SAFETY: the context is current on this thread, and the call only reads a constant string.
    #[allow(unsafe_code)]
    let name = unsafe { server.gl.get_parameter_string(glow::RENDERER) }.to_lowercase();
    SOFTWARE.iter().any(|part| name.contains(part))
}

pub(super) fn settings_for(preset: Graphics, shadows: bool) -> QualitySettings {
    let (mut settings, shadow_size) = match preset {
        Graphics::Low => (QualitySettings { fxaa: true, ..QualitySettings::low() }, 768),
        Graphics::Medium => {
            (QualitySettings { use_ssao: false, ..QualitySettings::medium() }, 2048)
        }
        Graphics::High | Graphics::Auto => (QualitySettings::high(), 2048),
    };
    // The engine's soft edge takes 81 samples a pixel.
    let sun = &mut settings.csm_settings;
    sun.enabled = shadows;
    sun.size = shadow_size;
    sun.pcf = preset == Graphics::High;
    sun.precision = ShadowMapPrecision::Full;
    settings.point_shadows_enabled &= shadows;
    settings.spot_shadows_enabled &= shadows;
    // Sunlit white walls would all bloom.
    settings.hdr_settings.bloom_settings.use_bloom = false;
    settings
}

/// The texture is clamped, or stretching it would mix each edge with the opposite one.
fn picture_target([width, height]: [u32; 2]) -> TextureResource {
    let target = TextureResource::new_render_target(width, height);
    let mut texture = target.data_ref();
    texture.set_s_wrap_mode(TextureWrapMode::ClampToEdge);
    texture.set_t_wrap_mode(TextureWrapMode::ClampToEdge);
    drop(texture);
    target
}

impl Quality {
    pub fn new(renderer: &Renderer) -> Self {
        let (preset, pixels) = match is_software(renderer) {
            true => (Graphics::Low, LOW_PIXELS_IN_SOFTWARE),
            false => (Graphics::High, LOW_PIXELS),
        };
        Self {
            low_pixels: pixels,
            governor: Governor { preset, pixels, slow_frames: 0 },
            applied: None,
            target: None,
            scene: Handle::NONE,
            suns: Vec::new(),
            light_passes: LightPasses::default(),
            shaders: ShaderOverrides::new(renderer)
                .map_err(|error| Log::warn(error.to_string()))
                .ok(),
        }
    }

    pub fn automatic(&self) -> Graphics {
        self.governor.preset
    }

    /// Returns the texture that `scene` is drawn to, unless that is the window. `frame` is the length
    /// of the last one, if that says anything of the machine.
    pub fn follow(
        &mut self,
        engine: &mut Engine,
        scene: Handle<Scene>,
        light: &Light,
        wanted: &Settings,
        frame: Option<Duration>,
    ) -> Result<Option<TextureResource>> {
        let (preset, most_pixels) = match wanted.graphics {
            Graphics::Auto => {
                self.governor.observe(frame);
                (self.governor.preset, self.governor.pixels)
            }
            chosen => (chosen, self.low_pixels),
        };
        let lighting = engine.scenes[scene].rendering_options.environment_lighting_source;
        let (renderer, graph) = (
            &mut engine.graphics_context.as_initialized_mut().renderer,
            &mut engine.scenes[scene].graph,
        );
        if std::mem::replace(&mut self.scene, scene) != scene {
            let sun = |(handle, node): (Handle<Node>, &Node)| {
                Some((
                    handle.to_variant(),
                    node.cast::<DirectionalLight>()?.csm_options.shadow_bias(),
                ))
            };
            // A target stays tied to the first scene that was drawn to it.
            self.target = None;
            self.applied = None;
            self.suns = graph.pair_iter().filter_map(sun).collect();
        }
        // Baked light has shadows of its own, which cost the low preset nothing.
        let shadows = wanted.shadows && (*light == Light::Live || preset != Graphics::Low);
        if self.applied.replace((preset, shadows)) != Some((preset, shadows)) {
            let applied = renderer.set_quality_settings(&settings_for(preset, shadows));
            applied.context(|| "cannot set the graphics quality".to_owned())?;
            // Coarser and harder shadows need more, or they speckle the floor.
            let coarseness = match preset {
                Graphics::Low => 4.5,
                Graphics::Medium => 1.7,
                _ => 1.0,
            };
            for &(sun, bias) in &self.suns {
                graph[sun].csm_options.set_shadow_bias(bias * coarseness);
            }
        }
        self.light_passes.withdraw(renderer);
        if let Some(shaders) = &mut self.shaders {
            shaders.follow(renderer, lighting);
        }
        self.light_passes.apply(renderer, light);

        let window = renderer.get_frame_bounds();
        let scale = (most_pixels / (window.x * window.y)).sqrt();
        let size = (preset == Graphics::Low && scale < 1.0)
            .then(|| [window.x, window.y].map(|side| (side * scale).ceil() as u32));
        if self.target.as_ref().map(|(_, size)| *size) != size {
            self.target = size.map(|size| (picture_target(size), size));
        }
        let target = self.target.as_ref().map(|(texture, _)| texture.clone());
        engine.scenes[scene].rendering_options.render_target = target.clone();
        Ok(target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(milliseconds: impl Iterator<Item = u64>) -> (Graphics, f32) {
        let mut governor = Governor { preset: Graphics::High, pixels: LOW_PIXELS, slow_frames: 0 };
        milliseconds.for_each(|frame| governor.observe(Some(Duration::from_millis(frame))));
        (governor.preset, governor.pixels)
    }

    #[test]
    fn hitches_cost_nothing_a_slow_machine_its_preset_and_a_crawling_one_pixels_too() {
        let cycle = |frames: &'static [u64]| frames.iter().copied().cycle().take(500);
        assert_eq!(after(cycle(&[900, 900, 900, 16])), (Graphics::High, LOW_PIXELS));
        assert_eq!(after(cycle(&[40])), (Graphics::Low, LOW_PIXELS));
        assert_eq!(after(cycle(&[100])), (Graphics::Low, FEWEST_PIXELS));
    }
}
