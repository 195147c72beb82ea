//! What a track says of its race.

use fyrox::scene::graph::Graph;
use ringer_game::scripts::enabled;
use ringer_game::scripts::prelude::*;

/// Put one on any node of a track. Without it, a race has these values.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9c02")]
#[visit(optional)]
pub struct RaceSettings {
    /// How many times every gate is to be passed.
    #[reflect(min_value = 1.0, max_value = 99.0, step = 1.0)]
    pub laps: InheritableVariable<u32>,
    /// For each gate that counts.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 10.0)]
    pub gate_points: InheritableVariable<i32>,
    /// For finishing, besides those of the last gate.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 10.0)]
    pub finish_points: InheritableVariable<i32>,
    /// For each boost.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 5.0)]
    pub boost_points: InheritableVariable<i32>,
    /// Health lost for going through a gate before its turn.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub skip_damage: InheritableVariable<f32>,
    /// Seconds that the others have left once the winner is in.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 5.0)]
    pub grace_s: InheritableVariable<f32>,
}

impl Default for RaceSettings {
    fn default() -> Self {
        Self {
            laps: 3.into(),
            gate_points: 100.into(),
            finish_points: 500.into(),
            boost_points: 25.into(),
            skip_damage: 10.0.into(),
            grace_s: 60.0.into(),
        }
    }
}

impl RaceSettings {
    /// The settings of a track, or the defaults if it has none.
    pub fn of(graph: &Graph) -> Self {
        enabled::<Self>(graph).next().map(|(_, found)| found.clone()).unwrap_or_default()
    }

    /// The number of laps, kept within its range.
    pub fn lap_count(&self) -> u32 {
        (*self.laps).clamp(1, 99)
    }
}

impl ScriptTrait for RaceSettings {}
