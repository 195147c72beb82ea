//! What each built-in action needs and does.

use super::ActionCode;
use super::usage::{Need, Stride, Usage};
use crate::language::{Action, Goal};

impl Action {
    /// What the action needs and does.
    pub fn usage(&self) -> Usage {
        use Need::{Always, Sometimes, SometimesWithEnemy, WithEnemy};
        let journey = |legs| Usage { legs, done: true, failed: true, ..Usage::LASTING };
        let step = |legs, stride| Usage { legs, stride, ..Usage::LASTING };
        let look = |eyes, aims| Usage { eyes, aims, ..Usage::LASTING };
        let while_open = |goal: &Goal| match goal {
            Goal::Here => Always,
            Goal::Enemy => WithEnemy,
            _ => Sometimes,
        };
        match self {
            Self::Stand => step(Always, Stride::Whole),
            Self::Explore | Self::Patrol => journey(Always),
            Self::FollowRoute { .. }
            | Self::Fetch { .. }
            | Self::FetchItem { .. }
            | Self::AwaitItem { .. }
            | Self::Ambush { .. }
            | Self::AmbushAt { .. }
            | Self::Watch { .. }
            | Self::TakePosition => journey(Sometimes),
            Self::GoTo { goal } => journey(while_open(goal)),
            Self::Follow { goal, .. } | Self::Escort { goal, .. } => {
                Usage { done: false, ..journey(while_open(goal)) }
            }
            Self::Pursue | Self::Search { .. } | Self::Flee => journey(WithEnemy),
            Self::TakeCover { .. } => journey(SometimesWithEnemy),
            Self::Strafe => step(WithEnemy, Stride::Sideways),
            Self::KeepRange { .. } => step(WithEnemy, Stride::Lengthways),
            Self::Mirror => step(SometimesWithEnemy, Stride::Sideways),
            Self::Dodge => step(Sometimes, Stride::Reflex),
            Self::LookAround => look(Always, false),
            Self::LookAt { goal } => look(while_open(goal), false),
            Self::LookAtThreat => look(Sometimes, true),
            Self::Aim => look(WithEnemy, true),
            Self::Fire { .. } => Usage { trigger: Always, ..Usage::LASTING },
            Self::Shoot => Usage { trigger: Always, ..look(WithEnemy, true) },
            Self::ChooseWeapon => Usage { weapon: Always, ..Usage::INSTANT },
            Self::Wield { .. } => Usage { weapon: Sometimes, ..Usage::INSTANT },
            Self::KeepHidden { .. }
            | Self::Charge { .. }
            | Self::Jetpack { .. }
            | Self::UseSights
            | Self::Crouch
            | Self::Sprint => Usage::LASTING,
            Self::ChooseTarget { .. }
            | Self::Jump
            | Self::Raise { .. }
            | Self::Set { .. }
            | Self::Add { .. }
            | Self::Store { .. }
            | Self::Remember { .. }
            | Self::Forget { .. }
            | Self::Tell { .. }
            | Self::SetShared { .. }
            | Self::AddShared { .. }
            | Self::TakeRole { .. }
            | Self::StartTimer { .. } => Usage::INSTANT,
            Self::Registered(word) => ActionCode::usage(word),
            Self::Program { .. } => Usage::UNKNOWN,
        }
    }
}
