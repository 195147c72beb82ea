//! What one client is sent at the end of a tick.

use super::delay::RoutedMessage;
use super::interest::{Observer, lead_s};
use super::outlook::Outlook;
use super::seat::Seat;
use crate::protocol::ToClient;
use glam::Vec3;
use ringer_bots::Noise;
use ringer_game::bytes::encode;
use ringer_game::objects::{Audience, Part, Route};
use ringer_game::simulation::{Published, Simulation};
use ringer_net::replication::{Key, Offer};
use ringer_net::transport::{Listener, PeerId};
use ringer_net::{Round, SnapshotHeader};
use ringer_rules::movement::MovementTuning;
use ringer_rules::{NetId, Tick};
use std::time::Duration;

/// The part of a snapshot that effects may take; more are dropped.
const EVENT_BYTES: usize = 320;

/// Prediction cannot work without the client's own records, so they always fit.
const OWNER_PRIORITY: f32 = 1e6;
const HEADER_PRIORITY: f32 = 50.0;
const EVERYONE_PRIORITY: f32 = 4.0;
/// The priority of a body at arm's length. It halves at ten metres.
const NEAREST_PRIORITY: f32 = 30.0;

/// One of a tick's messages, encoded once for all clients.
pub(super) struct Parcel {
    route: Route,
    object: NetId,
    owner: Option<NetId>,
    bytes: Vec<u8>,
}

impl Parcel {
    pub fn all_of(messages: &[RoutedMessage], tick: Tick) -> Vec<Self> {
        let parcel = |&(route, ref envelope, owner): &RoutedMessage| {
            let bytes = match route {
                Route::ToWitnesses => encode(envelope),
                _ => encode(&ToClient::Message(tick, envelope.clone())),
            };
            Self { route, object: envelope.object, owner, bytes }
        };
        messages.iter().map(parcel).collect()
    }
}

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

impl<'seat> Recipient<'seat> {
    pub fn new(seat: &'seat mut Seat, tick: Tick, sees_all: bool, is_blind_lobby: bool) -> Self {
        let (eye, teammates, bearings) = Default::default();
        Self { seat, sees_all, is_blind_lobby, tick, eye, teammates, bearings }
    }

    /// Passes on those of a tick's reliable messages that are for this client.
    pub fn queue_reliable(&self, parcels: &[Parcel], listener: &mut Listener, peer: PeerId) {
        for Parcel { route, owner, bytes, .. } in parcels {
            let is_own = *route == Route::ToOwner && *owner == Some(self.seat.player);
            if is_own || *route == Route::ToEveryone {
                listener.queue(peer, bytes);
            }
        }
    }

    /// Keeps for the next snapshot the effects that this client witnesses, as far as they fit.
    pub fn take_events(&mut self, parcels: &[Parcel]) {
        let mut used: usize = self.seat.events.iter().map(|event| event.len() + 1).sum();
        for Parcel { object, owner, bytes, .. } in
            parcels.iter().filter(|it| it.route == Route::ToWitnesses)
        {
            if used + bytes.len() < EVENT_BYTES && self.witnesses(*object, *owner) {
                used += bytes.len() + 1;
                self.seat.events.push(bytes.clone());
            }
        }
    }

    /// Brings the client's interest up to date, if it has taken its bearings.
    pub fn look_around(
        &mut self,
        objects: &[(NetId, &Published)],
        outlook: &Outlook,
        tuning: &MovementTuning,
        noises: &[Noise],
    ) {
        let Some(Bearings { velocity, ref other_eyes, round_trip }) = self.bearings else { return };
        let (world, layout) = (&*outlook.world, outlook.key(other_eyes));
        let Self { tick, eye, .. } = *self;
        let observer =
            Observer { world, tuning, noises, tick, eye, other_eyes, layout, velocity, round_trip };
        let Seat { player, interest, .. } = self.seat;
        let others = objects.iter().filter(|(_, object)| object.owner != Some(*player));
        interest.update(&observer, others.map(|(id, object)| (*id, object.place)));
    }

    pub fn take_bearings(
        &mut self,
        simulation: &Simulation,
        outlook: &Outlook,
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

    pub fn snapshot<'a>(
        &mut self,
        round: Round,
        objects: impl Iterator<Item = (NetId, &'a Published)>,
        room: usize,
    ) -> Vec<u8> {
        let mut sender = std::mem::take(&mut self.seat.sender);
        let Seat { commands, events, acknowledged, .. } = self.seat;
        let (next_command, surplus) = (commands.next_command(), commands.has_surplus());
        let events = std::mem::take(events);
        let header = SnapshotHeader { round, tick: self.tick, next_command, surplus, events };
        let header = header.encode(*acknowledged);
        let offers = objects.flat_map(|(id, object)| self.offers_of(id, object));
        let snapshot = sender.write(header, self.tick, offers, room);
        self.seat.sender = sender;
        snapshot
    }

    /// The records of one object that this client may have.
    fn offers_of<'a>(
        &self,
        id: NetId,
        object: &'a Published,
    ) -> impl Iterator<Item = Offer<'a>> + use<'a> {
        let is_own = object.owner == Some(self.seat.player);
        let is_secret =
            self.is_blind_lobby && object.owner.is_some() && !is_own && !object.is_placed;
        let nearness = || NEAREST_PRIORITY / (1.0 + object.place.distance(self.eye) / 10.0);
        let as_witness = self.witnesses(id, object.owner).then(nearness);
        let records = if is_secret { &[] } else { &object.records[..] };
        records.iter().filter_map(move |(part, words)| {
            let priority = match part {
                Part::Header if is_own => OWNER_PRIORITY,
                Part::Header => HEADER_PRIORITY,
                Part::Script { audience: Audience::Everyone, .. } => EVERYONE_PRIORITY,
                Part::Script { audience: Audience::Owner, .. } => {
                    is_own.then_some(OWNER_PRIORITY)?
                }
                Part::Script { audience: Audience::Witnesses, .. } => as_witness?,
            };
            Some(Offer { key: Key { object: id, part: part.number() }, words, priority })
        })
    }
}
