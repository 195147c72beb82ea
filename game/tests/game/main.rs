//! The whole game without a window. These are one program, since each must link the engine.

mod bad_link;
mod beacon;
mod bot_matches;
mod bot_workshop;
mod defences;
mod files;
mod interest;
mod loopback;
mod network_objects;
mod referee;
mod rig;
mod session;
mod yard;
