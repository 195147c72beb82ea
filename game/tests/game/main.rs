//! The whole game without a window. These are one program, since each must link the engine.

mod arena_check;
mod arsenal;
mod bad_link;
mod beacon;
mod bot_matches;
mod bot_workshop;
mod bout;
mod defences;
mod duel;
mod duel_bosses;
mod files;
mod formats;
mod gear;
mod guards;
mod interest;
mod judging;
mod loopback;
mod modes;
mod network_objects;
mod race;
mod referee;
mod replays;
mod rig;
mod session;
mod solids;
mod yard;
