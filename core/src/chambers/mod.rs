//! The chambers and the Betti numbers of an arrangement of hyperplanes, in exact arithmetic.
//!
//! An affine arrangement is made central, with one dimension and one plane more. Then one of three
//! methods counts: `orbits` for the chambers of an arrangement with many reflections, `flats` for any
//! other symmetry, and `deletion` for none.

mod canonical;
mod central;
pub(crate) mod cone;
mod deletion;
mod field;
mod flats;
mod orbits;
mod reflections;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use malachite::base::num::arithmetic::traits::{DivExact, Gcd, Square};
use malachite::{Integer, Natural};

use crate::exact::{Big, integers};
use crate::job::{Job, Timed};
use central::Central;
use field::{Field, Residue, basis};
use orbits::Orbits;

/// Distinct hyperplanes.
pub struct Hyperplanes {
    /// Those of a central arrangement, sorted, in as many coordinates as they span.
    normals: Vec<Vec<Integer>>,
    /// Whether one of them is the plane at infinity.
    is_coned: bool,
}

impl Hyperplanes {
    /// A row is a normal and then a constant. A row whose normal is 0 cuts nothing, and is left out.
    pub fn new(rows: &[Vec<Big>]) -> Self {
        let is_plane = |row: &&Vec<Big>| row.iter().rev().skip(1).any(|entry| *entry != 0);
        let mut normals = rows.iter().filter(is_plane).map(|row| primitive(row)).collect_vec();
        let width = normals.first().map_or(0, Vec::len);
        let is_coned = normals.iter().any(|row| row[width - 1] != 0);
        if is_coned {
            normals.push((1..=width).map(|place| Integer::from(place == width)).collect());
        }
        normals.sort_unstable();
        normals.dedup();
        let exact = normals.iter().map(|row| row.iter().map(Big::of).collect());
        let most = width - usize::from(width > 0 && !is_coned);
        let columns = basis(exact).take(most).map(|(_, column)| column).sorted().collect_vec();
        let cut = |row: &Vec<Integer>| columns.iter().map(|&column| row[column].clone()).collect();
        Self { normals: normals.iter().map(cut).collect(), is_coned }
    }

    /// The number of distinct planes.
    pub fn planes(&self) -> usize {
        self.normals.len() - usize::from(self.is_coned)
    }

    /// The dimension of the span of the normals.
    pub fn rank(&self) -> usize {
        self.central_rank() - usize::from(self.is_coned)
    }

    fn central_rank(&self) -> usize {
        self.normals.first().map_or(0, Vec::len)
    }

    /// What tells this arrangement's records from another's.
    fn inputs(&self) -> String {
        self.normals.iter().map(|row| row.iter().join(" ")).join(";")
    }

    pub fn chambers(&self, job: &Job) -> Timed<Natural> {
        match Orbits::of(&self.normals) {
            Some(orbits) => Ok(orbits.chambers(&self.inputs(), job)? >> u8::from(self.is_coned)),
            None => Ok(self.betti(job)?.into_iter().sum()),
        }
    }

    /// The Betti numbers of the complex complement, from b₀ = 1 up to the rank. They are the sizes of
    /// the characteristic polynomial's coefficients, and their sum is the number of chambers.
    pub fn betti(&self, job: &Job) -> Timed<Vec<Natural>> {
        if self.normals.is_empty() {
            return Ok(vec![Natural::from(1_u8)]);
        }
        // The Poincaré polynomial of a central arrangement is 1 + t times that of an affine one.
        let mut betti = self.all_but_the_last_betti(job)?;
        let mut affine = vec![betti[0].clone()];
        for number in &betti[1..] {
            affine.push(number - &affine[affine.len() - 1]);
        }
        betti.extend(affine.last().cloned());
        Ok(if self.is_coned { affine } else { betti })
    }

    fn all_but_the_last_betti(&self, job: &Job) -> Timed<Vec<Natural>> {
        let inputs = self.inputs();
        let counts = if minors_are_within(&self.normals, Residue::PRIME - 1) {
            match flats::betti(self.central_rank(), self.entries(), &inputs, job)? {
                Some(betti) => return Ok(betti),
                None => deletion::betti(self.over::<Residue>(), &inputs, job)?,
            }
        } else {
            deletion::betti(self.over::<Big>(), &inputs, job)?
        };
        Ok(counts.into_iter().map(Natural::from).collect())
    }

    fn entries<F: Field>(&self) -> Vec<F> {
        self.normals.iter().flatten().map(F::of).collect()
    }

    fn over<F: Field>(&self) -> Central<F> {
        Central::new(self.central_rank(), self.entries(), &vec![(); self.normals.len()])
    }
}

/// Σ C(planes, i) over i ≤ dimension: the chambers of an affine arrangement in general position, and
/// the most there can be. A sum near 2¹²⁸ is given as `u128::MAX`.
pub fn most_chambers(planes: usize, dimension: usize) -> u128 {
    let add = |(sum, term): (u128, u128), i: usize| {
        let term = term.checked_mul((planes - i) as u128)? / (i + 1) as u128;
        Some((sum.checked_add(term)?, term))
    };
    (0..dimension.min(planes)).try_fold((1, 1), add).map_or(u128::MAX, |(sum, _)| sum)
}

/// The multiple of a vector that has coprime integers, and begins with a positive one.
fn primitive(vector: &[Big]) -> Vec<Integer> {
    let (entries, _) = integers(vector);
    let size = entries.iter().fold(Natural::from(0_u8), |d, entry| d.gcd(entry.unsigned_abs_ref()));
    let is_positive = entries.iter().find(|entry| **entry != 0).is_some_and(|entry| *entry > 0);
    let divisor = Integer::from_sign_and_abs(is_positive, size);
    entries.into_iter().map(|entry| entry.div_exact(&divisor)).collect()
}

/// Whether Hadamard's inequality keeps every minor of these rows, none of them 0, within `most`.
fn minors_are_within(rows: &[Vec<Integer>], most: u64) -> bool {
    let squares = rows.iter().map(|row| row.iter().map(Square::square).sum::<Integer>());
    let longest = squares.sorted_unstable().rev().take(rows[0].len());
    longest.product::<Integer>() <= u128::from(most).pow(2)
}
