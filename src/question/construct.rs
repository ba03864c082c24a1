//! `construct`.

use std::f64::consts::LN_2;

use crate::ask::prelude::*;
use crate::construct::{Construction, construct};
use crate::exact::{check_denominators, exponential, in_nats};
use crate::model::{Kind, Tensor};
use crate::show::{decimal, parameters, to_json};

question! {
    /// Which explicit RBM, with few hidden units, is within an error of this table?
    pub struct ConstructQuestion -> ConstructFinding {
        /// The distribution: a text, CSV, JSON or .npy file, or parity:N. Its variables may have more than two states.
        table: Tensor as Argument("TABLE"),
        /// The greatest divergence that is allowed from the table to the RBM.
        error: Rational as Flag("BITS") = Rational(Big::from_signeds(1, 1000)),
        /// The unit of divergences: bits or nats.
        unit: Unit as Flag("UNIT") = Unit::Bits,
        /// The number of states of each hidden unit.
        hidden_states: usize as Flag("S") = 2,
    }

    /// Asks for binary hidden units, and an error of 0.001 bits.
    pub fn new(table: impl Into<Tensor>);

    name: "construct",
    topic: Approximation,
    example: "table.csv --error 1e-6 --save built.json",
    has_certificate: true,
}

/// An RBM near a table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ConstructFinding {
    /// The RBM's number of hidden units.
    pub hidden: usize,
    /// How the RBM was built.
    pub method: Construction,
    /// The divergence from the table to the RBM.
    pub divergence: f64,
    /// The proved enclosure of the divergence: 0 and the error asked for.
    pub divergence_bounds: [Rational; 2],
    /// The unit of divergences.
    pub unit: Unit,
    /// The RBM's multiplicative parameters.
    pub parameters: Constructed,
}

/// Multiplicative parameters.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Constructed {
    /// Every unit has two states.
    Binary(Parameters),
    /// Some unit has more. The other commands do not read these.
    #[non_exhaustive]
    Categorical {
        /// The number of states of each visible unit.
        states: Vec<usize>,
        /// The number of states of each hidden unit.
        hidden_states: usize,
        /// As if each state of a unit, but its first, were a unit of its own.
        #[serde(flatten)]
        indicators: Parameters,
    },
}

impl Ask for ConstructQuestion {
    const MORE_KEYS: &[Key] = &[Key::output("save", "Write the parameters to this file.")];
    const MERITS: &[Merit] = &[Merit::Less("hidden")];

    fn validate(&self) -> Result<()> {
        check_denominators(self.table.weights())?;
        if self.error.to_f64() < limits::LEAST_ERROR {
            return Err(Error::Limit(format!(
                "the error must be at least the limit of {:e}",
                limits::LEAST_ERROR
            )));
        }
        let what = "the number of states of a hidden unit";
        limits::check(what, self.hidden_states, 2, limits::STATES)?;
        let states = self.table.weights().len();
        limits::check("the number of joint states", states, 2, limits::CONSTRUCTED_STATES)
    }

    fn search(&self, job: &Job) -> Result<Outcome<ConstructFinding>> {
        let (states, hidden_states) = (self.table.states().to_vec(), self.hidden_states);
        let [_, nats_to_a_bit] = in_nats([1.into(), 1.into()], 64);
        let bound = Rational(match self.unit {
            Unit::Bits => self.error.0.clone(),
            Unit::Nats => &self.error.0 / nats_to_a_bit,
        });
        // No table is as far from the uniform distribution as this.
        let nats = bound.to_f64().min(100.0) * LN_2;
        let built = construct(&self.table, hidden_states, nats, job)?;
        let Some(built) = built else {
            return Err(Error::Limit(
                "floats could not bring a construction within this error; allow a larger one"
                    .into(),
            ));
        };
        let rbm = built.rbm.map(|&log| exponential(log));
        let hidden = built.rbm.hidden / (hidden_states - 1);
        let claim = json!({
            "states": states, "hidden": hidden, "hidden_states": hidden_states,
            "table": self.table.weights(), "bound": bound,
        });
        let certificate = Certificate::new("construction", &claim, &rbm.written())?;
        let indicators = Parameters(Kind::Multiplicative(rbm));
        let binary = states.iter().chain([&hidden_states]).all(|&count| count == 2);
        let finding = ConstructFinding {
            hidden,
            method: built.method,
            divergence: self.unit.of_nats(built.divergence),
            divergence_bounds: [0.into(), self.error.clone()],
            unit: self.unit,
            parameters: match binary {
                true => Constructed::Binary(indicators),
                false => Constructed::Categorical { states, hidden_states, indicators },
            },
        };
        Ok(Outcome::proved(finding, certificate))
    }
}

impl Report<ConstructFinding> for ConstructQuestion {
    const EXIT: ExitRule<ConstructFinding> = by_status;

    fn text(&self, found: &ConstructFinding, read: Option<&Read>) -> String {
        let how = match found.method {
            Construction::Pairs => "pairs of states of the support",
            Construction::Partition => "a partition model",
            Construction::Hierarchical => "a cover of the interactions",
            Construction::Universal => "a universal energy",
            Construction::DisjointMixture => "products with disjoint supports",
        };
        let ConstructFinding { hidden, divergence, unit, .. } = found;
        format!(
            "Hidden units: {hidden}, from {how}\nDivergence: {divergence:.3e} {unit}, and proved to be at most {}{}",
            decimal(&found.divergence_bounds[1]),
            parameters::savable(&found.parameters, read)
        )
    }

    fn file(&self, found: &ConstructFinding, _: &str, _: Option<&Read>) -> Option<String> {
        Some(to_json(&found.parameters))
    }
}
