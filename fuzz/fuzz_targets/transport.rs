//! Handshakes, frames and the reliable channel.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ringer_net::transport::decode_anything(bytes));
