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
    /// From the owner; reliable and in order.
    ToServer,
    /// From the server; reliable and in order.
    ToOwner,
    /// From the server; reliable and in order.
    ToEveryone,
    /// From the server to the object's witnesses, in step with its drawn motion. It may be lost,
    /// so it suits effects.
    ToWitnesses,
}

/// A message of at most 4,000 bytes, or 100 to witnesses. Add it to the [`super::Registry`].
pub trait Message: Serialize + DeserializeOwned + 'static {
    const ROUTE: Route;
}

/// Implemented by the script that receives `M`.
pub trait Handles<M: Message> {
    /// On the server, treat `message` as a stranger's: check its range and its rate.
    fn handle(&mut self, message: M, mail: &mut Mail);
}

/// The circumstances of a message.
pub struct Mail<'a> {
    /// The object that it came to.
    pub object: NetId,
    pub tick: Tick,
    pub post: &'a mut Post,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Envelope {
    pub object: NetId,
    /// The message's place in the registry.
    pub kind: u8,
    pub body: Vec<u8>,
}

/// Where messages wait to be sent, and cues to be shown.
#[derive(Debug)]
pub struct Post {
    /// The types of the messages, in the order of the registry.
    kinds: Vec<TypeId>,
    pub outgoing: Vec<(Route, Envelope)>,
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
