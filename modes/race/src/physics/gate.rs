//! A checkpoint: an upright rectangle that is to be crossed one way.

use glam::Vec3;

/// Metres below its foot that still count, since a craft can be in a trough.
const DEPTH: f32 = 4.0;

/// An upright rectangle that is to be crossed one way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    /// The middle of its lower edge.
    pub foot: Vec3,
    /// The level direction in which it is to be crossed.
    pub way: Vec3,
    /// The metres from its middle to either post.
    pub half_width: f32,
    /// The height of its opening in metres.
    pub height: f32,
}

/// How a move went through a gate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    /// Whether the move went the way that the gate is to be crossed.
    pub forwards: bool,
    /// How far along the move the gate was, from 0 to 1.
    pub share: f32,
}

impl Gate {
    /// The direction along the gate, to the left.
    pub fn across(&self) -> Vec3 {
        Vec3::Y.cross(self.way)
    }

    /// Metres by which `place` is past its plane; negative before it.
    pub fn beyond(&self, place: Vec3) -> f32 {
        (place - self.foot).dot(self.way)
    }

    /// How a straight move goes through it, if it does, however long the move is.
    pub fn passage(&self, from: Vec3, to: Vec3) -> Option<Passage> {
        let (before, after) = (self.beyond(from), self.beyond(to));
        let forwards = before < 0.0;
        let share = (forwards != (after < 0.0)).then(|| before / (before - after))?;
        let at = from.lerp(to, share) - self.foot;
        let is_inside = at.dot(self.across()).abs() <= self.half_width
            && (-DEPTH..=self.height).contains(&at.y);
        is_inside.then_some(Passage { forwards, share })
    }
}
