//! Handshakes, frames and the reliable channel.
#![cfg_attr(fuzzing, no_main)]

ringer_fuzz::target!(|bytes: &[u8]| ringer_net::transport::decode_anything(bytes));
