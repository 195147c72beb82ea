//! The window's events, and who gets each: the settings screen, the session or the menus.

use super::App;
use crate::input::Press;
use crate::session::PlaySession;
use crate::settings::{Input, WindowMode};
use egui_winit::winit::application::ApplicationHandler;
use fyrox::event::{DeviceEvent, DeviceId, WindowEvent};
use fyrox::event_loop::{ActiveEventLoop, ControlFlow};
use fyrox::keyboard::{Key, PhysicalKey};
use fyrox::window::{Fullscreen, WindowId};
use ringer_game::Context;
use std::time::{Duration, Instant};

/// The wait between the frames of a window that is not drawn.
const HIDDEN_FRAME: Duration = Duration::from_millis(100);

impl App {
    fn is_steering(&self) -> bool {
        self.session.as_ref().is_some_and(PlaySession::wants_mouse)
            && !self.shared.is_in_settings
            && self.engine.graphics_context.as_initialized_ref().window.has_focus()
    }

    /// Returns whether the press has been used, and so is not for the interface.
    fn take_press(&mut self, press: Press) -> bool {
        let settings = &mut self.shared.settings;
        match press {
            Press::Down(input) if self.shared.is_in_settings => {
                if self.settings_screen.take_press(input, settings) {
                    return true;
                }
                if input.is_escape() {
                    self.close_settings();
                }
                input.is_escape()
            }
            _ => self.session.as_mut().is_some_and(|session| session.take_press(press, settings)),
        }
    }

    pub(super) fn read_gamepads(&mut self, dt: f32) {
        let presses = self.gamepads.presses();
        if !self.shared.settings.gamepad
            || !self.engine.graphics_context.as_initialized_ref().window.has_focus()
        {
            return;
        }
        for press in presses {
            if !self.take_press(press)
                && let Press::Down(Input::Pad(button)) = press
                && let Some(gui) = &mut self.gui
            {
                gui.take_gamepad(button);
            }
        }
        if self.is_steering()
            && let Some(session) = &mut self.session
        {
            session.push(
                self.gamepads.sticks(self.shared.settings.dead_zone),
                &self.shared.settings,
                dt,
            );
        }
    }

    pub(super) fn read_mouse(&mut self, dt: f32) {
        let window = &self.engine.graphics_context.as_initialized_ref().window;
        if let (Some(counts), Some(session)) =
            (self.pointer.take_counts(window, dt), &mut self.session)
        {
            session.look(counts, &self.shared.settings);
        }
    }

    /// Fills the screen or not, and holds the mouse or not.
    pub(super) fn arrange_window(&mut self) {
        let window = &self.engine.graphics_context.as_initialized_ref().window;
        let (mode, hold) = (self.shared.settings.window, self.is_steering());
        if std::mem::replace(&mut self.window_mode, mode) != mode {
            window.set_fullscreen(
                (mode == WindowMode::Fullscreen).then_some(Fullscreen::Borderless(None)),
            );
        }
        self.pointer.hold(window, hold);
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.gui.is_none()
            && let Err(error) = self.open(event_loop)
        {
            self.fail(error, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if self.gui.is_none() {
            return;
        }
        if let WindowEvent::KeyboardInput { event, .. } = &event
            && let (PhysicalKey::Code(key), Key::Character(typed)) =
                (event.physical_key, &event.logical_key)
        {
            self.shared.settings.key_names.learn(key, typed);
        }
        self.pointer.take_event(&self.engine.graphics_context.as_initialized_ref().window, &event);
        let used = self
            .keyboard_and_mouse
            .presses(&event)
            .into_iter()
            .filter(|&press| self.take_press(press))
            .count();
        if used == 0
            && let Some(gui) = &mut self.gui
        {
            gui.take_event(&self.engine.graphics_context.as_initialized_ref().window, &event);
        }
        let outcome = match event {
            WindowEvent::CloseRequested => return event_loop.exit(),
            WindowEvent::RedrawRequested => return self.may_draw = true,
            WindowEvent::Focused(false) => {
                if let Some(session) = &mut self.session {
                    session.release_all();
                }
                return;
            }
            WindowEvent::Resized(size) => self
                .engine
                .set_frame_size(size.into())
                .context(|| "cannot resize the picture".to_owned()),
            _ => Ok(()),
        };
        outcome.unwrap_or_else(|error| self.fail(error, event_loop));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta } = event {
            self.pointer.take_report(delta);
        }
    }

    /// A picture is drawn only when the system asks for one, since on Wayland a hidden window would
    /// wait in the swap until it is shown. The match goes on without pictures meanwhile.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if crate::IS_CLOSING.load(std::sync::atomic::Ordering::Relaxed) {
            event_loop.exit();
        }
        let is_due = self.may_draw || Instant::now() >= self.hidden_frame_due;
        if is_due && self.gui.is_some() && !event_loop.exiting() {
            self.frame(event_loop).unwrap_or_else(|error| self.fail(error, event_loop));
            self.engine.graphics_context.as_initialized_ref().window.request_redraw();
            self.hidden_frame_due = Instant::now() + HIDDEN_FRAME;
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.hidden_frame_due));
    }
}
