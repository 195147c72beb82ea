//! The manual and the Python client name exactly the fields that a program is sent.

use super::watch_matches;
use ringer_game::programs::Programs;
use ringer_game::simulation::Simulation;
use ringer_rig::bout::playing;
use ringer_rig::yard::shipped;
use ringer_rules::Tick;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

const MANUAL: &str = include_str!("../../../../docs/programs.md");

/// It reads each sample through the client, and fails if a class declares other fields than it finds.
const READER: &str = r#"import json, ringer_bot
def check(value):
    if hasattr(value, "raw"):
        declared = type(value).__annotations__
        assert set(declared) == set(value.raw), (type(value), set(declared) ^ set(value.raw))
        for name, kind in declared.items():
            field = getattr(value, name)
            assert field is not None or "None" in kind, name
            assert not isinstance(field, dict) or kind.startswith("dict"), name
            check(field)
    elif isinstance(value, list):
        for item in value:
            assert not isinstance(item, (dict, float)), value
            check(item)
check(ringer_bot.hello())
check([ringer_bot.Percept(it) for it in json.load(open("samples.json"))])
@ringer_bot.action
def think(p, call): check(call)
ringer_bot.run()"#;

/// The paths of the fields in the manual's tables, each with whether it holds values by name. A
/// table's first heading, such as "In `me.weapons`", gives the path of its object.
fn documented() -> BTreeMap<String, bool> {
    let quoted = |cell: &'static str| cell.split('`').skip(1).step_by(2);
    let (mut fields, mut object) = (BTreeMap::new(), None);
    for line in MANUAL.lines() {
        match line.split('|').nth(1).map(str::trim) {
            None => object = None,
            Some("In a percept") => object = Some("percept".to_owned()),
            Some("In the hello") => object = Some("hello".to_owned()),
            Some(cell) if cell.starts_with("In `") => {
                object = quoted(cell).next().map(|path| format!("percept.{path}"));
            }
            Some(cell) => {
                let Some(object) = &object else { continue };
                let is_map = line.contains("by name");
                fields.extend(quoted(cell).map(|name| (format!("{object}.{name}"), is_map)));
            }
        }
    }
    fields
}

/// Adds the path of each field within `value`.
fn add_paths(
    value: &Value,
    path: &str,
    maps: &BTreeMap<String, bool>,
    paths: &mut BTreeSet<String>,
) {
    match value {
        Value::Object(fields) if maps.get(path) != Some(&true) => {
            for (name, field) in fields {
                paths.insert(format!("{path}.{name}"));
                add_paths(field, &format!("{path}.{name}"), maps, paths);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| add_paths(item, path, maps, paths)),
        _ => {}
    }
}

#[test]
fn the_manual_and_the_client_name_every_field_and_no_other() {
    let (documented, mut real, mut samples) = (documented(), BTreeSet::new(), Vec::new());
    watch_matches(|brain, situation| {
        let (percept, known) = (json!(brain.percept(situation)), real.len());
        add_paths(&percept, "percept", &documented, &mut real);
        if real.len() > known {
            add_paths(&json!(brain.hello(situation)), "hello", &documented, &mut real);
            samples.push(percept);
        }
    });
    // A row may name `a.b` with no row for `a`.
    let with_parents = documented.keys().flat_map(|path| {
        let parent = path.rsplit_once('.').map(|(parent, _)| parent).filter(|it| it.contains('.'));
        parent.into_iter().chain([path.as_str()]).map(str::to_owned)
    });
    let documented: BTreeSet<_> = with_parents.collect();
    let differences: Vec<_> = documented.symmetric_difference(&real).collect();
    assert!(differences.is_empty(), "{differences:?}");

    let (folder, mut settings) = (tempfile::tempdir().unwrap(), playing("deathmatch"));
    std::fs::write(folder.path().join("samples.json"), json!(samples).to_string()).unwrap();
    std::fs::write(folder.path().join("reader.py"), READER).unwrap();
    (settings.behaviours, settings.time_limit_s) =
        (vec![folder.path().join("reader.py")], Some(1.0));
    let mut simulation = Simulation::new(&shipped(), &settings, Tick(0)).unwrap();
    assert_eq!(Programs::waiting().play_with(&mut simulation, 1).unwrap().players[0].fault, None);
}
