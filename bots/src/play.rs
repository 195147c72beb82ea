//! The faults of a chart that only play shows.

use crate::play_counts::PlayCounts;
use crate::{Brain, Navmesh, THINK_TICKS};
use ringer_rules::{TICK_RATE, printable};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// A record lists no more than this many states, flickers or zones, and cuts a name to this length.
const MAX_LISTED: usize = 64;
/// A finding names no more than this many states.
const MAX_NAMED: usize = 8;
/// A fault that lasted fewer thinks than this in all may be chance.
const MIN_THINKS: u64 = 30;
/// Flicker for less than one think in this many does a bot no harm.
const FLICKER_SHARE: u64 = 20;

/// What play has shown of one bot's chart, in one match or in many. Times are counted in thinks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PlayRecord {
    /// The thinks for which the bot was alive.
    pub thinks: u64,
    /// Those that it sat out, because its chart had done more than its share of work.
    pub skipped: u64,
    /// Those in which it was armed and had an enemy in sight.
    pub facing_enemy: u64,
    /// Those of `facing_enemy` in which an action asked to fire.
    pub asked_to_fire: u64,
    /// Whether it ever pulled the trigger.
    pub fired: bool,
    /// The states that it went back and forth between.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub flickers: Vec<Flicker>,
    /// The states that it never entered, in file order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unreached: Vec<String>,
    /// The zones that its chart names, and that no arena which it played in has.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub missing_zones: Vec<String>,
}

/// Two states that a bot kept going between, or twice the one that kept restarting.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Flicker {
    /// The names of the states.
    pub states: [String; 2],
    /// For how many thinks it did so.
    pub thinks: u64,
}

impl PlayRecord {
    /// Adds another match of the same chart.
    pub fn add(&mut self, other: &Self) {
        if self.thinks == 0 {
            return self.clone_from(other);
        }
        if other.thinks == 0 {
            return;
        }
        self.thinks = self.thinks.saturating_add(other.thinks);
        self.skipped = self.skipped.saturating_add(other.skipped);
        self.facing_enemy = self.facing_enemy.saturating_add(other.facing_enemy);
        self.asked_to_fire = self.asked_to_fire.saturating_add(other.asked_to_fire);
        self.fired |= other.fired;
        self.unreached.retain(|state| other.unreached.contains(state));
        self.missing_zones.retain(|zone| other.missing_zones.contains(zone));
        for flicker in &other.flickers {
            match self.flickers.iter_mut().find(|known| known.states == flicker.states) {
                Some(known) => known.thinks = known.thinks.saturating_add(flicker.thinks),
                None => self.flickers.push(flicker.clone()),
            }
        }
    }

    /// Each fault with its mend, in whole sentences, the gravest first.
    pub fn findings(&self) -> Vec<String> {
        let mut findings = Vec::new();
        let least = MIN_THINKS.max(self.thinks / FLICKER_SHARE);
        for Flicker { states: [first, second], thinks } in &self.flickers {
            let time = seconds(*thinks);
            if *thinks < least {
                continue;
            }
            findings.push(if first == second {
                format!(
                    "`{first}` kept restarting for {time} s. Give the transition that leads back to it a condition that ends, or a `held_s`."
                )
            } else {
                format!(
                    "It flickered between `{first}` and `{second}` for {time} s. Add `held_s`, or make sure that the conditions of the two ways cannot both be true."
                )
            });
        }
        if !self.fired && self.facing_enemy >= MIN_THINKS {
            let mend = if self.asked_to_fire * 2 < self.facing_enemy {
                "Add `Shoot` to the states that it is in at such times."
            } else {
                "It asked to, but never had the enemy in its aim and in range. Put `Aim` before any other action that takes the eyes."
            };
            let time = seconds(self.facing_enemy);
            findings.push(format!("It never fired, with an enemy in sight for {time} s. {mend}"));
        }
        if self.skipped >= MIN_THINKS {
            findings.push(format!(
                "It sat out {} of {} thinks, because its chart does more than its share of work. Look for transitions that loop, and for words that test many lines of sight or find many routes.",
                self.skipped, self.thinks
            ));
        }
        if !self.missing_zones.is_empty() {
            findings.push(format!(
                "It played in no arena that has a zone named {}. Check the spelling, or choose another arena.",
                listed(&self.missing_zones)
            ));
        }
        if !self.unreached.is_empty() && self.thinks >= MIN_THINKS {
            findings.push(format!(
                "It never entered {}. Check the ways in with `ringer bot trace`, or play for longer.",
                listed(&self.unreached)
            ));
        }
        findings.iter().map(|finding| printable(finding)).collect()
    }
}

fn seconds(thinks: u64) -> u64 {
    thinks / u64::from(TICK_RATE / THINK_TICKS)
}

/// Such as "`A`, `B` or `C`".
fn listed(names: &[String]) -> String {
    let mut parts: Vec<_> = names.iter().take(MAX_NAMED).map(|name| format!("`{name}`")).collect();
    parts.extend((names.len() > MAX_NAMED).then(|| "some others".to_owned()));
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} or {last}", parts.join(", ")) }
}

impl Brain {
    /// What play in the arena of `navmesh` has shown of the bot's chart.
    pub fn play_record(&self, navmesh: &Navmesh) -> PlayRecord {
        let cut = |name: &str| name.chars().take(MAX_LISTED).collect::<String>();
        let PlayCounts { skipped, facing_enemy, asked_to_fire, fired, ref flickers } = self.play;
        let entered: BTreeSet<&str> = self.time_in_states().map(|(state, _)| state).collect();
        let unreached = self.chart.state_names().filter(|state| !entered.contains(state));
        let zones = self.chart.zone_names().iter().filter(|name| navmesh.zone(name).is_none());
        let flickers = flickers.iter().map(|(&(first, second), &thinks)| Flicker {
            states: [first, second].map(|state| cut(self.chart.state_name(state))),
            thinks,
        });
        PlayRecord {
            thinks: self.machine.thinks.into(),
            skipped,
            facing_enemy,
            asked_to_fire,
            fired,
            flickers: flickers.take(MAX_LISTED).collect(),
            unreached: unreached.take(MAX_LISTED).map(cut).collect(),
            missing_zones: zones.take(MAX_LISTED).map(|name| cut(name)).collect(),
        }
    }
}
