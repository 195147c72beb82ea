//! The passes that stand in for the renderer's own lighting, and the textures that they read.

use fyrox::core::log::Log;
use fyrox::graphics::error::FrameworkError;
use fyrox::graphics::gpu_texture::{GpuTexture, GpuTextureDescriptor, GpuTextureKind, PixelKind};
use fyrox::graphics_gl::server::GlGraphicsServer;
use fyrox::graphics_gl::texture::GlTexture;
use fyrox::renderer::Renderer;
use fyrox::renderer::cache::shader::RenderPassContainer;
use fyrox::renderer::resources::ShadersContainer;
use glam::{IVec3, Vec3};
use glow::HasContext;
use ringer_light::{BRIGHTEST, Volume};
use std::sync::Arc;

/// The texture units of a volume's index and atlas, as the shaders name them. The renderer binds
/// only its own textures for its passes, so these stay bound where no material reaches.
const UNITS: [u32; 2] = [30, 31];

/// How a scene is lit.
#[derive(Clone, Default)]
pub enum Light {
    /// By the engine, from the lights in the scene.
    #[default]
    Live,
    /// Evenly and without shadows, for editing.
    Bright,
    /// By a volume.
    Baked(Arc<Volume>),
}

impl PartialEq for Light {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Baked(one), Self::Baked(other)) => Arc::ptr_eq(one, other),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

/// One of the renderer's passes.
type Slot = fn(&mut ShadersContainer) -> &mut RenderPassContainer;

/// What the passes were compiled for.
#[derive(Clone, Default, PartialEq)]
struct Variant {
    light: Light,
    has_live_sun: bool,
    has_soft_sun: bool,
    has_occlusion: bool,
}

/// Lights what a renderer draws in the way that a [`Light`] says.
#[derive(Default)]
pub struct LightPasses {
    /// The scene still has the lamps that are in the volume, so the engine must not draw any.
    mutes_lamps: bool,
    variant: Variant,
    /// The passes that the renderer does not have: ours, or its own while ours are in.
    spares: Vec<(Slot, RenderPassContainer)>,
    are_in: bool,
    textures: Vec<GpuTexture>,
}

fn upload(
    renderer: &Renderer,
    unit: u32,
    pixel_kind: PixelKind,
    size: IVec3,
    data: &[u8],
) -> Result<GpuTexture, FrameworkError> {
    let [width, height, depth] = size.as_usizevec3().to_array();
    let texture = renderer.server.create_texture(GpuTextureDescriptor {
        name: "BakedLight",
        kind: GpuTextureKind::Volume { width, height, depth },
        pixel_kind,
        data: Some(data),
        ..Default::default()
    })?;
    let server = (*renderer.server).as_any().downcast_ref::<GlGraphicsServer>();
    let both = server.zip((*texture.0).as_any().downcast_ref::<GlTexture>());
    let (server, named) = both.ok_or_else(|| FrameworkError::Custom("it needs OpenGL".into()))?;
    named.bind(server, unit);
    // SAFETY: the context is current on this thread, and the call sets a valid filter on the texture
    // that was just bound. The engine sets filters only through samplers, which it does not lend.
    #[allow(unsafe_code)]
    unsafe {
        let filter = glow::LINEAR as i32;
        server.gl.tex_parameter_i32(glow::TEXTURE_3D, glow::TEXTURE_MIN_FILTER, filter);
    }
    Ok(texture)
}

impl Variant {
    /// What the shaders share, with this variant's numbers before it. They are constants, since the
    /// renderer gives its passes only its own properties.
    fn preamble(&self) -> String {
        let vector = |it: Vec3| format!("vec3({:?}, {:?}, {:?})", it.x, it.y, it.z);
        let mut defines = vec![
            ("LIVE_SUN", u8::from(self.has_live_sun).to_string()),
            ("SOFT_SUN", u8::from(self.has_soft_sun).to_string()),
            ("OCCLUSION", u8::from(self.has_occlusion).to_string()),
        ];
        if let Light::Baked(volume) = &self.light {
            defines.extend([
                ("ORIGIN", vector(volume.origin)),
                ("BRICK_M", format!("{:?}", volume.brick_m)),
                ("BRICKS", vector(volume.bricks.as_vec3())),
                ("ATLAS", vector(volume.atlas_size.as_vec3())),
                ("BRIGHTEST", format!("{BRIGHTEST:?}")),
                ("SUN_WAY", vector(volume.sun.towards)),
                ("SUN", vector(volume.sun.colour)),
                ("SKY", vector(volume.sky)),
                ("GAIN", format!("{:?}", volume.gain)),
            ]);
        }
        let defines = defines.iter().map(|(name, value)| format!("\n#define {name} {value}\n"));
        defines.collect::<String>() + include_str!("volume.glsl")
    }
}

impl LightPasses {
    /// For a scene that keeps its lamps while their light is baked, as the editor's does.
    pub fn muting_lamps() -> Self {
        Self { mutes_lamps: true, ..Self::default() }
    }

    /// Gives the renderer back the passes that it had.
    pub(crate) fn withdraw(&mut self, renderer: &mut Renderer) {
        self.put_in(renderer, false);
    }

    /// Lights the frames from now on with `light`. The sun's shadows are the renderer's if its
    /// settings have them on, and else the volume's.
    pub fn apply(&mut self, renderer: &mut Renderer, light: &Light) {
        let settings = renderer.get_quality_settings();
        let variant = Variant {
            light: light.clone(),
            has_live_sun: settings.csm_settings.enabled,
            has_soft_sun: settings.csm_settings.pcf,
            has_occlusion: settings.use_ssao,
        };
        if variant != self.variant {
            self.withdraw(renderer);
            self.spares.clear();
            if let Err(error) = self.prepare(renderer, &variant) {
                Log::warn(format!("cannot show the baked light: {error}"));
                // Even light leaves the arena playable.
                let _ = self.prepare(renderer, &Variant { light: Light::Bright, ..variant });
            }
            self.variant = variant;
        }
        self.put_in(renderer, true);
    }

    fn put_in(&mut self, renderer: &mut Renderer, are_in: bool) {
        if std::mem::replace(&mut self.are_in, are_in) != are_in {
            for (slot, spare) in &mut self.spares {
                std::mem::swap(slot(&mut renderer.renderer_resources.shaders), spare);
            }
        }
    }

    fn prepare(&mut self, renderer: &Renderer, variant: &Variant) -> Result<(), FrameworkError> {
        if variant.light != self.variant.light {
            self.textures.clear();
        }
        let none = include_str!("no_light.shader");
        let sun = match &variant.light {
            Light::Live => return Ok(()),
            Light::Bright => none,
            Light::Baked(volume) => {
                if self.textures.is_empty() {
                    self.textures = vec![
                        upload(
                            renderer,
                            UNITS[0],
                            PixelKind::RGBA16,
                            volume.bricks,
                            &volume.index,
                        )?,
                        upload(
                            renderer,
                            UNITS[1],
                            PixelKind::RGBA8,
                            volume.atlas_size,
                            &volume.atlas,
                        )?,
                    ];
                }
                if variant.has_live_sun { include_str!("masked_sun.shader") } else { none }
            }
        };
        let mut shaders: Vec<(Slot, _)> = vec![
            (|passes| &mut passes.ambient_light, include_str!("baked_ambient.shader")),
            (|passes| &mut passes.directional_light, sun),
        ];
        if self.mutes_lamps {
            shaders.push((|passes| &mut passes.point_light, none));
            shaders.push((|passes| &mut passes.spot_light, none));
            shaders.push((|passes| &mut passes.volume_marker_lit, none));
        }
        let preamble = variant.preamble();
        let compile = |(slot, shader): (Slot, &str)| {
            let shader = shader.replace("#include \"volume.glsl\"", &preamble);
            let mut pass = RenderPassContainer::from_str(&*renderer.server, &shader)?;
            // The program now knows the two units, and the renderer must not look for their textures.
            pass.resources.retain(|resource| !UNITS.contains(&(resource.binding as u32)));
            Ok((slot, pass))
        };
        self.spares = shaders.into_iter().map(compile).collect::<Result<_, FrameworkError>>()?;
        Ok(())
    }
}
