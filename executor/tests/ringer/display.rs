//! A virtual screen with a window manager, driven with real input events.
#![cfg(target_os = "linux")]

use crate::program;
use image::RgbImage;
use ringer_harness::{PATIENCE, Process, Screen};
use std::process::Command;
use std::time::{Duration, Instant};

pub const SIZE: [u32; 2] = [800, 600];
const ACCENT: [u8; 3] = [255, 204, 51];

pub struct Display(Screen);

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
        Self(Screen::open(SIZE).unwrap())
    }

    pub fn show(&self, command: &mut Command) -> Process {
        program::start(self.0.host(command))
    }

    /// Runs `xdotool` with words separated by spaces.
    pub fn input(&self, words: &str) {
        self.0.input(&words.split(' ').collect::<Vec<_>>()).unwrap();
    }

    pub fn picture(&self) -> RgbImage {
        let mut import = Command::new("import");
        let output = self.0.host(import.args(["-silent", "-window", "root", "png24:-"])).output();
        image::load_from_memory(&output.unwrap().stdout).unwrap().into_rgb8()
    }

    /// Clicks, and waits until the spot has turned to `colour`.
    #[track_caller]
    pub fn click_until(&self, (x, y): (u32, u32), colour: [u8; 3]) {
        self.input(&format!("mousemove {x} {y} click 1"));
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
