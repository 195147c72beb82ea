//! Works out, for each way through a gate, how a player gets the mover there: by waiting, or by a
//! button, a trigger or a shot that leaves time to get through.

use super::crossing::Crossing;
use super::gate::{Gate, Means, Opener, Passage, Target};
use super::route::length_of;
use super::site::Site;
use super::{Gait, Navmesh};
use glam::Vec3;
use ringer_rules::collision::{Bounds, Closing, Mover, MoverKind, World};
use ringer_rules::flat;
use std::collections::BTreeSet;

/// A button may lie behind a door whose own button lies behind another, this many deep.
const MAX_NESTING: usize = 8;
/// A button or a trigger is walked at from at most this many metres off the mesh.
const TOUCH_M: f32 = 1.2;
/// A target is shot from at most this many metres away.
const SHOT_M: f32 = 30.0;
/// The places from which each target is tried, the nearest to the gate first.
const STANDS: usize = 4;
/// The seconds that a bot loses in turning round at a button.
const TURNING_S: f32 = 0.3;

/// Something that sets a mover off, after so many seconds.
#[derive(Clone, Copy)]
struct Source {
    target: Target,
    delay_s: f32,
    once: bool,
}

/// All that sets off the movers of a group, directly or through signals.
fn sources_of(group: usize, world: &World) -> Vec<Source> {
    let (mut sources, mut heard) = (Vec::new(), Vec::new());
    let mut signals: Vec<(&str, f32, bool)> = Vec::new();
    let direct = |index: usize, mover: &Mover, delay_s: f32, once: bool| {
        let touch = (mover.reach_m > 0.0).then_some(Target::Touch(index));
        let targets = touch.into_iter().chain(mover.shootable.then_some(Target::Shot(index)));
        targets.map(move |target| Source { target, delay_s, once })
    };
    for (index, mover) in world.movers().iter().enumerate().filter(|(_, it)| it.group() == group) {
        sources.extend(direct(index, mover, mover.delay_s, false));
        signals.push((&mover.listens_to, mover.delay_s, false));
    }
    let mut next = 0;
    while let Some(&(signal, delay_s, once)) = signals.get(next) {
        next += 1;
        if signal.is_empty() || heard.contains(&signal) {
            continue;
        }
        heard.push(signal);
        for (index, mover) in world.movers().iter().enumerate().filter(|it| it.1.sends == signal) {
            let (delay_s, once) =
                (delay_s + mover.delay_s, once || mover.closing == Closing::Never);
            sources.extend(direct(index, mover, delay_s, once));
            signals.push((&mover.listens_to, delay_s, once));
        }
        for (index, sensor) in world.sensors().iter().enumerate().filter(|it| it.1.sends == signal)
        {
            let (delay_s, once) = (delay_s + sensor.delay_s, once || sensor.once);
            let source = Source { target: Target::Trigger(index), delay_s, once };
            sources.extend(sensor.listens_to.is_empty().then_some(source));
            signals.push((&sensor.listens_to, delay_s, once));
        }
    }
    sources
}

impl Target {
    /// The box that a body must touch, or that a shot must hit.
    pub(crate) fn zone(self, world: &World) -> Bounds {
        match self {
            Self::Trigger(index) => world.sensors()[index].volume.extent(),
            Self::Shot(index) => world.movers()[index].extent(),
            Self::Touch(index) => {
                let mover = &world.movers()[index];
                let Bounds { centre, half } = mover.extent();
                Bounds { centre, half: half + Vec3::splat(mover.reach_m).with_y(0.2) }
            }
        }
    }

    /// Whether it has been set off by a body that fills `room`, or by a shot.
    pub(crate) fn is_struck(self, room: Bounds, world: &World) -> bool {
        match self {
            Self::Trigger(index) => world.sensors()[index].volume.touches(room),
            Self::Touch(_) => self.zone(world).overlaps(&room),
            Self::Shot(index) => world.is_outbound(index),
        }
    }
}

impl Navmesh {
    /// Gives each crossing that leads through a gate its passage, for players who appear on the
    /// islands `starts`.
    pub(super) fn open_gates(&mut self, starts: &[usize], site: &Site) {
        self.passages.clear();
        let mut entries = Vec::new();
        for polygon in &self.polygons {
            for &exit in &polygon.exits {
                let crossing = &mut self.crossings[exit];
                let gate = self.polygons[crossing.to].gate.filter(|&it| Some(it) != polygon.gate);
                crossing.passage = gate.map(|_| self.passages.len());
                if let Some(gate) = gate {
                    let (is_ride, wait_s) =
                        (crossing.gait == Gait::Lift, wait_at(crossing, gate, site));
                    self.passages.push(Passage {
                        gate,
                        is_ride,
                        wait_s,
                        opener: None,
                        is_left_open: false,
                    });
                    entries.push((polygon.island, polygon.centre(), *crossing));
                }
            }
        }
        self.index_islands();
        for _ in 0..MAX_NESTING {
            let mut has_changed = false;
            for (index, (_, before, crossing)) in entries.iter().enumerate() {
                let passage = self.passages[index];
                let toggles = passage.gate.mover_in(site.whole).closing == Closing::OnSignal;
                if passage.wait_s.is_none()
                    && passage.opener.is_none()
                    && (passage.gate.far || toggles)
                {
                    self.passages[index].opener = self.opener_for(passage, *before, crossing, site);
                    has_changed |= self.passages[index].opener.is_some();
                }
            }
            let reached = starts.iter().flat_map(|&it| self.islands_after(it, &Means::default()));
            let reached: BTreeSet<usize> = reached.collect();
            let opens_for_good =
                |(passage, (island, ..)): &(&Passage, &(usize, Vec3, Crossing))| {
                    (passage.opener.is_some() || passage.wait_s.is_some())
                        && passage.gate.mover_in(site.whole).closing != Closing::AfterWait
                        && reached.contains(island)
                };
            let opened = self.passages.iter().zip(&entries).filter(opens_for_good);
            let opened: BTreeSet<Gate> = opened.map(|(passage, _)| passage.gate).collect();
            for passage in self.passages.iter_mut().filter(|it| opened.contains(&it.gate)) {
                has_changed |= !std::mem::replace(&mut passage.is_left_open, true);
            }
            if !has_changed {
                break;
            }
        }
    }

    /// The floor in front of each button.
    pub(super) fn stands_at_buttons(&self, site: &Site) -> Vec<Vec3> {
        let movers = site.whole.movers().iter().enumerate();
        let buttons = movers.filter(|(_, it)| it.kind == MoverKind::Button && !it.shootable);
        let stand = |(index, button): (usize, &Mover)| {
            Some(self.stands(Target::Touch(index), button.extent().centre, None, site).first()?.0)
        };
        buttons.filter_map(stand).collect()
    }

    /// The nearest opener that can be gone to from `before` the gate, and come back from in time.
    fn opener_for(
        &self,
        Passage { gate, is_ride, .. }: Passage,
        before: Vec3,
        crossing: &Crossing,
        site: &Site,
    ) -> Option<Opener> {
        let (mover, [entry, other]) = (gate.mover_in(site.whole), crossing.ends);
        let entry = match crossing.gait {
            Gait::Walk => entry.midpoint(other).lerp(before, 0.1),
            _ => entry,
        };
        let open_s = match mover.closing {
            // A rider must be aboard before the deck has risen by a step.
            _ if is_ride => site.tuning.step_height / mover.travel.length() * mover.travel_s(),
            Closing::AfterWait => mover.travel_s() + mover.wait_s,
            _ => f32::INFINITY,
        };
        let means =
            Means { shunned: Vec::from_iter((!is_ride).then_some(gate.mover)), ..Means::default() };
        let route = |from, to| self.search(from, to, &means, None, &mut 0).map(|it| it.corners);
        let mut openers = Vec::new();
        for Source { target, delay_s, once } in sources_of(gate.mover, site.whole) {
            for (stand, mark) in self.stands(target, entry, (!is_ride).then_some(gate), site) {
                let Some(back) = route(entry, stand).and(route(stand, entry)) else { continue };
                let metres = length_of(stand, &back);
                let on_deck = flat(mover.extent().half).length() * f32::from(is_ride);
                let running_s = (metres - on_deck) / site.tuning.walk_speed;
                if running_s <= 0.0 || running_s + TURNING_S <= delay_s + open_s {
                    openers.push(Opener { target, stand, mark, delay_s, once, metres });
                }
            }
        }
        let cost = |it: &Opener| {
            // Walking is surer than shooting, and leaves the weapon free.
            let shot = f32::from(matches!(it.target, Target::Shot(_))) * 10.0;
            it.metres + it.delay_s * site.tuning.walk_speed + shot + f32::from(it.once) * 50.0
        };
        openers.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// A few places near `entry` from which `target` can be set off, each with its mark. None is
    /// behind `gate`.
    fn stands(
        &self,
        target: Target,
        entry: Vec3,
        gate: Option<Gate>,
        site: &Site,
    ) -> Vec<(Vec3, Vec3)> {
        let (world, tuning) = (site.whole, &site.tuning);
        let zone = target.zone(world);
        let core = (zone.half - tuning.radius).max(Vec3::ZERO);
        let nearest = |point: Vec3| point.clamp(zone.centre - core, zone.centre + core);
        let range = if matches!(target, Target::Shot(_)) { SHOT_M } else { TOUCH_M };
        let floor = self.polygons.iter().filter(|it| it.portal.is_none());
        let mut places: Vec<Vec3> = floor
            .filter(|polygon| gate.is_none() || polygon.gate != gate)
            .flat_map(|polygon| {
                let near = polygon.nearest_to(nearest(entry));
                [near + (polygon.centre() - near).clamp_length_max(0.1), polygon.centre()]
            })
            .filter(|&place| zone.grown(range).overlaps(&tuning.bounds(place, false)))
            .collect();
        places.sort_by(|a, b| a.distance_squared(entry).total_cmp(&b.distance_squared(entry)));
        let mark_from = |place: Vec3| {
            if let Target::Shot(index) = target {
                let (eye, mark) = (tuning.eye(place, false), zone.centre);
                let end = eye.lerp(mark, world.cast(eye, mark)?.fraction);
                return world.movers_struck(end, 0.0).any(|it| it == index).then_some(mark);
            }
            // The body walks at it, and may have to jump.
            let (mark, lift) = (nearest(place), Vec3::Y * 0.1);
            let room = tuning.bounds(place + lift, false);
            let way = flat(mark - place).clamp_length_max(TOUCH_M);
            let there =
                room.moved(way * world.sweep(room, way).map_or(1.0, |hit| hit.fraction) - lift);
            let has_floor = world.sweep(there.moved(lift), Vec3::NEG_Y).is_some();
            (has_floor && target.is_struck(there.swept(Vec3::Y * TOUCH_M), world)).then_some(mark)
        };
        let stands = places.into_iter().filter_map(|place| Some((place, mark_from(place)?)));
        stands.take(STANDS).collect()
    }
}

/// The longest wait at `crossing`, if the mover comes without a button or a trigger.
fn wait_at(crossing: &Crossing, gate: Gate, site: &Site) -> Option<f32> {
    let mover = gate.mover_in(site.whole);
    let run_s = mover.delay_s + mover.travel_s();
    let is_ride = crossing.gait == Gait::Lift;
    if mover.shuttles {
        return Some(2.0 * (run_s + mover.wait_s));
    }
    if !gate.far {
        return (mover.closing == Closing::AfterWait).then_some(2.0 * run_s + mover.wait_s);
    }
    let room = site.tuning.bounds(crossing.ends[0], false).grown(0.6);
    let movers = site.whole.movers().iter().enumerate();
    let mut group = movers.filter(|(_, it)| it.group() == gate.mover && it.reach_m > 0.0);
    let is_near = group.any(|(index, _)| Target::Touch(index).is_struck(room, site.whole));
    (is_near || (is_ride && mover.kind == MoverKind::Lift)).then_some(run_s)
}
