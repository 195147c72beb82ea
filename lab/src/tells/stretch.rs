//! Cuts a player's play into stretches of 10 s, with no death or teleport in them.

use crate::traces::{Sample, trace};
use glam::Vec3;
use ringer_game::Result;
use ringer_game::replay::Replay;
use ringer_game::simulation::Simulation;
use ringer_rules::{Aim, NetId, TICK_RATE};
use std::collections::BTreeMap;

/// Play is sampled this many times a second, which is the rate of the slowest recordings of people.
pub(super) const RATE: u32 = 20;
pub(super) const SECONDS: u32 = 10;
/// The first samples of a life are left out, while the player finds their bearings.
const SETTLING: u32 = RATE / 2;

/// One sample of a [`Stretch`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Instant {
    /// In degrees. It does not wrap around.
    pub yaw: f64,
    pub pitch: f64,
    pub velocity: Vec3,
}

/// Ten seconds of one player's view and motion.
#[derive(Clone, Debug)]
pub struct Stretch(pub(super) Vec<Instant>);

/// The part of a life since the last whole stretch.
#[derive(Default)]
struct Run {
    /// The counts of spawns and teleports, either of which sets the view.
    placing: (u8, u8),
    samples: u32,
    aim: Aim,
    yaw: f64,
    instants: Vec<Instant>,
}

/// Follows any number of players through one match.
#[derive(Default)]
pub struct StretchCutter {
    runs: BTreeMap<NetId, Run>,
    /// The stretches of each player so far.
    pub stretches: BTreeMap<NetId, Vec<Stretch>>,
}

impl StretchCutter {
    /// Notes the tick that `simulation` has just run.
    pub fn watch(&mut self, simulation: &Simulation, players: impl Iterator<Item = NetId>) {
        if !is_sampled(simulation.ticks_played()) {
            return;
        }
        for player in players {
            let Some(body) = simulation.presence(player).and_then(|it| it.body()) else { continue };
            let given = simulation.authority().commands_for(player).last().map(|it| it.aim);
            let aim = given.or(self.runs.get(&player).map(|run| run.aim)).unwrap_or_default();
            self.note(player, (body.life, body.teleports), aim, body.velocity);
        }
    }

    fn note(&mut self, player: NetId, placing: (u8, u8), aim: Aim, velocity: Vec3) {
        let run = self.runs.entry(player).or_default();
        if run.placing != placing {
            *run = Run { placing, ..Run::default() };
        }
        run.yaw += f64::from(run.aim.turn_to(aim).0.to_degrees());
        run.aim = aim;
        run.samples += 1;
        if run.samples > SETTLING {
            let pitch = aim.pitch_radians().to_degrees().into();
            run.instants.push(Instant { yaw: run.yaw, pitch, velocity });
        }
        if run.instants.len() == (RATE * SECONDS) as usize {
            let stretch = Stretch(std::mem::take(&mut run.instants));
            self.stretches.entry(player).or_default().push(stretch);
        }
    }
}

fn is_sampled(tick: u32) -> bool {
    tick.is_multiple_of(TICK_RATE / RATE)
}

/// The stretches of a replay that lie wholly in ticks which `is_wanted` picks.
pub fn stretches_in(replay: &Replay, is_wanted: impl Fn(&Sample) -> bool) -> Result<Vec<Stretch>> {
    let mut cutter = StretchCutter::default();
    trace(replay, |sample| {
        if sample.is_placed || sample.player.health <= 0.0 || !is_wanted(sample) {
            cutter.runs.remove(&sample.id);
        } else if is_sampled(sample.tick) {
            cutter.note(sample.id, (0, 0), sample.aim, sample.motion.velocity);
        }
        Ok(())
    })?;
    Ok(cutter.stretches.into_values().flatten().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stretch_holds_no_spawn_and_its_yaw_does_not_wrap() {
        let mut cutter = StretchCutter::default();
        for sample in 0..600 {
            let aim = Aim::from_radians((sample as f32 * 9.0).to_radians(), 0.0);
            cutter.note(NetId(1), (u8::from(sample >= 205), 0), aim, Vec3::ZERO);
        }
        let [Stretch(only)] = &cutter.stretches[&NetId(1)][..] else { panic!("not one stretch") };
        assert!((only[199].yaw - only[0].yaw - 199.0 * 9.0).abs() < 0.1);
    }
}
