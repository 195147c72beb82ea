//! Makes a bot's commands like those that come from a person's keyboard, mouse and link.

use super::MAX_REWIND_TICKS;
use ringer_bots::{Brain, Figure, Me, Missile, Noise, Situation};
use ringer_rules::{Aim, Command, NetId, Random, Tick};
use std::collections::{BTreeMap, VecDeque};

/// Ticks of each person's link that are remembered.
const REMEMBERED: usize = 600;
/// With no person to copy: the ticks by which a bot sees the others late.
const USUAL_LAG: usize = 6;
/// News of a client's own spawn is spared the ticks by which it draws the others late, and a bot's
/// command takes one more to be run.
const SPARED_TICKS: usize = 4;
/// The seconds for which a bot does nothing once it has heard of its spawn. Its first think and
/// stroke take about 0.3 s more, and nine in ten recorded people had moved the view after 0.7 s.
const WAKING_S: std::ops::Range<f32> = 0.05..0.3;
/// A finger stays on a key, or off it, for at least this many ticks.
const KEY_TICKS: u32 = 5;
/// Commands that may wait behind a copied stall. More would spoil a bot's steering.
const MAX_WAITING: usize = 2;

/// One tick of a person's link.
#[derive(Clone, Copy, Debug)]
struct LinkTick {
    /// Commands run: mostly one, and none or two when the link stutters.
    commands: usize,
    /// Ticks by which they saw the others late.
    lag: usize,
}

/// What there was to see and hear in one tick.
#[derive(Debug)]
struct Scene {
    figures: Vec<Figure>,
    noises: Vec<Noise>,
    missiles: Vec<Missile>,
}

#[derive(Debug, Default)]
pub(crate) struct Disguises {
    /// Newest first.
    past: VecDeque<Scene>,
    /// By person, newest first.
    links: BTreeMap<NetId, VecDeque<LinkTick>>,
    masks: BTreeMap<NetId, Mask>,
}

#[derive(Debug)]
struct Mask {
    random: Random,
    /// Whose link it copies, and from how many ticks ago, so that the two do not stutter together.
    model: usize,
    offset: usize,
    /// Steps of aim in one count of its mouse.
    count: i16,
    last: Command,
    keys_held_for: u32,
    life: Option<u8>,
    /// A client aims as in its last life until it hears of its spawn, and so does a bot until then.
    hears_of_spawn: Tick,
    /// After a spawn it does nothing until then.
    wakes: Tick,
    waiting: VecDeque<Command>,
    /// The body is that of a person who is away.
    is_stand_in: bool,
}

impl Disguises {
    /// Notes the end of the last tick, and the commands that people have for the next.
    pub fn observe(&mut self, situation: &Situation, arriving: &BTreeMap<NetId, Vec<Command>>) {
        self.past.truncate(MAX_REWIND_TICKS as usize);
        let Situation { figures, noises, missiles, .. } = *situation;
        self.past.push_front(Scene {
            figures: figures.into(),
            noises: noises.into(),
            missiles: missiles.into(),
        });
        self.links.retain(|person, _| arriving.contains_key(person));
        for (&person, commands) in arriving {
            let link = self.links.entry(person).or_default();
            let seen = commands.last().map(|command| -command.view.since(situation.tick));
            let lag = seen.map(|lag| lag as usize).or(link.front().map(|before| before.lag));
            link.truncate(REMEMBERED - 1);
            link.push_front(LinkTick { commands: commands.len(), lag: lag.unwrap_or(USUAL_LAG) });
        }
    }

    pub fn put_on(&mut self, bot: NetId, random: Random, tick: Tick) {
        self.masks.insert(bot, Mask::new(random, tick));
    }

    /// Disguises a bot that takes a body in the middle of its life, with no pause and no jump of aim.
    pub fn stand_in(&mut self, me: &Me, aim: Aim, random: Random, tick: Tick) {
        let mask = Mask {
            last: Command { aim, ..Command::default() },
            life: Some(me.body.life),
            is_stand_in: true,
            ..Mask::new(random, tick)
        };
        self.masks.insert(me.id, mask);
    }

    pub fn is_stand_in(&self, player: NetId) -> bool {
        self.masks.get(&player).is_some_and(|mask| mask.is_stand_in)
    }

    pub fn take_off(&mut self, bot: NetId) {
        self.masks.remove(&bot);
    }

    /// A bot's commands for the next tick; none if it has no disguise.
    pub fn drive(&mut self, brain: &mut Brain, me: &Me, now: &Situation) -> Option<Vec<Command>> {
        let mask = self.masks.get_mut(&me.id)?;
        let model = self.links.values().nth(mask.model.checked_rem(self.links.len()).unwrap_or(0));
        let link = model.and_then(|link| link.get(mask.offset).or(link.back())).copied();
        let LinkTick { commands, lag } = link.unwrap_or(LinkTick { commands: 1, lag: USUAL_LAG });

        // Like a client, it knows its own body at once and the others late, and is judged by that.
        let lag = lag.min(self.past.len().checked_sub(1)?);
        let Scene { figures, noises, missiles } = &self.past[lag];
        let late = Situation { figures, noises, missiles, ..*now };
        let command = Command {
            view: now.tick.plus(-(lag as i32)).into(),
            ..mask.next(brain, me, &late, lag)
        };
        mask.waiting.push_back(command);
        let due =
            commands.max(mask.waiting.len().saturating_sub(MAX_WAITING)).min(mask.waiting.len());
        Some(mask.waiting.drain(..due).collect())
    }
}

impl Mask {
    fn new(mut random: Random, tick: Tick) -> Self {
        Self {
            model: random.index(1 << 16),
            offset: 60 + random.index(REMEMBERED - 60),
            count: 12 + random.index(6) as i16,
            random,
            last: Command::default(),
            keys_held_for: 0,
            life: None,
            hears_of_spawn: tick,
            wakes: tick,
            waiting: VecDeque::new(),
            is_stand_in: false,
        }
    }

    fn next(&mut self, brain: &mut Brain, me: &Me, situation: &Situation, lag: usize) -> Command {
        if me.health > 0.0 && self.life.replace(me.body.life) != Some(me.body.life) {
            self.hears_of_spawn = situation.tick.plus(lag.saturating_sub(SPARED_TICKS) as i32);
            self.wakes =
                self.hears_of_spawn.plus_seconds(self.random.between(WAKING_S.start, WAKING_S.end));
            self.last = self.last.released();
        }
        if me.health > 0.0 && !situation.tick.has_reached(self.wakes) {
            if situation.tick.has_reached(self.hears_of_spawn) {
                self.last.aim = Aim::from_radians(me.spawn_yaw, 0.0);
            }
            return self.last;
        }
        let mut command = brain.think(me, situation).on_keys();
        self.keys_held_for += 1;
        if self.keys_held_for < KEY_TICKS {
            command.forward = self.last.forward;
            command.right = self.last.right;
        } else if (command.forward, command.right) != (self.last.forward, self.last.right) {
            self.keys_held_for = 0;
        }
        let in_counts =
            |from: i16, to: i16| from.wrapping_add(to.wrapping_sub(from) / self.count * self.count);
        let (from, to) = (self.last.aim, command.aim);
        command.aim =
            Aim { yaw: in_counts(from.yaw, to.yaw), pitch: in_counts(from.pitch, to.pitch) };
        self.last = command;
        command
    }
}
