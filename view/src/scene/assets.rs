//! The models, materials and sounds that one match is shown with.

use super::effects::glow_of;
use super::icon::Icon;
use crate::audio::Clips;
use crate::lighting::{Light, Unbaked};
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::node::Node;
use glam::{Vec3, Vec4};
use ringer_game::content::Library;
use ringer_game::scripts::{Appearance, Inventory};
use ringer_game::simulation::{Chassis, Rules};
use ringer_game::{Result, StateDir};
use ringer_online::client::LoadedArena;
use ringer_rules::collision::World;
use ringer_rules::weapons::{Weapon, WeaponId};
use std::sync::Arc;

const GLOW_SHADER: &str = "data/materials/glow.shader";
const SHADOW_SHADER: &str = "data/materials/shadow.shader";
const WATER_MATERIAL: &str = "data/materials/pool.material";
const JETPACK_MODEL: &str = "data/prefabs/props/jetpack.rgs";
const ARMOUR_MODEL: &str = "data/prefabs/props/armour.rgs";

pub(crate) struct MatchAssets {
    pub(super) rules: Rules,
    /// The presenter renews it in each frame, so that its doors and lifts are where they are drawn.
    pub(super) world: Arc<World>,
    pub(super) appearance: Appearance,
    pub(super) jetpack: Option<ModelResource>,
    pub(super) armour: Option<ModelResource>,
    pub(super) glow: MaterialResource,
    pub(super) shadow: MaterialResource,
    /// The material of pools, if the arena has any.
    pub(super) water: Option<MaterialResource>,
    pub light: Light,
    weapons: Vec<WeaponLook>,
}

pub(super) struct WeaponLook {
    model: Option<ModelResource>,
    pub projectile: Option<ModelResource>,
    icon: Option<Icon>,
    pub glow: Vec4,
    pub sounds: Clips,
}

/// The player prefab's models, and its first weapon if that file is on this machine.
pub(crate) fn appearance(
    library: &Library,
    chassis: Chassis,
) -> Result<(Appearance, Option<Weapon>)> {
    let prefab = library.load::<Model>(chassis.player_prefab)?;
    let prefab = prefab.data_ref();
    let nodes = || prefab.get_scene().graph.linear_iter();
    let mut appearance =
        nodes().find_map(|node| node.try_get_script::<Appearance>()).cloned().unwrap_or_default();
    // The engine panics when asked to build a model that did not load.
    for model in appearance.characters.iter_mut().chain([&mut *appearance.arms]) {
        model.take_if(|model| !model.is_ok());
    }
    let first = nodes()
        .find_map(|node| node.try_get_script::<Inventory>()?.starting_weapons.first()?.clone());
    Ok((
        appearance,
        first.and_then(|weapon| Some(weapon.data_ref().as_loaded_ref()?.weapon.clone())),
    ))
}

impl MatchAssets {
    /// A missing model or sound is left out, and the game goes on without it.
    /// Any arena is baked if the player `shuns_live_shadows`.
    pub fn load(arena: &LoadedArena, state: &StateDir, shuns_live_shadows: bool) -> Result<Self> {
        let (library, rules, world) = arena.parts();
        let material = |shader| {
            library.load(shader).map(Material::from_shader).map(MaterialResource::new_embedded)
        };
        let look = |weapon: &Weapon| {
            let model = library.load(&weapon.model).ok();
            WeaponLook {
                icon: model.as_ref().and_then(Icon::of),
                model,
                projectile: library.load(&weapon.projectile).ok(),
                glow: glow_of([weapon.tint.red, weapon.tint.green, weapon.tint.blue]),
                sounds: Clips::load(library, &weapon.sounds),
            }
        };
        let bake = if shuns_live_shadows { Unbaked::bake_anyway } else { Unbaked::bake };
        let volume = bake(&Unbaked::of(&arena.scene().graph), Some(state));
        Ok(Self {
            light: volume.map_or(Light::Live, |volume| Light::Baked(Arc::new(volume))),
            weapons: rules.arsenal.iter().map(|(_, weapon)| look(weapon)).collect(),
            jetpack: library.load(JETPACK_MODEL).ok(),
            armour: library.load(ARMOUR_MODEL).ok(),
            glow: material(GLOW_SHADER)?,
            shadow: material(SHADOW_SHADER)?,
            appearance: appearance(library, arena.mode().chassis())?.0,
            water: world.liquids().first().and_then(|_| library.load(WATER_MATERIAL).ok()),
            rules: rules.clone(),
            world: world.clone(),
        })
    }

    pub(super) fn weapon(&self, id: WeaponId) -> Option<(&Weapon, &WeaponLook)> {
        self.rules.arsenal.get(id).zip(self.weapons.get(usize::from(id.0)))
    }

    /// The height at which a body that falls from `place` comes to lie.
    pub(super) fn floor_below(&self, place: Vec3) -> f32 {
        let (from, drop) = (place + Vec3::Y * 0.5, 100.0);
        let hit = self.world.cast(from, from - Vec3::Y * drop);
        from.y - drop * hit.map_or(1.0, |hit| hit.fraction)
    }

    pub(super) fn model_of(&self, id: WeaponId) -> Option<&ModelResource> {
        self.weapon(id)?.1.model.as_ref()
    }

    /// The colour of the first weapon that fires this prefab.
    pub(super) fn glow_of_projectile(&self, projectile: &Node) -> Vec4 {
        let look = self.weapons.iter().find(|look| look.projectile == projectile.resource());
        look.map_or(Vec4::ONE, |look| look.glow)
    }

    /// The weapons' icons, in the order of the arsenal.
    pub fn icons(&self) -> impl Iterator<Item = Option<&Icon>> {
        self.weapons.iter().map(|look| look.icon.as_ref())
    }
}
