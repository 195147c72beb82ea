//! Turns the upper body to the aim, and brings the hands to the weapon.

use super::anatomy::Anatomy;
use super::clips::Clip;
use super::skeleton::{Posture, Skeleton};
use crate::scene::figures::Gesture;
use crate::scene::figures::motion::Motion;
use glam::{Quat, Vec3};

/// The moments of a clip among which the best one for aiming is looked for.
const MOMENTS: u8 = 12;
/// Radians by which the chest turns to bring the left hand to the foregrip, where no clip turns it.
const SIDE_ON: f32 = 0.5;

/// The posture in which a character's clip holds a weapon up.
pub struct Stance(Posture);

impl Stance {
    /// Such a clip may raise the weapon and lower it again, so this is its moment with the right hand
    /// furthest ahead.
    pub fn of(clip: &Clip, skeleton: &Skeleton, anatomy: &Anatomy) -> Option<Self> {
        let hand = anatomy.arms[1].as_ref()?.tip;
        let ahead = |posture: &Posture| (hand.place(posture) - anatomy.waist.place(posture)).z;
        let shares = (0..=MOMENTS).map(|moment| f32::from(moment) / f32::from(MOMENTS));
        let postures = shares.map(|share| skeleton.posture(&clip.at(share)));
        postures.max_by(|a, b| ahead(a).total_cmp(&ahead(b))).map(Self)
    }
}

fn elbow(side: f32) -> Vec3 {
    Vec3::new(0.7 * side, -1.0, -0.3)
}

/// Returns the weapon's place and turn.
pub fn aim(
    posture: &mut Posture,
    anatomy: &Anatomy,
    stance: Option<&Stance>,
    motion: &Motion,
) -> (Vec3, Quat) {
    let Anatomy { arms: [left, right], upper, head, neck, .. } = anatomy;
    let waist = anatomy.waist.place(posture);
    let stance = stance.filter(|_| motion.is_armed && !motion.is_pair);
    let mut held = None;
    if let Some((Stance(stance), right)) = stance.zip(right.as_ref()) {
        // The hips may be below the waist's bone or be that bone, so the lowest one above them is the hinge.
        let hinge = upper.iter().copied().min_by(|&a, &b| {
            let gap = |bone| stance.place(bone).distance(anatomy.waist.place(stance));
            gap(a).total_cmp(&gap(b))
        });
        let shift = hinge.map_or(Vec3::ZERO, |bone| posture.place(bone) - stance.place(bone));
        upper.iter().for_each(|&bone| posture.0[bone] = stance.0[bone]);
        posture.shift(upper, shift);
        let reach = right.tip.place(posture) - neck.place(posture);
        held = Some(reach).filter(|reach| reach.z > 0.15 * right.length(posture));
    } else if motion.is_armed && !motion.is_pair {
        posture.turn(upper, waist, Quat::from_rotation_y(-SIDE_ON));
        posture.turn(head, neck.place(posture), Quat::from_rotation_y(SIDE_ON));
    }
    let lean = 0.008 * motion.travel.z + 0.5 * motion.crouch;
    posture.turn(upper, waist, Quat::from_rotation_x(lean - 0.4 * motion.pitch));
    posture.turn(head, neck.place(posture), Quat::from_rotation_x(-lean - 0.3 * motion.pitch));

    let turn = Quat::from_rotation_x(-motion.pitch - 0.07 * motion.recoil);
    let length = right.as_ref().map_or(anatomy.width, |arm| arm.length(posture));
    let usual = match motion.is_pair {
        true => Vec3::new(-motion.foregrip.x / 2.0, -0.25 * length, 0.75 * length),
        false => Vec3::new(
            -0.25 * anatomy.width,
            -0.3 * length,
            (0.45 * length).max(anatomy.front + 0.08),
        ),
    };
    let mut grip =
        neck.place(posture) + turn * (held.unwrap_or(usual) - Vec3::Z * 0.06 * motion.recoil);
    if let Some(arm) = right.as_ref().filter(|_| motion.is_armed) {
        arm.reach(posture, grip, turn * elbow(-1.0));
        grip = arm.tip.place(posture);
    }
    if let Some(arm) = left.as_ref().filter(|_| motion.is_armed) {
        let foregrip = grip + turn * motion.foregrip;
        let (shoulder, length) = (posture.place(arm.top.bone), arm.length(posture));
        // A short arm holds the weapon further back. One that would pass through the chest lets it be.
        let is_in_reach = |place: &Vec3| {
            let ahead = (turn.inverse() * (*place - neck.place(posture))).z;
            motion.is_pair || (place.distance(shoulder) <= length && ahead >= anatomy.front)
        };
        let mut places = (0..=8_u8).map(|step| foregrip.lerp(grip, f32::from(step) / 8.0));
        let free = shoulder + turn * Vec3::new(0.35, -0.45, 0.65) * length;
        let target = places.find(is_in_reach).unwrap_or(free);
        arm.reach(posture, target, turn * elbow(1.0));
    }
    (grip, turn)
}

/// Returns the weapon's place and turn.
pub fn brandish(posture: &mut Posture, anatomy: &Anatomy, gesture: Gesture) -> (Vec3, Quat) {
    let chest = Quat::from_rotation_x(gesture.lean) * Quat::from_rotation_y(gesture.twist);
    posture.turn(&anatomy.upper, anatomy.waist.place(posture), chest);
    posture.turn(&anatomy.head, anatomy.neck.place(posture), chest.inverse());
    let weapon = Quat::from_rotation_y(gesture.sweep) * Quat::from_rotation_x(-gesture.raise);
    let hang = 0.45 * (1.0 - gesture.off_hand.max(0.0));
    let shifts = [
        Vec3::new(0.1, -hang, 0.15 + 0.5 * gesture.off_hand),
        weapon * Vec3::new(0.0, -0.22, gesture.reach),
    ];
    for ((arm, shift), side) in anatomy.arms.iter().zip(shifts).zip([1.0, -1.0]) {
        if let Some(arm) = arm {
            arm.reach(posture, posture.place(arm.top.bone) + shift, chest * elbow(side));
        }
    }
    (anatomy.arms[1].as_ref().map_or(anatomy.chest, |arm| arm.tip).place(posture), weapon)
}
