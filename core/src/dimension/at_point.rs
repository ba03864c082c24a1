//! The rank of the Jacobian at given parameters.

use bitvec::vec::BitVec;
use itertools::Itertools;
use malachite::Integer;
use malachite::base::num::arithmetic::traits::ModPow;
use rand::RngExt;

use super::block;
use crate::error::{Error, Result};
use crate::exact::{Big, Prime, integers, rank};
use crate::job::{Job, Pace, generator};
use crate::model::{Kind, Mixture, Parameters, Rbm, Tropical};

/// Up to this many bits, a rank that falls short modulo primes is settled over the rationals.
const EXACT_BITS: usize = 6;
/// An inverse modulo a prime costs about as much as this many operations on floats.
const INVERSE: usize = 200;

trait Field {
    type Value: Clone + Default;
    fn of(&self, value: &Big) -> Option<Self::Value>;
    fn times(&self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    /// The probability t/(1 + t) that has the odds t, unless 1 + t is 0 in the field.
    fn mean(&self, odds: &Self::Value) -> Option<Self::Value>;

    /// The table of constant · Π factorᵢ[xᵢ].
    fn product(&self, constant: Self::Value, factors: &[[Self::Value; 2]]) -> Vec<Self::Value> {
        crate::interrupt::heed();
        factors.iter().fold(vec![constant], |table, factor| {
            itertools::iproduct!(&table, factor).map(|(a, b)| self.times(a, b)).collect()
        })
    }
}

struct Rationals;

impl Field for Rationals {
    type Value = Big;
    fn of(&self, value: &Big) -> Option<Big> {
        Some(value.clone())
    }
    fn times(&self, a: &Big, b: &Big) -> Big {
        a * b
    }
    fn mean(&self, odds: &Big) -> Option<Big> {
        Some(crate::model::mean(odds))
    }
}

impl Field for Prime {
    type Value = u64;
    fn of(&self, value: &Big) -> Option<u64> {
        self.fraction(value)
    }
    fn times(&self, a: &u64, b: &u64) -> u64 {
        a * b % self.0
    }
    fn mean(&self, odds: &u64) -> Option<u64> {
        Some(odds * self.inverse((odds + 1) % self.0)? % self.0)
    }
}

enum Point {
    Multiplicative(Rbm<Big>),
    Additive(Rbm<Big>),
    /// For each hidden unit of a tropical RBM, the states at which the unit is on.
    Slicings(Vec<BitVec>),
    Mixture(Mixture),
}

type Rows<'a, T> = Box<dyn Iterator<Item = Vec<T>> + 'a>;

impl Point {
    fn new(parameters: &Parameters) -> Result<Self> {
        let sides = |rbm: &Rbm<Big>, j: usize| {
            let fields = rbm.row_table::<Tropical>(j);
            if fields.iter().any(|field| *field == 0) {
                let cause = format!("hidden unit {} has the field 0 at a state", j + 1);
                let message = format!("the tropical map has no Jacobian here: {cause}");
                return Err(Error::Input(message));
            }
            Ok(fields.iter().map(|field| *field > 0).collect())
        };
        Ok(match (&parameters.0, parameters.exact_rbm(), parameters.additive()) {
            (Kind::Tropical(rbm), ..) => {
                Self::Slicings((0..rbm.hidden).map(|j| sides(rbm, j)).collect::<Result<_>>()?)
            }
            (Kind::Mixture(mixture), ..) => Self::Mixture(mixture.clone()),
            (_, Some(rbm), _) => Self::Multiplicative(rbm),
            (_, _, rbm) => Self::Additive(rbm.expect("a general machine was refused")),
        })
    }

    /// The rows of the Jacobian over `field`. The result is `None` if a denominator vanishes in the
    /// field, if the entries are transcendental, or if time runs out.
    fn rows<'a, F: Field>(
        &'a self,
        n: usize,
        field: &'a F,
        job: &Job,
    ) -> Option<Rows<'a, F::Value>> {
        let number = |value: i8| field.of(&value.into());
        let mut functions = vec![vec![number(1)?; 1 << n]];
        match self {
            Self::Additive(_) => return None,
            Self::Multiplicative(rbm) => {
                let mut pace = Pace::new(job);
                for row in (0..rbm.hidden).map(|j| rbm.row(j)) {
                    pace.spend(INVERSE << n).ok()?;
                    let pair = |odds| Some([number(1)?, field.of(odds)?]);
                    let factors: Vec<_> = row[..n].iter().map(pair).collect::<Option<_>>()?;
                    let odds = field.product(field.of(&row[n])?, &factors);
                    functions.push(odds.iter().map(|t| field.mean(t)).collect::<Option<_>>()?);
                }
            }
            Self::Slicings(units) => {
                let indicator = |on: &BitVec| on.iter().map(|bit| number((*bit).into())).collect();
                functions.extend(units.iter().map(indicator).collect::<Option<Vec<_>>>()?);
            }
            // The derivatives by the means hold on the boundary too, where there are no odds.
            Self::Mixture(Mixture { weights, means }) => {
                let mut products = Vec::new();
                for (weight, means) in weights.iter().zip(means) {
                    let pair = |mean| Some([field.of(&(Big::from(1) - mean))?, field.of(mean)?]);
                    let factors: Vec<_> = means.iter().map(pair).collect::<Option<_>>()?;
                    for i in 0..n {
                        let mut derivative = factors.clone();
                        derivative[i] = [number(-1)?, number(1)?];
                        products.push((field.of(weight)?, derivative));
                    }
                    products.push((number(1)?, factors));
                }
                let table = |(constant, factors): (_, Vec<_>)| field.product(constant, &factors);
                return Some(Box::new(products.into_iter().map(table)));
            }
        }
        Some(Box::new(functions.into_iter().flat_map(move |f| block(n, f))))
    }

    /// The number of blocks that can add to the rank. An idle unit adds nothing, and neither does a
    /// unit that repeats or negates another.
    fn live_blocks(&self, n: usize) -> usize {
        let distinct = |rbm: &Rbm<Big>, neutral: u8, negate: fn(&Big) -> Big| {
            let rows = (0..rbm.hidden).map(|j| rbm.row(j));
            let live = rows.filter(|row| row[..n].iter().any(|weight| *weight != neutral));
            1 + live.map(|row| row.to_vec().min(row.iter().map(negate).collect())).unique().count()
        };
        match self {
            Self::Multiplicative(rbm) => distinct(rbm, 1, |odds| Big::from(1) / odds),
            Self::Additive(rbm) => distinct(rbm, 0, |weight| -weight),
            Self::Slicings(units) => 1 + units.len(),
            Self::Mixture(mixture) => mixture.means.iter().unique().count(),
        }
    }
}

/// A multiplicative point whose rank modulo `prime` is a lower bound for the additive point `rbm`.
///
/// Rational parameters are multiples of some 1/d, and t = exp(1/d) is transcendental. So the true
/// rank is the rank over the rational functions of t, and substituting a residue for t cannot raise
/// it.
fn substituted(rbm: &Rbm<Big>, prime: Prime, job: &Job) -> Point {
    let base = generator(job.seed, prime.0 as usize).random_range(2..prime.0);
    let power =
        |exponent: &Integer| base.mod_pow(Prime(prime.0 - 1).residue(exponent), prime.0).into();
    Point::Multiplicative(Rbm { theta: integers(&rbm.theta).0.iter().map(power).collect(), ..*rbm })
}

/// Bounds on the rank of the map from the parameters to the simplex, for an RBM or a mixture.
pub fn rank_at(parameters: &Parameters, job: &Job) -> Result<[usize; 2]> {
    let n = parameters.visible();
    let point = Point::new(parameters)?;
    let (mut lower, upper) = (1, (point.live_blocks(n) * (n + 1)).min(1 << n));
    for prime in Prime::LARGE {
        let stand_in = match &point {
            Point::Additive(rbm) => Some(substituted(rbm, prime, job)),
            _ => None,
        };
        if let Some(rows) = stand_in.as_ref().unwrap_or(&point).rows(n, &prime, job) {
            lower = lower.max(prime.rank(rows.take_while(|_| job.check_time().is_ok()), upper));
        }
        if lower == upper {
            return Ok([lower - 1; 2]);
        }
    }
    Ok(match (n <= EXACT_BITS).then(|| point.rows(n, &Rationals, job)).flatten() {
        Some(rows) => [rank(rows.map(|row| integers(&row).0).collect(), upper) - 1; 2],
        None => [lower - 1, upper - 1],
    })
}
