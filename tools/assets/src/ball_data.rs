//! The data of the ball example: the ball, a goal and an arena.

use crate::palette::*;
use crate::shape::Shape;
use crate::stage::Stage;
use crate::{Output, arenas};
use ball::{Ball, Goal};
use ringer_game::Result;
use ringer_game::scripts::Decoration;
use std::f32::consts::PI;

/// A white ball with dark caps and a glowing belt.
fn ball_model(shape: &mut Shape) {
    let bands = [GRAPHITE, SHELL, SHELL, SHELL, YELLOW_GLOW, SHELL, SHELL, SHELL, GRAPHITE];
    let ring = |number: usize| {
        let (sine, cosine) = libm::sincosf(PI * number as f32 / bands.len() as f32);
        [Ball::RADIUS_M * sine.max(0.0), -Ball::RADIUS_M * cosine]
    };
    for (number, swatch) in bands.into_iter().enumerate() {
        shape.lathe(&[ring(number), ring(number + 1)], 16, swatch);
    }
}

/// A glowing ring on the floor. It has no team's colour, since the team is set on each instance.
fn goal_model(shape: &mut Shape) {
    let rim = Goal::RADIUS_M;
    shape.lathe(&[[rim + 0.1, -0.02], [rim, 0.05]], 24, GRAPHITE);
    shape.lathe(&[[rim, 0.05], [rim - 0.2, 0.05]], 24, WHITE_GLOW);
    shape.lathe(&[[rim - 0.2, 0.05], [rim - 0.3, 0.03], [0.0, 0.03]], 24, GRAPHITE);
}

pub fn write() -> Result<()> {
    let mut output = Output::for_example("ball", ball::registry)?;
    output.identify_handwritten_files()?;
    Stage::write(&mut output, "prefabs/ball.rgs", |stage| {
        let mut script = Ball::default();
        *script.bounce = 0.6;
        stage.add_script(stage.root, script);
        stage.add_script(stage.root, Decoration::default());
        stage.part("Model", stage.root, [0.0; 3], ball_model).map(drop)
    })?;
    Stage::write(&mut output, "prefabs/goal.rgs", |stage| {
        stage.add_script(stage.root, Goal::default());
        stage.add_script(stage.root, Decoration::default());
        stage.part("Model", stage.root, [0.0; 3], goal_model).map(drop)
    })?;
    arenas::write_one(&mut output, "arenas/pitch.rgs", "floor", arenas::pitch::build)
}
