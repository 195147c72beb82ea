//! The sea of an arena, and what floats on it.

use crate::physics::{MAX_WAVES, Sea, Wave};
use fyrox::scene::graph::Graph;
use ringer_game::scripts::enabled;
use ringer_game::scripts::prelude::*;
use ringer_rules::Aim;
use ringer_rules::files::out_of_range;

/// Water without end, at the height of this node. It is drawn with the material of the mesh below.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9c03")]
#[visit(optional)]
pub struct Water {
    /// At most four, which add up.
    pub waves: InheritableVariable<Vec<Wave>>,
    /// In metres a second.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub wind_speed: InheritableVariable<f32>,
    /// The way that the wind blows, in degrees to the left of +Z.
    #[reflect(min_value = -360.0, max_value = 360.0, step = 5.0)]
    pub wind_heading_deg: InheritableVariable<f32>,
}

impl Default for Water {
    fn default() -> Self {
        let swell = Wave { height_m: 0.9, length_m: 36.0, heading_deg: 55.0, sway: 2.0 };
        let chop = Wave { height_m: 0.35, length_m: 16.0, heading_deg: -20.0, sway: 2.0 };
        Self {
            waves: vec![swell, chop].into(),
            wind_speed: 3.0.into(),
            wind_heading_deg: 55.0.into(),
        }
    }
}

impl Water {
    /// The sea of a scene. It is calm if a value is unfit, and the mode then names that value.
    pub fn sea_in(graph: &Graph) -> Option<Sea> {
        let (node, water) = enabled::<Self>(graph).next()?;
        let wind = Aim::from_radians(water.wind_heading_deg.to_radians(), 0.0).forward();
        let level = node.global_position().y;
        Some(match Self::fault_in(graph) {
            None => Sea::new(level, &water.waves, wind * *water.wind_speed),
            Some(_) => Sea::new(level, &[], Default::default()),
        })
    }

    pub(crate) fn fault_in(graph: &Graph) -> Option<String> {
        let mut all = enabled::<Self>(graph);
        let (_, water) = all.next()?;
        let (count, wind) = (water.waves.len(), *water.wind_speed);
        if all.next().is_some() {
            Some("it has more than one Water".to_owned())
        } else if count > MAX_WAVES {
            Some(format!("its Water has {count} waves, and the most is {MAX_WAVES}"))
        } else if !(0.0..=30.0).contains(&wind) {
            Some(format!("in its Water, `wind_speed` is {wind}, but must be from 0 to 30"))
        } else {
            out_of_range(&*water.waves).first().map(|fault| format!("in its Water, {fault}"))
        }
    }
}

impl ScriptTrait for Water {}

/// Floats on the water that is at this node when it is still. It is only drawn.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9c04")]
pub struct Buoy {}

impl ScriptTrait for Buoy {}
