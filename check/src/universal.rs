//! Kind `universal`: an RBM approximates every distribution, and its tropical RBM is every function.
//!
//! Suppose that the tropical table of an energy E is constant, that no field is 0, and that the
//! Jacobian there has full rank. Then some θ makes the same linear piece equal to any given function.
//! For large t the energy θ + tE has the signs of E, so it has that function as its tropical table, and
//! in the limit as the logarithm of its distribution.

use serde::{Deserialize, Serialize};

use crate::Proved;
use crate::dimension::in_row;
use crate::limits;
use crate::membership::tropical::Point;
use crate::number::sign;
use crate::rank::Modular;
use crate::rejection::{Rejection, require};

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    bits: usize,
    hidden: usize,
}

pub fn check(&Claim { bits: n, hidden: m }: &Claim, energy: &Point) -> Result<Proved, Rejection> {
    let units = check_energy(n, energy)?;
    require!(units <= m, WrongWitness, "the energy has {units} hidden units");
    let statement = format!(
        "The closure of rbm:{n},{m} holds every distribution of {n} bits, and trop:{n},{m} every function."
    );
    Ok((statement, vec![]))
}

/// The number of hidden units that the energy shows to be universal.
pub fn check_energy(n: usize, energy: &Point) -> Result<usize, Rejection> {
    limits::check("the number of bits of an energy", n, 1..=limits::POINT_BITS)?;
    let (heights, signs) = energy.evaluate(n)?;
    let flat = heights.iter().all(|height| sign(&(height - &heights[0])) == 0);
    require!(flat, WrongWitness, "the tropical table is not constant");
    require!(signs.iter().flatten().all(|&sign| sign != 0), PlaneThroughVertex, "a field is 0");
    let mut rows = Modular::default();
    for unit in signs.iter().chain([&vec![1; 1 << n]]) {
        for i in 0..=n {
            if rows.rank() < 1 << n {
                rows.insert((0..1 << n).map(|x| (unit[x] > 0 && in_row(n, x, i)).into()).collect());
            }
        }
    }
    require!(rows.rank() == 1 << n, WrongCount, "the Jacobian has rank {}", rows.rank());
    Ok(signs.len())
}
