//! Kinds `dimension` and `tropical-dimensions` prove the dimension of one model, or of all tropical
//! RBMs of n bits, by a Jacobian whose rank meets an upper bound.
//!
//! The cone over a model has one dimension more than the model. Its Jacobian has the rows f(x) and
//! f(x)·xᵢ for each function f of the state that the evidence gives.
//!
//! See "`dimension` and `tropical-dimensions`" in `docs/certificates-of-models.md`.

use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

use crate::fast::echelon::{Binary, Modular, PRIME};
use crate::fast::planes::sides;
use crate::format::{Fault, Proved, Rejection, limits, require};
use crate::objects::cube::{affine_bit, bit};
use crate::objects::{Model, rank};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    model: String,
    dimension: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    /// A plane for each hidden unit. f is 1, or the indicator of a plane's positive side.
    Planes(Vec<Vec<i64>>),
    /// The odds t of each product. f is Π tᵢ^xᵢ.
    Odds(Vec<Vec<u8>>),
}

pub fn check(claim: &Claim, evidence: &Evidence) -> Result<Proved, Rejection> {
    // An RBM's Jacobian tends to the tropical one as its weights grow, and rank cannot rise in a limit.
    let (n, model) = Model::read(&Model::untropical(&claim.model).unwrap_or(claim.model.clone()))?;
    let (rank, blocks) = match (evidence, model) {
        (Evidence::Planes(planes), Model::Rbm(m)) if planes.len() <= m => {
            (ranks_of_planes(n, planes)?[planes.len()], m.saturating_add(1))
        }
        (Evidence::Odds(odds), Model::Mixture(k)) if odds.len() <= k => (rank_at(n, odds)?, k),
        _ => return Err(Rejection::new(Fault::WrongWitness, "the point is not in the model")),
    };
    // The rank is at most the number of rows, and at most the number of columns. For mix:4,3 each
    // independent equation of the model lowers the second bound by one.
    let most = match (n, model) {
        (4, Model::Mixture(3)) => 16 - independent_determinants(),
        _ => blocks.saturating_mul(n + 1).min(1 << n),
    };
    require!(rank == most, WrongCount, "the rank is {rank}, and the upper bound {most}");
    require!(claim.dimension == rank - 1, WrongCount, "the dimension is {}", rank - 1);
    let statement = format!("The model {} has dimension {}.", claim.model, claim.dimension);
    Ok(Proved { statement, theorems: vec![] })
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct EveryClaim {
    bits: usize,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Chain {
    planes: Vec<Vec<i64>>,
}

pub fn check_every(
    &EveryClaim { bits: n }: &EveryClaim,
    chain: &Chain,
) -> Result<Proved, Rejection> {
    let ranks = ranks_of_planes(n, &chain.planes)?;
    for (m, &rank) in ranks.iter().enumerate() {
        let expected = ((n + 1) * (m + 1)).min(1 << n);
        require!(rank == expected, WrongCount, "the first {m} planes give the rank {rank}");
    }
    require!(ranks.contains(&(1 << n)), OpenCase, "the planes do not reach the full rank");
    let statement = format!(
        "For every m, the tropical RBM trop:{n},m has the expected dimension min({}, {}m + {n}).",
        (1 << n) - 1,
        n + 1
    );
    Ok(Proved { statement, theorems: vec![] })
}

fn check_size(n: usize, blocks: usize) -> Result<(), Rejection> {
    limits::check("the number of bits", n, 1..=limits::WIDE_BITS)?;
    let entries = blocks.saturating_mul((n + 1) << n);
    limits::check("the number of entries in a Jacobian", entries, 0..=limits::JACOBIAN)
}

/// The ranks modulo 2 with no plane, with the first, with the first two, and so on.
fn ranks_of_planes(n: usize, planes: &[Vec<i64>]) -> Result<Vec<usize>, Rejection> {
    check_size(n, planes.len() + 1)?;
    let (mut rows, mut ranks) = (Binary::default(), Vec::new());
    let sliced = planes.iter().map(|plane| sides(n, false, plane));
    for positive in [Ok(vec![true; 1 << n])].into_iter().chain(sliced) {
        let positive = positive?;
        for i in 0..=n {
            rows.insert(1 << n, |x| positive[x] & affine_bit(n, x, i));
        }
        ranks.push(rows.rank());
    }
    Ok(ranks)
}

/// The rank modulo `PRIME` at the mixture whose products have these odds.
fn rank_at(n: usize, odds: &[Vec<u8>]) -> Result<usize, Rejection> {
    check_size(n, odds.len())?;
    let mut rows = Modular::default();
    for product in odds {
        require!(product.len() == n, Malformed, "a product needs {n} odds");
        let extend = |table: Vec<u16>, &t: &u8| {
            table.into_iter().flat_map(|entry| [entry, entry * u16::from(t) % PRIME]).collect()
        };
        let table = product.iter().fold(vec![1], extend);
        for i in 0..=n {
            let entry = |x: usize| if affine_bit(n, x, i) { table[x] } else { 0 };
            rows.insert((0..1 << n).map(entry).collect());
        }
    }
    Ok(rows.rank())
}

/// The rank of the gradients of the three 4×4 flattenings' determinants, at a mixture of three
/// products. The determinants vanish on all such mixtures, so their gradients annihilate the
/// Jacobian.
fn independent_determinants() -> usize {
    let product = |t: [i128; 4], x| (0..4).map(|i| t[i].pow(bit(4, x, i) as u32)).product::<i128>();
    let entry = |x| product([1; 4], x) + product([2, 3, 4, 5], x) + product([7, 5, 3, 2], x);
    let gradient = |left: usize| {
        // The other rows, and the other columns, of the flattening by the bits in `left`.
        let others = |x: usize, mask: usize| -> Vec<usize> {
            (0..16).filter(|&y| y & !mask == 0 && y != x & mask).collect()
        };
        let cofactor = |x: usize| {
            let (rows, columns) = (others(x, left), others(x, 15 ^ left));
            let at = |i: usize, j: usize| entry(rows[i] | columns[j % 3]);
            let minor: i128 = (0..3)
                .map(|j| at(0, j) * (at(1, j + 1) * at(2, j + 2) - at(1, j + 2) * at(2, j + 1)))
                .sum();
            let before = rows.iter().filter(|&&y| y < x & left).count()
                + columns.iter().filter(|&&y| y < x & !left).count();
            BigInt::from(if before % 2 == 0 { minor } else { -minor })
        };
        (0..16).map(cofactor).collect()
    };
    rank::exact([0b1100, 0b1010, 0b1001].map(gradient).into(), 3)
}
