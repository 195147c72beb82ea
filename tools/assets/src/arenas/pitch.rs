//! The arena of the ball example: a walled pitch with a goal at each end.

use super::{Mason, SIDES, skyline};
use crate::materials::Accent;
use crate::palette::GRAPHITE;
use ball::Goal;
use ringer_game::Result;
use ringer_game::scripts::Allegiance;
use ringer_rules::Team;

const HALF_WIDTH: f32 = 13.0;
const HALF_LENGTH: f32 = 22.0;
const WALL: f32 = 5.0;

fn end(end: &mut Mason, number: usize, team: Team, allegiance: Allegiance) -> Result<()> {
    end.outer_wall([-HALF_WIDTH, HALF_WIDTH], [0.0, WALL], HALF_LENGTH)?;
    for side in SIDES {
        // The screen hides those who spawn from the other end.
        let [left, right] = if side > 0.0 { [7.0, HALF_WIDTH] } else { [-HALF_WIDTH, -7.0] };
        end.screen([left, 0.0, 14.5], [right, 2.5, 15.0])?;
        for z in [17.0, 20.0] {
            end.spawn_facing([side * 10.5, 0.0, z], [0.0, 14.0], allegiance)?;
        }
    }
    let goal = end.place("goal", "Goal", [0.0, 0.0, HALF_LENGTH - 3.0])?;
    end.script::<Goal>(goal)?.team.set_value_and_mark_modified(team);
    let accent = end.accent.swatch;
    end.decorate("Paint", |shape| {
        shape.on_wall([0.0, 3.1, HALF_LENGTH], 180.0, |wall| wall.number(number, 2.0, accent));
        shape.on_floor([0.0, 0.0, HALF_LENGTH - 3.0], 0.0, |floor| {
            floor.outline(24, 3.4, 0.4, accent)
        });
        shape.on_floor([0.0, 0.0, 9.0], 0.0, |floor| floor.chevrons(3, 2.0, accent));
        shape.at([7.0, 0.0, 32.0], 0.0, |site| skyline::silo(site, 3.0, 12.0, accent));
    })
}

pub fn build(arena: &mut Mason) -> Result<()> {
    arena.settings("Pitch", &["ball"]);
    let [x, z] = [HALF_WIDTH + 1.0, HALF_LENGTH + 1.0];
    arena.block("Ground", "floor", [-x, -1.0, -z], [x, 0.0, z])?;
    end(&mut arena.zone("Blue end", 0.0, Accent::COBALT), 1, Team::Blue, Allegiance::Blue)?;
    end(
        &mut arena.zone("Orange end", 180.0, Accent::TANGERINE),
        2,
        Team::Orange,
        Allegiance::Orange,
    )?;
    for (name, degrees) in [("West", 90.0), ("East", 270.0)] {
        let mut side = arena.zone(name, degrees, Accent::MOSS);
        side.outer_wall([-HALF_LENGTH, HALF_LENGTH], [0.0, WALL], HALF_WIDTH)?;
    }
    arena.decorate("Centre circle", |shape| {
        shape.on_floor([0.0; 3], 0.0, |floor| floor.outline(32, 4.0, 0.2, GRAPHITE));
    })?;
    arena.fence([HALF_WIDTH, HALF_LENGTH], WALL)?;
    arena.surroundings([x, z])
}
