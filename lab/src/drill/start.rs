//! Puts the players of a drill on their marks. It does so through inputs alone, so that the replay
//! of a play verifies without the drill.

use super::file::Start;
use super::ledger::{Ledger, Moment, weapon_named};
use super::words::Place;
use glam::Vec3;
use ringer_game::simulation::{Equipment, Input, Simulation, settled};
use ringer_rules::{Aim, NetId, Random, flat};
use std::collections::BTreeMap;
use std::f32::consts::PI;

/// How many spots are tried before a start is given up as having no room.
const TRIES: usize = 2000;
/// The least distance between two players at the start, in metres.
const ELBOW_ROOM_M: f32 = 1.0;
/// A spot that is more than this far above or below a place is on another floor.
const SAME_FLOOR_M: f32 = 2.0;

/// Chooses where the players stand, all at once or for one who respawns.
struct Placer<'a> {
    moment: Moment<'a>,
    random: &'a mut Random,
    /// The feet of every living player, which are moved as they are placed.
    feet: BTreeMap<NetId, Vec3>,
}

/// Begins a life of each of `players` as its start says.
pub(super) fn begin(
    simulation: &mut Simulation,
    ledger: &Ledger,
    players: &[(NetId, &Start)],
    random: &mut Random,
) -> Result<(), String> {
    let figures = &simulation.authority().last_tick.figures;
    let feet = figures.iter().map(|figure| (figure.id, figure.pose.feet)).collect();
    let mut placer = Placer { moment: Moment::of(simulation, ledger), random, feet };
    // One who starts beside another player has to know where that one is.
    let follows = |start: &Start| start.at.iter().any(|it| matches!(it, Place::Player { .. }));
    let mut in_order = players.to_vec();
    in_order.sort_by_key(|(_, start)| follows(start));
    for (player, start) in in_order {
        placer.place(player, start)?;
    }
    let mut inputs = Vec::new();
    for &(player, start) in players {
        inputs.extend(placer.teleport(player, start)?);
        let weapons = start.weapons.iter().filter_map(|name| weapon_named(simulation, name));
        let (health, armour) = (start.health, start.armour);
        inputs.push(Input::Equip(player, Equipment { health, armour, weapons: weapons.collect() }));
        inputs.extend(start.invincible.then_some(Input::Invincible(player, true)));
    }
    for input in inputs {
        simulation.submit(input);
    }
    Ok(())
}

impl Placer<'_> {
    fn positions(&self, place: &Place, asker: NetId) -> Result<Vec<Vec3>, String> {
        let positions = match place {
            Place::Player { name } => {
                let others = self.moment.ledger.players(name).filter(|&id| id != asker);
                // A player who respawns may find the other dead, and then stays where they are.
                return Ok(others.filter_map(|id| self.feet.get(&id).copied()).collect());
            }
            _ => self.moment.positions(place, asker),
        };
        if positions.is_empty() {
            return Err(format!("{} is not there when the play begins", place.phrase()));
        }
        Ok(positions)
    }

    fn place(&mut self, player: NetId, start: &Start) -> Result<(), String> {
        let Some(place) = self.random.pick(&start.at) else { return Ok(()) };
        let positions = self.positions(place, player)?;
        let Some(&centre) = self.random.pick(&positions) else { return Ok(()) };
        self.feet.remove(&player);
        let spot = (0..TRIES).find_map(|_| self.try_spot(place, centre, start.within_m));
        let no_room = || {
            format!("there is no room to stand within {} m of {}", start.within_m, place.phrase())
        };
        self.feet.insert(player, spot.ok_or_else(no_room)?);
        Ok(())
    }

    fn try_spot(&mut self, place: &Place, centre: Vec3, within_m: f32) -> Option<Vec3> {
        let situation = self.moment.simulation.authority().situation();
        let (world, tuning) = (situation.world, situation.tuning);
        let feet = match place {
            Place::Zone { name } => {
                let spot = situation.navmesh.random_spot(centre, self.random)?;
                let feet = settled(spot, world, tuning)?;
                situation.navmesh.zone(name)?.contains(feet).then_some(feet)?
            }
            _ => {
                let heading = Aim::from_radians(self.random.between(-PI, PI), 0.0).forward();
                let offset = heading * within_m * self.random.unit().sqrt();
                let feet = settled(centre + offset, world, tuning)?;
                // Nobody starts behind a wall from the place, or off its floor.
                let is_beside = (feet.y - centre.y).abs() < SAME_FLOOR_M
                    && world.is_clear(tuning.eye(centre, false), tuning.eye(feet, false));
                is_beside.then_some(feet)?
            }
        };
        let is_safe =
            world.damage_rate(tuning.bounds(feet, false)) == 0.0 && world.pad_under(feet).is_none();
        let is_free = self.feet.values().all(|other| other.distance(feet) >= ELBOW_ROOM_M);
        (is_safe && is_free).then_some(feet)
    }

    fn teleport(&mut self, player: NetId, start: &Start) -> Result<Option<Input>, String> {
        let is_moved = !start.at.is_empty() || start.facing.is_some();
        let Some(&feet) = self.feet.get(&player).filter(|_| is_moved) else { return Ok(None) };
        let faced = start.facing.as_ref().map(|it| self.positions(it, player)).transpose()?;
        let nearest = (faced.unwrap_or_default().into_iter())
            .min_by(|a, b| a.distance(feet).total_cmp(&b.distance(feet)));
        let aim = match nearest {
            Some(target) => Aim::towards(flat(target - feet)),
            None => Aim::from_radians(self.random.between(-PI, PI), 0.0),
        };
        Ok(Some(Input::Teleport { player, feet, aim }))
    }
}
