//! Checks that a measure is compared with a value that it can have.

use super::Chart;
use super::compile::Places;
use super::findings::{Findings, Outline};
use crate::language::{Condition, Curve, Measure, Words};

pub(super) fn check(chart: &Chart, places: &Places, findings: &mut Findings) {
    for (edge, at) in chart.edges.iter().zip(&places.edges) {
        condition(&edge.transition.when, at.field("when"), findings);
    }
    for (node, at) in chart.nodes.iter().zip(&places.nodes) {
        let (tactic, at) = (&node.state.tactic, at.field("tactic"));
        let lists = [
            ("priority", &tactic.priority),
            ("chance", &tactic.chance),
            ("position", &tactic.position),
        ];
        for (field, curves) in lists {
            curves.iter().zip(at.items(field)).for_each(|(it, at)| curve(it, at, findings));
        }
    }
}

fn condition(when: &Condition, at: &Outline, findings: &mut Findings) {
    let (measure, is_above, value, field) = match when {
        Condition::All { of } | Condition::Any { of } | Condition::Not { of } => {
            let parts = of.iter().zip(at.items("of"));
            return parts.for_each(|(inner, at)| condition(inner, at, findings));
        }
        Condition::Above { measure, value } => (measure, true, *value, "value"),
        Condition::Below { measure, value } => (measure, false, *value, "value"),
        Condition::Greater { measure, than } | Condition::Less { measure, than } => {
            let is_greater = matches!(when, Condition::Greater { .. });
            match (measure, than) {
                (_, Measure::Number { value }) => (measure, is_greater, *value, "than"),
                (Measure::Number { value }, _) => (than, !is_greater, *value, "measure"),
                _ => return,
            }
        }
        Condition::HealthAbove { fraction } => (&Measure::Health, true, *fraction, "fraction"),
        Condition::HealthBelow { fraction } => (&Measure::Health, false, *fraction, "fraction"),
        _ => return,
    };
    let (least, most) = measure.range().into_inner();
    let (is_never, is_always) =
        if is_above { (value >= most, value < least) } else { (value <= least, value > most) };
    // A constant is compared on purpose, as when a parameter switches a transition off.
    if (is_never || is_always) && least < most {
        let verdict = if is_never { "never" } else { "always" };
        let cause = format!("this is {verdict} true, as {}", range_and_mend(measure, value));
        findings.warn(at.field(field), cause);
    }
}

fn curve(curve: &Curve, at: &Outline, findings: &mut Findings) {
    let range = curve.of.range();
    let mut points = curve.points.iter().zip(at.items("points"));
    let outside = points.find(|(point, _)| !range.contains(&point.at));
    if let Some((point, at)) = outside.filter(|_| range.start() < range.end()) {
        let cause =
            format!("this point is never reached, as {}", range_and_mend(&curve.of, point.at));
        findings.warn(at.field("at"), cause);
    }
}

fn range_and_mend(measure: &Measure, value: f32) -> String {
    let (least, most) = measure.range().into_inner();
    let range = match (least.is_finite(), most.is_finite()) {
        (true, true) => format!("from {least} to {most}"),
        (true, false) => format!("never below {least}"),
        _ => format!("never above {most}"),
    };
    let mend = if most == 1.0 && value.abs() >= 2.0 && (least..=most).contains(&(value / 100.0)) {
        format!("for {value}%, write {}", value / 100.0)
    } else {
        "use a value inside that range".to_owned()
    };
    format!("`{}` is {range}; {mend}", measure.name())
}
