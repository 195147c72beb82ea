//! Tests of the bots through their public surface. Whole matches are tested with the real server.

mod actions;
mod checker;
mod hands;
mod including;
mod items;
mod legs;
mod numbers;
mod own_words;
mod parameters;
mod percept;
mod pictures;
mod pitfalls;
mod places;
mod play;
mod programs;
mod rig;
mod senses;
mod statechart;
mod teams;
mod tracing;
mod typing;
mod utility;
mod warnings;
mod work;
