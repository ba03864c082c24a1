//! The inference functions of an RBM: the most probable state of one layer, given the other.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::semiring::{Exact, Tropical, sigmoid};
use super::{Parameters, Rbm};
use crate::error::{Error, Result, refuse_if};
use crate::exact::{Big, Rational, logarithm};

/// A layer of an RBM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    /// The visible units.
    Visible,
    /// The hidden units.
    Hidden,
}

/// One layer of an RBM, given the other.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Inference {
    /// The most probable state of the inferred layer, with `*` for a unit at which 0 and 1 tie exactly.
    pub state: String,
    /// The units at which 0 and 1 are equally probable, counted from 0.
    pub ties: Vec<usize>,
    /// For each unit of the inferred layer, the conditional probability that it is 1, as a float.
    pub conditionals: Vec<f64>,
}

impl Parameters {
    /// Ties are exact, with a float taken as the decimal that it prints as.
    #[doc(hidden)]
    pub fn infer(&self, given: Layer, state: &str) -> Result<Inference> {
        // The RBM with the given layer as its visible one.
        let facing = |rbm: Rbm<Big>| {
            let rbm = if given == Layer::Hidden { rbm.transposed() } else { rbm };
            let n = rbm.visible;
            refuse_if!(
                state.len() != n || state.contains(|c| c != '0' && c != '1'),
                "`{state}` is not a state of {n} bits"
            );
            Ok(rbm)
        };
        let bits: Vec<bool> = state.bytes().map(|digit| digit == b'1').collect();
        // For each unit, the exact sign of its field, and the field as a float.
        let (signs, fields): (Vec<Ordering>, Vec<f64>) = if let Some(rbm) = self.additive() {
            let fields = facing(rbm)?.odds::<Tropical>(&bits);
            fields.into_iter().map(|field| (field.cmp(&0.into()), Rational(field).to_f64())).unzip()
        } else if let Some(rbm) = self.exact_rbm() {
            let odds = facing(rbm)?.odds::<Exact>(&bits);
            odds.iter().map(|odds| (odds.cmp(&1.into()), logarithm(odds))).unzip()
        } else {
            return Err(Error::Input("only an RBM has inference functions".into()));
        };
        let symbol = |sign: &Ordering| match sign {
            Ordering::Less => '0',
            Ordering::Equal => '*',
            Ordering::Greater => '1',
        };
        Ok(Inference {
            state: signs.iter().map(symbol).collect(),
            ties: (0..signs.len()).filter(|&unit| signs[unit].is_eq()).collect(),
            conditionals: fields.into_iter().map(sigmoid).collect(),
        })
    }
}
