//! `ringer tournament`

use crate::program::{self, Home};
use serde_json::{Value, json};

const REPORTS: [&str; 4] = ["standings.json", "standings.csv", "matches.jsonl", "report.html"];
const HOSTILE: &str = "=<script>x</script>";

/// A good bot, two statues of one name, and a broken file.
fn class() -> Home {
    let home = Home::new();
    home.write("class/good.ron", include_str!("../../../data/bots/veteran.ron"));
    let statue = format!(
        r#"(name: "{HOSTILE}", states: [(name: "Still", transitions: [(on: "never", to: "<Away>")]), (name: "<Away>")])"#
    );
    home.write("class/it's é.RON", &statue);
    home.write("class/other.ron.txt", &format!("\u{feff}{statue}\r\n// mine"));
    home.write("class/broken.ron", r#"(states: [(name: "A", actions: [Explode])])"#);
    home.write("class/essay.pdf", "");
    home
}

fn arguments<'a>(out: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["tournament", "class", "--seeds", "2", "--seconds", "30", "--out", out], more].concat()
}

fn reports(home: &Home, out: &str) -> [String; 4] {
    REPORTS.map(|name| home.read(&format!("{out}/{name}")))
}

pub fn matches(home: &Home, out: &str) -> Vec<Value> {
    home.read(&format!("{out}/matches.jsonl"))
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_class_is_ranked_with_its_broken_entry_listed_and_its_names_kept_as_text() {
    let home = class();
    let [_, warnings] = home.says(&arguments("out", &["--traits", "own"]));
    assert!(
        warnings.contains("did you mean `Explore`?")
            && warnings.contains("essay.pdf is passed over")
    );
    let (report, matches) = (home.read_json("out/standings.json"), matches(&home, "out"));
    let standings = report["standings"].as_array().unwrap();
    let names: Vec<_> =
        standings.iter().map(|standing| standing["bot"].as_str().unwrap()).collect();
    assert!(
        names[0] == "Veteran"
            && names.contains(&&*format!("{HOSTILE} (it's é.RON)"))
            && names.len() == 3
    );
    assert!(report["rejected"][0]["file"].as_str().unwrap().ends_with("broken.ron"));
    assert_eq!(
        json!([matches.len(), standings[0]["matches"], standings[0]["deaths"]]),
        json!([12, 8, 0])
    );
    assert_eq!(
        standings[0]["kills"].as_u64(),
        Some(standings[1..].iter().map(|s| s["deaths"].as_u64().unwrap()).sum())
    );
    assert!(
        standings[0]["accuracy"].as_f64() > Some(0.3) && standings[0]["kills"].as_u64() > Some(8)
    );
    assert_eq!(
        json!([standings[2]["never_reached"], standings[2]["states"][0]["state"]]),
        json!([["<Away>"], "Still"])
    );

    let [_, csv, _, page] = reports(&home, "out");
    assert!(csv.starts_with("\u{feff}place,bot,") && csv.contains(&format!("\r\n2,'{HOSTILE} (")));
    assert!(
        !page.contains("<script") && !page.contains("<Away>") && page.contains("=&lt;script&gt;x")
    );

    // Later matches reuse a loaded arena, and must still be what their command plays.
    for played in [&matches[0], &matches[7], &matches[10]] {
        check_command(&home, played);
    }
}

/// Checks that the command of a line of `matches.jsonl` plays that very match. It needs `sh`.
pub fn check_command(home: &Home, played: &Value) {
    if cfg!(unix) {
        let (command, _) = played["command"].as_str().unwrap().rsplit_once(" && ").unwrap();
        let line = command.replacen("ringer", "\"$0\"", 1) + " --state-dir state";
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_ringer")]);
        let printed =
            String::from_utf8(shell.current_dir(home.0.path()).output().unwrap().stdout).unwrap();
        assert!(printed.contains(played["state_hash"].as_str().unwrap()), "{command}: {printed}");
    }
}

#[test]
fn jobs_shards_and_interruptions_change_nothing() {
    let home = class();
    home.says(&arguments("whole", &["--jobs", "1"]));
    let whole = reports(&home, "whole");
    home.says(&arguments("parallel", &["--jobs", "3"]));
    assert!(reports(&home, "parallel") == whole);

    for shard in ["1", "2", "3"] {
        let [summary, _] = home.says(&arguments(shard, &["--shard", &format!("{shard}/3")]));
        assert!(summary.contains("Only 4 of 12 matches are in"));
        home.write(&format!("merged/{shard}.jsonl"), &home.read(&format!("{shard}/matches.jsonl")));
    }
    assert!(home.says(&arguments("merged", &[]))[1].ends_with("play\n12 of 12 matches played\n"));
    assert!(reports(&home, "merged") == whole);

    let interrupted = program::start(&mut home.command(&arguments("resumed", &["--jobs", "1"])));
    interrupted.line_after("3 of 12").unwrap();
    drop(interrupted);
    home.write("resumed/progress/cut.jsonl", &whole[2][..200]);
    assert!(!home.says(&arguments("resumed", &[]))[1].contains("\n0 of 12"));
    assert!(reports(&home, "resumed") == whole);

    home.write("class/other.ron.txt", r#"(states: [(name: "Changed")])"#);
    assert!(home.says(&arguments("whole", &[]))[1].contains("play\n4 of 12 matches played"));
}

#[test]
fn two_versions_are_told_apart_from_luck() {
    let home = class();
    home.write("copy.ron", &home.read("class/good.ron"));
    let compare = |other| {
        let [summary, _] =
            home.says(&["tournament", "class/good.ron", other, "--seeds", "7", "--out", "out"]);
        summary.lines().find(|line| line.starts_with("The difference")).unwrap().to_owned()
    };
    assert_eq!(
        compare("rookie"),
        "The difference is more than luck: Veteran was ahead on 7 seeds, behind on 0 and level on 0 (p = 0.016)."
    );
    assert!(compare("copy.ron").starts_with("The difference could be luck"));
    let places = &home.read_json("out/standings.json")["standings"];
    assert_eq!(json!([places[0]["place"], places[1]["place"]]), json!([1, 1]));
}

#[test]
fn a_free_for_all_puts_everyone_in_each_match_of_each_arena() {
    let home = class();
    home.says(&arguments("out", &["--free-for-all", "--arena", "kiln", "--arena", "spire"]));
    let line = |played: &Value| {
        json!([played["arena"], played["seed"], played["players"].as_array().unwrap().len()])
    };
    assert_eq!(
        Value::from_iter(matches(&home, "out").iter().map(line)),
        json!([["kiln", 1, 3], ["kiln", 2, 3], ["spire", 1, 3], ["spire", 2, 3]])
    );
}

#[test]
fn another_mode_is_played_in_its_own_arena_and_its_winner_wins() {
    let home = Home::new();
    home.write("idle.ron", r#"(name: "Idle", states: [(name: "Still")])"#);
    for (mode, bot, arena) in [("race", "modes/skipper", "lagoon"), ("teams", "veteran", "kiln")] {
        let common = ["--seeds", "1", "--seconds", "30", "--out", "out"];
        home.says(&[&["tournament", "idle.ron", bot, "--mode", mode], &common[..]].concat());
        let standings = &home.read_json("out/standings.json")["standings"];
        assert_eq!(json!([standings[0]["file"], standings[0]["wins"]]), json!([bot, 2]), "{mode}");
        let played = &matches(&home, "out")[1];
        assert_eq!(played["arena"], arena);
        check_command(&home, played);
    }
    // The results of one mode are not taken for those of another in the same arena.
    let deathmatch = ["tournament", "idle.ron", "veteran", "--seeds", "1", "--seconds", "30"];
    let [_, progress] = home.says(&[&deathmatch[..], &["--out", "out"]].concat());
    assert!(progress.starts_with("0 of 2 matches"), "{progress}");
}

#[test]
fn a_mode_that_cannot_rank_the_bots_is_refused() {
    let home = class();
    for (options, cause) in [
        (&["--mode", "coop", "--free-for-all"][..], "each entry plays by itself"),
        (&["--team-size", "2"], "has no teams; leave out --team-size"),
        (&["--mode", "teams", "--free-for-all"], "leave out --free-for-all"),
        (&["--mode", "duel", "--free-for-all"], "is for 2 players, and each match would have 3"),
        (&["--mode", "chess"], "there is no mode \"chess\""),
    ] {
        let complaint = home.complaint(&arguments("out", options));
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[test]
fn too_few_entries_or_a_bad_folder_are_named() {
    let home = class();
    let complaint = home.complaint(&[
        "tournament",
        "class/good.ron",
        "class/../class/good.ron",
        "gone.ron",
        "--out",
        "out",
    ]);
    assert!(
        complaint.contains("needs two bots that can play, and there are 1")
            && complaint.contains("\"gone.ron\"")
    );
    assert!(
        home.complaint(&arguments("class/essay.pdf", &[])).contains("cannot write class/essay.pdf")
    );
    assert_eq!(home.run(&arguments("out", &["--shard", "4/3"])).status.code(), Some(2));
}

#[test]
fn a_later_first_seed_plays_only_the_seeds_from_there() {
    let home = class();
    for (first, expected) in [("1", [1, 2]), ("700", [700, 701])] {
        home.says(&arguments("out", &["--first-seed", first]));
        let mut seeds: Vec<_> = matches(&home, "out").iter().map(|it| it["seed"].clone()).collect();
        seeds.dedup();
        assert_eq!(seeds, expected);
    }
}
