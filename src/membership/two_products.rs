//! Deciding whether a table is a mixture of two products.
//!
//! In such a mixture, bit i is 1 with probability meanᵢ + slopeᵢ·Z, where Z is a centred variable with
//! two values. The covariances and one third moment determine the slopes and Z, so there is only one
//! candidate to try. If it fails, then by Allman, Rhodes, Sturmfels and Zwiernik (2015) a flattening has
//! rank above two, or the table is not log-supermodular however its bits are negated.

use itertools::{Itertools, iproduct};
use malachite::base::num::arithmetic::traits::CheckedSqrt;
use serde::Serialize;

use crate::cube::bit;
use crate::exact::{Big, Rational, decimal, exponential, float, integers, length, logarithm};
use crate::job::{Job, PER_BIT, Pace, Timed};
use crate::model::{Mixture, Parameters};
use crate::sets::modes::witness::Point;

/// The values of Z are the roots of z² = sum·z + variance.
#[derive(Serialize)]
pub(crate) struct TwoProducts {
    means: Vec<Rational>,
    slopes: Vec<Rational>,
    sum: Rational,
    variance: Rational,
}

/// The table as a mixture of two products, or `None` if it is not one, if it is a single product, or
/// if time runs out.
pub(crate) fn solve(table: &[Big], job: &Job) -> Option<TwoProducts> {
    let n = table.len().ilog2() as usize;
    let total: Big = table.iter().sum();
    let moment = |axes: &[usize]| {
        let on = (0..table.len()).filter(|&x| axes.iter().all(|&i| bit(n, x, i) == 1));
        on.map(|x| &table[x]).sum::<Big>() / &total
    };
    let means = (0..n).map(|i| moment(&[i])).collect_vec();
    let covariance = |i: usize, j: usize| moment(&[i, j]) - &means[i] * &means[j];
    let [i, j] = (0..n).array_combinations().find(|&[i, j]| covariance(i, j) != 0)?;
    // Z is scaled so that slopeᵢ = 1. The sum of its values is its third moment over its variance.
    let (variance, sum) = match (0..n).find(|&k| k != i && k != j && covariance(j, k) != 0) {
        Some(k) => {
            let [ij, ik, jk] = [covariance(i, j), covariance(i, k), covariance(j, k)];
            let central = moment(&[i, j, k])
                - &means[i] * &jk
                - &means[j] * &ik
                - &means[k] * &ij
                - &means[i] * &means[j] * &means[k];
            (ij * ik / &jk, central / jk)
        }
        // If only two bits are dependent, then the first of them can serve as the hidden variable.
        None => (covariance(i, i), Big::from(1) - (&means[i] << 1_u64)),
    };
    if variance <= 0 {
        return None;
    }
    let slope = |l: usize| Rational(if l == i { 1.into() } else { covariance(i, l) / &variance });
    let found = TwoProducts {
        slopes: (0..n).map(slope).collect(),
        means: means.iter().cloned().map(Rational).collect(),
        sum: Rational(sum),
        variance: Rational(variance),
    };
    found.gives(table, total, job).ok()?.then_some(found)
}

impl TwoProducts {
    /// The mixture, if its parameters are rational.
    pub fn exactly(&self) -> Option<Mixture> {
        self.discriminant().checked_sqrt().map(|root| self.mixture(root))
    }

    fn discriminant(&self) -> Big {
        &self.sum.0 * &self.sum.0 + (&self.variance.0 << 2_u64)
    }

    /// Whether this is a mixture, with all probabilities in [0, 1], and its table is `table`.
    fn gives(&self, table: &[Big], total: Big, job: &Job) -> Timed<bool> {
        let (sum, variance) = (&self.sum.0, &self.variance.0);
        // Each entry is constant + linear·Z, reduced by the equation of Z.
        let mut entries = vec![[total, 0.into()]];
        let mut pace = Pace::new(job);
        for (Rational(mean), Rational(slope)) in self.means.iter().zip(&self.slopes) {
            // This is the product of a + b·z over both values z, so it is negative if the sign changes.
            let product_of_values = |a: &Big, b: &Big| a * (a + b * sum) - b * b * variance;
            if product_of_values(mean, slope) < 0
                || product_of_values(&(mean - Big::from(1)), slope) < 0
            {
                return Ok(false);
            }
            // An entry splits into its parts with the next bit off and on.
            let split = |[a, b]: [Big; 2]| {
                pace.spend(PER_BIT * length([&a, &b]) as usize)?;
                let square = &b * slope;
                let on = [&a * mean + &square * variance, &a * slope + &b * mean + square * sum];
                Ok([[a - &on[0], b - &on[1]], on])
            };
            entries = entries.into_iter().map(split).flatten_ok().collect::<Timed<_>>()?;
        }
        Ok(entries.iter().map(|entry| &entry[0]).eq(table))
    }

    /// The mixture, given the square root of the discriminant.
    fn mixture(&self, root: Big) -> Mixture {
        // The root of larger magnitude is computed without cancellation, and the product is −variance.
        let far = (if self.sum.0 < 0 { &self.sum.0 - root } else { &self.sum.0 + root }) >> 1_u64;
        let near = -&self.variance.0 / &far;
        let means = |z: &Big| {
            let mean = |(mean, slope): (&Rational, &Rational)| &mean.0 + &slope.0 * z;
            self.means.iter().zip(&self.slopes).map(mean).collect()
        };
        let weights = vec![&near / (&near - &far), &far / (&far - &near)];
        Mixture { weights, means: vec![means(&far), means(&near)] }
    }

    pub fn approximation(&self) -> Parameters {
        let mixture = self.mixture(exponential(logarithm(&self.discriminant()) / 2.0));
        Point::Mixture(mixture.map(|value| decimal(float(value).clamp(0.0, 1.0)))).parameters()
    }
}

/// Quadruples of states x, y, u, v with p(x)p(y) > p(u)p(v), where u and v are the meet and the join of
/// x and y. Between them they refute log-supermodularity for every choice of bits to negate.
pub(super) fn violations(table: &[Big]) -> Option<Vec<[usize; 4]>> {
    let n = table.len().ilog2() as usize;
    let (p, _) = integers(table);
    let support = (0..p.len()).filter(|&x| p[x] > 0).collect_vec();
    let mut found: Vec<[usize; 4]> = Vec::new();
    // Negating all bits only exchanges meets and joins, so half of the choices suffice.
    for flips in 0..p.len() / 2 {
        let meet = |x: usize, y: usize| ((x ^ flips) & (y ^ flips)) ^ flips;
        if found.iter().any(|&[x, y, u, v]| [u, v].contains(&meet(x, y))) {
            continue;
        }
        // Opposite corners of a square refute the most choices, and suffice for a positive table.
        let steps = (0..n).array_combinations().map(|[i, j]| 1 << i | 1 << j);
        let squares = iproduct!(steps, &support).map(|(step, &x)| [x, x ^ step]);
        let pairs = squares.chain(support.iter().copied().array_combinations());
        let mut quadruples = pairs.map(|[x, y]| [x, y, meet(x, y), x ^ y ^ meet(x, y)]);
        found.push(quadruples.find(|&[x, y, u, v]| &p[x] * &p[y] > &p[u] * &p[v])?);
    }
    Some(found)
}
