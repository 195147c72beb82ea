//! What a match keeps about its bots' programs, which are run elsewhere.

use super::Simulation;
use crate::scripts::{Bot, Guard, name_of};
use ringer_bots::PATIENCE_S;
use ringer_rules::NetId;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

const NEVER_ANSWERED: &str = "its program was not run, or never answered";

pub(super) struct Answering {
    /// Tells this match from every other in the process. It has no effect on play.
    serial: u64,
    /// Each bot whose program has answered or failed, with its latest fault.
    pub heard: BTreeMap<NetId, Option<String>>,
}

impl Default for Answering {
    fn default() -> Self {
        static MATCHES: AtomicU64 = AtomicU64::new(0);
        Self { serial: MATCHES.fetch_add(1, Ordering::Relaxed), heard: BTreeMap::new() }
    }
}

impl Simulation {
    pub(crate) fn serial(&self) -> u64 {
        self.flow.answering.serial
    }

    /// Why a bot or a guard has stood still for want of its program's answers, if it has.
    pub fn program_fault(&self, bot: NetId) -> Option<String> {
        if let Some(fault) = self.flow.answering.heard.get(&bot) {
            return fault.clone();
        }
        let asked = Bot::brain_of(self.objects(), self.graph(), bot)?.waiting_since()?;
        (self.tick().seconds_since(asked) >= PATIENCE_S).then(|| NEVER_ANSWERED.to_owned())
    }

    pub(super) fn guard_faults(&self) -> Vec<String> {
        let (objects, graph) = (self.objects(), self.graph());
        let faults = objects.scripts::<Guard>(graph).filter_map(|(id, _)| {
            self.program_fault(id).map(|fault| format!("{}: {fault}", name_of(objects, graph, id)))
        });
        faults.collect()
    }

    /// Fails if a behaviour has a program, since a simulation by itself would leave its bots standing.
    pub(super) fn refuse_programs(&self) -> Result<(), String> {
        let mut charts = self.behaviours.iter().filter_map(|it| it.data_ref().chart.clone());
        match charts.find(|chart| chart.has_program()) {
            None => Ok(()),
            Some(chart) => Err(format!(
                "the behaviour {:?} has a program, so play the match with `Programs::play_with`",
                chart.behaviour().name
            )),
        }
    }
}
