//! Shared scripts as the game sees them, without knowing their types.

use super::change::{Refusal, Ticket};
use super::script::{Leaving, Shared, value_of};
use super::state::Holding;
use fyrox::scene::node::Node;
use ringer_rules::{Moment, NetId};

/// A [`Shared`] script of any type. [`Objects::shared`](crate::objects::Objects::shared) finds an
/// object's.
pub trait AnyShared {
    /// Who holds the object. A client gets `None` until the object's value has arrived.
    fn holding(&self) -> Option<Holding>;

    /// Whether a request that names the present grant would succeed.
    fn can_be_requested(&self) -> bool;

    /// What [`Shared::when_holder_leaves`] says.
    fn leaving(&self) -> Leaving;

    /// On the server, whether the object waits for a master client.
    #[doc(hidden)]
    fn awaits_master(&self) -> bool;

    /// On the server, gives the object to a player under a new grant.
    #[doc(hidden)]
    fn grant_to(&mut self, player: NetId);

    /// On the server, takes the object from its holder.
    #[doc(hidden)]
    fn set_free(&mut self, awaits_master: bool);

    /// On the server, notes whose client spawned the object.
    #[doc(hidden)]
    fn set_spawner(&mut self, player: NetId, ticket: Ticket);

    /// On the holder's client, takes in a write before the server has it. Returns whether the
    /// value changed.
    #[doc(hidden)]
    fn write_own(&mut self, words: &[i32]) -> Result<bool, Refusal>;

    /// On the holder's client, gives the object up before the server has heard of that.
    #[doc(hidden)]
    fn release_own(&mut self);

    /// On a client, marks the start of a tick, so that its own writes can be blended.
    #[doc(hidden)]
    fn begin_tick(&mut self);
}

impl<S: Shared> AnyShared for S {
    fn holding(&self) -> Option<Holding> {
        let state = self.state();
        state.is_known.then_some(Holding { holder: state.holder(), ..state.holding })
    }

    fn can_be_requested(&self) -> bool {
        self.state().holder().is_none() || self.allows_override()
    }

    fn leaving(&self) -> Leaving {
        self.when_holder_leaves()
    }

    fn awaits_master(&self) -> bool {
        self.state().awaits_master
    }

    fn grant_to(&mut self, player: NetId) {
        let state = self.state_mut();
        state.holding.holder = Some(player);
        state.holding.grant = state.holding.grant.wrapping_add(1);
        state.awaits_master = false;
    }

    fn set_free(&mut self, awaits_master: bool) {
        let state = self.state_mut();
        state.holding.holder = None;
        state.awaits_master = awaits_master;
    }

    fn set_spawner(&mut self, player: NetId, ticket: Ticket) {
        self.state_mut().holding.spawner = Some((player, ticket));
    }

    fn write_own(&mut self, words: &[i32]) -> Result<bool, Refusal> {
        let value = value_of::<S>(words)?;
        let has_changed = value != self.state().value();
        self.state_mut().write_own(value);
        Ok(has_changed)
    }

    fn release_own(&mut self) {
        let state = self.state_mut();
        state.released = Some(state.holding.grant);
    }

    fn begin_tick(&mut self) {
        self.state_mut().begin_tick();
    }
}

/// What the registry keeps for one shared script. These functions take the node, since most of
/// them change both the script and the node that carries it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SharedType {
    pub as_ref: fn(&Node) -> Option<&dyn AnyShared>,
    pub as_mut: fn(&mut Node) -> Option<&mut dyn AnyShared>,
    /// Gives a new object on the server its first value.
    pub begin: fn(&mut Node),
    /// Sets the value on the server.
    pub write: fn(&mut Node, &[i32]) -> Result<(), Refusal>,
    /// Poses the node on a client.
    pub draw: fn(&mut Node, Moment, f32),
}

impl SharedType {
    pub fn of<S: Shared>() -> Self {
        Self {
            as_ref: |node| Some(node.try_get_script::<S>()?),
            as_mut: |node| Some(node.try_get_script_mut::<S>()?),
            begin: begin::<S>,
            write: write::<S>,
            draw: draw::<S>,
        }
    }
}

fn begin<S: Shared>(node: &mut Node) {
    let value = S::initial(node);
    if let Some(state) = node.try_get_script_mut::<S>().map(S::state_mut) {
        state.value = value;
        state.is_known = true;
        state.awaits_master = true;
    }
}

fn write<S: Shared>(node: &mut Node, words: &[i32]) -> Result<(), Refusal> {
    let value = value_of::<S>(words)?;
    node.try_get_script_mut::<S>().ok_or(Refusal::NoSuchObject)?.state_mut().value = value;
    S::pose(&value, node);
    Ok(())
}

fn draw<S: Shared>(node: &mut Node, moment: Moment, progress: f32) {
    let value = node.try_get_script::<S>().and_then(|it| it.state().drawn(moment, progress));
    // An object whose value is still on its way has no place to be drawn at.
    if node.visibility() != value.is_some() {
        node.set_visibility(value.is_some());
    }
    if let Some(value) = value {
        S::pose(&value, node);
    }
}
