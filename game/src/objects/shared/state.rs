//! The value of a shared object, and who holds it.

use super::change::Ticket;
use crate::objects::replicated::{Audience, Outlet, Record, Replicated};
use ringer_net::replication::Wire;
use ringer_net::{Blend, Track, wire_struct};
use ringer_rules::{Moment, NetId, Tick};
use std::fmt::Debug;

/// What a holder can write: a small `Copy` type that has a wire form and can be blended. Every
/// such type implements this trait.
pub trait SharedValue: Wire + Blend + PartialEq + Debug + Default + Send + Sync + 'static {}

impl<V: Wire + Blend + PartialEq + Debug + Default + Send + Sync + 'static> SharedValue for V {}

/// Who holds a shared object, as the server has decided.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Holding {
    /// The player whose client may write the value. It is `None` while the object is free.
    pub holder: Option<NetId>,
    /// How many times the object has been given to a holder.
    pub grant: u32,
    /// The player whose client spawned the object, and that client's ticket for it.
    pub spawner: Option<(NetId, Ticket)>,
}
wire_struct!(Holding { holder, grant, spawner });

impl Holding {
    /// Whether whoever was given the object by `grant` has released or lost it.
    fn is_after(&self, grant: u32) -> bool {
        self.grant > grant || (self.grant == grant && self.holder.is_none())
    }
}

#[derive(Clone, Copy, Debug)]
struct Sample<V>(Holding, V);

impl<V: Blend> Blend for Sample<V> {
    fn blend(&self, next: &Self, share: f32) -> Self {
        Self(self.0, self.1.blend(&next.1, share))
    }
}

/// What this client has written, which is ahead of what the server has relayed.
#[derive(Clone, Copy, Debug)]
struct OwnWrites<V> {
    grant: u32,
    /// The value at the end of the previous tick.
    previous: V,
    latest: V,
}

/// The field in which a [`Shared`](super::Shared) script keeps its value. Mark it
/// `#[reflect(hidden)]` and `#[visit(skip)]`.
#[derive(Clone, Debug, Default)]
pub struct SharedState<V: SharedValue> {
    pub(super) value: V,
    pub(super) holding: Holding,
    /// A client can build an object before its value has arrived.
    pub(super) is_known: bool,
    /// On the server, the object goes to the master client as soon as there is one.
    pub(super) awaits_master: bool,
    /// The grant that this client has released, which the server may not have confirmed yet.
    pub(super) released: Option<u32>,
    own: Option<OwnWrites<V>>,
    track: Track<Sample<V>>,
}

impl<V: SharedValue> SharedState<V> {
    /// The newest value that this machine knows. On the holder's client, that is its last write.
    pub fn value(&self) -> V {
        match self.own {
            Some(own) if !self.holding.is_after(own.grant) => own.latest,
            _ => self.value,
        }
    }

    /// The player who may write the value. It is `None` while the object is free.
    pub fn holder(&self) -> Option<NetId> {
        self.holding.holder.filter(|_| self.released != Some(self.holding.grant))
    }

    /// The player whose client spawned the object, if a client did. That player may have left.
    pub fn spawner(&self) -> Option<NetId> {
        self.holding.spawner.map(|(player, _)| player)
    }

    /// The value to draw when other players are drawn at `moment`, and the client's own player is
    /// `progress` of the way through its last command. It is `None` until a value has arrived.
    pub fn drawn(&self, moment: Moment, progress: f32) -> Option<V> {
        let Sample(holding, relayed) = self.track.at_or_soon(moment)?;
        match self.own {
            // A former holder shows its last write until the relayed values have caught up, or the
            // object would jump back and travel its last stretch again.
            Some(own) if !holding.is_after(own.grant) => {
                Some(own.previous.blend(&own.latest, progress))
            }
            _ => Some(relayed),
        }
    }

    pub(super) fn write_own(&mut self, latest: V) {
        let grant = self.holding.grant;
        let previous = match self.own {
            Some(own) if own.grant == grant => own.previous,
            _ => self.value,
        };
        self.own = Some(OwnWrites { grant, previous, latest });
    }

    pub(super) fn begin_tick(&mut self) {
        if let Some(own) = &mut self.own {
            own.previous = own.latest;
        }
    }
}

impl<V: SharedValue> Replicated for SharedState<V> {
    fn publish(&self, outlet: &mut Outlet) {
        // One record carries both, so that no client pairs a value with the wrong holder.
        outlet.put(Audience::Everyone, &(self.holding, self.value));
    }

    fn apply(&mut self, record: Record) {
        if record.audience == Audience::Everyone
            && let Some((holding, value)) = record.value()
        {
            self.holding = holding;
            self.value = value;
            self.is_known = true;
        }
    }

    fn synchronised(&mut self, tick: Tick) {
        self.track.push(tick, self.is_known.then_some(Sample(self.holding, self.value)));
    }
}
