//! What a game's own code can see and do on a client.

use super::outbox::Outbox;
use super::replica::Replica;
use super::view::MatchView;
use crate::protocol::ToServer;
use fyrox::scene::graph::Graph;
use ringer_game::Cue;
use ringer_game::objects::{
    AnyShared, Change, Holding, Message, Post, Refusal, Shared, Ticket, words_of,
};
use ringer_game::scripts::PlayerStats;
use ringer_rules::NetId;
use std::time::Duration;

/// A client's match, with the means to change its shared objects and to send messages.
///
/// Each method that changes an object checks what this client can know, and returns a [`Refusal`]
/// if the server would refuse. `Ok` means that the change will be sent. The server still drops it
/// if the object has changed hands by the time that it arrives.
pub struct ClientContext<'a> {
    pub(super) replica: &'a Replica,
    pub(super) graph: &'a mut Graph,
    pub(super) outbox: &'a mut Outbox,
    pub(super) post: &'a mut Post,
    pub(super) round_trip: Duration,
}

impl ClientContext<'_> {
    /// The match as this client knows it, with its own writes.
    pub fn view(&self) -> MatchView<'_> {
        MatchView::new(self.replica, self.graph, self.round_trip)
    }

    /// Whether this client holds a shared object, and so may write it.
    pub fn holds(&self, object: NetId) -> bool {
        self.replica.mirror.objects.holder_of(self.graph, object) == Some(self.view().me())
    }

    /// Asks the server for a new object that this client holds. It arrives a round trip later, and
    /// [`ClientContext::spawned`] then finds it by the ticket.
    pub fn spawn<S: Shared>(&mut self, prefab: &str, value: S::Value) -> Result<Ticket, Refusal> {
        let me = self.player()?;
        let mirror = &self.replica.mirror;
        let has_script = |index: &usize| {
            let model = mirror.prefabs[*index].data_ref();
            model.get_scene().graph.linear_iter().any(|node| node.has_script::<S>())
        };
        let index = self.replica.briefing.rules.prefabs.iter().position(|path| path == prefab);
        let index = index.filter(|_| mirror.objects.registry().lets_clients_spawn(prefab));
        let prefab = index.filter(has_script).ok_or(Refusal::NotSpawnable)? as u16;
        mirror.objects.room_to_spawn(self.graph, me)?;
        let words = words_of::<S>(&value)?;
        let ticket = self.outbox.new_ticket();
        self.outbox.push(Change::Spawn { prefab, ticket, words });
        Ok(ticket)
    }

    /// The object that was spawned for a ticket, once it has arrived. None arrives if the server
    /// found that a limit had been reached.
    pub fn spawned(&self, ticket: Ticket) -> Option<NetId> {
        let objects = &self.replica.mirror.objects;
        let spawner_of = |id| objects.shared(self.graph, id)?.holding()?.spawner;
        objects.shared_ids().find(|&id| spawner_of(id) == Some((self.view().me(), ticket)))
    }

    /// Sets the value of an object that this client holds. This client sees the value at once,
    /// rounded as the others will get it. Writing the same value again sends nothing.
    pub fn write<S: Shared>(&mut self, object: NetId, value: S::Value) -> Result<(), Refusal> {
        self.view().script::<S>(object).ok_or(Refusal::NoSuchObject)?;
        let (script, Holding { grant, .. }) = self.held(object)?;
        let words = words_of::<S>(&value)?;
        if script.write_own(&words)? {
            self.outbox.push(Change::Write { object, grant, words });
        }
        Ok(())
    }

    /// Asks to hold an object. If the request wins, [`ClientContext::holds`] becomes true a round
    /// trip later. If it loses, the object gets another holder.
    pub fn request(&mut self, object: NetId) -> Result<(), Refusal> {
        let me = self.player()?;
        let (script, Holding { holder, grant, .. }) = self.shared(object)?;
        if holder == Some(me) {
            return Ok(());
        }
        if !script.can_be_requested() {
            return Err(Refusal::Held);
        }
        self.outbox.push(Change::Request { object, grant });
        Ok(())
    }

    /// Gives up an object, which keeps the last value that was written.
    pub fn release(&mut self, object: NetId) -> Result<(), Refusal> {
        let (script, Holding { grant, .. }) = self.held(object)?;
        script.release_own();
        self.outbox.push(Change::Release { object, grant });
        Ok(())
    }

    /// Removes an object that this client holds, if a client spawned it.
    pub fn despawn(&mut self, object: NetId) -> Result<(), Refusal> {
        let (script, Holding { grant, spawner, .. }) = self.held(object)?;
        spawner.ok_or(Refusal::NotRemovable)?;
        script.release_own();
        self.outbox.push(Change::Despawn { object, grant });
        Ok(())
    }

    /// Sends a message to the server's copy of an object whose input authority this client has.
    pub fn send(&mut self, object: NetId, message: &impl Message) {
        self.post.send(object, message);
        // It joins the requests at once, so that it keeps its order among them.
        let messages = self.post.outgoing.drain(..).map(|(_, envelope)| envelope);
        self.outbox.requests.extend(messages.map(ToServer::Message));
    }

    /// Asks for an object's input authority, which its scripts may lend if nobody has it.
    pub fn request_input(&mut self, object: NetId) {
        self.outbox.requests.push(ToServer::RequestInput(object));
    }

    /// Gives back an object's input authority.
    pub fn release_input(&mut self, object: NetId) {
        self.outbox.requests.push(ToServer::ReleaseInput(object));
    }

    /// Passes something to this client's screen and speakers.
    pub fn cue(&mut self, cue: Cue) {
        self.post.cue(cue);
    }

    /// This client's player, if it can make a change now.
    fn player(&self) -> Result<NetId, Refusal> {
        let view = self.view();
        let plays = view.script::<PlayerStats>(view.me()).is_some_and(PlayerStats::competes);
        if !plays || view.mode().is_blind() {
            return Err(Refusal::NotPlaying);
        }
        self.outbox.check_room()?;
        Ok(view.me())
    }

    fn shared(&mut self, object: NetId) -> Result<(&mut dyn AnyShared, Holding), Refusal> {
        let script = self.replica.mirror.objects.shared_mut(self.graph, object);
        let script = script.ok_or(Refusal::NoSuchObject)?;
        let holding = script.holding().ok_or(Refusal::NoSuchObject)?;
        Ok((script, holding))
    }

    fn held(&mut self, object: NetId) -> Result<(&mut dyn AnyShared, Holding), Refusal> {
        let me = self.player()?;
        let (script, holding) = self.shared(object)?;
        if holding.holder != Some(me) {
            return Err(Refusal::NotHolder);
        }
        Ok((script, holding))
    }
}
