//! The `.action` file.

use fyrox::core::reflect::prelude::*;
use ringer_rules::files::{FileError, Source, out_of_range};
use ringer_rules::weapons::Tint;
use ringer_rules::{Buttons, TICK_SECONDS, ticks_in};
use serde::{Deserialize, Serialize};

const FORMAT_VERSION: u32 = 1;
const MAX_STEPS: usize = 4;

/// The five places that every duellist has an action in.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Reflect, Serialize, Deserialize,
)]
pub enum Slot {
    /// Walking.
    Move,
    /// The attack at close range.
    #[default]
    Melee,
    /// The attack that throws bolts.
    Ranged,
    /// The quick move that evades.
    Dash,
    /// The strong attack with a long cooldown.
    Signature,
}

impl Slot {
    /// Every slot, in order.
    pub const ALL: [Self; 5] = [Self::Move, Self::Melee, Self::Ranged, Self::Dash, Self::Signature];

    /// What asks for its action. Moving has the axes, and no button.
    pub fn button(self) -> Buttons {
        match self {
            Self::Move => Buttons::default(),
            Self::Melee => Buttons::FIRE,
            Self::Ranged => Buttons::ALT,
            Self::Dash => Buttons::JUMP,
            Self::Signature => Buttons::SPRINT,
        }
    }
}

/// One part of an action: a wind-up, an active time and a recovery.
#[derive(Clone, Copy, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    /// Seconds before it takes effect.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.02)]
    pub windup_s: f32,
    /// Seconds for which it strikes, travels, cancels and evades.
    #[reflect(min_value = 0.05, max_value = 3.0, step = 0.02)]
    pub active_s: f32,
    /// Seconds afterwards in which only an action that evades can begin.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.02)]
    pub recovery_s: f32,
    /// The share of the walking speed that is left meanwhile.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub mobility: f32,
    /// How fast it follows the aim during the wind-up, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 30.0)]
    pub turn_deg_s: f32,
    /// Metres covered while active: ahead, or if it evades, the way that the fighter walks.
    #[reflect(min_value = 0.0, max_value = 12.0, step = 0.25)]
    pub travel_m: f32,
    /// Health taken by the stroke, or by each bolt. With 0 it is no attack.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub damage: f32,
    /// How far the stroke reaches, or each bolt flies, in metres.
    #[reflect(min_value = 0.5, max_value = 40.0, step = 0.25)]
    pub reach_m: f32,
    /// The width of the stroke, or of the fan of bolts, in degrees.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 5.0)]
    pub arc_deg: f32,
    /// Bolts that it throws. With 0 it is a stroke.
    #[reflect(min_value = 0.0, max_value = 8.0, step = 1.0)]
    pub bolts: u32,
    /// Metres a second.
    #[reflect(min_value = 4.0, max_value = 60.0, step = 1.0, tag = "throws bolts")]
    pub bolt_speed: f32,
    /// Half a bolt's width, in metres.
    #[reflect(min_value = 0.05, max_value = 1.5, step = 0.05, tag = "throws bolts")]
    pub bolt_radius_m: f32,
    /// Seconds for which a hit leaves its victim helpless. With 0 it interrupts nothing.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub stagger_s: f32,
    /// Metres by which a hit that staggers throws its victim back.
    #[reflect(min_value = 0.0, max_value = 6.0, step = 0.25, tag = "staggers")]
    pub knockback_m: f32,
    /// What it takes to block or cancel it.
    #[reflect(min_value = 1.0, max_value = 9.0, step = 1.0)]
    pub power: u32,
    /// During the wind-up, it blocks attacks from ahead of up to this power.
    #[reflect(min_value = 0.0, max_value = 9.0, step = 1.0)]
    pub blocks: u32,
    /// Its stroke or bolts cancel the attacks that they meet, of up to this power.
    #[reflect(min_value = 0.0, max_value = 9.0, step = 1.0)]
    pub cancels: u32,
    /// No hit interrupts it before its recovery.
    pub firm: bool,
    /// Nothing hits the fighter while it is active.
    pub evades: bool,
}

impl Default for Step {
    fn default() -> Self {
        Self {
            windup_s: 0.2,
            active_s: 0.1,
            recovery_s: 0.2,
            mobility: 0.3,
            turn_deg_s: 720.0,
            travel_m: 0.0,
            damage: 0.0,
            reach_m: 2.0,
            arc_deg: 120.0,
            bolts: 0,
            bolt_speed: 20.0,
            bolt_radius_m: 0.2,
            stagger_s: 0.0,
            knockback_m: 0.0,
            power: 1,
            blocks: 0,
            cancels: 0,
            firm: false,
            evades: false,
        }
    }
}

impl Step {
    /// The ticks of its wind-up, its active time and its recovery.
    pub fn ticks(&self) -> [u16; 3] {
        [self.windup_s, self.active_s, self.recovery_s].map(|seconds| ticks_in(seconds) as u16)
    }

    /// Whether it attacks an arc round the fighter.
    pub fn is_stroke(&self) -> bool {
        self.damage > 0.0 && self.bolts == 0
    }

    /// A field that is set, and that only an attack has a use for.
    fn needs_damage(&self) -> Option<&'static str> {
        let set = [self.bolts > 0, self.cancels > 0, self.stagger_s > 0.0];
        ["bolts", "cancels", "stagger_s"].into_iter().zip(set).find(|it| it.1).map(|it| it.0)
    }

    pub(super) fn travel_speed(&self) -> f32 {
        self.travel_m / (f32::from(self.ticks()[1]) * TICK_SECONDS)
    }
}

/// What fills one of a duellist's slots. Every field may be left out of its file, but for `steps`.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Action {
    /// The version of the file format.
    #[reflect(read_only)]
    pub version: u32,
    /// Shown in the HUD.
    pub name: String,
    /// The slot that it fills.
    pub slot: Slot,
    /// In the slot Move: the walking speed, in metres a second.
    #[reflect(min_value = 0.5, max_value = 20.0, step = 0.25, tag = "walks")]
    pub speed: f32,
    /// Seconds from the end of a step until the action can begin anew.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1, tag = "has steps")]
    pub cooldown_s: f32,
    /// Seconds after a step in which the button goes on to the next one.
    #[reflect(min_value = 0.05, max_value = 3.0, step = 0.05, tag = "is a combo")]
    pub combo_s: f32,
    /// One step, or up to four that make a combo. Move has none.
    pub steps: Vec<Step>,
    /// In the slot Melee: the prefab of the blade that is held, such as `data/prefabs/weapons/sabre.rgs`.
    #[reflect(tag = "holds a blade")]
    pub model: String,
    /// Sound files, of which each step plays one.
    #[reflect(tag = "has steps")]
    pub sounds: Vec<String>,
    /// The colour of its light.
    pub tint: Tint,
}

impl Default for Action {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            name: "Action".to_owned(),
            slot: Slot::default(),
            speed: 7.0,
            cooldown_s: 0.5,
            combo_s: 0.3,
            steps: Vec::new(),
            model: String::new(),
            sounds: Vec::new(),
            tint: Tint { red: 255, green: 255, blue: 255 },
        }
    }
}

impl Action {
    /// Reads an action file, and checks its values.
    pub fn parse(source: &Source) -> Result<Self, FileError> {
        let action: Self = source.parse(FORMAT_VERSION)?;
        source.check_backslashes(&["model", "sounds"])?;
        if let Some(fault) = out_of_range(&action).first() {
            return Err(fault.in_file(source));
        }
        match action.fault_of_steps() {
            Some(cause) => Err(source.error_at(source.find_field("steps"), cause)),
            None => Ok(action),
        }
    }

    pub(super) fn fault(&self) -> Option<String> {
        out_of_range(self).first().map(ToString::to_string).or_else(|| self.fault_of_steps())
    }

    fn fault_of_steps(&self) -> Option<String> {
        match (self.slot, self.steps.len()) {
            (Slot::Move, 0) => None,
            (Slot::Move, _) => Some("an action in the slot Move has no `steps`".to_owned()),
            (_, 1..=MAX_STEPS) => (1..).zip(&self.steps).find_map(|(number, step)| {
                let field = step.needs_damage().filter(|_| step.damage == 0.0)?;
                Some(format!("step {number} has `{field}`, which does nothing without `damage`"))
            }),
            (slot, count) => Some(format!(
                "`steps` has {count}, but an action in the slot {slot:?} needs from 1 to {MAX_STEPS}"
            )),
        }
    }
}
