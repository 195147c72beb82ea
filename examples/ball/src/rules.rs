//! The rules: players and their shots push the ball, and a ball in a goal scores.

use crate::{Ball, Goal, Goals};
use fyrox::scene::graph::Graph;
use glam::Vec3;
use ringer_bots::Sign;
use ringer_game::objects::Objects;
use ringer_game::simulation::{Field, Marker, Mode, Table};
use ringer_rules::collision::World;
use ringer_rules::{NetId, PlayerName, Team};

const KICK_M_S: f32 = 11.0;
const SHOT_M_S: f32 = 6.0;
/// A player kicks the ball from this far outside it.
const KICK_REACH_M: f32 = 0.6;
const GOAL_POINTS: i32 = 5;
/// A ball that has fallen this far below the kick-off has left the arena.
const LOST_BELOW_M: f32 = 30.0;

/// What a marker means to a bot.
#[derive(Debug, PartialEq)]
pub enum Spot {
    Ball,
    Goal(Team),
}

#[derive(Debug)]
pub struct BallGame;

/// Who pushes a ball at `centre` in this tick, in which direction and how fast.
fn pushes(field: &mut Field, centre: Vec3) -> Vec<(NetId, Vec3, f32)> {
    let mut pushes = Vec::new();
    for (player, body) in field.living() {
        let away = centre - (body.feet + Vec3::Y * 0.5);
        if away.length() < Ball::RADIUS_M + KICK_REACH_M {
            pushes.push((player, away.normalize_or_zero(), KICK_M_S));
        }
    }
    for bullet in field.bullets().iter().filter(|it| it.touches(centre, Ball::RADIUS_M)) {
        pushes.push((bullet.shooter, bullet.direction(), SHOT_M_S));
    }
    // The last push counts most, and it must not always be that of the last player to join.
    field.authority.random.shuffle(&mut pushes);
    pushes
}

impl Mode for BallGame {
    fn name(&self) -> &'static str {
        "ball"
    }

    fn title(&self) -> &'static str {
        "Ball"
    }

    fn default_arena(&self) -> &'static str {
        "pitch"
    }

    fn default_score_limit(&self) -> Option<u32> {
        Some(5)
    }

    fn default_behaviours(&self) -> &'static [&'static str] {
        &["data/bots/modes/striker.ron"]
    }

    fn teams(&self) -> &'static [Team] {
        &Team::BOTH
    }

    fn furnish(&self, graph: &Graph, world: &mut World) {
        if let Some(goals) = Goals::find(graph) {
            world.attach(goals);
        }
    }

    fn set_up(&self, objects: &Objects, graph: &mut Graph) -> Result<(), String> {
        let goals = Goals::find(graph).ok_or("the ball game needs one goal for each team")?;
        // The warm-up has moved the ball.
        objects.for_each_mut::<Ball>(graph, |_, ball| ball.drop_at(goals.kick_off()));
        Ok(())
    }

    fn arbitrate(&self, field: &mut Field) {
        let Some(start) = field.world().attached().map(Goals::kick_off) else { return };
        let existing = field.ids_with::<Ball>().pop();
        let Some(id) = existing.or_else(|| field.spawn(Ball::PREFAB, start)) else { return };
        let Some(mut ball) = field.script::<Ball>(id).cloned() else { return };
        if existing.is_none() || ball.centre.y < start.y - LOST_BELOW_M {
            ball.drop_at(start);
        }
        for (player, direction, speed) in pushes(field, ball.centre) {
            ball.push(player, direction, speed);
        }
        ball.roll(field.world());
        if let Some(script) = field.script_mut(id) {
            *script = ball;
        }
    }

    fn referee(&self, field: &mut Field) -> bool {
        let Some(&goals) = field.world().attached::<Goals>() else { return false };
        let id = field.ids_with::<Ball>().pop();
        let Some(ball) = id.and_then(|id| field.script_mut::<Ball>(id)) else { return false };
        let entered = goals.0.iter().position(|goal| goal.distance(ball.centre) < Goal::RADIUS_M);
        if let Some(entered) = entered {
            let (team, scorer) = (Team::BOTH[entered].other(), ball.last_touch);
            ball.drop_at(goals.kick_off());
            field.award_team(team, 1);
            field.announce(&format!("Goal for {}", team.name()), Some(team));
            if let Some(scorer) = scorer.filter(|&player| field.team_of(player) == Some(team)) {
                field.award(scorer, GOAL_POINTS);
            }
        }
        false
    }

    fn best_score(&self, table: &Table) -> Option<i32> {
        table.best_team_score()
    }

    fn leader(&self, table: &Table) -> Option<PlayerName> {
        table.leading_team()
    }

    fn markers(&self, objects: &Objects, graph: &Graph, world: &World) -> Vec<Marker> {
        let mut markers = Vec::new();
        for (_, ball) in objects.scripts::<Ball>(graph) {
            markers.push(Marker::new(ball.centre, "Ball").with_sign(Sign::new(Spot::Ball)));
        }
        let Some(&Goals(places)) = world.attached() else { return markers };
        for (place, team) in places.into_iter().zip(Team::BOTH) {
            let marker = Marker::new(place, format!("{} goal", team.name())).of_team(team);
            markers.push(marker.with_sign(Sign::new(Spot::Goal(team))));
        }
        markers
    }
}
