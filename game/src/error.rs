//! The one error type: a sentence for the person who has to put it right.

/// Names the cause of a failure, and the file, address or value at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// The result of anything that can fail on bad input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An error whose message is `cause`.
    pub fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

/// Puts what was being attempted in front of the cause.
pub trait Context<T> {
    /// Turns an error into "attempt: cause".
    fn context(self, attempt: impl FnOnce() -> String) -> Result<T>;
}

impl<T, E: std::fmt::Display> Context<T> for Result<T, E> {
    fn context(self, attempt: impl FnOnce() -> String) -> Result<T> {
        self.map_err(|cause| Error(format!("{}: {cause}", attempt())))
    }
}

/// The cause for refusing a file whose format is later than `newest`.
pub fn too_new(version: impl std::fmt::Display, newest: u64) -> String {
    format!("it has version {version}, from a newer Ringer; this one reads up to {newest}")
}
