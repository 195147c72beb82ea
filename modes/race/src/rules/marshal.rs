//! Watching a race: gates, penalties, resets, times and places.

use super::grid;
use crate::course::Course;
use crate::cue::Crossing;
use crate::scripts::{Crossed, Hovercraft, RaceTime, Racer};
use glam::Vec3;
use ringer_game::scripts::PlayerStats;
use ringer_game::simulation::{Damage, Field};
use ringer_rules::{Buttons, NetId, flat};
use std::cmp::Reverse;

/// Seconds between two resets of one craft.
const RESET_PAUSE_S: f32 = 2.0;

/// Runs after each tick of the race, and tells whether it is over.
pub(super) fn watch(field: &mut Field, course: &Course) -> bool {
    let standings = PlayerStats::standings(field.authority.objects(), field.graph);
    let racers: Vec<_> = standings.into_iter().map(|(id, _)| id).collect();
    for &id in &racers {
        follow(field, course, id);
        reset_if_asked(field, course, id);
    }
    rank(field, course, &racers);

    let objects = field.authority.objects();
    let finish = |&id: &NetId| Some((objects.script::<Racer>(field.graph, id)?.finish()?, id));
    let home: Vec<_> = racers.iter().filter_map(finish).collect();
    let first = home.iter().min().and_then(|&(_, id)| objects.script(field.graph, id));
    if let Some(name) = first.map(PlayerStats::name).cloned() {
        field.declare_winner(name, course.grace_s);
    }
    home.len() == racers.len()
}

fn racer<'a>(field: &'a mut Field, id: NetId) -> Option<&'a mut Racer> {
    field.script_mut(id)
}

/// The time at `share` of the way through this tick.
fn time(field: &Field, share: f32) -> RaceTime {
    let ticks = field.authority.began.map_or(0, |began| field.authority.tick().since(began));
    RaceTime::of_ticks(f64::from(ticks - 1) + f64::from(share))
}

/// Judges the gates that a craft has gone through in this tick.
fn follow(field: &mut Field, course: &Course, id: NetId) -> Option<()> {
    let (objects, began) = (field.authority.objects(), field.authority.began);
    let now = objects.presence(field.graph, id)?.body().map(|body| (body.feet, body.life));
    let boosted = objects.script::<Hovercraft>(field.graph, id)?.boosted;
    let Racer { run, watch } = racer(field, id)?;
    run.began = began;
    let (before, passed) = (std::mem::replace(&mut watch.last_seen, now), run.passed);
    let next = course.index(passed)?;
    if boosted {
        field.award(id, course.boost_points);
    }
    // A reset or a respawn is no move.
    let ((from, _), (to, _)) = before.zip(now).filter(|(before, now)| before.1 == now.1)?;
    // The grid may lie before the finish line, and a craft may slide back through its last gate.
    let last = (next + course.gates.len() - 1) % course.gates.len();
    for (index, gate) in course.gates.iter().enumerate().filter(|(index, _)| *index != last) {
        let Some(passage) = gate.passage(from, to) else { continue };
        let crossing = match (index == next, passage.forwards) {
            (true, true) => count(field, course, id, time(field, passage.share))?,
            (true, false) => Crossing::Reversed,
            (false, true) => penalise(field, course, id),
            (false, false) => continue,
        };
        field.authority.post.send(id, &Crossed(crossing));
    }
    Some(())
}

fn count(field: &mut Field, course: &Course, id: NetId, at: RaceTime) -> Option<Crossing> {
    field.award(id, course.gate_points);
    let Racer { run, watch } = racer(field, id)?;
    run.passed += 1;
    if run.passed.is_multiple_of(course.gates.len() as u32) {
        let lap = RaceTime(at.0.saturating_sub(std::mem::replace(&mut watch.lap_began, at).0));
        run.best_lap = Some(run.best_lap.unwrap_or(lap).min(lap));
        if run.passed == course.length() {
            run.finish = Some(at);
            field.award(id, course.finish_points);
            let name = field.name_of(id);
            field.announce(&format!("{name} finishes in {at}"), None);
        } else {
            let (next, laps) = (course.lap(run.passed), course.laps);
            let call =
                if next == laps { "Last lap".to_owned() } else { format!("Lap {next} of {laps}") };
            field.authority.tell(id, &format!("{call} · that one took {lap}"));
        }
    }
    Some(Crossing::Counted)
}

fn penalise(field: &mut Field, course: &Course, victim: NetId) -> Crossing {
    let amount = course.skip_damage;
    field.authority.deal(Damage { victim, attacker: None, weapon: None, amount, from: Vec3::ZERO });
    Crossing::Skipped
}

fn reset_if_asked(field: &mut Field, course: &Course, id: NetId) -> Option<()> {
    let (tick, commands) = (field.authority.tick(), field.authority.commands_for(id));
    commands.iter().find(|command| command.buttons.holds(Buttons::RESET))?;
    field.authority.bounds_of(id)?;
    if racer(field, id)?.watch.next_reset.is_none_or(|next| tick.has_reached(next)) {
        let mark = grid::mark_for(field, course, id)?;
        racer(field, id)?.watch.next_reset = Some(tick.plus_seconds(RESET_PAUSE_S));
        field.teleport(id, mark);
    }
    Some(())
}

/// Gives each racer a place: by gates passed, then by finish time, then by distance to the next gate.
fn rank(field: &mut Field, course: &Course, racers: &[NetId]) {
    let objects = field.authority.objects();
    let progress = |&id: &NetId| {
        let run = objects.script::<Racer>(field.graph, id)?.run;
        let feet = objects.presence(field.graph, id)?.last_body().feet;
        let left =
            course.index(run.passed).map(|next| flat(course.gates[next].foot - feet).length());
        Some((Reverse(run.passed), run.finish, left.map(|metres| (metres * 100.0) as u32), id))
    };
    let mut order: Vec<_> = racers.iter().filter_map(progress).collect();
    order.sort();
    for (place, (.., id)) in (1..=u16::MAX).zip(order) {
        if let Some(racer) = racer(field, id) {
            racer.run.place = Some(place);
        }
    }
}
