//! Places the scripted prefabs in an arena, and overrides only the fields that differ.

use super::Mason;
use super::mason::Spot;
use crate::prefabs;
use crate::shape::Point;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;
use glam::{Vec3, vec3};
use ringer_game::scripts::*;
use ringer_game::{Context, Result};
use ringer_modes::coop::{Goal, Objective};
use ringer_modes::race::Checkpoint;
use ringer_rules::Team;
use std::any::type_name;

/// A pool's kerb is low enough to step over, and higher than what it holds.
const KERB: Vec3 = vec3(0.5, 0.25, 0.5);
const POOL_DEPTH: f32 = 0.15;

/// A guard's orders.
#[derive(Clone, Copy)]
pub struct Post {
    pub route: &'static str,
    pub notice_m: f32,
    pub elite: Option<Elite>,
}

/// What sets a guard apart from its prefab.
#[derive(Clone, Copy)]
pub struct Elite {
    pub title: &'static str,
    pub weapon: &'static str,
    pub health: f32,
    pub attack_m: f32,
}

/// What an objective asks for.
pub struct Task<'a> {
    pub text: &'a str,
    pub stage: u32,
    pub optional: bool,
}

impl Mason<'_> {
    /// An instance that is numbered after the others of its kind, so that a report can name it.
    pub fn place(&mut self, prefab: &str, kind: &str, place: Point) -> Result<Handle<Node>> {
        let is_kin =
            |node: &&Node| node.name().trim_end_matches(char::is_numeric) == format!("{kind} ");
        let number = self.stage.scene.graph.linear_iter().filter(is_kin).count() + 1;
        self.stage.instance(prefab, &format!("{kind} {number}"), self.group, place)
    }

    pub fn script<S: ScriptTrait>(&mut self, node: Handle<Node>) -> Result<&mut S> {
        let script = self.stage.scene.graph[node].try_get_script_mut::<S>();
        script.ok_or("its prefab lacks it").context(|| format!("cannot set {}", type_name::<S>()))
    }

    pub fn settings(&mut self, title: &str, modes: &[&str]) {
        let node = self.stage.pivot("Settings", self.group, [0.0; 3]);
        let modes = ModeList::of(modes);
        let settings = ArenaSettings {
            title: title.to_owned().into(),
            modes: modes.into(),
            ..Default::default()
        };
        self.stage.add_script(node, settings);
    }

    /// A spawn point that looks along +Z, turned to the left by `degrees`.
    pub fn spawn(&mut self, place: Point, degrees: f32) -> Result<Handle<Node>> {
        let node = self.place("spawn_point", "Spawn point", place)?;
        self.stage.turn(node, degrees);
        Ok(node)
    }

    pub fn spawn_facing(&mut self, place: Point, [x, z]: Spot, team: Allegiance) -> Result<()> {
        let node = self.spawn(place, (x - place[0]).atan2(z - place[2]).to_degrees().round())?;
        if team != Allegiance::Anyone {
            self.script::<SpawnPoint>(node)?.team.set_value_and_mark_modified(team);
        }
        Ok(())
    }

    pub fn spawner(&mut self, place: Point, weapons: &[&str]) -> Result<()> {
        let node = self.place("weapon_spawner", "Weapon spawner", place)?;
        let weapons = prefabs::weapons(self.stage, weapons)?;
        self.script::<WeaponSpawner>(node)?.weapons.set_value_and_mark_modified(weapons);
        Ok(())
    }

    pub fn health(&mut self, place: Point) -> Result<()> {
        self.place("health_pack", "Health pack", place).map(drop)
    }

    pub fn jetpack(&mut self, place: Point) -> Result<()> {
        self.place("jetpack", "Jetpack", place).map(drop)
    }

    pub fn armour(&mut self, place: Point) -> Result<()> {
        self.place("armour", "Armour", place).map(drop)
    }

    pub fn power(&mut self, place: Point) -> Result<()> {
        self.place("power", "Power", place).map(drop)
    }

    pub fn jump_pad(&mut self, place: Point, target: Point) -> Result<()> {
        let pad = self.place("jump_pad", "Jump pad", place)?;
        let graph = &mut self.stage.scene.graph;
        let found = graph.find_by_name(pad, "Target").ok_or("its prefab has no Target");
        let (node, _) = found.context(|| "cannot aim a jump pad".to_owned())?;
        let offset = Vec3::from(target) - Vec3::from(place);
        graph[node].local_transform_mut().set_position(offset.into());
        Ok(())
    }

    /// Molten glaze inside a striped kerb, from a corner on the floor to the opposite one.
    pub fn pool(&mut self, corner: Point, [x, z]: Spot) -> Result<()> {
        let (corner, opposite) = (Vec3::from(corner), vec3(x, corner[1], z));
        let (low, high) = (corner.min(opposite), corner.max(opposite) + Vec3::Y * KERB.y);
        let (near, far) = (low + KERB, high - KERB);
        let mut pool = self.part("Pool");
        for (from, to) in [
            (low, near.with_x(far.x)),
            (low.with_x(far.x), high.with_z(far.z)),
            (far.with_x(near.x), high),
            (low.with_z(near.z), high.with_x(near.x)),
        ] {
            pool.block("Kerb", "warning", from.into(), to.into())?;
        }
        let centre = low.midpoint(high).with_y(low.y + POOL_DEPTH / 2.0);
        let hazard = pool.place("hazard", "Hazard", centre.into())?;
        let size = (far - near).with_y(POOL_DEPTH);
        pool.stage.scene.graph[hazard].local_transform_mut().set_scale(size.into());
        Ok(())
    }

    pub fn route(&mut self, name: &str, stops: &[Point]) -> Result<()> {
        let mut route = self.part(&format!("Route {name}"));
        // Numbered in tens, so that a designer can put another between two.
        for (order, &place) in (10..).step_by(10).zip(stops) {
            let node = route.place("waypoint", "Waypoint", place)?;
            let waypoint = route.script::<Waypoint>(node)?;
            waypoint.route.set_value_and_mark_modified(name.to_owned());
            waypoint.order.set_value_and_mark_modified(order);
        }
        Ok(())
    }

    pub fn gate(&mut self, place: Point, degrees: f32, order: u32) -> Result<()> {
        let node = self.place("race/gate", "Gate", place)?;
        self.stage.turn(node, degrees);
        self.script::<Checkpoint>(node)?.order.set_value_and_mark_modified(order);
        Ok(())
    }

    pub fn buoy(&mut self, place: Point) -> Result<()> {
        self.place("race/buoy", "Buoy", place).map(drop)
    }

    fn brief(&mut self, node: Handle<Node>, post: Post) -> Result<()> {
        let guard = self.script::<Guard>(node)?;
        guard.route.set_value_and_mark_modified(post.route.to_owned());
        guard.notice_m.set_value_and_mark_modified(post.notice_m);
        let Some(elite) = post.elite else { return Ok(()) };
        guard.title.set_value_and_mark_modified(elite.title.to_owned());
        guard.attack_m.set_value_and_mark_modified(elite.attack_m);
        let weapons = prefabs::weapons(self.stage, &[elite.weapon])?;
        self.script::<Inventory>(node)?.starting_weapons.set_value_and_mark_modified(weapons);
        self.script::<HealthSync>(node)?.max_health.set_value_and_mark_modified(elite.health);
        Ok(())
    }

    pub fn drone(&mut self, place: Point, post: Post) -> Result<()> {
        let node = self.place("drone", "Drone", place)?;
        self.brief(node, post)
    }

    pub fn turret(&mut self, place: Point, degrees: f32, post: Post) -> Result<()> {
        let node = self.place("turret", "Turret", place)?;
        self.stage.turn(node, degrees);
        self.brief(node, post)
    }

    pub fn flag(&mut self, place: Point, team: Team) -> Result<()> {
        let prefab = format!("flag_{}", team.name().to_lowercase());
        self.stage.instance(&prefab, &format!("{} flag", team.name()), self.group, place).map(drop)
    }

    pub fn objective(&mut self, goal: Goal, place: Point, task: Task) -> Result<&mut Objective> {
        let prefab = format!("objective_{goal:?}").to_lowercase();
        let node = self.stage.instance(&prefab, task.text, self.group, place)?;
        let objective = self.script::<Objective>(node)?;
        objective.text.set_value_and_mark_modified(task.text.to_owned());
        objective.stage.set_value_and_mark_modified(task.stage);
        objective.optional.set_value_and_mark_modified(task.optional);
        Ok(objective)
    }
}
