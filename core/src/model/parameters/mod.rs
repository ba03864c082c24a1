//! A point of any model, and its distribution.

mod views;
mod written;

use serde::{Deserialize, Serialize};

use super::semiring::{Exact, Logarithmic, Tropical, log_sum, normalise_logs};
use super::{Machine, Mixture, Model, Rbm, Table};
use crate::error::{Error, Result};
use crate::exact::{Big, Rational, decimal, float, length, logarithm};
use crate::limits;
pub use views::View;
use written::Written;

/// The parameters of an RBM, a tropical RBM, a mixture of products or a general Boltzmann machine.
///
/// They are read and written through serde, in the format of `docs/parameters.md`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Parameters(#[doc(hidden)] pub Kind);

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Additive(Rbm),
    Multiplicative(Rbm<Big>),
    Spin(Rbm),
    /// Additive or spin parameters that were written as fractions, which floats would round.
    Fractional {
        rbm: Rbm<Big>,
        spins: bool,
    },
    Tropical(Rbm<Big>),
    /// The entrywise product of mixtures of two positive products.
    Experts(Vec<Mixture>),
    Mixture(Mixture),
    /// A mixture whose variables have these numbers of levels, with a mean for each level but the first. Only a
    /// fit gives one, and no question takes one.
    Categorical(Mixture, Vec<usize>),
    Machine(Machine),
    MultiplicativeMachine(Machine<Big>),
    SpinMachine(Machine),
}

/// A model's table, in the order of the states.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Distribution {
    /// From rational parameters.
    Exact {
        /// The probability of each state, in order. The probabilities sum to 1.
        probabilities: Table,
    },
    /// From floats.
    Float {
        /// The probability of each state, in order. The probabilities sum to 1, up to rounding.
        probabilities: Vec<f64>,
    },
    /// From a tropical RBM.
    Tropical {
        /// The value Φ(x) of the tropical RBM at each state x, in order.
        values: Vec<Rational>,
    },
}

impl Parameters {
    /// The number of visible units.
    pub fn visible(&self) -> usize {
        match &self.0 {
            Kind::Additive(rbm) | Kind::Spin(rbm) => rbm.visible,
            Kind::Multiplicative(rbm) | Kind::Tropical(rbm) | Kind::Fractional { rbm, .. } => {
                rbm.visible
            }
            Kind::Experts(experts) => experts[0].bits(),
            Kind::Mixture(mixture) => mixture.bits(),
            Kind::Categorical(_, levels) => levels.len(),
            Kind::Machine(machine) | Kind::SpinMachine(machine) => machine.visible,
            Kind::MultiplicativeMachine(machine) => machine.visible,
        }
    }

    /// The model of which this is a point, unless it is a general Boltzmann machine or is not binary.
    pub fn model(&self) -> Option<Model> {
        let visible = self.visible();
        Some(match &self.0 {
            Kind::Tropical(rbm) => Model::Tropical { visible, hidden: rbm.hidden },
            Kind::Mixture(mixture) => Model::Mixture { visible, components: mixture.weights.len() },
            Kind::Machine(_)
            | Kind::SpinMachine(_)
            | Kind::MultiplicativeMachine(_)
            | Kind::Categorical(..) => {
                return None;
            }
            _ => Model::Rbm { visible, hidden: self.rbm()?.hidden },
        })
    }

    /// The RBM on {0,1} states, if this is one in any view.
    #[doc(hidden)]
    pub fn rbm(&self) -> Option<Rbm> {
        match &self.0 {
            Kind::Additive(rbm) => Some(rbm.clone()),
            Kind::Spin(rbm) => Some(rbm.clone().spins_to_bits()),
            Kind::Fractional { .. } => Some(self.additive()?.map(float)),
            _ => Some(self.exact_rbm()?.map(logarithm)),
        }
    }

    /// The additive parameters on {0,1} states, if they were given in additive, spin or tropical form. A
    /// float is taken as the decimal that it prints as.
    #[doc(hidden)]
    pub fn additive(&self) -> Option<Rbm<Big>> {
        let (rbm, spins) = match &self.0 {
            Kind::Additive(rbm) => (rbm.map(|&x| decimal(x)), false),
            Kind::Spin(rbm) => (rbm.map(|&x| decimal(x)), true),
            Kind::Tropical(rbm) => (rbm.clone(), false),
            Kind::Fractional { rbm, spins } => (rbm.clone(), *spins),
            _ => return None,
        };
        Some(if spins { rbm.on_bits() } else { rbm })
    }

    /// The multiplicative parameters, if they were given as rationals.
    #[doc(hidden)]
    pub fn exact_rbm(&self) -> Option<Rbm<Big>> {
        match &self.0 {
            Kind::Multiplicative(rbm) => Some(rbm.clone()),
            Kind::Experts(experts) => Some(views::from_experts(experts)),
            _ => None,
        }
    }

    /// The machine on {0,1} states, if this is one or is an RBM.
    #[doc(hidden)]
    pub fn machine(&self) -> Option<Machine> {
        match &self.0 {
            Kind::Machine(machine) => Some(machine.clone()),
            Kind::MultiplicativeMachine(machine) => Some(machine.map(logarithm)),
            Kind::SpinMachine(machine) => Some(machine.substitute(2.0, -1.0)),
            _ => Some(Machine::from_rbm(&self.rbm()?)),
        }
    }

    #[doc(hidden)]
    pub fn distribution(&self) -> Result<Distribution> {
        let exact = |weights: Vec<Big>| {
            let table = Table::new(weights.into_iter().map(Rational).collect())?;
            Ok(Distribution::Exact { probabilities: table.normalised() })
        };
        enumerable("a table", self.visible(), limits::TABLE_BITS)?;
        let check_digits = |bits| limits::check_digits(1 << self.visible(), bits);
        let logs = match (&self.0, self.exact_rbm()) {
            (Kind::Tropical(rbm), ..) => {
                check_digits(rbm.theta.iter().map(|value| length([value])).max().unwrap_or(0))?;
                let values = rbm.table::<Tropical>().into_iter().map(Rational).collect();
                return Ok(Distribution::Tropical { values });
            }
            (Kind::Mixture(mixture), ..) => {
                // The products share most of their denominators.
                check_digits(mixture.means.iter().map(length).max().unwrap_or(0))?;
                return exact(mixture.table());
            }
            (Kind::MultiplicativeMachine(machine), ..) => {
                let units = machine.biases.len();
                enumerable("a general machine with an exact table", units, limits::EXACT_UNITS)?;
                let weights = machine.edges.iter().map(|edge| &edge.2).chain(&machine.biases);
                limits::check_digits(1 << units, length(weights))?;
                return exact(machine.table::<Exact>());
            }
            (_, Some(rbm)) => {
                check_digits(length(&rbm.theta))?;
                return exact(rbm.table::<Exact>());
            }
            _ => self.rbm().map_or_else(|| self.machine_logs(), |rbm| Ok(rbm.log_weights()))?,
        };
        Ok(Distribution::Float { probabilities: normalise_logs(logs) })
    }

    /// The logarithms of the unnormalised table of a general machine.
    pub(crate) fn machine_logs(&self) -> Result<Vec<f64>> {
        let machine =
            self.machine().ok_or_else(|| Error::Input("this is not a Boltzmann machine".into()))?;
        enumerable("a general machine", machine.biases.len(), limits::ENUMERATED_UNITS)?;
        Ok(machine.table::<Logarithmic>())
    }

    /// log Z, for the states that the parameters are written for.
    #[doc(hidden)]
    pub fn log_partition(&self) -> Result<f64> {
        let on_bits = match self.rbm() {
            Some(rbm) => rbm.check_enumerable().map(|()| rbm.log_partition())?,
            None => log_sum(&self.machine_logs()?),
        };
        // The change to {0,1} states dropped a constant: the exponent's value where every spin is −1.
        let spins = match &self.0 {
            Kind::Spin(rbm) => Machine::from_rbm(rbm),
            Kind::Fractional { rbm, spins: true } => Machine::from_rbm(&rbm.map(float)),
            Kind::SpinMachine(machine) => machine.clone(),
            _ => return Ok(on_bits),
        };
        let couplings: f64 = spins.edges.iter().map(|(_, _, weight)| weight).sum();
        Ok(on_bits + (couplings - spins.biases.iter().sum::<f64>()))
    }
}

impl<T> Rbm<T> {
    pub fn check_enumerable(&self) -> Result<()> {
        enumerable("the smaller layer", self.visible.min(self.hidden), limits::ENUMERATED_UNITS)
    }
}

pub fn enumerable(what: &str, units: usize, most: usize) -> Result<()> {
    if units > most {
        return Err(Error::Limit(format!(
            "too large to enumerate: {what} may have at most {most} units, not {units}"
        )));
    }
    Ok(())
}
