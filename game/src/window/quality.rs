//! The renderer's settings, lowered by themselves on a machine that cannot keep up.

use crate::settings::{Graphics, Settings};
use crate::{Context, Result};
use fyrox::core::pool::Handle;
use fyrox::engine::Engine;
use fyrox::graph::SceneGraph;
use fyrox::graphics_gl::server::GlGraphicsServer;
use fyrox::renderer::{QualitySettings, Renderer, ShadowMapPrecision};
use fyrox::resource::texture::{TextureResource, TextureResourceExtension};
use fyrox::scene::Scene;
use fyrox::scene::light::directional::DirectionalLight;
use fyrox::scene::node::Node;
use glow::HasContext;
use std::time::Duration;

/// So many slow frames in a row, so that loading alone never lowers the quality.
const SLOW_FRAMES: u32 = 30;
const SLOW_FRAME: Duration = Duration::from_millis(30);
/// Parts of the names of renderers that run on the processor.
const SOFTWARE: [&str; 6] =
    ["llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic"];
/// The low preset draws the arena with at most this many pixels, and stretches it.
const LOW_PIXELS: f32 = 1280.0 * 720.0;
const LOW_PIXELS_IN_SOFTWARE: f32 = 800.0 * 450.0;

pub(super) struct Quality {
    is_software: bool,
    /// What [`Graphics::Auto`] stands for.
    automatic: Graphics,
    slow_frames: u32,
    /// The preset and the shadows that the renderer has.
    applied: Option<(Graphics, bool)>,
    /// The arena's picture and its size, if that is smaller than the window's.
    target: Option<(TextureResource, [u32; 2])>,
    scene: Handle<Scene>,
    /// The scene's suns, each with the shadow bias that its designer chose.
    suns: Vec<(Handle<DirectionalLight>, f32)>,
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

fn settings_for(preset: Graphics, shadows: bool) -> QualitySettings {
    let (mut settings, shadow_size) = match preset {
        Graphics::Low => (QualitySettings { fxaa: true, ..QualitySettings::low() }, 768),
        Graphics::Medium => {
            (QualitySettings { use_ssao: false, ..QualitySettings::medium() }, 2048)
        }
        Graphics::High | Graphics::Auto => (QualitySettings::high(), 2048),
    };
    // The engine's soft edge takes 81 samples a pixel.
    let sun = &mut settings.csm_settings;
    (sun.enabled, sun.size, sun.pcf) = (shadows, shadow_size, preset == Graphics::High);
    sun.precision = ShadowMapPrecision::Full;
    settings.point_shadows_enabled &= shadows;
    settings.spot_shadows_enabled &= shadows;
    // Sunlit white walls would all bloom.
    settings.hdr_settings.bloom_settings.use_bloom = false;
    settings
}

impl Quality {
    pub fn new(renderer: &Renderer) -> Self {
        let is_software = is_software(renderer);
        let automatic = if is_software { Graphics::Low } else { Graphics::High };
        Self {
            is_software,
            automatic,
            slow_frames: 0,
            applied: None,
            target: None,
            scene: Handle::NONE,
            suns: Vec::new(),
        }
    }

    pub fn automatic(&self) -> Graphics {
        self.automatic
    }

    /// Gives the texture that `scene` is drawn to, unless that is the window. `frame` is the length
    /// of the last one, if that says anything of the machine.
    pub fn follow(
        &mut self,
        engine: &mut Engine,
        scene: Handle<Scene>,
        wanted: &Settings,
        frame: Option<Duration>,
    ) -> Result<Option<TextureResource>> {
        let is_slow =
            wanted.graphics == Graphics::Auto && frame.is_some_and(|frame| frame > SLOW_FRAME);
        self.slow_frames = if is_slow { self.slow_frames + 1 } else { 0 };
        if self.slow_frames == SLOW_FRAMES {
            let lower =
                if self.automatic == Graphics::High { Graphics::Medium } else { Graphics::Low };
            (self.automatic, self.slow_frames) = (lower, 0);
        }
        let preset =
            if wanted.graphics == Graphics::Auto { self.automatic } else { wanted.graphics };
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
            (self.target, self.applied, self.suns) =
                (None, None, graph.pair_iter().filter_map(sun).collect());
        }
        if self.applied.replace((preset, wanted.shadows)) != Some((preset, wanted.shadows)) {
            let applied = renderer.set_quality_settings(&settings_for(preset, wanted.shadows));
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

        let (window, most) = (
            renderer.get_frame_bounds(),
            if self.is_software { LOW_PIXELS_IN_SOFTWARE } else { LOW_PIXELS },
        );
        let scale = (most / (window.x * window.y)).sqrt();
        let size = (preset == Graphics::Low && scale < 1.0)
            .then(|| [window.x, window.y].map(|side| (side * scale).ceil() as u32));
        if self.target.as_ref().map(|(_, size)| *size) != size {
            self.target =
                size.map(|size| (TextureResource::new_render_target(size[0], size[1]), size));
        }
        let target = self.target.as_ref().map(|(texture, _)| texture.clone());
        engine.scenes[scene].rendering_options.render_target = target.clone();
        Ok(target)
    }
}
