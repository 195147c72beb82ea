//! One duellist as it is seen and heard.

use super::{ActionAssets, effects, gestures, heard_at};
use crate::combat::{Act, CHEST, Look, Phase, Side, Slot, Stance, Step};
use crate::view::sounds::GATHER;
use fyrox::graph::SceneGraph;
use fyrox::resource::model::ModelResource;
use glam::Vec3;
use ringer_rules::movement::Pose;
use ringer_view::audio::Sound;
use ringer_view::scene::{EndedLife, Gesture, Livery, Puppet, STRUCK_SECONDS, Stage, resize};

/// Both have one body for the rules, and are drawn this much larger than their models.
const SIZES: [f32; 2] = [1.15, 1.5];
/// A wind-up of at least this many seconds is marked on the floor, and one twice as long is heard.
const TELL_S: f32 = 0.25;

pub(super) struct Fighter {
    puppet: Puppet,
    side: Side,
    gesture: Gesture,
    /// The pose and the stance that were drawn last.
    last: Option<(Pose, Stance)>,
    /// The serial numbers of the last step whose wind-up, and whose blow, has been shown.
    shown: [Option<u8>; 2],
    struck: f32,
    ended_life: EndedLife,
}

impl Fighter {
    pub fn new(stage: &mut Stage, model: &ModelResource, side: Side) -> Self {
        let puppet = Puppet::new(stage.scene, model);
        resize(&mut stage.scene.graph, puppet.root(), Vec3::splat(SIZES[side as usize]));
        let (last, shown, struck, ended_life) = Default::default();
        Self { puppet, side, gesture: gestures::during(None), last, shown, struck, ended_life }
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn remove(self, stage: &mut Stage) {
        stage.scene.graph.remove_node(self.puppet.root());
    }

    pub fn strike(&mut self) {
        self.struck = STRUCK_SECONDS * 1.5;
    }

    pub fn destroy(&mut self, stage: &mut Stage) {
        let Some((pose, _)) = self.last.filter(|_| !self.ended_life.is_marked()) else { return };
        self.puppet.shatter(stage, pose, Livery::Own);
        stage.explode(pose.feet + Vec3::Y * CHEST, true);
        self.ended_life.mark(pose.life);
    }

    /// `progress` is how far the frame is into the next tick.
    pub fn animate(
        &mut self,
        stage: &mut Stage,
        actions: &ActionAssets,
        shown: Option<(Pose, &Look)>,
        progress: f32,
    ) {
        let Some((pose, look)) = shown.filter(|(pose, _)| self.ended_life.admits(pose.life)) else {
            self.puppet.animate(&mut stage.scene.graph, None, stage.dt);
            return;
        };
        let stance = look.stance;
        let doing = stance.doing(&actions.repertoire).map(|(act, step)| {
            let length = f32::from(step.ticks()[act.phase as usize]).max(1.0);
            (act, step, ((f32::from(act.ticks) + progress) / length).min(1.0))
        });
        self.pose(stage, actions, pose, stance, doing);

        let before = self.last.replace((pose, stance)).filter(|(last, _)| last.life == pose.life);
        let colour = actions.glow(stance.action_in(Slot::Move));
        effects::footing(
            stage.effects,
            pose.feet,
            pose.aim.forward(),
            SIZES[self.side as usize] * 0.7,
            colour,
        );
        match before {
            None => {
                self.shown = [None; 2];
                stage.effects.shimmer(pose.feet, colour);
                stage.mixer.play(Sound::SPAWN, heard_at(stage, pose.feet));
            }
            Some((_, earlier)) => self.show_corruption(stage, actions, pose, [earlier, stance]),
        }
        if let Some(doing) = doing {
            self.show_act(
                stage,
                actions,
                pose,
                stance.acts,
                doing,
                before.map(|(last, _)| last.feet),
            );
        }
        for bolt in look.bolts.iter().flatten() {
            let radius =
                actions.repertoire.step(bolt.action, bolt.step).map_or(0.2, |it| it.bolt_radius_m);
            effects::bolt(stage.effects, bolt, radius, actions.glow(bolt.action));
            stage.drop_shadow(bolt.place, radius * 1.2);
        }
    }

    fn pose(
        &mut self,
        stage: &mut Stage,
        actions: &ActionAssets,
        pose: Pose,
        stance: Stance,
        doing: Option<(Act, &Step, f32)>,
    ) {
        let blade =
            actions.looks.get(&stance.action_in(Slot::Melee)).and_then(|it| it.blade.as_ref());
        self.puppet.hold(stage.scene, blade);
        let livery = if self.struck > 0.0 { Livery::Struck } else { Livery::Own };
        self.struck -= stage.dt;
        self.puppet.wear(stage, livery);
        // A dash is a leap, and not a very fast run.
        let flies = doing.is_some_and(|(act, step, _)| step.evades && act.phase == Phase::Active);
        let legs = Pose { grounded: !flies, ..pose };
        if self.puppet.animate(&mut stage.scene.graph, Some(legs), stage.dt) == Some(Sound::STEP) {
            stage.mixer.play(Sound::STEP, heard_at(stage, pose.feet));
        }
        let wanted = if stance.staggered > 0 { gestures::REELING } else { gestures::during(doing) };
        self.gesture = self.gesture.towards(wanted, 1.0 - (-35.0 * stage.dt).exp());
        self.puppet.brandish(&mut stage.scene.graph, self.gesture);
    }

    fn show_corruption(
        &self,
        stage: &mut Stage,
        actions: &ActionAssets,
        pose: Pose,
        [earlier, stance]: [Stance; 2],
    ) {
        let corrupt =
            Slot::ALL.map(|slot| stance.action_in(slot)).into_iter().filter(|id| id.corrupt);
        for action in corrupt {
            if !earlier.action_in(action.slot).corrupt {
                stage.effects.shimmer(pose.feet, actions.glow(action));
            }
            for _ in 0..stage.effects.times(5.0, stage.dt) {
                let place = pose.feet + Vec3::Y * CHEST + stage.effects.scatter() * 0.5;
                stage.effects.mote(place, actions.glow(action));
            }
        }
    }

    fn show_act(
        &mut self,
        stage: &mut Stage,
        actions: &ActionAssets,
        pose: Pose,
        serial: u8,
        (act, step, share): (Act, &Step, f32),
        last_feet: Option<Vec3>,
    ) {
        let (feet, ahead, glow) = (pose.feet, pose.aim.forward(), actions.glow(act.action));
        let (chest, half_arc) = (feet + Vec3::Y * CHEST, step.arc_deg.to_radians() / 2.0);
        let is_winding = act.phase == Phase::Windup;
        let is_new = self.shown[usize::from(!is_winding)].replace(serial) != Some(serial);
        if is_winding {
            if step.is_stroke() && step.windup_s >= TELL_S {
                effects::warning(
                    stage.effects,
                    feet,
                    ahead * (step.reach_m + step.travel_m),
                    half_arc,
                    share,
                    glow,
                );
            } else if step.bolts > 0 {
                stage.effects.flash(
                    chest + ahead * 0.8,
                    ahead,
                    step.bolt_radius_m * 2.0 * share,
                    glow,
                );
            }
            if is_new && step.windup_s > 2.0 * TELL_S {
                stage.mixer.play(GATHER, heard_at(stage, feet));
            }
            return;
        }
        if let (true, Phase::Active, Some(from)) = (step.evades, act.phase, last_feet) {
            effects::streak(stage.effects, from, feet, glow);
        }
        if !is_new {
            return;
        }
        if let Some(look) = actions.looks.get(&act.action) {
            stage.mixer.play_clips(&look.sounds, heard_at(stage, feet));
        }
        // The stroke is drawn only once, so it is drawn where the lunge will end.
        let lunge = if act.phase == Phase::Active {
            ahead * step.travel_m * (1.0 - share)
        } else {
            Vec3::ZERO
        };
        match step.is_stroke() {
            true if gestures::is_thrust(step) => {
                effects::thrust(stage.effects, chest, ahead * step.reach_m + lunge, glow)
            }
            true if step.arc_deg >= 360.0 => {
                effects::shockwave(stage.effects, feet + lunge, step.reach_m, glow)
            }
            true => effects::slash(
                stage.effects,
                chest + lunge,
                ahead * step.reach_m,
                half_arc * gestures::hand_of(act),
                glow,
            ),
            false if step.bolts > 0 => {
                stage.effects.strike(chest + ahead * 0.8, ahead, glow, step.bolts == 1)
            }
            false => stage.effects.dust(feet),
        }
    }
}
