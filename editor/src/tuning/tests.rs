//! Edits as the form makes them, on real files.

use super::edit::{Edit, value_at};
use super::rows::{Field, Folds, Row, as_item, rows_of};
use super::subject::Subject;
use ringer_bots::Behaviour;
use ringer_bots::language::{Action, Condition, Measure, State, Transition, Words};
use ringer_game::content::Content;
use ringer_game::tuning::{Tunable, TunedFile, create};
use ringer_rules::Random;
use ringer_rules::duel;
use ringer_rules::weapons::{Trigger, Weapon};
use std::path::PathBuf;

fn content() -> Content {
    Content::open(None, ringer_modes::registry()).unwrap()
}

struct Desk<T> {
    _folder: tempfile::TempDir,
    file: TunedFile<T>,
}

impl<T: Subject> Desk<T> {
    fn with(bytes: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        std::fs::write(&file, bytes).unwrap();
        Self { _folder: folder, file: TunedFile::read(&file).unwrap() }
    }

    #[track_caller]
    fn edit(&mut self, path: &str, edit: Edit) -> &mut Self {
        let new = edit.applied(&self.file.value().unwrap(), path).unwrap();
        self.save(&new)
    }

    #[track_caller]
    fn save(&mut self, new: &T) -> &mut Self {
        self.file.replace_with(&self.file.saying(new).unwrap()).unwrap();
        self.file = TunedFile::read(self.file.file()).unwrap();
        assert_eq!(&self.file.value().unwrap(), new);
        self
    }

    fn text(&self) -> String {
        std::fs::read_to_string(self.file.file()).unwrap()
    }

    fn comments(&self) -> Vec<String> {
        let mut all: Vec<_> = self.file.source().unwrap().comments().map(str::to_owned).collect();
        all.sort();
        all
    }
}

fn unfolded<T: Subject>(value: &T) -> Vec<Row> {
    let (mut folds, content) = (Folds::new(), content());
    loop {
        let rows = rows_of(value, &folds, &content);
        let folded = rows.iter().filter(|row| row.is_open == Some(false));
        match folded.map(|row| (row.path.clone(), true)).collect::<Folds>() {
            more if more.is_empty() => return rows,
            more => folds.extend(more),
        }
    }
}

fn shipped<T: Tunable>() -> Vec<PathBuf> {
    let files = ringer_package::files_below(&content().file(T::FOLDER).unwrap(), "").unwrap();
    let mut files: Vec<_> = files.into_iter().map(|(_, file)| file).collect();
    files.retain(|file| file.extension().is_some_and(|it| it == T::EXTENSION));
    assert!(files.len() >= 4);
    files
}

/// Something that the row's widgets or its menu could ask for.
fn any_edit<T: Subject>(row: &Row, rows: &[Row], value: &T, random: &mut Random) -> Edit {
    match (&row.field, (random.unit() * 8.0) as u32, as_item(&row.path)) {
        (_, 0, Some(_)) => Edit::Remove,
        (_, 1, Some(_)) => Edit::Move(*random.pick(&[-1, 1]).unwrap()),
        (_, 2, Some(_)) => Edit::Duplicate,
        (_, 3, _) | (Field::Summary(_), ..) => {
            let own = value_at(value, &row.path).unwrap();
            let all = rows.iter().filter_map(|other| value_at(value, &other.path));
            let alike: Vec<_> = all.filter(|other| other.type_name() == own.type_name()).collect();
            Edit::Paste(random.pick(&alike).unwrap().try_clone_box().unwrap())
        }
        (Field::List, ..) => Edit::Add,
        (Field::Flag(flag), ..) => Edit::Flag(!flag),
        (&Field::Number { min, max, .. }, ..) => {
            Edit::Number(random.between(min as f32, max as f32).into())
        }
        (Field::Text(text), ..) => Edit::Text(format!("{text} \"ж\" // \\")),
        (Field::Choice { options, .. }, ..) => Edit::Text(random.pick(options).unwrap().0.clone()),
    }
}

/// A comment of either sort after about every fourth mark.
fn annotated(text: &str, random: &mut Random) -> String {
    let source = ringer_rules::files::Source::new("", text.as_bytes()).unwrap();
    let mut text = source.text().to_owned();
    let marks = source.tokens().filter(|span| "([,:)]".contains(&source.text()[span.clone()]));
    for (number, span) in marks.collect::<Vec<_>>().into_iter().enumerate().rev() {
        match (random.unit() * 8.0) as u32 {
            0 => text.insert_str(span.end, &format!(" /* {number}, /* ( */ */")),
            1 => text.insert_str(span.end, &format!(" // {number} ] \"\n")),
            _ => {}
        }
    }
    text
}

fn survives_any_edits<T: Subject>() {
    for (file, seed) in shipped::<T>().iter().zip(0..) {
        let mut random = Random::new(seed, 0);
        let text = std::fs::read_to_string(file).unwrap();
        for text in [annotated(&text, &mut random), text] {
            let mut desk = Desk::<T>::with(&text);
            let (first, comments) = (desk.file.clone(), desk.comments());
            assert_eq!(desk.save(&first.value().unwrap()).text(), text, "{}", file.display());
            for _ in 0..40 {
                let value = desk.file.value().unwrap();
                let rows = unfolded(&value);
                let row = random.pick(&rows).unwrap();
                match any_edit(row, &rows, &value, &mut random).applied(&value, &row.path) {
                    Ok(new) => assert_eq!(desk.save(&new).comments(), comments, "{}", desk.text()),
                    Err(refusal) => assert!(refusal.to_string().contains("state"), "{refusal}"),
                }
            }
            assert_ne!(desk.text(), text);
            desk.file.replace_with(&first).unwrap();
            assert_eq!(desk.text(), text);
        }
    }
}

#[test]
fn every_shipped_behaviour_says_what_the_form_says_after_any_edits_and_keeps_its_comments() {
    survives_any_edits::<Behaviour>();
}

#[test]
fn every_shipped_weapon_and_action_says_what_the_form_says_after_any_edits_and_keeps_its_comments()
{
    survives_any_edits::<Weapon>();
    survives_any_edits::<duel::Action>();
}

#[test]
fn every_word_and_field_has_a_widget_and_a_tooltip() {
    let above = |measure| Condition::Above { measure, value: 0.0 };
    let conditions =
        Condition::examples().into_iter().chain(Measure::examples().into_iter().map(above));
    let transitions = conditions.map(|when| Transition { when, ..Transition::default() }).collect();
    let state = State { actions: Action::examples(), transitions, ..State::default() };
    let behaviour = Behaviour { states: vec![state], ..Behaviour::default() };
    let steps = vec![duel::Step { bolts: 1, stagger_s: 0.1, ..Default::default() }; 2];
    let actions = duel::Slot::ALL
        .map(|slot| unfolded(&duel::Action { slot, steps: steps.clone(), ..Default::default() }));
    let weapons = [Trigger::Charged, Trigger::Burst, Trigger::Paired]
        .map(|trigger| unfolded(&Weapon { trigger, ..Weapon::default() }));
    for rows in [unfolded(&behaviour)].into_iter().chain(weapons).chain(actions) {
        for (row, next) in rows.iter().zip(rows.iter().skip(1).map(Some).chain([None])) {
            let has_rows = next.is_some_and(|next| next.depth > row.depth);
            assert!(has_rows || !matches!(row.field, Field::Summary(_)), "{}", row.path);
            assert!(!row.tip.is_empty(), "{}", row.path);
        }
    }
}

#[test]
fn a_field_is_shown_only_while_it_has_an_effect() {
    let among = |rows: Vec<Row>, paths: &str| {
        let shown = paths.split(' ').filter(|path| rows.iter().any(|row| row.path == *path));
        shown.collect::<Vec<_>>().join(" ")
    };
    let weapon =
        |trigger| among(unfolded(&Weapon { trigger, ..Weapon::default() }), "charge burst tags");
    let triggers = [Trigger::Single, Trigger::Charged, Trigger::Burst, Trigger::Paired];
    assert_eq!(triggers.map(weapon), ["", "charge", "burst", "tags"]);
    let action = |slot, steps| {
        let rows = unfolded(&duel::Action { slot, steps, ..Default::default() });
        among(rows, "speed model sounds combo_s steps[0].bolt_speed steps[0].knockback_m")
    };
    let step = duel::Step::default();
    assert_eq!(action(duel::Slot::Move, vec![]), "speed");
    assert_eq!(action(duel::Slot::Melee, vec![step; 2]), "model sounds combo_s");
    assert_eq!(
        action(duel::Slot::Ranged, vec![duel::Step { bolts: 1, stagger_s: 0.1, ..step }]),
        "sounds steps[0].bolt_speed steps[0].knockback_m"
    );
}

const HUNTER: &str = r#"// A hunter.
Behaviour(
    initial: "Roam",
    states: [
        // Looks about.
        (name: "Roam", actions: [Patrol], // for ever
         transitions: [(when: EnemyVisible, to: "Fight")]),

        // Fights.
        (name: "Fight",
         // Both at once.
         actions: [Shoot, Pursue],
         transitions: [(when: EnemyLost, held_s: 1.50, to: "Roam")]),
    ],
)
"#;

#[test]
fn a_folded_state_shows_its_name_and_a_target_is_picked_from_the_states() {
    let hunter: Behaviour = Desk::with(HUNTER).file.value().unwrap();
    let rows = rows_of(&hunter, &Folds::new(), &content());
    let last = rows.last().unwrap();
    assert_eq!((&*last.label, &last.field), ("Fight", &Field::Summary("Shoot, Pursue".into())));
    let rows = unfolded(&hunter);
    let target = rows.iter().find(|row| row.path == "states[0].transitions[0].to").unwrap();
    let options = ["Roam", "Fight"].map(|name| (name.to_owned(), String::new())).to_vec();
    assert_eq!(target.field, Field::Choice { options, chosen: 1 });
}

#[test]
fn renaming_a_state_keeps_its_transitions_and_touches_nothing_else() {
    let mut desk = Desk::<Behaviour>::with(HUNTER);
    desk.edit("states[0].name", Edit::Text("Walk".into()));
    assert_eq!(desk.text(), HUNTER.replace("Roam", "Walk"));
    for taken in ["Fight", " "] {
        assert!(
            Edit::Text(taken.into())
                .applied(&desk.file.value().unwrap(), "states[0].name")
                .is_err()
        );
    }
}

#[test]
fn additions_are_written_as_a_person_would_and_comments_follow_what_they_are_about() {
    let mut desk = Desk::<Behaviour>::with(HUNTER);
    desk.edit("traits.reaction_s", Edit::Number(0.35 + 0.01))
        .edit("states[1].actions[1]", Edit::Text("KeepRange".into()))
        .edit("states[1].transitions", Edit::Add)
        .edit("states[0].actions[0]", Edit::Remove)
        .edit("states[1]", Edit::Move(-1))
        .edit("states", Edit::Add);
    let expected = r#"// A hunter.
Behaviour(
    traits: (reaction_s: 0.36),
    initial: "Roam",
    states: [
        // Fights.
        (name: "Fight",
         // Both at once.
         actions: [Shoot, KeepRange(near_m: 6, far_m: 14)],
         transitions: [
            (when: EnemyLost, held_s: 1.50, to: "Roam"),
            (when: EnemyVisible, to: "Roam"),
         ]),
        // Looks about.
        (name: "Roam",
         // for ever
         transitions: [(when: EnemyVisible, to: "Fight")]),
        (name: "New state"),
    ],
)
"#;
    assert_eq!(desk.text(), expected, "{}", desk.text());
}

#[test]
fn a_pasted_state_gets_free_names_and_keeps_its_inner_transitions() {
    let mut desk = Desk::<Behaviour>::with(HUNTER);
    for index in 0..2 {
        let state = value_at(&desk.file.value().unwrap(), &format!("states[{index}]")).unwrap();
        desk.edit("states[1].states", Edit::Paste(state));
    }
    let pasted = desk.edit("states[1]", Edit::Duplicate).file.value().unwrap();
    let names: Vec<_> = pasted.all_states().iter().map(|state| state.name.as_str()).collect();
    assert_eq!(names[..5], ["Roam", "Fight", "Roam 2", "Fight 2", "Roam 3"]);
    assert_eq!(pasted.states[1].states[1].states[0].transitions[0].to, "Fight 2");
    assert!(Behaviour::check(&desk.file.source().unwrap(), &content()).is_ok());
}

#[test]
fn a_struct_whose_fields_are_all_needed_is_written_whole() {
    let mut desk = Desk::<Weapon>::with("Weapon(damage: 5)");
    desk.edit("tint.green", Edit::Number(7.0));
    assert_eq!(desk.text(), "Weapon(damage: 5, tint: (red: 255, green: 7, blue: 255))");
}

#[test]
fn a_file_from_windows_keeps_its_line_ends_and_its_text() {
    let mut desk = Desk::<Weapon>::with("\u{feff}// Zoë\r\nWeapon(\r\n\tdamage: 5,\r\n)\r\n");
    desk.edit("pellets", Edit::Number(2.0));
    assert_eq!(desk.text(), "\u{feff}// Zoë\r\nWeapon(\r\n\tdamage: 5,\r\n\tpellets: 2,\r\n)\r\n");
    let mut desk = Desk::<Weapon>::with(b"// Zo\xeb\nWeapon(damage: 5)");
    assert_eq!(desk.edit("damage", Edit::Number(6.0)).text(), "// Zoë\nWeapon(damage: 6)");
}

#[test]
fn a_file_that_does_not_parse_or_has_changed_or_is_locked_is_never_overwritten() {
    let value = Weapon { damage: 6.0, ..Weapon::default() };
    for faulty in ["Weapon(damage: 5", "Weapon(damgae: 5)", "Weapon(version: 99)", ""] {
        assert!(Desk::<Weapon>::with(faulty).file.saying(&value).is_err(), "{faulty}");
    }
    let desk = Desk::<Weapon>::with("Weapon(damage: 5)");
    let (path, next) = (desk.file.file(), desk.file.saying(&value).unwrap());
    assert!(create::<Weapon>(path).is_err());
    std::fs::write(path, "Weapon(damage: 5 // half typed").unwrap();
    assert!(desk.file.replace_with(&next).unwrap_err().to_string().contains("changed elsewhere"));
    assert_eq!(desk.text(), "Weapon(damage: 5 // half typed");

    std::fs::write(path, "Weapon(damage: 5)").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    assert!(desk.file.replace_with(&next).unwrap_err().to_string().contains("read-only"));
}

#[test]
fn new_files_have_no_findings() {
    fn findings<T: Tunable>() -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("Zoë");
        create::<T>(&file).unwrap();
        T::check(&TunedFile::<T>::read(&file).unwrap().source().unwrap(), &content()).unwrap()
    }
    assert_eq!(
        [findings::<Behaviour>(), findings::<Weapon>(), findings::<duel::Action>()].concat(),
        [""; 0]
    );
}

#[test]
fn a_weapon_whose_parts_the_game_would_refuse_has_a_finding() {
    for (part, cause) in [
        (r#"projectile: "data/prefabs/weapons/blaster.rgs""#, "it has no Projectile script"),
        (r#"sounds: ["data/bots/regular.ron"]"#, "the wrong kind of file"),
        (r#"model: "data/absent.rgs""#, "there is no such file"),
    ] {
        let source = Desk::<Weapon>::with(format!("({part})")).file.source().unwrap();
        let finding = Weapon::check(&source, &content()).unwrap_err().to_string();
        assert!(finding.contains(cause), "{finding}");
    }
}
