//! One visit to a server, from connecting to leaving, or one viewing of a replay.

mod destination;
mod entering;

pub(super) use destination::Destination;

use super::gui::{
    Covered, Hud, KeyGuide, Overlay, PauseChoice, PauseMenu, ResultsChoice, loading_screen,
};
use super::input::{Controls, Press, Sticks};
use super::scene::{Frame, MatchAssets, MatchSource, Presenter};
use super::shared::Shared;
use crate::debugger::{self, Debugger};
use crate::settings::{Action, Settings};
use fyrox::scene::Scene;
use ringer_game::background::Background;
use ringer_game::scripts::{Phase, Say};
use ringer_game::{Error, Result};
use ringer_online::client::{Client, LoadedArena, MatchView, Progress};
use ringer_online::probe::Probe;
use std::time::Instant;

pub(super) enum Ending {
    Left,
    Quit,
    /// The player has left to watch this replay.
    Watch(std::path::PathBuf),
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
    /// Empty until the server has named its mode.
    keys: KeyGuide,
    presenter: Option<Presenter>,
    controls: Controls,
    hud: Hud,
    overlay: Overlay,
    /// Only a host and a replay have one.
    debugger: Option<Debugger>,
    /// Of the match on screen; none while one is being loaded.
    phase: Option<Phase>,
    is_blind: bool,
    /// What the server was last asked for.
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
        is_steering && matches!(self.overlay, Overlay::None) && !self.is_debugging()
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

    /// Tells whether the press was for the game, and so is not for the interface.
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
            Some(Action::Debugger) => self.debugger.iter_mut().for_each(Debugger::toggle),
            Some(_) if self.wants_mouse() => self.controls.take(press, settings),
            _ => return false,
        }
        true
    }

    /// One frame of the session. Gives the scene to go on with, if that is a new one.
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
        if self.is_replay() {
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
            presenter.spectate(&view, &mut self.controls, real_dt);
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
        self.hud.update(&view, &cues, statistics, &mut shared.mixer, dt);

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
        if let (false, Destination::Remote { address, .. }) =
            (std::mem::replace(&mut self.has_played, true), &self.destination)
        {
            shared.settings.remember_server(address.trim());
        }
    }

    /// Draws the interface, and tells if the player chose to end the session.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        scene: &Scene,
        shared: &mut Shared,
    ) -> Option<Ending> {
        self.aspect = ui.ctx().content_rect().aspect_ratio().max(0.1);
        let playing = view_of(&self.destination, &self.client, scene).zip(self.presenter.as_ref());
        let Some((view, presenter)) = playing else {
            let (text, share) = match (
                self.client.as_ref().map_or(Progress::Connecting, Client::progress),
                &self.destination,
            ) {
                (Progress::Downloading(arena, share), _) => {
                    (format!("Downloading {arena}"), Some(share))
                }
                (Progress::Waiting(reason), _) => (reason, None),
                (Progress::Loading(arena), _) => (format!("Loading {arena}"), None),
                (_, Destination::Remote { address, .. }) => {
                    (format!("Connecting to {address}"), None)
                }
                (_, Destination::Hosted { .. }) => ("Starting the server".to_owned(), None),
                (_, Destination::Replay { .. }) => ("Opening the replay".to_owned(), None),
            };
            // Between two arenas, Esc was meant for the pause menu, and must not end the game.
            let escaped =
                matches!(std::mem::take(&mut self.overlay), Overlay::Pause(_)) && !self.has_played;
            return (loading_screen(ui, &text, share, self.keys, &shared.settings) || escaped)
                .then_some(Ending::Left);
        };

        let (me, is_over) = (view.me(), view.status().phase == Phase::Results);
        let covered = match self.overlay {
            Overlay::Pause(_) => Covered::ByMenu,
            Overlay::Chat(_) => Covered::ByChat,
            Overlay::None if shared.is_in_settings => Covered::ByMenu,
            Overlay::None if self.controls.holds(Action::Scores) => Covered::ByScores,
            Overlay::None => Covered::No,
        };
        self.hud.upload_icons(ui.ctx());
        let (camera, twin_stick) = (presenter.camera(), self.controls.twin_stick);
        if !self.is_debugging() {
            let canvas = self.hud.canvas(ui, &view, camera, &shared.settings, twin_stick, covered);
            self.hud.show(&canvas, presenter.followed(), covered);
        }
        if shared.is_in_settings {
            return None;
        }
        if let Some(debugger) = &mut self.debugger {
            debugger.show(ui, &view, &|point| camera.project(point));
        }
        let mut ballot = None;
        if is_over && covered != Covered::ByMenu {
            let replay = self.destination.replay_to_offer();
            let canvas = self.hud.canvas(ui, &view, camera, &shared.settings, twin_stick, covered);
            match self.hud.show_results(&canvas, replay.is_some()) {
                Some(ResultsChoice::Watch) => return replay.map(Ending::Watch),
                Some(ResultsChoice::Vote(vote)) => ballot = Some(vote),
                None => {}
            }
        }
        let is_paused = self.hosts_probe().is_some_and(Probe::is_paused);
        let (line, choice) = self.overlay.show(ui, &view, shared, is_paused);

        if let Some(client) = &mut self.client {
            if let Some(ballot) = ballot {
                client.send(me, &ballot);
            }
            if let Some(line) = line {
                client.send(me, &Say(line));
            }
        }
        match choice? {
            PauseChoice::Resume => self.overlay = Overlay::None,
            PauseChoice::Settings => shared.is_in_settings = true,
            PauseChoice::Rename(name) => {
                shared.settings.name = name.clone();
                self.client.as_mut()?.rename(name);
            }
            PauseChoice::Order(line) => {
                self.client.as_mut()?.order(&line);
                self.overlay = Overlay::None;
            }
            PauseChoice::Switch(line) => self.client.as_mut()?.order(line),
            PauseChoice::Leave => return Some(Ending::Left),
            PauseChoice::Quit => return Some(Ending::Quit),
        }
        None
    }
}

impl Drop for PlaySession {
    fn drop(&mut self) {
        self.client.iter_mut().for_each(|client| client.leave(Instant::now()));
    }
}

#[cfg(test)]
mod tests;
