//! A server never waits for a program, restarts a saved one, and tells its debugger of it.

use super::{Desk, thinking, wait_until};
use ringer_game::StateDir;
use ringer_game::programs::ProgramView;
use ringer_net::link::MemoryNetwork;
use ringer_online::server::{Server, ServerConfig};
use ringer_rig::yard::shipped;
use ringer_rules::{NetId, TICK};
use std::time::Instant;

struct Host {
    server: Server,
    now: Instant,
}

impl Host {
    fn of(desk: &Desk, program: &str) -> Self {
        let mut config = ServerConfig::default();
        (config.bots, config.bot_files) = (1, vec![desk.write("mine.py", program)]);
        (config.arenas, config.time_limit_s) = (vec![desk.file("yard.rgs")], 0.0);
        let (state, now) = (StateDir::open(Some(&desk.file("state"))).unwrap(), Instant::now());
        let link = Box::new(MemoryNetwork::default().link(1));
        let server = Server::new(&shipped(), &state, config, link, now).unwrap();
        server.probe().watch(Some(NetId::default()));
        Self { server, now }
    }

    fn tick(&mut self) -> ProgramView {
        self.now += TICK;
        self.server.tick(self.now);
        self.server.probe().report().program.clone().unwrap_or_default()
    }

    fn until(&mut self, what: &str, condition: impl Fn(&ProgramView) -> bool) -> ProgramView {
        wait_until(what, || condition(&self.tick()));
        self.tick()
    }
}

#[test]
fn the_debugger_is_told_prints_marks_notes_and_exceptions_and_a_save_restarts() {
    let desk = Desk::new();
    desk.write("helper.py", "NAME = 'first'");
    let body = "import helper\nprint('no end', end='')\nnote(helper.NAME, 1)\nmark(UP, 'here', radius_m=2)";
    let mut host = Host::of(&desk, &thinking(body));
    let view =
        host.until("it notes and prints", |it| it.notes == ["first 1"] && !it.printed.is_empty());
    assert_eq!((&*view.marks[0].text, view.marks[0].radius_m), ("here", Some(2.0)));
    assert!(view.printed[0].starts_with("no end"));

    desk.write("helper.py", "raise ValueError('broken save')");
    let view = host.until("it crashes", |it| it.fault.is_some());
    assert!(view.fault.unwrap().ends_with("ValueError: broken save (helper.py, line 1)"));
    assert!(view.printed.iter().any(|line| line.starts_with("Traceback")));
    assert!(host.server.probe().program_faults()[0].starts_with("mine: "));

    desk.write("mine.py", &thinking("note('mended')\nreturn Decision('Explore')"));
    host.until("it runs again", |it| it.notes == ["mended"]);
    assert!(
        host.server.probe().program_faults().is_empty() && host.server.probe().faults().is_empty()
    );
    wait_until("the bot moves", || {
        host.tick();
        host.server.simulation().report().players[0].distance_m > 1.0
    });
}

#[test]
fn a_server_ticks_on_while_a_program_reads_and_answers_nothing() {
    let desk = Desk::new();
    let wait = "import os, time\nprint(end='x', file=open('starts', 'a'), flush=True)\nwhile not os.path.exists('go'): time.sleep(0.01)";
    let mut host = Host::of(&desk, &format!("{wait}\n{}", thinking("note('awake')")));
    host.until("it is started", |it| it.is_starting);
    // If the server waited, the program would have run out of time before these ticks were over.
    assert!((0..600).all(|_| host.tick().is_starting));
    desk.write("go", "");
    host.until("it answers", |it| it.notes == ["awake"]);
    assert_eq!(desk.read("starts"), "x", "one process serves the lobby and the match");
}
