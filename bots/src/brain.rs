//! One bot. Ten times a second it senses, runs its chart and then its actions. Its legs and hands
//! work in every tick.

use crate::actions::{Actor, Errand, Intent, price_of_action};
use crate::arena::ArenaMap;
use crate::chart::{Chart, MAX_ACTIONS, Machine, ROOT, Stage};
use crate::controls::Pilot;
use crate::habits::Habits;
use crate::hands::Hands;
use crate::language::Action;
use crate::legs::Legs;
use crate::link::{Link, PATIENCE_S};
use crate::mind::{Happening, Mind};
use crate::play_counts::PlayCounts;
use crate::radio::Radio;
use crate::style::Casting;
use crate::tagging::Tagging;
use crate::work::{Account, Meter, THINK_BUDGET, THINK_TICKS, Workload, price};
use crate::{Me, Orders, Outcome, Situation};
use glam::Vec3;
use ringer_rules::{Aim, Buttons, Command, NetId, Random, TICK_RATE};
use std::collections::BTreeMap;
use std::sync::Arc;

/// One running bot: its chart, and all that it knows and is doing.
#[derive(Clone, Debug)]
pub struct Brain {
    pub(crate) chart: Arc<Chart>,
    pub(crate) machine: Machine,
    pub(crate) mind: Mind,
    pub(crate) legs: Legs,
    pub(crate) account: Account,
    pub(crate) link: Link,
    hands: Hands,
    habits: Habits,
    tagging: Tagging,
    pub(crate) intent: Intent,
    pub(crate) play: PlayCounts,
    /// What each running action remembers. The key is its state, the serial number of the visit to
    /// that state, and its place in the state's list.
    errands: BTreeMap<(usize, u32, usize), Errand>,
    /// The life that the body was last seen in.
    life: Option<u8>,
    /// The chart has entered its initial state in this life.
    started: bool,
    /// The tick within each period at which this bot thinks. Bots differ in it, which spreads their
    /// work over the ticks.
    phase: u32,
}

impl Brain {
    /// A bot that runs `chart`, and draws all its luck from `random`.
    pub fn new(chart: Arc<Chart>, mut random: Random) -> Self {
        Self {
            phase: random.index(THINK_TICKS as usize) as u32,
            hands: Hands::new(random.split()),
            habits: Habits::new(random.split()),
            mind: Mind::new(chart.behaviour(), random),
            chart,
            machine: Machine::default(),
            legs: Legs::default(),
            account: Account::default(),
            link: Link::default(),
            tagging: Tagging::default(),
            intent: Intent::default(),
            play: PlayCounts::default(),
            errands: BTreeMap::new(),
            life: None,
            started: false,
        }
    }

    /// Makes this one of a match's bots, whose ways of moving `casting` spreads.
    pub fn cast_by(mut self, casting: &mut Casting) -> Self {
        casting.deal(&mut self.mind.personality);
        self
    }

    /// Makes this the brain of a guard.
    pub fn under(mut self, orders: Orders) -> Self {
        self.mind.orders = Some(orders);
        self
    }

    /// Each state that has been entered since the chart was loaded, with the seconds spent in it.
    pub fn time_in_states(&self) -> impl Iterator<Item = (&str, f32)> {
        let entered = self.machine.thinks_in_states().filter(|(state, _)| *state != ROOT);
        entered.map(|(state, thinks)| {
            (self.chart.state_name(state), (thinks * THINK_TICKS) as f32 / TICK_RATE as f32)
        })
    }

    /// The states that the bot is in, in file order.
    pub fn active_states(&self) -> impl Iterator<Item = &str> {
        let active = self.machine.active.keys().filter(|state| **state != ROOT);
        active.map(|&state| self.chart.state_name(state))
    }

    /// The events that the chart was sent in this tick, whether or not a transition took them.
    pub fn events(&self) -> &[String] {
        &self.machine.handled
    }

    /// How much the bot has thought since it joined.
    pub fn workload(&self) -> Workload {
        self.account.workload
    }

    /// Whether the bot knows of an enemy.
    pub fn has_enemy(&self) -> bool {
        self.mind.enemy().is_some()
    }

    /// Everything that changes as the bot plays, which is all but its chart. Equal matches print
    /// it alike on every machine, so its text can be hashed.
    pub fn state(&self) -> impl std::fmt::Debug {
        let Self {
            chart: _,
            // The counts only follow from the rest, and change nothing.
            play: _,
            machine,
            mind,
            legs,
            account,
            link,
            hands,
            habits,
            tagging,
            intent,
            errands,
            life,
            started,
            phase,
        } = self;
        let limbs = (legs, hands, habits);
        (machine, mind, limbs, account, link, tagging, intent, errands, life, started, phase)
    }

    /// The chart that the bot runs.
    pub fn chart(&self) -> &Arc<Chart> {
        &self.chart
    }

    /// Goes on with another chart, from its initial state. What the bot has sensed is kept.
    pub fn reload(&mut self, chart: Arc<Chart>) {
        let fresh = Mind::new(chart.behaviour(), Random::default());
        self.mind.traits = fresh.traits;
        self.mind.blackboard = fresh.blackboard;
        self.mind.memory.prefer = fresh.memory.prefer;
        self.mind.lessons.forget_tactics();
        self.errands.clear();
        self.play = PlayCounts::default();
        self.link = Link::default();
        self.chart = chart;
        self.machine = Machine::default();
        self.started = false;
    }

    /// The command for this tick. Call it every tick, dead or alive.
    pub fn think(&mut self, me: &Me, situation: &Situation) -> Command {
        self.feel(me, situation);
        if me.health <= 0.0 {
            self.link = Link::default();
            return Command { aim: self.mind.aim, ..Command::default() };
        }
        let meter = Meter::default();
        let arena = ArenaMap { has_jetpack: me.body.jetpack.is_some(), ..situation.arena(&meter) };
        if self.chart.has_program() {
            self.think_with_program(situation, arena);
        } else if situation.tick.0 % THINK_TICKS == self.phase {
            self.look_about(situation);
            self.mind.news.publish();
            self.run_chart(arena);
        }
        let Self { chart, mind, legs, hands, tagging, intent, .. } = self;
        let pilot = Pilot { mind, legs, hands, tagging, intent, arena };
        let command = pilot.command(&chart.vocabulary.controls);
        self.play.fired |= command.buttons.holds(Buttons::FIRE);
        command
    }

    /// Hands what the bot has said to its team in this tick to the radio. Call it after each think.
    pub fn speak(&mut self, radio: &mut Radio) {
        self.mind.speak(radio);
    }

    /// Senses what a player senses who is aiming along `aim`, and decides nothing. Call it every
    /// tick in place of [`Self::think`]. Tells whether a program would have been asked in this tick.
    pub fn watch(&mut self, me: &Me, aim: Aim, situation: &Situation) -> bool {
        self.feel(me, situation);
        self.mind.aim = aim;
        let thinks = me.health > 0.0 && situation.tick.0.is_multiple_of(THINK_TICKS);
        if thinks {
            self.mind.perceive(situation);
            self.mind.news.publish();
        }
        thinks
    }

    /// Takes in what reaches the bot in every tick.
    fn feel(&mut self, me: &Me, situation: &Situation) {
        self.machine.handled.clear();
        if me.health > 0.0 && self.life.replace(me.body.life) != Some(me.body.life) {
            self.begin_life(me, situation);
        } else if me.health > 0.0 && me.body.teleports != self.mind.me.body.teleports {
            self.mind.aim = Aim { yaw: me.body.exit_yaw, pitch: 0 };
            self.hands.start_again(situation.tick);
        }
        let attacker = self.mind.feel(me, situation).or(self.mind.memory.target);
        for take_in in &self.chart.vocabulary.senses {
            take_in(&mut self.mind, situation.world);
        }
        if self.mind.traits.learns && !self.account.is_in_debt() {
            self.learn(me, attacker);
        }
    }

    fn look_about(&mut self, situation: &Situation) {
        if self.mind.perceive(situation) {
            self.machine.raise("hurt", None);
        }
        for event in self.mind.team.new_events() {
            self.machine.raise(event, None);
        }
    }

    /// Runs the chart if an answer has come, and asks again if it is time to think.
    fn think_with_program(&mut self, situation: &Situation, arena: ArenaMap) {
        if let Some(answer) = self.link.arrived.take() {
            self.link.asked = None;
            self.link.decisions = answer.actions;
            self.mind.blackboard.conditions = answer.conditions;
            self.mind.blackboard.measures = answer.measures;
            self.run_chart(arena);
        }
        if self.link.asked.is_some_and(|asked| situation.tick.seconds_since(asked) >= PATIENCE_S) {
            self.intent = Intent::default();
            self.legs.steer(Vec3::ZERO);
        }
        if !situation.tick.0.is_multiple_of(THINK_TICKS) {
            return;
        }
        self.look_about(situation);
        if self.link.asked.is_none() {
            // The first request of a life must name the actions of the initial state.
            if !self.started {
                self.start_chart(arena);
                self.act(arena);
                self.account.pay(arena.meter.reset());
            }
            self.mind.news.publish();
            self.link.asked = Some(situation.tick);
        }
    }

    /// Takes control of a body in the middle of its life, which is aiming along `aim`.
    pub fn take_over(&mut self, me: &Me, aim: Aim, situation: &Situation) {
        self.begin_life(me, situation);
        self.life = Some(me.body.life);
        self.mind.aim = aim;
    }

    fn begin_life(&mut self, me: &Me, situation: &Situation) {
        self.mind.memory = self.mind.memory.after_death();
        self.mind.style = self.mind.personality.next_style();
        self.mind.mode_senses.begin_life();
        self.mind.blackboard.timers.clear();
        self.mind.aim = Aim::from_radians(me.spawn_yaw, 0.0);
        self.mind.news.note(Happening::Spawn);
        self.link = Link::default();
        self.legs = Legs::default();
        self.hands.start_again(situation.tick);
        self.intent = Intent::default();
        self.started = false;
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
            self.account.pay(self.machine.active.len() * price::ACTIVE);
            let opponent = self.mind.lessons.about_mut(id);
            for &state in self.machine.active.keys() {
                opponent.record_trade(state, dealt, taken);
            }
        }
    }

    /// Takes transitions and runs actions, unless the chart has yet to pay for earlier thinks.
    fn run_chart(&mut self, arena: ArenaMap) {
        self.account.earn();
        if self.account.is_in_debt() {
            self.play.skipped += 1;
            self.account.workload.skipped_thinks += 1;
            // A route is safe to follow, but a step is checked for ledges only one think ahead.
            if !self.legs.is_travelling() {
                self.legs.steer(Vec3::ZERO);
            }
            self.intent.jump = false;
        } else {
            self.decide(arena);
            self.account.pay(arena.meter.reset());
            self.act(arena);
            self.account.pay(arena.meter.reset() + self.machine.active.len() * price::ACTIVE);
        }
        self.machine.thinks += 1;
        let flicker = self.machine.journal.flicker(self.mind.now, &self.chart);
        self.play.count(&self.mind, &self.intent, flicker);
        self.tagging.review(&mut self.intent, &mut self.mind, arena.arsenal);
        self.legs.review(&mut self.mind, arena);
        self.habits.review(&mut self.intent, &mut self.legs, &self.mind, arena);
        self.hands.review(&self.mind, arena);
    }

    fn start_chart(&mut self, arena: ArenaMap) {
        self.started = true;
        self.machine.restart(&mut Stage { chart: &self.chart, mind: &mut self.mind, arena });
    }

    fn decide(&mut self, arena: ArenaMap) {
        let killed = std::mem::take(&mut self.mind.memory.killed);
        if !self.started {
            self.start_chart(arena);
        }
        if killed {
            self.machine.raise("kill", None);
        }
        self.machine.think(&mut Stage { chart: &self.chart, mind: &mut self.mind, arena });
    }

    fn act(&mut self, arena: ArenaMap) {
        let Self { chart, machine, errands, link, .. } = self;
        let mut actor =
            Actor { mind: &mut self.mind, legs: &mut self.legs, arena, intent: Intent::default() };
        let has_budget = || arena.meter.reading() <= THINK_BUDGET;
        link.finish_single_calls(&mut actor, chart, machine);
        for action in std::mem::take(&mut machine.pending).iter().take_while(|_| has_budget()) {
            if let Action::Program { name } = action {
                link.call_once(name);
            }
            actor.act(action, &mut Errand::default(), None);
        }

        let visits = machine.visits_in_order(chart);
        arena.meter.charge(errands.len() * price::ITEM);
        errands.retain(|&(state, serial, _), _| {
            machine.active.get(&state).is_some_and(|visit| visit.serial == serial)
        });
        let actions = visits.iter().flat_map(|&(state, serial)| {
            chart.nodes[state]
                .state
                .actions
                .iter()
                .enumerate()
                .map(move |(at, action)| (state, (state, serial, at), action))
        });
        for (state, key, action) in actions.take(MAX_ACTIONS).take_while(|_| has_budget()) {
            arena.meter.charge(price::WORD + price_of_action(action, actor.mind, arena));
            if machine.perform(action, state, actor.mind, arena) {
                continue;
            }
            let position = (*action == Action::TakePosition)
                .then(|| machine.position_for(chart, state))
                .flatten();
            let outcome = match action {
                Action::Program { name } => {
                    link.run(name, (state, key.1), &mut actor, chart, machine)
                }
                _ => actor.act(action, errands.entry(key).or_default(), position),
            };
            if let Some(outcome) = outcome {
                machine.raise(outcome.event(), Some(state));
                actor.mind.news.note(match outcome {
                    Outcome::Done => Happening::Done,
                    Outcome::Failed => Happening::Failed,
                });
            }
        }
        link.end_think();
        self.intent = actor.finish();
    }
}
