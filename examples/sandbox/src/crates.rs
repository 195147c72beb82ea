//! The crate: a shared script, and how a crate meets the arena and other crates.

use fyrox::core::variable::InheritableVariable;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::scene::node::Node;
use fyrox::script::ScriptTrait;
use glam::Vec3;
use ringer_game::objects::{Blend, Leaving, Shared, SharedState, pose_node, wire_struct};
use ringer_online::client::MatchView;
use ringer_rules::collision::Bounds;
use ringer_rules::{Aim, NetId, flat};

/// The prefab that clients spawn.
pub const CRATE_PREFAB: &str = "data/prefabs/crate.rgs";
/// How far away a player can pick a crate up, in metres.
const REACH_M: f32 = 3.5;

/// What a crate's holder writes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CratePose {
    /// Where the middle of the crate is.
    pub centre: Vec3,
    /// The way that it faces.
    pub facing: Aim,
    /// Whether it is in its holder's hands. Otherwise it is falling or at rest.
    pub is_carried: bool,
}
wire_struct!(CratePose { centre, facing, is_carried });

impl Blend for CratePose {
    fn blend(&self, next: &Self, share: f32) -> Self {
        let centre = self.centre.lerp(next.centre, share);
        Self { centre, facing: self.facing.lerp(next.facing, share), ..*self }
    }
}

/// A crate that players can carry. It stops other crates, but not players. Place it straight
/// below the root of an arena, since its pose is in the arena's own frame.
#[derive(Clone, Debug, Default, Reflect, Visit, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b6f0d2a4-57c1-4e83-a9d6-3c8e1f7b4a20")]
#[visit(optional)]
pub struct Crate {
    /// Nobody can take this crate out of another player's hands.
    pub is_guarded: InheritableVariable<bool>,
    #[reflect(hidden)]
    #[visit(skip)]
    state: SharedState<CratePose>,
}

impl Crate {
    /// The length of a side, in metres.
    pub const SIZE_M: f32 = 0.75;
}

impl ScriptTrait for Crate {}

impl Shared for Crate {
    type Value = CratePose;

    fn state(&self) -> &SharedState<CratePose> {
        &self.state
    }

    fn state_mut(&mut self) -> &mut SharedState<CratePose> {
        &mut self.state
    }

    fn initial(node: &Node) -> CratePose {
        let facing = Aim::towards(flat(node.look_vector().into()));
        CratePose { centre: node.global_position().into(), facing, is_carried: false }
    }

    fn pose(pose: &CratePose, node: &mut Node) {
        pose_node(node, pose.centre, pose.facing);
    }

    fn accepts(pose: &CratePose) -> bool {
        pose.centre.length() < 500.0
    }

    fn allows_override(&self) -> bool {
        !(*self.is_guarded && self.state.value().is_carried)
    }

    // The arena's own crates stay in play, and a spawned one goes with whoever is holding it.
    fn when_holder_leaves(&self) -> Leaving {
        match self.state.spawner() {
            Some(_) => Leaving::Despawn,
            None => Leaving::PassToMaster,
        }
    }
}

/// The box that a crate takes up.
pub fn bounds_at(centre: Vec3) -> Bounds {
    Bounds { centre, half: Vec3::splat(Crate::SIZE_M / 2.0) }
}

/// The share of `motion` that `mover` can make before the arena or a crate stops it. Carried
/// crates stop nothing, and neither do those that `mover` already overlaps, such as itself.
pub fn free_share(view: &MatchView, mover: Bounds, motion: Vec3) -> f32 {
    let poses = view.scripts::<Crate>().map(|(_, other)| other.state.value());
    let boxes = poses.filter(|pose| !pose.is_carried).map(|pose| bounds_at(pose.centre));
    let hits = boxes.filter(|it| !it.overlaps(&mover)).filter_map(|it| it.stops(mover, motion));
    hits.chain(view.world().sweep(mover, motion)).map(|hit| hit.fraction).fold(1.0, f32::min)
}

/// The nearest crate within reach along a line of sight.
pub fn crate_in_sight(view: &MatchView, eye: Vec3, aim: Aim) -> Option<NetId> {
    let (probe, reach) =
        (Bounds { centre: eye, half: Vec3::splat(0.1) }, aim.direction() * REACH_M);
    let wall = view.world().cast(eye, eye + reach).map_or(1.0, |hit| hit.fraction);
    let hits = view.scripts::<Crate>().filter_map(|(id, script)| {
        Some((id, bounds_at(script.state.value().centre).stops(probe, reach)?.fraction))
    });
    hits.filter(|(_, share)| *share <= wall).min_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id)
}
