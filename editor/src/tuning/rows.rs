//! A value as the rows of a form. Only what is unfolded has rows.

use super::choices::choices;
use super::field::Field;
use super::parameters::{picker, slider, with_names};
use fyrox::core::reflect::prelude::*;
use ringer_bots::Behaviour;
use ringer_bots::language::{
    Argument, Curve, NamedParameter, Point, State, Tactic, Transition, Variable, Variants, Words,
};
use ringer_game::content::Content;
use ringer_game::tuning::{Tuned, cast};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// As reflection resolves it, such as `states[1].actions[0].Fire@within_deg`.
    pub path: String,
    pub depth: usize,
    pub label: String,
    pub tip: String,
    /// Whether it is unfolded, if it can be folded.
    pub is_open: Option<bool>,
    pub field: Field,
}

/// The paths that the user has folded or unfolded.
pub type Folds = BTreeMap<String, bool>;

/// The list and the index, if `path` is that of a list's item.
pub fn as_item(path: &str) -> Option<(&str, usize)> {
    let (list, index) = path.strip_suffix(']')?.rsplit_once('[')?;
    Some((list, index.parse().ok()?))
}

/// `chart` is the behaviour that `tuned` compiles to, if it is one and does.
pub fn rows_of(
    tuned: &Tuned,
    chart: Option<&Behaviour>,
    folds: &Folds,
    content: &Content,
) -> Vec<Row> {
    let mut form = Form { rows: Vec::new(), tuned, chart, folds, content };
    form.add_fields(tuned.value(), "", 0);
    form.rows
}

struct Form<'a> {
    rows: Vec<Row>,
    tuned: &'a Tuned,
    chart: Option<&'a Behaviour>,
    folds: &'a Folds,
    content: &'a Content,
}

impl Form<'_> {
    fn add_fields(&mut self, owner: &dyn Reflect, path: &str, depth: usize) {
        let tuned = self.tuned;
        owner.fields_ref(&mut |fields| {
            for field in fields.iter().filter(|it| !it.read_only && tuned.has_effect(it.tag, owner))
            {
                let path = format!("{path}{}{}", if depth == 0 { "" } else { "." }, field.name);
                let value = field.value.field_value_as_reflect();
                self.add(value, field, path, depth, label_of(field.name));
            }
        });
    }

    fn add(
        &mut self,
        value: &dyn Reflect,
        about: &FieldRef,
        path: String,
        depth: usize,
        label: String,
    ) {
        let mut tip = about.doc.split_whitespace().collect::<Vec<_>>().join(" ");
        let mut length = None;
        value.as_array(&mut |list| length = list.map(|list| list.reflect_len()));
        let (mut label, mut starts_open) = (label, None);
        let field = if let Some(length) = length {
            starts_open = (length > 0).then_some(true);
            Field::List
        } else if let Some(field) = self.simple_field(value, about) {
            match &field {
                Field::Number { min, max, .. } => tip += &format!("\nFrom {min} to {max}."),
                Field::Choice { options, chosen } if !options[*chosen].1.is_empty() => {
                    tip += &format!("\n{}: {}", options[*chosen].0, options[*chosen].1);
                }
                _ => {}
            }
            field
        } else {
            let heading = heading(value);
            starts_open = Some(heading.is_none());
            let (title, summary) = heading.unwrap_or_default();
            label = title.unwrap_or(label);
            let parameter = cast::<NamedParameter>(value);
            if let Some(NamedParameter { min, max, note, .. }) = parameter {
                tip = format!("{note}\nFrom {min} to {max}.");
            }
            let summary = || Field::Summary(with_names(self.tuned, summary));
            parameter.and_then(slider).unwrap_or_else(summary)
        };
        let is_open = starts_open.map(|open| self.folds.get(&path).copied().unwrap_or(open));
        let tip = tip.trim().to_owned();
        self.rows.push(Row { path: path.clone(), depth, label, tip, is_open, field });
        if is_open == Some(false) {
            return;
        }
        value.as_array(&mut |list| {
            let items = (0..length.unwrap_or(0)).filter_map(|index| list?.reflect_index(index));
            for (index, item) in items.enumerate() {
                self.add(
                    item,
                    about,
                    format!("{path}[{index}]"),
                    depth + 1,
                    (index + 1).to_string(),
                );
            }
        });
        self.add_fields(value, &path, depth + 1);
    }

    fn simple_field(&self, value: &dyn Reflect, about: &FieldRef) -> Option<Field> {
        let number = |value: f64, most: f64, decimals| Field::Number {
            value,
            min: about.min_value.unwrap_or(0.0),
            max: about.max_value.unwrap_or(most),
            step: about.step.unwrap_or(1.0),
            decimals,
        };
        let text = |text: &String| match choices(self.tuned, self.chart, about.name, self.content) {
            None => Field::Text(text.clone()),
            Some(mut known) => {
                // A name that is wrong must show, for the finding about it to make sense.
                known.extend((!known.contains(text)).then(|| text.clone()));
                let chosen = known.iter().position(|it| it == text).unwrap_or_default();
                Field::Choice {
                    options: known.into_iter().map(|it| (it, String::new())).collect(),
                    chosen,
                }
            }
        };
        // Through its text, so that 0.35 does not become 0.3499999940395355.
        let widened = |value: &f32| value.to_string().parse().unwrap_or_default();
        let choice = || {
            let Variants { all, chosen } = self.tuned.variants(value)?;
            let options = all.iter().map(|it| (it.name.to_owned(), it.meaning.to_owned()));
            Some(Field::Choice { options: options.collect(), chosen })
        };
        picker(self.tuned, value)
            .or_else(|| cast::<f32>(value).map(|it| number(widened(it), f32::MAX.into(), 3)))
            .or_else(|| cast::<u32>(value).map(|&it| number(it.into(), u32::MAX.into(), 0)))
            .or_else(|| cast::<u8>(value).map(|&it| number(it.into(), u8::MAX.into(), 0)))
            .or_else(|| cast::<bool>(value).map(|&it| Field::Flag(it)))
            .or_else(|| cast::<String>(value).map(text))
            .or_else(choice)
    }
}

/// For what starts folded: a title in place of its number, and a line to know it by.
fn heading(value: &dyn Reflect) -> Option<(Option<String>, String)> {
    let tactic = |it: &Tactic| match *it == Tactic::default() {
        true => String::new(),
        false => format!("{}, weight {}", it.style.name(), it.weight),
    };
    let point = |it: &Point| format!("{} at {}", it.score, it.at);
    let curve = |it: &Curve| it.points.iter().map(point).collect::<Vec<_>>().join(", ");
    (cast::<State>(value).map(|it| (Some(it.name.clone()), it.summary())))
        .or_else(|| {
            cast::<Transition>(value).map(|it| (Some(format!("To {}", it.to)), it.summary()))
        })
        .or_else(|| cast::<Tactic>(value).map(|it| (None, tactic(it))))
        .or_else(|| cast::<Curve>(value).map(|it| (Some(it.of.name().to_owned()), curve(it))))
        .or_else(|| {
            cast::<NamedParameter>(value).map(|it| (Some(it.name.clone()), it.value.to_string()))
        })
        .or_else(|| cast::<Argument>(value).map(|it| (Some(it.name.clone()), it.value.to_string())))
        .or_else(|| cast::<Variable>(value).map(|it| (Some(it.name.clone()), it.value.to_string())))
}

/// `turn_deg_s` as `Turn (deg/s)`.
fn label_of(field: &str) -> String {
    const UNITS: [(&str, &str); 5] = [
        ("_deg_s", " (deg/s)"),
        ("_per_s", " (per s)"),
        ("_deg", " (deg)"),
        ("_s", " (s)"),
        ("_m", " (m)"),
    ];
    let name = field.rsplit('@').next().unwrap_or_default();
    let split = UNITS.iter().find_map(|(suffix, unit)| Some((name.strip_suffix(suffix)?, *unit)));
    let (stem, unit) = split.unwrap_or((name, ""));
    let (first, rest) = stem.split_at(1);
    format!("{}{}{unit}", first.to_uppercase(), rest.replace('_', " "))
}
