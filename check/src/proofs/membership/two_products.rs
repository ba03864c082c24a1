//! Proves that a table is a mixture of two products, whose parameters may be irrational.
//!
//! See "Two products" in `docs/certificates-of-models.md`.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use crate::format::number::{rational, rationals, sign};
use crate::format::{Rejection, require};
use crate::objects::Table;

/// Bit i is 1 with probability meanᵢ + slopeᵢ·Z, where Z has mean 0, and its two values are the roots
/// of z² = sum·z + variance. The roots may be irrational, so the check computes modulo that
/// polynomial.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct TwoProducts {
    means: Vec<String>,
    slopes: Vec<String>,
    sum: String,
    variance: String,
}

/// The quantity a + b·Z. Its mean is a.
struct Linear {
    a: BigRational,
    b: BigRational,
}

impl TwoProducts {
    pub fn check(&self, table: &Table) -> Result<(), Rejection> {
        let (means, slopes) = (rationals(&self.means)?, rationals(&self.slopes)?);
        let (t, v) = (rational(&self.sum)?, rational(&self.variance)?);
        require!(means.len() == table.n && slopes.len() == table.n, Malformed, "a bit has no mean");
        require!(sign(&v) > 0, Sign, "the variance is not positive");
        // Each term is the probability, given Z, of a state of the bits so far, times the total.
        let mut terms = vec![Linear { a: table.total().into(), b: BigRational::default() }];
        for (mean, slope) in means.into_iter().zip(slopes) {
            let zero = Linear { a: BigRational::from(BigInt::from(1)) - &mean, b: -&slope };
            let factors = [zero, Linear { a: mean, b: slope }];
            // Both values of a quantity are non-negative if their mean and their product are.
            let fits = |Linear { a, b }: &Linear| {
                sign(a) >= 0 && sign(&(a * a + a * b * &t - b * b * &v)) >= 0
            };
            require!(factors.iter().all(fits), Sign, "a probability is negative");
            // The product (a + b·Z)(c + d·Z) is reduced by Z² = t·Z + v.
            let times = |Linear { a, b }: &Linear| {
                factors.each_ref().map(|Linear { a: c, b: d }| Linear {
                    a: a * c + b * d * &v,
                    b: a * d + b * c + b * d * &t,
                })
            };
            terms = terms.iter().flat_map(times).collect();
        }
        let equal = terms.iter().zip(&table.entries).all(|(term, p)| sign(&(&term.a - p)) == 0);
        require!(equal, WrongWitness, "the two products make another table");
        Ok(())
    }
}
