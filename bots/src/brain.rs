//! One bot: senses, then the chart, then actions, ten times a second; legs and hands every tick.

use crate::actions::{Actor, Errand, Intent};
use crate::arena::Arena;
use crate::chart::{Chart, Machine, ROOT, Stage};
use crate::controls::Operator;
use crate::hands::Hands;
use crate::judging::Judging;
use crate::language::Action;
use crate::legs::Legs;
use crate::mind::Mind;
use crate::{Me, Orders, Situation};
use glam::Vec3;
use ringer_rules::{Aim, Command, NetId, Random, TICK_RATE};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Ticks from one think to the next.
pub const THINK_TICKS: u32 = 6;
/// Actions past this many are not run in a think, since each may search for a route.
const MAX_ACTIONS: usize = 64;

#[derive(Clone, Debug)]
pub struct Brain {
    pub(crate) chart: Arc<Chart>,
    pub(crate) machine: Machine,
    pub(crate) mind: Mind,
    pub(crate) legs: Legs,
    hands: Hands,
    judging: Judging,
    intent: Intent,
    /// By the serial number of a visit to a state, and the action's place in its list.
    errands: BTreeMap<(u32, usize), Errand>,
    /// The life that the body was last seen in.
    life: Option<u8>,
    started: bool,
    /// Spreads the thinks of several bots over the ticks.
    phase: u32,
}

impl Brain {
    pub fn new(chart: Arc<Chart>, mut random: Random) -> Self {
        Self {
            phase: random.index(THINK_TICKS as usize) as u32,
            mind: Mind::new(chart.behaviour(), random),
            chart,
            machine: Machine::default(),
            legs: Legs::default(),
            hands: Hands::default(),
            judging: Judging::default(),
            intent: Intent::default(),
            errands: BTreeMap::new(),
            life: None,
            started: false,
        }
    }

    /// Makes this the brain of a guard.
    pub fn under(mut self, orders: Orders) -> Self {
        self.mind.orders = Some(orders);
        self
    }

    /// Each state that has been entered since the chart was loaded, with the seconds spent in it.
    pub fn time_in_states(&self) -> impl Iterator<Item = (&str, f32)> {
        let entered = self.machine.thinks.iter().filter(|(state, _)| **state != ROOT);
        entered.map(|(&state, &thinks)| {
            (self.chart.state_name(state), (thinks * THINK_TICKS) as f32 / TICK_RATE as f32)
        })
    }

    /// The states that it is in, in file order.
    pub fn active_states(&self) -> impl Iterator<Item = &str> {
        let active = self.machine.active.keys().filter(|state| **state != ROOT);
        active.map(|&state| self.chart.state_name(state))
    }

    /// Whether it knows of an enemy.
    pub fn has_enemy(&self) -> bool {
        self.mind.enemy().is_some()
    }

    pub fn chart(&self) -> &Arc<Chart> {
        &self.chart
    }

    /// Goes on with another chart, from its initial state. What the bot has sensed is kept.
    pub fn reload(&mut self, chart: Arc<Chart>) {
        let fresh = Mind::new(chart.behaviour(), Random::default());
        (self.mind.traits, self.mind.blackboard) = (fresh.traits, fresh.blackboard);
        self.mind.memory.prefer = fresh.memory.prefer;
        self.mind.lessons.forget_tactics();
        self.errands.clear();
        (self.chart, self.machine, self.started) = (chart, Machine::default(), false);
    }

    /// The command for this tick. Call it every tick, dead or alive.
    pub fn think(&mut self, me: &Me, situation: &Situation) -> Command {
        if me.health > 0.0 && self.life.replace(me.body.life) != Some(me.body.life) {
            self.begin_life(me, situation);
        }
        let attacker = self.mind.feel(me, situation).or(self.mind.memory.target);
        if self.mind.traits.learns {
            self.learn(me, attacker);
        }
        if me.health <= 0.0 {
            return Command { aim: self.mind.aim, ..Command::default() };
        }
        if situation.tick.0 % THINK_TICKS == self.phase {
            if self.mind.perceive(situation) {
                self.machine.raise("hurt", None);
            }
            self.decide(situation.arena());
            self.act(situation.arena());
        }
        let Self { mind, legs, hands, judging, intent, .. } = self;
        Operator { mind, legs, hands, judging, intent, arena: situation.arena() }.command()
    }

    /// Takes a body in the middle of its life, and goes on from where it is aiming.
    pub fn take_over(&mut self, me: &Me, aim: Aim, situation: &Situation) {
        self.begin_life(me, situation);
        self.life = Some(me.body.life);
        self.mind.aim = aim;
    }

    fn begin_life(&mut self, me: &Me, situation: &Situation) {
        self.mind.memory = self.mind.memory.after_death();
        self.mind.blackboard.timers.clear();
        self.mind.aim = Aim::from_radians(me.spawn_yaw, 0.0);
        (self.legs, self.hands) = (Legs::default(), Hands::new(situation.tick));
        (self.intent, self.started) = (Intent::default(), false);
    }

    /// Credits the damage of this tick to the states that are active.
    fn learn(&mut self, me: &Me, attacker: Option<NetId>) {
        let dealt = me
            .dealt
            .filter(|&(victim, _)| victim != me.id)
            .map(|(victim, amount)| (victim, amount, 0.0));
        let taken = me.hurt.filter(|hurt| hurt.from != Vec3::ZERO).zip(attacker);
        for (id, dealt, taken) in
            dealt.into_iter().chain(taken.map(|(hurt, id)| (id, 0.0, hurt.amount)))
        {
            let opponent = self.mind.lessons.about_mut(id);
            self.machine
                .active
                .keys()
                .for_each(|&state| opponent.record_trade(state, dealt, taken));
        }
    }

    fn decide(&mut self, arena: Arena) {
        let killed = std::mem::take(&mut self.mind.memory.killed);
        let mut stage = Stage { chart: &self.chart, mind: &mut self.mind, arena };
        if !std::mem::replace(&mut self.started, true) {
            self.machine.restart(&mut stage);
        }
        if killed {
            self.machine.raise("kill", None);
        }
        self.machine.think(&mut stage);
        let Machine { active, thinks, .. } = &mut self.machine;
        active.keys().for_each(|&state| *thinks.entry(state).or_default() += 1);
    }

    fn act(&mut self, arena: Arena) {
        let Self { chart, machine, errands, .. } = self;
        let mut actor =
            Actor { mind: &mut self.mind, legs: &mut self.legs, arena, intent: Intent::default() };
        for action in std::mem::take(&mut machine.pending).iter().take(MAX_ACTIONS) {
            actor.act(action, &mut Errand::default(), None);
        }

        // Inner states come before the ones around them, and otherwise the file's order holds.
        let mut visits: Vec<(usize, u32)> =
            machine.active.iter().map(|(&state, visit)| (state, visit.serial)).collect();
        visits.sort_by_key(|&(state, _)| {
            (chart.nodes[state].descendants.end, std::cmp::Reverse(state))
        });
        errands.retain(|(serial, _), _| visits.iter().any(|(_, active)| active == serial));
        let actions = visits.iter().flat_map(|&(state, serial)| {
            chart.nodes[state]
                .state
                .actions
                .iter()
                .enumerate()
                .map(move |(at, action)| (state, (serial, at), action))
        });
        for (state, key, action) in actions.take(MAX_ACTIONS) {
            if machine.perform(action, actor.mind) {
                continue;
            }
            let position = (*action == Action::TakePosition)
                .then(|| machine.position_for(chart, state))
                .flatten();
            if let Some(outcome) = actor.act(action, errands.entry(key).or_default(), position) {
                machine.raise(outcome.event(), Some(state));
            }
        }
        self.intent = actor.finish();
        self.judging.review(&mut self.intent, &mut self.mind, arena.arsenal);
        self.legs.review(&mut self.mind, arena);
        self.hands.review(&self.mind, arena);
    }
}
