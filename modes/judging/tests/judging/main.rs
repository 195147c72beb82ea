//! Judging sessions on a server with real clients, and the files that they leave.

mod absences;
mod clips;
mod formats;
mod session;
