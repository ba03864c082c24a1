//! Proves an upper bound, in bits, on the divergence from every table to the mixtures of k products.
//!
//! The divergence to the model is at most any mean of the divergences to some of its points. That mean is
//! Σ p · (log p + c) for fixed costs c. Each term is convex, so in a box of tables it is greatest at an end.
//!
//! See "`greatest-divergence`" in `docs/certificates-of-divergences.md`.

use num_rational::BigRational;

use crate::fast::fixed::{Fixed, ONE, log_of, to_rational, x_log_x_above};
use crate::format::{Fault, Rejection, limits, require};
use crate::objects::cube::bit;
use crate::proofs::cells::{Argument, Interval, Steps, walk};

/// The steps for an empty cell, for a new point of the model, and for a cell with a bound.
const EMPTY: i32 = 0;
const POINT: i32 = 1;
const BOUNDED: i32 = 2;
/// The most binary places of a point's parameters. Its table then fits in 128 bits.
const PLACES: i32 = 24;

/// A cell has an interval for the probability of each state.
struct Tables {
    n: usize,
    classes: usize,
    /// For each point q so far, and each state, an upper bound on −log q.
    costs: Vec<Vec<Fixed>>,
    /// The greatest bound so far.
    most: Fixed,
}

/// `n` must be within [`limits::FARTHEST_BITS`].
pub fn ceiling(n: usize, classes: usize, steps: &[i32]) -> Result<BigRational, Rejection> {
    limits::check("the number of products", classes, 1..=limits::FARTHEST_PRODUCTS)?;
    // Every table is a mixture of one product on each edge along the first bit.
    if steps.is_empty() && 2 * classes >= 1 << n {
        return Ok(BigRational::default());
    }
    let mut whole = vec![Interval { low: 0, high: ONE }; 1 << n];
    whole[0].low = ONE >> n;
    let mut tables = Tables { n, classes, costs: Vec::new(), most: 0 };
    walk(whole, steps, &mut tables)?;
    Ok(to_rational(tables.most))
}

impl Argument for Tables {
    /// A symmetry of the cube keeps the model. So it is enough to consider the tables in which state 0 is
    /// the likeliest, and its neighbours 1, 2, 4, … descend.
    fn shrink(&self, cell: &mut [Interval]) -> Option<()> {
        let neighbours = (1..self.n).map(|i| (1 << (i - 1), 1 << i));
        for (larger, smaller) in (1..cell.len()).map(|x| (0, x)).chain(neighbours) {
            let (least, most) = (cell[smaller].low, cell[larger].high);
            cell[smaller].narrow(0, most)?;
            cell[larger].narrow(least, ONE)?;
        }
        // The probabilities sum to 1.
        let spare = ONE - cell.iter().map(|own| own.low).sum::<Fixed>();
        let excess = cell.iter().map(|own| own.high).sum::<Fixed>() - ONE;
        cell.iter_mut().try_for_each(|own| own.narrow(own.high - excess, own.low + spare))
    }

    fn leaf(
        &mut self,
        cell: Option<&[Interval]>,
        mut step: i32,
        steps: &mut Steps,
    ) -> Result<(), Rejection> {
        while step == POINT {
            self.read_point(steps)?;
            step = steps.one()?;
        }
        if step == EMPTY {
            require!(cell.is_none(), OpenCase, "a cell that may hold a table has no bound");
            return Ok(());
        }
        require!(step == BOUNDED, Malformed, "the step {step} is no leaf");
        // The probabilities sum to 1, so any ν · (1 − Σ p) may be added.
        let nu = Fixed::from(steps.one()?) * (ONE / 4096);
        require!(nu.abs() <= 1000 * ONE, Malformed, "a multiplier is too large");
        let costs = self.mean_costs(steps)?;
        if let Some(cell) = cell {
            let term = |(own, cost): (&Interval, Fixed)| {
                x_log_x_above(own.low, cost - nu).max(x_log_x_above(own.high, cost - nu))
            };
            self.most = self.most.max(nu + cell.iter().zip(costs).map(term).sum::<Fixed>());
        }
        Ok(())
    }
}

impl Tables {
    /// Reads the binary places, and then for each class the mean of each bit and the weight.
    fn read_point(&mut self, steps: &mut Steps) -> Result<(), Rejection> {
        let (n, places) = (self.n, steps.one()?);
        require!((0..=PLACES).contains(&places), Malformed, "a point has {places} binary places");
        let whole = 1_u128 << PLACES;
        let scaled = |&units: &i32| {
            (i128::from(units) << (PLACES - places)).clamp(1, whole as i128 - 1) as u128
        };
        let parameters: Vec<u128> =
            steps.take(self.classes * (n + 1))?.iter().map(scaled).collect();
        let entry = |x: usize| -> u128 {
            let term = |class: &[u128]| {
                let factor = |i: usize| if bit(n, x, i) == 1 { class[i] } else { whole - class[i] };
                class[n] * (0..n).map(factor).product::<u128>()
            };
            parameters.chunks(n + 1).map(term).sum()
        };
        let table: Vec<u128> = (0..1 << n).map(entry).collect();
        let total = log_of(table.iter().sum(), 0)[1];
        self.costs.push(table.iter().map(|&entry| total - log_of(entry, 0)[0]).collect());
        Ok(())
    }

    /// Reads a count, and so many pairs of a point's age and its weight. The latest point has the age 0.
    /// Returns upper bounds on the weighted means of the points' costs.
    fn mean_costs(&self, steps: &mut Steps) -> Result<Vec<Fixed>, Rejection> {
        let count = steps.one()?;
        require!((1..=1000).contains(&count), Malformed, "a leaf has {count} points");
        let (mut sums, mut total) = (vec![0; 1 << self.n], 0);
        for _ in 0..count {
            let (age, weight) = (steps.one()?, Fixed::from(steps.one()?));
            require!(weight > 0, Sign, "the weight of a point is not positive");
            let costs = usize::try_from(age).ok().and_then(|age| self.costs.iter().nth_back(age));
            let costs = costs
                .ok_or_else(|| Rejection::new(Fault::Malformed, "a leaf has no such point"))?;
            sums.iter_mut().zip(costs).for_each(|(sum, cost)| *sum += weight * cost);
            total += weight;
        }
        Ok(sums.into_iter().map(|sum| sum / total + 1).collect())
    }
}
