//! The line that a friend pastes.
#![cfg_attr(fuzzing, no_main)]

ringer_fuzz::target!(|bytes: &[u8]| ringer_invite::decode_anything(bytes));
