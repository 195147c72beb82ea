//! The numbers of each kind of thing that a bot senses, beside their names.

use super::viewpoint::{Viewpoint, recency, squash};
use crate::percept::{Enemy, Goal, Message, Own, Pain, Pickup, Score, Shot, Sound, Teammate};
use glam::Vec3;
use ringer_rules::{Aim, Team, flat};

/// Metres above the feet at which a standing body is best aimed at.
const CHEST_M: f32 = 1.0;

/// Something that is observed as a fixed run of numbers.
pub(super) trait Features {
    const NAMES: &[&str];

    /// Where it is, if its numbers are to follow those of [`Viewpoint::place`].
    fn place(&self) -> Option<Vec3>;

    /// Adds one number for each of [`Self::NAMES`].
    fn write(&self, view: &Viewpoint, row: &mut Vec<f32>);
}

/// Keeps each name beside its number, so that the two lists cannot drift apart.
macro_rules! features {
    ($kind:ty, |$it:ident, $view:pat_param| $place:expr;
        $(let $local:pat = $value:expr;)* [$($name:literal => $number:expr,)*]) => {
        impl Features for $kind {
            const NAMES: &[&str] = &[$($name),*];

            fn place(&self) -> Option<Vec3> {
                let place: fn(&Self) -> Option<Vec3> = $place;
                place(self)
            }

            fn write(&self, $view: &Viewpoint, row: &mut Vec<f32>) {
                let $it = self;
                $(let $local = $value;)*
                row.extend_from_slice(&[$(f32::from($number)),*]);
            }
        }
    };
}

features! { Score, |score, _| |_| None;
    let standing = score.standing;
    [
        "lead" => squash(standing.side.saturating_sub(standing.rival) as f32, 5.0),
        "time_left" => standing.left_s.map_or(1.0, |seconds| squash(seconds, 60.0)),
    ]
}

features! { Own, |me, view| |_| None;
    let [ahead, left, up] = view.motion(me.velocity);
    let held = me.weapons.iter().find(|weapon| weapon.name == me.weapon);
    [
        "alive" => me.health > 0.0,
        "health" => me.health,
        "armour" => me.armour,
        "power" => squash(me.power_s, 5.0),
        "team" => me.team.map_or(0.0_f32, |team| if team == Team::Blue { 1.0 } else { -1.0 }),
        "x" => squash(me.position.x, 30.0),
        "y" => squash(me.position.y, 10.0),
        "z" => squash(me.position.z, 30.0),
        "facing_x" => view.ahead.x,
        "facing_z" => view.ahead.z,
        "pitch" => squash(me.pitch_deg, 15.0),
        "speed_ahead" => ahead,
        "speed_left" => left,
        "speed_up" => up,
        "grounded" => me.grounded,
        "crouched" => me.crouched,
        "has_jetpack" => me.fuel.is_some(),
        "fuel" => me.fuel.unwrap_or(0.0),
        "cooldown" => squash(me.cooldown_s, 0.5),
        "charge" => me.charge,
        "ammo" => held.map_or(0.0, |weapon| weapon.ammo),
        "overheated" => held.is_some_and(|weapon| weapon.overheated),
    ]
}

features! { Pain, |pain, view| |_| None;
    let fresh = recency(Some(pain.ago_s));
    [
        "recency" => fresh,
        "ahead" => pain.direction.dot(view.ahead) * fresh,
        "left" => pain.direction.dot(view.left) * fresh,
    ]
}

features! { Enemy, |enemy, view| |it| Some(it.position);
    let chest = enemy.position + Vec3::Y * CHEST_M * if enemy.crouched { 0.5 } else { 1.0 };
    let [turn_left, turn_up] = view.turn_to(chest);
    let [ahead, left, up] = view.motion(enemy.velocity);
    let facing = Aim::from_radians(enemy.yaw_deg.to_radians(), 0.0).forward();
    let to_me = flat(view.feet - enemy.position).normalize_or_zero();
    [
        "visible" => enemy.visible,
        "aim_left" => squash(turn_left, 10.0),
        "aim_up" => squash(turn_up, 10.0),
        "speed_ahead" => ahead,
        "speed_left" => left,
        "speed_up" => up,
        "faces_me" => enemy.seen_ago_s.map_or(0.0, |_| facing.dot(to_me)),
        "crouched" => enemy.crouched,
        "is_guard" => enemy.is_guard,
        "has_armour" => enemy.has_armour,
        "has_power" => enemy.has_power,
        "wounds" => enemy.wounds,
        "preferred_range" => squash(enemy.preferred_range_m, 15.0),
        "sensed" => recency(Some(enemy.sensed_ago_s)),
        "seen" => recency(enemy.seen_ago_s),
        "fired" => recency(enemy.fired_ago_s),
    ]
}

features! { Teammate, |teammate, view| |it| Some(it.position);
    let [ahead, left, up] = view.motion(teammate.velocity);
    [
        "visible" => teammate.visible,
        "health" => teammate.health,
        "speed_ahead" => ahead,
        "speed_left" => left,
        "speed_up" => up,
    ]
}

features! { Message, |message, _| |it| it.position;
    [
        "recency" => recency(Some(message.ago_s)),
    ]
}

features! { Pickup, |pickup, _| |it| Some(it.position);
    [
        "stocked" => pickup.stocked,
        "wanted" => pickup.wanted,
        "due" => squash(pickup.due_s, 10.0),
        "timed" => pickup.timed,
        "seen" => recency(Some(pickup.seen_ago_s)),
    ]
}

features! { Shot, |shot, view| |it| Some(it.position);
    let [ahead, left, up] = view.motion(shot.velocity);
    [
        "speed_ahead" => ahead,
        "speed_left" => left,
        "speed_up" => up,
    ]
}

features! { Sound, |sound, _| |it| Some(it.position);
    [
        "is_shot" => sound.kind == "shot",
        "is_pickup" => sound.kind == "pickup",
        "recency" => recency(Some(sound.ago_s)),
    ]
}

features! { Goal, |_goal, _| |it| Some(it.position);
    []
}
