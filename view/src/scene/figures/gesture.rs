//! How someone with a melee weapon holds their upper body.

/// How someone with a melee weapon holds their upper body.
///
/// Angles are radians, to the left and upwards.
#[derive(Clone, Copy, Debug)]
pub struct Gesture {
    /// How far the chest is turned.
    pub twist: f32,
    /// How far the chest leans forward.
    pub lean: f32,
    /// How far the weapon points to the side.
    pub sweep: f32,
    /// How far the weapon points up.
    pub raise: f32,
    /// Metres from the shoulder to the hand, along the weapon.
    pub reach: f32,
    /// Where the free hand is, from -1 for behind the back to 1 for straight ahead.
    pub off_hand: f32,
}

impl Gesture {
    /// Blends this gesture with `other`, which counts for `share` of the result.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let mix = |part: fn(&Self) -> f32| part(&self) + (part(&other) - part(&self)) * share;
        Self {
            twist: mix(|it| it.twist),
            lean: mix(|it| it.lean),
            sweep: mix(|it| it.sweep),
            raise: mix(|it| it.raise),
            reach: mix(|it| it.reach),
            off_hand: mix(|it| it.off_hand),
        }
    }
}
