//! The last few measurements of something that jitters.

use std::collections::VecDeque;

#[derive(Debug, Default)]
pub(crate) struct Samples<const COUNT: usize> {
    in_order: VecDeque<f64>,
    by_size: Vec<f64>,
}

impl<const COUNT: usize> Samples<COUNT> {
    pub fn push(&mut self, sample: f64) {
        if self.in_order.len() == COUNT {
            self.forget_oldest();
        }
        self.in_order.push_back(sample);
        self.by_size.insert(self.place_of(sample), sample);
    }

    pub fn forget_oldest(&mut self) {
        if let Some(oldest) = self.in_order.pop_front() {
            self.by_size.remove(self.place_of(oldest));
        }
    }

    fn place_of(&self, sample: f64) -> usize {
        self.by_size.partition_point(|&other| other < sample)
    }

    /// The mean without the highest and lowest tenths. A stall does not move it, and unlike a
    /// median it does not jump when samples come in whole ticks.
    pub fn typical(&self) -> Option<f64> {
        let cut = self.by_size.len() / 10;
        let middle = &self.by_size[cut..self.by_size.len() - cut];
        (!middle.is_empty()).then(|| middle.iter().sum::<f64>() / middle.len() as f64)
    }

    /// The value that `share` of the samples are below, or 0 if there are no samples.
    pub fn quantile(&self, share: f64) -> f64 {
        let index = (self.by_size.len().saturating_sub(1) as f64 * share).round() as usize;
        self.by_size.get(index).copied().unwrap_or(0.0)
    }
}
