//! The whole game without a window. These are one program, since each must link the engine.

mod access;
mod arena_check;
mod arsenal;
mod bad_link;
mod beacon;
mod bot_matches;
mod bot_words;
mod bot_workshop;
mod defences;
mod files;
mod formats;
mod gear;
mod guards;
mod interest;
mod loopback;
mod modes;
mod network_objects;
mod own_projectiles;
mod records;
mod referee;
mod replay_samples;
mod replays;
mod series;
mod session;
mod solids;
mod spectators;
