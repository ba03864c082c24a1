//! The search for cases in which the signs of the coefficients show that a polynomial is not negative.
//!
//! A split has a monomial R in the positive variables. In one case R = 1 + u, and in the other R = 1/(1 + u).

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct};
use malachite::Integer;
use zonoset_check::limits::{CASE_DEPTH, CASE_EXPONENT};

use super::polynomial::{Monomial, Polynomial, monomial};
use super::tables::{Expanded, LARGEST, Tables, spend};
use crate::exact::{Big, float};
use crate::job::{Budget, Stopped, Timed};

/// The monomials of so many terms of each sign are compared, and so many of their ratios are tried.
const SAMPLE: usize = 24;
const RATIOS: usize = 12;

/// The splits, in preorder, which show that the first polynomial is ≥ 0 wherever the others are > 0. The variables
/// in `first` are split before any other choice is made.
pub(super) fn splits(
    tables: &Tables,
    polynomials: &[Polynomial<Big>],
    first: &[usize],
    budget: &mut Budget,
) -> Timed<Vec<Monomial>> {
    let all = polynomials.iter().map(|own| Ok(tables.substitute(own, own.degree(), budget)?.0));
    let mut splits = Vec::new();
    Case(all.collect::<Timed<_>>()?).settle(first, 0, &mut splits, budget).map(|()| splits)
}

/// The goal, and then the polynomials that are given to be positive.
struct Case(Vec<Expanded>);

fn has_negative_term(polynomial: &Expanded) -> bool {
    polynomial.terms.iter().any(|(_, value)| *value < 0)
}

/// The sums of the positive coefficients and of the sizes of the negative ones.
fn masses(polynomial: &Expanded) -> [Integer; 2] {
    let values = || polynomial.terms.iter().map(|(_, value)| value);
    [
        values().filter(|value| **value > 0).sum(),
        -values().filter(|value| **value < 0).sum::<Integer>(),
    ]
}

impl Case {
    /// How far the case is from being settled, from 0 to 1.
    fn doubt(&self) -> f64 {
        let share = |(index, polynomial): (usize, &Expanded)| {
            let [positive, negative] = masses(polynomial);
            let whole = &positive + &negative;
            match if index == 0 { negative } else { positive } {
                wrong if wrong == 0 => 0.0,
                wrong => float(&Big::from_integers(wrong, whole)).max(f64::MIN_POSITIVE),
            }
        };
        self.0.iter().enumerate().map(share).fold(1.0, f64::min)
    }

    /// Whether the goal fails where every variable is 1, although the given polynomials are positive.
    fn is_hopeless(&self) -> bool {
        let mut masses = self.0.iter().map(masses);
        masses.next().is_some_and(|[positive, negative]| positive < negative)
            && masses.all(|[positive, negative]| positive > negative)
    }

    fn settle(
        mut self,
        first: &[usize],
        depth: usize,
        splits: &mut Vec<Monomial>,
        budget: &mut Budget,
    ) -> Timed<()> {
        if self.doubt() == 0.0 {
            return Ok(());
        }
        budget.spend()?;
        if depth == CASE_DEPTH || self.is_hopeless() {
            return Err(Stopped);
        }
        self.0.retain(has_negative_term);
        let varies = |&k: &usize| {
            self.0.iter().any(|own| !own.terms.iter().map(|term| term.0[k]).all_equal())
        };
        let (ratio, sides, first) = match first.iter().position(varies) {
            Some(at) => {
                let ratio = monomial(self.0[0].terms[0].0.len(), [first[at]]);
                let sides = self.sides(&ratio, budget)?;
                (ratio, sides, &first[at + 1..])
            }
            None => self.best_split(budget).map(|(ratio, sides)| (ratio, sides, &[][..]))?,
        };
        splits.push(ratio);
        sides.into_iter().try_for_each(|side| side.settle(first, depth + 1, splits, budget))
    }

    /// A ratio at whose value 1 a polynomial vanishes, or else the one that leaves the least doubt.
    fn best_split(&self, budget: &mut Budget) -> Timed<(Monomial, [Self; 2])> {
        let mut ratios = self.0.iter().flat_map(promising_ratios).unique().collect_vec();
        spend(
            budget,
            LARGEST.min(ratios.len() * self.0.iter().map(|own| own.terms.len()).sum::<usize>()),
        )?;
        if let Some(root) =
            ratios.iter().find(|ratio| self.0.iter().any(|own| vanishes_at(own, ratio)))
        {
            ratios = vec![root.clone()];
        }
        let mut best = (f64::INFINITY, Err(Stopped));
        for ratio in ratios {
            let sides = self.sides(&ratio, budget)?;
            let doubt = sides[0].doubt() + sides[1].doubt();
            if doubt < best.0 {
                best = (doubt, Ok((ratio, sides)));
            }
        }
        best.1
    }

    fn sides(&self, ratio: &[i16], budget: &mut Budget) -> Timed<[Self; 2]> {
        let mut side =
            |side| self.0.iter().map(|own| split(own, ratio, side, budget)).try_collect().map(Self);
        Ok([side(1)?, side(-1)?])
    }
}

/// The simplest and commonest ratios of a negative term to a positive one, in lowest powers, that can be split.
fn promising_ratios(polynomial: &Expanded) -> Vec<Monomial> {
    let sample = |is_negative: bool| {
        let own = polynomial.terms.iter().filter(|(_, value)| (*value < 0) == is_negative);
        own.k_largest_by(SAMPLE, |a, b| a.1.unsigned_abs_ref().cmp(b.1.unsigned_abs_ref()))
            .collect_vec()
    };
    let mut counts = BTreeMap::<Monomial, usize>::new();
    for ((negative, _), (positive, _)) in iproduct!(sample(true), sample(false)) {
        let difference = negative.iter().zip(positive).map(|(a, b)| a - b).collect_vec();
        let divisor = crate::exact::gcd(difference.iter().map(|&exponent| exponent.into())) as i16;
        let Some(&unit) = difference.iter().find(|exponent| exponent.abs() == divisor) else {
            continue;
        };
        let ratio: Monomial = difference.iter().map(|exponent| exponent / unit).collect();
        if ratio.iter().all(|exponent| exponent.abs() <= 4) {
            *counts.entry(ratio).or_default() += 1;
        }
    }
    let cost = |(ratio, count): &(Monomial, usize)| {
        let size: usize = ratio.iter().map(|exponent| usize::from(exponent.unsigned_abs())).sum();
        1000 * size * size / count
    };
    counts.into_iter().sorted_by_key(cost).take(RATIOS).map(|(ratio, _)| ratio).collect()
}

/// The variable that a split replaces, which is the first with the exponent 1.
fn replaced(ratio: &[i16]) -> usize {
    ratio.iter().position(|&exponent| exponent == 1).expect("a ratio has such a variable")
}

/// The monomial divided by the power of the ratio that rids it of the replaced variable.
fn reduced(monomial: &[i16], ratio: &[i16]) -> Monomial {
    let times = monomial[replaced(ratio)];
    monomial.iter().zip(ratio).map(|(own, exponent)| own - times * exponent).collect()
}

fn vanishes_at(polynomial: &Expanded, ratio: &[i16]) -> bool {
    let terms =
        polynomial.terms.iter().map(|(monomial, value)| (reduced(monomial, ratio), value.clone()));
    terms.collect::<Expanded>().terms.is_empty()
}

/// The polynomial where the ratio is (1 + u)^side, times the power of 1 + u that leaves the least power at 0.
fn split(polynomial: &Expanded, ratio: &[i16], side: i16, budget: &mut Budget) -> Timed<Expanded> {
    let at = replaced(ratio);
    let monomials = || polynomial.terms.iter().map(|(monomial, _)| monomial);
    if monomials().flatten().any(|exponent| usize::from(exponent.unsigned_abs()) > CASE_EXPONENT) {
        return Err(Stopped);
    }
    let least = monomials().map(|monomial| side * monomial[at]).min().unwrap_or(0);
    spend(budget, monomials().map(|monomial| (side * monomial[at] - least) as usize + 1).sum())?;
    let mut terms = Vec::new();
    for (monomial, value) in &polynomial.terms {
        let (power, mut rest, mut value) =
            (side * monomial[at] - least, reduced(monomial, ratio), value.clone());
        for k in 0..=power {
            rest[at] = k;
            terms.push((rest.clone(), value.clone()));
            value = value * Integer::from(power - k) / Integer::from(k + 1);
        }
    }
    Ok(terms.into_iter().collect())
}
