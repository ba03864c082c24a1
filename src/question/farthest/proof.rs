//! `farthest --prove`: the greatest divergence, enclosed within a given gap.

use std::f64::consts::LN_2;

use crate::ask::prelude::*;
use crate::enclose::farthest::ceiling;
use crate::exact::{Enclosure, decimal, float, outwards, simplest};
use crate::project::enclosure::enclose;
use crate::project::floor::{Floor, Lower};

/// So many bits above the lower bound lie the upper bounds that are proved first, in case the last one fails.
const LADDER: [f64; 4] = [0.4, 0.1, 0.01, 1e-6];

/// The mixtures that have the same closure as the model.
pub(super) fn as_mixture(model: Model) -> Result<Model> {
    let visible = model.visible();
    let components = match model {
        Model::Rbm { visible: 3, hidden: 2 } => 3,
        _ if model.is_mixture() || model.products() <= 2 => model.products(),
        _ => {
            let cause = "a proof needs a mixture, an RBM with at most one hidden unit, or rbm:3,2";
            return Err(Error::Input(format!("{cause}, and not {model}")));
        }
    };
    limits::check("the number of bits, for a proof,", visible, 1, limits::FARTHEST_BITS)?;
    limits::check(
        "the number of products, for a proof,",
        components,
        1,
        limits::FARTHEST_PRODUCTS,
    )?;
    Ok(Model::Mixture { visible, components })
}

/// Bounds in bits. The lower one holds for `target`, which is a table of short fractions near `found`.
pub(super) fn prove(
    model: Model,
    found: &[f64],
    gap: f64,
    job: &Job,
) -> Result<(Enclosure, Certificate)> {
    #[derive(Serialize)]
    struct Evidence {
        floor: Floor,
        cells: Vec<i32>,
    }
    let (n, products) = as_mixture(model)?.sizes();
    let short = |&p: &f64| if p > 1e-12 { simplest(decimal(p), 10) } else { Big::default() };
    let target = found.iter().map(short).collect_vec();
    // Three bits and three products have a closed form, which is far quicker than branch and bound.
    let lower = match (n, products) {
        (3, 3) => Lower::cheap(model, &target, &job.untimed()),
        _ => enclose(model, &target, gap / 2.0, job)?.lower,
    };

    let is_universal = 2 * products >= 1 << n;
    let (high, cells) = match is_universal {
        true => (Big::default(), Vec::new()),
        false => upper(n, products, float(&lower.bits), gap, job).ok_or(Error::OutOfTime)?,
    };
    let bounds = [lower.bits, high];
    let table = target.into_iter().map(Rational).collect_vec();
    let claim = json!({"model": model, "bounds": bounds.clone().map(Rational), "table": table});
    let evidence = Evidence { floor: lower.floor, cells };
    Ok((bounds, Certificate::new("greatest-divergence", &claim, &evidence)?))
}

/// The least upper bound that is proved on the way down to `low` + `gap`, and its tree.
fn upper(n: usize, products: usize, low: f64, gap: f64, job: &Job) -> Option<(Big, Vec<i32>)> {
    let goals = LADDER.into_iter().filter(|&above| above > 2.0 * gap).chain([0.99 * gap]);
    let attempt = |bits: f64, job: &Job| {
        let [high, _] =
            outwards([decimal(bits), 0.into()], 13.min((3.0 - gap.log10()).max(9.0) as u64));
        ceiling(n, products, float(&high) * LN_2, job).map(|cells| (high, cells))
    };
    // No table is farther than n bits from the uniform distribution, so there is always a bound.
    let trivial = attempt(n as f64 + 0.1, &job.untimed().unrecorded());
    let proved = goals.map_while(|above| attempt(low + above, job)).last();
    proved.or(trivial)
}
