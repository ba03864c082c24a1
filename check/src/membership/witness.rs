//! Evidence that a table is in the closure of a model.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use super::{Theorems, krawczyk, tropical};
use crate::cube::{parse_state, state};
use crate::member::EQUALITY;
use crate::number::{rational, rationals, sign};
use crate::point::Point;
use crate::rejection::{Rejection, require};
use crate::table::{Table, matching};
use crate::universal::check_energy;
use crate::words::Model;

const DISJOINT: &str = "The closure of an RBM with m hidden units holds each mixture of m + 1 products of which m have disjoint supports (Theorem 2 in Montufar's 2018 review).";
const STARS: &str = "One hidden unit can set the interactions that add one bit to a set B, and disturb no other but that of B (Lemma 4 in Montufar's 2018 review).";

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Witness {
    Point(Point),
    Box(krawczyk::Test),
    /// Less a share of any one product, the table is a sum of products on disjoint subcubes.
    Pieces {
        background: Option<(String, Point)>,
        subcubes: Vec<String>,
    },
    /// The set B of each hidden unit, as a state.
    Stars(Vec<String>),
    /// An energy that shows the RBM to hold every table.
    Universal(tropical::Point),
    TwoProducts(TwoProducts),
    /// The bits that the pattern fixes are independent of all others.
    Face(String, Box<Witness>),
}

impl Witness {
    pub fn check(&self, table: &Table, model: Model) -> Result<Theorems, Rejection> {
        let n = table.n;
        // The smallest model for which the evidence speaks, and the theorems that it uses.
        let (least, theorems) = match (self, model) {
            (Self::Point(point), _) => {
                let own = point.model();
                let entries = point.table(&own.name(n), n)?.1;
                require!(table.is_like(&entries), WrongWitness, "the point has another table");
                (own, vec![])
            }
            (Self::Box(test), _) => (test.check(table)?, vec![]),
            (Self::Pieces { background, subcubes }, _) => {
                check_pieces(table, background.as_ref(), subcubes)?;
                match (model, subcubes.len() + usize::from(background.is_some())) {
                    (Model::Rbm(_), count @ 2..) => (Model::Rbm(count - 1), vec![DISJOINT]),
                    (_, count) => (Model::Mixture(count), vec![]),
                }
            }
            (Self::Stars(roots), _) => {
                check_stars(table, roots)?;
                (Model::Rbm(roots.len()), vec![STARS])
            }
            (Self::Universal(energy), _) => (Model::Rbm(check_energy(n, energy)?), vec![]),
            (Self::TwoProducts(moments), _) => {
                moments.check(table)?;
                (Model::Mixture(2), vec![])
            }
            (Self::Face(pattern, rest), _) => {
                let face = table.face(pattern)?;
                let kept = |(axis, symbol)| symbol == '*' || table.is_independent(axis);
                require!(
                    pattern.char_indices().all(kept),
                    WrongWitness,
                    "a bit is not independent"
                );
                return rest.check(&face, model);
            }
        };
        let (holds, more) = match (least, model) {
            (Model::Rbm(own), Model::Rbm(m)) => (own <= m, None),
            (_, Model::Mixture(k)) => (least.products() <= k, None),
            (Model::Mixture(3), Model::Rbm(m)) if n == 3 => (m >= 2, Some(EQUALITY)),
            // One hidden unit makes just the positive mixtures of two products.
            (Model::Mixture(own), Model::Rbm(m)) => (own <= 2 && own <= m.saturating_add(1), None),
        };
        require!(holds, WrongWitness, "the witness is for {}", least.name(n));
        Ok(theorems.into_iter().chain(more).collect())
    }
}

fn check_pieces(
    table: &Table,
    background: Option<&(String, Point)>,
    subcubes: &[String],
) -> Result<(), Rejection> {
    let (n, mut rest) = (table.n, table.entries.clone());
    if let Some((share, product)) = background {
        let (share, product) = (rational(share)?, product.table(&format!("mix:{n},1"), n)?.1);
        let (keep, take) =
            (share.denom() * product.iter().sum::<BigInt>(), share.numer() * table.total());
        rest.iter_mut().zip(product).for_each(|(entry, q)| *entry = &*entry * &keep - q * &take);
        let signed = sign(&share) > 0 && rest.iter().all(|entry| *entry >= BigInt::ZERO);
        require!(signed, Sign, "the background is negative, or above the table");
    }
    let (rest, mut covered) = (Table { n, entries: rest }, vec![false; 1 << n]);
    for pattern in subcubes {
        require!(!pattern.contains('+'), Malformed, "{pattern} is no subcube");
        let piece = rest.face(pattern)?;
        let product = (0..piece.n).all(|axis| piece.is_independent(axis));
        require!(product, WrongWitness, "the table is no product on {pattern}");
        for x in matching(n, pattern)? {
            require!(!covered[x], WrongWitness, "two subcubes hold {}", state(n, x));
            covered[x] = true;
        }
    }
    require!(rest.support().iter().all(|&x| covered[x]), WrongWitness, "a state is in no subcube");
    Ok(())
}

/// Each interaction of two bits or more that is not 0, or is a root's, must add one bit to a root.
fn check_stars(table: &Table, roots: &[String]) -> Result<(), Rejection> {
    let (n, size) = (table.n, table.entries.len());
    let mut is_root = vec![false; size];
    for root in roots {
        is_root[parse_state(n, root)?] = true;
    }
    let covered = |set: usize| (0..n).any(|i| set >> i & 1 == 1 && is_root[set ^ 1 << i]);
    let bare: Vec<usize> = (0..size).filter(|&set| set.count_ones() > 1 && !covered(set)).collect();
    if bare.is_empty() {
        // Every positive table is then in the closure, and so every table is.
        return Ok(());
    }
    require!(table.support().len() == size, WrongWitness, "a table with zeros needs every set");
    // The exponentials of the coefficients of log p in the monomials.
    let mut ratios: Vec<BigRational> = table.entries.iter().cloned().map(Into::into).collect();
    for step in (0..n).map(|i| 1 << i) {
        for set in (0..size).filter(|set| set & step != 0) {
            ratios[set] = &ratios[set] / &ratios[set ^ step];
        }
    }
    for set in bare {
        let absent = !is_root[set] && ratios[set].numer() == ratios[set].denom();
        require!(absent, WrongWitness, "no unit sets the interaction {}", state(n, set));
    }
    Ok(())
}

/// Bit i is 1 with probability meanᵢ + slopeᵢ·Z, where Z has mean 0, and its two values are the roots
/// of z² = sum·z + variance. They may be irrational, so the check computes modulo that polynomial.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct TwoProducts {
    means: Vec<String>,
    slopes: Vec<String>,
    sum: String,
    variance: String,
}

impl TwoProducts {
    fn check(&self, table: &Table) -> Result<(), Rejection> {
        let (means, slopes) = (rationals(&self.means)?, rationals(&self.slopes)?);
        let (t, v) = (rational(&self.sum)?, rational(&self.variance)?);
        require!(means.len() == table.n && slopes.len() == table.n, Malformed, "a bit has no mean");
        require!(sign(&v) > 0, Sign, "the variance is not positive");
        // Pairs (a, b) stand for a + b·Z, whose mean is a.
        let mut terms = vec![(BigRational::from(table.total()), BigRational::default())];
        for (mean, slope) in means.into_iter().zip(slopes) {
            let factors = [(BigRational::from(BigInt::from(1)) - &mean, -&slope), (mean, slope)];
            // Two values are non-negative if their mean and their product are.
            let fits = |(a, b): &(BigRational, BigRational)| {
                sign(a) >= 0 && sign(&(a * a + a * b * &t - b * b * &v)) >= 0
            };
            require!(factors.iter().all(fits), Sign, "a probability is negative");
            let times = |(a, b): &(BigRational, BigRational)| {
                factors.each_ref().map(|(c, d)| (a * c + b * d * &v, a * d + b * c + b * d * &t))
            };
            terms = terms.iter().flat_map(times).collect();
        }
        let equal = terms.iter().zip(&table.entries).all(|((a, _), p)| sign(&(a - p)) == 0);
        require!(equal, WrongWitness, "the two products make another table");
        Ok(())
    }
}
