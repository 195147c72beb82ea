//! What a designer places besides spawn points and weapons: pickups, volumes, guards and goals.

use super::{Recipe, weapons};
use crate::stage::Stage;
use fyrox::script::ScriptTrait;
use ringer_game::Result;
use ringer_game::scripts::*;
use ringer_modes::coop::{Goal, Objective};
use ringer_modes::ctf::Flag;
use ringer_rules::Team;

pub const RECIPES: [Recipe; 14] = [
    ("health_pack", |stage| prop(stage, "health_pack", Pickup::default())),
    ("health_drop", health_drop),
    ("jetpack", jetpack),
    ("armour", armour),
    ("power", power),
    ("jump_pad", jump_pad),
    ("hazard", |stage| prop(stage, "hazard", Hazard::default())),
    ("drone", drone),
    ("turret", turret),
    ("flag_blue", |stage| flag(stage, "flag_blue", Team::Blue)),
    ("flag_orange", |stage| flag(stage, "flag_orange", Team::Orange)),
    ("objective_destroy", objective_destroy),
    ("objective_reach", |stage| prop(stage, "objective_reach", objective(Goal::Reach, 2.5))),
    ("objective_collect", |stage| prop(stage, "objective_collect", objective(Goal::Collect, 1.25))),
];

/// A script on the root, over a model that is not solid.
fn prop(stage: &mut Stage, model: &str, script: impl ScriptTrait) -> Result<()> {
    stage.add_script(stage.root, script);
    stage.add_script(stage.root, Decoration::default());
    stage.instance(&format!("props/{model}"), "Model", stage.root, [0.0; 3]).map(drop)
}

fn health_drop(stage: &mut Stage) -> Result<()> {
    let mut pickup = Pickup::default();
    *pickup.lasts_s = 30.0;
    prop(stage, "health_pack", pickup)
}

fn jetpack(stage: &mut Stage) -> Result<()> {
    let mut pickup = Pickup::default();
    (*pickup.supply, *pickup.amount) = (Supply::Jetpack, 0.0);
    prop(stage, "jetpack", pickup)
}

fn armour(stage: &mut Stage) -> Result<()> {
    let mut pickup = Pickup::default();
    *pickup.supply = Supply::Armour;
    *pickup.amount = 150.0;
    *pickup.refill_s = 25.0;
    *pickup.heard_m = 60.0;
    prop(stage, "armour", pickup)
}

fn power(stage: &mut Stage) -> Result<()> {
    let mut pickup = Pickup::default();
    *pickup.supply = Supply::Power;
    *pickup.amount = 0.0;
    *pickup.refill_s = 45.0;
    *pickup.heard_m = 120.0;
    prop(stage, "power", pickup)
}

fn jump_pad(stage: &mut Stage) -> Result<()> {
    stage.pivot("Target", stage.root, [0.0, 4.0, 6.0]);
    prop(stage, "jump_pad", JumpPad::default())
}

fn flag(stage: &mut Stage, model: &str, team: Team) -> Result<()> {
    let mut flag = Flag::default();
    *flag.team = team;
    prop(stage, model, flag)
}

fn objective(goal: Goal, reach_m: f32) -> Objective {
    let mut objective = Objective::default();
    (*objective.goal, *objective.reach_m) = (goal, reach_m);
    objective
}

fn objective_destroy(stage: &mut Stage) -> Result<()> {
    stage.add_script(stage.root, Objective::default());
    Ok(())
}

fn drone(stage: &mut Stage) -> Result<()> {
    let mut guard = Guard::default();
    (*guard.title, *guard.drops_health) = ("Drone".to_owned(), true);
    arm_guard(stage, "drone", guard, 100.0, 0.2)
}

fn turret(stage: &mut Stage) -> Result<()> {
    let mut guard = Guard::default();
    (*guard.title, *guard.respawn_s) = ("Turret".to_owned(), 60.0);
    (*guard.notice_m, *guard.attack_m, *guard.memory_s) = (30.0, 35.0, 4.0);
    arm_guard(stage, "turret", guard, 400.0, 0.35)
}

/// `name` is that of its model, its weapon and its behaviour.
fn arm_guard(
    stage: &mut Stage,
    name: &str,
    mut guard: Guard,
    health: f32,
    girth_m: f32,
) -> Result<()> {
    let (mut legs, mut hands, mut life): (PlayerController, Inventory, HealthSync) =
        Default::default();
    (legs.movement.walk_speed, legs.movement.ground_response, *legs.girth_m) = (3.5, 8.0, girth_m);
    (*hands.starting_weapons, *life.max_health) = (weapons(stage, &[name])?, health);
    *guard.behaviour = Some(stage.library.load(&format!("data/bots/guards/{name}.ron"))?);
    stage.add_script(stage.root, legs);
    stage.add_script(stage.root, hands);
    stage.add_script(stage.root, life);
    prop(stage, name, guard)
}
