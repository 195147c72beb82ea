//! `ringer drill`, and the shipped drills.

use crate::program::Home;
use serde_json::Value;

const ONE_STATE: &str = "(states: [(name: \"All\", actions: [ChooseWeapon, Shoot, Dodge, \
    Fetch(kind: Weapon), Fetch(kind: Health), Explore, Sprint])])";
const IDLE: &str = r#"(states: [(name: "Idle", actions: [Stand]), (name: "Unused")])"#;

/// The exit status and the report of a run.
fn drill(home: &Home, arguments: &[&str]) -> (i32, Value) {
    let output = home.run(&[&["drill", "--json"], arguments].concat());
    let complaint = String::from_utf8_lossy(&output.stderr);
    let report = serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{complaint}"));
    (output.status.code().unwrap(), report)
}

fn reason(report: &Value) -> &str {
    report["drills"][0]["plays"][0]["reason"].as_str().unwrap_or("pass")
}

#[test]
fn each_shipped_drill_is_passed_by_its_solution() {
    let home = Home::new();
    let [list, _] = home.says(&["drill", "--list"]);
    let names: Vec<_> = list.lines().skip(1).filter_map(|it| it.split(' ').next()).collect();
    assert_eq!(names.len(), 10, "{list}");
    for name in names {
        let (status, report) =
            drill(&home, &[&format!("solutions/{name}"), name, "--keep", "none"]);
        assert_eq!(status, 0, "{report:#}");
    }
}

#[test]
fn the_starter_and_a_bot_of_one_state_fail_most_drills() {
    let home = Home::new();
    home.write("one.ron", ONE_STATE);
    for bot in ["starter", "one.ron"] {
        // With fewer seeds a weak bot is likelier to pass by luck, so this asks for more.
        let (status, report) = drill(&home, &[bot, "--seeds", "2", "--keep", "none"]);
        assert!(status == 3 && report["failed"].as_u64() > Some(5), "{report:#}");
    }
}

#[test]
fn a_failure_has_its_reason_and_a_replay_that_verifies() {
    let home = Home::new();
    home.write("idle.ron", IDLE);
    home.write("week/gunner.ron", r#"(states: [(name: "Fire", actions: [Shoot])])"#);
    home.write(
        "week/stand.drill",
        r#"Drill(task: "Live.", hint: "Move.", seconds: 20, seeds: 2,
            start: (at: [Item(name: "Sniper")], within_m: 2, health: 0.2, armour: 0.1, respawn: Never),
            opponents: [(name: "Gunner", bot: "gunner.ron", start: (at: [Player(name: "the bot")],
                within_m: 5, facing: Player(name: "the bot"), weapons: ["Shotgun"], invincible: true))],
            goals: [Never(when: AtLeast(measure: Deaths, value: 1))])"#,
    );
    let output = home.run(&["drill", "idle.ron", "week"]);
    let said = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(3), "{said}");
    for part in
        ["FAIL  stand: 0 of 2 seeds", "the bot was killed.", "Move.", "Drills passed: 0 of 1"]
    {
        assert!(said.contains(part), "{part}: {said}");
    }
    let result = home.json(&["replay", "drill-replays/stand.replay", "--verify", "--json"]);
    assert_eq!(
        (&result["players"][0]["name"], &result["players"][0]["kills"]),
        (&"Gunner".into(), &1.into())
    );
}

#[test]
fn a_start_is_what_the_goals_see_and_play_shows_the_faults_of_a_chart() {
    let home = Home::new();
    home.write("idle.ron", IDLE);
    home.write(
        "start.drill",
        r#"Drill(mode: "teams", arena: "kiln", seconds: 5, seeds: 1,
            start: (at: [Zone(name: "Wheel")], health: 0.5, weapons: ["sniper"]),
            partners: [(at: [Point(x: 12, y: 0, z: 2)], facing: Player(name: "Far"), armour: 1)],
            opponents: [(name: "Far", bot: "sparring/target",
                start: (at: [Point(x: 12, y: 0, z: -3)], facing: Point(x: 12, y: 0, z: -9)))],
            goals: [Hold(seconds: 5, when: All(of: [
                Holds(weapon: "Sniper"), InZone(name: "2"), AtLeast(measure: Armour, value: 1), Sees,
                AtLeast(measure: HowMany(when: Alive), value: 2),
                AtMost(measure: HowMany(when: HasPower), value: 0),
                AtLeast(measure: HowMany(when: AtMost(measure: Health, value: 0.5)), value: 1),
                AtMost(measure: HowMany(when: Owns(weapon: "Sniper")), value: 1),
                Of(who: "an opponent", when: All(of: [Seen, Near(place: Player(name: "the bot"), metres: 10)])),
            ]))])"#,
    );
    let (status, report) = drill(&home, &["idle.ron", "start.drill"]);
    assert_eq!((status, reason(&report)), (0, "pass"));
    assert!(report["findings"].to_string().contains("never entered `Unused`"), "{report:#}");
    assert!(!home.0.path().join("drill-replays").exists());
}

#[test]
fn a_team_and_a_program_are_drilled_and_a_broken_program_passes_nothing() {
    let home = Home::new();
    let team =
        |talks| format!(r#"Team(talks: {talks}, members: [(bot: "solutions/10-call-the-team")])"#);
    home.write("talks.ron", &team(true));
    home.write("silent.ron", &team(false));
    assert_eq!(drill(&home, &["talks.ron", "10", "--seeds", "5"]).0, 0);
    assert_eq!(
        drill(&home, &["silent.ron", "call-the-team", "--seeds", "1", "--keep", "none"]).0,
        3
    );

    home.write("live.drill", "Drill(seconds: 2, seeds: 1, goals: [AtEnd(when: Alive)])");
    home.says(&["bot", "new", "--python", "mine"]);
    assert_eq!(drill(&home, &["mine/bot.ron", "live.drill"]).0, 0);
    home.write("broken.py", "raise SystemExit(4)\n");
    let (status, report) = drill(&home, &["broken.py", "live.drill", "--keep", "none"]);
    assert!(status == 3 && reason(&report).contains("program"), "{report:#}");
}

#[test]
fn a_mistake_in_a_drill_is_refused_with_its_line() {
    let home = Home::new();
    let cases = [
        ("goals: []", "at least one goal"),
        ("version: 2", "from a newer Ringer"),
        ("goals: [Reech(when: Alive)]", "did you mean `Reach`?"),
        ("seconds: 9, goals: [Hold(when: Alive, seconds: 10)]", "must be from 0 to 9"),
        ("goals: [Reach(when: AtLeast(measure: Health, value: 50))]", "must be from 0 to 1"),
        ("partners: [()], goals: [Reach(when: Alive)]", "has no teams"),
        ("opponents: [(bot: \"rooky\")], goals: [Reach(when: Alive)]", "did you mean `rookie`?"),
        ("goals: [Reach(when: Holds(weapon: \"Snipr\"))]", "did you mean `Sniper`?"),
    ];
    for (fields, cause) in cases {
        home.write("bad.drill", &format!("Drill(\n{fields})"));
        let complaint = home.complaint(&["drill", "starter", "bad.drill"]);
        assert!(complaint.contains("bad.drill:2:") && complaint.contains(cause), "{complaint}");
    }
}
