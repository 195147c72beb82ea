//! Makes a player a duellist.

use crate::asset::ActionResource;
use crate::combat::{Action, Clash, Duellist, Repertoire, Side};
use fyrox::resource::model::ModelResource;
use ringer_game::Cue;
use ringer_game::objects::{Controller, Driven, Handles, Mail, Message, Route};
use ringer_game::scripts::PlayerStats;
use ringer_game::scripts::prelude::*;
use ringer_rules::Moment;
use std::sync::Arc;

/// Fights with five actions, on either side of a duel. A server sends the actions to its clients.
#[derive(Clone, Debug, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "7c1e9a52-3b64-4d0f-8f27-5a0d6c2e9bd0")]
#[visit(optional)]
pub struct DuelController {
    /// What a challenger starts each round with: one action for each slot.
    pub challenger: InheritableVariable<Vec<Option<ActionResource>>>,
    /// The boss's actions: one for each slot.
    pub boss: InheritableVariable<Vec<Option<ActionResource>>>,
    /// These replace the challenger's one by one, at even steps from full health to none.
    pub corruption: InheritableVariable<Vec<Option<ActionResource>>>,
    /// Divides the damage that the boss takes.
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
    pub boss_toughness: InheritableVariable<f32>,
    /// The character that the boss is drawn as.
    pub boss_model: InheritableVariable<Option<ModelResource>>,
    #[reflect(hidden)]
    #[visit(skip)]
    driven: Driven<Duellist>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) turn: Turn,
}

/// What only the server knows of a fighter.
#[derive(Clone, Debug, Default)]
pub(crate) struct Turn {
    /// The side that the player has in the present round. A player who waits has none.
    pub side: Option<Side>,
    /// Someone has fallen in that round.
    pub is_decided: bool,
    /// How many commands came in this tick.
    pub steps: u8,
    /// The moment that the last of those commands was looking at.
    pub view: Moment,
    /// Ticks in a row in which no command has come.
    pub idle_ticks: u8,
    pub repertoire: Option<Arc<Repertoire>>,
}

impl Default for DuelController {
    fn default() -> Self {
        let (challenger, boss, corruption, boss_model, driven, turn) = Default::default();
        Self { challenger, boss, corruption, boss_toughness: 1.5.into(), boss_model, driven, turn }
    }
}

impl Controller for DuelController {
    type Pawn = Duellist;

    fn driven(&self) -> &Driven<Duellist> {
        &self.driven
    }

    fn driven_mut(&mut self) -> &mut Driven<Duellist> {
        &mut self.driven
    }

    fn tuning(&self) -> Repertoire {
        let read = |list: &[Option<ActionResource>]| -> Vec<Action> {
            let loaded = list.iter().flatten().filter(|resource| resource.is_ok());
            loaded.map(|resource| resource.data_ref().action.clone()).collect()
        };
        let [challenger, boss, corruption] =
            [&self.challenger, &self.boss, &self.corruption].map(|list| read(list));
        Repertoire { challenger, boss, corruption }
    }
}

impl ScriptTrait for DuelController {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let Some((authority, id)) = Authority::of(&mut context.plugins, context.handle) else {
            return Ok(());
        };
        let Turn { steps, view, idle_ticks, repertoire, .. } = &mut self.turn;
        let repertoire = repertoire.get_or_insert_with(|| {
            authority.rules().tuning::<Duellist>().unwrap_or_default().into()
        });
        let (node, mut attacks) = (&mut context.scene.graph[context.handle], 0);
        *steps = 0;
        authority.steer(id, node, &mut self.driven, repertoire, |command, _, attacked| {
            *steps = steps.saturating_add(1);
            *view = command.view;
            attacks += attacked;
        });
        *idle_ticks = if *steps == 0 { idle_ticks.saturating_add(1) } else { 0 };
        if let Some(stats) = node.try_get_script_mut::<PlayerStats>() {
            stats.activity.shots += attacks;
        }
        Ok(())
    }
}

impl Message for Clash {
    const ROUTE: Route = Route::ToEveryone;
}

impl Handles<Clash> for DuelController {
    fn handle(&mut self, clash: Clash, mail: &mut Mail) {
        if clash.place.is_finite() {
            mail.post.cue(Cue::custom(clash));
        }
    }
}
