//! How loading an arena, baking its navmesh and playing in it grow with its size.

use crate::figures::{judge, median, show};
use crate::kernel::{memory_of, running_of};
use crate::server::{MINUTE, show_kills, watch};
use crate::site::Site;
use fyrox::core::pool::Handle;
use fyrox::core::visitor::Visitor;
use fyrox::scene::Scene;
use glam::Vec3;
use ringer_bots::Navmesh;
use ringer_game::content::{Content, Kind, Library};
use ringer_game::simulation::{MatchSettings, Simulation};
use ringer_game::{Context, Error, Result};
use ringer_rules::Tick;
use std::path::Path;

const COPIES: u32 = 10;
/// The copies stand in rows of this many.
const COLUMNS: u32 = 5;
/// In each copy.
const BOTS: u32 = 16;
const ROUNDS: u32 = 5;
/// Linear, give or take a sort's logarithm and the processor's caches.
const MOST_GROWTH: f64 = COPIES as f64 * 1.25;

/// Milliseconds of CPU on all threads.
fn cost_of<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let before = running_of(std::process::id())?.ms;
    let outcome = work()?;
    Ok((running_of(std::process::id())?.ms - before, outcome))
}

fn load(content: &Content, arena: &Path) -> Result<Simulation> {
    let settings = MatchSettings { arena: arena.to_owned(), ..Default::default() };
    Simulation::new(content, &settings, Tick::default())
}

/// Saves copies of an arena side by side, each with meshes of its own.
fn tile(content: &Content, name: &str, pitch: Vec3, file: &Path) -> Result<()> {
    let path = format!("data/arenas/{name}.rgs");
    let libraries = (0..COPIES).map(|_| Library::new(content)).collect::<Result<Vec<_>>>()?;
    let mut whole: Scene = libraries[0].load_scene(&path)?;
    for (copy, library) in (0..).zip(&libraries).skip(1) {
        let part = library.load_scene(&path)?.graph;
        let offset = pitch * Vec3::new((copy % COLUMNS) as f32, 0.0, (copy / COLUMNS) as f32);
        for &top in part[part.get_root()].children() {
            let (all, before, after) = (
                &mut |_, _: &_| true,
                &mut |_, _: &mut _| (),
                &mut |_, _: Handle<_>, _: &mut _| (),
            );
            let (node, _) = part.copy_node(top, &mut whole.graph, false, all, before, after);
            whole.graph[node].local_transform_mut().offset(offset.into());
        }
    }
    let (mut visitor, failure) = (Visitor::new(), || format!("cannot save {}", file.display()));
    whole.save("Scene", &mut visitor).context(failure)?;
    visitor.save_ascii_to_file(file).context(failure)
}

/// The milliseconds of a whole load, and of the bake alone.
fn measure(content: &Content, title: &str, arena: &Path) -> Result<[f64; 2]> {
    let (mut costs, mut size) = (Vec::new(), String::new());
    for _ in 0..ROUNDS {
        let (load_ms, simulation) = cost_of(|| load(content, arena))?;
        let (world, rules) = (simulation.authority().world(), simulation.authority().rules());
        let (bake_ms, navmesh) =
            cost_of(|| Navmesh::bake(world, &rules.movement).map_err(Error::new))?;
        costs.push([load_ms, bake_ms]);
        let (triangles, polygons) = (world.triangles().len(), navmesh.patches().count());
        let megabytes = arena.metadata().map_or(0.0, |file| file.len() as f64 / 1e6);
        size = format!("{megabytes:.1} MB, {triangles} solid triangles, {polygons} polygons");
    }
    let [load_ms, bake_ms] = [0, 1].map(|part| median(costs.iter().map(|cost| cost[part])));
    show(title, format!("load {load_ms:.0} ms, of which bake {bake_ms:.0} ms; {size}"));
    Ok([load_ms, bake_ms])
}

/// The percent of a core, and the private megabytes, of a server of bots.
fn play(site: &Site, arena: &str, bots: u32) -> Result<[f64; 2]> {
    let server = site.serve(&format!("--arena {arena} --bots {bots}"))?;
    server.process.line_after("match 1 began")?;
    let (percent, _) = watch(&server.process, MINUTE / 3)?;
    let megabytes = memory_of(server.process.id())?.private;
    show(&format!("{bots} bots in {arena}"), format!("{percent:.2}% of a core, {megabytes:.0} MB"));
    show_kills(&server.stop()?)?;
    Ok([percent, megabytes])
}

pub fn ten_times(site: &Site) -> Result<()> {
    let content = Content::open(Some(&site.data), ringer_modes::registry())?;
    // The largest is that which covers most ground, among those for the default mode.
    let sized = content.names(Kind::ARENA).into_iter().filter_map(|name| {
        let simulation = load(&content, name.as_ref()).ok()?;
        let corners = simulation.authority().world().triangles().as_flattened().iter().copied();
        Some((corners.clone().reduce(Vec3::max)? - corners.reduce(Vec3::min)?, name))
    });
    let largest = sized.max_by_key(|(size, _)| (size.x * size.z) as u32);
    let (size, name) = largest.ok_or_else(|| Error::new("no arena loads"))?;
    let tiled = site.scratch.join("tiled.rgs");
    tile(&content, &name, size.ceil(), &tiled)?;

    let title = format!("{name}, {:.0} by {:.0} m", size.x, size.z);
    let one = measure(&content, &title, &site.data.join(format!("arenas/{name}.rgs")))?;
    let ten = measure(&content, &format!("{COPIES} of it side by side"), &tiled)?;
    let (few, many) = (play(site, &name, BOTS)?, play(site, "tiled.rgs", BOTS * COPIES)?);
    for (part, growth) in [
        ("growth of the load", ten[0] / one[0]),
        ("growth of the bake", ten[1] / one[1]),
        ("growth of a server's CPU", many[0] / few[0]),
        ("growth of its private memory", many[1] / few[1]),
    ] {
        judge(part, format!("{growth:.1}"), "linear", growth <= MOST_GROWTH);
    }
    Ok(())
}
