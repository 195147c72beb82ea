//! The convex solids of an imported map, which a node carries beside the faces that it draws.

use fyrox::core::visitor::pod::PodVecView;
use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use fyrox::script::ScriptTrait;
use glam::{Affine3A, Vec3};
use ringer_rules::collision::{Hull, WorldBuilder};
use std::sync::Arc;

/// The brushes of an imported map. They are solid in place of this node's mesh, and they are moved,
/// turned and scaled with it.
#[derive(Clone, Debug, Default, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3f6c2a94-58d1-4b7e-9c30-6e1b7d4a8f21")]
pub struct Brushes {
    #[reflect(hidden)]
    hulls: Arc<[Hull]>,
}

/// As a scene stores a hull: whether it is a clip, and each face's corners and whether it is open.
type Stored = (bool, Vec<(Vec<Vec3>, bool)>);

impl Brushes {
    /// Holds `hulls`, which are in the frame of the node.
    pub fn new(hulls: Vec<Hull>) -> Self {
        Self { hulls: hulls.into() }
    }

    /// Adds the solids to a world, for a node that has this `placement`.
    pub fn add_to(&self, world: &mut WorldBuilder, placement: Affine3A) {
        for hull in self.hulls.iter() {
            world.add_hull(hull, placement);
        }
    }
}

/// A scene holds them as one run of bytes, since the engine reads thousands of fields slowly.
impl Visit for Brushes {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let damaged = |error: postcard::Error| VisitError::User(error.to_string());
        let stored: Vec<_> = self.hulls.iter().map(|hull| (hull.is_clip, &hull.faces)).collect();
        let mut bytes = postcard::to_stdvec(&stored).map_err(damaged)?;
        let mut region = visitor.enter_region(name)?;
        PodVecView::from_pod_vec(&mut bytes).visit("Hulls", &mut region)?;
        if region.is_reading() {
            let stored: Vec<Stored> = postcard::from_bytes(&bytes).map_err(damaged)?;
            self.hulls =
                stored.into_iter().map(|(is_clip, faces)| Hull { is_clip, faces }).collect();
        }
        Ok(())
    }
}

impl ScriptTrait for Brushes {}
