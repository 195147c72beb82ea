//! Sub-charts from other files.

use crate::rig::{Rig, YARD};
use glam::Vec3;
use ringer_bots::{Chart, Vocabulary};
use ringer_rules::files::{FileError, Source};

const WAIT: &str = r#"Behaviour(
  parameters: [(name: "seconds", value: 1, min: 0.1, max: 9)],
  variables: [(name: "times")],
  initial: "Waiting",
  states: [
    (name: "Over"),
    (name: "Waiting", on_enter: [StartTimer(name: "rest", seconds: $seconds)],
     transitions: [(on: "timer.rest", actions: [Add(name: "times", value: 1)], to: "Over")]),
  ],
)"#;

fn whole(main: &str, files: impl Fn(&str) -> Option<String>) -> Result<Source, FileError> {
    let read = |path: &str| files(path).map(Vec::from).ok_or("there is no such file".to_owned());
    Source::new("bot/main.ron", main.as_bytes())?.with_included(read)
}

fn load(main: &str, files: &[(&str, &str)]) -> Result<Chart, FileError> {
    let source =
        whole(main, |path| files.iter().find(|it| it.0 == path).map(|it| it.1.to_owned()))?;
    // Only the text reaches a replay or a reloaded bot.
    Chart::load(&Source::new("bot/main.ron", source.text().as_bytes())?, &Vocabulary::default())
}

fn including(path: &str, rest: &str) -> String {
    format!("(states: [(name: \"A\",\n include: {path:?}, {rest})])")
}

#[track_caller]
fn assert_refused(chart: Result<Chart, FileError>, expected: &str) {
    let error = chart.map(drop).unwrap_err().0.replace('\\', "/");
    assert!(error.contains(expected), "wanted `{expected}` in:\n{error}");
}

#[test]
fn two_uses_of_one_file_have_their_own_states_parameters_variables_and_timers() {
    let main = r#"(parameters: [(name: "long", value: 3, min: 2, max: 4)],
      states: [(name: "Both", kind: Parallel, states: [
        (name: "Quick one", include: "parts/wait.ron"),
        (name: "Slow", include: "parts/again.ron", with: [(name: "seconds", value: $long)]),
      ], transitions: [(when: Above(measure: Variable(name: "Slow/In/times"), value: 0), to: "End")]),
      (name: "End")])"#;
    let again = r#"(parameters: [(name: "seconds", value: 5, min: 1, max: 5)],
      states: [(name: "In", include: "./wait.ron", with: [(name: "seconds", value: $seconds)])])"#;
    let chart = load(main, &[("parts/wait.ron", WAIT), ("parts/again.ron", again)]).unwrap();
    assert_eq!(chart.warnings(), [""; 0]);
    assert_eq!(
        [chart.parameters()["Quick one/seconds"], chart.parameters()["Slow/In/seconds"]],
        [1.0, 3.0]
    );
    assert!(chart.to_mermaid().contains("Slow, from parts/again.ron"));

    let mut rig = Rig::running(&YARD, chart, Vec3::ZERO, 1);
    rig.run(2.0);
    assert!(rig.is_in("Quick one/Over") && rig.is_in("Slow/In/Waiting"));
    let variables = [("Quick one/times".to_owned(), 1.0), ("Slow/In/times".to_owned(), 0.0)];
    assert_eq!(rig.brain.insight().variables, variables);
    rig.run(1.5);
    assert!(rig.is_in("End"));
}

#[test]
fn each_finding_points_into_the_file_that_has_the_fault() {
    let with = |from: &str, to: &str| {
        load(&including("é/wait.ron", ""), &[("é/wait.ron", &WAIT.replace(from, to))])
    };
    assert_refused(
        with("StartTimer", "StartTmer"),
        "bot/é/wait.ron:7:34: there is no action named",
    );
    assert_refused(
        with("to: \"Over", "to: \"Oevr"),
        "bot/é/wait.ron:8:84: there is no state named `A/Oevr`; did you mean `A/Over`?",
    );
    assert_refused(with("to: \"Over", "to: \"A"), "there is no state named `A/A`");
    assert_refused(
        with("\"Waiting\",\n", "\"W\",\n"),
        "wait.ron:4:12: there is no state named `A/W`",
    );
    assert_refused(
        with("\"times\")]", "\"times\", value: 2000000)]"),
        "wait.ron:3:38: `value` is 2000000",
    );
    assert_refused(with("max: 9", "max: 900"), "wait.ron:2:59: `seconds` goes from 0.1 to 900");
    let unreached = WAIT.replace("(name: \"Over\"),", "(name: \"Over\"), (name: \"Lost\"),");
    let chart = load(&including("wait.ron", ""), &[("wait.ron", &unreached)]).unwrap();
    assert!(
        chart.warnings()[0].contains("wait.ron:6:28: warning: nothing leads to the state `A/Lost`")
    );

    let given = |rest| load(&including("wait.ron", rest), &[("wait.ron", WAIT)]);
    assert_refused(
        given(r#"with: [(name: "second", value: 1)]"#),
        "main.ron:2:37: the included file has no parameter named `second`; did you mean",
    );
    assert_refused(
        given(r#"with: [(name: "seconds", value: 10)]"#),
        "main.ron:2:55: `seconds` is 10, but must be from 0.1 to 9",
    );
    assert_refused(given(r#"states: [(name: "B")]"#), "this state has `states` of its own");
    assert_refused(
        load(&including("wait.ron", ""), &[]),
        "main.ron:2:11: cannot include `wait.ron`: there is no such file",
    );
    assert_refused(
        load(&including("wait.ron", ""), &[("wait.ron", " ")]),
        "cannot include `wait.ron`: the file is empty",
    );
    assert_refused(
        load(&including("", r#"with: [(name: "x", value: 1)]"#), &[]),
        "there is no `include`",
    );
    let wide = including("wait.ron", r#"with: [(name: "seconds", value: $x)]"#).replacen(
        '(',
        r#"(parameters: [(name: "x", value: 1, min: 1, max: 20)], "#,
        1,
    );
    assert_refused(
        load(&wide, &[("wait.ron", WAIT)]),
        "`x` goes from 1 to 20, but `seconds` must be from 0.1 to 9",
    );
}

#[test]
fn a_path_that_leaves_the_folder_is_never_read() {
    for path in ["../a.ron", "parts/../../a.ron", "/a.ron", "..\\a.ron", "C:/a.ron", "notes.txt"] {
        let source = whole(&including(path, ""), |path| panic!("{path} was read")).unwrap();
        let cause = if path.ends_with("ron") { "outside the bot's folder" } else { "`.ron`" };
        assert_refused(Chart::load(&source, &Vocabulary::default()), cause);
    }
    let up = including("../wait.ron", "");
    load(&including("parts\\up.ron", ""), &[("parts/up.ron", &up), ("wait.ron", WAIT)]).unwrap();
}

#[test]
fn cycles_and_files_that_multiply_are_refused() {
    let (to_a, to_b) = (including("a.ron", ""), including("b.ron", ""));
    assert_refused(
        load(&to_a, &[("a.ron", &to_b), ("b.ron", &to_a)]),
        "b.ron:2:11: cannot include `a.ron`: `a.ron` includes `b.ron` includes `a.ron`",
    );

    // Each file but the last includes the next so many times.
    let chain = |files: usize, uses: usize, last: &str| {
        let file = |number: usize| match number == files {
            true => last.to_owned(),
            false => {
                let state = |at| format!(r#"(name: "S{at}", include: "{}.ron"),"#, number + 1);
                format!("(states: [{}])", (0..uses).map(state).collect::<String>())
            }
        };
        let source = whole(&file(0), |path| Some(file(path.strip_suffix(".ron")?.parse().ok()?)))?;
        Chart::load(&source, &Vocabulary::default())
    };
    chain(8, 1, WAIT).unwrap();
    assert_refused(chain(9, 1, WAIT), "more than 8 deep");
    assert_refused(chain(8, 30, WAIT), "more than 2000 states");
    assert_refused(
        chain(1, 30, &format!("{WAIT} // {}", "x".repeat(100_000))),
        "once for each use",
    );
    assert_refused(
        chain(1, 1, &format!("{WAIT} // {}", "\"".repeat(600_000))),
        "with the files that it includes",
    );
    let deep =
        (0..75).fold(String::new(), |inner, at| format!(r#"(name: "{at}", states: [{inner}])"#));
    assert_refused(chain(6, 1, &format!("(states: [{deep}])")), "nested more than 80 deep");

    let many = (0..65).map(|at| format!(r#"(name: "S{at}", include: "{at}.ron"),"#));
    let source = whole(&format!("(states: [{}])", many.collect::<String>()), |_| Some(WAIT.into()));
    assert_refused(Chart::load(&source.unwrap(), &Vocabulary::default()), "64 files at most");
}
