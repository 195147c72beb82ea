//! What each action does. Actions only say what they want; the legs and hands carry it out.

mod fetching;
mod footwork;
mod journeys;
mod keyboard;
mod mode_words;
mod places;
mod prices;
mod teamwork;
mod usage;
mod usages;

pub(crate) use mode_words::ActionCode;
pub use mode_words::ActionWord;
pub(crate) use prices::price_of_action;
pub use usage::{Need, Stride, Usage};

use crate::Outcome;
use crate::arena::ArenaMap;
use crate::language::Action;
use crate::legs::Legs;
use crate::mind::{Item, Mind, weapon_named};
use crate::type_map::{Data, TypeMap};
use glam::{Vec2, Vec3};
use ringer_rules::weapons::WeaponId;
use ringer_rules::{Buttons, Tick};

/// How far beside the enemy Shoot fires, in degrees.
const SHOOT_WITHIN_DEG: f32 = 3.0;
/// Seconds for which a sound or a hit is worth turning to.
const ALARM_S: f32 = 1.5;

/// Where a bot looks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Gaze {
    /// The way that it is travelling.
    #[default]
    Ahead,
    /// From side to side.
    Sweep,
    /// At a point in the arena.
    At(Vec3),
    /// At the enemy, or at where the enemy was.
    Enemy,
}

/// What the actions of one think want, until the next. The first to ask for a thing gets it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Intent {
    pub gaze: Option<Gaze>,
    /// Where the bot looks if no action asks for the eyes.
    pub idle_gaze: Gaze,
    /// The point of the gaze is only where someone may be, so a rough look will do.
    pub is_wary: bool,
    /// In radians.
    pub fire_within: Option<f32>,
    pub charge: Option<f32>,
    pub weapon: Option<WeaponId>,
    pub jump: bool,
    pub jet: bool,
    pub sights: bool,
    pub crouch: bool,
    pub sprint: bool,
    pub buttons: Buttons,
    /// A program has had a say, so the aim may be its own work.
    pub is_by_program: bool,
    /// A program's keys, forward and right, which take the place of the legs.
    pub axes: Option<[i8; 2]>,
    /// A program's turn, in radians a second, which takes the place of the gaze.
    pub turning: Option<Vec2>,
    /// A program holds the fire button, whatever the aim.
    pub holds_trigger: bool,
    /// The weapon key that a program presses; 0 for none.
    pub slot: u8,
    /// What registered actions ask of registered controls.
    pub wishes: TypeMap,
    /// The places that routes are to keep out of sight of; none unless KeepHidden ran.
    watchers: Option<Vec<Vec3>>,
    /// An action has taken the legs for itself.
    legs_taken: bool,
    /// What Strafe and KeepRange want, which adds up.
    sideways: Option<Vec3>,
    lengthways: Option<Vec3>,
}

impl Intent {
    /// The same, but for where the bot looks.
    pub fn looking_at(&self, point: Vec3) -> Self {
        Self { gaze: Some(Gaze::At(point)), is_wary: false, ..self.clone() }
    }
}

/// What one action remembers while its state stays active.
#[derive(Clone, Debug, Default)]
pub(crate) struct Errand {
    goal: Option<Vec3>,
    until: Option<Tick>,
    /// Places visited, the number of its waypoint, or how much it held of what it is fetching.
    count: usize,
    /// The length of the walk to a pickup that it is timing.
    travel_ticks: u32,
    /// The side being strafed to, or the place being watched.
    focus: Vec3,
    /// The [`ActionWord::State`] of a registered action.
    state: TypeMap,
}

/// The bot, as the actions of one think command it.
///
/// The first action to ask for the legs, the eyes or the trigger gets them, and what it asks for
/// lasts until the next think.
pub struct Actor<'a> {
    /// What the bot knows.
    pub mind: &'a mut Mind,
    /// The arena.
    pub arena: ArenaMap<'a>,
    pub(crate) legs: &'a mut Legs,
    pub(crate) intent: Intent,
}

impl Actor<'_> {
    /// `position` is the best position of the tactic that the action is in.
    pub(crate) fn act(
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
            Action::Fetch { kind } => {
                return self.with_legs(|a| a.fetch(Item::Sort(*kind), errand));
            }
            Action::FetchItem { item } => return self.with_legs(|a| a.fetch_named(item, errand)),
            Action::AwaitItem { item, early_s } => return self.await_item(item, *early_s, errand),
            Action::GoTo { goal } => return self.with_legs(|a| a.go_to_goal(goal)),
            Action::Follow { goal, metres } => return self.with_legs(|a| a.follow(goal, *metres)),
            Action::Escort { goal, metres } => {
                return self.with_legs(|a| a.escort(goal, *metres, errand));
            }
            Action::Tell { event, at } => self.tell(event, at),
            Action::Pursue => return self.with_legs(Self::pursue),
            Action::Search { radius_m } => return self.with_legs(|a| a.search(*radius_m, errand)),
            Action::TakeCover { within_m } => {
                return self.with_legs(|a| a.take_cover(*within_m, errand));
            }
            Action::Ambush { wait_s } => {
                return self.with_legs(|a| a.ambush(None, *wait_s, errand));
            }
            Action::AmbushAt { goal, wait_s } => {
                return self.with_legs(|a| a.ambush(Some(goal), *wait_s, errand));
            }
            Action::Watch { goal, from_m } => {
                return self.with_legs(|a| a.watch(goal, *from_m, errand));
            }
            Action::KeepHidden { from } => self.keep_hidden(from),
            Action::LookAt { goal } => self.look_at(goal),
            Action::Flee => return self.with_legs(|a| a.flee(errand)),
            Action::TakePosition => return self.with_legs(|a| a.go(position)),
            Action::Strafe => self.strafe(errand),
            Action::KeepRange { near_m, far_m } => {
                self.keep_range(*near_m, *far_m, &mut errand.until)
            }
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
            Action::Registered(word) => return ActionCode::act(word, self, &mut errand.state),
            // The chart runs these itself.
            Action::Raise { .. }
            | Action::SetShared { .. }
            | Action::AddShared { .. }
            | Action::TakeRole { .. }
            | Action::Set { .. }
            | Action::Add { .. }
            | Action::Store { .. }
            | Action::Remember { .. }
            | Action::Forget { .. }
            | Action::StartTimer { .. }
            | Action::Program { .. } => {}
        }
        None
    }

    /// Gives the legs their order if no action did, and hands over the rest.
    pub(crate) fn finish(mut self) -> Intent {
        self.legs.hide_from(self.intent.watchers.take(), self.mind.now);
        if !self.intent.legs_taken {
            self.step_in_place();
        }
        // Holding the key of the weapon in hand would put away any that is picked up meanwhile.
        self.intent.weapon.take_if(|weapon| *weapon == self.mind.me.loadout.current);
        self.intent
    }

    /// Where the bot stands.
    pub fn feet(&self) -> Vec3 {
        self.mind.me.body.feet
    }

    /// Legs: follows a route to `place`. Gives `Done` there, `Failed` if no route leads there, and
    /// none on the way or while another action has the legs.
    pub fn go_to(&mut self, place: Vec3) -> Option<Outcome> {
        self.with_legs(|actor| actor.go(Some(place)))
    }

    /// Legs: walks straight along `direction`, at full speed if its length is 1. It does not look
    /// for walls or ledges; [`Self::can_step`] does.
    pub fn walk(&mut self, direction: Vec3) {
        if !self.intent.legs_taken {
            self.legs.steer(direction);
            self.intent.legs_taken = true;
        }
    }

    /// Holds `buttons` down until the next think, besides any that the bot's controls press.
    pub fn press(&mut self, buttons: Buttons) {
        self.intent.buttons.set(buttons, true);
    }

    /// What this think's actions ask of a pawn's own [`Controls`](crate::Controls). It starts from
    /// its default at each think.
    pub fn wish<W: Data + Default>(&mut self) -> &mut W {
        self.intent.wishes.get_or_default()
    }

    fn has_free_legs(&self) -> bool {
        let Intent { legs_taken, sideways, lengthways, .. } = self.intent;
        !legs_taken && sideways.or(lengthways).is_none()
    }

    /// Runs a journey if the legs are free. One that fails leaves them to the next action.
    fn with_legs(&mut self, journey: impl FnOnce(&mut Self) -> Option<Outcome>) -> Option<Outcome> {
        if !self.has_free_legs() {
            return None;
        }
        let outcome = journey(self);
        self.intent.legs_taken = outcome != Some(Outcome::Failed);
        outcome
    }

    /// Eyes: turns the head, as a hand on a mouse would.
    pub fn look(&mut self, gaze: Gaze) {
        self.intent.gaze.get_or_insert(gaze);
    }

    fn look_at_threat(&mut self) {
        let alarm =
            self.mind.memory.alarm.filter(|&(_, at)| self.mind.is_recent(Some(at), ALARM_S));
        if self.mind.visible_enemy().is_some() {
            self.look(Gaze::Enemy);
        } else if let Some((place, _)) = alarm {
            self.intent.is_wary |= self.intent.gaze.is_none();
            self.look(Gaze::At(place));
        }
    }

    fn aim(&mut self) {
        if self.mind.enemy().is_some() {
            self.look(Gaze::Enemy);
        }
    }

    /// Fires whenever the aim is within so many degrees of an enemy in sight.
    pub fn fire(&mut self, within_deg: f32) {
        self.intent.fire_within.get_or_insert(within_deg.to_radians());
    }

    fn choose_weapon(&mut self) {
        let distance = self.mind.enemy().map_or(15.0, |enemy| enemy.feet.distance(self.feet()));
        let best = self.mind.best_weapon(self.arena.arsenal, distance);
        self.intent.weapon = self.intent.weapon.or(best);
    }

    fn wield(&mut self, name: &str) {
        let loadout = &self.mind.me.loadout;
        let ready = |&id: &WeaponId| loadout.owns(id) && !loadout.magazine(id).overheated;
        self.intent.weapon =
            self.intent.weapon.or(weapon_named(self.arena.arsenal, name).filter(ready));
    }
}
