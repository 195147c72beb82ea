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
use glam::{Quat, Vec2, vec2};
use ringer_game::content::{BehaviourAsset, WeaponAsset};
use ringer_game::editing::ResourceField;
use ringer_game::objects::Registry;
use ringer_game::scripts::ArenaSettings;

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
fn tile(glyph: Glyph, file: Uuid) -> Option<AssetPreviewTexture> {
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

/// A picture of a model from a little above, turned by `yaw` radians.
fn portrait(model: &ModelResource, yaw: f32, engine: &mut Engine) -> Option<AssetPreviewTexture> {
    let mut scene = Scene::new();
    let (instance, stand) =
        (model.instantiate(&mut scene), scene.graph.add_node(Node::new(Pivot::default())));
    scene.graph.link_nodes(instance, stand);
    let turn = Quat::from_rotation_x(-0.4) * Quat::from_rotation_y(yaw);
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
            picture = model.and_then(|model| portrait(&model, -1.3, engine));
        } else if let Some(model) = resource.try_cast::<Model>() {
            let has = |is_it: fn(&Node) -> bool| {
                model.data_ref().get_scene().graph.linear_iter().any(is_it)
            };
            if has(|node| node.has_script::<ArenaSettings>()) {
                glyph = PLAN;
            } else if has(Node::is_mesh) {
                picture = portrait(&model, 2.6, engine);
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
