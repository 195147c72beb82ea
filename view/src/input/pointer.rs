//! Holding the system's pointer while the mouse steers.

use super::motion::Motion;
use fyrox::dpi::PhysicalPosition;
use fyrox::event::WindowEvent;
use fyrox::window::{CursorGrabMode, Window};
use glam::DVec2;

#[derive(Clone, Copy, Default, PartialEq)]
enum Hold {
    #[default]
    Free,
    /// The pointer stays in the middle of the window, for a mouse that reports movements.
    Centred,
    /// The pointer stays inside the window, for a mouse that reports positions.
    Roaming,
}

#[derive(Default)]
pub(crate) struct Pointer {
    hold: Hold,
    motion: Motion,
    /// macOS adds the jump to the middle to the next movement that it reports.
    ignores_next_report: bool,
}

fn size_of(window: &Window) -> DVec2 {
    DVec2::new(window.inner_size().width.into(), window.inner_size().height.into())
}

impl Pointer {
    pub fn is_held(&self) -> bool {
        self.hold != Hold::Free
    }

    /// Windows pins a hidden pointer to the middle, where it could show no position.
    pub fn is_hidden(&self) -> bool {
        self.hold == Hold::Centred || self.hold == Hold::Roaming && !cfg!(windows)
    }

    /// Takes or frees the pointer. Call it in every frame, since another program may have it for now.
    pub fn hold(&mut self, window: &Window, is_wanted: bool) {
        use CursorGrabMode::{Confined, Locked};
        let wanted = match is_wanted {
            false => Hold::Free,
            true if self.motion.is_absolute() => Hold::Roaming,
            true => Hold::Centred,
        };
        if wanted == self.hold {
            return;
        }
        // X11 cannot lock and macOS cannot confine. Windows locks the pointer wherever it is, even
        // over another program.
        let modes: &[_] = match wanted {
            Hold::Free => &[CursorGrabMode::None],
            Hold::Centred if !cfg!(windows) => &[Locked, Confined],
            _ => &[Confined, Locked],
        };
        let grab = || modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok());
        // A pointer that cannot be had is not moved either: it may be dragging the window.
        if !grab() && is_wanted {
            return;
        }
        if wanted == Hold::Centred {
            let middle = size_of(window) / 2.0;
            let _ = window.set_cursor_position(PhysicalPosition::new(middle.x, middle.y));
            // Moving the pointer unlocks it on macOS.
            grab();
            self.ignores_next_report = cfg!(target_os = "macos");
        }
        self.hold = wanted;
        self.motion.restart();
        window.set_cursor_visible(!self.is_hidden());
    }

    pub fn take_report(&mut self, report: (f64, f64)) {
        if !std::mem::take(&mut self.ignores_next_report) {
            self.motion.take_report(report.into());
        }
    }

    pub fn take_event(&mut self, window: &Window, event: &WindowEvent) {
        match event {
            WindowEvent::CursorMoved { position, .. } => {
                let corner =
                    || window.inner_position().ok().map(|it| DVec2::new(it.x.into(), it.y.into()));
                self.motion.take_position(DVec2::new(position.x, position.y), corner);
            }
            WindowEvent::CursorLeft { .. } => self.motion.restart(),
            WindowEvent::Focused(false) => self.hold(window, false),
            _ => {}
        }
    }

    /// Counts to the right and down since the last frame, if the mouse has steered.
    pub fn take_counts(&mut self, window: &Window, dt: f32) -> Option<(f64, f64)> {
        let counts = self.motion.take_counts(size_of(window), dt.into());
        (self.is_held() && counts != DVec2::ZERO).then_some(counts.into())
    }
}
