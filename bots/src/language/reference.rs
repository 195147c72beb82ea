//! The reference page of the language, written from the definitions themselves.

use super::spelling::spell;
use super::{
    Action, Condition, Dictionary, Gear, Goal, Kind, Measure, Style, Tactic, Target, Temperament,
    Traits, Words,
};
use fyrox_core::reflect::prelude::*;

/// Every word with its meaning and the ranges of its parameters, as Markdown.
pub(crate) fn reference(dictionary: &Dictionary) -> String {
    let caps = Traits {
        reaction_s: 0.0,
        turn_deg_s: f32::MAX,
        aim_error_deg: 0.0,
        overshoot: 0.0,
        view_deg: f32::MAX,
        ..Traits::default()
    };
    let caps: String =
        caps.past_caps().iter().map(|(field, cap)| format!("- `{field}`: {cap}\n")).collect();
    [
        "# Bot vocabulary\n\nThis page lists every word that a behaviour file can use. It is the output of\n\
         `ringer bot vocabulary`. Each word is shown with typical values, just as you write it in a file,\n\
         and you must give all of its parameters. For example:\n\n\
         ```ron\n\
         (name: \"Fight\", actions: [Shoot, KeepRange(near_m: 6.0, far_m: 14.0)],\n \
         transitions: [(when: Below(measure: Ammo, value: 0.25), to: \"Hide\")])\n\
         ```\n"
            .to_owned(),
        section::<Condition>("Conditions", dictionary),
        section::<Action>("Actions", dictionary),
        section::<Measure>("Measures", dictionary),
        record("Traits", &Traits::default()),
        format!("A match caps these traits. A file that asks for a better value plays with the cap:\n\n{caps}"),
        section::<Kind>("Kinds of state", dictionary),
        record("Tactics", &Tactic::default()),
        section::<Style>("Styles", dictionary),
        section::<Temperament>("Temperaments", dictionary),
        section::<Target>("Targets", dictionary),
        section::<Gear>("Gear", dictionary),
        section::<Goal>("Goals", dictionary),
    ]
    .join("\n")
}

fn section<W: Words>(title: &str, dictionary: &Dictionary) -> String {
    let mut text = format!("## {title}\n\n{}\n\n", tidy(W::ABOUT));
    for word in &dictionary.examples::<W>() {
        text += &format!("- `{}`: {}\n{}", spell(word), tidy(word.meaning()), fields(word, "  "));
    }
    text
}

fn record(title: &str, defaults: &(impl Reflect + serde::Serialize)) -> String {
    let (about, fields) = (tidy(defaults.doc()), fields(defaults, ""));
    format!("## {title}\n\n{about} The defaults:\n\n`{}`\n\n{fields}", spell(defaults))
}

fn fields(value: &dyn Reflect, indent: &str) -> String {
    let mut text = String::new();
    value.fields_ref(&mut |fields| {
        for field in fields {
            // The fields of an enum are reflected as `Variant@field`.
            let name = field.name.rsplit('@').next().unwrap_or_default();
            let range = field.min_value.zip(field.max_value);
            let range = range.map(|(min, max)| format!(" ({min} to {max})")).unwrap_or_default();
            text += &format!("{indent}- `{name}`{range}: {}\n", tidy(field.doc));
        }
    });
    text
}

fn tidy(doc: &str) -> String {
    doc.split_whitespace().collect::<Vec<_>>().join(" ")
}
