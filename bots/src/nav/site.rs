//! The world as a bake sees it, in which moves are tried out.

use super::Gait;
use super::gate::Gate;
use super::leap::{COMMAND_DELAY, Leap};
use glam::Vec3;
use ringer_rules::collision::{Bounds, Fittings, Mover, MoverKind, World};
use ringer_rules::movement::{Body, Jetpack, MovementTuning, Surroundings};
use ringer_rules::{Buttons, Command, flat};
use std::borrow::Cow;

/// A landing at more metres a second than this is close to hurting.
pub(super) const MAX_LANDING_SPEED: f32 = 18.0;
/// Floor counts as in a mover's way from this many metres further off than a body touches it.
const GATE_MARGIN_M: f32 = 0.15;

/// How far from its take-off a body may come to rest, in metres.
const SLOP_M: f32 = 0.13;

/// A door or a lift, with the others of its group.
pub(super) struct Machine {
    /// The first mover of the group.
    pub mover: usize,
    /// The box round all that it passes through.
    pub way: Bounds,
    /// Worlds that hold nothing else, with it at rest and at its far end.
    pub alone: [World; 2],
}

/// What the movers mean for one place on the floor.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footing {
    Free,
    Gated(Gate),
    /// It is no place to stand at either end of a mover's way.
    Barred,
}

/// A move to try.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub ends: [Vec3; 2],
    pub gait: Gait,
    /// See [`Leap`].
    pub run_up: Option<f32>,
    /// The gates of the two ends.
    pub gates: [Option<Gate>; 2],
    /// The teleporter that it must end in.
    pub portal: Option<usize>,
    /// It may end with a fall that hurts.
    pub may_hurt: bool,
}

impl Attempt {
    pub fn new(from: Vec3, to: Vec3, gait: Gait) -> Self {
        let gates = [None; 2];
        Self { ends: [from, to], gait, run_up: None, gates, portal: None, may_hurt: false }
    }
}

pub(super) struct Site<'a> {
    /// The arena with its movers at rest.
    pub whole: &'a World,
    /// The arena without its doors and lifts.
    pub fixed: World,
    pub tuning: MovementTuning,
    pub machines: Vec<Machine>,
}

impl<'a> Site<'a> {
    pub fn new(whole: &'a World, tuning: &MovementTuning) -> Self {
        let is_button = |mover: &Mover| mover.kind == MoverKind::Button;
        let movers = whole.movers().iter().enumerate();
        let leaders = movers.filter(|(index, mover)| mover.group() == *index && !is_button(mover));
        Self {
            whole,
            fixed: whole.with_movers_at(|_, mover| is_button(mover).then_some(0.0)),
            tuning: MovementTuning { step_height: tuning.step_height_in(whole), ..*tuning },
            machines: leaders.map(|(index, _)| Machine::of(index, whole)).collect(),
        }
    }

    /// The height that a jump gains, in metres.
    pub fn jump_height(&self) -> f32 {
        self.tuning.jump_speed * self.tuning.jump_speed / (2.0 * self.tuning.gravity)
    }

    /// The deepest fall that does not hurt, in metres.
    pub fn safe_drop(&self) -> f32 {
        MAX_LANDING_SPEED * MAX_LANDING_SPEED / (2.0 * self.tuning.gravity)
    }

    /// Whether a body with these `feet` swims.
    pub fn is_wet(&self, feet: Vec3) -> bool {
        Body { feet, ..Body::default() }.is_swimming(&self.tuning, self.whole)
    }

    /// Whether a body with these `feet` would be hurt, thrown or teleported.
    pub fn is_pitfall(&self, feet: Vec3) -> bool {
        let body = self.tuning.bounds(feet, false).grown(0.1);
        let is_on_pad = |shift| self.whole.pad_under(feet + shift * 0.25).is_some();
        self.whole.damage_rate(body) > 0.0
            || [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().any(is_on_pad)
            || self.whole.portals().iter().any(|portal| portal.volume.touches(body))
    }

    /// The fixed solids, and the movers of `gates` where those need them.
    pub fn world_for(&self, gates: [Option<Gate>; 2]) -> Cow<'_, World> {
        if gates == [None; 2] {
            return Cow::Borrowed(&self.fixed);
        }
        Cow::Owned(self.whole.with_movers_at(|_, mover| {
            let gate = gates.iter().flatten().find(|gate| gate.mover == mover.group());
            gate.map(|gate| f32::from(gate.far))
                .or((mover.kind == MoverKind::Button).then_some(0.0))
        }))
    }

    pub fn footing_at(&self, feet: Vec3) -> Footing {
        let near = self.tuning.bounds(feet, false).grown(GATE_MARGIN_M + self.tuning.step_height);
        let machines = self.machines.iter().filter(|machine| machine.way.overlaps(&near));
        let mut footings = machines.map(|machine| self.footing_by(machine, feet));
        footings.find(|&footing| footing != Footing::Free).unwrap_or(Footing::Free)
    }

    fn footing_by(&self, machine: &Machine, feet: Vec3) -> Footing {
        let MovementTuning { radius, height, step_height, .. } = self.tuning;
        let mover = &self.whole.movers()[machine.mover];
        let knees = feet + Vec3::Y * step_height.max(0.1);
        let body = Bounds::standing_at(knees, radius + GATE_MARGIN_M, feet.y + height - knees.y);
        let mut is_bad = machine.alone.each_ref().map(|alone| !alone.fits(body));
        // Nobody should stand under a lift.
        let is_lift = mover.kind == MoverKind::Lift;
        let is_in_shaft = || machine.alone[0].sweep(body, -mover.travel).is_some();
        if is_lift && mover.travel.y.abs() > step_height && (is_bad[0] || is_in_shaft()) {
            is_bad[usize::from(mover.travel.y > 0.0)] = true;
        }
        let mut is_deck = is_lift;
        let down = Vec3::NEG_Y * (knees.y - feet.y + step_height + 0.1);
        for side in [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z] {
            let toe = Bounds { centre: knees + side * radius, half: Vec3::splat(0.02) };
            let holds = |world: &World| world.sweep(toe, down).is_some();
            if self.fixed.fits(toe) && !holds(&self.fixed) {
                let [at_rest, at_far_end] = machine.alone.each_ref().map(holds);
                is_bad[0] |= at_far_end && !at_rest;
                is_bad[1] |= at_rest && !at_far_end;
                is_deck |= at_rest != at_far_end;
            }
        }
        match is_bad {
            [false, false] => Footing::Free,
            [true, true] => Footing::Barred,
            [far, _] => Footing::Gated(Gate { mover: machine.mover, far, is_deck }),
        }
    }

    /// The mesh is only near the floor, so the body is lowered onto the real one. It crouches where
    /// it must.
    pub fn standing_at(&self, place: Vec3, world: &World) -> Option<Body> {
        let ways = [(0.6, false), (0.1, false), (0.3, true), (0.02, true)];
        let fits = |&(lift, crouched): &(f32, bool)| {
            world.fits(self.tuning.bounds(place + Vec3::Y * lift, crouched))
        };
        // At its edge the mesh may brush a wall, from which the mover gets free by itself.
        let (lift, crouched) = ways.into_iter().find(fits).unwrap_or(ways[0]);
        let (above, fall) = (place + Vec3::Y * lift, Vec3::NEG_Y * (lift + 0.6));
        let ground = world.sweep(self.tuning.bounds(above, crouched), fall)?;
        Some(Body { crouched, ..Body::default().placed_at(above + fall * ground.fraction) })
    }

    /// Whether the move works, however the body comes to its start.
    pub fn works(&self, attempt: Attempt) -> bool {
        let ahead = flat(attempt.ends[1] - attempt.ends[0]).normalize_or_zero();
        self.works_towards(attempt, ahead)
    }

    /// Like [`Self::works`], and a leap from a standstill must also work from a little to each side,
    /// since a body never stops exactly on its mark.
    pub fn is_sure(&self, attempt: Attempt) -> bool {
        let [from, to] = attempt.ends;
        let works_from =
            |side: Vec3| self.works(Attempt { ends: [from + side * SLOP_M, to], ..attempt });
        let sides = [Vec3::X, Vec3::Z, Vec3::new(0.7, 0.0, 0.7), Vec3::new(0.7, 0.0, -0.7)];
        let mut sides = sides.into_iter().flat_map(|side| [side, -side]);
        self.works(attempt) && (attempt.run_up.is_none() || sides.all(works_from))
    }

    /// Like [`Self::works`], for a body that may come running along `ahead`.
    pub fn works_towards(&self, attempt: Attempt, ahead: Vec3) -> bool {
        let Attempt { ends, gait, run_up, gates, portal, .. } = attempt;
        let world = &self.world_for(gates);
        let speeds = match gait {
            Gait::Swim => &[0.0][..],
            _ if run_up.is_some() => &[0.0, -2.0],
            _ => &[0.0, self.tuning.walk_speed],
        };
        speeds.iter().all(|&speed| {
            let Some(body) = self.standing_at(ends[0], world) else { return false };
            let jetpack = (gait == Gait::Fly).then(Jetpack::default);
            let body = Body { velocity: ahead * speed, jetpack, ..body };
            let mut leap = Leap::new(ends, gait, run_up, &self.tuning);
            self.rehearse(&mut leap, body, &attempt, world).is_some_and(|body| match portal {
                Some(_) => body.teleports > 0,
                None => {
                    // A level made of hollow shells has floor inside its walls too.
                    let waist = Vec3::Y * self.tuning.body_height(body.crouched) / 2.0;
                    leap.has_landed_well(&body)
                        && world.pad_under(body.feet).is_none()
                        && world.is_clear(body.feet + waist, ends[1] + waist)
                }
            })
        })
    }

    /// The body at the end of `leap`. There is none if it was hurt, thrown or teleported against the
    /// plan, or came where a mover may be.
    pub fn rehearse(
        &self,
        leap: &mut Leap,
        mut body: Body,
        attempt: &Attempt,
        world: &World,
    ) -> Option<Body> {
        let (tuning, is_thrown) = (&self.tuning, leap.gait() == Gait::Launch);
        let is_own = |machine: &Machine| {
            attempt.gates.iter().flatten().any(|gate| gate.mover == machine.mover)
        };
        let mut run_up = Command::default();
        run_up.steer(body.velocity);
        let mut queue = [run_up; COMMAND_DELAY];
        while let Some(step) = leap.steer(&body, tuning, world) {
            let motion = body.step(&queue[0], tuning, Surroundings { world, bodies: &[] });
            if motion.teleported.is_some() {
                return (motion.teleported == attempt.portal).then_some(body);
            }
            let room = body.bounds(tuning);
            let is_in_way = |it: &Machine| !is_own(it) && it.way.overlaps(&room);
            let lands_hard = motion.landing_speed.is_some_and(|speed| speed > MAX_LANDING_SPEED);
            if (lands_hard && !attempt.may_hurt)
                || (!is_thrown && (motion.launched || self.machines.iter().any(is_in_way)))
                || world.damage_rate(room) > 0.0
            {
                return None;
            }
            queue[0].steer(step.way);
            queue[0].buttons.set(Buttons::JUMP, step.jump || step.rise);
            queue[0].buttons.set(Buttons::CROUCH, step.crouch);
            queue.rotate_left(1);
        }
        Some(body)
    }
}

impl Machine {
    fn of(mover: usize, world: &World) -> Self {
        let group = world.movers().iter().filter(|it| it.group() == mover);
        let (mut low, mut high) = (Vec3::MAX, Vec3::MIN);
        for Bounds { centre, half } in group.clone().map(|it| it.extent().swept(it.travel)) {
            low = low.min(centre - half);
            high = high.max(centre + half);
        }
        let mut empty = World::default();
        empty.install(Fittings { movers: group.cloned().collect(), ..Fittings::default() });
        Self {
            mover,
            way: Bounds { centre: low.midpoint(high), half: (high - low) / 2.0 },
            alone: [0.0, 1.0].map(|share| empty.with_movers_at(|_, _| Some(share))),
        }
    }
}
