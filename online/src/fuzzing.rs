//! One way in to every decoder of this crate, for property tests and fuzzing.

use crate::protocol::{ChangeBatch, JoinRequest, Listing, ToClient, ToServer};
use fyrox::core::log::Log;
use fyrox::scene::base::BaseBuilder;
use fyrox::scene::pivot::PivotBuilder;
use ringer_game::bytes::decode;
use ringer_game::objects::{Contents, Envelope, Header, Mail, Part, Record, Registry};
use ringer_game::replay::Replay;
use ringer_net::Round;
use ringer_net::replication::from_words;
use ringer_rules::{NetId, Tick};
use std::sync::Arc;

/// Reads `bytes` as each kind of message, as a replay, and as a script's message, record and
/// shared value. Nothing may panic.
pub fn decode_anything(registry: &Arc<Registry>, bytes: &[u8]) {
    let _ = (
        decode::<JoinRequest>(bytes),
        decode::<ChangeBatch>(bytes),
        decode::<(Round, ToServer)>(bytes),
        decode::<Listing>(bytes),
    );
    if let Some(ToClient::Load(briefing)) = decode(bytes) {
        let _ = briefing.rules.check(registry);
    }
    Replay::decode_anything(bytes);
    let [selector, rest @ ..] = bytes else { return };
    // The engine warns of each script that is dropped outside a scene.
    Log::enable_writing_to_stdout(false);
    let mut node = PivotBuilder::new(BaseBuilder::new()).build_node();
    registry.add_every_script(&mut node);
    let (object, post) = (NetId::default(), &mut registry.post());
    let envelope = Envelope { object, kind: *selector, body: rest.to_vec() };
    registry.deliver(&envelope, &mut node, &mut Mail { object, tick: Tick::default(), post });

    let words: Vec<i32> = rest
        .iter()
        .map(|&byte| i32::from(byte as i8).wrapping_pow(if byte % 16 == 15 { 9 } else { 1 }))
        .collect();
    registry.write_to_every_shared_script(&mut node, &words);
    match Part::from_number(*selector) {
        Part::Header => _ = from_words::<Header>(&words),
        Part::Script { kind, audience } => {
            if let Some(script) = registry.find_mut(&mut node, kind) {
                script.apply(Record { audience, contents: Contents::Sent(&words) });
            }
        }
    }
}
