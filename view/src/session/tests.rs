//! A session with its presenter, HUD and mixer against a real server, on virtual time.

mod parts;

use super::*;
use crate::audio::Mixer;
use crate::gui::windowless_context;
use crate::settings::Input;
use fyrox::keyboard::KeyCode;
use glam::Vec3;
use ringer_game::StateDir;
use ringer_game::content::{Content, Library};
use ringer_game::objects::Registry;
use ringer_game::simulation;
use ringer_net::link::MemoryNetwork;
use ringer_online::client::{MatchView, Profile};
use ringer_online::server::{Server, ServerConfig};
use ringer_rules::{Aim, TICK, flat};
use std::thread;
use std::time::Duration;

/// A place in the default arena that has no roof over it.
const UNDER_OPEN_SKY: Vec3 = Vec3::new(11.5, 0.0, -6.5);

struct Bench {
    server: Server,
    session: PlaySession,
    shared: Shared,
    scene: Scene,
    interface: egui::Context,
    now: Instant,
    next_tick: Instant,
    frame: Duration,
    _folder: tempfile::TempDir,
}

fn shared_with(content: Content, state: StateDir) -> Shared {
    let (library, settings) = (Library::new(&content).unwrap(), Settings::default());
    let (mixer, _) = Mixer::new(library, settings.volumes);
    Shared::new(content, state, settings, mixer)
}

impl Bench {
    /// Returns once the player is in a match that has begun.
    fn new(bots: u32) -> Self {
        Self::with(Registry::standard(), bots)
    }

    fn with(registry: Registry, bots: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let content = Content::open(None, registry).unwrap();
        let (state, network, now) = (
            StateDir::open(Some(folder.path())).unwrap(),
            MemoryNetwork::default(),
            Instant::now(),
        );
        let config = ServerConfig { bots, seed: Some(1), ..ServerConfig::default() };
        let server = Server::new(&content, &state, config, Box::new(network.link(1)), now).unwrap();
        let profile = Profile::default();
        let client = Client::connect(
            &content,
            &state,
            Box::new(network.link(2)),
            MemoryNetwork::address(1),
            &profile,
            now,
        );
        let (address, profile, dialling) = Default::default();
        let mut session = PlaySession::new(Destination::Remote { address, profile, dialling });
        session.client = Some(client.unwrap());
        let interface = windowless_context(&content);
        let shared = shared_with(content, state);
        let scene = Scene::default();
        let mut bench = Self {
            server,
            session,
            shared,
            scene,
            interface,
            now,
            next_tick: now,
            frame: TICK,
            _folder: folder,
        };
        bench.until(|bench| {
            bench.session.phase == Some(Phase::Playing) && bench.view().soldier().is_some()
        });
        bench
    }

    fn view(&self) -> MatchView<'_> {
        self.session.client.as_ref().unwrap().view(&self.scene).unwrap()
    }

    fn press(&mut self, key: KeyCode) {
        self.session.take_press(Press::Down(Input::Key(key)), &self.shared.settings);
    }

    fn step(&mut self) {
        self.now += self.frame;
        while self.next_tick <= self.now {
            self.server.tick(self.next_tick);
            self.next_tick += TICK;
        }
        let dt = self.frame.as_secs_f32();
        let entered = self.session.update(&mut self.scene, &mut self.shared, self.now, dt);
        if let Some(scene) = entered.ok().expect("the session goes on") {
            self.scene = scene;
        }
        self.shared.mixer.advance(dt);
        let mut output = self.interface.run_ui(egui::RawInput::default(), |ui| {
            let ending = self.session.show(ui, &self.scene, &mut self.shared);
            assert!(ending.is_none(), "the interface ended the session");
        });
        output.textures_delta.clear();
    }

    /// No virtual time passes while an arena loads.
    #[track_caller]
    fn until(&mut self, condition: impl Fn(&Self) -> bool) {
        for _ in 0..1200 {
            if condition(self) {
                return;
            }
            while self.session.loading.as_ref().is_some_and(|thread| !thread.is_finished()) {
                thread::sleep(Duration::from_millis(1));
            }
            self.step();
        }
        panic!("it did not happen in 1,200 frames");
    }

    fn change_arena(&mut self) {
        self.server.order("arena kiln", self.now).unwrap();
    }

    fn eye(&self) -> Vec3 {
        self.session.presenter.as_ref().unwrap().camera().eye()
    }

    /// Turns to where a run has the most room, and gives its length.
    fn face_the_open(&mut self) -> f32 {
        let view = self.view();
        let (body, tuning) = (view.soldier().unwrap().body, &view.rules().movement);
        let lifted = tuning.bounds(body.feet + Vec3::Y * 0.05, false);
        let room = |aim: Aim| {
            view.world().sweep(lifted, aim.forward() * 30.0).map_or(30.0, |hit| hit.fraction * 30.0)
        };
        let aims =
            (0..72_u8).map(|step| Aim::from_radians(f32::from(step) * 5_f32.to_radians(), 0.0));
        let aim = aims.max_by(|first, second| room(*first).total_cmp(&room(*second))).unwrap();
        let length = room(aim);
        self.session.controls.face(aim);
        length
    }
}

#[test]
fn the_camera_moves_evenly_at_50_70_and_144_frames_a_second() {
    for rate in [50, 70, 144] {
        let mut bench = Bench::new(0);
        bench.frame = Duration::from_secs(1) / rate;
        (0..rate).for_each(|_| bench.step());
        assert!(bench.face_the_open() > 9.0);
        bench.press(KeyCode::KeyW);
        (0..rate / 2).for_each(|_| bench.step());

        // A frame that got no tick, or two, would be off by at least a sixth.
        let walk = bench.view().rules().movement.walk_speed;
        for _ in 0..rate / 2 {
            let before = bench.eye();
            bench.step();
            let speed = flat(bench.eye() - before).length() * rate as f32;
            assert!((speed / walk - 1.0).abs() < 0.03, "{speed} m/s at {rate} Hz");
        }

        // In a jump the eye's speed only ever falls, by no more than a tick or two of gravity.
        bench.session.release_all();
        let (player, feet, aim) = (bench.view().me(), UNDER_OPEN_SKY, Aim::default());
        bench.server.simulation_mut().submit(simulation::Input::Teleport { player, feet, aim });
        (0..rate).for_each(|_| bench.step());
        bench.until(|bench| {
            bench
                .view()
                .soldier()
                .is_some_and(|me| me.body.grounded && me.body.velocity.length() < 0.1)
        });
        bench.press(KeyCode::Space);
        (0..rate / 10).for_each(|_| bench.step());
        let mut heights = Vec::new();
        for _ in 0..rate / 4 {
            bench.step();
            heights.push(bench.eye().y);
        }
        let speeds: Vec<_> =
            heights.windows(2).map(|pair| (pair[1] - pair[0]) * rate as f32).collect();
        assert!(
            speeds[0] > 5.0
                && speeds.windows(2).all(|pair| (-0.1..0.7).contains(&(pair[0] - pair[1]))),
            "{speeds:?}"
        );
    }
}

#[test]
fn a_long_fight_leaves_nothing_behind_in_the_scene() {
    let mut bench = Bench::new(0);
    let (nodes, mut most) = (bench.scene.graph.node_count(), (0, 0));
    bench.server.order("bots 12", bench.now).unwrap();
    bench.frame = TICK * 3;
    for _ in 0..1200 {
        bench.step();
        let particles = bench.session.presenter.as_ref().unwrap().particles();
        most = (most.0.max(bench.scene.graph.node_count()), most.1.max(particles));
    }
    let kills: u32 = bench.view().standings().iter().map(|(_, stats)| stats.tally().kills).sum();
    assert!(
        kills > 10 && most.0 > nodes + 200 && most.1 > 100,
        "{kills} kills, and at most {most:?}"
    );

    bench.server.order("bots 0", bench.now).unwrap();
    // This waits until weapons are back, dropped health has gone and the last mark has faded.
    (0..700).for_each(|_| bench.step());
    assert!(
        bench.scene.graph.node_count().abs_diff(nodes) <= 12,
        "{} nodes, from {nodes}",
        bench.scene.graph.node_count()
    );
    assert!(bench.session.presenter.as_ref().unwrap().particles() < most.1 / 2);
}

#[test]
fn a_change_of_arena_closes_the_menu_and_is_not_taken_for_escape() {
    let mut bench = Bench::new(0);
    bench.press(KeyCode::Escape);
    bench.change_arena();
    bench.until(|bench| bench.session.phase.is_none());
    assert!(matches!(bench.session.overlay, Overlay::None));
    // This press comes from someone who was just about to close the menu.
    bench.press(KeyCode::Escape);
    bench.until(|bench| bench.session.wants_mouse());
}

#[test]
fn escape_pauses_a_host_who_is_alone_until_the_menu_closes_or_a_guest_comes() {
    let (folder, content) =
        (tempfile::tempdir().unwrap(), Content::open(None, Registry::standard()).unwrap());
    let mut shared = shared_with(content, StateDir::open(Some(folder.path())).unwrap());
    let bind = Some(std::net::Ipv4Addr::LOCALHOST.into());
    let config = ServerConfig { bind, port: 0, bots: 0, ..ServerConfig::default() };
    let server =
        ringer_online::server::HostedServer::start(&shared.content, &shared.state, config).unwrap();
    let (probe, (address, _)) = (server.probe().clone(), server.entrance());
    let mut session =
        PlaySession::new(Destination::Hosted { server, password: String::new(), spectate: false });
    let (content, state, mut scene) =
        (shared.content.clone(), shared.state.clone(), Scene::default());
    let mut until = |session: &mut PlaySession, condition: &mut dyn FnMut(&MatchView) -> bool| {
        assert!((0..12_000).any(|_| {
            let entered = session.update(&mut scene, &mut shared, Instant::now(), 0.01);
            if let Some(entered) = entered.ok().expect("the session goes on") {
                scene = entered;
            }
            thread::sleep(Duration::from_millis(10));
            session.phase.is_some()
                && condition(&view_of(&session.destination, &session.client, &scene).unwrap())
        }));
    };
    let escape = |session: &mut PlaySession| {
        session.take_press(Press::Down(Input::Key(KeyCode::Escape)), &Settings::default())
    };
    until(&mut session, &mut |_| true);

    // The menu's switches work while no time passes.
    probe.set_speed(0.5);
    escape(&mut session);
    until(&mut session, &mut |_| probe.is_paused());
    let paused_at = probe.now();
    session.client.as_mut().unwrap().order("spectators live");
    until(&mut session, &mut |view| view.access().live_spectators);
    assert_eq!(probe.now(), paused_at);
    escape(&mut session);
    until(&mut session, &mut |_| probe.speed() == 0.5);

    escape(&mut session);
    until(&mut session, &mut |_| probe.is_paused());
    let link = ringer_online::client::open_link(address, Default::default()).unwrap();
    let guest =
        Client::connect(&content, &state, link, address, &Profile::default(), Instant::now());
    let (mut guest, mut guests_scene) = (guest.unwrap(), Scene::default());
    until(&mut session, &mut |_| {
        guest.receive(&mut guests_scene, Instant::now()).unwrap();
        probe.has_guests()
    });
    until(&mut session, &mut |_| true);
    assert_eq!((probe.is_paused(), probe.speed()), (false, 1.0));
}

#[test]
fn a_second_arena_waits_until_the_first_has_loaded() {
    let mut bench = Bench::new(0);
    bench.change_arena();
    while bench.session.loading.is_none() {
        bench.step();
    }
    let (release, released) = std::sync::mpsc::channel();
    let first = bench.session.loading.take().unwrap();
    let slow = thread::spawn(move || released.recv().map(|()| first.join().unwrap()).unwrap());
    let slow_id = slow.thread().id();
    bench.session.loading = Some(slow);

    bench.change_arena();
    (0..60).for_each(|_| bench.step());
    assert_eq!(bench.session.loading.as_ref().map(|thread| thread.thread().id()), Some(slow_id));
    release.send(()).unwrap();
    bench.until(|bench| bench.session.phase.is_some());
}

#[test]
fn a_tap_in_a_very_slow_frame_reaches_the_server() {
    let mut bench = Bench::new(0);
    let confirmed = |bench: &Bench| {
        bench
            .view()
            .script::<ringer_game::scripts::Inventory>(bench.view().me())
            .unwrap()
            .loadout()
            .shots
    };
    let (before, button) = (confirmed(&bench), Input::Mouse(fyrox::event::MouseButton::Left));
    for press in [Press::Down(button), Press::Up(button)] {
        bench.session.take_press(press, &bench.shared.settings);
    }
    bench.frame = Duration::from_millis(700);
    bench.step();
    bench.frame = TICK;
    bench.until(|bench| confirmed(bench) != before);
}

#[test]
fn a_key_that_has_no_action_is_left_to_the_interface() {
    let mut bench = Bench::new(0);
    let mut takes =
        |key| bench.session.take_press(Press::Down(Input::Key(key)), &bench.shared.settings);
    assert_eq!([takes(KeyCode::KeyW), takes(KeyCode::KeyK)], [true, false]);
}

#[test]
fn a_paused_replay_seeks_both_ways_and_its_debugger_says_what_it_can_show() {
    let folder = tempfile::tempdir().unwrap();
    let (content, file) =
        (Content::open(None, Registry::standard()).unwrap(), folder.path().join("a"));
    let settings = simulation::MatchSettings { time_limit_s: Some(8.0), ..Default::default() };
    let mut played = simulation::Simulation::new(&content, &settings, Default::default()).unwrap();
    played.record_to(&file).and_then(|()| played.play_with(3)).unwrap();
    let mut shared = shared_with(content, StateDir::open(Some(folder.path())).unwrap());

    for has_same_rules in [true, false] {
        if !has_same_rules {
            let mut bytes = std::fs::read(&file).unwrap();
            let field = b"\"rules_version\":";
            let at = bytes.windows(field.len()).position(|window| window == field).unwrap();
            bytes.insert(at + field.len(), b'9');
            std::fs::write(&file, bytes).unwrap();
        }
        let replay = ringer_game::replay::Replay::read(&file).unwrap();
        let destination = Destination::replay(&replay, &shared.content, &shared.state).unwrap();
        let Destination::Replay { player, .. } = &destination else { unreachable!() };
        let probe = player.probe().clone();
        let (mut session, mut scene) = (PlaySession::new(destination), Scene::default());
        session.take_press(Press::Down(Input::Key(KeyCode::F4)), &shared.settings);
        probe.set_speed(0.0);
        for tick in [400, 100] {
            probe.seek(tick);
            let mut frame = || {
                let sought =
                    session.update(&mut scene, &mut shared, Instant::now(), 0.01).ok().unwrap();
                sought.into_iter().for_each(|sought| scene = sought);
                thread::sleep(Duration::from_millis(1));
                probe.report()
            };
            let report =
                (0..60_000).map(|_| frame()).find(|it| !has_same_rules || it.insight.is_some());
            let report = report.unwrap();
            assert_eq!((probe.playhead().unwrap().tick, report.bots.len()), (tick, 3));
            match &report.recorded {
                None => assert!(
                    has_same_rules && report.insight.as_ref().unwrap().now.0.abs_diff(tick) <= 1
                ),
                Some(it) => assert!(!it.states.is_empty() && it.reason.contains("rules version 9")),
            }
        }
    }
}
