//! A program that fails costs only its own bot, and leaves no process behind.

use super::{Desk, bare, player, thinking};
use ringer_game::programs::{Limits, Programs};
use ringer_game::simulation::Input;
use std::time::Duration;

#[track_caller]
fn check(desk: &Desk, program: &str, expected: &str) {
    let report = desk.play(program, 1.5);
    let (mine, other) = (player(&report, "mine"), player(&report, "Rookie"));
    let fault = mine.fault.clone().unwrap_or_default();
    assert!(fault.contains(expected) && !fault.contains("desk"), "{fault:?} for {program}");
    assert!(mine.distance_m < 0.5 && other.distance_m > 1.0 && other.fault.is_none(), "{report:?}");
}

#[test]
fn the_report_gives_the_cause_of_a_crash() {
    let desk = Desk::new();
    let cause =
        "at 0.1 s its program crashed: ZeroDivisionError: division by zero (mine.py, line 5)";
    check(&desk, &thinking("1 / 0"), cause);
    check(&desk, &thinking("p.me.helth"), "Me has no field 'helth'; did you mean `health`?");
    check(&desk, &thinking("return 'Shoot'"), "returned 'Shoot', which is no Decision");
    check(&desk, &thinking("input()"), "EOFError");
    check(&desk, &thinking("os._exit(3)"), ": 3");
    check(&desk, "import ringer_bot\nringer_bot.run()", "needs a function `think` with @action");
    check(&desk, &thinking("pass").replace("run()", ""), "ended before it called run()");
    check(&desk, "x = 1\ndef (", r#"SyntaxError: invalid syntax (File "mine.py", line 2)"#);
    check(&desk, &bare("[][number]"), "IndexError: list index out of range");
}

#[test]
fn floods_are_cut_off() {
    let desk = Desk::new();
    for flood in ["print('x' * 99)", "print('x' * 999, end='')", "sys.stderr.write('x' * 999)"] {
        check(&desk, &bare(&format!("while True: {flood}")), "wrote more than 1 MB in one think");
    }
    check(&desk, &thinking("while True: can_see(UP, UP)"), "asked more than 256 questions");
}

#[test]
fn nonsense_is_named() {
    let desk = Desk::new();
    let answering =
        |fields: &str| bare(&format!("print(json.dumps({{'answer': number, {fields}}}))"));
    let deciding = |fields: &str| answering(&format!("'actions': {{'think': {{{fields}}}}}"));
    check(&desk, &answering("'answer': 7"), "it answered 7 to think 1");
    check(&desk, &answering("'action': {}"), "did you mean `actions`?");
    check(&desk, &answering("'measures': {'x': float('nan')}"), "NaN");
    check(&desk, &deciding("'moveto': [0, 0, 0]"), "did you mean `move_to`?");
    check(&desk, &deciding("'keys': {'fyre': True}"), "did you mean `fire`?");
    check(&desk, &deciding("'look_at': [1, 2]"), "invalid length 2");
    check(&desk, &deciding("'do': ['Shot']"), "Shoot");
    check(&desk, &deciding("'do': ['Aim'] * 17"), "the most is 16");
    check(&desk, &thinking("path((1e30, 0, 0), UP)"), "far outside any arena");
}

#[test]
fn a_program_that_cannot_start_says_why() {
    let desk = Desk::new();
    for (command, expected) in [
        ("absent.py", r#"there is no file "absent.py""#),
        ("no-such-program x", "is no program beside the behaviour or on the PATH"),
        ("a 'b", "a quote that is not closed"),
    ] {
        let chart = ringer_bots::behaviour_of_program("mine", command);
        let mut simulation = desk.load(&desk.write("bot.ron", &chart), 0.2);
        let report = Programs::waiting().play_with(&mut simulation, 2).unwrap();
        assert!(player(&report, "mine").fault.as_ref().unwrap().contains(expected), "{report:?}");
    }
}

#[test]
fn a_program_that_hangs_or_dawdles_is_stopped() {
    let (desk, brief) = (Desk::new(), Duration::from_millis(300));
    let fault = |body: &str, limits| {
        let mut simulation = desk.load(&desk.write("mine.py", &thinking(body)), 60.0);
        let (mut programs, bot) = (Programs::waiting().limits(limits), simulation.bot(0));
        let bot = simulation.submit(Input::Join(bot)).unwrap();
        let mut ticks =
            (0..3600).map(|_| (programs.step(&mut simulation), simulation.program_fault(bot)));
        ticks.find_map(|(_, fault)| fault).unwrap()
    };
    let hang = fault("while True: pass", Limits { start: brief, ..Limits::default() });
    assert!(hang.contains("did not answer within 0.3 s"), "{hang}");
    let limits = Limits { think: brief, average: Duration::from_secs(9), ..Limits::default() };
    let hang = fault("while p.time_s > 0.15: time.sleep(9)", limits);
    assert!(hang.contains("did not answer within 0.3 s"), "{hang}");
    let limits =
        Limits { think: brief * 5, average: Duration::from_millis(1), ..Limits::default() };
    let slow = fault("time.sleep(0.03)", limits);
    assert!(slow.contains("took more than 0.001 s a think on average"), "{slow}");
}

#[cfg(target_os = "linux")]
#[test]
fn no_descendant_outlives_the_match_however_the_program_ends() {
    let desk = Desk::new();
    let start = "import os, subprocess
children = [subprocess.Popen(['sleep', '120'], start_new_session=it, env={}) for it in (False, True)]
open('ids', 'w').write(' '.join(str(id) for id in [os.getpid(), *(it.pid for it in children)]))";
    let stays = "import threading; threading.Thread(target=time.sleep, args=[120]).start()";
    for body in ["pass", "1 / 0", stays] {
        desk.play(&format!("{start}\n{}", thinking(body)), 0.2);
        let ids = desk.read("ids");
        assert_eq!(ids.split(' ').count(), 3);
        // A process that has ended, even one that nobody has reaped, has no command line.
        let is_gone =
            |id| std::fs::read(format!("/proc/{id}/cmdline")).unwrap_or_default().is_empty();
        super::wait_until("the processes end", || ids.split(' ').all(is_gone));
    }
}
