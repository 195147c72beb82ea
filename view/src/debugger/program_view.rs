//! What a bot's program has answered, noted, printed and drawn.

use super::Marks;
use super::palette::{PROGRAM, QUIET, WARNING};
use egui::{Color32, Label, RichText, ScrollArea, Ui};
use glam::{Quat, Vec3};
use ringer_bots::{Answer, Decision, Keys};
use ringer_game::programs::{Mark, ProgramView};
use ringer_rules::printable;

const RING_SIDES: u32 = 32;
/// The share of the panel for the last think. It is fixed, so that the prints below do not jump.
const THINK_SHARE: f32 = 0.45;

pub(super) fn show(ui: &mut Ui, program: &ProgramView) {
    ui.separator();
    let title = RichText::new(format!("Program  {}", printable(&program.command))).strong();
    ui.add(Label::new(title).truncate());
    let area = ScrollArea::vertical().id_salt("think").auto_shrink(false);
    area.max_height(ui.available_height() * THINK_SHARE).show(ui, |ui| {
        if let Some(fault) = &program.fault {
            ui.colored_label(WARNING, format!("The bot stands still: {}", printable(fault)));
        } else if program.is_starting {
            ui.weak("Starting…");
        }
        for line in lines_of(&program.answer) {
            ui.label(printable(&line));
        }
        for note in &program.notes {
            ui.colored_label(PROGRAM, note);
        }
    });
    ui.weak(if program.printed.is_empty() { "It has printed nothing." } else { "Printed" });
    let area = ScrollArea::vertical().id_salt("printed").auto_shrink(false).stick_to_bottom(true);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        // The marks under a quoted line of a trace need a typeface of fixed width.
        let is_telling = |line: &&String| line.contains(|it: char| !" ~^".contains(it));
        for line in program.printed.iter().filter(is_telling) {
            ui.colored_label(QUIET, line);
        }
    });
}

fn lines_of(answer: &Answer) -> impl Iterator<Item = String> {
    let actions = answer.actions.iter().map(|(name, it)| format!("{name}: {}", summary_of(it)));
    let conditions = answer.conditions.iter().map(|(name, holds)| format!("{name} is {holds}"));
    let measures = answer.measures.iter().map(|(name, value)| format!("{name} = {value:.2}"));
    actions.chain(conditions).chain(measures)
}

fn summary_of(Decision { keys, turn, move_to, look_at, words, outcome }: &Decision) -> String {
    let Keys { forward, right, fire, alt, jump, crouch, sprint, reset, slot } = *keys;
    let numbers = [("forward", forward), ("right", right), ("slot", slot.into())].into_iter();
    let numbers = numbers.filter(|(_, it)| *it != 0.0).map(|(name, it)| format!("{name} {it:.1}"));
    let buttons = [
        ("fire", fire),
        ("alt", alt),
        ("jump", jump),
        ("crouch", crouch),
        ("sprint", sprint),
        ("reset", reset),
    ];
    let mut parts: Vec<_> = numbers.collect();
    parts.extend(buttons.iter().filter(|(_, is_held)| *is_held).map(|(name, _)| name.to_string()));
    parts.extend(turn.map(|[left, up]| format!("turn {left:.0}° left and {up:.0}° up")));
    parts.extend(move_to.map(|place| format!("move to {place:.1}")));
    parts.extend(look_at.map(|point| format!("look at {point:.1}")));
    parts.extend(words.iter().cloned());
    parts.extend(outcome.map(|outcome| format!("{outcome:?}").to_lowercase()));
    if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
}

pub(super) fn draw(marks: &Marks, program: &ProgramView) {
    for Mark { at, to, radius_m, text, color } in &program.marks {
        let colour =
            color.map_or(PROGRAM, |[red, green, blue]| Color32::from_rgb(red, green, blue));
        if let Some(to) = to {
            marks.line(*at, *to, colour, false);
        }
        if let Some(radius) = radius_m {
            let turn = |side| {
                Quat::from_rotation_y(side as f32 / RING_SIDES as f32 * std::f32::consts::TAU)
            };
            marks
                .outline((0..=RING_SIDES).map(|side| *at + turn(side) * Vec3::X * *radius), colour);
        }
        marks.pin(*at, text, colour, false);
    }
}
