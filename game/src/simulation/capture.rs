//! What a replay notes of each tick.

use super::{Input, Output, Simulation};
use crate::objects::{Outlet, Route};
use crate::recording::{Channel, Datum, MATCH, Motion, PlayerState, Target, TickRecord, Wound};
use crate::scripts::{Bot, Collected, PickedUp, PlayerStats};
use fyrox::graph::SceneGraph;
use glam::Vec3;
use ringer_bots::Me;
use ringer_net::replication::{Value, Wire};
use ringer_rules::{Aim, Command, NetId};
use std::collections::BTreeMap;

/// Degrees from the crosshair within which an enemy counts as in view.
const VIEW_DEG: f32 = 50.0;

#[derive(Default)]
pub(crate) struct Capture {
    /// Each competitor's latest aim is kept, since a tick may bring them no command.
    aims: BTreeMap<NetId, Aim>,
    ticks_played: u32,
}

impl Capture {
    /// Notes the tick that has just been run after `inputs`. If the tick is not shown, only the
    /// inputs are noted.
    pub fn tick(
        &mut self,
        simulation: &Simulation,
        inputs: Vec<Input>,
        output: &Output,
        is_shown: bool,
    ) -> TickRecord {
        let mut record = TickRecord { tick: simulation.tick(), ..TickRecord::default() };
        note_inputs(simulation, inputs, is_shown, &mut record);
        if is_shown {
            let played = simulation.ticks_played();
            if std::mem::replace(&mut self.ticks_played, played) < played {
                record.events.push(((MATCH, Channel::Play), Datum::of(&played)));
                self.note_competitors(simulation, &mut record);
                note_happenings(simulation, output, &mut record);
            }
            note_objects(simulation, &mut record);
            note_messages(simulation, output, &mut record);
        }
        record
    }

    fn note_competitors(&mut self, simulation: &Simulation, record: &mut TickRecord) {
        let authority = simulation.authority();
        for me in &authority.last_tick.selves {
            let stats = simulation.script::<PlayerStats>(me.id);
            let Some(stats) = stats.filter(|stats| stats.competes()) else { continue };
            let weapon = authority.rules().arsenal.get(me.loadout.current);
            let player = PlayerState {
                name: stats.name().to_string(),
                is_bot: Bot::drives(simulation.objects(), simulation.graph(), me.id),
                health: me.health,
                weapon: weapon.map(|weapon| weapon.name.clone()).unwrap_or_default(),
                kills: me.kills,
                deaths: me.deaths,
                has_wounds: true,
            };
            let motion = Motion { feet: me.body.feet, velocity: me.body.velocity };
            record.states.insert((me.id, Channel::Player), Datum::of(&player));
            record.states.insert((me.id, Channel::Motion), Datum::of(&motion));

            let aim = self.aims.entry(me.id).or_default();
            *aim = authority.commands_for(me.id).last().map_or(*aim, |command| command.aim);
            if let Some(target) = target_of(simulation, me, *aim) {
                record.states.insert((me.id, Channel::Target), Datum::of(&target));
            }
        }
    }
}

/// Notes what traces show, and no spectator is told.
fn note_happenings(simulation: &Simulation, output: &Output, record: &mut TickRecord) {
    let (authority, objects) = (simulation.authority(), simulation.objects());
    for (damage, share) in &authority.last_tick.wounds {
        let wound = Datum::of(&Wound::new(damage.attacker, *share));
        record.events.push(((damage.victim, Channel::Wound), wound));
    }
    for (_, envelope) in output.messages.iter().filter(|(route, _)| *route == Route::ToOwner) {
        let name = match objects.registry().describe(envelope) {
            Some(("PickedUp", fields)) => {
                fields.deserialized().ok().and_then(|PickedUp(weapon)| {
                    authority.rules().arsenal.get(weapon).map(|weapon| weapon.name.clone())
                })
            }
            Some(("Collected", fields)) => {
                fields.deserialized().ok().map(|Collected(supply)| format!("{supply:?}"))
            }
            _ => None,
        };
        record.events.extend(name.map(|it| ((envelope.object, Channel::Pickup), Datum::of(&it))));
    }
    for (player, _) in objects.scripts::<PlayerStats>(simulation.graph()) {
        let brain = Bot::brain_of(objects, simulation.graph(), player);
        let events = brain.into_iter().flat_map(|brain| brain.events());
        record.events.extend(events.map(|event| ((player, Channel::ChartEvent), Datum::of(event))));
    }
}

fn target_of(simulation: &Simulation, me: &Me, aim: Aim) -> Option<Target> {
    let situation = simulation.authority().situation();
    let (eye, ahead) = (me.body.eye(situation.tuning), aim.direction());
    let mut in_view: Vec<_> = (situation.figures.iter().filter(|_| me.health > 0.0))
        .filter(|figure| figure.id != me.id && !me.faction.is_allied(figure.faction))
        .map(|figure| (figure, figure.pose.centre(situation.tuning)))
        .map(|(enemy, centre)| (ahead.angle_between(centre - eye), enemy, centre))
        .filter(|&(angle, ..)| angle < VIEW_DEG.to_radians())
        .collect();
    in_view.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (_, enemy, _) =
        in_view.into_iter().find(|&(_, _, centre)| situation.world.is_clear(eye, centre))?;
    Some(Target {
        enemy: enemy.id,
        eye_height: situation.tuning.eye(Vec3::ZERO, me.body.crouched).y,
        centre_height: situation.tuning.bounds(Vec3::ZERO, enemy.pose.crouched).centre.y,
    })
}

/// Commands that were run just as they were submitted, which is nearly all, are noted only once.
fn note_inputs(
    simulation: &Simulation,
    mut inputs: Vec<Input>,
    is_shown: bool,
    record: &mut TickRecord,
) {
    let run = &simulation.authority().commands;
    let mut steered = BTreeMap::<NetId, Vec<Command>>::new();
    for input in &inputs {
        if let Input::Commands(player, commands) = input {
            steered.entry(*player).or_default().extend(commands);
        }
    }
    steered.retain(|player, submitted| run.has(*player) && run.of(*player) == submitted);
    inputs.retain(|it| !matches!(it, Input::Commands(player, _) if steered.contains_key(player)));

    record.events.extend(steered.keys().map(|&it| ((it, Channel::Steered), Datum::of(&()))));
    for (player, commands) in run.iter() {
        let is_player = || simulation.script::<PlayerStats>(player).is_some();
        if steered.contains_key(&player) || (is_shown && is_player()) {
            let key = (player, Channel::Command);
            record.events.extend(commands.iter().map(|command| (key.clone(), Datum::of(command))));
        }
    }
    // A file keeps each shape of list that occurs, and changes and answers come all the time
    // and in any mix. Each is therefore a list of its own.
    let is_change = |input: &Input| matches!(input, Input::Change(..) | Input::Answer(..));
    for list in inputs.chunk_by(|one, next| !is_change(one) && !is_change(next)) {
        let object = match list {
            [Input::Change(player, _) | Input::Answer(player, _)] => *player,
            _ => MATCH,
        };
        record.events.push(((object, Channel::Inputs), Datum::of(&list)));
    }
}

fn note_objects(simulation: &Simulation, record: &mut TickRecord) {
    let (objects, graph) = (simulation.objects(), simulation.graph());
    for (id, object) in objects.iter() {
        let Ok(node) = graph.try_get_node(object.node) else { continue };
        let mut note = |channel, parts: Vec<Value>| {
            if !parts.is_empty() {
                record.states.insert((id, channel), Datum::new(Value::Array(parts)));
            }
        };
        let mut header = Vec::new();
        object.header.describe(&mut header);
        note(Channel::Header, header);
        for &kind in &object.kinds {
            let Some(script) = objects.registry().find(node, kind) else { continue };
            let name = objects.registry().name_of_kind(kind);
            let [everyone, witnesses] = Outlet::describe(script);
            note(Channel::Everyone(name.into()), everyone);
            note(Channel::Witnesses(name.into()), witnesses);
        }
        if let Some(brain) = object.controller.and_then(|_| Bot::brain_of(objects, graph, id)) {
            let states = brain.active_states().map(Value::from).collect();
            record.states.insert((id, Channel::States), Datum::new(Value::Array(states)));
        }
    }
}

fn note_messages(simulation: &Simulation, output: &Output, record: &mut TickRecord) {
    for (route, envelope) in &output.messages {
        if matches!(route, Route::ToEveryone | Route::ToWitnesses)
            && let Some((name, fields)) = simulation.objects().registry().describe(envelope)
        {
            let key = (envelope.object, Channel::Message(name.into()));
            record.events.push((key, Datum::new(fields)));
        }
    }
}

/// What was submitted before a recorded tick; none if it is damaged.
pub(crate) fn inputs_of(record: &TickRecord) -> Option<Vec<Input>> {
    let (mut inputs, mut steered) = (Vec::new(), BTreeMap::<NetId, Vec<Command>>::new());
    for ((object, channel), datum) in &record.events {
        match (channel, steered.get_mut(object)) {
            (Channel::Inputs, _) => inputs.extend(datum.read::<Vec<Input>>()?),
            (Channel::Command, Some(commands)) => commands.push(datum.read()?),
            (Channel::Steered, _) => _ = steered.insert(*object, Vec::new()),
            _ => {}
        }
    }
    inputs.extend(steered.into_iter().map(|(player, commands)| Input::Commands(player, commands)));
    Some(inputs)
}
