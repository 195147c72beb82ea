//! The show of the shooter: robots, guards, the weapon in one's hands, and their shots.

use super::cast::Cast;
use super::figures::{FirstPerson, Gait};
use super::guards::Guards;
use super::projectiles::OwnProjectileModels;
use super::{Camera, Frame, Kit, Show, Stage, gunfire};
use fyrox::scene::Scene;
use ringer_game::Cue;

pub(crate) struct Infantry {
    first_person: FirstPerson,
    cast: Cast,
    guards: Guards,
    projectiles: OwnProjectileModels,
}

impl Infantry {
    pub fn stage(scene: &mut Scene, kit: &Kit, camera: &Camera) -> Box<dyn Show> {
        Box::new(Self {
            first_person: FirstPerson::new(scene, kit, camera.node()),
            cast: Cast::new(&scene.graph),
            guards: Guards::default(),
            projectiles: OwnProjectileModels::default(),
        })
    }
}

impl Show for Infantry {
    fn animate(&mut self, stage: &mut Stage, frame: &Frame, cues: &[Cue]) {
        let (Self { first_person, cast, guards, projectiles }, viewpoint) = (self, stage.viewpoint);
        cast.animate(stage, frame, viewpoint.inhabited().filter(|_| frame.outside.is_none()));
        guards.animate(stage, frame);
        let at_rest = Gait::default();
        let gait = cast.gait_of(frame.me).unwrap_or(&at_rest);
        first_person.animate(stage, frame, gait, viewpoint.aiming());
        let mut own_muzzle = None;
        for cue in cues {
            match *cue {
                Cue::Shot { shooter, shot } => {
                    let (graph, weapon) = (&stage.scene.graph, stage.kit.weapon(shot.weapon));
                    let muzzle = match weapon.filter(|_| shooter == frame.me && frame.own.is_some())
                    {
                        Some((weapon, _)) => {
                            first_person.kick(graph, stage.camera.eye(), weapon, shot)
                        }
                        None => {
                            cast.kick(graph, shooter, shot).or(guards.kick(graph, shooter, shot))
                        }
                    };
                    if shooter == frame.me {
                        own_muzzle = muzzle;
                    }
                    for victim in gunfire::fire(stage, frame, shooter, shot, muzzle) {
                        cast.strike(victim);
                        guards.strike(victim);
                    }
                }
                Cue::Blast { weapon, place, .. } => gunfire::blast(stage, weapon, place),
                Cue::Death { victim, .. } => {
                    cast.destroy(stage, victim, victim == frame.me);
                    guards.destroy(stage, victim);
                }
                _ => {}
            }
        }
        projectiles.animate(stage, frame, own_muzzle);
        first_person.show_flash(stage);
        cast.show_flashes(stage);
        guards.show_flashes(stage);
    }
}
