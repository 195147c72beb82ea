//! One match with learners in it, played a think at a time.

use crate::plan::{LEARNER_PROGRAM, Plan};
use crate::reward::Ledger;
use ringer_bots::{Answer, Brain, Percept, THINK_ACTION, THINK_TICKS};
use ringer_game::programs::Programs;
use ringer_game::scripts::{Bot, Phase, PlayerStats};
use ringer_game::simulation::{Input, Role, Simulation};
use ringer_game::{Error, Result};
use ringer_rules::{NetId, PlayerName, Tick, ticks_in};
use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

/// A simulation that may move to another thread.
struct Movable(Simulation);

// SAFETY: an engine is tied to its thread only by its graphics, and a simulation's has none. The
// reference-counted constructor for them is made for that engine alone, so it moves as a whole.
#[allow(unsafe_code)]
unsafe impl Send for Movable {}

/// All that is needed to play an episode again.
#[derive(Default)]
struct Log {
    seed: u64,
    actions: Vec<f32>,
    /// What other bots' programs answered, each with the tick that it followed.
    answers: VecDeque<(Tick, Input)>,
}

/// Where the answers for the bots that are not learners come from.
enum Others {
    /// None of them has a program.
    Charts,
    Programs(Box<Programs>),
    /// The episode is being played again.
    Logged(VecDeque<(Tick, Input)>),
}

impl Others {
    /// Submits the answers that are due. It fails if a program has, since a learner would otherwise
    /// go on to train against a bot that stands still.
    fn answer(&mut self, simulation: &mut Simulation, log: &mut Log) -> Result<()> {
        let now = simulation.tick();
        match self {
            Self::Charts => {}
            Self::Programs(programs) => {
                for input in programs.inputs(simulation) {
                    if let Input::ProgramFault(bot, fault) = input {
                        let stats = simulation.script::<PlayerStats>(bot);
                        let name = stats.map_or("a guard".to_owned(), |it| it.name().to_string());
                        return Err(Error::new(format!("{name} cannot play: {fault}")));
                    }
                    log.answers.push_back((now, input.clone()));
                    simulation.submit(input);
                }
            }
            Self::Logged(answers) => {
                while let Some((_, input)) = answers.pop_front_if(|(tick, _)| *tick == now) {
                    simulation.submit(input);
                }
            }
        }
        Ok(())
    }
}

pub struct Episode {
    plan: Arc<Plan>,
    /// One simulation for each arena. The seed picks among them.
    arenas: Vec<Movable>,
    /// The places of the learners' behaviours among the match's.
    places: Vec<usize>,
    others: Others,
    /// None until the first reset, and after a failure.
    log: Option<Log>,
    previous: Option<Log>,
    learners: Vec<(NetId, Ledger)>,
    /// For each learner: its observation, its reward, the parts of that, whether the match has
    /// ended by its rules, and whether by its time limit.
    pub frame: Vec<f32>,
}

fn brain_of(simulation: &Simulation, player: NetId) -> Result<&Brain> {
    let brain = Bot::brain_of(simulation.objects(), simulation.graph(), player);
    brain.ok_or_else(|| Error::new("a learner has left the match"))
}

fn is_playing(simulation: &Simulation) -> bool {
    simulation.status().phase == Phase::Playing
}

fn not_begun() -> Error {
    Error::new("there is no episode; call reset() first")
}

impl Episode {
    pub fn new(plan: Arc<Plan>, arenas: &[Simulation]) -> Result<Self> {
        let (mut places, mut has_others) = (Vec::new(), false);
        for (place, behaviour) in arenas.iter().flat_map(|it| it.behaviours().iter().enumerate()) {
            match behaviour.data_ref().chart.as_ref().filter(|chart| chart.has_program()) {
                Some(chart) if chart.behaviour().program == LEARNER_PROGRAM => places.push(place),
                Some(_) => has_others = true,
                None => {}
            }
        }
        let mut programs = Box::new(Programs::waiting());
        places.iter().for_each(|&place| programs.leave_to_caller(place));
        Ok(Self {
            plan,
            arenas: arenas.iter().map(|it| it.twin().map(Movable)).collect::<Result<_>>()?,
            places,
            others: if has_others { Others::Programs(programs) } else { Others::Charts },
            log: None,
            previous: None,
            learners: Vec::new(),
            frame: Vec::new(),
        })
    }

    /// The place among the plan's arenas of the one that is being played.
    pub fn arena(&self) -> Result<usize> {
        Ok(self.arena_for(self.log.as_ref().ok_or_else(not_begun)?.seed))
    }

    fn arena_for(&self, seed: u64) -> usize {
        (seed % self.arenas.len() as u64) as usize
    }

    pub fn simulation(&self) -> Result<&Simulation> {
        Ok(&self.arenas[self.arena()?].0)
    }

    pub fn learners(&self) -> impl Iterator<Item = NetId> {
        self.learners.iter().map(|&(id, _)| id)
    }

    pub fn percept(&self, learner: usize) -> Result<Percept> {
        let simulation = self.simulation()?;
        let id =
            self.learners().nth(learner).ok_or_else(|| Error::new("there is no such learner"))?;
        Ok(brain_of(simulation, id)?.percept(&simulation.authority().situation()))
    }

    /// Begins the match of `seed`, and plays it up to the learners' first think.
    pub fn reset(&mut self, seed: u64) -> Result<()> {
        self.begin(seed, None)
    }

    fn begin(&mut self, seed: u64, replay: Option<&Path>) -> Result<()> {
        self.previous = self.log.take();
        let arena = self.arena_for(seed);
        let simulation = &mut self.arenas[arena].0;
        simulation.begin_again(seed)?;
        replay.map_or(Ok(()), |file| simulation.record_to(file))?;
        self.learners.clear();
        let mut names = self.plan.learners.iter();
        for number in 0..simulation.bots_given() {
            let mut newcomer = simulation.bot(number);
            let is_learner = matches!(newcomer.role, Role::Bot(at) if self.places.contains(&at));
            let name = is_learner.then(|| names.next()).flatten();
            newcomer.name = name.map_or(newcomer.name, |name| PlayerName::nearest(name));
            let id = simulation.submit(Input::Join(newcomer));
            let id = id.ok_or_else(|| Error::new("a player could not join the match"))?;
            self.learners.extend(name.map(|_| (id, Ledger::default())));
        }
        if self.learners.len() != self.plan.learners.len() {
            return Err(Error::new("a learner could not join the match"));
        }
        simulation.submit(Input::Start);
        self.log = Some(Log { seed, ..Log::default() });
        // A bot senses the end of one tick while the next is run.
        self.play(THINK_TICKS + 1)
    }

    /// Plays one think, with one checked action for each learner. A match that is over stays as it is.
    pub fn step(&mut self, actions: &[f32]) -> Result<()> {
        let arena = self.arena()?;
        let (simulation, table) = (&mut self.arenas[arena].0, &self.plan.interface.actions);
        if let Some(log) = self.log.as_mut().filter(|_| is_playing(simulation)) {
            log.actions.extend_from_slice(actions);
            for (&(id, _), action) in self.learners.iter().zip(actions.chunks(table.width())) {
                if brain_of(simulation, id)?.waiting_since().is_some() {
                    let actions = [(THINK_ACTION.to_owned(), table.decide(action))].into();
                    let answer = Answer { actions, ..Answer::default() };
                    simulation.submit(Input::Answer(id, answer.rounded()));
                }
            }
        }
        self.play(THINK_TICKS)
    }

    /// Runs some ticks, and then fills in the frame.
    fn play(&mut self, ticks: u32) -> Result<()> {
        let arena = self.arena()?;
        let Self { plan, arenas, others, log, learners, frame, .. } = self;
        let simulation = &mut arenas[arena].0;
        for _ in 0..ticks {
            if !is_playing(simulation) {
                break;
            }
            if let Some(Err(fault)) = log.as_mut().map(|log| others.answer(simulation, log)) {
                *log = None;
                return Err(fault);
            }
            simulation.step();
            learners.iter_mut().for_each(|(id, ledger)| ledger.note_tick(*id, simulation));
        }

        let limit = simulation.settings().time_limit_s.map(ticks_in);
        let is_out_of_time = limit.is_some_and(|limit| simulation.ticks_played() >= limit);
        let situation = simulation.authority().situation();
        frame.clear();
        for (id, ledger) in learners {
            brain_of(simulation, *id)?.observe(&plan.interface.layout, &situation, frame);
            let parts = ledger.settle(*id, simulation);
            frame.push(parts.iter().zip(plan.weights).map(|(part, weight)| part * weight).sum());
            frame.extend(parts);
            frame.extend(
                [!is_playing(simulation) && !is_out_of_time, is_out_of_time].map(f32::from),
            );
        }
        Ok(())
    }

    /// Plays this episode so far, or the one before it, again into a replay file. Recording every
    /// episode as it is played would cost many times as much as playing it.
    pub fn save_replay(&self, file: &Path, previous: bool) -> Result<()> {
        let log = match previous {
            true => {
                self.previous.as_ref().ok_or_else(|| Error::new("there is no previous episode"))?
            }
            false => self.log.as_ref().ok_or_else(not_begun)?,
        };
        let arena = &self.arenas[self.arena_for(log.seed)].0;
        let mut again = Self::new(self.plan.clone(), std::slice::from_ref(arena))?;
        again.others = Others::Logged(log.answers.clone());
        again.begin(log.seed, Some(file))?;
        for actions in
            log.actions.chunks(self.plan.interface.actions.width() * self.plan.learners.len())
        {
            again.step(actions)?;
        }
        let simulation = &mut again.arenas[0].0;
        let report = simulation.report();
        simulation.end_recording(&report).map(drop)
    }
}
