//! Ends the [`App`] inside the event loop. Its window and clipboard use the loop's connection to the
//! display until they are dropped, and after Cmd-Q on macOS the loop never returns.

use super::App;
use egui_winit::winit::application::ApplicationHandler;
use egui_winit::winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use fyrox::engine::GraphicsContext;
use fyrox::event::{DeviceEvent, DeviceId, WindowEvent};
use fyrox::event_loop::{ActiveEventLoop, EventLoop};
use fyrox::window::WindowId;
use ringer_game::{Context, Result};

struct Lifetime {
    /// The app is taken out and finished when the loop exits.
    app: Option<App>,
    outcome: Result<()>,
}

impl App {
    /// The loop is only borrowed, so that it outlives the window even after a panic.
    pub fn run(self, event_loop: &mut EventLoop<()>) -> Result<()> {
        let mut lifetime = Lifetime { app: Some(self), outcome: Ok(()) };
        event_loop.run_app_on_demand(&mut lifetime).context(|| "the window failed".to_owned())?;
        lifetime.outcome
    }

    /// Leaves any session, and tells why the loop ended if that was a failure.
    fn finish(mut self) -> Result<()> {
        self.save_settings();
        self.session = None;
        let failure = self.failure.take();
        let closed = GraphicsContext::Uninitialized(Default::default());
        let graphics = std::mem::replace(&mut self.engine.graphics_context, closed);
        drop(self);
        if let GraphicsContext::Initialized(graphics) = graphics {
            // The engine would drop the window before the surface that is drawn on it.
            drop(graphics.renderer);
        }
        failure.map_or(Ok(()), Err)
    }
}

impl ApplicationHandler for Lifetime {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(app) = &mut self.app {
            app.resumed(event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if let Some(app) = &mut self.app {
            app.window_event(event_loop, id, event);
        }
    }

    fn device_event(&mut self, event_loop: &ActiveEventLoop, id: DeviceId, event: DeviceEvent) {
        if let Some(app) = &mut self.app {
            app.device_event(event_loop, id, event);
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(app) = &mut self.app {
            app.about_to_wait(event_loop);
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(app) = self.app.take() {
            self.outcome = app.finish();
        }
    }
}
