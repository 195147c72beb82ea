//! The manual's example of a shared script.

use crate::balloon::{self, Balloon};
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use glam::Vec3;
use ringer_game::content::Content;
use ringer_game::objects::Registry;
use ringer_rig::rig::{BAD, Rig, pressing};
use ringer_rig::yard::Yard;
use ringer_rules::{Aim, Buttons, Command};

#[test]
fn the_documented_balloon_is_the_one_that_is_tested() {
    let lines = |text: &str| text.replace("\r\n", "\n");
    let page = lines(include_str!("../../../../docs/network-objects.md"));
    assert!(page.contains(&lines(include_str!("balloon.rs"))));
    let tests = lines(include_str!("manual.rs"));
    assert!(page.contains(&tests[tests.rfind("#[test]\nfn the_balloon").unwrap()..]));
}

#[test]
fn the_balloon_floats_over_the_player_who_jumped_last() {
    let content = Content::open(None, balloon::register(Registry::standard())).unwrap();
    let build = |yard: &mut Yard| {
        let base = BaseBuilder::new().with_script(Balloon::default());
        PivotBuilder::new(base).build(&mut yard.scene.graph);
    };
    let mut rig = Rig::in_yard(&content, build, |_| {});
    let (ada, bo) = (rig.join("Ada", BAD), rig.join("Bo", BAD));
    rig.begin();
    for (jumper, watcher) in [(bo, ada), (ada, bo)] {
        rig.steer(jumper, |_| pressing(Buttons::JUMP, Aim::default()));
        rig.run(0.1);
        rig.steer(jumper, |_| Command::default());
        rig.run(2.0);
        let view = rig.view(watcher);
        let (balloon, _) = view.scripts::<Balloon>().next().unwrap();
        let drawn = view.objects().place_of(view.graph(), balloon).unwrap();
        assert!(drawn.distance(rig.feet(jumper) + Vec3::Y * 3.0) < 0.02, "{drawn}");
    }
}
