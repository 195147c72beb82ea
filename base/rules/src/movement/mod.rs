//! How a player moves: one pure function, shared by the server and by prediction.

mod body;
mod jetpack;
mod pose;
mod slide;
mod swim;
mod tuning;

pub use body::{Body, Motion, POSITION_STEP, VELOCITY_STEP, on_grid};
pub use jetpack::Jetpack;
pub use pose::{POSE_AIM_SHIFT, POSE_STEP, Pose};
pub use slide::{Slider, Surroundings};
pub use tuning::MovementTuning;
