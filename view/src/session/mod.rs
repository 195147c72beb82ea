//! One visit to a server, from connecting to leaving, or one viewing of a replay.

mod clip;
mod destination;
mod entering;
mod screens;

pub(super) use destination::Destination;

use super::gui::{Hud, KeyGuide, Overlay, PauseMenu};
use super::input::{Controls, Press, Sticks};
use super::scene::{Frame, MatchAssets, MatchSource, Presenter};
use super::shared::Shared;
use crate::debugger::{self, Debugger};
use crate::lighting::Light;
use crate::settings::{Action, Settings};
use fyrox::scene::Scene;
use ringer_game::background::Background;
use ringer_game::scripts::Phase;
use ringer_game::{Error, Result};
use ringer_online::client::{Client, LoadedArena, MatchView, is_invitation};
use ringer_online::probe::Probe;
use std::time::Instant;

pub(super) enum Ending {
    Left,
    Quit,
    /// The player has left to watch this replay.
    Watch(std::path::PathBuf),
    /// The viewer of a screening has answered the question about one clip.
    Answered {
        clip: usize,
        answer: usize,
    },
    Failed(Error),
}

impl From<Error> for Ending {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Dropping it leaves the server, and takes a hosted one down: hosting is all or nothing.
pub(super) struct PlaySession {
    destination: Destination,
    client: Option<Client>,
    loading: Background<(LoadedArena, MatchAssets)>,
    /// The keys for the loading screen. There are none until the server has named its mode.
    keys: KeyGuide,
    presenter: Option<Presenter>,
    controls: Controls,
    hud: Hud,
    overlay: Overlay,
    /// Only a host and a replay have a debugger.
    debugger: Option<Debugger>,
    /// Set if the replay is shown as one clip of a screening.
    clip: Option<clip::Showing>,
    /// The phase of the match on screen, or none while a match is being loaded.
    phase: Option<Phase>,
    is_blind: bool,
    /// Whether the server was last asked to make the host invincible.
    is_invincible: bool,
    has_played: bool,
    /// The picture's width over its height, as last drawn.
    aspect: f32,
}

fn view_of<'a>(
    destination: &'a Destination,
    client: &'a Option<Client>,
    scene: &'a Scene,
) -> Option<MatchView<'a>> {
    match destination {
        Destination::Replay { player, .. } => player.viewer().view(scene),
        _ => client.as_ref()?.view(scene),
    }
}

struct Source<'a>(&'a Destination, &'a Option<Client>);

impl MatchSource for Source<'_> {
    fn view<'a>(&'a self, scene: &'a Scene) -> Option<MatchView<'a>> {
        view_of(self.0, self.1, scene)
    }
}

impl PlaySession {
    pub fn new(destination: Destination) -> Self {
        let (client, loading, presenter, controls, hud, overlay) = Default::default();
        let debugger = match &destination {
            Destination::Hosted { server, .. } => Some(Debugger::new(server.probe().clone())),
            Destination::Replay { player, .. } => Some(Debugger::new(player.probe().clone())),
            Destination::Remote { .. } => None,
        };
        Self {
            destination,
            debugger,
            clip: None,
            client,
            loading,
            keys: &[],
            presenter,
            controls,
            hud,
            overlay,
            phase: None,
            is_blind: false,
            is_invincible: false,
            has_played: false,
            aspect: 1.0,
        }
    }

    pub fn has_played(&self) -> bool {
        self.has_played
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.destination, Destination::Replay { .. })
    }

    pub fn wants_mouse(&self) -> bool {
        let is_steering = self.phase.is_some_and(|phase| phase != Phase::Results);
        is_steering
            && self.clip.is_none()
            && matches!(self.overlay, Overlay::None)
            && !self.is_debugging()
    }

    fn hosts_probe(&self) -> Option<&Probe> {
        match &self.destination {
            Destination::Hosted { server, .. } => Some(server.probe()),
            _ => None,
        }
    }

    fn is_debugging(&self) -> bool {
        self.debugger.as_ref().is_some_and(Debugger::is_open)
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// How the scene of the match is lit.
    pub fn light(&self) -> Option<&Light> {
        self.presenter.as_ref().map(|presenter| &presenter.assets().light)
    }

    fn zoom(&self) -> f32 {
        self.presenter.as_ref().map_or(1.0, |presenter| presenter.camera().zoom())
    }

    pub fn look(&mut self, counts: (f64, f64), settings: &Settings) {
        self.controls.look(counts, self.zoom(), settings);
    }

    pub fn push(&mut self, sticks: Sticks, settings: &Settings, dt: f32) {
        self.controls.push(sticks, self.zoom(), settings, dt);
    }

    pub fn release_all(&mut self) {
        self.controls.release_all();
    }

    /// Returns whether the press was for the game, and so is not for the interface.
    pub fn take_press(&mut self, press: Press, settings: &Settings) -> bool {
        let Press::Down(input) = press else {
            self.controls.take(press, settings);
            return false;
        };
        let is_open = !matches!(self.overlay, Overlay::None);
        match settings.bindings.action_of(input) {
            _ if input.is_escape() && is_open => self.overlay = Overlay::None,
            _ if input.is_escape() => self.overlay = Overlay::Pause(PauseMenu::default()),
            _ if is_open => return false,
            Some(Action::Chat) if !self.is_replay() && !self.is_blind => {
                self.overlay = Overlay::Chat(String::new())
            }
            Some(Action::NetGraph) => self.hud.toggle_net_graph(),
            Some(Action::Debugger) => {
                if let Some(debugger) = &mut self.debugger {
                    debugger.toggle();
                }
            }
            Some(_) if self.wants_mouse() => self.controls.take(press, settings),
            _ => return false,
        }
        true
    }

    /// One frame of the session. Returns the scene to go on with, if that is a new one.
    pub fn update(
        &mut self,
        scene: &mut Scene,
        shared: &mut Shared,
        now: Instant,
        dt: f32,
    ) -> Result<Option<Scene>, Ending> {
        if let Some(probe) = self.hosts_probe() {
            probe.set_paused(self.phase.is_some() && matches!(self.overlay, Overlay::Pause(_)));
        }
        let real_dt = dt;
        let (now, dt) =
            self.debugger.as_mut().map_or((now, dt), |debugger| debugger.begin_frame(dt));
        if !self.wants_mouse() {
            self.controls.release_all();
        }
        if let Destination::Replay { player, .. } = &self.destination {
            let (position, is_paused) =
                (player.viewer().position(), matches!(self.overlay, Overlay::Pause(_)));
            let dt = self.clip.as_mut().map_or(dt, |clip| clip.advance(position, is_paused, dt));
            // The new scene is drawn in this same frame, so a seek shows no empty arena.
            let mut sought = self.follow_replay(scene, shared.content.registry(), dt);
            self.play_frame(sought.as_mut().unwrap_or(scene), shared, now, dt, real_dt);
            return Ok(sought);
        }
        let entered = self.follow_server(scene, shared, now)?;
        if entered.is_none() {
            self.play_frame(scene, shared, now, dt, real_dt);
        }
        Ok(entered)
    }

    fn play_frame(
        &mut self,
        scene: &mut Scene,
        shared: &mut Shared,
        now: Instant,
        dt: f32,
        real_dt: f32,
    ) {
        let view = view_of(&self.destination, &self.client, scene);
        if let Some(view) = &view {
            self.controls.follow_spawn(view);
        }
        if let (Some(presenter), Some(view)) = (&mut self.presenter, view) {
            match &self.clip {
                Some(clip) => presenter.see_through(clip.player),
                None => presenter.spectate(&view, &mut self.controls, real_dt),
            }
            if let Some((sticks, feet)) = self.controls.twin_stick.as_mut().zip(view.drawn_feet()) {
                let (camera, chest) =
                    (presenter.camera(), view.rules().movement.bounds(feet, false).centre);
                let opponent = view.poses().next().map(|(_, pose)| pose.feet);
                sticks.follow(
                    (camera.eye(), camera.aim()),
                    |at| camera.ray(at),
                    self.aspect,
                    chest,
                    opponent,
                );
            }
        }
        let cues = match (&mut self.client, &mut self.destination) {
            (Some(client), _) => {
                client.act(scene, now, |view| self.controls.command(view));
                self.controls.end_frame();
                // The frame that shows a teleporter's exit must already look its way.
                if let Some(view) = client.view(scene) {
                    self.controls.follow_spawn(&view);
                }
                client.take_cues()
            }
            (None, Destination::Replay { player, .. }) => {
                self.controls.forget_taps();
                player.take_cues()
            }
            (None, _) => return,
        };
        let view = view_of(&self.destination, &self.client, scene);
        let (Some(presenter), Some(view)) = (&mut self.presenter, view) else { return };
        self.is_blind = view.mode().is_blind();
        let statistics = self.client.as_ref().map(Client::statistics).unwrap_or_default();
        let settings = &shared.settings;
        if self.clip.is_none() {
            self.hud.update(&view, &cues, statistics, &mut shared.mixer, dt);
        }

        let outside =
            self.debugger.as_mut().and_then(|debugger| debugger.viewpoint(&view, real_dt));
        let frame = Frame::of(
            &view,
            self.controls.aim(),
            self.controls.holds(Action::Aim),
            settings.field_of_view,
            self.aspect,
        );
        if view.is_host()
            && let Some(client) = &mut self.client
            && std::mem::replace(&mut self.is_invincible, settings.invincible)
                != settings.invincible
        {
            client.order(if settings.invincible { "invincible on" } else { "invincible off" });
        }
        let source = Source(&self.destination, &self.client);
        let frame = frame.seen_from(outside, debugger::HALF_HEIGHT);
        presenter.draw(scene, &source, &mut shared.mixer, frame, &cues, dt);
        if !self.has_played
            && let Destination::Remote { address, .. } = &self.destination
            && !is_invitation(address)
        {
            shared.settings.remember_server(address.trim());
        }
        self.has_played = true;
    }
}

impl Drop for PlaySession {
    fn drop(&mut self) {
        if let Some(client) = &mut self.client {
            client.leave(Instant::now());
        }
    }
}

#[cfg(test)]
mod tests;
