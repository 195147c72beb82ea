//! Typed messages between the copies of one object.

use crate::Cue;
use ringer_rules::{NetId, Tick};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::any::TypeId;

/// Which way a message goes. The server drops any that a client sends the wrong way, or to an
/// object that it does not own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Route {
    /// From the owner to the server, reliably and in order.
    ToServer,
    /// From the server to the owner, reliably and in order.
    ToOwner,
    /// From the server to all clients, reliably and in order.
    ToEveryone,
    /// From the server to the object's witnesses, in step with its drawn motion. It may be lost,
    /// so it suits effects.
    ToWitnesses,
}

/// A message of at most 4,000 bytes, or 100 to witnesses. Add it to the [`super::Registry`].
pub trait Message: Serialize + DeserializeOwned + 'static {
    /// Which way the message goes.
    const ROUTE: Route;
}

/// Implemented by the script that receives `M`.
pub trait Handles<M: Message> {
    /// Acts on a message. On the server, it may come from a modified client, so check its values
    /// and how often it comes.
    fn handle(&mut self, message: M, mail: &mut Mail);
}

/// What a handler knows besides the message itself.
pub struct Mail<'a> {
    /// The object that received the message.
    pub object: NetId,
    /// The server's tick when it sent or received the message.
    pub tick: Tick,
    /// Sends replies and cues.
    pub post: &'a mut Post,
}

/// An encoded message with its address.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Envelope {
    /// The object that it is for.
    pub object: NetId,
    /// The message's place in the registry.
    pub kind: u8,
    /// The message, encoded with `postcard`.
    pub body: Vec<u8>,
}

/// Where messages wait to be sent, and cues to be shown.
#[derive(Debug)]
pub struct Post {
    /// The types of the messages, in the order of the registry.
    kinds: Vec<TypeId>,
    /// The messages that have yet to be sent.
    pub outgoing: Vec<(Route, Envelope)>,
    /// The cues that have yet to be shown.
    pub cues: Vec<Cue>,
}

impl Post {
    pub(super) fn new(kinds: Vec<TypeId>) -> Self {
        Self { kinds, outgoing: Vec::new(), cues: Vec::new() }
    }

    /// Sends `message` to the other copies of `object`.
    ///
    /// # Panics
    /// If its type is not in the registry, or cannot be serialised; both are faults in the code.
    pub fn send<M: Message>(&mut self, object: NetId, message: &M) {
        let name = std::any::type_name::<M>();
        let kind = self.kinds.iter().position(|known| *known == TypeId::of::<M>());
        let kind = kind.unwrap_or_else(|| panic!("{name} is not in the registry")) as u8;
        let body = postcard::to_stdvec(message)
            .unwrap_or_else(|error| panic!("cannot serialise {name}: {error}"));
        self.outgoing.push((M::ROUTE, Envelope { object, kind, body }));
    }

    /// Passes something to the screen and speakers, or on a server to its log.
    pub fn cue(&mut self, cue: Cue) {
        self.cues.push(cue);
    }
}
