//! `ringer replay`

use crate::program::Home;

const RECORD: [&str; 8] =
    ["simulate", "--bots", "3", "--seconds", "20", "--json", "--record", "a b.replay"];

#[test]
fn a_replay_gives_its_matchs_report_and_a_row_for_each_player_and_tick() {
    let home = Home::new();
    let report = home.json(&RECORD);
    assert_eq!(home.json(&["replay", "a b.replay", "--json"]), report);
    assert_eq!(home.json(&["replay", "a b.replay", "--verify", "--json"]), report);
    home.says(&["replay", "a b.replay", "--traces", "traces.csv"]);
    let traces = home.read("traces.csv");
    assert!(traces.starts_with("\u{feff}tick,seconds,player,name,is_bot,health,x,y,z,"));
    assert_eq!(traces.lines().count(), 1 + 3 * 1200);
    assert!(traces.lines().last().unwrap().starts_with("1200,20.000,"));

    let file = std::fs::File::options().write(true).open(home.0.path().join("a b.replay")).unwrap();
    file.set_len(file.metadata().unwrap().len() - 1).unwrap();
    let cut = home.json(&["replay", "a b.replay", "--json"]);
    assert!(cut["cut_short"] == true && cut["players"] == report["players"]);
}

#[test]
fn a_full_match_is_recorded_and_verified() {
    let home = Home::new();
    let play = "simulate --arena works --bots 256 --seconds 3 --json --record full.replay";
    let report = home.json(&Vec::from_iter(play.split(' ')));
    assert_eq!(report["players"].as_array().unwrap().len(), 256);
    assert_eq!(home.json(&["replay", "full.replay", "--verify", "--json"]), report);
}

#[test]
fn a_missing_replay_and_a_missing_folder_are_named() {
    let home = Home::new();
    assert!(home.complaint(&["replay", "missing.replay"]).starts_with("error: missing.replay: "));
    assert!(
        home.complaint(&["simulate", "--record", "no/folder.replay"])
            .contains("cannot write the replay no/folder.replay")
    );
}

#[test]
fn format_1_gives_its_result_and_names_the_command_that_converts_it() {
    let home = Home::new();
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/formats");
    for (sample, name) in [("1/rules_2.replay", "old.replay"), ("2/upgraded.replay", "new.replay")]
    {
        std::fs::copy(samples.join(sample), home.0.path().join(name)).unwrap();
    }
    let command = "`cargo xtask upgrade-replay old.replay`";
    let [result, warning] = home.says(&["replay", "old.replay"]);
    assert!(result.contains("Winner: Zoë") && warning.contains(command), "{warning}");
    for refused in ["old.replay --verify", "old.replay --traces a.csv", "upgrade old.replay"] {
        let arguments: Vec<_> = ["replay"].into_iter().chain(refused.split(' ')).collect();
        assert!(home.complaint(&arguments).contains(command), "{refused}");
    }
    let report = home.json(&["replay", "old.replay", "--json"]);
    assert_eq!(home.json(&["replay", "new.replay", "--json"]), report);
    assert!(home.says(&["replay", "upgrade", "new.replay"])[0].contains("needs no upgrade"));
    assert!(home.complaint(&["replay", "new.replay", "--verify"]).contains("by rules version 2"));
}

#[test]
fn traces_agree_with_the_report_on_teams_pickups_and_deaths() {
    let home = Home::new();
    let report = home.json(&[&RECORD[..], &["--mode", "teams"]].concat());
    home.says(&["replay", "a b.replay", "--traces", "traces.csv"]);
    let traces = home.read("traces.csv");
    let rows: Vec<Vec<_>> = traces.lines().map(|line| line.split(',').collect()).collect();
    let cell = |row: &Vec<&str>, title| {
        row[rows[0].iter().position(|it| *it == title).unwrap()].to_owned()
    };
    for player in report["players"].as_array().unwrap() {
        let own: Vec<_> = rows.iter().filter(|row| player["name"] == cell(row, "name")).collect();
        let count = |title, part| own.iter().filter(|row| cell(row, title).contains(part)).count();
        assert_eq!(count("team", player["team"].as_str().unwrap()), 1200);
        assert_eq!(player["deaths"], count("events", "death"));
        assert_eq!(player["pickups"], count("events", "pickup"));
        assert!(count("states", "; ") > 1000 && count("chart_events", "done") > 0);
    }
    let total =
        |title| rows[1..].iter().map(|row| cell(row, title).parse::<f32>().unwrap()).sum::<f32>();
    assert!(total("damage_dealt") > 0.0 && total("damage_dealt") < total("damage_taken") + 0.01);
}
