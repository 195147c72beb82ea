//! The mode that the manual builds, which only tests have.

use ringer_game::content::Content;
use ringer_game::objects::Registry;
use ringer_game::simulation::{MatchSettings, Simulation};

#[test]
fn the_documented_mode_is_the_one_that_is_tested() {
    let lines = |text: &str| text.replace("\r\n", "\n");
    let page = lines(include_str!("../../../docs/own-mode.md"));
    assert!(page.contains(&lines(include_str!("high_ground.rs"))));
}

#[test]
fn high_ground_adds_at_most_a_point_a_second_to_what_deathmatch_gives() {
    let content =
        Content::open(None, Registry::standard().mode(&crate::high_ground::HighGround)).unwrap();
    let bonus_in = |name: &str| -> i32 {
        let settings = MatchSettings {
            mode: content.registry().mode_named(name).unwrap(),
            arena: "spire".into(),
            time_limit_s: Some(60.0),
            ..Default::default()
        };
        let players = Simulation::play_out(&content, &settings, 4).unwrap().players;
        players.iter().map(|it| it.score - (it.kills as i32 - it.deaths as i32)).sum()
    };
    let bonus = bonus_in("high-ground");
    assert!(bonus_in("deathmatch") == 0 && (5..=60).contains(&bonus), "{bonus}");
}
