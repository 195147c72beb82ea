//! Reliable messages, and the messages, records and shared values of every script.
#![cfg_attr(fuzzing, no_main)]

use ringer_game::objects::Registry;
use std::sync::{Arc, LazyLock};

/// The sandbox has every shipped script, and a shared one besides.
static REGISTRY: LazyLock<Arc<Registry>> = LazyLock::new(|| sandbox::registry().into());

ringer_fuzz::target!(|bytes: &[u8]| ringer_online::decode_anything(&REGISTRY, bytes));
