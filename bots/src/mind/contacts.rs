//! The enemies that a bot knows of.

use glam::Vec3;
use ringer_rules::{Aim, NetId, Tick};
use std::ops::Deref;

/// An enemy as last seen or heard.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Contact {
    /// Who it is.
    pub id: NetId,
    /// Where the bot believes that they stand.
    pub feet: Vec3,
    /// Their velocity as the bot judges it, which lags behind a change of direction.
    pub velocity: Vec3,
    /// Where they were looking when last seen.
    pub aim: Aim,
    /// Whether they were crouching when last seen.
    pub crouched: bool,
    /// Whether they are in sight now.
    pub visible: bool,
    /// Whether they are a guard. The bot knows this only once it has seen them.
    pub is_guard: bool,
    /// When they were last seen or heard.
    pub sensed: Tick,
    /// When they were last seen, if ever.
    pub seen: Option<Tick>,
    /// When they last shot, as far as the bot knows.
    pub fired: Option<Tick>,
    /// The damage that the bot has done to them, as a share of full health.
    pub wounds: f32,
    pub(super) life: Option<u8>,
    /// The first of its shots that the bot has not yet had time to react to.
    pub(super) unheeded_shot: Option<Tick>,
}

/// The contacts in the order in which they became known. They are indexed by id, since in a crowd
/// one is looked up for every shot that is heard.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contacts {
    list: Vec<Contact>,
    /// By id, the place in `list`.
    places: Vec<Option<u16>>,
}

impl Contacts {
    fn place_of(&self, id: NetId) -> Option<usize> {
        self.places.get(usize::from(id.0)).copied().flatten().map(usize::from)
    }

    pub fn of(&self, id: NetId) -> Option<&Contact> {
        self.place_of(id).map(|place| &self.list[place])
    }

    pub fn of_mut(&mut self, id: NetId) -> Option<&mut Contact> {
        self.place_of(id).map(|place| &mut self.list[place])
    }

    pub fn of_or_new(&mut self, id: NetId) -> &mut Contact {
        let place = self.place_of(id).unwrap_or_else(|| {
            let (slot, place) = (usize::from(id.0), self.list.len());
            self.places.resize(self.places.len().max(slot + 1), None);
            self.places[slot] = Some(place as u16);
            self.list.push(Contact { id, ..Contact::default() });
            place
        });
        &mut self.list[place]
    }

    /// Marks every contact as out of sight, before the bot looks about again.
    pub fn lose_sight(&mut self) {
        self.list.iter_mut().for_each(|contact| contact.visible = false);
    }

    pub fn heed_shots(&mut self, now: Tick, reaction_s: f32) {
        for contact in &mut self.list {
            if contact.unheeded_shot.take_if(|at| now.seconds_since(*at) >= reaction_s).is_some() {
                contact.fired = Some(now);
            }
        }
    }

    pub fn retain(&mut self, keep: impl Fn(&Contact) -> bool) {
        let mut kept = 0..=u16::MAX;
        self.list.retain(|contact| {
            let place = keep(contact).then(|| kept.next()).flatten();
            self.places[usize::from(contact.id.0)] = place;
            place.is_some()
        });
    }
}

impl Deref for Contacts {
    type Target = [Contact];

    fn deref(&self) -> &[Contact] {
        &self.list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_still_found_when_others_are_forgotten() {
        let mut contacts = Contacts::default();
        for id in [7, 300, 2, 7, 9] {
            contacts.of_or_new(NetId(id)).wounds += f32::from(id);
        }
        contacts.retain(|contact| contact.id != NetId(300));
        let wounds = |id| contacts.of(NetId(id)).map(|contact| contact.wounds);
        assert_eq!([7, 300, 2, 9, 999].map(wounds), [Some(14.0), None, Some(2.0), Some(9.0), None]);
        assert_eq!(contacts.of_or_new(NetId(300)).wounds, 0.0);
        assert_eq!(contacts.iter().map(|contact| contact.id.0).collect::<Vec<_>>(), [7, 2, 9, 300]);
    }
}
