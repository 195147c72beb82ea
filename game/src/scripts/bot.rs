//! Plays a player by a behaviour file.

use super::prelude::*;
use crate::content::BehaviourResource;
use ringer_bots::Brain;
use ringer_rules::NetId;

/// Gives the player below it the same commands that a person would. Only the server has it.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9b0e")]
#[visit(optional)]
pub struct Bot {
    /// The behaviour of every bot for which the match names no other.
    pub behaviour: InheritableVariable<Option<BehaviourResource>>,
    /// The player that it drives, and what with.
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) pilot: Option<(NetId, Brain)>,
}

impl ScriptTrait for Bot {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let Some((player, brain)) = &mut self.pilot else { return Ok(()) };
        let Some(authority) = Authority::find(&mut context.plugins) else { return Ok(()) };
        // Every bot sees the end of the last tick and acts in the next, whatever its place in the
        // order of scripts.
        if let Some(me) = authority.last_tick.selves.iter().find(|me| me.id == *player) {
            let situation = authority.situation();
            let command = ringer_rules::Command {
                view: situation.tick.into(),
                ..brain.think(me, &situation)
            };
            authority.intents.bot_commands.push((*player, command));
        }
        Ok(())
    }
}
