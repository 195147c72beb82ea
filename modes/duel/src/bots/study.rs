//! What a duellist works out about a rival's actions, from watching them hit, miss and fade.

use crate::combat::{ActionId, Bolt, CHEST, Clash, Look, Outcome, Phase, RADIUS, Side, Slot, Step};
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::{NetId, TICK_SECONDS, Tick, flat};
use std::collections::BTreeMap;

/// A hit from further than was thought possible is taken to come from this share of the true reach.
const SURPRISE: f32 = 0.8;
/// Metres short of a miss at which a reach is guessed to end.
const SHORT_M: f32 = 0.3;
/// How far one miss, one wind-up or one hit moves an estimate towards what it showed.
const UPTAKE: f32 = 0.6;
/// The weight of the latest attack in the share that was cancelled.
const CANCEL_UPTAKE: f32 = 0.25;

/// What an action is believed to do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The greatest distance between the fighters' centres at which it hits, in metres; 0 if it is
    /// no attack.
    pub reach_m: f32,
    /// The seconds before it takes effect.
    pub windup_s: f32,
    /// The health that one hit takes.
    pub damage: f32,
    /// The speed of its bolts, in metres a second; none for a stroke.
    pub bolt_speed: Option<f32>,
    /// The furthest that it is known to have reached.
    proven_m: f32,
}

impl Estimate {
    /// The true values, which a bot knows only for its own actions.
    pub(super) fn of(step: &Step) -> Self {
        let lunge_m = if step.is_stroke() { step.travel_m + RADIUS } else { 0.0 };
        Self {
            reach_m: if step.damage > 0.0 { step.reach_m + lunge_m } else { 0.0 },
            windup_s: step.windup_s,
            damage: step.damage,
            bolt_speed: (step.bolts > 0).then_some(step.bolt_speed),
            proven_m: 0.0,
        }
    }

    fn reached(&mut self, metres: f32) {
        self.proven_m = self.proven_m.max(metres);
        if self.reach_m < metres {
            self.reach_m = metres / SURPRISE;
        }
    }

    fn fell_short(&mut self, metres: f32) {
        if metres < self.reach_m {
            take_up(&mut self.reach_m, (metres - SHORT_M).max(self.proven_m), UPTAKE);
        }
    }
}

fn take_up(belief: &mut f32, seen: f32, weight: f32) {
    *belief += (seen - *belief) * weight;
}

/// A bot's own actions, in the order of [`Slot::ALL`].
pub(super) type OwnActions = [Estimate; 5];

/// The rival in one tick.
#[derive(Clone, Debug)]
pub(super) struct RivalSeen {
    pub tick: Tick,
    pub rival: NetId,
    pub feet: Vec3,
    pub ahead: Vec3,
    pub look: Look,
    pub own_feet: Vec3,
    pub clashes: Vec<Clash>,
}

/// A stroke that is being watched to its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct WatchedStroke {
    action: ActionId,
    /// Where the rival stood as it became active.
    from: Vec3,
    has_met: bool,
}

/// What a bot has learned about the actions of one rival. It tells actions apart by their look, so
/// it must learn again each one that corruption brings.
#[derive(Clone, Debug)]
pub struct Study {
    estimates: BTreeMap<ActionId, Estimate>,
    /// For an action of the rival's and one of its own: the share of the latter's attacks that the
    /// former has stopped.
    cancels: BTreeMap<(ActionId, ActionId), f32>,
}

impl Study {
    pub(super) const BLANK: Self = Self { estimates: BTreeMap::new(), cancels: BTreeMap::new() };

    /// Each action of the rival's that the bot has watched, and what the bot believes of it.
    pub fn estimates(&self) -> impl Iterator<Item = (ActionId, Estimate)> {
        self.estimates.iter().map(|(action, estimate)| (*action, *estimate))
    }

    /// An action of the rival's, one of the bot's, and the share of the bot's attacks with that
    /// action which the rival's has stopped.
    pub fn cancels(&self) -> impl Iterator<Item = (ActionId, ActionId, f32)> {
        self.cancels.iter().map(|(&(by, own), &share)| (by, own, share))
    }

    /// Until it knows better, a bot takes an action to be like its own in that slot.
    pub(super) fn estimate(&self, action: ActionId, own_actions: &OwnActions) -> Estimate {
        self.estimates.get(&action).copied().unwrap_or(own_actions[action.slot as usize])
    }

    pub(super) fn cancel_share(&self, by: ActionId, own: ActionId) -> f32 {
        self.cancels.get(&(by, own)).copied().unwrap_or_default()
    }

    fn revise(&mut self, action: ActionId, own_actions: &OwnActions) -> &mut Estimate {
        self.estimates.entry(action).or_insert(own_actions[action.slot as usize])
    }

    /// A hit shows what the rival's action does, and an attack of its `own` side what stops that.
    pub(super) fn watch_clashes(&mut self, now: &RivalSeen, own: Side, own_actions: &OwnActions) {
        for clash in &now.clashes {
            if clash.action.side == own {
                for by in Slot::ALL.map(|slot| now.look.stance.action_in(slot)) {
                    let stopped = clash.outcome == Outcome::Cancelled { by };
                    if stopped || self.cancels.contains_key(&(by, clash.action)) {
                        let share = self.cancels.entry((by, clash.action)).or_default();
                        take_up(share, stopped.into(), CANCEL_UPTAKE);
                    }
                }
            } else if let Outcome::Hit { damage } = clash.outcome {
                take_up(&mut self.revise(clash.action, own_actions).damage, damage, UPTAKE);
            }
        }
    }

    /// A bolt reaches as far as it has flown, and no further if it fades in the open.
    pub(super) fn watch_bolts(
        &mut self,
        before: &RivalSeen,
        now: &RivalSeen,
        own_actions: &OwnActions,
        world: &World,
    ) {
        for (earlier, later) in before.look.bolts.iter().zip(&now.look.bolts) {
            match (earlier, later) {
                (_, Some(bolt)) => {
                    let estimate = self.revise(bolt.action, own_actions);
                    estimate.bolt_speed = Some(bolt.velocity.length());
                    estimate.reached(bolt.flown_m());
                }
                (Some(bolt), None) if has_faded(bolt, now, world) => {
                    let estimate = self.revise(bolt.action, own_actions);
                    estimate.reach_m = estimate.proven_m;
                }
                _ => {}
            }
        }
    }

    /// A stroke reaches a fighter whom it meets, and not one who stood in its line and was missed.
    /// Gives the stroke that is still being watched.
    pub(super) fn watch_stroke(
        &mut self,
        before: &RivalSeen,
        now: &RivalSeen,
        mut stroke: Option<WatchedStroke>,
        own_actions: &OwnActions,
        world: &World,
    ) -> Option<WatchedStroke> {
        let is_same_act = before.look.stance.acts == now.look.stance.acts;
        let (earlier, later) =
            (before.look.stance.act.filter(|_| is_same_act), now.look.stance.act);
        if let Some(act) = later.filter(|act| act.phase == Phase::Active)
            && earlier.is_none_or(|act| act.phase == Phase::Windup)
        {
            let estimate = self.revise(act.action, own_actions);
            let windup_ticks = earlier.map_or(0, |act| act.ticks + 1);
            take_up(&mut estimate.windup_s, f32::from(windup_ticks) * TICK_SECONDS, UPTAKE);
            let throws = now.look.bolts.iter().flatten().any(|bolt| bolt.action == act.action);
            if !throws && estimate.proven_m == 0.0 {
                estimate.bolt_speed = None;
            }
            stroke = Some(WatchedStroke { action: act.action, from: before.feet, has_met: false });
        }
        let mut stroke = stroke?;
        let (action, offset) = (stroke.action, flat(now.own_feet - stroke.from));
        let estimate =
            Some(self.revise(action, own_actions)).filter(|it| it.bolt_speed.is_none())?;
        if now.clashes.iter().any(|clash| clash.action == action) {
            stroke.has_met = true;
            estimate.reached(offset.length());
        }
        let was_in_line = || {
            let chest = |feet: Vec3| feet + Vec3::Y * CHEST;
            offset.dot(now.ahead) > 0.0
                && offset.reject_from_normalized(now.ahead).length() < 2.0 * RADIUS
                && world.is_clear(chest(now.feet), chest(now.own_feet))
        };
        let phase = later?.phase;
        if phase == Phase::Recovery && !stroke.has_met && was_in_line() {
            estimate.fell_short(offset.length());
        }
        (phase == Phase::Active).then_some(stroke)
    }
}

/// Whether a bolt that has gone had met nothing.
fn has_faded(bolt: &Bolt, now: &RivalSeen, world: &World) -> bool {
    now.clashes.iter().all(|clash| clash.action != bolt.action)
        && world.is_clear(bolt.place, bolt.place + bolt.velocity * 2.0 * TICK_SECONDS)
}
