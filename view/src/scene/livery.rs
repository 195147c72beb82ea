//! Recolouring a model: for a team, a hit, a hot weapon, or a body that only casts a shadow.
//!
//! It changes the model's palette, a texture with colours in one row and their glow in the next. A
//! model without one, such as an imported character, is tinted as a whole.

use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::texture::{Texture, TextureKind, TexturePixelKind, TextureResource};
use fyrox::scene::graph::Graph;
use fyrox::scene::mesh::Mesh;
use fyrox::scene::node::Node;
use glam::Vec3;
use ringer_rules::Team;

/// The seconds for which a body that was hit wears [`Livery::Struck`].
pub const STRUCK_SECONDS: f32 = 0.06;
const HEAT_STEPS: u8 = 8;

/// A team's colour in sRGB. Blue and orange differ in lightness too, and stay apart with every
/// common colour blindness.
pub fn team_colour(team: Team) -> [u8; 3] {
    match team {
        Team::Blue => [30, 110, 255],
        Team::Orange => [255, 140, 16],
    }
}

/// The colours that a model is drawn in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Livery {
    /// The colours of its file.
    #[default]
    Own,
    /// Its paint and its lights have the team's colour.
    Team(Team),
    /// It flashes red, as after a hit.
    Struck,
    /// Its lights are red with heat, from 0 for cold to 8.
    Hot(u8),
    /// It is invisible, but casts a shadow.
    Shadow,
}

impl Livery {
    pub(super) fn hot(share: f32) -> Self {
        Self::Hot((share.clamp(0.0, 1.0) * f32::from(HEAT_STEPS)).round() as u8)
    }

    /// A swatch's new colour, from 0 to 255, and whether it glows.
    fn recolour(self, colour: Vec3, glows: bool) -> (Vec3, bool) {
        let is_paint = colour.max_element() - colour.min_element() > 60.0;
        match self {
            Self::Team(team) if glows || is_paint => {
                let paint = Vec3::from(team_colour(team).map(f32::from));
                (paint.lerp(Vec3::splat(255.0), if glows { 0.3 } else { 0.0 }), glows)
            }
            // The flash is red, since a pale one would be lost against the walls.
            Self::Struck => (colour.lerp(Vec3::new(255.0, 64.0, 48.0), 0.6), true),
            Self::Hot(steps) if glows => {
                let heat = f32::from(steps) / f32::from(HEAT_STEPS);
                (colour.lerp(Vec3::new(255.0, 40.0, 10.0), heat * heat.sqrt()), true)
            }
            _ => (colour, glows),
        }
    }

    /// It also glows a little, so that a dark texture shows the colour too.
    fn tint(self, material: &mut Material) -> Option<()> {
        let (colour, glow) = match self {
            Self::Team(team) => (team_colour(team), 0.25),
            Self::Struck => ([255, 64, 48], 1.5),
            _ => return None,
        };
        let own =
            material.property_group_ref("properties")?.property_ref("diffuseColor")?.as_color()?;
        let tint = Color::opaque(colour[0], colour[1], colour[2]);
        material.set_property("diffuseColor", own.lerp(tint, 0.7).with_new_alpha(own.a));
        material.set_property("emissionStrength", tint.as_frgb() * glow);
        Some(())
    }

    fn palette_from(self, palette: &TextureResource) -> Option<TextureResource> {
        let palette = palette.data_ref();
        let palette = palette.as_loaded_ref()?;
        let (kind @ TextureKind::Rectangle { width, height: 2 }, TexturePixelKind::RGB8) =
            (palette.kind(), palette.pixel_kind())
        else {
            return None;
        };
        let mut bytes = palette.data().get(..width as usize * 6)?.to_vec();
        let (colours, glows) = bytes.as_chunks_mut::<3>().0.split_at_mut(width as usize);
        for (colour, glow) in colours.iter_mut().zip(glows) {
            let (changed, glows) = self.recolour(colour.map(f32::from).into(), glow[0] > 0);
            (*colour, *glow) =
                (changed.to_array().map(|part| part as u8), [255 * u8::from(glows); 3]);
        }
        let mut texture = Texture::from_bytes(kind, TexturePixelKind::RGB8, bytes)?;
        texture.set_anisotropy_level(1.0);
        Some(TextureResource::new_embedded(texture))
    }
}

/// Each material in each livery that has been asked for.
pub struct LiveryCache {
    shadow: MaterialResource,
    made: Vec<(MaterialResource, Livery, MaterialResource)>,
}

impl LiveryCache {
    pub fn new(shadow: MaterialResource) -> Self {
        Self { shadow, made: Vec::new() }
    }

    fn material(&mut self, own: &MaterialResource, livery: Livery) -> MaterialResource {
        let recoloured = || {
            let mut material = own.data_ref().as_loaded_ref()?.clone();
            match material.texture("palette") {
                Some(palette) => material.bind("palette", livery.palette_from(&palette)?),
                None => livery.tint(&mut material)?,
            }
            Some(MaterialResource::new_embedded(material))
        };
        match livery {
            Livery::Own => own.clone(),
            Livery::Shadow => self.shadow.clone(),
            _ => {
                if let Some((.., made)) =
                    self.made.iter().find(|made| (&made.0, made.1) == (own, livery))
                {
                    return made.clone();
                }
                let made = recoloured().unwrap_or_else(|| own.clone());
                self.made.push((own.clone(), livery, made.clone()));
                made
            }
        }
    }
}

/// The meshes of one model, with the materials that its file gives them.
#[derive(Default)]
pub struct ModelMaterials {
    meshes: Vec<(Handle<Node>, Vec<MaterialResource>)>,
    worn: Livery,
}

impl ModelMaterials {
    pub fn of(graph: &Graph, root: Handle<Node>) -> Self {
        let materials = |(handle, node): (_, &Node)| {
            let surfaces = node.cast::<Mesh>()?.surfaces();
            Some((handle, surfaces.iter().map(|surface| surface.material().clone()).collect()))
        };
        Self {
            meshes: graph.traverse_iter(root).filter_map(materials).collect(),
            worn: Livery::Own,
        }
    }

    pub fn wear(&mut self, graph: &mut Graph, liveries: &mut LiveryCache, livery: Livery) {
        if std::mem::replace(&mut self.worn, livery) == livery {
            return;
        }
        for (node, materials) in &self.meshes {
            let mesh = graph.try_get_node_mut(*node).ok().and_then(|node| node.cast_mut::<Mesh>());
            for (surface, own) in mesh.into_iter().flat_map(Mesh::surfaces_mut).zip(materials) {
                surface.set_material(liveries.material(own, livery));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use glam::Mat3;

    #[test]
    fn the_teams_stay_apart_without_any_one_kind_of_cone_and_in_grey() {
        // Linear light to the three cones' responses, after Hunt, Pointer and Estévez.
        let cones = Mat3::from_cols_array_2d(&[
            [0.3140, 0.1554, 0.0178],
            [0.6395, 0.7579, 0.1094],
            [0.0465, 0.0867, 0.8726],
        ]);
        let [blue, orange] = [Team::Blue, Team::Orange].map(|team| {
            cones * Vec3::from(team_colour(team).map(|part| (f32::from(part) / 255.0).powf(2.2)))
        });
        // A factor of 1.5 in every cone, and not the same way in all.
        let ratio = orange / blue;
        assert!(ratio.x > 1.5 && ratio.y > 1.5 && ratio.z < 1.0 / 1.5, "{ratio}");
    }
}
