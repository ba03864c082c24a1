//! Proves that an RBM approximates every distribution, and that its tropical RBM holds every
//! function.
//!
//! Suppose that the tropical table of an energy E is constant, that no field is 0, and that the
//! Jacobian there has full rank. With the signs of the fields fixed, the table is linear in the
//! parameters, and equals any given function f at some θ. For large t the fields of θ + tE have the
//! same signs as those of E, so its tropical table is f, up to a constant. As t grows, its
//! distribution tends to the one proportional to exp f.
//!
//! See "`universal`" in `docs/certificates-of-models.md`.

use crate::fast::echelon::Modular;
use crate::format::number::is_equal;
use crate::format::{Rejection, limits, require};
use crate::objects::cube::affine_bit;
use crate::objects::tropical::{self, Evaluated};

/// Checks the three conditions on the energy, and gives its number of hidden units.
pub fn check_energy(n: usize, energy: &tropical::Point) -> Result<usize, Rejection> {
    limits::check("the number of bits of an energy", n, 1..=limits::POINT_BITS)?;
    let Evaluated { heights, signs } = energy.evaluate(n)?;
    let flat = heights.iter().all(|height| is_equal(height, &heights[0]));
    require!(flat, WrongWitness, "the tropical table is not constant");
    require!(signs.iter().flatten().all(|&sign| sign != 0), PlaneThroughVertex, "a field is 0");
    // The rows are f(x)·xᵢ and f(x), where f tells whether a field is positive, or is the constant 1.
    let mut rows = Modular::default();
    for unit in signs.iter().chain([&vec![1; 1 << n]]) {
        for i in 0..=n {
            if rows.rank() < 1 << n {
                let entry = |x: usize| u16::from(unit[x] > 0 && affine_bit(n, x, i));
                rows.insert((0..1 << n).map(entry).collect());
            }
        }
    }
    require!(rows.rank() == 1 << n, WrongCount, "the Jacobian has rank {}", rows.rank());
    Ok(signs.len())
}
