//! Proves that a table is in the closure of a model.
//!
//! Each witness puts the table in some model of its own, which must lie in the model of the claim.
//!
//! See "Witnesses" in `docs/certificates-of-models.md`.

use num_bigint::BigInt;
use num_rational::BigRational;
use serde::{Deserialize, Serialize};

use super::krawczyk;
use super::two_products::TwoProducts;
use crate::format::number::{rational, sign};
use crate::format::{Rejection, Theorems, require, written_as_list};
use crate::objects::cube::{parse_state, state};
use crate::objects::table::matching;
use crate::objects::{Model, Point, Table, tropical};
use crate::proofs::theorems::{DISJOINT, EQUALITY, STARS};
use crate::proofs::universal_energy::check_energy;

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Witness {
    Point(Point),
    Box(krawczyk::Test),
    /// Once the background is taken away, the table is a sum of products on disjoint subcubes.
    Pieces {
        background: Option<Background>,
        subcubes: Vec<String>,
    },
    /// The root of each hidden unit, which is a set B of bits written as a state.
    Stars(Vec<String>),
    /// An energy that proves that the RBM's closure holds every table.
    Universal(tropical::Point),
    TwoProducts(TwoProducts),
    Face(Face),
}

/// A product distribution, and its share of the table's mass.
pub struct Background {
    share: String,
    product: Point,
}
written_as_list!(Background: share, product);

/// A witness for the `*` bits of the pattern. Each other bit must be independent of all the rest.
pub struct Face {
    pattern: String,
    witness: Box<Witness>,
}
written_as_list!(Face: pattern, witness);

impl Witness {
    pub fn check(&self, table: &Table, model: Model) -> Result<Theorems, Rejection> {
        let n = table.n;
        // The smallest model for which the evidence speaks, and the theorems that it uses.
        let (least, theorems) = match (self, model) {
            (Self::Point(point), _) => {
                let own = point.model();
                let entries = point.table(&own.name(n), n)?.entries;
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
            (Self::Face(Face { pattern, witness }), _) => {
                let face = table.face(pattern)?;
                let kept = |(axis, symbol)| symbol == '*' || table.is_independent(axis);
                let independent = pattern.char_indices().all(kept);
                require!(independent, WrongWitness, "a bit is not independent");
                return witness.check(&face, model);
            }
        };
        // Whether that model lies in the one of the claim, and the theorem that says so.
        let (holds, more) = match (least, model) {
            (Model::Rbm(own), Model::Rbm(m)) => (own <= m, None),
            (_, Model::Mixture(k)) => (least.products() <= k, None),
            (Model::Mixture(3), Model::Rbm(m)) if n == 3 => (m >= 2, Some(EQUALITY)),
            // The closure of the RBM with one hidden unit is the set of mixtures of two products.
            (Model::Mixture(own), Model::Rbm(m)) => (own <= 2 && own <= m.saturating_add(1), None),
        };
        require!(holds, WrongWitness, "the witness is for {}", least.name(n));
        Ok(theorems.into_iter().chain(more).collect())
    }
}

fn check_pieces(
    table: &Table,
    background: Option<&Background>,
    subcubes: &[String],
) -> Result<(), Rejection> {
    let (n, mut rest) = (table.n, table.entries.clone());
    if let Some(Background { share, product }) = background {
        let share = rational(share)?;
        let product = product.table(&Model::Mixture(1).name(n), n)?;
        // The rest is p − share · q, times a positive integer that clears all denominators.
        let keep = share.denom() * product.total();
        let take = share.numer() * table.total();
        rest.iter_mut()
            .zip(product.entries)
            .for_each(|(entry, q)| *entry = &*entry * &keep - q * &take);
        let signed = sign(&share) > 0 && rest.iter().all(|entry| *entry >= BigInt::ZERO);
        require!(signed, Sign, "the background is negative, or above the table");
    }
    let rest = Table { n, entries: rest };
    let mut covered = vec![false; 1 << n];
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

/// Checks that each set of two bits or more is covered, which means that it is a root plus one more
/// bit. A set is exempt if it is not a root and its coefficient in log p is 0.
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
    // Möbius inversion gives exp J(λ) for each set λ, where log p = Σ J(λ) Π xᵢ.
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
