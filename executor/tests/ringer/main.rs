//! The `ringer` program, run as its users run it.

mod bad_input;
mod bot;
mod class;
mod debugger;
mod display;
mod judging;
mod namespaces;
mod outputs;
mod parameters;
mod program;
mod replay;
mod server;
mod server_program;
mod simulate;
mod sound;
mod tournament;
mod window;
