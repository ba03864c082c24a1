//! Mixtures of product distributions.

use serde::{Deserialize, Serialize};

use super::semiring::mean;
use crate::exact::Big;

/// `means[k][i]` is the probability that bit i is 1 in product k. Weights need not sum to 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mixture<T = Big> {
    pub weights: Vec<T>,
    pub means: Vec<Vec<T>>,
}

impl<T> Mixture<T> {
    pub fn bits(&self) -> usize {
        self.means[0].len()
    }

    pub fn map<U>(&self, convert: impl Fn(&T) -> U) -> Mixture<U> {
        let all = |values: &Vec<T>| values.iter().map(&convert).collect();
        Mixture { weights: all(&self.weights), means: self.means.iter().map(all).collect() }
    }
}

impl Mixture {
    /// The unnormalised mixture of the products with these weights at 00…0 and these odds.
    pub fn from_odds<'a>(products: impl Iterator<Item = (&'a Big, &'a [Big])>) -> Self {
        let product = |(at_zero, odds): (&Big, &[Big])| -> (Big, Vec<Big>) {
            crate::interrupt::heed();
            let mass = odds.iter().fold(at_zero.clone(), |mass, odds| mass * (odds + Big::from(1)));
            (mass, odds.iter().map(mean).collect())
        };
        let (weights, means) = products.map(product).unzip();
        Self { weights, means }
    }

    /// The unnormalised table.
    pub fn table(&self) -> Vec<Big> {
        let mut table = vec![Big::from(0); 1 << self.bits()];
        for (weight, means) in self.weights.iter().zip(&self.means) {
            let mut term = vec![weight.clone()];
            for mean in means {
                crate::interrupt::heed();
                term = term.iter().flat_map(|entry| [entry - entry * mean, entry * mean]).collect();
            }
            table.iter_mut().zip(term).for_each(|(sum, entry)| *sum += entry);
        }
        table
    }
}

impl Mixture<f64> {
    pub fn probabilities(&self) -> Vec<f64> {
        let total: f64 = self.weights.iter().sum();
        let mut table = vec![0.0; 1 << self.bits()];
        for (weight, means) in self.weights.iter().zip(&self.means) {
            let term = means.iter().fold(vec![weight / total], |term, mean| {
                term.iter().flat_map(|entry| [entry * (1.0 - mean), entry * mean]).collect()
            });
            table.iter_mut().zip(term).for_each(|(sum, entry)| *sum += entry);
        }
        table
    }
}
