//! The duel's scene: two fighters from above, their blades and bolts, and what those meet.

mod effects;
mod fighter;
mod framing;
mod gestures;

use super::sounds::{CUT, PARRY};
use crate::DuelController;
use crate::combat::{Action, ActionId, Clash, Duellist, Look, Outcome, Repertoire, Side};
use fighter::Fighter;
use framing::Framing;
use fyrox::resource::model::ModelResource;
use glam::{Vec3, Vec4};
use ringer_game::Cue;
use ringer_rules::{NetId, TICK_SECONDS};
use ringer_view::MatchView;
use ringer_view::audio::Clips;
use ringer_view::scene::effects::glow_of;
use ringer_view::scene::{CameraPose, Frame, ScenePart, Stage};
use std::collections::BTreeMap;

/// Metres from the camera at which everything is heard, since the camera itself is far off.
const EARSHOT_M: f32 = 5.0;

/// The actions of the match, and what they look and sound like.
#[derive(Default)]
struct ActionAssets {
    repertoire: Repertoire,
    looks: BTreeMap<ActionId, ActionLook>,
    boss_model: Option<ModelResource>,
}

struct ActionLook {
    glow: Vec4,
    sounds: Clips,
    blade: Option<ModelResource>,
}

impl ActionAssets {
    /// A missing model or sound is left out, and the game goes on without it.
    fn load(view: &MatchView) -> Option<Self> {
        let (repertoire, library) = (view.tuning::<Duellist>()?.clone(), view.library());
        let look = |action: &Action| ActionLook {
            glow: glow_of([action.tint.red, action.tint.green, action.tint.blue]),
            sounds: Clips::load(library, &action.sounds),
            blade: library.load(&action.model).ok(),
        };
        let boss_model = view.scripts::<DuelController>().next()?.1.boss_model.clone_inner();
        Some(Self {
            looks: repertoire.iter().map(|(id, action)| (id, look(action))).collect(),
            boss_model: boss_model.filter(|model| model.is_ok()),
            repertoire,
        })
    }

    fn glow(&self, action: ActionId) -> Vec4 {
        self.looks.get(&action).map_or(Vec4::ONE, |look| look.glow)
    }
}

#[derive(Default)]
pub(super) struct DuelScene {
    actions: Option<ActionAssets>,
    /// The looks of the fighters who are on the floor in this frame.
    looks: BTreeMap<NetId, Look>,
    /// How far this frame is into the next tick, from 0 to 1.
    progress: f32,
    fighters: BTreeMap<NetId, Fighter>,
    framing: Framing,
}

/// Where to play what happens at `place`: in its direction from the camera, but near.
fn heard_at(stage: &Stage, place: Vec3) -> Option<Vec3> {
    let eye = stage.camera.eye();
    Some(eye + (place - eye).normalize_or_zero() * EARSHOT_M)
}

impl DuelScene {
    fn show_clash(&mut self, stage: &mut Stage, actions: &ActionAssets, clash: Clash) {
        let (place, glow) = (clash.place, actions.glow(clash.action));
        match clash.outcome {
            Outcome::Hit { damage } => {
                effects::wound(stage.effects, place, damage, glow);
                stage.mixer.play(CUT, heard_at(stage, place));
                self.framing.jolt(damage);
                let victims =
                    self.fighters.values_mut().filter(|it| it.side() != clash.action.side);
                victims.for_each(Fighter::strike);
            }
            Outcome::Cancelled { by } => {
                effects::parry(stage.effects, place, actions.glow(by));
                stage.mixer.play(PARRY, heard_at(stage, place));
            }
            Outcome::Evaded => {}
        }
    }
}

impl ScenePart for DuelScene {
    fn observe(&mut self, view: &MatchView) {
        self.actions = self.actions.take().or_else(|| ActionAssets::load(view));
        self.progress = view.progress();
        let own = view.pawn::<Duellist>().map(|own| {
            let mut look = own.look();
            // Like its body, a player's own bolts are drawn between the last two ticks.
            for bolt in look.bolts.iter_mut().flatten().filter(|bolt| bolt.age > 0) {
                bolt.place -= bolt.velocity * TICK_SECONDS * (1.0 - self.progress);
            }
            (view.me(), look)
        });
        let others = view.scripts::<DuelController>().map(|(id, _)| id);
        let others = others.filter_map(|id| Some((id, view.look_of::<DuelController>(id)?.1)));
        self.looks = others.chain(own).collect();
    }

    fn camera(&mut self, _: &MatchView, frame: &Frame, _: NetId, dt: f32) -> Option<CameraPose> {
        let feet: Vec<Vec3> = frame.poses().map(|(_, pose)| pose.feet).collect();
        Some(self.framing.advance(&feet, frame.lens, frame.aspect, dt))
    }

    fn animate(&mut self, stage: &mut Stage) {
        let frame = stage.frame;
        let Some(actions) = self.actions.take() else { return };
        for cue in stage.cues {
            if let Some(&clash) = cue.get::<Clash>() {
                self.show_clash(stage, &actions, clash);
            } else if let Cue::Death { victim, .. } = *cue {
                self.framing.jolt(60.0);
                self.fighters.entry(victim).and_modify(|fighter| fighter.destroy(stage));
            }
        }
        let is_gone = |id: &NetId, fighter: &mut Fighter| {
            frame.players.iter().all(|player| player.id != *id)
                || self.looks.get(id).is_some_and(|look| look.stance.side != fighter.side())
        };
        self.fighters.extract_if(.., is_gone).for_each(|(_, fighter)| fighter.remove(stage));
        for player in &frame.players {
            let shown = player.pose.zip(self.looks.get(&player.id));
            if let Some((_, look)) = shown.filter(|_| !self.fighters.contains_key(&player.id)) {
                let boss = actions.boss_model.as_ref().filter(|_| look.stance.side == Side::Boss);
                let own = stage.character_model(player.character.unwrap_or_default());
                let fighter =
                    boss.or(own).map(|model| Fighter::new(stage, model, look.stance.side));
                self.fighters.extend(fighter.map(|fighter| (player.id, fighter)));
            }
            if let Some(fighter) = self.fighters.get_mut(&player.id) {
                fighter.animate(stage, &actions, shown, self.progress);
            }
        }
        self.actions = Some(actions);
    }
}
