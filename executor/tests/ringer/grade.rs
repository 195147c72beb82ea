//! `ringer grade` on a class that mixes charts, a program, a copy and broken files.

use crate::program::Home;
use ringer_game::recording::Frame;
use std::collections::BTreeMap;

/// Whatever Ada's files say that no classmate may learn has this in it.
const SECRET: &str = "Zyzzyva";
const ADA: &str = r#"Behaviour(name: "Zyzzyva", program: "zyzzyva.py", states: [
    (name: "Zyzzyva roams", actions: [Program(name: "Zyzzyva"), Sprint], transitions: [(when: EnemyVisible, to: "Zyzzyva fights")]),
    (name: "Zyzzyva fights", actions: [Shoot, Pursue, Sprint], transitions: [(when: EnemyLost, held_s: 2, to: "Zyzzyva roams")])])"#;
const ADAS_PROGRAM: &str = "from ringer_bot import Decision, action, run\n\
    @action\ndef Zyzzyva(p):\n    return Decision('Explore', 'LookAtThreat')\nrun()\n";
/// It seeks an enemy out and never fires, so it loses.
const BEN: &str = r#"Behaviour(name: "Lamb",
    traits: (reaction_s: 0.2),
    states: [
    (name: "Graze", actions: [Explore, Sprint], transitions: [(when: EnemyKnown, to: "Greet"), (on: "hurt", to: "Bleat")]),
    (name: "Greet", actions: [Pursue, Aim], transitions: [(when: EnemyWithin(metres: 6), to: "Bleat"), (when: EnemyLost, held_s: 9, to: "Graze")]),
    (name: "Bleat", actions: [KeepRange(near_m: 2, far_m: 5)], transitions: [(when: After(seconds: 7), to: "Greet")]),
    (name: "Orphan", actions: [Jump])])"#;
const IDLE: &str = r#"(states: [(name: "Idle", actions: [Stand])])"#;
const GRADE: [&str; 17] = [
    "grade",
    "class",
    "--out",
    "out",
    "--drill",
    "move.drill",
    "--mark",
    "idle.ron",
    "--seeds",
    "1",
    "--seconds",
    "40",
    "--arena",
    "kiln",
    "--jobs",
    "2",
    "--trust-programs",
];

fn gradebook(home: &Home) -> BTreeMap<String, BTreeMap<String, String>> {
    let text = home.read("out/gradebook.csv");
    let mut reader = csv::Reader::from_reader(text.trim_start_matches('\u{feff}').as_bytes());
    let rows = reader.deserialize::<BTreeMap<String, String>>().map(Result::unwrap);
    rows.map(|row| (row["student"].clone(), row)).collect()
}

/// The text of every part of a replay, unpacked.
fn unpacked(home: &Home, replay: &str) -> String {
    let bytes = std::fs::read(home.0.path().join(replay)).unwrap();
    let mut parts = bytes.splitn(3, |&byte| byte == b'\n');
    let mut all = [parts.next().unwrap(), parts.next().unwrap()].concat();
    all.extend(Frame::all_in(parts.next().unwrap()).flat_map(|(_, it)| Frame::unpack(it).unwrap()));
    String::from_utf8_lossy(&all).into_owned()
}

#[test]
fn a_class_becomes_a_gradebook_and_pages_that_keep_each_students_work_private() {
    let home = Home::new();
    let folder = |name: &str, id| format!("class/{name}_{id}_assignsubmission_file");
    home.write(&format!("{}/bot.ron", folder("Ada", 1)), ADA);
    home.write(&format!("{}/zyzzyva.py", folder("Ada", 1)), ADAS_PROGRAM);
    home.write(&format!("{}/bot.ron", folder("Ben", 2)), BEN);
    let copy = BEN.replace("Graze", "A").replace("Greet", "B").replace("Bleat", "C");
    home.write(&format!("{}/mine.ron", folder("=Cy<b>", 3)), &copy);
    home.write(&format!("{}/bot.ron", folder("Di", 4)), "Behaviour(states: [");
    home.write(&format!("{}/report.pdf", folder("Ed", 5)), "%PDF");
    home.write("idle.ron", IDLE);
    home.write(
        "move.drill",
        "Drill(seconds: 20, seeds: 2, goals: [Reach(when: AtLeast(measure: ZonesVisited, value: 2))])",
    );

    home.says(&[&GRADE[..], &["--shard", "1/2"]].concat());
    assert!(!home.0.path().join("out/gradebook.csv").exists());
    home.says(&[&GRADE[..], &["--shard", "2/2"]].concat());
    let book = gradebook(&home);
    let column = |title: &str| Vec::from_iter(book.values().map(|row| &*row[title]));
    assert_eq!(column("student"), ["'=Cy<b>", "Ada", "Ben", "Di", "Ed"]);
    assert_eq!(column("id"), ["3", "1", "2", "4", "5"]);
    assert_eq!(column("drill move"), ["1", "1", "1", "0", "0"]);
    assert_eq!(column("similar_to"), ["Ben", "", "'=Cy<b>", "", ""]);
    assert_eq!([&book["Ada"]["band"], &book["Di"]["band"]], ["reaches idle", "nothing played"]);
    assert!(book["Di"]["notes"].starts_with("bot.ron: line 1"), "{book:?}");
    assert!(home.read("out/gradebook.html").contains("=Cy&lt;b&gt; (mine.ron)"));

    let page = home.read(&format!("out/{}", book["Ben"]["feedback"]));
    for part in ["Graze", "It never fired", "bot.ron:7:", "another bot of the class scored"] {
        assert!(page.contains(part), "{part}: {page}");
    }
    assert!(
        [SECRET, "Ada", "Cy&lt;", "mine.ron", "class/"].iter().all(|it| !page.contains(it)),
        "{page}"
    );
    assert!(home.read("out/feedback/Ada/feedback.html").contains(SECRET));
    assert!(home.read("out/feedback/Di/feedback.html").contains("Behaviour(states: ["));

    let replay = "out/feedback/Ben/worst-loss.replay";
    let text = unpacked(&home, replay);
    assert!(text.contains("Graze") && !text.to_lowercase().contains(&SECRET.to_lowercase()));
    assert!(!text.contains("Answer"));
    let result = home.json(&["replay", replay, "--verify", "--json"]);
    assert_eq!(result["winner"], "Classmate");
    assert!(page.contains(&format!("class scored {},", result["players"][0]["score"])));

    let before = home.read("out/gradebook.csv");
    let [_, progress] = home.says(&GRADE);
    assert_eq!(progress, "12 of 12 matches played\n3 of 3 drills played\n");
    assert_eq!(home.read("out/gradebook.csv"), before);
}
