//! The models, materials and sounds that one match is shown with.

use super::sounds::Sound;
use crate::Result;
use crate::client::LoadedArena;
use crate::content::{Library, PLAYER_PREFAB};
use crate::scripts::{Appearance, Inventory};
use crate::simulation::Rules;
use fyrox::core::color::Color;
use fyrox::material::{Material, MaterialResource};
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::sound::SoundBufferResource;
use ringer_rules::collision::World;
use ringer_rules::weapons::{Tint, Weapon, WeaponId};
use std::sync::Arc;

const GLOW_SHADER: &str = "data/materials/glow.shader";

pub(in crate::window) struct Kit {
    pub(super) rules: Rules,
    pub(super) world: Arc<World>,
    pub(super) appearance: Appearance,
    weapons: Vec<WeaponLook>,
    sounds: Vec<Vec<SoundBufferResource>>,
}

pub(super) struct WeaponLook {
    model: Option<ModelResource>,
    pub glow: MaterialResource,
    pub sounds: Vec<SoundBufferResource>,
}

/// The player prefab's models, and its first weapon if that file is on this machine.
pub(in crate::window) fn appearance(library: &Library) -> Result<(Appearance, Option<Weapon>)> {
    let prefab = library.load::<Model>(PLAYER_PREFAB)?;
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

impl Kit {
    /// A missing model or sound is left out, and the game goes on without it.
    pub fn load(arena: &LoadedArena) -> Result<Self> {
        let (library, rules, world) = arena.parts();
        let shader = library.load(GLOW_SHADER)?;
        let look = |weapon: &Weapon| {
            let (mut glow, Tint { red, green, blue }) =
                (Material::from_shader(Clone::clone(&shader)), weapon.tint);
            glow.set_property("colour", Color::opaque(red, green, blue));
            let sounds = weapon.sounds.iter().filter_map(|path| library.load(path).ok()).collect();
            WeaponLook {
                model: library.load(&weapon.model).ok(),
                glow: MaterialResource::new_embedded(glow),
                sounds,
            }
        };
        let variants = |name| {
            (1..)
                .map_while(|number| library.load(&format!("data/sounds/{name}-{number}.wav")).ok())
                .collect()
        };
        Ok(Self {
            weapons: rules.arsenal.iter().map(|(_, weapon)| look(weapon)).collect(),
            sounds: Sound::FILE_NAMES.into_iter().map(variants).collect(),
            appearance: appearance(library)?.0,
            rules: rules.clone(),
            world: world.clone(),
        })
    }

    pub(super) fn weapon(&self, id: WeaponId) -> Option<(&Weapon, &WeaponLook)> {
        self.rules.arsenal.get(id).zip(self.weapons.get(usize::from(id.0)))
    }

    pub(super) fn model_of(&self, id: WeaponId) -> Option<&ModelResource> {
        self.weapon(id)?.1.model.as_ref()
    }

    pub(super) fn sounds(&self, sound: Sound) -> &[SoundBufferResource] {
        &self.sounds[sound as usize]
    }
}
