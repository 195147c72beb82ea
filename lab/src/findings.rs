//! What play has shown of each chart, as text for a terminal.

use ringer_bots::{Behaviour, PlayRecord};
use ringer_game::scripts::{Bot, PlayerStats};
use ringer_game::simulation::Simulation;
use ringer_rules::printable;

/// The findings of each named record under one heading; none if there are no findings.
pub fn summary<'a>(records: impl IntoIterator<Item = (&'a str, &'a PlayRecord)>) -> Option<String> {
    let lines = records.into_iter().flat_map(|(name, record)| {
        record.findings().into_iter().map(move |it| format!("\n  {}: {it}", printable(name)))
    });
    let lines: String = lines.collect();
    (!lines.is_empty()).then(|| format!("What play showed:{lines}"))
}

/// The findings of a match so far. Bots that play one chart count as one, under the first one's name.
pub fn of_match(simulation: &Simulation) -> Option<String> {
    let (objects, graph) = (simulation.objects(), simulation.graph());
    let navmesh = simulation.authority().situation().navmesh;
    let mut charts: Vec<(&Behaviour, String, PlayRecord)> = Vec::new();
    for (id, stats) in objects.scripts::<PlayerStats>(graph) {
        let Some(brain) = Bot::brain_of(objects, graph, id) else { continue };
        let (behaviour, record) = (brain.chart().behaviour(), brain.play_record(navmesh));
        match charts.iter_mut().find(|(known, ..)| *known == behaviour) {
            Some((.., sum)) => sum.add(&record),
            None => charts.push((behaviour, stats.name().to_string(), record)),
        }
    }
    summary(charts.iter().map(|(_, name, record)| (name.as_str(), record)))
}
