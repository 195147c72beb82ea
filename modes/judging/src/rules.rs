//! The rules of one round.

use crate::verdict::{Verdict, VerdictGiven};
use fyrox::scene::graph::Graph;
use ringer_game::Cue;
use ringer_game::objects::Objects;
use ringer_game::scripts::{PlayerStats, Tag, Voice, name_of};
use ringer_game::simulation::{Deathmatch, Field, Hit, Mode, Table, Task};
use ringer_rules::PlayerName;

/// How many of their latest tags a judge has on screen.
const SHOWN_TAGS: usize = 10;

/// A deathmatch in which everyone also tags the others as bots or as people.
#[derive(Debug)]
pub struct Judging;

impl Mode for Judging {
    fn name(&self) -> &'static str {
        "judging"
    }

    fn title(&self) -> &'static str {
        "Person or bot?"
    }

    fn layout(&self) -> &'static str {
        Deathmatch.name()
    }

    fn default_arena(&self) -> &'static str {
        Deathmatch.default_arena()
    }

    fn leaves_nodes_alone(&self) -> bool {
        true
    }

    fn default_score_limit(&self) -> Option<u32> {
        None
    }

    fn takes_score_limit(&self) -> bool {
        true
    }

    fn default_behaviours(&self) -> &'static [&'static str] {
        &["data/bots/modes/ringer.ron"]
    }

    fn extra_weapon(&self) -> Option<&'static str> {
        Some("data/weapons/judge.weapon")
    }

    fn is_blind(&self) -> bool {
        true
    }

    fn set_up(&self, objects: &Objects, graph: &mut Graph) -> Result<(), String> {
        objects.for_each_mut::<Voice>(graph, |_, voice| voice.clear_tags());
        Ok(())
    }

    fn referee(&self, field: &mut Field) -> bool {
        for hit in field.hits().to_vec() {
            if is_verdict(field, &hit) {
                give_verdict(field, &hit);
            }
        }
        false
    }

    fn best_score(&self, table: &Table) -> Option<i32> {
        Deathmatch.best_score(table)
    }

    fn leader(&self, table: &Table) -> Option<PlayerName> {
        Deathmatch.leader(table)
    }

    /// A client is sent only its own tags, so it lists no other judge's.
    fn tasks(&self, objects: &Objects, graph: &Graph) -> Vec<Task> {
        let tags: Vec<_> =
            objects.scripts::<Voice>(graph).flat_map(|(_, voice)| voice.tags()).collect();
        let mut tasks =
            vec![Task::new("Tag the others: fire for a bot, the second gun for a person")];
        for &(target, tag) in tags.into_iter().rev().take(SHOWN_TAGS) {
            let name = name_of(objects, graph, target);
            let mut task = Task::new(format!("{name} is {}", Verdict::from(tag).noun()));
            task.done = true;
            tasks.push(task);
        }
        tasks
    }
}

/// A verdict takes a tagging weapon, a player as its target, and a living judge who is not away.
fn is_verdict(field: &Field, hit: &Hit) -> bool {
    field.authority.rules().arsenal.get(hit.shot.weapon).is_some_and(|weapon| weapon.tags)
        && field.script::<PlayerStats>(hit.victim).is_some()
        && field.living().any(|(player, _)| player == hit.shooter)
        && !field.authority.has_stand_in(hit.shooter)
}

fn give_verdict(field: &mut Field, hit: &Hit) {
    let (judge, target) = (hit.shooter, hit.victim);
    let tag = if hit.shot.alt { Tag::Alt } else { Tag::Fire };
    let Some(voice) = field.script_mut::<Voice>(judge) else { return };
    voice.set_tag(target, tag);
    let verdict = Verdict::from(tag);
    let news = format!("You tagged {} as {}", field.name_of(target), verdict.noun());
    field.authority.tell(judge, &news);
    field.authority.post.cue(Cue::custom(VerdictGiven { judge, target, verdict }));
}
