//! Writes words back out for people: as a file spells them, or in short for a diagram.

use super::{Condition, Measure, Transition, Words};
use serde::Serialize;

/// `value` on one line, as it would stand in a file.
pub fn spell(value: &impl Serialize) -> String {
    let one_line = ron::ser::PrettyConfig::new().depth_limit(0);
    ron::ser::to_string_pretty(value, one_line).unwrap_or_default()
}

impl Transition {
    /// What fires it, such as `on done if Health < 0.3 for 2 s`.
    pub fn summary(&self) -> String {
        let has_event = !self.on.trim().is_empty();
        let parts = [
            self.interrupt.then(|| "interrupt:".to_owned()),
            has_event.then(|| format!("on {}", self.on.trim())),
            (has_event && self.when != Condition::Always).then(|| "if".to_owned()),
            (!has_event || self.when != Condition::Always).then(|| self.when.in_short(false)),
            (self.held_s > 0.0).then(|| format!("for {} s", self.held_s)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

impl Condition {
    fn in_short(&self, nested: bool) -> String {
        let list = |of: &[Condition], joint: &str, nested: bool| {
            let text = of.iter().map(|inner| inner.in_short(true)).collect::<Vec<_>>().join(joint);
            if nested && of.len() > 1 { format!("({text})") } else { text }
        };
        let named = |measure: &Measure| measure.in_short(false);
        match self {
            Self::All { of } => list(of, " and ", nested),
            Self::Any { of } => list(of, " or ", nested),
            Self::Not { of } => format!("not {}", list(of, " or ", true)),
            Self::Above { measure, value } => format!("{} > {value}", named(measure)),
            Self::Below { measure, value } => format!("{} < {value}", named(measure)),
            Self::Greater { measure, than } => format!("{} > {}", named(measure), named(than)),
            Self::Less { measure, than } => format!("{} < {}", named(measure), named(than)),
            other => spell(other),
        }
    }
}

impl Measure {
    /// As a formula, such as `(Health - before) * 2`.
    fn in_short(&self, nested: bool) -> String {
        let list = |joint: &str, nested: bool| {
            let parts = self.parts().unwrap_or_default().iter();
            parts.map(|part| part.in_short(nested)).collect::<Vec<_>>().join(joint)
        };
        let formula = match self {
            Self::Variable { name } => return name.clone(),
            Self::Number { value } => return value.to_string(),
            Self::Min { .. } | Self::Max { .. } | Self::Abs { .. } => {
                return format!("{}({})", self.name(), list(", ", false));
            }
            Self::Sum { .. } => list(" + ", true),
            Self::Difference { .. } => list(" - ", true),
            Self::Product { .. } => list(" * ", true),
            Self::Ratio { .. } => list(" / ", true),
            other => return spell(other),
        };
        if nested { format!("({formula})") } else { formula }
    }
}
