//! Routes that may go by way of a button or a trigger, to open a gate further on.

use super::Navmesh;
use super::gate::{Halt, Means};
use super::route::{Corner, Found};
use super::stealth::Stealth;
use glam::Vec3;

/// The searches that one route may take, which bounds the work on a tangle of doors.
const MAX_SEARCHES: usize = 12;

struct Planner<'a, 'b> {
    mesh: &'a Navmesh,
    stealth: Option<Stealth<'b>>,
    searches_left: usize,
    expanded: usize,
}

impl Navmesh {
    /// The corners of a walk, without `from` and ending at the floor under `to`.
    pub fn path(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        let corners = self.plan(from, to, Means { on_foot: true, ..Means::default() }, None).0?;
        Some(corners.iter().map(|corner| corner.place).collect())
    }

    /// Like [`Self::path`], but by every [`Gait`](super::Gait) that needs no jetpack, and by way of
    /// any buttons that it must press. It takes the doors and lifts to be at rest.
    pub fn route(&self, from: Vec3, to: Vec3) -> Option<Vec<Corner>> {
        self.plan(from, to, Means::default(), None).0
    }

    /// Like [`Self::route`], for a player who has a jetpack.
    pub fn flying_route(&self, from: Vec3, to: Vec3) -> Option<Vec<Corner>> {
        self.plan(from, to, Means { has_jetpack: true, ..Means::default() }, None).0
    }

    /// A route, and the number of crossings and islands that its searches went on from. With
    /// `stealth`, floor that is in sight counts as longer.
    pub(crate) fn plan(
        &self,
        from: Vec3,
        to: Vec3,
        mut means: Means,
        stealth: Option<Stealth>,
    ) -> (Option<Vec<Corner>>, usize) {
        let mut planner = Planner { mesh: self, stealth, searches_left: MAX_SEARCHES, expanded: 0 };
        (planner.plan(from, to, &mut means), planner.expanded)
    }
}

impl Planner<'_, '_> {
    /// Leaves in `means` the gates that the route has opened.
    fn plan(&mut self, from: Vec3, to: Vec3, means: &mut Means) -> Option<Vec<Corner>> {
        self.searches_left = self.searches_left.checked_sub(1)?;
        let Found { corners, errand } =
            self.mesh.search(from, to, means, self.stealth.as_mut(), &mut self.expanded)?;
        let Some((passage, opener)) = errand else { return Some(corners) };
        let (gate, known) = (passage.gate, means.opened.len());
        // The button of a ride may be on its deck, but that of a door is not behind the door.
        let shunned = means.shunned.len();
        means.shunned.extend((!passage.is_ride).then_some(gate.mover));
        means.opened.push(gate);
        let there = self.plan(from, opener.stand, means);
        means.shunned.truncate(shunned);
        let whole = there.and_then(|mut corners| {
            corners.last_mut()?.halt = Some(Halt::Open { gate, opener });
            corners.extend(self.plan(opener.stand, to, means)?);
            Some(corners)
        });
        whole.or_else(|| {
            means.opened.truncate(known);
            means.shunned.push(gate.mover);
            self.plan(from, to, means)
        })
    }
}
