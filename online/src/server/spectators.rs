//! Showing spectators the match late while people play, and live again afterwards.

use super::Server;
use super::delay::{DELAY_S, DELAY_TICKS, Delay, Frame, Held, Letter, Stage};
use super::files::Upload;
use super::guest::Guest;
use super::seat::Seat;
use super::snapshots::Recipient;
use crate::protocol::{ToClient, ToServer};
use ringer_game::bytes::encode;
use ringer_game::objects::{Envelope, Route};
use ringer_game::simulation::Input;
use ringer_net::Round;
use ringer_net::transport::PeerId;
use ringer_rules::TICK_RATE;
use std::rc::Rc;
use std::time::Instant;

#[derive(Default)]
pub(super) struct Gallery {
    /// Ticks until spectators have seen the last that any person played.
    unseen_ticks: u32,
    latest: Rc<Frame>,
}

impl Server {
    /// Runs before each tick, so that nothing of a person who has just come is sent live.
    pub(super) fn tend_spectators(&mut self, now: Instant) {
        self.gallery.unseen_ticks = match self.count_guests(false) {
            0 => self.gallery.unseen_ticks.saturating_sub(1),
            _ => DELAY_TICKS + 1,
        };
        let is_late = self.gallery.unseen_ticks > 0 && !self.config.live_spectators;
        // The host runs the server, and nothing can be kept from them.
        let spectators = self.guests.iter().filter(|(_, it)| it.request.spectate && !it.is_host);
        let spectators: Vec<_> = spectators
            .map(|(&peer, guest)| (peer, guest.delay.is_some(), guest.seat.is_some()))
            .collect();
        for (peer, was_late, is_seated) in spectators {
            match (was_late, is_late) {
                (false, true) => self.fall_behind(peer),
                (true, false) => self.catch_up(peer),
                _ => {}
            }
            // They join at once, so that they are in every frame that they will be shown.
            if is_late && !is_seated {
                self.seat(peer, now);
            }
            if is_late && !(was_late && is_seated) {
                self.set_abstaining(peer, true);
            }
        }
    }

    /// The vote is over before a late spectator sees it begin, so it must not wait for them.
    fn set_abstaining(&mut self, peer: PeerId, abstains: bool) {
        if let Some(seat) = self.guests.get(&peer).and_then(|guest| guest.seat.as_ref()) {
            self.simulation.submit(Input::Abstain(seat.player, abstains));
        }
    }

    fn fall_behind(&mut self, peer: PeerId) {
        let Some(guest) = self.guests.get_mut(&peer) else { return };
        // The seat knows what the client holds, so it stays with the client.
        let seat = guest.seat.as_mut().map(|seat| std::mem::replace(seat, Seat::new(seat.player)));
        let player = seat.as_ref().map(|seat| seat.player);
        guest.delay = Some(Delay::new(self.round, self.files.clone(), seat));
        if let Some(player) = player {
            self.tell(peer, &ToClient::Welcome(player));
            self.explain_the_wait(peer);
        }
    }

    fn catch_up(&mut self, peer: PeerId) {
        self.set_abstaining(peer, false);
        let Some(guest) = self.guests.get_mut(&peer) else { return };
        let Some(mut delay) = guest.delay.take() else { return };
        let (player, is_behind) =
            (guest.seat.take().map(|it| it.player), delay.round != self.round);
        if is_behind {
            guest.upload = Upload::default();
        }
        match player {
            Some(player) if !is_behind && delay.stage != Stage::Loading => {
                delay.seat.player = player;
                guest.seat = Some(delay.seat);
                self.tell(peer, &ToClient::Delay(0));
                self.tell(peer, &ToClient::Welcome(player));
            }
            // They get another player when they have loaded.
            Some(player) => _ = self.simulation.submit(Input::Leave(player)),
            None => {}
        }
        if is_behind {
            self.brief(peer);
        }
        self.tell(peer, &ToClient::Leaderboard(self.leaderboard.get().top()));
    }

    fn explain_the_wait(&mut self, peer: PeerId) {
        let Some(delay) = self.guests.get(&peer).and_then(|it| it.delay.as_ref()) else { return };
        let wait = delay.seconds_to_wait(self.simulation.tick());
        let reason = format!("Spectators watch {DELAY_S} s late. Starting in {wait} s");
        self.listener.queue(peer, &encode(&ToClient::Wait(reason)));
    }

    /// Holds back the tick that has just been run, and sends late spectators what is due to them.
    pub(super) fn send_late_updates(&mut self, letters: Vec<Letter>, now: Instant) {
        let late = self.guests.iter().filter(|(_, guest)| guest.delay.is_some());
        let players = late.clone().filter_map(|(_, guest)| Some(guest.seat.as_ref()?.player));
        let (peers, players): (Vec<_>, Vec<_>) =
            (late.map(|(&peer, _)| peer).collect(), players.collect());
        if peers.is_empty() {
            return;
        }
        let tick = self.simulation.tick();
        let frame = Rc::new(self.gallery.latest.next(tick, &self.publication, letters, &players));
        self.gallery.latest = frame.clone();
        for peer in peers {
            self.send_late_update(peer, &frame, now);
        }
    }

    fn send_late_update(&mut self, peer: PeerId, present: &Rc<Frame>, now: Instant) {
        let Some(Guest { delay: Some(delay), seat, upload, .. }) = self.guests.get_mut(&peer)
        else {
            return;
        };
        delay.hold(present.tick, Held::Frame(present.clone()));
        delay.seat.commands.take_for_tick();
        let mut tell = |message: &ToClient| self.listener.queue(peer, &encode(message));
        let mut shown = None;
        while let Some(item) = delay.release(present.tick) {
            match item {
                Held::Files(files) => (delay.files, *upload) = (files, Upload::default()),
                Held::News(ToClient::Welcome(player)) => {
                    (delay.seat.player, delay.has_arrived) = (player, true)
                }
                Held::News(ToClient::Load(briefing)) => {
                    delay.begin_loading(briefing.round);
                    tell(&ToClient::Load(briefing));
                }
                Held::News(news) => tell(&news),
                Held::Frame(frame) => shown = Some(frame),
            }
        }
        if delay.stage == Stage::Waiting && delay.has_arrived {
            delay.stage = Stage::Watching;
            tell(&ToClient::Delay(DELAY_S));
            tell(&ToClient::Welcome(delay.seat.player));
        }

        let Some(frame) = shown.filter(|_| delay.stage == Stage::Watching) else {
            upload.top_up(&delay.files, &mut self.listener, peer);
            if delay.stage == Stage::Waiting && present.tick.0.is_multiple_of(TICK_RATE) {
                self.explain_the_wait(peer);
            }
            return self.listener.send(peer, &[], now);
        };
        // Their own chat is no news to them, and comes back at once.
        let (me, me_now) = (delay.seat.player, seat.as_ref().map(|seat| seat.player));
        let is_from = |player, (route, envelope, _): &Letter| {
            *route == Route::ToEveryone && Some(envelope.object) == player
        };
        let own = present.letters.iter().filter(|letter| is_from(me_now, letter));
        let own =
            own.map(|(route, it, _)| (*route, Envelope { object: me, ..it.clone() }, Some(me)));
        let others = frame.letters.iter().filter(|letter| !is_from(Some(me), letter));
        let letters: Vec<_> = others.cloned().chain(own).collect();

        let mut recipient = Recipient::seeing_all(&mut delay.seat, frame.tick);
        recipient.deliver(&letters, &mut self.listener, peer);
        if self.config.sends_snapshot_at(frame.tick) {
            let objects = frame.objects.iter().map(|(id, object)| (*id, &**object));
            self.listener.send(peer, &recipient.snapshot(delay.round, objects), now);
        }
    }
}

impl Guest {
    /// Puts a late spectator's message in terms of the `present` match. Gives nothing for one that
    /// has been dealt with, or has no meaning there. Anyone else's message stays as it is.
    pub(super) fn bring_up_to_date(
        &mut self,
        (round, message): (Round, ToServer),
        present: Round,
    ) -> Option<(Round, ToServer)> {
        let Some(delay) = &mut self.delay else { return Some((round, message)) };
        match (message, delay.stage) {
            _ if round != delay.round => {}
            (ToServer::Fetch(files), Stage::Loading) => self.upload.begin(&files),
            (ToServer::Loaded, Stage::Loading) => delay.stage = Stage::Waiting,
            (ToServer::Message(envelope), _) if envelope.object == delay.seat.player => {
                let object = self.seat.as_ref()?.player;
                return Some((present, ToServer::Message(Envelope { object, ..envelope })));
            }
            (ToServer::Fetch(_) | ToServer::Loaded, _) => {}
            (message, _) => return Some((round, message)),
        }
        None
    }
}
