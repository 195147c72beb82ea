//! Showing spectators the match late while people play, and live again afterwards.

use super::current::CurrentMatch;
use super::delay::{DELAY_S, DELAY_TICKS, Delay, Frame, Held, RoutedMessage, Stage};
use super::files::Upload;
use super::guest::Guest;
use super::guests::Guests;
use super::recipient::{Parcel, Recipient};
use super::records::Records;
use super::roster::Roster;
use super::seat::Seat;
use super::snapshots::Snapshots;
use crate::protocol::ToClient;
use ringer_game::bytes::encode;
use ringer_game::objects::{Envelope, Route};
use ringer_game::simulation::Input;
use ringer_net::transport::{Listener, PeerId};
use ringer_rules::{TICK_RATE, Tick};
use std::rc::Rc;
use std::time::Instant;

#[derive(Default)]
pub(super) struct Spectators {
    /// Ticks until spectators have seen the last that any person played.
    unseen_ticks: u32,
    latest: Rc<Frame>,
}

impl Spectators {
    /// Starts or ends each spectator's delay. It runs before the tick, so that nothing of a person
    /// who has just come is sent live.
    pub fn update(
        &mut self,
        guests: &mut Guests,
        roster: &mut Roster,
        current: &mut CurrentMatch,
        records: &mut Records,
        now: Instant,
    ) {
        self.unseen_ticks = match guests.count_players() {
            0 => self.unseen_ticks.saturating_sub(1),
            _ => DELAY_TICKS + 1,
        };
        let is_late = self.unseen_ticks > 0 && !guests.live_spectators();
        // The host runs the server, and nothing can be kept from them.
        for peer in guests.peers(|guest| guest.request.spectate && !guest.is_host) {
            let Some(guest) = guests.get(peer) else { continue };
            let (was_late, is_seated) = (guest.delay.is_some(), guest.seat.is_some());
            if is_late && !was_late {
                fall_behind(peer, guests, current);
            } else if was_late && !is_late {
                catch_up(peer, guests, current);
                guests.tell(peer, &records.leaderboard_message());
            }
            // A late spectator joins at once, so that they are in every frame that they will be shown.
            if is_late && !is_seated {
                roster.seat(peer, guests, current, now);
            }
            if is_late && !(was_late && is_seated) {
                set_abstaining(peer, true, guests, current);
            }
        }
    }

    /// Holds back the tick that has just been run, and sends late spectators what is due to them.
    pub fn send(
        &mut self,
        messages: Vec<RoutedMessage>,
        snapshots: &Snapshots,
        guests: &mut Guests,
        tick: Tick,
        now: Instant,
    ) {
        let peers = guests.peers(|guest| guest.delay.is_some());
        if peers.is_empty() {
            return;
        }
        let players: Vec<_> = peers.iter().filter_map(|&peer| guests.get(peer)?.player()).collect();
        self.latest = Rc::new(self.latest.next(tick, snapshots.publication(), messages, &players));
        for peer in peers {
            send_late(peer, &self.latest, snapshots, guests, now);
        }
    }
}

/// The vote is over before a late spectator sees it begin, so it must not wait for them.
fn set_abstaining(peer: PeerId, abstains: bool, guests: &Guests, current: &mut CurrentMatch) {
    if let Some(player) = guests.get(peer).and_then(Guest::player) {
        current.simulation.submit(Input::Abstain(player, abstains));
    }
}

fn fall_behind(peer: PeerId, guests: &mut Guests, current: &CurrentMatch) {
    let Some(guest) = guests.connected.get_mut(&peer) else { return };
    // The seat knows what the client holds, so it stays with the client.
    let seat = guest.seat.as_mut().map(|seat| std::mem::replace(seat, Seat::new(seat.player)));
    let tick = current.simulation.tick();
    let mut delay = Delay::new(current.round, current.files.clone(), seat, tick);
    if let Some(player) = guest.player() {
        delay.hold(Held::Message(ToClient::Welcome(player)));
        explain_the_wait(&delay, &mut guests.listener, peer);
    }
    guest.delay = Some(delay);
}

fn catch_up(peer: PeerId, guests: &mut Guests, current: &mut CurrentMatch) {
    set_abstaining(peer, false, guests, current);
    let Some(guest) = guests.get_mut(peer) else { return };
    let Some(mut delay) = guest.delay.take() else { return };
    let is_in_an_earlier_match = delay.round != current.round;
    if is_in_an_earlier_match {
        guest.upload = Upload::default();
    }
    match guest.seat.take().map(|seat| seat.player) {
        Some(player) if !is_in_an_earlier_match && delay.stage != Stage::Loading => {
            delay.seat.player = player;
            guest.seat = Some(delay.seat);
            guests.tell(peer, &ToClient::Delay(0));
            current.welcome(peer, player, guests);
        }
        // The spectator gets another player when they have loaded.
        Some(player) => _ = current.simulation.submit(Input::Leave(player)),
        None => {}
    }
    if is_in_an_earlier_match {
        current.brief(peer, guests);
    }
}

fn explain_the_wait(delay: &Delay, listener: &mut Listener, peer: PeerId) {
    let wait = delay.seconds_to_wait();
    let reason = format!("Spectators watch {DELAY_S} s late. Starting in {wait} s");
    listener.queue(peer, &encode(&ToClient::Wait(reason)));
}

/// Holds back the `present` frame from one spectator, and sends them what is now old enough.
fn send_late(
    peer: PeerId,
    present: &Rc<Frame>,
    snapshots: &Snapshots,
    guests: &mut Guests,
    now: Instant,
) {
    let Guests { connected, listener, .. } = guests;
    let Some(Guest { delay: Some(delay), seat, upload, .. }) = connected.get_mut(&peer) else {
        return;
    };
    delay.hold(Held::Frame(present.clone()));
    delay.seat.commands.take_for_tick();
    let mut tell = |message: &ToClient| listener.queue(peer, &encode(message));
    let mut shown = None;
    while let Some(item) = delay.release() {
        match item {
            Held::Files(files) => {
                delay.files = files;
                *upload = Upload::default();
            }
            Held::Message(ToClient::Welcome(player)) => {
                delay.seat.player = player;
                delay.has_arrived = true;
            }
            Held::Message(ToClient::Load(briefing)) => {
                delay.begin_loading(briefing.round);
                tell(&ToClient::Load(briefing));
            }
            Held::Message(message) => tell(&message),
            Held::Frame(frame) => shown = Some(frame),
        }
    }
    if delay.stage == Stage::Waiting && delay.has_arrived {
        delay.stage = Stage::Watching;
        tell(&ToClient::Delay(DELAY_S));
        tell(&ToClient::Welcome(delay.seat.player));
    }

    let Some(frame) = shown.filter(|_| delay.stage == Stage::Watching) else {
        upload.top_up(&delay.files, listener, peer);
        if delay.stage == Stage::Waiting && present.tick.0.is_multiple_of(TICK_RATE) {
            explain_the_wait(delay, listener, peer);
        }
        return listener.send(peer, &[], now);
    };
    // A spectator's own chat gives nothing away, so it comes back at once.
    let (me, me_now) = (delay.seat.player, seat.as_ref().map(|seat| seat.player));
    let is_from = |player, (route, envelope, _): &RoutedMessage| {
        *route == Route::ToEveryone && Some(envelope.object) == player
    };
    let own = present.messages.iter().filter(|message| is_from(me_now, message));
    let own = own.map(|(route, it, _)| (*route, Envelope { object: me, ..it.clone() }, Some(me)));
    let others = frame.messages.iter().filter(|message| !is_from(Some(me), message));
    let messages: Vec<_> = others.cloned().chain(own).collect();

    let parcels = Parcel::all_of(&messages, frame.tick);
    let mut recipient = Recipient::new(&mut delay.seat, frame.tick, true, false);
    recipient.queue_reliable(&parcels, listener, peer);
    recipient.take_events(&parcels);
    if snapshots.is_due(frame.tick)
        && let Some(room) = listener.room_for(peer)
    {
        let objects = frame.objects.iter().map(|(id, object)| (*id, &**object));
        listener.send(peer, &recipient.snapshot(delay.round, objects, room), now);
    }
}
