//! What each action does. Actions only say what they want; the legs and hands carry it out.

mod duelling;
mod footwork;
mod journeys;
mod racing;

use crate::arena::Arena;
use crate::language::Action;
use crate::legs::Legs;
use crate::mind::{Mind, best_weapon, weapon_named};
use glam::Vec3;
use racing::Helm;
use ringer_rules::Tick;
use ringer_rules::duel::Slot;
use ringer_rules::weapons::WeaponId;

/// How far beside the enemy Shoot fires, in degrees.
const SHOOT_WITHIN_DEG: f32 = 3.0;
/// Seconds for which a sound or a hit is worth turning to.
const ALARM_S: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Gaze {
    #[default]
    Ahead,
    Sweep,
    At(Vec3),
    Enemy,
}

/// What the actions of one think want, until the next. The first to ask for a thing gets it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Intent {
    pub gaze: Option<Gaze>,
    /// In radians.
    pub fire_within: Option<f32>,
    pub charge: Option<f32>,
    pub weapon: Option<WeaponId>,
    pub jump: bool,
    pub jet: bool,
    pub sights: bool,
    pub crouch: bool,
    pub sprint: bool,
    pub helm: Helm,
    pub perform: Option<Slot>,
    pub parry: Option<Slot>,
    /// The least damage that a duellist dashes from.
    pub dash_from: Option<f32>,
    /// An action has taken the legs for itself.
    legs_taken: bool,
    /// What Strafe and KeepRange want, which adds up.
    sideways: Option<Vec3>,
    lengthways: Option<Vec3>,
}

/// What one action remembers while its state stays active.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Errand {
    pub goal: Option<Vec3>,
    until: Option<Tick>,
    /// Places visited, the number of its waypoint, or how much it held of what it is fetching.
    count: usize,
    /// The duellist's action that it asks for has begun.
    has_begun: bool,
    /// The side being strafed to, or the place being watched.
    pub focus: Vec3,
}

/// How an action ended. Its name is the event that is raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Done,
    Failed,
}

impl Outcome {
    pub fn event(self) -> &'static str {
        match self {
            Self::Done => "done",
            Self::Failed => "failed",
        }
    }
}

/// Runs the actions of one think.
pub(crate) struct Actor<'a> {
    pub mind: &'a mut Mind,
    pub legs: &'a mut Legs,
    pub arena: Arena<'a>,
    pub intent: Intent,
}

impl Actor<'_> {
    /// `position` is the best position of the tactic that the action is in.
    pub fn act(
        &mut self,
        action: &Action,
        errand: &mut Errand,
        position: Option<Vec3>,
    ) -> Option<Outcome> {
        match action {
            Action::Stand => return self.with_legs(Self::stand),
            Action::Explore => return self.with_legs(|a| a.explore(errand)),
            Action::Patrol => return self.with_legs(|a| a.patrol(errand)),
            Action::FollowRoute { route } => {
                return self.with_legs(|a| a.follow_route(route, errand));
            }
            Action::Fetch { kind } => return self.with_legs(|a| a.fetch(*kind, errand)),
            Action::GoTo { goal } => return self.with_legs(|a| a.go_to(*goal)),
            Action::Pursue => return self.with_legs(Self::pursue),
            Action::Search { radius_m } => return self.with_legs(|a| a.search(*radius_m, errand)),
            Action::TakeCover { within_m } => {
                return self.with_legs(|a| a.take_cover(*within_m, errand));
            }
            Action::Ambush { wait_s } => return self.with_legs(|a| a.ambush(*wait_s, errand)),
            Action::Flee => return self.with_legs(|a| a.flee(errand)),
            Action::TakePosition => return self.with_legs(|a| a.go(position)),
            Action::Strafe => self.strafe(errand),
            Action::KeepRange { near_m, far_m } => self.keep_range(*near_m, *far_m, errand),
            Action::Mirror => self.mirror(),
            Action::Dodge => self.dodge(),
            Action::LookAround => self.look(Gaze::Sweep),
            Action::LookAtThreat => self.look_at_threat(),
            Action::Aim => self.aim(),
            Action::Fire { within_deg } => self.fire(*within_deg),
            Action::Shoot => {
                self.aim();
                self.fire(SHOOT_WITHIN_DEG);
            }
            Action::Charge { fraction } => {
                self.intent.charge = self.intent.charge.or(Some(*fraction))
            }
            Action::ChooseWeapon => self.choose_weapon(),
            Action::Wield { weapon } => self.wield(weapon),
            Action::ChooseTarget { prefer } => self.mind.memory.prefer = *prefer,
            Action::Jump => self.jump(),
            Action::Jetpack { fraction } => self.fly(*fraction),
            Action::UseSights => self.intent.sights = true,
            Action::Crouch => self.intent.crouch = true,
            Action::Sprint => self.intent.sprint = true,
            Action::Race { apex, corner_speed } => return self.race(*apex, *corner_speed, errand),
            Action::BackUp => self.back_up(),
            Action::Boost => self.intent.helm.boost = true,
            Action::Reset => self.intent.helm.reset = true,
            Action::Perform { slot } => return self.perform(*slot, errand),
            Action::Evade { dash_from } => self.evade(*dash_from),
            Action::Parry { slot } => self.parry(*slot),
            Action::KeepClear { slot, by_m } => self.keep_clear(*slot, *by_m, errand),
            // The chart runs these itself.
            Action::Raise { .. }
            | Action::Set { .. }
            | Action::Add { .. }
            | Action::StartTimer { .. } => {}
        }
        None
    }

    /// Gives the legs their order if no action did, and hands over the rest.
    pub fn finish(mut self) -> Intent {
        if !self.intent.legs_taken {
            self.step_in_place();
        }
        self.intent
    }

    fn feet(&self) -> Vec3 {
        self.mind.me.body.feet
    }

    /// Runs a journey if the legs are free. One that fails leaves them to the next action.
    fn with_legs(&mut self, journey: impl FnOnce(&mut Self) -> Option<Outcome>) -> Option<Outcome> {
        let Intent { legs_taken, sideways, lengthways, .. } = self.intent;
        if legs_taken || sideways.or(lengthways).is_some() {
            return None;
        }
        let outcome = journey(self);
        self.intent.legs_taken = outcome != Some(Outcome::Failed);
        outcome
    }

    fn look(&mut self, gaze: Gaze) {
        self.intent.gaze.get_or_insert(gaze);
    }

    fn look_at_threat(&mut self) {
        let alarm =
            self.mind.memory.alarm.filter(|&(_, at)| self.mind.is_recent(Some(at), ALARM_S));
        if self.mind.visible_enemy().is_some() {
            self.look(Gaze::Enemy);
        } else if let Some((place, _)) = alarm {
            self.look(Gaze::At(place));
        }
    }

    fn aim(&mut self) {
        if self.mind.enemy().is_some() {
            self.look(Gaze::Enemy);
        }
    }

    fn fire(&mut self, within_deg: f32) {
        self.intent.fire_within.get_or_insert(within_deg.to_radians());
    }

    fn choose_weapon(&mut self) {
        let distance = self.mind.enemy().map_or(15.0, |enemy| enemy.feet.distance(self.feet()));
        let best = best_weapon(&self.mind.me.loadout, self.arena.arsenal, distance);
        self.intent.weapon = self.intent.weapon.or(best);
    }

    fn wield(&mut self, name: &str) {
        let loadout = &self.mind.me.loadout;
        let ready = |&id: &WeaponId| loadout.owns(id) && !loadout.magazine(id).overheated;
        self.intent.weapon =
            self.intent.weapon.or(weapon_named(self.arena.arsenal, name).filter(ready));
    }
}
