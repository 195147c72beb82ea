//! The values that each measure can have, for the checker.

use super::mode_words::{ANY_VALUE, QueryCode};
use crate::language::Measure;
use std::ops::RangeInclusive;

impl Measure {
    /// The least and the greatest value that the measure can have.
    pub fn range(&self) -> RangeInclusive<f32> {
        match self {
            Self::Health
            | Self::Armour
            | Self::TeammateHealth { .. }
            | Self::Ammo
            | Self::EnemyHealth
            | Self::Success
            | Self::Exposure
            | Self::Fuel
            | Self::Position
            | Self::Luck => 0.0..=1.0,
            Self::Advantage => -1.0..=1.0,
            Self::Weapons
            | Self::WeaponRange
            | Self::EnemiesVisible
            | Self::EnemyDistance
            | Self::EnemyUnseen
            | Self::EnemyWeaponRange
            | Self::EnemyPreferredRange
            | Self::Danger
            | Self::Travel
            | Self::PickupDistance
            | Self::GoalDistance { .. }
            | Self::Power
            | Self::ItemDue { .. }
            | Self::ItemDistance { .. }
            | Self::SecondsLeft
            | Self::Teammates { .. }
            | Self::Speed => 0.0..=f32::INFINITY,
            Self::Registered(word) => QueryCode::<f32>::range(word),
            Self::Number { value } => *value..=*value,
            Self::Sum { of } => combined(of, |[a, b], [c, d]| [a + c, b + d]),
            Self::Difference { of } => combined(of, |[a, b], [c, d]| [a - d, b - c]),
            Self::Min { of } => combined(of, |[a, b], [c, d]| [a.min(c), b.min(d)]),
            Self::Max { of } => combined(of, |[a, b], [c, d]| [a.max(c), b.max(d)]),
            Self::Product { of } => combined(of, |[a, b], [c, d]| {
                let is_simple = a >= 0.0 && c >= 0.0 && (b * d).is_finite();
                if is_simple { [a * c, b * d] } else { [f32::NEG_INFINITY, f32::INFINITY] }
            }),
            Self::Abs { of } => {
                let (least, most) = combined(of, |first, _| first).into_inner();
                0.0..=least.abs().max(most.abs())
            }
            Self::Lead
            | Self::Height
            | Self::TeamScore
            | Self::TeamLead
            | Self::Shared { .. }
            | Self::Variable { .. }
            | Self::Ratio { .. }
            | Self::Program { .. } => ANY_VALUE,
        }
    }
}

/// The range of `measures` taken together. `combine` is given the ends of two ranges.
fn combined(
    measures: &[Measure],
    combine: fn([f32; 2], [f32; 2]) -> [f32; 2],
) -> RangeInclusive<f32> {
    let ends = measures.iter().map(|measure| measure.range().into_inner().into());
    ends.reduce(combine).map_or(ANY_VALUE, |[least, most]| least..=most)
}
