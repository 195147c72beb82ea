//! Reliable messages, and the messages and records of every script.
#![cfg_attr(fuzzing, no_main)]

use ringer_game::objects::Registry;
use std::sync::{Arc, LazyLock};

static REGISTRY: LazyLock<Arc<Registry>> = LazyLock::new(|| ringer_modes::registry().into());

ringer_fuzz::target!(|bytes: &[u8]| ringer_online::decode_anything(&REGISTRY, bytes));
