//! Turns the view and works the trigger as a person would. The eyes choose what to look at, and the
//! mouse gets the view there.

mod eyes;
mod mouse;

use crate::actions::{Gaze, Intent};
use crate::arena::ArenaMap;
use crate::legs::Legs;
use crate::mind::{Contact, Mind};
use crate::nav::COMMAND_DELAY_S;
use eyes::{Duty, Eyes, Outlook, Sight};
use glam::{Vec2, Vec3, vec2};
use mouse::{Care, Mark, Mouse};
use ringer_rules::weapons::{Trigger, Weapon};
use ringer_rules::{Aim, Random, TICK_SECONDS, Tick, flat};
use std::f32::consts::TAU;

/// A charged weapon is released at this charge unless a Charge action says otherwise.
const DEFAULT_CHARGE: f32 = 0.5;
/// No shot is fired whose blast would be nearer than this many times its radius.
const BLAST_MARGIN: f32 = 1.6;
/// The share of a program's error of aim that outlasts each tick with no enemy in sight.
const SLIP_FADE: f32 = 0.85;

/// How fast a guard that stands turns round, and how far and how often one that moves swings.
const SCAN_DEG_S: f32 = 90.0;
const SWING_DEG: f32 = 50.0;
const SWING_TICKS: u32 = 180;

/// A shot that takes time to arrive, and so is aimed ahead and above.
#[derive(Clone, Copy, Debug)]
pub struct SlowShot {
    /// Metres a second.
    pub speed: f32,
    /// How fast it falls, in metres a second squared.
    pub gravity: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Hands {
    eyes: Eyes,
    mouse: Mouse,
    /// The chance in looks and strokes. It is kept apart from the mind's, so that a chart's luck
    /// does not depend on how its bot looks about.
    random: Random,
    /// The error of the aim, in units of its present size, and where that is drifting to.
    wander: Vec2,
    wander_goal: Vec2,
    next_drift: Tick,
    /// Radians between the aim and where the bot believes that it should be; none if not aiming at
    /// someone in sight.
    miss: Option<f32>,
    /// The height above the enemy's feet to aim at.
    mark_height: f32,
    next_click: Tick,
    /// The error of an aim that a program directs, in radians. The bot does not know of it.
    pub slip: Vec2,
}

impl Hands {
    pub fn new(random: Random) -> Self {
        Self { random, ..Self::default() }
    }

    /// The game has set the view, as it does at a spawn.
    pub fn start_again(&mut self, now: Tick) {
        *self = Self { next_drift: now, next_click: now, ..Self::new(self.random.clone()) };
    }

    /// Once a think: picks the part of the enemy to aim at.
    pub fn review(&mut self, mind: &Mind, arena: ArenaMap) {
        let Some(enemy) = mind.visible_enemy() else { return };
        let blasts = arena.arsenal.get(mind.me.loadout.current).is_some_and(|w| w.blast_m > 0.0);
        let height = arena.tuning.body_height(enemy.crouched);
        // A blast at the feet hurts even when it misses. Behind low cover, only the head shows.
        let low = height * if blasts { 0.15 } else { 0.55 };
        let clear =
            arena.world.is_clear(mind.me.body.eye(arena.tuning), enemy.feet + Vec3::Y * low);
        self.mark_height = if clear { low } else { height * 0.9 };
    }

    /// Turns `mind.aim` by one tick.
    pub fn turn(
        &mut self,
        intent: &Intent,
        legs: &Legs,
        slow_shot: Option<SlowShot>,
        mind: &mut Mind,
        arena: ArenaMap,
    ) {
        let gaze = intent.gaze.unwrap_or(intent.idle_gaze);
        if let Some(rate) = intent.turning {
            let step = rate.clamp_length_max(mind.traits.turn_deg_s.to_radians()) * TICK_SECONDS;
            mind.aim = mind.aim.turned(step.x, step.y);
            self.mouse = Mouse::default();
            self.eyes.let_go();
            self.miss = None;
        } else {
            let eye = mind.me.body.eye(arena.tuning) + mind.me.body.velocity * COMMAND_DELAY_S;
            let tracked = mind.visible_enemy().copied().filter(|_| gaze == Gaze::Enemy);
            let mark = match &tracked {
                Some(enemy) => self.track(enemy, eye, slow_shot, mind, arena),
                None => self.look(intent, eye, &Outlook { mind, legs, arena }),
            };
            let own = mind.style.hand;
            let style = if mind.orders.is_some() { own.mechanical() } else { own };
            let step = self.mouse.step(mark, &mind.traits, &style, &mut self.random);
            mind.aim = self.mouse.count(mind.aim, step);
            let gap = (mark.gap - step).length().to_radians();
            self.miss = tracked.map(|enemy| gap - apparent_size(&enemy, eye, mind, arena));
        }

        // A program that works out its own aim must not escape the error of the built-in words.
        let is_own_aim = intent.is_by_program && gaze != Gaze::Enemy;
        let Some(enemy) = mind.visible_enemy().copied().filter(|_| is_own_aim) else {
            self.slip *= SLIP_FADE;
            return;
        };
        let eye = mind.me.body.eye(arena.tuning);
        let mark = self.mark_on(&enemy, mind);
        self.slip = self.error(&enemy, mark - eye, mind, arena);
        let gap = Vec2::from(mind.aim.turn_to(Aim::towards(mark - eye)));
        self.miss = Some(gap.length() - apparent_size(&enemy, eye, mind, arena));
    }

    /// The mark of a bot that is tracking nobody.
    fn look(&mut self, intent: &Intent, eye: Vec3, outlook: &Outlook) -> Mark {
        let Outlook { mind, legs, arena, .. } = outlook;
        let passing = -mind.me.body.velocity;
        let duty = match (intent.gaze.unwrap_or(intent.idle_gaze), mind.enemy()) {
            (Gaze::At(point), _) if intent.is_wary => Duty::Watch(point),
            (Gaze::At(point), _) => {
                self.eyes.let_go();
                return mark_along(point - eye, passing, Care::Aiming, mind.aim);
            }
            (Gaze::Enemy, Some(enemy)) => {
                Duty::Watch(enemy.feet + Vec3::Y * arena.tuning.height * 0.6)
            }
            (Gaze::Sweep, _) if mind.orders.is_some() => {
                self.eyes.let_go();
                return scan(legs.heading(mind.me.body.feet), mind);
            }
            (Gaze::Sweep, _) => Duty::Sweep,
            _ if intent.gaze.is_some() => Duty::Lead,
            _ => Duty::Roam,
        };
        let is_idle = matches!(duty, Duty::Roam | Duty::Lead) && !legs.is_travelling();
        let care = match duty {
            Duty::Watch(_) if outlook.is_stung() => Care::Startled,
            _ if is_idle => Care::Resting,
            _ => Care::Looking,
        };
        match self.eyes.sight(duty, outlook, &mut self.random) {
            Sight::Point(point, offset) => {
                let mark = mark_along(point - eye, passing, care, mind.aim);
                Mark { gap: mark.gap + offset, ..mark }
            }
            Sight::Bearing(aim) => {
                Mark { gap: in_degrees(mind.aim.turn_to(aim)), drift: Vec2::ZERO, care }
            }
        }
    }

    /// Where the part of the enemy that the bot aims at should be by now.
    fn mark_on(&self, enemy: &Contact, mind: &Mind) -> Vec3 {
        enemy.feet
            + Vec3::Y * self.mark_height
            + enemy.velocity * mind.now.seconds_since(enemy.sensed)
    }

    /// Where the bot believes that it must aim.
    fn track(
        &mut self,
        enemy: &Contact,
        eye: Vec3,
        slow_shot: Option<SlowShot>,
        mind: &mut Mind,
        arena: ArenaMap,
    ) -> Mark {
        self.eyes.let_go();
        let mut mark = self.mark_on(enemy, mind);
        if let Some(SlowShot { speed, gravity }) = slow_shot {
            let flight_s = mark.distance(eye) / speed;
            mark += flat(enemy.velocity) * flight_s * mind.traits.lead;
            mark.y += gravity * flight_s * flight_s / 2.0;
        }
        let error = self.error(enemy, mark - eye, mind, arena);
        let passing = enemy.velocity - mind.me.body.velocity;
        let mark = mark_along(mark - eye, passing, Care::Aiming, mind.aim);
        Mark { gap: mark.gap + in_degrees(error.into()), ..mark }
    }

    /// Lets the error of the aim wander for one tick, and gives it in radians.
    fn error(&mut self, enemy: &Contact, line: Vec3, mind: &mut Mind, arena: ArenaMap) -> Vec2 {
        if mind.now.has_reached(self.next_drift) {
            self.next_drift = mind.now.plus_seconds(mind.random.between(0.15, 0.45));
            self.wander_goal =
                Vec2::new(mind.random.between(-1.0, 1.0), mind.random.between(-0.5, 0.5));
        }
        self.wander = self.wander.lerp(self.wander_goal, 0.15);

        // Someone who runs straight at the bot is as easy to hit as someone who stands.
        let crossing = enemy.velocity.cross(line.normalize_or_zero()).length();
        let speeds = (mind.me.body.velocity.length() * 0.5 + crossing) / arena.tuning.walk_speed;
        self.wander * mind.traits.aim_error_deg.to_radians() * (1.0 + speeds)
    }

    /// Whether the fire button is down this tick.
    pub fn trigger(&mut self, intent: &Intent, mind: &mut Mind, arena: ArenaMap) -> bool {
        let loadout = mind.me.loadout;
        let Some(weapon) = arena.arsenal.get(loadout.current) else { return false };
        let on_target =
            intent.fire_within.zip(self.miss).is_some_and(|(within, miss)| miss <= within);
        let fires = intent.holds_trigger || (on_target && is_worth_firing(weapon, mind, arena));
        match weapon.trigger {
            Trigger::Automatic | Trigger::Paired | Trigger::Continuous => fires,
            Trigger::Single | Trigger::Burst => {
                let clicks = fires
                    && loadout.cooldown <= 2
                    && loadout.burst_left == 0
                    && mind.now.has_reached(self.next_click);
                if clicks {
                    self.next_click = mind
                        .now
                        .plus_seconds(mind.traits.reaction_s * mind.random.between(0.8, 1.4));
                }
                clicks
            }
            Trigger::Charged if intent.holds_trigger => true,
            // A program that uses no word for the trigger has let go of it.
            Trigger::Charged
                if intent.is_by_program && intent.fire_within.or(intent.charge).is_none() =>
            {
                false
            }
            // Letting go is what fires, so a charge once begun is held until there is a safe shot.
            Trigger::Charged if loadout.charge > 0 => {
                !(fires && loadout.charged(weapon) >= intent.charge.unwrap_or(DEFAULT_CHARGE))
            }
            Trigger::Charged => {
                // A press shows in the loadout only some ticks later, and must last until then.
                if intent.charge.is_some() || (intent.fire_within.is_some() && self.miss.is_some())
                {
                    self.next_click = mind.now.plus_seconds(0.1);
                }
                !mind.now.has_reached(self.next_click)
            }
        }
    }
}

/// A guard is a machine, and scans evenly, so that a player can time a way past it. One that stands
/// turns round, and one that has a `heading` swings to both sides of that.
fn scan(heading: Vec3, mind: &Mind) -> Mark {
    let (wanted, rate) = if heading.length_squared() > 0.1 {
        let phase = (mind.now.0 % SWING_TICKS) as f32 / SWING_TICKS as f32 * TAU;
        let (sin, cos) = libm::sincosf(phase);
        let rate = cos * SWING_DEG * TAU / (SWING_TICKS as f32 * TICK_SECONDS);
        (Aim::towards(heading).turned(sin * SWING_DEG.to_radians(), 0.0), rate)
    } else {
        (Aim { pitch: 0, ..mind.aim }, SCAN_DEG_S)
    };
    Mark { gap: in_degrees(mind.aim.turn_to(wanted)), drift: Vec2::X * rate, care: Care::Scanning }
}

fn in_degrees((yaw, pitch): (f32, f32)) -> Vec2 {
    vec2(yaw.to_degrees(), pitch.to_degrees())
}

/// The mark of something at `offset` from the eye, which passes it at `velocity`.
fn mark_along(offset: Vec3, velocity: Vec3, care: Care, aim: Aim) -> Mark {
    let level = flat(offset);
    let yaw = level.cross(velocity).y / level.length_squared().max(1.0);
    let rise = velocity.y * level.length() - offset.y * velocity.dot(level.normalize_or_zero());
    let drift = in_degrees((yaw, rise / offset.length_squared().max(1.0)));
    Mark { gap: in_degrees(aim.turn_to(Aim::towards(offset))), drift, care }
}

/// The radians from the middle of the enemy within which a shot of the weapon in hand hits.
fn apparent_size(enemy: &Contact, eye: Vec3, mind: &Mind, arena: ArenaMap) -> f32 {
    let reach = arena.arsenal.get(mind.me.loadout.current).map_or(0.0, |weapon| weapon.radius_m);
    (arena.tuning.radius + reach) / enemy.feet.distance(eye).max(0.1)
}

fn is_worth_firing(weapon: &Weapon, mind: &Mind, arena: ArenaMap) -> bool {
    let Some(enemy) = mind.visible_enemy() else { return false };
    let distance = enemy.feet.distance(mind.me.body.feet);
    let safe = weapon.blast_m * BLAST_MARGIN;
    // The shot leaves from where the body will be, which may be behind the edge of a wall.
    let is_clear = |delays: f32| {
        let eye = mind.me.body.eye(arena.tuning) + mind.me.body.velocity * COMMAND_DELAY_S * delays;
        arena.world.is_clear(eye, eye + mind.aim.direction() * safe)
    };
    (safe..mind.reach_m(arena.arsenal)).contains(&distance)
        && (safe == 0.0 || (is_clear(0.5) && is_clear(1.5)))
}
