//! What is drawn over the arena: gizmos, the checker's findings, the navmesh and the heat map.

mod floors;
mod gizmos;
mod labels;
mod moving_parts;

pub use labels::Labels;

use crate::fills::{FillLayer, Fills};
use crate::{cutaway, open_scene, widgets};
use floors::{LIFT, Slice};
use fyrox::core::color::Color;
use fyroxed_base::Editor;
use gizmos::{Gizmos, PAD};
use glam::{Vec3, Vec3Swizzles};
use ringer_game::check::{Fault, Finding, HeatMap, Survey};
use ringer_game::editing::{Gizmo, Pen};
use ringer_game::objects::Registry;
use ringer_rules::movement::MovementTuning;

#[derive(Clone, Copy, PartialEq)]
pub struct Layers {
    pub gizmos: bool,
    pub navmesh: bool,
    pub heat: bool,
    /// The index of the one floor of the heat map that is shown.
    pub floor: Option<usize>,
}

/// What is wrong with an arena as a whole is nowhere in particular.
pub fn has_place(finding: &Finding) -> bool {
    !matches!(finding.fault, Fault::TooFewSpawns | Fault::Unplayable)
}

pub struct Overlay {
    labels: Labels,
    mode_gizmos: Vec<Gizmo>,
    /// The rest is from the last check.
    movement: MovementTuning,
    marks: Pen,
    survey: Option<Survey>,
    heat: Option<HeatMap>,
    /// The lines on the floors, with the layers and the cutaway that they and the fills are for.
    painted: Option<((Layers, f32), Pen)>,
    fills: FillLayer,
}

impl Overlay {
    pub fn new(editor: &mut Editor, registry: &Registry) -> Self {
        let frame = editor.scene_viewer.frame().to_base();
        Self {
            labels: Labels::new(frame, editor.engine.user_interfaces.first_mut()),
            mode_gizmos: registry.all().copied().collect(),
            movement: MovementTuning::default(),
            marks: Pen::default(),
            survey: None,
            heat: None,
            painted: None,
            fills: FillLayer::default(),
        }
    }

    pub fn clear(&mut self) {
        (self.marks, self.survey, self.heat, self.painted) = Default::default();
    }

    pub fn set(&mut self, survey: Survey, heat: Option<HeatMap>) {
        self.clear();
        self.movement = survey.movement;
        for flight in &survey.flights {
            self.marks.path(flight.iter().map(|&feet| feet + LIFT), PAD);
        }
        // What is buried cannot be seen, so a pole stands on it.
        for finding in survey.findings.iter().filter(|it| it.fault.is_error() && has_place(it)) {
            let top = finding.place + Vec3::Y * 3.0;
            self.marks.path([finding.place, top], Color::RED);
            self.marks.label(top, format!("! {}", finding.name), widgets::ERROR);
        }
        (self.survey, self.heat) = (Some(survey), heat);
    }

    /// Paints the floors again, if anything that they depend on has changed.
    fn paint(&mut self, layers: Layers, cut: f32, editor: &mut Editor) {
        if self.painted.as_ref().is_some_and(|(reason, _)| *reason == (layers, cut)) {
            return;
        }
        let (mut pen, mut fills) = (Pen::default(), Fills::default());
        let heat = self.heat.as_ref().filter(|_| layers.heat);
        let floor =
            heat.zip(layers.floor).and_then(|(heat, index)| heat.floors.get(index).copied());
        if let Some(survey) = &self.survey {
            if layers.navmesh {
                floors::draw_navmesh(&survey.navmesh, Slice { cut, floor }, &mut pen, &mut fills);
            }
            for patch in survey.findings.iter().filter(|_| layers.gizmos).flat_map(|it| &it.outline)
            {
                floors::draw_pit(patch, cut, &mut fills);
            }
        }
        if let Some(heat) = heat {
            floors::draw_heat(heat, Slice { cut, floor }, &mut pen, &mut fills);
        }
        self.fills.show(&fills, editor);
        self.painted = Some(((layers, cut), pen));
    }

    /// The editor clears its lines in each update.
    pub fn draw(&mut self, layers: Layers, editor: &mut Editor) {
        let cut = cutaway::scenery(editor).map_or(f32::INFINITY, |it| it.cut);
        let covers = cutaway::scenery(editor).map(cutaway::covers).unwrap_or_default();
        self.paint(layers, cut, editor);
        let view = open_scene::current(editor)
            .map(|(it, _)| (it.scene, it.scene_content_root, it.camera_controller.camera));
        let ui = editor.engine.user_interfaces.first_mut();
        let Some((scene, root, camera)) = view else { return self.labels.show(&[], None, ui) };
        let scene = &mut editor.engine.scenes[scene];
        let mut pen = Pen::default();
        if layers.gizmos {
            let (graph, manager) = (&scene.graph, &editor.engine.resource_manager);
            Gizmos { graph, manager, movement: &self.movement, pen: &mut pen }.draw(root);
            moving_parts::draw(graph, root, &self.movement, &mut pen);
            for Gizmo(draw) in &self.mode_gizmos {
                draw(graph, &mut pen);
            }
            pen.labels.extend_from_slice(&self.marks.labels);
            pen.lines.extend_from_slice(&self.marks.lines);
        }
        pen.lines.retain(|line| line.begin.y.min(line.end.y) < cut);
        let is_covered = |place: Vec3| {
            covers.iter().any(|slab| {
                place.y < slab.min.y && place.clamp(slab.min, slab.max).xz() == place.xz()
            })
        };
        pen.labels.retain(|label| label.place.y < cut && !is_covered(label.place));
        let painted = self.painted.iter().flat_map(|(_, pen)| &pen.lines);
        scene.drawing_context.lines.extend(pen.lines.iter().chain(painted).cloned());
        self.labels.show(&pen.labels, Some(&scene.graph[camera]), ui);
    }
}
