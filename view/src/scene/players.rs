//! The players: a puppet for each, with its sounds, its jets and its death.

use super::effects::glow_of;
use super::ended_life::EndedLife;
use super::figures::{Gait, Puppet};
use super::frame::DrawnPlayer;
use super::gunfire::Flash;
use super::livery::{Livery, STRUCK_SECONDS, team_colour};
use super::{Stage, supplies};
use crate::audio::Sound;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::light::directional::DirectionalLight;
use glam::Vec3;
use ringer_rules::NetId;
use ringer_rules::movement::Pose;
use ringer_rules::weapons::Shot;
use std::collections::BTreeMap;

/// Metres by which one's own chest is moved along the sun's rays. Its shadow falls where it did,
/// but no longer on the weapon before one's eyes.
const CLEAR_OF_THE_ARMS: f32 = 0.9;

struct PlayerModel {
    puppet: Puppet,
    character: u8,
    livery: Livery,
    flash: Flash,
    struck: f32,
    ended_life: EndedLife,
    /// The pose that was drawn last, and how many seconds ago.
    last_seen: Option<(Pose, f32)>,
}

pub(super) struct PlayerModels {
    models: BTreeMap<NetId, PlayerModel>,
    towards_sun: Vec3,
}

impl PlayerModels {
    pub fn new(graph: &Graph) -> Self {
        let sun = graph.linear_iter().find(|node| node.cast::<DirectionalLight>().is_some());
        let towards_sun =
            sun.map_or(Vec3::ZERO, |sun| Vec3::from(sun.up_vector()).normalize_or_zero());
        Self { models: BTreeMap::new(), towards_sun }
    }

    pub fn gait_of(&self, player: NetId) -> Option<&Gait> {
        Some(self.models.get(&player)?.puppet.gait())
    }

    pub fn animate(&mut self, stage: &mut Stage) {
        let frame = stage.frame;
        let has_gone = |id: &NetId, drawn: &mut PlayerModel| {
            frame
                .players
                .iter()
                .all(|player| (player.id, player.character) != (*id, Some(drawn.character)))
        };
        for (_, drawn) in self.models.extract_if(.., has_gone) {
            stage.scene.graph.remove_node(drawn.puppet.root());
        }
        for player in &frame.players {
            let Some(character) = player.character else { continue };
            let Some(model) = stage.character_model(character) else { continue };
            let drawn = self.models.entry(player.id).or_insert_with(|| PlayerModel {
                puppet: Puppet::new(stage.scene, model),
                character,
                livery: Livery::Own,
                flash: Flash::default(),
                struck: 0.0,
                ended_life: EndedLife::default(),
                last_seen: None,
            });
            let is_own = frame.is_seen_through(player.id) || stage.eyes_of == Some(player.id);
            if drawn.animate(stage, player, is_own) && is_own {
                drawn
                    .puppet
                    .displace_chest(&mut stage.scene.graph, self.towards_sun * -CLEAR_OF_THE_ARMS);
            }
        }
    }

    /// Jolts the arms, and gives the place of the muzzle.
    pub fn kick(&mut self, graph: &Graph, player: NetId, shot: Shot) -> Option<Vec3> {
        let drawn = self.models.get_mut(&player)?;
        drawn.puppet.kick();
        drawn.flash.light(shot);
        drawn.puppet.muzzle(graph, shot.alt)
    }

    pub fn strike(&mut self, player: NetId) {
        self.models.entry(player).and_modify(|drawn| drawn.struck = STRUCK_SECONDS);
    }

    /// Call it after this frame's shots.
    pub fn show_flashes(&mut self, stage: &mut Stage) {
        for drawn in self.models.values_mut().filter(|drawn| drawn.flash.is_lit()) {
            let muzzle = drawn.puppet.muzzle(&stage.scene.graph, drawn.flash.is_alt());
            drawn.flash.show(stage, muzzle, 1.0);
        }
    }

    /// Ends a life, in pieces if it was in view just now.
    pub fn destroy(&mut self, stage: &mut Stage, player: NetId, is_own: bool) {
        let Some(drawn) = self.models.get_mut(&player) else { return };
        let Some((pose, _)) = drawn.last_seen.filter(|(_, age)| *age < 0.5 || is_own) else {
            return;
        };
        drawn.puppet.shatter(stage, pose, drawn.livery);
        drawn.ended_life.mark(pose.life);
        stage.explode(pose.centre(&stage.assets.rules.movement), is_own);
    }
}

impl PlayerModel {
    /// Returns whether the player is drawn.
    fn animate(&mut self, stage: &mut Stage, player: &DrawnPlayer, is_own: bool) -> bool {
        let pose = player.pose.filter(|pose| self.ended_life.admits(pose.life));
        let before = self.last_seen;
        self.last_seen =
            pose.map(|pose| (pose, 0.0)).or(before.map(|(pose, age)| (pose, age + stage.dt)));
        let Some(pose) = pose else {
            self.puppet.animate(&mut stage.scene.graph, None, stage.dt);
            return false;
        };
        self.puppet.hold(stage.scene, stage.assets.model_of(player.weapon));
        self.puppet.carry(stage.scene, stage.assets.jetpack.as_ref().filter(|_| pose.has_jetpack));
        self.puppet.clad(stage.scene, stage.assets.armour.as_ref().filter(|_| player.has_armour));
        self.livery = player.team.map_or(Livery::Own, Livery::Team);
        let worn = match (is_own, self.struck > 0.0) {
            (true, _) => Livery::Shadow,
            (_, true) => Livery::Struck,
            _ => self.livery,
        };
        self.struck -= stage.dt;
        self.puppet.wear(stage, worn);

        let (world, tuning) = (&stage.assets.world, &stage.assets.rules.movement);
        if let Some(carrier) = world.carrier_of(tuning.bounds(pose.feet, pose.crouched)) {
            self.puppet.gait_mut().ride(world.velocity_of(carrier) * stage.dt);
        }
        // The sound comes from above the floor, which would otherwise muffle it.
        let heard_from = (!is_own).then_some(pose.feet + Vec3::Y * 0.5);
        let left_pad = before.is_some_and(|(last, _)| stage.is_by_pad(last.feet));
        match self.puppet.animate(&mut stage.scene.graph, Some(pose), stage.dt) {
            Some(Sound::JUMP) if left_pad => stage.mixer.play(Sound::PAD, heard_from),
            Some(sound) => {
                stage.mixer.play(sound, heard_from);
                if sound == Sound::LAND {
                    stage.effects.dust(pose.feet);
                }
            }
            None => {}
        }
        let has_spawned = before.is_some_and(|(last, _)| last.life != pose.life)
            && (is_own || stage.is_by_spawn(pose.feet));
        if has_spawned {
            stage.mixer.play(Sound::SPAWN, heard_from);
        }
        if pose.jetting {
            stage.mixer.sustain(Sound::JET, player.id.0.into(), heard_from, 1.0);
        }
        if player.has_power {
            stage.mixer.sustain(Sound::POWERED, player.id.0.into(), heard_from, 1.0);
        }
        if !is_own {
            self.decorate(stage, player, pose, has_spawned);
        }
        true
    }

    fn decorate(&self, stage: &mut Stage, player: &DrawnPlayer, pose: Pose, has_spawned: bool) {
        stage.drop_shadow(pose.feet, 0.6);
        if player.has_power {
            supplies::aura(stage, pose.feet);
        }
        if has_spawned {
            stage
                .effects
                .shimmer(pose.feet, glow_of(player.team.map_or([60, 200, 255], team_colour)));
        }
        if let Some(back) = pose.jetting.then(|| self.puppet.back(&stage.scene.graph)).flatten() {
            for side in [-0.13, 0.13] {
                stage.effects.jet(back + pose.aim.right() * side - Vec3::Y * 0.28, 1.0, stage.dt);
            }
        }
    }
}
