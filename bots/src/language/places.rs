//! The spots and zones that a behaviour names.

use super::{Action, Behaviour, Condition, Goal};
use fyrox_core::reflect::Reflect;
use std::any::Any;
use std::collections::BTreeSet;

impl Behaviour {
    /// The names that its `Remember` actions give to spots.
    pub fn spot_names(&self) -> BTreeSet<String> {
        self.names(|word| match word.downcast_ref()? {
            Action::Remember { name, .. } => Some(name),
            _ => None,
        })
    }

    /// The names and numbers by which its words call zones.
    pub fn zone_names(&self) -> BTreeSet<String> {
        self.names(|word| match (word.downcast_ref(), word.downcast_ref()) {
            (Some(Goal::Zone { name }), _)
            | (_, Some(Condition::InZone { name } | Condition::EnemyInZone { name })) => Some(name),
            _ => None,
        })
    }

    fn names(&self, name_in: fn(&dyn Any) -> Option<&String>) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        let gather = &mut |value: &dyn Reflect| names.extend(name_in(value).cloned());
        (self as &dyn Reflect).apply_recursively(gather, &[]);
        names
    }
}
