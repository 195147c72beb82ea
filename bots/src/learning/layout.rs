//! Which numbers an observation has, and in what order.

use super::features::Features;
use super::viewpoint::Viewpoint;
use super::{LearningGuide, rays};
use crate::language::{Gear, Words};
use crate::percept::{
    Enemy, Excerpt, Goal, Message, Own, Pain, Pickup, Score, Shot, Sound, Teammate,
};
use crate::{Brain, Percept, Situation};
use ringer_rules::collision::World;
use serde::{Deserialize, Serialize};

/// It rises whenever the same [`Layout`] would give other numbers, which a trained policy would misread.
pub const OBSERVATION_VERSION: u32 = 1;
/// The most of each kind of thing in a layout.
const MOST: usize = 64;
const EVENTS: [&str; 4] = ["spawn", "hurt", "hit", "kill"];
const WEAPON: [&str; 4] = ["owned", "held", "ammo", "held_by_enemy"];

/// The shape of an observation. A trained policy keeps the one that it learned with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    /// [`OBSERVATION_VERSION`].
    pub version: u32,
    /// How many enemies have room in it.
    pub enemies: usize,
    /// How many teammates have room in it.
    pub teammates: usize,
    /// How many of the places that teammates have told of have room in it.
    pub messages: usize,
    /// How many shots have room in it.
    pub shots: usize,
    /// How many sounds have room in it.
    pub sounds: usize,
    /// How many level rays are cast. With none, the aim and the floor are not probed either.
    pub rays: usize,
    /// The names of the weapons that are told apart.
    pub weapons: Vec<String>,
    /// The kinds of pickup. One of each is observed.
    pub pickups: Vec<String>,
    /// The words of the goals.
    pub goals: Vec<String>,
    /// The mode's gauges, each with the value that is observed as 1.
    pub gauges: Vec<(String, f32)>,
}

impl Layout {
    /// The usual layout for a mode. One that has no `weapons` has no pickups either.
    pub fn new(guide: &LearningGuide, has_teams: bool, weapons: Vec<String>) -> Self {
        let gear = Gear::NAMES.iter().filter(|_| !weapons.is_empty());
        Self {
            version: OBSERVATION_VERSION,
            enemies: 2,
            teammates: if has_teams { 2 } else { 0 },
            messages: has_teams.into(),
            shots: 2,
            sounds: 1,
            rays: 0,
            pickups: gear.map(|&gear| gear.to_owned()).collect(),
            weapons,
            goals: guide.goals.iter().map(|&goal| goal.to_owned()).collect(),
            gauges: guide.gauges.iter().map(|&(name, full)| (name.to_owned(), full)).collect(),
        }
    }

    /// Says what is wrong with a layout that came from outside.
    pub fn check(&self) -> Result<(), String> {
        if self.version != OBSERVATION_VERSION {
            return Err(format!(
                "the policy learned from observations of version {}, and this Ringer makes version {OBSERVATION_VERSION}; train it again",
                self.version
            ));
        }
        let counts = [
            ("enemies", self.enemies),
            ("teammates", self.teammates),
            ("messages", self.messages),
            ("shots", self.shots),
            ("sounds", self.sounds),
            ("rays", self.rays),
            ("weapons", self.weapons.len()),
            ("pickups", self.pickups.len()),
            ("goals", self.goals.len()),
            ("gauges", self.gauges.len()),
        ];
        match counts.into_iter().find(|&(_, count)| count > MOST) {
            Some((kind, count)) => {
                Err(format!("an observation has at most {MOST} {kind}, and that is {count}"))
            }
            None => Ok(()),
        }
    }

    /// The name of each number, in the order of [`Self::observe`].
    pub fn names(&self) -> Vec<String> {
        let mut names = Vec::new();
        let mut add = |group: &str, parts: &[&[&str]]| {
            names.extend(parts.concat().iter().map(|part| format!("{group}.{part}")));
        };
        let place = &Viewpoint::PLACE[..];
        add("score", &[Score::NAMES]);
        add("me", &[Own::NAMES]);
        add("event", &[&EVENTS]);
        add("hurt", &[Pain::NAMES]);
        for (kind, count, parts) in [
            ("enemy", self.enemies, Enemy::NAMES),
            ("teammate", self.teammates, Teammate::NAMES),
            ("message", self.messages, Message::NAMES),
            ("shot", self.shots, Shot::NAMES),
            ("sound", self.sounds, Sound::NAMES),
        ] {
            (0..count).for_each(|number| add(&format!("{kind}{number}"), &[place, parts]));
        }
        self.weapons.iter().for_each(|name| add(&format!("weapon.{name}"), &[&WEAPON]));
        for kind in &self.pickups {
            add(&format!("pickup.{kind}"), &[place, Pickup::NAMES]);
        }
        self.goals.iter().for_each(|name| add(&format!("goal.{name}"), &[place, Goal::NAMES]));
        self.gauges.iter().for_each(|(name, _)| add("mode", &[&[name]]));
        if self.rays > 0 {
            names.extend(rays::names(self.rays));
        }
        names
    }

    /// Adds to `row` one number from -1 to 1 for each of [`Self::names`]. What is not known is 0,
    /// and a dead bot knows only the score.
    pub fn observe(&self, percept: &Percept, world: &World, row: &mut Vec<f32>) {
        let (start, me) = (row.len(), &percept.me);
        let view = &Viewpoint::of(me);
        percept.score.write(view, row);
        let after_score = row.len();
        me.write(view, row);
        row.extend(EVENTS.map(|event| f32::from(percept.events.contains(&event))));
        match &percept.hurt {
            Some(pain) => pain.write(view, row),
            None => row.resize(row.len() + Pain::NAMES.len(), 0.0),
        }

        (0..self.enemies).for_each(|at| placed(percept.enemies.get(at), view, row));
        (0..self.teammates).for_each(|at| placed(percept.teammates.get(at), view, row));
        let mut messages = percept.messages.iter().filter(|message| message.position.is_some());
        (0..self.messages).for_each(|_| placed(messages.next(), view, row));
        let mut shots: Vec<_> = percept.shots.iter().collect();
        let distance = |shot: &Shot| shot.position.distance_squared(me.position);
        shots.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        (0..self.shots).for_each(|at| placed(shots.get(at).copied(), view, row));
        (0..self.sounds).for_each(|at| placed(percept.sounds.get(at), view, row));

        let enemys = percept.enemies.first().and_then(|enemy| enemy.weapon.as_ref());
        for name in &self.weapons {
            let own = me.weapons.iter().find(|weapon| weapon.name == *name);
            let [owned, held, held_by_enemy] =
                [own.is_some(), me.weapon == *name, enemys == Some(name)].map(f32::from);
            row.extend([owned, held, own.map_or(0.0, |weapon| weapon.ammo), held_by_enemy]);
        }
        for kind in &self.pickups {
            let of_kind = percept.pickups.iter().filter(|pickup| pickup.kind == kind);
            placed(of_kind.min_by_key(|pickup| !pickup.wanted), view, row);
        }
        for name in &self.goals {
            placed(percept.goals.iter().find(|goal| goal.name == name), view, row);
        }
        for (name, full) in &self.gauges {
            row.push(percept.mode.get(name.as_str()).map_or(0.0, |value| value / full));
        }
        if self.rays > 0 {
            rays::cast(self.rays, view, world, row);
        }

        if me.health <= 0.0 {
            row[after_score..].fill(0.0);
        }
        for number in &mut row[start..] {
            *number = if number.is_nan() { 0.0 } else { number.clamp(-1.0, 1.0) };
        }
    }
}

impl Brain {
    /// Adds to `row` what [`Layout::observe`] makes of the [`Self::percept`].
    pub fn observe(&self, layout: &Layout, situation: &Situation, row: &mut Vec<f32>) {
        // The first enemy's weapon is observed even where no enemy has room.
        let excerpt =
            Excerpt { enemies: layout.enemies.max(1), has_goals: !layout.goals.is_empty() };
        layout.observe(&self.percept_for(Some(excerpt), situation), situation.world, row);
    }
}

/// Adds the place and the numbers of a thing, or as many zeros if there is none.
fn placed<T: Features>(thing: Option<&T>, view: &Viewpoint, row: &mut Vec<f32>) {
    match thing.and_then(|thing| Some((thing, thing.place()?))) {
        Some((thing, place)) => {
            row.extend(view.place(place));
            thing.write(view, row);
        }
        None => row.resize(row.len() + Viewpoint::PLACE.len() + T::NAMES.len(), 0.0),
    }
}
