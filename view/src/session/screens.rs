//! What a session draws over the scene: the loading screen, the HUD, the results and the pause menu.

use super::{Destination, Ending, PlaySession, view_of};
use crate::gui::{Covered, Overlay, PauseChoice, ResultsChoice, loading_screen};
use crate::settings::Action;
use crate::shared::Shared;
use fyrox::scene::Scene;
use ringer_game::scripts::{Phase, Say};
use ringer_online::client::{Client, Progress, is_invitation};
use ringer_online::probe::Probe;

impl PlaySession {
    /// Draws the interface, and tells if the player chose to end the session.
    pub fn show(
        &mut self,
        ui: &mut egui::Ui,
        scene: &Scene,
        shared: &mut Shared,
    ) -> Option<Ending> {
        self.aspect = ui.ctx().content_rect().aspect_ratio().max(0.1);
        if self.clip.is_some() {
            return self.show_clip(ui);
        }
        let playing = view_of(&self.destination, &self.client, scene).zip(self.presenter.as_ref());
        let Some((view, presenter)) = playing else {
            return self.show_loading(ui, shared);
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
        self.follow_choice(choice?, shared)
    }

    fn show_loading(&mut self, ui: &mut egui::Ui, shared: &Shared) -> Option<Ending> {
        let (text, share) = match (
            self.client.as_ref().map_or(Progress::Connecting, Client::progress),
            &self.destination,
        ) {
            (Progress::Downloading(arena, share), _) => {
                (format!("Downloading {arena}"), Some(share))
            }
            (Progress::Waiting(reason), _) => (reason, None),
            (Progress::Loading(arena), _) => (format!("Loading {arena}"), None),
            _ if self.client.as_ref().is_some_and(Client::is_rejoining) => {
                ("The connection was lost. Joining again".to_owned(), None)
            }
            (_, Destination::Remote { address, .. }) if is_invitation(address) => {
                ("Connecting by the invitation".to_owned(), None)
            }
            (_, Destination::Remote { address, .. }) => (format!("Connecting to {address}"), None),
            (_, Destination::Hosted { .. }) => ("Starting the server".to_owned(), None),
            (_, Destination::Replay { .. }) => ("Opening the replay".to_owned(), None),
        };
        // Between two arenas, Esc was meant for the pause menu, and must not end the game.
        let escaped =
            matches!(std::mem::take(&mut self.overlay), Overlay::Pause(_)) && !self.has_played;
        (loading_screen(ui, &text, share, self.keys, shared) || escaped).then_some(Ending::Left)
    }

    fn follow_choice(&mut self, choice: PauseChoice, shared: &mut Shared) -> Option<Ending> {
        match choice {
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
