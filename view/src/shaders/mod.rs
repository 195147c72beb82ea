//! Cheaper shaders for four of the renderer's own passes. The engine's hold code for every setting,
//! which is over half of a software renderer's frame even when it is turned off.

use fyrox::renderer::Renderer;
use fyrox::renderer::cache::shader::RenderPassContainer;
use fyrox::scene::EnvironmentLightingSource;
use ringer_game::{Context, Result};

struct Override {
    /// The pass that the renderer does not have: ours, or else its own.
    spare: RenderPassContainer,
    is_in: bool,
}

impl Override {
    fn compile(renderer: &Renderer, shader: &str) -> Result<Self> {
        let spare = RenderPassContainer::from_str(&*renderer.server, shader);
        Ok(Self { spare: spare.context(|| "cannot compile a shader".to_owned())?, is_in: false })
    }

    fn set(&mut self, pass: &mut RenderPassContainer, is_in: bool) {
        if std::mem::replace(&mut self.is_in, is_in) != is_in {
            std::mem::swap(pass, &mut self.spare);
        }
    }
}

pub(super) struct ShaderOverrides {
    ambient: Override,
    sun: Override,
    sky: Override,
    edges: Override,
}

impl ShaderOverrides {
    pub fn new(renderer: &Renderer) -> Result<Self> {
        Ok(Self {
            ambient: Override::compile(renderer, include_str!("plain_ambient.shader"))?,
            sun: Override::compile(renderer, include_str!("hard_sun.shader"))?,
            sky: Override::compile(renderer, include_str!("open_sky.shader"))?,
            edges: Override::compile(renderer, include_str!("smooth_edges.shader"))?,
        })
    }

    /// Puts in each that serves the renderer's settings, for a scene that is lit by `lighting`.
    pub fn follow(&mut self, renderer: &mut Renderer, lighting: EnvironmentLightingSource) {
        let settings = renderer.get_quality_settings();
        let is_plain = lighting == EnvironmentLightingSource::AmbientColor && !settings.use_ssao;
        let passes = &mut renderer.renderer_resources.shaders;
        self.ambient.set(&mut passes.ambient_light, is_plain);
        self.sun.set(&mut passes.directional_light, !settings.csm_settings.pcf);
        self.sky.set(&mut passes.skybox, true);
        self.edges.set(&mut passes.fxaa, true);
    }
}
