//! Parameters and included files, from the command line.

use crate::program::Home;
use serde_json::Value;

const BOT: &str = r#"// Fires only once its patience has run out.
Behaviour(name: "Patient",
    parameters: [(name: "patience", value: 30, min: 0, max: 30)], // in seconds
    states: [(name: "Play", include: "parts/play.ron", with: [(name: "wait", value: $patience)])])
"#;
const PLAY: &str = r#"(parameters: [(name: "wait", value: 1, min: 0, max: 60)], states: [
    (name: "Wait", transitions: [(when: After(seconds: $wait), to: "Hunt")]),
    (name: "Hunt", actions: [Shoot, Pursue, Explore])])"#;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn home() -> Home {
    let home = Home::new();
    home.write("ada/bot.ron", BOT);
    home.write("ada/parts/play.ron", PLAY);
    home
}

#[test]
fn a_set_value_plays_as_a_saved_one_and_a_replay_needs_neither_file() {
    let home = home();
    home.write("ada/eager.ron", &BOT.replace("value: 30", "value: 0"));
    let play = |options: &str| {
        home.json(&words(&format!("simulate --seconds 3 --json {options}")))["state_hash"].clone()
    };
    let saved = play("--bot ada/bot.ron --bot ada/eager.ron");
    assert_ne!(play("--bot ada/bot.ron --bot ada/bot.ron"), saved);
    assert_eq!(
        play("--bot ada/bot.ron --bot ada/bot.ron --set 2:patience=0 --record a.replay"),
        saved
    );
    let [trace, _] = home.says(&words("bot trace ada/bot.ron --set patience=0"));
    assert!(trace.contains("active: Play/Hunt"), "{trace}");
    let complaint = home.complaint(&words("simulate --bot ada/bot.ron --set patients=1"));
    assert!(complaint.contains("did you mean `patience`?"), "{complaint}");

    std::fs::remove_dir_all(home.0.path().join("ada")).unwrap();
    assert_eq!(home.json(&words("replay a.replay --verify --json"))["state_hash"], saved);
}

#[test]
fn a_value_finds_its_bot_behind_a_team_and_among_copies() {
    let home = home();
    home.write("ada/eager.ron", &BOT.replace("value: 30", "value: 0"));
    home.write("ada/mate.ron", BOT);
    home.write("ada/team.ron", r#"Team(members: [(bot: "rookie"), (bot: "mate.ron")])"#);
    let play = |options: &str| {
        let line = "simulate --mode teams --traits default --seconds 2 --json --bot ada/team.ron";
        home.json(&words(&format!("{line} {options}")))["state_hash"].clone()
    };
    assert_eq!(play("--bot ada/bot.ron --set bot:patience=0"), play("--bot ada/eager.ron"));
}

#[cfg(unix)]
#[test]
fn a_link_cannot_bring_in_a_file_from_outside_the_folder() {
    let home = home();
    home.write("elsewhere.ron", PLAY);
    let part = home.0.path().join("ada/parts/play.ron");
    std::fs::remove_file(&part).unwrap();
    std::os::unix::fs::symlink("../../elsewhere.ron", part).unwrap();
    assert!(home.complaint(&words("bot check ada/bot.ron")).contains("outside the bot's folder"));
}

#[test]
fn a_tournament_follows_included_files_and_set_values_but_not_into_a_classmates_files() {
    let home = Home::new();
    let files = [("bot.ron", BOT), ("parts/play.ron", PLAY)];
    files.iter().for_each(|(name, text)| home.write(&format!("class/ada/{name}"), text));
    let files = files.map(|(name, text)| (name.to_owned(), text.replace("30", "20").into_bytes()));
    std::fs::write(home.0.path().join("class/bea.zip"), crate::class::zipped(&files.to_vec()))
        .unwrap();
    home.write("class/cy.ron", r#"(states: [(name: "Mine", include: "ada/bot.ron")])"#);
    let play = |options: &str| {
        let line = format!("tournament class --seeds 1 --seconds 2 --out results{options}");
        let [_, log] = home.says(&words(&line));
        assert!(
            log.contains("cannot include `ada/bot.ron`: it is not among this student's"),
            "{log}"
        );
        let matches = home.read("results/matches.jsonl");
        assert_eq!(matches.lines().count(), 2, "only the two bots play");
        serde_json::from_str::<Value>(matches.lines().next().unwrap()).unwrap()
    };
    let first = play("");
    home.write("class/ada/parts/play.ron", &PLAY.replace("Pursue", "Strafe"));
    let edited = play("");
    let set = play(" --set patience=0");
    assert!(first["key"] != edited["key"] && edited["key"] != set["key"]);
    assert!(set["players"][0]["state_seconds"]["Play/Hunt"].as_f64() > Some(1.0), "{set}");
    let command = set["command"].as_str().unwrap().replace('\'', "");
    let again = command.split(" --record").next().unwrap().replacen(
        "ringer simulate",
        "simulate --json",
        1,
    );
    assert_eq!(home.json(&words(&again))["state_hash"], set["state_hash"]);
}

#[test]
fn tuning_keeps_the_text_and_does_not_depend_on_the_jobs() {
    let home = home();
    let tune = |rest: &str| {
        format!(
            "bot tune ada/bot.ron --against rookie --seconds 1 --generations 1 --seeds 1 --test-seeds 5 {rest}"
        )
    };
    let report = home.json(&words(&tune("--json --jobs 1 --out ada/one.ron")));
    assert_eq!(home.json(&words(&tune("--json --jobs 3 --out ada/three.ron"))), report);
    // Nobody is killed within a second, whatever the value.
    assert_eq!((&report["verdict"], &report["after"]["drawn"]), (&"luck".into(), &10.into()));
    let value = report["parameters"][0]["after"].as_f64().unwrap();
    let tuned = home.read("ada/one.ron");
    assert!(
        value < 30.0 && tuned.ends_with(&BOT.replace("value: 30", &format!("value: {value}"))),
        "{tuned}"
    );

    home.write("ada/other.ron", BOT);
    for (rest, cause) in [
        ("--out ada/bot.ron", "one of this command's inputs"),
        ("--out ada/other.ron", "cannot write the tuned bot"),
        ("--out tuned.ron", "must be in the same folder"),
        ("--out ada/one.ron --set patience=3", "no parameter that is free to change"),
    ] {
        let complaint = home.complaint(&words(&tune(rest)));
        assert!(complaint.contains(cause), "{complaint}");
    }
}
