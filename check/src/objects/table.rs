//! A table of n bits, up to a positive factor, and its faces and flattenings.
//!
//! See "Terms" in `docs/certificates-of-models.md`.

use num_bigint::BigInt;

use crate::format::number::integers;
use crate::format::{Rejection, limits, require};
use crate::objects::cube::bit;
use crate::objects::rank;

/// The 2ⁿ entries are non-negative integers, not all 0, in ascending order of state.
pub struct Table {
    pub n: usize,
    pub entries: Vec<BigInt>,
}

/// The number of bits of a table with this number of entries.
pub fn bits(entries: usize) -> Result<usize, Rejection> {
    require!(entries > 1 && entries.is_power_of_two(), Malformed, "a table has 2^n entries");
    let n = entries.ilog2() as usize;
    limits::check("the number of bits of a table", n, 1..=limits::BITS).map(|()| n)
}

/// The states that fit a pattern, in ascending order. A `0` or a `1` fixes a bit; `*` and `+` do not.
pub fn matching(n: usize, pattern: &str) -> Result<Vec<usize>, Rejection> {
    let fits = pattern.len() == n && pattern.bytes().all(|symbol| b"01*+".contains(&symbol));
    require!(fits, Malformed, "{pattern:?} is no pattern of {n} bits");
    let extend = |states: Vec<usize>, symbol: u8| {
        let digits = usize::from(symbol == b'1')..=usize::from(symbol != b'0');
        states.iter().flat_map(|state| digits.clone().map(move |digit| 2 * state + digit)).collect()
    };
    Ok(pattern.bytes().fold(vec![0], extend))
}

/// The number whose digits are the bits of `x` on these axes.
pub fn restrict(n: usize, x: usize, axes: &[usize]) -> usize {
    axes.iter().fold(0, |state, &i| 2 * state + bit(n, x, i) as usize)
}

impl Table {
    pub fn parse(texts: &[String]) -> Result<Self, Rejection> {
        Ok(Self { n: bits(texts.len())?, entries: integers(texts)? })
    }

    pub fn total(&self) -> BigInt {
        self.entries.iter().sum()
    }

    pub fn support(&self) -> Vec<usize> {
        (0..1 << self.n).filter(|&x| self.entries[x] > BigInt::ZERO).collect()
    }

    /// Whether `other` is a positive multiple of this table.
    pub fn is_like(&self, other: &[BigInt]) -> bool {
        let (own, theirs) = (self.total(), other.iter().sum::<BigInt>());
        theirs > BigInt::ZERO
            && other.len() == self.entries.len()
            && self.entries.iter().zip(other).all(|(a, b)| a * &theirs == b * &own)
    }

    /// The table of the `*` bits, given the fixed ones, with the `+` bits summed out.
    pub fn face(&self, pattern: &str) -> Result<Self, Rejection> {
        let states = matching(self.n, pattern)?;
        let kept: Vec<usize> = pattern.match_indices('*').map(|(i, _)| i).collect();
        let mut face = Self { n: kept.len(), entries: vec![BigInt::ZERO; 1 << kept.len()] };
        states.iter().for_each(|&x| face.entries[restrict(self.n, x, &kept)] += &self.entries[x]);
        require!(face.total() > BigInt::ZERO, Sign, "the face {pattern} has probability 0");
        Ok(face)
    }

    /// The rank of the flattening with these axes as rows, or `most` if that is less.
    pub fn flattening_rank(&self, axes: &[usize], most: usize) -> usize {
        let mut rows = vec![Vec::new(); 1 << axes.len()];
        for (x, entry) in self.entries.iter().enumerate() {
            rows[restrict(self.n, x, axes)].push(entry.clone());
        }
        rank::exact(rows, most)
    }

    /// Whether the bit on this axis is independent of all the others together.
    pub fn is_independent(&self, axis: usize) -> bool {
        self.flattening_rank(&[axis], 2) == 1
    }
}

/// Turns an ascending list of bits, which a certificate counts from 1, into axes counted from 0.
pub fn axes(n: usize, numbers: &[usize]) -> Result<Vec<usize>, Rejection> {
    let fit = numbers.is_sorted_by(|a, b| a < b) && numbers.iter().all(|i| (1..=n).contains(i));
    require!(fit, Malformed, "{numbers:?} must ascend within 1 to {n}");
    Ok(numbers.iter().map(|i| i - 1).collect())
}
