//! Plays versions of one bot against its opponents, on several threads.

use super::Plan;
use crate::statistics::mean;
use crate::tournament::{merits, with_skill};
use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};
use ringer_bots::language::{Traits, Values};
use ringer_bots::{Chart, Override, Vocabulary};
use ringer_game::content::{Content, Kind, read_behaviour};
use ringer_game::programs::Programs;
use ringer_game::scripts::PlayerStats;
use ringer_game::simulation::{Input, MatchSettings, Simulation};
use ringer_game::team_file::TeamFile;
use ringer_game::{Context, Error, Result};
use ringer_rules::files::Source;
use ringer_rules::{Tick, printable};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;

/// The place of the tuned bot among a match's behaviours. Its opponents follow.
const TUNED: usize = 0;

thread_local! {
    /// The arenas that this thread has loaded, by index. A simulation cannot move between threads.
    static LOADED: RefCell<BTreeMap<usize, Simulation>> = RefCell::default();
}

/// A bot as it was read at the start, so that a save during the search changes nothing.
struct Contestant {
    file: PathBuf,
    source: Source,
    /// The skill that it plays with in place of its own.
    skill: Option<Traits>,
}

impl Contestant {
    /// The text that it plays with. Fails if `values` break a rule of the language.
    fn text(&self, values: &Values, vocabulary: &Vocabulary) -> Result<String> {
        let source = vocabulary.with_values(&self.source, values).map_err(Error::new)?;
        Ok(with_skill(source, self.skill, vocabulary)?.0.text().to_owned())
    }
}

pub(super) struct Matches {
    content: Content,
    tuned: Contestant,
    /// The tuned bot's values that are not searched.
    fixed: Values,
    /// The text of each opponent.
    opponents: Vec<String>,
    /// Those of each arena.
    settings: Vec<MatchSettings>,
}

impl Matches {
    /// Also gives the values that the plan's overrides fix in the bot.
    pub fn open(content: &Content, plan: &Plan) -> Result<(Self, Values)> {
        let vocabulary = content.registry().vocabulary();
        if plan.mode.is_cooperative() || plan.mode.seats().is_some_and(|seats| seats != 2) {
            let name = plan.mode.name();
            return Err(Error::new(format!(
                "the mode {name} does not set one bot against another"
            )));
        } else if plan.opponents.is_empty() {
            return Err(Error::new("tuning needs an opponent"));
        }
        let skill = plan.traits.shared(vocabulary)?;
        let mut all = Vec::new();
        for typed in std::iter::once(&plan.bot).chain(&plan.opponents) {
            let mut content = content.clone();
            let path = content.find(Kind::BOT, typed)?.path;
            let file = content.file(&path).unwrap_or_default();
            let (source, is_given) = (read_behaviour(&file)?, content.given_file(&path).is_some());
            if TeamFile::is_meant(&source) {
                let name = typed.display();
                return Err(Error::new(format!("{name} is a team, and tuning takes single bots")));
            } else if !is_given
                && Chart::load(&source, vocabulary).map_err(Error::new)?.has_program()
            {
                let name = typed.display();
                return Err(Error::new(format!("{name} has a program, so give it by its path")));
            }
            // The tuned file will be given by path, even if it was made from a shipped bot.
            let skill = skill.filter(|_| is_given || all.is_empty());
            all.push(Contestant { file, source, skill });
        }
        let mut values = assigned(&plan.overrides, &all, vocabulary)?;
        let opponents = all.iter().zip(&values).skip(1).map(|(it, set)| it.text(set, vocabulary));
        let opponents = opponents.collect::<Result<_>>()?;

        let mut content = content.clone();
        for Contestant { file, source, .. } in &all {
            content.stand_in(file.clone(), source.text().as_bytes().into());
        }
        let contest = plan.mode.contest();
        let arenas = match (&plan.arenas[..], contest.arenas) {
            ([], []) => vec![plan.mode.default_arena().into()],
            ([], usual) => usual.iter().map(PathBuf::from).collect(),
            (given, _) => given.to_vec(),
        };
        let settings = arenas.iter().map(|arena| MatchSettings {
            arena: arena.clone(),
            mode: plan.mode,
            behaviours: all.iter().map(|it| it.file.clone()).collect(),
            time_limit_s: Some(plan.seconds.unwrap_or(contest.seconds)),
            ..MatchSettings::default()
        });
        let (settings, fixed) = (settings.collect(), values.swap_remove(TUNED));
        let tuned = all.swap_remove(TUNED);
        tuned.text(&fixed, vocabulary)?;
        Ok((Self { content, tuned, fixed: fixed.clone(), opponents, settings }, fixed))
    }

    /// The bots' real files.
    pub fn files(&self) -> Vec<PathBuf> {
        self.settings[0].behaviours.clone()
    }

    /// A seed is played against each opponent, from both sides.
    pub fn per_seed(&self) -> usize {
        2 * self.opponents.len()
    }

    pub fn can_play(&self, values: &Values) -> bool {
        self.text_with(values).is_ok()
    }

    fn text_with(&self, values: &Values) -> Result<String> {
        let all = self.fixed.clone().into_iter().chain(values.clone()).collect();
        self.tuned.text(&all, self.content.registry().vocabulary())
    }

    /// Starts the threads that play, and loads each arena to see that it can be played.
    pub fn players<'a>(
        &'a self,
        jobs: NonZeroUsize,
        progress: &'a (dyn Fn(u64) + Sync),
    ) -> Result<Players<'a>> {
        // A job waits for the disk and for assets, so it must not hold up rayon's global pool.
        let pool = ThreadPoolBuilder::new().num_threads(jobs.get()).build();
        let pool = pool.context(|| "cannot start a job".to_owned())?;
        (0..self.settings.len()).try_for_each(|arena| self.load(arena).map(drop))?;
        Ok(Players { matches: self, pool, progress })
    }

    fn load(&self, arena: usize) -> Result<Simulation> {
        let mut simulation =
            Simulation::new(&self.content, &self.settings[arena], Tick::default())?;
        for (behaviour, text) in (TUNED + 1..).zip(self.opponents.clone()) {
            simulation.submit(Input::Reload { behaviour, text });
        }
        Ok(simulation)
    }
}

fn assigned(
    overrides: &[Override],
    bots: &[Contestant],
    vocabulary: &Vocabulary,
) -> Result<Vec<Values>> {
    let read = bots.iter().map(|bot| vocabulary.read(&bot.source).map_err(Error::new));
    let read = read.collect::<Result<Vec<_>>>()?;
    let named: Vec<_> = bots.iter().map(|bot| bot.file.as_path()).zip(&read).collect();
    Override::assign(overrides, &named).map_err(Error::new)
}

/// One match of one version.
struct Game<'a> {
    text: &'a str,
    seed: u64,
    /// The places of the behaviours, in the order in which their bots join.
    sides: [usize; 2],
}

pub(super) struct Players<'a> {
    matches: &'a Matches,
    pool: ThreadPool,
    progress: &'a (dyn Fn(u64) + Sync),
}

impl Players<'_> {
    /// The mean lead of each version on `seeds`; none for one that cannot play.
    pub fn mean_leads(&self, versions: &[Values], seeds: &[u64]) -> Result<Vec<Option<f64>>> {
        let texts: Vec<_> = versions.iter().map(|it| self.matches.text_with(it).ok()).collect();
        let playable: Vec<_> = texts.iter().flatten().cloned().collect();
        let skipped = (texts.len() - playable.len()) * seeds.len() * self.matches.per_seed();
        (self.progress)(skipped as u64);
        let mut leads = self.play_all(&playable, seeds)?.into_iter();
        Ok(texts.iter().map(|text| text.as_ref().and_then(|_| mean(&leads.next()?))).collect())
    }

    /// The lead of each version in each of its matches, seed by seed.
    pub fn leads(&self, versions: &[Values], seeds: &[u64]) -> Result<Vec<Vec<f64>>> {
        let texts = versions.iter().map(|values| self.matches.text_with(values));
        self.play_all(&texts.collect::<Result<Vec<_>>>()?, seeds)
    }

    fn play_all(&self, texts: &[String], seeds: &[u64]) -> Result<Vec<Vec<f64>>> {
        let mut games = Vec::new();
        for (text, &seed) in texts.iter().flat_map(|it| seeds.iter().map(move |seed| (it, seed))) {
            for rival in (TUNED + 1..).take(self.matches.opponents.len()) {
                let both = [[TUNED, rival], [rival, TUNED]];
                games.extend(both.map(|sides| Game { text, seed, sides }));
            }
        }
        let played = games.par_iter().with_max_len(1).map(|game| self.play(game));
        let leads: Vec<f64> = self.pool.install(|| played.collect::<Result<_>>())?;
        let each = (seeds.len() * self.matches.per_seed()).max(1);
        Ok(leads.chunks(each).map(<[f64]>::to_vec).collect())
    }

    fn play(&self, game: &Game) -> Result<f64> {
        // The seeds of a list are two apart.
        let arena = (game.seed / 2 % self.matches.settings.len() as u64) as usize;
        let loaded = LOADED.with_borrow_mut(|loaded| loaded.remove(&arena));
        let mut simulation = loaded.map_or_else(|| self.matches.load(arena), Ok)?;
        let lead = lead_in(game, &mut simulation)?;
        LOADED.with_borrow_mut(|loaded| loaded.insert(arena, simulation));
        (self.progress)(1);
        Ok(lead)
    }
}

impl Drop for Players<'_> {
    fn drop(&mut self) {
        self.pool.broadcast(|_| drop(LOADED.take()));
    }
}

/// Plays a match as a tournament would, and gives the tuned bot's merit minus its opponent's.
fn lead_in(game: &Game, simulation: &mut Simulation) -> Result<f64> {
    simulation.begin_again(game.seed)?;
    simulation.submit(Input::Reload { behaviour: TUNED, text: game.text.to_owned() });
    let mode = simulation.settings().mode;
    let size = if mode.has_teams() { mode.contest().team_size as usize } else { 1 };
    let teams = mode.teams().iter().copied().map(Some).chain(std::iter::repeat(None));
    let sides = simulation.join_sides(game.sides.into_iter().zip(teams), size);
    Programs::waiting().play_to_the_end(simulation);

    let result = simulation.report();
    // A bot that stands still would teach the search nothing true.
    if let Some((name, fault)) =
        result.players.iter().find_map(|it| Some((&it.name, it.fault.as_ref()?)))
    {
        return Err(Error::new(printable(&format!(
            "tuning stopped, since {name} stood still: {fault}"
        ))));
    }
    let merits = merits(&result);
    let signed_merit = |(behaviour, players): (usize, Vec<_>)| {
        // Every player of a team has the team's merit, so the first stands for all.
        let bot = *players.first()?;
        let name = simulation.report_on(bot, simulation.script::<PlayerStats>(bot)?).name;
        let merit = f64::from(merits[result.players.iter().position(|it| it.name == name)?]);
        Some(if behaviour == TUNED { merit } else { -merit })
    };
    Ok(game.sides.into_iter().zip(sides).filter_map(signed_merit).sum())
}
