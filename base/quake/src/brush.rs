//! What a brush is made of, and the outlines of its faces.

use crate::geometry::{Extent, ON_PLANE, Outline, Plane, WORLD_REACH, area_of, is_sliver};
use crate::map::{Brush, Face, Game};
use glam::DVec3;

/// What a texture says of the faces and brushes that have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
pub enum Role {
    /// It is drawn and solid.
    #[default]
    Plain,
    /// It is drawn with holes, and solid.
    Fence,
    /// It is drawn half clear, and solid.
    Glass,
    /// It shows the sky, and is solid.
    Sky,
    /// It is solid, but not drawn.
    Unseen,
    /// It stops bodies but not shots, and is not drawn.
    Clip,
    /// It is neither drawn nor solid.
    Nothing,
    /// It is drawn with its own light, and is not solid.
    Portal,
    /// It is water.
    Water,
    /// It is slime.
    Slime,
    /// It is lava.
    Lava,
}

/// What fills a brush that can be entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Deserialize)]
#[allow(missing_docs)]
pub enum Liquid {
    Water,
    Slime,
    Lava,
}

/// What the brushes of an entity are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// They are walls that part the level from the void.
    Structure,
    /// They are solid, and stand within the structure.
    Detail,
    /// They are solid and half clear.
    Glass,
    /// They are drawn, but are not solid.
    Illusion,
    /// They are solid, and hide no faces of other entities.
    Moving,
    /// They mark a space.
    Volume,
    /// They are liquid, whatever their textures.
    Pool(Liquid),
    /// They are left out.
    Unused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stuff {
    Solid,
    Clip,
    Liquid(Liquid),
    /// It is only drawn.
    Air,
}

/// The bits of Quake II's faces.
mod bits {
    pub const LAVA: u32 = 0x8;
    pub const SLIME: u32 = 0x10;
    pub const WATER: u32 = 0x20;
    pub const MIST: u32 = 0x40;
    pub const PLAYER_CLIP: u32 = 0x1_0000;
    /// Area portals, clips for monsters, and origins.
    pub const MARKER: u32 = 0x8000 | 0x2_0000 | 0x100_0000;
    pub const DETAIL: u32 = 0x800_0000;

    pub const LIGHT: u32 = 0x1;
    pub const SKY: u32 = 0x4;
    pub const CLEAR: u32 = 0x10 | 0x20;
    pub const NO_DRAW: u32 = 0x80;
    pub const HINT_OR_SKIP: u32 = 0x100 | 0x200;
}

impl Role {
    pub(crate) fn is_drawn(self) -> bool {
        !matches!(self, Self::Unseen | Self::Clip | Self::Nothing)
    }

    fn liquid(self) -> Option<Liquid> {
        match self {
            Self::Water => Some(Liquid::Water),
            Self::Slime => Some(Liquid::Slime),
            Self::Lava => Some(Liquid::Lava),
            _ => None,
        }
    }

    /// The role of a face of Quake II, whose bits count for more than its texture.
    fn with_bits(self, face: &Face) -> Self {
        let meanings = [
            (face.contents & bits::PLAYER_CLIP, Self::Clip),
            (face.contents & bits::MARKER | face.flags & bits::HINT_OR_SKIP, Self::Nothing),
            (face.flags & bits::SKY, Self::Sky),
            (face.flags & bits::NO_DRAW, Self::Unseen),
            (face.contents & bits::LAVA, Self::Lava),
            (face.contents & bits::SLIME, Self::Slime),
            (face.contents & bits::WATER, Self::Water),
            (face.flags & bits::CLEAR, Self::Glass),
        ];
        meanings.into_iter().find(|(bits, _)| *bits != 0).map_or(self, |(_, role)| role)
    }
}

pub(crate) struct Side<'a> {
    pub face: &'a Face,
    pub role: Role,
    pub outline: Outline,
    /// The light that the face gives off, by Quake II's measure.
    pub light: f64,
}

/// A brush whose faces have been cut to size.
pub(crate) struct Block<'a> {
    pub entity: usize,
    pub usage: Usage,
    /// None for a brush that is only a note to the map's compiler.
    pub stuff: Option<Stuff>,
    pub sides: Vec<Side<'a>>,
    pub extent: Extent,
    pub is_detail: bool,
}

fn outlines(planes: &[Plane]) -> Vec<Outline> {
    let is_same = |a: &Plane, b: &Plane| {
        a.normal.dot(b.normal) > 1.0 - 1e-9 && (a.offset - b.offset).abs() < ON_PLANE
    };
    let outline = |(index, plane): (usize, &Plane)| {
        let (before, after) = (&planes[..index], &planes[index + 1..]);
        if before.iter().any(|other| is_same(plane, other)) {
            return Vec::new();
        }
        let mut outline = plane.section(before.iter().chain(after).copied());
        // Brushes that meet then share their corners exactly.
        outline.iter_mut().for_each(|corner| *corner = (*corner * 1024.0).round() / 1024.0);
        outline
    };
    planes.iter().enumerate().map(outline).collect()
}

fn stuff_of(sides: &[Side], usage: Usage, game: Game) -> Option<Stuff> {
    let has = |role| sides.iter().any(|side| side.role == role);
    let drawn = || sides.iter().map(|side| side.role).filter(|role| role.is_drawn());
    let has_wall = drawn().any(|role| role != Role::Portal && role.liquid().is_none());
    let is_mist = game == Game::Quake2 && sides[0].face.contents & bits::MIST != 0;
    if let Usage::Pool(liquid) = usage {
        Some(Stuff::Liquid(liquid))
    } else if drawn().next().is_none() {
        let stuff = if has(Role::Clip) { Stuff::Clip } else { Stuff::Solid };
        Some(stuff).filter(|_| usage != Usage::Illusion && (has(Role::Clip) || !has(Role::Nothing)))
    } else if usage == Usage::Illusion || is_mist {
        Some(Stuff::Air)
    } else if !has_wall && usage != Usage::Moving {
        Some(drawn().find_map(Role::liquid).map_or(Stuff::Air, Stuff::Liquid))
    } else if game == Game::Quake3 && has(Role::Nothing) {
        Some(Stuff::Air)
    } else {
        Some(Stuff::Solid)
    }
}

impl<'a> Block<'a> {
    /// None if the brush's faces enclose no space.
    pub fn of(
        brush: &'a Brush,
        (entity, usage): (usize, Usage),
        roles: &[Role],
        game: Game,
    ) -> Option<Self> {
        let planes: Vec<_> = brush.faces.iter().map(|face| face.plane).collect();
        let side = |(face, outline): (&'a Face, Outline)| {
            let (mut role, mut light) = (roles[face.texture], 0.0);
            if game == Game::Quake2 {
                role = role.with_bits(face);
                light = if face.flags & bits::LIGHT == 0 { 0.0 } else { face.value };
            }
            if usage == Usage::Glass && role == Role::Plain {
                role = Role::Glass;
            }
            (!is_sliver(&outline)).then_some(Side { face, role, outline, light })
        };
        let sides: Vec<_> = brush.faces.iter().zip(outlines(&planes)).filter_map(side).collect();
        let extent = Extent::of(sides.iter().flat_map(|side| side.outline.iter().copied()))?;
        let is_closed = extent.low.abs().max(extent.high.abs()).max_element() <= WORLD_REACH;
        (is_closed && sides.len() >= 4).then(|| Self {
            stuff: stuff_of(&sides, usage, game),
            is_detail: usage != Usage::Structure || sides[0].face.contents & bits::DETAIL != 0,
            entity,
            usage,
            sides,
            extent,
        })
    }

    pub fn planes(&self) -> impl Iterator<Item = Plane> {
        self.sides.iter().map(|side| side.face.plane)
    }

    pub fn is_see_through(&self) -> bool {
        self.sides.iter().any(|side| matches!(side.role, Role::Fence | Role::Glass))
    }

    /// Upright boxes that together cover the brush, and little else.
    pub fn boxes(&self) -> Vec<Extent> {
        let mut boxes = Vec::new();
        self.cover(self.extent, 4, &mut boxes);
        boxes
    }

    fn cover(&self, within: Extent, halvings: u8, boxes: &mut Vec<Extent>) {
        let planes: Vec<_> = self.planes().chain(within.planes()).collect();
        let outlines = outlines(&planes);
        let Some(extent) = Extent::of(outlines.iter().flatten().copied()) else { return };
        let cones = planes.iter().zip(&outlines).filter(|(_, outline)| !outline.is_empty());
        let cones = cones.map(|(plane, it)| -plane.height_of(extent.centre()) * area_of(it) / 3.0);
        let size = extent.size();
        let is_tight = cones.sum::<f64>() > 0.85 * size.element_product();
        if is_tight || halvings == 0 || size.x.max(size.y) < 48.0 {
            boxes.extend(Some(extent).filter(|_| size.min_element() > ON_PLANE));
            return;
        }
        let half = size * if size.x > size.y { DVec3::X } else { DVec3::Y } / 2.0;
        self.cover(Extent { high: extent.high - half, ..extent }, halvings - 1, boxes);
        self.cover(Extent { low: extent.low + half, ..extent }, halvings - 1, boxes);
    }
}
