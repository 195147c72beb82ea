//! The duellist as a pawn, which the server steps and its owner predicts.

use crate::combat::{Duellist, Look, Repertoire};
use ringer_game::objects::{Outfit, Pawn, Placement};
use ringer_rules::collision::World;
use ringer_rules::movement::{Body, MovementTuning, Pose, Surroundings};
use ringer_rules::{Aim, Command};

impl Pawn for Duellist {
    type Tuning = Repertoire;
    /// The strokes and bolts of an attack that began, each of which can hit once.
    type Event = u32;
    type Look = Look;

    fn step(&mut self, command: &Command, repertoire: &Repertoire, around: Surroundings) -> u32 {
        let acts = self.stance.acts;
        Duellist::step(self, command, repertoire, around);
        let began = self.stance.doing(repertoire).filter(|_| self.stance.acts != acts);
        began.map_or(0, |(_, step)| step.bolts + u32::from(step.is_stroke()))
    }

    fn placed(&self, at: Placement) -> Self {
        Duellist::placed(self, at.feet, at.aim, at.held_ticks)
    }

    fn body(&self) -> Body {
        self.body
    }

    fn shown(&self, _: Aim, _: &World) -> (Pose, Look) {
        (Pose::of(&self.body, self.facing), self.look())
    }

    fn size(repertoire: &Repertoire) -> MovementTuning {
        repertoire.size()
    }

    fn fault(repertoire: &Repertoire) -> Option<String> {
        repertoire.fault()
    }

    fn outfits(repertoire: &Repertoire) -> Vec<Outfit<'_>> {
        let outfits = repertoire.iter().map(|(_, action)| Outfit {
            wearer: format!("the action {:?}", action.name),
            model: &action.model,
            sounds: &action.sounds,
        });
        outfits.collect()
    }
}
