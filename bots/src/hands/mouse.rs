//! A hand on a mouse. It turns the view in ballistic strokes, and corrects them only now and then.
//!
//! Angles here are in degrees, with yaw first. `docs/hands.md` gives the model and its sources.

use crate::language::Traits;
use crate::style::HandStyle;
use glam::{Vec2, vec2};
use ringer_rules::{Aim, Random, TICK_SECONDS};

/// A hand that aims takes this share of its usual time for a stroke.
const AIMING_HASTE: f32 = 0.8;
/// It plans the next after this share of the last, which is about the delay of vision.
const AIMING_OVERLAP: f32 = 0.5;
/// It lets an error of this many degrees be.
const AIMING_SLACK_DEG: f32 = 0.15;
/// Its wrist strays from the line by this share of the usual amount.
const AIMING_SCATTER: f32 = 0.4;
/// The share of the muscles' noise that outlasts a tick.
const NOISE_MEMORY: f32 = 0.7;
/// The steps of aim in one count of the mouse, as at a player's usual sensitivity. A power of two
/// keeps replays small.
const COUNT: i16 = 16;
/// No stroke is over sooner than this.
const SHORTEST_S: f32 = 0.07;

/// Where the view should go.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    /// The turn that would reach it.
    pub gap: Vec2,
    /// How fast its bearing moves, in degrees a second.
    pub drift: Vec2,
    pub care: Care,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Care {
    /// The bot wants to hit the mark.
    Aiming,
    /// It keeps pace with the mark, and need not be right on it.
    Scanning,
    /// It has just been hit from there, and turns all the way at once.
    Startled,
    /// It wants to see what is there.
    Looking,
    /// It has no reason to move the mouse once it is near.
    #[default]
    Resting,
}

/// A submovement. Nothing that the bot sees changes it once it has begun.
#[derive(Clone, Copy, Debug)]
struct Stroke {
    reach: Vec2,
    /// How far above the straight line it passes.
    bow: f32,
    seconds: f32,
    age_s: f32,
}

impl Stroke {
    /// The turn so far. The path is the one of least jerk, on a clock that `skew` bends.
    fn done(&self, skew: f32) -> Vec2 {
        let time = (self.age_s / self.seconds).min(1.0);
        let time = time + skew * time * (1.0 - time);
        let share = time * time * time * (10.0 + time * (6.0 * time - 15.0));
        self.reach * share + Vec2::Y * self.bow * 4.0 * share * (1.0 - share)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mouse {
    /// Strokes overlap, and their turns add up.
    strokes: Vec<Stroke>,
    /// The smooth turn that follows a mark's drift.
    pursuit: Vec2,
    noise: Vec2,
    /// The part of the turn so far that is less than a count.
    uncounted: Vec2,
    /// The seconds until a hand that aims plans a stroke, and until one that does not.
    aims_in_s: f32,
    looks_in_s: f32,
}

impl Mouse {
    /// This tick's turn.
    pub fn step(
        &mut self,
        mark: Mark,
        traits: &Traits,
        style: &HandStyle,
        random: &mut Random,
    ) -> Vec2 {
        let is_aiming = mark.care == Care::Aiming;
        let keeps_pace = is_aiming || mark.care == Care::Scanning;
        let followed = mark.drift * if keeps_pace { 1.0 } else { style.pursuit.min(1.0) };
        self.pursuit =
            self.pursuit.lerp(followed.clamp_length_max(traits.turn_deg_s), style.uptake);
        if followed == Vec2::ZERO && self.pursuit.length() < 0.1 {
            self.pursuit = Vec2::ZERO;
        }
        self.aims_in_s -= TICK_SECONDS;
        self.looks_in_s -= TICK_SECONDS;
        let is_urgent = is_aiming || mark.care == Care::Startled;
        if (if is_urgent { self.aims_in_s } else { self.looks_in_s }) <= 0.0 {
            self.plan(mark, traits, style, random);
        }

        let mut turn = self.pursuit * TICK_SECONDS;
        for stroke in &mut self.strokes {
            turn -= stroke.done(style.skew);
            stroke.age_s += TICK_SECONDS;
            turn += stroke.done(style.skew);
        }
        self.strokes.retain(|stroke| stroke.age_s < stroke.seconds);

        // The noise of a muscle grows with its effort, so a hand at rest has none.
        let fresh = vec2(random.normal(), random.normal());
        self.noise = self.noise * NOISE_MEMORY + fresh * (1.0 - NOISE_MEMORY * NOISE_MEMORY).sqrt();
        let speed = turn.length() / TICK_SECONDS;
        let waver = style.waver * speed.sqrt() * TICK_SECONDS;
        turn + vec2(turn.x * style.ripple, waver) * self.noise
    }

    /// Turns `aim` by the whole counts in `turn`, and keeps the rest for the next tick.
    pub fn count(&mut self, aim: Aim, turn: Vec2) -> Aim {
        let turn = turn + self.uncounted;
        let exact = aim.turned(turn.x.to_radians(), turn.y.to_radians());
        let whole = |steps: i16| steps.wrapping_add(COUNT / 2) & -COUNT;
        let counted = Aim { yaw: whole(exact.yaw), pitch: whole(exact.pitch) };
        let (yaw, pitch) = counted.turn_to(exact);
        self.uncounted = vec2(yaw.to_degrees(), pitch.to_degrees());
        counted
    }

    /// Begins the stroke that covers what the running ones will leave of the way.
    fn plan(&mut self, mark: Mark, traits: &Traits, style: &HandStyle, random: &mut Random) {
        let coming: Vec2 = self.strokes.iter().map(|it| it.reach - it.done(style.skew)).sum();
        let left = mark.gap - coming;
        let is_aiming = mark.care == Care::Aiming;
        let slack = if is_aiming { AIMING_SLACK_DEG } else { style.slack_deg };
        let wanted = match mark.care {
            Care::Aiming | Care::Startled if left.length() > slack => Some(left),
            _ if left.length() > slack => Some(left * vec2(style.look_gain, style.tilt_gain)),
            Care::Looking if random.chance(style.fidget) => {
                Some(vec2(random.normal(), random.normal() * 0.5) * style.fidget_deg)
            }
            _ => None,
        };
        let stroke = wanted.map(|wanted| stroke_for(wanted, is_aiming, traits, style, random));
        let busy_s = stroke.map_or(style.stroke_s, |stroke| stroke.seconds);
        self.strokes.extend(stroke);
        self.aims_in_s = busy_s * AIMING_OVERLAP * random.between(0.7, 1.3);
        self.looks_in_s = busy_s * style.overlap * random.between(0.6, 1.4)
            - style.rest_s * libm::logf(1.0 - random.unit());
    }
}

/// The stroke that comes of meaning to turn by `wanted`.
fn stroke_for(
    wanted: Vec2,
    is_aiming: bool,
    traits: &Traits,
    style: &HandStyle,
    random: &mut Random,
) -> Stroke {
    let length = wanted.length();
    // This is Fitts's law, for as long as the arm can keep up.
    let usual_s = style.stroke_s + style.stroke_growth_s * libm::log2f(1.0 + length);
    let usual_s = usual_s * if is_aiming { AIMING_HASTE } else { 1.0 };
    let haste = random.log_normal(style.haste_spread);
    let seconds = (usual_s.max(length / traits.turn_deg_s) / haste).max(SHORTEST_S);

    // A careful hand falls short, since that is the cheaper mistake. A hasty stroke errs more.
    let error = (0.02 + 0.1 * traits.overshoot) * haste * random.normal();
    let mut reach = wanted * (0.93 + 0.35 * traits.overshoot + error);
    let sweep = reach.x.abs().sqrt() * if is_aiming { AIMING_SCATTER } else { 1.0 };
    reach.y += style.slant * reach.x + style.scatter * sweep * random.normal();
    Stroke { reach, bow: style.bow * sweep * random.normal(), seconds, age_s: 0.0 }
}
