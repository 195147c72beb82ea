//! What the scripts of an arena mean, which its meshes do not show.

use crate::scenery::lineage;
use fyrox::asset::manager::ResourceManager;
use fyrox::asset::untyped::UntypedResource;
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::graph::SceneGraph;
use fyrox::scene::graph::Graph;
use fyrox::scene::node::Node;
use glam::{Affine3A, Mat4, Vec3};
use ringer_game::editing::Pen;
use ringer_game::scripts::{
    Allegiance, Guard, Hazard, JumpPad, Pickup, SpawnPoint, Waypoint, WeaponSpawner, Zone,
};
use ringer_rules::movement::MovementTuning;
use ringer_rules::{flat, printable};

pub const PAD: Color = Color::opaque(190, 70, 255);
const ZONE: Color = Color::opaque(235, 60, 160);

pub struct Gizmos<'a> {
    pub graph: &'a Graph,
    pub manager: &'a ResourceManager,
    pub movement: &'a MovementTuning,
    pub pen: &'a mut Pen,
}

impl Gizmos<'_> {
    pub fn draw(&mut self, root: Handle<Node>) {
        for (_, node) in self.graph.traverse_iter(root).filter(|(_, it)| it.is_globally_enabled()) {
            self.draw_node(node);
        }
        for route in Waypoint::routes_in(self.graph) {
            let stops: Vec<Vec3> =
                route.waypoints.iter().map(|&stop| stop + Vec3::Y * 0.3).collect();
            for (&from, &to) in stops.iter().zip(stops.iter().cycle().skip(1)) {
                self.pen.arrow(from, from.midpoint(to), Pen::ROUTE);
                self.pen.path([from.midpoint(to), to], Pen::ROUTE);
            }
        }
    }

    fn draw_node(&mut self, node: &Node) {
        let place = Vec3::from(node.global_position());
        let (floor, over) = (place + Vec3::Y * 0.05, place + Vec3::Y * 2.3);
        let placement = Affine3A::from_mat4(Mat4::from(node.global_transform()));
        if let Some(spawn) = node.try_get_script::<SpawnPoint>() {
            let colour = spawn.team.team().map_or(Pen::NEUTRAL, Pen::colour_of);
            let eye = self.movement.eye(place, false);
            self.pen.cylinder(place, self.movement.radius, self.movement.height, colour);
            self.pen.arrow(
                eye,
                eye + flat(node.look_vector().into()).normalize_or_zero() * 2.0,
                colour,
            );
            if *spawn.team != Allegiance::Anyone {
                self.pen.label(over, format!("{:?}", *spawn.team), colour);
            }
        }
        if let Some(spawner) = node.try_get_script::<WeaponSpawner>() {
            let names: Vec<_> =
                spawner.weapons.iter().flatten().map(|it| self.name_of(it)).collect();
            self.pen.cylinder(place, *spawner.reach_m, 1.0, Pen::GEAR);
            self.pen.label(
                over,
                if names.is_empty() { "empty".into() } else { names.join(", ") },
                Pen::GEAR,
            );
        }
        if let Some(pickup) = node.try_get_script::<Pickup>() {
            self.pen.circle(floor, *pickup.reach_m, Pen::GEAR);
        }
        if let Some(waypoint) = node.try_get_script::<Waypoint>() {
            self.pen.cylinder(place, 0.25, 0.6, Pen::ROUTE);
            let text = format!("{} {}", *waypoint.route, *waypoint.order);
            self.pen.label(place + Vec3::Y * 1.2, text.trim(), Pen::ROUTE);
        }
        if let Some(guard) = node.try_get_script::<Guard>() {
            self.pen.circle(place + Vec3::Y, *guard.notice_m, Pen::GEAR);
            self.pen.circle(place + Vec3::Y, *guard.attack_m, Pen::DANGER);
            let behaviour =
                guard.behaviour.as_ref().map_or("no behaviour".into(), |it| self.name_of(it));
            let route =
                if guard.route.is_empty() { "".into() } else { format!(" on {}", *guard.route) };
            self.pen.label(over, behaviour + &route, Pen::DANGER);
        }
        if let Some(pad) = node.try_get_script::<JumpPad>() {
            self.pen.circle(floor, *pad.radius_m, PAD);
            let children = node.children().iter().map(|&child| &self.graph[child]);
            for target in children.filter(|child| child.name() == "Target") {
                self.pen.cylinder(target.global_position().into(), 0.5, 0.3, PAD);
            }
        }
        if let Some(hazard) = node.try_get_script::<Hazard>() {
            self.pen.cube(placement, Pen::DANGER);
            self.pen.label(
                place + Vec3::Y,
                format!("{} a second", *hazard.damage_per_s),
                Pen::DANGER,
            );
        }
        if let Some(zone) = node.try_get_script::<Zone>() {
            let title = printable(&zone.alone(node).title());
            self.pen.cube(placement, ZONE);
            self.pen.label(place, if title.is_empty() { "no name" } else { &title }, ZONE);
        }
        let is_unseen = || lineage(self.graph, node.handle()).any(|it| !it.visibility());
        if node.is_mesh() && !node.global_visibility() && is_unseen() && self.is_solid(node) {
            let bounds = node.local_bounding_box();
            let (centre, size) = (bounds.center().into(), (bounds.max - bounds.min).into());
            let shape = Affine3A::from_translation(centre) * Affine3A::from_scale(size);
            self.pen.cube(placement * shape, Color::opaque(120, 120, 140));
        }
    }

    fn is_solid(&self, node: &Node) -> bool {
        crate::open_scene::decoration_over(self.graph, node.handle()).is_none()
    }

    fn name_of(&self, resource: &impl AsRef<UntypedResource>) -> String {
        let path = self.manager.resource_path(resource.as_ref());
        path.and_then(|it| Some(it.file_stem()?.to_str()?.to_owned()))
            .unwrap_or("missing".to_owned())
    }
}
