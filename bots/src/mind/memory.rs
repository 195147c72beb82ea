//! What the senses have kept: enemies, pickups, shots in flight, and the latest alarms.

use super::Mind;
use super::contacts::{Contact, Contacts};
use super::items::{KnownPickup, Takings};
use crate::language::Target;
use crate::{Landmark, Missile, Noise};
use glam::Vec3;
use ringer_rules::weapons::Arsenal;
use ringer_rules::{NetId, Tick};

/// A shot that will pass within this many metres is worth dodging.
const MISSILE_REACH_M: f32 = 3.0;

/// Someone in view, friend or enemy, noticed or not.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glimpse {
    pub id: NetId,
    pub feet: Vec3,
    pub(super) since: Tick,
}

/// A sound that the bot has reacted to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HeardSound {
    pub maker: NetId,
    pub kind: &'static str,
    /// Where the bot judges it to have been.
    pub place: Vec3,
    pub noticed: Tick,
}

/// A bit for each id, up to the highest that it has held.
#[derive(Clone, Debug, Default)]
pub(super) struct IdSet(Vec<u64>);

impl IdSet {
    fn bit_of(id: NetId) -> (usize, u64) {
        (usize::from(id.0 / 64), 1 << (id.0 % 64))
    }

    pub fn contains(&self, id: NetId) -> bool {
        let (word, bit) = Self::bit_of(id);
        self.0.get(word).is_some_and(|bits| bits & bit != 0)
    }

    pub fn set(&mut self, id: NetId, is_in: bool) {
        let (word, bit) = Self::bit_of(id);
        if self.0.len() <= word {
            self.0.resize(word + 1, 0);
        }
        self.0[word] = if is_in { self.0[word] | bit } else { self.0[word] & !bit };
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    pub contacts: Contacts,
    pub pickups: Vec<KnownPickup>,
    pub takings: Takings,
    /// When the weapon in hand last changed.
    pub(super) switched: Option<Tick>,
    pub missiles: Vec<Missile>,
    pub landmarks: Vec<Landmark>,
    pub glimpses: Vec<Glimpse>,
    pub target: Option<NetId>,
    pub prefer: Target,
    pub attacker: Option<NetId>,
    /// Where and when a sound or a hit last told of someone out of sight.
    pub alarm: Option<(Vec3, Tick)>,
    pub heard: Option<Tick>,
    /// The latest sound of each enemy that has lately been heard out of sight, oldest first.
    pub sounds: Vec<HeardSound>,
    pub hurt: Option<Tick>,
    /// The direction that the hit of `hurt` came from.
    pub hurt_from: Vec3,
    /// The bot has killed someone since its last think.
    pub killed: bool,
    /// Where the bot has been lately, oldest first.
    pub trail: Vec<Vec3>,
    /// The sounds that the bot has not yet had time to react to.
    pub(super) echoes: Vec<(Noise, Tick)>,
    /// The players who are in sight or among the echoes, so that their steps tell the bot nothing
    /// new. In a crowd, searching both lists for every step would be a bot's greatest cost.
    pub(super) placed: IdSet,
    /// The direction and the time of a hit that the bot has not yet had time to react to.
    pub(super) sting: Option<(Vec3, Tick)>,
    /// The enemy who becomes the attacker once the bot has reacted to that hit.
    pub(super) suspect: Option<NetId>,
    pub(super) missiles_since: Option<Tick>,
    pub(super) last_victim: Option<NetId>,
}

impl Memory {
    /// The memory that a new life starts with. It keeps the pickups and their timers, the last
    /// attacker and the choice of ChooseTarget.
    pub fn after_death(&mut self) -> Self {
        let pickups = std::mem::take(&mut self.pickups);
        let takings = std::mem::take(&mut self.takings);
        let attacker = self.suspect.or(self.attacker);
        Self { pickups, takings, attacker, prefer: self.prefer, ..Self::default() }
    }

    /// Forgets someone who is known to have died, with their sounds that have not yet sunk in.
    pub(super) fn bury(&mut self, id: NetId) {
        self.contacts.retain(|contact| contact.id != id);
        self.echoes.retain(|(echo, _)| echo.maker != id);
        self.placed.set(id, false);
        self.takings.forget(id);
    }

    /// Rebuilds `placed` after a look about, which changes who is in sight and which sounds still
    /// wait.
    pub(super) fn recount_placed(&mut self) {
        self.placed.0.fill(0);
        let in_sight = self.contacts.iter().filter(|contact| contact.visible);
        let heard = self.echoes.iter().map(|(echo, _)| echo.maker);
        in_sight.map(|contact| contact.id).chain(heard).for_each(|id| self.placed.set(id, true));
    }
}

impl Mind {
    /// Every enemy that the bot has seen or heard and not yet forgotten.
    pub fn contacts(&self) -> &[Contact] {
        &self.memory.contacts
    }

    /// The slow shots that the bot has noticed.
    pub fn missiles(&self) -> &[Missile] {
        &self.memory.missiles
    }

    /// The contact that words call "the enemy".
    pub fn enemy(&self) -> Option<&Contact> {
        self.memory.contacts.of(self.memory.target?)
    }

    /// The enemy, if it is in sight.
    pub fn visible_enemy(&self) -> Option<&Contact> {
        self.enemy().filter(|enemy| enemy.visible)
    }

    pub(super) fn choose_target(&mut self) {
        let memory = &self.memory;
        // The score is in metres. The current target gets a head start, or the aim would flick
        // between two enemies.
        let remoteness = |contact: &Contact| {
            let preferred = match memory.prefer {
                Target::Nearest => 0.0,
                Target::Weakest => contact.wounds * 40.0,
                Target::Attacker => f32::from(Some(contact.id) == memory.attacker) * 40.0,
            };
            let current = f32::from(Some(contact.id) == memory.target) * 6.0;
            let unseen = if contact.visible { 0.0 } else { 1000.0 };
            let stale = self.now.seconds_since(contact.sensed) * 5.0;
            contact.feet.distance(self.me.body.feet) + unseen + stale - preferred - current
        };
        let scores = memory.contacts.iter().map(|contact| (remoteness(contact), contact.id));
        self.memory.target = scores.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id);
    }

    /// Metres within which the bot fires the weapon in hand.
    pub(crate) fn reach_m(&self, arsenal: &Arsenal) -> f32 {
        let range = arsenal.get(self.me.loadout.current).map_or(0.0, |weapon| weapon.range_m);
        self.orders.as_ref().map_or(range, |orders| orders.attack_m.min(range))
    }

    /// The shots in sight that will pass near `place`.
    pub(crate) fn missiles_towards(&self, place: Vec3) -> impl Iterator<Item = &Missile> {
        self.memory.missiles.iter().filter(move |missile| {
            let (offset, heading) = (place - missile.place, missile.velocity.normalize_or_zero());
            offset.dot(heading) > 0.0 && offset.cross(heading).length() < MISSILE_REACH_M
        })
    }
}
