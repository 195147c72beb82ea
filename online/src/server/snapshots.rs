//! What each client is sent at the end of a tick.

use super::current::CurrentMatch;
use super::delay::RoutedMessage;
use super::guests::Guests;
use super::interest::{Interest, Observer, lead_s};
use super::outlook::Outlook;
use super::seat::Seat;
use crate::probe::Probe;
use crate::protocol::ToClient;
use glam::Vec3;
use rayon::prelude::*;
use ringer_game::background::on_all_cores;
use ringer_game::bytes::encode;
use ringer_game::objects::{Audience, Envelope, Part, Route};
use ringer_game::simulation::{Output, Publication, Published, Simulation};
use ringer_net::replication::{Key, Offer};
use ringer_net::transport::{Listener, PeerId};
use ringer_net::{Round, SnapshotHeader};
use ringer_rules::{NetId, TICK_RATE, Tick};
use std::time::{Duration, Instant};

/// The part of a snapshot that effects may take; more are dropped.
const EVENT_BYTES: usize = 320;

/// Fewer clients are looked for on one thread, since waking the others would cost more than it saves.
const MANY_CLIENTS: usize = 32;

/// Prediction cannot work without the client's own records, so they always fit.
const OWNER_PRIORITY: f32 = 1e6;
const HEADER_PRIORITY: f32 = 50.0;
const EVERYONE_PRIORITY: f32 = 4.0;
/// The priority of a body at arm's length. It halves at ten metres.
const NEAREST_PRIORITY: f32 = 30.0;

/// One client's place in the tick.
pub(super) struct Recipient<'a> {
    seat: &'a mut Seat,
    sees_all: bool,
    /// The other players are then left out, since the order of their arrival would give the bots
    /// away.
    is_blind_lobby: bool,
    tick: Tick,
    eye: Vec3,
    /// The HUD marks these through walls, so their places are always sent. They are in order of id.
    teammates: Vec<NetId>,
    /// None if the client sees all, or has no pawn.
    bearings: Option<Bearings>,
}

/// What decides, besides its eye, how far ahead a client is looked for.
struct Bearings {
    velocity: Vec3,
    other_eyes: Vec<Vec3>,
    round_trip: Duration,
}

/// Brings each client's interest up to date. That reads only the tick, so a crowd is shared among
/// the cores.
fn look_around(
    recipients: &mut [(PeerId, Recipient)],
    objects: &[(NetId, &Published)],
    simulation: &Simulation,
    outlook: &Outlook,
) {
    let (authority, tick) = (simulation.authority(), simulation.tick());
    let (tuning, noises) = (&authority.rules().movement, &authority.last_tick.noises);
    let places = Vec::from_iter(objects.iter().map(|(id, it)| (*id, it.owner, it.place)));
    let lookers = recipients.iter_mut().filter_map(|(_, recipient)| {
        let Bearings { velocity, other_eyes, round_trip } = recipient.bearings.as_ref()?;
        let observer = Observer {
            world: &outlook.world,
            other_eyes,
            layout: outlook.key(other_eyes),
            tuning,
            noises,
            tick,
            eye: recipient.eye,
            velocity: *velocity,
            round_trip: *round_trip,
        };
        Some((recipient.seat.player, &mut recipient.seat.interest, observer))
    });
    let look = |(me, interest, observer): (NetId, &mut Interest, Observer)| {
        let others = places.iter().filter(|(_, owner, _)| *owner != Some(me));
        interest.update(&observer, others.map(|&(id, _, place)| (id, place)));
    };
    let lookers = Vec::from_iter(lookers);
    if lookers.len() < MANY_CLIENTS {
        lookers.into_iter().for_each(look);
    } else {
        on_all_cores(|| lookers.into_par_iter().for_each(look));
    }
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

        let outlook = Outlook::of(simulation.authority().world(), tick);
        let Guests { connected, listener, .. } = guests;
        let mut recipients = Vec::new();
        for (&peer, guest) in connected.iter_mut().filter(|(_, guest)| guest.delay.is_none()) {
            let Some(seat) = &mut guest.seat else {
                guest.upload.top_up(&current.files, listener, peer);
                listener.send(peer, &[], now);
                continue;
            };
            let is_debugging = guest.is_host && !current.is_blind() && probe.watched().is_some();
            let sees_all = guest.request.spectate || is_debugging || !current.mode().conceals();
            let mut recipient =
                Recipient { sees_all, is_blind_lobby, ..Recipient::seeing_all(seat, tick) };
            recipient.take_bearings(simulation, &outlook, listener.traffic(peer).round_trip);
            recipients.push((peer, recipient));
        }
        let objects = Vec::from_iter(self.publication.objects.iter().map(|(&id, it)| (id, it)));
        look_around(&mut recipients, &objects, simulation, &outlook);
        for (peer, mut recipient) in recipients {
            recipient.deliver(&messages, listener, peer);
            if self.is_due(tick)
                && let Some(room) = listener.room_for(peer)
            {
                let snapshot = recipient.snapshot(current.round, objects.iter().copied(), room);
                listener.send(peer, &snapshot, now);
            }
        }
        messages
    }
}

impl<'seat> Recipient<'seat> {
    pub fn seeing_all(seat: &'seat mut Seat, tick: Tick) -> Self {
        Self {
            seat,
            sees_all: true,
            is_blind_lobby: false,
            tick,
            eye: Vec3::ZERO,
            teammates: Vec::new(),
            bearings: None,
        }
    }

    /// Passes on those of a tick's messages that are for this client.
    pub fn deliver(&mut self, messages: &[RoutedMessage], listener: &mut Listener, peer: PeerId) {
        for (route, envelope, owner) in messages {
            match route {
                Route::ToWitnesses if self.witnesses(envelope.object, *owner) => {
                    self.add_event(encode(envelope))
                }
                Route::ToOwner if *owner != Some(self.seat.player) => {}
                Route::ToOwner | Route::ToEveryone => {
                    listener.queue(peer, &encode(&ToClient::Message(self.tick, envelope.clone())))
                }
                Route::ToWitnesses | Route::ToServer => {}
            }
        }
    }

    fn take_bearings(&mut self, simulation: &Simulation, outlook: &Outlook, round_trip: Duration) {
        let me = self.seat.player;
        let Some(pawn) = simulation.presence(me) else { return };
        let (authority, body) = (simulation.authority(), pawn.last_body());
        let tuning = &authority.rules().movement;
        self.eye = body.eye(tuning);
        if self.sees_all {
            return;
        }
        let side = authority.last_tick.faction_of(me);
        let allies = authority.last_tick.figures.iter().filter(|it| it.faction.is_allied(side));
        self.teammates = allies.map(|figure| figure.id).collect();
        let other_eyes = outlook.other_eyes(&body, pawn.pose(), tuning, lead_s(round_trip));
        self.bearings = Some(Bearings { velocity: body.velocity, other_eyes, round_trip });
    }

    fn witnesses(&self, object: NetId, owner: Option<NetId>) -> bool {
        owner != Some(self.seat.player)
            && (self.sees_all
                || self.teammates.binary_search(&object).is_ok()
                || self.seat.interest.knows(object, self.tick))
    }

    fn add_event(&mut self, event: Vec<u8>) {
        let events = &mut self.seat.events;
        if events.iter().chain([&event]).map(|event| event.len() + 1).sum::<usize>() <= EVENT_BYTES
        {
            events.push(event);
        }
    }

    pub fn snapshot<'a>(
        &mut self,
        round: Round,
        objects: impl Iterator<Item = (NetId, &'a Published)> + Clone,
        room: usize,
    ) -> Vec<u8> {
        let count = objects.clone().map(|(_, object)| object.records.len()).sum();
        let mut offers = Vec::with_capacity(count);
        for (id, object) in objects {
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
        let Seat { commands, events, sender, acknowledged, .. } = self.seat;
        let (next_command, surplus) = (commands.next_command(), commands.has_surplus());
        let header = SnapshotHeader {
            round,
            tick: self.tick,
            next_command,
            surplus,
            events: std::mem::take(events),
        };
        sender.write(header.encode(*acknowledged), self.tick, offers, room)
    }
}
