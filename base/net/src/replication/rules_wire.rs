//! The wire form of the rules' types. The rules round their state to these same grids, so nothing
//! is lost on the way.

use super::{PartReader, Value, Wire, WordReader, next_part, part_named};
use crate::{describe_fields, wire_enum, wire_struct};
use glam::Vec3;
use ringer_rules::collision::{Leg, Schedule};
use ringer_rules::movement::{
    Body, Jetpack, POSE_AIM_SHIFT, POSE_STEP, POSITION_STEP, Pose, VELOCITY_STEP,
};
use ringer_rules::weapons::{Loadout, Magazine, WeaponId};
use ringer_rules::{Aim, Buttons, Command, Moment, NetId, PlayerName, Team, Tick};

wire_struct!(NetId { 0 });
wire_struct!(Tick { 0 });
wire_struct!(Aim { yaw, pitch });
wire_struct!(Buttons { 0 });
wire_struct!(Moment { tick, fraction });
wire_struct!(Command { forward, right, aim, buttons, slot, view });
wire_struct!(Jetpack { spent, pause });
wire_struct!(Leg { start, from, outward });
wire_struct!(Schedule { 0 });
wire_enum!(Team { Blue, Orange });
wire_struct!(WeaponId { 0 });
wire_struct!(Magazine { spent, pause, overheated });

/// Puts a vector as three whole numbers of `step`.
pub fn put_grid(vector: Vec3, step: f32, words: &mut Vec<i32>) {
    words.extend((vector / step).round().as_ivec3().to_array());
}

/// Reads what [`put_grid`] put with the same `step`.
pub fn take_grid(step: f32, words: &mut WordReader) -> Option<Vec3> {
    let (x, y, z): (i32, i32, i32) = Wire::take(words)?;
    Some(glam::ivec3(x, y, z).as_vec3() * step)
}

/// Describes named numbers for a replay, each rounded to `step` as it is on the wire.
pub fn describe_grid<const N: usize>(names: [&str; N], numbers: [f32; N], step: f32) -> Value {
    let rounded = numbers.map(|number| Value::from((number / step).round() as i32 as f32 * step));
    Value::Map(names.map(Value::from).into_iter().zip(rounded).collect())
}

/// Reads what [`describe_grid`] described. A missing number is zero, and one too large is refused.
pub fn restore_grid<const N: usize>(names: [&str; N], fields: &Value) -> Option<[f32; N]> {
    let numbers = names.map(|name| part_named(fields, name).as_float().unwrap_or(0.0) as f32);
    // The wire cannot carry a larger number, so the code that draws is not prepared for one.
    numbers.iter().all(|number| number.abs() <= i32::MAX as f32 * POSE_STEP).then_some(numbers)
}

/// The names under which a replay keeps the parts of a vector.
pub const AXES: [&str; 3] = ["x", "y", "z"];

/// A vector travels as a position, rounded to the grid of [`POSE_STEP`].
impl Wire for Vec3 {
    fn put(&self, words: &mut Vec<i32>) {
        put_grid(*self, POSE_STEP, words);
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        take_grid(POSE_STEP, words)
    }

    fn describe(&self, parts: &mut Vec<Value>) {
        parts.push(describe_grid(AXES, self.to_array(), POSE_STEP));
    }

    fn restore(parts: &mut PartReader) -> Option<Self> {
        restore_grid(AXES, next_part(parts)).map(Self::from)
    }
}

impl Wire for Body {
    fn put(&self, words: &mut Vec<i32>) {
        put_grid(self.feet, POSITION_STEP, words);
        put_grid(self.velocity, VELOCITY_STEP, words);
        // What teleporters change shares words with the rest, so that it costs other arenas nothing.
        let flags = u8::from(self.jump_spent) | u8::from(self.arriving) << 1;
        let [low, high] = self.exit_yaw.to_le_bytes();
        let counts = u32::from_le_bytes([self.life, self.teleports, low, high]);
        (self.grounded, self.crouched, flags, counts, self.jetting, self.jetpack).put(words);
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        let (feet, velocity) = (take_grid(POSITION_STEP, words)?, take_grid(VELOCITY_STEP, words)?);
        let (grounded, crouched, flags, counts, jetting, jetpack): (_, _, u8, u32, _, _) =
            Wire::take(words)?;
        let [jump_spent, arriving] = [1, 2].map(|bit| flags & bit != 0);
        let [life, teleports, low, high] = counts.to_le_bytes();
        let exit_yaw = i16::from_le_bytes([low, high]);
        Some(Self {
            feet,
            velocity,
            grounded,
            crouched,
            jump_spent,
            jetpack,
            jetting,
            life,
            teleports,
            exit_yaw,
            arriving,
        })
    }
}

impl Wire for Pose {
    fn put(&self, words: &mut Vec<i32>) {
        let (yaw, pitch) = (self.aim.yaw >> POSE_AIM_SHIFT, self.aim.pitch >> POSE_AIM_SHIFT);
        // What seldom changes shares one word, since each word costs a bit in every snapshot.
        let flags = [self.crouched, self.has_jetpack, self.jetting].map(u8::from);
        let rest =
            [flags[0] | flags[1] << 1 | flags[2] << 2, self.life, self.girth_cm, self.teleports];
        (self.feet, yaw, pitch, self.grounded, u32::from_le_bytes(rest)).put(words);
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        let (feet, yaw, pitch, grounded, rest): (_, i16, i16, _, u32) = Wire::take(words)?;
        let [flags, life, girth_cm, teleports] = rest.to_le_bytes();
        let [crouched, has_jetpack, jetting] = [1, 2, 4].map(|bit| flags & bit != 0);
        let aim = Aim { yaw: yaw << POSE_AIM_SHIFT, pitch: pitch << POSE_AIM_SHIFT };
        Some(Self {
            feet,
            aim,
            crouched,
            grounded,
            has_jetpack,
            jetting,
            girth_cm,
            life,
            teleports,
        })
    }

    describe_fields!(
        feet,
        aim,
        crouched,
        grounded,
        has_jetpack,
        jetting,
        girth_cm,
        life,
        teleports
    );
}

impl Wire for Loadout {
    fn put(&self, words: &mut Vec<i32>) {
        (self.owned, self.current, self.cooldown, self.charge, self.trigger_spent, self.shots)
            .put(words);
        (self.left_cooldown, self.burst_left, self.recoil).put(words);
        // Full magazines at the end are left out, and most are full.
        let used = self.magazines.iter().rposition(|magazine| *magazine != Magazine::default());
        self.magazines[..used.map_or(0, |last| last + 1)].to_vec().put(words);
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        let (owned, current, cooldown, charge, trigger_spent, shots) = Wire::take(words)?;
        let (left_cooldown, burst_left, recoil) = Wire::take(words)?;
        let used = Vec::<Magazine>::take(words)?;
        let magazines = std::array::from_fn(|index| used.get(index).copied().unwrap_or_default());
        Some(Self {
            owned,
            current,
            cooldown,
            left_cooldown,
            burst_left,
            recoil,
            charge,
            trigger_spent,
            shots,
            magazines,
        })
    }
}

impl Wire for PlayerName {
    fn put(&self, words: &mut Vec<i32>) {
        self.to_string().put(words);
    }

    fn take(words: &mut WordReader) -> Option<Self> {
        Self::new(&String::take(words)?).ok()
    }

    fn describe(&self, parts: &mut Vec<Value>) {
        self.to_string().describe(parts);
    }

    /// A recorded name may break rules that were added since, so the nearest valid name is taken.
    fn restore(parts: &mut PartReader) -> Option<Self> {
        Some(Self::nearest(&String::restore(parts)?))
    }
}
