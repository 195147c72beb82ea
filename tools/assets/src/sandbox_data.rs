//! The data of the sandbox example: two crates and an arena.

use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use crate::{Output, arenas};
use ringer_game::Result;
use ringer_game::scripts::Decoration;
use sandbox::Crate;

/// A coloured box in a graphite frame, with a white label on each side.
fn model(shape: &mut Shape, colour: Swatch) {
    const BAR: f32 = 0.09;
    let (size, inset) = (Crate::SIZE_M, (Crate::SIZE_M - BAR) / 2.0);
    shape.block([0.0; 3], [size - 0.05; 3], colour);
    shape.around(4, |side| {
        side.block([inset, 0.0, inset], [BAR, size, BAR], GRAPHITE);
        for y in [-inset, inset] {
            side.block([0.0, y, inset], [size - 2.0 * BAR, BAR, BAR], GRAPHITE);
        }
        side.plate([0.0, 0.1, inset], [0.3, 0.12, 0.06], SHELL);
    });
}

pub fn write() -> Result<()> {
    let mut output = Output::for_example("sandbox", sandbox::registry)?;
    for (name, colour, is_guarded) in [("crate", AMBER, false), ("guarded_crate", PLUM, true)] {
        Stage::write(&mut output, &format!("prefabs/{name}.rgs"), |stage| {
            let mut script = Crate::default();
            *script.is_guarded = is_guarded;
            stage.add_script(stage.root, script);
            stage.add_script(stage.root, Decoration::default());
            stage.part("Model", stage.root, [0.0; 3], |shape| model(shape, colour)).map(drop)
        })?;
    }
    arenas::write_one(&mut output, "arenas/depot.rgs", "floor", arenas::depot::build)
}
