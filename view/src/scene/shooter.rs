//! The shooter's part of the scene: robots, guards, the weapon in one's hands, and their shots.

use super::figures::{FirstPerson, Gait};
use super::guards::GuardModels;
use super::players::PlayerModels;
use super::projectiles::OwnProjectileModels;
use super::{Camera, MatchAssets, ScenePart, Stage, gunfire};
use fyrox::scene::Scene;
use ringer_game::Cue;

pub(crate) struct ShooterScene {
    first_person: FirstPerson,
    players: PlayerModels,
    guards: GuardModels,
    projectiles: OwnProjectileModels,
}

impl ShooterScene {
    pub fn new(scene: &mut Scene, assets: &MatchAssets, camera: &Camera) -> Self {
        Self {
            first_person: FirstPerson::new(scene, assets, camera.node()),
            players: PlayerModels::new(&scene.graph),
            guards: GuardModels::default(),
            projectiles: OwnProjectileModels::default(),
        }
    }
}

impl ScenePart for ShooterScene {
    fn animate(&mut self, stage: &mut Stage) {
        let Self { first_person, players, guards, projectiles } = self;
        let frame = stage.frame;
        players.animate(stage);
        guards.animate(stage);
        let at_rest = Gait::default();
        let gait = players.gait_of(frame.me).unwrap_or(&at_rest);
        first_person.animate(stage, gait);
        let mut own_muzzle = None;
        for cue in stage.cues {
            match *cue {
                Cue::Shot { shooter, shot } => {
                    let (graph, weapon) = (&stage.scene.graph, stage.assets.weapon(shot.weapon));
                    let muzzle = match weapon.filter(|_| shooter == frame.me && frame.own.is_some())
                    {
                        Some((weapon, _)) => {
                            first_person.kick(graph, stage.camera.eye(), weapon, shot)
                        }
                        None => {
                            players.kick(graph, shooter, shot).or(guards.kick(graph, shooter, shot))
                        }
                    };
                    if shooter == frame.me {
                        own_muzzle = muzzle;
                    }
                    for victim in gunfire::fire(stage, shooter, shot, muzzle) {
                        players.strike(victim);
                        guards.strike(victim);
                    }
                }
                Cue::Blast { weapon, place, .. } => gunfire::blast(stage, weapon, place),
                Cue::Death { victim, .. } => {
                    players.destroy(stage, victim, victim == frame.me);
                    guards.destroy(stage, victim);
                }
                _ => {}
            }
        }
        projectiles.animate(stage, own_muzzle);
        first_person.show_flash(stage);
        players.show_flashes(stage);
        guards.show_flashes(stage);
    }
}
