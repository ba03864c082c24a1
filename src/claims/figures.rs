//! The figures of the report.

use super::points::{additive, equation_7, fractions, mixed, rationals, rbm_model, scaled};
use crate::error::Result;
use crate::learn::sample::Sampler;
use crate::model::{Kind, Mixture, Parameters, Rbm, Table};
use crate::plot::Figure;

/// The figures, each with its title. A user's tables go into the tetrahedron, in place of an example.
pub(super) fn of_report(tables: &[Table]) -> Result<Vec<(&'static str, Figure)>> {
    let example = Table::new(rationals([6, 1, 2, 5]))?;
    let tables = if tables.is_empty() { vec![example] } else { tables.to_vec() };
    let planes = [[-1, -1, -1, 0], [-1, -1, 1, 0], [-1, 1, -1, 0], [1, -1, -1, 0]];
    let planes = planes.map(rationals).into();
    let means = [[(1, 5), (1, 4)], [(1, 4), (4, 5)], [(5, 6), (1, 3)], [(2, 3), (3, 4)]];
    let weights = [3, 2, 3, 4].map(Into::into).into();
    let mixture = mixed(&Mixture { weights, means: means.map(fractions).into() });
    // Each row has a hidden unit's weights and its bias. The last has the visible biases.
    let rows = [[2.0, 1.0, -0.6], [-1.0, 2.0, -1.3], [3.0, -2.0, -1.7], [0.0; 3]];
    let rbm = Parameters(Kind::Additive(Rbm::from_fn(2, 3, |j, i| rows[j][i])));
    let table = Table::new(rationals([20, 1, 1, 10, 1, 2, 1, 1, 1, 1, 2, 1, 10, 1, 1, 20]))?;
    let zonoset = Figure::Zonoset { parameters: additive(&equation_7(3)) };
    let learning =
        Figure::Learning { model: rbm_model(4, 4), table, methods: Vec::new(), iterations: None };
    let parameters = scaled(&sampled(), 1);
    let sample = Figure::Frequencies { parameters, count: 200_000, method: Some(Sampler::Gibbs) };
    Ok(vec![
        ("Smallest mixtures, after Figure 2", Figure::Mixtures { bits: 16, hidden: 16 }),
        ("Inference regions of a mixture, after Figure 4", Figure::Regions { parameters: mixture }),
        ("Inference regions of an RBM, after Figure 4", Figure::Regions { parameters: rbm }),
        ("The simplex of two bits, after Figure 5", Figure::Simplex { tables }),
        ("The planes of Example 32, after Figure 6", Figure::Cube { planes }),
        ("The zonoset of equation (7), doubled", zonoset),
        ("Learning a table with four peaks", learning),
        ("Gibbs sampling against the exact table", sample),
    ])
}

/// Mild parameters with no symmetry, so that the chains mix and the probabilities differ.
fn sampled() -> Rbm<i64> {
    let entry = |j: usize, i: usize| ((i * i + 2 * j * i + j) % 3) as i64 - 1;
    Rbm::from_fn(6, 3, |j, i| if (j, i) == (3, 6) { 0 } else { entry(j, i) })
}
