//! The views of one RBM in section 3 of Montúfar's review.

use std::f64::consts::LN_2;

use serde::{Deserialize, Serialize};

use crate::cube::bit;
use crate::error::{Error, Result};
use crate::exact::{Big, decimal, exponential, float, length};
use crate::limits;
use crate::model::semiring::Exact;
use crate::model::{Kind, Machine, Mixture, Parameters, Rbm, enumerable};

/// A way to write an RBM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum View {
    /// Weights and biases on {0,1} states. These are also the soft-plus units in equation (12) of
    /// Montúfar's review.
    #[serde(alias = "soft-plus")]
    Additive,
    /// The polynomial parameters exp(θ) in equation (9) of Montúfar's review.
    #[serde(alias = "polynomial")]
    Multiplicative,
    /// Weights and biases on ±1 states.
    Spin,
    /// The product of m mixtures of two products, as in equation (7) of Montúfar's review.
    Experts,
    /// The restricted mixture of 2ᵐ products.
    Mixture,
    /// A general Boltzmann machine.
    Machine,
    /// The tropical RBM with the same weights, which is another model.
    Tropical,
}

impl Parameters {
    /// The parameters in another view, and whether no rounding took place.
    #[doc(hidden)]
    pub fn convert(&self, view: View) -> Result<(Self, bool)> {
        let Some(rbm) = self.rbm() else { return self.convert_machine(view) };
        let given = self.exact_rbm();
        let exact = given.is_some();
        let rational = || given.clone().map_or_else(|| rbm.rounded(), Ok);
        // Parameters that came as floats are rounded again, since their exact products are long.
        let tidy = |mixture: Mixture| if exact { mixture } else { mixture.map(short) };
        let kind = match view {
            View::Additive => return Ok((Self(Kind::Additive(rbm)), false)),
            View::Spin => return Ok((Self(Kind::Spin(rbm.bits_to_spins())), false)),
            View::Tropical => return Ok((Self(Kind::Tropical(rbm.map(|&x| decimal(x)))), false)),
            View::Machine if exact => Kind::MultiplicativeMachine(Machine::from_rbm(&rational()?)),
            View::Machine => Kind::Machine(Machine::from_rbm(&rbm)),
            View::Multiplicative => Kind::Multiplicative(rational()?),
            View::Experts => {
                Kind::Experts(to_experts(&rational()?).into_iter().map(tidy).collect())
            }
            View::Mixture => {
                enumerable("the hidden layer of a mixture", rbm.hidden, limits::EXACT_UNITS)?;
                let rational = rational()?;
                limits::check_digits(1 << rbm.hidden, length(&rational.theta))?;
                Kind::Mixture(tidy(to_mixture(&rational)))
            }
        };
        Ok((Self(kind), exact))
    }

    fn convert_machine(&self, view: View) -> Result<(Self, bool)> {
        let kind = match (view, self.machine(), &self.0) {
            (View::Multiplicative, _, Kind::MultiplicativeMachine(_)) => return Ok((self.clone(), true)),
            (View::Additive | View::Machine, Some(machine), _) => Kind::Machine(machine),
            (View::Spin, Some(machine), _) => Kind::SpinMachine(machine.substitute(0.5, 0.5)),
            (View::Multiplicative, Some(machine), _) => {
                check_exponents(machine.biases.iter().chain(machine.edges.iter().map(|edge| &edge.2)))?;
                Kind::MultiplicativeMachine(machine.map(|&x| exponential(x)))
            }
            _ => return Err(Error::Input("an RBM has every view, and a general machine just additive, multiplicative and spin; other models have none".into())),
        };
        Ok((Self(kind), false))
    }
}

impl Rbm {
    /// Multiplicative parameters within rounding of these.
    pub fn rounded(&self) -> Result<Rbm<Big>> {
        check_exponents(self.theta.iter())?;
        Ok(self.map(|&x| exponential(x)))
    }
}

fn check_exponents<'a>(mut parameters: impl Iterator<Item = &'a f64> + Clone) -> Result<()> {
    let most = limits::EXPONENTIATED;
    let bits: f64 = parameters.clone().map(|x| x.abs() / LN_2).sum();
    match parameters.find(|x| x.abs() > most) {
        Some(x) => Err(Error::Limit(format!(
            "the parameter {x} is past the limit of {most} for a rational exp(θ)"
        ))),
        None => limits::check_digits(1, bits as u64),
    }
}

/// Rounds a probability so that both it and its complement keep about 15 digits.
fn short(probability: &Big) -> Big {
    let round = |x: Big| Some(decimal(float(&x))).filter(|near| *near != 0).unwrap_or(x);
    let rest = Big::from(1) - probability;
    if float(&rest) < 1e-3 { Big::from(1) - round(rest) } else { round(probability.clone()) }
}

/// The mixture of the products with these odds, each scaled to the given weight at 00…0.
fn from_odds(products: Vec<(Big, Vec<Big>)>) -> Mixture {
    let mut mixture =
        Mixture::from_odds(products.iter().map(|(at_zero, odds)| (at_zero, &odds[..])));
    let total: Big = mixture.weights.iter().sum();
    mixture.weights.iter_mut().for_each(|weight| *weight /= &total);
    mixture
}

/// One expert for each hidden unit. The first expert also carries the visible biases.
fn to_experts(rbm: &Rbm<Big>) -> Vec<Mixture> {
    let n = rbm.visible;
    let ones = vec![Big::from(1); n + 1];
    let expert = |j: usize| {
        let off = if j == 0 { &rbm.row(rbm.hidden)[..n] } else { &ones[..n] };
        let row = if rbm.hidden == 0 { &ones } else { rbm.row(j) };
        let on = off.iter().zip(row).map(|(off, weight)| off * weight).collect();
        from_odds(vec![(Big::from(1), off.to_vec()), (row[n].clone(), on)])
    };
    (0..rbm.hidden.max(1)).map(expert).collect()
}

pub(super) fn from_experts(experts: &[Mixture]) -> Rbm<Big> {
    let (n, m) = (experts[0].bits(), experts.len());
    let odds = |j: usize, k: usize, i: usize| {
        &experts[j].means[k][i] / (Big::from(1) - &experts[j].means[k][i])
    };
    let at_zero = |j: usize, k: usize| {
        let Mixture { weights, means } = &experts[j];
        means[k].iter().fold(weights[k].clone(), |mass, mean| mass * (Big::from(1) - mean))
    };
    Rbm::from_fn(n, m, |j, i| match (j < m, i < n) {
        (true, true) => odds(j, 1, i) / odds(j, 0, i),
        (true, false) => at_zero(j, 1) / at_zero(j, 0),
        (false, true) => (0..m).map(|j| odds(j, 0, i)).product(),
        (false, false) => Big::from(1),
    })
}

/// One product for each hidden state, in order.
fn to_mixture(rbm: &Rbm<Big>) -> Mixture {
    let m = rbm.hidden;
    let down = rbm.transposed();
    let product = |hidden: usize| {
        let state: Vec<bool> = (0..m).map(|j| bit(m, hidden, j) == 1).collect();
        let at_zero = (0..m).filter(|&j| state[j]).map(|j| &rbm.row(j)[rbm.visible]).product();
        (at_zero, down.odds::<Exact>(&state))
    };
    from_odds((0..1 << m).map(product).collect())
}
