//! The `ringer` program, run as its users run it.

mod bad_input;
mod bot;
mod class;
mod debugger;
mod display;
mod judging;
mod outputs;
mod program;
mod replay;
mod server;
mod simulate;
mod tournament;
mod window;
