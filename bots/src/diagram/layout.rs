//! Lays a chart out as nested boxes, one under another. Each transition is a line of text in its
//! box, and its arrow runs down a lane on the right, so no arrow ever crosses a word.

use crate::chart::{Chart, ROOT};
use crate::language::{Kind, spell};
use glam::{Vec2, vec2};
use ringer_rules::printable;
use std::collections::BTreeMap;

const PADDING: f32 = 7.0;
const GAP: f32 = 5.0;
const LANE: f32 = 7.0;
/// Characters after which text wraps.
const COLUMNS: usize = 50;

/// A chart laid out as boxes and arrows. Positions are in pixels from the top left.
#[derive(Clone, Debug, Default)]
pub struct Diagram {
    /// The width and the height of the whole picture.
    pub size: Vec2,
    /// The box of each state, each before the boxes inside it.
    pub frames: Vec<Frame>,
    /// The arrow of each transition.
    pub arrows: Vec<Arrow>,
}

/// The box of one state.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The state's index for [`Chart::state_name`].
    pub state: usize,
    /// The state's kind.
    pub kind: Kind,
    /// How many boxes are around this one.
    pub depth: usize,
    /// The state is a child of a Parallel state.
    pub is_region: bool,
    /// The author's remark on the state.
    pub note: String,
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
    /// The text in the box.
    pub lines: Vec<Line>,
}

/// One line of text in a box.
#[derive(Clone, Debug)]
pub struct Line {
    /// The middle of its left end.
    pub at: Vec2,
    /// What it says.
    pub text: String,
    /// What it is about.
    pub role: Role,
}

/// What a [`Line`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The state's name.
    Title,
    /// The state's actions.
    Actions,
    /// A transition, with the number that [`crate::Cause::Transition`] gives it.
    Transition(usize),
}

/// The arrow of one transition.
#[derive(Clone, Debug)]
pub struct Arrow {
    /// The transition's number, in file order.
    pub edge: usize,
    /// Its tail, its two bends and its tip. The tip points left, at the title of the target.
    pub points: [Vec2; 4],
}

impl Diagram {
    /// The size of type that the layout leaves room for.
    pub const FONT_SIZE: f32 = 12.0;
    /// The height of one line of text.
    pub const LINE_HEIGHT: f32 = 15.0;
    /// A generous mean for a sans-serif face, so that no font is needed here.
    const CHARACTER_WIDTH: f32 = 6.6;

    /// Lays out `chart`.
    pub fn of(chart: &Chart) -> Self {
        let mut diagram = Self::default();
        let mut bottom = GAP;
        for state in inner_states(chart, ROOT) {
            bottom = diagram.stack(chart, state, 0, bottom) + GAP;
        }
        diagram.size.y = bottom;
        diagram.route_arrows(chart);
        diagram
    }

    /// Places `state` from `top` down, and gives its bottom. Right edges are set later.
    fn stack(&mut self, chart: &Chart, state: usize, depth: usize, top: f32) -> f32 {
        let node = &chart.nodes[state];
        let min = vec2(GAP + depth as f32 * PADDING, top);
        let mut y = top + 3.0;
        let lines = text_of(chart, state).into_iter().map(|(text, role)| {
            y += Self::LINE_HEIGHT;
            Line { at: vec2(min.x + PADDING, y - Self::LINE_HEIGHT / 2.0), text, role }
        });
        let (lines, is_region) = (lines.collect(), chart.kind(node.parent) == Kind::Parallel);
        let (kind, note) = (node.state.kind, node.state.note.clone());
        self.frames.push(Frame { state, kind, depth, is_region, note, min, max: min, lines });
        y += 3.0;
        for inner in inner_states(chart, state) {
            y = self.stack(chart, inner, depth + 1, y) + GAP;
        }
        self.frames[state - 1].max.y = y;
        y
    }

    fn route_arrows(&mut self, chart: &Chart) {
        let mut starts = vec![0.0; chart.edges.len()];
        for line in self.frames.iter().flat_map(|frame| &frame.lines) {
            if let Role::Transition(edge) = line.role {
                starts[edge] = line.at.y;
            }
        }
        let ends: Vec<f32> =
            chart.edges.iter().map(|edge| self.frames[edge.target - 1].lines[0].at.y).collect();
        // Arrows to one target share a lane, in the innermost box that holds both of their ends.
        let bundle_of = |edge: usize| {
            let (source, target) = (chart.edges[edge].source, chart.edges[edge].target);
            let holder =
                chart.lineage(source).skip(1).find(|&outer| chart.is_inside(target, outer));
            (holder.unwrap_or(ROOT), target)
        };
        let mut spans: BTreeMap<(usize, usize), (f32, f32)> = BTreeMap::new();
        for (edge, (&start, &end)) in starts.iter().zip(&ends).enumerate() {
            let span = spans.entry(bundle_of(edge)).or_insert((end, end));
            *span = (span.0.min(start), span.1.max(start));
        }
        let (lanes, lane_counts) = assign_lanes(spans, chart.nodes.len());

        // How far each box's right edge is from the diagram's.
        let mut insets = vec![0.0; chart.nodes.len()];
        for (state, node) in chart.nodes.iter().enumerate().skip(1) {
            insets[state] =
                insets[node.parent] + PADDING + lane_counts[node.parent] as f32 * LANE + 3.0;
        }
        for frame in &self.frames {
            let ends = frame
                .lines
                .iter()
                .map(|line| line.at.x + columns(&line.text) as f32 * Self::CHARACTER_WIDTH);
            self.size.x = self.size.x.max(ends.fold(0.0, f32::max) + PADDING + insets[frame.state]);
        }
        let right = |state: usize| self.size.x - insets[state];
        self.frames.iter_mut().for_each(|frame| frame.max.x = right(frame.state));
        for (index, edge) in chart.edges.iter().enumerate() {
            let bundle = bundle_of(index);
            let x = right(bundle.0) - (lane_counts[bundle.0] - lanes[&bundle]) as f32 * LANE;
            let (start, end) = (starts[index], ends[index]);
            let points = [
                vec2(right(edge.source), start),
                vec2(x, start),
                vec2(x, end),
                vec2(right(edge.target), end),
            ];
            self.arrows.push(Arrow { edge: index, points });
        }
    }
}

type Bundle = (usize, usize);

/// Gives each bundle the innermost lane that is free along its span, and counts each box's lanes.
fn assign_lanes(
    spans: BTreeMap<Bundle, (f32, f32)>,
    states: usize,
) -> (BTreeMap<Bundle, usize>, Vec<usize>) {
    let mut spans: Vec<_> = spans.into_iter().collect();
    spans.sort_by(|a, b| a.1.1.total_cmp(&b.1.1));
    let mut bottoms: Vec<Vec<f32>> = vec![Vec::new(); states];
    let mut lanes = BTreeMap::new();
    for (bundle, (top, bottom)) in spans {
        let taken = &mut bottoms[bundle.0];
        let lane = taken.iter().position(|&end| end < top).unwrap_or(taken.len());
        taken.resize(taken.len().max(lane + 1), 0.0);
        taken[lane] = bottom;
        lanes.insert(bundle, lane);
    }
    (lanes, bottoms.iter().map(Vec::len).collect())
}

/// The children and histories of `state`, in file order.
pub(super) fn inner_states(chart: &Chart, state: usize) -> Vec<usize> {
    let mut inner = [&chart.nodes[state].children[..], &chart.nodes[state].histories].concat();
    inner.sort_unstable();
    inner
}

fn text_of(chart: &Chart, state: usize) -> Vec<(String, Role)> {
    let node = &chart.nodes[state];
    let starts_here = chart.lineage(state).skip(1).any(|outer| {
        chart.kind(outer) == Kind::Exclusive && chart.nodes[outer].initial == Some(state)
    });
    let mut title = format!("{}{}", if starts_here { "• " } else { "" }, node.state.name);
    if node.state.kind != Kind::Exclusive {
        title += &format!(" ({})", spell(&node.state.kind));
    }
    let mut texts = vec![(title, Role::Title)];
    texts.extend(chart.file_included_by(state).map(|file| (format!("from {file}"), Role::Actions)));
    for (label, actions) in [
        ("enter", &node.state.on_enter),
        ("do", &node.state.actions),
        ("exit", &node.state.on_exit),
    ] {
        if !actions.is_empty() {
            let actions: Vec<String> = actions.iter().map(spell).collect();
            texts.push((format!("{label}: {}", actions.join(", ")), Role::Actions));
        }
    }
    for edge in node.edges.clone() {
        let transition = &chart.edges[edge].transition;
        texts.push((
            format!("{} → {}", transition.summary(), transition.to),
            Role::Transition(edge),
        ));
    }
    let wrapped = texts
        .into_iter()
        .flat_map(|(text, role)| wrap(&printable(&text)).into_iter().map(move |line| (line, role)));
    wrapped.collect()
}

/// The width of `text` in Latin letters. East Asian scripts and emoji take two each.
fn columns(text: &str) -> usize {
    text.chars().map(|c| if c >= '\u{2e80}' { 2 } else { 1 }).sum()
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for word in text.split_inclusive(' ') {
        if !line.is_empty() && columns(&line) + columns(word.trim_end()) > COLUMNS {
            lines.push(std::mem::replace(&mut line, "    ".to_owned()));
        }
        line += word;
    }
    lines.push(line);
    lines
}
