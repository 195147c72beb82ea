//! The wire form of a hovercraft.

use super::{CRAFT_STEP, Craft, CraftLook};
use glam::{Vec2, Vec3};
use ringer_net::Blend;
use ringer_net::replication::{
    PartReader, Value, Wire, WordReader, describe_grid, next_part, restore_grid,
};

/// The grid of what is only drawn.
const LOOK_STEP: f32 = 1.0 / 128.0;
const LOOK_NAMES: [&str; 5] = ["roll", "water_height", "slope_left", "slope_ahead", "engine"];

fn put_all(numbers: &[f32], step: f32, words: &mut Vec<i32>) {
    words.extend(numbers.iter().map(|number| (number / step).round() as i32));
}

fn take_all<const N: usize>(step: f32, words: &mut WordReader) -> Option<[f32; N]> {
    let mut numbers = [0.0; N];
    for number in &mut numbers {
        *number = words.next()? as f32 * step;
    }
    Some(numbers)
}

impl Wire for Craft {
    fn put(&self, words: &mut Vec<i32>) {
        put_all(&self.feet.to_array(), CRAFT_STEP, words);
        put_all(&self.velocity.to_array(), CRAFT_STEP, words);
        put_all(&self.tilt.to_array(), CRAFT_STEP, words);
        put_all(&self.tilting.to_array(), CRAFT_STEP, words);
        put_all(&[self.yaw, self.turn, self.fan, self.engine], CRAFT_STEP, words);
        (self.boost_left, self.boost_wait, self.held, self.clock, self.life).put(words);
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        let feet = Vec3::from(take_all(CRAFT_STEP, words)?);
        let velocity = Vec3::from(take_all(CRAFT_STEP, words)?);
        let tilt = Vec2::from(take_all(CRAFT_STEP, words)?);
        let tilting = Vec2::from(take_all(CRAFT_STEP, words)?);
        let [yaw, turn, fan, engine] = take_all(CRAFT_STEP, words)?;
        let (boost_left, boost_wait, held, clock, life) = Wire::take(words)?;
        Some(Self {
            feet,
            velocity,
            yaw,
            turn,
            tilt,
            tilting,
            fan,
            engine,
            boost_left,
            boost_wait,
            held,
            clock,
            life,
        })
    }
}

impl Wire for CraftLook {
    fn put(&self, words: &mut Vec<i32>) {
        let Vec3 { x, y, z } = self.swell;
        put_all(&[self.roll, x, y, z, self.engine], LOOK_STEP, words);
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        let [roll, x, y, z, engine] = take_all(LOOK_STEP, words)?;
        Some(Self { roll, swell: Vec3::new(x, y, z), engine })
    }

    fn describe(&self, parts: &mut Vec<Value>) {
        let Vec3 { x, y, z } = self.swell;
        parts.push(describe_grid(LOOK_NAMES, [self.roll, x, y, z, self.engine], LOOK_STEP));
    }

    fn restore(parts: &mut PartReader) -> Option<Self> {
        let [roll, x, y, z, engine] = restore_grid(LOOK_NAMES, next_part(parts))?;
        Some(Self { roll, swell: Vec3::new(x, y, z), engine })
    }
}

impl Blend for CraftLook {
    fn blend(&self, next: &Self, share: f32) -> Self {
        CraftLook::blend(self, next, share)
    }
}
