//! In the bot debugger, what a duellist has learned of its rival's actions.

use crate::DuelController;
use crate::bots::{DuelSenses, Estimate, Study};
use crate::combat::{ActionId, Duellist};
use glam::Vec3;
use ringer_bots::Insight;
use ringer_rules::{NetId, printable};
use ringer_view::MatchView;
use ringer_view::debugger::palette::{QUIET, REMEMBERED};
use ringer_view::debugger::{DebuggerPart, Marks};
use ringer_view::egui::Ui;

pub(super) struct RivalsAttacks;

impl DebuggerPart for RivalsAttacks {
    fn show_opponent(&self, ui: &mut Ui, insight: &Insight, view: &MatchView, id: NetId) {
        if let Some(senses) = insight.senses::<DuelSenses>() {
            list(ui, view, id, senses.study_of(id));
        }
    }

    fn mark(&self, marks: &Marks, insight: &Insight, view: &MatchView) {
        let Some(senses) = insight.senses::<DuelSenses>() else { return };
        for contact in &insight.contacts {
            for (name, circle) in
                reaches(view, contact.id, senses.study_of(contact.id), contact.feet)
            {
                for pair in circle.windows(2) {
                    marks.line(pair[0], pair[1], REMEMBERED, false);
                }
                marks.pin(circle[0], &name, REMEMBERED, false);
            }
        }
    }
}

fn name_of(game: &MatchView, action: ActionId) -> String {
    let action = game.tuning::<Duellist>().and_then(|repertoire| repertoire.get(action));
    action.map(|action| printable(&action.name)).unwrap_or_default()
}

/// Each attack that it has watched, and whether the rival has it now.
fn attacks(game: &MatchView, rival: NetId, study: &Study) -> Vec<(String, Estimate, bool)> {
    let stance = game.look_of::<DuelController>(rival).map(|(_, look)| look.stance);
    let own = game.pawn::<Duellist>().filter(|_| rival == game.me()).map(|own| own.stance);
    let is_held = |id: ActionId| stance.or(own).is_some_and(|it| it.action_in(id.slot) == id);
    let attacks = study.estimates().filter(|(_, estimate)| estimate.reach_m > 0.0);
    attacks.map(|(id, estimate)| (name_of(game, id), estimate, is_held(id))).collect()
}

fn list(ui: &mut Ui, game: &MatchView, rival: NetId, study: &Study) {
    for (name, Estimate { reach_m, windup_s, damage, .. }, is_held) in attacks(game, rival, study) {
        let line = format!("{name}: {reach_m:.1} m, after {windup_s:.2} s, for {damage:.0}");
        ui.colored_label(if is_held { ui.visuals().text_color() } else { QUIET }, line);
    }
    for (by, own, share) in study.cancels() {
        ui.label(format!(
            "{} stops {:.0}% of {}",
            name_of(game, by),
            share * 100.0,
            name_of(game, own)
        ));
    }
}

/// For each attack that the rival has now: its name, and the circle that it is thought to reach.
fn reaches(game: &MatchView, rival: NetId, study: &Study, feet: Vec3) -> Vec<(String, Vec<Vec3>)> {
    let circle = |radius: f32| {
        let turns = (0..=48_u8).map(|step| f32::from(step) / 48.0 * std::f32::consts::TAU);
        turns.map(|turn| feet + Vec3::new(turn.cos(), 0.0, turn.sin()) * radius).collect()
    };
    let held = attacks(game, rival, study).into_iter().filter(|(.., is_held)| *is_held);
    held.map(|(name, estimate, _)| (name, circle(estimate.reach_m))).collect()
}
