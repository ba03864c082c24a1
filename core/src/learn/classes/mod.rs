//! Mixtures of products as latent class models, whose variables may have any number of levels.

mod em;
mod patterns;

use rand::RngExt;

use crate::job::Generator;
use crate::model::Mixture;
pub use em::Descent;
pub use patterns::Patterns;

/// Probabilities stay this far from 0, so that every logarithm is finite.
const MARGIN: f64 = 1e-15;

/// A point of the model, as lines with an entry for each class. The first line has the shares. Then comes
/// a line for each level of each variable, with its probability in each class.
#[derive(Clone)]
pub struct Classes {
    count: usize,
    entries: Vec<f64>,
}

impl Classes {
    /// Classes of equal shares, with random probabilities.
    pub fn random(count: usize, levels: &[usize], random: &mut Generator) -> Self {
        let lines = 1 + levels.iter().sum::<usize>();
        let draw = |at| if at < count { 1.0 } else { random.random_range(0.1..0.9) };
        let mut classes = Self { count, entries: (0..lines * count).map(draw).collect() };
        classes.normalise(levels);
        classes
    }

    /// Makes one class small, and moves it close to a row of the data. EM seldom finds such a class by itself.
    pub fn seed(&mut self, class: usize, levels: &[usize], row: &[u8]) {
        self.entries[class] = 0.2 / self.count as f64;
        let mut line = 1;
        for (&count, &own) in levels.iter().zip(row) {
            for level in 0..count {
                let weight = if level == usize::from(own) { 10.0 * count as f64 } else { 1.0 };
                self.entries[(line + level) * self.count + class] = weight;
            }
            line += count;
        }
        self.normalise(levels);
    }

    /// The means of a mixture have a column for each level of each variable but its first.
    pub fn of_mixture(mixture: &Mixture<f64>, levels: &[usize]) -> Self {
        let mut entries = mixture.weights.clone();
        let mut start = 0;
        for count in levels {
            let columns = start..start + count - 1;
            let rest = |means: &Vec<f64>| 1.0 - means[columns.clone()].iter().sum::<f64>();
            entries.extend(mixture.means.iter().map(rest));
            for column in columns {
                entries.extend(mixture.means.iter().map(|means| means[column]));
            }
            start += count - 1;
        }
        let mut classes = Self { count: mixture.weights.len(), entries };
        classes.normalise(levels);
        classes
    }

    /// The same point, with the largest class first.
    pub fn to_mixture(&self, levels: &[usize]) -> Mixture<f64> {
        let mut order = Vec::from_iter(0..self.count);
        order.sort_by(|&a, &b| self.entries[b].total_cmp(&self.entries[a]));
        let means = |&class: &usize| {
            let mut entries = self.entries.iter().skip(self.count + class).step_by(self.count);
            let mut means = Vec::new();
            for &count in levels {
                means.extend(entries.by_ref().take(count).skip(1));
            }
            means
        };
        let weights = order.iter().map(|&class| self.entries[class]).collect();
        Mixture { weights, means: order.iter().map(means).collect() }
    }

    /// Scales the shares, and the levels of each variable in each class, to sum to 1.
    #[inline(always)]
    fn normalise(&mut self, levels: &[usize]) {
        #[inline(always)]
        fn scale(entries: &mut [f64], stride: usize) {
            let positive = |entry: &f64| entry.max(f64::MIN_POSITIVE);
            let factor = 1.0 / entries.iter().step_by(stride).map(positive).sum::<f64>();
            for entry in entries.iter_mut().step_by(stride) {
                *entry = (positive(entry) * factor).clamp(MARGIN, 1.0 - MARGIN);
            }
        }
        let (shares, mut rest) = self.entries.split_at_mut(self.count);
        scale(shares, 1);
        for count in levels {
            let lines;
            (lines, rest) = rest.split_at_mut(count * self.count);
            (0..self.count).for_each(|class| scale(&mut lines[class..], self.count));
        }
    }
}
