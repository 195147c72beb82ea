//! Where bots walk, die and get stuck in a quick match.

use super::storeys::{Floor, floors_of};
use crate::Result;
use crate::content::Content;
use crate::scripts::{Phase, PlayerStats};
use crate::simulation::{Input, MatchSettings, Mode, Simulation};
use glam::Vec3;
use ringer_rules::collision::{Bounds, Mover, MoverKind};
use ringer_rules::movement::Body;
use ringer_rules::{TICK_SECONDS, Tick};
use std::collections::BTreeMap;
use std::path::Path;

/// Floors this far apart in height have separate cells, in metres.
const STOREY_M: f32 = 2.0;

/// One square of floor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    /// Its middle, at the height of the highest feet that stood in it.
    pub place: Vec3,
    /// Seconds that bots spent on it.
    pub traffic_s: f32,
    /// The deaths on it. A death in the air counts where the victim last stood.
    pub deaths: u32,
    /// Whole seconds that bots were stuck on it.
    pub stuck_s: u32,
    /// The index of its floor in [`HeatMap::floors`].
    pub floor: usize,
}

/// Where bots walked, died and got stuck in a quick match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct HeatMap {
    /// The squares that bots stood on, with the lowest storey first.
    pub cells: Vec<Cell>,
    /// The floors that the squares are on, with the lowest first.
    pub floors: Vec<Floor>,
}

impl HeatMap {
    /// The side of a cell, in metres.
    pub const CELL_M: f32 = 1.0;
    /// How many bots play the match.
    pub const BOTS: usize = 8;
    /// How long the match lasts, in game time.
    pub const SECONDS: f32 = 180.0;

    /// Plays [`Self::BOTS`] bots for [`Self::SECONDS`] of game time, with a fixed seed.
    pub fn record(content: &Content, arena: &Path, mode: &'static dyn Mode) -> Result<Self> {
        let settings = MatchSettings {
            arena: arena.to_owned(),
            mode,
            time_limit_s: Some(Self::SECONDS),
            ..Default::default()
        };
        let mut simulation = Simulation::new(content, &settings, Tick::default())?;
        let joined =
            (0..Self::BOTS).filter_map(|n| simulation.submit(Input::Join(simulation.bot(n))));
        let mut bots: BTreeMap<_, Cell> = joined.map(|id| (id, Cell::default())).collect();
        simulation.submit(Input::Start);

        let mut cells = Cells::default();
        while simulation.status().phase == Phase::Playing {
            simulation.step();
            // A bot's own cell holds where it last stood, and its counts so far.
            for (&id, last) in &mut bots {
                let Some(pawn) = simulation.presence(id) else { continue };
                let Some(stats) = simulation.script::<PlayerStats>(id) else { continue };
                // A lift's rider would leave a square at every height of its shaft.
                let is_on_floor = |body: &Body| body.grounded && !is_riding(body, &simulation);
                let standing = pawn.body().filter(is_on_floor);
                let place = standing.map_or(last.place, |body| body.feet);
                let (deaths, stuck_s) = (stats.tally().deaths, pawn.travel().1);
                if standing.is_some() || (deaths, stuck_s) != (last.deaths, last.stuck_s) {
                    let cell = cells.at(place);
                    cell.traffic_s += TICK_SECONDS;
                    cell.deaths += deaths.saturating_sub(last.deaths);
                    cell.stuck_s += stuck_s.saturating_sub(last.stuck_s);
                }
                *last = Cell { place, deaths, stuck_s, ..*last };
            }
        }
        let mut cells: Vec<Cell> = cells.0.into_values().collect();
        let floors = floors_of(cells.iter().map(|cell| cell.place));
        for cell in &mut cells {
            cell.floor = floors.partition_point(|floor| floor.high_m <= cell.place.y);
        }
        Ok(Self { cells, floors })
    }

    /// Each cell with its colour, from blue for the least traffic to yellow for the most.
    pub fn coloured(&self) -> impl Iterator<Item = (&Cell, [u8; 3])> {
        const SCALE: [[f32; 3]; 4] =
            [[30.0, 60.0, 190.0], [20.0, 170.0, 190.0], [110.0, 215.0, 70.0], [255.0, 230.0, 30.0]];
        let mut sorted: Vec<f32> = self.cells.iter().map(|cell| cell.traffic_s).collect();
        sorted.sort_by(f32::total_cmp);
        // One spot where a bot stood long would otherwise turn all the rest blue.
        let high =
            sorted.get(sorted.len() * 95 / 100).copied().unwrap_or_default().max(TICK_SECONDS);
        self.cells.iter().map(move |cell| {
            let at = (cell.traffic_s / high).min(1.0) * 2.999;
            let [from, to] = [0, 1].map(|next| Vec3::from(SCALE[at as usize + next]));
            (cell, from.lerp(to, at.fract()).to_array().map(|part| part as u8))
        })
    }

    /// A summary such as `61 deaths, 2 s stuck`.
    pub fn summary(&self) -> String {
        let deaths: u32 = self.cells.iter().map(|cell| cell.deaths).sum();
        let stuck: u32 = self.cells.iter().map(|cell| cell.stuck_s).sum();
        format!("{}, {stuck} s stuck", super::counted(deaths as usize, "death"))
    }
}

fn is_riding(body: &Body, simulation: &Simulation) -> bool {
    let world = simulation.authority().world();
    let room = body.bounds(&simulation.authority().rules().movement);
    // A body meets the movers a little late, so a fast lift is not exactly under its feet.
    let ankles = Bounds { centre: body.feet, half: room.half.with_y(0.7) };
    let carries = |(index, mover): (usize, &Mover)| {
        let is_under = mover.kind == MoverKind::Lift && world.extent_of(index).overlaps(&ankles);
        world.share_of(index).fract() > 0.0 && (is_under || world.carrier_of(room) == Some(index))
    };
    world.movers().iter().enumerate().any(carries)
}

#[derive(Default)]
struct Cells(BTreeMap<[i32; 3], Cell>);

impl Cells {
    fn at(&mut self, feet: Vec3) -> &mut Cell {
        let square = (feet / HeatMap::CELL_M).floor();
        let key =
            [((feet.y + 0.25) / STOREY_M).floor(), square.x, square.z].map(|part| part as i32);
        let place = ((square + 0.5) * HeatMap::CELL_M).with_y(feet.y);
        let cell = self.0.entry(key).or_insert(Cell { place, ..Cell::default() });
        cell.place.y = cell.place.y.max(feet.y);
        cell
    }
}
