//! Fires a gun that tags players now and then, whatever the chart says. In a match where people
//! look for the bots, one that never tagged anyone would give itself away.

use crate::actions::{Gaze, Intent};
use crate::mind::Mind;
use ringer_rules::weapons::{Arsenal, WeaponId};
use ringer_rules::{NetId, Tick};

/// The chance, at each think, of trying to tag an enemy in sight. It is a tenth of this for an enemy
/// whom the bot has tagged before.
const CHANCE: f32 = 0.03;
/// Seconds after which a try is given up.
const PATIENCE_S: f32 = 2.5;
const WITHIN_DEG: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tagging {
    tagged: Vec<NetId>,
    attempt: Option<Attempt>,
    /// The weapon to go back to.
    put_away: Option<WeaponId>,
}

#[derive(Clone, Copy, Debug)]
struct Attempt {
    until: Tick,
    second_button: bool,
}

impl Tagging {
    /// Whether the gun in hand is fired by its second button.
    pub fn uses_second_button(&self) -> bool {
        self.attempt.is_some_and(|attempt| attempt.second_button)
    }

    /// Once a think: takes the hands over while it has someone to tag.
    pub fn review(&mut self, intent: &mut Intent, mind: &mut Mind, arsenal: &Arsenal) {
        let loadout = mind.me.loadout;
        let Some((gun, _)) = arsenal.iter().find(|&(id, gun)| gun.tags && loadout.owns(id)) else {
            return;
        };
        let has_fired = loadout.current == gun && loadout.magazine(gun).spent > 0;
        self.attempt.take_if(|attempt| has_fired || mind.now.has_reached(attempt.until));
        if let Some(enemy) =
            mind.visible_enemy().filter(|enemy| !enemy.is_guard).map(|enemy| enemy.id)
            && self.put_away.is_none()
            && mind.random.chance(if self.tagged.contains(&enemy) { CHANCE / 10.0 } else { CHANCE })
        {
            self.tagged.retain(|&id| id != enemy);
            self.tagged.push(enemy);
            let (until, second_button) =
                (mind.now.plus_seconds(PATIENCE_S), mind.random.chance(0.5));
            self.attempt = Some(Attempt { until, second_button });
            self.put_away = Some(loadout.current);
        }
        if self.attempt.is_some() {
            intent.weapon = Some(gun);
            intent.gaze = Some(Gaze::Enemy);
            intent.charge = None;
            intent.fire_within = (loadout.current == gun).then_some(WITHIN_DEG.to_radians());
        } else if loadout.current == gun {
            // A chart may have drawn the gun itself, and then there is nothing to go back to.
            self.put_away.take_if(|weapon| *weapon == gun);
            intent.weapon = self.put_away.or(intent.weapon);
            intent.fire_within = None;
        } else {
            self.put_away = None;
        }
    }
}
