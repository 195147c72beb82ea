//! An editor on a virtual display, worked with real input events.

use crate::screen::{self, Point, Screen};
use crate::{PATIENCE, playing, project};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

/// Anisotropic filtering is ruinous on a software renderer.
const MESA_WITHOUT: &str = "-GL_EXT_texture_filter_anisotropic -GL_ARB_texture_filter_anisotropic";

pub struct Desk {
    project: TempDir,
    display: String,
    /// The display, its window manager and the editor.
    programs: Vec<Child>,
}

fn start(command: &mut Command) -> Child {
    command.spawn().unwrap_or_else(|error| {
        panic!("cannot start {command:?}: {error}; `cargo xtask test` installs what the tests need")
    })
}

fn first_line(child: &mut Child) -> String {
    BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

impl Desk {
    pub fn open() -> Self {
        let quiet = |program: &str| {
            let mut command = Command::new(program);
            command.stdout(Stdio::piped()).stderr(Stdio::null());
            command
        };
        let options = "-displayfd 1 -noreset -nolisten tcp -screen 0 1280x900x24".split(' ');
        let mut server = start(quiet("Xvfb").args(options));
        let display = format!(":{}", first_line(&mut server));
        let mut manager =
            start(quiet("openbox").args(["--startup", "echo"]).env("DISPLAY", &display));
        first_line(&mut manager);
        let project = project();
        let mut command = playing(screen::PART, &project);
        command.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").stdout(Stdio::null());
        let editor = start(command.env("MESA_EXTENSION_OVERRIDE", MESA_WITHOUT));
        Self { project, display, programs: vec![server, manager, editor] }
    }

    /// What `xdotool` prints.
    pub fn input(&self, arguments: &[&str]) -> String {
        let output = Command::new("xdotool").args(arguments).env("DISPLAY", &self.display).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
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
        let is_match = |text: &str| match words.strip_suffix('*') {
            Some(start) => text.starts_with(start),
            None => text == words,
        };
        self.screen().words.into_iter().rfind(|(text, _)| is_match(text)).map(|(_, place)| place)
    }

    /// Waits until the screen has these words. A final `*` stands for any others.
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
        self.wait_for("the pointer", || (self.screen().pointer == place).then_some(()));
    }

    /// Clicks the words, once they have come to rest.
    #[track_caller]
    pub fn click(&self, words: &str) {
        loop {
            let (x, y) = self.see(words);
            [1, 0].into_iter().for_each(|nudge| self.point_at((x + nudge, y)));
            if self.place_of(words) == Some((x, y)) {
                self.input(&["mousedown", "1"]);
                self.point_at((x + 1, y));
                self.input(&["mouseup", "1"]);
                return;
            }
        }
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
        let parent = format!("PPid:\t{}\n", self.programs[2].id());
        let processes = std::fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        let read = |path: PathBuf| std::fs::read_to_string(path).unwrap_or_default();
        let children = processes.filter(|it| read(it.join("status")).contains(&parent));
        children.map(|it| read(it.join("cmdline")).replace('\0', " ")).collect()
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        // Asked and not killed, the display removes its socket. A playtest's windows end with it.
        for program in self.programs.iter_mut().rev() {
            let _ = Command::new("sh").args(["-c", &format!("kill {}", program.id())]).status();
            let _ = program.wait();
        }
    }
}
