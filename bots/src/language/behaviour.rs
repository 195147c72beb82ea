//! A behaviour file as its author wrote it. Every field but a name or a target may be left out.

use super::words::choices;
use super::{Action, Condition, NamedParameter, Tactic, Traits, is_default};
use fyrox_core::reflect::prelude::*;
use serde::{Deserialize, Serialize};

/// The newest version of the format that this program reads.
pub const FORMAT_VERSION: u32 = 1;

/// A bot: its skill, and the statechart that decides what it does.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Behaviour {
    /// The version of the file format.
    #[reflect(read_only)]
    pub version: u32,
    /// The bot's name in a match.
    pub name: String,
    /// The author's remark.
    pub note: String,
    /// The command line of the program that the word `Program` calls. It runs in the file's folder.
    #[serde(skip_serializing_if = "is_default")]
    pub program: String,
    /// The numbers that can be tuned. `$name` stands for one wherever a number is due.
    #[serde(skip_serializing_if = "is_default")]
    pub parameters: Vec<NamedParameter>,
    /// How well it sees and aims, and what it likes.
    pub traits: Traits,
    /// The numbers on its blackboard.
    pub variables: Vec<Variable>,
    /// The state that each life starts in; the first one if empty.
    pub initial: String,
    /// The outermost states, of which one is active.
    pub states: Vec<State>,
}

impl Default for Behaviour {
    fn default() -> Self {
        Self {
            version: FORMAT_VERSION,
            name: "Bot".to_owned(),
            note: String::new(),
            program: String::new(),
            parameters: Vec::new(),
            traits: Traits::default(),
            variables: Vec::new(),
            initial: String::new(),
            states: Vec::new(),
        }
    }
}

/// A number that the chart can set and test. It lasts for the match.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    /// Unique among the variables.
    pub name: String,
    /// Its value at the start of a match.
    #[serde(default)]
    #[reflect(min_value = -1000000.0, max_value = 1000000.0, step = 1.0)]
    pub value: f32,
}

/// A value for one parameter of an included file.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Argument {
    /// The parameter's name, as the included file declares it.
    pub name: String,
    /// Its value in this state.
    #[reflect(min_value = -1000000.0, max_value = 1000000.0, step = 0.1)]
    pub value: f32,
}

choices! {
    /// How a state treats the states inside it.
    pub enum Kind {
        /// One child is active at a time.
        Exclusive,
        /// All children are active together.
        Parallel,
        /// The child with the best scores runs to its end, and then the choice is made again.
        Utility,
        /// A transition to this state goes to whichever child of its parent was active last.
        History,
        /// A transition to this state goes back to everything inside its parent that was active
        /// last, at every depth.
        DeepHistory,
    }
}

impl Kind {
    /// Whether it is one of the two kinds of history.
    pub fn is_history(self) -> bool {
        matches!(self, Self::History | Self::DeepHistory)
    }
}

/// Something that a bot can be doing.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct State {
    /// Unique in the file.
    pub name: String,
    /// The author's remark.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
    /// How it treats the states inside it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kind: Kind,
    /// The descendant to start in. For a history: where to go before its parent has been visited.
    #[serde(default, skip_serializing_if = "is_default")]
    pub initial: String,
    /// A behaviour file whose states become the states inside this one, named `This/That`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub include: String,
    /// Values for the parameters of the included file.
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: Vec<Argument>,
    /// Its scores, if its parent is a Utility state.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tactic: Tactic,
    /// Run once on the way in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_enter: Vec<Action>,
    /// Run at every think while the state is active.
    #[serde(default, skip_serializing_if = "is_default")]
    pub actions: Vec<Action>,
    /// Run once on the way out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_exit: Vec<Action>,
    /// The ways out, tried in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub transitions: Vec<Transition>,
    /// The states inside it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub states: Vec<State>,
}

/// A way from one state to another.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Transition {
    /// Event names separated by spaces. If empty, the transition is tried at every think.
    #[serde(default, skip_serializing_if = "is_default")]
    pub on: String,
    /// What must be true.
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: Condition,
    /// Seconds for which the condition must have held without a break.
    #[serde(default, skip_serializing_if = "is_default")]
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub held_s: f32,
    /// Tried before the transitions of the states inside.
    #[serde(default, skip_serializing_if = "is_default")]
    pub interrupt: bool,
    /// Any state in the file.
    pub to: String,
    /// Run once, after the exits and before the entries.
    #[serde(default, skip_serializing_if = "is_default")]
    pub actions: Vec<Action>,
    /// The author's remark.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: String,
}
