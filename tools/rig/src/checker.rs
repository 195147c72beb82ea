//! Runs the arena checker on small arenas.

use crate::yard::{Yard, shipped};
use fyrox::scene::node::Node;
use glam::{Vec3, vec3};
use ringer_game::check::{Fault, Survey};
use ringer_game::content::Content;

/// Two spawn points with a wall between them.
pub fn sound_yard(content: &Content) -> Yard {
    let mut yard = Yard::open(content);
    yard.block(vec3(-2.0, 0.0, -0.5), vec3(2.0, 4.0, 0.5));
    yard
}

/// Places a prefab under the name "It".
pub fn put<'a>(yard: &'a mut Yard, prefab: &str, place: Vec3) -> &'a mut Node {
    let node = yard.instance(prefab, place);
    node.set_name("It");
    node
}

/// Saves the yard and checks it.
pub fn survey(yard: &mut Yard) -> Survey {
    let folder = tempfile::tempdir().unwrap();
    let file = yard.save_in(folder.path(), "yard");
    Survey::of(yard.library.content(), &file).unwrap()
}

/// The one finding is of this sort, says this, and has the name and the handle of this node.
#[track_caller]
pub fn assert_finds(yard: &mut Yard, fault: Fault, name: &str, text: &str) {
    let findings = survey(yard).findings;
    let [finding] = &findings[..] else { panic!("{findings:#?}") };
    assert_eq!((finding.fault, &*finding.name), (fault, name), "{finding}");
    assert_eq!(yard.scene.graph[finding.node].name(), name);
    assert!(finding.text.contains(text), "{finding}");
}

/// Names the root "Arena", since findings about the whole arena carry its name.
pub fn named_root(mut yard: Yard) -> Yard {
    let root = yard.scene.graph.get_root();
    yard.scene.graph[root].set_name("Arena");
    yard
}

/// Checks that the checker names a prefab that is buried or in mid-air.
#[track_caller]
pub fn assert_checker_knows(prefab: &str) {
    let cases = [
        (Vec3::ZERO, Fault::Buried, "is buried"),
        (vec3(14.0, -0.8, 0.0), Fault::Buried, "is buried"),
        (vec3(14.0, 3.0, 0.0), Fault::InMidAir, "3.0 m above the floor"),
        (vec3(30.0, 0.0, 0.0), Fault::InMidAir, "no floor below it"),
    ];
    for (place, fault, text) in cases {
        let mut yard = sound_yard(&shipped());
        yard.block(vec3(9.0, 0.0, -8.0), vec3(10.0, 4.0, 8.0));
        put(&mut yard, prefab, place);
        assert_finds(&mut yard, fault, "It", text);
    }
}
