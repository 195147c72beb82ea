//! Quake maps, WADs and the textures of Quake II.
#![cfg_attr(fuzzing, no_main)]

ringer_fuzz::target!(|bytes: &[u8]| ringer_quake::decode_anything(bytes));
