//! A virtual screen with a window manager or a Wayland compositor, driven with real input events.
#![cfg(target_os = "linux")]

use crate::program;
use image::RgbImage;
use ringer_harness::{Compositor, PATIENCE, Process, Screen};
use std::process::Command;
use std::time::{Duration, Instant};

pub const SIZE: [u32; 2] = [800, 600];
const ACCENT: [u8; 3] = [255, 204, 51];

/// Pixels by which the title bar is taller on Wayland. The screen is too, so the picture is the same.
const TALLER_TITLE: u32 = 16;

pub struct Display {
    /// None for X11.
    compositor: Option<Compositor>,
    screen: Screen,
}

/// Makes two tests of each function that takes a [`Display`].
macro_rules! on_x11_and_wayland {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn x11() {
                super::$test(crate::display::Display::start());
            }

            #[test]
            fn wayland() {
                super::$test(crate::display::Display::start_wayland());
            }
        }
    )*};
}
pub(crate) use on_x11_and_wayland;

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(15));
    }
}

impl Display {
    pub fn start() -> Self {
        Self { compositor: None, screen: Screen::open(SIZE).unwrap() }
    }

    pub fn start_wayland() -> Self {
        let size = [SIZE[0], SIZE[1] + TALLER_TITLE];
        let screen = Screen::open(size).unwrap();
        Self { compositor: Some(Compositor::open(&screen, size).unwrap()), screen }
    }

    pub fn show(&self, command: &mut Command) -> Process {
        program::start(match &self.compositor {
            Some(compositor) => compositor.host(command),
            None => self.screen.host(command),
        })
    }

    /// Runs `xdotool` with words separated by spaces.
    pub fn input(&self, words: &str) {
        self.screen.input(&words.split(' ').collect::<Vec<_>>()).unwrap();
    }

    pub fn picture(&self) -> RgbImage {
        let mut import = Command::new("import");
        let output =
            self.screen.host(import.args(["-silent", "-window", "root", "png24:-"])).output();
        image::load_from_memory(&output.unwrap().stdout).unwrap().into_rgb8()
    }

    pub fn click(&self, (mut x, y): (u32, u32)) {
        if self.compositor.is_some() {
            // Weston's pointer moves as far as the screen's, so the two part while it is locked. Two
            // opposite corners bring them together again.
            self.input("mousemove 0 0 mousemove 9999 9999");
            // Its arrow is part of the picture, and must not cover the spot.
            x += 8;
        }
        self.input(&format!("mousemove {x} {y} click 1"));
    }

    /// Clicks the button in the title bar, and waits until the window has gone.
    pub fn minimise(&self) {
        let button = if self.compositor.is_some() { (701, 17) } else { (757, 9) };
        self.click(button);
        wait_until("the window is hidden", || self.main_button().is_none());
    }

    /// Clicks, and waits until the spot has turned to `colour`.
    #[track_caller]
    pub fn click_until(&self, (x, y): (u32, u32), colour: [u8; 3]) {
        self.click((x, y));
        wait_until("the click shows", || self.picture().get_pixel(x, y).0 == colour);
    }

    /// The middle of the widest button in the accent colour, if one is showing.
    pub fn main_button(&self) -> Option<(u32, u32)> {
        let picture = self.picture();
        let accent_in = |y| {
            (0..picture.width())
                .filter(|&x| picture.get_pixel(x, y).0 == ACCENT)
                .collect::<Vec<_>>()
        };
        // The bar of the loading screen is as wide, but thin.
        let is_button = |(y, row): &(u32, Vec<u32>)| {
            row.len() > 200
                && picture.get_pixel_checked(row[10], y + 20).is_some_and(|pixel| pixel.0 == ACCENT)
        };
        let (y, row) = (0..picture.height()).map(|y| (y, accent_in(y))).find(is_button)?;
        Some((row[row.len() / 2], y + 12))
    }
}
