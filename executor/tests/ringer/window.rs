//! The real window on a virtual display, used with a mouse and keys.
#![cfg(target_os = "linux")]

use crate::display::{Display, on_x11_and_wayland, wait_until};
use crate::program::{self, Home};
use ringer_game::content::Content;
use ringer_game::scripts::{Phase, PlayerStats};
use ringer_game::{Cue, StateDir};
use ringer_online::client::{Client, HeadlessClient, MatchView, Profile, open_link, resolve};
use ringer_rules::movement::Pose;
use ringer_rules::{Aim, Command, PlayerName, flat};
use std::time::Instant;

/// Counts to move the mouse for a radian that is left to turn; few enough never to overshoot.
/// The sensitivity is 8, so that half a turn fits on the screen, whose edges stop Weston's mouse.
const COUNTS_PER_RADIAN: f32 = 300.0 / 8.0;

/// Pixels from one button of the pause menu to the next.
const BUTTON_STEP: u32 = 37;
/// Of a picked option, and of a binding that waits for its key.
const PICKED: [u8; 3] = [238, 234, 226];
const LISTENING: [u8; 3] = [122, 98, 28];
const TEXT_FIELD: [u8; 3] = [12, 13, 16];

/// Someone else on the window's server, through whose eyes the outcome is checked.
struct Guest {
    headless: HeadlessClient,
    cues: Vec<Cue>,
}

impl Guest {
    fn join(home: &Home, port: &str, spectate: bool) -> Self {
        let (content, state) = (
            Content::open(None, ringer_modes::registry()).unwrap(),
            StateDir::open(Some(home.0.path())).unwrap(),
        );
        let (address, mut profile) =
            (resolve(&format!("127.0.0.1:{port}")).unwrap(), Profile::default());
        (profile.name, profile.spectate) =
            (PlayerName::new(if spectate { "Watcher" } else { "Target" }).unwrap(), spectate);
        let client = Client::connect(
            &content,
            &state,
            open_link(address, Default::default()).unwrap(),
            address,
            &profile,
            Instant::now(),
        );
        Self { headless: HeadlessClient::new(client.unwrap()).unwrap(), cues: Vec::new() }
    }

    fn update(&mut self, command: Command) -> ringer_game::Result<()> {
        self.headless.update(Instant::now(), |_| command)?;
        self.cues.extend(self.headless.client.take_cues());
        Ok(())
    }
}

/// A spectator, who is told where everyone is, and a player to be shot at.
struct Guests {
    watcher: Guest,
    target: Guest,
    target_command: Command,
}

fn pose_of(view: &MatchView, name: &str) -> Option<Pose> {
    view.poses().find(|(id, _)| view.name_of(*id) == name).map(|(_, pose)| pose)
}

impl Guests {
    #[track_caller]
    fn until(
        &mut self,
        what: &str,
        mut condition: impl FnMut(&MatchView, &[Cue], &mut Command) -> bool,
    ) {
        wait_until(what, || {
            self.watcher
                .update(Command::default())
                .and_then(|()| self.target.update(self.target_command))
                .unwrap();
            self.watcher
                .headless
                .view()
                .is_some_and(|view| condition(&view, &self.watcher.cues, &mut self.target_command))
        });
    }

    fn pose(&self, name: &str) -> Pose {
        pose_of(&self.watcher.headless.view().unwrap(), name).unwrap()
    }

    /// Walks the target along the navmesh until it stands in the open near the host.
    fn bring_target_to(&mut self, host: Pose) {
        let view = self.watcher.headless.view().unwrap();
        let tuning = view.rules().movement;
        let navmesh = ringer_bots::Navmesh::bake(view.world(), &tuning).unwrap();
        let mut path = navmesh.path(self.pose("Target").feet, host.feet).unwrap();
        path.reverse();
        wait_until("the target is near the host", || {
            self.watcher
                .update(Command::default())
                .and_then(|()| self.target.update(self.target_command))
                .unwrap();
            let view = self.target.headless.view().unwrap();
            let body = view.soldier().unwrap().body;
            let ahead = path.last().map_or(host.feet, |corner| *corner) - body.feet;
            if flat(ahead).length() < 0.4 && path.pop().is_none() || body.velocity.length() < 0.5 {
                path = navmesh
                    .path(body.feet, host.feet)
                    .unwrap_or_default()
                    .into_iter()
                    .rev()
                    .filter(|corner| corner.distance(body.feet) > 0.4)
                    .collect();
            }
            self.target_command.steer(ahead.normalize_or_zero());
            body.feet.distance(host.feet) < 2.5
                && view.world().is_clear(host.eye(&tuning), body.bounds(&tuning).centre)
        });
        self.target_command = Command::default();
    }
}

fn await_main_button(display: &Display) -> (u32, u32) {
    let mut button = None;
    wait_until("a button shows", || {
        button = display.main_button();
        button.is_some()
    });
    button.unwrap()
}

fn click_main_button(display: &Display) -> (u32, u32) {
    let (x, y) = await_main_button(display);
    display.click((x, y));
    (x, y)
}

fn a_player_hosts_through_the_menu_moves_shoots_chats_and_leaves(display: Display) {
    let home = Home::new();
    home.write(
        "state/settings.json",
        r#"{"version": 1, "name": "Zoë", "bots": 0, "port": 0, "graphics": "Low", "sensitivity": 8}"#,
    );
    let game = display.show(&mut home.command(&[]));
    // The outcome is checked through a spectator, who must see it live.
    let (x, y) = await_main_button(&display);
    let (x, y) = (x - 26, y - 91);
    display.click((x, y));
    wait_until("the box is ticked", || {
        let picture = display.picture();
        (x - 4..x + 4).any(|x| picture.get_pixel(x, y).0[0] > 130)
    });
    let host_button = click_main_button(&display);
    let port = game.line_after("listening on 127.0.0.1:").unwrap();
    game.line_after("match 1 began").unwrap();

    let (watcher, target) = (Guest::join(&home, &port, true), Guest::join(&home, &port, false));
    let mut guests = Guests { watcher, target, target_command: Command::default() };
    guests.until("both players are in", |view, _, _| {
        view.status().phase == Phase::Playing && view.poses().count() == 2
    });

    let start = guests.pose("Zoë");
    display.input("keydown w");
    guests.until("the host walks ahead", |view, _, _| {
        pose_of(view, "Zoë")
            .is_some_and(|pose| (pose.feet - start.feet).dot(start.aim.forward()) > 1.0)
    });
    display.input("keyup w keydown c");
    guests.until("the host crouches", |view, _, _| {
        pose_of(view, "Zoë").is_some_and(|pose| pose.crouched)
    });
    display.input("keyup c key space");
    guests.until("the host jumps", |view, _, _| {
        pose_of(view, "Zoë").is_some_and(|pose| !pose.grounded && !pose.crouched)
    });
    guests.until("the host lands", |view, _, _| {
        pose_of(view, "Zoë").is_some_and(|pose| pose.grounded)
    });

    guests.bring_target_to(guests.pose("Zoë"));
    display.input("mousemove 400 300 mousedown 1");
    let (mut last_seen, mut last_turned_from) = (None, None);
    guests.until("the host has turned to the target and shot it", |view, _, _| {
        let (tuning, host) = (&view.rules().movement, pose_of(view, "Zoë").unwrap());
        let Some(target) = pose_of(view, "Target") else { return true };
        let (yaw, pitch) = host.aim.turn_to(Aim::towards(target.centre(tuning) - host.eye(tuning)));
        // One move of the mouse at a time, each awaited.
        let has_settled = last_seen.replace(host.aim) == Some(host.aim);
        if has_settled
            && yaw.hypot(pitch) > 0.03
            && last_turned_from.replace(host.aim) != Some(host.aim)
        {
            display.input(&format!(
                "mousemove_relative -- {:.0} {:.0}",
                -yaw * COUNTS_PER_RADIAN,
                -pitch * COUNTS_PER_RADIAN
            ));
        }
        false
    });
    let view = guests.watcher.headless.view().unwrap();
    let score = |(_, stats): (_, &PlayerStats)| {
        (stats.name().to_string(), stats.tally().kills, stats.tally().deaths)
    };
    let scores: Vec<_> = view.standings().into_iter().map(score).collect();
    assert_eq!(scores, [("Zoë".to_owned(), 1, 0), ("Target".to_owned(), 0, 1)]);

    display.input("mouseup 1 key t");
    guests.until("the chat line is open", |_, _, _| {
        let picture = display.picture();
        picture.get_pixel(300, picture.height() - 118).0 == TEXT_FIELD
    });
    display.input("key g g Return");
    guests.until("the line arrives", |_, cues, _| {
        cues.iter().any(|cue| matches!(cue, Cue::Chat { text, .. } if text == "gg"))
    });

    // The pause menu stops nobody else.
    display.input("key Escape");
    let mut resume = None;
    guests.until("the pause menu shows", |_, _, _| {
        resume = display.main_button();
        resume.is_some()
    });
    guests.until("the target is back", |view, _, _| pose_of(view, "Target").is_some());
    let (x, y) = resume.unwrap();
    display.click((x, y + 2 * BUTTON_STEP));
    let mut reason = None;
    wait_until("the guest is sent home", || {
        reason = guests.target.update(Command::default()).err();
        reason.is_some()
    });
    assert_eq!(reason.unwrap().to_string(), "the host left");
    wait_until("the menu is back", || display.main_button() == Some(host_button));
}

fn a_guest_whose_server_stops_returns_to_the_menu_with_the_reason(display: Display) {
    let home = Home::new();
    home.write("state/settings.json", r#"{"version": 1, "graphics": "Low"}"#);
    let mut server =
        program::start(&mut home.command(&["server", "--bind", "127.0.0.1", "--port", "0"]));
    let address = server.line_after("listening on ").unwrap();
    let game = display.show(&mut home.command(&["join", &address]));
    server.line_after("match 1 began").unwrap();
    display.input("key Escape");
    wait_until("the pause menu shows", || display.main_button().is_some());
    server.stop().unwrap();
    assert_eq!(game.line_after("back at the menu: ").unwrap(), "the server was shut down");
    wait_until("the main menu shows", || display.main_button().is_some_and(|(x, _)| x < 300));
    assert_eq!(home.read_json("state/settings.json")["recent_servers"][0], address);
}

fn a_host_that_is_ended_by_a_signal_tells_its_guests(display: Display) {
    let home = Home::new();
    let mut game = display.show(&mut home.command(&["host", "--bind", "127.0.0.1", "--port", "0"]));
    let address = game.line_after("listening on ").unwrap();
    let guest =
        program::start(&mut home.command(&["join", &address, "--headless", "--name", "Bo"]));
    game.line_after("Bo connected").unwrap();
    game.stop().unwrap();
    assert_eq!(guest.line_after("error: ").unwrap(), "the host left");
    assert!(game.wait().unwrap().success());
}

fn a_new_user_goes_from_the_menu_through_a_match_and_its_results_to_a_rematch(display: Display) {
    let home = Home::new();
    // All else is as on a first run, the choice of graphics included.
    home.write("state/settings.json", r#"{"version": 1, "port": 0, "time_limit_s": 5}"#);
    let game = display.show(&mut home.command(&[]));
    let (x, _) = await_main_button(&display);
    // Beside the picked mode, which is the lowest light button on the left.
    let picture = display.picture();
    let is_picked = |&y: &u32| (x - 135..x - 65).all(|x| picture.get_pixel(x, y).0 == PICKED);
    display.click_until((x, (0..picture.height()).rfind(is_picked).unwrap() - 2), PICKED);
    click_main_button(&display);
    let mut arena = game.line_after("match 1 began in ").unwrap();
    assert_eq!(home.read_json("state/settings.json")["mode"], "teams");

    // Without a vote the arena changes. A busy machine may take longer to click than the results
    // last, and then has the next match's.
    let is_rematch = |_| {
        game.line_after(" ended").unwrap();
        click_main_button(&display);
        let next = game.line_after(" began in ").unwrap();
        std::mem::replace(&mut arena, next) == arena
    };
    assert!((0..5).any(is_rematch));
}

fn a_key_rebound_during_a_match_works_is_remembered_and_is_let_go_with_the_focus(display: Display) {
    let home = Home::new();
    let host = ["host", "--bind", "127.0.0.1", "--port", "0", "--live-spectators"];
    let game = display.show(&mut home.command(&host));
    let port = game.line_after("listening on 127.0.0.1:").unwrap();
    game.line_after("match 1 began").unwrap();
    let (watcher, target) = (Guest::join(&home, &port, true), Guest::join(&home, &port, false));
    let mut guests = Guests { watcher, target, target_command: Command::default() };
    // Before play, the pause menu has another shape.
    guests.until("both players are in", |view, _, _| {
        view.status().phase == Phase::Playing && view.poses().count() == 2
    });

    let await_button = |guests: &mut Guests, below| {
        let mut button = None;
        guests.until("the next screen shows", |_, _, _| {
            button = display.main_button().filter(|&(_, y)| y > below);
            button.is_some()
        });
        button.unwrap()
    };
    let click_until = |guests: &mut Guests, (x, y), colour| {
        display.click((x, y));
        guests.until("the click shows", |_, _, _| display.picture().get_pixel(x, y).0 == colour);
    };
    display.input("key Escape");
    let (x, y) = await_button(&mut guests, 0);
    display.click((x, y + BUTTON_STEP));
    let (x, y) = await_button(&mut guests, 450);
    // The Keys page, and there the first key for crouching.
    click_until(&mut guests, (x - 110, y - 393), PICKED);
    click_until(&mut guests, (x - 95, y - 185), LISTENING);
    display.input("key x key Escape key Escape keydown x");

    let crouches = |view: &MatchView| pose_of(view, "Player").is_some_and(|pose| pose.crouched);
    guests.until("the new key crouches", |view, _, _| crouches(view));
    assert_eq!(home.read_json("state/settings.json")["bindings"]["Crouch"][0]["Key"], "KeyX");
    display.input("getactivewindow windowminimize");
    guests.until("the key is let go", |view, _, _| !crouches(view));
}

fn a_hidden_guest_follows_its_server_to_the_next_arena_and_saves_as_it_quits(display: Display) {
    let home = Home::new();
    home.write("state/settings.json", r#"{"version": 1, "graphics": "Low"}"#);
    // With no bot to make up the number, a match begins only once the guest has loaded its arena.
    let options = ["server", "--bind", "127.0.0.1", "--port", "0", "--bots", "0"];
    let mut server = program::start(&mut home.command(&options));
    let address = server.line_after("listening on ").unwrap();
    let mut game = display.show(&mut home.command(&["join", &address]));
    server.line_after("match 1 began").unwrap();
    display.input("key Escape");
    await_main_button(&display);
    display.minimise();
    server.type_line("arena kiln").unwrap();
    server.line_after("match 2 began").unwrap();
    game.stop().unwrap();
    assert_eq!(server.line_after("Player left: ").unwrap(), "quit");
    assert_eq!(home.read_json("state/settings.json")["recent_servers"][0], address);
}

on_x11_and_wayland!(
    a_player_hosts_through_the_menu_moves_shoots_chats_and_leaves,
    a_guest_whose_server_stops_returns_to_the_menu_with_the_reason,
    a_host_that_is_ended_by_a_signal_tells_its_guests,
    a_new_user_goes_from_the_menu_through_a_match_and_its_results_to_a_rematch,
    a_key_rebound_during_a_match_works_is_remembered_and_is_let_go_with_the_focus,
    a_hidden_guest_follows_its_server_to_the_next_arena_and_saves_as_it_quits,
);
