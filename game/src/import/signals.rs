//! Triggers and relays, and which of a map's names lead from something that fires to something that
//! moves. The rest are for messages, sounds and monsters.

use super::fields;
use super::reading::{Reading, Thing};
use super::site::{Site, plain};
use super::table::Meaning;
use super::volumes::widened;
use crate::scripts::Trigger;
use glam::{DVec3, Vec3};
use ringer_rules::collision::Bounds;
use std::collections::BTreeSet;

/// The names that are both sent and listened to.
pub(super) struct Signals<'a>(BTreeSet<&'a str>);

/// Adds the names that `steps` lead to from those that are in `names`.
fn spread<'a>(
    mut names: BTreeSet<&'a str>,
    steps: &BTreeSet<(&'a str, &'a str)>,
) -> BTreeSet<&'a str> {
    let mut pending: Vec<_> = names.iter().copied().collect();
    while let Some(name) = pending.pop() {
        let onward = steps.range((name, "")..).take_while(|(from, _)| *from == name);
        pending.extend(onward.map(|&(_, to)| to).filter(|to| names.insert(to)));
    }
    names
}

impl<'a> Signals<'a> {
    pub fn of(reading: &Reading<'a>) -> Self {
        let names = |key: &str, is_kind: fn(Meaning) -> bool| {
            let things = reading.things.iter().filter(|thing| is_kind(thing.row.is));
            things.filter_map(|thing| thing.entity.text(key)).collect()
        };
        let fires = |it: Meaning| {
            it.is_door() || matches!(it, Meaning::Button | Meaning::Trigger | Meaning::Timer)
        };
        let relays = reading.all(Meaning::Relay).map(|thing| thing.entity);
        let steps: BTreeSet<_> =
            relays.filter_map(|it| it.text("targetname").zip(it.text("target"))).collect();
        let sent = spread(names("target", fires), &steps);
        let backwards = steps.iter().map(|&(from, to)| (to, from)).collect();
        let heard = spread(names("targetname", Meaning::is_door), &backwards);
        Self(&sent & &heard)
    }

    /// The signal that a key of `thing` names, or an empty text if it would have no effect.
    pub fn named_by(&self, thing: &Thing, key: &str) -> String {
        thing.entity.text(key).filter(|name| self.0.contains(name)).map(plain).unwrap_or_default()
    }

    pub fn add_triggers(&self, site: &mut Site) {
        let reading = site.reading;
        let is_trigger =
            |it: &&Thing| matches!(it.row.is, Meaning::Trigger | Meaning::Relay | Meaning::Timer);
        for thing in reading.things.iter().filter(is_trigger) {
            let mut trigger = Trigger::default();
            let (wait, delay) = (thing.number("wait") as f32, thing.number("delay") as f32);
            *trigger.sends = self.named_by(thing, "target");
            (*trigger.delay_s, *trigger.wait_s, *trigger.once) = (delay, wait.max(0.0), wait < 0.0);
            let bounds = match thing.row.is {
                Meaning::Trigger => thing.shape.extent.map(|it| widened(reading.frame.bounds(it))),
                Meaning::Timer => {
                    Some(reading.frame.bounds(reading.extent.grown(DVec3::splat(256.0))))
                }
                _ => {
                    *trigger.listens_to = self.named_by(thing, "targetname");
                    // Quake III's delay has its time in `wait`, and no relay has a pause of its own.
                    (*trigger.delay_s, *trigger.wait_s) =
                        (if delay > 0.0 { delay } else { wait }, 0.0);
                    let centre = reading.frame.place(thing.base());
                    (!trigger.listens_to.is_empty())
                        .then_some(Bounds { centre, half: Vec3::splat(0.25) })
                }
            };
            match bounds.filter(|_| !trigger.sends.is_empty()) {
                Some(bounds) => {
                    let kind = if thing.row.is == Meaning::Relay { "Relay" } else { "Trigger" };
                    let node = site.volume(kind, bounds, trigger);
                    fields::apply(site, node, thing);
                }
                None => {
                    site.notes.add("passed over, since they work no door", thing.entity.class())
                }
            }
        }
    }
}
