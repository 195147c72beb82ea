//! The weapons that one player holds, and the step that one command makes them take.

use super::{Shot, Trigger, Weapon, WeaponId};
use crate::rounding::rounded;
use crate::{Aim, Buttons, Command, TICK_SECONDS, ticks_in};
use serde::{Deserialize, Serialize};

/// The most kinds of weapon in one match, the guards' included.
pub const MAX_WEAPONS: usize = 16;
/// Recoil never lifts the aim by more than this many hundredths of a degree.
const MAX_RECOIL: u16 = 1500;
/// One shot uses this many units of ammunition, so that a pool refills in whole numbers.
const ROUND: u32 = 1200;

/// Every weapon of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Arsenal {
    /// The weapons, in the order of their [`WeaponId`]s.
    pub weapons: Vec<Weapon>,
    /// Seconds to put one weapon away and raise another.
    pub switch_s: f32,
}

impl Arsenal {
    /// The weapon with this id, if the match has one.
    #[inline]
    pub fn get(&self, id: WeaponId) -> Option<&Weapon> {
        self.weapons.get(usize::from(id.0))
    }

    /// Every weapon with its id.
    pub fn iter(&self) -> impl Iterator<Item = (WeaponId, &Weapon)> {
        (0..MAX_WEAPONS as u8).map(WeaponId).zip(&self.weapons)
    }

    /// The owned weapon that the number key `key` switches to. Weapons that share a key take turns.
    pub fn on_key(&self, key: u32, loadout: &Loadout) -> Option<WeaponId> {
        let owned = || self.iter().filter(|&(id, weapon)| weapon.key == key && loadout.owns(id));
        let (id, _) = owned().find(|&(id, _)| id > loadout.current).or_else(|| owned().next())?;
        Some(id)
    }

    /// The number of weapons that a player can get. The guards' weapons have no key, and do not
    /// count.
    pub fn count_for_players(&self) -> usize {
        self.weapons.iter().filter(|weapon| weapon.key > 0).count()
    }
}

/// One weapon's ammunition. The default is a full pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Magazine {
    /// Ammunition used, in 1,200ths of a shot.
    pub spent: u32,
    /// Ticks until the pool starts to refill.
    pub pause: u16,
    /// Whether the pool ran empty. The weapon is then locked until the pool is half full again.
    pub overheated: bool,
}

impl Magazine {
    /// Shots left, with the part of one that has come back so far.
    pub fn rounds(&self, weapon: &Weapon) -> f32 {
        (weapon.pool * ROUND).saturating_sub(self.spent) as f32 / ROUND as f32
    }

    fn refill(&mut self, weapon: &Weapon) {
        if self.pause > 0 {
            self.pause -= 1;
        } else if self.spent > 0 {
            let regained = rounded(weapon.refill_per_s * TICK_SECONDS * ROUND as f32) as u32;
            self.spent = self.spent.saturating_sub(regained);
        }
        self.overheated =
            self.overheated && self.rounds(weapon) < (weapon.pool as f32 / 2.0).max(1.0);
    }
}

/// The weapons that one player owns, and their state.
///
/// Its timers count the player's own commands, so a predicting client agrees with the server
/// without any clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loadout {
    /// The weapons that the player owns, with one bit for each [`WeaponId`].
    pub owned: u16,
    /// The weapon in hand.
    pub current: WeaponId,
    /// Ticks until the next shot is allowed.
    pub cooldown: u16,
    /// Ticks until the left gun of a pair may fire.
    pub left_cooldown: u16,
    /// Shots of a burst that are still to come.
    pub burst_left: u8,
    /// Hundredths of a degree by which shots have kicked the aim up.
    pub recoil: u16,
    /// Ticks for which a charged weapon has been held.
    pub charge: u16,
    /// Whether the held fire button has been used. A single-shot weapon then waits for the next
    /// press.
    pub trigger_spent: bool,
    /// The number of shots so far. It wraps around, and seeds each shot's spread.
    pub shots: u16,
    /// The ammunition of each weapon, by [`WeaponId`].
    pub magazines: [Magazine; MAX_WEAPONS],
}

impl Loadout {
    /// Whether the player owns `weapon`.
    pub fn owns(&self, weapon: WeaponId) -> bool {
        usize::from(weapon.0) < MAX_WEAPONS && self.owned & (1 << weapon.0) != 0
    }

    /// The ammunition of `weapon`.
    pub fn magazine(&self, weapon: WeaponId) -> Magazine {
        self.magazines.get(usize::from(weapon.0)).copied().unwrap_or_default()
    }

    /// The loadout of a new life, with the first of `weapons` in hand.
    pub fn renewed(&self, weapons: &[WeaponId]) -> Self {
        Self {
            owned: weapons.iter().fold(0, |owned, weapon| owned | 1 << weapon.0),
            current: weapons.first().copied().unwrap_or_default(),
            shots: self.shots,
            ..Self::default()
        }
    }

    /// Adds a weapon and raises it.
    pub fn pick_up(&mut self, weapon: WeaponId, arsenal: &Arsenal) {
        self.owned |= 1 << weapon.0;
        self.raise(weapon, arsenal.switch_s);
    }

    /// The next owned weapon after the current one, or before it if `step` is negative.
    pub fn neighbour(&self, step: i32) -> WeaponId {
        let at = |offset: i32| i32::from(self.current.0) + offset * step.signum();
        let mut round =
            (1..MAX_WEAPONS as i32).map(|n| WeaponId(at(n).rem_euclid(MAX_WEAPONS as i32) as u8));
        round.find(|&weapon| self.owns(weapon)).unwrap_or(self.current)
    }

    /// How far the current weapon has charged, from 0 to 1.
    #[inline]
    pub fn charged(&self, weapon: &Weapon) -> f32 {
        if self.charge == 0 {
            return 0.0;
        }
        (f32::from(self.charge) / ticks_in(weapon.charge.seconds).max(1) as f32).min(1.0)
    }

    /// Where a player who aims at `aim` looks and shoots, once recoil is added.
    pub fn kicked(&self, aim: Aim) -> Aim {
        match self.recoil {
            0 => aim,
            recoil => aim.turned(0.0, (f32::from(recoil) / 100.0).to_radians()),
        }
    }

    fn raise(&mut self, weapon: WeaponId, switch_s: f32) {
        if weapon != self.current && self.owns(weapon) {
            self.current = weapon;
            self.charge = 0;
            self.burst_left = 0;
            // Switching never cuts a slow weapon's delay short.
            let wait = self.cooldown.max(self.left_cooldown).max(ticks_in(switch_s) as u16);
            self.cooldown = wait;
            self.left_cooldown = wait;
        }
    }

    /// Runs one tick of `command`, and returns the shot that it fires, if any.
    pub fn step(&mut self, command: &Command, arsenal: &Arsenal) -> Option<Shot> {
        self.step_switching_in(arsenal.switch_s, command, arsenal)
    }

    /// Like [`Loadout::step`], for a fighter who takes `switch_s` seconds to switch weapons.
    pub fn step_switching_in(
        &mut self,
        switch_s: f32,
        command: &Command,
        arsenal: &Arsenal,
    ) -> Option<Shot> {
        self.cooldown = self.cooldown.saturating_sub(1);
        self.left_cooldown = self.left_cooldown.saturating_sub(1);
        self.recoil -= self.recoil.div_ceil(8);
        for (magazine, weapon) in self.magazines.iter_mut().zip(&arsenal.weapons) {
            magazine.refill(weapon);
        }
        if let Some(index) = command.slot.checked_sub(1) {
            self.raise(WeaponId(index), switch_s);
        }

        let [held, alt] = [Buttons::FIRE, Buttons::ALT].map(|button| command.buttons.holds(button));
        self.trigger_spent &= held;
        let weapon = arsenal.get(self.current).filter(|_| self.owns(self.current))?;
        if self.magazine(self.current).overheated {
            self.burst_left = 0;
            return None;
        }
        // A tick has one shot, so of two guns that are ready the left waits for the next.
        if self.cooldown == 0 && self.pulls(weapon, held) {
            let gap = ticks_in(weapon.burst.gap_s).max(1);
            self.cooldown = if self.burst_left > 0 { gap } else { weapon.delay_ticks() } as u16;
            Some(self.fire(weapon, command.aim, alt && weapon.trigger != Trigger::Paired))
        } else if weapon.trigger == Trigger::Paired && alt && self.left_cooldown == 0 {
            self.left_cooldown = weapon.delay_ticks() as u16;
            Some(self.fire(weapon, command.aim, true))
        } else {
            None
        }
    }

    /// Whether a weapon that is ready fires in this tick.
    fn pulls(&mut self, weapon: &Weapon, held: bool) -> bool {
        let pressed = held && !self.trigger_spent;
        let fires = match weapon.trigger {
            Trigger::Automatic | Trigger::Paired | Trigger::Continuous => held,
            Trigger::Single => pressed,
            Trigger::Charged => {
                self.charge += u16::from(held && self.charged(weapon) < 1.0);
                !held && self.charge > 0
            }
            // A press during a burst is kept for the next one.
            Trigger::Burst if self.burst_left > 0 => {
                self.burst_left -= 1;
                return true;
            }
            Trigger::Burst => {
                self.burst_left =
                    if pressed { weapon.burst.shots.saturating_sub(1) as u8 } else { 0 };
                pressed
            }
        };
        self.trigger_spent |= fires;
        fires
    }

    fn fire(&mut self, weapon: &Weapon, aim: Aim, alt: bool) -> Shot {
        let charge = (self.charged(weapon) * 255.0).round() as u8;
        let aim = self.kicked(aim);
        let magazine = &mut self.magazines[usize::from(self.current.0)];
        magazine.spent = magazine.spent.saturating_add(ROUND);
        magazine.pause = ticks_in(weapon.refill_pause_s) as u16;
        magazine.overheated = magazine.rounds(weapon) < 1.0;
        self.recoil =
            self.recoil.saturating_add((weapon.recoil_deg * 100.0) as u16).min(MAX_RECOIL);
        self.charge = 0;
        self.shots = self.shots.wrapping_add(1);
        Shot { weapon: self.current, aim, seed: self.shots, charge, alt }
    }
}
