//! What a chart's thinking costs, and how much of it a bot may do.
//!
//! Work is counted and never timed, so that a seed still fixes a match. The prices come from
//! profiles of charts that do one thing over and over, in which a unit takes 5 to 15 nanoseconds.

use std::cell::Cell;

/// Ticks from one think to the next.
pub const THINK_TICKS: u32 = 6;
/// The work that each think earns. At this rate no behaviour file can double the time that a match
/// takes.
pub const WORK_ALLOWANCE: usize = 1200;
/// The work that a bot has in hand when it joins.
pub const WORK_ADVANCE: usize = 300 * WORK_ALLOWANCE;
/// The most that a bot can save, for a burst such as a long chase or the weighing of many places.
const MAX_SAVINGS: usize = 1200 * WORK_ALLOWANCE;
/// In one think, the transitions stop at this much work, and so do the actions.
pub const THINK_BUDGET: usize = 40_000;

/// What the steps of thinking cost, in units of work.
pub mod price {
    /// Trying a transition, apart from its words.
    pub(crate) const TRY: usize = 2;
    /// A word, a curve or an action, apart from what it looks through.
    pub const WORD: usize = 4;
    /// Each enemy, pickup, shot, landmark, weapon or waypoint that a word looks at.
    pub const ITEM: usize = 2;
    /// Finding a variable or a timer, or queueing an event.
    pub const LOOKUP: usize = 16;
    /// Each active state, in each think.
    pub(crate) const ACTIVE: usize = 12;
    /// Leaving or entering a state.
    pub(crate) const STATE: usize = 40;
    /// Scoring a tactic, apart from its curves.
    pub(crate) const TACTIC: usize = 16;
    /// A line of sight.
    pub const RAY: usize = 25;
    /// Finding a place on the navmesh, or walking a few metres over it.
    pub const STEP: usize = 35;
    /// Each crossing that the search for a route goes on from.
    const CROSSING: usize = 25;

    /// A search that went on from `expanded` of a navmesh's `crossings`. On a mesh larger than the
    /// shipped ones it is charged by its share of the mesh, or every bot would stall in a vast arena.
    pub(crate) fn search(expanded: usize, crossings: usize) -> usize {
        const LARGE_MESH: usize = 3000;
        3 * STEP + expanded * CROSSING * LARGE_MESH / crossings.max(LARGE_MESH)
    }

    /// Copying or comparing a name.
    pub(crate) fn text(name: &str) -> usize {
        name.len() / 8
    }
}

/// Counts work as it is done.
#[derive(Debug, Default)]
pub(crate) struct Meter(Cell<usize>);

impl Meter {
    pub fn charge(&self, work: usize) {
        self.0.set(self.0.get().saturating_add(work));
    }

    /// Starts again from zero, and gives what it had counted.
    pub fn reset(&self) -> usize {
        self.0.take()
    }

    pub fn reading(&self) -> usize {
        self.0.get()
    }
}

/// A step cannot be stopped halfway, so a bot may spend more than it has. It then sits out thinks
/// until it has earned that back, and neither a death nor a reload ends the debt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Account {
    balance: i64,
    /// The units of work that it has done.
    pub workload: Workload,
}

/// How much a bot has thought since it joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Workload {
    /// The units of work that it has done.
    pub work: u64,
    /// The thinks that it sat out, because its chart had done more than its share of work.
    pub skipped_thinks: u32,
}

impl Default for Account {
    fn default() -> Self {
        Self { balance: WORK_ADVANCE as i64, workload: Workload::default() }
    }
}

impl Account {
    pub fn earn(&mut self) {
        self.balance = (self.balance + WORK_ALLOWANCE as i64).min(MAX_SAVINGS as i64);
    }

    pub fn pay(&mut self, work: usize) {
        self.balance -= work as i64;
        self.workload.work += work as u64;
    }

    pub fn is_in_debt(&self) -> bool {
        self.balance < 0
    }
}
