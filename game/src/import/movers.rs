//! Doors, lifts and buttons.

use super::materials::Materials;
use super::reading::{Reading, Thing};
use super::signals::Signals;
use super::site::{Carrier, Site};
use super::table::Meaning;
use super::{fields, meshes};
use crate::Result;
use crate::scripts::{Button, Door, Lift};
use glam::{Affine3A, DVec3};
use ringer_quake::{Entity, Extent, Game};
use ringer_rules::collision::{Closing, WorldBuilder};

/// The spawn flags of a door.
const START_OPEN: u32 = 1;
const DONT_LINK: u32 = 4;
const TOGGLE: u32 = 32;
/// The spawn flags of a secret door.
const OPEN_ONCE: u32 = 1;
const LEFT_FIRST: u32 = 2;
/// A train's path is followed for no more corners than this.
const MAX_CORNERS: usize = 256;

/// How something moves, in the map's units.
struct Course {
    /// From where the map has it to where it rests.
    start: DVec3,
    travel: DVec3,
}

fn slide(thing: &Thing, direction: DVec3, extent: Extent) -> DVec3 {
    direction * (direction.abs().dot(extent.size()) - thing.number("lip"))
}

/// A train goes to and fro between its first corner and the one that is furthest from that.
fn train_course(reading: &Reading, thing: &Thing, extent: Extent) -> Course {
    let corners =
        std::iter::successors(reading.target_of(thing.entity), |it| reading.target_of(it.0));
    let corners: Vec<_> = corners.take(MAX_CORNERS).map(|(_, place)| place).collect();
    let anchor = if reading.map.game == Game::Quake3 { extent.centre() } else { extent.low };
    let first = corners.first().copied().unwrap_or(anchor);
    let travels = corners.iter().map(|&corner| corner - first);
    let travel = travels.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    Course { start: first - anchor, travel }
}

fn course_of(reading: &Reading, thing: &Thing, extent: Extent) -> Course {
    let Thing { entity, .. } = thing;
    let forwards = |travel| Course { start: DVec3::ZERO, travel };
    let backwards = |travel: DVec3| Course { start: travel, travel: -travel };
    match thing.row.is {
        Meaning::Door if entity.has_flag(START_OPEN) => {
            backwards(slide(thing, entity.direction(), extent))
        }
        Meaning::Shutter => forwards(slide(thing, DVec3::Z, extent)),
        Meaning::SecretDoor => {
            let turn = if entity.has_flag(LEFT_FIRST) { 90.0 } else { -90.0 };
            let ways = [0.0, turn].map(|turn| Entity::heading(entity.yaw() + turn, 0.0));
            forwards(ways.map(|way| slide(thing, way, extent)).into_iter().sum())
        }
        Meaning::Lift => match thing.number("height") {
            0.0 => backwards(slide(thing, DVec3::NEG_Z, extent)),
            height => backwards(DVec3::NEG_Z * height),
        },
        Meaning::Train => train_course(reading, thing, extent),
        Meaning::Bobbing => {
            let axis = [(1, DVec3::X), (2, DVec3::Y)].into_iter().find(|it| entity.has_flag(it.0));
            let reach = axis.map_or(DVec3::Z, |(_, axis)| axis) * thing.number("height");
            Course { start: -reach, travel: 2.0 * reach }
        }
        _ => forwards(slide(thing, entity.direction(), extent)),
    }
}

/// The doors that work as one with `door`, itself first: those that touch it, or are of its team.
fn partners<'r, 'a>(reading: &'r Reading<'a>, door: &'r Thing<'a>) -> Vec<&'r Thing<'a>> {
    let is_linked = |other: &&Thing| match reading.map.game {
        Game::Quake => {
            let touch =
                door.shape.extent.zip(other.shape.extent).is_some_and(|(a, b)| a.touches(&b));
            touch && !door.entity.has_flag(DONT_LINK) && !other.entity.has_flag(DONT_LINK)
        }
        _ => door.entity.text("team").is_some_and(|team| other.entity.text("team") == Some(team)),
    };
    let others =
        reading.all(Meaning::Door).filter(|_| door.row.is == Meaning::Door).filter(is_linked);
    std::iter::once(door).chain(others).collect()
}

fn door_of(reading: &Reading, thing: &Thing, signals: &Signals) -> Door {
    let (mut door, wait) = (Door::default(), thing.number("wait"));
    let partners = partners(reading, thing);
    let mut names = partners.iter().map(|it| signals.named_by(it, "targetname"));
    *door.listens_to = names.find(|name| !name.is_empty()).unwrap_or_default();
    *door.sends = signals.named_by(thing, "target");
    let is_secret = thing.row.is == Meaning::SecretDoor;
    let has_health = partners.iter().any(|it| it.number("health") > 0.0);
    *door.shootable = has_health || (is_secret && door.listens_to.is_empty());
    *door.wait_s = wait.max(0.0) as f32;
    *door.closing = if wait < 0.0 || (is_secret && thing.entity.has_flag(OPEN_ONCE)) {
        Closing::Never
    } else if !is_secret && thing.entity.has_flag(TOGGLE) && !door.listens_to.is_empty() {
        Closing::OnSignal
    } else {
        Closing::AfterWait
    };
    door
}

pub(super) fn add(site: &mut Site, materials: &mut Materials, signals: &Signals) -> Result<()> {
    let reading = site.reading;
    let frame = reading.frame;
    for thing in reading.things.iter().filter(|thing| thing.row.is.moves()) {
        let Some(extent) = thing.shape.extent else {
            site.notes.add_at("passed over, for lack of brushes", thing.entity);
            continue;
        };
        let Course { start, travel } = course_of(reading, thing, extent);
        let meaning = thing.row.is;
        let kind = match meaning {
            Meaning::Button => "Button",
            _ if meaning.is_door() => "Door",
            _ => "Lift",
        };
        let (group, name) = (site.group("Moving parts"), site.numbered(kind));
        let drawn_at = frame.place(extent.centre());
        let node =
            meshes::build(site, materials, thing.shape.polygons.iter(), (&name, group, drawn_at))?;
        let brushes = meshes::brushes_of(std::iter::once(thing), frame, drawn_at);
        let (origin, mut solids) = (drawn_at + frame.offset(start), WorldBuilder::default());
        brushes.add_to(&mut solids, Affine3A::from_translation(origin));
        site.carriers.push(Carrier { node, origin, solids: solids.build() });

        let (travel_m, speed) =
            (frame.offset(travel).into(), frame.length(thing.number("speed").abs()));
        let (wait, sends) = (thing.number("wait") as f32, signals.named_by(thing, "target"));
        let door = meaning.is_door().then(|| door_of(reading, thing, signals));
        // A door that starts open and that nothing shuts is a wall, or it would shut on whoever came near.
        let is_idle_door = |door: &Door| start != DVec3::ZERO && door.listens_to.is_empty();
        let is_idle_button = meaning == Meaning::Button && sends.is_empty();
        let mesh = &mut site.scene.graph[node];
        mesh.local_transform_mut().set_position(origin.into());
        if travel.length() < 0.5 || is_idle_button || door.as_ref().is_some_and(is_idle_door) {
            site.notes.add(
                "these stand still, since nothing works them or they go nowhere",
                thing.entity.class(),
            );
        } else if let Some(mut door) = door {
            (*door.travel_m, *door.speed) = (travel_m, speed);
            mesh.add_script(door);
        } else if meaning == Meaning::Button {
            let mut button = Button::default();
            (*button.travel_m, *button.sends) = (travel_m, sends);
            (*button.wait_s, *button.once) = (wait.max(0.0), wait < 0.0);
            *button.delay_s = thing.number("delay") as f32;
            *button.shootable = thing.number("health") > 0.0;
            mesh.add_script(button);
        } else {
            let mut lift = Lift::default();
            (*lift.travel_m, *lift.speed, *lift.wait_s) = (travel_m, speed, wait.max(0.0));
            *lift.shuttles = meaning != Meaning::Lift;
            if meaning == Meaning::Bobbing {
                // Its `speed` is the seconds that it takes there and back.
                *lift.speed =
                    frame.length(2.0 * travel.length() / thing.number("speed").abs().max(0.1));
            }
            mesh.add_script(lift);
        }
        site.scene.graph[node].add_script(brushes);
        fields::apply(site, node, thing);
    }
    Ok(())
}
