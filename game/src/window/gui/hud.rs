//! What is drawn over the match while it is played.

use super::messages::Messages;
use super::net_graph::NetGraph;
use super::theme::{ACCENT, DANGER, INK, MUTED, SMOKE, bold, tab};
use super::{Overlay, scores};
use crate::Cue;
use crate::client::{MatchView, Soldier, Statistics};
use crate::scripts::{HealthSync, Nametag, Phase, PlayerStats, Respawner};
use crate::window::present::{Camera, Presenter};
use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Ui, Vec2, vec2};
use glam::Vec3;
use ringer_rules::weapons::Weapon;
use std::f32::consts::FRAC_PI_2;

/// The size of the health and ammunition boxes.
const GAUGE: Vec2 = vec2(230.0, 70.0);

#[derive(Default)]
pub(in crate::window) struct Hud {
    messages: Messages,
    net_graph: NetGraph,
    /// Each of these is 1 when it happens, and fades to 0.
    hurt: f32,
    hit: f32,
    kill: f32,
    hurt_from: Vec3,
    killer: Option<String>,
}

impl Hud {
    pub fn toggle_net_graph(&mut self) {
        self.net_graph.is_shown = !self.net_graph.is_shown;
    }

    pub fn update(&mut self, view: &MatchView, cues: &[Cue], statistics: Statistics, dt: f32) {
        self.messages.update(view, cues, dt);
        self.net_graph.update(statistics, view.drawing_delay(), dt);
        for (level, seconds) in [(&mut self.hurt, 0.7), (&mut self.hit, 0.2), (&mut self.kill, 0.5)]
        {
            *level = (*level - dt / seconds).max(0.0);
        }
        for cue in cues {
            match *cue {
                Cue::Hurt { from } => (self.hurt, self.hurt_from) = (1.0, from),
                Cue::HitLanded => self.hit = 1.0,
                Cue::Death { killer, .. } if killer == Some(view.me()) => self.kill = 1.0,
                Cue::Death { victim, killer, .. } if victim == view.me() => {
                    self.killer = killer.map(|killer| view.name_of(killer))
                }
                _ => {}
            }
        }
    }

    pub fn show(
        &self,
        ui: &Ui,
        view: &MatchView,
        presenter: &Presenter,
        overlay: &Overlay,
        wants_scores: bool,
    ) {
        let (painter, screen) = (ui.painter(), ui.ctx().content_rect());
        if view.status().phase != Phase::Results {
            nametags(painter, screen, view, presenter.camera());
            match view.soldier() {
                Some(soldier) => self.alive(painter, screen, view, &soldier, presenter.camera()),
                None => self.absent(painter, screen, view, presenter),
            }
            clock(painter, screen, view);
            if wants_scores {
                scores::scoreboard(ui, view);
            }
        }
        self.messages.show(painter, screen, matches!(overlay, Overlay::Chat(_)));
        self.net_graph.show(painter, screen.left_top() + vec2(24.0, 20.0));
    }

    fn alive(
        &self,
        painter: &Painter,
        screen: Rect,
        view: &MatchView,
        soldier: &Soldier,
        camera: &Camera,
    ) {
        let Some(health) = view.script::<HealthSync>(view.me()) else { return };
        vignette(
            painter,
            screen,
            (self.hurt * 0.55).max(if health.is_critical() { 0.28 } else { 0.0 }),
        );
        let colour = if health.is_critical() { DANGER } else { INK };
        let left = Align2::LEFT_BOTTOM.anchor_size(screen.left_bottom() + vec2(24.0, -24.0), GAUGE);
        gauge(painter, left, "HEALTH", health.health(), health.share(), colour);

        let (centre, loadout, arsenal) = (screen.center(), &soldier.loadout, &view.rules().arsenal);
        let bearing = vec2(
            self.hurt_from.dot(camera.aim().right()),
            -self.hurt_from.dot(camera.aim().forward()),
        );
        if self.hurt > 0.0 && bearing.length() > 0.1 {
            arc(
                painter,
                centre,
                110.0,
                bearing.angle() - 0.35,
                0.7,
                Stroke::new(7.0_f32, DANGER.gamma_multiply(self.hurt)),
            );
        }
        let Some(weapon) = arsenal.get(loadout.current) else { return };
        self.crosshair(painter, screen, weapon, loadout.charged(weapon), camera);

        let magazine = loadout.magazine(loadout.current);
        let (title, colour) = if magazine.overheated {
            ("OVERHEATED".to_owned(), DANGER)
        } else {
            (weapon.name.to_uppercase(), tint(weapon))
        };
        let right =
            Align2::RIGHT_BOTTOM.anchor_size(screen.right_bottom() + vec2(-24.0, -24.0), GAUGE);
        gauge(
            painter,
            right,
            &title,
            magazine.rounds(weapon).floor(),
            magazine.rounds(weapon) / weapon.pool as f32,
            colour,
        );
        let mut at = right.right_top() - vec2(0.0, 4.0);
        for (id, weapon) in
            arsenal.iter().filter(|(id, _)| loadout.owns(*id)).collect::<Vec<_>>().into_iter().rev()
        {
            let colour = if id == loadout.current { INK } else { MUTED };
            let parts = [
                (&*format!("{}  ", weapon.name), colour),
                (&*(id.slot() % 10).to_string(), tint(weapon)),
            ];
            at.y -= tab(painter, at, Align2::RIGHT_BOTTOM, bold(13.0), &parts).height() + 3.0;
        }
    }

    fn crosshair(
        &self,
        painter: &Painter,
        screen: Rect,
        weapon: &Weapon,
        charge: f32,
        camera: &Camera,
    ) {
        let centre = screen.center();
        let edge = camera.project(
            camera.eye()
                + camera.aim().direction()
                + camera.aim().right() * weapon.spread_deg.to_radians().tan(),
        );
        let gap = edge.map_or(0.0, |edge| edge.length() * screen.height() / 2.0).max(5.0);
        let strokes = |turn: f32, from: f32, to: f32, colour: Color32| {
            for direction in
                [0.0, 1.0, 2.0, 3.0].map(|quarter| Vec2::angled((quarter + turn) * FRAC_PI_2))
            {
                // A dark edge keeps it visible on white walls.
                let outline = Stroke::new(4.0_f32, Color32::from_black_alpha(colour.a() / 3 * 2));
                painter.line_segment(
                    [centre + direction * (from - 1.0), centre + direction * (to + 1.0)],
                    outline,
                );
                painter.line_segment(
                    [centre + direction * from, centre + direction * to],
                    Stroke::new(2.0_f32, colour),
                );
            }
        };
        strokes(0.0, gap, gap + 7.0, Color32::WHITE);
        painter.circle(
            centre,
            1.2,
            Color32::WHITE,
            Stroke::new(1.0_f32, Color32::from_black_alpha(170)),
        );
        strokes(0.5, 9.0, 17.0, ACCENT.gamma_multiply(self.hit));
        strokes(0.5, 10.0, 25.0, DANGER.gamma_multiply(self.kill));
        if charge > 0.0 {
            arc(
                painter,
                centre,
                28.0,
                -FRAC_PI_2,
                charge * std::f32::consts::TAU,
                Stroke::new(4.0_f32, tint(weapon)),
            );
        }
    }

    /// For a spectator, or a player who waits to spawn.
    fn absent(&self, painter: &Painter, screen: Rect, view: &MatchView, presenter: &Presenter) {
        let at = screen.center_bottom() - vec2(0.0, 150.0);
        let (headline, detail) =
            if view.script::<PlayerStats>(view.me()).is_some_and(|stats| stats.spectating) {
                let headline = presenter
                    .followed()
                    .map_or("Free camera".to_owned(), |player| view.name_of(player));
                (headline, "Click: next player · Space: free camera or follow".to_owned())
            } else {
                let wait = view
                    .script::<Respawner>(view.me())
                    .and_then(Respawner::due)
                    .map_or(0.0, |due| view.seconds_until(due));
                painter.rect_filled(screen, 0, Color32::from_rgba_unmultiplied(40, 8, 6, 110));
                if wait == 0.0 {
                    return;
                }
                (
                    self.killer
                        .as_ref()
                        .map_or("Destroyed".to_owned(), |killer| format!("Destroyed by {killer}")),
                    format!("Back in {}", wait.ceil()),
                )
            };
        tab(painter, at, Align2::CENTER_BOTTOM, bold(26.0), &[(&headline, INK)]);
        tab(
            painter,
            at + vec2(0.0, 6.0),
            Align2::CENTER_TOP,
            FontId::proportional(16.0),
            &[(&detail, INK)],
        );
    }
}

fn tint(weapon: &Weapon) -> Color32 {
    Color32::from_rgb(weapon.tint.red, weapon.tint.green, weapon.tint.blue)
}

fn nametags(painter: &Painter, screen: Rect, view: &MatchView, camera: &Camera) {
    // A player's own pose is never among these, so their own tag is never drawn.
    for (id, pose) in view.poses() {
        let anchor = view
            .script::<Nametag>(id)
            .and_then(|tag| tag.anchor(&pose, &view.rules().movement, view.world(), camera.eye()));
        if let Some(seen) = anchor.and_then(|anchor| camera.project(anchor)) {
            let at = screen.center() + vec2(seen.x, seen.y) * screen.height() / 2.0;
            tab(painter, at, Align2::CENTER_BOTTOM, bold(12.0), &[(&view.name_of(id), INK)]);
        }
    }
}

fn clock(painter: &Painter, screen: Rect, view: &MatchView) {
    let (status, standings) = (view.status(), view.standings());
    let left = status.ends.map(|ends| view.seconds_until(ends).ceil() as u32);
    let own = (1..).zip(&standings).find(|(_, (id, _))| *id == view.me());
    let (headline, detail) = match status.phase {
        Phase::Lobby => (
            "Warm-up".to_owned(),
            Some(format!(
                "Waiting for players: {} of {} · Esc to change your name",
                standings.len(),
                status.min_players
            )),
        ),
        Phase::Countdown => (format!("Starting in {}", left.unwrap_or(0).max(1)), None),
        Phase::Playing | Phase::Results => {
            let goal = status.score_limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
            let standing = own.map(|(rank, (_, stats))| {
                format!("Place {rank} of {} · Score {}{goal}", standings.len(), stats.tally().score)
            });
            (
                left.map_or("No time limit".to_owned(), |left| {
                    format!("{}:{:02}", left / 60, left % 60)
                }),
                standing,
            )
        }
    };
    let top = tab(
        painter,
        screen.center_top() + vec2(0.0, 18.0),
        Align2::CENTER_TOP,
        bold(22.0),
        &[(&headline, INK)],
    );
    detail.inspect(|detail| {
        _ = tab(
            painter,
            top.center_bottom() + vec2(0.0, 3.0),
            Align2::CENTER_TOP,
            FontId::proportional(13.0),
            &[(detail, INK)],
        )
    });
}

fn gauge(painter: &Painter, rect: Rect, title: &str, number: f32, share: f32, colour: Color32) {
    painter.rect_filled(rect, 4, SMOKE);
    let inside = rect.shrink2(vec2(14.0, 12.0));
    let bar = inside.with_min_y(inside.bottom() - 7.0);
    painter.text(
        bar.left_top() - vec2(0.0, 2.0),
        Align2::LEFT_BOTTOM,
        format!("{number:.0}"),
        bold(36.0),
        colour,
    );
    painter.text(bar.right_top() - vec2(0.0, 8.0), Align2::RIGHT_BOTTOM, title, bold(12.0), INK);
    painter.rect_filled(bar, 2, Color32::from_white_alpha(35));
    painter.rect_filled(
        bar.with_max_x(bar.left() + bar.width() * share.clamp(0.0, 1.0)),
        2,
        colour,
    );
}

fn arc(painter: &Painter, centre: Pos2, radius: f32, start: f32, sweep: f32, stroke: Stroke) {
    let points = (0..=32_u8)
        .map(|step| centre + Vec2::angled(start + sweep * f32::from(step) / 32.0) * radius);
    painter.add(Shape::line(points.collect(), stroke));
}

/// Reddens the edges of the screen.
fn vignette(painter: &Painter, screen: Rect, strength: f32) {
    if strength <= 0.0 {
        return;
    }
    let corners =
        |rect: Rect| [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()];
    let mut mesh = Mesh::default();
    for (index, (outer, inner)) in
        (0..).zip(corners(screen).into_iter().zip(corners(screen.shrink(screen.height() * 0.22))))
    {
        mesh.colored_vertex(
            outer,
            Color32::from_rgba_unmultiplied(220, 20, 10, (strength * 255.0) as u8),
        );
        // Not quite clear, or the colour would be lost with the alpha and fade through black.
        mesh.colored_vertex(inner, Color32::from_rgba_premultiplied(1, 0, 0, 1));
        let (here, next) = (index * 2, (index * 2 + 2) % 8);
        mesh.add_triangle(here, next, here + 1);
        mesh.add_triangle(next, next + 1, here + 1);
    }
    painter.add(mesh);
}
