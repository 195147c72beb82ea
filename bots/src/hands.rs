//! Turns the view and works the trigger as a hand on a mouse would: late, with a limit to its
//! speed, past the mark and back, and never quite still.

use crate::actions::{Gaze, Intent};
use crate::arena::ArenaMap;
use crate::mind::{Contact, Mind};
use crate::nav::COMMAND_DELAY_S;
use glam::{Vec2, Vec3};
use ringer_rules::weapons::{Trigger, Weapon};
use ringer_rules::{Aim, TICK_SECONDS, Tick, flat};

/// A charged weapon is released at this charge unless a Charge action says otherwise.
const DEFAULT_CHARGE: f32 = 0.5;
/// No shot is fired whose blast would be nearer than this many times its radius.
const BLAST_MARGIN: f32 = 1.6;
/// The share of a program's error of aim that outlasts each tick with no enemy in sight.
const SLIP_FADE: f32 = 0.85;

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
    /// Yaw and pitch, in radians a second.
    turning: Vec2,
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
    pub fn new(now: Tick) -> Self {
        Self { next_drift: now, next_click: now, ..Self::default() }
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

    /// Turns `mind.aim` by one tick. With nothing else to look at, the bot looks along `heading`.
    pub fn turn(
        &mut self,
        intent: &Intent,
        heading: Vec3,
        slow_shot: Option<SlowShot>,
        mind: &mut Mind,
        arena: ArenaMap,
    ) {
        let gaze = intent.gaze.unwrap_or(intent.idle_gaze);
        if let Some(rate) = intent.turning {
            self.turning = rate.clamp_length_max(mind.traits.turn_deg_s.to_radians());
            let step = self.turning * TICK_SECONDS;
            mind.aim = mind.aim.turned(step.x, step.y);
            self.miss = None;
        } else {
            self.follow(gaze, heading, slow_shot, mind, arena);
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

    fn follow(
        &mut self,
        gaze: Gaze,
        heading: Vec3,
        slow_shot: Option<SlowShot>,
        mind: &mut Mind,
        arena: ArenaMap,
    ) {
        let eye = mind.me.body.eye(arena.tuning) + mind.me.body.velocity * COMMAND_DELAY_S;
        let ahead = || if heading.length_squared() > 0.1 { heading } else { mind.aim.forward() };
        let tracked = mind.visible_enemy().copied().filter(|_| gaze == Gaze::Enemy);
        let (wanted, drift) = match (gaze, tracked, mind.enemy()) {
            (_, Some(enemy), _) => self.track(&enemy, eye, slow_shot, mind, arena),
            (Gaze::Enemy, _, Some(enemy)) => {
                (Aim::towards(arena.tuning.eye(enemy.feet, false) - eye), 0.0)
            }
            (Gaze::At(point), ..) => (Aim::towards(point - eye), 0.0),
            (Gaze::Sweep, ..) if heading.length_squared() > 0.1 => {
                let phase = (mind.now.0 % 180) as f32 / 180.0 * std::f32::consts::TAU;
                (Aim::towards(heading).turned(libm::sinf(phase) * 0.9, 0.0), 0.0)
            }
            (Gaze::Sweep, ..) => (Aim::towards(mind.aim.forward()), 1.6),
            _ => (Aim::towards(ahead()), 0.0),
        };

        // A spring with too little damping, which is what overshoots and corrects.
        let stiffness = 9.0 + mind.traits.turn_deg_s / 45.0;
        let damping = 2.0 * (1.0 - 0.65 * mind.traits.overshoot) * stiffness;
        let gap = Vec2::from(mind.aim.turn_to(wanted));
        let push = gap * stiffness * stiffness + (Vec2::new(drift, 0.0) - self.turning) * damping;
        self.turning = (self.turning + push * TICK_SECONDS)
            .clamp_length_max(mind.traits.turn_deg_s.to_radians());
        let step = self.turning * TICK_SECONDS;
        mind.aim = mind.aim.turned(step.x, step.y);
        self.miss =
            tracked.map(|enemy| (gap - step).length() - apparent_size(&enemy, eye, mind, arena));
    }

    /// Where the part of the enemy that the bot aims at should be by now.
    fn mark_on(&self, enemy: &Contact, mind: &Mind) -> Vec3 {
        enemy.feet
            + Vec3::Y * self.mark_height
            + enemy.velocity * mind.now.seconds_since(enemy.sensed)
    }

    /// Where the bot believes that it must aim, and how fast that bearing moves.
    fn track(
        &mut self,
        enemy: &Contact,
        eye: Vec3,
        slow_shot: Option<SlowShot>,
        mind: &mut Mind,
        arena: ArenaMap,
    ) -> (Aim, f32) {
        let mut mark = self.mark_on(enemy, mind);
        if let Some(SlowShot { speed, gravity }) = slow_shot {
            let flight_s = mark.distance(eye) / speed;
            mark += flat(enemy.velocity) * flight_s * mind.traits.lead;
            mark.y += gravity * flight_s * flight_s / 2.0;
        }
        let error = self.error(enemy, mark - eye, mind, arena);
        let (offset, own) = (flat(mark - eye), mind.me.body.velocity);
        let drift = offset.cross(enemy.velocity - own).y / offset.length_squared().max(1.0);
        (Aim::towards(mark - eye).turned(error.x, error.y), drift)
    }

    /// Lets the error of the aim wander for one tick, and gives it in radians.
    fn error(&mut self, enemy: &Contact, line: Vec3, mind: &mut Mind, arena: ArenaMap) -> Vec2 {
        if mind.now.has_reached(self.next_drift) {
            self.next_drift = mind.now.plus_seconds(mind.random.between(0.15, 0.45));
            self.wander_goal =
                Vec2::new(mind.random.between(-1.0, 1.0), mind.random.between(-0.7, 0.7));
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
