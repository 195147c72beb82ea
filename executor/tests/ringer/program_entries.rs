//! Programs as entries of a tournament. They are trusted here, so that every system can run them.

use crate::class::{bot, column, files, save, zipped};
use crate::program::Home;
use crate::tournament::{check_command, matches};
use serde_json::Value;

pub const HUNTER: &str = r#"import random
from ringer_bot import Decision, action, run
@action
def think(p):
    return Decision("Shoot", "Explore", turn=(random.uniform(-9, 9), 0))
run()
"#;

pub fn play(home: &Home, more: &[&str]) -> Value {
    home.says(&[&["tournament", "--seeds", "1", "--seconds", "1", "--out", "out"], more].concat());
    home.read_json("out/standings.json")
}

/// Why the program of a student's bot failed in the last tournament; empty if it did not.
pub fn faults(home: &Home, student: &str) -> String {
    let report = home.read_json("out/standings.json");
    let standings = report["standings"].as_array().unwrap();
    let standing = standings.iter().find(|it| it["student"] == student);
    let faults = standing.unwrap_or_else(|| panic!("{student}: {report}"))["faults"].as_array();
    faults.into_iter().flatten().map(|fault| fault["cause"].as_str().unwrap()).collect()
}

#[test]
fn results_repeat_and_a_change_to_any_file_of_a_program_plays_its_matches_again() {
    let home = Home::new();
    let crash = "from ringer_bot import action, run\n@action\ndef think(p):\n    1 / 0\nrun()";
    let class =
        [("ada/bot.py", HUNTER.into()), ("ada/weights.bin", vec![1]), ("bo/bot.py", crash.into())];
    save(&home, "class", &files(class));
    let run = |out: &str, jobs: &str| {
        let typed = ["tournament", "class", "rookie", "--seeds", "1", "--seconds", "2"];
        let said =
            home.says(&[&typed[..], &["--trust-programs", "--out", out, "--jobs", jobs]].concat());
        (said, ["matches.jsonl", "report.html"].map(|name| home.read(&format!("{out}/{name}"))))
    };
    let ([summary, _], reports) = run("out", "1");
    assert!(run("again", "3").1 == reports);
    let cause = "stood still in 4 of 4 matches: its program crashed: ZeroDivisionError";
    assert!(summary.contains(&format!("bo: bot {cause}")), "{summary}");
    assert!(reports[1].contains(cause) && home.read("out/standings.csv").contains(cause));
    assert_eq!(faults(&home, "ada"), "");
    check_command(&home, &matches(&home, "out")[0]);

    assert!(run("out", "1").0[1].starts_with("6 of 6"));
    home.write("class/ada/weights.bin", "2");
    assert!(run("out", "1").0[1].starts_with("2 of 6"));
}

#[test]
fn only_programs_with_the_same_files_are_copies() {
    let home = Home::new();
    let other = HUNTER.replace('9', "5");
    let class = [("ada.py", HUNTER.into()), ("bo.py", HUNTER.into()), ("cy.py", other.into())];
    save(&home, "class", &files(class));
    let typed = ["tournament", "class", "--free-for-all", "--seeds", "1", "--seconds", "1"];
    let [_, warnings] = home.says(&[&typed[..], &["--trust-programs", "--out", "out"]].concat());
    assert_eq!(warnings.matches("is the same as").count(), 1, "{warnings}");
    assert!(warnings.contains("bo.py is the same as"));
}

#[test]
fn a_program_past_a_limit_costs_only_its_own_student_and_no_zip_writes_outside() {
    let home = Home::new();
    let long = format!("long/{}", "x".repeat(300));
    let mut class = files([
        ("ada/bot.ron", bot("A")),
        ("bo/bot.py", HUNTER.into()),
        ("bo/../../escaped.py", vec![]),
        ("long/bot.py", HUNTER.into()),
        (&long, vec![]),
        ("many/bot.py", HUNTER.into()),
    ]);
    class.extend((0..5000).map(|at| (format!("many/{at}.png"), vec![])));
    save(&home, "", &files([("class.zip", zipped(&class))]));
    let report = play(&home, &["class.zip", "--trust-programs"]);
    assert_eq!(column(&report, "standings", "student"), ["ada", "bo"]);
    let errors = column(&report, "rejected", "error");
    assert!(errors[0].contains("bot.py: no file can have the name"), "{errors:?}");
    assert!(errors[1].ends_with("bot.py: its folder holds more than 5000 files"));
    let copies = home.0.path().join("out/progress").read_dir().unwrap().flatten();
    let folders: Vec<_> = copies.map(|it| it.path()).filter(|it| it.is_dir()).collect();
    assert_eq!((folders.len(), folders[0].read_dir().unwrap().count()), (1, 2));
    assert!(!home.0.path().join("out/escaped.py").exists());
}
