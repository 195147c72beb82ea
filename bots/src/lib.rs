//! Bots with no engine: behaviour files, the statechart that runs them, senses and navigation.
//!
//! A [`Chart`] is a checked file. A [`Brain`] runs one for one player: it is shown a [`Situation`]
//! each tick, and answers with the same `Command` that a person's client would send.
//!
//! A chart may leave words to a program. Its brain then has a [`Request`] at each think, which holds
//! the [`Percept`], and waits for an [`Answer`].
//!
//! A game adds to its bots through a [`Vocabulary`]. Start with [`word!`] and [`ActionWord`]. A mode
//! tells its words what they need by [`Sign`]s on its markers and by [`Facts`], and may bring
//! [`Senses`] and [`Controls`] of its own.

#![warn(missing_docs)]

mod actions;
mod answer;
mod arena;
mod brain;
mod chart;
mod controls;
pub mod diagram;
mod facts;
mod habits;
mod hands;
mod hello;
mod inquiry;
mod insight;
pub mod language;
pub mod learning;
mod legs;
mod link;
mod mind;
mod nav;
pub mod percept;
mod play;
mod play_counts;
mod probing;
mod radio;
mod request;
mod situation;
mod style;
mod tagging;
mod trace;
mod type_map;
mod vocabulary;
mod work;

pub use actions::{ActionWord, Actor, Gaze, Need, Stride, Usage};
pub use answer::{Answer, Decision, Keys, MAX_DECISION_WORDS, Outcome, is_place};
pub use arena::ArenaMap;
pub use brain::Brain;
pub use chart::team_warnings;
pub use chart::{
    Cause, Change, Chart, Factor, ProgramWords, Score, THINK_ACTION, behaviour_of_program,
    unknown_weapons, unknown_zones,
};
pub use controls::{Controls, Pilot};
pub use facts::{Facts, Sign};
pub use hands::SlowShot;
pub use hello::{ArenaFacts, BodyFacts, Hello, PROGRAM_PROTOCOL_VERSION, WeaponFacts};
pub use inquiry::{Ground, Inquiry, Reply};
pub use insight::Insight;
pub use language::{Behaviour, Fault, Override};
pub use link::PATIENCE_S;
pub use mind::{
    ConditionWord, Contact, Destination, EVENT_NAMES, GoalWord, KnownPickup, Leaning, MeasureWord,
    Mind, Opponent, Question, Reading, Senses, UNKNOWN, item_names,
};
pub use mind::{HEALTH_STEPS, TeamKnowledge, Teammate, Told, health_step};
pub use nav::{
    BakeError, COMMAND_DELAY_S, Corner, Demands, Gait, Navmesh, PatrolRoute, StoredMesh, Zone,
};
pub use percept::Percept;
pub use play::{Flicker, PlayRecord};
pub use radio::{
    MAX_TEAM_NAME_BYTES, REMARK_DELAY_S, REMARK_INTERVAL_S, Radio, Remark, Transmission,
};
pub use request::{Call, Request};
pub use situation::{
    Figure, Hurt, Landmark, Me, Missile, Noise, Orders, Pickup, Situation, Standing,
};
pub use style::Casting;
pub use trace::{Cue, Restless, Step};
pub use type_map::Data;
pub use vocabulary::{ReadGauges, Vocabulary};
pub use work::{THINK_BUDGET, THINK_TICKS, WORK_ADVANCE, WORK_ALLOWANCE, Workload, price};
