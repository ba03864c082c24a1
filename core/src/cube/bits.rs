//! Fixed-width sets of vertices, edges or planes, for hot loops. A set whose length is known only
//! at run time is a [`BitVec`](bitvec::vec::BitVec).

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A subset of 0..64·W.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);

    /// The numbers below `end`.
    #[inline(always)]
    pub fn below(end: usize) -> Self {
        let outside = |word: usize| u64::MAX.unbounded_shl(end.saturating_sub(64 * word) as u32);
        Self(from_fn(|word| !outside(word)))
    }

    #[inline(always)]
    pub fn has(&self, member: usize) -> bool {
        self.0[member / 64] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn insert(&mut self, member: usize) {
        self.0[member / 64] |= 1 << (member % 64);
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The members, in ascending order.
    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        // Unlike `flat_map`, this is a plain loop over bits when there is one word.
        let (mut word, mut rest) = (0, self.0[0]);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while rest == 0 {
                    (word + 1 < W).then_some(())?;
                    word += 1;
                    rest = self.0[word];
                }
                let member = 64 * word + rest.trailing_zeros() as usize;
                rest &= rest - 1;
                Some(member)
            },
        )
    }
}

/// The positions of the set bits, in ascending order.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then_some(word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    fn from_iter<I: IntoIterator<Item = usize>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

macro_rules! word_by_word {
    ($($operator:ident $method:ident),*) => {$(
        impl<const W: usize> $operator for Bits<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const W: usize> Not for Bits<W> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(from_fn(|i| !self.0[i]))
    }
}
