//! How a Utility state picks a child.

use super::{Chart, Machine, Stage};
use crate::language::{Curve, Measure, Style, Temperament};
use crate::mind::Question;
use glam::Vec3;

/// Places weighed for each tactic that has `position` curves, beside the one where the bot stands.
const CANDIDATES: usize = 12;
/// They lie within this many metres.
const CANDIDATE_RANGE_M: f32 = 14.0;
/// A temperament multiplies the priority of the styles that it favours by this.
const FAVOUR: f32 = 1.5;

/// What a Utility state made of one child when it last chose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub state: usize,
    /// From 0 to 1, after the temperament.
    pub priority: f32,
    pub chance: f32,
    pub position: Option<Vec3>,
}

fn favours(temperament: Temperament, style: Style) -> bool {
    match temperament {
        Temperament::Balanced => false,
        Temperament::Close => matches!(style, Style::Approach | Style::CloseAttack),
        Temperament::Cautious => matches!(style, Style::Withdraw | Style::RangedAttack),
        Temperament::Aggressive => matches!(style, Style::CloseAttack | Style::RangedAttack),
        Temperament::Defensive => style == Style::Shelter,
    }
}

impl Machine {
    /// Scores the children of `utility`, and gives the one to run.
    pub(super) fn choose(&mut self, utility: usize, stage: &mut Stage) -> Score {
        let children = &stage.chart.nodes[utility].children;
        let weighs_places =
            children.iter().any(|&c| !stage.chart.nodes[c].state.tactic.position.is_empty());
        let candidates = if weighs_places { candidates(stage) } else { Vec::new() };
        let scores: Vec<Score> =
            children.iter().map(|&child| self.score(child, &candidates, stage)).collect();
        // A tactic that is not wanted at all gains nothing from being likely to work.
        let rank = |score: &Score| (score.chance > 0.5 && score.priority > 0.0, score.priority);
        let best = scores
            .iter()
            .fold(scores[0], |best, score| if rank(score) > rank(&best) { *score } else { best });
        self.scores.insert(utility, scores);
        best
    }

    /// The best position of the tactic that `state` is in.
    pub fn position_for(&self, chart: &Chart, state: usize) -> Option<Vec3> {
        let tactic = Self::tactic_of(chart, state)?;
        self.scores
            .get(&chart.nodes[tactic].parent)?
            .iter()
            .find(|score| score.state == tactic)?
            .position
    }

    fn score(&mut self, state: usize, candidates: &[Vec3], stage: &mut Stage) -> Score {
        let tactic = &stage.chart.nodes[state].state.tactic;
        let temperament = stage.mind.traits.temperament;
        let mut asked = Question { age_s: 0.0, ..self.question(state, stage) };
        let mut best: Option<(Vec3, f32)> = None;
        for &place in candidates.iter().filter(|_| !tactic.position.is_empty()) {
            let there = Question { place, ..asked };
            let mut score = self.product(&tactic.position, &there, stage);
            if temperament == Temperament::Defensive && score > 0.0 {
                score /= 1.0 + stage.mind.measure(&Measure::Danger, &there) / 2.0;
            }
            if best.is_none_or(|(_, best)| score > best) {
                best = Some((place, score));
            }
        }
        asked.position = best.map_or(1.0, |(_, score)| score);
        let favour = if favours(temperament, tactic.style) { FAVOUR } else { 1.0 };
        Score {
            state,
            priority: (tactic.weight * self.product(&tactic.priority, &asked, stage) * favour)
                .min(1.0),
            chance: self.product(&tactic.chance, &asked, stage),
            position: best.map(|(place, _)| place),
        }
    }

    fn product(&mut self, curves: &[Curve], asked: &Question, stage: &mut Stage) -> f32 {
        let mut product = 1.0;
        for curve in curves {
            if product == 0.0 || !self.spend(1) {
                return 0.0;
            }
            product *= curve.score(stage.mind.measure(&curve.of, asked));
        }
        product
    }
}

fn candidates(stage: &mut Stage) -> Vec<Vec3> {
    let feet = stage.mind.me.body.feet;
    let near = stage.arena.spots_near(feet, feet, CANDIDATE_RANGE_M);
    let drawn = (0..CANDIDATES).filter_map(|_| stage.mind.random.pick(&near).copied());
    std::iter::once(feet).chain(drawn).collect()
}
