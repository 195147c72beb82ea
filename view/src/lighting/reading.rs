//! What a scene's meshes and lights mean to the baker.

use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::graph::{SceneGraph, SceneGraphNode};
use fyrox::material::{Material, MaterialProperty};
use fyrox::resource::texture::{TextureKind, TexturePixelKind};
use fyrox::scene::base::Base;
use fyrox::scene::graph::Graph;
use fyrox::scene::light::BaseLight;
use fyrox::scene::light::directional::DirectionalLight;
use fyrox::scene::light::point::PointLight;
use fyrox::scene::light::spot::SpotLight;
use fyrox::scene::mesh::{Mesh, RenderPath};
use fyrox::scene::node::Node;
use fyrox::scene::pivot::Pivot;
use fyrox::scene::terrain::Terrain;
use glam::{Mat4, Vec3, vec3};
use ringer_game::StateDir;
use ringer_game::bytes::{encode, hash_of};
use ringer_game::geometry::{only_shapes, terrain_triangles, triangles};
use ringer_game::scripts::*;
use ringer_game::state_dir::write_whole;
use ringer_light::{Cone, Face, Lamp, Level, Sun, Surface, VERSION, Volume};
use ringer_rules::collision::Triangle;
use std::collections::BTreeMap;
use std::f32::consts::PI;

/// The light of the open sky. On pale walls it comes out about as the ceramic shader has it.
const SKY: Vec3 = vec3(0.52, 0.60, 0.75);
/// The tag of a mesh that stands for the sky.
const SKY_TAG: &str = "sky";
/// The colour of a terrain, or of a texture that cannot be read.
const GREY: Vec3 = Vec3::splat(0.3);
/// About this many texels are looked at for the mean colour of a texture.
const TEXELS: usize = 1000;

/// An arena as the baker needs it, which can be sent to another thread.
pub struct Unbaked(Level);

impl Unbaked {
    /// Reads the meshes and the lights that stay where they are.
    pub fn of(graph: &Graph) -> Self {
        let mut reader = Reader::default();
        for node in fixed_nodes(graph).into_iter().map(|node| &graph[node]) {
            reader.add_surfaces(node);
            reader.level.lamps.extend(lamp_of(node));
        }
        let mut level = Level { sky: SKY, ..reader.level };
        level.suns = suns(graph).into_iter().map(|(_, sun)| sun).collect();
        let places =
            graph.linear_iter().filter(|node| node.is_globally_enabled() && is_place(node));
        level.places = places.map(|node| Vec3::from(node.global_position()) + Vec3::Y).collect();
        Self(level)
    }

    /// Whether the arena needs baked light. One does not if it is made of the game's own materials,
    /// lies open under a sun and has no lamp, since those materials bring the sky's light along.
    pub fn needs_baking(&self) -> bool {
        let Self(level) = self;
        !level.lamps.is_empty()
            || level.suns.is_empty()
            || level.surfaces.iter().any(|surface| surface.is_imported)
            || level.is_roofed()
    }

    /// Bakes the light if the arena needs it, which takes up to a few seconds. With a `state`
    /// folder, the result is kept in its cache and found there the next time.
    pub fn bake(&self, state: Option<&StateDir>) -> Option<Volume> {
        self.needs_baking().then(|| self.bake_anyway(state))?
    }

    /// Like [`Unbaked::bake`], also for an arena that lies open under the sun.
    pub(crate) fn bake_anyway(&self, state: Option<&StateDir>) -> Option<Volume> {
        let Some(state) = state else { return self.0.bake() };
        let file = state.cached(&hash_of(&encode(&("light", VERSION, &self.0))));
        if let Some(kept) = std::fs::read(&file).ok().and_then(|it| Volume::from_bytes(&it)) {
            return Some(kept);
        }
        let volume = self.0.bake()?;
        let bytes = volume.to_bytes();
        state.make_room_in_cache(bytes.len() as u64);
        // A cache that cannot be written costs only the next wait.
        let _ = write_whole(&file, &bytes);
        Some(volume)
    }
}

/// Turns the lights that a volume holds into plain nodes, or the engine would draw each again. The
/// sun stays, for its sharp shadows. Hiding a lamp would hide its housing too.
pub(crate) fn retire_baked_lamps(graph: &mut Graph) {
    let mut baked = fixed_nodes(graph);
    baked.retain(|&node| lamp_of(&graph[node]).is_some());
    baked.extend(suns(graph).into_iter().skip(1).map(|(node, _)| node));
    for node in baked {
        let mut plain = Node::new(Pivot::default());
        std::mem::swap::<Base>(&mut plain, &mut graph[node]);
        graph[node] = plain;
    }
}

/// The enabled nodes that no script may move, hide or change.
fn fixed_nodes(graph: &Graph) -> Vec<Handle<Node>> {
    let acts = |node: &Node| {
        node.scripts().any(|script| {
            !only_shapes(script)
                && script.cast::<ArenaSettings>().is_none()
                && script.cast::<Zone>().is_none()
        })
    };
    let (mut fixed, mut pending) = (Vec::new(), vec![graph.get_root()]);
    while let Some(handle) = pending.pop() {
        let node = &graph[handle];
        if node.is_enabled() && (handle == graph.get_root() || !acts(node)) {
            fixed.push(handle);
            pending.extend(node.children());
        }
    }
    fixed
}

/// Whether players come to this node.
fn is_place(node: &Node) -> bool {
    node.has_script::<SpawnPoint>()
        || node.has_script::<Pickup>()
        || node.has_script::<WeaponSpawner>()
        || node.has_script::<JumpPad>()
        || node.has_script::<Waypoint>()
}

fn linear(colour: Color) -> Vec3 {
    colour.srgb_to_linear_f32().xyz().into()
}

fn light_of(light: &BaseLight) -> Vec3 {
    linear(light.color()) * light.intensity()
}

fn lamp_of(node: &Node) -> Option<Lamp> {
    let light = node.component_ref::<BaseLight>().filter(|_| node.global_visibility())?;
    let (radius, cone) = match node.cast::<SpotLight>() {
        Some(spot) => {
            let axis = -Vec3::from(node.up_vector()).normalize_or(Vec3::Y);
            let angles = [spot.hotspot_cone_angle(), spot.full_cone_angle()];
            let [inner, outer] = angles.map(|angle| (angle / 2.0).cos());
            (spot.distance(), Some(Cone { axis, inner, outer }))
        }
        None => (node.cast::<PointLight>()?.radius(), None),
    };
    // As in the engine, a light's own scale widens its reach.
    let radius = radius * node.local_transform().scale().max();
    Some(Lamp { place: node.global_position().into(), colour: light_of(light), radius, cone })
}

/// The directional lights, with the brightest first.
fn suns(graph: &Graph) -> Vec<(Handle<Node>, Sun)> {
    let sun = |(handle, node): (_, &Node)| {
        let light = node.cast::<DirectionalLight>()?.base_light_ref();
        let towards = Vec3::from(node.up_vector()).try_normalize()?;
        // The engine spreads a light over the half of a sphere.
        let sun = Sun { towards, colour: light_of(light) / PI };
        (node.is_globally_enabled() && node.global_visibility()).then_some((handle, sun))
    };
    let mut suns: Vec<_> = graph.pair_iter().filter_map(sun).collect();
    suns.sort_by(|(_, a), (_, b)| b.colour.element_sum().total_cmp(&a.colour.element_sum()));
    suns
}

/// The mean of a material's texture, if it has one by this name.
fn mean_of(material: &Material, name: &str) -> Option<Vec3> {
    let texture = material.texture(name)?;
    let texture = texture.data_ref();
    let Some(texture) = texture.as_loaded_ref() else { return Some(GREY) };
    let (TextureKind::Rectangle { width, height }, size) = (texture.kind(), texture.pixel_kind())
    else {
        return Some(GREY);
    };
    let size = match size {
        TexturePixelKind::RGB8 => 3,
        TexturePixelKind::RGBA8 => 4,
        _ => return Some(GREY),
    };
    let count = width as usize * height as usize;
    // An odd stride does not keep to a few columns.
    let texels = texture.data().chunks_exact(size).take(count).step_by((count / TEXELS) | 1);
    let colours: Vec<_> = texels.map(|it| linear(Color::opaque(it[0], it[1], it[2]))).collect();
    Some(colours.iter().sum::<Vec3>() / colours.len().max(1) as f32)
}

/// What a material means to the baker, and whether its back is drawn too.
fn surface_of(material: &Material) -> Option<(Surface, bool)> {
    let property = |name: &str| material.property_group_ref("properties")?.property_ref(name);
    let tint = match property("diffuseColor").or(property("colour")) {
        Some(MaterialProperty::Color(colour)) => linear(*colour),
        _ => Vec3::ONE,
    };
    let strength = match property("emissionStrength") {
        Some(MaterialProperty::Vector3(strength)) => Vec3::from(*strength).min(Vec3::ONE),
        _ => Vec3::ONE,
    };
    let texture = mean_of(material, "diffuseTexture").or(material.texture("palette").map(|_| GREY));
    let colour = tint * texture.unwrap_or(Vec3::ONE);
    let glow = mean_of(material, "emissionTexture").unwrap_or_default() * strength;

    let shader = material.shader().data_ref();
    let shader = &shader.as_loaded_ref()?.definition;
    let pass = shader.passes.iter().find(|pass| pass.name == "GBuffer")?;
    let surface = Surface { colour, glow, is_imported: shader.name != "Ceramic", is_sky: false };
    Some((surface, pass.draw_parameters.cull_face.is_none()))
}

#[derive(Default)]
struct Reader {
    level: Level,
    /// By the key of each material: what it means, which is nothing if it is not drawn as a solid.
    materials: BTreeMap<u64, Option<(Surface, bool)>>,
}

impl Reader {
    fn add_faces(&mut self, node: &Node, surface: Surface, faces: impl Iterator<Item = Triangle>) {
        let placement = Mat4::from(node.global_transform());
        let (is_mirrored, index) =
            (placement.determinant() < 0.0, self.level.surfaces.len() as u32);
        let faces = faces.map(|[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] });
        let faces = faces.map(|corners| corners.map(|corner| placement.transform_point3(corner)));
        self.level.faces.extend(faces.map(|corners| Face { corners, surface: index }));
        self.level.surfaces.push(surface);
    }

    fn add_surfaces(&mut self, node: &Node) {
        if let Some(terrain) = node.cast::<Terrain>().filter(|_| node.global_visibility()) {
            let surface = Surface { colour: GREY, ..Surface::default() };
            self.add_faces(node, surface, terrain_triangles(terrain).into_iter());
        }
        let Some(mesh) = node.cast::<Mesh>() else { return };
        let is_drawn = node.global_visibility() && mesh.render_path() == RenderPath::Deferred;
        for part in mesh.surfaces() {
            let material = part.material();
            let meaning = if node.tag() == SKY_TAG {
                Some((Surface { is_sky: true, ..Surface::default() }, false))
            } else if is_drawn {
                let read = || surface_of(material.data_ref().as_loaded_ref()?);
                let meaning = *self.materials.entry(material.key()).or_insert_with(read);
                // Lava casts no shadow, as a liquid, but it lights the walls.
                meaning.filter(|(it, _)| node.cast_shadows() || it.glow.max_element() > 0.1)
            } else {
                None
            };
            let data = part.data_ref().data_ref();
            if let Some(((surface, has_back), data)) = meaning.zip(data.as_loaded_ref()) {
                let backs = triangles(data).take_while(|_| has_back).map(|[a, b, c]| [a, c, b]);
                self.add_faces(node, surface, triangles(data).chain(backs));
            }
        }
    }
}
