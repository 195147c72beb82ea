//! The ticks of format 1: the inputs, and digests by which to tell that they play as they did.

use crate::simulation::{Input, Simulation};
use ringer_rules::{Aim, Buttons, Command, Moment, NetId, Tick};
use serde::Deserialize;
use std::collections::BTreeMap;

/// About a second of a match.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct Stretch {
    /// For each tick, what was submitted before it. Commands are differences; see [`Differences`].
    pub inputs: Vec<Vec<Input>>,
    /// For each tick, a short digest of where it left the players.
    pub digests: Vec<[u8; 2]>,
    /// The whole state after the last of them.
    pub state_hash: String,
}

/// Stores each command as its difference from the player's last, which is mostly zeros.
#[derive(Debug, Default)]
pub(crate) struct Differences(BTreeMap<NetId, Command>);

impl Differences {
    pub fn decode(&mut self, input: &mut Input) {
        self.each_command(input, |last, command| {
            *last = combine(*command, *last, 1);
            *command = *last;
        });
    }

    fn each_command(&mut self, input: &mut Input, change: impl Fn(&mut Command, &mut Command)) {
        if let Input::Commands(player, commands) = input {
            let last = self.0.entry(*player).or_default();
            commands.iter_mut().for_each(|command| change(last, command));
        }
    }
}

/// `a` plus or minus `b`, field by field.
fn combine(a: Command, b: Command, sign: i16) -> Command {
    let angle = |a: i16, b: i16| a.wrapping_add(b.wrapping_mul(sign));
    let tick = Tick(a.view.tick.0.wrapping_add(b.view.tick.0.wrapping_mul(sign as u32)));
    Command {
        forward: a.forward ^ b.forward,
        right: a.right ^ b.right,
        aim: Aim { yaw: angle(a.aim.yaw, b.aim.yaw), pitch: angle(a.aim.pitch, b.aim.pitch) },
        buttons: Buttons(a.buttons.0 ^ b.buttons.0),
        slot: a.slot ^ b.slot,
        view: Moment {
            tick,
            fraction: angle(a.view.fraction.into(), b.view.fraction.into()) as u8,
        },
    }
}

/// Cheap enough for every tick, and changed by nearly any difference in a match.
pub(super) fn digest(simulation: &Simulation) -> [u8; 2] {
    let seen = &simulation.authority().last_tick;
    let bodies = seen.selves.iter().flat_map(|me| {
        let [x, y, z] = me.body.feet.to_array().map(f32::to_bits);
        [x, y, z, me.health.to_bits(), me.loadout.shots.into(), me.loadout.owned.into()]
    });
    let aims = seen
        .figures
        .iter()
        .map(|figure| (figure.pose.aim.yaw as u32) << 16 ^ figure.pose.aim.pitch as u32);
    let mix = |sum: u32, word: u32| (sum ^ word).wrapping_mul(0x9e37_79b1).rotate_left(13);
    let sum = bodies.chain(aims).fold(0, mix);
    ((sum ^ sum >> 16) as u16).to_le_bytes()
}
