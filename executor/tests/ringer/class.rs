//! `ringer tournament` on a class as it is downloaded, and the traits that it plays with.

use crate::program::Home;
use crate::tournament::{check_command, matches};
use serde_json::{Value, json};
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub type Files = Vec<(String, Vec<u8>)>;

pub fn bot(name: &str) -> Vec<u8> {
    format!(r#"(name: "{name}", states: [(name: "Go {name}", actions: [Patrol])])"#).into_bytes()
}

pub fn files<const N: usize>(files: [(&str, Vec<u8>); N]) -> Files {
    files.map(|(path, bytes)| (path.to_owned(), bytes)).into()
}

/// A path that ends in a slash is a folder.
pub fn zipped(files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn save(home: &Home, folder: &str, files: &Files) {
    for (name, bytes) in files {
        let path = home.0.path().join(folder).join(name);
        if name.ends_with('/') {
            std::fs::create_dir_all(path).unwrap();
        } else {
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, bytes).unwrap();
        }
    }
}

fn play(home: &Home, more: &[&str]) -> Value {
    home.says(&[&["tournament", "--seeds", "1", "--seconds", "1", "--out", "out"], more].concat());
    home.read_json("out/standings.json")
}

/// One field of each member of a list in `standings.json`, sorted.
pub fn column(report: &Value, list: &str, field: &str) -> Vec<String> {
    let rows = report[list].as_array().unwrap().iter();
    let mut column: Vec<_> = rows.map(|row| row[field].as_str().unwrap().to_owned()).collect();
    column.sort();
    column
}

/// `folder` gives the name of a student's folder.
fn class(folder: impl Fn(&str) -> String) -> Files {
    let handed_in = [
        ("Ada", "bot.ron", bot("Plain")),
        ("Ada", "essay.pdf", vec![]),
        ("Ada", "notes.txt", b"I hope it wins.".into()),
        ("Bé", "deep/er/MY BOT.RON", bot("Nested")),
        ("Bé", "__MACOSX/deep/._MY BOT.RON", vec![0, 5]),
        ("Cy", "work.zip", zipped(&files([("work\\bot.ron", bot("Zipped"))]))),
        ("Di", "bot.txt", bot("Text")),
        ("Ed", ".ron", bot("Stemless")),
        ("Flo", "bot.ron", bot("Twice")),
        ("Flo", "bot (1).ron", bot("Twice")),
        ("Gus", "", vec![]),
        ("Hal", "bot.txt", b"(states: [".into()),
        ("Ivy", "essay.pdf", vec![]),
        ("Jo", "work.zip", b"PK".into()),
    ];
    handed_in.map(|(student, path, bytes)| (format!("{}/{path}", folder(student)), bytes)).into()
}

#[test]
fn every_student_is_in_every_report_however_the_class_was_downloaded() {
    let home = Home::new();
    let moodle = |name: &str| format!("{name}_1{}_assignsubmission_file", name.len());
    save(&home, "unzipped", &class(moodle));
    save(&home, "plain", &class(str::to_owned));
    let zips = [
        ("moodle.zip", zipped(&class(moodle))),
        ("groups.zip", zipped(&class(|name| format!("group {}/{}", name.len(), moodle(name))))),
        ("wrapped.ZIP", zipped(&class(|name| format!("week 3/{name}")))),
    ];
    save(&home, "", &files(zips));
    let each: Vec<_> = ["Ada", "Bé", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
        .map(|name| format!("plain/{name}/"))
        .into();
    let whole = ["unzipped", "plain", "moodle.zip", "groups.zip", "wrapped.ZIP"].map(|it| vec![it]);
    for typed in whole.into_iter().chain([each.iter().map(String::as_str).collect()]) {
        let report = play(&home, &typed);
        assert_eq!(
            column(&report, "standings", "bot"),
            [
                "Ada: Plain",
                "Bé: Nested",
                "Cy: Zipped",
                "Di: Text",
                "Ed: Stemless",
                "Flo: Twice (bot (1).ron)",
                "Flo: Twice (bot.ron)"
            ],
            "{typed:?}"
        );
        assert_eq!(
            column(&report, "rejected", "student"),
            ["Gus", "Hal", "Ivy", "Jo"],
            "{typed:?}"
        );
        let (csv, page) = (home.read("out/standings.csv"), home.read("out/report.html"));
        for student in ["Ada", "Bé", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"] {
            assert!(csv.contains(&format!(",{student},")), "{student}: {csv}");
            assert!(page.contains(&format!("<tr><td>{student}</td>")), "{student}");
        }
        for reason in ["nothing was handed in", "line 1:", "only .ron and .txt", "is not a zip"] {
            assert!(csv.contains(reason) && page.contains(reason), "{reason}: {csv}");
        }
        assert!(page.contains("4 of 10 students had no bot") && page.contains("notes.txt"));
        let played = matches(&home, "out");
        let from_zip = played.iter().find(|it| it["players"][0]["name"] == "Cy: Zipped");
        check_command(&home, from_zip.unwrap());
    }
}

#[test]
fn a_flat_class_plays_whole_and_its_own_results_are_no_part_of_it() {
    let home = Home::new();
    let flat = files([
        ("ada.ron", bot("Ant")),
        ("ada (1).ron.txt", bot("Asp")),
        ("ada.pdf", vec![]),
        ("bo.zip", zipped(&files([("bot.ron", bot("Bee"))]))),
        ("cy.docx", vec![]),
        ("Al Li_7_assignsubmission_file_bot.ron", bot("Cat")),
        ("Al Li_8_assignsubmission_file_bot.ron", bot("Dog")),
        ("class.ron", b"(lead: 1)".into()),
    ]);
    save(&home, "", &flat);
    for _ in 0..2 {
        let report = play(&home, &[".", "ada.ron", "--traits", "class.ron"]);
        assert_eq!(
            column(&report, "standings", "bot"),
            ["Al Li_7: Cat", "Al Li_8: Dog", "Ant", "Asp", "bo: Bee"]
        );
        assert_eq!(
            column(&report, "standings", "student"),
            ["Al Li_7", "Al Li_8", "ada", "ada", "bo"]
        );
        assert_eq!(column(&report, "rejected", "student"), ["cy"]);
    }
}

#[test]
fn a_zip_past_a_limit_or_a_path_that_leads_out_costs_only_its_own_student() {
    let home = Home::new();
    let many = |count: usize, ending: &str, size: usize| -> Files {
        (0..count).map(|at| (format!("{at}.{ending}"), vec![b' '; size])).collect()
    };
    let nest = |inner, _| zipped(&files([("in.zip", inner)]));
    let class = files([
        ("ada/bot.ron", bot("A")),
        ("bo/bot.ron", bot("B")),
        ("bomb/work.zip", zipped(&many(65, "ron", 1 << 20))),
        ("crowd/work.zip", zipped(&many(5001, "png", 0))),
        ("escape/work.zip", zipped(&files([("../../../bot.ron", bot("Out"))]))),
        ("huge/bot.ron", vec![b' '; (1 << 20) + 1]),
        ("nest/work.zip", (0..4).fold(zipped(&files([("bot.ron", bot("In"))])), nest)),
    ]);
    save(&home, "", &files([("class.zip", zipped(&class))]));
    let report = play(&home, &["class.zip"]);
    assert_eq!(column(&report, "standings", "student"), ["ada", "bo"]);
    let errors = column(&report, "rejected", "error");
    let causes: Vec<_> = errors.iter().map(|error| error.split_once(": ").unwrap().1).collect();
    assert_eq!(
        causes,
        [
            "it holds more than 64 MB of text and zips",
            "it holds more than 5000 files",
            "its path leads out of the zip",
            "it has 1048577 bytes, and the most is 1048576",
            "zips are nested more than 4 deep",
        ]
    );

    save(&home, "", &files([("cut.zip", zipped(&class)[..100].into())]));
    let complaint = home.complaint(&["tournament", "cut.zip", "--out", "out"]);
    assert!(complaint.contains("cannot read cut.zip: it is not a zip, or is cut short"));
}

#[cfg(unix)]
#[test]
fn a_students_link_is_not_followed_and_the_teachers_is() {
    let home = Home::new();
    save(&home, "", &files([("class/ada/bot.ron", bot("A")), ("secret.ron", bot("Secret"))]));
    save(&home, "class", &files([("bo/", vec![])]));
    for link in ["class/bo/bot.ron", "class/mark.ron"] {
        let [from, to] = [link, "secret.ron"].map(|path| home.0.path().join(path));
        std::os::unix::fs::symlink(to, from).unwrap();
    }
    let report = play(&home, &["class"]);
    assert_eq!(column(&report, "standings", "student"), ["ada", "mark"]);
    assert_eq!(
        column(&report, "rejected", "error"),
        ["class/bo/bot.ron: it is a link, and links are not followed"]
    );
}

#[test]
fn typed_traits_win_nothing_unless_each_bot_is_to_have_its_own() {
    let home = Home::new();
    let regular = include_str!("../../../data/bots/regular.ron");
    let own = regular.lines().find(|line| line.contains("traits:")).unwrap();
    for (name, traits) in [
        ("sharp", "reaction_s: 0, aim_error_deg: 0, turn_deg_s: 3000, lead: 1"),
        ("blunt", "reaction_s: 2, aim_error_deg: 15"),
        ("shy", "reaction_s: 0, temperament: Cautious, learns: false"),
    ] {
        let text = regular.replace(own, &format!("traits: ({traits}),"));
        home.write(&format!("{name}.ron"), &text.replace("\"Regular\"", &format!("{name:?}")));
    }
    home.write("class.ron", "Traits(reaction_s: 0.5, aim_error_deg: 0.1)");
    let run = |more: &[&str]| {
        let typed = ["tournament", "sharp.ron", "blunt.ron", "shy.ron", "rookie", "--out", "out"];
        let [summary, _] =
            home.says(&[&typed, more, &["--seeds", "2", "--seconds", "30"]].concat());
        check_command(&home, &matches(&home, "out")[0]);
        let report = home.read_json("out/standings.json");
        let standings = report["standings"].as_array().unwrap();
        let of = |name| standings.iter().find(|it| it["bot"] == name).unwrap().clone();
        (["sharp", "blunt", "shy", "Rookie"].map(of), report["traits"].clone(), summary)
    };
    let reactions = |all: &[Value; 4]| json!(all.each_ref().map(|it| &it["traits"]["reaction_s"]));

    let (all, shared, summary) = run(&[]);
    assert_eq!(reactions(&all), json!([0.35, 0.35, 0.35, 0.65]));
    let [sharp, blunt, shy, _] = &all;
    assert!(["place", "kills", "deaths", "wins"].iter().all(|it| sharp[it] == blunt[it]));
    assert_eq!(
        json!([shy["traits"]["temperament"], shy["traits"]["learns"], shared["turn_deg_s"]]),
        json!(["Cautious", false, 360.0])
    );
    assert!(summary.lines().any(|it| it.starts_with("all given by path") && it.contains("0.35")));
    assert!(home.read("out/standings.csv").contains(",0.35,360,2,0.4,0.7,110,8,Cautious,0\r\n"));
    assert!(
        home.read("out/report.html").contains(r#"<td>Rookie</td><td class="number">0.65</td>"#)
    );

    let (all, shared, _) = run(&["--traits", "class.ron"]);
    assert_eq!(reactions(&all), json!([0.5, 0.5, 0.5, 0.65]));
    assert_eq!(shared["aim_error_deg"], 0.8, "the caps hold for a class too");
    assert_eq!(reactions(&run(&["--traits", "blunt.ron"]).0), json!([2.0, 2.0, 2.0, 0.65]));

    let (all, shared, _) = run(&["--traits", "own"]);
    assert_eq!((reactions(&all), shared), (json!([0.2, 2.0, 0.2, 0.65]), Value::Null));
    assert!(all[0]["margin"].as_f64().unwrap() > all[1]["margin"].as_f64().unwrap() + 1.0);

    home.write("bad.ron", "(\n lead: 7)");
    let complaint =
        home.complaint(&["tournament", "shy.ron", "rookie", "--traits", "bad.ron", "--out", "out"]);
    assert!(complaint.contains("bad.ron:2:2: `lead` is 7, but must be from 0 to 1"), "{complaint}");
}

#[test]
fn bots_that_differ_only_in_name_share_a_place() {
    let home = Home::new();
    let regular = include_str!("../../../data/bots/regular.ron");
    for name in ["A", "B", "C"] {
        home.write(&format!("names/{name}.ron"), &regular.replace("Regular", name));
        // These are not known for copies, so only their equal records can give them one place.
        home.write(&format!("states/{name}.ron"), &regular.replace("Roam", name));
    }
    for typed in [&["names"][..], &["names", "--free-for-all"], &["states"]] {
        let rest = ["--seeds", "3", "--seconds", "90", "--out", "out"];
        home.says(&[&["tournament"], typed, &rest].concat());
        for standing in home.read_json("out/standings.json")["standings"].as_array().unwrap() {
            assert_eq!(json!([standing["place"], standing["rating"]]), json!([1, 25.0]));
            assert!(standing["kills"].as_u64() > Some(0));
        }
    }
}
