//! The actions of a duellist. They leave whatever must be timed to the tick to the controls.

use super::controls::Moves;
use super::fault_of_slot;
use super::fighter::{Fighter, incoming, price_of_incoming};
use crate::combat::Slot;
use ringer_bots::language::Temperament;
use ringer_bots::{
    ActionWord, Actor, Fault, Gaze, Mind, Need, Outcome, Stride, Usage, price, word,
};
use ringer_rules::Tick;

/// Seconds that Perform waits for its chance.
const PATIENCE_S: f32 = 0.7;
/// The depth of the band that KeepClear stays in, in metres.
const BAND_M: f32 = 0.6;
/// An aggressive duellist takes blows of up to this many times Evade's `dash_from`.
const RECKLESSNESS: f32 = 2.0;

word! {
    /// In a duel: aims, and uses one of the bot's actions as soon as it would reach, with the rest
    /// of its combo. A dash goes the way that the legs are going. Raises `done` at the end, and
    /// `failed` if the action cannot begin within 0.7 s.
    pub(super) struct Perform {
        /// Melee, Ranged, Dash or Signature.
        slot: Slot = Slot::Melee,
    }
}

/// One try at performing an action.
#[derive(Clone, Debug, Default)]
pub(super) struct Attempt {
    until: Option<Tick>,
    has_begun: bool,
}

impl ActionWord for Perform {
    type State = Attempt;

    fn act(&self, bot: &mut Actor, attempt: &mut Attempt) -> Option<Outcome> {
        let Some(fighter) = Fighter::of(bot.mind) else { return Some(Outcome::Failed) };
        let (slot, own, now) = (self.slot, fighter.own(), fighter.mind.now);
        let is_under_way = own.stance.act.is_some_and(|act| act.action.slot == slot);
        let combo_goes_on = own.chain.is_some_and(|chain| chain.slot == slot)
            && fighter.reaches(slot, bot.arena.world);
        let until = *attempt.until.get_or_insert(now.plus_seconds(PATIENCE_S));
        attempt.has_begun |= is_under_way;
        let is_hopeless = now.has_reached(until) || own.cooldown_s(slot) > PATIENCE_S;
        if !is_under_way && !combo_goes_on && (attempt.has_begun || is_hopeless) {
            let ended = std::mem::take(attempt);
            return Some(if ended.has_begun { Outcome::Done } else { Outcome::Failed });
        }
        bot.wish::<Moves>().perform.get_or_insert(slot);
        bot.look(Gaze::Enemy);
        None
    }

    fn price(&self, mind: &Mind) -> usize {
        Fighter::of(mind).map_or(0, |_| price::RAY)
    }

    fn fault(&self) -> Option<Fault> {
        fault_of_slot(self.slot)
    }

    fn usage(&self) -> Usage {
        Usage { aims: true, done: true, failed: true, ..Usage::LASTING }
    }
}

word! {
    /// In a duel, legs: steps out of the way of a Threat, and dashes just before it lands. While
    /// there is no threat, it leaves the legs to the next action. An Aggressive bot evades only
    /// what would do twice the damage of `dash_from`.
    pub(super) struct Evade {
        /// The least damage that is worth a dash.
        dash_from: f32 = 8.0; 0.0, 10000.0, 1.0,
    }
}

impl ActionWord for Evade {
    type State = ();

    fn act(&self, bot: &mut Actor, _: &mut ()) -> Option<Outcome> {
        let is_reckless = bot.mind.traits.temperament == Temperament::Aggressive;
        let endured = if is_reckless { self.dash_from * RECKLESSNESS } else { 0.0 };
        bot.wish::<Moves>().dash_from.get_or_insert(self.dash_from.max(endured));
        let attacks = incoming(bot.mind, bot.feet(), bot.arena.world);
        if attacks.iter().map(|attack| attack.damage).sum::<f32>() >= endured
            && let Some(first) = attacks.iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds))
            && let Some(way) = first.ways_out().into_iter().find(|&way| bot.can_step(way))
        {
            bot.walk(way);
        }
        None
    }

    fn price(&self, mind: &Mind) -> usize {
        price_of_incoming(mind)
    }

    fn usage(&self) -> Usage {
        Usage { legs: Need::Sometimes, stride: Stride::Reflex, ..Usage::LASTING }
    }
}

word! {
    /// In a duel: uses one of the bot's actions just before a bolt arrives.
    pub(super) struct Parry {
        /// Melee, Ranged, Dash or Signature.
        slot: Slot = Slot::Melee,
    }
}

impl ActionWord for Parry {
    type State = ();

    fn act(&self, bot: &mut Actor, _: &mut ()) -> Option<Outcome> {
        bot.wish::<Moves>().parry.get_or_insert(self.slot);
        None
    }

    fn fault(&self) -> Option<Fault> {
        fault_of_slot(self.slot)
    }

    fn usage(&self) -> Usage {
        Usage::LASTING
    }
}

word! {
    /// In a duel, legs: stays just beyond the reach that the bot has learned for one of the enemy's
    /// actions. Combines with Strafe.
    pub(super) struct KeepClear {
        /// Melee, Ranged, Dash or Signature.
        slot: Slot = Slot::Melee,
        /// How far beyond the reach it stays.
        by_m: f32 = 0.5; 0.0, 20.0, 0.1,
    }
}

impl ActionWord for KeepClear {
    type State = Option<Tick>;

    fn act(&self, bot: &mut Actor, detour_until: &mut Option<Tick>) -> Option<Outcome> {
        let near_m = Fighter::of(bot.mind)?.rivals_action(self.slot)?.reach_m + self.by_m;
        bot.keep_range(near_m, near_m + BAND_M, detour_until);
        None
    }

    fn fault(&self) -> Option<Fault> {
        fault_of_slot(self.slot)
    }

    fn usage(&self) -> Usage {
        Usage { legs: Need::SometimesWithEnemy, stride: Stride::Lengthways, ..Usage::LASTING }
    }
}
