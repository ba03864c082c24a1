//! The lower bound on the divergence in one cell, and the search for a good one.
//!
//! The checker bounds a cell from a *probe*, which is any mixture. Here a probe is given by a slope for each
//! axis: the log-odds of a mean, or a shifted logarithm of a share. Write f for the entropy on an axis, which
//! is −a log a − (1 − a) log(1 − a) for a mean and −a log a for a share. The bound is then concave in the
//! slopes, and involves f only through the lesser of f(a) + slope · a at the two ends. It has a kink where the
//! ends tie, which is usually the best place. The *tilt* of an axis is its slope less the slope at the kink.
//!
//! **Layout.** The states of the table's support are in blocks of eight, with a lane for each.
//!
//! **Invariant.** The lanes past the last state have weight 0. `totals` is the sum of `terms` over the classes.

use fearless_simd::{f64x8, prelude::*};

use super::cell::{AXES, Cell, Shape};
use super::x_log_x;
use crate::cube::bit;
use crate::model::vector_math::{exp, ln};

const LANES: usize = 8;
/// A shift of 1 moves a probe by about one over this of the cell's width. Larger ones slow down near 0 and 1.
const SHIFTS: f64 = 64.0;
const LARGEST_SHIFT: f64 = 1e9;
/// The checker keeps a probe's means and shares this far from 0, and its means as far from 1.
const EDGE: f64 = 1.0 / (1_u64 << 36) as f64;
/// The chord of a narrower interval is lost in rounding.
const NARROWEST: f64 = 1e-9;

pub type PerAxis = [f64; AXES];
type Vector = [f64; LANES];

/// The table, in the form that the bounds read.
pub struct Support {
    pub shape: Shape,
    pub marginals: Vec<f64>,
    pub entropy: f64,
    weights: Vec<Vector>,
    /// For each block and bit, the value of that bit in each state.
    bits: Vec<Vector>,
    /// 1 on the axes of means, and otherwise 0.
    is_mean: PerAxis,
}

impl Support {
    pub fn new(p: &[f64], classes: usize) -> Self {
        let n = p.len().ilog2() as usize;
        let shape = Shape { bits: n, classes };
        let states = Vec::from_iter((0..p.len()).filter(|&x| p[x] > 0.0));
        let lanes = |block: &[usize], value: &dyn Fn(usize) -> f64| -> Vector {
            std::array::from_fn(|lane| block.get(lane).map_or(0.0, |&x| value(x)))
        };
        let value = |x, i| f64::from(bit(n, x, i) as u8);
        let blocks = states.chunks(LANES);
        Self {
            shape,
            marginals: (0..n).map(|i| states.iter().map(|&x| p[x] * value(x, i)).sum()).collect(),
            entropy: -p.iter().copied().map(x_log_x).sum::<f64>(),
            weights: blocks.clone().map(|block| lanes(block, &|x| p[x])).collect(),
            bits: (blocks.flat_map(|block| (0..n).map(move |i| lanes(block, &|x| value(x, i)))))
                .collect(),
            is_mean: std::array::from_fn(|axis| f64::from(axis % (n + 1) < n)),
        }
    }
}

pub struct Relaxation<'a> {
    support: &'a Support,
    /// The entropy f at the low and at the high end of each axis, and the slope at which they tie.
    at_low: PerAxis,
    at_high: PerAxis,
    kinks: PerAxis,
    /// For each class and block, the class's term of the probe's table, after its penalty.
    terms: Vec<Vector>,
    totals: Vec<Vector>,
    /// The part of the bound that does not depend on the states.
    constant: f64,
}

#[inline(always)]
fn load<S: Simd>(simd: S, values: &PerAxis, at: usize) -> f64x8<S> {
    f64x8::from_slice(simd, &values[at..at + LANES])
}

impl<'a> Relaxation<'a> {
    pub fn new(support: &'a Support) -> Self {
        let blocks = |copies| vec![[0.0; LANES]; copies * support.weights.len()];
        let (terms, totals, zeros) = (blocks(support.shape.classes), blocks(1), [0.0; AXES]);
        Self { support, at_low: zeros, at_high: zeros, kinks: zeros, terms, totals, constant: 0.0 }
    }

    /// The entropy f of eight axes, and the slope that is tangent to it there.
    #[inline(always)]
    fn entropy<S: Simd>(&self, simd: S, value: f64x8<S>, at: usize) -> (f64x8<S>, f64x8<S>) {
        let is_mean = load(simd, &self.support.is_mean, at);
        let rest = -value + 1.0;
        let (log, log_rest) = (ln(simd, value.max(1e-300)), ln(simd, rest.max(1e-300)) * is_mean);
        (-value.mul_add(log, rest * log_rest), log - log_rest + (-is_mean + 1.0))
    }

    /// Prepares for the bounds of this cell.
    #[inline(always)]
    pub fn enter<S: Simd>(&mut self, simd: S, cell: &Cell) {
        for at in (0..self.support.shape.axes()).step_by(LANES) {
            let (low, high) = (load(simd, &cell.low, at), load(simd, &cell.high, at));
            let (at_low, at_high) = (self.entropy(simd, low, at).0, self.entropy(simd, high, at).0);
            let is_narrow = (high - low).simd_lt(NARROWEST);
            let mut kinks = (at_low - at_high) / (high - low).max(NARROWEST);
            if is_narrow.any_true() {
                let middle = ((low + high) * 0.5).max(EDGE).min(1.0 - EDGE);
                kinks = is_narrow.select(self.entropy(simd, middle, at).1, kinks);
            }
            at_low.store_slice(&mut self.at_low[at..at + LANES]);
            at_high.store_slice(&mut self.at_high[at..at + LANES]);
            kinks.store_slice(&mut self.kinks[at..at + LANES]);
        }
    }

    /// The lesser of f(a) + slope · a at the ends of each axis.
    #[inline(always)]
    fn least<S: Simd>(&self, simd: S, cell: &Cell, slopes: &PerAxis) -> PerAxis {
        let mut least = [0.0; AXES];
        for at in (0..self.support.shape.axes()).step_by(LANES) {
            let slopes = load(simd, slopes, at);
            let low = slopes.mul_add(load(simd, &cell.low, at), load(simd, &self.at_low, at));
            let high = slopes.mul_add(load(simd, &cell.high, at), load(simd, &self.at_high, at));
            low.min(high).store_slice(&mut least[at..at + LANES]);
        }
        least
    }

    #[inline(always)]
    pub fn slopes(&self, tilts: &PerAxis) -> PerAxis {
        std::array::from_fn(|axis| self.kinks[axis] + tilts[axis])
    }

    /// The bound from these slopes.
    #[inline(always)]
    pub fn bound<S: Simd>(&mut self, simd: S, cell: &Cell, slopes: &PerAxis) -> f64 {
        let Support { shape, weights, bits, entropy, .. } = self.support;
        let least = self.least(simd, cell, slopes);
        self.constant = -entropy;
        self.totals.fill([0.0; LANES]);
        for (class, terms) in self.terms.chunks_exact_mut(weights.len()).enumerate() {
            let (means, share) = (shape.mean(class, 0)..shape.share(class), shape.share(class));
            self.constant += least[share];
            let base = slopes[share] - least[means.clone()].iter().sum::<f64>();
            let blocks = terms.iter_mut().zip(&mut self.totals).zip(bits.chunks_exact(shape.bits));
            for ((term, total), bits) in blocks {
                let mut log = f64x8::splat(simd, base);
                for (values, &slope) in bits.iter().zip(&slopes[means.clone()]) {
                    log = f64x8::load_array(simd, *values).mul_add(slope, log);
                }
                let own = exp(simd, log.min(300.0));
                *term = own.to_array();
                *total = (f64x8::load_array(simd, *total) + own).to_array();
            }
        }
        self.value(simd)
    }

    #[inline(always)]
    fn value<S: Simd>(&self, simd: S) -> f64 {
        let mut sum = f64x8::splat(simd, 0.0);
        for (total, weights) in self.totals.iter().zip(&self.support.weights) {
            let log = ln(simd, f64x8::load_array(simd, *total));
            sum = log.mul_add(f64x8::load_array(simd, *weights), sum);
        }
        self.constant - sum.reduce_sum()
    }

    /// The share and the means of each class, as the posteriors of the last bound give them.
    #[inline(always)]
    pub fn moments<S: Simd>(&self, simd: S) -> PerAxis {
        let Support { shape, weights, bits, .. } = self.support;
        let mut moments = [0.0; AXES];
        for (class, terms) in self.terms.chunks_exact(weights.len()).enumerate() {
            let mut share = f64x8::splat(simd, 1e-300);
            let mut sums = [f64x8::splat(simd, 0.0); crate::limits::CERTIFIED_BITS];
            for (block, bits) in bits.chunks_exact(shape.bits).enumerate() {
                let mass = f64x8::load_array(simd, terms[block])
                    * f64x8::load_array(simd, weights[block])
                    / f64x8::load_array(simd, self.totals[block]);
                share += mass;
                for (sum, values) in sums.iter_mut().zip(bits) {
                    *sum = f64x8::load_array(simd, *values).mul_add(mass, *sum);
                }
            }
            let share = share.reduce_sum();
            moments[shape.share(class)] = share;
            for (i, sum) in sums[..shape.bits].iter().enumerate() {
                moments[shape.mean(class, i)] = sum.reduce_sum() / share;
            }
        }
        moments
    }

    /// Takes a Newton step along each axis that has a tilt, or whose moment is outside the cell. Returns the
    /// new bound, unless no axis was such.
    #[inline(always)]
    pub fn improve<S: Simd>(
        &mut self,
        simd: S,
        cell: &Cell,
        moments: &PerAxis,
        tilts: &mut PerAxis,
    ) -> Option<f64> {
        let shape = self.support.shape;
        let mut moved = false;
        for class in (0..shape.classes).rev() {
            for place in (0..=shape.bits).rev() {
                let axis = shape.mean(class, place);
                let (low, high, tilt) = (cell.low[axis], cell.high[axis], tilts[axis]);
                let is_raised = tilt > 0.0 || (tilt == 0.0 && moments[axis] < low);
                if is_raised || tilt < 0.0 || moments[axis] > high {
                    let end = if is_raised { low } else { high };
                    tilts[axis] = self.step(simd, (class, place), end, tilt, is_raised);
                    moved = true;
                }
            }
        }
        moved.then(|| self.value(simd))
    }

    /// Moves one tilt, on its side of the kink, so that the moment comes near `end`. Returns the new tilt.
    #[inline(always)]
    fn step<S: Simd>(
        &mut self,
        simd: S,
        (class, place): (usize, usize),
        end: f64,
        tilt: f64,
        is_raised: bool,
    ) -> f64 {
        let Support { shape, weights, bits, .. } = self.support;
        let is_share = place == shape.bits;
        let terms = &mut self.terms[class * weights.len()..][..weights.len()];
        // The derivative of the logarithm of the class's term.
        let feature = |block: usize| match is_share {
            true => f64x8::splat(simd, 1.0),
            false => f64x8::load_array(simd, bits[block * shape.bits + place]) - end,
        };
        let (mut first, mut second) = (f64x8::splat(simd, 0.0), f64x8::splat(simd, 1e-13));
        for (block, term) in terms.iter().enumerate() {
            let posterior =
                f64x8::load_array(simd, *term) / f64x8::load_array(simd, self.totals[block]);
            let moment = posterior * feature(block) * f64x8::load_array(simd, weights[block]);
            first += moment;
            second = (moment * feature(block)).mul_add(-posterior + 1.0, second);
        }
        let rise = if is_share { end } else { 0.0 } - first.reduce_sum();
        let moved = tilt + (rise / second.reduce_sum()).clamp(-1.5, 1.5);
        let moved = if is_raised { moved.clamp(0.0, 20.0) } else { moved.clamp(-20.0, 0.0) };
        let change = moved - tilt;
        if change == 0.0 {
            return tilt;
        } else if is_share {
            self.constant += change * end;
        }
        for (block, term) in terms.iter_mut().enumerate() {
            *term =
                (f64x8::load_array(simd, *term) * exp(simd, feature(block) * change)).to_array();
        }
        for (block, total) in self.totals.iter_mut().enumerate() {
            let mut sum = f64x8::splat(simd, 0.0);
            for class in 0..shape.classes {
                sum += f64x8::load_array(simd, self.terms[class * weights.len() + block]);
            }
            *total = sum.to_array();
        }
        moved
    }

    /// How far the entropy of each axis is above its chord, at these values.
    #[inline(always)]
    pub fn errors<S: Simd>(&self, simd: S, cell: &Cell, values: &PerAxis) -> PerAxis {
        let mut errors = [0.0; AXES];
        for at in (0..self.support.shape.axes()).step_by(LANES) {
            let (low, high) = (load(simd, &cell.low, at), load(simd, &cell.high, at));
            let value = load(simd, values, at).max(low).min(high);
            let fall = (value - low) * load(simd, &self.kinks, at);
            let error = self.entropy(simd, value, at).0 - load(simd, &self.at_low, at) + fall;
            error.store_slice(&mut errors[at..at + LANES]);
        }
        errors
    }

    /// For each class, the greatest divergence of its means in the cell from those of a probe.
    #[inline(always)]
    fn penalty(shape: Shape, class: usize, least: &PerAxis, means: &PerAxis) -> f64 {
        let axes = shape.mean(class, 0)..shape.share(class);
        let at_zero: f64 = means[axes.clone()].iter().map(|mean| 1.0 - mean).product();
        -at_zero.ln() - least[axes].iter().sum::<f64>()
    }

    /// The probe with these shifts from the cell's centre, and the slopes of its axes before the penalties.
    #[inline(always)]
    fn probe<S: Simd>(&self, simd: S, cell: &Cell, shifts: &PerAxis) -> (PerAxis, PerAxis) {
        let (mut probe, mut slopes) = ([0.0; AXES], [0.0; AXES]);
        for at in (0..self.support.shape.axes()).step_by(LANES) {
            let (low, high) = (load(simd, &cell.low, at), load(simd, &cell.high, at));
            let is_mean = load(simd, &self.support.is_mean, at).simd_gt(0.0);
            let middle = ((low + high) * 0.5).max(EDGE).min(1.0 - EDGE);
            let push = load(simd, shifts, at) * (high - low) * (1.0 / SHIFTS);
            let room = push.simd_lt(0.0).select(middle, -middle + 1.0);
            let of_mean = (middle + push * room / (room + push.abs())).min(1.0 - EDGE);
            let of_share = push.simd_lt(0.0).select(of_mean, middle + push);
            let value = is_mean.select(of_mean, of_share).max(EDGE);
            value.store_slice(&mut probe[at..at + LANES]);
            self.entropy(simd, value, at).1.store_slice(&mut slopes[at..at + LANES]);
        }
        (probe, slopes)
    }

    /// The bound that the checker gets from the probe with these shifts.
    #[inline(always)]
    pub fn bound_at<S: Simd>(&mut self, simd: S, cell: &Cell, shifts: &PerAxis) -> f64 {
        let shape = self.support.shape;
        let (probe, mut slopes) = self.probe(simd, cell, shifts);
        let least = self.least(simd, cell, &slopes);
        for class in 0..shape.classes {
            slopes[shape.share(class)] -= Self::penalty(shape, class, &least, &probe);
        }
        self.bound(simd, cell, &slopes)
    }

    /// The whole shifts that come nearest to the probe with these slopes.
    #[inline(always)]
    pub fn shifts<S: Simd>(&self, simd: S, cell: &Cell, slopes: &PerAxis) -> PerAxis {
        let shape = self.support.shape;
        let shift = |axis: usize, value: f64, is_mean: bool| {
            let (low, high) = (cell.low[axis], cell.high[axis]);
            let middle = ((low + high) / 2.0).clamp(EDGE, 1.0 - EDGE);
            let stretch = match value < middle {
                true => middle / value.max(EDGE),
                false if is_mean => (1.0 - middle) / (1.0 - value).max(EDGE),
                false => 1.0,
            };
            let shift = (value - middle) * stretch * SHIFTS / (high - low).max(EDGE);
            shift.round().clamp(-LARGEST_SHIFT, LARGEST_SHIFT)
        };
        let mut shifts = [0.0; AXES];
        for at in (0..shape.axes()).step_by(LANES) {
            let means = f64x8::splat(simd, 1.0) / (exp(simd, -load(simd, slopes, at)) + 1.0);
            means.store_slice(&mut shifts[at..at + LANES]);
        }
        (0..shape.axes()).for_each(|axis| shifts[axis] = shift(axis, shifts[axis], true));
        // A share must make up for the penalty of the means as they are rounded.
        let (probe, rounded) = self.probe(simd, cell, &shifts);
        let least = self.least(simd, cell, &rounded);
        for class in 0..shape.classes {
            let share = shape.share(class);
            let log = slopes[share] - 1.0 + Self::penalty(shape, class, &least, &probe);
            shifts[share] = shift(share, log.exp(), false);
        }
        shifts
    }
}
