//! What is true of the players in a play of a drill: now, and added up since it began.

use super::judge::Truth;
use super::phrases::THE_BOT;
use super::words::{Condition, Measure, Place};
use glam::Vec3;
use ringer_bots::language::{Traits, Words};
use ringer_bots::{Figure, Me, Pickup};
use ringer_game::scripts::{Bot, PlayerStats};
use ringer_game::simulation::{Marker, PlayerReport, Simulation};
use ringer_rules::files::equal_but_for_case;
use ringer_rules::weapons::WeaponId;
use ringer_rules::{NetId, TICK_SECONDS};
use std::collections::{BTreeMap, BTreeSet};

/// The distance to a place that is not there, as it is in a chart.
const NOWHERE_M: f32 = 1000.0;
/// The ticks before a play is judged. The first spawns the players, and a bot that is then moved
/// takes two more to face the way that it was turned.
pub(super) const SETTLING_TICKS: u32 = 3;

/// The seconds for which a play has been judged.
pub(super) fn seconds_played(simulation: &Simulation) -> f32 {
    simulation.ticks_played().saturating_sub(SETTLING_TICKS) as f32 * TICK_SECONDS
}

/// What one player has done. It outlasts a player who leaves.
#[derive(Default)]
struct Totals {
    kills: u32,
    deaths: u32,
    damage_dealt: f32,
    damage_taken: f32,
    /// The name of each item that they took, once for each time.
    taken: Vec<String>,
    zones: BTreeSet<String>,
}

#[derive(Default)]
pub(super) struct Ledger {
    /// Each player, under each name by which the drill can call them.
    names: Vec<(String, NetId)>,
    totals: BTreeMap<NetId, Totals>,
    /// What each pickup held last. One that has just been taken no longer tells.
    items: BTreeMap<NetId, String>,
}

/// A match as it stands, with its ledger.
#[derive(Clone, Copy)]
pub(super) struct Moment<'a> {
    pub simulation: &'a Simulation,
    pub ledger: &'a Ledger,
    /// While players are being counted, the one whose turn it is.
    only: Option<NetId>,
}

pub(super) fn weapon_named(simulation: &Simulation, name: &str) -> Option<WeaponId> {
    let mut weapons = simulation.authority().rules().arsenal.iter();
    weapons.find(|(_, weapon)| equal_but_for_case(&weapon.name, name)).map(|(id, _)| id)
}

/// Whether the item called `held` is what `wanted` asks for. "Weapon" stands for any weapon.
fn is_item(simulation: &Simulation, held: &str, wanted: &str) -> bool {
    equal_but_for_case(held, wanted)
        || (equal_but_for_case(wanted, "Weapon") && weapon_named(simulation, held).is_some())
}

impl Ledger {
    pub fn enrol(&mut self, name: &str, player: NetId) {
        self.names.push((name.to_owned(), player));
        self.totals.entry(player).or_default();
    }

    /// Notes what the pickups hold, without counting anything for the players.
    pub fn take_stock(&mut self, simulation: &Simulation) {
        let situation = simulation.authority().situation();
        for pickup in situation.pickups.iter().filter(|pickup| pickup.stocked) {
            let weapon = pickup.weapon.and_then(|id| situation.arsenal.get(id));
            let name = weapon.map_or(pickup.gear.name(), |weapon| &weapon.name);
            if self.items.get(&pickup.id).is_none_or(|known| known != name) {
                self.items.insert(pickup.id, name.to_owned());
            }
        }
    }

    /// Adds the tick that has just been run.
    pub fn note(&mut self, simulation: &Simulation) {
        let (seen, situation) =
            (&simulation.authority().last_tick, simulation.authority().situation());
        for (&player, totals) in &mut self.totals {
            let Some(me) = seen.me(player) else { continue };
            totals.kills = me.kills + me.guards;
            totals.deaths = me.deaths;
            for (damage, share) in &seen.wounds {
                let is_at_enemy = !me.faction.is_allied(seen.faction_of(damage.victim));
                if damage.victim == player {
                    totals.damage_taken += share;
                } else if damage.attacker == Some(player) && is_at_enemy {
                    totals.damage_dealt += share;
                }
            }
            let taken = seen.pickups.iter().filter(|pickup| pickup.taker == Some(player));
            totals.taken.extend(taken.filter_map(|pickup| self.items.get(&pickup.id).cloned()));
            for zone in situation.navmesh.zones().iter() {
                if me.health > 0.0 && zone.contains(me.body.feet) {
                    totals.zones.insert(zone.title());
                }
            }
        }
        self.take_stock(simulation);
    }

    pub fn players(&self, who: &str) -> impl Iterator<Item = NetId> {
        let named = self.names.iter().filter(move |(name, _)| equal_but_for_case(name, who));
        named.map(|(_, player)| *player)
    }
}

impl<'a> Moment<'a> {
    pub fn of(simulation: &'a Simulation, ledger: &'a Ledger) -> Self {
        Self { simulation, ledger, only: None }
    }

    fn of_everyone(self) -> Self {
        Self { only: None, ..self }
    }

    fn players(self, who: &str) -> impl Iterator<Item = NetId> {
        self.ledger.players(who).filter(move |&id| self.only.is_none_or(|only| only == id))
    }

    fn present(self, who: &str) -> impl Iterator<Item = &'a Me> {
        self.players(who).filter_map(move |id| self.simulation.authority().last_tick.me(id))
    }

    fn living(self, who: &str) -> impl Iterator<Item = &'a Me> {
        self.present(who).filter(|me| me.health > 0.0)
    }

    fn reports(self, who: &str) -> impl Iterator<Item = PlayerReport> {
        self.players(who).filter_map(move |id| {
            Some(self.simulation.report_on(id, self.simulation.script::<PlayerStats>(id)?))
        })
    }

    /// Everywhere that `place` is now, leaving out the player `asker`. A zone is its middle.
    pub fn positions(self, place: &Place, asker: NetId) -> Vec<Vec3> {
        let (simulation, situation) = (self.simulation, self.simulation.authority().situation());
        match place {
            &Place::Point { x, y, z } => vec![Vec3::new(x, y, z)],
            Place::Zone { name } => {
                Vec::from_iter(situation.navmesh.zone(name).and_then(|it| it.place))
            }
            Place::Item { name } => {
                let holds_it = |pickup: &&Pickup| {
                    let held = self.ledger.items.get(&pickup.id);
                    held.is_some_and(|held| is_item(simulation, held, name))
                };
                situation.pickups.iter().filter(holds_it).map(|pickup| pickup.place).collect()
            }
            Place::Marker { label } => {
                let markers = markers_in(simulation).into_iter();
                let shown = markers.filter(|it| it.only_for.is_none_or(|only| only == asker));
                shown.filter(|it| equal_but_for_case(&it.label, label)).map(|it| it.place).collect()
            }
            Place::Player { name } => self
                .of_everyone()
                .living(name)
                .filter(|it| it.id != asker)
                .map(|it| it.body.feet)
                .collect(),
        }
    }

    /// The labels of the markers that the bot is shown now.
    pub fn marker_labels(self) -> impl Iterator<Item = String> {
        let (markers, bot) = (markers_in(self.simulation), self.ledger.players(THE_BOT).next());
        let shown =
            markers.into_iter().filter(move |it| it.only_for.is_none() || it.only_for == bot);
        shown.map(|marker| marker.label)
    }

    fn is_in_zone(self, me: &Me, name: &str) -> bool {
        let zone = self.simulation.authority().situation().navmesh.zone(name);
        zone.is_some_and(|zone| zone.contains(me.body.feet))
    }

    fn distance(self, who: &str, place: &Place) -> f32 {
        let from = |me: &Me| match place {
            Place::Zone { name } if self.is_in_zone(me, name) => 0.0,
            _ => (self.positions(place, me.id).into_iter())
                .map(|position| position.distance(me.body.feet))
                .fold(NOWHERE_M, f32::min),
        };
        self.living(who).map(from).fold(NOWHERE_M, f32::min)
    }

    /// Whether the head of `other` is in the cone of sight of `watcher`, with nothing between them.
    fn sees(self, watcher: &Figure, other: &Figure) -> bool {
        let (simulation, situation) = (self.simulation, self.simulation.authority().situation());
        let brain = Bot::brain_of(simulation.objects(), simulation.graph(), watcher.id);
        let traits = brain.map_or(Traits::default(), |it| it.chart().behaviour().traits.capped());
        let (eye, head) = (watcher.pose.eye(situation.tuning), other.pose.eye(situation.tuning));
        let edge = libm::cosf(traits.view_deg.to_radians() / 2.0);
        (head - eye).dot(watcher.pose.aim.direction()) >= edge * head.distance(eye)
            && situation.world.is_clear(eye, head)
    }

    /// Whether `test` holds for any of `who` together with any enemy of theirs.
    fn with_an_enemy(self, who: &str, test: impl Fn(&Figure, &Figure) -> bool) -> bool {
        let figures = &self.simulation.authority().last_tick.figures;
        let mut own = self.players(who).filter_map(|id| figures.iter().find(|it| it.id == id));
        own.any(|own| {
            let is_enemy = |it: &&Figure| it.id != own.id && !it.faction.is_allied(own.faction);
            figures.iter().filter(is_enemy).any(|enemy| test(own, enemy))
        })
    }
}

impl Truth for Moment<'_> {
    fn holds(&self, condition: &Condition, who: &str) -> bool {
        let weapon_id = |name| weapon_named(self.simulation, name);
        match condition {
            Condition::Always => true,
            Condition::Alive => self.living(who).next().is_some(),
            Condition::Seen => self.with_an_enemy(who, |own, enemy| self.sees(enemy, own)),
            Condition::Sees => self.with_an_enemy(who, |own, enemy| self.sees(own, enemy)),
            Condition::HasPower => self.living(who).any(|me| me.power_s > 0.0),
            Condition::Holds { weapon } => {
                self.living(who).any(|me| Some(me.loadout.current) == weapon_id(weapon))
            }
            Condition::Owns { weapon } => {
                self.living(who).any(|me| weapon_id(weapon).is_some_and(|id| me.loadout.owns(id)))
            }
            Condition::InZone { name } => self.living(who).any(|me| self.is_in_zone(me, name)),
            Condition::Near { place, metres } => self.distance(who, place) <= *metres,
            Condition::AtLeast { measure, value } => self.measure(measure, who) >= *value,
            Condition::AtMost { measure, value } => self.measure(measure, who) <= *value,
            Condition::All { of } => of.iter().all(|part| self.holds(part, who)),
            Condition::Any { of } => of.iter().any(|part| self.holds(part, who)),
            Condition::Not { of } => !of.iter().any(|part| self.holds(part, who)),
            Condition::Of { who, when } => self.of_everyone().holds(when, who),
        }
    }

    fn measure(&self, measure: &Measure, who: &str) -> f32 {
        let totals = || self.players(who).filter_map(|id| self.ledger.totals.get(&id));
        let sum = |of: fn(&Totals) -> f32| totals().map(of).sum();
        let best = |of: fn(&Me) -> f32| self.present(who).map(of).reduce(f32::max).unwrap_or(0.0);
        match measure {
            Measure::Health => best(|me| me.health),
            Measure::Armour => best(|me| me.armour),
            Measure::Weapons => {
                self.living(who).map(|me| me.loadout.owned.count_ones()).max().unwrap_or(0) as f32
            }
            Measure::Kills => sum(|it| it.kills as f32),
            Measure::Deaths => sum(|it| it.deaths as f32),
            Measure::DamageDealt => sum(|it| it.damage_dealt),
            Measure::DamageTaken => sum(|it| it.damage_taken),
            Measure::Shots => self.reports(who).map(|it| it.shots as f32).sum(),
            Measure::Accuracy => {
                let hits: f32 = self.reports(who).map(|it| it.hits as f32).sum();
                hits / self.measure(&Measure::Shots, who).max(1.0)
            }
            Measure::Taken { item } => {
                let taken = totals().flat_map(|it| &it.taken);
                taken.filter(|held| is_item(self.simulation, held, item)).count() as f32
            }
            Measure::ZonesVisited => {
                totals().flat_map(|it| &it.zones).collect::<BTreeSet<_>>().len() as f32
            }
            Measure::Distance { to } => self.distance(who, to),
            Measure::Score => best(|me| me.standing.side as f32),
            Measure::RivalScore => best(|me| me.standing.rival as f32),
            Measure::Lead => best(|me| me.standing.side as f32 - me.standing.rival as f32),
            Measure::Count { name } => {
                let statistics = self.simulation.settings().mode.statistics();
                let statistic = statistics.iter().find(|it| it.name == name);
                let reports: Vec<_> = self.reports(who).collect();
                statistic.and_then(|it| it.over(&reports)).unwrap_or(0.0) as f32
            }
            Measure::HowMany { when } => {
                let counts = |&id: &NetId| Self { only: Some(id), ..*self }.holds(when, who);
                self.players(who).filter(counts).count() as f32
            }
            Measure::Seconds => seconds_played(self.simulation),
        }
    }
}

fn markers_in(simulation: &Simulation) -> Vec<Marker> {
    let (mode, world) = (simulation.settings().mode, simulation.authority().world());
    mode.markers(simulation.objects(), simulation.graph(), world)
}
