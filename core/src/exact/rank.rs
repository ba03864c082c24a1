//! Ranks over the integers and modulo primes. A rank modulo a prime is a lower bound on the true
//! rank.

use bitvec::vec::BitVec;
use fearless_simd::{Level, dispatch};
use itertools::Itertools;
use malachite::base::num::arithmetic::traits::{DivExact, Mod, ModPow};
use malachite::{Integer, Natural};
use rayon::prelude::*;

use super::Big;

/// The rank, or `most` if that is less, by fraction-free elimination.
pub fn rank(mut rows: Vec<Vec<Integer>>, most: usize) -> usize {
    let mut rank = 0;
    let mut divisor = Integer::from(1);
    while rank < most
        && let Some(pivot) = rows.pop()
    {
        if let Some(lead) = pivot.iter().position(|entry| *entry != 0) {
            for row in &mut rows {
                crate::interrupt::heed();
                let times = row[lead].clone();
                let cross = |(a, b): (&Integer, &Integer)| {
                    (a * &pivot[lead] - b * &times).div_exact(&divisor)
                };
                *row = row.iter().zip(&pivot).map(cross).collect();
            }
            rank += 1;
            divisor = pivot[lead].clone();
        }
    }
    rank
}

/// A prime below 2²⁶, so that 4096 products of residues sum within a word.
#[derive(Clone, Copy)]
pub struct Prime(pub u64);

impl Prime {
    pub const LARGE: [Self; 3] = [Self(67_108_859), Self(67_108_837), Self(67_108_819)];

    pub fn inverse(self, residue: u64) -> Option<u64> {
        (residue != 0).then(|| residue.mod_pow(self.0 - 2, self.0))
    }

    pub fn residue(self, value: &Integer) -> u64 {
        u64::try_from(&value.mod_op(Integer::from(self.0))).expect("a residue is small")
    }

    /// The residue of a fraction, or `None` if the prime divides the denominator.
    pub fn fraction(self, value: &Big) -> Option<u64> {
        let reduce = |part: &Natural| self.residue(&part.into());
        let size = reduce(value.numerator_ref()) * self.inverse(reduce(value.denominator_ref()))?;
        Some(if *value < 0 { self.0 - size % self.0 } else { size } % self.0)
    }

    /// The rank of rows of residues, or `most` if that is less. `most` must not exceed 4096.
    ///
    /// **Layout.** A row of the echelon form holds 32-bit residues, from its leading 1 to its end, so
    /// its length tells its leading place. A row that is being reduced holds 64-bit sums, which are
    /// right modulo the prime but are not reduced.
    ///
    /// **Invariant.** Each row of the echelon form is 0 at the leading places of all earlier rows, so
    /// one pass in order clears them all. Each adds less than 2⁵² to a sum, so no sum wraps.
    pub fn rank(self, mut rows: impl Iterator<Item = Vec<u64>>, most: usize) -> usize {
        // Rows share a pass over the echelon form, which is too large for the cache.
        const TOGETHER: usize = 8;
        let mut echelon: Vec<Vec<u32>> = Vec::new();
        while echelon.len() < most {
            crate::interrupt::heed();
            let known = echelon.len();
            let mut batch: Vec<_> = rows.by_ref().take(8 * TOGETHER).collect();
            if batch.is_empty() {
                break;
            }
            if known > 0 {
                batch.par_chunks_mut(TOGETHER).for_each(|rows| self.reduce(rows, &echelon));
            }
            for mut row in batch {
                self.reduce(std::slice::from_mut(&mut row), &echelon[known..]);
                let Some(lead) = row.iter().position(|sum| sum % self.0 != 0) else { continue };
                let inverse = self.inverse(row[lead] % self.0).expect("it is not 0");
                let scaled = |sum: &u64| (sum % self.0 * inverse % self.0) as u32;
                echelon.push(row[lead..].iter().map(scaled).collect());
                if echelon.len() == most {
                    break;
                }
            }
        }
        echelon.len()
    }

    /// Adds multiples of the rows of `echelon` to each row, until it is 0 modulo the prime at their
    /// leading places. The operations are written as wrapping to keep overflow checks out of the loop.
    fn reduce(self, rows: &mut [Vec<u64>], echelon: &[Vec<u32>]) {
        dispatch!(Level::new(), _ => {
            for earlier in echelon {
                for row in rows.iter_mut() {
                    let lead = row.len() - earlier.len();
                    let times = u64::from((self.0 - row[lead] % self.0) as u32);
                    for (sum, &entry) in row[lead..].iter_mut().zip(earlier) {
                        *sum = sum.wrapping_add(times.wrapping_mul(entry.into()));
                    }
                }
            }
        });
    }
}

/// The checker's odd prime.
pub const SMALL_PRIME: u16 = 31;

/// As [`Prime::rank`], modulo [`SMALL_PRIME`], where a vector holds four times as many sums.
///
/// The layout and the invariant are the same, with 16 bits for both residues and sums. The sums are
/// reduced after every 64 rows of the echelon form, so `reduce` takes and leaves residues.
pub fn small_rank(rows: impl Iterator<Item = Vec<u16>>, most: usize) -> usize {
    // This many products and one residue sum within 16 bits: 30 + 64 · 31 · 30 < 2¹⁶.
    const UNREDUCED: usize = 64;
    let reduce = |rows: &mut [Vec<u16>], echelon: &[Vec<u16>]| {
        dispatch!(Level::new(), _ => {
            for (pivots, row) in itertools::iproduct!(echelon.chunks(UNREDUCED), 0..rows.len()) {
                let row = &mut rows[row];
                for earlier in pivots {
                    let lead = row.len() - earlier.len();
                    let times = SMALL_PRIME - row[lead] % SMALL_PRIME;
                    for (sum, &entry) in row[lead..].iter_mut().zip(earlier) {
                        *sum = sum.wrapping_add(times.wrapping_mul(entry));
                    }
                }
                for sum in row {
                    *sum %= SMALL_PRIME;
                }
            }
        });
    };
    let mut echelon: Vec<Vec<u16>> = Vec::new();
    for batch in &rows.chunks(UNREDUCED) {
        crate::interrupt::heed();
        let mut batch = batch.collect_vec();
        let known = echelon.len();
        reduce(&mut batch, &echelon);
        for mut row in batch {
            reduce(std::slice::from_mut(&mut row), &echelon[known..]);
            let Some(lead) = row.iter().position(|&entry| entry != 0) else { continue };
            let inverse = row[lead].mod_pow(u64::from(SMALL_PRIME) - 2, SMALL_PRIME);
            echelon.push(row[lead..].iter().map(|entry| entry * inverse % SMALL_PRIME).collect());
            if echelon.len() == most {
                return most;
            }
        }
    }
    echelon.len()
}

/// Rows of bits that are independent modulo 2, each with its leading place, which is the place of
/// its first 1. All rows have the same length.
///
/// **Invariant.** Each row is 0 at the leading places of all earlier rows. A row never changes once
/// it is kept, so dropping the last rows restores an earlier state.
#[derive(Default)]
pub struct Binary(Vec<(usize, BitVec)>);

impl Binary {
    pub fn rank(&self) -> usize {
        self.0.len()
    }

    /// Drops the rows that were kept after the rank reached `rank`.
    pub fn truncate(&mut self, rank: usize) {
        self.0.truncate(rank);
    }

    /// Reduces each row by the kept rows, and keeps the row unless it becomes 0.
    pub fn extend(&mut self, mut rows: Vec<BitVec>) {
        const WORD: usize = usize::BITS as usize;
        // The waiting rows are already 0 at the leading places of the first `done` kept rows.
        let mut done = 0;
        while !rows.is_empty() {
            crate::interrupt::heed();
            // The loop works on whole words, so that it vectorises and skips the leading zeros.
            let mut waiting = rows.iter_mut().map(BitVec::as_raw_mut_slice).collect_vec();
            dispatch!(Level::new(), _ => {
                for (lead, earlier) in &self.0[done..] {
                    let (word, bit) = (lead / WORD, lead % WORD);
                    let tail = &earlier.as_raw_slice()[word..];
                    for row in waiting.iter_mut().filter(|row| row[word] >> bit & 1 == 1) {
                        row[word..].iter_mut().zip(tail).for_each(|(bits, other)| *bits ^= other);
                    }
                }
            });
            done = self.rank();
            let row = rows.swap_remove(0);
            self.0.extend(row.first_one().map(|lead| (lead, row)));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn every_method_finds_the_rank_of_a_product_of_triangular_matrices() {
        let random = &mut rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(0);
        for (height, inner, width) in [(3, 0, 5), (9, 4, 6), (150, 70, 130)] {
            // A unit triangle on top gives the full rank in every field.
            let mut factor = |rows: usize| -> Vec<Vec<u64>> {
                let mut entry = |i, j| u64::from(i == j || (i > j && random.random_bool(0.5)));
                (0..rows).map(|i| (0..inner).map(|j| entry(i, j)).collect()).rev().collect()
            };
            let (left, right) = (factor(height), factor(width));
            let dot = |a: &[u64], b: &[u64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<u64>();
            let rows: Vec<Vec<u64>> =
                left.iter().map(|a| right.iter().map(|b| dot(a, b)).collect()).collect();
            let big = rows.iter().map(|row| row.iter().map(|&entry| entry.into()).collect());
            assert_eq!(rank(big.collect(), 200), inner);
            assert_eq!(Prime::LARGE[0].rank(rows.iter().cloned(), 200), inner);
            assert_eq!(Prime(251).rank(rows.iter().cloned(), 3), inner.min(3));
            let small =
                rows.iter().map(|row| row.iter().map(|entry| (entry % 31) as u16).collect());
            assert_eq!(small_rank(small, 200), inner);
            let parities = |row: &Vec<u64>| row.iter().map(|entry| entry % 2 == 1).collect();
            let mut binary = Binary::default();
            binary.extend(rows.iter().map(parities).collect());
            assert_eq!(binary.rank(), inner);
        }
    }
}
