//! A behaviour compiled into a statechart, the machine that runs it, and the checks on it.

mod assembly;
mod check;
mod choice;
mod compile;
mod findings;
mod flow;
mod journal;
mod machine;
mod parameters;
mod program_words;
mod restarts;
mod score;
mod selection;
mod sharing;
mod team_words;
mod values;
mod waiting;
mod weapons;
mod zones;

pub use journal::{Cause, Change};
pub(crate) use machine::{Event, MAX_ACTIONS, Machine, Stage};
pub use program_words::{ProgramWords, THINK_ACTION, behaviour_of_program};
pub use score::{Factor, Score};
pub use team_words::team_warnings;
pub use weapons::unknown_weapons;
pub use zones::unknown_zones;

use crate::Vocabulary;
use crate::language::{Action, Behaviour, Kind, State, Transition, Values};
use assembly::{Assembly, Origins};
use findings::Findings;
use ringer_rules::files::{FileError, Source};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::{OnceLock, RwLock};

/// The index of the state that holds the outermost ones.
pub(crate) const ROOT: usize = 0;

/// A behaviour that has passed its checks, ready for any number of bots to run.
#[derive(Debug)]
pub struct Chart {
    behaviour: Behaviour,
    /// The states in file order, each before its descendants.
    pub(crate) nodes: Vec<Node>,
    pub(crate) edges: Vec<Edge>,
    pub(crate) vocabulary: Vocabulary,
    program_words: ProgramWords,
    origins: Origins,
    /// Words that programs have answered with, by their text.
    read_words: RwLock<BTreeMap<String, Action>>,
    source: Source,
    warnings: OnceLock<Vec<String>>,
    zone_names: OnceLock<BTreeSet<String>>,
}

#[derive(Debug, Default)]
pub(crate) struct Node {
    /// The state, without its transitions and the states inside it.
    pub state: State,
    pub parent: usize,
    pub descendants: Range<usize>,
    /// The children that are not histories.
    pub children: Vec<usize>,
    pub histories: Vec<usize>,
    pub initial: Option<usize>,
    pub edges: Range<usize>,
    /// Those of `edges` that have a `held_s`.
    pub held_edges: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Edge {
    pub transition: Transition,
    pub source: usize,
    pub target: usize,
}

impl Chart {
    /// Parses, checks and compiles a behaviour file that may use the words of `vocabulary`. The
    /// error lists each fault with its line.
    pub fn load(source: &Source, vocabulary: &Vocabulary) -> Result<Self, FileError> {
        Self::checked(source, vocabulary, &mut Findings::of_errors(source))
    }

    fn checked(
        source: &Source,
        vocabulary: &Vocabulary,
        findings: &mut Findings,
    ) -> Result<Self, FileError> {
        let Assembly { behaviour, outline, origins } = Assembly::of(source, vocabulary, findings)?;
        check::size(&behaviour, &outline, findings);
        findings.refuse_on_error()?;

        let (nodes, edges, program_words, warnings, zone_names) = Default::default();
        let (vocabulary, source) = (vocabulary.clone(), source.clone());
        let mut chart = Self {
            behaviour,
            nodes,
            edges,
            vocabulary,
            program_words,
            origins,
            read_words: RwLock::default(),
            source,
            warnings,
            zone_names,
        };
        let places = chart.compile(&outline, findings);
        check::words(&chart, &places, findings);
        findings.refuse_on_error()?;
        flow::check(&chart, &places, findings);
        findings.refuse_on_error()?;
        if findings.wants_warnings {
            for check in [restarts::check, sharing::check, waiting::check, values::check] {
                check(&chart, &places, findings);
            }
        }
        chart.program_words = ProgramWords::of(&chart);
        Ok(chart)
    }

    /// What the file says, with a number for each `$name` and the states of each included file in
    /// their place.
    pub fn behaviour(&self) -> &Behaviour {
        &self.behaviour
    }

    /// The value of each parameter. That of an included file is named like its states, as in
    /// `Heal/low`.
    pub fn parameters(&self) -> &Values {
        &self.origins.parameters
    }

    /// Whether any state includes a file.
    pub fn has_includes(&self) -> bool {
        !self.origins.files.is_empty()
    }

    /// The file that a state includes, if any.
    pub fn file_included_by(&self, state: usize) -> Option<&str> {
        self.origins.files.get(self.state_name(state)).map(String::as_str)
    }

    /// What is allowed but probably not meant, each with its line. They are found when first asked
    /// for, since in a large file that can take longer than a match.
    pub fn warnings(&self) -> &[String] {
        self.warnings.get_or_init(|| {
            let mut findings = Findings::new(&self.source);
            let checked = Self::checked(&self.source, &self.vocabulary, &mut findings);
            checked.map(|_| findings.into_warnings()).unwrap_or_default()
        })
    }

    /// The names and numbers by which the chart calls zones.
    pub fn zone_names(&self) -> &BTreeSet<String> {
        self.zone_names.get_or_init(|| self.behaviour.zone_names())
    }

    /// The name of a state, by the index that views and diagrams use.
    pub fn state_name(&self, state: usize) -> &str {
        &self.nodes[state].state.name
    }

    /// The names of the states that can be active, in file order.
    pub fn state_names(&self) -> impl Iterator<Item = &str> {
        let states = self.nodes.iter().skip(ROOT + 1).map(|node| &node.state);
        states.filter(|state| !state.kind.is_history()).map(|state| &*state.name)
    }

    /// The actions of every state and every transition.
    fn all_actions(&self) -> impl Iterator<Item = &Action> {
        let states = self.nodes.iter().map(|node| &node.state);
        let of_states = states.flat_map(|it| [&it.on_enter, &it.actions, &it.on_exit]);
        of_states.chain(self.edges.iter().map(|edge| &edge.transition.actions)).flatten()
    }

    pub(crate) fn kind(&self, state: usize) -> Kind {
        self.nodes[state].state.kind
    }

    pub(crate) fn is_inside(&self, state: usize, outer: usize) -> bool {
        self.nodes[outer].descendants.contains(&state)
    }

    /// `state`, then its parent, and so on up to the root.
    pub(crate) fn lineage(&self, state: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(Some(state), |&at| (at != ROOT).then(|| self.nodes[at].parent))
    }

    /// The transitions that an active leaf offers, in the order that they are tried.
    pub(crate) fn edges_in_order(&self, leaf: usize) -> impl Iterator<Item = usize> {
        let interrupts = |edge: &usize| self.edges[*edge].transition.interrupt;
        let edges_of = |state: usize| self.nodes[state].edges.clone();
        let mut first: Vec<usize> =
            self.lineage(leaf).flat_map(edges_of).filter(interrupts).collect();
        // Edges are numbered in the order of their states, so this puts the outermost first.
        first.sort_unstable();
        first
            .into_iter()
            .chain(self.lineage(leaf).flat_map(edges_of).filter(move |edge| !interrupts(edge)))
    }
}

/// The event that one pattern of an `on` stands for, with all those below it.
fn stem_of(pattern: &str) -> &str {
    pattern.strip_suffix(".*").unwrap_or(pattern).trim_end_matches('.')
}

/// Whether a transition's `on` names `event`.
pub(crate) fn matches_event(on: &str, event: &str) -> bool {
    on.split_whitespace().any(|pattern| {
        let stem = stem_of(pattern);
        pattern == "*"
            || event.strip_prefix(stem).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    })
}
