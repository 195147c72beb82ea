//! The mode without a window. These are one program, since each must link the engine.

mod action_form;
mod bosses;
mod bots;
mod combat;
mod ring;
mod rules;
mod stored;
