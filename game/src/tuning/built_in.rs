//! The kinds of tuned file that every game has: behaviours and weapons.

use super::kind::{Tunable, TunedKind, cast, check_parts};
use super::zones::known_zones;
use crate::content::{BehaviourAsset, Content, TextAsset, WeaponAsset, read_source};
use crate::objects::Registry;
use crate::simulation::load_weapon_parts;
use crate::{Error, Result};
use fyrox::core::reflect::Reflect;
use ringer_bots::language::{FORMAT_VERSION, Variants};
use ringer_bots::{Behaviour, Chart, unknown_weapons, unknown_zones};
use ringer_rules::files::{FileError, Source};
use ringer_rules::weapons::{Crosshair, Gauge, Trigger, Weapon};

impl Registry {
    /// Does what [`Registry::asset`] does, and also lets the editor create and edit such files.
    pub fn tunable<T: Tunable>(self) -> Self {
        self.asset::<T>().with(TunedKind::of::<T>())
    }

    /// Every kind of file that the editor has a form for.
    pub fn tuned_kinds(&self) -> Vec<TunedKind> {
        let built_in = [TunedKind::of::<BehaviourAsset>(), TunedKind::of::<WeaponAsset>()];
        built_in.into_iter().chain(self.all::<TunedKind>().copied()).collect()
    }
}

impl Tunable for BehaviourAsset {
    type Value = Behaviour;

    const TITLE: &str = "Behaviour";
    const NEW_FILE: &str = "a simple bot";
    const FOLDER: &str = "data/bots";

    fn newest_version() -> u32 {
        FORMAT_VERSION
    }

    fn check(source: &Source, content: &Content) -> Result<Vec<String>> {
        let chart = Chart::load(source, content.registry().vocabulary()).map_err(Error::new)?;
        let mut warnings = chart.warnings().to_vec();
        if let Some(known) = weapon_names(content) {
            warnings.extend(unknown_weapons(source, &known));
        }
        if !chart.zone_names().is_empty() {
            warnings.extend(unknown_zones(source, &known_zones(content)));
        }
        Ok(warnings)
    }

    fn variants(value: &dyn Reflect, registry: &Registry) -> Option<Variants> {
        registry.vocabulary().variants(value)
    }

    fn new_item(list: &dyn Reflect) -> Option<Box<dyn Reflect>> {
        Behaviour::new_item(list)
    }

    fn read(source: &Source, registry: &Registry) -> Result<Behaviour, FileError> {
        registry.vocabulary().read_draft(source)
    }

    fn rewrite(source: &Source, new: &Behaviour, registry: &Registry) -> Result<Source, FileError> {
        registry.vocabulary().rewrite(source, new)
    }
}

impl Tunable for WeaponAsset {
    type Value = Weapon;

    const TITLE: &str = "Weapon";
    const NEW_FILE: &str = "a plain weapon";
    const FOLDER: &str = "data/weapons";

    fn newest_version() -> u32 {
        Weapon::default().version
    }

    fn check(source: &Source, content: &Content) -> Result<Vec<String>> {
        let weapon = Weapon::parse(source).map_err(Error::new)?;
        check_parts(source, content, |library| load_weapon_parts(library, &weapon))
    }

    fn variants(value: &dyn Reflect, _: &Registry) -> Option<Variants> {
        let enums = [
            Variants::of_enum::<Crosshair>,
            Variants::of_enum::<Gauge>,
            Variants::of_enum::<Trigger>,
        ];
        enums.iter().find_map(|variants| variants(value))
    }

    fn has_effect(tag: &str, owner: &dyn Reflect) -> bool {
        let Some(weapon) = cast::<Weapon>(owner) else { return true };
        match tag {
            "charged" => weapon.trigger == Trigger::Charged,
            "bursts" => weapon.trigger == Trigger::Burst,
            // The flag stays in the form while it is set, so that it can be cleared.
            "paired" => weapon.trigger == Trigger::Paired || weapon.tags,
            _ => true,
        }
    }
}

/// The names of the weapons in the data folder, if it has a folder of them.
pub fn weapon_names(content: &Content) -> Option<Vec<String>> {
    content.file(WeaponAsset::FOLDER).filter(|folder| folder.is_dir())?;
    let files = content.files_in(WeaponAsset::FOLDER).into_iter();
    let mut names: Vec<_> = files
        .filter_map(|path| content.file(&path))
        .filter(|file| file.extension() == Some(WeaponAsset::EXTENSION.as_ref()))
        .filter_map(|file| WeaponAsset::read(&read_source(&file).ok()?, content.registry()).ok())
        .map(|weapon| weapon.name)
        .collect();
    names.sort();
    Some(names)
}
