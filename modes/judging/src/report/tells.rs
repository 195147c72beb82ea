//! Measures of play that may tell a bot from a person. `docs/judging.md` defines each.

use glam::IVec3;
use ringer_lab::statistics::{mean, median, rounded};
use ringer_lab::traces::Sample;
use ringer_rules::{Aim, Buttons, NetId, TICK_RATE};
use serde::Serialize;
use std::collections::{BTreeMap, VecDeque};

const SECOND: u32 = TICK_RATE;
/// Turns are measured over this many ticks, so that a client's frame rate does not show in them.
const TURN_TICKS: usize = 6;
const PEAK_TICKS: u32 = 10 * SECOND;
const PAUSE_TICKS: u32 = 3 * SECOND / 10;
const ENCOUNTER_TICKS: u32 = 2 * SECOND;
/// A turn to an enemy starts at least this far off, and has arrived this near.
const FAR_DEG: f32 = 10.0;
const NEAR_DEG: f32 = 2.0;
/// Ticks after its arrival in which a turn's overshoot is looked for.
const SETTLE_TICKS: u32 = 3 * SECOND / 10;
const CELL_M: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(super) struct Tells {
    pub reaction_s: Option<f64>,
    pub peak_turn_deg_s: Option<f64>,
    pub overshoot_deg: Option<f64>,
    pub pauses_per_minute: Option<f64>,
    pub route_entropy_bits: Option<f64>,
}

impl Tells {
    pub const TITLES: [&str; 5] = [
        "reaction_s",
        "peak_turn_deg_s",
        "overshoot_deg",
        "pauses_per_minute",
        "route_entropy_bits",
    ];

    pub fn values(&self) -> [Option<f64>; 5] {
        [
            self.reaction_s,
            self.peak_turn_deg_s,
            self.overshoot_deg,
            self.pauses_per_minute,
            self.route_entropy_bits,
        ]
    }

    fn from_values(values: [Option<f64>; 5]) -> Self {
        let [reaction_s, peak_turn_deg_s, overshoot_deg, pauses_per_minute, route_entropy_bits] =
            values.map(|value| value.map(|value| rounded(value, 3)));
        Self { reaction_s, peak_turn_deg_s, overshoot_deg, pauses_per_minute, route_entropy_bits }
    }

    /// Averages each measure over those who have it. An empty list has no mean.
    pub fn mean_of(all: &[Self]) -> Option<Self> {
        let of = |measure: usize| {
            mean(&all.iter().filter_map(|tells| tells.values()[measure]).collect::<Vec<_>>())
        };
        (!all.is_empty()).then(|| Self::from_values(std::array::from_fn(of)))
    }
}

/// What follows an enemy coming into a view that was empty.
struct Encounter {
    enemy: NetId,
    ticks: u32,
    awaits_shot: bool,
    /// 1 or -1: the side that the enemy was on. None if they were near the crosshair.
    side: Option<f32>,
    /// Once the turn has arrived: the ticks since, and the furthest past the enemy.
    settling: Option<(u32, f32)>,
}

/// What is forgotten at each death.
#[derive(Default)]
struct Life {
    aims: VecDeque<Aim>,
    ticks_alone: u32,
    ticks_still: u32,
    encounter: Option<Encounter>,
    cell: Option<IVec3>,
}

/// Follows one player through one round.
#[derive(Default)]
pub(super) struct TellMeter {
    life: Life,
    ticks_alive: u32,
    reactions: Vec<f64>,
    overshoots: Vec<f64>,
    peaks: Vec<f64>,
    pauses: u32,
    /// How often each cell was left for each other.
    exits: BTreeMap<[i32; 3], BTreeMap<[i32; 3], u32>>,
}

impl TellMeter {
    pub fn watch(&mut self, sample: &Sample) {
        if sample.player.health <= 0.0 {
            self.life = Life::default();
            return;
        }
        if sample.is_placed {
            self.life.aims.clear();
        }
        self.follow_aim(sample.aim);
        self.follow_encounter(sample);
        self.ticks_alive += 1;
        let is_still = (sample.command.forward, sample.command.right) == (0, 0);
        self.life.ticks_still = if is_still { self.life.ticks_still + 1 } else { 0 };
        self.pauses += u32::from(self.life.ticks_still == PAUSE_TICKS);
        let cell = (sample.motion.feet / CELL_M + 0.125).floor().as_ivec3();
        if let Some(last) = self.life.cell.replace(cell).filter(|&last| last != cell) {
            *self.exits.entry(last.into()).or_default().entry(cell.into()).or_default() += 1;
        }
    }

    fn follow_aim(&mut self, aim: Aim) {
        if self.ticks_alive.is_multiple_of(PEAK_TICKS) {
            self.peaks.push(0.0);
        }
        let aims = &mut self.life.aims;
        aims.push_back(aim);
        if aims.len() > TURN_TICKS
            && let Some(earlier) = aims.pop_front()
        {
            let (yaw, pitch) = earlier.turn_to(aim);
            let speed =
                f64::from(yaw.hypot(pitch).to_degrees()) * f64::from(SECOND) / TURN_TICKS as f64;
            if let Some(peak) = self.peaks.last_mut() {
                *peak = peak.max(speed);
            }
        }
    }

    fn follow_encounter(&mut self, Sample { command, target, .. }: &Sample) {
        let life = &mut self.life;
        let fires = command.buttons.holds(Buttons::FIRE);
        if let Some(target) = target.filter(|_| life.ticks_alone >= SECOND) {
            let side = (target.yaw_deg.abs() >= FAR_DEG).then_some(target.yaw_deg.signum());
            life.encounter = Some(Encounter {
                enemy: target.enemy,
                ticks: 0,
                awaits_shot: !fires,
                side,
                settling: None,
            });
        }
        life.ticks_alone = if target.is_some() { 0 } else { life.ticks_alone + 1 };
        life.encounter.take_if(|encounter| encounter.ticks > ENCOUNTER_TICKS);
        let Some(encounter) = &mut life.encounter else { return };
        if fires && std::mem::take(&mut encounter.awaits_shot) {
            self.reactions.push(f64::from(encounter.ticks) / f64::from(SECOND));
        }
        encounter.ticks += 1;
        let Some((side, target)) =
            encounter.side.zip(target.filter(|target| target.enemy == encounter.enemy))
        else {
            return;
        };
        let short_by = target.yaw_deg * side;
        if short_by < NEAR_DEG || encounter.settling.is_some() {
            let (ticks, past) = encounter.settling.get_or_insert_default();
            *ticks += 1;
            *past = past.max(-short_by);
            if *ticks == SETTLE_TICKS {
                self.overshoots.push((*past).into());
                encounter.side = None;
            }
        }
    }

    /// Bits of surprise in the way out of a cell, on average.
    fn route_entropy(&self) -> Option<f64> {
        let (mut bits, mut moves) = (0.0, 0.0);
        for exits in self.exits.values() {
            let total = f64::from(exits.values().sum::<u32>());
            bits += exits
                .values()
                .map(|&count| f64::from(count) * (total / f64::from(count)).log2())
                .sum::<f64>();
            moves += total;
        }
        (moves > 0.0).then(|| bits / moves)
    }

    pub fn tells(&self) -> Tells {
        let minutes = f64::from(self.ticks_alive) / f64::from(60 * SECOND);
        let pauses = (minutes > 0.0).then(|| f64::from(self.pauses) / minutes);
        Tells::from_values([
            median(&self.reactions),
            median(&self.peaks),
            mean(&self.overshoots),
            pauses,
            self.route_entropy(),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::vec3;
    use ringer_lab::traces::VisibleEnemy;

    fn tells_of(ticks: u32, script: impl Fn(u32, &mut Sample)) -> Tells {
        let mut meter = TellMeter::default();
        for tick in 0..ticks {
            let mut sample = Sample::default();
            sample.player.health = 1.0;
            script(tick, &mut sample);
            meter.watch(&sample);
        }
        meter.tells()
    }

    #[test]
    fn a_scripted_flick_measures_as_it_was_scripted() {
        // An enemy appears 30 degrees off at 2 s. The player turns 36 at 240 a second and fires at 2.4 s.
        let tells = tells_of(6 * SECOND, |tick, sample| {
            let yaw = (tick.saturating_sub(130) as f32 * 4.0).min(36.0);
            sample.aim = Aim::from_radians(yaw.to_radians(), 0.0);
            sample.command.buttons.set(Buttons::FIRE, tick >= 144);
            sample.command.forward =
                if (200..230).contains(&tick) || (300..310).contains(&tick) { 0 } else { 127 };
            sample.target = (tick >= 120).then_some(VisibleEnemy {
                enemy: NetId(2),
                yaw_deg: 30.0 - yaw,
                pitch_deg: 0.0,
            });
        });
        assert_eq!(
            tells.values().map(|value| value.map(|value| rounded(value, 1))),
            [Some(0.4), Some(240.0), Some(6.0), Some(10.0), None]
        );
    }

    #[test]
    fn a_fixed_round_has_no_entropy_and_an_even_fork_has_a_bit() {
        let along = |cells: &'static [(f32, f32)]| {
            let tells = tells_of(cells.len() as u32 * 5 + 1, |tick, sample| {
                let (x, z) = cells[tick as usize % cells.len()];
                sample.motion.feet = vec3(x, 0.0, z) * CELL_M;
            });
            tells.route_entropy_bits
        };
        assert_eq!(along(&[(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]), Some(0.0));
        // Every other move leaves the middle, to either side.
        assert_eq!(along(&[(0.0, 0.0), (1.0, 0.0), (0.0, 0.0), (-1.0, 0.0)]), Some(0.5));
    }
}
