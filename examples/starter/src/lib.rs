//! A game that is built on Ringer.

mod high_ground;

use ringer_game::objects::Registry;

/// Ringer's parts, and then this game's own.
pub fn registry() -> Registry {
    ringer_modes::registry().with(ringer_game::project!()).mode(&high_ground::HighGround)
}

#[cfg(test)]
mod tests {
    use ringer_game::content::Content;
    use ringer_game::simulation::{MatchSettings, Simulation};

    #[test]
    fn high_ground_adds_at_most_a_point_a_second_to_what_deathmatch_gives() {
        let content = Content::open(None, super::registry()).unwrap();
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
}
