//! From the integers that a search found to a point with rational parameters.

use malachite::base::num::arithmetic::traits::Pow;
use serde::ser::{Serialize, Serializer};
use serde_json::json;

use super::modes;
use super::smooth::GRID;
use crate::cube::neighbours;
use crate::exact::{Big, Rational, exponential, simplest};
use crate::model::{Exact, Kind, Mixture, Parameters, Rbm, log_sum};
use crate::sets::code::Energy;

/// A point of a model, with rational parameters.
#[derive(Clone)]
pub enum Point {
    Rbm(Rbm<Big>),
    Mixture(Mixture),
}

impl Point {
    /// The point tᴱ, for the least power of two t at which the peaks of E seem to be strong modes.
    /// Floats choose t, and the checker counts.
    pub fn of_peaks(energy: &Energy) -> Self {
        let n = energy.visible;
        let peaks = energy.peaks();
        let suffices = |&power: &i64| {
            let scaled = energy.map(|&entry| (entry * power) as f64 * std::f64::consts::LN_2);
            let logs = scaled.log_weights();
            let around = |x: usize| log_sum(&neighbours(n, x).map(|y| logs[y]).collect::<Vec<_>>());
            peaks.iter().all(|&x| logs[x] > around(x) + 1e-6)
        };
        let power = (1..).find(suffices).expect("t > n·2ᵐ suffices");
        Self::Rbm(energy.map(|&entry| Big::from(2).pow(entry * power)))
    }

    /// Rounds exp(E), for E in steps of the grid, to the fewest digits that leave `count` modes, or
    /// else to 14 digits. Returns the point and its number of modes.
    pub fn of_modes(energy: &Energy, mixture: bool, count: usize, strong: bool) -> (Self, usize) {
        let near = |digits: i64| {
            let rbm =
                energy.map(|&entry| simplest(exponential(entry as f64 / f64::from(GRID)), digits));
            let point = if mixture { Self::Mixture(products(&rbm)) } else { Self::Rbm(rbm) };
            let found = modes(&point.table(), strong).len();
            (point, found)
        };
        let mut coarse = [1, 2, 4, 8].into_iter().map(near);
        coarse.find(|(_, found)| *found >= count).unwrap_or_else(|| near(14))
    }

    /// A mixture with as many strong modes as it has products, up to half of the states.
    pub fn of_point_masses(n: usize, products: usize) -> (Self, usize) {
        let count = products.min(1 << (n - 1));
        Self::of_modes(&super::blocks::point_masses(n, products), true, count, true)
    }

    pub fn table(&self) -> Vec<Big> {
        match self {
            Self::Rbm(rbm) => rbm.table::<Exact>(),
            Self::Mixture(mixture) => mixture.table(),
        }
    }

    pub fn parameters(&self) -> Parameters {
        Parameters(match self {
            Self::Rbm(rbm) => Kind::Multiplicative(rbm.clone()),
            Self::Mixture(mixture) => Kind::Mixture(mixture.clone()),
        })
    }
}

/// The mixture with a product for each row of odds, whose last entry is its weight at 00…0.
pub fn products(rows: &Rbm<Big>) -> Mixture {
    let n = rows.visible;
    Mixture::from_odds((0..rows.hidden).map(|j| (&rows.row(j)[n], &rows.row(j)[..n])))
}

/// As certificates hold a point.
impl Serialize for Point {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = |value: &Big| Rational(value.clone());
        let written = match self {
            Self::Rbm(rbm) => json!({"rbm": rbm.map(text)}),
            Self::Mixture(mixture) => {
                let Mixture { weights, means } = mixture.map(text);
                json!({"mixture": {"mixture_weights": weights, "means": means}})
            }
        };
        written.serialize(serializer)
    }
}
