//! A duellist's senses. The bot sees the floor from above, as a person does. It sees what its rival
//! does `reaction_s` late, and only what that looks like. No other code reads a [`Bout`].

use super::study::{Estimate, OwnActions, RivalSeen, Study, WatchedStroke};
use crate::combat::{Clash, Duellist, Repertoire, Slot};
use ringer_bots::language::{Style, Temperament};
use ringer_bots::{Leaning, Mind, Missile, Senses};
use ringer_rules::collision::World;
use ringer_rules::{NetId, Tick};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// The fact that a duel tells its bots in each tick.
#[derive(Clone, Debug, Default)]
pub struct Bout {
    /// The actions of both sides.
    pub repertoire: Arc<Repertoire>,
    /// The fighters who are on the floor.
    pub duellists: Vec<(NetId, Duellist)>,
    /// What their attacks did in the tick.
    pub clashes: Vec<Clash>,
}

/// What a bot has seen of a duel, and what it has learned.
#[derive(Clone, Debug, Default)]
pub struct DuelSenses {
    /// None until the bot has stood on the floor in this life.
    pub(super) fight: Option<Fight>,
    studies: BTreeMap<NetId, Study>,
}

/// What a bot knows of the fight of its present life.
#[derive(Clone, Debug, Default)]
pub(super) struct Fight {
    pub own: Duellist,
    pub own_actions: OwnActions,
    /// The latest sight of the rival that the bot has had time to take in.
    pub seen: Option<RivalSeen>,
    stroke: Option<WatchedStroke>,
    /// The sights that it has not yet had time for, oldest first.
    waiting: VecDeque<RivalSeen>,
}

impl DuelSenses {
    /// What the bot has learned about the actions of `rival` in this match.
    pub fn study_of(&self, rival: NetId) -> &Study {
        static BLANK: Study = Study::BLANK;
        self.studies.get(&rival).unwrap_or(&BLANK)
    }
}

impl Senses for DuelSenses {
    type Fact = Bout;

    fn take_in(&mut self, bout: &Bout, mind: &Mind, world: &World) {
        let duellists = || bout.duellists.iter();
        let Some(&(_, own)) = duellists().find(|(id, _)| *id == mind.me.id) else { return };
        let fight = self.fight.get_or_insert_default();
        fight.own = own;
        fight.own_actions = Slot::ALL.map(|slot| {
            let step = own.chain.filter(|chain| chain.slot == slot).map_or(0, |chain| chain.step);
            let step = bout.repertoire.step(own.stance.action_in(slot), step);
            step.map(Estimate::of).unwrap_or_default()
        });
        let Some(&(id, ref rival)) = duellists().find(|(id, _)| *id != mind.me.id) else {
            fight.seen = None;
            fight.waiting.clear();
            return;
        };
        fight.waiting.push_back(RivalSeen {
            tick: mind.now,
            rival: id,
            feet: rival.body.feet,
            ahead: rival.facing.forward(),
            look: rival.look(),
            own_feet: own.body.feet,
            clashes: bout.clashes.clone(),
        });
        let is_due = |it: &mut RivalSeen| mind.now.seconds_since(it.tick) >= mind.traits.reaction_s;
        while let Some(due) = fight.waiting.pop_front_if(is_due) {
            if let Some(before) = fight.seen.as_ref().filter(|_| mind.traits.learns) {
                let study = self.studies.entry(id).or_insert(Study::BLANK);
                let own_actions = &fight.own_actions;
                study.watch_bolts(before, &due, own_actions, world);
                fight.stroke = study.watch_stroke(before, &due, fight.stroke, own_actions, world);
                study.watch_clashes(&due, own.stance.side, own_actions);
            }
            fight.seen = Some(due);
        }
    }

    fn begin_life(&mut self) {
        self.fight = None;
    }

    fn sees_from_above(&self) -> bool {
        self.fight.is_some()
    }

    fn is_held_still(&self) -> bool {
        self.fight.as_ref().is_some_and(|fight| !fight.own.stance.is_free())
    }

    /// The rival's bolts, where they should be by now.
    fn missiles(&self, now: Tick) -> Vec<Missile> {
        let Some(Fight { seen: Some(seen), .. }) = &self.fight else { return Vec::new() };
        let missiles = seen.look.bolts.iter().flatten().map(|bolt| Missile {
            shooter: seen.rival,
            place: bolt.place + bolt.velocity * now.seconds_since(seen.tick),
            velocity: bolt.velocity,
        });
        missiles.collect()
    }

    /// Cooldowns set the pace of attacks, so favouring those alone would not show in a duel. An
    /// aggressive duellist therefore also presses in.
    fn leaning(&self, temperament: Temperament, style: Style) -> Option<Leaning> {
        if temperament != Temperament::Aggressive || self.fight.is_none() {
            return None;
        }
        match style {
            Style::Approach => Some(Leaning::Favours),
            Style::Withdraw | Style::Shelter => Some(Leaning::Shuns),
            _ => None,
        }
    }
}
