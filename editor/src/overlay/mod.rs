//! What is drawn over the arena: gizmos, the checker's findings, the navmesh and the heat map.

mod gizmos;
mod labels;

use crate::{open_scene, widgets};
use fyrox::core::color::Color;
use fyroxed_base::Editor;
use gizmos::{Gizmos, PAD};
use glam::{Vec3, vec3};
use labels::Labels;
use ringer_bots::{Gait, Navmesh};
use ringer_game::check::{HeatMap, Survey};
use ringer_game::editing::{Gizmo, Pen};
use ringer_game::objects::Registry;
use ringer_rules::movement::MovementTuning;

/// Lines on a floor are raised by this much, in metres.
const LIFT: Vec3 = vec3(0.0, 0.12, 0.0);
/// Strokes that fill a cell of the heat map.
const HATCHING: u32 = 12;

#[derive(Clone, Copy)]
pub struct Layers {
    pub gizmos: bool,
    pub navmesh: bool,
    pub heat: bool,
}

pub struct Overlay {
    labels: Labels,
    mode_gizmos: Vec<Gizmo>,
    /// The rest is from the last check.
    movement: MovementTuning,
    marks: Pen,
    navmesh: Pen,
    heat: Pen,
}

impl Overlay {
    pub fn new(editor: &mut Editor, registry: &Registry) -> Self {
        let frame = editor.scene_viewer.frame().to_base();
        Self {
            labels: Labels::new(frame, editor.engine.user_interfaces.first_mut()),
            mode_gizmos: registry.all().copied().collect(),
            movement: MovementTuning::default(),
            marks: Pen::default(),
            navmesh: Pen::default(),
            heat: Pen::default(),
        }
    }

    pub fn clear(&mut self) {
        (self.marks, self.navmesh, self.heat) = Default::default();
    }

    pub fn set(&mut self, survey: &Survey, heat: Option<&HeatMap>) {
        self.clear();
        self.movement = survey.movement;
        for flight in &survey.flights {
            self.marks.path(flight.iter().map(|&feet| feet + LIFT), PAD);
        }
        // What is buried cannot be seen, so a pole stands on it.
        for finding in survey.findings.iter().filter(|finding| finding.fault.is_error()) {
            let top = finding.place + Vec3::Y * 5.0;
            self.marks.path([finding.place, top], Color::RED);
            self.marks.label(top, format!("! {}", finding.name), widgets::ERROR);
        }
        draw_navmesh(&survey.navmesh, &mut self.navmesh);
        if let Some(heat) = heat {
            draw_heat(heat, &mut self.heat);
        }
    }

    /// The editor clears its lines in each update.
    pub fn draw(&mut self, layers: Layers, editor: &mut Editor) {
        let view = open_scene::current(editor)
            .map(|(it, _)| (it.scene, it.scene_content_root, it.camera_controller.camera));
        let ui = editor.engine.user_interfaces.first_mut();
        let Some((scene, root, camera)) = view else { return self.labels.show(&[], None, ui) };
        let scene = &mut editor.engine.scenes[scene];
        let mut pen = Pen::default();
        if layers.gizmos {
            let (graph, manager) = (&scene.graph, &editor.engine.resource_manager);
            Gizmos { graph, manager, movement: &self.movement, pen: &mut pen }.draw(root);
            for Gizmo(draw) in &self.mode_gizmos {
                draw(graph, &mut pen);
            }
            pen.labels.extend_from_slice(&self.marks.labels);
        }
        let pens = [
            (true, &pen),
            (layers.gizmos, &self.marks),
            (layers.navmesh, &self.navmesh),
            (layers.heat, &self.heat),
        ];
        for (_, pen) in pens.into_iter().filter(|(is_on, _)| *is_on) {
            scene.drawing_context.lines.extend_from_slice(&pen.lines);
        }
        self.labels.show(&pen.labels, Some(&scene.graph[camera]), ui);
    }
}

fn draw_navmesh(navmesh: &Navmesh, pen: &mut Pen) {
    for (outline, ..) in navmesh.patches() {
        let corners = outline.iter().chain(outline.first());
        pen.path(corners.map(|&corner| corner + LIFT), Color::opaque(0, 110, 255));
    }
    for (from, to, gait) in navmesh.links() {
        let (colour, rise) = match gait {
            Gait::Jump => (Color::opaque(250, 210, 0), 1.0),
            Gait::Drop => (Color::opaque(255, 110, 0), 0.0),
            Gait::Launch | Gait::Walk => (PAD, 2.0),
        };
        // A curve that clears the higher end.
        let bend = from.midpoint(to).with_y(from.y.max(to.y) + rise * 2.0 + 0.3);
        let along = |share: f32| from.lerp(bend, share).lerp(bend.lerp(to, share), share) + LIFT;
        pen.path((0..8).map(|step| along(step as f32 / 8.0)), colour);
        pen.arrow(along(7.0 / 8.0), along(1.0), colour);
    }
}

fn draw_heat(heat: &HeatMap, pen: &mut Pen) {
    for (cell, [red, green, blue]) in heat.coloured() {
        let centre = cell.place + LIFT / 2.0;
        for stroke in 0..HATCHING {
            let across = (stroke as f32 + 0.5) / HATCHING as f32 - 0.5;
            let ends = [vec3(-0.5, 0.0, across), vec3(0.5, 0.0, across)];
            for ends in [ends, ends.map(|it| vec3(it.z, 0.0, it.x))] {
                pen.path(
                    ends.map(|it| centre + it * HeatMap::CELL_M),
                    Color::opaque(red, green, blue),
                );
            }
        }
        for ring in (1..=4).map(|ring| ring as f32) {
            if cell.deaths > 0 {
                pen.cylinder(centre, ring * 0.05, cell.deaths as f32, Color::RED);
            }
            if cell.stuck_s > 0 {
                let radius = 0.5 * (cell.stuck_s as f32).sqrt() + ring * 0.04;
                pen.circle(centre + LIFT * 3.0, radius, Color::opaque(255, 64, 255));
            }
        }
    }
}
