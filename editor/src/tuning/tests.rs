//! Edits as the form makes them, on real files.

use super::edit::{Edit, value_at};
use super::field::Field;
use super::rows::{Folds, Row, as_item, rows_of};
use ringer_bots::Behaviour;
use ringer_bots::language::{Action, Condition, Measure, State, Transition};
use ringer_game::content::{BehaviourAsset, Content, WeaponAsset};
use ringer_game::tuning::{Tunable, Tuned, TunedFile, TunedKind};
use ringer_rules::Random;
use ringer_rules::weapons::{Trigger, Weapon};
use std::path::PathBuf;
use std::sync::LazyLock;

ringer_bots::word! {
    /// A word that only this game has.
    struct Kick {
        /// How hard.
        power: f32 = 0.5; 0.0, 1.0, 0.1,
        /// How often.
        times: u32 = 1; 1, 9, 1,
        /// With what.
        by: Trigger = Trigger::Single,
    }
}

impl ringer_bots::ActionWord for Kick {
    type State = ();

    fn act(&self, _: &mut ringer_bots::Actor, _: &mut ()) -> Option<ringer_bots::Outcome> {
        None
    }
}

fn content() -> &'static Content {
    static CONTENT: LazyLock<Content> = LazyLock::new(|| {
        Content::open(None, ringer_modes::registry().bot_action::<Kick>()).unwrap()
    });
    &CONTENT
}

struct Desk {
    _folder: tempfile::TempDir,
    file: TunedFile,
}

/// `value`, as if a file had said it.
fn tuned<T: Tunable>(value: T::Value) -> Tuned {
    let mut tuned = Desk::with::<T>("()").file.value().unwrap();
    tuned.value_mut().set(Box::new(value)).unwrap();
    tuned
}

impl Desk {
    fn with<T: Tunable>(bytes: impl AsRef<[u8]>) -> Self {
        Self::of_kind(TunedKind::of::<T>(), bytes)
    }

    fn of_kind(kind: TunedKind, bytes: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("file");
        std::fs::write(&file, bytes).unwrap();
        Self { _folder: folder, file: TunedFile::read(kind, &file, content().registry()).unwrap() }
    }

    #[track_caller]
    fn edit(&mut self, path: &str, edit: Edit) -> &mut Self {
        let new = edit.applied(&self.file.value().unwrap(), path).unwrap();
        self.save(&new)
    }

    #[track_caller]
    fn save(&mut self, new: &Tuned) -> &mut Self {
        self.file.replace_with(&self.file.saying(new).unwrap()).unwrap();
        self.file = self.file.read_again().unwrap();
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

fn unfolded(value: &Tuned) -> Vec<Row> {
    let (mut folds, content) = (Folds::new(), content());
    loop {
        let rows = rows_of(value, None, &folds, content);
        let folded = rows.iter().filter(|row| row.is_open == Some(false));
        match folded.map(|row| (row.path.clone(), true)).collect::<Folds>() {
            more if more.is_empty() => return rows,
            more => folds.extend(more),
        }
    }
}

fn shipped(kind: TunedKind) -> Vec<PathBuf> {
    let files = ringer_package::files_below(&content().file(kind.folder).unwrap(), "").unwrap();
    let mut files: Vec<_> = files.into_iter().map(|(_, file)| file).collect();
    files.retain(|file| file.extension().is_some_and(|it| it == kind.extension));
    // Team files lie among the behaviours, and have no form.
    let source_of = |file: &PathBuf| {
        ringer_rules::files::Source::new("", &std::fs::read(file).unwrap()).unwrap()
    };
    files.retain(|file| !ringer_game::team_file::TeamFile::is_meant(&source_of(file)));
    assert!(files.len() >= 4);
    files
}

/// Something that the row's widgets or its menu could ask for.
fn any_edit(row: &Row, rows: &[Row], value: &Tuned, random: &mut Random) -> Edit {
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
        (&Field::Slider { min, max, .. }, ..) => Edit::Number(random.between(min, max).into()),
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

fn survives_any_edits(kind: TunedKind) {
    for (file, seed) in shipped(kind).iter().zip(0..) {
        let mut random = Random::new(seed, 0);
        let text = std::fs::read_to_string(file).unwrap();
        for text in [annotated(&text, &mut random), text] {
            let mut desk = Desk::of_kind(kind, &text);
            let (first, comments) = (desk.file.clone(), desk.comments());
            assert_eq!(desk.save(&first.value().unwrap()).text(), text, "{}", file.display());
            for _ in 0..40 {
                let value = desk.file.value().unwrap();
                let rows = unfolded(&value);
                let row = random.pick(&rows).unwrap();
                match any_edit(row, &rows, &value, &mut random).applied(&value, &row.path) {
                    Ok(new) => assert_eq!(desk.save(&new).comments(), comments, "{}", desk.text()),
                    Err(refusal) => {
                        let cause = refusal.to_string();
                        assert!(
                            cause.contains("a state") || cause.contains("a parameter"),
                            "{cause}"
                        );
                    }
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
    survives_any_edits(TunedKind::of::<BehaviourAsset>());
}

#[test]
fn every_other_shipped_file_says_what_the_form_says_after_any_edits_and_keeps_its_comments() {
    content().registry().tuned_kinds().into_iter().skip(1).for_each(survives_any_edits);
}

#[test]
fn every_word_and_field_has_a_widget_and_a_tooltip() {
    let vocabulary = content().registry().vocabulary();
    let above = |measure| Condition::Above { measure, value: 0.0 };
    let measures = vocabulary.examples::<Measure>().into_iter().map(above);
    let conditions = vocabulary.examples::<Condition>().into_iter().chain(measures);
    let transitions = conditions.map(|when| Transition { when, ..Transition::default() }).collect();
    let state = State { actions: vocabulary.examples::<Action>(), transitions, ..State::default() };
    let behaviour = Behaviour { states: vec![state], ..Behaviour::default() };
    let mut values = vec![tuned::<BehaviourAsset>(behaviour)];
    for trigger in [Trigger::Charged, Trigger::Burst, Trigger::Paired] {
        values.push(tuned::<WeaponAsset>(Weapon { trigger, ..Weapon::default() }));
    }
    for kind in content().registry().tuned_kinds().into_iter().skip(1) {
        let read = |file: &PathBuf| TunedFile::read(kind, file, content().registry())?.value();
        values.extend(shipped(kind).iter().map(|file| read(file).unwrap()));
    }
    for rows in values.iter().map(unfolded) {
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
    let weapon = |trigger| {
        among(
            unfolded(&tuned::<WeaponAsset>(Weapon { trigger, ..Weapon::default() })),
            "charge burst tags",
        )
    };
    let triggers = [Trigger::Single, Trigger::Charged, Trigger::Burst, Trigger::Paired];
    assert_eq!(triggers.map(weapon), ["", "charge", "burst", "tags"]);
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
    let hunter = Desk::with::<BehaviourAsset>(HUNTER).file.value().unwrap();
    let rows = rows_of(&hunter, None, &Folds::new(), content());
    let last = rows.last().unwrap();
    assert_eq!((&*last.label, &last.field), ("Fight", &Field::Summary("Shoot, Pursue".into())));
    let rows = unfolded(&hunter);
    let target = rows.iter().find(|row| row.path == "states[0].transitions[0].to").unwrap();
    let options = ["Roam", "Fight"].map(|name| (name.to_owned(), String::new())).to_vec();
    assert_eq!(target.field, Field::Choice { options, chosen: 1 });
}

#[test]
fn renaming_a_state_keeps_its_transitions_and_touches_nothing_else() {
    let mut desk = Desk::with::<BehaviourAsset>(HUNTER);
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
    let mut desk = Desk::with::<BehaviourAsset>(HUNTER);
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
    let mut desk = Desk::with::<BehaviourAsset>(HUNTER);
    for index in 0..2 {
        let state = value_at(&desk.file.value().unwrap(), &format!("states[{index}]")).unwrap();
        desk.edit("states[1].states", Edit::Paste(state));
    }
    let pasted = desk.edit("states[1]", Edit::Duplicate).file.value().unwrap();
    let pasted = pasted.get::<Behaviour>().unwrap();
    let names: Vec<_> = pasted.all_states().iter().map(|state| state.name.as_str()).collect();
    assert_eq!(names[..5], ["Roam", "Fight", "Roam 2", "Fight 2", "Roam 3"]);
    assert_eq!(pasted.states[1].states[1].states[0].transitions[0].to, "Fight 2");
    assert!(BehaviourAsset::check(&desk.file.source().unwrap(), content()).is_ok());
}

#[test]
fn parameters_have_sliders_and_their_uses_last_through_every_edit() {
    let file = r#"(
    parameters: [(name: "near", value: 6, min: 2, max: 20)], // tuned by hand
    states: [
        (name: "A", actions: [KeepRange(near_m: $near /* close */, far_m: 30)]),
        (name: "B", actions: [Kick(power: 0.5, times: 2, by: Single)],
         transitions: [(when: EnemyWithin(metres: $near), to: "A")]),
    ],
)"#;
    let mut desk = Desk::with::<BehaviourAsset>(file);
    let rows = unfolded(&desk.file.value().unwrap());
    let field = |path: &str| &rows.iter().find(|row| row.path == path).unwrap().field;
    let slider = Field::Slider { value: 6.0, min: 2.0, max: 20.0, step: 0.1, decimals: 1 };
    assert_eq!(*field("parameters[0]"), slider);
    let summary = Field::Summary("EnemyWithin(metres: $near)".into());
    assert_eq!(*field("states[1].transitions[0]"), summary);
    let near = "states[0].actions[0].KeepRange@near_m";
    assert!(matches!(field(near), Field::Choice { options, chosen: 0 } if options[0].0 == "$near"));

    desk.edit("parameters[0]", Edit::Number(7.4321));
    assert_eq!(desk.text(), file.replace("value: 6", "value: 7.4"));
    desk.edit("parameters[0].name", Edit::Text("близко".into()));
    let renamed = file.replace("value: 6", "value: 7.4").replace("$near", "$близко");
    assert_eq!(desk.text(), renamed.replace("\"near\"", "\"близко\""));
    desk.edit("states[1].actions[0].Kick@times", Edit::MakeParameter)
        .edit("states[0]", Edit::Duplicate)
        .edit(near, Edit::Text("(a plain number)".into()))
        .edit("states[2]", Edit::Move(-2));
    let text = desk.text();
    for part in ["times: $times", "value: 2, min: 1, max: 9, step: 1", "near_m: 7.4 /* close */"] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert_eq!((text.matches("$близко").count(), desk.comments().len()), (2, 2), "{text}");
    BehaviourAsset::check(&desk.file.source().unwrap(), content()).unwrap();
}

#[test]
fn a_struct_whose_fields_are_all_needed_is_written_whole() {
    let mut desk = Desk::with::<WeaponAsset>("Weapon(damage: 5)");
    desk.edit("tint.green", Edit::Number(7.0));
    assert_eq!(desk.text(), "Weapon(damage: 5, tint: (red: 255, green: 7, blue: 255))");
}

#[test]
fn a_file_from_windows_keeps_its_line_ends_and_its_text() {
    let mut desk = Desk::with::<WeaponAsset>("\u{feff}// Zoë\r\nWeapon(\r\n\tdamage: 5,\r\n)\r\n");
    desk.edit("pellets", Edit::Number(2.0));
    assert_eq!(desk.text(), "\u{feff}// Zoë\r\nWeapon(\r\n\tdamage: 5,\r\n\tpellets: 2,\r\n)\r\n");
    let mut desk = Desk::with::<WeaponAsset>(b"// Zo\xeb\nWeapon(damage: 5)");
    assert_eq!(desk.edit("damage", Edit::Number(6.0)).text(), "// Zoë\nWeapon(damage: 6)");
}

#[test]
fn a_file_that_does_not_parse_or_has_changed_or_is_locked_is_never_overwritten() {
    let value = tuned::<WeaponAsset>(Weapon { damage: 6.0, ..Weapon::default() });
    for faulty in ["Weapon(damage: 5", "Weapon(damgae: 5)", "Weapon(version: 99)", ""] {
        assert!(Desk::with::<WeaponAsset>(faulty).file.saying(&value).is_err(), "{faulty}");
    }
    let desk = Desk::with::<WeaponAsset>("Weapon(damage: 5)");
    let (path, next) = (desk.file.file(), desk.file.saying(&value).unwrap());
    assert!(desk.file.kind().create(path).is_err());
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
    for kind in content().registry().tuned_kinds() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("Zoë");
        kind.create(&file).unwrap();
        let source = TunedFile::read(kind, &file, content().registry()).unwrap().source().unwrap();
        assert_eq!((kind.check)(&source, content()).unwrap(), [""; 0], "{}", kind.title);
    }
}

#[test]
fn a_registered_word_is_picked_and_edited_like_any_other() {
    let mut desk = Desk::with::<BehaviourAsset>(HUNTER);
    desk.edit("states[1].actions[1]", Edit::Text("Kick".into()))
        .edit("states[1].actions[1].Kick@times", Edit::Number(3.0))
        .edit("states[1].actions[1].Kick@by", Edit::Text("Burst".into()));
    assert_eq!(desk.text(), HUNTER.replace("Pursue", "Kick(power: 0.5, times: 3, by: Burst)"));
    let rows = unfolded(&desk.file.value().unwrap());
    let times = rows.iter().find(|row| row.label == "Times").unwrap();
    assert_eq!(times.tip, "How often.\nFrom 1 to 9.");
}

#[test]
fn a_weapon_whose_parts_the_game_would_refuse_has_a_finding() {
    for (part, cause) in [
        (r#"projectile: "data/prefabs/weapons/blaster.rgs""#, "it has no Projectile script"),
        (r#"sounds: ["data/bots/regular.ron"]"#, "the wrong kind of file"),
        (r#"model: "data/absent.rgs""#, "there is no such file"),
    ] {
        let source = Desk::with::<WeaponAsset>(format!("({part})")).file.source().unwrap();
        let finding = WeaponAsset::check(&source, content()).unwrap_err().to_string();
        assert!(finding.contains(cause), "{finding}");
    }
}
