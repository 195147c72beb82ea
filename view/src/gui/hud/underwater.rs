//! The colour of the water over the picture, while the camera is in it.

use super::Canvas;
use super::strokes::band;
use egui::Color32;

pub(super) fn show(&Canvas { painter, screen, view, camera, .. }: &Canvas) {
    let Some(liquid) = view.world().liquid_at(camera.eye()) else { return };
    let [red, green, blue] = liquid.tint;
    painter.rect_filled(screen, 0.0, Color32::from_rgba_unmultiplied(red, green, blue, 135));
    // The inner edge is not quite clear, or it would lose its colour and fade through black.
    let [clear, murk] = [2, 190]
        .map(|opacity| Color32::from_rgba_unmultiplied(red / 2, green / 2, blue / 2, opacity));
    band(painter, screen.center(), (screen.size() * 0.25, clear), (screen.size() * 0.715, murk));
}
