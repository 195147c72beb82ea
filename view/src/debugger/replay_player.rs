//! Plays a replay at the bidding of its controls, and tells the debugger of its bots.

use super::rerunner::Rerunner;
use fyrox::scene::Scene;
use glam::Vec3;
use ringer_game::content::Content;
use ringer_game::replay::Replay;
use ringer_game::{Cue, Result, StateDir};
use ringer_online::client::Viewer;
use ringer_online::probe::{Playhead, Probe};
use ringer_online::probe::{RecordedMind, Report};
use ringer_rules::NetId;

pub(crate) struct ReplayPlayer {
    viewer: Viewer,
    probe: Probe,
    /// The error says why the match cannot be run again.
    rerunner: Result<Rerunner, String>,
    extent: (Vec3, Vec3),
}

impl ReplayPlayer {
    pub fn open(replay: &Replay, content: &Content, state: &StateDir) -> Result<Self> {
        let (viewer, probe) = (Viewer::open(replay, content, state)?, Probe::default());
        probe.seek(0);
        let rerunner = replay.check_rules().map(|()| Rerunner::start(replay, content, state));
        Ok(Self { viewer, probe, rerunner, extent: replay.body()?.setup.extent })
    }

    pub fn probe(&self) -> &Probe {
        &self.probe
    }

    pub fn viewer(&self) -> &Viewer {
        &self.viewer
    }

    pub fn take_cues(&mut self) -> Vec<Cue> {
        self.viewer.take_cues()
    }

    /// Plays on for `dt`, or else seeks and gives the new scene. The first call is a seek.
    pub fn update(&mut self, scene: &mut Scene, dt: f32) -> Option<Scene> {
        let sought = self.probe.take_seek().map(|tick| self.viewer.seek(tick.saturating_sub(1)));
        if sought.is_none() {
            self.viewer.play(scene, dt);
        }
        self.probe.set_playhead(Playhead {
            tick: self.viewer.position().saturating_add(1),
            length: self.viewer.length(),
            fault: self.viewer.fault().map(ToString::to_string),
        });
        if let Some(bot) = self.probe.watched() {
            self.probe.publish(self.report_on(bot, sought.as_ref().unwrap_or(scene)));
        }
        sought
    }

    fn report_on(&self, wanted: NetId, scene: &Scene) -> Report {
        let reason = match &self.rerunner {
            Ok(rerunner) => match rerunner.report_at(self.viewer.position(), wanted) {
                Ok(report) => return report,
                Err(reason) => reason,
            },
            Err(cause) => format!("The full debugger has to run the match again, but {cause}."),
        };
        let (view, minds) = (self.viewer.view(scene), Vec::from_iter(self.viewer.active_states()));
        let name_of = |bot| view.map(|view| view.name_of(bot)).unwrap_or_default();
        let chosen = minds.iter().find(|(bot, _)| *bot == wanted).or(minds.first());
        Report {
            bots: minds.iter().map(|&(bot, _)| (bot, name_of(bot))).collect(),
            insight: None,
            program: None,
            recorded: chosen.map(|(_, states)| RecordedMind { states: states.clone(), reason }),
            extent: self.extent,
        }
    }
}
