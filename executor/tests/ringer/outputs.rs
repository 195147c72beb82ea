//! No output destroys a file.

use crate::program::Home;

const BOT: &str = r#"(states: [(name: "Idle")])"#;

/// Each way to write a file, to be followed by its name.
const OUTPUTS: [&str; 4] = [
    "simulate --bot mine.ron --seconds 1 --record",
    "replay match.replay --traces",
    "server --bind 127.0.0.1 --port 0 --seconds 0.1 --report",
    "arena check crucible --heat-map",
];

fn words<'a>(line: &'a str, file: &'a str) -> Vec<&'a str> {
    line.split(' ').chain([file]).collect()
}

#[test]
fn each_output_replaces_only_a_file_of_its_own_kind() {
    let home = Home::new();
    home.write("mine.ron", BOT);
    home.write("settings.json", r#"{"version": 1}"#);
    home.write("grades.csv", "name,grade\n");
    home.write("logo.svg", r#"<svg xmlns="http://www.w3.org/2000/svg"></svg>"#);
    home.says(&words(OUTPUTS[0], "match.replay"));
    let made = ["0", "1", "2", "3"];
    for (line, file) in OUTPUTS.into_iter().zip(made) {
        for _ in 0..2 {
            home.says(&words(line, file));
        }
    }

    let contents = || {
        let files = home.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        let files = files.filter_map(|file| Some((std::fs::read(&file).ok()?, file)));
        files.collect::<std::collections::BTreeSet<_>>()
    };
    let before = contents();
    for (line, own) in OUTPUTS.into_iter().zip(made) {
        let others =
            ["mine.ron", "settings.json", "grades.csv", "logo.svg"].into_iter().chain(made);
        for file in others.filter(|file| *file != own) {
            let complaint = home.complaint(&words(line, file));
            let is_input = line.contains(&format!("--bot {file}"));
            let cause = if is_input { "this command's inputs" } else { "a file of another kind" };
            assert!(complaint.contains(cause), "{line} {file}: {complaint}");
        }
    }
    assert!(home.complaint(&words(OUTPUTS[1], "./match.replay")).contains("this command's inputs"));
    assert!(contents() == before && before.len() == 9);
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_replay_that_cannot_be_written_leaves_the_old_one_and_no_other_file() {
    let home = Home::new();
    home.write("mine.ron", BOT);
    home.says(&words(OUTPUTS[0], "old.replay"));
    let old = std::fs::read(home.0.path().join("old.replay")).unwrap();
    for file in ["old.replay", "new.replay"] {
        let ringer = home.command(&words(OUTPUTS[0], file));
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", r#"trap '' XFSZ; ulimit -f 8; exec "$@""#, "sh"]);
        limited.arg(ringer.get_program()).args(ringer.get_args()).current_dir(home.0.path());
        let complaint = String::from_utf8(limited.output().unwrap().stderr).unwrap();
        assert!(complaint.contains(&format!("cannot write the replay {file}")), "{complaint}");
    }
    assert!(std::fs::read(home.0.path().join("old.replay")).unwrap() == old);
    assert_eq!(home.0.path().read_dir().unwrap().count(), 2);
}

#[test]
fn a_folder_of_results_is_written_again_but_over_nothing_else() {
    let home = Home::new();
    home.write("votes.jsonl", include_str!("../../../modes/judging/tests/formats/1/votes.jsonl"));
    let tournament = "tournament rookie regular --seeds 1 --seconds 1 --out";
    let votes = "votes report votes.jsonl --out";
    for (line, own, files) in [
        (tournament, "a", ["matches.jsonl", "standings.json", "standings.csv", "report.html"]),
        (votes, "b", ["report.json", "report.html", "players.csv", "judges.csv"]),
    ] {
        for _ in 0..2 {
            home.says(&words(line, own));
        }
        for file in files {
            let folder = format!("{own}-{file}");
            home.write(&format!("{folder}/{file}"), "my own");
            assert!(home.complaint(&words(line, &folder)).contains("a file of another kind"));
            assert_eq!(home.read(&format!("{folder}/{file}")), "my own");
            assert_eq!(home.0.path().join(folder).read_dir().unwrap().count(), 1);
        }
    }
    for (line, folder, file) in
        [(tournament, "a", "a/standings.csv"), (votes, "b", "b/players.csv")]
    {
        let graded = home.read(file).replacen("\r\n", ",grade\r\n", 1);
        home.write(file, &graded);
        assert!(
            home.complaint(&words(line, folder)).contains("its column \"grade\" would be lost")
        );
        assert_eq!(home.read(file), graded);
    }
    assert!(home.complaint(&words(votes, "a")).contains("report.html: a file of another kind"));
}
