//! The `ringer` program, run as its users run it.

mod bad_input;
mod bot;
mod debugger;
mod display;
mod program;
mod server;
mod simulate;
mod window;
