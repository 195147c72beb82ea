//! A racer who leaves and comes back goes on from their last gate.

use super::grid;
use crate::course::Course;
use crate::scripts::{RaceTime, Racer};
use ringer_game::bytes::{decode, encode};
use ringer_game::simulation::Field;
use ringer_rules::NetId;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Progress {
    passed: u32,
    lap_began: RaceTime,
    best_lap: Option<RaceTime>,
    finish: Option<RaceTime>,
}

pub(super) fn save(Racer { run, watch }: &Racer) -> Vec<u8> {
    encode(&Progress {
        passed: run.passed,
        lap_began: watch.lap_began,
        best_lap: run.best_lap,
        finish: run.finish,
    })
}

/// Does nothing for a racer who has got as far again meanwhile.
pub(super) fn restore(field: &mut Field, player: NetId, saved: &[u8]) -> Option<()> {
    let saved: Progress = decode(saved)?;
    let racer = field.script_mut::<Racer>(player);
    let Racer { run, watch } = racer.filter(|racer| racer.gates_passed() < saved.passed)?;
    run.passed = saved.passed;
    run.best_lap = saved.best_lap;
    run.finish = saved.finish;
    watch.lap_began = saved.lap_began;
    // A racer who has no craft yet is about to spawn at that gate.
    field.authority.bounds_of(player)?;
    let mark = grid::mark_for(field, &Course::of(field.world()), player)?;
    field.teleport(player, mark);
    Some(())
}
