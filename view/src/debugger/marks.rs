//! Draws over the arena what a bot sees, remembers and means to do. Walls hide none of it.

use super::palette::{ACTIVE, CONE, PATH, PICKUP, REMEMBERED, SEEN, UNSEEN};

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::{Vec2, Vec3};
use ringer_bots::language::Words;
use ringer_bots::{Gait, Insight, KnownPickup};
use ringer_online::client::MatchView;
use ringer_rules::movement::Pose;
use ringer_rules::printable;
use std::cell::RefCell;

/// The cone of sight is drawn this many metres long, though a bot sees further.
const CONE_M: f32 = 25.0;
const CONE_RAYS: u32 = 64;
/// Lines are drawn in pieces this long, so that one which passes behind the camera still shows.
const PIECE_M: f32 = 0.5;
const MOST_PIECES: f32 = 400.0;
const SHADE: Color32 = Color32::from_black_alpha(190);

/// Draws over the arena for the debugger, through any wall.
pub struct Marks<'a> {
    painter: Painter,
    screen: Rect,
    project: &'a dyn Fn(Vec3) -> Option<Vec2>,
    /// Where labels have been drawn in this frame.
    labels: RefCell<Vec<Rect>>,
}

impl<'a> Marks<'a> {
    pub(super) fn new(
        painter: Painter,
        screen: Rect,
        project: &'a dyn Fn(Vec3) -> Option<Vec2>,
    ) -> Self {
        Self { painter, screen, project, labels: RefCell::default() }
    }

    pub(super) fn draw(&self, insight: &Insight, game: &MatchView) {
        // Living players are marked where they are drawn, which is a little behind the server.
        let Some(pose) = game.pose_of(insight.me.id) else { return };
        if let Some(cone_deg) = insight.cone_deg {
            self.cone(&pose, cone_deg, game);
        }

        let mut from = pose.feet;
        for corner in &insight.route {
            self.line(
                std::mem::replace(&mut from, corner.place),
                corner.place,
                PATH,
                corner.gait != Gait::Walk,
            );
        }
        if !insight.route.is_empty() {
            self.dot(from, PATH, true);
        }
        let running = insight
            .scores
            .iter()
            .flat_map(|(_, scores)| scores)
            .filter(|score| insight.active.contains(&score.state));
        running
            .filter_map(|score| score.position)
            .for_each(|place| self.pin(place, "best position", PATH, false));
        for pickup in &insight.pickups {
            let is_there = pickup.due_s(insight.now) == 0.0;
            self.pin(pickup.place, &describe_pickup(pickup, insight, game), PICKUP, is_there);
        }

        let host = game.drawn_feet().map(|feet| (game.me(), feet));
        let players =
            game.poses().filter(|(id, _)| *id != game.me()).map(|(id, pose)| (id, pose.feet));
        for (id, feet) in players.chain(host).filter(|(id, _)| *id != insight.me.id) {
            let seen = insight.contacts.iter().any(|contact| contact.id == id && contact.visible);
            if seen && insight.target == Some(id) {
                self.line(pose.feet, feet, SEEN, false);
            }
            self.pin(feet, &game.name_of(id), if seen { SEEN } else { UNSEEN }, true);
        }
        for contact in insight.contacts.iter().filter(|contact| !contact.visible) {
            self.pin(contact.feet, &format!("{}?", game.name_of(contact.id)), REMEMBERED, false);
        }
        for told in &insight.team.told {
            if let Some(place) = told.place {
                self.pin(place, &format!("told: {}", printable(&told.event)), REMEMBERED, false);
            }
        }
        self.pin(pose.feet, &game.name_of(insight.me.id), ACTIVE, true);
    }

    fn place(&self, point: Vec3) -> Option<Pos2> {
        let seen = (self.project)(point)? * self.screen.height() / 2.0;
        Some(self.screen.center() + vec2(seen.x, seen.y))
    }

    /// The level slice of the cone at the height of the eyes, laid on the floor.
    fn cone(&self, pose: &Pose, view_deg: f32, game: &MatchView) {
        let eye = pose.eye(&game.rules().movement);
        let ends = (0..=CONE_RAYS).map(|ray| {
            let turn = (ray as f32 / CONE_RAYS as f32 - 0.5) * view_deg.to_radians();
            let reach = pose.aim.turned(turn, 0.0).forward() * CONE_M;
            pose.feet + reach * game.world().cast(eye, eye + reach).map_or(1.0, |hit| hit.fraction)
        });
        let ends: Vec<Vec3> = ends.collect();
        let mut mesh = Mesh::default();
        for pair in ends.windows(2) {
            if let [Some(a), Some(b), Some(c)] =
                [pose.feet, pair[0], pair[1]].map(|point| self.place(point))
            {
                let first = mesh.vertices.len() as u32;
                [a, b, c].into_iter().for_each(|at| mesh.colored_vertex(at, CONE));
                mesh.add_triangle(first, first + 1, first + 2);
            }
        }
        self.painter.add(mesh);
    }

    /// Draws a line between two points of the arena.
    pub fn line(&self, from: Vec3, to: Vec3, colour: Color32, dashed: bool) {
        let pieces = (from.distance(to) / PIECE_M).ceil().clamp(1.0, MOST_PIECES);
        self.stroke((0..=pieces as u32).map(|n| from.lerp(to, n as f32 / pieces)), colour, dashed);
    }

    /// Draws a line through points that are close together.
    pub(super) fn outline(&self, points: impl Iterator<Item = Vec3>, colour: Color32) {
        self.stroke(points, colour, false);
    }

    fn stroke(&self, points: impl Iterator<Item = Vec3>, colour: Color32, dashed: bool) {
        let points: Vec<Pos2> = points.filter_map(|point| self.place(point)).collect();
        for stroke in [Stroke::new(4.5_f32, SHADE), Stroke::new(2.5_f32, colour)] {
            let drawn = points.windows(2).step_by(if dashed { 2 } else { 1 });
            self.painter.extend(drawn.map(|pair| Shape::line_segment([pair[0], pair[1]], stroke)));
        }
    }

    /// Filled for something that is there, hollow for something that may not be.
    fn dot(&self, point: Vec3, colour: Color32, filled: bool) -> Option<Pos2> {
        let at = self.place(point)?;
        self.painter.circle_filled(at, 6.5, SHADE);
        self.painter.circle(
            at,
            4.0,
            if filled { colour } else { SHADE },
            Stroke::new(2.0_f32, colour),
        );
        Some(at)
    }

    /// Draws a dot with a label. Fill it for something that is there, and not for something that
    /// may be. The label is under a filled dot and over a hollow one, so that a player and the
    /// memory of them can both be read. A label that would cover another moves further out.
    pub fn pin(&self, point: Vec3, label: &str, colour: Color32, filled: bool) {
        let Some(at) = self.dot(point, colour, filled).filter(|_| !label.is_empty()) else {
            return;
        };
        let text =
            self.painter.layout_no_wrap(label.to_owned(), FontId::proportional(11.0), colour);
        let (align, offset) =
            if filled { (Align2::CENTER_TOP, 9.0) } else { (Align2::CENTER_BOTTOM, -9.0) };
        let mut rect = align.anchor_size(at + vec2(0.0, offset), text.size());
        let mut labels = self.labels.borrow_mut();
        while labels.iter().any(|other| other.intersects(rect)) {
            rect = rect.translate(vec2(0.0, (rect.height() + 3.0).copysign(offset)));
        }
        labels.push(rect);
        self.painter.rect_filled(rect.expand2(vec2(3.0, 1.0)), 3, SHADE);
        self.painter.galley(rect.min, text, colour);
    }
}

/// What a pickup gives, and when the bot expects it back.
pub(super) fn describe_pickup(pickup: &KnownPickup, insight: &Insight, game: &MatchView) -> String {
    let weapon = pickup.weapon.and_then(|id| game.rules().arsenal.get(id));
    let name = weapon.map_or(pickup.gear.name().to_owned(), |weapon| printable(&weapon.name));
    let due_s = pickup.due_s(insight.now).ceil();
    match (due_s > 0.0, pickup.timed) {
        (false, _) => name,
        (true, true) => format!("{name} in {due_s:.0} s"),
        (true, false) => format!("{name} within {due_s:.0} s"),
    }
}
