//! Files from outside the data folder: picked in the system's dialog, or dropped on the window.

use egui::Ui;
use rfd::{AsyncFileDialog, FileHandle};
use ringer_game::content::{SCRIPT_RUNNERS, is_script, templates};
use ringer_game::{Error, Result};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

/// Nobody closes a dialog sooner than this, so one that ends sooner has not opened.
const TOO_SOON: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Wanted {
    Bot,
    NewBot,
    Arena,
    Replay,
}

impl Wanted {
    fn of_dropped(file: &Path) -> Result<Self> {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "ron" | "txt" => Ok(Self::Bot),
            _ if is_script(file) => Ok(Self::Bot),
            "rgs" | "map" => Ok(Self::Arena),
            "replay" => Ok(Self::Replay),
            _ => Err(Error::new(format!(
                "{} is not a bot (.ron or .py), an arena (.rgs or .map) or a replay (.replay)",
                file.display()
            ))),
        }
    }
}

struct Dialog {
    wanted: Wanted,
    opened: Instant,
    answer: Pin<Box<dyn Future<Output = Option<FileHandle>>>>,
}

/// The window goes on drawing while a dialog is open.
#[derive(Default)]
pub(super) struct Files(Option<Dialog>);

impl Files {
    /// Does nothing while another dialog is open.
    pub fn ask(&mut self, wanted: Wanted) {
        let scripts = SCRIPT_RUNNERS.iter().map(|(ending, _)| *ending);
        let bots: Vec<_> = ["ron", "txt"].into_iter().chain(scripts).collect();
        let (title, kind, extensions): (_, _, &[&str]) = match wanted {
            Wanted::Bot => ("Open a bot", "Behaviours and scripts", &bots[..]),
            Wanted::NewBot => ("Save the new bot as", "Behaviours", &["ron"]),
            Wanted::Arena => ("Open an arena", "Scenes and Quake maps", &["rgs", "map"]),
            Wanted::Replay => ("Open a replay", "Replays", &["replay"]),
        };
        self.0.get_or_insert_with(|| {
            let dialog = AsyncFileDialog::new().set_title(title).add_filter(kind, extensions);
            let answer: Pin<Box<dyn Future<Output = _>>> = match wanted {
                Wanted::NewBot => Box::pin(dialog.set_file_name("mine.ron").save_file()),
                _ => Box::pin(dialog.pick_file()),
            };
            Dialog { wanted, opened: Instant::now(), answer }
        });
    }

    /// The files that have come since the last frame. A new bot's has been written.
    pub fn take(&mut self, ui: &Ui) -> Vec<Result<(Wanted, PathBuf)>> {
        let dropped = ui.input(|input| input.raw.dropped_files.clone());
        let dropped = dropped.iter().map(|file| file.path());
        let dropped = dropped.map(|file| Ok((Wanted::of_dropped(file)?, file.to_owned())));
        dropped.chain(self.answer()).collect()
    }

    fn answer(&mut self) -> Option<Result<(Wanted, PathBuf)>> {
        let answer = self.0.as_mut()?.answer.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let Poll::Ready(answer) = answer else { return None };
        let Dialog { wanted, opened, .. } = self.0.take()?;
        let Some(file) = answer.map(|file| file.path().to_owned()) else {
            let cause = "no file dialog opened. On Linux it needs xdg-desktop-portal or zenity";
            return (opened.elapsed() < TOO_SOON).then(|| Err(Error::new(cause)));
        };
        let is_new = wanted == Wanted::NewBot;
        let made = if is_new { templates::create(&file, templates::BEHAVIOUR) } else { Ok(()) };
        Some(made.map(|()| (wanted, file)))
    }
}
