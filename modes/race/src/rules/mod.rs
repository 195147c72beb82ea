//! The hovercraft race: through every gate in order, lap after lap, and the first home wins.

mod grid;
mod marshal;
mod rejoining;

use crate::bots::{NextGate, Ramps};
use crate::course::Course;
use crate::scripts::{Checkpoint, Hovercraft, RaceTime, Racer, Water};
use fyrox::scene::graph::Graph;
use ringer_bots::{Navmesh, Sign};
use ringer_game::objects::Objects;
use ringer_game::scripts::{PlayerStats, enabled};
use ringer_game::simulation::{
    Chassis, Column, Contest, Field, Marker, Mode, OpenSurface, PlayerReport, Spawn, Statistic,
    Summary, Table,
};
use ringer_rules::collision::World;
use ringer_rules::movement::MovementTuning;
use ringer_rules::{NetId, PlayerName};

/// With only one gate, a lap would be a turn round its post.
const MIN_GATES: usize = 2;
const LAPS: &str = "laps";
const BEST_LAP_SECONDS: &str = "best_lap_seconds";

/// Hovercraft race through every gate in order, lap after lap, and the first home wins.
#[derive(Debug)]
pub struct Race;

fn time_cell(time: Option<RaceTime>) -> String {
    time.map_or("–".to_owned(), |time| time.to_string())
}

impl Mode for Race {
    fn name(&self) -> &'static str {
        "race"
    }

    fn title(&self) -> &'static str {
        "Race"
    }

    fn default_arena(&self) -> &'static str {
        "lagoon"
    }

    fn default_score_limit(&self) -> Option<u32> {
        None
    }

    fn chassis(&self) -> Chassis {
        Chassis::of::<Hovercraft>("data/prefabs/race/player.rgs", "data/prefabs/race/bot.rgs")
    }

    fn lines_up(&self) -> bool {
        true
    }

    fn conceals(&self) -> bool {
        false
    }

    fn furnish(&self, graph: &Graph, world: &mut World) {
        world.attach(Course::find(graph));
        if let Some(sea) = Water::sea_in(graph) {
            world.attach(sea);
        }
    }

    fn survey(&self, navmesh: &mut Navmesh, world: &World, size: &MovementTuning) {
        navmesh.set_feature(Ramps::find(world, size));
    }

    fn open_surface(&self, graph: &Graph) -> Option<OpenSurface> {
        let level = Water::sea_in(graph)?.level;
        let gates = enabled::<Checkpoint>(graph).map(|(node, _)| node.global_position().into());
        Some(OpenSurface { level, destinations: gates.collect() })
    }

    fn spawn_for(&self, field: &mut Field, player: NetId) -> Option<Spawn> {
        grid::mark_for(field, &Course::of(field.world()), player)
    }

    fn set_up(&self, objects: &Objects, graph: &mut Graph) -> Result<(), String> {
        objects.for_each_mut::<Racer>(graph, |_, racer| *racer = Racer::default());
        match Checkpoint::course_in(graph).len() {
            count if count < MIN_GATES => Err(format!(
                "a race needs {MIN_GATES} gates, and it has {count}; place prefabs/race/gate.rgs in it"
            )),
            _ => Water::fault_in(graph).map_or(Ok(()), Err),
        }
    }

    fn referee(&self, field: &mut Field) -> bool {
        marshal::watch(field, &Course::of(field.world()))
    }

    fn best_score(&self, _: &Table) -> Option<i32> {
        None
    }

    fn leader(&self, table: &Table) -> Option<PlayerName> {
        let &(id, first) = self.standings(table.objects, table.graph).first()?;
        let racer = table.objects.script::<Racer>(table.graph, id)?;
        (racer.gates_passed() > 0).then(|| first.name().clone())
    }

    fn standings<'a>(
        &self,
        objects: &'a Objects,
        graph: &'a Graph,
    ) -> Vec<(NetId, &'a PlayerStats)> {
        let mut standings = PlayerStats::standings(objects, graph);
        let place = |id| objects.script::<Racer>(graph, id)?.run.place;
        standings.sort_by_key(|&(id, _)| place(id).unwrap_or(u16::MAX));
        standings
    }

    fn columns(&self) -> [Column; 3] {
        let time = Column {
            title: "TIME",
            cell: |objects, graph, world, id| match objects.script::<Racer>(graph, id) {
                Some(racer) if racer.finish().is_none() => {
                    format!("Lap {}", Course::of(world).lap(racer.gates_passed()))
                }
                racer => time_cell(racer.and_then(Racer::finish)),
            },
        };
        let best_lap = Column {
            title: "BEST LAP",
            cell: |objects, graph, _, id| {
                time_cell(objects.script::<Racer>(graph, id).and_then(|racer| racer.run.best_lap))
            },
        };
        [time, best_lap, Column::SCORE]
    }

    fn complete_report(&self, table: &Table, player: NetId, report: &mut PlayerReport) {
        let finish = table.objects.script(table.graph, player).and_then(Racer::finish);
        report.finish_seconds = Some(finish.map(RaceTime::seconds));
        let Some(racer) = table.objects.script::<Racer>(table.graph, player) else { return };
        let laps = Course::find(table.graph).laps_done(racer.gates_passed());
        report.extra.insert(LAPS.to_owned(), laps.into());
        if let Some(best) = racer.run.best_lap {
            report.extra.insert(BEST_LAP_SECONDS.to_owned(), best.seconds().into());
        }
    }

    fn statistics(&self) -> Vec<Statistic> {
        vec![
            Statistic::of(LAPS, Summary::Total, |report| report.extra.get(LAPS)?.as_f64()),
            Statistic::of("finishes", Summary::Total, |report| {
                Some(u8::from(report.finish_seconds?.is_some()).into())
            }),
            Statistic::of(BEST_LAP_SECONDS, Summary::Least, |report| {
                report.extra.get(BEST_LAP_SECONDS)?.as_f64()
            }),
            Statistic::of("best_race_seconds", Summary::Least, |report| report.finish_seconds?),
        ]
    }

    fn contest(&self) -> Contest {
        Contest::of(300.0)
    }

    fn remark(&self, report: &PlayerReport) -> Option<String> {
        Some(match report.finish_seconds? {
            Some(seconds) => format!("finished in {}", RaceTime::of_seconds(seconds)),
            None => "did not finish".to_owned(),
        })
    }

    fn save_progress(&self, table: &Table, player: NetId) -> Option<Vec<u8>> {
        table.objects.script(table.graph, player).map(rejoining::save)
    }

    fn restore_progress(&self, field: &mut Field, player: NetId, progress: &[u8]) {
        rejoining::restore(field, player, progress);
    }

    fn markers(&self, objects: &Objects, graph: &Graph, world: &World) -> Vec<Marker> {
        let course = Course::of(world);
        let marker = |(id, racer): (NetId, &Racer)| {
            let passed = racer.gates_passed();
            let (next, after) = (course.index(passed)?, course.index(passed + 1));
            let gate = course.gates[next];
            let label = after.map_or("Finish".to_owned(), |_| format!("Gate {}", next + 1));
            let onward = after.map_or(gate.foot + gate.way, |after| course.gates[after].foot);
            let (place, sign) =
                (gate.foot, Sign::new(NextGate { gate, onward, place: racer.run.place }));
            Some(Marker::new(place, label).only_for(id).with_sign(sign))
        };
        objects.scripts::<Racer>(graph).filter_map(marker).collect()
    }
}
