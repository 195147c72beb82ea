//! Tests of the bots through their public surface. Whole matches are tested with the real server.

mod legs;
mod rig;
