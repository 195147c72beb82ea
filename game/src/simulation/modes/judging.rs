//! The blind test: a deathmatch in which everyone also tags the others as bots or people.

use super::{Deathmatch, Field, Mode, Table, Task};
use crate::authority::Tag;
use crate::objects::Objects;
use crate::scripts::{PlayerStats, Verdict, Voice, name_of};
use fyrox::scene::graph::Graph;
use ringer_rules::PlayerName;

/// The latest tags that a judge has on screen.
const SHOWN_TAGS: usize = 10;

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
        objects.for_each_mut::<Voice>(graph, |_, voice| voice.verdicts.clear());
        Ok(())
    }

    fn referee(&self, field: &mut Field) -> bool {
        for hit in field.authority.last_tick.hits.clone() {
            let authority = &mut *field.authority;
            let tags = authority.rules.arsenal.get(hit.shot.weapon).is_some_and(|gun| gun.tags);
            let is_player =
                authority.objects.script::<PlayerStats>(field.graph, hit.victim).is_some();
            let (judge, target) = (hit.shooter, hit.victim);
            let verdict = if hit.shot.alt { Verdict::Human } else { Verdict::Bot };
            let name = name_of(&authority.objects, field.graph, target);
            if tags
                && is_player
                && authority.bodies.has(judge)
                && !authority.has_stand_in(judge)
                && let Some(voice) = authority.objects.script_mut::<Voice>(field.graph, judge)
            {
                voice.verdicts.retain(|(judged, _)| *judged != target);
                voice.verdicts.push((target, verdict));
                authority.tags.push(Tag { judge, target, verdict });
                authority.tell(judge, &format!("You tagged {name} as {}", verdict.noun()));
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

    /// A client has only its own verdicts.
    fn tasks(&self, objects: &Objects, graph: &Graph) -> Vec<Task> {
        let task = |text, done| Task { text, done, optional: false };
        let verdicts = objects.scripts::<Voice>(graph).flat_map(|(_, voice)| &voice.verdicts);
        let latest = verdicts.collect::<Vec<_>>().into_iter().rev().take(SHOWN_TAGS);
        let tags = latest.map(|(target, verdict)| {
            task(format!("{} is {}", name_of(objects, graph, *target), verdict.noun()), true)
        });
        [task("Tag the others: fire for a bot, the second gun for a person".to_owned(), false)]
            .into_iter()
            .chain(tags)
            .collect()
    }
}
