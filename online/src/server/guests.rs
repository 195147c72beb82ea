//! The server's socket and the clients that are connected to it: who gets in, and what they are told.

use super::access::{self, is_this_machine, private_and_open};
use super::admission::Slots;
use super::bans::Bans;
use super::config::ServerConfig;
use super::delay::Held;
use super::guest::Guest;
use super::log;
use super::seat::Seat;
use crate::protocol::{Access, JoinRequest, Listing, Secret, ToClient, ToServer};
use ringer_game::bytes::{decode, encode};
use ringer_game::simulation::Simulation;
use ringer_game::{Context, Error, Result};
use ringer_net::Round;
use ringer_net::link::{Link, Path};
use ringer_net::transport::{Applicant, KeyPair, Listener, PeerId, PublicKey, Ticket};
use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::time::Instant;

/// The characters of a name that a search is told. Two names must fit the size of the query.
const LISTED_LENGTH: usize = 40;

pub(super) struct Guests {
    pub listener: Listener,
    pub connected: BTreeMap<PeerId, Guest>,
    /// Whoever presents this key is the host.
    pub host_key: Option<Secret>,
    /// Those whose connections have ended, with the reasons, until their players are dealt with.
    leavers: VecDeque<(Guest, String)>,
    server_name: String,
    first_address: IpAddr,
    has_password: bool,
    live_spectators: bool,
    slots: Slots,
    key: PublicKey,
    /// The invitations that hold, each with its title.
    tickets: Vec<(Ticket, String)>,
    has_logged_access: bool,
}

impl Guests {
    pub fn new(
        link: Box<dyn Link>,
        key: &KeyPair,
        config: &ServerConfig,
        now: Instant,
    ) -> Result<Self> {
        Ok(Self {
            listener: Listener::new(link, key.clone(), &config.password, now)
                .context(|| "cannot start the server".to_owned())?,
            connected: BTreeMap::new(),
            host_key: None,
            leavers: VecDeque::new(),
            server_name: config.name.clone(),
            first_address: config.address().ip(),
            has_password: !config.password.is_empty(),
            live_spectators: config.live_spectators,
            slots: Slots::of(config),
            key: key.public(),
            tickets: Vec::new(),
            has_logged_access: false,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.connected.is_empty()
    }

    pub fn get(&self, peer: PeerId) -> Option<&Guest> {
        self.connected.get(&peer)
    }

    pub fn get_mut(&mut self, peer: PeerId) -> Option<&mut Guest> {
        self.connected.get_mut(&peer)
    }

    pub fn all(&self) -> impl Iterator<Item = &Guest> {
        self.connected.values()
    }

    pub fn seats(&self) -> impl Iterator<Item = &Seat> {
        self.all().filter_map(|guest| guest.seat.as_ref())
    }

    /// The guests that are `wanted`, as a list that does not borrow them.
    pub fn peers(&self, wanted: impl Fn(&Guest) -> bool) -> Vec<PeerId> {
        self.connected.iter().filter(|(_, guest)| wanted(guest)).map(|(&peer, _)| peer).collect()
    }

    /// The people who have come to play, whether or not they have loaded.
    pub fn count_players(&self) -> usize {
        self.all().filter(|guest| !guest.request.spectate).count()
    }

    pub fn begin_tick(&mut self, now: Instant) {
        self.listener.begin_tick(now);
        self.connected.values_mut().for_each(Guest::begin_tick);
    }

    /// Sets what a search of the network is told.
    pub fn update_listing(&mut self, simulation: &Simulation, bots: usize) {
        let listed = |text: &str| text.chars().take(LISTED_LENGTH).collect();
        self.listener.listing = encode(&Listing {
            name: listed(&self.server_name),
            arena: listed(&simulation.arena().name),
            players: ((self.count_players() + bots) as u32).min(self.slots.players),
            max_players: self.slots.players,
            locked: self.has_password,
        });
    }

    /// Lets an applicant in, or tells them why not.
    pub fn admit(
        &mut self,
        applicant: Applicant,
        simulation: &Simulation,
        bans: &Bans,
        now: Instant,
    ) -> Option<PeerId> {
        let guest = self.check(&applicant, simulation, bans);
        let guest =
            guest.inspect_err(|reason| self.listener.refuse(&applicant, reason, now)).ok()?;
        let peer = self.listener.admit(applicant, now)?;
        let (name, key) = (&guest.request.name, guest.key.fingerprint());
        log::info(&match self.invitation_of(&guest) {
            Some(invitation) => format!("{name} connected by the {invitation}, with key {key}"),
            None => format!("{name} connected from {}, with key {key}", guest.address),
        });
        if guest.is_host {
            self.listener.never_time_out(peer);
        }
        self.connected.insert(peer, guest);
        Some(peer)
    }

    fn invitation_of(&self, guest: &Guest) -> Option<&str> {
        self.tickets
            .iter()
            .find(|(ticket, _)| Some(*ticket) == guest.ticket)
            .map(|(_, title)| &**title)
    }

    /// Where a guest is, and how their link is doing.
    pub fn describe_link(&self, peer: PeerId, guest: &Guest) -> String {
        let traffic = self.listener.traffic(peer);
        let invitation = self.invitation_of(guest).unwrap_or_default();
        let place = match traffic.path {
            Path::Plain => guest.address.to_string(),
            Path::Direct => format!("{invitation}, direct"),
            Path::Relayed => format!("{invitation}, relayed"),
        };
        format!("{place}, {} ms, key {}", traffic.delay().as_millis(), guest.key.fingerprint())
    }

    /// Lets in the holders of these invitations, and sends away those of any other.
    pub fn honour(&mut self, tickets: Vec<(Ticket, String)>, now: Instant) {
        self.listener.set_tickets(tickets.iter().map(|(ticket, _)| *ticket).collect());
        self.tickets = tickets;
        for peer in
            self.peers(|guest| guest.ticket.is_some() && self.invitation_of(guest).is_none())
        {
            self.expel(peer, "the host has revoked the invitation", now);
        }
    }

    pub fn note_move(&mut self, peer: PeerId, address: SocketAddr) {
        if let Some(guest) = self.get_mut(peer) {
            guest.address = address;
            log::info(&format!("{} moved to {address}", guest.request.name));
        }
    }

    fn is_host(&self, request: &JoinRequest) -> bool {
        self.host_key.is_some() && request.host_key == self.host_key
    }

    fn check(
        &self,
        applicant: &Applicant,
        simulation: &Simulation,
        bans: &Bans,
    ) -> Result<Guest, String> {
        let request: JoinRequest =
            decode(&applicant.request).ok_or("the request to join is malformed")?;
        if request.fingerprint != simulation.objects().registry().fingerprint() {
            return Err(
                "the server was built with other scripts or messages than this game".to_owned()
            );
        }
        let mode = simulation.settings().mode;
        if request.spectate && mode.is_blind() {
            return Err(format!("nobody may spectate in {}", mode.name()));
        }
        let is_host = self.is_host(&request);
        let guest = Guest::new(applicant, request, is_host);
        if is_host {
            return Ok(guest);
        } else if bans.covers(&guest) {
            return Err("you are banned from this server".to_owned());
        }
        self.slots.check(&guest, self.all()).map(|()| guest)
    }

    /// Ends a connection from the server's side.
    pub fn expel(&mut self, peer: PeerId, reason: &str, now: Instant) {
        self.listener.close(peer, reason, now);
        self.remove(peer, reason);
    }

    /// Notes that a connection has ended. The guest then comes out of [`Guests::next_leaver`].
    pub fn remove(&mut self, peer: PeerId, reason: &str) {
        if let Some(guest) = self.connected.remove(&peer) {
            self.leavers.push_back((guest, reason.to_owned()));
        }
    }

    pub fn next_leaver(&mut self) -> Option<(Guest, String)> {
        self.leavers.pop_front()
    }

    /// Ends every connection, and leaves the players in the match for its last report.
    pub fn close_all(&mut self, reason: &str, now: Instant) {
        for peer in std::mem::take(&mut self.connected).into_keys() {
            self.listener.close(peer, reason, now);
        }
    }

    pub fn take_commands(&mut self, peer: PeerId, payload: &[u8], round: Round) {
        if let Some(guest) = self.get_mut(peer) {
            guest.take_commands(payload, round);
        }
    }

    /// Decodes a reliable message, if it is for the match of `round`. A guest who sends too many,
    /// or one that is malformed, is expelled.
    pub fn read_message(
        &mut self,
        peer: PeerId,
        bytes: &[u8],
        round: Round,
        now: Instant,
    ) -> Option<ToServer> {
        let guest = self.get_mut(peer)?;
        if !guest.may_send_message() {
            self.expel(peer, "sent too many messages", now);
            return None;
        }
        let Some((sent_in, message)) = decode(bytes) else {
            self.expel(peer, "sent a malformed message", now);
            return None;
        };
        guest.bring_up_to_date(sent_in, message, round)
    }

    /// A late spectator hears everything late, except a notice, which is no part of the match.
    pub fn tell(&mut self, peer: PeerId, message: &ToClient) {
        match self.connected.get_mut(&peer).and_then(|guest| guest.delay.as_mut()) {
            Some(delay) if !matches!(message, ToClient::Notice(_)) => {
                delay.hold(Held::Message(message.clone()))
            }
            _ => self.listener.queue(peer, &encode(message)),
        }
    }

    pub fn tell_all(&mut self, message: &ToClient) {
        for peer in self.peers(|_| true) {
            self.tell(peer, message);
        }
    }

    /// Sends the messages that are queued, when no snapshot will carry them.
    pub fn flush(&mut self, now: Instant) {
        for &peer in self.connected.keys() {
            if self.listener.backlog(peer) > 0 {
                self.listener.send(peer, &[], now);
            }
        }
    }

    pub fn held_for_clients(&self) -> usize {
        let held = |(&peer, guest): (&PeerId, &Guest)| {
            let seat = guest.seat.as_ref()?;
            Some(seat.sender.held_versions() + seat.commands.depth() + self.listener.backlog(peer))
        };
        self.connected.iter().filter_map(held).sum()
    }

    pub fn access(&self) -> Access {
        let address = self.listener.address();
        Access {
            is_open: address.is_some_and(|address| !is_this_machine(address.ip())),
            port: address.map_or(0, |address| address.port()),
            has_password: self.has_password,
            live_spectators: self.live_spectators,
        }
    }

    /// Says who can join. It waits for the first tick, so that a program's `listening on` comes first.
    pub fn log_access_once(&mut self) {
        if !self.has_logged_access && self.listener.address().is_some() {
            log::info(&access::describe(self.access()));
            log::info(&format!("the server's key is {}", self.key.fingerprint()));
        }
        self.has_logged_access = true;
    }

    /// Gives the host's menu the state of its switches.
    pub fn tell_host_of_access(&mut self) {
        for peer in self.peers(|guest| guest.is_host) {
            self.tell(peer, &ToClient::Access(self.access()));
        }
    }

    pub fn live_spectators(&self) -> bool {
        self.live_spectators
    }

    pub fn set_live_spectators(&mut self, is_live: bool) {
        self.live_spectators = is_live;
        self.tell_host_of_access();
    }

    /// Lets other machines in, or sends their players away and stops listening to them.
    pub fn set_open(&mut self, is_open: bool, now: Instant) -> Result<()> {
        if self.access().is_open == is_open {
            return Ok(());
        }
        let [private, open] = private_and_open(self.first_address);
        // The host's own client would lose a server that left one particular address.
        let can_switch = |address: &SocketAddr| [private, open].contains(&address.ip());
        let Some(address) = self.listener.address().filter(can_switch) else {
            return Err(Error::new("this server was bound to one address, and stays on it"));
        };
        if !is_open {
            let can_stay = |ip: IpAddr| is_this_machine(ip) && ip.is_ipv4() == private.is_ipv4();
            for peer in self.peers(|guest| !can_stay(guest.address.ip())) {
                self.expel(peer, "the host made the game private", now);
            }
        }
        let wanted = if is_open { open } else { private };
        let port = address.port();
        self.listener
            .rebind(wanted)
            .context(|| format!("cannot listen on port {port} of {wanted}"))?;
        self.tell_host_of_access();
        Ok(())
    }
}
