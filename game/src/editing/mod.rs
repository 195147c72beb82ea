//! What a mode adds to the editor: pieces to place, gizmos, and the types of its scripts' fields.
//!
//! These are plain data and functions in the [`Registry`], so a mode does not depend on the editor.

mod fields;
mod pen;

pub use fields::{FieldCondition, FieldEditor, ResourceField};
pub use fyrox::core::color::Color;
pub use pen::{Label, Pen};

use crate::objects::Registry;
use fyrox::core::pool::Handle;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;

/// A button in the editor that lets a click in the view place a prefab.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// The button's text. New nodes are named after it.
    pub name: &'static str,
    /// The button's tooltip.
    pub tip: &'static str,
    prefab: &'static str,
    other: Option<&'static str>,
    choose: fn(&Graph) -> Option<&'static str>,
    adjust: fn(&mut Graph, Handle<Node>),
}

impl Piece {
    /// `prefab` is a content path, such as `data/prefabs/crate.rgs`.
    pub const fn new(name: &'static str, prefab: &'static str, tip: &'static str) -> Self {
        Self { name, tip, prefab, other: None, choose: |_| None, adjust: |_, _| {} }
    }

    /// Lets `choose` look at the arena and name another prefab to place.
    pub const fn or_instead(self, choose: fn(&Graph) -> Option<&'static str>) -> Self {
        Self { choose, ..self }
    }

    /// Lets a node of an imported model ask for `prefab` too, by having its file's name.
    pub const fn or_by_name(self, prefab: &'static str) -> Self {
        Self { other: Some(prefab), ..self }
    }

    pub(crate) fn prefabs(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.prefab).chain(self.other)
    }

    /// Lets `adjust` change each new node once it is in the arena.
    pub const fn adjusted_by(self, adjust: fn(&mut Graph, Handle<Node>)) -> Self {
        Self { adjust, ..self }
    }

    /// The content path of the prefab to place next in an arena.
    pub fn prefab_for(&self, graph: &Graph) -> &'static str {
        (self.choose)(graph).unwrap_or(self.prefab)
    }

    /// Finishes a node that has just been placed.
    pub fn adjust(&self, graph: &mut Graph, node: Handle<Node>) {
        (self.adjust)(graph, node);
    }
}

/// A function from [`Registry::gizmo`].
#[derive(Clone, Copy, Debug)]
pub struct Gizmo(pub fn(&Graph, &mut Pen));

impl Registry {
    /// Adds a button to the editor's panel of pieces.
    pub fn piece(self, piece: Piece) -> Self {
        self.with(piece)
    }

    /// Has `draw` show in the editor what a mode's scripts mean, such as how far one reaches.
    pub fn gizmo(self, draw: fn(&Graph, &mut Pen)) -> Self {
        self.with(Gizmo(draw))
    }
}
