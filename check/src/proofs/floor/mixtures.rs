//! Proves a lower bound on the divergence from a table p to every mixture of k products.
//!
//! One step of EM takes any mixture q to parameters (π, a) that have the marginals of p. For any other
//! parameters (w, z), the *probe*, with the unnormalised table Q,
//!
//! D(p‖q) ≥ Σ p log(p/Q) − Σ_c π_c · (log(π_c/w_c) + Σ_i D(a_ci‖z_ci)).
//!
//! So it is enough to cover those (π, a) with cells, and to bound the second sum in each cell. Its terms are
//! convex, so they are greatest at the ends of their intervals.
//!
//! See "Cells" in `docs/certificates-of-divergences.md`.

use num_bigint::BigInt;
use num_rational::BigRational;

use crate::fast::fixed::{Fixed, LOG2_E_BOUNDS, ONE, PLACES, enclose, log, log_of, to_rational};
use crate::fast::fixed::{over_above, over_below, times_above, times_below, x_log_x_above};
use crate::format::{Rejection, limits, require};
use crate::objects::Table;
use crate::objects::cube::bit;
use crate::proofs::cells::{Argument, Interval, Steps, walk};
use crate::proofs::logarithm::mean_log_below;
use crate::proofs::rounded::Bound;

/// The step for a leaf whose probe is the centre of its cell, and for one that is followed by shifts.
const CENTRAL: i32 = 0;
const SHIFTED: i32 = 1;
/// A probe stays this far from 0, and its means as far from 1.
const EDGE: Fixed = ONE >> 36;

/// A cell has, for each class in turn, an interval for the mean of each of the n bits and one for the share.
struct Mixtures {
    n: usize,
    classes: usize,
    /// Bounds on the probability that each bit is 1.
    marginals: Vec<[Fixed; 2]>,
    /// The states of the support, with bounds on their probabilities.
    support: Vec<(usize, [Fixed; 2])>,
    /// The least bound so far on the cross entropy, which is the divergence plus the entropy of p.
    least: Option<Fixed>,
    /// For each axis, the last input and result of [`divergence_above`]. Adjacent cells share most of them.
    last_means: Vec<Option<((Interval, Fixed), Fixed)>>,
}

pub fn floor(table: &Table, classes: usize, steps: &[i32]) -> Result<BigRational, Rejection> {
    let (n, p, total) = (table.n, &table.entries, table.total());
    limits::check("the number of bits, for cells,", n, 1..=limits::POINT_BITS)?;
    limits::check("the number of products, for cells,", classes, 1..=limits::CELL_PRODUCTS)?;
    let share = |mass: BigInt| enclose(&BigRational::new(mass, total.clone()));
    let ones = |i| (0..1 << n).filter(|&x| bit(n, x, i) == 1).map(|x| &p[x]).sum();
    let mut mixtures = Mixtures {
        n,
        classes,
        marginals: (0..n).map(|i| share(ones(i))).collect(),
        support: table.support().into_iter().map(|x| (x, share(p[x].clone()))).collect(),
        least: None,
        last_means: vec![None; classes * (n + 1)],
    };
    // The classes may be taken in order of their shares. The first then has at least 1/k, and number c,
    // counted from 1, has at most 1/c.
    let mut whole = vec![Interval { low: 0, high: ONE }; classes * (n + 1)];
    whole[n].low = ONE / classes as Fixed;
    for class in 1..classes {
        whole[mixtures.share(class)].high = ONE / (class as Fixed + 1) + 1;
    }
    walk(whole, steps, &mut mixtures)?;
    let least = mixtures.least.expect("some cell holds the product of the marginals");
    Ok(to_rational(least) + mean_log_below(p, |x| [p[x].clone(), total.clone()]))
}

impl Argument for Mixtures {
    fn shrink(&self, cell: &mut [Interval]) -> Option<()> {
        (0..self.classes).try_for_each(|class| self.shrink_share(cell, class))?;
        (0..self.classes).try_for_each(|class| self.shrink_means(cell, class))
    }

    fn leaf(
        &mut self,
        cell: Option<&[Interval]>,
        first: i32,
        steps: &mut Steps,
    ) -> Result<(), Rejection> {
        require!(first == CENTRAL || first == SHIFTED, Malformed, "the step {first} is no leaf");
        let shifts = steps.take(if first == SHIFTED { self.classes * (self.n + 1) } else { 0 })?;
        let Some(cell) = cell else { return Ok(()) };
        let value = |(axis, &interval): (usize, &Interval)| {
            probe(interval, shifts.get(axis).copied().unwrap_or(0), axis % (self.n + 1) == self.n)
        };
        let probe: Vec<Fixed> = cell.iter().enumerate().map(value).collect();
        let bound = self.cross_entropy_below(&probe) - self.distance_above(cell, &probe);
        self.least = Some(self.least.map_or(bound, |least| least.min(bound)));
        Ok(())
    }
}

/// A value near the interval. The proof needs only that it is positive and, for a mean, below 1.
fn probe(Interval { low, high }: Interval, shift: i32, is_share: bool) -> Fixed {
    let middle = ((low + high) / 2).clamp(EDGE, ONE - EDGE);
    let push = Fixed::from(shift) * (high - low) / 64;
    let moved = match push.signum() {
        0 => middle,
        -1 => middle * middle / (middle - push),
        _ if is_share => middle + push,
        _ => (ONE - (ONE - middle).pow(2) / (ONE - middle + push)).min(ONE - EDGE),
    };
    moved.max(EDGE)
}

impl Mixtures {
    /// The axis of a class's share. Those of its means are the n before it.
    fn share(&self, class: usize) -> usize {
        class * (self.n + 1) + self.n
    }

    fn others(&self, class: usize) -> impl Iterator<Item = usize> {
        (0..self.classes).filter(move |&other| other != class)
    }

    /// The shares sum to 1, and descend.
    fn shrink_share(&self, cell: &mut [Interval], class: usize) -> Option<()> {
        let share = |class: usize| cell[self.share(class)];
        let mut low = ONE - self.others(class).map(|other| share(other).high).sum::<Fixed>();
        let mut high = ONE - self.others(class).map(|other| share(other).low).sum::<Fixed>();
        if class > 0 {
            high = high.min(share(class - 1).high);
        }
        if class + 1 < self.classes {
            low = low.max(share(class + 1).low);
        }
        cell[self.share(class)].narrow(low, high)
    }

    /// With the marginal m, π_c · (a_c − m) is the sum of π_d · (m − a_d) over the other classes d.
    fn shrink_means(&self, cell: &mut [Interval], class: usize) -> Option<()> {
        let own = cell[self.share(class)];
        if own.low < ONE / 1_000_000 {
            return Some(());
        }
        for (i, &[least, most]) in self.marginals.iter().enumerate() {
            let (mut low, mut high) = (0, 0);
            for other in self.others(class) {
                let (share, mean) = (cell[self.share(other)], cell[other * (self.n + 1) + i]);
                let (down, up) = (least - mean.high, most - mean.low);
                low += times_below(down, if down < 0 { share.high } else { share.low });
                high += times_above(up, if up < 0 { share.low } else { share.high });
            }
            let low = over_below(low, if low < 0 { own.low } else { own.high });
            let high = over_above(high, if high < 0 { own.high } else { own.low });
            cell[class * (self.n + 1) + i].narrow(least + low, most + high)?;
        }
        Some(())
    }

    /// A lower bound on −Σ p log Q, where Q is the probe's table.
    fn cross_entropy_below(&self, probe: &[Fixed]) -> Fixed {
        // A product is that of its first bits times that of its last, and those two tables are short.
        let last = self.n / 2;
        let halves = |class: &[Fixed]| {
            let (means, weight) = (&class[..self.n], class[self.n]);
            let (front, back) = means.split_at(self.n - last);
            [product_above(weight, front), product_above(ONE, back)]
        };
        let classes: Vec<_> = probe.chunks(self.n + 1).map(halves).collect();
        let term = |&(x, [least, most]): &(usize, [Fixed; 2])| {
            let entry = |[front, back]: &[Vec<Bound<true>>; 2]| {
                front[x >> last].times(back[x % (1 << last)])
            };
            let q = classes.iter().map(entry).reduce(Bound::plus).expect("there is a class");
            let cost = -log_of(q.mantissa.into(), q.exponent)[1];
            times_below(cost, if cost < 0 { most } else { least })
        };
        self.support.iter().map(term).sum()
    }

    /// An upper bound on Σ_c π_c · (log(π_c/w_c) + Σ_i D(a_ci‖z_ci)) in the cell.
    fn distance_above(&mut self, cell: &[Interval], probe: &[Fixed]) -> Fixed {
        // The shares sum to 1, so any λ · (1 − Σ π_c) may be added. This λ makes each term flat at π = w.
        let lambda = LOG2_E_BOUNDS[0];
        let mut sum = lambda;
        for class in 0..self.classes {
            let share = self.share(class);
            let mut rest = -log(probe[share])[0] - lambda;
            for axis in share - self.n..share {
                let input = (cell[axis], probe[axis]);
                let known = self.last_means[axis].filter(|(last, _)| *last == input);
                let most = known.map_or_else(|| divergence_above(input), |(_, most)| most);
                self.last_means[axis] = Some((input, most));
                rest += most;
            }
            let Interval { low, high } = cell[share];
            sum += x_log_x_above(low, rest).max(x_log_x_above(high, rest));
        }
        sum
    }
}

/// An upper bound on D(a‖z) for the means a in an interval.
fn divergence_above((Interval { low, high }, z): (Interval, Fixed)) -> Fixed {
    let (one, zero) = (-log(z)[0], -log(ONE - z)[0]);
    let divergence = |a: Fixed| x_log_x_above(a, one) + x_log_x_above(ONE - a, zero);
    divergence(low).max(divergence(high))
}

/// Upper bounds on the table of the product with this weight and these means.
fn product_above(weight: Fixed, means: &[Fixed]) -> Vec<Bound<true>> {
    let bound = |value: Fixed| Bound::of(value as u128, -PLACES);
    let mut table = vec![bound(weight); 1 << means.len()];
    for (done, &mean) in means.iter().rev().enumerate() {
        let (zero, one) = (bound(ONE - mean), bound(mean));
        for x in 0..1 << done {
            (table[x], table[x + (1 << done)]) = (table[x].times(zero), table[x].times(one));
        }
    }
    table
}
