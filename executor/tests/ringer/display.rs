//! A virtual screen with a window manager, driven with real input events.
#![cfg(target_os = "linux")]

use crate::program::{PATIENCE, Running};
use image::RgbImage;
use std::process::Command;
use std::time::{Duration, Instant};

pub const SIZE: [u32; 2] = [800, 600];
const ACCENT: [u8; 3] = [255, 204, 51];

pub struct Display {
    name: String,
    _window_manager: Running,
    server: Running,
}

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
        let screen = format!("{}x{}x24", SIZE[0], SIZE[1]);
        let mut xvfb = Command::new("sh");
        let server = Running::start(xvfb.args([
            "-c",
            "exec Xvfb -displayfd 1 -noreset -nolisten tcp -screen 0 \"$0\" 2>/dev/null",
            &screen,
        ]));
        let name = format!(":{}", server.line_after(""));
        let window_manager = Running::start(
            Command::new("openbox").args(["--startup", "echo managing"]).env("DISPLAY", &name),
        );
        window_manager.line_after("managing");
        Self { name, _window_manager: window_manager, server }
    }

    pub fn show(&self, command: &mut Command) -> Running {
        Running::start(command.env("DISPLAY", &self.name))
    }

    fn output_of(&self, program: &str, arguments: &[&str]) -> Vec<u8> {
        let output =
            Command::new(program).args(arguments).env("DISPLAY", &self.name).output().unwrap();
        assert!(output.status.success(), "{program}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// Runs `xdotool` with words separated by spaces.
    pub fn input(&self, words: &str) {
        self.output_of("xdotool", &words.split(' ').collect::<Vec<_>>());
    }

    pub fn picture(&self) -> RgbImage {
        image::load_from_memory(
            &self.output_of("import", &["-silent", "-window", "root", "png24:-"]),
        )
        .unwrap()
        .into_rgb8()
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

impl Drop for Display {
    fn drop(&mut self) {
        // Lets it remove its socket.
        self.server.terminate();
        let _ = self.server.child.wait();
    }
}
