//! How a session comes by its match: from a server, or from a replay.

use super::{Destination, Session};
use crate::games::Game;
use crate::gui::Hud;
use crate::home::Home;
use crate::input::TwinStick;
use crate::present::{Kit, Presenter};
use fyrox::scene::Scene;
use ringer_game::Result;
use ringer_game::background::collect;
use ringer_online::client::{Client, Profile, open_link};
use ringer_online::probe::Probe;
use std::thread;
use std::time::Instant;

impl Session {
    fn connect(&mut self, home: &mut Home, now: Instant) -> Result<()> {
        let mut profile = Profile {
            name: home.settings.name.clone(),
            character: home.settings.character,
            ..home.profile.clone()
        };
        let address = match &mut self.destination {
            Destination::Hosted { server, password, spectate } => {
                profile.spectate = *spectate;
                let (address, key) = server.entrance();
                (profile.host_key, profile.password) = (Some(key), password.clone());
                Some(address)
                    .filter(|_| self.client.is_none())
                    .zip(server.poll()?.then_some(()))
                    .map(|(address, ())| address)
            }
            Destination::Remote { password, spectate, lookup, .. } => {
                (profile.spectate, profile.password) = (*spectate, password.clone());
                collect(lookup)?
            }
            Destination::Replay { .. } => None,
        };
        if let Some(address) = address {
            let link = open_link(address, home.conditions)?;
            let client = Client::connect(&home.content, &home.state, link, address, &profile, now)?;
            let probe = self.hosts_probe().cloned();
            client.keep_alive(move || probe.as_ref().map_or_else(Instant::now, Probe::now));
            self.client = Some(client);
        }
        Ok(())
    }

    /// Takes in what the server has sent. Gives the scene of a match that has just been entered.
    pub(super) fn follow_server(
        &mut self,
        scene: &mut Scene,
        home: &mut Home,
        now: Instant,
    ) -> Result<Option<Scene>> {
        self.connect(home, now)?;
        let Some(client) = &mut self.client else { return Ok(None) };
        client.receive(scene, now)?;
        // One at a time, or a server could start any number of threads here.
        if self.loading.is_none()
            && let Some(job) = client.take_job()
        {
            self.keys = job.mode().map_or(&[], |mode| Game::of(mode).keys);
            let load =
                move || job.run().and_then(|arena| Kit::load(&arena).map(|kit| (arena, kit)));
            self.loading = Some(thread::spawn(load));
        }
        let phase = client.view(scene).map(|view| view.status().phase);
        if std::mem::replace(&mut self.phase, phase).is_some() && phase.is_none() {
            (self.overlay, self.controls) = Default::default();
        }
        if let Some((arena, kit)) = collect(&mut self.loading)?
            && let game = Game::of(arena.mode())
            && let Some(mut scene) = client.enter(arena)
        {
            self.present(Presenter::new(&mut scene, kit, game.show), game);
            return Ok(Some(scene));
        }
        Ok(None)
    }

    /// Plays on for `dt`. Gives the new scene after a seek.
    pub(super) fn follow_replay(&mut self, scene: &mut Scene, dt: f32) -> Option<Scene> {
        let Destination::Replay { player, kit } = &mut self.destination else { return None };
        let Some(mut sought) = player.update(scene, dt) else {
            self.phase = player.viewer().view(scene).map(|view| view.status().phase);
            return None;
        };
        let game = Game::of(player.viewer().arena().mode());
        let presenter = match self.presenter.take() {
            Some(presenter) => presenter.move_to(&mut sought, game.show),
            None => Presenter::new(&mut sought, *kit.take()?, game.show),
        };
        self.hud = Hud::default();
        self.present(presenter, game);
        Some(sought)
    }

    fn present(&mut self, presenter: Presenter, game: Game) {
        self.hud.begin_match(presenter.kit(), (game.dashboard)());
        self.controls.twin_stick = game.twin_stick.then(TwinStick::default);
        self.presenter = Some(presenter);
    }
}
