//! How a session comes by its match: from a server, or from a replay.

use super::{Destination, PlaySession};
use crate::gui::{Hud, Overlay};
use crate::input::{Controls, TwinStick};
use crate::mode_view::ModeView;
use crate::scene::{MatchAssets, Presenter};
use crate::settings::Graphics;
use crate::shared::Shared;
use fyrox::scene::Scene;
use ringer_game::Result;
use ringer_game::background::collect;
use ringer_game::objects::Registry;
use ringer_online::client::{Approach, Client, Profile, open_link};
use ringer_online::probe::Probe;
use std::thread;
use std::time::Instant;

impl PlaySession {
    fn connect(&mut self, shared: &mut Shared, now: Instant) -> Result<()> {
        let mut profile = Profile::default();
        let approach = match &mut self.destination {
            Destination::Hosted { server, password, spectate } => {
                let (address, key) = server.entrance();
                profile.spectate = *spectate;
                profile.host_key = Some(key);
                profile.password = password.clone();
                let is_due = server.poll()? && self.client.is_none();
                let link = is_due.then(|| open_link(address, shared.conditions)).transpose()?;
                link.map(|link| Approach::over(link, address))
            }
            Destination::Remote { profile: own, dialling, .. } => {
                profile = own.clone();
                collect(dialling)?
            }
            Destination::Replay { .. } => None,
        };
        if let Some(approach) = approach {
            profile.name = shared.settings.name.clone();
            profile.character = shared.settings.character;
            let client = Client::join(&shared.content, &shared.state, approach, &profile, now)?;
            let probe = self.hosts_probe().cloned();
            client.keep_alive(move || probe.as_ref().map_or_else(Instant::now, Probe::now));
            self.client = Some(client);
        }
        Ok(())
    }

    /// Takes in what the server has sent. Returns the scene of a match that has just been entered.
    pub(super) fn follow_server(
        &mut self,
        scene: &mut Scene,
        shared: &mut Shared,
        now: Instant,
    ) -> Result<Option<Scene>> {
        self.connect(shared, now)?;
        let Some(client) = &mut self.client else { return Ok(None) };
        client.receive(scene, now)?;
        // Arenas load one at a time, or a server could start any number of threads here.
        if self.loading.is_none()
            && let Some(job) = client.take_job()
        {
            let keys_of = |mode| ModeView::registered(shared.content.registry(), mode).key_guide();
            self.keys = job.mode().map_or(&[], keys_of);
            let state = shared.state.clone();
            // Live shadows are a third of a frame on Low, and baked ones cost nothing.
            let shuns_live_shadows = shared.preset() == Graphics::Low && shared.settings.shadows;
            let load = move || {
                let arena = job.run()?;
                MatchAssets::load(&arena, &state, shuns_live_shadows).map(|assets| (arena, assets))
            };
            self.loading = Some(thread::spawn(load));
        }
        let phase = client.view(scene).map(|view| view.status().phase);
        if std::mem::replace(&mut self.phase, phase).is_some() && phase.is_none() {
            self.overlay = Overlay::None;
            self.controls = Controls::default();
        }
        if let Some((arena, assets)) = collect(&mut self.loading)?
            && let mode_view = ModeView::registered(shared.content.registry(), arena.mode())
            && let Some(mut scene) = client.enter(arena)
        {
            let parts = mode_view.scene_parts(&mut scene);
            self.present(
                Presenter::new(&mut scene, assets, mode_view.has_shooter, parts),
                mode_view,
            );
            return Ok(Some(scene));
        }
        Ok(None)
    }

    /// Plays on for `dt`. Returns the new scene after a seek.
    pub(super) fn follow_replay(
        &mut self,
        scene: &mut Scene,
        registry: &Registry,
        dt: f32,
    ) -> Option<Scene> {
        let Destination::Replay { player, assets } = &mut self.destination else { return None };
        let Some(mut sought) = player.update(scene, dt) else {
            self.phase = player.viewer().view(scene).map(|view| view.status().phase);
            return None;
        };
        let mode_view = ModeView::registered(registry, player.viewer().arena().mode());
        let parts = mode_view.scene_parts(&mut sought);
        let presenter = match self.presenter.take() {
            Some(presenter) => presenter.move_to(&mut sought, mode_view.has_shooter, parts),
            None => Presenter::new(&mut sought, *assets.take()?, mode_view.has_shooter, parts),
        };
        self.hud = Hud::default();
        self.present(presenter, mode_view);
        Some(sought)
    }

    fn present(&mut self, presenter: Presenter, mode_view: ModeView) {
        self.hud.begin_match(presenter.assets(), mode_view.has_shooter, mode_view.hud_parts());
        self.controls.twin_stick = mode_view.is_twin_stick.then(TwinStick::default);
        if let Some(debugger) = &mut self.debugger {
            debugger.parts = mode_view.debugger;
        }
        self.presenter = Some(presenter);
    }
}
