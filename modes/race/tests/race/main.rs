//! The mode without a window. These are one program, since each must link the engine.

mod physics;
mod rules;
mod stored;
