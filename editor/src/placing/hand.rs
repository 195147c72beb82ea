//! The tool in hand: what it does with the mouse, and what it shows meanwhile.

use super::edit::{Edit, no_scene, selecting};
use super::extent::{box_of, height_inside, outline_of, things_at};
use super::grip::{Face, Grip, is_piece};
use super::input::Pixel;
use super::palette::Tool;
use super::pieces::{Make, Piece};
use super::planning::{Site, Stroke};
use super::preview::Preview;
use super::sequel::Sequel;
use super::walls::{ROOM, WALL_M, room_measures};
use super::{paint, selection};
use crate::scenery::{Ray, Spot, is_unit_mesh, lineage, world_bounds};
use crate::{camera, cutaway, open_scene, widgets};
use fyrox::core::color::Color;
use fyrox::core::pool::Handle;
use fyrox::gui::message::KeyboardModifiers;
use fyrox::material::MaterialResource;
use fyrox::scene::node::Node;
use fyroxed_base::Editor;
use fyroxed_base::command::CommandGroup;

use glam::{Quat, Vec3};
use ringer_game::Result;
use ringer_game::check::floors;
use ringer_game::objects::Registry;
use ringer_rules::collision::World;
use std::sync::Arc;

/// How near a dot must be clicked, and how far the pointer goes before a click is a drag, in pixels.
const DOT_PX: f32 = 10.0;
const DRAG_PX: f32 = 6.0;

const SELECT_HINT: &str = "Click to select, and again for a part. Drag the selection or its dots; Shift drags up and down.";
const PAINT_HINT: &str =
    "Click to paint. Shift paints the same material in the whole room, and Ctrl picks one up.";

struct Press {
    pixel: Pixel,
    spot: Option<Spot>,
    grip: Option<Grip>,
    is_drag: bool,
}

pub struct Hand {
    pub pieces: Vec<Piece>,
    pub tool: Tool,
    pub heading: Quat,
    pub material: Option<MaterialResource>,
    /// None while it is outside the view.
    pub pointer: Option<Pixel>,
    /// The piece that this tool placed last.
    pub newest: Handle<Node>,
    press: Option<Press>,
    pub registry: Arc<Registry>,
    /// The arena's solids and the height of its open water. They are built when a tool needs them.
    pub solids: Option<(World, Option<f32>)>,
}

impl Hand {
    pub fn new(registry: &Arc<Registry>) -> Self {
        Self {
            pieces: Piece::all(registry),
            tool: Tool::Select,
            heading: Quat::IDENTITY,
            material: None,
            pointer: None,
            newest: Handle::NONE,
            press: None,
            registry: registry.clone(),
            solids: None,
        }
    }

    /// Builds the solids again if the arena has changed.
    pub fn survey(&mut self, editor: &mut Editor) {
        if self.solids.is_none()
            && let Some(scene) = open_scene::copy(editor)
        {
            let water = self.registry.modes().find_map(|mode| mode.open_surface(&scene.graph));
            self.solids = Some((floors(&scene.graph, &self.registry), water.map(|it| it.level)));
        }
    }

    fn site<'a>(&'a self, editor: &'a Editor) -> Option<Site<'a>> {
        let ((world, water), scenery) = (self.solids.as_ref()?, cutaway::scenery(editor)?);
        Some(Site { scenery, world, ground: water.unwrap_or(0.0), is_flooded: water.is_some() })
    }

    pub fn ray(&self, editor: &Editor) -> Option<Ray> {
        camera::ray_at(self.pointer?, editor)
    }

    fn stroke(&self, site: Site, ray: Ray) -> Option<Stroke> {
        let press = self.press.as_ref();
        let spot = press.map_or_else(|| site.spot(ray, |_| false), |press| press.spot)?;
        let is_drag = press.is_some_and(|press| press.is_drag);
        Some(Stroke { spot, ray, is_drag, heading: self.heading })
    }

    fn sequel(&self, editor: &Editor) -> Option<Sequel> {
        Sequel::of(&open_scene::current(editor)?.1.graph, self.newest)
    }

    /// The faces of the one selected thing. A tool that places things offers only its newest one's.
    fn faces(&self, editor: &Editor) -> Vec<Face> {
        match (open_scene::selected(editor), open_scene::current(editor)) {
            (&[node], Some((_, scene))) if self.tool == Tool::Select || node == self.newest => {
                Face::all_of(&scene.graph, node)
            }
            _ => Vec::new(),
        }
    }

    fn face_at_pointer(&self, editor: &Editor) -> Option<Face> {
        let (pointer, eye) = (self.pointer?, camera::eye(editor)?);
        let near = self.faces(editor).into_iter().filter_map(|face| {
            let distance = (camera::pixel_of(face.centre(), editor)? - pointer).norm();
            // The two dots of a thin wall cover each other.
            let is_behind = (eye - face.centre()).dot(face.normal()) < 0.0;
            (distance < DOT_PX).then_some((distance + if is_behind { 2.0 } else { 0.0 }, face))
        });
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, face)| face)
    }

    /// Blocks move only once they are selected, so that a slip of the hand leaves the floor alone.
    fn grip(&self, editor: &Editor, site: Site, ray: Ray, keys: KeyboardModifiers) -> Option<Grip> {
        let graph = site.scenery.graph;
        if let Some(face) = self.face_at_pointer(editor) {
            return Some(Grip::on_face(graph, face, ray));
        }
        let things = (self.tool == Tool::Select).then(|| things_at(site.scenery, ray))?;
        let (selected, &first) = (selection::roots(editor).unwrap_or_default(), things.first()?);
        let nodes = if things.iter().any(|it| selected.contains(it)) {
            selected
        } else {
            is_piece(&graph[first]).then(|| vec![first])?
        };
        let is_held = |node| lineage(graph, node).any(|it| nodes.contains(&it.handle()));
        let spot = site.scenery.pick(ray, |part| is_held(part.node.handle()));
        let point = spot.map_or(graph[first].global_position().into(), |it| it.point);
        Some(Grip::on_things(graph, nodes, point, keys.shift))
    }

    pub fn press(&mut self, editor: &mut Editor, keys: KeyboardModifiers) -> Option<()> {
        self.cancel(editor);
        self.survey(editor);
        let (site, ray) = (self.site(editor)?, self.ray(editor)?);
        let (spot, grip) = (site.spot(ray, |_| false), self.grip(editor, site, ray, keys));
        self.press = Some(Press { pixel: self.pointer?, spot, grip, is_drag: false });
        Some(())
    }

    /// Goes on with a press. It ends the press and fails if what is held may not be moved.
    pub fn drag(&mut self, editor: &mut Editor) -> Result<()> {
        let Some((press, pointer)) = self.press.as_mut().zip(self.pointer) else { return Ok(()) };
        press.is_drag |= (pointer - press.pixel).norm() > DRAG_PX;
        if let Some(grip) = press.grip.as_ref().filter(|_| press.is_drag)
            && let Some((_, scene)) = open_scene::current(editor)
            && let Err(refusal) = selection::check_movable(&scene.graph, grip.things())
        {
            self.cancel(editor);
            return Err(refusal);
        }
        self.carry(editor);
        Ok(())
    }

    /// Carries what is held to where the pointer is now.
    fn carry(&mut self, editor: &mut Editor) -> Option<()> {
        let ray = self.ray(editor)?;
        let press = self.press.as_mut()?;
        let mut grip = press.grip.take_if(|_| press.is_drag)?;
        self.site(editor).and_then(|site| grip.follow(ray, site));
        grip.show(open_scene::graph_mut(editor)?);
        self.press.as_mut()?.grip = Some(grip);
        Some(())
    }

    /// Ends a drag with nothing changed, and returns whether there was one.
    pub fn cancel(&mut self, editor: &mut Editor) -> bool {
        let Some(press) = self.press.take() else { return false };
        if let Some((grip, graph)) = press.grip.zip(open_scene::graph_mut(editor)) {
            grip.cancel(graph);
            graph.update_hierarchical_data();
        }
        true
    }

    pub fn release(
        &mut self,
        editor: &mut Editor,
        keys: KeyboardModifiers,
    ) -> Result<Option<CommandGroup>> {
        self.drag(editor)?;
        let commands = match &mut self.press {
            None => Ok(None),
            Some(Press { grip: grip @ Some(_), is_drag: true, .. }) => Ok(grip
                .take()
                .zip(open_scene::graph_mut(editor))
                .map(|(it, graph)| it.finish(graph))),
            Some(_) => match self.tool {
                Tool::Select => Ok(self.select(editor, keys)),
                Tool::Paint(_) => Ok(self.paint(editor, keys)),
                Tool::Place(index) => self.place(index, editor),
            },
        };
        self.press = None;
        commands
    }

    /// What a click would select: the whole at first, and then each time the next smaller part.
    fn choice(&self, editor: &Editor) -> Option<Handle<Node>> {
        let things = things_at(cutaway::scenery(editor)?, self.ray(editor)?);
        let chosen = things.iter().position(|it| open_scene::selected(editor).contains(it));
        things.get(chosen.map_or(0, |index| (index + 1) % things.len())).copied()
    }

    fn select(&self, editor: &Editor, keys: KeyboardModifiers) -> Option<CommandGroup> {
        let old = open_scene::selected(editor);
        let mut new = Vec::from_iter(self.choice(editor));
        if keys.control {
            let things = things_at(cutaway::scenery(editor)?, self.ray(editor)?);
            new = old.iter().copied().filter(|it| !things.contains(it)).collect();
            new.extend(things.first().filter(|_| new.len() == old.len()));
        }
        let mut commands = CommandGroup::default().with_custom_name("Select");
        (new != old).then(|| {
            commands.push(selecting(new));
            commands
        })
    }

    fn paint(&mut self, editor: &Editor, keys: KeyboardModifiers) -> Option<CommandGroup> {
        let scenery = cutaway::scenery(editor)?;
        let spot = paint::spot_at(scenery, self.ray(editor)?)?;
        if keys.control {
            (self.tool, self.material) =
                (Tool::Paint(None), paint::material_at(scenery.graph, spot));
            return None;
        }
        paint::paint(scenery.graph, spot, keys.shift, self.material.as_ref()?)
    }

    fn place(&mut self, index: usize, editor: &mut Editor) -> Result<Option<CommandGroup>> {
        let sequel = self.sequel(editor);
        self.newest = Handle::NONE;
        let (site, piece) = (self.site(editor).ok_or_else(no_scene)?, &self.pieces[index]);
        let Some(stroke) = self.ray(editor).and_then(|ray| self.stroke(site, ray)) else {
            return Ok(None);
        };
        if let Some(sequel) = sequel {
            return Ok(sequel.finish(site, stroke));
        }
        let (plan, selected) =
            (site.plan(piece.make, stroke)?, open_scene::selected(editor).to_vec());
        let mut edit = Edit::new(editor)?;
        let node = piece.build(&plan, &selected, &mut edit)?;
        let commands = edit.finish(&format!("Place {}", piece.name), node.into_iter().collect());
        match (piece.make, plan.body) {
            (Make::Room, Some(room)) => cutaway::cut_at(editor, room.max.y - WALL_M),
            (Make::Doorway, _) => {}
            (_, body) => cutaway::reveal(editor, body.map_or(plan.place.y, |it| it.base().y)),
        }
        self.newest = node.unwrap_or_default();

        Ok(Some(commands))
    }

    /// Where a duplicate lands: under the pointer, unless that is on the original.
    pub fn landing_of_copy(&self, editor: &Editor) -> Option<Vec3> {
        let (site, ray) = (self.site(editor)?, self.ray(editor)?);
        let is_selected = |it: &Handle<Node>| open_scene::selected(editor).contains(it);
        let is_on_original = things_at(site.scenery, ray).iter().any(is_selected);
        Some(site.landing(site.spot(ray, |_| false).filter(|_| !is_on_original)?))
    }

    /// Draws the size of the selection, which holds for the stock arrows too.
    pub fn measure(&self, editor: &Editor, preview: &mut Preview) -> Option<()> {
        let (graph, eye) = (&open_scene::current(editor)?.1.graph, camera::eye(editor)?);
        let moved = self.press.as_ref().and_then(|it| it.grip.as_ref()?.caption.clone());
        match (open_scene::selected(editor), moved, self.ray(editor)) {
            (_, Some(text), Some(ray)) => {
                preview.pen.label(ray.at(10.0) + Vec3::Y, text, Color::WHITE)
            }
            (&[node], ..) => {
                let body = box_of(graph, node)?;
                let text = match graph[node].tag() {
                    ROOM => room_measures(body, height_inside(graph, node, body)),
                    _ => body.measures(),
                };
                preview.caption(body, text, eye);
            }
            _ => {}
        }
        Some(())
    }

    /// Draws what a click or the drag would do. It fails with the cause if that would be refused.
    pub fn preview(
        &self,
        editor: &Editor,
        keys: KeyboardModifiers,
        preview: &mut Preview,
    ) -> Result<()> {
        let Some((scenery, eye)) = cutaway::scenery(editor).zip(camera::eye(editor)) else {
            return Ok(());
        };
        let (graph, site) = (scenery.graph, self.site(editor));
        // The grid would cut through an arena that reaches far below it.
        let mut solids = scenery.parts().into_iter().filter(|part| part.is_solid);
        let is_on_grid =
            solids.all(|it| world_bounds(it.node).is_none_or(|it| it.min.y >= -WALL_M));
        if is_on_grid || matches!(self.tool, Tool::Place(_)) {
            preview.ground(site.map_or(0.0, |it| it.ground), !is_on_grid);
        }
        let is_drag = self.press.as_ref().is_some_and(|it| it.is_drag);
        let is_holding = is_drag && self.press.as_ref().is_some_and(|it| it.grip.is_some());
        let hot = self.face_at_pointer(editor).filter(|_| is_holding || !is_drag);
        let mut outcome = Ok(());
        match (self.tool, self.ray(editor).filter(|_| !is_holding && hot.is_none())) {
            (Tool::Select, Some(_)) => {
                if let Some(node) = self.choice(editor) {
                    let body = box_of(graph, node).unwrap_or_else(|| outline_of(graph, node));
                    preview.outline(body, widgets::WARNING);
                }
            }
            (Tool::Paint(_), Some(ray)) => {
                let spot = paint::spot_at(scenery, ray);
                for node in spot.into_iter().flat_map(|it| paint::meshes_at(graph, it, keys.shift))
                {
                    if let Some(body) = box_of(graph, node).filter(|_| is_unit_mesh(&graph[node])) {
                        preview.outline(body, widgets::WARNING);
                    }
                }
            }
            (Tool::Place(index), Some(ray)) => {
                let make = self.pieces[index].make;
                if let Some((site, stroke)) = site.and_then(|it| Some((it, self.stroke(it, ray)?)))
                {
                    preview.grid_at(stroke.spot);
                    if let Some(sequel) = self.sequel(editor) {
                        let (from, to, facing) = sequel.line(site, stroke);
                        preview.line(from, to);
                        if matches!(sequel, Sequel::Destination(_)) {
                            preview.marker(to, facing);
                        }
                    } else {
                        outcome = site.plan(make, stroke).map(|it| preview.plan(make, &it, eye));
                    }
                }
            }
            (_, None) => {}
        }
        for face in self.faces(editor) {
            preview.dot(face, eye, Some(face) == hot);
        }
        outcome
    }

    pub fn hint(&self, editor: &Editor) -> String {
        match (self.tool, self.sequel(editor)) {
            (Tool::Select, _) => SELECT_HINT.to_owned(),
            (Tool::Paint(_), _) => PAINT_HINT.to_owned(),
            (Tool::Place(_), Some(sequel)) => sequel.hint().to_owned(),
            (Tool::Place(index), None) => {
                format!("{}: {}", self.pieces[index].name, self.pieces[index].hint())
            }
        }
    }
}
