//! The mode without a window. These are one program, since each must link the engine.

mod bad_link;
mod bots;
mod checker;
mod physics;
mod rules;
mod stored;
mod track;
