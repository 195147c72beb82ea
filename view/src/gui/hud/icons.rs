//! The weapons' pictures, as textures.

use crate::scene::{Icon, MatchAssets};
use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2};
use ringer_rules::weapons::WeaponId;

#[derive(Default)]
pub(super) struct Icons {
    /// The images wait here until there is an interface to upload them to.
    waiting: Vec<Option<ColorImage>>,
    textures: Vec<Option<TextureHandle>>,
}

impl Icons {
    pub fn of(assets: &MatchAssets) -> Self {
        let colour = |&[light, opacity]: &[u8; 2]| {
            Color32::from_rgba_unmultiplied(light, light, light, opacity)
        };
        let image =
            |icon: &Icon| ColorImage::new(Icon::SIZE, icon.pixels.iter().map(colour).collect());
        Self { waiting: assets.icons().map(|icon| icon.map(image)).collect(), textures: Vec::new() }
    }

    pub fn upload(&mut self, context: &egui::Context) {
        let upload = |image| context.load_texture("weapon", image, TextureOptions::LINEAR);
        self.textures.extend(self.waiting.drain(..).map(|image| image.map(upload)));
    }

    /// The size of one that is `width` wide.
    pub fn size(width: f32) -> Vec2 {
        vec2(width, width * Icon::SIZE[1] as f32 / Icon::SIZE[0] as f32)
    }

    pub fn has(&self, weapon: WeaponId) -> bool {
        matches!(self.textures.get(usize::from(weapon.0)), Some(Some(_)))
    }

    pub fn draw(&self, painter: &Painter, weapon: WeaponId, rect: Rect, tint: Color32) {
        if let Some(Some(texture)) = self.textures.get(usize::from(weapon.0)) {
            painter.image(
                texture.id(),
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                tint,
            );
        }
    }
}
