//! How a Utility state picks a child.

use super::{Chart, Factor, Machine, Score, Stage};
use crate::language::{Curve, Kind, Measure, Style, Temperament, Words};
use crate::mind::{Leaning, Mind, Question};
use crate::work::price;
use glam::Vec3;

/// Places weighed for each tactic that has `position` curves, beside the one where the bot stands.
const CANDIDATES: usize = 12;
/// They lie within this many metres.
const CANDIDATE_RANGE_M: f32 = 14.0;
/// A temperament multiplies the priority of the styles that it favours by this.
const FAVOUR: f32 = 1.5;
/// It multiplies the priority of those that it shuns by this.
const SHUN: f32 = 0.25;

fn product(factors: &[Factor]) -> f32 {
    factors.iter().map(|factor| factor.score).product()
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

/// What the bot's temperament multiplies the priority of `style` by, if anything.
fn leaning(mind: &Mind, style: Style) -> Option<f32> {
    let temperament = mind.traits.temperament;
    let of_mode = mind.mode_senses.iter().find_map(|senses| senses.leaning(temperament, style));
    match of_mode.or(favours(temperament, style).then_some(Leaning::Favours))? {
        Leaning::Favours => Some(FAVOUR),
        Leaning::Shuns => Some(SHUN),
    }
}

impl Machine {
    /// Scores the children of `utility`, and gives the one to run.
    pub(super) fn choose(&mut self, utility: usize, stage: &mut Stage) -> Score {
        let children = &stage.chart.nodes[utility].children;
        let weighs_places =
            children.iter().any(|&c| !stage.chart.nodes[c].state.tactic.position.is_empty());
        let candidates =
            if weighs_places && !self.overran { candidates(stage) } else { Vec::new() };
        let scores: Vec<Score> =
            children.iter().map(|&child| self.score(child, &candidates, stage)).collect();
        self.spend((scores.len() + 1) * price::TACTIC, stage);
        // A tactic that is not wanted at all gains nothing from being likely to work.
        let rank = |score: &Score| (score.chance > 0.5 && score.priority > 0.0, score.priority);
        let best = scores
            .iter()
            .fold(&scores[0], |best, score| if rank(score) > rank(best) { score } else { best })
            .clone();
        self.scores.insert(utility, scores);
        best
    }

    /// For a state whose child is entered without being chosen. A tactic still needs its position.
    pub(super) fn find_positions(&mut self, parent: usize, stage: &mut Stage) {
        if stage.chart.kind(parent) == Kind::Utility {
            self.choose(parent, stage);
        }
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
            let mut score = product(&self.read(&tactic.position, &there, stage));
            if temperament == Temperament::Defensive && score > 0.0 {
                score /= 1.0 + stage.mind.measure(&Measure::Danger, &there) / 2.0;
            }
            if best.is_none_or(|(_, best)| score > best) {
                best = Some((place, score));
            }
        }
        asked.position = best.map_or(1.0, |(_, score)| score);
        let constant = |name, score| Factor { name, value: None, score };
        let mut priority_factors = vec![constant("weight", tactic.weight)];
        priority_factors
            .extend(leaning(stage.mind, tactic.style).map(|it| constant("temperament", it)));
        priority_factors.extend(self.read(&tactic.priority, &asked, stage));
        let chance_factors = self.read(&tactic.chance, &asked, stage);
        Score {
            state,
            priority: product(&priority_factors).min(1.0),
            chance: product(&chance_factors),
            position: best.map(|(place, _)| place),
            priority_factors,
            chance_factors,
        }
    }

    fn read(&mut self, curves: &[Curve], asked: &Question, stage: &mut Stage) -> Vec<Factor> {
        let mut factors = Vec::new();
        for curve in curves {
            let value =
                self.spend(price::WORD, stage).then(|| stage.mind.measure(&curve.of, asked));
            let score = value.map_or(0.0, |value| curve.score(value));
            factors.push(Factor { name: curve.of.name(), value, score });
            if score == 0.0 {
                break;
            }
        }
        factors
    }
}

fn candidates(stage: &mut Stage) -> Vec<Vec3> {
    let feet = stage.mind.me.body.feet;
    let near = stage.arena.spots_near(feet, feet, CANDIDATE_RANGE_M);
    let drawn = (0..CANDIDATES).filter_map(|_| stage.mind.random.pick(&near).copied());
    std::iter::once(feet).chain(drawn).collect()
}
