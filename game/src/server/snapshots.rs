//! What each client is sent at the end of a tick.

use super::Server;
use super::guest::Seat;
use super::interest::Viewer;
use crate::bytes::encode;
use crate::objects::{Audience, Envelope, Part, Route};
use crate::protocol::ToClient;
use crate::simulation::{Publication, Simulation};
use glam::Vec3;
use ringer_net::replication::{Key, Offer};
use ringer_net::transport::MAX_PAYLOAD;
use ringer_net::{Round, SnapshotHeader};
use ringer_rules::{NetId, TICK_RATE, Tick};
use std::time::{Duration, Instant};

/// The part of a snapshot that effects may take; more are dropped.
const EVENT_BYTES: usize = 320;
/// A download is topped up to this many unacknowledged bytes.
const DOWNLOAD_AHEAD: usize = 96 * 1024;

/// Prediction cannot work without the client's own records, so they always fit.
const OWNER_PRIORITY: f32 = 1e6;
const HEADER_PRIORITY: f32 = 50.0;
const EVERYONE_PRIORITY: f32 = 4.0;
/// For a body at arm's length. It halves at ten metres.
const NEAREST_PRIORITY: f32 = 30.0;

/// One client's place in the tick.
struct Recipient<'a> {
    seat: &'a mut Seat,
    sees_all: bool,
    /// Other players are left out, since the order of their coming would tell the bots.
    is_blind_lobby: bool,
    tick: Tick,
    eye: Vec3,
}

impl Server {
    pub(super) fn send_updates(&mut self, messages: &[(Route, Envelope)], now: Instant) {
        if self.guests.is_empty() {
            return;
        }
        let tick = self.simulation.tick();
        self.publication.refresh(&self.simulation);
        let is_blind_lobby = self.judging.is_some() && !self.is_sealed();
        let rate = u64::from(self.config.snapshot_rate);
        let snapshot_due = u64::from(tick.0) * rate % u64::from(TICK_RATE) < rate;

        for (&peer, guest) in &mut self.guests {
            let Some(seat) = &mut guest.seat else {
                while self.listener.backlog(peer) < DOWNLOAD_AHEAD
                    && let Some(chunk) = guest.upload.next_chunk(&self.files)
                {
                    self.listener.queue(peer, &encode(&ToClient::Chunk(chunk)));
                }
                self.listener.send(peer, &[], now);
                continue;
            };
            let debugging =
                guest.is_host && self.judging.is_none() && self.workshop.probe.watched().is_some();
            let mut recipient = Recipient {
                seat,
                sees_all: guest.request.spectate || debugging || !self.settings.mode.conceals(),
                is_blind_lobby,
                tick,
                eye: Vec3::ZERO,
            };
            recipient.look_around(
                &self.simulation,
                &self.publication,
                self.listener.traffic(peer).round_trip,
            );
            for (route, envelope) in messages {
                let owner = self.simulation.objects().owner_of(envelope.object);
                match route {
                    Route::ToWitnesses if recipient.witnesses(envelope.object, owner) => {
                        recipient.add_event(encode(envelope))
                    }
                    Route::ToOwner if owner != Some(recipient.seat.player) => {}
                    Route::ToOwner | Route::ToEveryone => self
                        .listener
                        .queue(peer, &encode(&ToClient::Message(tick, envelope.clone()))),
                    Route::ToWitnesses | Route::ToServer => {}
                }
            }
            if snapshot_due {
                self.listener.send(peer, &recipient.snapshot(self.round, &self.publication), now);
            }
        }
    }
}

impl Recipient<'_> {
    fn look_around(
        &mut self,
        simulation: &Simulation,
        publication: &Publication,
        round_trip: Duration,
    ) {
        let me = self.seat.player;
        let Some(pawn) = simulation.presence(me) else { return };
        let (authority, body) = (simulation.authority(), pawn.last_body());
        let tuning = &authority.rules().movement;
        self.eye = body.eye(tuning);
        if self.sees_all {
            return;
        }
        let noises = &authority.last_tick.noises;
        let viewer = Viewer {
            world: authority.world(),
            tuning,
            noises,
            tick: self.tick,
            eye: self.eye,
            velocity: body.velocity,
            round_trip,
        };
        let others = publication.objects.iter().filter(|(_, object)| object.owner != Some(me));
        self.seat.interest.update(&viewer, others.map(|(id, object)| (*id, object.place)));
    }

    fn witnesses(&self, object: NetId, owner: Option<NetId>) -> bool {
        owner != Some(self.seat.player)
            && (self.sees_all || self.seat.interest.knows(object, self.tick))
    }

    fn add_event(&mut self, event: Vec<u8>) {
        let events = &mut self.seat.events;
        if events.iter().chain([&event]).map(|event| event.len() + 1).sum::<usize>() <= EVENT_BYTES
        {
            events.push(event);
        }
    }

    fn snapshot(&mut self, round: Round, publication: &Publication) -> Vec<u8> {
        let count = publication.objects.values().map(|object| object.records.len()).sum();
        let mut offers = Vec::with_capacity(count);
        for (&id, object) in &publication.objects {
            let owned = object.owner == Some(self.seat.player);
            if self.is_blind_lobby && object.owner.is_some() && !owned && !object.is_placed {
                continue;
            }
            let witnessed = self.witnesses(id, object.owner);
            for (part, words) in &object.records {
                let priority = match part {
                    Part::Header if owned => OWNER_PRIORITY,
                    Part::Header => HEADER_PRIORITY,
                    Part::Script { audience: Audience::Everyone, .. } => EVERYONE_PRIORITY,
                    Part::Script { audience: Audience::Owner, .. } if owned => OWNER_PRIORITY,
                    Part::Script { audience: Audience::Witnesses, .. } if witnessed => {
                        NEAREST_PRIORITY / (1.0 + object.place.distance(self.eye) / 10.0)
                    }
                    Part::Script { .. } => continue,
                };
                offers.push(Offer {
                    key: Key { object: id, part: part.number() },
                    words,
                    priority,
                });
            }
        }
        let Seat { commands, events, sender, .. } = self.seat;
        let (next_command, surplus) = (commands.next_command(), commands.has_surplus());
        let header = SnapshotHeader {
            round,
            tick: self.tick,
            next_command,
            surplus,
            events: std::mem::take(events),
        };
        sender.write(header.encode(), self.tick, offers, MAX_PAYLOAD)
    }
}
