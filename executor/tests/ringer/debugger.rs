//! The bot debugger in the real window.
#![cfg(target_os = "linux")]

use crate::display::{Display, on_x11_and_wayland, wait_until};
use crate::program::Home;

const ACTIVE: [u8; 3] = [90, 220, 170];
const WARNING: [u8; 3] = [255, 130, 90];

/// Whether the chart's side of the screen has a line in about this colour.
fn shows(display: &Display, colour: [u8; 3]) -> bool {
    let picture = display.picture();
    let is_inside = |x: u32| x < picture.width() * 3 / 10;
    let is_alike = |pixel: [u8; 3]| pixel.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 30);
    picture.enumerate_pixels().filter(|(x, _, pixel)| is_inside(*x) && is_alike(pixel.0)).count()
        > 40
}

/// Whether the chart's panel covers the left of the screen, where the arena would otherwise be.
fn has_panel(display: &Display) -> bool {
    let picture = display.picture();
    (300..550).all(|y| picture.get_pixel(150, y).0 == [24, 26, 31])
}

fn the_host_sees_a_bots_chart_lit_and_a_saved_flicker_pointed_out(display: Display) {
    let home = Home::new();
    home.write("state/settings.json", r#"{"version": 1, "graphics": "Low"}"#);
    home.write("mine.ron", r#"(states: [(name: "Calm", actions: [Explore])])"#);
    let host = ["host", "--spectate", "--bind", "127.0.0.1", "--port", "0", "--bot", "mine.ron"];
    let game = display.show(&mut home.command(&host));
    game.line_after("Player connected").unwrap();
    display.input("key F4");
    wait_until("the active state is lit", || has_panel(&display) && shows(&display, ACTIVE));
    assert!(!shows(&display, WARNING));

    home.write(
        "mine.ron",
        r#"(states: [(name: "Ping", transitions: [(held_s: 0.1, to: "Pong")]),
                     (name: "Pong", transitions: [(held_s: 0.1, to: "Ping")])])"#,
    );
    game.line_after("reloaded mine.ron").unwrap();
    wait_until("the flickering pair is outlined", || shows(&display, WARNING));
    display.input("key F4");
    wait_until("the debugger closes", || !has_panel(&display));
}

on_x11_and_wayland!(the_host_sees_a_bots_chart_lit_and_a_saved_flicker_pointed_out,);
