//! The invitations that a server honours, and the doorway by which their holders come in.

use super::config::ServerConfig;
use super::guests::Guests;
use super::log;
use super::stored_file::StoredFile;
use crate::protocol::{Inviting, ToClient};
use ringer_game::bytes::hex;
use ringer_game::state_dir::Stored;
use ringer_game::{Context, Error, Result, StateDir};
use ringer_invite::{Doorway, Relay, Status};
use ringer_net::transport::{KeyPair, Ticket};
use ringer_rules::PlayerName;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Instant;

const MAX_NAMED: usize = 1000;

/// The invitations that outlast a server. The file holds no secret: a ticket is made of its serial
/// and the folder's key.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Named {
    /// The relay that they name, at which the server must therefore wait.
    relay: Option<String>,
    serials: BTreeMap<String, String>,
}

impl Stored for Named {
    const FILE: &'static str = "invitations.json";
    const VERSION: u64 = 1;
}

pub(super) struct Invitations {
    doorway: Doorway,
    key: KeyPair,
    /// Servers that share a folder are told apart by their ports.
    port: u16,
    relay: Option<Relay>,
    named: StoredFile<Named>,
    /// The one without a name, which lasts only as long as this server.
    general: Option<Ticket>,
    /// Those that were asked for before the relay had answered.
    awaited: Vec<Option<String>>,
    status: Status,
    /// What the host's menu shows.
    shown: Inviting,
}

fn title(name: Option<&str>) -> String {
    name.map_or("invitation".to_owned(), |name| format!("invitation for {name}"))
}

impl Invitations {
    pub fn new(
        doorway: Doorway,
        key: KeyPair,
        config: &ServerConfig,
        state: &StateDir,
    ) -> Result<Self> {
        let relay = config.relay.as_deref().map(str::parse).transpose().map_err(Error::new)?;
        let (general, awaited, status, shown) = Default::default();
        let named = StoredFile::open(state);
        Ok(Self { doorway, key, port: config.port, relay, named, general, awaited, status, shown })
    }

    fn ticket_of(&self, name: Option<&str>) -> Option<Ticket> {
        let Some(name) = name else { return self.general };
        let secret = self.key.derive(&format!("ticket {}", self.named.get().serials.get(name)?));
        Some(Ticket(std::array::from_fn(|at| secret[at])))
    }

    fn is_wanted(&self) -> bool {
        matches!(self.status, Status::Opening | Status::Open(_))
    }

    /// Each ticket that holds, with its title. None does while the doorway is closed.
    fn tickets(&self) -> Vec<(Ticket, String)> {
        let names = self.named.get().serials.keys().map(|name| Some(&**name)).chain([None]);
        let names = names.filter(|_| self.is_wanted());
        names.filter_map(|name| Some((self.ticket_of(name)?, title(name)))).collect()
    }

    fn line_for(&self, name: Option<&str>) -> Option<String> {
        Some(format!("{}: {}", title(name), self.doorway.invitation(self.ticket_of(name)?)?))
    }

    /// Makes an invitation, unless there is one of this name. Gives the console's answer.
    pub fn invite(
        &mut self,
        name: Option<&str>,
        guests: &mut Guests,
        now: Instant,
    ) -> Result<String> {
        let name = name.map(|name| PlayerName::new(name).map(String::from)).transpose();
        let name = name.map_err(Error::new)?;
        let fresh = Ticket::generate().context(|| "cannot make an invitation".to_owned())?;
        match name.clone() {
            _ if self.ticket_of(name.as_deref()).is_some() => {}
            None => self.general = Some(fresh),
            Some(_) if self.named.get().serials.len() >= MAX_NAMED => {
                return Err(Error::new(format!("there are {MAX_NAMED} invitations; revoke some")));
            }
            Some(name) => self.named.change(move |named| {
                named.serials.entry(name.clone()).or_insert(hex(&fresh.0));
            })?,
        }
        if !self.is_wanted() {
            let named = self.named.get();
            let kept = named.relay.as_ref().filter(|_| !named.serials.is_empty());
            let relay = self.relay.clone().or(kept.and_then(|relay| relay.parse().ok()));
            let secret = self.key.derive(&format!("doorway {}", self.port));
            self.doorway.open(secret, relay).context(|| "cannot invite anyone".to_owned())?;
            self.status = Status::Opening;
        }
        self.apply(guests, now);
        let line = self.line_for(name.as_deref());
        if line.is_none() {
            self.awaited.push(name);
        }
        Ok(line.unwrap_or("calling the relay; the invitation will follow".to_owned()))
    }

    /// Gives the console's answer. Whoever has come in by the invitation is sent away.
    pub fn revoke(
        &mut self,
        name: Option<&str>,
        guests: &mut Guests,
        now: Instant,
    ) -> Result<String> {
        let name = name.map(|name| PlayerName::nearest(name).to_string());
        let title = title(name.as_deref());
        if self.ticket_of(name.as_deref()).is_none() {
            return Err(Error::new(format!("there is no {title}; `status` lists those there are")));
        }
        let mut saved = Ok(());
        match name {
            None => self.general = None,
            Some(name) => saved = self.named.change(move |named| _ = named.serials.remove(&name)),
        }
        self.apply(guests, now);
        saved.map(|()| format!("the {title} is revoked"))
    }

    /// Stops honouring any, until the next is asked for. Those with names then hold again.
    pub fn shut(&mut self, guests: &mut Guests, now: Instant) {
        self.general = None;
        self.status = Status::Closed;
        self.apply(guests, now);
    }

    /// A line for the console's `status`, if there are any.
    pub fn describe(&self) -> Option<String> {
        let names = self.named.get().serials.keys().map(String::as_str);
        let names =
            Vec::from_iter(self.general.map(|_| "one without a name").into_iter().chain(names));
        let state = if self.is_wanted() { "" } else { ", unused until the next `invite`" };
        (!names.is_empty()).then(|| format!("invitations{state}: {}", names.join(", ")))
    }

    /// Call it every tick. With `rereads` it takes in what others have written to the file.
    pub fn update(&mut self, rereads: bool, guests: &mut Guests, now: Instant) {
        if !self.is_wanted() {
            return;
        }
        let status = self.doorway.status();
        let has_changed = status != self.status;
        if rereads && let Err(error) = self.named.refresh() {
            log::error(&error);
        }
        if let Status::Failed(cause) = &status {
            log::error(&Error::new(format!("nobody can be invited: {cause}")));
        }
        self.status = status;
        if has_changed || rereads {
            self.apply(guests, now);
        }
    }

    pub fn tell_host(&self, guests: &mut Guests) {
        for host in guests.peers(|guest| guest.is_host) {
            guests.tell(host, &ToClient::Inviting(self.shown.clone()));
        }
    }

    /// Brings the listener, the doorway, the file, the log and the host's menu up to date.
    fn apply(&mut self, guests: &mut Guests, now: Instant) {
        let tickets = self.tickets();
        let is_unused = tickets.is_empty();
        guests.honour(tickets, now);
        if is_unused {
            self.doorway.close();
            self.awaited.clear();
            if self.is_wanted() {
                self.status = Status::Closed;
            }
        }
        if let Status::Open(relay) = &self.status {
            let (named, relay) = (self.named.get(), Some(relay.to_string()));
            if !named.serials.is_empty()
                && named.relay != relay
                && let Err(error) = self.named.change(move |named| named.relay.clone_from(&relay))
            {
                log::error(&error);
            }
            for name in std::mem::take(&mut self.awaited) {
                self.line_for(name.as_deref()).inspect(|line| log::info(line));
            }
        }
        let shown = match (&self.status, self.general) {
            (Status::Failed(cause), _) => Inviting::Failed(cause.clone()),
            (_, None) => Inviting::No,
            (_, Some(ticket)) => {
                let line = self.doorway.invitation(ticket).map(|line| line.to_string());
                line.map_or(Inviting::Calling, Inviting::Ready)
            }
        };
        if std::mem::replace(&mut self.shown, shown) != self.shown {
            self.tell_host(guests);
        }
    }
}
