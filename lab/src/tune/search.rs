//! CMA-ES over the ranges of named parameters.

use genoxide::algorithm::Algorithm;
use genoxide::prelude::{Cmaes, Fitness, Real};
use ringer_bots::language::{NamedParameter, Values};
use ringer_game::{Error, Result};

/// A match is noisy, and a larger generation than the usual smallest averages more of that away.
const MIN_POPULATION: usize = 10;

/// A search for the values with the highest score. It starts at the declared values.
pub(super) struct Search<'a> {
    parameters: &'a [NamedParameter],
    strategy: Cmaes,
}

impl<'a> Search<'a> {
    /// The candidates in each generation, for so many parameters.
    pub fn population(parameters: usize) -> usize {
        Cmaes::default_population_size(parameters).max(MIN_POPULATION)
    }

    pub fn new(parameters: &'a [NamedParameter], seed: u64) -> Result<Self> {
        let ranges = parameters.iter().map(|it| f64::from(it.min)..=f64::from(it.max));
        let start: Vec<f64> = parameters.iter().map(|it| it.value.into()).collect();
        let strategy = Cmaes::builder(Real::new(ranges).map_err(Error::new)?)
            .population_size(Self::population(parameters.len()))
            .initial_mean(start.into())
            .maximize()
            .seed(seed);
        Ok(Self { parameters, strategy: strategy.build().map_err(Error::new)? })
    }

    /// The candidates of the next generation.
    pub fn ask(&mut self) -> Vec<Values> {
        self.strategy.ask().iter().map(|point| values_at(point, self.parameters)).collect()
    }

    /// Learns from the score of each candidate. One that could not play has none.
    pub fn tell(&mut self, scores: &[Option<f64>]) -> Result<()> {
        let fitness = |score: &Option<f64>| score.map_or(Fitness::invalid(), Fitness::new);
        self.strategy.tell(&scores.iter().map(fitness).collect::<Vec<_>>()).map_err(Error::new)
    }

    /// The values round which the candidates are now drawn.
    pub fn centre(&self) -> Values {
        values_at(&self.strategy.mean(), self.parameters)
    }
}

fn values_at(point: &[f64], parameters: &[NamedParameter]) -> Values {
    parameters.iter().zip(point).map(|(it, &value)| (it.name.clone(), it.nearest(value))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use ringer_rules::Random;

    fn searched(generations: u32, mut score: impl FnMut(f64, f64) -> Option<f64>) -> [f32; 2] {
        let parameter = |name: &str, step| {
            let (name, note) = (name.to_owned(), String::new());
            NamedParameter { name, value: -4.0, min: -5.0, max: 5.0, step, note }
        };
        let parameters = [parameter("x", 0.0), parameter("y", 0.25)];
        let mut search = Search::new(&parameters, 1).unwrap();
        for _ in 0..generations {
            let scores: Vec<_> =
                search.ask().iter().map(|it| score(it["x"].into(), it["y"].into())).collect();
            search.tell(&scores).unwrap();
        }
        ["x", "y"].map(|name| search.centre()[name])
    }

    #[test]
    fn it_finds_the_top_through_noise_at_an_end_and_beside_values_that_cannot_play() {
        let hill = |x: f64, y: f64| -(x - 1.3).powi(2) - 4.0 * (y - 2.25).powi(2);
        assert_eq!(searched(40, |x, y| Some(hill(x, y))), [1.3, 2.25]);
        assert_eq!(searched(40, |x, y| Some(x - y)), [5.0, -5.0]);
        assert_eq!(searched(40, |x, y| (x <= y).then(|| hill(x, y))), [1.3, 2.25]);
        let mut luck = Random::default();
        let [x, y] = searched(15, |x, y| Some(hill(x, y) + f64::from(luck.between(-1.0, 1.0))));
        assert!(hill(x.into(), y.into()) > -1.0, "{x}, {y}");
    }
}
