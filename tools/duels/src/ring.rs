//! Plays duels against one opponent, and counts what happens in them.

use ringer_bots::language::{Gear, Traits, spell};
use ringer_bots::{Behaviour, Chart};
use ringer_game::content::{Content, read_source};
use ringer_game::scripts::Phase;
use ringer_game::simulation::{Input, MatchSettings, Simulation};
use ringer_game::{Context, Error, Result};
use ringer_lab::statistics::{Count, clustered_interval};
use ringer_rules::{NetId, TICK_SECONDS, Tick};
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A change of weapon within this many seconds of the last is a flicker.
const FLICKER_S: f32 = 0.35;

pub struct Ring {
    pub content: Content,
    arenas: Vec<PathBuf>,
    seconds: f32,
    opponent: Behaviour,
}

/// How one bot has fared. Each pair is its own figure and then its opponent's.
#[derive(Clone, Default)]
pub struct Record {
    /// The wins among the decided duels of each seed, which are not independent.
    wins: Vec<Count>,
    duels: u32,
    kills: [u32; 2],
    armours: [u32; 2],
    powers: [u32; 2],
    switches: u32,
    flickers: u32,
    ticks_alive: u32,
    ticks_with_first_weapon: u32,
    /// The sum over the duels of the bot's lead, as a share of the kills, from -1 to 1.
    margins: f64,
}

impl Record {
    /// What a search ranks bots by. It varies less from duel to duel than the share of wins.
    pub fn margin(&self) -> f64 {
        self.margins / f64::from(self.duels.max(1))
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |part: u32, whole: u32| 100.0 * f64::from(part) / f64::from(whole.max(1));
        let Count { part, whole } = Count::total(&self.wins);
        let [low, high] = clustered_interval(&self.wins).unwrap_or([0.0, 1.0]).map(|it| it * 100.0);
        let (won, tied) = (percent(part, whole), self.duels - whole);
        write!(f, "won {part} of {whole}, {won:.0}% ({low:.0} to {high:.0}), tied {tied}; ")?;
        write!(f, "margin {:+.2}", self.margin())?;
        let pairs = [("kills", self.kills), ("armour", self.armours), ("power", self.powers)];
        for (title, [own, other]) in pairs {
            write!(f, ", {title} {own}:{other}")?;
        }
        let minutes = (self.ticks_alive as f32 * TICK_SECONDS / 60.0).max(f32::MIN_POSITIVE);
        write!(
            f,
            "; {:.1} switches a minute, {:.0}% quick; first weapon {:.0}%",
            self.switches as f32 / minutes,
            percent(self.flickers, self.switches),
            percent(self.ticks_with_first_weapon, self.ticks_alive)
        )
    }
}

fn read(content: &Content, file: &Path) -> Result<Behaviour> {
    let chart = Chart::load(&read_source(file)?, content.registry().vocabulary());
    let behaviour = chart.map_err(Error::new)?.behaviour().clone();
    Ok(Behaviour { traits: behaviour.traits.with_skill_of(Traits::default()), ..behaviour })
}

impl Ring {
    pub fn new(
        content: Content,
        arenas: Vec<PathBuf>,
        seconds: f32,
        against: &Path,
    ) -> Result<Self> {
        Ok(Self { opponent: read(&content, against)?, content, arenas, seconds })
    }

    /// A behaviour with the skill that a tournament gives its entries.
    pub fn read(&self, file: &Path) -> Result<Behaviour> {
        read(&self.content, file)
    }

    /// The record of each of `bots` over these seeds, in each arena and from both sides.
    pub fn play(&self, bots: &[Behaviour], seeds: Range<u64>) -> Result<Vec<Record>> {
        let mut records = vec![Record::default(); bots.len()];
        self.play_on(bots, seeds, &mut records).map(|()| records)
    }

    /// As [`Self::play`], but it adds to the records that the bots have.
    pub fn play_on(&self, bots: &[Behaviour], seeds: Range<u64>, to: &mut [Record]) -> Result<()> {
        let folder = tempfile::tempdir().context(|| "cannot make a folder".to_owned())?;
        let mut settings = MatchSettings { time_limit_s: Some(self.seconds), ..Default::default() };
        for (number, bot) in bots.iter().chain([&self.opponent]).enumerate() {
            let file = folder.path().join(format!("{number}.ron"));
            std::fs::write(&file, spell(bot)).context(|| "cannot write a bot".to_owned())?;
            settings.behaviours.push(file);
        }
        for arena in &self.arenas {
            settings.arena.clone_from(arena);
            let mut simulation = Simulation::new(&self.content, &settings, Tick::default())?;
            for (number, record) in to.iter_mut().enumerate() {
                for seed in seeds.clone() {
                    let mut wins = Count::default();
                    for is_first in [true, false] {
                        simulation.begin_again(seed)?;
                        let players = join(&mut simulation, [number, bots.len()], is_first)?;
                        wins.add(duel(&mut simulation, players, record));
                    }
                    record.wins.extend((wins.whole > 0).then_some(wins));
                }
            }
        }
        Ok(())
    }
}

/// Gives the players of these two behaviours, of which the first joins first or last.
fn join(simulation: &mut Simulation, bots: [usize; 2], is_first: bool) -> Result<[NetId; 2]> {
    let mut players = [NetId::default(); 2];
    for side in if is_first { [0, 1] } else { [1, 0] } {
        let joined = simulation.submit(Input::Join(simulation.bot(bots[side])));
        players[side] = joined.ok_or_else(|| Error::new("a bot could not join"))?;
    }
    Ok(players)
}

/// Plays to the end, and gives the win or the loss of the first player, unless they tie.
fn duel(simulation: &mut Simulation, players: [NetId; 2], record: &mut Record) -> Count {
    simulation.submit(Input::Start);
    let (mut held, mut switched) = (None, None::<Tick>);
    while simulation.status().phase == Phase::Playing {
        simulation.step();
        let seen = &simulation.authority().last_tick;
        for pickup in &seen.pickups {
            let Some(side) = players.iter().position(|&id| Some(id) == pickup.taker) else {
                continue;
            };
            record.armours[side] += u32::from(pickup.gear == Gear::Armour);
            record.powers[side] += u32::from(pickup.gear == Gear::Power);
        }
        let weapon = seen.me(players[0]).filter(|me| me.health > 0.0).map(|me| me.loadout.current);
        if held.zip(weapon).is_some_and(|(before, now)| before != now) {
            let last = switched.replace(seen.tick);
            record.switches += 1;
            record.flickers +=
                u32::from(last.is_some_and(|last| seen.tick.seconds_since(last) <= FLICKER_S));
        }
        held = weapon;
        record.ticks_alive += u32::from(weapon.is_some());
        record.ticks_with_first_weapon += u32::from(weapon == Some(Default::default()));
    }
    let seen = &simulation.authority().last_tick;
    let [own, other] = players.map(|id| seen.me(id).copied().unwrap_or_default());
    let lead = own.standing.points - other.standing.points;
    record.duels += 1;
    record.kills[0] += own.kills;
    record.kills[1] += other.kills;
    // Two are added to the kills, so that a duel with one kill does not count as a rout.
    record.margins += (f64::from(lead) / f64::from(own.kills + other.kills + 2)).clamp(-1.0, 1.0);
    if lead == 0 { Count::default() } else { Count::one(lead > 0) }
}
