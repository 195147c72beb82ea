//! The tables of scripts, messages and prefabs that a server and its clients share.

use super::layout::{layout_of_message, layout_of_script};
use super::shared::{MasterClient, Shared, SharedType};
use super::{
    Controller, Envelope, Handles, Mail, Message, Part, Post, Presence, Replicated, Route,
};
use crate::bytes::{encode, hash_of, to_cbor};
use fyrox::core::TypeUuidProvider;
use fyrox::core::pool::Handle;
use fyrox::engine::SerializationContext;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use fyrox::script::{BaseScript, Script, ScriptTrait};
use ringer_bots::Vocabulary;
use ringer_net::replication::Value;
use ringer_rules::NetId;
use std::any::{Any, TypeId, type_name};
use std::sync::OnceLock;

#[derive(Debug)]
struct ScriptType {
    name: &'static str,
    add_constructor: fn(&SerializationContext, &str),
    add_to: fn(&mut Node),
}

#[derive(Debug)]
struct ReplicatedType {
    id: TypeId,
    name: &'static str,
    as_ref: fn(&Script) -> Option<&dyn Replicated>,
    as_mut: fn(&mut Script) -> Option<&mut dyn Replicated>,
    layout: fn() -> Value,
}

#[derive(Debug)]
struct ControllerType {
    as_ref: fn(&Node) -> Option<&dyn Presence>,
    as_mut: fn(&mut Node) -> Option<&mut dyn Presence>,
}

#[derive(Debug)]
struct MessageType {
    name: &'static str,
    id: TypeId,
    route: Route,
    deliver: fn(&mut Node, &[u8], &mut Mail) -> Option<()>,
    /// These two convert between a message's bytes and the form that a replay keeps.
    describe: fn(&[u8]) -> Option<Value>,
    restore: fn(&Value) -> Option<Vec<u8>>,
    layout: fn() -> Value,
}

/// All the parts of a game: its scripts, messages, prefabs, modes and more. Start from
/// [`Registry::standard`] and add your own. The wire names an entry by its place in the registry,
/// so a server refuses a client whose registry differs.
#[derive(Debug, Default)]
pub struct Registry {
    scripts: Vec<ScriptType>,
    replicated: Vec<ReplicatedType>,
    controllers: Vec<ControllerType>,
    messages: Vec<MessageType>,
    shared: Vec<SharedType>,
    passive: Vec<TypeId>,
    prefabs: Vec<String>,
    client_prefabs: Vec<String>,
    pub(super) vocabulary: Vocabulary,
    parts: Vec<Box<dyn Any + Send + Sync>>,
    fingerprint: OnceLock<[u8; 32]>,
}

/// The name of a type without its path. Replays store scripts and messages under it.
pub fn short_name<T>() -> &'static str {
    type_name::<T>().rsplit("::").next().unwrap_or_default()
}

impl Registry {
    /// Lets scenes use a script that sends nothing to clients.
    pub fn script<S: ScriptTrait + Default + TypeUuidProvider>(mut self) -> Self {
        let add_constructor = |context: &SerializationContext, name: &str| {
            context.script_constructors.add::<S>(name);
        };
        let add_to = |node: &mut Node| node.add_script(S::default());
        self.scripts.push(ScriptType { name: short_name::<S>(), add_constructor, add_to });
        self
    }

    /// Lets scenes use a script that makes its node a network object.
    ///
    /// # Panics
    /// Beyond 85 such scripts.
    pub fn replicated<S: Replicated + ScriptTrait + Default + TypeUuidProvider>(mut self) -> Self {
        assert!(self.replicated.len() < Part::MAX_KINDS, "too many replicated scripts");
        self.replicated.push(ReplicatedType {
            id: TypeId::of::<S>(),
            name: short_name::<S>(),
            as_ref: |script| Some(script.cast::<S>()?),
            as_mut: |script| Some(script.cast_mut::<S>()?),
            layout: || layout_of_script(&mut S::default()),
        });
        self.script::<S>()
    }

    /// Lets scenes use a script that holds a pawn. It counts as a replicated one.
    ///
    /// # Panics
    /// Beyond 85 replicated scripts.
    pub fn controller<S: Controller>(mut self) -> Self {
        assert!(self.replicated.len() < Part::MAX_KINDS, "too many replicated scripts");
        self.replicated.push(ReplicatedType {
            id: TypeId::of::<S>(),
            name: short_name::<S>(),
            as_ref: |script| Some(script.cast::<S>()?.driven()),
            as_mut: |script| Some(script.cast_mut::<S>()?.driven_mut()),
            layout: || layout_of_script(S::default().driven_mut()),
        });
        self.controllers.push(ControllerType {
            as_ref: |node| Some(node.try_get_script::<S>()?.driven()),
            as_mut: |node| Some(node.try_get_script_mut::<S>()?.driven_mut()),
        });
        self.script::<S>()
    }

    /// Lets scenes use a script whose value a client writes. It counts as a replicated script, and
    /// the first also adds [`MasterClient`].
    ///
    /// # Panics
    /// Beyond 85 replicated scripts.
    pub fn shared<S: Shared>(mut self) -> Self {
        if !self.has_shared_scripts() {
            self = self.replicated::<MasterClient>();
        }
        assert!(self.replicated.len() < Part::MAX_KINDS, "too many replicated scripts");
        self.replicated.push(ReplicatedType {
            id: TypeId::of::<S>(),
            name: short_name::<S>(),
            as_ref: |script| Some(script.cast::<S>()?.state()),
            as_mut: |script| Some(script.cast_mut::<S>()?.state_mut()),
            layout: || layout_of_script(S::default().state_mut()),
        });
        self.shared.push(SharedType::of::<S>());
        self.script::<S>()
    }

    /// Declares that the script `S` receives the message `M`.
    ///
    /// # Panics
    /// Beyond 256 messages.
    pub fn message<S: Handles<M> + ScriptTrait, M: Message>(mut self) -> Self {
        assert!(self.messages.len() <= u8::MAX.into(), "too many messages");
        let deliver = |node: &mut Node, body: &[u8], mail: &mut Mail| {
            node.try_get_script_mut::<S>()?.handle(postcard::from_bytes(body).ok()?, mail);
            Some(())
        };
        self.messages.push(MessageType {
            name: short_name::<M>(),
            id: TypeId::of::<M>(),
            route: M::ROUTE,
            deliver,
            describe: |body| Value::serialized(&postcard::from_bytes::<M>(body).ok()?).ok(),
            restore: |description| Some(encode(&description.deserialized::<M>().ok()?)),
            layout: layout_of_message::<M>,
        });
        self
    }

    /// Lets the server spawn the prefab at a content path, such as `data/prefabs/crate.rgs`.
    pub fn prefab(mut self, path: &str) -> Self {
        self.prefabs.push(path.to_owned());
        self
    }

    /// Lets clients as well as the server spawn the prefab at a content path. It must have a
    /// [`Shared`] script and no other replicated script.
    pub fn client_prefab(mut self, path: &str) -> Self {
        self.client_prefabs.push(path.to_owned());
        self.prefab(path)
    }

    /// Whether `path` was added with [`Registry::client_prefab`].
    pub fn lets_clients_spawn(&self, path: &str) -> bool {
        self.client_prefabs.iter().any(|known| known == path)
    }

    /// Declares that the script `S` only holds values: it has no `on_update`, nor any other method of
    /// `ScriptTrait`. A match whose other scripts are all the shooter's then runs faster.
    pub fn passive<S: ScriptTrait>(mut self) -> Self {
        self.passive.push(TypeId::of::<S>());
        self
    }

    pub(crate) fn is_passive(&self, script: &Script) -> bool {
        self.passive.contains(&<dyn Any>::type_id(BaseScript::as_any_ref(&**script)))
    }

    /// Whether any script was added with [`Registry::shared`].
    pub fn has_shared_scripts(&self) -> bool {
        !self.shared.is_empty()
    }

    /// The type of the shared script on `node`.
    pub(crate) fn shared_on(&self, node: &Node) -> Option<SharedType> {
        self.shared.iter().copied().find(|shared| (shared.as_ref)(node).is_some())
    }

    /// The names of the first two replicated scripts on `root` and below it, if there are two.
    pub(crate) fn two_replicated_at_or_below(
        &self,
        graph: &Graph,
        root: Handle<Node>,
    ) -> Option<[&'static str; 2]> {
        let mut kinds = graph.traverse_iter(root).flat_map(|(_, node)| self.kinds_on(node));
        Some([kinds.next()?, kinds.next()?].map(|kind| self.name_of_kind(kind)))
    }

    /// Adds a part that another crate defines and looks for, such as a mode's view or a command.
    pub fn with<T: Any + Send + Sync>(mut self, part: T) -> Self {
        self.parts.push(Box::new(part));
        self
    }

    /// The parts of one type that [`Registry::with`] has added, in that order.
    pub fn all<T: Any>(&self) -> impl Iterator<Item = &T> {
        self.parts.iter().filter_map(|part| part.downcast_ref())
    }

    /// The content paths of the prefabs that can be spawned, in the order in which they were added.
    pub fn prefabs(&self) -> &[String] {
        &self.prefabs
    }

    pub(crate) fn add_script_constructors(&self, context: &SerializationContext) {
        self.scripts.iter().for_each(|script| (script.add_constructor)(context, script.name));
    }

    /// Puts every script on `node`, so that a fuzzer can reach it with any record or message.
    pub fn add_every_script(&self, node: &mut Node) {
        self.scripts.iter().for_each(|script| (script.add_to)(node));
    }

    /// Hands `words` to each shared script on `node` as a holder's write, for fuzzing.
    #[doc(hidden)]
    pub fn write_to_every_shared_script(&self, node: &mut Node, words: &[i32]) {
        for shared in &self.shared {
            let _ = (shared.write)(node, words);
        }
    }

    /// A hash that is equal for two registries only if they number their entries alike, and lay out
    /// their values and messages alike.
    pub fn fingerprint(&self) -> [u8; 32] {
        *self.fingerprint.get_or_init(|| {
            let scripts = self.replicated.iter().map(|script| (script.name, (script.layout)()));
            let messages = self.messages.iter().map(|message| (message.name, (message.layout)()));
            hash_of(&to_cbor(&scripts.chain(messages).collect::<Vec<_>>()))
        })
    }

    /// The kinds of the replicated scripts on `node`.
    pub(crate) fn kinds_on(&self, node: &Node) -> Vec<u8> {
        (0..self.replicated.len() as u8).filter(|&kind| self.find(node, kind).is_some()).collect()
    }

    /// The type of each replicated script, in order of kind.
    pub(super) fn replicated_types(&self) -> impl Iterator<Item = TypeId> {
        self.replicated.iter().map(|known| known.id)
    }

    /// The kind of the replicated script that has this name.
    pub fn kind_named(&self, name: &str) -> Option<u8> {
        self.replicated.iter().position(|known| known.name == name).map(|kind| kind as u8)
    }

    pub(crate) fn name_of_kind(&self, kind: u8) -> &'static str {
        self.replicated.get(usize::from(kind)).map_or("", |script| script.name)
    }

    /// The replicated script of this kind on `node`.
    pub fn find<'a>(&self, node: &'a Node, kind: u8) -> Option<&'a dyn Replicated> {
        node.scripts().find_map(self.replicated.get(usize::from(kind))?.as_ref)
    }

    /// The replicated script of this kind on `node`, to change.
    pub fn find_mut<'a>(&self, node: &'a mut Node, kind: u8) -> Option<&'a mut dyn Replicated> {
        node.scripts_mut().find_map(self.replicated.get(usize::from(kind))?.as_mut)
    }

    /// The place in the registry's controllers of the controller on `node`.
    pub(crate) fn controller_on(&self, node: &Node) -> Option<usize> {
        self.controllers.iter().position(|controller| (controller.as_ref)(node).is_some())
    }

    /// The pawn on `node`, which has the nth controller.
    pub fn presence<'a>(&self, node: &'a Node, controller: usize) -> Option<&'a dyn Presence> {
        (self.controllers.get(controller)?.as_ref)(node)
    }

    pub(crate) fn presence_mut<'a>(
        &self,
        node: &'a mut Node,
        controller: usize,
    ) -> Option<&'a mut dyn Presence> {
        (self.controllers.get(controller)?.as_mut)(node)
    }

    /// An empty [`Post`] that can send this registry's messages.
    pub fn post(&self) -> Post {
        Post::new(self.messages.iter().map(|message| message.id).collect())
    }

    pub(crate) fn route_of(&self, envelope: &Envelope) -> Option<Route> {
        self.messages.get(usize::from(envelope.kind)).map(|message| message.route)
    }

    /// The name and the fields of a message, for a replay.
    pub fn describe(&self, envelope: &Envelope) -> Option<(&'static str, Value)> {
        let message = self.messages.get(usize::from(envelope.kind))?;
        Some((message.name, (message.describe)(&envelope.body)?))
    }

    /// The reverse of [`Registry::describe`].
    pub fn restore(&self, object: NetId, name: &str, fields: &Value) -> Option<Envelope> {
        let kind = self.messages.iter().position(|message| message.name == name)?;
        Some(Envelope { object, kind: kind as u8, body: (self.messages[kind].restore)(fields)? })
    }

    /// Hands a message to its script on `node`. Returns `None` if the message is malformed or the
    /// node has no script for it.
    pub fn deliver(&self, envelope: &Envelope, node: &mut Node, mail: &mut Mail) -> Option<()> {
        (self.messages.get(usize::from(envelope.kind))?.deliver)(node, &envelope.body, mail)
    }
}
