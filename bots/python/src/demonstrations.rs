//! What each player of a replay sensed and did, as a learner's observations and actions.
//!
//! A learner senses the end of tick 0, and answers after tick 1. Its chart runs in tick 2, and the
//! commands that follow move its body in ticks 3 to 8. Other players are read to the same beat.

use crate::game;
use crate::plan::Interface;
use ringer_bots::{Answer, Brain, Chart, Decision, Keys, Percept, THINK_ACTION, THINK_TICKS};
use ringer_game::replay::Replay;
use ringer_game::scripts::{Bot, PlayerStats};
use ringer_game::simulation::{Input, Simulation};
use ringer_game::{Context, Result};
use ringer_rules::weapons::Arsenal;
use ringer_rules::{Aim, Buttons, Command, NetId, Random};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

/// One player's match, with one row of each array for each think.
#[derive(Default)]
pub struct Track {
    pub name: String,
    pub is_bot: bool,
    pub observations: Vec<f32>,
    pub actions: Vec<f32>,
}

/// The action of the think that is being played.
enum Doing {
    /// It is known already.
    Decided(Decision),
    /// It is to be made from these commands, which follow on from this aim.
    Commands(Aim, Vec<Command>),
}

/// Follows one player through the replay.
struct Follower {
    id: NetId,
    track: Track,
    /// It senses what a learner would in the player's place.
    watcher: Brain,
    aim: Aim,
    /// The latest percept, and whether it is the one that the player's own program was given.
    sensed: Option<(Percept, bool)>,
    doing: Option<Doing>,
}

/// A weapon's slot differs from one arena to another, so actions take it up by its name.
fn with_weapon_named(mut decision: Decision, arsenal: &Arsenal) -> Decision {
    let weapon = arsenal.iter().find(|(id, _)| id.slot() == decision.keys.slot);
    let name = weapon.and_then(|(_, weapon)| serde_json::to_string(&weapon.name).ok());
    decision.words.extend(name.map(|name| format!("Wield(weapon: {name})")));
    decision
}

/// The keys and the turn that come nearest to doing what these commands did.
fn decision_of(mut aim: Aim, commands: &[Command]) -> Decision {
    let mean = |axis: fn(&Command) -> i8| {
        let sum: f32 = commands.iter().map(|command| f32::from(axis(command))).sum();
        sum / f32::from(Command::FULL_AXIS) / commands.len().max(1) as f32
    };
    let held = |button| commands.iter().filter(|command| command.buttons.holds(button)).count();
    let keys = Keys {
        forward: mean(|command| command.forward),
        right: mean(|command| command.right),
        // These may be tapped for a single tick.
        fire: held(Buttons::FIRE) > 0,
        alt: held(Buttons::ALT) > 0,
        jump: held(Buttons::JUMP) > 0,
        sprint: held(Buttons::SPRINT) > 0,
        reset: held(Buttons::RESET) > 0,
        crouch: held(Buttons::CROUCH) * 2 > commands.len(),
        slot: commands.iter().map(|command| command.slot).rfind(|&slot| slot != 0).unwrap_or(0),
    };
    let mut turn = [0.0; 2];
    for command in commands {
        let (left, up) = std::mem::replace(&mut aim, command.aim).turn_to(command.aim);
        turn = [turn[0] + left.to_degrees(), turn[1] + up.to_degrees()];
    }
    Decision { keys, turn: Some(turn), ..Decision::default() }
}

/// The decision in an answer, if it is all that its bot did and is made of keys and turns.
fn keys_in<'a>(answer: &'a Answer, chart: &Chart) -> Option<&'a Decision> {
    let is_all = matches!(&chart.behaviour().states[..], [only] if only.actions.len() == 1 && only.states.is_empty());
    answer.actions.get(THINK_ACTION).filter(|decision| {
        let has_help = decision.move_to.or(decision.look_at).is_some()
            || decision.words.iter().any(|word| !word.starts_with("Wield("));
        is_all && decision.turn.is_some() && !has_help
    })
}

impl Follower {
    /// Takes in the tick that has just been run after `inputs`.
    fn follow(
        &mut self,
        simulation: &Simulation,
        inputs: &[Input],
        interface: &Interface,
        looks_along_pawn: bool,
    ) {
        let (authority, situation) = (simulation.authority(), simulation.authority().situation());
        let Some(me) = authority.last_tick.me(self.id) else { return };
        let commands = authority.commands_for(self.id);
        if let Some(Doing::Commands(_, so_far)) = &mut self.doing {
            let steered = |&command: &Command| Command {
                aim: if looks_along_pawn { self.aim } else { command.aim },
                ..command
            };
            so_far.extend(commands.iter().map(steered));
        }
        let pose = simulation.presence(self.id).and_then(|pawn| pawn.pose());
        let aim =
            if looks_along_pawn { pose.map(|it| it.aim) } else { commands.last().map(|it| it.aim) };
        self.aim = aim.unwrap_or(self.aim);
        self.watcher.watch(me, self.aim, &situation);

        let brain = || Bot::brain_of(simulation.objects(), simulation.graph(), self.id);
        match situation.tick.0 % THINK_TICKS {
            0 => self.sensed = Some((self.watcher.percept(&situation), false)),
            1 => {
                let asks = |brain: &&Brain| brain.chart().has_program() && self.sensed.is_some();
                if let Some(brain) = brain().filter(asks) {
                    self.sensed = Some((brain.percept(&situation), true));
                }
            }
            2 => {
                let answer = inputs.iter().find_map(|input| match input {
                    Input::Answer(player, answer) if *player == self.id => Some(answer),
                    _ => None,
                });
                let decided = answer.and_then(|it| keys_in(it, brain()?.chart())).cloned();
                self.end_think(interface, situation.arsenal);
                let Some((mut percept, is_own)) = self.sensed.take() else { return };
                if !is_own && !looks_along_pawn {
                    // A learner knows of the turn that its hands have already begun.
                    percept.me.yaw_deg = self.aim.yaw_radians().to_degrees();
                    percept.me.pitch_deg = self.aim.pitch_radians().to_degrees();
                }
                interface.layout.observe(&percept, situation.world, &mut self.track.observations);
                let decided = decided.or((percept.me.health <= 0.0).then(Decision::default));
                self.doing =
                    Some(decided.map_or(Doing::Commands(self.aim, Vec::new()), Doing::Decided));
            }
            _ => {}
        }
    }

    fn end_think(&mut self, interface: &Interface, arsenal: &Arsenal) {
        let decision = match self.doing.take() {
            Some(Doing::Decided(decision)) => decision,
            Some(Doing::Commands(aim, commands)) => decision_of(aim, &commands),
            None => return,
        };
        self.track.actions.extend(interface.actions.nearest(&with_weapon_named(decision, arsenal)));
    }
}

/// Runs a replay again, and gives the track of each player in the order of their ids.
pub fn load(file: &Path, interface: &Interface) -> Result<Vec<Track>> {
    let replay = Replay::read(file)?;
    let mut rerun = replay.rerun(&game::content(interface.data.as_deref())?, &game::state()?)?;
    let chart = Arc::new(interface.behaviour()?.1);
    let looks_along_pawn = game::guide_of(rerun.simulation.settings().mode).looks_along_pawn;
    let mut followers = BTreeMap::new();
    let mut played = 0;
    while rerun.step().context(|| replay.name().to_owned())? {
        let simulation = &rerun.simulation;
        if std::mem::replace(&mut played, simulation.ticks_played()) >= played {
            continue;
        }
        let (objects, graph) = (simulation.objects(), simulation.graph());
        let inputs = rerun.inputs();
        for (id, stats) in objects.scripts::<PlayerStats>(graph).filter(|(_, it)| it.competes()) {
            let follower = followers.entry(id).or_insert_with(|| Follower {
                id,
                track: Track {
                    name: stats.name().to_string(),
                    is_bot: simulation.report_on(id, stats).bot,
                    ..Track::default()
                },
                watcher: Brain::new(chart.clone(), Random::new(replay.header().seed, id.0.into())),
                aim: Aim::default(),
                sensed: None,
                doing: None,
            });
            follower.follow(simulation, &inputs, interface, looks_along_pawn);
        }
    }
    let arsenal = &rerun.simulation.authority().rules().arsenal;
    followers.values_mut().for_each(|follower| follower.end_think(interface, arsenal));
    Ok(followers.into_values().map(|follower| follower.track).collect())
}
