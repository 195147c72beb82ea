//! Sending a tick to all the clients that see the match live.

use super::current::CurrentMatch;
use super::delay::RoutedMessage;
use super::guests::Guests;
use super::outlook::Outlook;
use super::recipient::{Parcel, Recipient};
use crate::probe::Probe;
use rayon::prelude::*;
use ringer_game::background::on_all_cores;
use ringer_game::objects::Envelope;
use ringer_game::simulation::{Output, Publication};
use ringer_net::transport::PeerId;
use ringer_rules::{TICK_RATE, Tick};
use std::time::Instant;

/// Fewer clients are served by one thread, since waking the others would cost more than it saves.
const MANY_CLIENTS: usize = 32;

/// What one client is sent in this tick.
struct Dispatch<'a> {
    peer: PeerId,
    recipient: Recipient<'a>,
    /// The bytes that its snapshot may take. None if it gets none in this tick.
    room: Option<usize>,
    snapshot: Vec<u8>,
}

pub(super) struct Snapshots {
    /// The records of the last tick, gathered once for all clients.
    publication: Publication,
    per_second: u32,
}

impl Snapshots {
    pub fn new(per_second: u32) -> Self {
        Self { publication: Publication::default(), per_second }
    }

    pub fn publication(&self) -> &Publication {
        &self.publication
    }

    pub fn forget_match(&mut self) {
        self.publication = Publication::default();
    }

    /// Spreads a second's snapshots evenly over its ticks.
    pub fn is_due(&self, tick: Tick) -> bool {
        let rate = u64::from(self.per_second);
        u64::from(tick.0) * rate % u64::from(TICK_RATE) < rate
    }

    /// Sends the tick to every client that sees the match live. Returns its messages, which late
    /// spectators are still to get.
    pub fn send(
        &mut self,
        output: &Output,
        guests: &mut Guests,
        current: &CurrentMatch,
        probe: &Probe,
        now: Instant,
    ) -> Vec<RoutedMessage> {
        let simulation = &current.simulation;
        let tick = simulation.tick();
        self.publication.refresh(simulation);
        let is_blind_lobby = current.is_blind() && !current.is_sealed();
        let owner_of = |envelope: &Envelope| simulation.objects().owner_of(envelope.object);
        let messages: Vec<_> =
            output.messages.iter().map(|(route, it)| (*route, it.clone(), owner_of(it))).collect();
        let parcels = Parcel::all_of(&messages, tick);

        let outlook = Outlook::of(simulation.authority().world(), tick);
        let Guests { connected, listener, .. } = guests;
        let is_due = self.is_due(tick);
        let mut dispatches = Vec::new();
        for (&peer, guest) in connected.iter_mut().filter(|(_, guest)| guest.delay.is_none()) {
            let Some(seat) = &mut guest.seat else {
                guest.upload.top_up(&current.files, listener, peer);
                listener.send(peer, &[], now);
                continue;
            };
            let is_debugging = guest.is_host && !current.is_blind() && probe.watched().is_some();
            let sees_all = guest.request.spectate || is_debugging || !current.mode().conceals();
            let mut recipient = Recipient::new(seat, tick, sees_all, is_blind_lobby);
            recipient.take_bearings(simulation, &outlook, listener.traffic(peer).round_trip);
            recipient.queue_reliable(&parcels, listener, peer);
            let room = is_due.then(|| listener.room_for(peer)).flatten();
            dispatches.push(Dispatch { peer, recipient, room, snapshot: Vec::new() });
        }
        let objects = Vec::from_iter(self.publication.objects.iter().map(|(&id, it)| (id, it)));
        let authority = simulation.authority();
        let (tuning, noises) = (&authority.rules().movement, &authority.last_tick.noises[..]);
        let round = current.round;
        // This only reads the tick, so a crowd is shared among the cores.
        let write = |Dispatch { recipient, room, snapshot, .. }: &mut Dispatch| {
            recipient.look_around(&objects, &outlook, tuning, noises);
            recipient.take_events(&parcels);
            if let Some(room) = *room {
                *snapshot = recipient.snapshot(round, objects.iter().copied(), room);
            }
        };
        if dispatches.len() < MANY_CLIENTS {
            dispatches.iter_mut().for_each(write);
        } else {
            on_all_cores(|| dispatches.par_iter_mut().for_each(write));
        }
        for Dispatch { peer, snapshot, .. } in dispatches.iter().filter(|it| it.room.is_some()) {
            listener.send(*peer, snapshot, now);
        }
        messages
    }
}
