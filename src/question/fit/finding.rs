//! What a fit found, and its certificate.

use std::f64::consts::LN_2;

use crate::ask::prelude::*;
use crate::exact::decimal;
use crate::learn::train::{Fitted, Point, Run, Trainer};
use crate::model::{Data, Kind};
use crate::sets::modes::witness;

/// Starts that end within this many bits of the best of them count as one optimum.
const SAME_OPTIMUM: f64 = 1e-4;
/// Certified bounds are whole multiples of one over this.
const RESOLUTION: f64 = 1e9;

/// The outcome of training.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FitFinding {
    /// The divergence from the data to the best point. It is missing if neither layer can be enumerated, or
    /// if time ran out first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divergence: Option<f64>,
    /// With `certify`, proved bounds on that point's divergence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub divergence_bounds: Option<[Rational; 2]>,
    /// An estimate of the pseudo-log-likelihood of one example, given in place of a missing divergence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pseudo_log_likelihood: Option<f64>,
    /// The unit of divergences and likelihoods.
    pub unit: Unit,
    /// The trainer that ran.
    pub method: Trainer,
    /// The number of starts that ran.
    pub starts: usize,
    /// The number of starts that the limit on iterations or on time stopped.
    pub unconverged: usize,
    /// The number of starts whose parameters blew up. They are in no optimum.
    pub diverged: usize,
    /// Where the starts ended, best first. Ends of equal divergence count as one.
    pub optima: Vec<Optimum>,
    /// With `curve`, iterations of the best start, each with the divergence or else the pseudo-log-likelihood.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub curve: Vec<(usize, f64)>,
    /// The best point.
    pub parameters: Parameters,
}

/// A divergence at which starts ended.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Optimum {
    /// The least divergence among the starts that ended here.
    pub divergence: f64,
    /// The number of starts that ended here.
    pub count: usize,
}

/// `certified` has the model and the data if the divergence is to be proved.
pub(super) fn outcome(
    fitted: Fitted,
    method: Trainer,
    unit: Unit,
    certified: Option<(Model, &Data)>,
) -> Result<Outcome<FitFinding>> {
    let Some(best) = fitted.best else {
        return match fitted.unscored {
            Some(point) => Ok(unscored(unit, method, point, fitted.diverged)),
            None if fitted.diverged == 0 => Err(Error::OutOfTime),
            None => Err(Error::Input(
                "training diverged: the parameters blew up in every start; lower the rate".into(),
            )),
        };
    };
    let nats = if unit == Unit::Bits { LN_2 } else { 1.0 };
    let exact = !matches!(&best.point, Point::Rbm(rbm) if rbm.check_enumerable().is_err());
    // Rounding can take a perfect fit just below zero.
    let shown = |loss: f64| if exact { loss.max(0.0) } else { -loss } / nats;

    let mut optima: Vec<Optimum> = Vec::new();
    for divergence in
        fitted.ends.iter().filter(|_| exact).map(|end| shown(end.0)).sorted_by(f64::total_cmp)
    {
        match optima.last_mut() {
            Some(last) if (divergence - last.divergence) * nats < SAME_OPTIMUM * LN_2 => {
                last.count += 1
            }
            _ => optima.push(Optimum { divergence, count: 1 }),
        }
    }
    let certified = match certified.map(|(model, table)| certify(model, table, &best)) {
        // A point that is too large for the checker is still the result of the training.
        Some(Err(Error::Limit(_))) => None,
        certified => certified.transpose()?,
    };
    let (bounds, certificate) = certified.unzip();
    let finding = FitFinding {
        divergence: exact.then(|| shown(best.loss)),
        divergence_bounds: bounds.map(|bounds| unit.of_bits(bounds)),
        pseudo_log_likelihood: (!exact).then(|| shown(best.loss)),
        unit,
        method,
        starts: fitted.ends.len() + fitted.diverged,
        unconverged: fitted.ends.iter().filter(|end| !end.1).count(),
        diverged: fitted.diverged,
        optima,
        curve: best.curve.iter().map(|&(iteration, loss)| (iteration, shown(loss))).collect(),
        parameters: parameters(best.point),
    };
    Ok(match certificate {
        Some(certificate) => Outcome::proved(finding, certificate),
        None => Outcome::numerical(finding),
    })
}

fn parameters(point: Point) -> Parameters {
    Parameters(match point {
        Point::Rbm(rbm) => Kind::Additive(rbm),
        Point::Mixture(mixture) => Kind::Mixture(mixture.map(|&x| decimal(x))),
    })
}

/// The training is not lost, though there was no time to say how good it is.
fn unscored(unit: Unit, method: Trainer, point: Point, diverged: usize) -> Outcome<FitFinding> {
    Outcome::unknown(FitFinding {
        divergence: None,
        divergence_bounds: None,
        pseudo_log_likelihood: None,
        unit,
        method,
        starts: 1 + diverged,
        unconverged: 1,
        diverged,
        optima: Vec::new(),
        curve: Vec::new(),
        parameters: parameters(point),
    })
}

/// Rounds the point to rationals. The float divergence proposes bounds, and the checker decides them.
fn certify(model: Model, table: &Data, best: &Run) -> Result<([Big; 2], Certificate)> {
    let (evidence, largest) = match &best.point {
        Point::Rbm(rbm) => (witness::Point::Rbm(rbm.rounded()?), rbm.largest()),
        Point::Mixture(mixture) => (witness::Point::Mixture(mixture.map(|&x| decimal(x))), 0.0),
    };
    // Large parameters cancel, which costs digits.
    let slack = 1e-10 + largest * 1e-12;
    let bits = best.loss / LN_2;
    let grid = |steps: f64| Big::from_signeds(steps.max(0.0) as i64, RESOLUTION as i64);
    let bounds =
        [grid(((bits - slack) * RESOLUTION).floor()), grid(((bits + slack) * RESOLUTION).ceil())];
    let claim = json!({"model": model, "table": table, "bounds": bounds.clone().map(Rational)});
    Ok((bounds, Certificate::new("divergence", &claim, &evidence)?))
}
