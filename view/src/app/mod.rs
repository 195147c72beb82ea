//! The event loop. The engine's own would step at a fixed rate and panic without OpenGL; this one
//! does all of a frame's work just before it is drawn.

mod events;
mod lifetime;

use super::audio::{Mixer, Sound, Speakers, alsa};
use super::backdrop::Backdrop;
use super::frame_rate::FrameRate;
use super::gui::{Gui, Menu, MenuChoice, SettingsScreen, frame_counter};
use super::input::{Gamepads, KeyboardAndMouse, Pointer};
use super::lighting::Light;
use super::quality::Quality;
use super::session::{Destination, Ending, PlaySession};
use super::shared::Shared;
use crate::settings::{Settings, WindowMode};
use fyrox::core::log::Log;
use fyrox::core::pool::Handle;
use fyrox::dpi::LogicalSize;
use fyrox::engine::{ApplicationLoopController, Engine, GraphicsContext, GraphicsContextParams};
use fyrox::event_loop::ActiveEventLoop;
use fyrox::scene::Scene;
use fyrox::window::WindowAttributes;
use ringer_game::content::{Content, headless_engine};
use ringer_game::replay::Screening;
use ringer_game::{Context, Error, Result, StateDir};
use ringer_net::link::Conditions;
use ringer_online::server::HostedServer;
use ringer_rules::PlayerName;
use std::fs::File;
use std::time::{Duration, Instant};

/// Bounds the frame rate where the driver does not wait for the screen, as when minimised.
const SHORTEST_FRAME: Duration = Duration::from_millis(2);
/// The rest between frames while an arena loads, or a software renderer would take every core.
const LOADING_REST: Duration = Duration::from_millis(120);

pub(super) struct App {
    shared: Shared,
    engine: Engine,

    scene: Handle<Scene>,
    /// The interface is made once the window exists.
    gui: Option<Gui>,
    quality: Option<Quality>,
    _speakers: Speakers,
    keyboard_and_mouse: KeyboardAndMouse,
    gamepads: Gamepads,
    window_mode: WindowMode,
    menu: Menu,
    settings_screen: SettingsScreen,
    /// The settings as they were last loaded or saved.
    saved_settings: Settings,
    backdrop: Option<Backdrop>,
    session: Option<PlaySession>,
    /// The clips of which the session shows one.
    screening: Option<Screening>,
    /// The command line named this session, so failing to enter it ends the program.
    session_is_required: bool,
    pointer: Pointer,
    /// The system has asked for a picture since the last one.
    may_draw: bool,
    /// When a frame is run even if it has not.
    hidden_frame_due: Instant,
    last_frame: Instant,
    frame_rate: FrameRate,
    failure: Option<Error>,
}

impl App {
    pub fn new(
        content: Content,
        state: StateDir,
        name: Option<PlayerName>,
        conditions: Conditions,
        session: Option<PlaySession>,
        screening: Option<Screening>,
    ) -> Result<Self> {
        // Several windows on one machine, as in a playtest, are told apart by their players.
        let game = ringer_game::Project::of(content.registry()).map_or("Ringer", |it| it.name);
        let title = name.as_ref().map_or(game.to_owned(), |name| format!("{game}: {name}"));
        let window_attributes = WindowAttributes::default()
            .with_title(title)
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_min_inner_size(LogicalSize::new(640, 400));
        let (mut engine, library) = headless_engine(
            &content,
            GraphicsContextParams { window_attributes, ..Default::default() },
        )?;
        // The engine's messages about shaders, drivers and sound devices go to a file.
        let logs = state.join("logs");
        Log::set_file(
            std::fs::create_dir_all(&logs)
                .and_then(|()| File::create(logs.join("engine.log")))
                .ok(),
        );
        let mut notices = Vec::new();
        let mut settings = Settings::load(&state, &mut notices);
        notices.iter().for_each(|notice| eprintln!("{notice}"));
        let saved_settings = settings.clone();
        settings.name = name.unwrap_or(settings.name);
        let (mixer, output) = Mixer::new(library, settings.volumes);
        let shared = Shared { conditions, ..Shared::new(content, state, settings, mixer) };
        Ok(Self {
            scene: engine.scenes.add(Backdrop::empty_scene()),
            engine,

            gui: None,
            quality: None,
            _speakers: Speakers::start(output),
            keyboard_and_mouse: KeyboardAndMouse::default(),
            gamepads: Gamepads::open(),
            window_mode: WindowMode::Windowed,
            menu: Menu::new(&shared, (!notices.is_empty()).then(|| notices.join("\n"))),
            settings_screen: SettingsScreen::default(),
            saved_settings,
            backdrop: None,
            session_is_required: session.is_some(),
            session,
            screening,
            pointer: Pointer::default(),
            may_draw: true,
            hidden_frame_due: Instant::now(),
            last_frame: Instant::now(),
            frame_rate: FrameRate::default(),
            failure: None,
            shared,
        })
    }

    fn save_settings(&mut self) {
        let (Shared { settings, state, .. }, mut notices) = (&self.shared, Vec::new());
        match settings.save(&self.saved_settings, state, &mut notices) {
            Ok(()) => self.saved_settings.clone_from(settings),
            Err(error) => notices.push(format!("the settings were not saved: {error}")),
        }
        for notice in notices {
            eprintln!("{notice}");
            self.menu.notice.get_or_insert(notice);
        }
    }

    fn fail(&mut self, error: Error, event_loop: &ActiveEventLoop) {
        self.failure = Some(error);
        event_loop.exit();
    }

    fn replace_scene(&mut self, scene: Scene) {
        self.engine.scenes.remove(self.scene);
        self.scene = self.engine.scenes.add(scene);
        self.engine.register_scripted_scene(self.scene);
    }

    fn show(&mut self, scene: Scene) {
        self.replace_scene(scene);
        if let GraphicsContext::Initialized(graphics) = &mut self.engine.graphics_context {
            // The renderer would otherwise hold the old scene's meshes and textures for a minute.
            graphics.renderer.flush();
        }
        ringer_game::memory::give_back();
    }

    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if let (GraphicsContext::Uninitialized(params), Some(monitor)) =
            (&mut self.engine.graphics_context, event_loop.available_monitors().next())
        {
            let screen = monitor.size().to_logical::<u32>(monitor.scale_factor());
            params.window_attributes.maximized = screen.width < 1280 || screen.height < 760;
        }
        let opened =
            alsa::with_devices_hidden(|| self.engine.initialize_graphics_context(event_loop));
        opened.context(|| {
            "cannot start OpenGL 3.3; install or update the graphics driver (on Debian and Ubuntu: libgl1, \
             libegl1 and libgl1-mesa-dri), or in a virtual machine turn on 3D acceleration. The driver said"
                .to_owned()
        })?;
        self.quality =
            Some(Quality::new(&self.engine.graphics_context.as_initialized_ref().renderer));
        self.gui = Some(Gui::new(&mut self.engine, &self.shared.content)?);
        Ok(())
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.last_frame.elapsed()));
        if self.session.as_ref().is_some_and(PlaySession::is_loading) {
            std::thread::sleep(LOADING_REST);
        }
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        let dt = elapsed.as_secs_f32().min(1.0);
        self.frame_rate.note_frame(elapsed.as_secs_f32(), self.shared.settings.frame_counter);
        self.read_gamepads(dt);
        self.read_mouse(dt);
        if let Some(quality) = &self.quality {
            self.shared.automatic_preset = quality.automatic();
        }
        if self.session.is_some() {
            self.play(now, dt, event_loop)?
        } else {
            self.browse(dt, event_loop)
        }

        let Shared { mixer, settings, .. } = &mut self.shared;
        mixer.volumes = settings.volumes;
        if let Some(sound) = self.gui.as_mut().and_then(Gui::take_sound) {
            mixer.play(sound, None);
        }
        mixer.advance(dt);
        self.arrange_window();
        self.engine.update(
            dt,
            ApplicationLoopController::ActiveEventLoop(event_loop),
            &mut 0.0,
            Default::default(),
        );
        if !std::mem::take(&mut self.may_draw) {
            return Ok(());
        }
        if let (Some(gui), Some(quality)) = (&mut self.gui, &mut self.quality) {
            // A window in the background is slowed on purpose.
            let frame = self.pointer.is_held().then_some(elapsed);
            let light = self.session.as_ref().and_then(PlaySession::light);
            let (settings, light) = (&self.shared.settings, light.unwrap_or(&Light::Live));
            let picture = quality.follow(&mut self.engine, self.scene, light, settings, frame)?;
            gui.paint(&mut self.engine, picture);
        }
        self.engine.render().context(|| "cannot draw".to_owned())
    }

    /// Runs the interface: `screen`, and whatever lies over every screen.
    fn interface<T>(
        &mut self,
        mut screen: impl FnMut(&mut egui::Ui, &mut Self) -> Option<T>,
    ) -> Option<T> {
        let mut gui = self.gui.take()?;
        let input = gui.begin(&self.engine.graphics_context.as_initialized_ref().window);
        let (mut choice, mut is_done) = (None, false);
        let mut output = gui.context().run_ui(input, |ui| {
            choice = screen(ui, self).or(choice.take());
            let Shared { settings, is_in_settings, .. } = &mut self.shared;
            if *is_in_settings && let Some(quality) = &self.quality {
                let gamepads = self.gamepads.names();
                is_done |= self.settings_screen.show(ui, settings, &gamepads, quality.automatic());
            }
            if settings.frame_counter {
                frame_counter(ui, self.frame_rate.frame_s);
            }
        });
        if self.pointer.is_hidden() {
            // Otherwise egui shows its arrow whenever the pointer enters the window.
            output.platform_output.cursor_icon = egui::CursorIcon::None;
        }
        gui.end(&self.engine.graphics_context.as_initialized_ref().window, output);
        self.gui = Some(gui);
        if is_done {
            self.close_settings();
        }
        choice
    }

    fn close_settings(&mut self) {
        self.shared.is_in_settings = false;
        self.settings_screen = SettingsScreen::default();
        self.save_settings();
    }

    fn browse(&mut self, dt: f32, event_loop: &ActiveEventLoop) {
        if self.backdrop.is_none() {
            let (backdrop, scene) = Backdrop::load(&self.shared.content);
            self.backdrop = Some(backdrop);
            self.show(scene);
        }
        let (scene, character) =
            (&mut self.engine.scenes[self.scene], self.shared.settings.character);
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.animate(scene, character, dt);
        }
        self.shared.mixer.sustain(Sound::AMBIENCE, 0, None, 1.0);
        let choice = self.interface(|ui, app| {
            let characters =
                app.backdrop.as_ref().filter(|_| !app.shared.is_in_settings)?.character_names();
            app.menu.show(ui, &mut app.shared, characters)
        });
        let destination = match choice {
            None => return,
            Some(MenuChoice::Quit) => return event_loop.exit(),
            Some(MenuChoice::Settings) => return self.shared.is_in_settings = true,
            Some(MenuChoice::Join(address, profile)) => {
                Ok(Destination::remote(address, profile, self.shared.conditions))
            }
            Some(MenuChoice::Watch(file)) => {
                Destination::replay_in(&file, &self.shared.content, &self.shared.state)
            }
            Some(MenuChoice::Host(config)) => {
                let password = config.password.clone();
                HostedServer::start(&self.shared.content, &self.shared.state, config)
                    .map(|server| Destination::Hosted { server, password, spectate: false })
            }
        };
        self.menu.notice = self.start_session(destination);
        self.save_settings();
    }

    /// Returns the reason if there is no session to start.
    fn start_session(&mut self, destination: Result<Destination>) -> Option<String> {
        match destination {
            Ok(destination) => {
                self.session = Some(PlaySession::new(destination));
                None
            }
            Err(error) => Some(error.to_string()),
        }
    }

    fn next_clip(
        &mut self,
        clip: usize,
        answer: usize,
        event_loop: &ActiveEventLoop,
    ) -> Result<()> {
        let Some(screening) = &mut self.screening else { return Ok(()) };
        (screening.on_answer)(clip, answer)?;
        let Shared { content, state, .. } = &self.shared;
        match PlaySession::of_clip(screening, clip + 1, content, state)? {
            Some(next) => self.session = Some(next),
            None => event_loop.exit(),
        }
        Ok(())
    }

    fn play(&mut self, now: Instant, dt: f32, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some(session) = &mut self.session else { return Ok(()) };
        let is_seek = session.is_replay() && session.has_played();
        let outcome =
            session.update(&mut self.engine.scenes[self.scene], &mut self.shared, now, dt);
        self.session_is_required &= !session.has_played();
        let outcome = outcome.and_then(|entered| {
            let ending = self.interface(|ui, app| {
                app.session.as_mut()?.show(ui, &app.engine.scenes[app.scene], &mut app.shared)
            });
            ending.map_or(Ok(entered), Err)
        });
        match outcome {
            Ok(None) => {}
            // A seek goes on with the same meshes and textures.
            Ok(Some(scene)) if is_seek => self.replace_scene(scene),
            Ok(Some(scene)) => {
                self.backdrop = None;
                self.show(scene);
            }
            Err(Ending::Failed(error)) if self.session_is_required => return Err(error),
            Err(Ending::Answered { clip, answer }) => self.next_clip(clip, answer, event_loop)?,
            Err(Ending::Quit) => event_loop.exit(),
            Err(ending) => {
                self.session = None;
                self.session_is_required = false;
                let Shared { content, state, .. } = &self.shared;
                let next = match ending {
                    Ending::Failed(error) => Some(Err(error)),
                    Ending::Watch(file) => Some(Destination::replay_in(&file, content, state)),
                    Ending::Left | Ending::Quit | Ending::Answered { .. } => None,
                };
                let reason = next.and_then(|next| self.start_session(next));
                if let Some(reason) = &reason {
                    eprintln!("back at the menu: {reason}");
                }
                self.menu.reopen(&self.shared, reason);
                self.close_settings();
            }
        }
        Ok(())
    }
}
