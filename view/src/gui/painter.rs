//! Draws egui's meshes through one of the engine's own user interfaces.

use egui::epaint::{ImageData, Primitive};
use egui::{ClippedPrimitive, Color32, TextureId, TexturesDelta};
use fyrox::core::algebra::Vector2;
use fyrox::core::color::Color;
use fyrox::core::math::Rect;
use fyrox::core::pool::Handle;
use fyrox::engine::Engine;
use fyrox::gui::UserInterface;
use fyrox::gui::brush::Brush;
use fyrox::gui::draw::{CommandTexture, Draw, Vertex};
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::texture::{
    Texture, TextureKind, TextureMinificationFilter, TexturePixelKind, TextureResource,
    TextureWrapMode,
};
use std::collections::HashMap;

pub(super) struct Painter {
    interface: Handle<UserInterface>,
    material: MaterialResource,
    textures: HashMap<TextureId, TextureResource>,
}

/// The engine blends straight alpha, and egui's colours are premultiplied.
fn straight(colour: Color32) -> [u8; 4] {
    colour.to_srgba_unmultiplied()
}

fn blank_texture([width, height]: [usize; 2]) -> Option<TextureResource> {
    let kind = TextureKind::Rectangle { width: width as u32, height: height as u32 };
    let mut texture =
        Texture::from_bytes(kind, TexturePixelKind::RGBA8, vec![0; width * height * 4])?;
    // Fills sample the corner pixel, which a repeating texture would mix with the far edge.
    texture.set_s_wrap_mode(TextureWrapMode::ClampToEdge);
    texture.set_t_wrap_mode(TextureWrapMode::ClampToEdge);
    texture.set_minification_filter(TextureMinificationFilter::Linear);
    texture.set_anisotropy_level(1.0);
    Some(TextureResource::new_embedded(texture))
}

impl Painter {
    pub fn new(engine: &mut Engine) -> Self {
        let interface = engine.user_interfaces.add(UserInterface::new(Vector2::new(1.0, 1.0)));
        Self {
            interface,
            material: MaterialResource::new_embedded(Material::standard_widget()),
            textures: HashMap::new(),
        }
    }

    pub fn update_textures(&mut self, mut changes: TexturesDelta) {
        for (id, patches) in changes.set.drain() {
            for patch in patches {
                let ImageData::Color(image) = &patch.image;
                if patch.pos.is_none() {
                    self.textures
                        .extend(blank_texture(image.resolution()).map(|texture| (id, texture)));
                }
                let Some(mut texture) = self.textures.get(&id).map(TextureResource::data_ref)
                else {
                    continue;
                };
                let TextureKind::Rectangle { width, .. } = texture.kind() else { continue };
                let ([left, top], mut texture) = (patch.pos.unwrap_or_default(), texture.modify());
                let rows =
                    texture.data_mut().as_chunks_mut::<4>().0.chunks_mut(width as usize).skip(top);
                for (row, pixels) in rows.zip(image.pixels().chunks(image.width().max(1))) {
                    // An empty pixel stays white, or filtering would darken the edges of letters.
                    let colours = pixels.iter().map(|&pixel| {
                        if pixel.a() == 0 { [255, 255, 255, 0] } else { straight(pixel) }
                    });
                    row.iter_mut()
                        .skip(left)
                        .zip(colours)
                        .for_each(|(target, colour)| *target = colour);
                }
            }
        }
        changes.free.drain().for_each(|id| drop(self.textures.remove(&id)));
    }

    pub fn paint(
        &self,
        engine: &mut Engine,
        scene: Option<TextureResource>,
        primitives: &[ClippedPrimitive],
        scale: f32,
    ) {
        let size = engine.graphics_context.as_initialized_ref().renderer.get_frame_bounds();
        let drawing = &mut engine.user_interfaces[self.interface].drawing_context;
        drawing.clear();
        if let Some(scene) = scene {
            let screen = Rect::new(0.0, 0.0, size.x, size.y);
            let upright = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]].map(Vector2::from);
            drawing.push_rect_filled(&screen, Some(&upright));
            drawing.commit(
                screen,
                Brush::Solid(Color::WHITE),
                CommandTexture::Texture(scene),
                &self.material,
                None,
            );
        }
        for ClippedPrimitive { clip_rect, primitive } in primitives {
            let Primitive::Mesh(mesh) = primitive else { continue };
            let first = drawing.last_vertex_index();
            for vertex in &mesh.vertices {
                let [red, green, blue, alpha] = straight(vertex.color);
                drawing.push_vertex_raw(Vertex {
                    pos: Vector2::new(vertex.pos.x, vertex.pos.y) * scale,
                    tex_coord: Vector2::new(vertex.uv.x, vertex.uv.y),
                    color: Color::from_rgba(red, green, blue, alpha),
                });
            }
            for [a, b, c] in mesh.indices.as_chunks().0 {
                drawing.push_triangle(first + a, first + b, first + c);
            }
            let clip = *clip_rect * scale;
            let texture = self
                .textures
                .get(&mesh.texture_id)
                .cloned()
                .map_or(CommandTexture::None, CommandTexture::Texture);
            drawing.commit(
                Rect::new(clip.left(), clip.top(), clip.width(), clip.height()),
                Brush::Solid(Color::WHITE),
                texture,
                &self.material,
                None,
            );
        }
    }
}
