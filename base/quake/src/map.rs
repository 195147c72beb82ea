//! What a map's text says.

use crate::alignment::Alignment;
use crate::geometry::Plane;
use glam::{DVec2, DVec3};

/// What is wrong with a map, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct MapError {
    /// The number of the line, from 1.
    pub line: usize,
    /// The fault, as a clause.
    pub cause: String,
}

/// The game that a map was made for. The games give some flags and class names other meanings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub enum Game {
    /// Quake, and the games that kept its format, such as Half-Life.
    #[default]
    Quake,
    /// Quake II.
    Quake2,
    /// Quake III.
    Quake3,
}

/// A map that has been read.
#[derive(Clone, Debug, Default)]
pub struct Map {
    /// The game that its header, its faces and its textures point to.
    pub game: Game,
    /// The entities, in the order of the file.
    pub entities: Vec<Entity>,
    /// The names of the textures, in lower case. Faces refer to them by index.
    pub textures: Vec<String>,
}

/// A set of keys, with the brushes and patches that belong to it.
#[derive(Clone, Debug, Default)]
pub struct Entity {
    /// The line on which it begins.
    pub line: usize,
    /// Each key, in lower case, with its value.
    pub keys: Vec<(String, String)>,
    pub(crate) brushes: Vec<Brush>,
    pub(crate) patches: Vec<Patch>,
}

#[derive(Clone, Debug)]
pub(crate) struct Brush {
    pub line: usize,
    pub faces: Vec<Face>,
}

#[derive(Clone, Debug)]
pub(crate) struct Face {
    pub plane: Plane,
    pub texture: usize,
    pub alignment: Alignment,
    /// The three numbers that Quake II adds to a face.
    pub contents: u32,
    pub flags: u32,
    pub value: f64,
}

/// A curved surface of Quake III: a grid of control points, each with its texture coordinates.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub texture: usize,
    pub rows: Vec<Vec<(DVec3, DVec2)>>,
}

impl Entity {
    /// The value of a key, unless it is empty. Of two with the same name, the later one counts.
    pub fn text(&self, key: &str) -> Option<&str> {
        let (_, value) = self.keys.iter().rfind(|(name, _)| name == key)?;
        Some(value.trim()).filter(|value| !value.is_empty())
    }

    /// The class name, or an empty text.
    pub fn class(&self) -> &str {
        self.text("classname").unwrap_or_default()
    }

    /// The numbers with which the value of a key begins.
    pub fn numbers(&self, key: &str) -> Vec<f64> {
        let words = self.text(key).unwrap_or_default().split_whitespace();
        words.map_while(|word| word.parse().ok().filter(|it: &f64| it.abs() < 1e9)).collect()
    }

    /// The first number in the value of a key.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.numbers(key).first().copied()
    }

    /// The first three numbers in the value of a key.
    pub fn vector(&self, key: &str) -> Option<DVec3> {
        self.numbers(key).first_chunk().copied().map(DVec3::from_array)
    }

    /// Whether `spawnflags` has any of these bits.
    pub fn has_flag(&self, bits: u32) -> bool {
        self.number("spawnflags").is_some_and(|flags| flags as u32 & bits != 0)
    }

    /// Whether it has brushes or patches.
    pub fn has_shape(&self) -> bool {
        !(self.brushes.is_empty() && self.patches.is_empty())
    }

    /// The way that it faces, in degrees to the left of +X.
    pub fn yaw(&self) -> f64 {
        self.number("angle").or(self.vector("angles").map(|angles| angles.y)).unwrap_or_default()
    }

    /// The way in which it moves or pushes. An angle of -1 is up, and -2 is down.
    pub fn direction(&self) -> DVec3 {
        let pitch = self.vector("angles").map_or(0.0, |angles| angles.x);
        match (self.yaw(), pitch) {
            (-1.0, 0.0) => DVec3::Z,
            (-2.0, 0.0) => DVec3::NEG_Z,
            (yaw, pitch) => Self::heading(yaw, -pitch),
        }
    }

    /// The unit vector that is turned left from +X by `yaw` degrees, and up by `rise` degrees.
    pub fn heading(yaw: f64, rise: f64) -> DVec3 {
        let [(left, ahead), (up, level)] = [yaw, rise].map(|it| libm::sincos(it.to_radians()));
        // Right angles must give exact axes, or a door would creep sideways.
        let exact = |part: f64| if part.abs() < 1e-9 { 0.0 } else { part };
        DVec3::new(ahead * level, left * level, up).map(exact)
    }
}
