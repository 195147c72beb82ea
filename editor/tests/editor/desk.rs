//! An editor on a virtual display, worked with real input events.

use crate::screen::{self, Point, Screen};
use crate::{playing, project};
use glam::Vec3;
use ringer_harness::{NO_ANISOTROPY, PATIENCE, Process};
use std::path::PathBuf;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const SIZE: Point = (1280, 900);

pub struct Desk {
    // Dropped in this order.
    editor: Process,
    display: ringer_harness::Screen,
    project: TempDir,
}

impl Desk {
    pub fn open() -> Self {
        Self::open_in(project())
    }

    pub fn open_in(project: TempDir) -> Self {
        let display = ringer_harness::Screen::open([SIZE.0 as _, SIZE.1 as _]).unwrap();
        let mut command = playing(screen::PART, &project);
        let editor = Process::start(display.host(&mut command).envs(NO_ANISOTROPY)).unwrap();
        Self { editor, display, project }
    }

    /// What `xdotool` prints; nothing if it fails, as a search that finds no window does.
    pub fn input(&self, arguments: &[&str]) -> String {
        self.display.input(arguments).unwrap_or_default()
    }

    pub fn path(&self, inside: &str) -> PathBuf {
        self.project.path().join(inside)
    }

    pub fn file(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap_or_default()
    }

    fn screen(&self) -> Screen {
        serde_json::from_str(&self.file(screen::FILE)).unwrap_or_default()
    }

    fn words(&self) -> Vec<String> {
        self.screen().words.into_iter().map(|(text, _)| text).collect()
    }

    #[track_caller]
    pub fn wait_for<T>(&self, what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            if let Some(found) = attempt() {
                return found;
            }
            assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}: {:?}", self.words());
            std::thread::sleep(Duration::from_millis(30));
        }
    }

    fn place_of(&self, words: &str) -> Option<Point> {
        let mut shown = self.screen().words;
        // A row's editor is listed just before its name.
        let (row, words) = words.rsplit_once(" > ").unwrap_or(("", words));
        if !row.is_empty() {
            shown.truncate(shown.iter().position(|(text, _)| text == row)?);
        }
        let is_match = |text: &str| match words.strip_suffix('*') {
            Some(start) => text.starts_with(start),
            None => text == words,
        };
        shown.into_iter().rfind(|(text, _)| is_match(text)).map(|(_, place)| place)
    }

    /// Waits until the screen has these words. A final `*` stands for any others, and
    /// `Row > words` are those in a row of the inspector.
    #[track_caller]
    pub fn see(&self, words: &str) -> Point {
        self.wait_for(words, || self.place_of(words))
    }

    #[track_caller]
    pub fn miss(&self, words: &str) {
        self.wait_for(&format!("the end of {words}"), || {
            self.place_of(words).is_none().then_some(())
        });
    }

    /// Moves the pointer until the words on the screen are right. Without input the editor sleeps.
    #[track_caller]
    pub fn stir_until(&self, what: &str, are_right: impl Fn(Vec<String>) -> bool) {
        let (x, y) = self.screen().pointer;
        self.wait_for(what, || {
            [1, 0].into_iter().for_each(|nudge| self.point_at((x + nudge, y)));
            are_right(self.words()).then_some(())
        });
    }

    /// Waits until the editor has seen the pointer arrive, and so all input before that.
    #[track_caller]
    fn point_at(&self, place: Point) {
        self.input(&["mousemove", &place.0.to_string(), &place.1.to_string()]);
        self.wait_for(&format!("the pointer at {place:?}"), || {
            (self.screen().pointer == place).then_some(())
        });
    }

    /// Moves the pointer to the words, once they have come to rest.
    #[track_caller]
    fn hover(&self, words: &str) -> Point {
        loop {
            // The inspector's rows start out in the stock order, with some far below the screen.
            let is_in_reach = |(x, y): &Point| (0..SIZE.0).contains(x) && (0..SIZE.1).contains(y);
            let (x, y) = self.wait_for(words, || self.place_of(words).filter(is_in_reach));
            [1, 0].into_iter().for_each(|nudge| self.point_at((x + nudge, y)));
            if self.place_of(words) == Some((x, y)) {
                return (x, y);
            }
        }
    }

    #[track_caller]
    pub fn click(&self, words: &str) {
        let (x, y) = self.hover(words);
        self.input(&["mousedown", "1"]);
        self.point_at((x + 1, y));
        self.input(&["mouseup", "1"]);
        // A button ignores a click if the pointer has left by the time that it hears of it.
        self.point_at((x, y));
    }

    /// Drags the words to the right by each of these distances in turn, and then lets go.
    #[track_caller]
    pub fn drag(&self, words: &str, distances: &[i32]) {
        let (x, y) = self.hover(words);
        self.input(&["mousedown", "1"]);
        distances.iter().for_each(|distance| self.point_at(((x + distance).min(SIZE.0 - 2), y)));
        self.input(&["mouseup", "1"]);
    }

    /// Where the scene's camera is.
    pub fn eye(&self) -> Vec3 {
        self.screen().eye
    }

    /// Moves the pointer to where the view shows this point of the scene.
    #[track_caller]
    pub fn aim_at(&self, point: [f32; 3]) {
        self.point_at(self.pixel_of(point));
    }

    pub fn pixel_of(&self, point: [f32; 3]) -> Point {
        let pixel = self.screen().projection.project_point3(point.into()).round();
        (pixel.x as i32, pixel.y as i32)
    }

    /// Drags a file of the asset browser by its name, to a place that is looked for on the way.
    #[track_caller]
    pub fn carry(&self, file: &str, to: impl Fn() -> Point) {
        let (x, y) = self.see(file);
        self.point_at((x, y));
        self.input(&["mousedown", "1"]);
        [3, 12].into_iter().for_each(|step| self.point_at((x + step, y)));
        let (x, y) = to();
        [2, 1, 0].into_iter().for_each(|step| self.point_at((x + step, y)));
        self.input(&["mouseup", "1"]);
    }

    #[track_caller]
    pub fn click_at(&self, point: [f32; 3]) {
        self.aim_at(point);
        self.input(&["click", "1"]);
    }

    /// Drags between two points of the scene, and lets go once it sees these words.
    #[track_caller]
    pub fn drag_between(&self, from: [f32; 3], to: [f32; 3], words: &str) {
        self.aim_at(from);
        self.input(&["mousedown", "1"]);
        self.aim_at(to);
        self.see(words);
        self.input(&["mouseup", "1"]);
    }

    /// Makes a new file with a button of the panel.
    pub fn create(&self, kind: &str, name: &str) {
        self.click("Name");
        self.input(&["type", name]);
        self.see(&format!("[{name}]"));
        self.click(kind);
    }

    /// The editor asks whether Ctrl is down when it comes to a key, which may be a frame later.
    #[track_caller]
    pub fn press_with_control(&self, key: &str) {
        let (x, y) = self.screen().pointer;
        self.input(&["keydown", "ctrl", "key", key]);
        [1, 0].into_iter().for_each(|nudge| self.point_at((x + nudge, y + 1)));
        self.input(&["keyup", "ctrl"]);
    }

    /// The command lines of the editor's child processes.
    pub fn children(&self) -> Vec<String> {
        let parent = format!("PPid:\t{}\n", self.editor.id());
        let processes = std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let read = |path: PathBuf| std::fs::read_to_string(path).unwrap_or_default();
        let children = processes.filter(|it| read(it.join("status")).contains(&parent));
        children.map(|it| read(it.join("cmdline")).replace('\0', " ")).collect()
    }
}
