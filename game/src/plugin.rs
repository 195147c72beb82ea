//! What the Fyrox editor needs in order to open Ringer's scenes.

use crate::content::add_loaders;
use crate::objects::Registry;
use fyrox::core::{reflect::prelude::*, visitor::prelude::*};
use fyrox::plugin::error::GameResult;
use fyrox::plugin::{Plugin, PluginRegistrationContext};
use std::sync::Arc;

/// A game plugin that only registers scripts and resource loaders.
#[derive(Debug, Reflect, Visit)]
#[reflect(non_cloneable)]
pub struct EditorSupport {
    #[reflect(hidden)]
    #[visit(skip)]
    registry: Arc<Registry>,
}

impl EditorSupport {
    /// A plugin with the scripts and the kinds of file in `registry`.
    pub fn new(registry: impl Into<Arc<Registry>>) -> Self {
        Self { registry: registry.into() }
    }
}

impl Plugin for EditorSupport {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        self.registry.add_script_constructors(context.serialization_context);
        add_loaders(context.resource_manager, &self.registry, None);
        Ok(())
    }
}
