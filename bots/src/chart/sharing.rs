//! Checks how the actions of a chart share one body: those that never get the part which they need,
//! firing with nothing that aims, and lasting actions that are run only once.

use super::compile::Places;
use super::findings::{Findings, Outline};
use super::{Chart, ROOT};
use crate::actions::{Need, Stride, Usage};
use crate::language::{Action, Kind, Words};

/// Something that an action asks for. Actions that can be combined ask for different things.
#[derive(Clone, Copy, PartialEq)]
enum Request {
    Legs(Stride),
    Look,
    Aim,
    Trigger,
    Weapon,
}

const REQUESTS: [Request; 8] = [
    Request::Legs(Stride::Whole),
    Request::Legs(Stride::Sideways),
    Request::Legs(Stride::Lengthways),
    Request::Legs(Stride::Reflex),
    Request::Look,
    Request::Aim,
    Request::Trigger,
    Request::Weapon,
];

impl Request {
    /// When an action makes this request.
    fn made_by(self, usage: &Usage) -> Need {
        match self {
            Self::Legs(stride) if stride == usage.stride => usage.legs,
            Self::Look if !usage.aims => usage.eyes,
            Self::Aim if usage.aims => usage.eyes,
            // An action that aims too is still of use when another has the trigger.
            Self::Trigger if !usage.aims => usage.trigger,
            Self::Weapon => usage.weapon,
            _ => Need::Never,
        }
    }

    /// When an action leaves this request unanswered for those after it.
    fn denied_by(self, usage: &Usage) -> Need {
        match self {
            Self::Legs(stride) if stride == Stride::Whole || stride == usage.stride => usage.legs,
            Self::Legs(_) if usage.stride == Stride::Whole => usage.legs,
            Self::Look => usage.eyes,
            Self::Aim if !usage.aims => usage.eyes,
            Self::Trigger => usage.trigger,
            Self::Weapon => usage.weapon,
            _ => Need::Never,
        }
    }

    fn part(self) -> &'static str {
        match self {
            Self::Legs(_) => "the legs",
            Self::Look | Self::Aim => "the eyes",
            Self::Trigger => "the trigger",
            Self::Weapon => "the choice of weapon",
        }
    }
}

/// An action that is sure to deny a request, at least while the bot knows of an enemy.
#[derive(Clone, Copy)]
struct Holder<'c> {
    is_always: bool,
    state: usize,
    action: &'c Action,
}

/// The surest holder for each of [`REQUESTS`].
type Holders<'c> = [Option<Holder<'c>>; REQUESTS.len()];

fn sureness(holder: &Option<Holder>) -> Option<bool> {
    holder.map(|holder| holder.is_always)
}

/// The holders when both `first` and `second` run.
fn together<'c>(first: Holders<'c>, second: Holders<'c>) -> Holders<'c> {
    std::array::from_fn(|n| {
        if sureness(&second[n]) > sureness(&first[n]) { second[n] } else { first[n] }
    })
}

/// The holders when either one runs.
fn either<'c>(first: Holders<'c>, second: Holders<'c>) -> Holders<'c> {
    std::array::from_fn(|n| {
        if sureness(&second[n]) < sureness(&first[n]) { second[n] } else { first[n] }
    })
}

fn held_by(state: usize, action: &Action) -> Holders<'_> {
    let usage = action.usage();
    REQUESTS.map(|request| match request.denied_by(&usage) {
        Need::Always => Some(Holder { is_always: true, state, action }),
        Need::WithEnemy => Some(Holder { is_always: false, state, action }),
        _ => None,
    })
}

pub(super) fn check(chart: &Chart, places: &Places, findings: &mut Findings) {
    shut_out(chart, places, findings);
    unaimed(chart, places, findings);
    for (node, at) in chart.nodes.iter().zip(&places.nodes) {
        let name = &node.state.name;
        let mend = format!("move it to the `actions` of `{name}`");
        run_once(&node.state.on_enter, at.items("on_enter"), "`on_enter`", &mend, findings);
        let mend = "move it to the `actions` of the state that comes next";
        run_once(&node.state.on_exit, at.items("on_exit"), "`on_exit`", mend, findings);
    }
    for (edge, at) in chart.edges.iter().zip(&places.edges) {
        let mend = format!("move it to the `actions` of the state `{}`", edge.transition.to);
        run_once(&edge.transition.actions, at.items("actions"), "a transition", &mend, findings);
    }
}

fn run_once<'a>(
    actions: &[Action],
    places: impl Iterator<Item = &'a Outline<'a>>,
    list: &str,
    mend: &str,
    findings: &mut Findings,
) {
    for (action, at) in actions.iter().zip(places).filter(|(it, _)| it.usage().is_lasting) {
        let name = action.name();
        let cause =
            format!("`{name}` takes time, but {list} runs it for only a tenth of a second; {mend}");
        findings.warn(at, cause);
    }
}

/// For each state, the holders among the states inside it, and those with its own actions too.
fn holders_within(chart: &Chart) -> Vec<(Holders<'_>, Holders<'_>)> {
    let mut within = vec![(Holders::default(), Holders::default()); chart.nodes.len()];
    for (state, node) in chart.nodes.iter().enumerate().rev() {
        let combine = if chart.kind(state) == Kind::Parallel { together } else { either };
        let inner = node.children.iter().map(|&child| within[child].1).reduce(combine);
        let own = node.state.actions.iter().map(|action| held_by(state, action));
        let inner = inner.unwrap_or_default();
        within[state] = (inner, own.fold(inner, together));
    }
    within
}

fn shut_out(chart: &Chart, places: &Places, findings: &mut Findings) {
    let within = holders_within(chart);
    // For each state, the holders in the regions that run before it. Parents come first.
    let mut earlier = vec![Holders::default(); chart.nodes.len()];
    for (state, node) in chart.nodes.iter().enumerate() {
        let mut regions = earlier[state];
        for &child in &node.children {
            earlier[child] = regions;
            if chart.kind(state) == Kind::Parallel {
                regions = together(regions, within[child].1);
            }
        }
        let mut holders = together(earlier[state], within[state].0);
        for (action, at) in node.state.actions.iter().zip(places.nodes[state].items("actions")) {
            let usage = action.usage();
            let lost = REQUESTS.iter().zip(holders).find_map(|(&request, holder)| {
                let is_beaten = |holder: &Holder| match request.made_by(&usage) {
                    Need::Never => false,
                    Need::WithEnemy | Need::SometimesWithEnemy => true,
                    Need::Always | Need::Sometimes => holder.is_always,
                };
                // An action that is only repeated loses nothing.
                Some((request, holder.filter(|it| is_beaten(it) && it.action != action)?))
            });
            if let Some((request, holder)) = lost {
                findings.warn(at, why_shut_out(chart, (state, action), request, holder));
            }
            holders = together(holders, held_by(state, action));
        }
    }
}

fn why_shut_out(
    chart: &Chart,
    (state, action): (usize, &Action),
    request: Request,
    holder: Holder,
) -> String {
    let (loser, winner, part) = (action.name(), holder.action.name(), request.part());
    let when = if holder.is_always { "at every think" } else { "whenever an enemy is known" };
    let other = chart.state_name(holder.state);
    let rival = match holder.state {
        same if same == state => format!("`{winner}` comes first and does so {when}"),
        inner if chart.is_inside(inner, state) => format!(
            "the states inside come first, and one of their actions does so {when}, such as `{winner}` in `{other}`"
        ),
        _ => format!("`{winner}` in `{other}` is in an earlier region and does so {when}"),
    };
    // Swapping two that never let go would only shut out the other.
    let gives_way = match request.made_by(&action.usage()) {
        Need::Always => false,
        Need::WithEnemy => holder.is_always,
        _ => true,
    };
    let mend = if gives_way {
        format!("put `{loser}` before `{winner}`")
    } else {
        "remove one, or give each a state of its own".to_owned()
    };
    format!("`{loser}` never takes {part}, as {rival}; {mend}")
}

fn unaimed(chart: &Chart, places: &Places, findings: &mut Findings) {
    let aims = |action: &Action| action.usage().aims;
    // For each state, whether it or one inside it aims, and whether one in another region does.
    let mut within: Vec<bool> =
        chart.nodes.iter().map(|it| it.state.actions.iter().any(aims)).collect();
    for (state, node) in chart.nodes.iter().enumerate().skip(ROOT + 1).rev() {
        within[node.parent] |= within[state];
    }
    let mut beside = vec![false; chart.nodes.len()];
    for (state, node) in chart.nodes.iter().enumerate() {
        let is_parallel = chart.kind(state) == Kind::Parallel;
        let aiming = node.children.iter().filter(|&&child| is_parallel && within[child]).count();
        for &child in &node.children {
            beside[child] = beside[state] || aiming > usize::from(is_parallel && within[child]);
        }
    }
    for (state, node) in chart.nodes.iter().enumerate() {
        let mut actions = node.state.actions.iter().zip(places.nodes[state].items("actions"));
        let only_fires = |usage: Usage| usage.trigger != Need::Never && !usage.aims;
        let Some((action, at)) = actions.find(|(action, _)| only_fires(action.usage())) else {
            continue;
        };
        // An aim in the state itself that is shut out has a warning of its own.
        if within[state] || beside[state] {
            continue;
        }
        let around = chart.lineage(state).flat_map(|outer| &chart.nodes[outer].state.actions);
        let stares = |action: &Action| action.usage().eyes == Need::Always;
        let (name, holder) = (action.name(), chart.state_name(state));
        let cause = match around.clone().find(|it| aims(it) || stares(it)) {
            Some(first) if aims(first) => continue,
            Some(first) if around.clone().any(aims) => format!(
                "`{}` has the eyes while `{holder}` is active; put `Aim` before it",
                first.name()
            ),
            _ => format!("nothing aims while `{holder}` is active; add `Aim`, or use `Shoot`"),
        };
        findings.warn(at, format!("`{name}` never fires, as {cause}"));
    }
}
