//! The asset browser's pictures. The stock ones show a model square from behind, and give all of
//! Ringer's own kinds of file the same blank page.

use fyrox::asset::manager::ResourceManager;
use fyrox::asset::untyped::UntypedResource;
use fyrox::core::TypeUuidProvider;
use fyrox::core::color::{Color, Hsv};
use fyrox::core::futures::executor::block_on;
use fyrox::core::pool::Handle;
use fyrox::core::uuid::Uuid;
use fyrox::engine::Engine;
use fyrox::graph::{NodeMapping, SceneGraph};
use fyrox::resource::model::{Model, ModelResource, ModelResourceExtension};
use fyrox::resource::texture::{Texture, TextureKind, TexturePixelKind, TextureResource};
use fyrox::scene::Scene;
use fyrox::scene::camera::Camera;
use fyrox::scene::node::Node;
use fyrox::scene::pivot::Pivot;
use fyroxed_base::Editor;
use fyroxed_base::asset::preview::{AssetPreviewGenerator, AssetPreviewTexture, ModelPreview};
use glam::{Quat, Vec2, Vec3, vec2};
use ringer_game::content::{BehaviourAsset, WeaponAsset};
use ringer_game::editing::ResourceField;
use ringer_game::objects::Registry;
use ringer_game::scripts::ArenaSettings;
use ringer_game::skinning::drawn_triangles;

const SIDE: u32 = 60;

/// How far a point is outside a drawing. Both coordinates run from -1 to 1, with Y downwards.
type Glyph = fn(Vec2) -> f32;

fn stroke(point: Vec2, corners: &[[f32; 2]]) -> f32 {
    let gap = |ends: &[[f32; 2]]| {
        let (from, along) = (Vec2::from(ends[0]), Vec2::from(ends[1]) - Vec2::from(ends[0]));
        point.distance(
            from + along * ((point - from).dot(along) / along.length_squared()).clamp(0.0, 1.0),
        )
    };
    corners.windows(2).map(gap).fold(f32::MAX, f32::min) - 0.055
}

const CHART: Glyph = |point| {
    let states = [[0.0, -0.42], [0.46, 0.38], [-0.46, 0.38], [0.0, -0.42]];
    let nearest = states.iter().map(|&it| point.distance(it.into())).fold(f32::MAX, f32::min);
    ((nearest - 0.2).abs() - 0.06).min(stroke(point, &states).max(0.2 - nearest))
};
const SIGHTS: Glyph = |point| {
    let folded = vec2(point.abs().max_element(), point.abs().min_element());
    ((point.length() - 0.45).abs() - 0.055).min(stroke(folded, &[[0.2, 0.0], [0.7, 0.0]]))
};
const BOLT: Glyph =
    |point| stroke(point, &[[0.25, -0.65], [-0.3, 0.08], [0.3, -0.08], [-0.25, 0.65]]) - 0.03;
const PLAN: Glyph = |point| {
    let walls = [[-0.1, 0.6], [-0.6, 0.6], [-0.6, -0.6], [0.6, -0.6], [0.6, 0.6], [0.3, 0.6]];
    let inner =
        stroke(point, &[[-0.6, 0.0], [-0.1, 0.0]]).min(stroke(point, &[[0.2, -0.6], [0.2, 0.1]]));
    stroke(point, &walls).min(inner)
};
const PIN: Glyph = |point| {
    ((point.distance(vec2(0.0, -0.3)) - 0.27).abs() - 0.06)
        .min(stroke(point, &[[0.0, 0.0], [0.0, 0.62]]))
};

/// A white drawing on a tile, whose colour tells one file from another of its kind.
fn tile(glyph: impl Fn(Vec2) -> f32, file: Uuid) -> Option<AssetPreviewTexture> {
    let ground = Color::from(Hsv::new((file.as_u128() % 360) as f32, 55.0, 62.0));
    let cover = |gap: f32| (0.5 - gap * SIDE as f32 / 2.0).clamp(0.0, 1.0);
    let pixel = |index: u32| {
        let point =
            (vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0;
        let Color { r, g, b, .. } = ground.lerp(Color::WHITE, cover(glyph(point)));
        [r, g, b, (255.0 * cover((point.abs() - 0.75).max(Vec2::ZERO).length() - 0.22)) as u8]
    };
    let kind = TextureKind::Rectangle { width: SIDE, height: SIDE };
    let pixels = (0..SIDE * SIDE).flat_map(pixel).collect();
    let texture =
        TextureResource::new_embedded(Texture::from_bytes(kind, TexturePixelKind::RGBA8, pixels)?);
    Some(AssetPreviewTexture { texture, flip_y: false, color: Color::WHITE })
}

/// A weapon's outline from its side, as a glyph. Weapons are too dark and thin for a small picture.
fn outline(model: &ModelResource) -> Option<impl Fn(Vec2) -> f32 + use<>> {
    const CELLS: usize = 2 * SIDE as usize;
    let model = model.data_ref();
    let graph = &model.as_loaded_ref()?.get_scene().graph;
    let slant = Vec2::from_angle(-0.45);
    let flat = |corner: Vec3| slant.rotate(vec2(corner.z + 0.5 * corner.x, -corner.y));
    let triangles = graph.linear_iter().flat_map(|node| drawn_triangles(graph, node));
    let triangles: Vec<_> = triangles.map(|corners| corners.map(flat)).collect();
    let corners = triangles.as_flattened().iter().copied();
    let (low, high) = (corners.clone().reduce(Vec2::min)?, corners.reduce(Vec2::max)?);
    let zoom = 0.84 / (high - low).max_element();
    let mut is_covered = vec![false; CELLS * CELLS];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|it| ((it - low.midpoint(high)) * zoom + 0.5) * CELLS as f32);
        let (from, to) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).as_uvec2());
        for (x, y) in (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| (x, y))) {
            let cell = vec2(x as f32, y as f32) + 0.5;
            let sides = [(a, b), (b, c), (c, a)].map(|(p, q)| (q - p).perp_dot(cell - p));
            if sides.iter().all(|&it| it > 0.0) || sides.iter().all(|&it| it < 0.0) {
                is_covered[y as usize * CELLS + x as usize] = true;
            }
        }
    }
    Some(move |point: Vec2| {
        let pixel = ((point + 1.0) * SIDE as f32 / 2.0).as_uvec2() * 2;
        let first = pixel.y as usize * CELLS + pixel.x as usize;
        let covered =
            [0, 1, CELLS, CELLS + 1].into_iter().filter(|it| is_covered[first + it]).count();
        (1.0 - covered as f32 / 2.0) / SIDE as f32
    })
}

/// A picture of a model from a little above and to one side.
fn portrait(model: &ModelResource, engine: &mut Engine) -> Option<AssetPreviewTexture> {
    let mut scene = Scene::new();
    let (instance, stand) =
        (model.instantiate(&mut scene), scene.graph.add_node(Node::new(Pivot::default())));
    scene.graph.link_nodes(instance, stand);
    let turn = Quat::from_rotation_x(-0.4) * Quat::from_rotation_y(2.6);
    scene.graph[stand].local_transform_mut().set_rotation(turn.into());
    let turned = ModelResource::new_embedded(Model::new(NodeMapping::UseHandles, scene));
    ModelPreview.generate_preview(&turned.into_untyped(), engine)
}

struct Icons(Glyph);

impl AssetPreviewGenerator for Icons {
    fn generate_scene(
        &mut self,
        resource: &UntypedResource,
        manager: &ResourceManager,
        scene: &mut Scene,
        camera: Handle<Camera>,
    ) -> Handle<Node> {
        ModelPreview.generate_scene(resource, manager, scene, camera)
    }

    fn generate_preview(
        &mut self,
        resource: &UntypedResource,
        engine: &mut Engine,
    ) -> Option<AssetPreviewTexture> {
        let (mut glyph, mut picture) = (self.0, None);
        if let Some(weapon) = resource.try_cast::<WeaponAsset>() {
            let (path, manager) =
                (weapon.data_ref().weapon.model.clone(), &engine.resource_manager);
            // The engine panics on a path that leads out of the project.
            let is_there = path.starts_with("data/")
                && !path.contains("..")
                && manager.resource_io().exists_sync(path.as_ref());
            let model = is_there.then(|| block_on(manager.try_request(&path)?).ok()).flatten();
            picture = model.and_then(|model| tile(outline(&model)?, resource.resource_uuid()));
        } else if let Some(model) = resource.try_cast::<Model>() {
            let has = |is_it: fn(&Node) -> bool| {
                model.data_ref().get_scene().graph.linear_iter().any(is_it)
            };
            if has(|node| node.has_script::<ArenaSettings>()) {
                glyph = PLAN;
            } else if has(Node::is_mesh) {
                picture = portrait(&model, engine);
            }
        }
        picture.or_else(|| tile(glyph, resource.resource_uuid()))
    }

    fn simple_icon(
        &self,
        resource: &UntypedResource,
        _: &ResourceManager,
    ) -> Option<TextureResource> {
        Some(tile(self.0, resource.resource_uuid())?.texture)
    }
}

pub fn install(editor: &mut Editor, registry: &Registry) {
    let of_modes = registry.all::<ResourceField>().map(|field| (field.asset, BOLT));
    let own = [
        (<BehaviourAsset as TypeUuidProvider>::type_uuid(), CHART),
        (<WeaponAsset as TypeUuidProvider>::type_uuid(), SIGHTS),
        (<Model as TypeUuidProvider>::type_uuid(), PIN),
    ];
    for (kind, glyph) in of_modes.chain(own) {
        editor.asset_browser.preview_generators.add(kind, Icons(glyph));
    }
}
