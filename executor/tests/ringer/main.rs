//! The `ringer` program, run as its users run it.

mod arena_import;
mod bad_input;
mod bot;
mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod debugger;
mod display;
mod drill;
mod grade;
mod invitations;
mod judging;
mod lighting;
mod namespaces;
mod outputs;
mod parameters;
mod program;
mod program_entries;
mod programs;
mod replay;
mod server;
mod server_program;
mod simulate;
mod sound;
mod starters;
mod teams;
mod tells;
mod tournament;
mod window;
