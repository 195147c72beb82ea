//! The shipped typeface, and the system's for scripts that it lacks.

use egui::epaint::{ClippedShape, Shape};
use egui::{FontData, FontDefinitions, FontFamily};
use ringer_game::content::Content;
use ringer_game::{Context, Result};
use std::sync::Arc;

const PLAIN: &str = "data/fonts/Inter-Medium.otf";
const HEAVY: &str = "data/fonts/Inter-ExtraBold.otf";

/// Families that between them cover most scripts on Linux, Windows and macOS.
const FALLBACKS: [&str; 19] = [
    "Noto Sans CJK SC",
    "Noto Sans Arabic",
    "Noto Sans Hebrew",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
    "DejaVu Sans",
    "Droid Sans Fallback",
    "WenQuanYi Micro Hei",
    "Segoe UI",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Nirmala UI",
    "Leelawadee UI",
    "Segoe UI Symbol",
    "PingFang SC",
    "Hiragino Sans",
    "Apple SD Gothic Neo",
    "Geeza Pro",
    "Arial Unicode MS",
];

pub(super) fn heavy() -> FontFamily {
    FontFamily::Name("heavy".into())
}

pub(super) struct Fonts {
    /// The shipped fonts are kept here until the system's fonts have been added to them.
    shipped: Option<FontDefinitions>,
}

impl Fonts {
    pub fn install(context: &egui::Context, content: &Content) -> Result<Self> {
        let mut fonts = FontDefinitions::empty();
        for (path, families) in
            [(PLAIN, vec![FontFamily::Proportional, FontFamily::Monospace]), (HEAVY, vec![heavy()])]
        {
            let failure = || format!("cannot load the font {}", content.describe(path));
            let bytes = std::fs::read(content.file(path).unwrap_or_default()).context(failure)?;
            // egui panics on a damaged font.
            let mut trial = fontdb::Database::new();
            trial.load_font_data(bytes.clone());
            trial.faces().next().ok_or("it is damaged").context(failure)?;
            fonts.font_data.insert(path.to_owned(), Arc::new(FontData::from_owned(bytes)));
            fonts
                .families
                .extend(families.into_iter().map(|family| (family, vec![path.to_owned()])));
        }
        context.set_fonts(fonts.clone());
        Ok(Self { shipped: Some(fonts) })
    }

    /// Adds the system's fonts the first time that any text needs more than Latin, Greek and
    /// Cyrillic. They are large, and finding them takes a moment.
    pub fn cover(&mut self, context: &egui::Context, shapes: &[ClippedShape]) {
        let is_foreign = |c: char| c > '\u{52f}' && !matches!(c, '\u{1e00}'..='\u{21ff}');
        let needs_more = |shape: &ClippedShape| matches!(&shape.shape, Shape::Text(text) if text.galley.text().contains(is_foreign));
        let Some(mut fonts) = self.shipped.take_if(|_| shapes.iter().any(needs_more)) else {
            return;
        };
        let mut system = fontdb::Database::new();
        system.load_system_fonts();
        for name in FALLBACKS {
            let face = system.query(&fontdb::Query {
                families: &[fontdb::Family::Name(name)],
                ..Default::default()
            });
            let load =
                |bytes: &[u8], index| FontData { index, ..FontData::from_owned(bytes.to_vec()) };
            if let Some(data) = face.and_then(|face| system.with_face_data(face, load)) {
                fonts.font_data.insert(name.to_owned(), Arc::new(data));
                fonts.families.values_mut().for_each(|family| family.push(name.to_owned()));
            }
        }
        context.set_fonts(fonts);
    }
}
