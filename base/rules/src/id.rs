//! The name that an object has on every machine, and a map by such names.

use serde::{Deserialize, Serialize};

/// The id of a network object, which the server assigns. A player is known by the id of their
/// object.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct NetId(pub u16);

/// A value for each of some ids, in order of id. Finding one takes no search, and adding or removing
/// one moves all that follow it. It takes two bytes for every id up to the highest that it has held.
#[derive(Clone)]
pub struct IdMap<T> {
    entries: Vec<(NetId, T)>,
    /// By id, where its entry is, if it has one.
    places: Vec<u16>,
}

impl<T> Default for IdMap<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: Vec::new() }
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for IdMap<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(self.entries.iter().map(|(id, value)| (id, value))).finish()
    }
}

impl<T> IdMap<T> {
    /// Every id with its value, in order.
    #[inline]
    pub fn entries(&self) -> &[(NetId, T)] {
        &self.entries
    }

    /// Every value, in order of id, to be changed.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.entries.iter_mut().map(|(_, value)| value)
    }

    #[inline]
    fn place_of(&self, id: NetId) -> Option<usize> {
        let place = usize::from(*self.places.get(usize::from(id.0))?);
        self.entries.get(place).is_some_and(|(found, _)| *found == id).then_some(place)
    }

    /// The value for `id`.
    #[inline]
    pub fn get(&self, id: NetId) -> Option<&T> {
        self.place_of(id).map(|place| &self.entries[place].1)
    }

    /// The value for `id`, to be changed.
    #[inline]
    pub fn get_mut(&mut self, id: NetId) -> Option<&mut T> {
        self.place_of(id).map(|place| &mut self.entries[place].1)
    }

    /// The value for `id`, which `make` gives if it has none yet.
    #[inline]
    pub fn get_or_insert_with(&mut self, id: NetId, make: impl FnOnce() -> T) -> &mut T {
        let place = self.place_of(id).unwrap_or_else(|| self.add(id, make()));
        &mut self.entries[place].1
    }

    /// Sets the value for `id`.
    #[inline]
    pub fn insert(&mut self, id: NetId, value: T) {
        match self.get_mut(id) {
            Some(known) => *known = value,
            None => _ = self.add(id, value),
        }
    }

    #[inline]
    fn add(&mut self, id: NetId, value: T) -> usize {
        let (slot, end) = (usize::from(id.0), self.entries.len());
        if self.places.len() <= slot {
            self.places.resize(slot + 1, 0);
        }
        if self.entries.last().is_none_or(|(last, _)| *last < id) {
            self.entries.push((id, value));
            self.places[slot] = end as u16;
            return end;
        }
        let place = self.entries.partition_point(|(it, _)| *it < id);
        self.entries.insert(place, (id, value));
        self.note_places(place);
        place
    }

    /// Forgets `id`.
    pub fn remove(&mut self, id: NetId) {
        if let Some(place) = self.place_of(id) {
            self.entries.remove(place);
            self.note_places(place);
        }
    }

    /// Forgets the ids for which `keep` does not hold.
    pub fn retain(&mut self, mut keep: impl FnMut(NetId, &T) -> bool) {
        self.entries.retain(|(id, value)| keep(*id, value));
        self.note_places(0);
    }

    /// Forgets every id.
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    fn note_places(&mut self, first: usize) {
        for (place, (id, _)) in self.entries.iter().enumerate().skip(first) {
            self.places[usize::from(id.0)] = place as u16;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeMap;

    #[test]
    fn it_holds_what_an_ordered_map_holds() {
        let mut random = crate::Random::new(1, 0);
        let (mut map, mut plain) = (IdMap::default(), BTreeMap::new());
        let ids = [0, 1, 2, 3, 40, 41, 900, u16::MAX].map(NetId);
        for value in 0..2000 {
            let id = ids[random.index(ids.len())];
            match random.index(20) {
                0 => _ = (map.clear(), plain.clear()),
                1 => _ = (map.retain(|_, it| *it % 2 == 0), plain.retain(|_, it| *it % 2 == 0)),
                2..8 => _ = (map.remove(id), plain.remove(&id)),
                _ => _ = (map.insert(id, value), plain.insert(id, value)),
            }
            assert_eq!(ids.map(|id| map.get(id)), ids.map(|id| plain.get(&id)));
            assert_eq!(format!("{map:?}"), format!("{plain:?}"));
        }
    }
}
