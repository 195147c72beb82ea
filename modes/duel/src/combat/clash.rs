//! What two duellists' attacks do to each other in one tick.

use super::{Act, ActionId, Bolt, CHEST, Duellist, Phase, RADIUS, Repertoire, Step};
use glam::Vec3;
use ringer_rules::collision::World;
use ringer_rules::{TICK_SECONDS, flat};
use serde::{Deserialize, Serialize};

/// A fighter whose stroke is blocked or cancelled reels for this long, and this far.
const REEL_S: f32 = 0.4;
const REEL_M: f32 = 1.0;
/// The cosine of the angle from straight ahead within which a wind-up blocks.
const GUARDED: f32 = 0.3;
/// Metres above and below the chest that an attack covers.
const HEIGHT: f32 = 1.2;

/// What came of an attack.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// The attack hit the rival.
    Hit {
        /// The health that it takes.
        damage: f32,
    },
    /// A stroke that would have hit a fighter who was not there to be hit.
    Evaded,
    /// Blocked or cancelled by this action of the rival's.
    Cancelled {
        /// The rival's action.
        by: ActionId,
    },
}

/// An attack that met the rival, or something of the rival's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clash {
    /// The attacker's action.
    pub action: ActionId,
    /// What came of it.
    pub outcome: Outcome,
    /// Where it happened.
    pub place: Vec3,
}

/// A fighter, with what [`judge`] must know about their player's link.
pub struct Contender<'a> {
    /// The fighter.
    pub duellist: &'a mut Duellist,
    /// The commands that it has run since it was last judged.
    pub steps: u8,
    /// Where its player saw the rival's feet, which is where its attacks find them.
    pub sees_rival_at: Vec3,
}

/// Judges both from how they stand now, so that neither comes first, and then interrupts whoever was
/// hit or parried. Damage is for the caller to deal.
pub fn judge(mut pair: [Contender; 2], repertoire: &Repertoire, world: &World) -> Vec<Clash> {
    let before = [*pair[0].duellist, *pair[1].duellist];
    let (mut clashes, mut staggers) = (Vec::new(), Vec::new());
    for (own, rival) in [(0, 1), (1, 0)] {
        let Contender { ref mut duellist, steps, sees_rival_at } = pair[own];
        let defender =
            Defender { duellist: &before[rival], feet: sees_rival_at, repertoire, world };
        let mut settle = |action, step: &Step, outcome, place, way: Vec3| {
            clashes.push(Clash { action, outcome, place });
            match outcome {
                Outcome::Hit { .. } if step.stagger_s > 0.0 && !defender.is_firm() => {
                    staggers.push((rival, step.stagger_s, way, step.knockback_m));
                }
                Outcome::Cancelled { .. } if step.is_stroke() => {
                    staggers.push((own, REEL_S, -way, REEL_M));
                }
                _ => {}
            }
        };
        let feet = duellist.body.feet;
        if let Some((act, step)) = live_stroke(duellist, repertoire).filter(|(act, _)| !act.spent)
            && covers(duellist, step, sees_rival_at, RADIUS)
            && world.is_clear(feet + Vec3::Y * CHEST, sees_rival_at + Vec3::Y * CHEST)
        {
            duellist.stance.act = Some(Act { spent: true, ..act });
            let way = flat(sees_rival_at - feet).normalize_or(duellist.facing.forward());
            let place = sees_rival_at + Vec3::Y * CHEST - way * RADIUS;
            settle(act.action, step, defender.meets_stroke(step, feet, way), place, way);
        }
        for room in &mut duellist.bolts {
            if let Some(bolt) = *room
                && let Some(step) = repertoire.step(bolt.action, bolt.step)
                && let Some(outcome) = defender.meets_bolt(&bolt, step, steps)
            {
                *room = None;
                settle(bolt.action, step, outcome, bolt.place, bolt.velocity.normalize_or_zero());
            }
        }
    }
    for (who, seconds, away, metres) in staggers {
        pair[who].duellist.stagger(seconds, away, metres);
    }
    clashes
}

fn live_stroke<'a>(duellist: &Duellist, repertoire: &'a Repertoire) -> Option<(Act, &'a Step)> {
    let doing = duellist.stance.doing(repertoire);
    doing.filter(|(act, step)| act.phase == Phase::Active && step.is_stroke())
}

/// Whether a stroke touches something round, whose lowest point would be at `feet`.
fn covers(striker: &Duellist, step: &Step, feet: Vec3, radius: f32) -> bool {
    let offset = feet - striker.body.feet;
    let (distance, ahead) = (flat(offset).length(), striker.facing.forward());
    let bearing = libm::atan2f(offset.cross(ahead).y.abs(), offset.dot(ahead));
    let width = libm::atan2f(radius, distance);
    distance <= step.reach_m + radius
        && offset.y.abs() <= HEIGHT
        && bearing <= step.arc_deg.to_radians() / 2.0 + width
}

/// Whether something that has come by `motion` to `offset` from a point has passed within `radius`.
fn has_passed(offset: Vec3, motion: Vec3, radius: f32) -> bool {
    let back = (offset.dot(motion) / motion.length_squared().max(1e-6)).clamp(0.0, 1.0);
    flat(offset - motion * back).length() <= radius && offset.y.abs() <= HEIGHT
}

struct Defender<'a> {
    duellist: &'a Duellist,
    /// As the attacker saw them.
    feet: Vec3,
    repertoire: &'a Repertoire,
    world: &'a World,
}

impl Defender<'_> {
    fn in_phase(&self, phase: Phase) -> Option<(Act, &Step)> {
        self.duellist.stance.doing(self.repertoire).filter(|(act, _)| act.phase == phase)
    }

    fn is_firm(&self) -> bool {
        self.in_phase(Phase::Windup).or(self.in_phase(Phase::Active)).is_some_and(|(_, it)| it.firm)
    }

    fn evades(&self) -> bool {
        self.in_phase(Phase::Active).is_some_and(|(_, step)| step.evades)
    }

    /// What becomes of an attack that arrives along `way`.
    fn takes(&self, attack: &Step, way: Vec3) -> Outcome {
        let faces_it = self.duellist.facing.forward().dot(-way) > GUARDED;
        match self.in_phase(Phase::Windup) {
            Some((act, step)) if step.blocks >= attack.power && faces_it => {
                Outcome::Cancelled { by: act.action }
            }
            _ => Outcome::Hit { damage: attack.damage },
        }
    }

    /// The outcome if the defender's own stroke sweeps the attack away.
    fn parries(&self, attack: &Step, feet: Vec3, radius: f32) -> Option<Outcome> {
        let (act, step) = live_stroke(self.duellist, self.repertoire)?;
        let sweeps = step.cancels >= attack.power && covers(self.duellist, step, feet, radius);
        sweeps.then_some(Outcome::Cancelled { by: act.action })
    }

    fn meets_stroke(&self, attack: &Step, from: Vec3, way: Vec3) -> Outcome {
        let evaded = self.evades().then_some(Outcome::Evaded);
        evaded.or(self.parries(attack, from, RADIUS)).unwrap_or_else(|| self.takes(attack, way))
    }

    fn meets_bolt(&self, bolt: &Bolt, attack: &Step, steps: u8) -> Option<Outcome> {
        let seconds = f32::from(u16::from(steps).min(bolt.age)) * TICK_SECONDS;
        let (radius, floor) = (attack.bolt_radius_m, bolt.place - Vec3::Y * CHEST);
        let shot_down = || {
            let by = self.duellist.bolts.iter().flatten().find(|other| {
                let closing = (bolt.velocity - other.velocity) * seconds;
                self.repertoire.step(other.action, other.step).is_some_and(|step| {
                    step.cancels >= attack.power
                        && has_passed(
                            bolt.place - other.place,
                            closing,
                            radius + step.bolt_radius_m,
                        )
                })
            });
            by.map(|other| Outcome::Cancelled { by: other.action })
        };
        let arrives = has_passed(floor - self.feet, bolt.velocity * seconds, radius + RADIUS)
            && self.world.is_clear(bolt.place, self.feet + Vec3::Y * CHEST);
        self.parries(attack, floor, radius).or_else(shot_down).or_else(|| {
            let way = bolt.velocity.normalize_or_zero();
            (arrives && !self.evades()).then(|| self.takes(attack, way))
        })
    }
}
