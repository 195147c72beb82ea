//! The mode without a window. These are one program, since each must link the engine.

mod rules;
mod stored;
