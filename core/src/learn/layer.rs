//! The two kernels of block Gibbs sampling: bits times a float matrix, and drawing bits from fields.
//!
//! The product is the method of four Russians. The 16 sums of each four rows are tabulated once for
//! all states, so a state costs one vector addition for each four units, with no branch.
//!
//! **Layout.** A tile is 64 consecutive columns of one row, as four vectors of 16 floats. Entry
//! (r, c) of a matrix is place c % 64 of tile (c / 64) · rows + r. Unit c of a state is bit c % 64
//! of its word c / 64, so one tile of fields yields one word of bits. A matrix of weights has a row
//! for each unit of the given layer, and then a row of biases.
//!
//! **Invariant.** The bits of a state past its last unit are 0. The product relies on that, and
//! drawing keeps it true by masking off whatever the padding of a tile yields.

use std::f32::consts::{LN_2, LOG2_E};

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::bit_matrix::BitMatrix;
use super::random::Lanes;
use crate::job::Generator;

/// Columns are padded to whole tiles of four vectors, which is one word of bits.
const TILE: usize = 64;
/// With fewer states than this, tabulating costs more than it saves.
const TABULATED: usize = 24;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Tile([f32; TILE]);

const ZERO: Tile = Tile([0.0; TILE]);

/// Stored tile by tile: the first 64 columns of every row, then the next 64.
#[derive(Clone)]
pub(super) struct Matrix {
    pub rows: usize,
    pub columns: usize,
    tiles: Vec<Tile>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, tiles: vec![ZERO; rows * columns.div_ceil(TILE)] }
    }

    pub fn from_fn(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f32) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        for (row, column) in itertools::iproduct!(0..rows, 0..columns) {
            *matrix.at_mut(row, column) = entry(row, column);
        }
        matrix
    }

    #[inline(always)]
    pub fn at(&self, row: usize, column: usize) -> f32 {
        self.tiles[column / TILE * self.rows + row].0[column % TILE]
    }

    #[inline(always)]
    pub fn at_mut(&mut self, row: usize, column: usize) -> &mut f32 {
        &mut self.tiles[column / TILE * self.rows + row].0[column % TILE]
    }

    /// Sets a row to `factor` times the row `from` of `source`.
    pub fn set_row(&mut self, row: usize, factor: f32, source: &Self, from: usize) {
        for tile in 0..self.columns.div_ceil(TILE) {
            self.tiles[tile * self.rows + row].0 =
                source.tiles[tile * source.rows + from].0.map(|x| factor * x);
        }
    }

    /// self = keep · self + add · other
    pub fn blend(&mut self, keep: f32, add: f32, other: &Self) {
        dispatch!(Level::new(), _ => for (ours, theirs) in self.tiles.iter_mut().zip(&other.tiles) {
            for (x, y) in ours.0.iter_mut().zip(&theirs.0) {
                *x = keep * *x + add * y;
            }
        });
    }

    /// Copies the transpose of `source`, without its row of biases. This matrix keeps its own biases.
    pub fn set_transposed(&mut self, source: &Self) {
        for (tile, ours) in self.tiles.chunks_exact_mut(self.rows).enumerate() {
            for (column_tile, theirs) in source.tiles.chunks_exact(source.rows).enumerate() {
                let theirs = &theirs[tile * TILE..(source.rows - 1).min((tile + 1) * TILE)];
                let ours =
                    &mut ours[column_tile * TILE..source.columns.min((column_tile + 1) * TILE)];
                for (column, ours) in ours.iter_mut().enumerate() {
                    ours.0.iter_mut().zip(theirs).for_each(|(x, row)| *x = row.0[column % TILE]);
                }
            }
        }
    }

    /// Sets row r to the last row of `weights`, plus its rows for the units that are on in state r.
    pub fn set_product(&mut self, states: &BitMatrix, weights: &Self) {
        dispatch!(Level::new(), simd => product(simd, states, weights, self));
    }

    /// Draws each unit of state r with probability σ(`betas[r]` · field).
    pub fn draw(&self, betas: &[f32], states: &mut BitMatrix, random: &mut Generator) {
        dispatch!(Level::new(), simd => draw(simd, self, betas, states, random));
    }

    /// Replaces each field by σ(field).
    pub fn apply_sigmoid(&mut self) {
        dispatch!(Level::new(), simd => for tile in &mut self.tiles {
            for part in tile.0.chunks_exact_mut(16) {
                (f32x16::splat(simd, 1.0) / (exp(-f32x16::from_slice(simd, part)) + 1.0)).store_slice(part);
            }
        });
    }
}

type Sum<S> = [f32x16<S>; 4];

#[inline(always)]
fn add<S: Simd>(simd: S, mut sum: Sum<S>, tile: &Tile) -> Sum<S> {
    for (sum, part) in sum.iter_mut().zip(tile.0.chunks_exact(16)) {
        *sum += f32x16::from_slice(simd, part);
    }
    sum
}

#[inline(always)]
fn load<S: Simd>(simd: S, tile: &Tile) -> Sum<S> {
    // Adding −0.0 changes no float, not even the sign of a zero, so this is a plain load.
    add(simd, [f32x16::splat(simd, -0.0); 4], tile)
}

#[inline(always)]
fn store<S: Simd>(sum: Sum<S>, tile: &mut Tile) {
    for (sum, part) in sum.iter().zip(tile.0.chunks_exact_mut(16)) {
        sum.store_slice(part);
    }
}

#[inline(always)]
fn product<S: Simd>(simd: S, states: &BitMatrix, weights: &Matrix, fields: &mut Matrix) {
    // The sums for 16 units at a time stay in the first-level cache.
    const GROUPS: usize = 4;
    // Entry s of a group's table is the sum of its rows j for which bit j of s is set. Entry 0 stays
    // zero. A short last run leaves stale entries, but only bits past the last unit would pick them.
    let mut table = [[ZERO; 16]; GROUPS];
    for (weights, fields) in
        weights.tiles.chunks_exact(weights.rows).zip(fields.tiles.chunks_exact_mut(states.rows))
    {
        let (bias, weights) = weights.split_last().expect("the last row is the bias");
        fields.fill(*bias);
        if states.rows < TABULATED {
            for (state, field) in fields.iter_mut().enumerate() {
                let mut sum = load(simd, field);
                for unit in states.ones(state) {
                    sum = add(simd, sum, &weights[unit]);
                }
                store(sum, field);
            }
            continue;
        }
        for (run, weights) in weights.chunks(4 * GROUPS).enumerate() {
            for (sums, four) in table.iter_mut().zip(weights.chunks(4)) {
                for subset in 1..1_usize << four.len() {
                    // `subset & (subset - 1)` drops the lowest row, which is then added back.
                    let rest = load(simd, &sums[subset & (subset - 1)]);
                    let sum = add(simd, rest, &four[subset.trailing_zeros() as usize]);
                    store(sum, &mut sums[subset]);
                }
            }
            let first = 4 * GROUPS * run;
            for (state, field) in fields.iter_mut().enumerate() {
                // The run's 16 units lie in one word, and the shift brings them to its low end.
                // Each group then takes the next four bits as the index into its table.
                let bits = (states.row(state)[first / 64] >> (first % 64)) as usize;
                let mut sum = load(simd, field);
                for (group, sums) in table.iter().enumerate() {
                    sum = add(simd, sum, &sums[bits >> (4 * group) & 15]);
                }
                store(sum, field);
            }
        }
    }
}

#[inline(always)]
fn draw<S: Simd>(
    simd: S,
    fields: &Matrix,
    betas: &[f32],
    states: &mut BitMatrix,
    random: &mut Generator,
) {
    let mut lanes = Lanes::new(simd, random);
    for (word, tiles) in fields.tiles.chunks_exact(fields.rows).enumerate() {
        let mask = states.mask(word);
        for (state, (tile, beta)) in tiles.iter().zip(betas).enumerate() {
            let mut bits = 0;
            for (at, part) in
                tile.0.chunks_exact(16).enumerate().take(mask.count_ones().div_ceil(16) as usize)
            {
                // `>> 9` leaves 23 random bits, which become the mantissa of a float in [1, 2). The
                // subtraction moves it to u, in the middle of one of 2²³ equal steps of (0, 1). With
                // e = exp(−β · field), the unit is on if u < 1/(1 + e), that is, if u·e + u < 1.
                let uniform = f32x16::from_bits((lanes.next() >> 9) | 1_f32.to_bits())
                    - (1.0 - f32::EPSILON / 2.0);
                let against = exp(f32x16::from_slice(simd, part) * -beta);
                // Vector `at` decides the 16 bits from bit 16 · `at` on.
                bits |= uniform.mul_add(against, uniform).simd_lt(1.0).to_bitmask() << (16 * at);
            }
            states.row_mut(state)[word] = bits & mask;
        }
    }
}

/// exp(x), with x held to ±40, and a relative error of a few millionths at most.
#[inline(always)]
fn exp<S: Simd>(x: f32x16<S>) -> f32x16<S> {
    // exp(x) = 2ᵏ · exp(rest), where k is the integer nearest to x / ln 2. Floats near `ROUND` are one
    // apart, so adding it rounds to k, and leaves k in the low bits of the mantissa.
    const ROUND: f32 = 1.5 * (1 << 23) as f32;
    let x = x.max(-40.0).min(40.0);
    let shifted = x.mul_add(LOG2_E, ROUND);
    let rest = (shifted - ROUND).mul_add(-LN_2, x);
    let mut series = rest.mul_add(1.0 / 720.0, 1.0 / 120.0);
    for term in [1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0] {
        series = series.mul_add(rest, term);
    }
    // The shift drops the bits of `ROUND` and moves k to the exponent, where adding it multiplies by 2ᵏ.
    f32x16::from_bits(series.to_bits() + (shifted.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::generator;

    #[test]
    fn the_kernels_agree_with_plain_loops() {
        for (rows, bits, columns) in itertools::iproduct!([1, 50], [0, 3, 64, 150], [1, 64, 70]) {
            let states = BitMatrix::random(rows, bits, &mut generator(0, rows));
            let weights =
                Matrix::from_fn(bits + 1, columns, |i, j| ((7 * i + 3 * j) % 11) as f32 - 5.0);
            let (mut fields, mut exchanged) =
                (Matrix::zeros(rows, columns), Matrix::zeros(columns + 1, bits));
            exchanged.set_transposed(&weights);
            fields.set_product(&states, &weights);
            let mut means = fields.clone();
            means.apply_sigmoid();
            for (row, j) in itertools::iproduct!(0..rows, 0..columns) {
                let field: f32 = states.ones(row).chain([bits]).map(|i| weights.at(i, j)).sum();
                assert_eq!(fields.at(row, j), field);
                assert!((means.at(row, j) - 1.0 / (1.0 + (-field).exp())).abs() < 1e-6);
                assert!((0..bits).all(|i| exchanged.at(j, i) == weights.at(i, j)));
            }
        }
    }
}
