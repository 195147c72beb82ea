//! Everyone against the guards. The players win by doing the objectives, and lose when time runs
//! out or all of them are dead at once.

use crate::bots::ObjectiveSign;
use crate::objective::{Goal, Objective, Progress};
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_bots::Sign;
use ringer_game::objects::Objects;
use ringer_game::scripts::{Guard, PlayerStats};
use ringer_game::simulation::{
    Column, Contest, Field, Marker, MatchReport, Mode, PlayerReport, Statistic, Summary, Table,
    Task,
};
use ringer_rules::collision::World;
use ringer_rules::{NetId, PlayerName, TICK_RATE, Team};

const PLAYERS: Team = Team::Blue;
const GUARD_POINTS: i32 = 1;
const OBJECTIVE_POINTS: i32 = 5;
const OBJECTIVES: &str = "objectives";
const NEEDED_DONE: &str = "needed_objectives_done";
const CLEAR_SECONDS: &str = "clear_seconds";
/// The merit of a level that is cleared in no time. No run that fails comes near it.
const CLEARED: i32 = 1_000_000_000;
/// The merit of each needed objective in a run that fails, which outweighs any number of guards.
const PER_OBJECTIVE: i32 = 10_000;

/// All the players work through the objectives together, against the guards.
#[derive(Debug)]
pub struct Coop;

/// The lowest stage that has a needed objective left. Once the players have won there is none.
fn current_stage(objects: &Objects, graph: &Graph) -> Option<u32> {
    let objectives = objects.scripts::<Objective>(graph).map(|(_, objective)| objective);
    let left = objectives.filter(|objective| !*objective.optional && !objective.progress().done);
    left.map(|objective| *objective.stage).min()
}

/// How many guards are destroyed, and the place of the living one nearest to `place`.
fn survey_guards(objects: &Objects, graph: &Graph, place: Vec3) -> (u32, Option<Vec3>) {
    let guards = || objects.scripts::<Guard>(graph).map(|(id, guard)| (id, guard.is_destroyed()));
    let living = guards().filter(|&(_, destroyed)| !destroyed);
    let places = living.filter_map(|(id, _)| objects.place_of(graph, id));
    let nearest = places.min_by(|a, b| a.distance(place).total_cmp(&b.distance(place)));
    (guards().filter(|&(_, destroyed)| destroyed).count() as u32, nearest)
}

/// Brings one objective up to date, unless its stage is yet to come or it is done.
fn advance(field: &mut Field, id: NetId, stage: u32) -> Option<()> {
    let objects = field.authority.objects();
    let objective = objects.script::<Objective>(field.graph, id)?;
    let (mut progress, mut mark) = objective.play.filter(|(progress, _)| !progress.done)?;
    if *objective.stage > stage {
        return None;
    }
    let (wording, reach_m) = (objective.wording(), *objective.reach_m);
    let place = objects.place_of(field.graph, id)?;
    let mut finisher = None;
    if *objective.goal == Goal::Destroy {
        let (destroyed, nearest) = survey_guards(objects, field.graph, place);
        progress.count = destroyed.min(progress.needed);
        mark = nearest.unwrap_or(place);
        // The objective goes to whoever destroyed the last guard that it needed.
        let of_guards =
            field.deaths().iter().filter(|it| field.script::<Guard>(it.victim).is_some());
        finisher = of_guards.filter_map(|death| death.killer).next_back();
    } else if let Some(&player) = field.players_at(place, reach_m).first() {
        progress.count = 1;
        field.award(player, OBJECTIVE_POINTS);
        finisher = Some(player);
    }
    progress.done = progress.count >= progress.needed;
    if progress.done {
        if let Some(finisher) = finisher {
            field.count(finisher, OBJECTIVES);
        }
        field.announce(&format!("Done: {wording}"), Some(PLAYERS));
    } else if !progress.open {
        field.announce(&wording, None);
    }
    progress.open = !progress.done;
    field.script_mut::<Objective>(id)?.play = Some((progress, mark));
    Some(())
}

impl Mode for Coop {
    fn name(&self) -> &'static str {
        "coop"
    }

    fn title(&self) -> &'static str {
        "Co-op"
    }

    fn default_arena(&self) -> &'static str {
        "gauntlet"
    }

    fn leaves_nodes_alone(&self) -> bool {
        true
    }

    fn default_score_limit(&self) -> Option<u32> {
        None
    }

    fn default_behaviours(&self) -> &'static [&'static str] {
        &["data/bots/modes/commando.ron"]
    }

    fn teams(&self) -> &'static [Team] {
        &[PLAYERS]
    }

    fn team_name(&self, _: Team) -> &'static str {
        "Players"
    }

    fn set_up(&self, objects: &Objects, graph: &mut Graph) -> Result<(), String> {
        objects.for_each_mut::<Guard>(graph, |_, guard| _ = guard.respawn_s.set_value_silent(0.0));
        let guards = objects.scripts::<Guard>(graph).count() as u32;
        for id in objects.ids_with::<Objective>(graph) {
            let place = objects.place_of(graph, id).unwrap_or_default();
            let Some(objective) = objects.script_mut::<Objective>(graph, id) else { continue };
            let needed = match (*objective.goal, *objective.count) {
                (Goal::Destroy, count) if count.max(1) > guards => {
                    let wording = objective.wording();
                    return Err(format!(
                        "it has {guards} guards, too few for the objective {wording:?}"
                    ));
                }
                (Goal::Destroy, 0) => guards,
                (Goal::Destroy, count) => count,
                (Goal::Reach | Goal::Collect, _) => 1,
            };
            objective.play = Some((Progress { needed, ..Progress::default() }, place));
        }
        let stage = current_stage(objects, graph);
        stage.map(drop).ok_or("co-op needs an objective that is not optional".to_owned())
    }

    fn referee(&self, field: &mut Field) -> bool {
        let mut player_died = false;
        for death in field.deaths().to_vec() {
            match (field.script::<PlayerStats>(death.victim), death.killer) {
                (Some(_), _) => player_died = true,
                (None, Some(killer)) => field.award(killer, GUARD_POINTS),
                (None, None) => {}
            }
        }
        let stage = current_stage(field.authority.objects(), field.graph).unwrap_or_default();
        for id in field.ids_with::<Objective>() {
            advance(field, id, stage);
        }
        current_stage(field.authority.objects(), field.graph).is_none()
            || (player_died && field.living().next().is_none())
    }

    fn best_score(&self, _: &Table) -> Option<i32> {
        None
    }

    fn leader(&self, table: &Table) -> Option<PlayerName> {
        let won = current_stage(table.objects, table.graph).is_none();
        Some(PlayerName::nearest(if won { self.team_name(PLAYERS) } else { "Guards" }))
    }

    fn columns(&self) -> [Column; 3] {
        [Column::SCORE, Column::GUARDS, Column::DEATHS]
    }

    fn complete_report(&self, table: &Table, _: NetId, report: &mut PlayerReport) {
        let objectives = table.objects.scripts::<Objective>(table.graph);
        let done = objectives.filter(|(_, it)| !*it.optional && it.progress().done).count();
        report.extra.insert(NEEDED_DONE.to_owned(), done.into());
        if current_stage(table.objects, table.graph).is_none() {
            let hundredths = f64::from(table.ticks_played) * 100.0 / f64::from(TICK_RATE);
            report.extra.insert(CLEAR_SECONDS.to_owned(), (hundredths.round() / 100.0).into());
        }
    }

    fn statistics(&self) -> Vec<Statistic> {
        let clear_seconds = |report: &PlayerReport| report.extra.get(CLEAR_SECONDS)?.as_f64();
        vec![
            Statistic::counted(OBJECTIVES),
            Statistic::of("best_clear_seconds", Summary::Least, clear_seconds),
        ]
    }

    fn contest(&self) -> Contest {
        Contest { team_size: 3, ..Contest::of(300.0) }
    }

    /// Of two runs that clear the level, the faster is better. Of two that fail, the one that did
    /// more needed objectives is, and then the one that destroyed more guards.
    fn merit(&self, report: &MatchReport) -> i32 {
        if report.winner.as_deref() == Some(self.team_name(PLAYERS)) {
            return CLEARED.saturating_sub_unsigned(report.ticks);
        }
        let done = report.players.iter().find_map(|it| it.extra.get(NEEDED_DONE)?.as_i64());
        let guards: u32 = report.players.iter().map(|player| player.guards_destroyed).sum();
        done.unwrap_or_default() as i32 * PER_OBJECTIVE + guards as i32
    }

    fn markers(&self, objects: &Objects, graph: &Graph, _: &World) -> Vec<Marker> {
        let marker = |(_, objective): (NetId, &Objective)| {
            let (_, place) = objective.play.filter(|(progress, _)| progress.open)?;
            let sign = Sign::new(ObjectiveSign { optional: *objective.optional });
            Some(Marker::new(place, objective.wording()).with_sign(sign))
        };
        objects.scripts::<Objective>(graph).filter_map(marker).collect()
    }

    fn tasks(&self, objects: &Objects, graph: &Graph) -> Vec<Task> {
        let mut shown: Vec<_> =
            objects.scripts::<Objective>(graph).map(|(_, found)| found).collect();
        shown.retain(|objective| objective.progress().open || objective.progress().done);
        shown.sort_by_key(|objective| (*objective.stage, *objective.optional));
        let task = |objective: &Objective| {
            let Progress { count, needed, done, .. } = objective.progress();
            let counter = if needed > 1 { format!(" ({count}/{needed})") } else { String::new() };
            Task { text: objective.wording() + &counter, done, optional: *objective.optional }
        };
        shown.into_iter().map(task).collect()
    }
}
