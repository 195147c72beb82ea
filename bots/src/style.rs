//! The way of playing that each bot draws, since people differ from each other and from life to life.
//!
//! The medians and spreads were fitted to recordings of people, as `docs/hands.md` describes.

use ringer_rules::Random;

/// No number of a style strays by more than this many deviations.
const FARTHEST: f32 = 2.0;
/// The busiest and the calmest that a bot is, in the units of [`Lottery::calm`].
const CALM: [f32; 2] = [-1.45, 2.05];
/// The share of each number's variance that is drawn anew for each life.
const MOOD: f32 = 0.4;
/// The deviation of a bot's calm from one life to the next.
const CALM_MOOD: f32 = 0.7;
/// Steps of this size round a circle leave no wide gap, however many are taken.
const GOLDEN_STEP: f32 = 0.618_034;

/// What a bot keeps from life to life, and draws each life's style from.
#[derive(Clone, Debug)]
pub(crate) struct Personality {
    /// Its place among people, from 0 for the busiest to 1 for the calmest.
    rank: f32,
    /// The same numbers come from this in each life.
    habit: Random,
    mood: Random,
}

/// Deals the bots of a match their personalities, so that even a few have busy and calm hands among
/// them.
#[derive(Debug, Default)]
pub struct Casting {
    last_rank: Option<f32>,
}

impl Casting {
    pub(crate) fn deal(&mut self, personality: &mut Personality) {
        let next = self.last_rank.map(|last| (last + GOLDEN_STEP).fract());
        personality.rank = *self.last_rank.insert(next.unwrap_or(personality.rank));
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PlayStyle {
    pub hand: HandStyle,
    pub eyes: EyeStyle,
    pub legs: LegStyle,
}

/// How a hand moves a mouse.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HandStyle {
    /// The seconds that the smallest stroke takes.
    pub stroke_s: f32,
    /// The seconds that each doubling of its length adds.
    pub stroke_growth_s: f32,
    /// The deviation of the logarithm of a stroke's time.
    pub haste_spread: f32,
    /// Above 0 a stroke is fastest before its middle, and below 0 after it.
    pub skew: f32,
    /// The share of a stroke after which the next may be planned.
    pub overlap: f32,
    /// The mean wait after that, unless the bot is aiming.
    pub rest_s: f32,
    /// A look counts as on its mark within this angle.
    pub slack_deg: f32,
    /// The chance of a small stroke when the look is on its mark.
    pub fidget: f32,
    /// The usual length of that stroke.
    pub fidget_deg: f32,
    /// The share of the way that a stroke covers, unless the bot is aiming.
    pub look_gain: f32,
    /// The same, up and down.
    pub tilt_gain: f32,
    /// The share of the drift of a mark that such a look follows smoothly.
    pub pursuit: f32,
    /// The share of a change in that drift that the hand takes up in a tick.
    pub uptake: f32,
    /// The noise of the speed, as a share of it.
    pub ripple: f32,
    /// The noise up and down, in degrees a second for the root of the speed.
    pub waver: f32,
    /// The degrees that the view rises for each degree that it turns left.
    pub slant: f32,
    /// The degrees by which a stroke ends high or low, for the root of its length.
    pub scatter: f32,
    /// The same for the arc that the wrist gives it on the way.
    pub bow: f32,
}

/// Where the eyes go when no action asks for them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EyeStyle {
    /// The usual seconds for which the eyes rest on one thing.
    pub dwell_s: f32,
    /// The deviation of the logarithm of that time.
    pub dwell_spread: f32,
    /// How far along its route the bot looks.
    pub ahead_m: f32,
    /// The deviation of a rough look to either side.
    pub aside_deg: f32,
    /// How far below level the bot looks.
    pub dip_deg: f32,
    /// The deviation of a rough look up and down.
    pub nod_deg: f32,
    /// The share of that deviation which outlasts a change of focus.
    pub nod_memory: f32,
    /// The chance that the next look is into open space, off the route.
    pub check: f32,
    /// The deviation of that look from the way ahead.
    pub check_deg: f32,
    /// It lasts this many times as long as others.
    pub check_dwell: f32,
    /// Its deviation up and down.
    pub check_tilt_deg: f32,
    /// The chance that the next look is at a pickup.
    pub covet: f32,
    /// The chance that the eyes leave a threat that is out of sight for one look.
    pub stray: f32,
}

/// The habits of the legs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LegStyle {
    /// The usual seconds for which the bot strafes to one side.
    pub strafe_s: f32,
    /// The deviation of the logarithm of that time.
    pub strafe_spread: f32,
    /// A corner is cut from this far, if there is floor.
    pub cut_m: f32,
    /// How often the bot jumps on a long straight.
    pub hops_per_s: f32,
    /// How often it crouches for a moment in a fight.
    pub ducks_per_s: f32,
}

/// Draws the numbers of one style. Each has a middle, a shift for each unit of `calm`, and a
/// deviation of its own.
struct Lottery<'a> {
    habit: Random,
    mood: &'a mut Random,
    /// People differ most in one way: some turn in few, short strokes with rests between them, and
    /// others keep the mouse moving.
    calm: f32,
}

impl Lottery<'_> {
    /// A number that may have either sign.
    fn signed(&mut self, mean: f32, shift: f32, deviation: f32) -> f32 {
        let luck = (1.0 - MOOD).sqrt() * self.habit.normal() + MOOD.sqrt() * self.mood.normal();
        mean + shift * self.calm + deviation * luck.clamp(-FARTHEST, FARTHEST)
    }

    /// A positive number. The shift and the deviation are those of its logarithm.
    fn about(&mut self, median: f32, shift: f32, deviation: f32) -> f32 {
        median * libm::expf(self.signed(0.0, shift, deviation))
    }
}

impl HandStyle {
    /// The same strokes with none of a wrist's faults, for a guard, which is a machine.
    pub fn mechanical(self) -> Self {
        let quick = Self { uptake: 0.25, ..self };
        Self { fidget: 0.0, ripple: 0.0, waver: 0.0, slant: 0.0, scatter: 0.0, bow: 0.0, ..quick }
    }
}

impl Personality {
    pub fn draw(random: &mut Random) -> Self {
        Self { rank: random.unit(), habit: random.split(), mood: random.split() }
    }

    /// The style of its next life.
    pub fn next_style(&mut self) -> PlayStyle {
        let [busiest, calmest] = CALM;
        let calm = busiest + (calmest - busiest) * self.rank + CALM_MOOD * self.mood.normal();
        let mut draw = Lottery { calm, habit: self.habit.clone(), mood: &mut self.mood };
        PlayStyle {
            hand: HandStyle {
                stroke_s: draw.about(0.108, -0.05, 0.35),
                stroke_growth_s: draw.about(0.0226, -0.29, 0.21),
                haste_spread: draw.about(0.27, -0.02, 0.3),
                skew: draw.signed(-0.216, 0.045, 0.151),
                overlap: draw.about(1.14, 0.23, 0.07),
                rest_s: draw.about(0.12, 0.3, 0.29),
                slack_deg: draw.about(4.3, 0.01, 0.4),
                fidget: draw.about(0.65, -0.03, 0.3),
                fidget_deg: draw.about(2.87, -0.02, 0.2),
                look_gain: draw.about(0.59, -0.03, 0.08),
                tilt_gain: draw.about(0.45, -0.02, 0.35),
                pursuit: draw.about(0.54, -0.12, 0.36),
                // It follows a reversal about 0.12 s late, which is what makes strafing pay.
                uptake: 0.14,
                ripple: draw.about(0.165, 0.11, 0.19),
                waver: draw.about(0.47, 0.0, 0.55),
                slant: draw.signed(0.0129, 0.0, 0.016),
                scatter: draw.about(0.3, 0.06, 0.5),
                bow: draw.about(0.16, -0.04, 0.7),
            },
            eyes: EyeStyle {
                dwell_s: draw.about(0.37, 0.22, 0.15),
                dwell_spread: draw.about(0.469, 0.03, 0.12),
                ahead_m: draw.about(6.71, -0.01, 0.15),
                aside_deg: draw.about(20.5, 0.4, 0.3),
                dip_deg: draw.about(14.2, -0.02, 0.1),
                nod_deg: draw.about(5.6, 0.02, 0.5),
                nod_memory: draw.about(0.55, -0.03, 0.11),
                check: draw.about(0.218, 0.04, 0.2),
                check_deg: draw.about(41.0, -0.02, 0.3),
                check_dwell: draw.about(1.51, 0.16, 0.15),
                check_tilt_deg: draw.about(9.35, -0.08, 0.17),
                covet: draw.about(0.117, -0.06, 0.23),
                stray: draw.about(0.53, 0.0, 0.3),
            },
            legs: LegStyle {
                strafe_s: draw.about(0.47, -0.25, 0.3),
                strafe_spread: draw.about(0.45, 0.0, 0.2),
                cut_m: draw.about(1.3, 0.0, 0.2),
                hops_per_s: draw.about(0.12, 0.0, 0.4),
                ducks_per_s: draw.about(0.06, 0.0, 0.4),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_four_bots_of_a_match_have_a_busy_and_a_calm_one_among_them() {
        for seed in 0..100 {
            let (mut random, mut casting) = (Random::new(seed, 0), Casting::default());
            let ranks = [(); 4].map(|()| {
                let mut personality = Personality::draw(&mut random);
                casting.deal(&mut personality);
                personality.rank
            });
            assert!(ranks.iter().any(|&it| it < 0.39) && ranks.iter().any(|&it| it > 0.61));
        }
    }

    #[test]
    fn a_bot_differs_from_life_to_life_and_more_from_other_bots() {
        let mut random = Random::new(1, 0);
        let lives = [(); 400].map(|()| {
            let mut personality = Personality::draw(&mut random);
            [(); 2].map(|()| personality.next_style().hand.stroke_s.ln())
        });
        let own: f32 = lives.iter().map(|[first, second]| (first - second).powi(2)).sum();
        let others: f32 = lives.windows(2).map(|two| (two[0][0] - two[1][0]).powi(2)).sum();
        assert!((0.3..0.5).contains(&(own / others)), "{}", own / others);
    }
}
