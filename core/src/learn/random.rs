//! Seeded random numbers.

use fearless_simd::{prelude::*, u32x16};
use rand::RngExt;

use crate::job::Generator;

/// Sixteen xoshiro128++ generators (Blackman and Vigna) side by side.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd>([u32x16<S>; 4]);

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn new(simd: S, seed: &mut Generator) -> Self {
        let words: [[u32; 16]; 4] = seed.random();
        Self([
            u32x16::load_array(simd, words[0]),
            u32x16::load_array(simd, words[1]),
            u32x16::load_array(simd, words[2]),
            u32x16::load_array(simd, words[3]),
        ])
    }

    #[inline(always)]
    pub fn next(&mut self) -> u32x16<S> {
        let [a, b, c, d] = self.0;
        let sum = a + d;
        let (c, d) = (c ^ a, d ^ b);
        self.0 = [a ^ d, b ^ c, c ^ (b << 9), (d << 11) | (d >> 21)];
        ((sum << 7) | (sum >> 25)) + a
    }
}

/// Draws indices in proportion to weights, from their running totals. The rule is written out here so
/// that no upgrade of rand can change the samples of a seed.
pub(super) struct Weighted(Vec<f64>);

impl Weighted {
    pub fn new(mut weights: Vec<f64>) -> Self {
        (1..weights.len()).for_each(|i| weights[i] += weights[i - 1]);
        Self(weights)
    }

    pub fn draw(&self, random: &mut Generator) -> usize {
        let last = self.0.len() - 1;
        let point = random.random::<f64>() * self.0[last];
        self.0[..last].partition_point(|&total| total <= point)
    }
}
