//! Puts people at a chosen place as soon as they are in the match: where they stood before a saved
//! file was loaded, or where the editor's camera was.

use super::current::CurrentMatch;
use super::guests::Guests;
use crate::protocol::ToClient;
use glam::Vec3;
use ringer_game::scripts::{Inventory, Phase};
use ringer_game::simulation::{Equipment, Input, Simulation};
use ringer_net::transport::PeerId;
use ringer_rules::{Aim, NetId};
use std::collections::BTreeMap;

/// Someone who is put further than this from where they asked to be, in metres, looks level.
const SAME_VIEW_M: f32 = 3.0;

#[derive(Clone)]
struct Standing {
    feet: Vec3,
    aim: Aim,
    /// The names of their weapons, with the one in hand first.
    weapons: Vec<String>,
}

#[derive(Clone)]
pub(super) struct Whereabouts {
    /// Where the host's eyes are to be in the first match.
    start: Option<(Vec3, Aim)>,
    waiting: BTreeMap<PeerId, Standing>,
    greetings: BTreeMap<PeerId, String>,
}

impl Whereabouts {
    pub fn new(start: Option<(Vec3, Aim)>) -> Self {
        Self { start, waiting: BTreeMap::new(), greetings: BTreeMap::new() }
    }

    /// Where everyone is now. Those who are still loading keep the place that they had.
    pub fn of_everyone(&self, guests: &Guests, simulation: &Simulation) -> Self {
        let mut all = self.clone();
        for (&peer, guest) in &guests.connected {
            if let Some(standing) = guest.player().and_then(|it| standing_of(it, simulation)) {
                all.waiting.insert(peer, standing);
            }
        }
        all
    }

    /// A match in another arena has no use for the old places.
    pub fn forget(&mut self) {
        self.waiting.clear();
    }

    /// Shows `news` to everyone once they are in the match. A window that is loading shows none.
    pub fn greet(&mut self, guests: &Guests, news: &str) {
        self.greetings = guests.connected.keys().map(|&peer| (peer, news.to_owned())).collect();
    }

    /// Call it after each tick.
    pub fn update(&mut self, guests: &mut Guests, current: &mut CurrentMatch) {
        self.greetings.retain(|&peer, news| {
            let Some(guest) = guests.get(peer) else { return false };
            let is_in = guest.player().is_some();
            if is_in {
                guests.tell(peer, &ToClient::Notice(news.clone()));
            }
            !is_in
        });
        if self.start.is_some()
            && let Some(&host) = guests.peers(|guest| guest.is_host).first()
            && let Some((eye, aim)) = self.start.take()
        {
            let feet = eye - current.simulation.authority().rules().movement.eye(Vec3::ZERO, false);
            self.waiting.insert(host, Standing { feet, aim, weapons: Vec::new() });
        }
        // A place on a starting grid is the mode's to give.
        if current.mode().lines_up() || current.is_blind() {
            self.forget();
        }
        let simulation = &mut current.simulation;
        self.waiting.retain(|&peer, standing| {
            let Some(guest) = guests.get(peer).filter(|it| !it.request.spectate) else {
                return false;
            };
            let Some(player) = guest.player() else { return true };
            if simulation.status().phase == Phase::Countdown {
                simulation.submit(Input::Start);
            }
            let is_alive = simulation.authority().bounds_of(player).is_some();
            if is_alive {
                put_back(player, standing, simulation);
            }
            !is_alive
        });
    }
}

fn standing_of(player: NetId, simulation: &Simulation) -> Option<Standing> {
    let pose = simulation.presence(player)?.pose()?;
    let mut weapons = Vec::new();
    if let Some(Inventory { loadout, .. }) = simulation.script(player) {
        let arsenal = simulation.authority().rules().arsenal.iter();
        let mut owned: Vec<_> = arsenal.filter(|(id, _)| loadout.owns(*id)).collect();
        owned.sort_by_key(|(id, _)| *id != loadout.current);
        weapons.extend(owned.into_iter().map(|(_, weapon)| weapon.name.clone()));
    }
    Some(Standing { feet: pose.feet, aim: pose.aim, weapons })
}

fn put_back(player: NetId, standing: &Standing, simulation: &mut Simulation) {
    if let Some(feet) = simulation.floor_near(standing.feet) {
        let is_there = feet.distance(standing.feet) <= SAME_VIEW_M;
        let aim = if is_there { standing.aim } else { Aim { pitch: 0, ..standing.aim } };
        simulation.submit(Input::Teleport { player, feet, aim });
    }
    let arsenal = &simulation.authority().rules().arsenal;
    let id_of = |name: &String| Some(arsenal.iter().find(|(_, weapon)| weapon.name == *name)?.0);
    let weapons = standing.weapons.iter().filter_map(id_of).collect();
    simulation.submit(Input::Equip(player, Equipment { health: 1.0, armour: 0.0, weapons }));
}
