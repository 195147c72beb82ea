//! From loaded files to the rules and the arena of one match.

use super::armament::weapons_of;
use super::chassis::Build;
use super::modes::{Deathmatch, Mode};
use super::navigation::Groundwork;
use super::terrain::{playable_world, world_with_surface};
use super::{machinery, pruning, sharing, spawning};
use crate::authority::{Arena, Authority, MAX_OBJECTS, Rules};
use crate::content::{BehaviourResource, Found, HEALTH_DROP_PREFAB, Library, WeaponResource};
use crate::geometry::drop_scenery;
use crate::objects::{Objects, Origin, Registry};
use crate::scripts::{
    ArenaSettings, Bot, Guard, HealthSync, Inventory, MatchStatus, Pickup, PlayerStats, Projectile,
    Respawner, Waypoint, Zone, enabled, number_machinery,
};
use crate::{Context, Error, Result};
use fyrox::core::pool::Handle;
use fyrox::resource::model::{Model, ModelResource};
use fyrox::scene::Scene;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use ringer_bots::Override;
use ringer_rules::files::out_of_range;
use ringer_rules::weapons::{Arsenal, Weapon, WeaponId};
use ringer_rules::{NetId, Random, Tick};
use std::path::PathBuf;
use std::sync::Arc;

/// What to play. Start from the default and change fields.
#[derive(Clone, Debug)]
pub struct MatchSettings {
    /// The arena's name in the data folder, or a path to its file.
    pub arena: PathBuf,
    /// The rules that decide the match.
    pub mode: &'static dyn Mode,
    /// The names or paths of the behaviours that bots take in turn. With none, the mode chooses. A
    /// team's file stands for its members, and `blue=` or `orange=` before either picks its side.
    pub behaviours: Vec<PathBuf>,
    /// Values for the parameters of those behaviours.
    pub overrides: Vec<Override>,
    /// Fixes everything that is left to chance.
    pub seed: u64,
    /// The seconds of play after which the match ends, if there is a limit.
    pub time_limit_s: Option<f32>,
    /// The score that ends the match, if there is a limit and the mode takes one.
    pub score_limit: Option<i32>,
    /// Whether shots hurt teammates.
    pub friendly_fire: bool,
    /// How many players, bots included, the lobby waits for.
    pub min_players: u32,
}

impl Default for MatchSettings {
    fn default() -> Self {
        Self {
            arena: Deathmatch.default_arena().into(),
            mode: &Deathmatch,
            behaviours: Vec::new(),
            overrides: Vec::new(),
            seed: 0,
            time_limit_s: None,
            score_limit: None,
            friendly_fire: false,
            min_players: 1,
        }
    }
}

impl Rules {
    /// Fails if any value is outside its declared range.
    pub fn check(&self, registry: &Registry) -> Result<()> {
        registry.mode_named(&self.mode)?.chassis().forecast(&self.pawn)?;
        let weapons = self.arsenal.weapons.iter().flat_map(|weapon| out_of_range(weapon));
        out_of_range(&self.movement)
            .into_iter()
            .chain(weapons)
            .next()
            .map_or(Ok(()), |fault| Err(Error::new(fault)))
    }
}

/// An arena that has been loaded and baked. Any number of matches can begin from it.
pub(super) struct Blueprint {
    /// The arena's nodes that have scripts. The scenery has been removed.
    pub scene: Scene,
    /// The nodes that a twin lacks besides.
    pruned: Vec<Handle<Node>>,
    /// Only scripts change the nodes, so the engine need not update them.
    pub is_still: bool,
    arena: Arc<Arena>,
    rules: Rules,
    weapons: Vec<WeaponResource>,
    extra_weapon: Option<WeaponId>,
    prefabs: Vec<ModelResource>,
    pub bot_prefab: ModelResource,
}

/// Reads the arena and the prefabs.
pub(super) fn prepare(
    library: &Library,
    mut scene: Scene,
    found: &Found,
    settings: &MatchSettings,
) -> Result<Blueprint> {
    let content = library.content();
    let in_arena = || format!("cannot play the arena {}", content.describe(&found.path));
    let (mode, declared) = (settings.mode, content.registry().modes_in(&scene.graph));
    if !declared.iter().any(|name| name == mode.name()) {
        let (name, declared) = (mode.name(), declared.join(", "));
        return Err(format!("its ArenaSettings do not list the mode {name}, only: {declared}"))
            .context(in_arena);
    }
    misplaced_in(&scene.graph).map_or(Ok(()), Err).context(in_arena)?;
    let chassis = mode.chassis();
    let player = library.load::<Model>(chassis.player_prefab)?;
    let bot_prefab = library.load::<Model>(chassis.bot_prefab)?;
    library.check().context(|| "cannot load the player and bot prefabs".to_owned())?;
    library.script_in::<HealthSync>(&player)?;
    library.script_in::<PlayerStats>(&player)?;
    library.script_in::<Respawner>(&player)?;
    library.script_in::<Bot>(&bot_prefab)?;
    library.script_in::<PlayerStats>(&bot_prefab)?;
    let Build { size: movement, tuning: pawn } = chassis.build(library)?;
    let movement = ArenaSettings::of(&scene.graph).applied_to(movement);
    let inventory = library.script_in::<Inventory>(&player).unwrap_or_default();

    let extra = mode.extra_weapon().map(|path| library.load(path)).transpose()?;
    let (weapons, specs): (Vec<_>, _) =
        weapons_of(&inventory, &extra, &scene.graph).context(in_arena)?.into_iter().unzip();
    let extra_weapon = weapons.iter().position(|weapon| Some(weapon) == extra.as_ref());
    let arsenal = Arsenal { weapons: specs, switch_s: *inventory.switch_s };
    let mut prefabs = vec![chassis.player_prefab.to_owned()];
    for path in content.registry().prefabs() {
        library
            .load::<Model>(path)
            .context(|| "cannot load a prefab that the game's registry names".to_owned())?;
        prefabs.push(path.clone());
    }
    for weapon in &arsenal.weapons {
        load_weapon_parts(library, weapon)
            .context(|| format!("cannot load the weapon {:?}", weapon.name))?;
        prefabs.extend(Some(weapon.projectile.clone()).filter(|path| !path.is_empty()));
    }
    if enabled::<Guard>(&scene.graph).any(|(_, guard)| *guard.drops_health) {
        prefabs.push(HEALTH_DROP_PREFAB.to_owned());
    }
    let friendly_fire = settings.friendly_fire;
    let rules =
        Rules { mode: mode.name().to_owned(), friendly_fire, movement, pawn, arsenal, prefabs };
    rules.check(content.registry()).context(|| content.describe(chassis.player_prefab))?;

    number_machinery(&mut scene.graph).context(in_arena)?;
    let world = playable_world(&scene.graph, mode, &movement);
    let with_surface = world_with_surface(&scene.graph, mode);
    let footing = with_surface.as_ref().unwrap_or(&world);
    let spawns = spawning::spawn_points(&scene.graph, footing, &movement).context(in_arena)?;
    if let Some(seats) = mode.seats().filter(|&seats| spawns.len() < seats as usize) {
        let (name, count) = (mode.name(), spawns.len());
        return Err(format!("{name} needs {seats} usable spawn points, and it has {count}"))
            .context(in_arena);
    }
    let routes = Waypoint::routes_in(&scene.graph);
    Zone::excess_in(&scene.graph).map_or(Ok(()), Err).context(in_arena)?;
    let zones = Zone::zones_in(&scene.graph);
    let groundwork = Groundwork::of(&scene.graph);
    let graph = &mut scene.graph;
    MatchStatus::add_to(graph);
    sharing::check_scene(content.registry(), graph).context(in_arena)?;
    drop_scenery(graph, graph.get_root());
    scene.set_skybox(None);
    // Memory is freed before the bake, since that is when the process is largest.
    library.forget_unused();
    let mut navmesh = groundwork.bake(content, footing, &movement).context(in_arena)?;
    navmesh.set_patrol_routes(routes);
    navmesh.set_zones(zones, spawns.iter().map(|(spawn, _)| spawn.feet));
    mode.survey(&mut navmesh, &world, &movement);
    let prefabs =
        rules.prefabs.iter().map(|path| library.load(path)).collect::<Result<Vec<_>>>()?;
    for prefab in prefabs.iter().chain([&bot_prefab]) {
        sharing::check_prefab(library, prefab)?;
    }
    Ok(Blueprint {
        scene,
        pruned: Vec::new(),
        is_still: false,
        arena: Arc::new(Arena { world, navmesh, spawns }),
        prefabs,
        rules,
        weapons,
        extra_weapon: extra_weapon.map(|place| WeaponId(place as u8)),
        bot_prefab,
    })
}

/// What is wrong, if the arena holds something that only a match may put there.
fn misplaced_in(graph: &Graph) -> Option<String> {
    let player = enabled::<PlayerStats>(graph).next().map(|(node, _)| {
        format!(
            "{:?} is a player; place prefabs/spawn_point.rgs where players are to appear",
            node.name()
        )
    });
    player.or_else(|| {
        let (node, _) = enabled::<Pickup>(graph).find(|(_, pickup)| pickup.is_dropped())?;
        Some(format!(
            "the pickup {:?} has `lasts_s`, which is only for those that are dropped; set it to 0",
            node.name()
        ))
    })
}

impl Blueprint {
    /// A copy without the nodes that play never reads, unless the engine itself may move some.
    pub fn pruned(&self) -> Self {
        let (mut scene, _) = self.scene.clone_one_to_one();
        let mut prefabs = self.prefabs.iter().chain([&self.bot_prefab]);
        let is_still = pruning::is_still(&scene.graph)
            && prefabs.all(|prefab| pruning::is_still(&prefab.data_ref().get_scene().graph));
        let (mut pruned, root) = (self.pruned.clone(), scene.graph.get_root());
        if is_still {
            pruning::prune(&mut scene.graph, root, &mut pruned);
        }
        Self {
            scene,
            pruned,
            is_still,
            arena: self.arena.clone(),
            rules: self.rules.clone(),
            weapons: self.weapons.clone(),
            extra_weapon: self.extra_weapon,
            prefabs: self.prefabs.clone(),
            bot_prefab: self.bot_prefab.clone(),
        }
    }

    /// Makes the start of a match, with no players. If it fails, it does so for every seed.
    pub fn begin(
        &self,
        registry: &Arc<Registry>,
        settings: &MatchSettings,
        tick: Tick,
    ) -> Result<(Authority, Scene), String> {
        let mut authority = Authority {
            post: registry.post(),
            random: Random::new(settings.seed, 0),
            tick,
            arena: self.arena.clone(),
            world: self.arena.world.clone(),
            machines: Default::default(),
            prefabs: self.prefabs.clone(),
            rules: self.rules.clone(),
            weapons: self.weapons.clone(),
            extra_weapon: self.extra_weapon,
            bot_prefab: self.bot_prefab.clone(),
            is_pruned: self.is_still,
            objects: Objects::new(registry.clone()),
            last_id: NetId::default(),
            arriving: Default::default(),
            commands: Default::default(),
            bodies: Default::default(),
            neighbours: Vec::new(),
            flying_bullets: Vec::new(),
            disguises: settings.mode.is_blind().then(Box::default),
            starts: None,
            began: None,
            intents: Default::default(),
            radio: Default::default(),
            casting: Default::default(),
            last_tick: Default::default(),
        };
        let (mut scene, _) = self.scene.clone_one_to_one();
        let graph = &mut scene.graph;
        pruning::reserve(graph, &self.pruned);
        graph.update_hierarchical_data();
        authority.machines = machinery::find(graph);
        let placed = authority.objects.network_nodes(graph, graph.get_root());
        if placed.len() > MAX_OBJECTS / 2 {
            let (count, most) = (placed.len(), MAX_OBJECTS / 2);
            return Err(format!("it has {count} network objects, and the most is {most}"));
        }
        for (index, node) in (0..).zip(placed) {
            authority.enrol(graph, Origin::Placed(index), node, node);
        }
        for guard in authority.objects.ids_with::<Guard>(graph) {
            spawning::station_guard(&mut authority, graph, guard)?;
        }
        settings.mode.set_up(&authority.objects, graph)?;
        Ok((authority, scene))
    }
}

pub(crate) fn load_weapon_parts(library: &Library, weapon: &Weapon) -> Result<()> {
    if !weapon.projectile.is_empty() {
        library.script_in::<Projectile>(&library.load(&weapon.projectile)?)?;
    }
    library.load_parts(&weapon.model, &weapon.sounds)
}

pub(super) fn default_behaviour(
    library: &Library,
    bot_prefab: &ModelResource,
) -> Result<BehaviourResource> {
    let behaviour = library.script_in::<Bot>(bot_prefab)?.behaviour.take();
    behaviour.ok_or("its Bot script has no behaviour").context(|| library.describe(bot_prefab))
}
