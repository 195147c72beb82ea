//! What a weapon is good for, judged from its data alone, so that a new one needs no code.

use super::Mind;
use ringer_rules::files::equal_but_for_case;
use ringer_rules::weapons::{Arsenal, Trigger, Weapon, WeaponId};

/// Half the width of a disc with a body's area, in metres.
const TARGET_RADIUS_M: f32 = 0.6;
/// Another weapon must promise this many times the damage of the one in hand, or a bot would do
/// nothing but switch.
const SWITCH_MARGIN: f32 = 1.25;
/// Seconds for which a weapon is kept once it is in hand, and the same for one that can do no harm.
const HOLD_S: f32 = 2.0;
const HOLD_USELESS_S: f32 = 0.6;
/// The share of its pool that a weapon needs to replace one that can still do harm.
const LOADED_SHARE: f32 = 0.9;

pub(crate) fn weapon_named(arsenal: &Arsenal, name: &str) -> Option<WeaponId> {
    arsenal.iter().find(|(_, weapon)| equal_but_for_case(&weapon.name, name)).map(|(id, _)| id)
}

/// The distance at which `weapon` is best used, in metres.
pub(crate) fn suited_range(weapon: &Weapon) -> f32 {
    let by_spread = TARGET_RADIUS_M / libm::tanf(weapon.spread_deg.to_radians()).max(1e-3);
    let by_sights = 8.0 / weapon.zoom;
    by_spread.min(weapon.speed * 0.5).min(by_sights).min(weapon.range_m * 0.7).min(30.0)
}

/// Damage a second over a short fight at `distance`.
fn promise(weapon: &Weapon, distance: f32) -> f32 {
    if distance > weapon.range_m || distance < weapon.blast_m * 1.5 {
        return 0.0;
    }
    let (damage, speed, cycle) = match weapon.trigger {
        Trigger::Automatic => (weapon.damage, weapon.speed, weapon.delay_s),
        Trigger::Paired => (weapon.damage, weapon.speed, weapon.delay_s / 2.0),
        Trigger::Continuous => (weapon.damage, weapon.speed, 1.0),
        Trigger::Burst => {
            let shots = weapon.burst.shots as f32;
            let cycle = weapon.delay_s + weapon.burst.gap_s * (shots - 1.0);
            (weapon.damage * shots, weapon.speed, cycle.max(0.25))
        }
        Trigger::Single => (weapon.damage, weapon.speed, weapon.delay_s.max(0.3)),
        Trigger::Charged => {
            (weapon.charge.damage, weapon.charge.speed, weapon.delay_s + weapon.charge.seconds)
        }
    };
    let scatter = distance * libm::tanf(weapon.spread_deg.to_radians());
    // A wide shot forgives a poor aim.
    let in_cone =
        (TARGET_RADIUS_M / scatter.max(TARGET_RADIUS_M)).powi(2) * (1.0 + weapon.radius_m);
    let flight_s = if speed >= Weapon::INSTANT_SPEED { 0.0 } else { distance / speed };
    let evasion = flight_s * 5.0 / (TARGET_RADIUS_M + weapon.blast_m);
    damage * weapon.pellets as f32 * in_cone / (1.0 + evasion * evasion) / cycle
}

impl Mind {
    /// The weapon to hold against an enemy at `distance`: the one that promises most, unless the
    /// bot has only just taken up another.
    pub(crate) fn best_weapon(&self, arsenal: &Arsenal, distance: f32) -> Option<WeaponId> {
        let loadout = &self.me.loadout;
        let usable = || {
            arsenal.iter().filter(|&(id, weapon)| {
                loadout.owns(id) && !loadout.magazine(id).overheated && !weapon.tags
            })
        };
        let in_hand = usable().find(|&(id, _)| id == loadout.current);
        let promised = in_hand.map_or(0.0, |(_, weapon)| promise(weapon, distance));
        let hold_s = if promised > 0.0 { HOLD_S } else { HOLD_USELESS_S };
        if self.is_recent(self.memory.switched, hold_s) {
            return Some(loadout.current);
        }
        // A weapon that is nearly empty would have to be put away again at once.
        let is_loaded = |id: WeaponId, weapon: &Weapon| {
            loadout.magazine(id).rounds(weapon) >= weapon.pool as f32 * LOADED_SHARE
        };
        let others = usable().filter(|&(id, weapon)| promised == 0.0 || is_loaded(id, weapon));
        let scored = others.map(|(id, weapon)| (id, promise(weapon, distance)));
        let kept = in_hand.map(|(id, _)| (id, promised * SWITCH_MARGIN));
        // Of equal weapons the last wins, which is the one in hand.
        scored.chain(kept).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
    }
}
