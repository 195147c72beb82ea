//! Fingerprints of how scripts and messages are laid out. Each is what the type makes of fixed inputs.

use super::message::Message;
use super::replicated::{Contents, Part, Record, Replicated};
use ringer_net::replication::Value;
use std::cell::RefCell;

/// This calls `apply` and not `publish`, since what a script publishes depends on its state, while
/// the type that it asks a record for does not.
pub(super) fn layout_of_script(script: &mut dyn Replicated) -> Value {
    let of_audience = |audience| {
        let layouts = RefCell::default();
        script.apply(Record { audience, contents: Contents::Survey(&layouts) });
        Value::Array(layouts.into_inner())
    };
    Value::Array(Part::AUDIENCES.map(of_audience).into())
}

pub(super) fn layout_of_message<M: Message>() -> Value {
    // The last two patterns are numbers of two and three bytes, which reveal how wide fields are.
    let patterns = (0..32).map(|byte| vec![byte]).chain([vec![0xac, 2], vec![0xff, 0xff, 0x7f]]);
    let readings = patterns.map(|pattern: Vec<u8>| {
        let bytes = pattern.repeat(1024);
        let reading = postcard::take_from_bytes::<M>(&bytes).ok();
        let reading = reading.map(|(message, rest)| (message, rest.len()));
        Value::serialized(&reading).unwrap_or(Value::Null)
    });
    Value::Array(readings.chain([(M::ROUTE as u8).into()]).collect())
}
