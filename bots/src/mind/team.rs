//! What a bot knows of its team: what a person's HUD shows of teammates, and what they have said.

use super::{Destination, Mind};
use crate::Situation;
use crate::language::Action;
use crate::radio::{Board, Radio, Remark};
use crate::work::price::{ITEM, LOOKUP, text};
use glam::Vec3;
use ringer_rules::{Faction, NetId, Tick};

/// The seconds for which a bot remembers what it was told.
const TOLD_S: f32 = 30.0;
/// A bot remembers this many different events, and forgets the oldest first.
const MAX_TOLD: usize = 16;
/// The HUD shows a teammate's health in this many steps.
pub const HEALTH_STEPS: u8 = 10;
/// `GoTo` stops this many metres from a teammate, whose body is in the way.
const BESIDE_M: f32 = 2.0;
/// A chart hears a teammate's event `x` as `team.x`.
pub(crate) const TEAM_EVENT: &str = "team";

/// The step of [`HEALTH_STEPS`] that the HUD shows for a share of full health.
pub fn health_step(share: f32) -> u8 {
    (share * f32::from(HEALTH_STEPS)).ceil() as u8
}

/// A living teammate, as the HUD shows them.
#[derive(Clone, Debug, PartialEq)]
pub struct Teammate {
    /// Who it is.
    pub id: NetId,
    /// Where they stand.
    pub feet: Vec3,
    /// Their velocity, in metres a second.
    pub velocity: Vec3,
    /// Their health from 0 to 1, rounded up to a tenth.
    pub health: f32,
    /// Their role, which is empty if they have none.
    pub role: String,
}

/// The latest that a bot has been told of one event.
#[derive(Clone, Debug, PartialEq)]
pub struct Told {
    /// The event's name, as the speaker gave it.
    pub event: String,
    /// The teammate who told of it.
    pub speaker: NetId,
    /// The place that it is about.
    pub place: Option<Vec3>,
    /// When it arrived.
    pub arrived: Tick,
    /// The first think after its arrival; none until then.
    pub(crate) heeded: Option<Tick>,
}

/// All that a bot knows of its team.
#[derive(Clone, Debug, Default)]
pub struct TeamKnowledge {
    /// The bot's own role, which is empty if it has none.
    pub role: String,
    /// Its living teammates.
    pub teammates: Vec<Teammate>,
    /// What it has been told, oldest first.
    pub told: Vec<Told>,
    /// The team's blackboard.
    pub shared: Board,
    /// What it has said in this tick.
    said: Vec<Remark>,
    /// The tick of its last think.
    pub(crate) looked: Option<Tick>,
}

impl TeamKnowledge {
    /// Runs an action that changes the blackboard or the role. Tells whether `action` was one.
    pub(crate) fn perform(&mut self, action: &Action) -> bool {
        match action {
            // Saying what the team knows already would only keep the bot's voice busy.
            Action::SetShared { name, value } if self.number(name) == *value => {}
            Action::TakeRole { role } if self.role == *role => {}
            Action::SetShared { name, value } => self.say(Remark::Set(name.clone(), *value)),
            Action::AddShared { name, value } => self.say(Remark::Add(name.clone(), *value)),
            Action::TakeRole { role } => {
                self.role.clone_from(role);
                self.say(Remark::Role(role.clone()));
            }
            _ => return false,
        }
        true
    }

    pub(crate) fn say(&mut self, remark: Remark) {
        remark.write_on(&mut self.shared);
        remark.join(&mut self.said);
    }

    pub(super) fn number(&self, name: &str) -> f32 {
        self.shared.get(name).copied().unwrap_or_default()
    }

    pub(super) fn told_of(&self, event: &str) -> Option<&Told> {
        self.told.iter().find(|told| told.event == event)
    }

    /// An empty `role` stands for any.
    pub(super) fn with_role(&self, role: &str) -> impl Iterator<Item = &Teammate> {
        self.teammates.iter().filter(move |it| role.is_empty() || it.role == role)
    }

    /// Whether `told` came since the think before the last.
    pub(crate) fn is_new(&self, told: &Told) -> bool {
        told.heeded == self.looked
    }

    /// The events for the chart that came since the think before the last.
    pub(crate) fn new_events(&self) -> impl Iterator<Item = String> {
        let new = self.told.iter().filter(|told| self.is_new(told));
        new.map(|told| format!("{TEAM_EVENT}.{}", told.event))
    }

    /// The work of looking `name` up among the teammates, the events or the shared numbers.
    pub(crate) fn price(&self, name: &str) -> usize {
        LOOKUP + (self.teammates.len() + self.told.len()) * ITEM + text(name)
    }
}

impl Mind {
    /// What the bot knows of its team.
    pub fn team(&self) -> &TeamKnowledge {
        &self.team
    }

    /// The nearest living teammate who has `role`, or any role if that is empty.
    pub fn nearest_teammate(&self, role: &str) -> Option<&Teammate> {
        let distance = |it: &&Teammate| it.feet.distance_squared(self.me.body.feet);
        self.team.with_role(role).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    pub(super) fn teammate_as_goal(&self, role: &str) -> Option<Destination> {
        self.nearest_teammate(role).map(|it| Destination { place: it.feet, stop_short_m: BESIDE_M })
    }

    /// Takes in the events that arrive in this tick, dead or alive.
    pub(crate) fn listen(&mut self, radio: &Radio) {
        for heard in radio.arriving_for(self.me.id, self.me.faction, self.now) {
            let Remark::Event(event, place) = &heard.remark else { continue };
            let told = &mut self.team.told;
            told.retain(|earlier| earlier.event != *event);
            told.drain(..told.len().saturating_sub(MAX_TOLD - 1));
            told.push(Told {
                event: event.clone(),
                speaker: heard.speaker,
                place: *place,
                arrived: self.now,
                heeded: None,
            });
        }
    }

    /// Reads the teammates off the HUD, and brings the blackboard up to date.
    pub(super) fn see_team(&mut self, situation: &Situation) {
        let (me, now, radio, team) = (&self.me, self.now, situation.radio, &mut self.team);
        team.looked = Some(now);
        team.told.retain(|told| now.seconds_since(told.arrived) <= TOLD_S);
        for told in &mut team.told {
            told.heeded.get_or_insert(now);
        }
        radio.own_role_of(me.id).clone_into(&mut team.role);
        team.shared = radio.board_of(me.id, me.faction);
        team.teammates.clear();
        if me.faction == Faction::Alone {
            return;
        }
        let allies =
            situation.figures.iter().filter(|it| it.faction == me.faction && it.id != me.id);
        team.teammates.extend(allies.map(|figure| Teammate {
            id: figure.id,
            feet: figure.pose.feet,
            velocity: figure.velocity,
            health: f32::from(health_step(figure.health)) / f32::from(HEALTH_STEPS),
            role: radio.role_of(figure.id).to_owned(),
        }));
    }

    /// Hands what the bot has said in this tick to the radio.
    pub(crate) fn speak(&mut self, radio: &mut Radio) {
        for remark in self.team.said.drain(..) {
            radio.say(self.me.id, self.me.faction, remark);
        }
    }
}
