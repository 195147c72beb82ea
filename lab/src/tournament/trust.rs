//! How the programs of entries are run.

use ringer_game::programs::{Confinement, Launch, Launcher, Programs, Quota};
use ringer_game::{Error, Result};
use ringer_rules::printable;
use std::path::PathBuf;
use std::process::Command;
use std::sync::{Arc, OnceLock};

/// Whether the programs of entries may do all that the user may.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Trust {
    /// Each runs in a sandbox. Where the system can make none, it does not run.
    #[default]
    Confine,
    /// Each runs with the user's own rights.
    Trust,
}

impl Trust {
    /// The choice that the option `--trust-programs` makes.
    pub fn of_option(is_given: bool) -> Self {
        if is_given { Self::Trust } else { Self::Confine }
    }

    /// The option with which `simulate` runs programs in the same way.
    pub(super) fn option(self) -> &'static str {
        match self {
            Self::Confine => "--confine",
            Self::Trust => "--trust-programs",
        }
    }
}

/// Starts the programs of entries. It looks at the system only once an entry has a program.
pub(crate) struct Runner {
    pub trust: Trust,
    quota: Quota,
    private: Vec<PathBuf>,
    confinement: OnceLock<Result<Arc<Confinement>>>,
}

impl Runner {
    /// For matches of at most `seconds`. No confined program sees the paths in `private`.
    pub fn new(trust: Trust, seconds: f32, private: Vec<PathBuf>) -> Self {
        Self { trust, quota: Quota::for_match(seconds), private, confinement: OnceLock::new() }
    }

    /// Fails if the program of `file` cannot be run as the user wants.
    pub fn admit(&self, file: &str) -> Result<()> {
        self.confinement().map(drop).map_err(|cause| {
            Error::new(printable(&format!(
                "{file}: its program was not run, because it cannot be confined: {cause}. \
                 If you trust it, add --trust-programs"
            )))
        })
    }

    fn confinement(&self) -> Result<Option<Arc<Confinement>>> {
        let confine = || Confinement::new(self.quota, &self.private).map(Arc::new);
        let is_wanted = self.trust == Trust::Confine;
        is_wanted.then(|| self.confinement.get_or_init(confine).clone()).transpose()
    }

    /// What runs the programs of one match, each of which has been admitted.
    pub fn programs(&self) -> Programs {
        match (self.trust, self.confinement.get()) {
            (Trust::Trust, _) => Programs::waiting(),
            (Trust::Confine, Some(Ok(sandbox))) => Programs::waiting().launcher(sandbox.clone()),
            (Trust::Confine, _) => Programs::waiting().launcher(Arc::new(Refusal)),
        }
    }
}

/// Stands in for a confinement that was never made, so that no program can run without one.
struct Refusal;

impl Launcher for Refusal {
    fn command(&self, _: &Launch) -> Result<Command, String> {
        Err("it was not run, because it is not among the entries".to_owned())
    }
}
