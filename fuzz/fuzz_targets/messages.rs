//! Reliable messages, and the messages and records of every script.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ringer_online::decode_anything(bytes));
