//! The work that the shooter's scripts do in a tick, in a form that needs nothing of the engine.

use super::prelude::*;
use super::*;
use fyrox::script::Script;

/// The script of a network object whose `on_update` reads only its own node and the authority.
pub(crate) trait Update: ScriptTrait {
    /// One tick. As under the engine, the script has been taken out of `node` meanwhile.
    fn update(&mut self, id: NetId, node: &Node, authority: &mut Authority);

    fn update_in(&mut self, context: &mut ScriptContext) -> GameResult {
        if let Some((authority, id)) = Authority::of(&mut context.plugins, context.handle) {
            self.update(id, &context.scene.graph[context.handle], authority);
        }
        Ok(())
    }
}

/// Does what one kind of script's `on_update` does. A node that is no network object has no id.
pub(crate) type Updater = fn(&mut Script, Option<NetId>, &Node, &mut Authority);

fn updater<S: Update>(script: &Script) -> Option<Updater> {
    script.cast::<S>()?;
    Some(|script, id, node, authority| {
        if let Some((script, id)) = script.cast_mut::<S>().zip(id) {
            script.update(id, node, authority);
        }
    })
}

/// How to run `script`, if it is one of the shooter's that does anything.
pub(crate) fn updater_of(script: &Script) -> Option<Updater> {
    if script.cast::<Bot>().is_some() {
        return Some(|script, _, _, authority| {
            if let Some(bot) = script.cast_mut::<Bot>() {
                bot.play(authority);
            }
        });
    }
    let kinds = [
        updater::<PlayerController>,
        updater::<Inventory>,
        updater::<HealthSync>,
        updater::<Respawner>,
        updater::<Guard>,
        updater::<Pickup>,
        updater::<WeaponSpawner>,
    ];
    kinds.into_iter().find_map(|kind| kind(script))
}
