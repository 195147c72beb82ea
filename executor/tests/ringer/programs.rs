//! Bots that are programs, from the command line.

use crate::program::Home;

const BOT: &str = r#"from ringer_bot import Decision, action, hello, run
print("reaction", hello().traits.reaction_s)
@action
def think(p):
    assert p.time_s < 2, "too late"
    return Decision("Explore")
run()
"#;

#[test]
fn simulate_shows_what_a_script_prints_and_why_it_stopped_and_check_runs_nothing() {
    let home = Home::new();
    home.write("my bots/mine.py", &format!("open('ran', 'w')\n{BOT}"));
    assert!(home.says(&["bot", "check", "my bots/mine.py"])[0].contains("ok"));
    assert!(!home.0.path().join("my bots/ran").exists());

    home.write("slow.ron", "(reaction_s: 0.75)");
    let match_of =
        ["simulate", "--bot", "my bots/mine.py", "--seconds", "3", "--traits", "slow.ron"];
    let [report, printed] = home.says(&match_of);
    let fault = "mine: at 2.0 s its program crashed: AssertionError: too late (mine.py, line 6)";
    assert!(report.contains(fault), "{report}");
    assert!(printed.contains("[mine] reaction 0.75\n[mine] Traceback"), "{printed}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_ringer_leaves_no_process_and_no_temporary_folder() {
    use crate::display::wait_until;
    use std::path::Path;
    const STUBBORN: &str = "import os, subprocess, ringer_bot
child = subprocess.Popen(['sleep', '120'], start_new_session=True)
print('left:', os.getpid(), child.pid, os.path.dirname(ringer_bot.__file__))
child.wait()";
    let home = Home::new();
    home.write("mine.py", STUBBORN);
    for signal in ["TERM", "KILL"] {
        let mut ringer =
            crate::program::start(&mut home.command(&["simulate", "--bot", "mine.py"]));
        let line = ringer.line_after("left: ").unwrap();
        let [program, child, folder] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!()
        };
        // A process that has ended, even one that nobody has reaped, has no command line.
        let is_gone =
            |id| std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty();
        // Neither has one that is just starting.
        wait_until("both have started", || !is_gone(program) && !is_gone(child));
        let kill = format!("kill -s {signal} {}", ringer.id());
        ringer_harness::output_of(std::process::Command::new("sh").args(["-c", &kill])).unwrap();
        assert_eq!(ringer.wait().unwrap().code(), None);
        wait_until("all is gone", || {
            is_gone(program) && is_gone(child) && !Path::new(folder).exists()
        });
    }
}
