//! A host follows the files of its match, and can start where the editor's camera is.

use glam::{Vec3, vec3};
use ringer_game::Cue;
use ringer_game::scripts::{Inventory, Phase};
use ringer_game::simulation::{Equipment, Input};
use ringer_online::Secret;
use ringer_rig::rig::{CLEAN, Rig, profile};
use ringer_rig::yard::{DataCopy, Yard, shipped};
use ringer_rules::Aim;

fn hears(rig: &Rig, guest: usize, words: &str) -> bool {
    rig.count_cues(guest, |cue: &Cue| format!("{cue:?}").contains(words)) > 0
}

fn is_near(rig: &Rig, guest: usize, place: Vec3) -> bool {
    let pose = || rig.simulation().presence(rig.id(guest))?.pose();
    rig.is_in(guest) && pose().is_some_and(|pose| pose.feet.distance(place) < 0.1)
}

#[test]
fn a_saved_arena_or_weapon_is_played_at_once_with_everyone_where_they_were() {
    let data = DataCopy::new();
    let lay_out = |yard: &mut Yard| _ = yard.spawner(Vec3::X * -10.0, &["sniper"]);
    let mut rig = Rig::in_yard(&data.content(), lay_out, |config| config.is_hosted = true);
    let (ada, spot) = (rig.join("Ada", CLEAN), vec3(12.0, 0.0, 3.0));
    rig.begin();
    rig.teleport(ada, spot);
    let sniper = |rig: &Rig| {
        let mut arsenal = rig.simulation().authority().rules().arsenal.iter();
        arsenal.find(|(_, weapon)| weapon.name == "Sniper").map(|(id, it)| (id, it.key)).unwrap()
    };
    let (player, weapons) = (rig.id(ada), vec![sniper(&rig).0]);
    let equipment = Equipment { health: 1.0, armour: 0.0, weapons };
    rig.server.simulation_mut().submit(Input::Equip(player, equipment));
    rig.run(1.0);

    let mut yard = Yard::open(&data.content());
    lay_out(yard.block(vec3(10.0, 0.0, 0.0), vec3(14.0, 1.0, 6.0)));
    let arena = yard.save_in(rig.folder.path(), "yard");
    rig.until("the notice", |rig| hears(rig, ada, "reloaded yard.rgs"));
    let waited = rig.until("the new block", |rig| is_near(rig, ada, spot + Vec3::Y));
    assert!(waited < 2.0 && rig.phase() == Phase::Playing, "{waited}");

    data.replace_in("weapons/sniper.weapon", &format!("key: {}", sniper(&rig).1), "key: 10");
    rig.until("the new weapon", |rig| sniper(rig).1 == 10);
    rig.run(0.2);
    rig.until("the same place", |rig| is_near(rig, ada, spot + Vec3::Y));
    let inventory: &Inventory = rig.simulation().script(rig.id(ada)).unwrap();
    assert_eq!(inventory.loadout.current, sniper(&rig).0);

    // Neither a save without a change nor a broken one ends the match.
    rig.take_log();
    let text = std::fs::read(&arena).unwrap();
    for bytes in [&text[..], &text[..text.len() / 2], &text[..]] {
        std::fs::write(&arena, bytes).unwrap();
        rig.run(1.0);
    }
    assert!(hears(&rig, ada, "yard.rgs has an error") && is_near(&rig, ada, spot + Vec3::Y));
    assert!(!hears(&rig, ada, rig.folder.path().to_str().unwrap()));
    assert!(rig.take_log().iter().all(|line| !line.contains("reloaded")));
}

#[test]
fn a_dedicated_server_keeps_its_match_when_the_arena_is_saved() {
    let mut rig = Rig::plain(|_| {});
    let ada = rig.join("Ada", CLEAN);
    Yard::open(&shipped())
        .block(Vec3::X * 10.0, vec3(14.0, 1.0, 6.0))
        .save_in(rig.folder.path(), "yard");
    rig.run(2.0);
    assert!(!hears(&rig, ada, "yard.rgs"));
}

#[test]
fn the_host_starts_below_the_camera_or_else_on_the_nearest_floor_in_reach() {
    let aim = Aim::from_radians(1.0, -0.5);
    let start = |eye: Vec3| {
        let roof = |yard: &mut Yard| _ = yard.block(vec3(5.0, 8.0, -20.0), vec3(20.0, 9.0, 20.0));
        let mut rig = Rig::in_yard(&shipped(), roof, |config| config.start_at = Some((eye, aim)));
        let key = Secret::generate().unwrap();
        rig.server.set_host_key(key);
        let mut host = profile("Ada");
        host.host_key = Some(key);
        let host = rig.join_as(&host, CLEAN);
        rig.run(0.5);
        assert_eq!(rig.phase(), Phase::Playing);
        let pose = rig.simulation().presence(rig.id(host)).unwrap().pose().unwrap();
        (pose.feet, rig.simulation().presence(rig.id(host)).unwrap().spawn_aim())
    };
    let (feet, facing) = start(vec3(12.0, 2.0, 3.0));
    assert!(feet.distance(vec3(12.0, 0.0, 3.0)) < 0.1 && facing == aim, "{feet} {facing:?}");
    let (feet, facing) = start(vec3(12.0, 20.0, 3.0));
    assert!(feet.y < 0.1 && facing == Aim { pitch: 0, ..aim }, "{feet} {facing:?}");
    assert!(start(vec3(12.0, 11.0, 3.0)).0.y > 8.9);
}
