//! A server plays a team's file, and shows a person what their team's bots know.

use glam::{Vec3, vec3};
use ringer_game::scripts::{PlayerStats, Voice};
use ringer_rig::rig::{CLEAN, Rig};
use ringer_rig::yard::shipped;
use ringer_rules::{NetId, Team};
use std::path::Path;

const CALLER: &str = r#"(states: [(name: "Call", actions: [Tell(event: "help", at: Here)])])"#;

fn team_of(names: &[&str]) -> String {
    let member = |name: &&str| format!(r#"(name: "{name}", role: "scout", bot: "caller.ron")"#);
    format!("Team(members: [{}])", Vec::from_iter(names.iter().map(member)).join(", "))
}

/// A yard with a wall across it, in which `team` plays against itself.
fn server(team: &Path) -> Rig {
    std::fs::write(team.with_file_name("caller.ron"), CALLER).unwrap();
    std::fs::write(team, team_of(&["One"])).unwrap();
    Rig::in_yard(
        &shipped(),
        |yard| _ = yard.declare("teams").block(vec3(-20.0, 0.0, -0.25), vec3(20.0, 8.0, 0.25)),
        |config| {
            config.mode = "teams".to_owned();
            config.bot_files = vec![team.to_owned()];
        },
    )
}

#[test]
fn a_person_is_shown_the_place_health_role_and_words_of_a_teammate_and_not_of_an_enemy() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = server(&folder.path().join("team.ron"));
    let ada = rig.join("Ada", CLEAN);
    rig.begin();
    rig.run(0.2);
    let team = |id: NetId| rig.simulation().script::<PlayerStats>(id).and_then(PlayerStats::team);
    let bots = rig.simulation().objects().ids_with::<PlayerStats>(rig.simulation().graph());
    let (friend, enemy) = (bots[0], bots[1]);
    assert_eq!(
        [friend, enemy, rig.id(ada)].map(team),
        [Team::Blue, Team::Orange, Team::Blue].map(Some)
    );
    let hidden = Vec3::Z * 10.0;
    for (player, feet) in [(friend, hidden), (enemy, hidden + Vec3::X * 3.0)] {
        let input =
            ringer_game::simulation::Input::Teleport { player, feet, aim: Default::default() };
        rig.server.simulation_mut().submit(input);
    }
    rig.teleport(ada, -hidden);
    rig.run(3.0);

    let view = rig.view(ada);
    let is_sent = |id| view.presence(id).unwrap().pose().is_some();
    assert_eq!([friend, enemy].map(is_sent), [true, false]);
    let news = view.script::<Voice>(view.me()).unwrap().team_news();
    assert_eq!([friend, enemy].map(|id| news.health_of(id)), [Some(1.0), None]);
    assert_eq!(view.script::<Voice>(friend).unwrap().role(), "scout");
    let [callout] = &news.callouts[..] else { panic!("{news:?}") };
    assert_eq!((callout.speaker, &*callout.text), (friend, "help"));
    assert!(callout.place.unwrap().distance(hidden) < 0.2);
}

#[test]
fn a_saved_team_plays_at_once_unless_it_is_broken_or_a_guest_is_playing() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("team.ron");
    let mut rig = server(&file);
    let save = |rig: &mut Rig, text: &str| {
        std::fs::write(&file, text).unwrap();
        rig.run(1.0);
        rig.names().len()
    };
    assert_eq!(rig.names().len(), 2);
    assert_eq!(save(&mut rig, &team_of(&["One", "Two"])), 4);
    assert_eq!(save(&mut rig, "Team(members: ["), 4);
    rig.order("restart").unwrap();
    assert_eq!(rig.names().len(), 4);

    rig.join("Ada", CLEAN);
    assert_eq!(save(&mut rig, &team_of(&["One", "Two", "Three"])), 5);
    rig.order("restart").unwrap();
    rig.until("the new line-up plays", |rig| rig.names().len() == 7);
}
