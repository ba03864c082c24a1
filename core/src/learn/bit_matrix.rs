//! Many states, packed one bit a unit.

use rand::RngExt;

use crate::cube::ones;
use crate::job::Generator;

/// Unit i of a state is bit i % 64 of word i / 64. The bits past the last unit are 0.
#[derive(Clone)]
pub(super) struct BitMatrix {
    pub rows: usize,
    pub bits: usize,
    words: Vec<u64>,
}

impl BitMatrix {
    pub fn zeros(rows: usize, bits: usize) -> Self {
        Self { rows, bits, words: vec![0; rows * bits.div_ceil(64)] }
    }

    pub fn random(rows: usize, bits: usize, random: &mut Generator) -> Self {
        let mut matrix = Self::zeros(rows, bits);
        for (row, word) in itertools::iproduct!(0..rows, 0..bits.div_ceil(64)) {
            matrix.row_mut(row)[word] = random.random::<u64>() & matrix.mask(word);
        }
        matrix
    }

    /// The mask of the bits in a row's word that stand for units.
    #[inline(always)]
    pub fn mask(&self, word: usize) -> u64 {
        u64::MAX >> (64 * (word + 1)).saturating_sub(self.bits)
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        let width = self.bits.div_ceil(64);
        &self.words[row * width..][..width]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let width = self.bits.div_ceil(64);
        &mut self.words[row * width..][..width]
    }

    #[inline(always)]
    pub fn get(&self, row: usize, unit: usize) -> bool {
        self.row(row)[unit / 64] >> (unit % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, unit: usize, on: bool) {
        let word = &mut self.row_mut(row)[unit / 64];
        *word = *word & !(1 << (unit % 64)) | u64::from(on) << (unit % 64);
    }

    /// The units that are on in a row.
    #[inline(always)]
    pub fn ones(&self, row: usize) -> impl Iterator<Item = usize> {
        let words = self.row(row).iter().enumerate();
        words.flat_map(|(at, &word)| ones(word).map(move |bit| 64 * at + bit))
    }
}
