//! Writes a chart as a Mermaid flowchart. Mermaid's state diagrams cannot draw a transition between
//! the insides of two states, so states with children are subgraphs.

use super::layout::inner_states;
use crate::chart::{Chart, ROOT};
use crate::language::{Kind, spell};

impl Chart {
    /// The chart as the text of a Mermaid flowchart.
    pub fn to_mermaid(&self) -> String {
        let mut lines = vec!["flowchart TB".to_owned()];
        self.describe_inside(ROOT, 1, &mut lines);
        for edge in &self.edges {
            let label = escape(&edge.transition.summary());
            lines.push(format!("    s{} -->|\"{label}\"| s{}", edge.source, edge.target));
        }
        lines.join("\n") + "\n"
    }

    fn describe_inside(&self, outer: usize, depth: usize, lines: &mut Vec<String>) {
        let indent = "    ".repeat(depth);
        if let (Kind::Exclusive, Some(initial)) = (self.kind(outer), self.nodes[outer].initial) {
            lines.push(format!("{indent}start{outer}((\" \")) --> s{initial}"));
        }
        for index in inner_states(self, outer) {
            let state = &self.nodes[index].state;
            let mut label = escape(&state.name);
            if state.kind != Kind::Exclusive {
                label += &format!(" ({})", spell(&state.kind));
            }
            if let Some(file) = self.file_included_by(index) {
                label += &format!(", from {}", escape(file));
            }
            if state.kind.is_history() {
                lines.push(format!("{indent}s{index}([\"{label}\"])"));
            } else if self.nodes[index].children.is_empty() {
                let actions =
                    state.actions.iter().map(|action| format!("<br>{}", escape(&spell(action))));
                lines.push(format!("{indent}s{index}(\"{label}{}\")", actions.collect::<String>()));
            } else {
                lines.push(format!("{indent}subgraph s{index} [\"{label}\"]"));
                self.describe_inside(index, depth + 1, lines);
                lines.push(format!("{indent}end"));
            }
        }
    }
}

fn escape(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '#' | '<' | '>' | '&' | '`' | '|' | '%' | '\\' => format!("#{};", u32::from(c)),
        _ if c.is_control() => " ".to_owned(),
        _ => c.to_string(),
    });
    escaped.collect()
}
