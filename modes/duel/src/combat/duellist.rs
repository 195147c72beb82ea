//! A fighter's state, and the step that one command makes it take.

use super::repertoire::body_at;
use super::{Act, Bolts, CHEST, Look, Phase, Repertoire, Side, Slot, Stance, Step, bolt};
use glam::Vec3;
use ringer_rules::movement::{Body, MovementTuning, Surroundings, VELOCITY_STEP, on_grid};
use ringer_rules::{Aim, Command, TICK_SECONDS, ticks_in};

/// Ticks for which a press is remembered, so that one made a little early still counts.
const BUFFER_TICKS: u8 = 10;
/// Of several buttons, the first here wins.
const PRECEDENCE: [Slot; 4] = [Slot::Dash, Slot::Signature, Slot::Melee, Slot::Ranged];
/// The rate at which a body that was thrown back slows, per second.
const SKID: f32 = 10.0;

/// A combo that can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chain {
    /// The slot whose action it is.
    pub slot: Slot,
    /// The step that comes next, from 0.
    pub step: u8,
    /// The ticks left until the chance has passed.
    pub ticks: u16,
}

/// The whole state of one fighter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Duellist {
    /// Their place and velocity.
    pub body: Body,
    /// What anyone can see that they are doing.
    pub stance: Stance,
    /// The way that they face, which is always level.
    pub facing: Aim,
    /// The way that the active step travels.
    pub heading: Aim,
    /// The ticks of cooldown left, in the order of [`Slot::ALL`].
    pub cooldowns: [u16; 5],
    /// Ticks for which each slot's last press still counts.
    pub presses: [u8; 5],
    /// The combo that they can go on with, if any.
    pub chain: Option<Chain>,
    /// Their shots in the air.
    pub bolts: Bolts,
}

impl Duellist {
    /// Its next life on the same side: whole, uncorrupted, and held on its mark for some steps.
    pub fn placed(&self, feet: Vec3, aim: Aim, held: u16) -> Self {
        let stance = Stance { side: self.stance.side, held, health: u8::MAX, ..Stance::default() };
        let facing = Aim { pitch: 0, ..aim };
        Self { body: self.body.placed_at(feet), stance, facing, ..Self::default() }
    }

    /// What others are sent to draw the fighter with.
    pub fn look(&self) -> Look {
        Look { stance: self.stance, bolts: self.bolts }
    }

    /// Seconds until the action in `slot` has cooled down; none while its combo can go on.
    pub fn cooldown_s(&self, slot: Slot) -> f32 {
        let is_chained = self.chain.is_some_and(|chain| chain.slot == slot);
        if is_chained { 0.0 } else { f32::from(self.cooldowns[slot as usize]) * TICK_SECONDS }
    }

    /// Takes note of the share of its health that is left. A challenger's actions are replaced one
    /// by one, at even steps from full health to none.
    pub fn suffer(&mut self, health: f32, repertoire: &Repertoire) {
        self.stance.health = (health * f32::from(u8::MAX)).ceil() as u8;
        if self.stance.side == Side::Challenger {
            let due = (1.0 - health) * (repertoire.corruption.len() + 1) as f32;
            for action in repertoire.corruption.iter().take(due as usize) {
                self.stance.corrupted |= 1 << action.slot as u8;
            }
        }
    }

    /// Runs one tick of `command`.
    pub fn step(&mut self, command: &Command, repertoire: &Repertoire, around: Surroundings) {
        self.bolts = self.bolts.map(|bolt| bolt?.flown(repertoire, around.world));
        self.count_down(command);
        self.turn(command.aim, repertoire);
        if let Some(act) = &mut self.stance.act {
            act.ticks = act.ticks.saturating_add(1);
        }
        self.pass_phases(command, repertoire);
        if PRECEDENCE.into_iter().any(|slot| self.begin(slot, repertoire).is_some()) {
            self.pass_phases(command, repertoire);
        }
        self.walk(command, repertoire, around);
    }

    /// Ends a dash or a stroke at once. A server does this when the commands stop coming, or a player
    /// could stay untouchable by withholding them.
    pub fn falter(&mut self) {
        if let Some(act) = self.stance.act.as_mut().filter(|act| act.phase == Phase::Active) {
            act.phase = Phase::Recovery;
            act.ticks = 0;
        }
    }

    /// Ends the act and the combo, and throws the body `metres` along `away`.
    pub(super) fn stagger(&mut self, seconds: f32, away: Vec3, metres: f32) {
        self.stance.act = None;
        self.chain = None;
        self.stance.staggered = self.stance.staggered.max(ticks_in(seconds) as u8);
        let speed = metres * SKID / (1.0 - SKID * TICK_SECONDS);
        self.body.velocity = on_grid(away * speed, VELOCITY_STEP);
    }

    fn count_down(&mut self, command: &Command) {
        let Stance { staggered, held, .. } = &mut self.stance;
        *staggered = staggered.saturating_sub(1);
        *held = held.saturating_sub(1);
        self.cooldowns = self.cooldowns.map(|ticks| ticks.saturating_sub(1));
        self.chain = self.chain.and_then(|c| Some(Chain { ticks: c.ticks.checked_sub(1)?, ..c }));
        for (slot, press) in Slot::ALL.into_iter().zip(&mut self.presses) {
            let is_down = command.buttons.holds(slot.button());
            *press = if is_down { BUFFER_TICKS } else { press.saturating_sub(1) };
        }
    }

    fn turn(&mut self, aim: Aim, repertoire: &Repertoire) {
        match self.stance.doing(repertoire) {
            Some((Act { phase: Phase::Windup, .. }, step)) => {
                let most = step.turn_deg_s.to_radians() * TICK_SECONDS;
                self.facing =
                    self.facing.turned(self.facing.turn_to(aim).0.clamp(-most, most), 0.0);
            }
            None if self.stance.staggered == 0 => self.facing = Aim { pitch: 0, ..aim },
            _ => {}
        }
    }

    /// Begins the action in `slot`, or the next step of its combo, if it is asked for and may.
    fn begin(&mut self, slot: Slot, repertoire: &Repertoire) -> Option<()> {
        (self.presses[slot as usize] > 0 && self.cooldown_s(slot) == 0.0).then_some(())?;
        let id = self.stance.action_in(slot);
        let action = repertoire.get(id)?;
        let number = self.chain.filter(|chain| chain.slot == slot).map_or(0, |chain| chain.step);
        let step = action.steps.get(usize::from(number))?;
        let cuts_in = step.evades && self.stance.act.is_some_and(|a| a.phase == Phase::Recovery);
        (self.stance.is_free() || cuts_in).then_some(())?;

        self.stance.act = Some(Act { action: id, step: number, ..Act::default() });
        self.stance.acts = self.stance.acts.wrapping_add(1);
        let ticks = step.ticks().iter().sum::<u16>() + ticks_in(action.cooldown_s) as u16;
        self.cooldowns[slot as usize] = ticks;
        self.presses[slot as usize] = 0;
        self.chain = None;
        Some(())
    }

    /// Moves the act on through each phase whose time is up.
    fn pass_phases(&mut self, command: &Command, repertoire: &Repertoire) {
        while let Some((act, step)) = self.stance.doing(repertoire)
            && act.ticks >= step.ticks()[act.phase as usize]
        {
            let next = |phase| Some(Act { phase, ticks: 0, ..act });
            self.stance.act = match act.phase {
                Phase::Windup => {
                    self.strike(act, step, command);
                    next(Phase::Active)
                }
                Phase::Active => next(Phase::Recovery),
                Phase::Recovery => {
                    self.chain = self.chain_after(act, repertoire);
                    None
                }
            };
        }
    }

    fn strike(&mut self, act: Act, step: &Step, command: &Command) {
        let steered = command.wish().try_normalize().filter(|_| step.evades);
        self.heading = steered.map_or(self.facing, Aim::towards);
        let chest = self.body.feet + Vec3::Y * CHEST;
        bolt::throw(&mut self.bolts, (act.action, act.step), step, chest, self.facing);
    }

    fn chain_after(&self, act: Act, repertoire: &Repertoire) -> Option<Chain> {
        // Corruption may have put an action with fewer steps in the slot.
        let (slot, step) = (act.action.slot, act.step.checked_add(1)?);
        let action = repertoire.get(self.stance.action_in(slot))?;
        let ticks = ticks_in(action.combo_s) as u16;
        (usize::from(step) < action.steps.len()).then_some(Chain { slot, step, ticks })
    }

    fn walk(&mut self, command: &Command, repertoire: &Repertoire, around: Surroundings) {
        let speed = repertoire.get(self.stance.action_in(Slot::Move)).map_or(0.0, |it| it.speed);
        let sudden = |speed| MovementTuning { ground_response: 60.0, ..body_at(speed) };
        let (forward, right, aim) = (command.forward, command.right, command.aim);
        let stick = Command { forward, right, aim, ..Command::default() };
        let (command, tuning) = match self.stance.doing(repertoire) {
            Some((Act { phase: Phase::Active, .. }, step)) if step.travel_m > 0.0 => {
                let ahead =
                    Command { forward: Command::FULL_AXIS, right: 0, aim: self.heading, ..stick };
                (ahead, sudden(step.travel_speed()))
            }
            Some((_, step)) => (stick, sudden(speed * step.mobility)),
            None if self.stance.is_free() => (stick, body_at(speed)),
            None => (stick, MovementTuning { ground_response: SKID, ..body_at(0.0) }),
        };
        self.body.step(&command, &tuning, around);
    }
}
