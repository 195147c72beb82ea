//! The event loop. The engine's own would step at a fixed rate and panic without OpenGL; this one
//! does all of a frame's work just before it is drawn.

use super::backdrop::Backdrop;
use super::gui::{Gui, Menu, MenuChoice};
use super::quality::Quality;
use super::session::{Destination, Ending, Session};
use crate::client::Profile;
use crate::content::{Content, Library, headless_engine};
use crate::server::HostedServer;
use crate::settings::Settings;
use crate::{Context, Error, Result, StateDir};
use egui_winit::winit::application::ApplicationHandler;
use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::dpi::LogicalSize;
use fyrox::engine::{ApplicationLoopController, Engine, GraphicsContext, GraphicsContextParams};
use fyrox::event::{DeviceEvent, DeviceId, WindowEvent};
use fyrox::event_loop::ActiveEventLoop;
use fyrox::scene::Scene;
use fyrox::window::{CursorGrabMode, WindowAttributes, WindowId};
use ringer_net::link::Conditions;
use ringer_rules::PlayerName;
use std::fs::File;
use std::time::{Duration, Instant};

/// Bounds the frame rate where the driver does not wait for the screen, as when minimised.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);

/// What the menu and every session share.
pub(super) struct Home {
    pub content: Content,
    pub state: StateDir,
    pub settings: Settings,
    pub profile: Profile,
    pub conditions: Conditions,
}

pub(super) struct App {
    home: Home,
    engine: Engine,
    _library: Library,
    scene: Handle<Scene>,
    /// None until the window exists.
    gui: Option<Gui>,
    quality: Quality,
    menu: Menu,
    backdrop: Option<Backdrop>,
    session: Option<Session>,
    /// The command line named this session, so failing to enter it ends the program.
    session_is_required: bool,
    mouse_is_held: bool,
    last_frame: Instant,
    failure: Option<Error>,
}

impl App {
    pub fn new(
        content: Content,
        state: StateDir,
        name: Option<PlayerName>,
        conditions: Conditions,
        destination: Option<Destination>,
    ) -> Result<Self> {
        let window_attributes = WindowAttributes::default()
            .with_title("Ringer")
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_min_inner_size(LogicalSize::new(640, 400));
        let (mut engine, library) = headless_engine(
            &content,
            GraphicsContextParams { window_attributes, ..Default::default() },
        )?;
        // What the engine has to say of shaders, drivers and sound devices.
        let logs = state.join("logs");
        Log::set_file(
            std::fs::create_dir_all(&logs)
                .and_then(|()| File::create(logs.join("engine.log")))
                .ok(),
        );
        let mut notices = Vec::new();
        let mut settings: Settings = state.read_or_start_over(&mut notices);
        settings.name = name.unwrap_or(settings.name);
        let home =
            Home { profile: Profile::remembered(&state)?, content, state, settings, conditions };
        Ok(Self {
            scene: engine.scenes.add(Backdrop::empty_scene()),
            engine,
            _library: library,
            gui: None,
            quality: Quality::default(),
            menu: Menu::new(&home, notices.pop()),
            backdrop: None,
            session_is_required: destination.is_some(),
            session: destination.map(Session::new),
            mouse_is_held: false,
            last_frame: Instant::now(),
            failure: None,
            home,
        })
    }

    /// Leaves any session, and tells why the loop ended if that was a failure.
    pub fn finish(mut self) -> Result<()> {
        self.session = None;
        self.save_settings();
        self.failure.map_or(Ok(()), Err)
    }

    fn save_settings(&self) {
        if let Err(error) = self.home.settings.save(&self.home.state) {
            eprintln!("the settings were not saved: {error}");
        }
    }

    fn fail(&mut self, error: Error, event_loop: &ActiveEventLoop) {
        self.failure = Some(error);
        event_loop.exit();
    }

    fn show(&mut self, scene: Scene) {
        self.engine.scenes.remove(self.scene);
        self.scene = self.engine.scenes.add(scene);
        self.engine.register_scripted_scene(self.scene);
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if let (GraphicsContext::Uninitialized(params), Some(monitor)) =
            (&mut self.engine.graphics_context, event_loop.available_monitors().next())
        {
            let screen = monitor.size().to_logical::<u32>(monitor.scale_factor());
            params.window_attributes.maximized = screen.width < 1280 || screen.height < 760;
        }
        let opened = self.engine.initialize_graphics_context(event_loop);
        opened.context(|| {
            "cannot start OpenGL 3.3; install or update the graphics driver".to_owned()
        })?;
        self.gui = Some(Gui::new(&mut self.engine, &self.home.content)?);
        Ok(())
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.last_frame.elapsed()));
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let dt = elapsed.as_secs_f32().min(1.0);
        if self.session.is_some() {
            self.play(now, dt, event_loop)?
        } else {
            self.browse(dt, event_loop)
        }

        self.hold_mouse(self.session.as_ref().is_some_and(Session::wants_mouse));
        self.engine.update(
            dt,
            ApplicationLoopController::ActiveEventLoop(event_loop),
            &mut 0.0,
            Default::default(),
        );
        self.quality.follow(&mut self.engine, self.home.settings.graphics, elapsed)?;
        self.gui.iter_mut().for_each(|gui| gui.paint(&mut self.engine));
        self.engine.render().context(|| "cannot draw".to_owned())
    }

    fn browse(&mut self, dt: f32, event_loop: &ActiveEventLoop) {
        if self.backdrop.is_none() {
            let (backdrop, scene) = Backdrop::load(&self.home.content);
            self.backdrop = Some(backdrop);
            self.show(scene);
        }
        let (Some(gui), Some(backdrop)) = (&mut self.gui, &mut self.backdrop) else { return };
        backdrop.animate(&mut self.engine.scenes[self.scene], self.home.settings.character, dt);
        let window = &self.engine.graphics_context.as_initialized_ref().window;
        let destination = match gui
            .run(window, |ui| self.menu.show(ui, &mut self.home, backdrop.character_names()))
        {
            None => return,
            Some(MenuChoice::Quit) => return event_loop.exit(),
            Some(MenuChoice::Join { address, password, spectate }) => {
                Ok(Destination::remote(address, password, spectate))
            }
            Some(MenuChoice::Host(config)) => {
                let password = config.password.clone();
                HostedServer::start(&self.home.content, &self.home.state, config)
                    .map(|server| Destination::Hosted { server, password, spectate: false })
            }
        };
        self.save_settings();
        self.menu.notice = destination
            .map(|destination| self.session = Some(Session::new(destination)))
            .err()
            .map(|error| error.to_string());
    }

    fn play(&mut self, now: Instant, dt: f32, event_loop: &ActiveEventLoop) -> Result<()> {
        let (Some(gui), Some(session)) = (&mut self.gui, &mut self.session) else { return Ok(()) };
        let window = &self.engine.graphics_context.as_initialized_ref().window;
        let scene = &mut self.engine.scenes[self.scene];
        let outcome = session.update(scene, &mut self.home, now, dt).and_then(|entered| {
            gui.run(window, |ui| session.show(ui, scene, &mut self.home)).map_or(Ok(entered), Err)
        });
        self.session_is_required &= !session.has_played();
        match outcome {
            Ok(None) => {}
            Ok(Some(scene)) => {
                self.backdrop = None;
                self.show(scene);
            }
            Err(Ending::Failed(error)) if self.session_is_required => return Err(error),
            Err(Ending::Quit) => event_loop.exit(),
            Err(ending) => {
                (self.session, self.session_is_required) = (None, false);
                let reason =
                    if let Ending::Failed(error) = ending { Some(error.to_string()) } else { None };
                reason.iter().for_each(|reason| eprintln!("back at the menu: {reason}"));
                self.menu = Menu::new(&self.home, reason);
                self.save_settings();
            }
        }
        Ok(())
    }

    fn hold_mouse(&mut self, hold: bool) {
        let window = &self.engine.graphics_context.as_initialized_ref().window;
        let hold = hold && window.has_focus();
        if hold != self.mouse_is_held {
            // Each platform offers only one of the two ways to hold it.
            let modes = if hold {
                [CursorGrabMode::Locked, CursorGrabMode::Confined]
            } else {
                [CursorGrabMode::None; 2]
            };
            if modes.into_iter().any(|mode| window.set_cursor_grab(mode).is_ok()) || !hold {
                self.mouse_is_held = hold;
                window.set_cursor_visible(!hold);
            }
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Err(error) = self.gui.is_none().then(|| self.open(event_loop)).transpose() {
            self.fail(error, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(gui) = &mut self.gui else { return };
        if !self.session.as_mut().is_some_and(|session| session.take_event(&event)) {
            gui.take_event(&self.engine.graphics_context.as_initialized_ref().window, &event);
        }
        let outcome = match event {
            WindowEvent::CloseRequested => return event_loop.exit(),
            WindowEvent::Resized(size) => self
                .engine
                .set_frame_size(size.into())
                .context(|| "cannot resize the picture".to_owned()),
            _ => Ok(()),
        };
        outcome.unwrap_or_else(|error| self.fail(error, event_loop));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let (DeviceEvent::MouseMotion { delta }, Some(session), true) =
            (event, &mut self.session, self.mouse_is_held)
        {
            session.look(delta, self.home.settings.sensitivity);
        }
    }

    /// Frames are not left to redraw requests, which a hidden window does not get: the session
    /// must go on, or the server would drop it.
    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.set_control_flow(fyrox::event_loop::ControlFlow::Poll);
        if self.gui.is_some() && !event_loop.exiting() {
            self.frame(event_loop).unwrap_or_else(|error| self.fail(error, event_loop));
        }
    }
}
