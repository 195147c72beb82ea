//! A hash that also covers what no client is told, for tests that a match plays as it always has.

use super::Simulation;
use crate::bytes::{hash_of, hex};
use crate::scripts::{Bot, Projectile};
use std::fmt::Debug;

impl Simulation {
    /// A hash of [`Simulation::state_hash`], the random streams, the shots in flight and the minds
    /// of bots and guards. It shows a difference in the tick that makes it, long before any player
    /// could see one. Nothing stores it, since it also changes when a mind gains a field.
    pub fn full_hash(&self) -> String {
        let (authority, objects, graph) = (self.authority(), self.objects(), self.graph());
        let projectiles = objects.scripts::<Projectile>(graph).map(|(_, script)| script.flying);
        let brains =
            objects.presences(graph).filter_map(|(id, _)| Bot::brain_of(objects, graph, id));
        let parts = (
            self.state_hash(),
            &authority.random,
            &authority.flying_bullets,
            projectiles.collect::<Vec<_>>(),
            brains.map(|brain| brain.state()).collect::<Vec<_>>(),
            &authority.intents.bot_commands,
            &authority.disguises,
        );
        hex(&hash_of(values_of(&parts).as_bytes())[..8])
    }
}

/// The `Debug` text of a value without the names of its structs and fields, so that renaming one
/// changes no hash.
fn values_of(value: &impl Debug) -> String {
    let text = format!("{value:?}").replace(" {", "{");
    let mut values = String::new();
    for part in text.split_inclusive([':', '{']) {
        let Some(before) = part.strip_suffix([':', '{']) else {
            values += part;
            break;
        };
        let stem = before.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_');
        // A number before a colon is the key of a map.
        let is_name = before[stem.len()..].starts_with(char::is_alphabetic);
        values += if is_name { stem } else { before };
        values += &part[before.len()..];
    }
    values
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::authority::FlyingBullet;
    use crate::content::Content;
    use crate::objects::Registry;
    use crate::simulation::{Input, MatchSettings};
    use fyrox::graph::SceneGraph;
    use glam::Vec3;
    use ringer_bots::{Brain, Chart, Facts, Hurt, Me, Mind, Senses, Situation, THINK_TICKS};
    use ringer_rules::collision::World;
    use ringer_rules::files::Source;
    use ringer_rules::{Faction, NetId, Random, Tick};
    use std::collections::{BTreeMap, BTreeSet};
    use std::sync::Arc;

    #[test]
    fn names_are_left_out_and_values_are_kept() {
        #[derive(Debug)]
        #[expect(dead_code, reason = "only `Debug` reads the fields")]
        struct Named {
            first_field: Option<f32>,
            map: BTreeMap<u8, bool>,
        }
        let named = Named { first_field: Some(0.5), map: [(7, true)].into() };
        assert_eq!(values_of(&named), "{ : Some(0.5), :{7: true} }");
    }

    #[derive(Clone, Debug, Default)]
    struct Counter(u8);

    impl Senses for Counter {
        type Fact = u8;

        fn take_in(&mut self, fact: &u8, _: &Mind, _: &World) {
            self.0 = *fact;
        }
    }

    fn one_bot() -> Simulation {
        let content = Content::open(None, Registry::standard().bot_senses::<Counter>()).unwrap();
        let mut simulation = Simulation::new(&content, &MatchSettings::default(), Tick(0)).unwrap();
        simulation.submit(Input::Join(simulation.bot(0)));
        simulation.step();
        simulation
    }

    /// What shapes a mind in [`give_a_mind`].
    #[derive(Clone, Copy, Default)]
    struct Upbringing {
        seed: u64,
        in_second_state: bool,
        timer_s: u8,
        is_hurt: bool,
        fact: u8,
    }

    /// Gives the bot a new brain that has thought once, away from the match.
    fn give_a_mind(simulation: &mut Simulation, upbringing: Upbringing) {
        let Upbringing { seed, in_second_state, timer_s, is_hurt, fact } = upbringing;
        let start = format!(r#"on_enter: [StartTimer(name: "t", seconds: {})]"#, timer_s + 5);
        let initial = if in_second_state { "B" } else { "A" };
        let text = format!(
            r#"(initial: "{initial}", states: [(name: "A", {start}), (name: "B", {start})])"#
        );
        let source = Source::new("test", text.as_bytes()).unwrap();
        let chart = Chart::load(&source, simulation.objects().registry().vocabulary()).unwrap();
        let mut brain = Brain::new(Arc::new(chart), Random::new(seed, 0));
        let mut facts = Facts::default();
        facts.tell_all(fact);
        for tick in 0..THINK_TICKS + 1 {
            let hurt = (is_hurt && tick == 0).then_some(Hurt { from: Vec3::X, amount: 0.1 });
            let around = simulation.authority().situation();
            let situation = Situation { tick: Tick(tick), facts: &facts, figures: &[], ..around };
            brain.think(&Me { health: 1.0, hurt, ..Me::default() }, &situation);
        }
        let graph = &mut simulation.engine.scenes[simulation.scene].graph;
        let bot = graph.linear_iter_mut().find_map(|node| node.try_get_script_mut::<Bot>());
        bot.unwrap().pilot.as_mut().unwrap().1 = brain;
    }

    #[test]
    fn each_part_of_a_mind_alone_changes_the_full_hash_and_not_the_state_hash() {
        let mut simulation = one_bot();
        let (state_hash, usual) = (simulation.state_hash(), Upbringing::default());
        // A brain's first draw picks the tick that it thinks in, which is to stay the same.
        let first_draw = |seed| Random::new(seed, 0).index(THINK_TICKS as usize);
        let seed = (1..100).find(|&seed| first_draw(seed) == first_draw(0)).unwrap();
        let hashes = [
            usual,
            usual,
            Upbringing { seed, ..usual },
            Upbringing { in_second_state: true, ..usual },
            Upbringing { timer_s: 1, ..usual },
            Upbringing { is_hurt: true, ..usual },
            Upbringing { fact: 1, ..usual },
        ]
        .map(|upbringing| {
            give_a_mind(&mut simulation, upbringing);
            simulation.full_hash()
        });
        assert_eq!((&hashes[0], BTreeSet::from_iter(&hashes).len()), (&hashes[1], 6), "{hashes:?}");
        assert_eq!(simulation.state_hash(), state_hash);
    }

    #[test]
    fn the_random_stream_and_a_shot_in_flight_each_change_the_full_hash_and_not_the_state_hash() {
        let mut simulation = one_bot();
        let state_hash = simulation.state_hash();
        let mut hashes = BTreeSet::from([simulation.full_hash()]);
        simulation.authority_mut().random.unit();
        assert!(hashes.insert(simulation.full_hash()));
        simulation.authority_mut().flying_bullets.push(FlyingBullet {
            shooter: NetId(1),
            shot: Default::default(),
            bullet: Default::default(),
            faction: Faction::Alone,
            passed: [None; 3],
        });
        assert!(hashes.insert(simulation.full_hash()));
        simulation.authority_mut().flying_bullets[0].bullet.velocity.x = 0.001;
        assert!(hashes.insert(simulation.full_hash()));
        assert_eq!(simulation.state_hash(), state_hash);
    }
}
